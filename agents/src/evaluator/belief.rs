//! Where the unseen cards are.

use oudler_engine::{Dice, Game, Worlds};

use crate::agent::AgentError;

/// A way to draw the worlds that a search plays in.
#[doc(alias("resampler", "determinizer"))]
pub trait Belief<G: Game>: Send {
    /// Called once for each decision, before its first [`draw`](Belief::draw), for which it may prepare:
    /// about `total` worlds will be drawn, a batch at a time, or fewer if the choice is settled early.
    fn begin(&mut self, _worlds: &Worlds<'_, G>, _dice: &mut Dice, _total: usize) -> Result<(), AgentError> {
        Ok(())
    }

    /// Appends to `drawn` exactly `count` of `worlds`, each as often as it believes in it. Any randomness
    /// must come from `dice`.
    fn draw(
        &mut self,
        worlds: &Worlds<'_, G>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<G>,
    ) -> Result<(), AgentError>;
}

impl<G: Game, B: Belief<G> + ?Sized> Belief<G> for Box<B> {
    fn begin(&mut self, worlds: &Worlds<'_, G>, dice: &mut Dice, total: usize) -> Result<(), AgentError> {
        (**self).begin(worlds, dice, total)
    }

    fn draw(
        &mut self,
        worlds: &Worlds<'_, G>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<G>,
    ) -> Result<(), AgentError> {
        (**self).draw(worlds, dice, count, drawn)
    }
}

/// The belief that every world which fits the view is as likely as the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uniform;

impl<G: Game> Belief<G> for Uniform {
    fn draw(
        &mut self,
        worlds: &Worlds<'_, G>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<G>,
    ) -> Result<(), AgentError> {
        drawn.extend((0..count).map(|_| worlds.draw(dice)));
        Ok(())
    }
}
