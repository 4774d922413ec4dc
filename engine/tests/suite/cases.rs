//! Deals with their right answers.

use oudler_engine::Set;
use serde::Deserialize;

use crate::subject::Subject;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) game: String,
    pub(crate) dealer: usize,
    pub(crate) rules: Option<String>,
    pub(crate) contract: Option<String>,
    pub(crate) contracts: Vec<String>,
    pub(crate) owed: [u8; 4],
    hands: Vec<Vec<String>>,
    actions: Vec<String>,
    scores: Vec<i32>,
    /// How many actions were legal before each one.
    choices: Vec<usize>,
}

impl Case {
    pub(crate) fn load(file: &str) -> Vec<Self> {
        let path = format!("{}/tests/cases/{file}.jsonl", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn dealt<G: Subject>(&self) -> G {
        let hands: Vec<Set<G::Card>> =
            self.hands.iter().map(|hand| hand.join(" ").parse().unwrap()).collect();
        G::from_hands(G::setup_of(self), &hands).unwrap()
    }

    fn after<G: Subject>(&self, actions: usize) -> G {
        let mut deal: G = self.dealt();
        for action in &self.actions[..actions] {
            deal.play(action.parse().unwrap()).unwrap_or_else(|why| panic!("{}: {action}: {why}", self.name));
        }
        deal
    }

    pub(crate) fn replay<G: Subject>(&self) -> G {
        self.after(self.actions.len())
    }
}

crate::for_every_game!(cases_replay_to_their_scores_and_choices, illegal_cases_name_the_broken_rule);

fn cases_replay_to_their_scores_and_choices<G: Subject>(game: &str) {
    let cases = Case::load(game);
    assert!(cases.len() > 20);
    for case in cases {
        let choices: Vec<_> = (0..case.actions.len()).map(|n| case.after::<G>(n).legal().len()).collect();
        assert_eq!(choices, case.choices, "{}", case.name);
        let deal: G = case.replay();
        assert_eq!(deal.scores().as_deref(), Some(&*case.scores), "{}", case.name);
        assert!(deal.history().map(|(_, action)| action.to_string()).eq(case.actions), "{}", case.name);
    }
}

fn illegal_cases_name_the_broken_rule<G: Subject>(game: &str) {
    let cases: Vec<_> = Case::load("illegal").into_iter().filter(|case| case.game == game).collect();
    assert!(cases.len() >= 5);
    for case in cases {
        let last = case.actions.len() - 1;
        let refusal = case.after::<G>(last).play(case.actions[last].parse().unwrap()).unwrap_err();
        assert_eq!(refusal.rule(), broken_rule(&case), "{}", case.name);
    }
}

fn broken_rule(case: &Case) -> &'static str {
    match (case.name.as_str(), case.game.as_str()) {
        ("a bid no higher than the last", _) => "higher-bid",
        ("a queen called without four kings", _) => "call",
        ("a king discarded" | "the Excuse discarded" | "an oudler discarded when a trump must go", _) => {
            "discard"
        }
        ("a trump discarded needlessly", _) => "discard-trump",
        ("a poignee of too few trumps", _) => "poignee-size",
        // This one shows the Excuse rightly, and then a second time.
        ("the Excuse shown while a trump is hidden", "tarot3") => "poignee-show",
        ("the Excuse shown while a trump is hidden", _) => "poignee-excuse",
        ("the called suit led", _) => "called-suit",
        ("a card from another hand", _) => "own-cards",
        ("a card that the trick does not allow", _) => "follow-suit",
        ("no trump played while holding one" | "no ruff while holding a trump", _) => "must-trump",
        ("a low trump while holding a higher", _) => "overtrump",
        ("a row opened at the wrong rank", _) => "open-row",
        ("a card that leaves a gap in its row", _) => "extend-row",
        ("a pass with a card to lay", _) => "must-lay",
        ("a double that is not open", _) => "double-once",
        ("an owed double withheld", _) => "owed-double",
        ("a heart led while holding another suit", _) => "heart-lead",
        (name, _) => panic!("no rule is listed for `{name}`"),
    }
}
