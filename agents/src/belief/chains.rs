//! Metropolis chains over worlds, one on each lane.
//!
//! A chain starts from a uniform world. A *swap* trades one card between two piles, and is judged by the cheap part
//! of the likelihood alone. A *step* makes a few swaps between one pair of piles, and then keeps or undoes them all
//! by the dear part. That is delayed acceptance, and it leaves the posterior unchanged.

use oudler_engine::lanes::{Cards, Flag, Isa, Job, LaneDice, Word};
use oudler_engine::{Dice, Game, Kernel, Piles, Worlds};

use super::likelihood::{ASIDE, Clues, Discarder, Guess, Likelihood, NAT, ln};
use crate::agent::AgentError;
use crate::evaluator::{BATCH, Belief};
use crate::param::{Param, Params};

/// The worlds that a chain of a built-in belief gives.
const LENGTH: usize = 16;
/// After a pilot run, the share of its faith that a belief keeps in any case, and the surprise that halves the rest.
const LEAST_FAITH: f32 = 0.15;
const HALVING: f32 = 3.0 * NAT as f32;

/// The chain from which a built-in belief takes its `world`th world.
pub fn chain_of(world: usize) -> usize {
    world / (BATCH * LENGTH) * BATCH + world % BATCH
}

/// How much work goes into each world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mixing {
    /// The swaps with which a chain starts, before its first step.
    pub(crate) warm_up: usize,
    /// The steps before its first world, and from each to the next.
    pub(crate) burn_in: usize,
    pub(crate) thinning: usize,
    /// The swaps in a step.
    pub(crate) swaps: usize,
    /// The worlds that it gives before a new chain takes its lane.
    pub(crate) length: usize,
    /// How firmly the seats are expected to act as the model does, from 0 to 1.
    pub(crate) faith: f32,
    /// Whether a first run of the chains lowers that, if even its best world leaves some cards unexplained.
    pub(crate) pilot: bool,
}

impl Mixing {
    pub(crate) fn params() -> Vec<Param> {
        vec![
            Param::integer(
                "steps",
                64,
                (0, 100_000),
                "the steps of each Markov chain before its first world",
            )
            .formerly("64"),
            Param::real("faith", 0.5, (0.0, 1.0), "how firmly the others are expected to act as rule would")
                .formerly("0.5"),
            Param::choice("pilot", &["off", "on"], "lower that faith where no world explains their cards")
                .formerly("off"),
        ]
    }

    pub(crate) fn new(params: &Params) -> Self {
        let burn_in = params.integer("steps") as usize;
        Self {
            warm_up: 5 * burn_in.isqrt(),
            burn_in,
            thinning: burn_in.isqrt().max(1),
            swaps: 2,
            length: LENGTH,
            faith: params.real("faith") as f32,
            pilot: params.is("pilot", "on"),
        }
    }
}

/// The belief that samples the posterior under the likelihood `L`.
pub(crate) struct Chains<L> {
    pub(super) likelihood: L,
    pub(super) mixing: Mixing,
    kernel: Kernel,
    /// `None` where every world is as likely as the next.
    moves: Option<Moves>,
    /// The pairs of piles that can trade cards, with those of the loudest seat twice.
    pairs: Vec<[usize; 2]>,
    piles: [Piles; BATCH],
    /// By pile and lane.
    played: [[i32; BATCH]; ASIDE + 1],
    drawn: usize,
}

/// What may be swapped in one view.
#[derive(Clone, Copy)]
struct Moves {
    clues: Clues,
    may: Piles,
    discarder: Option<Discarder>,
}

impl<L> Chains<L> {
    pub(crate) fn new(likelihood: L, mixing: Mixing, kernel: Kernel) -> Self {
        let (piles, played) = Default::default();
        Self { likelihood, mixing, kernel, moves: None, pairs: Vec::new(), piles, played, drawn: 0 }
    }
}

impl<G: Game, L: Likelihood<G>> Belief<G> for Chains<L> {
    fn begin(&mut self, worlds: &Worlds<'_, G>, dice: &mut Dice, _: usize) -> Result<(), AgentError> {
        (self.drawn, self.moves) = (0, None);
        let Some(clues) = self.likelihood.begin(worlds, dice) else { return Ok(()) };
        let mut may = worlds.may_hold();
        may[worlds.view().seat().index()] = 0;
        let discarder = worlds.discarder().map(|seat| {
            let (seat, count) = (seat.index(), worlds.draw_piles(dice)[ASIDE].count_ones() as i32);
            let discarder = Discarder { seat, count, may_keep: may[seat], may_drop: may[ASIDE] };
            may[seat] |= std::mem::take(&mut may[ASIDE]);
            discarder
        });
        let all = || (0..ASIDE).flat_map(|a| (a + 1..=ASIDE).map(move |b| [a, b]));
        let loud = all().filter(|pair| clues.loudest.is_some_and(|seat| pair.contains(&seat.index())));
        self.pairs.clear();
        self.pairs.extend(loud.chain(all()).filter(|&[a, b]| may[a] & may[b] != 0));
        self.moves = Some(Moves { clues, may, discarder });
        self.likelihood.set_faith(self.mixing.faith);
        if self.mixing.pilot {
            self.draw(worlds, dice, 1, &mut Vec::new())?;
            let unexplained =
                (0..BATCH).map(|lane| self.played.iter().map(|pile| pile[lane]).sum::<i32>()).min();
            let kept = HALVING / (HALVING + unexplained.unwrap_or(0) as f32);
            self.likelihood.set_faith(self.mixing.faith * (LEAST_FAITH + (1.0 - LEAST_FAITH) * kept));
            self.drawn = 0;
        }
        Ok(())
    }

