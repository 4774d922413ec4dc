//! Operations on 128-bit words, with no branch for the processor to mispredict.

use std::hint::select_unpredictable;

/// The word with only bit `index`, modulo 128. One load is quicker than a shift across two registers.
#[inline]
pub(crate) fn single(index: u8) -> u128 {
    static SINGLE: [u128; 128] = {
        let (mut table, mut index) = ([0; 128], 0);
        while index < 128 {
            table[index] = 1 << index;
            index += 1;
        }
        table
    };
    SINGLE[usize::from(index & 127)]
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn indices(mut bits: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then_some(bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(index)
    })
}

/// Writes the positions of the set bits to `list`, lowest first, and returns how many there are.
#[inline]
pub(crate) fn list_bits(bits: u128, list: &mut [u8]) -> usize {
    let mut len = 0;
    for (mut word, base) in [(bits as u64, 0), ((bits >> 64) as u64, 64)] {
        while word != 0 {
            list[len] = base + word.trailing_zeros() as u8;
            (word, len) = (word & (word - 1), len + 1);
        }
    }
    len
}

/// The position of set bit `n`, counted from 0.
#[inline(always)]
pub(crate) fn nth_bit(bits: u128, n: u32) -> u8 {
    let (low, high) = (bits as u64, (bits >> 64) as u64);
    let (word, n, base) =
        select_unpredictable(n < low.count_ones(), (low, n, 0), (high, n.wrapping_sub(low.count_ones()), 64));
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = *QUICK_DEPOSIT.0 {
        return base + nth_by_deposit(avx2, word, n);
    }
    base + nth_by_bytes(word, n.into())
}

/// The bits of `word` that `mask` has, packed together from bit 0.
#[inline(always)]
pub fn extract(word: u32, mask: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = *QUICK_DEPOSIT.0 {
        return extract_at_once(avx2, word, mask);
    }
    extract_by_bits(word, mask)
}

fn extract_by_bits(word: u32, mask: u32) -> u32 {
    let (mut rest, mut packed) = (word & mask, 0);
    while rest != 0 {
        packed |= 1 << (mask & !rest & (rest - 1)).count_ones();
        rest &= rest - 1;
    }
    packed
}

/// Has its cache lines to itself, so that no write to a neighbour slows the threads that read it.
#[cfg(target_arch = "x86_64")]
#[repr(align(128))]
struct Apart<T>(T);

/// Proof that the processor has `pdep` and `pext`, if they are quick there. Before Zen 3, AMD's are microcode and take
/// several cycles for each set bit. Only AMD's designs have SSE4a, and VAES came to them with Zen 3.
#[cfg(target_arch = "x86_64")]
static QUICK_DEPOSIT: Apart<std::sync::LazyLock<Option<fearless_simd::x86::Avx2>>> =
    Apart(std::sync::LazyLock::new(|| {
        let microcoded = is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("vaes");
        fearless_simd::Level::new().as_avx2().filter(|_| !microcoded)
    }));

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline]
    fn nth_by_deposit(_avx2: Avx2, word: u64, n: u32) -> u8 {
        std::arch::x86_64::_pdep_u64(1u64.wrapping_shl(n), word).trailing_zeros() as u8
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline]
    fn extract_at_once(_avx2: Avx2, word: u32, mask: u32) -> u32 {
        std::arch::x86_64::_pext_u32(word, mask)
    }
);

#[inline]
fn nth_by_bytes(word: u64, n: u64) -> u8 {
    const BYTES: u64 = 0x0101_0101_0101_0101;
    static IN_BYTE: [[u8; 8]; 256] = {
        let (mut table, mut byte) = ([[0; 8]; 256], 0);
        while byte < 256 {
            let (mut rest, mut n) = (byte, 0);
            while rest != 0 {
                table[byte][n] = rest.trailing_zeros() as u8;
                (rest, n) = (rest & (rest - 1), n + 1);
            }
            byte += 1;
        }
        table
    };
    let pairs = word - ((word >> 1) & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + ((pairs >> 2) & (0x33 * BYTES));
    let running = ((nibbles + (nibbles >> 4)) & (0x0F * BYTES)).wrapping_mul(BYTES);
    // The first byte whose running count passes `n` holds the bit.
    let shift = (!(((n * BYTES) | (0x80 * BYTES)) - running) & (0x80 * BYTES)).trailing_zeros() & 56;
    let before = running << 8 >> shift & 0xFF;
    shift as u8 + IN_BYTE[(word >> shift & 0xFF) as usize][(n - before) as usize & 7]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn every_way_packs_the_masked_bits() {
        let mut dice = Dice::new(4);
        for (word, mask) in (0..500).map(|_| (dice.next_u32(), dice.next_u32())).chain([(!0, !0), (!0, 0)]) {
            let kept = (0..32).rev().filter(|bit| mask >> bit & 1 == 1);
            let expected = kept.fold(0, |packed, bit| packed << 1 | word >> bit & 1);
            assert_eq!([extract(word, mask), extract_by_bits(word, mask)], [expected; 2]);
        }
    }

    #[test]
    fn every_way_finds_the_set_bits_in_order() {
        let mut dice = Dice::new(3);
        let mut wide = || u128::from(dice.next_u64()) << 64 | u128::from(dice.next_u64());
        for bits in (0..500).map(|_| wide() & wide()).chain([1, 1 << 127, u128::MAX]) {
            let expected: Vec<u8> = (0..128).filter(|&i| bits & single(i) != 0).collect();
            let mut list = [0; 128];
            let len = list_bits(bits, &mut list);
            assert_eq!(list[..len], expected);
            for (n, &index) in expected.iter().enumerate() {
                assert_eq!(nth_bit(bits, n as u32), index);
                assert!(index >= 64 || nth_by_bytes(bits as u64, n as u64) == index);
            }
        }
    }
}
