//! Deals to learn from.

use oudler_engine::tarot::{Action, Card, CardSet, Contract, Rules, Setup, Tarot};
use oudler_engine::{BySeat, Dice, Game, Seat, View};

use crate::heuristic::tarot::reference_count;
use crate::neural::encoding::Origin;

/// Of a hundred deals under the full rules, this many have the basic ones instead.
const BASIC: u32 = 10;
const IMPOSED: u32 = 20;
const STACKED: u32 = 4;
/// One deal in fifty is a garde sans or contre, so the belief learns from those this many times as often.
const WITHOUT_CHIEN: f64 = 8.0;

pub(super) fn practice(setup: Setup, dice: &mut Dice) -> (Tarot, Origin) {
    let variant =
        if dice.below(100) < BASIC { setup.variant().with_rules(Rules::Basic) } else { setup.variant() };
    let [dealer, lucky] = [(); 2].map(|()| Seat::new(dice.below(variant.seats() as u32) as usize));
    let dealt = Setup::new(variant, dealer).expect("the dealer is one of the variant's seats");
    let setup = Tarot::scored(dealt, &Tarot::scoring_of(setup));
    let lot = dice.below(100);
    if lot < STACKED {
        return (stacked(setup, lucky, dice), Origin::Stacked(lucky));
    }
    let mut deal = Tarot::deal(setup, dice);
    if lot >= STACKED + IMPOSED || deal.is_void() {
        return (deal, Origin::Shuffled);
    }
    let taker = Seat::all(deal.seats()).max_by_key(|&seat| reference_count(deal.hand(seat)));
    let contract =
        [Contract::Petite, Contract::GardeSans, Contract::GardeContre].get(dice.below(12) as usize);
    for _ in 0..deal.seats() {
        let bid = Action::Bid(contract.copied().unwrap_or(Contract::Garde));
        deal.play_unchecked(if deal.to_move() == taker { bid } else { Action::Pass });
    }
    (deal, Origin::Imposed)
}

/// Imposed and stacked deals have most of the contracts without the chien, on hands that are unlike a real bidder's.
pub(super) fn emphasis(view: &View<'_, Tarot>, origin: Origin) -> f64 {
    match origin {
        _ if view.bid().is_none_or(|(_, contract)| contract.takes_chien()) => 1.0,
        Origin::Shuffled => WITHOUT_CHIEN,
        Origin::Imposed | Origin::Stacked(_) => 0.0,
    }
}

/// A deal in which the `lucky` seat has more than its share of trumps and high cards, and the rest lie at random.
fn stacked(setup: Setup, lucky: Seat, dice: &mut Dice) -> Tarot {
    let (size, luck) = (setup.variant().hand_size(), 2 + dice.below(40));
    let height = |card: Card| {
        u32::from(card.rank()) + if card.is_trump() { 30 } else { 3 * card.half_points() as u32 }
    };
    let mut cards: Vec<_> = CardSet::DECK.iter().collect();
    cards.sort_by_cached_key(|&card| std::cmp::Reverse(luck * height(card) + dice.below(1000)));
    dice.shuffle(&mut cards[size..]);
    let hand = |seat: Seat| {
        cards[seat.steps_from(lucky, setup.variant().seats()) * size..][..size].iter().copied().collect()
    };
    Tarot::from_hands(setup, &BySeat::from_fn(setup.variant().seats(), hand))
        .expect("the hands are dealt from one deck")
}
