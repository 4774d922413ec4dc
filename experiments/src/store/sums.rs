//! `sums.bin`: what each sample of a step came to, so that a bot can be added with no replay of the earlier pairs.
//!
//! It only saves time. It is written afresh whenever its step is played, and is ignored unless it is whole and this
//! very build wrote it.

use super::blocks::{Appender, Blocks, Mark};
use super::steps::Step;
use crate::error::StoreError;
use crate::schedule::{Chunk, Counted, Draft, Open, Outcome};

/// A sample with more outcomes than this is written in pieces, so that no block is too large.
const PIECE: usize = 100_000;

/// Appends `numbers` as zigzag varints. Through serde, reading them took a seventh of the time of an addition.
fn put(bytes: &mut Vec<u8>, numbers: impl IntoIterator<Item = i64>) {
    for number in numbers {
        let mut rest = (number << 1 ^ number >> 63) as u64;
        while rest > 0x7F {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
}

#[inline(always)]
fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[i64; N]> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        let (mut zigzag, mut shift, mut byte) = (0, 0, 0x80);
        while byte > 0x7F {
            byte = *bytes.split_off_first()?;
            zigzag |= u64::from(byte & 0x7F).wrapping_shl(shift);
            shift += 7;
        }
        *number = (zigzag >> 1) as i64 ^ -(zigzag as i64 & 1);
    }
    Some(numbers)
}

/// That of the files which only this build can read.
pub(super) fn tag<G: Counted>(step: &Step<G>) -> u64 {
    let build = format!("{} {:?} {}", env!("CARGO_PKG_VERSION"), option_env!("OUDLER_COMMIT"), G::CELLS);
    step.tag ^ u64::from(crc32fast::hash(build.as_bytes()))
}

pub(super) struct SumsWriter {
    appender: Appender,
    width: u64,
    /// The first slot of the outcomes at hand.
    start: u64,
    outcomes: Vec<Outcome>,
    draft: Draft,
}

impl SumsWriter {
    pub(super) fn create<G: Counted>(step: &Step<G>) -> Result<Self, StoreError> {
        let (mut appender, schedule) = (Appender::lock(&step.sums, tag(step))?, &step.schedule);
        appender.cut(Mark::default())?;
        Ok(Self {
            appender,
            width: schedule.lineup.width(),
            start: step.slots.start,
            outcomes: Vec::new(),
            draft: schedule.draft(),
        })
    }

    /// Takes the step's next chunk, which lies within one sample.
    pub(super) fn add(&mut self, chunk: &Chunk) -> Result<(), StoreError> {
        let end = chunk.slots.end;
        self.outcomes.extend_from_slice(&chunk.outcomes);
        chunk.open.iter().for_each(|&open| self.draft.enter(open));
        if !end.is_multiple_of(self.width) && self.outcomes.len() < PIECE {
            return Ok(());
        }
        let (entries, mut bytes): (Vec<_>, _) = (self.draft.drain().collect(), Vec::new());
        put(&mut bytes, [end as i64, self.outcomes.len() as i64, entries.len() as i64]);
        self.outcomes.drain(..).for_each(|outcome| put(&mut bytes, outcome.numbers()));
        entries.into_iter().for_each(|open| put(&mut bytes, open.numbers()));
        self.appender.append(&(std::mem::replace(&mut self.start, end)..end), &bytes)
    }

    pub(super) fn flush(&mut self) -> Result<(), StoreError> {
        self.appender.flush()
    }
}

/// The samples of a step, as far as its sums can be read. Each bot's entries are in the place that it has now.
pub(super) struct Sums {
    blocks: Option<Blocks>,
    /// The block at hand, and how much of it has been read.
    bytes: Vec<u8>,
    read: usize,
    width: u64,
    /// The cells of a bot, and the place that each has now.
    stride: usize,
    bots: Vec<usize>,
}

impl Sums {
    pub(super) fn open<G: Counted>(step: &Step<G>) -> Self {
        let blocks = Blocks::open(&step.sums, tag(step), step.slots.clone()).ok();
        Self {
            blocks,
            bytes: Vec::new(),
            read: 0,
            width: step.schedule.lineup.width(),
            stride: G::CELLS,
            bots: step.bots.clone(),
        }
    }

    /// Whether they cover all of `step`.
    pub(super) fn are_whole<G: Counted>(step: &Step<G>) -> bool {
        let last = Self::open(step).blocks.into_iter().flatten().last();
        last.is_some_and(|block| block.is_ok_and(|block| block.slots.end == step.slots.end))
    }

    /// Appends the next sample's outcomes and entries, unless there is none.
    pub(super) fn read(&mut self, outcomes: &mut Vec<Outcome>, entries: &mut Vec<Open>) -> Option<()> {
        let is_moved = self.bots.last() != Some(&(self.bots.len() - 1));
        loop {
            if self.read == self.bytes.len() {
                (self.bytes, self.read) = (self.blocks.as_mut()?.next()?.ok()?.codes, 0);
            }
            let bytes = &mut &self.bytes[self.read..];
            let [end, outcome_count, entry_count] = take(bytes)?;
            outcomes.reserve((outcome_count as usize).min(bytes.len()));
            entries.reserve((entry_count as usize).min(bytes.len()));
            for _ in 0..outcome_count {
                outcomes.push(Outcome::from_numbers(take(bytes)?));
            }
            for _ in 0..entry_count {
                let mut open = Open::from_numbers(take(bytes)?);
                for cell in [&mut open.at, &mut open.chances] {
                    if is_moved || *cell >= self.bots.len() * self.stride {
                        *cell = self.bots.get(*cell / self.stride)? * self.stride + *cell % self.stride;
                    }
                }
                entries.push(open);
            }
            self.read = self.bytes.len() - bytes.len();
            if (end as u64).is_multiple_of(self.width) {
                return Some(());
            }
        }
    }
}