    fn draw(
        &mut self,
        worlds: &Worlds<'_, G>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<G>,
    ) -> Result<(), AgentError> {
        let Some(moves) = self.moves else {
            drawn.extend((0..count).map(|_| worlds.draw(dice)));
            return Ok(());
        };
        for _ in 0..count {
            if self.drawn.is_multiple_of(BATCH) {
                let is_new = self.drawn.is_multiple_of(BATCH * self.mixing.length);
                if is_new {
                    self.piles.fill_with(|| worlds.draw_piles(dice));
                }
                let (seeds, mut outcome) = (std::array::from_fn(|_| dice.next_u32()), Ok(()));
                let order = Dice::new(dice.next_u64());
                self.kernel.run(Advance {
                    chains: self,
                    worlds,
                    moves,
                    is_new,
                    seeds,
                    order,
                    outcome: &mut outcome,
                });
                outcome?;
            }
            drawn.push(worlds.assemble(&self.piles[self.drawn % BATCH]));
            self.drawn += 1;
        }
        Ok(())
    }
}

/// Takes every chain to its next world.
struct Advance<'a, G: Game, L> {
    chains: &'a mut Chains<L>,
    worlds: &'a Worlds<'a, G>,
    moves: Moves,
    is_new: bool,
    seeds: [u32; BATCH],
    /// Picks the piles and the focus of each swap, which are the same on every lane.
    order: Dice,
    outcome: &'a mut Result<(), AgentError>,
}

/// The chains on the lanes of one vector.
#[derive(Clone, Copy)]
struct State<I: Isa> {
    guess: Guess<I>,
    said: [Word<I>; ASIDE + 1],
    played: [Word<I>; ASIDE + 1],
}

impl<G: Game, L: Likelihood<G>> Job for Advance<'_, G, L> {
    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) {
        for first in (0..BATCH).step_by(I::LANES) {
            let mut state = self.load(isa, first);
            if let Err(error) = self.walk(&mut state, &mut LaneDice::new(isa, &self.seeds[first..])) {
                *self.outcome = Err(error);
                return;
            }
            self.store(state, first);
        }
    }
}

