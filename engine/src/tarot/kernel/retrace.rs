//! Going over the cards already played, in many worlds at once.

use super::columns::{Columns, MOST_CARDS};
use super::deals::LaneDeals;
use crate::lanes::{Isa, Job, LaneDice, Word};
use crate::tarot::{Action, CardSet, Judge, Phase, Policy, Public, Sight, Tarot};
use crate::{Kernel, Seat, View};

/// The cards played, in order, each with whether another seat than the viewer played it.
struct Script {
    cards: [(u8, bool); MOST_CARDS],
    len: usize,
    by_seat: [CardSet; Seat::MAX],
    start: Public,
}

impl View<'_, Tarot> {
    /// For each of `worlds`, which agree with this view, adds to its total how much `judge` is
    /// surprised by the cards that the other seats have played, given their hands in that world.
    pub fn surprise(&self, kernel: Kernel, judge: &impl Judge, worlds: &[Tarot], totals: &mut [i32]) {
        let mut script = Script {
            cards: [(0, false); MOST_CARDS],
            len: 0,
            by_seat: Default::default(),
            start: self.at_first_lead(),
        };
        for (seat, action) in self.history() {
            if let Action::Play(card) = action {
                script.cards[script.len] = (card.0, seat != self.seat());
                script.by_seat[seat.index()] |= card.into();
                script.len += 1;
            }
        }
        match self.seats() {
            _ if script.len == 0 || script.start.phase != Phase::Play => {}
            3 => kernel.run(Retrace::<_, 3> { judge, script: &script, worlds, totals }),
            4 => kernel.run(Retrace::<_, 4> { judge, script: &script, worlds, totals }),
            _ => kernel.run(Retrace::<_, 5> { judge, script: &script, worlds, totals }),
        }
    }
}

struct Retrace<'a, J, const N: usize> {
    judge: &'a J,
    script: &'a Script,
    worlds: &'a [Tarot],
    totals: &'a mut [i32],
}

impl<J: Judge, const N: usize> Job for Retrace<'_, J, N> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let (script, mut columns) = (self.script, Columns::<N>::new());
        let mut rewound = Tarot {
            public: script.start,
            hands: script.by_seat,
            aside: CardSet::EMPTY,
            discards: Default::default(),
        };
        for (worlds, totals) in self.worlds.chunks(I::LANES).zip(self.totals.chunks_mut(I::LANES)) {
            for (lane, world) in worlds.iter().enumerate() {
                rewound.aside = world.aside;
                for seat in 0..N {
                    rewound.hands[seat] = world.hands[seat] | script.by_seat[seat];
                }
                columns.fill(lane, &rewound);
            }
            let (mut lanes, mut dice) =
                (LaneDeals::load(isa, &columns, script.start.variant()), LaneDice::new(isa, &[]));
            let mut reader =
                Reader { judge: self.judge, cards: script.cards[..script.len].iter(), totals: [0; _] };
            for _ in 0..script.len.div_ceil(N) {
                lanes.play_trick(&mut reader, &mut dice, None);
            }
            totals.iter_mut().zip(reader.totals).for_each(|(total, surprise)| *total += surprise);
        }
    }
}

/// The policy that plays the script, and asks the judge about each card on the way.
struct Reader<'a, J> {
    judge: &'a J,
    cards: std::slice::Iter<'a, (u8, bool)>,
    totals: crate::lanes::Column,
}

impl<J: Judge> Policy for Reader<'_, J> {
    #[inline(always)]
    fn choose<I: Isa>(&mut self, sight: &Sight<'_, I>, die: Word<I>) -> Word<I> {
        let (index, judged) = self.cards.next().copied().unwrap_or_default();
        let index = die.isa().word(i32::from(index));
        if judged {
            self.totals = (die.isa().load(&self.totals) + self.judge.surprise(sight, index)).to_array();
        }
        index
    }
}
