//! What matters in a position of Barbu, and how a hand on its own becomes one.

use oudler_engine::barbu::{Action, Barbu, Card, CardSet, Contract, Phase, Rank, SEATS, Setup, Variant};
use oudler_engine::{Game, Seat, Suit, View};
use oudler_records::display::house;
use oudler_records::faces::sorted_hand;
use oudler_records::{Fault, read_contract, say};

use crate::analysed::Appraisal;
use crate::holding::Seen;
use crate::position::Position;
use crate::trial::{Trial, ratings};
use crate::{Analysis, Assuming, Holding};

impl Appraisal for Barbu {
    const PLANS: [&str; 2] = ["Best suits and ranks", "Meilleurs atouts et rangs"];

    fn plans(view: &View<'_, Self>) -> Vec<Vec<Action>> {
        let suits = Suit::ALL.iter().map(|&suit| [Action::Contract(Contract::Trumps), Action::Trump(suit)]);
        let ranks = Rank::ALL.iter().map(|&rank| [Action::Contract(Contract::Dominoes), Action::Rank(rank)]);
        suits.chain(ranks).filter(|plan| view.legal().contains(plan[0])).map(Vec::from).collect()
    }

    fn key_cards(view: &View<'_, Self>) -> CardSet {
        let top = |suit, count| {
            (view.unseen() & CardSet::of_suit(suit)).iter().rev().take(count).collect::<CardSet>()
        };
        let masters = Suit::ALL.iter().flat_map(|&suit| top(suit, 1)).collect();
        let queens = CardSet::of_rank(Rank::Queen);
        match (view.rows(), view.trump(), view.contract()) {
            (Some(rows), ..) => rows.open(),
            (_, Some(trump), _) => masters | top(trump, 3),
            (.., Some(Contract::NoHearts)) => top(Suit::Hearts, 4),
            (.., Some(Contract::NoQueens)) => queens,
            (.., Some(Contract::Barbu)) => top(Suit::Hearts, 1).with(Card::BARBU),
            (.., Some(Contract::Salad)) => queens.with(Card::BARBU),
            _ => masters,
        }
    }

    fn declarer(&self) -> Option<Seat> {
        (self.public().phase() >= Phase::Double).then(|| self.setup().first())
    }

    fn is_rationed(view: &View<'_, Self>) -> bool {
        view.phase() == Phase::Contract
    }

    fn appraise(analyst: &Assuming<Self>, variant: Variant, holding: &Holding) -> Result<Analysis, Fault> {
        if holding.chien.is_some() || holding.call.is_some() {
            return Err(Fault::Cards("Barbu has no chien and no call".to_owned()));
        }
        let dealer = Seat::new(SEATS - 1);
        let opening = Setup::opening(variant, dealer)?;
        let mut seen = holding.read::<Self>(opening, analyst.analyst.lang)?;
        let contract =
            holding.contract.as_deref().map(|name| read_contract::<Self, _>(name, variant.contracts()));
        let setup = match (variant, contract.transpose()?) {
            (Variant::Short, Some(contract)) => Setup::short(dealer, contract)?,
            (Variant::Short, None) if seen.actions.is_empty() && seen.seat.is_none() => {
                return each_contract(analyst, dealer, &seen);
            }
            (Variant::Short, None) => return Err(Fault::Missing("contract")),
            (_, contract) => {
                seen.actions.splice(..0, contract.map(Action::Contract));
                opening
            }
        };
        let imagined = seen.imagine(Self::scored(setup, &analyst.analyst.scoring))?;
        let analysis = analyst.rate(&imagined.view());
        Ok(Analysis {
            cards: if imagined.view().played().is_empty() { Vec::new() } else { analysis.cards },
            ..analysis
        })
    }
}

/// The short game offers no choice of contract, but a hand still suits some better than others.
fn each_contract(analyst: &Assuming<Barbu>, dealer: Seat, seen: &Seen<Barbu>) -> Result<Analysis, Fault> {
    let (lang, hand) = (analyst.analyst.lang, sorted_hand::<Barbu>(seen.hand, analyst.analyst.lang));
    let imagine =
        |contract| seen.imagine(Barbu::scored(Setup::short(dealer, contract)?, &analyst.analyst.scoring));
    let trial = |&contract: &Contract| {
        let imagined = imagine(contract)?;
        let mut position = Position::new(analyst, imagined.view());
        let trial =
            position.measure(&[Vec::new()]).remove(0).named::<Barbu>(&[Action::Contract(contract)], lang);
        Ok(Trial { usual: Some(position.usual(&[])), ..trial })
    };
    let contracts = Variant::Short.contracts().iter().map(trial).collect::<Result<Vec<Trial>, Fault>>()?;
    let suite = imagine(Contract::Suite)?;
    let mut position = Position::new(analyst, suite.view());
    Ok(Analysis {
        phase: Phase::Contract.name(),
        actions: ratings(contracts, false),
        plans: ratings(position.measure(&position.actions()), true),
        scene: house::<Barbu>(suite.view().setup(), lang)
            + &say!(lang, "Seat 0 moves first, with  {hand}\n", "Le joueur 0 commence, avec  {hand}\n"),
        plans_title: lang.pick("In the suite", "À la réussite"),
        ..analyst.blank(&suite.view())
    })
}
