//! `tally.bin`: what a run's tables came to when it last stopped, so that they need no replay.
//!
//! It only saves time. It is ignored unless it is whole, this very build wrote it, and the tables are those that it counted.

use std::fs;

use super::blocks::{Blocks, Mark, encoding};
use super::folder::TALLY;
use super::steps::Step;
use super::sums::tag;
use crate::error::StoreError;
use crate::schedule::{Counted, Tally};

impl<G: Counted> Step<G> {
    /// Keeps `tally`, which has counted the tables up to `mark`.
    pub(super) fn save(&self, tally: &Tally, mark: Mark) -> Option<()> {
        let all = (tag(self), self.schedule.adjusts, mark, tally.snapshot()?);
        let body = bincode::serde::encode_to_vec(all, encoding()).ok()?;
        fs::write(self.tables.with_file_name(TALLY), [&crc32fast::hash(&body).to_le_bytes(), &*body].concat())
            .ok()
    }

    /// Brings a new `tally` as far as the kept one, and gives the blocks that it then lacks.
    pub(super) fn restore(&self, tally: &mut Tally) -> Result<Blocks, StoreError> {
        self.blocks_after_snapshot(tally).map_or_else(|| self.blocks(), Ok)
    }

    fn blocks_after_snapshot(&self, tally: &mut Tally) -> Option<Blocks> {
        let bytes = fs::read(self.tables.with_file_name(TALLY)).ok()?;
        let (_, body) =
            bytes.split_first_chunk().filter(|(sum, body)| **sum == crc32fast::hash(body).to_le_bytes())?;
        let ((build, adjusts, mark, snapshot), _) =
            bincode::serde::decode_from_slice::<(u64, bool, Mark, _), _>(body, encoding()).ok()?;
        let mut blocks =
            self.blocks().ok().filter(|_| (build, adjusts) == (tag(self), self.schedule.adjusts))?;
        while blocks.mark.length < mark.length {
            blocks.next()?.ok()?;
        }
        (blocks.mark == mark).then(|| tally.restore(snapshot)).map(|()| blocks)
    }
}
