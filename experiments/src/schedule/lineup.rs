//! The tables of a duplicate tournament.

use std::ops::Range;

use oudler_engine::{BySeat, Seat};

/// Who sits where at one table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seating {
    /// Counted from 1.
    pub(crate) number: usize,
    /// The bot in each seat.
    pub(crate) bots: BySeat<usize>,
    /// The bot whose score this table measures.
    pub(crate) bot: usize,
    /// The bot in the other seats.
    pub(crate) field: usize,
    /// The seat of `bot`, or `None` in self-play, where it has them all.
    pub(crate) lone: Option<Seat>,
}

/// The tables at which every sample is played.
#[derive(Clone, Debug)]
pub(crate) struct Lineup {
    pub(crate) bots: usize,
    pub(crate) seats: usize,
    pub(crate) pairs: Vec<(usize, usize)>,
    pub(crate) seatings: Vec<Seating>,
    /// Whether no chunk holds more than one sample, so that each sample's sums can be kept for a later bot.
    pub(crate) is_by_sample: bool,
}

/// With this many pairs, to replay them would be a large part of the cost of adding a bot.
const LEAGUE: usize = 10;

impl Lineup {
    /// The tables of these `pairs`, or the one table of a lone bot.
    pub(super) fn new(bots: usize, seats: usize, pairs: Vec<(usize, usize)>) -> Self {
        let table = |bot, field, lone: Option<Seat>| {
            let bots = BySeat::from_fn(seats, |seat| if Some(seat) == lone { bot } else { field });
            Seating { number: 1, bots, bot, field, lone }
        };
        let duplicate = (pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]))
            .flat_map(|(bot, field)| Seat::all(seats).map(move |seat| table(bot, field, Some(seat))));
        let duplicate = duplicate.zip(1..).map(|(table, number)| Seating { number, ..table });
        let seatings = if bots == 1 { vec![table(0, 0, None)] } else { duplicate.collect() };
        Self { bots, seats, is_by_sample: pairs.len() >= LEAGUE, pairs, seatings }
    }

    /// The slots of one sample.
    pub(crate) fn width(&self) -> u64 {
        self.seatings.len() as u64
    }

    /// The tables that a pair plays, which follow one another.
    pub(crate) fn tables_of_a_pair(&self) -> u64 {
        self.width() / self.pairs.len().max(1) as u64
    }

    /// The end of a chunk that starts with `wanted` and is no longer. A chunk is whole samples or lies within
    /// one, and never passes a [`checkpoint`].
    pub(crate) fn cut(&self, wanted: Range<u64>) -> u64 {
        let (width, sample) = (self.width(), wanted.start / self.width());
        let end = wanted.end.min(checkpoint(sample) * width);
        let whole = end - end % width;
        if !self.is_by_sample && wanted.start.is_multiple_of(width) && whole > wanted.start {
            whole
        } else {
            end.min((sample + 1) * width)
        }
    }
}

/// The next count above `samples` at which a run takes stock: every sample at first, and then 32 times for
/// each doubling. These are fixed so that a test stops at the same deal however the work is split.
pub(crate) fn checkpoint(samples: u64) -> u64 {
    (samples | ((1 << samples.max(1).ilog2().saturating_sub(5)) - 1)) + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_thin_out_but_stay_close() {
        assert_eq!([0, 1, 63, 64, 65, 1000, 1008].map(checkpoint), [1, 2, 64, 66, 66, 1008, 1024]);
    }

    #[test]
    fn a_chunk_is_whole_samples_or_lies_within_one() {
        let lineup = Lineup::new(2, 4, vec![(0, 1)]);
        let ends = [3..5, 3..20, 8000..8030, 8003..9000, 8000..9000].map(|wanted| lineup.cut(wanted));
        assert_eq!(ends, [5, 8, 8024, 8008, 8064]);
    }
}
