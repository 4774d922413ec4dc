//! The row for the endgame solver, which only Tarot has.

use oudler_agents::Solver;
use oudler_engine::AnyGame;
use oudler_engine::tarot::Tarot;
use oudler_engine::{Kernel, Seat};

use super::positions::Dealer;
use super::work::Work;

const TRICKS: usize = 4;
const ENDINGS: usize = 200;

pub(super) fn row(game: AnyGame, kernel: Kernel) -> Option<Work> {
    let AnyGame::Tarot(variant) = game else { return None };
    let endings =
        Dealer::<Tarot>::new(variant, kernel).positions(ENDINGS, |_, now| now <= TRICKS * variant.seats());
    let mut solver = Solver::default();
    Some(Work::new(format!("{game}/solve"), "endings", None, move |_, digest| {
        endings.iter().for_each(|ending| digest.add(solver.solve(ending, Seat::new(0)) as u64));
        endings.len() as u64
    }))
}
