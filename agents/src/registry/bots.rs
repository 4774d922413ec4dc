//! The list of built-in bots.

use oudler_engine::{Dice, Game, View};

use super::networks;
use super::recipe::{Budget, Recipe};
use crate::agent::{Agent, AgentError, must_move};
use crate::evaluator::Evaluator;
use crate::param::{Param, Params};
use crate::search::{Ismcts, Pimc, Search};

/// A built-in bot, before its parameters are set.
#[derive(Clone, Copy)]
pub(super) struct Bot<G: Game> {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) chooser: Chooser<G>,
    /// For `best` and `master`.
    budget: Option<Budget>,
}

impl<G: Game> Bot<G> {
    /// Brings the parameters that were not set by name into line with those that were.
    pub(super) fn apply_presets(&self, recipe: &dyn Recipe<G>, params: &mut Params) {
        self.budget.into_iter().for_each(|budget| budget.apply(recipe, params));
        recipe.apply_presets(params);
        networks::apply_presets(params);
    }
}

/// How a bot chooses.
#[derive(Clone, Copy)]
pub(super) enum Chooser<G: Game> {
    Random,
    /// By the linear policy alone.
    Policy,
    /// By a network alone.
    Net,
    /// By another bot at each stage.
    Mix,
    Search(fn(&Params, Evaluator<G>) -> Box<dyn Search<G>>),
}

/// The bots of one variant of a game.
pub struct Roster<'a, G: Game> {
    recipe: Option<&'a dyn Recipe<G>>,
    list: List<G>,
}

/// Gives each bot with its default parameters.
type List<G> = fn(Option<&dyn Recipe<G>>) -> Vec<(Bot<G>, Params)>;

/// `random` alone.
impl<G: Game> Default for Roster<'_, G> {
    fn default() -> Self {
        Self { recipe: None, list }
    }
}

impl<'a, G: Game> Roster<'a, G> {
    /// `random`, and `rule` and the searches by `recipe`.
    pub(super) fn of(recipe: &'a dyn Recipe<G>) -> Self {
        Self { recipe: Some(recipe), list }
    }

    pub(super) fn bots(&self) -> Vec<(Bot<G>, Params)> {
        (self.list)(self.recipe)
    }

    /// The recipe, for work that needs more than `random`.
    pub(super) fn recipe(&self) -> &'a dyn Recipe<G> {
        self.recipe.expect("the game has a rule bot")
    }
}

fn list<G: Game>(recipe: Option<&dyn Recipe<G>>) -> Vec<(Bot<G>, Params)> {
    let bot = |name, about, chooser, mut params| {
        networks::apply_presets(&mut params);
        (Bot { name, about, chooser, budget: None }, params)
    };
    let random =
        bot("random", "any legal action, each as likely as the next", Chooser::Random, Params::new([]));
    let Some(recipe) = recipe else { return vec![random] };
    let champion = |name, about, budget| {
        let bot = Bot { name, about, chooser: Chooser::Search(pimc), budget: Some(budget) };
        let mut params = pimc_params(recipe);
        bot.apply_presets(recipe, &mut params);
        (bot, params)
    };
    vec![
        random,
        bot(
            "rule",
            "bids by a count and plays by weighted techniques, with no search",
            Chooser::Policy,
            Params::new(recipe.rule_params()),
        ),
        bot(
            "net",
            "a learned policy in every phase, with no search",
            Chooser::Net,
            Params::new([networks::weights(recipe.networks())]),
        ),
        bot(
            "pimc",
            "determinized Monte Carlo: plays each candidate out in the same sampled worlds",
            Chooser::Search(pimc),
            pimc_params(recipe),
        ),
        bot(
            "ismcts",
            "information-set Monte Carlo tree search, with the policy as its prior",
            Chooser::Search(ismcts),
            ismcts_params(recipe),
        ),
        champion(
            "best",
            "pimc with the network, at its strongest for about a millisecond a move",
            Budget::Best,
        ),
        champion("master", "the same for twenty times as long", Budget::Master),
        bot(
            "mix",
            "another bot for each stage of a deal",
            Chooser::Mix,
            Params::new([
                Param::bot("bid", "who bids, or in Barbu says all that comes before the first card"),
                Param::bot("prepare", "who calls, discards and announces a chelem, in Tarot"),
                Param::bot("play", "who plays the cards, and shows poignées"),
            ]),
        ),
    ]
}

