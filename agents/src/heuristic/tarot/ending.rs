//! Tarot as the endgame solver sees it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_engine::tarot::{Action, CardSet, Phase, Tarot};
use oudler_engine::{ActionSet, BySeat, Game, Seat, View};

use super::shortlist::equal;
use crate::agent::AgentError;
use crate::evaluator::Value;
use crate::search::{Solver, TwoSided};

/// The exact value of a world once few tricks are left, and until then another value.
pub(crate) struct Endgame<V> {
    /// The most tricks left at which endings are solved.
    pub(crate) tricks: usize,
    pub(crate) solver: Solver<Tarot>,
    pub(crate) earlier: V,
}

impl<V: Value<Tarot>> Value<Tarot> for Endgame<V> {
    fn evaluate(
        &mut self,
        root: &View<'_, Tarot>,
        deals: &mut [Tarot],
        seeds: &[u32],
        values: &mut [BySeat<f32>],
    ) -> Result<(), AgentError> {
        if root.tricks_left() > self.tricks {
            return self.earlier.evaluate(root, deals, seeds, values);
        }
        for (deal, value) in deals.iter().zip(values) {
            let (shares, miseres, seat) = (shares(deal), deal.miseres(), root.seat());
            let each = (self.solver.solve(deal, seat) - miseres[seat]) / shares[seat];
            *value = BySeat::from_fn(shares.len(), |seat| (shares[seat] * each + miseres[seat]) as f32);
        }
        Ok(())
    }

    fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.solver.stop = Some(flag);
    }
}

/// What each seat gets for every point that a defender pays.
#[inline]
pub(crate) fn shares(deal: &Tarot) -> BySeat<i32> {
    let mut shares = BySeat::from_fn(deal.seats(), |seat| if deal.is_attacker(seat) { 1 } else { -1 });
    if let Some((taker, _)) = deal.public().bid() {
        shares[taker] -= shares.iter().sum::<i32>();
    }
    shares
}

impl TwoSided for Tarot {
    #[inline]
    fn same_side(&self, a: Seat, b: Seat) -> bool {
        self.is_attacker(a) == self.is_attacker(b)
    }

    #[inline]
    fn distinct_actions(&self) -> ActionSet<Action> {
        let mut actions = self.legal();
        let (Some(seat), Phase::Play, None) = (self.to_move(), self.public().phase(), actions.forced())
        else {
            return actions;
        };
        let rivals = (CardSet::DECK - self.hand(seat) - self.public().played() - self.aside())
            | self.public().trick().card_set();
        let cards = actions.cards();
        for (low, high) in cards.iter().zip(cards.iter().skip(1)) {
            if equal(low, high, rivals) {
                actions = actions.without(Action::Play(high));
            }
        }
        actions
    }

    /// Lead high; then play low behind a foe's card that cannot be beaten, and high otherwise.
    #[inline]
    fn likely_best(&self, actions: ActionSet<Action>) -> Option<Action> {
        let (cards, trick) = (actions.cards(), self.public().trick());
        let beaten = trick.winning().zip(self.to_move()).is_some_and(|((winner, top), seat)| {
            !self.same_side(winner, seat) && !cards.above(top).intersects(trick.suit_led() | CardSet::TRUMPS)
        });
        let card = if beaten { cards.lowest() } else { cards.highest() };
        card.map(Action::Play).or(actions.first())
    }

    /// Between tricks the score to come depends on the cards left, the leader, and of the attack's
    /// pile only on its points, its oudlers, and whether either side is still without a trick.
    #[inline]
    fn key(&self) -> Option<u128> {
        let public = self.public();
        let mid_deal = (2..public.variant().hand_size()).contains(&public.tricks_left());
        (mid_deal && public.trick().cards().is_empty()).then_some(())?;
        let attack = Seat::all(self.seats()).filter(|&seat| self.is_attacker(seat));
        let pile = attack.fold(CardSet::EMPTY, |pile, seat| pile | public.won(seat));
        let rest = (pile.half_points() as u128) << 4
            | u128::from(pile == public.played()) << 3
            | public.trick().leader().index() as u128;
        Some(public.played().bits() | ((pile & CardSet::OUDLERS).bits() >> 64) << 86 | rest << 108)
    }
}
