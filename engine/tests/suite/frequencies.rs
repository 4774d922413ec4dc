//! The dealer against exact probabilities.

use oudler_engine::tarot::{CardSet, Poignee, Setup, Tarot, Variant};
use oudler_engine::{Game, Seat, Streams};

#[test]
fn void_deals_and_poignees_are_as_frequent_as_they_should_be() {
    const DEALS: usize = 400_000;
    let exact =
        [(Variant::THREE, 0.0120, 0.110), (Variant::FOUR, 0.1844, 0.520), (Variant::FIVE, 0.6645, 2.131)];
    for (variant, void_percent, poignee_percent) in exact {
        let (setup, seats) = (Setup::new(variant, Seat::new(0)).unwrap(), variant.seats());
        let (mut void, mut poignees) = (0, 0);
        for number in 0..DEALS {
            let deal = Tarot::deal(setup, &mut Streams::new(1, number as u64).cards());
            let holds_one =
                |&seat: &Seat| (deal.hand(seat) - CardSet::PLAIN).len() >= Poignee::Simple.size(variant);
            void += usize::from(deal.is_void());
            poignees += Seat::all(seats).filter(holds_one).count();
        }
        for (found, of, percent) in [(void, DEALS, void_percent), (poignees, DEALS * seats, poignee_percent)]
        {
            let expected = of as f64 * percent / 100.0;
            assert!(
                (found as f64 - expected).abs() < 3.5 * expected.sqrt(),
                "{found} for {expected}, {seats} seats"
            );
        }
    }
}
