//! Tarot's parts, put together.

use oudler_engine::tarot::{Action, Phase, Setup, Tarot};
use oudler_engine::{BySeat, Dice, Game, View};

use super::{evidence, opening, play, practice, value};
use crate::heuristic::tarot::{plain_choice, repeats};
use crate::neural::encoding::{Beliefs, Encoded, Evidence, Forecast, Origin};
use crate::neural::inputs::{Batch, Part};

impl Encoded for Tarot {
    const PARTS: &'static [Part] = &[opening::PART, play::PART, value::PART, evidence::BELIEF.part];
    const BELIEF: Beliefs = evidence::BELIEF;

    #[inline(always)]
    fn candidates(view: &View<'_, Self>, actions: &mut Vec<Action>) {
        let (plain, repeats) = (plain_choice(view), repeats(view.legal().cards(), view));
        for action in view.legal().iter() {
            let is_kept = match action {
                Action::Poignee(_) => true,
                _ if plain.is_some() => plain == Some(action),
                Action::Play(card) | Action::Discard(card) => !repeats.contains(card),
                _ => true,
            };
            if is_kept {
                actions.push(action);
            }
        }
    }

    #[inline(always)]
    fn encode_choice(view: &View<'_, Self>, actions: &[Action], batch: &mut Batch) -> &'static Part {
        if view.is_card_play() {
            play::encode(view, actions, batch);
            &play::PART
        } else {
            opening::encode(view, actions, batch);
            &opening::PART
        }
    }

    #[inline(always)]
    fn is_quiet(&self) -> bool {
        let public = self.public();
        public.phase() == Phase::Play && public.trick().cards().is_empty() && public.tricks_left() > 1
    }

    #[inline(always)]
    fn encode_deal(&self, batch: &mut Batch) -> &'static Part {
        value::encode(self, batch);
        &value::PART
    }

    #[inline(always)]
    fn forecast(&self, answers: &Forecast) -> Forecast {
        value::forecast(self, answers)
    }

    fn answers(&self, forecast: &Forecast) -> Forecast {
        value::answers(self, forecast)
    }

    #[inline(always)]
    fn result(&self) -> Forecast {
        value::result(self)
    }

    #[inline(always)]
    fn expected_scores(&self, forecast: &Forecast) -> BySeat<f32> {
        value::expected_scores(self, forecast)
    }

    fn chance_made(&[made, ..]: &Forecast) -> f32 {
        (1.0 + made) / 2.0
    }

    fn evidence(view: &View<'_, Self>) -> Evidence {
        evidence::evidence(view)
    }

    fn practice(setup: Setup, dice: &mut Dice) -> (Self, Origin) {
        practice::practice(setup, dice)
    }

    fn emphasis(view: &View<'_, Self>, origin: Origin) -> f64 {
        practice::emphasis(view, origin)
    }
}
