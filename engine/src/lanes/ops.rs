//! The bare operations of each instruction set.

use fearless_simd::prelude::*;

/// The most lanes that any kernel has.
pub const MAX_LANES: usize = 16;

/// One value for each lane, in memory.
pub(crate) type Column = [i32; MAX_LANES];

/// The bare operations. Private, so that only this crate implements [`Isa`](super::Isa).
pub trait Ops: Copy {
    type Raw: Copy;
    type Mask: Copy;

    fn splat(self, value: i32) -> Self::Raw;
    fn read(self, values: &Column) -> Self::Raw;
    fn write(a: Self::Raw) -> Column;
    fn and(a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn or(a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn xor(a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn add(a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn sub(a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn mul(a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn max(a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn min(a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn shl(a: Self::Raw, by: u32) -> Self::Raw;
    fn shr(a: Self::Raw, by: u32) -> Self::Raw;
    fn shl_each(a: Self::Raw, by: Self::Raw) -> Self::Raw;
    fn shr_each(a: Self::Raw, by: Self::Raw) -> Self::Raw;
    fn count(a: Self::Raw) -> Self::Raw;
    /// For values from 1 to 2²⁴ − 1.
    fn log2(a: Self::Raw) -> Self::Raw;
    /// Turns an index below 4 into the form that `lookup` takes.
    fn selector(index: Self::Raw) -> Self::Raw;
    fn lookup(self, table: &[i32; 4], selector: Self::Raw) -> Self::Raw;
    fn eq(a: Self::Raw, b: Self::Raw) -> Self::Mask;
    fn gt(a: Self::Raw, b: Self::Raw) -> Self::Mask;
    fn select(mask: Self::Mask, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    /// `a` where `mask` holds, and 0 elsewhere.
    fn keep(mask: Self::Mask, a: Self::Raw) -> Self::Raw;
    fn splat_mask(self, value: bool) -> Self::Mask;
    fn both(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn either(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn differ(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn negate(a: Self::Mask) -> Self::Mask;
    fn any(mask: Self::Mask) -> bool;
}

macro_rules! inlined {
    ($(fn $name:ident($($args:tt)*) -> $out:ty $body:block)*) => {
        $(#[inline(always)] fn $name($($args)*) -> $out $body)*
    };
}

/// One lane in an ordinary register, for a single decision.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl Ops for Scalar {
    type Raw = i32;
    type Mask = bool;

    inlined! {
        fn splat(self, value: i32) -> i32 { value }
        fn read(self, values: &Column) -> i32 { values[0] }
        fn write(a: i32) -> Column { std::array::from_fn(|lane| if lane == 0 { a } else { 0 }) }
        fn and(a: i32, b: i32) -> i32 { a & b }
        fn or(a: i32, b: i32) -> i32 { a | b }
        fn xor(a: i32, b: i32) -> i32 { a ^ b }
        fn add(a: i32, b: i32) -> i32 { a.wrapping_add(b) }
        fn sub(a: i32, b: i32) -> i32 { a.wrapping_sub(b) }
        fn mul(a: i32, b: i32) -> i32 { a.wrapping_mul(b) }
        fn max(a: i32, b: i32) -> i32 { a.max(b) }
        fn min(a: i32, b: i32) -> i32 { a.min(b) }
        fn shl(a: i32, by: u32) -> i32 { a << by }
        fn shr(a: i32, by: u32) -> i32 { (a as u32 >> by) as i32 }
        fn shl_each(a: i32, by: i32) -> i32 { a << by }
        fn shr_each(a: i32, by: i32) -> i32 { (a as u32 >> by) as i32 }
        fn count(a: i32) -> i32 { a.count_ones() as i32 }
        fn log2(a: i32) -> i32 { a.leading_zeros() as i32 ^ 31 }
        fn selector(index: i32) -> i32 { index }
        fn lookup(self, table: &[i32; 4], selector: i32) -> i32 { table[selector as usize & 3] }
        fn eq(a: i32, b: i32) -> bool { a == b }
        fn gt(a: i32, b: i32) -> bool { a > b }
        fn select(mask: bool, a: i32, b: i32) -> i32 { std::hint::select_unpredictable(mask, a, b) }
        fn keep(mask: bool, a: i32) -> i32 { Self::select(mask, a, 0) }
        fn splat_mask(self, value: bool) -> bool { value }
        fn both(a: bool, b: bool) -> bool { a & b }
        fn either(a: bool, b: bool) -> bool { a | b }
        fn differ(a: bool, b: bool) -> bool { a ^ b }
        fn negate(a: bool) -> bool { !a }
        fn any(mask: bool) -> bool { mask }
    }
}

/// The widest vector of an instruction set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vector<S>(pub(super) S);

impl<S: Simd> Ops for Vector<S> {
    type Raw = S::i32s;
    type Mask = S::mask32s;

    inlined! {
        fn splat(self, value: i32) -> S::i32s { S::i32s::splat(self.0, value) }
        fn read(self, values: &Column) -> S::i32s { S::i32s::from_slice(self.0, &values[..S::i32s::LEN]) }
        fn write(a: S::i32s) -> Column {
            let mut values = [0; MAX_LANES];
            a.store_slice(&mut values[..S::i32s::LEN]);
            values
        }
        fn and(a: S::i32s, b: S::i32s) -> S::i32s { a & b }
        fn or(a: S::i32s, b: S::i32s) -> S::i32s { a | b }
        fn xor(a: S::i32s, b: S::i32s) -> S::i32s { a ^ b }
        fn add(a: S::i32s, b: S::i32s) -> S::i32s { a + b }
        fn sub(a: S::i32s, b: S::i32s) -> S::i32s { a - b }
        fn mul(a: S::i32s, b: S::i32s) -> S::i32s { a * b }
        fn max(a: S::i32s, b: S::i32s) -> S::i32s { a.max(b) }
        fn min(a: S::i32s, b: S::i32s) -> S::i32s { a.min(b) }
        fn shl(a: S::i32s, by: u32) -> S::i32s { a << by }
        fn shr(a: S::i32s, by: u32) -> S::i32s { (a.cast_unsigned() >> by).cast_signed() }
        fn shl_each(a: S::i32s, by: S::i32s) -> S::i32s { a << by }
        fn shr_each(a: S::i32s, by: S::i32s) -> S::i32s { (a.cast_unsigned() >> by.cast_unsigned()).cast_signed() }
        fn count(a: S::i32s) -> S::i32s { a.count_ones() }
        // There is no portable count of leading zeros, but a float's exponent is the same thing.
        fn log2(a: S::i32s) -> S::i32s { (a.to_float::<S::f32s>().to_bits() >> 23).cast_signed() - 127 }
        fn selector(index: S::i32s) -> S::i32s { index * 0x0404_0404 + i32::from_ne_bytes([0, 1, 2, 3]) }
        fn lookup(self, table: &[i32; 4], selector: S::i32s) -> S::i32s {
            let table = S::i32s::block_splat(fearless_simd::i32x4::load_array_ref(self.0, table));
            table.swizzle_dyn_within_blocks(selector.to_bytes())
        }
        fn eq(a: S::i32s, b: S::i32s) -> S::mask32s { a.simd_eq(b) }
        fn gt(a: S::i32s, b: S::i32s) -> S::mask32s { a.simd_gt(b) }
        fn select(mask: S::mask32s, a: S::i32s, b: S::i32s) -> S::i32s { mask.select(a, b) }
        // Only AVX-512 has mask registers. Elsewhere a mask is a vector already, and a blend would cost twice an `and`.
        fn keep(mask: S::mask32s, a: S::i32s) -> S::i32s {
            if S::i32s::LEN == MAX_LANES { mask.select(a, S::i32s::splat(a.token(), 0)) } else { mask.to_vector() & a }
        }
        fn splat_mask(self, value: bool) -> S::mask32s { S::mask32s::splat(self.0, value) }
        fn both(a: S::mask32s, b: S::mask32s) -> S::mask32s { a & b }
        fn either(a: S::mask32s, b: S::mask32s) -> S::mask32s { a | b }
        fn differ(a: S::mask32s, b: S::mask32s) -> S::mask32s { a ^ b }
        fn negate(a: S::mask32s) -> S::mask32s { !a }
        fn any(mask: S::mask32s) -> bool { mask.any_true() }
    }
}
