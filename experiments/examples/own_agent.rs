//! Enters an agent of your own in a tournament: `cargo run --release --example own_agent`.

use oudler::agents::{Agent, AgentError};
use oudler::engine::View;
use oudler::engine::barbu::{Action, Barbu, Variant};
use oudler::report::Results;
use oudler::run::{Deals, Entrant, Run};

/// Always plays its lowest card.
struct Low;

impl Agent<Barbu> for Low {
    fn act(&mut self, view: &View<'_, Barbu>, _seed: u64) -> Result<Action, AgentError> {
        let rank = |action: &Action| if let Action::Play(card) = action { Some(card.rank()) } else { None };
        Ok(view.legal().iter().min_by_key(rank).ok_or("no legal action")?)
    }
}

pub(crate) fn tournament() -> Result<Results, AgentError> {
    let variant = Variant::Short;
    let bots =
        [Entrant::new("low", || Low), Entrant::parse(variant, "rule")?, Entrant::parse(variant, "random")?];
    Ok(Run::new(Deals::new(variant, 1), 2000, bots)?.play()?)
}

fn main() -> Result<(), AgentError> {
    print!("{}", tournament()?);
    Ok(())
}
