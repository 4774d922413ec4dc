//! What matters in a position of Tarot, and how a hand on its own becomes one.

use oudler_agents::Spec;
use oudler_agents::tarot::bid::Bidding;
use oudler_agents::tarot::reference_count;
use oudler_engine::tarot::{Action, Card, CardSet, Contract, Phase, Rules, Setup, Tarot, Variant};
use oudler_engine::{Game, Seat, View};
use oudler_records::{Fault, read_action};

use super::discards::discards;
use crate::analysed::Appraisal;
use crate::holding::{imagine, pile, view};
use crate::position::Position;
use crate::{Analysis, Assuming, Holding};

impl Appraisal for Tarot {
    const PLANS: &str = "Best discards";
    const ROLES: [&str; 3] = ["taker", "defender", "against sans or contre"];

    fn plans(view: &View<'_, Self>) -> Vec<Vec<Action>> {
        if view.phase() != Phase::Discard {
            return Vec::new();
        }
        let ways = discards(view.hand(), view.hand().len() - view.variant().hand_size());
        ways.into_iter().map(|cards| cards.into_iter().map(Action::Discard).collect()).collect()
    }

    fn key_cards(view: &View<'_, Self>) -> CardSet {
        let masters = (view.unseen() & CardSet::TRUMPS).iter().rev().take(2);
        CardSet::OUDLERS | CardSet::KINGS | masters.chain(view.called()).collect()
    }

    fn hand_counts(view: &View<'_, Self>) -> Option<(i32, i32)> {
        (view.phase() == Phase::Bid).then(|| counts(view.variant(), view.hand())).flatten()
    }

    fn declarer(&self) -> Option<Seat> {
        self.public().bid().map(|(taker, _)| taker)
    }

    fn is_high_stakes(&self) -> bool {
        self.public().bid().is_some_and(|(_, contract)| !contract.takes_chien())
    }

    fn is_taker(&self, seat: Seat) -> bool {
        self.declarer() == Some(seat)
    }

    fn appraise(analyst: &Assuming<Self>, variant: Variant, holding: &Holding) -> Result<Analysis, Fault> {
        let setup = Setup::new(variant, Seat::new(variant.seats() - 1))?;
        let (hand, bids) = (holding.dealt::<Self>(setup)?, holding.earlier::<Self>()?);
        if variant.rules() == Rules::Fft && hand - CardSet::PLAIN == Card::PETIT.into() {
            return Err(Fault::Cards("the petit is the hand's only trump, so the deal is void".to_owned()));
        } else if bids.len() >= variant.seats() {
            return Err(Fault::shape("after", format!("at most {} bids", variant.seats() - 1)));
        }
        let deal = match &holding.chien {
            Some(chien) => {
                let chien = pile::<Self>("the chien", chien, variant.chien_size(), setup)?;
                if hand.intersects(chien) {
                    return Err(Fault::Cards(format!("in both the hand and the chien: {}", hand & chien)));
                }
                imagine(setup, &auction(analyst, holding, setup, hand, bids)?, hand | chien, chien)?
            }
            None if holding.contract.is_some() || holding.call.is_some() => {
                return Err(Fault::Missing("chien"));
            }
            None => imagine::<Self>(setup, &bids, hand, CardSet::EMPTY)?,
        };
        let analysis = analyst.rate(&view(&deal));
        // With a chien the question is the whole discard, and not its first card.
        let actions = if holding.chien.is_some() { Vec::new() } else { analysis.actions };
        let (count, fitted_count) = counts(variant, hand).unzip();
        Ok(Analysis { actions, cards: Vec::new(), count, fitted_count, ..analysis })
    }
}

fn counts(variant: Variant, hand: CardSet) -> Option<(i32, i32)> {
    let fitted = Bidding::of(&Spec::parse(variant, "rule").ok()?)?.count;
    Some((reference_count(hand), fitted.of(hand).toward(Contract::Garde)))
}

/// The earlier `bids`, and then all that comes before the hand sees the chien.
fn auction(
    analyst: &Assuming<Tarot>,
    holding: &Holding,
    setup: Setup,
    hand: CardSet,
    mut bids: Vec<Action>,
) -> Result<Vec<Action>, Fault> {
    let seats = setup.variant().seats();
    match holding.contract.as_deref().map_or(Ok(Action::Bid(Contract::Garde)), read_action::<Tarot>)? {
        bid @ Action::Bid(contract) if contract.takes_chien() => bids.push(bid),
        _ => return Err(Fault::shape("contract", "petite or garde, since no other takes the chien")),
    }
    bids.resize(seats, Action::Pass);
    match (&holding.call, seats) {
        (Some(call), 5) => {
            bids.push(read_action::<Tarot>(&format!("call:{call}")).or_else(|_| read_action::<Tarot>(call))?)
        }
        (Some(_), _) => return Err(Fault::shape("call", "left out unless there are five players")),
        (None, 5) => {
            let deal = imagine::<Tarot>(setup, &bids, hand, CardSet::EMPTY)?;
            let mut position = Position::new(analyst, view(&deal));
            bids.extend(position.favourite(position.actions()));
        }
        (None, _) => {}
    }
    Ok(bids)
}
