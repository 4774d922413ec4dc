//! Self-play for the trainer, with `rule` at some of its tables.

use oudler_engine::{AnyGame, Game, Kernel, Scoring, Seat, barbu, tarot};

use super::playable::Playable;
use super::spec::Spec;
use crate::neural::{Encoded, Networks, SelfPlay, Settings, Tables};

/// Self-play in `game`, for the scores of `scoring`, by the network of `file`.
pub fn self_play(
    (game, scoring): (AnyGame, &Scoring),
    file: &[u8],
    settings: Settings,
    seed: u64,
) -> Result<Box<dyn SelfPlay>, String> {
    let dealer = Seat::new(0);
    match game {
        AnyGame::Tarot(variant) => {
            let setup = tarot::Setup::new(variant, dealer).map_err(|error| error.to_string())?;
            tables::<tarot::Tarot>(
                game,
                tarot::Tarot::scored(setup, scoring),
                &["rule", "rule:bidding=reference"],
                file,
                settings,
                seed,
            )
        }
        AnyGame::Barbu(variant) => {
            let setup = barbu::Setup::opening(variant, dealer).map_err(|error| error.to_string())?;
            tables::<barbu::Barbu>(
                game,
                barbu::Barbu::scored(setup, scoring),
                &["rule"],
                file,
                settings,
                seed,
            )
        }
        _ => Err(format!("no network plays {game}")),
    }
}

fn tables<G: Playable + Encoded>(
    game: AnyGame,
    setup: G::Setup,
    styles: &[&str],
    file: &[u8],
    settings: Settings,
    seed: u64,
) -> Result<Box<dyn SelfPlay>, String> {
    let variant = G::variant_of(setup);
    let specs =
        styles.iter().map(|style| Spec::<G>::parse(variant, style).expect("a teacher is a built-in bot"));
    let teachers = specs.map(|spec| G::roster(&variant).recipe().policy(spec.values(), Kernel::best()));
    Ok(Box::new(Tables::new(Networks::of(game), setup, teachers.collect(), file, settings, seed)?))
}
