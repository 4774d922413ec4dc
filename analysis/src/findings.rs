//! What an analysis found, and how that reads.

use std::fmt;

use oudler_agents::{Playable, Spec};
use oudler_engine::View;
use oudler_records::display::layout::{by_seat, columns};
use oudler_records::display::{Displayed, house};
use oudler_records::faces::sorted_hand;
use oudler_records::{Lang, say};
use serde::Serialize;

use crate::estimate::Estimate;

/// The plans that are displayed.
const SHOWN_PLANS: usize = 8;

/// One seat's choice, rated. It displays as tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Analysis {
    /// The game's name.
    pub game: &'static str,
    /// The seed of the worlds.
    pub seed: u64,
    /// The bot that every seat was taken to bid and play as, spelled out in full.
    pub bot: String,
    /// How many worlds each action met.
    pub worlds: usize,
    /// How many independent worlds they are worth. Those that are drawn by inference are somewhat alike.
    pub effective_worlds: usize,
    /// The seat to move.
    pub seat: usize,
    /// The phase, as the bot protocol names it.
    pub phase: &'static str,
    /// The seat's cards.
    pub hand: Vec<String>,
    /// The hand's reference count, in Tarot's auction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<i32>,
    /// Its fitted count, the scale on which `rule` bids by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted_count: Option<i32>,
    /// Every legal action, best first.
    pub actions: Vec<Rating>,
    /// The best runs of actions that make one choice: whole discards, or a contract with its suit or rank.
    pub plans: Vec<Rating>,
    /// The unseen cards that matter most.
    pub cards: Vec<Whereabouts>,
    #[serde(skip)]
    pub(crate) scene: String,
    #[serde(skip)]
    pub(crate) plans_title: &'static str,
    #[serde(skip)]
    pub(crate) caveat: &'static str,
    #[serde(skip)]
    pub(crate) lang: Lang,
}

/// What an action is worth to the seat that takes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The action, or a plan's actions with spaces between them.
    pub action: String,
    /// The seat's score for the whole deal.
    pub score: Estimate,
    /// For a Barbu contract, what any hand scores in it on average. Contracts are ranked by the difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usual: Option<f64>,
    /// How far it falls short of the best. Both met the same worlds, so this is surer than the scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<Estimate>,
    /// In Tarot, the share of worlds in which the seat is then the taker, if it has the highest bid so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taken: Option<f64>,
    /// The share of those in which it comes out ahead, unless they are too few to tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made: Option<f64>,
    /// The action as a person reads it.
    #[serde(skip)]
    pub(crate) phrase: String,
}

/// Where an unseen card probably lies.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Whereabouts {
    /// The card.
    pub card: String,
    /// The chance that each seat holds it.
    pub seats: Vec<f64>,
    /// The chance that it lies face down, in the chien or the discard.
    pub aside: f64,
    /// The card as a person reads it.
    #[serde(skip)]
    pub(crate) face: String,
}

pub(crate) fn scene<G: Displayed>(view: &View<'_, G>, lang: Lang) -> String {
    let (seat, hand) = (view.seat(), sorted_hand::<G>(view.hand(), lang));
    let hand = if view.legal().is_empty() {
        say!(
            lang,
            "Seat {seat} has nothing to decide, and holds  {hand}",
            "Le joueur {seat} n'a rien à décider, et a  {hand}"
        )
    } else {
        say!(lang, "Seat {seat} is to move, with  {hand}", "Le joueur {seat} doit jouer, avec  {hand}")
    };
    house::<G>(view.setup(), lang)
        + &String::from_iter(G::situation(view, lang).into_iter().chain([hand]).map(|line| line + "\n"))
}

/// A last line for a bot whose figures are less sure than they look.
pub(crate) fn caveat<G: Playable>(bot: &Spec<G>, lang: Lang) -> &'static str {
    if !bot.is_thorough() {
        lang.pick(
            "This bot's belief is rougher than the default, so these figures may not come true.\n",
            "Ce robot imagine les mains plus grossièrement que d'ordinaire : ces chiffres sont moins sûrs.\n",
        )
    } else if bot.is_learned() {
        lang.pick(
            "The network judges each world, and the intervals leave out its own error.\n",
            "Le réseau juge chaque répartition, et les intervalles ne couvrent pas sa propre erreur.\n",
        )
    } else {
        ""
    }
}

pub(crate) fn interval(estimate: &Estimate) -> String {
    format!(
        "{:+.1}{}",
        estimate.mean,
        estimate.margin().map_or(String::new(), |margin| format!(" ± {margin:.1}"))
    )
}

fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "-".to_owned(),
        ..1.0 => "<1%".to_owned(),
        share if share > 99.0 && share < 100.0 => ">99%".to_owned(),
        share => format!("{share:.0}%"),
    }
}

/// A table of `ratings`, with only the columns that say something.
fn rating_table(title: &str, ratings: &[Rating], lang: Lang) -> String {
    type Column = (&'static str, fn(&Rating) -> Option<String>);
    let all: [Column; 5] = [
        ("Score", |rating| Some(interval(&rating.score))),
        (lang.pick("Usual", "Habituel"), |rating| rating.usual.map(|usual| format!("{usual:+.1}"))),
        (lang.pick("Against the best", "Face au meilleur"), |rating| {
            rating.loss.filter(|loss| loss.mean > 0.0).map(|loss| interval(&loss.reversed()))
        }),
        (lang.pick("Made", "Réussi"), |rating| {
            rating.made.map(|made| if made > 0.0 { percent(made) } else { "0%".to_owned() })
        }),
        (lang.pick("Outbid", "Surenchéri"), |rating| {
            rating.taken.filter(|&taken| taken < 1.0).map(|taken| percent(1.0 - taken))
        }),
    ];
    let shown = all.iter().filter(|(_, cell)| ratings.iter().any(|rating| cell(rating).is_some()));
    let header = [title].into_iter().chain(shown.clone().map(|(name, _)| *name)).map(str::to_owned).collect();
    let row = |rating: &Rating| {
        let cells = shown.clone().map(|(_, cell)| cell(rating).unwrap_or_default());
        [rating.phrase.clone()].into_iter().chain(cells).collect()
    };
    columns("<>>>>>", [header].into_iter().chain(ratings.iter().map(row)))
}

impl Analysis {
    /// The few best choices, each of which is whole where a part of one would say little.
    #[doc(hidden)]
    pub fn best(&self, count: usize) -> &[Rating] {
        let is_rationed = self.actions.iter().any(|rating| rating.usual.is_some());
        let ratings = if self.plans.is_empty() || is_rationed { &self.actions } else { &self.plans };
        &ratings[..count.min(ratings.len())]
    }

    pub(crate) fn hint(&self, count: usize) -> String {
        rating_table(self.lang.pick("Hint", "Conseil"), self.best(count), self.lang)
    }

    fn whereabouts(&self) -> String {
        let any_aside = self.cards.iter().any(|card| card.aside > 0.0);
        let mut header = by_seat(self.cards[0].seats.len(), self.lang.pick("Unseen", "Cachée"), self.lang);
        header.extend(any_aside.then(|| say!(self.lang, "Face down", "Chien ou écart")));
        let row = |card: &Whereabouts| {
            let shares = card.seats.iter().copied().chain(any_aside.then_some(card.aside));
            [card.face.clone()].into_iter().chain(shares.map(percent)).collect()
        };
        columns("<>>>>>>", [header].into_iter().chain(self.cards.iter().map(row)))
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lang, seat, worlds, effective_worlds, seed, .. } = *self;
        f.write_str(&self.scene)?;
        if let Some((reference, fitted)) = self.count.zip(self.fitted_count) {
            f.write_str(&say!(
                lang,
                "The hand's reference count is {reference}, and its fitted count is {fitted}.\n",
                "La main vaut {reference} au compte des clubs, et {fitted} au compte ajusté.\n"
            ))?;
        }
        let plans = &self.plans[..self.plans.len().min(SHOWN_PLANS)];
        for (title, ratings) in [(lang.pick("Action", "Choix"), &self.actions[..]), (self.plans_title, plans)]
        {
            if !ratings.is_empty() {
                write!(f, "\n{}", rating_table(title, ratings, lang))?;
            }
        }
        if !self.cards.is_empty() {
            write!(f, "\n{}", self.whereabouts())?;
        }
        if self.actions.iter().any(|rating| rating.usual.is_some()) {
            f.write_str(lang.pick(
                "\nEach contract gets its turn, so they are ranked by the score over the usual one.\n",
                "\nChaque contrat aura son tour : ils sont classés par leur gain sur le score habituel.\n",
            ))?;
        }
        f.write_str(&say!(
            lang,
            "\nPoints for seat {seat}, with 95% intervals over {worlds} worlds, worth {effective_worlds} independent ones; seed {seed}.\n",
            "\nPoints du joueur {seat}, avec des intervalles à 95 % sur {worlds} répartitions, qui en valent {effective_worlds} indépendantes ; graine {seed}.\n"
        ))?;
        f.write_str(self.caveat)
    }
}