impl<G: Game, L: Likelihood<G>> Advance<'_, G, L> {
    #[inline(always)]
    fn load<I: Isa>(&self, isa: I, first: usize) -> State<I> {
        let (nothing, zeros) = (Cards::from_bits(isa, 0), [isa.word(0); ASIDE + 1]);
        let mut state =
            State { guess: Guess { piles: [nothing; _], discard: nothing }, said: zeros, played: zeros };
        for pile in 0..=ASIDE {
            let mut played = [0; BATCH];
            played[..I::LANES].copy_from_slice(&self.chains.played[pile][first..][..I::LANES]);
            state.played[pile] = isa.load(&played);
            state.guess.piles[pile] =
                Cards::gather(isa, self.chains.piles[first..].iter().map(|piles| piles[pile]));
        }
        if let Some(Discarder { seat, .. }) = self.moves.discarder {
            state.guess.discard = std::mem::replace(&mut state.guess.piles[ASIDE], nothing);
            state.guess.piles[seat] = state.guess.piles[seat] | state.guess.discard;
        }
        for seat in 0..ASIDE {
            state.said[seat] = self.chains.likelihood.said(seat, &state.guess);
        }
        state
    }

    #[inline(always)]
    fn store<I: Isa>(&mut self, State { mut guess, played, .. }: State<I>, first: usize) {
        if let Some(Discarder { seat, .. }) = self.moves.discarder {
            (guess.piles[seat], guess.piles[ASIDE]) = (guess.piles[seat] - guess.discard, guess.discard);
        }
        for pile in 0..=ASIDE {
            self.chains.played[pile][first..][..I::LANES]
                .copy_from_slice(&played[pile].to_array()[..I::LANES]);
            for (piles, cards) in self.chains.piles[first..].iter_mut().zip(guess.piles[pile].scatter()) {
                piles[pile] = cards;
            }
        }
    }

    /// A new chain's warm-up goes through the same code as a step, so that the model is compiled once.
    #[inline(always)]
    fn walk<I: Isa>(&mut self, state: &mut State<I>, dice: &mut LaneDice<I>) -> Result<(), AgentError> {
        let (mixing, Moves { clues, discarder, .. }, mut order) =
            (self.chains.mixing, self.moves, self.order.clone());
        let (pairs, isa) = (self.chains.pairs.len(), state.guess.discard.trumps.isa());
        let steps = if pairs == 0 {
            0
        } else if self.is_new {
            mixing.burn_in
        } else {
            mixing.thinning
        };
        let mut turn = order.next_u32() as usize >> 8;
        for step in usize::from(!self.is_new)..=steps {
            let (before, warms_up, mut pair) = (*state, step == 0, [0; 2]);
            let swaps = if warms_up {
                mixing.warm_up * usize::from(clues.any_said && pairs > 0)
            } else {
                mixing.swaps
            };
            for swap in 0..swaps {
                turn += usize::from(warms_up || swap == 0);
                pair = self.chains.pairs[turn % pairs];
                self.swap(state, pair, clues.focus[order.next_u32() as usize % 4], dice);
            }
            let mut change = isa.word(0);
            for seat in (0..ASIDE).filter(|seat| warms_up || pair.contains(seat)) {
                state.played[seat] =
                    self.chains.likelihood.played(seat, &mut state.guess, (self.worlds, discarder), dice)?;
                change += state.played[seat] - before.played[seat];
            }
            if !warms_up {
                state.keep(accepts(change, dice.roll()), pair, &before);
            }
        }
        Ok(())
    }

    /// Takes a card of the `focus` from either pile, and offers it for any card of the other.
    #[inline(always)]
    fn swap<I: Isa>(&self, state: &mut State<I>, [a, b]: [usize; 2], focus: u128, dice: &mut LaneDice<I>) {
        let (isa, movable) = (state.guess.discard.trumps.isa(), self.moves.may[a] & self.moves.may[b]);
        let focus = Cards::from_bits(isa, if focus & movable == 0 { movable } else { focus });
        let (piles, movable) = ([state.guess.piles[a], state.guess.piles[b]], Cards::from_bits(isa, movable));
        let (of_a, of_b) = (piles[0] & movable, piles[1] & movable);
        let offered = (of_a | of_b) & focus;
        let offered = Cards::card(offered.choose(dice.roll())) & offered;
        let from_a = (offered & of_a).some();
        let (own, other) = (of_a.when_else(from_a, of_b), of_b.when_else(from_a, of_a));
        let traded = offered | Cards::card(other.choose(dice.roll()));
        // Hastings's correction, since the way back picks among the cards of the first pile.
        let mut fair = offered.some() & ((dice.roll() >> 16) * own.count()).lt(other.count() << 16);

        let (said, mut change) = ([state.said[a], state.said[b]], isa.word(0));
        for (pile, cards) in [a, b].into_iter().zip(piles) {
            let cards = (cards | traded) - (cards & traded);
            state.guess.piles[pile] = cards;
            if let Some(discarder) = self.moves.discarder.filter(|discarder| discarder.seat == pile) {
                fair &= (cards - Cards::from_bits(isa, discarder.may_keep)).count().lt(discarder.count + 1)
                    & (cards & Cards::from_bits(isa, discarder.may_drop)).count().gt(discarder.count - 1);
            }
            if pile != ASIDE {
                change -= state.said[pile];
                state.said[pile] = self.chains.likelihood.said(pile, &state.guess);
                change += state.said[pile];
            }
        }
        let keeps = fair & accepts(change, dice.roll());
        for (n, pile) in [a, b].into_iter().enumerate() {
            state.guess.piles[pile] = state.guess.piles[pile].when_else(keeps, piles[n]);
            state.said[pile] = keeps.select(state.said[pile], said[n]);
        }
    }
}

impl<I: Isa> State<I> {
    /// Keeps what was done to a `pair` of piles where `keeps` holds, and elsewhere goes back to `before`.
    #[inline(always)]
    fn keep(&mut self, keeps: Flag<I>, pair: [usize; 2], before: &Self) {
        self.guess.discard = self.guess.discard.when_else(keeps, before.guess.discard);
        for pile in pair {
            self.guess.piles[pile] = self.guess.piles[pile].when_else(keeps, before.guess.piles[pile]);
            self.said[pile] = keeps.select(self.said[pile], before.said[pile]);
            self.played[pile] = keeps.select(self.played[pile], before.played[pile]);
        }
    }
}

/// The rule of Metropolis: it holds with a chance of `exp(−change)`, for a change in surprise.
#[inline(always)]
fn accepts<I: Isa>(change: Word<I>, die: Word<I>) -> Flag<I> {
    // ln 2²⁴, in 1024ths.
    ((change << 4) + ln((die >> 8) | 1)).lt(17_036)
}
