//! Going through a whole deal.

use std::fmt;

use oudler_engine::{Seat, View};
use oudler_records::display::layout::columns;
use oudler_records::{Fault, Lang, say};
use serde::Serialize;

use crate::estimate::Estimate;
use crate::findings::{caveat, interval};
use crate::position::Position;
use crate::sample::effective;
use crate::trial::Trial;
use crate::{Analysed, Analyst, Assuming};

/// The mistakes that are displayed.
const SHOWN: usize = 10;
/// A smaller cost would be displayed as 0.0.
const LEAST_COST: f64 = 0.05;

/// The decisions of a deal that cost their seats points. It displays as a table of the worst.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The seed of the worlds.
    pub seed: u64,
    /// The bot that every seat was taken to bid and play as, spelled out in full.
    pub bot: String,
    /// How many worlds each action met.
    pub worlds: usize,
    /// How many independent worlds they are worth, at the least, in the mistakes.
    pub effective_worlds: usize,
    /// How many decisions had more than one legal action.
    pub decisions: usize,
    /// Those whose cost is clear of zero, costliest first.
    pub mistakes: Vec<Mistake>,
    #[serde(skip)]
    caveat: &'static str,
    #[serde(skip)]
    lang: Lang,
}

/// An action for which there was a better one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// How many actions came before it.
    pub at: usize,
    /// The seat that took it.
    pub seat: usize,
    /// The action, or a whole discard with spaces between its actions.
    pub played: String,
    /// The better one.
    pub better: String,
    /// The points that the seat could expect to lose by it.
    pub cost: Estimate,
    /// The two actions as a person reads them.
    #[serde(skip)]
    phrases: [String; 2],
}

impl Analyst {
    /// The costliest decisions, of one seat or of all, between the [positions](oudler_records::Record::positions)
    /// of a deal. Each is judged by what its seat could see.
    pub fn review<G: Analysed>(&self, positions: &[G], seat: Option<Seat>) -> Review {
        let review = |first: &G| self.assuming_net(G::variant_of(first.setup())).go_through(positions, seat);
        positions.first().map_or_else(|| self.empty_review(), review)
    }

    fn empty_review(&self) -> Review {
        let Self { seed, worlds, lang, .. } = *self;
        Review {
            seed,
            bot: String::new(),
            worlds,
            effective_worlds: worlds,
            decisions: 0,
            mistakes: Vec::new(),
            caveat: "",
            lang,
        }
    }
}

impl<G: Analysed> Assuming<G> {
    /// As [`Analyst::review`], for a deal of its bot's game and rules.
    pub fn review(&self, positions: &[G], seat: Option<Seat>) -> Result<Review, Fault> {
        positions
            .iter()
            .try_for_each(|deal| self.admit(deal.setup()))
            .map(|()| self.go_through(positions, seat))
    }

    /// Each seat is reviewed on a thread of its own.
    fn go_through(&self, positions: &[G], only: Option<Seat>) -> Review {
        let mut review = Review {
            bot: self.bot.to_string(),
            caveat: caveat(&self.bot, self.analyst.lang),
            ..self.analyst.empty_review()
        };
        let (steps, seats) = (&steps(positions), positions.first().map_or(0, G::seats));
        std::thread::scope(|scope| {
            let wanted = Seat::all(seats).filter(|&seat| only.is_none_or(|only| only == seat));
            let threads: Vec<_> = wanted.map(|seat| scope.spawn(move || self.follow(steps, seat))).collect();
            for thread in threads {
                let part = thread.join().expect("a review never panics");
                review.effective_worlds = review.effective_worlds.min(part.effective_worlds);
                review.decisions += part.decisions;
                review.mistakes.extend(part.mistakes);
            }
        });
        review.mistakes.sort_by(|a, b| b.cost.mean.total_cmp(&a.cost.mean).then(a.at.cmp(&b.at)));
        review
    }

    fn follow(&self, steps: &[(&G, G::Action)], seat: Seat) -> Review {
        let (mut review, mut at) = (self.analyst.empty_review(), 0);
        while let Some(&(deal, _)) = steps.get(at) {
            let wanted = |view: &View<'_, G>| view.legal().forced().is_none() && view.seat() == seat;
            let Some(view) = deal.view().filter(wanted) else {
                at += 1;
                continue;
            };
            let mut position = Position::new(self, view);
            // A discard is one decision, whatever the order of its cards.
            let whole = Some(G::plans(&view)).filter(|plans| {
                !G::is_rationed(&view) && plans.first().is_some_and(|plan| at + plan.len() <= steps.len())
            });
            let better = position.favourite(whole.unwrap_or_else(|| position.actions()));
            let played: Vec<_> = steps[at..at + better.len()].iter().map(|&(_, action)| action).collect();
            let length = played.len();
            if played != better {
                let trials = position.measure(&[played, better]);
                let (cost, [played, better]) =
                    (trials[0].behind(&trials[1]), [0, 1].map(|n| trials[n].label.clone()));
                let phrases = [0, 1].map(|n| trials[n].phrase.clone());
                let mistake = Mistake { at, seat: seat.index(), played, better, cost, phrases };
                if cost.low > Some(0.0) && cost.mean > LEAST_COST {
                    let worth = effective(review.worlds, trials.iter().map(Trial::sample));
                    review.effective_worlds = review.effective_worlds.min(worth);
                    review.mistakes.push(mistake);
                }
            }
            (at, review.decisions) = (at + length, review.decisions + 1);
        }
        review
    }
}

/// Each position with the action taken in it, as far as each follows from the one before.
fn steps<G: Analysed>(positions: &[G]) -> Vec<(&G, G::Action)> {
    let action = |before: &G, after: &G| {
        let mut replay = *before;
        let mut taken = after.history().skip(before.ply()).map(|(_, action)| action).peekable();
        let first = *taken.peek()?;
        (taken.all(|action| replay.play(action).is_ok()) && replay == *after).then_some(first)
    };
    positions.windows(2).map_while(|pair| Some((&pair[0], action(&pair[0], &pair[1])?))).collect()
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, worlds, effective_worlds, decisions, mistakes, caveat, lang, .. } = self;
        f.write_str(&say!(
            *lang,
            "Decisions with a choice: {decisions}. Clearly costly: {costly}.\n\n",
            "Décisions avec un choix : {decisions}. Nettement coûteuses : {costly}.\n\n",
            costly = mistakes.len()
        ))?;
        if !mistakes.is_empty() {
            let header = lang.pick(
                ["--at", "Seat", "Played", "Better", "Cost"],
                ["--at", "Joueur", "Joué", "Mieux", "Coût"],
            );
            let header = header.map(str::to_owned).to_vec();
            let row = |Mistake { at, seat, cost, phrases: [played, better], .. }: &Mistake| {
                let cost = interval(cost).replace('+', "");
                vec![at.to_string(), seat.to_string(), played.clone(), better.clone(), cost]
            };
            writeln!(
                f,
                "{}",
                columns(">><<>", [header].into_iter().chain(mistakes.iter().take(SHOWN).map(row)))
            )?;
        }
        let worth = if mistakes.is_empty() {
            String::new()
        } else {
            say!(
                *lang,
                ", worth {effective_worlds} independent ones",
                ", qui en valent {effective_worlds} indépendantes"
            )
        };
        f.write_str(&say!(
            *lang,
            "Points as each seat could expect them, with 95% intervals over {worlds} worlds{worth}; seed {seed}.\n{caveat}",
            "Points que chacun pouvait espérer, avec des intervalles à 95 % sur {worlds} répartitions{worth} ; graine {seed}.\n{caveat}"
        ))
    }
}
