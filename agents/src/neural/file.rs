//! A network as a safetensors file.
//!
//! Its metadata are `format`, `inputs` and `game`. Layer `N` of each part's `suits`, `trunk` and `head` is three tensors:
//! `PART.STACK.N.weight`, of 8-bit integers by output and input, and `.scale` and `.bias`, of floats by output.

use std::hash::Hasher;

use oudler_engine::lanes::Matrix;
use safetensors::{Dtype, SafeTensors};
use siphasher::sip::SipHasher13;

use super::inputs::{ONE, Part};
use super::model::{Layer, Model, Stack};

/// The version of the file's layout, and that of what the inputs mean.
pub const VERSIONS: [(&str, &str); 2] = [("format", "oudler-network-1"), ("inputs", "1")];
/// With no wider layer and no larger scale or bias, no sum overflows and every output is finite.
const WIDEST: usize = 8192;
const LARGEST_FLOAT: f32 = 1e6;

/// The models that play one game.
#[derive(Debug)]
pub(crate) struct Network {
    /// By the index of their part.
    pub(super) models: Vec<Model>,
    /// Of its numbers, whatever else their file says.
    pub(super) hash: u64,
}

impl Network {
    /// Reads a network for `game`, or says what is wrong with it.
    pub(super) fn parse(bytes: &[u8], game: &str, parts: &[Part]) -> Result<Self, String> {
        let damaged = |error| format!("it is cut short, or is not a safetensors file ({error})");
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let stated = |key: &str| header.metadata().as_ref().and_then(|metadata| metadata.get(key));
        for (key, wanted) in VERSIONS.into_iter().chain([("game", game)]) {
            let found =
                stated(key).ok_or(format!("it is no network of Oudler's: its metadata lack `{key}`"))?;
            if found != wanted {
                return Err(format!("its `{key}` is {found}, and {wanted} is needed"));
            }
        }
        let tensors = SafeTensors::deserialize(bytes).map_err(damaged)?;
        let mut reader = Reader { unread: tensors.names(), tensors: &tensors, hasher: SipHasher13::new() };
        let models = parts.iter().map(|part| reader.model(*part)).collect::<Result<_, _>>()?;
        match reader.unread.iter().min() {
            Some(stray) => Err(format!("it has an unknown tensor `{stray}`")),
            None => Ok(Self { models, hash: reader.hasher.finish() }),
        }
    }
}

struct Reader<'a> {
    tensors: &'a SafeTensors<'a>,
    unread: Vec<&'a str>,
    hasher: SipHasher13,
}

impl<'a> Reader<'a> {
    fn model(&mut self, part: Part) -> Result<Model, String> {
        let name = |stack| format!("{}.{stack}", part.name);
        let suits = self.stack(&name("suits"), [part.position, part.suit], None)?;
        let of_suit = suits.last().scales.len();
        let trunk = self.stack(&name("trunk"), [part.position, of_suit], None)?;
        let widths = [trunk.last().scales.len(), of_suit + part.candidate];
        Ok(Model { part, suits, trunk, head: self.stack(&name("head"), widths, Some(part.outputs))? })
    }

    /// The stack for a context and rows of these widths, whose last layer may have to give so many `answers`.
    fn stack(
        &mut self,
        name: &str,
        [context, row]: [usize; 2],
        answers: Option<usize>,
    ) -> Result<Stack, String> {
        let depth = (1..).find(|n| self.tensors.tensor(&format!("{name}.{n}.weight")).is_err()).unwrap_or(1);
        let (first, weight) =
            self.layer(&format!("{name}.0"), [context, row], answers.filter(|_| depth == 1))?;
        let mut stack =
            Stack { context: Matrix::new(first.scales.len(), context, weight), layers: vec![first] };
        for n in 1..depth {
            let widths = [0, stack.last().scales.len()];
            stack
                .layers
                .push(self.layer(&format!("{name}.{n}"), widths, answers.filter(|_| n + 1 == depth))?.0);
        }
        Ok(stack)
    }

    /// A layer without its weights for the context, and a function that gives those.
    fn layer(
        &mut self,
        name: &str,
        [context, row]: [usize; 2],
        answers: Option<usize>,
    ) -> Result<(Layer, impl Fn(usize, usize) -> i8 + use<'a>), String> {
        let (inputs, step) = (context + row, Matrix::STEPS[1]);
        let stated =
            self.tensors.tensor(&format!("{name}.weight")).ok().and_then(|it| it.shape().first().copied());
        let outputs = answers.or(stated).unwrap_or(step);
        if answers.is_none() && (outputs == 0 || outputs > WIDEST || !outputs.is_multiple_of(step)) {
            return Err(format!(
                "`{name}` is {outputs} wide, and must be a multiple of {step} up to {WIDEST}"
            ));
        }
        let weights = self.tensor(&format!("{name}.weight"), Dtype::I8, &[outputs, inputs])?;
        let weight = move |output: usize, input: usize| weights[output * inputs + input] as i8;
        let layer = Layer {
            matrix: Matrix::new(outputs, row, |output, input| weight(output, context + input)),
            scales: self.floats(&format!("{name}.scale"), outputs)?,
            biases: self
                .floats(&format!("{name}.bias"), outputs)?
                .iter()
                .map(|bias| bias * f32::from(ONE))
                .collect(),
        };
        Ok((layer, weight))
    }

    fn floats(&mut self, name: &str, count: usize) -> Result<Vec<f32>, String> {
        let bytes = self.tensor(name, Dtype::F32, &[count])?.as_chunks().0;
        let floats: Vec<_> = bytes.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        match floats.iter().find(|float| !(-LARGEST_FLOAT..=LARGEST_FLOAT).contains(*float)) {
            Some(float) => {
                Err(format!("`{name}` holds {float:e}, and must be finite and within ±{LARGEST_FLOAT:e}"))
            }
            None => Ok(floats),
        }
    }

    fn tensor(&mut self, name: &str, kind: Dtype, shape: &[usize]) -> Result<&'a [u8], String> {
        let tensor = self.tensors.tensor(name).map_err(|_| format!("it lacks the tensor `{name}`"))?;
        if (tensor.dtype(), tensor.shape()) != (kind, shape) {
            return Err(format!(
                "`{name}` is {} {:?}, and must be {kind} {shape:?}",
                tensor.dtype(),
                tensor.shape()
            ));
        }
        self.unread.retain(|unread| *unread != name);
        self.hasher.write(name.as_bytes());
        self.hasher.write(tensor.data());
        Ok(tensor.data())
    }
}
