//! Products of 8-bit matrices, for networks. The sums are whole numbers, so every instruction set gives the same.

use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, i16x32, i32x16};

use super::kernel::{Backend, Kernel};

/// The outputs that are summed together.
const BLOCK: usize = 32;
/// The inputs that each lane takes in one instruction.
const QUAD: usize = 4;

/// The sums of the outputs that are worked out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i32; BLOCK]);

impl Block {
    /// Sums of nothing.
    pub const ZERO: Self = Self([0; BLOCK]);
}

/// For each output of a block, its weights for a quad of inputs. No load of it crosses a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Tile([[i8; 64]; 2]);

/// Whether, for any inputs, half the products of each output in two tiles add up within 16 bits. Those of the first two
/// inputs of each quad are one half.
fn are_small(tiles: &[Tile; 2]) -> bool {
    let [first, second] = tiles.each_ref().map(|tile| tile.0.as_flattened().as_chunks::<2>().0);
    first.iter().zip(second).all(|(first, second)| {
        let products = first.iter().chain(second).map(|&weight| i32::from(weight) * i32::from(i8::MAX));
        let (least, most) = products.fold((0, 0), |(least, most), it| (least + it.min(0), most + it.max(0)));
        i16::try_from(least).and(i16::try_from(most)).is_ok()
    })
}

/// Weights, laid out for the lanes.
#[derive(Clone, Debug)]
pub struct Matrix {
    quads: usize,
    blocks: usize,
    /// By block and quad.
    tiles: Vec<Tile>,
    /// By block and pair of quads, whether the tiles [`are_small`]. Most of a trained network's are.
    small: Vec<bool>,
}

impl Matrix {
    /// The numbers of inputs and of outputs are multiples of these.
    pub const STEPS: [usize; 2] = [QUAD, BLOCK];

    /// The matrix that has `weight(output, input)`, with its outputs padded by zeros to a whole step.
    ///
    /// # Panics
    /// If `inputs` is not a whole number of steps.
    pub fn new(outputs: usize, inputs: usize, weight: impl Fn(usize, usize) -> i8) -> Self {
        assert!(inputs > 0 && inputs.is_multiple_of(QUAD), "the inputs come in fours");
        let (quads, blocks) = (inputs / QUAD, outputs.div_ceil(BLOCK));
        let mut tiles = vec![Tile([[0; _]; _]); blocks * quads];
        for (output, input) in (0..outputs).flat_map(|output| (0..inputs).map(move |input| (output, input))) {
            let Tile(halves) = &mut tiles[output / BLOCK * quads + input / QUAD];
            halves.as_flattened_mut()[output % BLOCK * QUAD + input % QUAD] = weight(output, input);
        }
        let small = tiles.chunks(quads).flat_map(|tiles| tiles.as_chunks().0).map(are_small).collect();
        Self { quads, blocks, tiles, small }
    }

    /// The length of a row of inputs.
    pub fn inputs(&self) -> usize {
        self.quads * QUAD
    }

    /// How many blocks a row of sums has.
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// Multiplies each of `rows`. No input may be over 127, where AVX2 would saturate.
    ///
    /// The sums of a block of a row begin at `start(row, block)`. Those of a few rows at a time, from `row` on, go to
    /// `finish(row, block, sums)` while they are at hand. Both must be `#[inline(always)]`.
    #[inline(always)]
    pub fn multiply<'a>(
        &self,
        kernel: Kernel,
        rows: &[u8],
        start: impl Fn(usize, usize) -> &'a Block,
        finish: impl FnMut(usize, usize, &[Block]),
    ) {
        let rows = rows.as_chunks().0;
        match kernel.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || self.all_rows(simd, rows, start, finish),
            ),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || self.all_rows(simd, rows, start, finish),
            ),
            Backend::Portable => {
                fearless_simd::dispatch!(Level::baseline(), simd => self.all_rows(Portable(simd), rows, start, finish))
            }
        }
    }

    #[inline(always)]
    fn all_rows<'a, D: Dot>(
        &self,
        dot: D,
        rows: &[[u8; QUAD]],
        start: impl Fn(usize, usize) -> &'a Block,
        mut finish: impl FnMut(usize, usize, &[Block]),
    ) {
        let (count, mut sums) = (rows.len() / self.quads, [Block::ZERO; 8]);
        for (block, tiles) in self.tiles.chunks_exact(self.quads).enumerate() {
            let tiles = (tiles, &self.small[self.quads / 2 * block..][..self.quads / 2]);
            for first in (0..count).step_by(sums.len()) {
                let (sums, mut done) = (&mut sums[..(count - first).min(8)], 0);
                while done < sums.len() {
                    let (rows, sums) = (&rows[(first + done) * self.quads..], &mut sums[done..]);
                    let start = |row| start(first + done + row, block);
                    done += match sums.len().min(D::ROWS) {
                        8.. => some_rows::<D, 8>(dot, tiles, rows, start, sums),
                        6.. => some_rows::<D, 6>(dot, tiles, rows, start, sums),
                        4.. => some_rows::<D, 4>(dot, tiles, rows, start, sums),
                        3 => some_rows::<D, 3>(dot, tiles, rows, start, sums),
                        2 => some_rows::<D, 2>(dot, tiles, rows, start, sums),
                        _ => some_rows::<D, 1>(dot, tiles, rows, start, sums),
                    };
                }
                finish(first, block, sums);
            }
        }
    }
}

