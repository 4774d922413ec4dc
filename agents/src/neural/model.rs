//! The forward pass of one part, in 8 bits.
//!
//! A part is three stacks of dense layers. The first reads each suit, with the same weights for all of them. The
//! trunk reads the sum of what that makes of the suits. The head reads each candidate, beside what the first stack made
//! of its suit. The first layer of a stack also has a *context*, whose share of the sums is worked out once for a
//! position: the position's own inputs, or for the head the trunk's output.

use oudler_engine::Kernel;
use oudler_engine::lanes::{Block, Matrix};

use super::inputs::{Inputs, LARGEST, ONE, Part};

/// Positions go through this many at a time, so that their activations stay in the nearest cache.
const CHUNK: usize = 32;
const BLOCK: usize = Matrix::STEPS[1];

/// A dense layer, whose real weights are those of its matrix times each output's scale.
#[derive(Debug)]
pub(super) struct Layer {
    pub(super) matrix: Matrix,
    pub(super) scales: Vec<f32>,
    /// In 32nds.
    pub(super) biases: Vec<f32>,
}

#[derive(Debug)]
pub(super) struct Stack {
    /// The first layer's weights for the context.
    pub(super) context: Matrix,
    /// There is at least one.
    pub(super) layers: Vec<Layer>,
}

#[derive(Debug)]
pub(super) struct Model {
    pub(super) part: Part,
    pub(super) suits: Stack,
    pub(super) trunk: Stack,
    pub(super) head: Stack,
}

/// The buffers of a forward pass, kept so that it allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    within: Within,
    suits: Vec<u8>,
    trunk: Vec<u8>,
    rows: Vec<u8>,
    answers: Vec<Block>,
}

/// Those within a stack.
#[derive(Clone, Debug, Default)]
struct Within {
    contexts: Vec<Block>,
    owners: Vec<usize>,
    activations: [Vec<u8>; 2],
}

impl Model {
    /// Appends the answers for each candidate of `inputs`.
    pub(super) fn run(&self, kernel: Kernel, inputs: &Inputs, scratch: &mut Scratch, outputs: &mut Vec<f32>) {
        let Scratch { within, suits, trunk, rows, answers } = scratch;
        let (part, width) = (&self.part, self.suits.last().scales.len());
        let (mut links, mut candidates) = (&inputs.links[..], inputs.candidates.chunks_exact(part.candidate));
        let suit_rows = inputs.suits.chunks(CHUNK * part.suits * part.suit);
        for (chunk, (positions, suit_rows)) in
            inputs.positions.chunks(CHUNK * part.position).zip(suit_rows).enumerate()
        {
            let (first, count) = (chunk * CHUNK, positions.len() / part.position);
            let owners = (0..count).flat_map(|position| std::iter::repeat_n(position, part.suits));
            self.suits
                .feed(kernel, [positions, suit_rows], owners, within)
                .activate(self.suits.last(), suits);

            pool(suits, part.suits, width, rows);
            self.trunk.feed(kernel, [positions, rows], 0..count, within).activate(self.trunk.last(), trunk);

            let these;
            (these, links) = links.split_at(links.partition_point(|link| (link[0] as usize) < first + count));
            rows.clear();
            for (&[_, suit], candidate) in these.iter().zip(&mut candidates) {
                match usize::try_from(suit) {
                    Ok(suit) => {
                        rows.extend_from_slice(&suits[(suit - first * part.suits) * width..][..width])
                    }
                    Err(_) => rows.resize(rows.len() + width, 0),
                }
                rows.extend_from_slice(candidate);
            }
            let (last, owners) = (self.head.last(), these.iter().map(|link| link[0] as usize - first));
            self.head.feed(kernel, [trunk, rows], owners, within).sum(&last.matrix, answers);
            last.scale(answers, outputs);
        }
    }
}

/// Adds up each position's `count` rows of `suits`, as far as the sums fit.
fn pool(suits: &[u8], count: usize, width: usize, pooled: &mut Vec<u8>) {
    pooled.clear();
    for suits in suits.as_chunks::<BLOCK>().0.chunks_exact(count * width / BLOCK) {
        for block in 0..width / BLOCK {
            let mut sums = [0; BLOCK];
            for suit in 0..count {
                for (sum, more) in sums.iter_mut().zip(suits[suit * (width / BLOCK) + block]) {
                    *sum = more.wrapping_add(*sum).min(LARGEST);
                }
            }
            pooled.extend_from_slice(&sums);
        }
    }
}

