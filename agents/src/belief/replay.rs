//! Any policy as the model of the other seats: the deal is played again with the guessed cards.

use oudler_engine::lanes::{Cards, Isa, LaneDice, MAX_LANES, Word};
use oudler_engine::{Dice, Game, Piles, Seat, View, Worlds};

use super::likelihood::{ASIDE, Clues, Discarder, Guess, Likelihood, NAT};
use crate::agent::AgentError;
use crate::evaluator::{Candidates, Policy};

/// The chance of a slip before the play, where the hands that explain an action may be one in a million.
const RARE_SLIP: f32 = 1e-7;

pub(super) struct Replay<G: Game, P> {
    policy: P,
    /// The chance that a seat plays any legal card, and not the policy's.
    pub(super) slip: f32,
    /// The history as the viewer saw it.
    seen: Vec<(Seat, G::Action)>,
}

impl<G: Game, P: Policy<G>> Replay<G, P> {
    pub(super) fn new(policy: P, slip: f32) -> Self {
        Self { policy, slip, seen: Vec::new() }
    }

    /// The surprise of `seat`'s actions in each of `worlds`. Where it is the discarder, its discard is made
    /// afresh, by `dice`, and left in the piles.
    fn judge(
        &mut self,
        seat: usize,
        piles: &mut [Piles],
        (worlds, discarder): (&Worlds<'_, G>, Option<Discarder>),
        seeds: [i32; MAX_LANES],
    ) -> Result<[i32; MAX_LANES], AgentError> {
        let discarder =
            discarder.inspect(|discarder| piles.iter_mut().for_each(|piles| split(piles, discarder)));
        let ended: Vec<G> = piles.iter().map(|piles| worlds.assemble(piles)).collect();
        let mut histories: Vec<_> = ended.iter().map(G::history).collect();
        let mut deals: Vec<G> = ended.iter().map(G::start).collect();
        let (mut dice, mut surprises) = (seeds.map(|seed| Dice::new(seed as u64)), [0.0; MAX_LANES]);
        let redone = discarder.filter(|discarder| discarder.seat == seat);
        for piles in piles.iter_mut().filter(|_| redone.is_some()) {
            piles[seat] |= std::mem::take(&mut piles[ASIDE]);
        }
        for &(actor, seen) in &self.seen {
            let mut actions: Vec<_> =
                histories.iter_mut().filter_map(|history| Some(history.next()?.1)).collect();
            if actor.index() == seat {
                let views: Vec<_> = deals.iter().filter_map(G::view).collect();
                let mut lists: Vec<_> = views.iter().map(|view| Candidates::new(view.legal())).collect();
                self.policy.rate(&views, &mut lists)?;
                for (lane, (view, list)) in views.iter().zip(&mut lists).enumerate() {
                    let mut chances = chances(view, list, self.slip)?;
                    match redone.filter(|_| actions[lane] != seen) {
                        Some(discarder) => {
                            let card = |action| card_of(&deals[lane], action);
                            chances.retain(|&(action, _)| card(action) & open(&piles[lane], &discarder) != 0);
                            actions[lane] = draw(&chances, &mut dice[lane]).unwrap_or(actions[lane]);
                            piles[lane][ASIDE] |= card(actions[lane]);
                            piles[lane][seat] &= !card(actions[lane]);
                        }
                        None => chances.retain(|&(action, _)| action == seen),
                    }
                    surprises[lane] -=
                        libm::logf(chances.iter().map(|(_, chance)| chance).sum::<f32>().max(1e-30));
                }
            }
            deals.iter_mut().zip(actions).for_each(|(deal, action)| deal.play_unchecked(action));
        }
        Ok(surprises.map(|surprise| (surprise * NAT as f32) as i32))
    }
}

impl<G: Game, P: Policy<G>> Likelihood<G> for Replay<G, P> {
    fn begin(&mut self, worlds: &Worlds<'_, G>, _: &mut Dice) -> Option<Clues> {
        self.seen = worlds.view().history().collect();
        let any = self.seen.iter().any(|&(seat, _)| seat != worlds.view().seat());
        any.then_some(Clues { loudest: None, focus: [u128::MAX; 4], any_said: false })
    }

    #[inline(always)]
    fn played<I: Isa>(
        &mut self,
        seat: usize,
        guess: &mut Guess<I>,
        context @ (worlds, discarder): (&Worlds<'_, G>, Option<Discarder>),
        dice: &mut LaneDice<I>,
    ) -> Result<Word<I>, AgentError> {
        let isa = guess.discard.trumps.isa();
        if seat == worlds.view().seat().index() || self.seen.iter().all(|(actor, _)| actor.index() != seat) {
            return Ok(isa.word(0));
        }
        let piles = &mut [Piles::default(); MAX_LANES][..I::LANES];
        for (pile, cards) in guess.piles.iter().enumerate() {
            piles.iter_mut().zip(cards.scatter()).for_each(|(piles, cards)| piles[pile] = cards);
        }
        let surprises = self.judge(seat, piles, context, dice.roll().to_array())?;
        if discarder.is_some_and(|discarder| discarder.seat == seat) {
            guess.discard = Cards::gather(isa, piles.iter().map(|piles| piles[ASIDE]));
        }
        Ok(isa.load(&surprises))
    }
}

/// The cards that the discarder can put down next, and still finish a discard that fits the view.
fn open(piles: &Piles, discarder: &Discarder) -> u128 {
    let (owed, left) =
        (piles[discarder.seat] & !discarder.may_keep, discarder.count as u32 - piles[ASIDE].count_ones());
    if owed.count_ones() == left { owed } else { piles[discarder.seat] & discarder.may_drop }
}

/// Makes some discard that fits the view.
fn split(piles: &mut Piles, discarder: &Discarder) {
    for _ in 0..discarder.count {
        let card = 1 << open(piles, discarder).trailing_zeros();
        (piles[discarder.seat], piles[ASIDE]) = (piles[discarder.seat] & !card, piles[ASIDE] | card);
    }
}

/// The bit of the card that `action` takes from the hand of the seat to move.
fn card_of<G: Game>(deal: &G, action: G::Action) -> u128 {
    let (seat, mut after) = (deal.to_move().unwrap_or_default(), *deal);
    after.play_unchecked(action);
    (deal.hand(seat) - after.hand(seat)).bits()
}

/// The chance of each legal action: the softmax of the logits, but for a `slip`.
fn chances<G: Game>(
    view: &View<'_, G>,
    list: &mut Candidates<G::Action>,
    slip: f32,
) -> Result<Vec<(G::Action, f32)>, AgentError> {
    list.settle()?;
    let total: f32 = list.iter().map(|candidate| libm::expf(candidate.logit)).sum();
    let slip = if view.is_card_play() { slip } else { RARE_SLIP };
    let chance = |action| {
        let odds =
            list.iter().find(|candidate| candidate.action == action).map_or(0.0, |it| libm::expf(it.logit));
        (action, (1.0 - slip) * odds / total + slip / view.legal().len() as f32)
    };
    Ok(view.legal().iter().map(chance).collect())
}

fn draw<A: Copy>(chances: &[(A, f32)], dice: &mut Dice) -> Option<A> {
    let mut rest = dice.unit() as f32 * chances.iter().map(|(_, chance)| chance).sum::<f32>();
    let passed = chances.iter().find(|(_, chance)| {
        rest -= chance;
        rest < 0.0
    });
    passed.or(chances.last()).map(|&(action, _)| action)
}