/// Works out one block for the first `N` rows, whose sums stay in registers, and returns `N`.
#[inline(always)]
fn some_rows<'a, D: Dot, const N: usize>(
    dot: D,
    (tiles, small): (&[Tile], &[bool]),
    rows: &[[u8; QUAD]],
    start: impl Fn(usize) -> &'a Block,
    sums: &mut [Block],
) -> usize {
    let (mut running, mut inputs) = ([dot.load(&Block::ZERO); N], [&rows[..tiles.len()]; N]);
    for n in 0..N {
        (running[n], inputs[n]) = (dot.load(start(n)), &rows[n * tiles.len()..][..tiles.len()]);
    }
    let (pairs, odd) = tiles.as_chunks::<2>();
    let mut quads = [&[][..]; N];
    for n in 0..N {
        quads[n] = &inputs[n].as_chunks::<2>().0[..pairs.len()];
    }
    for (pair, (tiles, &are_small)) in pairs.iter().zip(small).enumerate() {
        for n in 0..N {
            // Read one by one, each goes straight from memory to every lane.
            let quads = [i32::from_le_bytes(quads[n][pair][0]), i32::from_le_bytes(quads[n][pair][1])];
            running[n] = dot.add_pair(running[n], quads, tiles, are_small);
        }
    }
    if let [tile] = odd {
        for n in 0..N {
            running[n] = dot.add(running[n], i32::from_le_bytes(inputs[n][tiles.len() - 1]), tile);
        }
    }
    for n in 0..N {
        D::store(running[n], &mut sums[n]);
    }
    N
}

/// Those of one block.
type Sums<S> = [i32x16<S>; 2];

/// An instruction set's way to add the products of four bytes to each sum of a block.
trait Dot: Copy {
    type Simd: Simd;
    /// How many blocks of sums its registers hold, with room to work.
    const ROWS: usize;

    fn simd(self) -> Self::Simd;

    fn add_half(self, sums: i32x16<Self::Simd>, quad: i32, weights: i8x64<Self::Simd>) -> i32x16<Self::Simd>;

    #[inline(always)]
    fn load(self, Block(sums): &Block) -> Sums<Self::Simd> {
        [i32x16::from_slice(self.simd(), &sums[..16]), i32x16::from_slice(self.simd(), &sums[16..])]
    }

    #[inline(always)]
    fn store([low, high]: Sums<Self::Simd>, Block(sums): &mut Block) {
        low.store_slice(&mut sums[..16]);
        high.store_slice(&mut sums[16..]);
    }

    #[inline(always)]
    fn add(self, [low, high]: Sums<Self::Simd>, quad: i32, tile: &Tile) -> Sums<Self::Simd> {
        [
            self.add_half(low, quad, i8x64::load_array_ref(self.simd(), &tile.0[0])),
            self.add_half(high, quad, i8x64::load_array_ref(self.simd(), &tile.0[1])),
        ]
    }

    /// Adds two quads, and is told whether their tiles [`are_small`].
    #[inline(always)]
    fn add_pair(
        self,
        sums: Sums<Self::Simd>,
        quads: [i32; 2],
        tiles: &[Tile; 2],
        _: bool,
    ) -> Sums<Self::Simd> {
        self.add(self.add(sums, quads[0], &tiles[0]), quads[1], &tiles[1])
    }
}

#[derive(Clone, Copy)]
struct Portable<S>(S);

