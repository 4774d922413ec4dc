//! The linear policy. Each *technique* proposes a candidate action and lists its features. A candidate's
//! logit is the weighted sum of those, and the highest is played. The techniques are written once, for any
//! number of lanes, and [`fitting`](super::fitting) finds their weights.

use oudler_engine::lanes::{Flag, Isa, MAX_LANES, Scalar, Word};

use crate::evaluator::MOST;
use crate::weights::MOST_ROWS;

/// A weight of 1: one unit of log-odds in a choice, or one point in an appraisal.
pub(crate) const UNIT: f32 = 64.0;
/// A logit keeps its action's number in this many low bits, so that one `max` compares both.
const ACTION_BITS: u32 = 7;
const ACTION: i32 = (1 << ACTION_BITS) - 1;
/// How far behind the best a card is taken to be when no technique proposes it, and at most.
const MOST_REGRET: i32 = 12 * UNIT as i32;
/// No decision has this many candidates.
const MOST_PROPOSALS: usize = 32;

/// The weight of each feature for up to four roles, ready for the lanes.
#[derive(Clone, Debug)]
pub(crate) struct Weights([[i32; 4]; MOST_ROWS]);

impl Weights {
    /// These `columns` of a section of a weight file, one for each role.
    pub(super) fn new(rows: &[Vec<i16>], columns: std::ops::Range<usize>) -> Self {
        let mut weights = Self([[0; 4]; MOST_ROWS]);
        for (roles, row) in weights.0.iter_mut().zip(rows) {
            for (role, &weight) in roles.iter_mut().zip(&row[columns.clone()]) {
                *role = i32::from(weight) << ACTION_BITS;
            }
        }
        weights
    }
}

/// How much of a feature there is: all or nothing, or a small number.
pub(crate) trait Amount<I: Isa>: Copy {
    fn times(self, weight: Word<I>) -> Word<I>;
}

impl<I: Isa> Amount<I> for Flag<I> {
    #[inline(always)]
    fn times(self, weight: Word<I>) -> Word<I> {
        weight.when(self)
    }
}

impl<I: Isa> Amount<I> for Word<I> {
    #[inline(always)]
    fn times(self, weight: Word<I>) -> Word<I> {
        weight * self
    }
}

/// A number where a flag holds. Features that share the number then share one multiplication.
impl<I: Isa> Amount<I> for (Word<I>, Flag<I>) {
    #[inline(always)]
    fn times(self, weight: Word<I>) -> Word<I> {
        self.0 * weight.when(self.1)
    }
}

impl<I: Isa> Amount<I> for bool {
    #[inline(always)]
    fn times(self, weight: Word<I>) -> Word<I> {
        weight.when(weight.isa().flag(self))
    }
}

/// Collects the candidates of one decision.
pub(crate) trait Scorer<I: Isa> {
    /// Picks the role whose weights count from here on. The first is the default.
    fn role(&mut self, role: Word<I>);

    /// Adds a feature to the candidate at hand.
    fn weigh(&mut self, feature: usize, amount: impl Amount<I>);

    /// Ends the candidate, which stands only where `available` holds.
    fn submit(&mut self, action: Word<I>, available: Flag<I>);
}

/// Proposes `$action`, a number below 128, where `$available` holds. Each feature is weighed by the row
/// `"TECHNIQUE: FEATURE"` of the `FEATURES` in scope, and the candidate itself by the row `"TECHNIQUE"`.
macro_rules! candidate {
    ($scorer:expr, $technique:literal, $action:expr, if $available:expr, { $($feature:literal => $amount:expr,)* }) => {{
        candidate!(@weigh $scorer, $technique, true);
        $(candidate!(@weigh $scorer, concat!($technique, ": ", $feature), $amount);)*
        $scorer.submit($action, $available);
    }};
    (@weigh $scorer:expr, $name:expr, $amount:expr) => {{
        const ROW: usize = FEATURES.row($name);
        $scorer.weigh(ROW, $amount);
    }};
}

pub(super) use candidate;

/// The scorer that keeps the best candidate, and the best for one `watched` action.
pub(crate) struct Argmax<'a, I: Isa> {
    weights: &'a Weights,
    role: Option<Word<I>>,
    logit: Word<I>,
    best: Word<I>,
    watched: Option<(Word<I>, Word<I>)>,
}

/// Below any logit, and far enough from the end of the range to subtract.
const NO_CANDIDATE: i32 = i32::MIN / 2;

impl<'a, I: Isa> Argmax<'a, I> {
    #[inline(always)]
    pub(crate) fn new(isa: I, weights: &'a Weights) -> Self {
        Self { weights, role: None, logit: isa.word(0), best: isa.word(NO_CANDIDATE), watched: None }
    }

