//! The engine's tests. `cases/` holds deals from an independent implementation of the rules.

mod cases;
mod examples;
mod frequencies;
mod golden;
mod imagine;
mod kernel;
mod observations;
mod properties;
mod recorder;
mod sampler;
mod subject;
mod whole_games;

/// Makes each generic check a test of each game.
macro_rules! for_every_game {
    ($($check:ident),+ $(,)?) => {
        $crate::for_every_game!(@game tarot3 Tarot "tarot3" $($check)+);
        $crate::for_every_game!(@game tarot4 Tarot "tarot4" $($check)+);
        $crate::for_every_game!(@game tarot5 Tarot "tarot5" $($check)+);
        $crate::for_every_game!(@game barbu Barbu "barbu" $($check)+);
        $crate::for_every_game!(@game barbu_classic Barbu "barbu-classic" $($check)+);
    };
    (@game $module:ident $game:ident $name:literal $($check:ident)+) => {
        mod $module {
            $(#[test] fn $check() { super::$check::<$crate::subject::$game>($name) })+
        }
    };
}
pub(crate) use for_every_game;
