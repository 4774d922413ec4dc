//! What matters in a position of Tarot, and how a hand on its own becomes one.

use oudler_agents::Spec;
use oudler_agents::tarot::bid::Bidding;
use oudler_agents::tarot::reference_count;
use oudler_engine::tarot::{Action, Card, CardSet, Contract, Phase, Rules, Setup, Tarot, Variant};
use oudler_engine::{Game, Seat, View};
use oudler_records::{Fault, read_contract};

use super::discards::discards;
use crate::analysed::Appraisal;
use crate::holding::Seen;
use crate::position::Position;
use crate::{Analysis, Assuming, Holding};

impl Appraisal for Tarot {
    const PLANS: [&str; 2] = ["Best discards", "Meilleurs écarts"];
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
        let setup =
            Self::scored(Setup::new(variant, Seat::new(variant.seats() - 1))?, &analyst.analyst.scoring);
        let mut seen = holding.read::<Self>(setup, analyst.analyst.lang)?;
        let (is_bid, has_terms) =
            (seen.actions.len() >= variant.seats(), holding.contract.is_some() || seen.call.is_some());
        if variant.rules() == Rules::Fft && seen.hand - CardSet::PLAIN == Card::PETIT.into() {
            return Err(Fault::Cards("the petit is the hand's only trump, so the deal is void".to_owned()));
        } else if is_bid && has_terms {
            return Err(Fault::shape(
                "after",
                "the one place for the contract and the call, once it has the whole auction",
            ));
        } else if has_terms && seen.chien.is_empty() {
            return Err(Fault::Missing("chien"));
        } else if !is_bid && !seen.chien.is_empty() {
            win_the_auction(analyst, holding, setup, &mut seen)?;
        }
        let imagined = seen.imagine(setup)?;
        let analysis = analyst.rate(&imagined.view());
        // With a chien in hand the question is the whole discard, and not its first card.
        let actions = if analysis.plans.is_empty() { analysis.actions } else { Vec::new() };
        let (count, fitted_count) = counts(variant, seen.hand).filter(|_| !is_bid).unzip();
        Ok(Analysis {
            actions,
            cards: if is_bid { analysis.cards } else { Vec::new() },
            count,
            fitted_count,
            ..analysis
        })
    }
}

fn counts(variant: Variant, hand: CardSet) -> Option<(i32, i32)> {
    let fitted = Bidding::of(&Spec::parse(variant, "rule").ok()?)?.count;
    Some((reference_count(hand), fitted.of(hand).toward(Contract::Garde)))
}

/// Adds the hand's own bid after the earlier ones, and then all that comes before it sees the chien.
fn win_the_auction(
    analyst: &Assuming<Tarot>,
    holding: &Holding,
    setup: Setup,
    seen: &mut Seen<Tarot>,
) -> Result<(), Fault> {
    let (seats, named) = (setup.variant().seats(), |name| read_contract::<Tarot, _>(name, Contract::ALL));
    let contract = holding.contract.as_deref().map_or(Ok(Contract::Garde), named)?;
    if !contract.takes_chien() {
        return Err(Fault::shape("contract", "petite or garde, since no other takes the chien"));
    }
    seen.seat = seen.seat.or(Some(Seat::new(seen.actions.len())));
    seen.actions.push(Action::Bid(contract));
    seen.actions.resize(seats, Action::Pass);
    match (seen.call, seats) {
        (Some(call), 5) => seen.actions.push(call),
        (Some(_), _) => return Err(Fault::shape("call", "left out unless there are five players")),
        (None, 5) => {
            let imagined = seen.imagine(setup)?;
            let mut position = Position::new(analyst, imagined.view());
            let calls =
                Some(position.actions()).filter(|calls| !calls.is_empty()).ok_or(Fault::Missing("call"))?;
            seen.actions.extend(position.favourite(calls));
        }
        (None, _) => {}
    }
    Ok(())
}
