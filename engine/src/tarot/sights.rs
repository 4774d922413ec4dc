//! Several seats' views at once, one on each lane.

use super::{Cards, Facts, Sight, Tarot};
use crate::lanes::{Flag, Isa, MAX_LANES, Scalar, Suits, Word};
use crate::{Seat, View};

/// The words of a sight that are not its seats' facts.
const OWN: usize = 23;

#[inline(always)]
fn words(sight: &Sight<'_, Scalar>) -> [Word<Scalar>; OWN + Seat::MAX] {
    let mut words = [sight.led; _];
    let sets = [sight.hand, sight.legal, sight.unseen, sight.chien, sight.trick];
    for (words, Cards { plain: Suits([low, high]), trumps }) in words.as_chunks_mut().0.iter_mut().zip(sets) {
        *words = [low, high, trumps];
    }
    let (Suits([low, high]), word) = (sight.called, |flag: Flag<_>| flag.then(1));
    words[15..OWN - 1].copy_from_slice(&[
        low,
        high,
        word(sight.attacks),
        sight.top,
        sight.winner.0,
        sight.tricks_left,
        word(sight.taker_unbeaten),
    ]);
    words[OWN..].iter_mut().zip(sight.seats).for_each(|(word, facts)| *word = facts.0);
    words
}

impl<I: Isa> Sight<'_, I> {
    /// Hands `look` the sights of some `views` in the play phase, which share a variant and a place in the trick.
    #[doc(hidden)]
    #[inline(always)]
    pub fn of_views<'a>(
        isa: I,
        views: impl Iterator<Item = View<'a, Tarot>>,
        look: impl FnOnce(&Sight<'_, I>),
    ) {
        let (mut columns, mut shape) = ([[0; MAX_LANES]; OWN + Seat::MAX], (0, 0, false));
        for (lane, view) in views.enumerate() {
            let words = view.with_sight(words);
            // Spare lanes repeat the first, so that they call for no technique of their own.
            if lane == 0 {
                shape = (view.trick().cards().len(), view.seats(), view.variant().is_fft());
                columns.iter_mut().zip(words).for_each(|(column, word)| *column = [word.get(); _]);
            } else {
                columns
                    .iter_mut()
                    .zip(words)
                    .for_each(|(column, word)| column[lane % MAX_LANES] = word.get());
            }
        }
        let mut words = [isa.word(0); OWN + Seat::MAX];
        for (word, column) in words.iter_mut().zip(&columns) {
            *word = isa.load(column);
        }
        let cards = |at: usize| Cards { plain: Suits([words[at], words[at + 1]]), trumps: words[at + 2] };
        let seats: [_; Seat::MAX] = std::array::from_fn(|place| Facts(words[OWN + place]));
        look(&Sight {
            place: shape.0,
            seats: &seats[..shape.1],
            hand: cards(0),
            legal: cards(3),
            unseen: cards(6),
            chien: cards(9),
            trick: cards(12),
            called: cards(15).plain,
            attacks: words[17].some(),
            top: words[18],
            winner: Facts(words[19]),
            tricks_left: words[20],
            taker_unbeaten: words[21].some(),
            led: words[22],
            fft: shape.2,
        });
    }
}
