//! What the generic bots need to know of a game.

use std::fmt::Debug;

use oudler_engine::{Dice, Game, Kernel, Scores, View, Worlds};

use crate::Param;
use crate::param::Params;
use crate::search::{Candidates, Rollout, Rollouts};

/// A game that the built-in bots play. Only this crate implements it.
pub trait Playable: Game {
    /// What a bot is built for: the number of players, say, or the deck.
    type Variant: Copy + Eq + Debug + Send + Sync;

    /// A good player's habits, under some settings.
    #[doc(hidden)]
    type Advisor: Clone + Send + Sync;

    /// Memory that a search keeps from one decision to the next.
    #[doc(hidden)]
    type Scratch: Clone + Default + Send + Sync;

    /// Whether its endings can be solved.
    #[doc(hidden)]
    const SOLVES: bool = false;

    /// The parameters of `rule`, which every search has too.
    #[doc(hidden)]
    fn rule_params(variant: Self::Variant) -> Vec<Param>;

    /// The parameters that only a search in this game has.
    #[doc(hidden)]
    fn search_params(variant: Self::Variant) -> Vec<Param>;

    /// The settings of `pimc` that make it `best`.
    #[doc(hidden)]
    fn best(variant: Self::Variant) -> &'static [(&'static str, &'static str)];

    /// Brings the parameters that were not set by name into line with those that pick a preset.
    #[doc(hidden)]
    fn apply_presets(variant: Self::Variant, params: &mut Params);

    #[doc(hidden)]
    fn advisor(variant: Self::Variant, params: &Params) -> Self::Advisor;

    /// What `rule` does.
    #[doc(hidden)]
    fn advise(advisor: &Self::Advisor, kernel: Kernel, view: &View<'_, Self>) -> Self::Action;

    /// Lists the actions worth searching; none, where `rule` should decide.
    #[doc(hidden)]
    fn shortlist(
        advisor: &Self::Advisor,
        kernel: Kernel,
        view: &View<'_, Self>,
        list: &mut Candidates<Self::Action>,
    );

    /// Whether the view is of the play of the cards.
    #[doc(hidden)]
    fn is_card_play(view: &View<'_, Self>) -> bool;

    /// The points that a fairly costly mistake loses the seat to move.
    #[doc(hidden)]
    fn stake(view: &View<'_, Self>) -> f32;

    /// How many ordinary seats' worth rides on the seat to move.
    #[doc(hidden)]
    fn shares(_: &View<'_, Self>) -> usize {
        1
    }

    /// Adds `count` worlds to `drawn`, each as likely as the others' actions make it.
    #[doc(hidden)]
    fn draw(
        _: &Rollouts<Self>,
        _: &mut Self::Scratch,
        worlds: &Worlds<'_, Self>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<Self>,
    ) {
        drawn.extend((0..count).map(|_| worlds.draw(dice)));
    }

    /// The score of the view's seat in `world` under perfect play, where a search should use that.
    #[doc(hidden)]
    fn solve(_: &Rollouts<Self>, _: &mut Self::Scratch, _: &View<'_, Self>, _world: &Self) -> Option<i32> {
        None
    }

    /// Whether nothing is left of the deal but cards for the kernel to play.
    #[doc(hidden)]
    fn is_ready(&self) -> bool;

    /// Plays the cards of deals that are ready into the deals themselves, if the kernel can.
    #[doc(hidden)]
    fn finish_on_lanes(_: &Self::Advisor, _: Kernel, _: &mut [Self]) {}

    /// Plays out deals that are ready.
    #[doc(hidden)]
    fn roll_out(
        advisor: &Self::Advisor,
        kernel: Kernel,
        rollout: Rollout,
        deals: &[Self],
        seeds: &[u32],
        scores: &mut [Scores],
    );
}
