//! A deal's actions so far, a byte each.

use crate::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Log<const CAPACITY: usize> {
    codes: [u8; CAPACITY],
    len: u8,
}

impl<const CAPACITY: usize> Log<CAPACITY> {
    pub(crate) const EMPTY: Self = Self { codes: [0; CAPACITY], len: 0 };

    /// No legal deal fills the log, so only a false history can lose an action here.
    #[inline]
    pub(crate) fn push(&mut self, action: impl Action) {
        if let Some(slot) = self.codes.get_mut(usize::from(self.len)) {
            *slot = action.code();
            self.len += 1;
        }
    }

    #[inline]
    pub(crate) fn extend(&mut self, codes: &[u8]) {
        self.codes[usize::from(self.len)..][..codes.len()].copy_from_slice(codes);
        self.len += codes.len() as u8;
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub(crate) fn codes(&self) -> &[u8] {
        &self.codes[..self.len()]
    }

    #[inline]
    pub(crate) fn iter<A: Action>(&self) -> impl Iterator<Item = A> {
        self.codes().iter().filter_map(|&code| A::from_code(code))
    }
}
