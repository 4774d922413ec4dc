//! What an analyst can be asked about a view or a hand.

use oudler_engine::{AnyGame, View, with_game};
use oudler_records::Fault;

use crate::analysed::Appraisal;
use crate::position::Position;
use crate::trial::ratings;
use crate::{Analysed, Analysis, Analyst, Holding, findings};

impl Analyst {
    /// Every legal action of a view, and where its unseen key cards lie. A seat that is not to move has
    /// no actions.
    pub fn position<G: Analysed>(&self, view: &View<'_, G>) -> Analysis {
        let mut position = Position::new(self, *view);
        let actions = ratings(position.measure(&position.actions()), true);
        let finalists = position.finalists(if view.legal().is_empty() { Vec::new() } else { G::plans(view) });
        let plans = ratings(position.measure(&finalists), true);
        Analysis { actions, plans, cards: position.whereabouts(), ..self.blank(view) }
    }

    /// What to do with a hand whose deal has only just begun.
    pub fn hand(&self, game: AnyGame, holding: &Holding) -> Result<Analysis, Fault> {
        with_game!(game, |G, variant| G::appraise(self, variant, holding))
    }

    /// An analysis of `view` with nothing rated yet.
    pub(crate) fn blank<G: Analysed>(&self, view: &View<'_, G>) -> Analysis {
        let (count, fitted_count) = G::hand_counts(view).unzip();
        Analysis {
            game: G::game_of(view.setup()).name(),
            seed: self.seed,
            worlds: self.worlds,
            seat: view.seat().index(),
            phase: view.phase_name(),
            hand: view.hand().iter().map(|card| card.to_string()).collect(),
            count,
            fitted_count,
            actions: Vec::new(),
            plans: Vec::new(),
            cards: Vec::new(),
            scene: findings::scene(view),
            plans_title: G::PLANS,
        }
    }
}
