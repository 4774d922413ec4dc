//! What an analyst can be asked about a view or a hand.

use oudler_engine::{AnyGame, DealError, View, with_game};
use oudler_records::Fault;

use crate::position::Position;
use crate::sample::effective;
use crate::trial::{Trial, ratings};
use crate::{Analysed, Analysis, Analyst, Assuming, Estimate, Holding, findings};

impl Analyst {
    /// Every legal action of a view, and where its unseen key cards lie. A seat that is not to move has
    /// no actions.
    pub fn position<G: Analysed>(&self, view: &View<'_, G>) -> Analysis {
        self.assuming_net(G::variant_of(view.setup())).rate(view)
    }

    /// What to do with a hand as far as its own seat has seen the deal.
    pub fn hand(&self, game: AnyGame, holding: &Holding) -> Result<Analysis, Fault> {
        with_game!(game, |G, variant| self.assuming_net::<G>(variant).hand(holding))
    }
}

impl<G: Analysed> Assuming<G> {
    /// As [`Analyst::position`], for a view of its bot's game and rules.
    pub fn position(&self, view: &View<'_, G>) -> Result<Analysis, Fault> {
        self.admit(view.setup()).map(|()| self.rate(view))
    }

    /// What the seat of `view` can expect from `plan`, which must be legal there.
    #[doc(hidden)]
    pub fn expect(&self, view: &View<'_, G>, plan: Vec<G::Action>) -> Estimate {
        ratings(Position::new(self, *view).measure(&[plan]), false)[0].score
    }

    pub(crate) fn admit(&self, setup: G::Setup) -> Result<(), Fault> {
        let game: AnyGame = self.bot.variant().into();
        let fault = || {
            DealError::Setup(format!("the bot is for {game}, and the deal is of another game or other rules"))
        };
        if G::game_of(setup) == game { Ok(()) } else { Err(fault().into()) }
    }

    pub(crate) fn rate(&self, view: &View<'_, G>) -> Analysis {
        let mut position = Position::new(self, *view);
        let actions = position.measure(&position.actions());
        let finalists = position.finalists(if view.legal().is_empty() { Vec::new() } else { G::plans(view) });
        let (plans, (cards, for_cards)) = (position.measure(&finalists), position.whereabouts());
        let for_scores = effective(self.analyst.worlds, actions.iter().chain(&plans).map(Trial::sample));
        let (actions, plans) = (ratings(actions, true), ratings(plans, true));
        Analysis { actions, plans, cards, effective_worlds: for_cards.min(for_scores), ..self.blank(view) }
    }

    /// As [`Analyst::hand`], in the game of its bot.
    pub fn hand(&self, holding: &Holding) -> Result<Analysis, Fault> {
        G::appraise(self, self.bot.variant(), holding)
    }

    /// An analysis of `view` with nothing rated yet.
    pub(crate) fn blank(&self, view: &View<'_, G>) -> Analysis {
        let ((count, fitted_count), lang) = (G::hand_counts(view).unzip(), self.analyst.lang);
        Analysis {
            game: G::game_of(view.setup()).name(),
            seed: self.analyst.seed,
            bot: self.bot.to_string(),
            worlds: self.analyst.worlds,
            effective_worlds: self.analyst.worlds,
            seat: view.seat().index(),
            phase: view.phase_name(),
            hand: view.hand().iter().map(|card| card.to_string()).collect(),
            count,
            fitted_count,
            actions: Vec::new(),
            plans: Vec::new(),
            cards: Vec::new(),
            scene: findings::scene(view, lang),
            plans_title: lang.pick(G::PLANS[0], G::PLANS[1]),
            lang,
            caveat: findings::caveat(&self.bot, lang),
        }
    }
}
