//! Making the discard, a card at a time: toward voids, and to bank points that would be lost.

use oudler_engine::lanes::{Isa, Job, MAX_LANES};
use oudler_engine::tarot::{Action, Card, CardSet, Cards, Phase, Tarot, Variant};
use oudler_engine::{Element, Game};

use super::play::reading::{KING, PETIT, QUEEN, points, points_of};
use super::weights::FEATURES;
use crate::heuristic::features::{Argmax, Scorer, Weights, candidate};

/// Makes the discard in each of these deals in which it is due.
pub(super) struct OnLanes<'a>(pub(super) &'a Weights, pub(super) &'a mut [Tarot]);

impl Job for OnLanes<'_> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self(weights, deals) = self;
        for deals in deals.chunks_mut(I::LANES) {
            while let Some(due @ (variant, left)) = deals.iter().find_map(cards_left) {
                let (mut sets, mut is_due) = ([[0; MAX_LANES]; 3], [false; MAX_LANES]);
                for (lane, deal) in deals.iter().enumerate() {
                    if let Some(view) = deal.view().filter(|_| cards_left(deal) == Some(due)) {
                        let called = view.called().map_or(CardSet::EMPTY, CardSet::from);
                        for (sets, set) in sets.iter_mut().zip([view.hand(), view.legal().cards(), called]) {
                            sets[lane] = set.bits();
                        }
                        is_due[lane] = true;
                    }
                }
                let [hands, legal, called] = sets.map(IntoIterator::into_iter);
                let sets = [Cards::gather(isa, hands), Cards::gather(isa, legal), Cards::gather(isa, called)];
                let mut argmax = Argmax::new(isa, weights);
                propose(sets, variant, left as i32, &mut argmax);
                for ((deal, index), is_due) in deals.iter_mut().zip(argmax.action().to_array()).zip(is_due) {
                    if is_due {
                        deal.play_unchecked(Action::Discard(Card::from_index(index as u8)));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn cards_left(deal: &Tarot) -> Option<(Variant, usize)> {
    let view = deal.view().filter(|view| view.phase() == Phase::Discard)?;
    Some((view.variant(), view.hand().len() - view.variant().hand_size()))
}

/// The taker of `variant` has `left` more cards to put down.
#[inline(always)]
pub(super) fn propose<I: Isa>(
    [hand, legal, called]: [Cards<I>; 3],
    variant: Variant,
    left: i32,
    scorer: &mut impl Scorer<I>,
) {
    let trumps = hand.trumps.count() - (variant.hand_size() / 3) as i32;
    let (called, mut longest) = (called.plain, trumps.isa().word(0));
    scorer.role(longest);
    for suit in 0..4 {
        longest = longest.max(hand.plain.ranks(suit).count());
    }
    candidate!(scorer, "discard a trump", legal.trumps.lowest() + 64, if legal.trumps.some(), {});
    for suit in 0..4 {
        let (mine, open, base) = (hand.plain.ranks(suit), legal.plain.ranks(suit), 16 * suit as i32);
        let (length, king, is_called) = (mine.count(), mine.has(KING), called.ranks(suit).some());
        let (empties, nearly) = (open.count().lt(left + 1), open.count().is(left + 1));
        let (voids, banked) = (empties & !king, points(open.highest()));
        candidate!(scorer, "discard high", open.highest() + base, if open.some(), {
            "makes a void" => voids,
            "makes a void, per card" => (length, voids),
            "makes a void, per trump" => (trumps, voids),
            "makes a void, for the petit" => voids & hand.trumps.has(PETIT),
            "bares the king" => empties & king,
            "makes a singleton" => nearly & !king,
            "per point" => banked,
            "per point, behind the king" => (banked, king),
            "per point, from a long suit" => (banked, length.gt(4)),
            "breaks a marriage" => king & open.has(QUEEN),
            "per card held" => length,
            "from the longest suit" => length.is(longest),
            "per point, from the longest suit" => (banked, length.is(longest)),
            "per point, from a suit that stays" => (banked, !empties & !king),
            "makes a void, per point in the suit" => (points_of(open), voids),
            "makes a void, with room for another" => voids & open.count().lt(left - 1),
            "per point, with few trumps" => (banked, trumps.lt(1)),
            "the called suit" => is_called,
        });
        candidate!(scorer, "discard low", open.lowest() + base, if open.count().gt(1), {
            "bares the king" => empties & king,
            "bares a marriage" => king & open.has(QUEEN) & open.count().lt(left + 2),
            "makes a singleton" => nearly & !king,
            "behind the king" => king,
            "per point" => points(open.lowest()),
            "per card held" => length,
            "from a long suit" => length.gt(4),
            "from the longest suit" => length.is(longest),
            "unguards a queen" => !king & open.has(QUEEN) & length.lt(4),
            "the last discard" => left == 1,
            "the called suit" => is_called,
        });
    }
}
