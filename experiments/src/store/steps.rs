//! The steps in which a run grew. Each has the tables of the pairs that its bots brought, in a file of its own.

use std::ops::Range;
use std::path::PathBuf;

use super::blocks::{Block, Blocks};
use super::folder::{SUMS, Store, TABLES};
use super::header::Earlier;
use super::replay::Codes;
use crate::error::StoreError;
use crate::schedule::{Counted, Schedule};

/// The deals in a block that is put together from several steps.
const BLOCK_DEALS: u64 = 1 << 14;

pub(super) struct Step<G: Counted> {
    /// Its own tables, among the bots that the run had then.
    pub(super) schedule: Schedule<G>,
    /// The place that each of those bots has now.
    pub(super) bots: Vec<usize>,
    /// The slots that it is to have.
    pub(super) slots: Range<u64>,
    pub(super) tables: PathBuf,
    pub(super) sums: PathBuf,
    pub(super) tag: u64,
}

impl<G: Counted> Step<G> {
    pub(super) fn blocks(&self) -> Result<Blocks, StoreError> {
        Blocks::open(&self.tables, self.tag, self.slots.clone())
    }

    /// The slot after the last that it has.
    pub(super) fn end(&self) -> Result<u64, StoreError> {
        self.blocks()?.try_fold(self.slots.start, |_, block| block.map(|block| block.slots.end))
    }
}

/// For each pair of the `whole` run, the step that has its tables. A step has its pairs in the order of the whole.
pub(super) fn owners<G: Counted>(whole: &Schedule<G>, steps: &[Step<G>]) -> Vec<usize> {
    let owner = |(a, b): &(usize, usize)| {
        steps.iter().position(|step| step.bots.contains(a) && step.bots.contains(b))
    };
    whole.lineup.pairs.iter().filter_map(owner).collect()
}

pub(super) type BlockStream = Box<dyn Iterator<Item = Result<Block, StoreError>> + Send + Sync>;

impl Store {
    /// The files of the tables and of the sums of step number `step`, from 0.
    pub(super) fn files(&self, step: usize) -> [PathBuf; 2] {
        let names = match step + 1 {
            1 => [TABLES.to_owned(), SUMS.to_owned()],
            number => ["tables", "sums"].map(|stem| format!("{stem}-{number}.bin")),
        };
        names.map(|name| self.dir.join(name))
    }

    /// The steps of the run whose `whole` schedule this is. There is one unless bots were added.
    pub(super) fn steps<G: Counted>(&self, whole: &Schedule<G>) -> Vec<Step<G>> {
        let (header, mut before) = (&self.header, 0);
        let last = Earlier { entered: header.settings.entered(), tag: header.tag(), timing: None };
        let step = |(number, &Earlier { entered, tag, .. }): (usize, &Earlier)| {
            let (settings, new) =
                (header.settings.as_when(entered), std::mem::replace(&mut before, entered)..entered);
            let pairs = settings.pairs().into_iter().filter(|(a, b)| new.contains(a) || new.contains(b));
            let mut schedule = Schedule::new(whole.deals.clone(), settings.bots.len(), pairs.collect());
            schedule.adjusts = whole.adjusts;
            schedule.lineup.is_by_sample |= !header.earlier.is_empty();
            let [tables, sums] = self.files(number);
            Step {
                slots: schedule.slots(&settings),
                schedule,
                bots: header.settings.cast(entered),
                tables,
                sums,
                tag,
            }
        };
        header.earlier.iter().chain([&last]).enumerate().map(step).collect()
    }

    /// The run's blocks, as they would be had it been played in one step.
    pub(super) fn blocks<G: Counted>(&self, whole: &Schedule<G>) -> Result<BlockStream, StoreError>
    where
        G::Variant: 'static,
    {
        let steps = self.steps(whole);
        if let [only] = &steps[..] {
            return Ok(Box::new(only.blocks()?));
        }
        let reader = |step: &Step<G>| {
            Ok(Reader { path: step.tables.clone(), blocks: step.blocks()?, block: Block::default(), at: 0 })
        };
        let readers = steps.iter().map(reader).collect::<Result<_, StoreError>>()?;
        let left = whole.slots(&self.header.settings);
        Ok(Box::new(Interleaved { owners: owners(whole, &steps), whole: whole.clone(), readers, left }))
    }
}

/// One step's tables, and how far they have been read.
struct Reader {
    path: PathBuf,
    blocks: Blocks,
    block: Block,
    at: usize,
}

/// The tables of several steps in the order of the whole, until one step has no more. Only a replay shows where each
/// table's actions end.
struct Interleaved<G: Counted> {
    whole: Schedule<G>,
    owners: Vec<usize>,
    readers: Vec<Reader>,
    left: Range<u64>,
}

impl<G: Counted> Iterator for Interleaved<G> {
    type Item = Result<Block, StoreError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { whole, owners, readers, left } = self;
        let (mut block, span) = (Block { slots: left.start..left.start, codes: Vec::new() }, whole.span());
        let walked = whole.walk(left.start..left.end.min(left.start + BLOCK_DEALS / span), |place, deal| {
            let reader = &mut readers[owners[(place.seating.number - 1) / (2 * deal.seats())]];
            if place.deal == place.sample * span {
                if reader.block.slots.is_empty() {
                    (reader.block, reader.at) = (reader.blocks.next().ok_or(None)??, 0);
                }
                reader.block.slots.start += 1;
                block.slots.end += 1;
            }
            let rest = &reader.block.codes[reader.at..];
            let mut codes = Codes(rest, &reader.path);
            codes.finish(deal, place)?;
            block.codes.extend_from_slice(&rest[..rest.len() - codes.0.len()]);
            reader.at += rest.len() - codes.0.len();
            Ok::<_, Option<StoreError>>(())
        });
        left.start = if walked.is_ok() { block.slots.end } else { left.end };
        match walked {
            Err(Some(error)) => Some(Err(error)),
            _ => (!block.slots.is_empty()).then_some(Ok(block)),
        }
    }
}