impl<S: Simd> Dot for Portable<S> {
    type Simd = S;
    const ROWS: usize = 1;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    /// The even bytes and the odd ones are widened to 16 bits, and multiplied apart.
    #[inline(always)]
    fn add_half(self, sums: i32x16<S>, quad: i32, weights: i8x64<S>) -> i32x16<S> {
        let (inputs, weights): (i16x32<S>, i16x32<S>) =
            (i32x16::splat(self.0, quad).bitcast(), weights.bitcast());
        sums + ((weights << 8) >> 8).pairwise_dot_product(inputs & 0xFF)
            + (weights >> 8).pairwise_dot_product(inputs >> 8)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::x86::{Avx2, Avx512};
    use fearless_simd::{i8x64, i32x8, i32x16};

    use super::{Dot, Sums, Tile};

    fearless_simd::kernel!(
        #[inline(always)]
        fn dot512(_avx512: Avx512, sums: __m512i, quad: i32, weights: __m512i) -> __m512i {
            _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(quad), weights)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn dot256(_avx2: Avx2, quad: i32, weights: __m256i) -> __m256i {
            _mm256_madd_epi16(_mm256_maddubs_epi16(_mm256_set1_epi32(quad), weights), _mm256_set1_epi16(1))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn small_dot256(_avx2: Avx2, quads: [i32; 2], first: __m256i, second: __m256i) -> __m256i {
            let first = _mm256_maddubs_epi16(_mm256_set1_epi32(quads[0]), first);
            let second = _mm256_maddubs_epi16(_mm256_set1_epi32(quads[1]), second);
            _mm256_madd_epi16(_mm256_add_epi16(first, second), _mm256_set1_epi16(1))
        }
    );

    impl Dot for Avx512 {
        type Simd = Self;
        const ROWS: usize = 8;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn add_half(self, sums: i32x16<Self>, quad: i32, weights: i8x64<Self>) -> i32x16<Self> {
            dot512(self, sums.into(), quad, weights.into()).simd_into(self)
        }
    }

    impl Dot for Avx2 {
        type Simd = Self;
        const ROWS: usize = 1;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn add_half(self, sums: i32x16<Self>, quad: i32, weights: i8x64<Self>) -> i32x16<Self> {
            let (low, high) = weights.split();
            let low: i32x8<Self> = dot256(self, quad, low.into()).simd_into(self);
            sums + low.combine(i32x8::simd_from(self, dot256(self, quad, high.into())))
        }

        /// Small products are widened to 32 bits together, which saves a multiplication in four.
        #[inline(always)]
        fn add_pair(
            self,
            mut sums: Sums<Self>,
            quads: [i32; 2],
            tiles: &[Tile; 2],
            are_small: bool,
        ) -> Sums<Self> {
            if !are_small {
                return self.add(self.add(sums, quads[0], &tiles[0]), quads[1], &tiles[1]);
            }
            for (half, sums) in sums.iter_mut().enumerate() {
                let first = i8x64::load_array_ref(self, &tiles[0].0[half]).split();
                let second = i8x64::load_array_ref(self, &tiles[1].0[half]).split();
                let low: i32x8<Self> =
                    small_dot256(self, quads, first.0.into(), second.0.into()).simd_into(self);
                let high: i32x8<Self> =
                    small_dot256(self, quads, first.1.into(), second.1.into()).simd_into(self);
                *sums += low.combine(high);
            }
            sums
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn every_kernel_gives_the_plain_sums() {
        let mut dice = Dice::new(1);
        let mut within = |[least, most]: [i32; 2]| least + dice.below((most - least + 1) as u32) as i32;
        let any = [([-128, 127], [0, 127]), ([-70, 70], [0, 127])];
        // Four weights of 64 or -64 are small, and four of 65 or -65 are not.
        let extremes = [-128, -65, -64, 64, 65, 127].map(|weight| ([weight; 2], [127; 2]));
        let sizes = [(1, 4, 1), (70, 52, 15), (64, 176, 19), (32, 8, 5), (32, 12, 10)];
        let cases = any.into_iter().chain(extremes).flat_map(|ranges| sizes.map(|size| (ranges, size)));
        for ((weight, input), (outputs, inputs, count)) in cases {
            let weights: Vec<_> = (0..outputs * inputs).map(|_| within(weight) as i8).collect();
            let rows: Vec<_> = (0..count * inputs).map(|_| within(input) as u8).collect();
            let matrix = Matrix::new(outputs, inputs, |output, input| weights[output * inputs + input]);
            let start: Vec<_> = (0..count * matrix.blocks()).map(|n| Block([n as i32; _])).collect();
            let mut expected = start.clone();
            for (row, blocks) in rows.chunks(inputs).zip(expected.chunks_mut(matrix.blocks())) {
                for (weights, sum) in weights.chunks(inputs).zip(blocks.iter_mut().flat_map(|it| &mut it.0)) {
                    *sum += weights.iter().zip(row).map(|(&w, &x)| i32::from(w) * i32::from(x)).sum::<i32>();
                }
            }
            for kernel in Kernel::available() {
                let (mut found, at) =
                    (vec![Block::ZERO; start.len()], |row, block| row * matrix.blocks() + block);
                matrix.multiply(
                    kernel,
                    &rows,
                    |row, block| &start[at(row, block)],
                    |first, block, sums| {
                        (first..).zip(sums).for_each(|(row, &sums)| found[at(row, block)] = sums);
                    },
                );
                assert_eq!(found, expected, "{kernel}");
            }
        }
    }
}
