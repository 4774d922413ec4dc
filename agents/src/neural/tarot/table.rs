//! What the parts all read in the same way: the seats, the rules in force and the count of the points.

use oudler_engine::Seat;
use oudler_engine::tarot::{Card, CardSet, Contract, Outcome, Public, Rules};

use crate::neural::inputs::{Row, ranks};

/// Bits of the trumps' word, and the lowest court card of a suit.
pub(super) const PETIT: u32 = 1;
pub(super) const TWENTY_ONE: u32 = 1 << 20;
pub(super) const EXCUSE: u32 = 1 << 21;
pub(super) const TRUMPS: u32 = EXCUSE - 1;
pub(super) const COURTS: u32 = 10;
/// Twice the points of the deck.
pub(super) const HALF_POINTS: i32 = 182;

/// The trumps and the Excuse, from the petit at bit 0.
#[inline(always)]
pub(super) fn trumps(cards: CardSet) -> u32 {
    ranks(cards.bits(), 4)
}

/// The seat in one of five slots. `first` has slot 0, and the seat before it slot 4 at a table of any size.
#[inline(always)]
pub(super) fn seated(first: Seat, slot: usize, seats: usize) -> Option<Seat> {
    (slot == 4 || slot + 1 < seats).then(|| first.after(slot.min(seats - 1), seats))
}

/// The tricks and the contract, as 17 inputs.
#[inline(always)]
pub(super) fn write_stage(row: &mut Row<'_>, public: &Public) {
    let (left, seats) = (public.tricks_left(), Seat::all(public.seats()));
    let has_won = |attack| {
        seats
            .clone()
            .any(|seat| public.is_known_attacker(seat) == attack && public.facts(seat).has_won().anywhere())
    };
    row.one_hot::<4>(public.bid().map(|(_, contract)| contract as usize));
    row.count::<6>(left as i32 - 1, 3);
    row.flags([
        public.variant().rules() == Rules::Fft,
        public.chelem_announced(),
        left == public.variant().hand_size(),
        has_won(true),
        has_won(false),
    ]);
    row.amounts([seats.clone().filter_map(|seat| public.poignee(seat)).map(|poignee| poignee.bonus()).sum()]);
}

/// What each side is sure of: the defence first, and then the attack.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub(super) half_points: [i32; 2],
    pub(super) oudlers: [usize; 2],
}

impl Count {
    /// Counts the tricks of the seats whose side is known, what they are known to hold that cannot be taken from
    /// them, and the known cards `aside`.
    #[inline(always)]
    pub(super) fn new(
        public: &Public,
        aside: CardSet,
        known: impl Fn(Seat) -> Option<(bool, CardSet)>,
    ) -> Self {
        let (mut piles, mut held) = ([CardSet::EMPTY; 2], [CardSet::EMPTY; 2]);
        piles[usize::from(public.bid().is_some_and(|(_, contract)| contract != Contract::GardeContre))] =
            aside;
        for seat in Seat::all(public.seats()) {
            if let Some((attacks, hand)) = known(seat) {
                let excused = public.excuse_by() == Some(seat) || hand.contains(Card::EXCUSE);
                piles[usize::from(attacks)] |= (public.won(seat) - CardSet::EXCUSE)
                    | if excused { CardSet::EXCUSE } else { CardSet::EMPTY };
                held[usize::from(attacks)] |= hand & Card::TWENTY_ONE.into();
            }
        }
        let piles = [piles[0] | held[0], piles[1] | held[1]];
        Self {
            half_points: [piles[0].half_points(), piles[1].half_points()],
            oudlers: [(piles[0] & CardSet::OUDLERS).len(), (piles[1] & CardSet::OUDLERS).len()],
        }
    }

    /// Twice the attack's target, if it wins no more oudlers and if it wins all that are left.
    #[inline(always)]
    pub(super) fn targets(self) -> [i32; 2] {
        [2 * Outcome::TARGETS[self.oudlers[1]], 2 * Outcome::TARGETS[3 - self.oudlers[0]]]
    }

    /// The half points that are not yet either side's.
    #[inline(always)]
    pub(super) fn open(self) -> i32 {
        HALF_POINTS - self.half_points[0] - self.half_points[1]
    }

    /// How far each side is from its goal, as 23 inputs.
    #[inline(always)]
    pub(super) fn write(self, row: &mut Row<'_>) {
        for target in self.targets() {
            for wanted in [target - self.half_points[1], HALF_POINTS + 1 - target - self.half_points[0]] {
                row.amounts([wanted, 4 * wanted, 64 * wanted / self.open().max(1)]);
                row.flags([wanted <= 0]);
            }
        }
        row.bits::<3>(!(!0 << self.oudlers[0]));
        row.bits::<3>(!(!0 << self.oudlers[1]));
        row.amounts([self.open() / 2]);
    }
}
