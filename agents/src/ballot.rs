//! How techniques compete. Each *offers* an action, and lists the circumstances that bear on it; an
//! offer's merit is the weighted sum of those, and the best offer is played. The techniques are written
//! once, for any number of lanes, and their weights are fitted by [`crate::train`].

use oudler_engine::lanes::{Flag, Isa, Scalar, Word};

/// A weight of 1: one unit of log-odds in a choice, or one point in an appraisal.
pub(crate) const UNIT: f32 = 64.0;
/// A merit keeps its action's number in this many low bits, so that one `max` compares both.
const ACTION_BITS: u32 = 7;
const MAX_TERMS: usize = 320;

/// A table of weights: a named row for each term, and a column for each setting that it is fitted in.
pub(crate) type Table<const COLUMNS: usize> = [(&'static str, [i16; COLUMNS])];

/// The row of `table` that is called `name`.
pub(crate) const fn row<const COLUMNS: usize>(table: &Table<COLUMNS>, name: &str) -> usize {
    let mut row = 0;
    while row < table.len() && !table[row].0.eq_ignore_ascii_case(name) {
        row += 1;
    }
    assert!(row < table.len() && row < MAX_TERMS, "add a row of zeros for this term to its table of weights");
    row
}

/// The weight of each term for up to four roles, ready for the lanes.
#[derive(Clone, Debug)]
pub(crate) struct Weights([[i32; 4]; MAX_TERMS]);

impl Weights {
    /// The `roles` columns of `table` from `first` on.
    pub(crate) const fn new<const COLUMNS: usize>(
        table: &Table<COLUMNS>,
        first: usize,
        roles: usize,
    ) -> Self {
        let (mut weights, mut n) = (Self([[0; 4]; MAX_TERMS]), 0);
        while n < table.len() * roles {
            weights.set(n / roles, n % roles, table[n / roles].1[first + n % roles]);
            n += 1;
        }
        weights
    }

    pub(crate) const fn set(&mut self, term: usize, role: usize, weight: i16) {
        self.0[term][role] = (weight as i32) << ACTION_BITS;
    }
}

/// How much of a circumstance there is: all or nothing, or a small number.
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

impl<I: Isa> Amount<I> for bool {
    #[inline(always)]
    fn times(self, weight: Word<I>) -> Word<I> {
        weight.when(weight.isa().flag(self))
    }
}

/// Collects the offers of one decision.
pub(crate) trait Ballot<I: Isa> {
    /// Picks the role whose weights count from here on. The first is the default.
    fn role(&mut self, role: Word<I>);

    /// Adds a term to the offer being made.
    fn weigh(&mut self, term: usize, amount: impl Amount<I>);

    /// Ends the offer, which stands only where `available` holds.
    fn cast(&mut self, action: Word<I>, available: Flag<I>);
}

/// Offers `$action`, a number below 128, where `$available` holds. Each term is weighed by the row
/// `"TECHNIQUE: TERM"` of the `TERMS` table in scope, and the offer itself by the row `"TECHNIQUE"`.
macro_rules! offer {
    ($ballot:expr, $technique:literal, $action:expr, if $available:expr, { $($term:literal => $amount:expr,)* }) => {{
        offer!(@weigh $ballot, $technique, true);
        $(offer!(@weigh $ballot, concat!($technique, ": ", $term), $amount);)*
        $ballot.cast($action, $available);
    }};
    (@weigh $ballot:expr, $name:expr, $amount:expr) => {{
        const ROW: usize = $crate::ballot::row(TERMS, $name);
        $ballot.weigh(ROW, $amount);
    }};
}

pub(crate) use offer;

/// The ballot that keeps the best offer, and the best for one `watched` action.
pub(crate) struct Vote<'a, I: Isa> {
    weights: &'a Weights,
    role: Option<Word<I>>,
    merit: Word<I>,
    best: Word<I>,
    watched: Option<(Word<I>, Word<I>)>,
}

/// Below any merit, and far enough from the end of the range to subtract.
const NO_OFFER: i32 = i32::MIN / 2;

impl<'a, I: Isa> Vote<'a, I> {
    #[inline(always)]
    pub(crate) fn new(isa: I, weights: &'a Weights) -> Self {
        Self { weights, role: None, merit: isa.word(0), best: isa.word(NO_OFFER), watched: None }
    }

    #[inline(always)]
    pub(crate) fn watching(self, action: Word<I>) -> Self {
        Self { watched: Some((action, self.best)), ..self }
    }

    /// The action of the best offer.
    #[inline(always)]
    pub(crate) fn winner(&self) -> Word<I> {
        self.best & ((1 << ACTION_BITS) - 1)
    }

    /// How far the watched action falls short of the best, in weights.
    #[inline(always)]
    pub(crate) fn regret(&self) -> Word<I> {
        let watched = match self.watched {
            Some((_, merit)) => merit,
            None => self.best,
        };
        (self.best - watched) >> ACTION_BITS
    }
}

impl Vote<'_, Scalar> {
    /// The merit of the best offer, in units.
    pub(crate) fn merit(&self) -> f32 {
        (self.best.get() >> ACTION_BITS) as f32 / UNIT
    }
}

impl<I: Isa> Ballot<I> for Vote<'_, I> {
    #[inline(always)]
    fn role(&mut self, role: Word<I>) {
        self.role = Some(role.selector());
    }

    #[inline(always)]
    fn weigh(&mut self, term: usize, amount: impl Amount<I>) {
        let weights = &self.weights.0[term];
        self.merit += amount.times(match self.role {
            Some(role) => role.pick(weights),
            None => self.merit.isa().word(weights[0]),
        });
    }

    #[inline(always)]
    fn cast(&mut self, action: Word<I>, available: Flag<I>) {
        let merit = available.select(self.merit | action, NO_OFFER);
        self.best = self.best.max(merit);
        if let Some((watched, best)) = &mut self.watched {
            *best = action.is(*watched).select(best.max(merit), *best);
        }
        self.merit = action.isa().word(0);
    }
}

/// The ballot that keeps each action's best merit, in units.
pub(crate) struct Merits<'a> {
    vote: Vote<'a, Scalar>,
    offered: u128,
    by_action: [f32; 128],
}

impl<'a> Merits<'a> {
    #[inline(always)]
    pub(crate) fn new(weights: &'a Weights) -> Self {
        Self { vote: Vote::new(Scalar, weights), offered: 0, by_action: [0.0; 128] }
    }

    /// How far below the best offer an action is, if any technique offered it.
    #[inline(always)]
    pub(crate) fn shortfall(&self, action: u8) -> Option<f32> {
        let action = action % 128;
        (self.offered >> action & 1 == 1).then(|| self.vote.merit() - self.by_action[usize::from(action)])
    }
}

impl Ballot<Scalar> for Merits<'_> {
    #[inline(always)]
    fn role(&mut self, role: Word<Scalar>) {
        self.vote.role(role);
    }

    #[inline(always)]
    fn weigh(&mut self, term: usize, amount: impl Amount<Scalar>) {
        self.vote.weigh(term, amount);
    }

    #[inline(always)]
    fn cast(&mut self, action: Word<Scalar>, available: Flag<Scalar>) {
        if available.anywhere() {
            let (slot, merit) =
                (action.get() as usize % 128, (self.vote.merit.get() >> ACTION_BITS) as f32 / UNIT);
            let known = self.offered >> slot & 1 == 1;
            self.by_action[slot] = if known { self.by_action[slot].max(merit) } else { merit };
            self.offered |= 1 << slot;
        }
        self.vote.cast(action, available);
    }
}