impl Stack {
    pub(super) fn last(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    /// What the last layer gets for each of `rows`, whose `owners` say which of the `contexts` each has.
    fn feed<'a>(
        &self,
        kernel: Kernel,
        [contexts, rows]: [&'a [u8]; 2],
        owners: impl Iterator<Item = usize>,
        within: &'a mut Within,
    ) -> Feed<'a> {
        Feed::plain(kernel, contexts).sum(&self.context, &mut within.contexts);
        within.owners.clear();
        owners.for_each(|owner| within.owners.push(owner));
        let feed = Feed { kernel, rows, contexts: &within.contexts, owners: &within.owners };
        let ([first, between @ .., _], [activations, next]) = (&self.layers[..], &mut within.activations)
        else {
            return feed;
        };
        feed.activate(first, activations);
        for layer in between {
            Feed::plain(kernel, activations).activate(layer, next);
            std::mem::swap(activations, next);
        }
        Feed::plain(kernel, activations)
    }
}

/// The inputs of a layer. The sums of a row that has an owner begin at those of that context.
#[derive(Clone, Copy)]
struct Feed<'a> {
    kernel: Kernel,
    rows: &'a [u8],
    contexts: &'a [Block],
    owners: &'a [usize],
}

impl<'a> Feed<'a> {
    fn plain(kernel: Kernel, rows: &'a [u8]) -> Self {
        Self { kernel, rows, contexts: &[], owners: &[] }
    }

    #[inline(always)]
    fn multiply(self, matrix: &Matrix, finish: impl FnMut(usize, usize, &[Block])) {
        matrix.multiply(
            self.kernel,
            self.rows,
            #[inline(always)]
            |row, block| match self.owners.get(row) {
                Some(owner) => &self.contexts[owner * matrix.blocks() + block],
                None => &Block::ZERO,
            },
            finish,
        );
    }

    fn sum(self, matrix: &Matrix, sums: &mut Vec<Block>) {
        sums.resize(self.rows.len() / matrix.inputs() * matrix.blocks(), Block::ZERO);
        self.multiply(
            matrix,
            #[inline(always)]
            |first, block, found| {
                for (row, found) in (first..).zip(found) {
                    sums[row * matrix.blocks() + block] = *found;
                }
            },
        );
    }

    /// Clips and rounds each output of a hidden layer. A multiply and an add round alike on every processor.
    fn activate(self, Layer { matrix, scales, biases }: &Layer, bytes: &mut Vec<u8>) {
        /// Adding this leaves a small number, rounded, in a float's lowest bits. A cast would not be vectorised.
        const ROUNDER: f32 = (1 << 23) as f32;
        bytes.resize(self.rows.len() / matrix.inputs() * scales.len(), 0);
        let (bytes, scales, biases) =
            (bytes.as_chunks_mut().0, scales.as_chunks::<BLOCK>().0, biases.as_chunks::<BLOCK>().0);
        self.multiply(
            matrix,
            #[inline(always)]
            |first, block, found| {
                let (scales, biases) = (scales[block], biases[block]);
                for (row, Block(sums)) in (first..).zip(found) {
                    let mut rounded = [0; BLOCK];
                    for n in 0..BLOCK {
                        let output = sums[n] as f32 * scales[n] + biases[n];
                        let output = if output > 0.0 { output } else { 0.0 };
                        let output = if output < LARGEST.into() { output } else { LARGEST.into() };
                        rounded[n] = (output + ROUNDER).to_bits() as u8;
                    }
                    bytes[row * matrix.blocks() + block] = rounded;
                }
            },
        );
    }
}

impl Layer {
    /// Appends the outputs of a head's last layer, from its `sums`.
    fn scale(&self, sums: &[Block], outputs: &mut Vec<f32>) {
        for row in sums.chunks_exact(self.matrix.blocks()) {
            for ((Block(sums), scales), biases) in
                row.iter().zip(self.scales.chunks(BLOCK)).zip(self.biases.chunks(BLOCK))
            {
                let terms = sums.iter().zip(scales).zip(biases);
                outputs
                    .extend(terms.map(|((&sum, scale), bias)| (sum as f32 * scale + bias) / f32::from(ONE)));
            }
        }
    }
}
