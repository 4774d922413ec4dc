//! The built-in bots, as a caller sees them.

mod beliefs;
mod evaluators;
mod every_game;
mod networks;
mod solver;
mod specs;
mod strength;
mod technique;
mod weights;

use oudler_agents::{Agent, Playable, Spec};
use oudler_engine::barbu::{self, Barbu};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{Dice, Game, Kernel, Seat};

fn bot<G: Playable>(variant: G::Variant, spec: &str) -> Box<dyn Agent<G>> {
    Spec::parse(variant, spec).unwrap().build(Kernel::best())
}

fn tarot_deal(variant: tarot::Variant, seed: u64) -> Tarot {
    let dealer = Seat::new(seed as usize % variant.seats());
    Tarot::deal(tarot::Setup::new(variant, dealer).unwrap(), &mut Dice::new(seed))
}

/// Successive seeds go through the contracts, and in the classic game also leave the choice open.
fn barbu_deal(variant: barbu::Variant, seed: u64) -> Barbu {
    let (dealer, contract) = (Seat::new(seed as usize % 4), variant.contracts()[seed as usize % 7]);
    let setup = match (variant, seed % 8) {
        (barbu::Variant::Short, _) => barbu::Setup::short(dealer, contract),
        (_, 7) => barbu::Setup::opening(variant, dealer),
        _ => barbu::Setup::classic(dealer, contract.into(), [0; 4]),
    };
    Barbu::deal(setup.unwrap(), &mut Dice::new(seed))
}

/// Has `agent` finish `deal` in every seat, and returns each position with what it did there, and the end.
fn play<G: Game>(mut deal: G, agent: &mut dyn Agent<G>) -> (Vec<(G, G::Action)>, G) {
    let mut moves = Vec::new();
    while let Some(view) = deal.view() {
        let action = agent.act(&view, deal.ply() as u64).unwrap();
        moves.push((deal, action));
        deal.play(action).unwrap();
    }
    (moves, deal)
}
