//! The forward pass of one part, in 8 bits.
//!
//! A part is three stacks of dense layers. The first reads each suit, with the same weights for all of them. The
//! trunk reads the sum of what that makes of the suits. The head reads each candidate, beside what the first stack made
//! of its suit. The first layer of a stack also has a *context*, whose share of the sums is worked out once for a
//! position: the position's own inputs, or for the head the trunk's output.

use oudler_engine::Kernel;
use oudler_engine::lanes::{Isa, Job, Matrix};

use super::inputs::{Inputs, LARGEST, ONE, Part};

/// Positions go through this many at a time, so that their sums stay in the nearest cache.
const CHUNK: usize = 16;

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
    sums: Sums,
    suits: Vec<u8>,
    trunk: Vec<u8>,
    rows: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
struct Sums {
    of_context: Vec<i32>,
    of_layer: Vec<i32>,
    between: Vec<u8>,
}

impl Model {
    /// Appends the answers for each candidate of `inputs`.
    pub(super) fn run(&self, kernel: Kernel, inputs: &Inputs, scratch: &mut Scratch, outputs: &mut Vec<f32>) {
        kernel.run(Forward { model: self, kernel, inputs, scratch, outputs });
    }
}

struct Forward<'a> {
    model: &'a Model,
    kernel: Kernel,
    inputs: &'a Inputs,
    scratch: &'a mut Scratch,
    outputs: &'a mut Vec<f32>,
}

impl Job for Forward<'_> {
    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        let Self { model, kernel, inputs, scratch: Scratch { sums, suits, trunk, rows }, outputs } = self;
        let (part, width) = (&model.part, model.suits.last().scales.len());
        let (mut links, mut candidates) = (&inputs.links[..], inputs.candidates.chunks_exact(part.candidate));
        let suit_rows = inputs.suits.chunks(CHUNK * part.suits * part.suit);
        for (chunk, (positions, suit_rows)) in
            inputs.positions.chunks(CHUNK * part.position).zip(suit_rows).enumerate()
        {
            let (first, count) = (chunk * CHUNK, positions.len() / part.position);
            let owners = (0..count).flat_map(|position| std::iter::repeat_n(position, part.suits));
            model.suits.last().activate(model.suits.sum(kernel, [positions, suit_rows], owners, sums), suits);

            rows.clear();
            rows.resize(count * width, 0);
            for (pooled, suits) in rows.chunks_exact_mut(width).zip(suits.chunks_exact(part.suits * width)) {
                for suit in suits.chunks_exact(width) {
                    pooled
                        .iter_mut()
                        .zip(suit)
                        .for_each(|(sum, &more)| *sum = sum.wrapping_add(more).min(LARGEST));
                }
            }
            model.trunk.last().activate(model.trunk.sum(kernel, [positions, rows], 0..count, sums), trunk);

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
            let (last, owners) = (model.head.last(), these.iter().map(|link| link[0] as usize - first));
            for sums in
                model.head.sum(kernel, [trunk, rows], owners, sums).chunks_exact(last.matrix.outputs())
            {
                outputs.extend(last.scaled(sums).map(|output| output / f32::from(ONE)));
            }
        }
    }
}

impl Stack {
    #[inline(always)]
    pub(super) fn last(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    /// The sums of the last layer for each of `rows`, whose `owners` say which of the `contexts` each has.
    #[inline(always)]
    fn sum<'a>(
        &self,
        kernel: Kernel,
        [contexts, rows]: [&[u8]; 2],
        owners: impl Iterator<Item = usize>,
        Sums { of_context, of_layer, between }: &'a mut Sums,
    ) -> &'a [i32] {
        multiply(&self.context, kernel, contexts, of_context);
        let width = self.context.outputs();
        of_layer.clear();
        owners.for_each(|owner| of_layer.extend_from_slice(&of_context[owner * width..][..width]));
        self.layers[0].matrix.accumulate(kernel, rows, of_layer);
        for pair in self.layers.windows(2) {
            pair[0].activate(of_layer, between);
            multiply(&pair[1].matrix, kernel, between, of_layer);
        }
        of_layer
    }
}

#[inline(always)]
fn multiply(matrix: &Matrix, kernel: Kernel, rows: &[u8], sums: &mut Vec<i32>) {
    sums.clear();
    sums.resize(rows.len() / matrix.inputs() * matrix.outputs(), 0);
    matrix.accumulate(kernel, rows, sums);
}

impl Layer {
    /// The outputs of one row, in 32nds. A multiply and an add round alike on every processor.
    #[inline(always)]
    fn scaled(&self, sums: &[i32]) -> impl Iterator<Item = f32> {
        sums.iter().zip(&self.scales).zip(&self.biases).map(|((&sum, scale), bias)| sum as f32 * scale + bias)
    }

    /// Clips and rounds each output of a hidden layer.
    #[inline(always)]
    fn activate(&self, sums: &[i32], bytes: &mut Vec<u8>) {
        /// Adding this leaves a small number, rounded, in a float's lowest bits. A cast would not be vectorised.
        const ROUNDER: f32 = (1 << 23) as f32;
        bytes.resize(sums.len(), 0);
        let width = self.scales.len();
        for (bytes, sums) in bytes.chunks_exact_mut(width).zip(sums.chunks_exact(width)) {
            let ((bytes, _), (sums, _)) = (bytes.as_chunks_mut::<32>(), sums.as_chunks::<32>());
            let terms = self.scales.as_chunks::<32>().0.iter().zip(self.biases.as_chunks::<32>().0);
            for ((bytes, sums), (scales, biases)) in bytes.iter_mut().zip(sums).zip(terms) {
                for n in 0..32 {
                    let output = sums[n] as f32 * scales[n] + biases[n];
                    let output = if output > 0.0 { output } else { 0.0 };
                    let output = if output < LARGEST.into() { output } else { LARGEST.into() };
                    bytes[n] = (output + ROUNDER).to_bits() as u8;
                }
            }
        }
    }
}
