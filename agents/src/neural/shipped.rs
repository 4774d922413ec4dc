//! The networks of each game: their parts, and the one that is built in.

use std::sync::{Arc, OnceLock};

use oudler_engine::barbu::Barbu;
use oudler_engine::tarot::Tarot;
use oudler_engine::{AnyGame, Kernel};

use super::encoding::Encoded;
use super::file::Network;
use super::inputs::{Inputs, Part};
use super::model::Scratch;
use crate::file::{Contents, FileKind};

/// The networks that can play one game.
pub struct Networks {
    game: &'static str,
    /// The parts that each has.
    pub parts: &'static [Part],
    /// The file of the one that is built in.
    pub shipped: &'static [u8],
    parsed: OnceLock<Arc<Network>>,
}

macro_rules! networks {
    ($($game:literal: $family:ty),*) => {
        [$(Networks {
            game: $game,
            parts: <$family>::PARTS,
            shipped: include_bytes!(concat!("../../weights/", $game, ".safetensors")),
            parsed: OnceLock::new(),
        }),*]
    };
}

static ALL: [Networks; 5] =
    networks!("tarot3": Tarot, "tarot4": Tarot, "tarot5": Tarot, "barbu": Barbu, "barbu-classic": Barbu);

impl Networks {
    /// Those of `game`, under any rules.
    pub fn of(game: impl Into<AnyGame>) -> &'static Self {
        let name = game.into().name();
        ALL.iter().find(|networks| networks.game == name).expect("every game has networks")
    }

    pub(crate) fn parse(&self, file: &[u8]) -> Result<Arc<Network>, String> {
        Network::parse(file, self.game, self.parts).map(Arc::new)
    }

    /// The answers that one part of the network in `file` gives to `inputs`, which must be of that part.
    pub fn answers(&self, file: &[u8], part: &Part, inputs: &Inputs) -> Result<Vec<f32>, String> {
        let mut answers = Vec::new();
        self.parse(file)?.models[part.index].run(
            Kernel::best(),
            inputs,
            &mut Scratch::default(),
            &mut answers,
        );
        Ok(answers)
    }
}

impl FileKind for Networks {
    fn limits(&self) -> (&'static str, usize) {
        ("safetensors", 64)
    }

    fn built_in(&'static self) -> (&'static [u8], Arc<dyn Contents>) {
        let parse = || self.parse(self.shipped).expect("the shipped networks are sound");
        (self.shipped, self.parsed.get_or_init(parse).clone())
    }

    fn read(&'static self, bytes: &[u8]) -> Result<Arc<dyn Contents>, String> {
        Ok(self.parse(bytes)?)
    }
}

impl Contents for Network {
    fn hash(&self) -> String {
        format!("{:016x}", self.hash)
    }
}
