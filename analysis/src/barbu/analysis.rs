//! What matters in a position of Barbu, and how a hand on its own becomes one.

use oudler_engine::barbu::{Action, Barbu, Card, CardSet, Contract, Phase, Rank, SEATS, Setup, Variant};
use oudler_engine::{Game, Seat, Suit, View};
use oudler_records::display::faces::sorted_hand;
use oudler_records::{Fault, choice};

use crate::analysed::Appraisal;
use crate::holding::{imagine, view};
use crate::position::Position;
use crate::trial::{Trial, ratings};
use crate::{Analysis, Assuming, Holding};

impl Appraisal for Barbu {
    const PLANS: &str = "Best suits and ranks";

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
        let (dealer, mut history) = (Seat::new(SEATS - 1), holding.earlier::<Self>()?);
        let opening = Setup::opening(variant, dealer)?;
        let hand = holding.dealt::<Self>(opening)?;
        let contract = holding.contract.as_deref().map(|name| choice("contract", name, variant.contracts()));
        let setup = match (variant, contract.transpose()?) {
            (Variant::Short, Some(contract)) => Setup::short(dealer, contract)?,
            (Variant::Short, None) if history.is_empty() => return each_contract(analyst, dealer, hand),
            (Variant::Short, None) => return Err(Fault::Missing("contract")),
            (_, contract) => {
                history.splice(..0, contract.map(Action::Contract));
                opening
            }
        };
        let deal = imagine::<Self>(setup, &history, hand, CardSet::EMPTY)?;
        Ok(Analysis { cards: Vec::new(), ..analyst.rate(&view(&deal)) })
    }
}

/// The short game offers no choice of contract, but a hand still suits some better than others.
fn each_contract(analyst: &Assuming<Barbu>, dealer: Seat, hand: CardSet) -> Result<Analysis, Fault> {
    let deal = |contract| imagine::<Barbu>(Setup::short(dealer, contract)?, &[], hand, CardSet::EMPTY);
    let trial = |&contract: &Contract| {
        let deal = deal(contract)?;
        let mut position = Position::new(analyst, view(&deal));
        let trial = position.measure(&[Vec::new()]).remove(0).named::<Barbu>(&[Action::Contract(contract)]);
        Ok(Trial { usual: Some(position.usual(&[])), ..trial })
    };
    let contracts = Variant::Short.contracts().iter().map(trial).collect::<Result<Vec<Trial>, Fault>>()?;
    let suite = deal(Contract::Suite)?;
    let mut position = Position::new(analyst, view(&suite));
    Ok(Analysis {
        phase: Phase::Contract.name(),
        actions: ratings(contracts, false),
        plans: ratings(position.measure(&position.actions()), true),
        scene: format!("Seat 0 moves first, with  {}\n", sorted_hand::<Barbu>(hand)),
        plans_title: "In the suite",
        ..analyst.blank(&view(&suite))
    })
}
