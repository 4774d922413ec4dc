//! `sums.bin`: what each sample of a step came to, so that a bot can be added with no replay of the earlier pairs.
//!
//! It only saves time. It is written afresh whenever its step is played, and is ignored unless it is whole and this
//! very build wrote it.

use std::collections::VecDeque;

use super::blocks::{Appender, Blocks, encoding};
use super::steps::Step;
use crate::error::StoreError;
use crate::schedule::{Chunk, Counted, Draft, Open, Outcome};

/// A sample with more outcomes than this is written in pieces, so that no block is too large.
const PIECE: usize = 100_000;

/// Some slots of one sample: the slot after them, their outcomes and their entries.
type Piece = (u64, Vec<Outcome>, Vec<Open>);

fn tag<G: Counted>(step: &Step<G>) -> u64 {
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
        appender.cut(0)?;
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
        let piece: Piece = (end, std::mem::take(&mut self.outcomes), self.draft.drain().collect());
        let bytes = bincode::serde::encode_to_vec(&piece, encoding()).expect("numbers always encode");
        self.appender.append(&(std::mem::replace(&mut self.start, end)..end), &bytes)
    }

    pub(super) fn flush(&mut self) -> Result<(), StoreError> {
        self.appender.flush()
    }
}

/// The samples of a step, as far as its sums can be read. Each bot's entries are in the place that it has now.
pub(super) struct Sums {
    blocks: Option<Blocks>,
    pieces: VecDeque<Piece>,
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
            pieces: VecDeque::new(),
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
        loop {
            if self.pieces.is_empty() {
                let block = self.blocks.as_mut()?.next()?.ok()?;
                let mut bytes = &block.codes[..];
                while !bytes.is_empty() {
                    let (piece, length) = bincode::serde::decode_from_slice(bytes, encoding()).ok()?;
                    self.pieces.push_back(piece);
                    bytes = &bytes[length..];
                }
            }
            let (end, more, open) = self.pieces.pop_front()?;
            outcomes.extend(more);
            for mut open in open {
                for cell in [&mut open.at, &mut open.chances] {
                    *cell = self.bots.get(*cell / self.stride)? * self.stride + *cell % self.stride;
                }
                entries.push(open);
            }
            if end.is_multiple_of(self.width) {
                return Some(());
            }
        }
    }
}
