//! The actions that a search compares.

use crate::ballot::Merits;

/// No turn offers more actions than this.
pub(super) const MOST: usize = 32;
/// How far behind the policy's choice a card is taken to be when no technique offers it, and at most.
const UNOFFERED: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub struct Candidate<A> {
    pub action: A,
    /// How much less `rule` likes it than its own choice, in log-odds.
    pub shortfall: f32,
    /// Points to add to its simulated score, for what the simulation gets wrong or cannot see.
    pub correction: f32,
}

/// A list that keeps its allocation from one decision to the next.
#[derive(Clone, Debug)]
pub struct Candidates<A>(Vec<Candidate<A>>);

impl<A> Default for Candidates<A> {
    fn default() -> Self {
        Self(Vec::with_capacity(MOST))
    }
}

impl<A: Copy> Candidates<A> {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn push(&mut self, action: A, correction: f32) {
        self.0.push(Candidate { action, shortfall: 0.0, correction });
    }

    /// Adds the action numbered `index` in `merits`. If it `repeats` the last one in all but name, the
    /// two are kept as one, under the name that `rule` prefers.
    #[inline(always)]
    pub(crate) fn rank(&mut self, action: A, index: u8, merits: &Merits<'_>, repeats: bool) {
        let shortfall = merits.shortfall(index).map_or(UNOFFERED, |shortfall| shortfall.min(UNOFFERED));
        let candidate = Candidate { action, shortfall, correction: 0.0 };
        match self.0.last_mut().filter(|_| repeats) {
            Some(last) if shortfall < last.shortfall => *last = candidate,
            Some(_) => {}
            None => self.0.push(candidate),
        }
    }

    /// Puts first the one that `rule` likes best, so that it wins a tie.
    pub(crate) fn favourite_first(&mut self) {
        let favourite = self.0.iter().position(|candidate| candidate.shortfall == 0.0);
        self.0.swap(0, favourite.unwrap_or(0));
    }
}

impl<A> std::ops::Deref for Candidates<A> {
    type Target = [Candidate<A>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
