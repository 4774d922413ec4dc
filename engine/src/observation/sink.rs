//! Where the fields of an observation go. A game describes its view once, and that one description both
//! writes the bytes and lists the fields.

use std::ops::Range;

use crate::{Element, Set};

/// A named stretch of an observation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// What it holds, in a sentence.
    pub about: &'static str,
    /// Its place in the observation.
    pub range: Range<usize>,
    /// Its length, or its rows and columns.
    pub shape: Vec<usize>,
    /// The largest value of an entry. The smallest is 0.
    pub high: u8,
}

/// Where a deck's cards lie among the bits of a set: `width` cards from bit `low` of each suit, and the trumps.
#[derive(Clone, Copy, Debug)]
pub struct Deck {
    pub(crate) low: usize,
    pub(crate) width: usize,
    pub(crate) trumps: usize,
}

impl Deck {
    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        4 * self.width + self.trumps
    }

    /// The bits of `cards` with no gaps between the suits.
    #[inline(always)]
    pub(crate) fn pack<C: Element>(self, cards: Set<C>) -> u128 {
        let suit =
            |n| (cards.bits() as u64 >> (16 * n + self.low) & ((1 << self.width) - 1)) << (self.width * n);
        u128::from(suit(0) | suit(1) | suit(2) | suit(3)) | (cards.bits() >> 64) << (4 * self.width)
    }

    /// The bit that `card` has once packed.
    #[inline(always)]
    pub(crate) fn place(self, card: impl Element) -> usize {
        let index = usize::from(card.index());
        index - (index / 16).min(4) * (16 - self.width) - self.low
    }
}

/// A field's name, and what it holds.
type Label = [&'static str; 2];

pub trait Sink {
    fn field(&mut self, label: Label, shape: &[usize], high: usize, fill: impl FnOnce(&mut [u8]));

    /// Numbers up to `high`.
    #[inline(always)]
    fn counts<const LEN: usize>(&mut self, label: Label, high: usize, counts: [u8; LEN]) {
        self.field(label, &[LEN], high, |out| out.copy_from_slice(&counts));
    }

    /// The lowest `len` of `bits`.
    #[inline(always)]
    fn flags(&mut self, label: Label, len: usize, bits: u128) {
        self.field(
            label,
            &[len],
            1,
            #[inline(always)]
            |out| spread(bits, out),
        );
    }

    /// `len` flags, of which only the one at `place` is set.
    #[inline(always)]
    fn one_hot(&mut self, label: Label, len: usize, place: Option<usize>) {
        self.field(
            label,
            &[len],
            1,
            #[inline(always)]
            |out| {
                out.fill(0);
                place.into_iter().for_each(|place| out[place] = 1);
            },
        );
    }

    /// A row of `len` flags for each of `rows`.
    #[inline(always)]
    fn rows<const ROWS: usize>(&mut self, label: Label, len: usize, rows: [u128; ROWS]) {
        self.field(
            label,
            &[ROWS, len],
            1,
            #[inline(always)]
            |out| {
                for (n, bits) in rows.into_iter().enumerate() {
                    spread(bits, &mut out[n * len..][..len]);
                }
            },
        );
    }
}

/// It lists the fields.
impl Sink for Vec<Field> {
    fn field(&mut self, [name, about]: Label, shape: &[usize], high: usize, _: impl FnOnce(&mut [u8])) {
        let start = self.last().map_or(0, |field| field.range.end);
        let range = start..start + shape.iter().product::<usize>();
        self.push(Field { name, about, range, shape: shape.to_vec(), high: high as u8 });
    }
}

/// It is the bytes that are still to be written.
impl Sink for &mut [u8] {
    #[inline(always)]
    fn field(&mut self, _: Label, shape: &[usize], _: usize, fill: impl FnOnce(&mut [u8])) {
        fill(self.split_off_mut(..shape.iter().product()).expect("an observation has its layout's size"));
    }
}

/// Writes a bit to each byte, eight at a time.
#[inline(always)]
pub(crate) fn spread(bits: u128, out: &mut [u8]) {
    static BYTES: [[u8; 8]; 256] = {
        let (mut table, mut n) = ([[0; 8]; 256], 0);
        while n < 256 * 8 {
            table[n / 8][n % 8] = ((n / 8) >> (n % 8) & 1) as u8;
            n += 1;
        }
        table
    };
    let bytes = bits.to_le_bytes();
    for (n, eight) in out.chunks_mut(8).enumerate() {
        eight.copy_from_slice(&BYTES[usize::from(bytes[n])][..eight.len()]);
    }
}
