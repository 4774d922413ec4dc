//! A record of the actions that the lanes take.

use crate::barbu::SEATS;
use crate::lanes::{Column, Isa, Word};

/// No deal has more turns than one of dominoes, in which each card may come after a whole round.
pub(super) const MOST_TURNS: usize = (SEATS + 1) * SEATS * 13;
/// What is recorded of a turn at which a lane took no action.
pub(super) const IDLE: i32 = -1;

/// Writes down the code of each lane's action at each turn, if it has records to write in.
pub(super) struct Scribe<'a> {
    pub(super) records: &'a mut [[u8; MOST_TURNS]],
    pub(super) turn: usize,
}

impl Scribe<'_> {
    #[inline(always)]
    pub(super) fn is_writing(&self) -> bool {
        !self.records.is_empty()
    }

    #[inline(always)]
    pub(super) fn write<I: Isa>(&mut self, codes: Word<I>) {
        let codes: Column = codes.to_array();
        self.records.iter_mut().zip(codes).for_each(|(record, code)| record[self.turn] = code as u8);
        self.turn += 1;
    }
}