    #[inline(always)]
    pub(crate) fn watching(self, action: Word<I>) -> Self {
        Self { watched: Some((action, self.best)), ..self }
    }

    /// The action of the best candidate.
    #[inline(always)]
    pub(crate) fn action(&self) -> Word<I> {
        self.best & ACTION
    }

    /// The logit of the best candidate, in weights.
    #[inline(always)]
    pub(crate) fn top(&self) -> Word<I> {
        ((self.best - NO_CANDIDATE) >> ACTION_BITS) + (NO_CANDIDATE >> ACTION_BITS)
    }

    /// How far the watched action falls short of the best, in weights.
    #[inline(always)]
    pub(crate) fn regret(&self) -> Word<I> {
        let watched = match self.watched {
            Some((_, logit)) => logit,
            None => self.best,
        };
        (self.best - watched) >> ACTION_BITS
    }
}

impl Argmax<'_, Scalar> {
    /// The logit of the best candidate, in units.
    pub(crate) fn logit(&self) -> f32 {
        (self.best.get() >> ACTION_BITS) as f32 / UNIT
    }
}

impl<I: Isa> Scorer<I> for Argmax<'_, I> {
    #[inline(always)]
    fn role(&mut self, role: Word<I>) {
        self.role = Some(role.selector());
    }

    #[inline(always)]
    fn weigh(&mut self, feature: usize, amount: impl Amount<I>) {
        let weights = &self.weights.0[feature];
        self.logit += amount.times(match self.role {
            Some(role) => role.pick(weights),
            None => self.logit.isa().word(weights[0]),
        });
    }

    #[inline(always)]
    fn submit(&mut self, action: Word<I>, available: Flag<I>) {
        let logit = available.select(self.logit | action, NO_CANDIDATE);
        self.best = self.best.max(logit);
        if let Some((watched, best)) = &mut self.watched {
            *best = action.is(*watched).select(best.max(logit), *best);
        }
        self.logit = action.isa().word(0);
    }
}

/// The scorer that keeps every candidate of each lane.
pub(crate) struct Proposals<'a, I: Isa> {
    argmax: Argmax<'a, I>,
    logits: [Word<I>; MOST_PROPOSALS],
    count: usize,
}

impl<'a, I: Isa> Proposals<'a, I> {
    #[inline(always)]
    pub(crate) fn new(isa: I, weights: &'a Weights) -> Self {
        Self { argmax: Argmax::new(isa, weights), logits: [isa.word(0); _], count: 0 }
    }

    /// Those of one lane, as logits with their actions.
    #[inline(always)]
    fn on_lane(&self, lane: usize) -> impl Iterator<Item = i32> {
        self.logits[..self.count].iter().map(move |logits| logits.to_array()[lane % MAX_LANES])
    }

    /// The numbers of the actions that were proposed on `lane`, as bits.
    #[inline(always)]
    pub(super) fn actions(&self, lane: usize) -> u128 {
        self.on_lane(lane)
            .fold(0, |actions, logit| actions | u128::from(logit != NO_CANDIDATE) << (logit & ACTION))
    }

    /// The number and the logit of the best action on `lane` in each run of equals, or of its first in a tie. The
    /// runs begin at the bits of `firsts`.
    #[inline(always)]
    pub(super) fn best_of_runs(&self, lane: usize, mut firsts: u128) -> impl Iterator<Item = (u8, f32)> {
        let mut best = [i32::MIN; MOST + 1];
        // With its number turned over, the lowest action wins a tie.
        for logit in self.on_lane(lane) {
            let run = &mut best[(firsts << (ACTION - (logit & ACTION))).count_ones() as usize];
            *run = (logit ^ ACTION).max(*run);
        }
        let top = self.argmax.best.to_array()[lane % MAX_LANES] >> ACTION_BITS;
        (1..=firsts.count_ones() as usize).map(move |run| {
            let logit =
                best[run].max((top - MOST_REGRET) << ACTION_BITS | firsts.trailing_zeros() as i32 ^ ACTION);
            firsts &= firsts - 1;
            ((!logit & ACTION) as u8, ((logit >> ACTION_BITS) - top) as f32 / UNIT)
        })
    }
}

impl<I: Isa> Scorer<I> for Proposals<'_, I> {
    #[inline(always)]
    fn role(&mut self, role: Word<I>) {
        self.argmax.role(role);
    }

    #[inline(always)]
    fn weigh(&mut self, feature: usize, amount: impl Amount<I>) {
        self.argmax.weigh(feature, amount);
    }

    #[inline(always)]
    fn submit(&mut self, action: Word<I>, available: Flag<I>) {
        self.logits[self.count] = available.select(self.argmax.logit | action, NO_CANDIDATE);
        self.count += usize::from(available.anywhere());
        self.argmax.submit(action, available);
    }
}
