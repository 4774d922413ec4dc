//! Has a policy of your own drive both searches in a tournament:
//! `cargo run --release --example own_policy`.

use oudler::agents::AgentError;
use oudler::agents::evaluator::{Candidates, Evaluator, Greedy, Policy};
use oudler::agents::search::{Ismcts, Pimc};
use oudler::engine::View;
use oudler::engine::barbu::{Action, Barbu, Variant};
use oudler::report::Results;
use oudler::run::{Deals, Entrant, Run};

/// Follows suit with low cards, and throws away high ones.
#[derive(Clone)]
struct Duck;

impl Policy<Barbu> for Duck {
    fn rate(&mut self, views: &[View<Barbu>], lists: &mut [Candidates<Action>]) -> Result<(), AgentError> {
        for (view, list) in views.iter().zip(lists) {
            let led = view.trick().cards().first().map(|card| card.suit());
            for action in view.legal().iter() {
                let logit = match action {
                    Action::Play(card) if led.is_some_and(|led| led != card.suit()) => card.rank() as i32,
                    Action::Play(card) => -(card.rank() as i32),
                    _ => 0,
                };
                list.push(action, logit as f32 / 4.0);
            }
        }
        Ok(())
    }
}

pub(crate) fn tournament(deals: u64) -> Result<Results, AgentError> {
    // The policy is the prior of each search, and plays its rollouts.
    let bots = [
        Entrant::new("duck", || Greedy::new(Duck, 64)),
        Entrant::new("duck-pimc", || Pimc::new(Evaluator::from_policy(Duck)).worlds(16)),
        Entrant::new("duck-ismcts", || Ismcts::new(Evaluator::from_policy(Duck)).iterations(96)),
    ];
    let no_hearts = Deals::new(Variant::Short, 1).with_contract("no-hearts")?;
    Ok(Run::new(no_hearts, deals, bots)?.play()?)
}

fn main() -> Result<(), AgentError> {
    print!("{}", tournament(1000)?);
    Ok(())
}
