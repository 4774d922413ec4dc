//! What a player keeps in mind at every turn: sides, trumps, and who is still to play.

use oudler_engine::lanes::{Flag, Isa, Word};
use oudler_engine::tarot::{Facts, Sight};

/// Bits of a trump word.
pub(in crate::heuristic::tarot) const PETIT: i32 = 1;
pub(in crate::heuristic::tarot) const TWENTY_ONE: i32 = 1 << 20;
pub(in crate::heuristic::tarot) const EXCUSE: i32 = 1 << 21;
pub(in crate::heuristic::tarot) const TRUMPS: i32 = EXCUSE - 1;
/// The index of the petit, and so of a trump word's bit 0.
pub(super) const FIRST_TRUMP: i32 = 64;
/// Bits of a suit.
pub(in crate::heuristic::tarot) const KING: i32 = 1 << 13;
pub(in crate::heuristic::tarot) const QUEEN: i32 = 1 << 12;

/// 64 over the number of other seats, by the number of seats.
const PER_OTHER_SEAT: [i32; 6] = [0, 0, 64, 32, 21, 16];

/// A plain card's whole points: 1 for a jack, up to 4 for a king.
#[inline(always)]
pub(in crate::heuristic::tarot) fn points<I: Isa>(rank: Word<I>) -> Word<I> {
    (rank - 9).max(0)
}

/// The whole points of one card of each of these ranks.
#[inline(always)]
pub(in crate::heuristic::tarot) fn points_of<I: Isa>(ranks: Word<I>) -> Word<I> {
    let courts = ranks >> 10;
    courts - ((courts >> 2) & 1) - ((courts >> 1) & 4)
}

/// The seats of one side that have yet to play to the trick, taken together.
#[derive(Clone, Copy)]
pub(super) struct Behind<I: Isa> {
    pub(super) any: Flag<I>,
    /// The unseen trumps that they may hold.
    pub(super) trumps: Word<I>,
    /// How many of them may hold one.
    pub(super) holders: Word<I>,
    /// The suits that one of them will ruff, as bits.
    pub(super) ruffs: Word<I>,
    /// Those that two of them will.
    pub(super) double_ruffs: Word<I>,
    /// The suits that one of them has led.
    pub(super) led: Word<I>,
}

impl<I: Isa> Behind<I> {
    #[inline(always)]
    fn add(&mut self, seat: Facts<I>, belongs: Flag<I>, unseen_trumps: Word<I>) {
        let trumps = (seat.possible_trumps() & unseen_trumps).when(belongs);
        self.any |= belongs;
        self.trumps |= trumps;
        self.holders += trumps.min(1);
        let ruffs = seat.voids().when(trumps.some());
        self.double_ruffs |= self.ruffs & ruffs;
        self.ruffs |= ruffs;
        self.led |= seat.suits_led().when(belongs);
    }
}

/// Who may be the partner, while that is not known: any seat that has not failed in the called suit.
#[derive(Clone, Copy)]
pub(super) struct Suspects<I: Isa> {
    /// The called suit as a bit, or none if the sides are known.
    suit: Word<I>,
    only_one: Flag<I>,
}

impl<I: Isa> Suspects<I> {
    #[inline(always)]
    fn new(sight: &Sight<'_, I>) -> Self {
        let (isa, hidden) = (sight.led.isa(), sight.called & sight.unseen.plain);
        let (mut suspects, mut count) = (Self { suit: isa.word(0), only_one: isa.flag(false) }, isa.word(0));
        if sight.seats.len() == 5 {
            for suit in 0..4 {
                suspects.suit |= hidden.ranks(suit).min(1) << suit as u32;
            }
            for (place, &seat) in sight.seats.iter().enumerate() {
                count += suspects.include(seat).then(i32::from(place != sight.place));
            }
            suspects.only_one = count.is(1);
        }
        suspects
    }

    #[inline(always)]
    pub(super) fn include(self, seat: Facts<I>) -> Flag<I> {
        self.suit.without(seat.voids()).some() & !seat.is_taker()
    }

    /// A seat counts as a defender until it plays the called card, or is the last who could hold it.
    #[inline(always)]
    pub(super) fn attacks(self, seat: Facts<I>) -> Flag<I> {
        seat.is_known_attacker() | self.only_one & self.include(seat)
    }
}

pub(super) struct Reading<I: Isa> {
    pub(super) takes: Flag<I>,
    /// Where it is the taker, and has won every trick so far.
    pub(super) sweeping: Flag<I>,
    /// Where the taker has yet to play to this trick.
    pub(super) taker_behind: Flag<I>,
    /// Where it does not know who the partner is.
    pub(super) doubt: Flag<I>,
    pub(super) suspects: Suspects<I>,
    pub(super) foes: Behind<I>,
    pub(super) allies: Behind<I>,
    /// The suits that have been led, that the taker has led, and that the taker lacks.
    pub(super) opened: Word<I>,
    pub(super) takers_suits: Word<I>,
    pub(super) takers_voids: Word<I>,
    pub(super) trumps: Word<I>,
    pub(super) trump_count: Word<I>,
    pub(super) trumps_out: Word<I>,
    /// How many more trumps it has than the others have on average, within bounds.
    pub(super) trump_edge: Word<I>,
    /// How many of its cards are not trumps, up to a few.
    pub(super) side_cards: Word<I>,
    pub(super) has_petit: Flag<I>,
    pub(super) petit_out: Flag<I>,
}

impl<I: Isa> Reading<I> {
    #[inline(always)]
    pub(super) fn new(sight: &Sight<'_, I>) -> Self {
        let isa = sight.led.isa();
        let (zero, no) = (isa.word(0), isa.flag(false));
        let nobody =
            Behind { any: no, trumps: zero, holders: zero, ruffs: zero, double_ruffs: zero, led: zero };
        let (trumps, unseen_trumps) = (sight.hand.trumps & TRUMPS, sight.unseen.trumps & TRUMPS);
        let (trump_count, trumps_out) = (trumps.count(), unseen_trumps.count());
        let share = (trumps_out * PER_OTHER_SEAT[sight.seats.len() % 6] + 32) >> 6;
        let [taker, anyone] = Facts::of_taker_and_of_any(sight.seats);
        let mut reading = Self {
            takes: sight.seats[sight.place].is_taker(),
            sweeping: sight.seats[sight.place].is_taker() & sight.taker_unbeaten,
            taker_behind: no,
            doubt: (sight.called & sight.unseen.plain).some(),
            suspects: Suspects::new(sight),
            foes: nobody,
            allies: nobody,
            opened: anyone.suits_led(),
            takers_suits: taker.suits_led(),
            takers_voids: taker.voids(),
            trumps,
            trump_count,
            trumps_out,
            trump_edge: (trump_count - share).max(-3).min(5),
            side_cards: (sight.tricks_left - trump_count).min(8),
            has_petit: trumps.has(PETIT),
            petit_out: unseen_trumps.has(PETIT),
        };
        for &seat in &sight.seats[sight.place + 1..] {
            let foe = reading.suspects.attacks(seat) ^ sight.attacks;
            reading.foes.add(seat, foe, unseen_trumps);
            reading.allies.add(seat, !foe, unseen_trumps);
            reading.taker_behind |= seat.is_taker();
        }
        reading
    }

    /// Whose weights count: the taker's, the partner's, or those of a defender who sits `well` or badly.
    #[inline(always)]
    pub(super) fn role(&self, sight: &Sight<'_, I>, well: Flag<I>) -> Word<I> {
        sight.attacks.select(self.takes.select(0, 1), well.select(3, 2))
    }
}