/// `random`: the floor that every other bot is measured from.
pub(super) struct Random;

impl<G: Game> Agent<G> for Random {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        must_move(view)?;
        Ok(view.legal().choose(&mut Dice::new(seed)).ok_or("a seat to move has a legal action")?)
    }
}

/// A search's `own` parameters, then those that every search has, then the game's.
pub(super) fn search_params<G: Game>(recipe: &dyn Recipe<G>, own: Vec<Param>) -> Params {
    let common = vec![
        Param::choice("rollout", &["policy", "random"], "how the cards are played in a simulated deal"),
        Param::choice("phases", &["play", "all"], "search the card play alone, or the choices before it too"),
    ];
    let learned = [networks::search_params(), vec![networks::weights(recipe.networks())]].concat();
    Params::new([own, common, recipe.search_params(), recipe.rule_params(), learned].concat())
}

fn pimc_params<G: Game>(recipe: &dyn Recipe<G>) -> Params {
    let own = vec![
        Param::integer(
            "worlds",
            Pimc::<G>::WORLDS,
            (1, 1_000_000),
            "worlds that each candidate is played out in",
        ),
        Param::real(
            "drop",
            0.0,
            (0.0, 10.0),
            "drop a candidate this many standard errors behind, and share out its worlds; 0 never",
        ),
        Param::integer(
            "glance",
            Pimc::<G>::GLANCE,
            (2, 1000),
            "the fewest worlds on which a candidate is dropped",
        )
        .formerly("32"),
        Param::real(
            "slack",
            0.0,
            (0.0, 100.0),
            "drop a candidate too if it can hardly gain this many points",
        )
        .formerly("0"),
        Param::real(
            "focus",
            0.0,
            (0.0, 10.0),
            "extra worlds, as a multiple, for each further share that a taker stands to win",
        ),
        Param::real(
            "prior",
            Pimc::<G>::PRIOR,
            (0.0, 100.0),
            "how much the policy's logit counts beside the rollouts",
        ),
    ];
    search_params(recipe, [own, recipe.pimc_params()].concat())
}

fn pimc<G: Game>(params: &Params, evaluator: Evaluator<G>) -> Box<dyn Search<G>> {
    let search = Pimc::new(evaluator).worlds(params.integer("worlds") as usize).prior(params.real("prior"));
    Box::new(
        search
            .drop_behind(params.real("drop"))
            .glance(params.integer("glance") as usize)
            .slack(params.real("slack"))
            .focus(params.real("focus"))
            .all_phases(params.is("phases", "all")),
    )
}

fn ismcts_params<G: Game>(recipe: &dyn Recipe<G>) -> Params {
    let own = vec![
        Param::integer(
            "iterations",
            Ismcts::<G>::ITERATIONS,
            (1, 1_000_000),
            "walks down the tree, each ending in a rollout",
        ),
        Param::real(
            "exploration",
            Ismcts::<G>::EXPLORATION,
            (0.0, 100.0),
            "how readily little-tried actions are tried, in units of the reward scale",
        ),
        Param::real(
            "prior",
            Ismcts::<G>::PRIOR,
            (0.0, 10.0),
            "how strongly the policy steers the seat's own exploration; 0 not at all",
        ),
        Param::real("trust", Ismcts::<G>::TRUST, (0.0, 10.0), "the same for the other seats"),
    ];
    search_params(recipe, own)
}

fn ismcts<G: Game>(params: &Params, evaluator: Evaluator<G>) -> Box<dyn Search<G>> {
    let search = Ismcts::new(evaluator).iterations(params.integer("iterations") as usize);
    let search = search.exploration(params.real("exploration")).prior(params.real("prior"));
    Box::new(search.trust(params.real("trust")).all_phases(params.is("phases", "all")))
}

#[cfg(test)]
mod tests {
    use oudler_engine::barbu::Barbu;

    #[test]
    fn a_game_without_a_recipe_has_random_alone() {
        assert!(super::Roster::<Barbu>::default().bots().iter().map(|(bot, _)| bot.name).eq(["random"]));
    }
}
