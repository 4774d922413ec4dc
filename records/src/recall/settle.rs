//! Making a whole deal of a walk, and checking it against the rules.

use oudler_engine::{DealError, Dice, Illegal, Scoring, Seat, Set};

use super::matching::{Holder, bound, place};
use super::recalled::Recalled;
use super::walk::{Place, Step, Walk};
use crate::faces::face;
use crate::hands::chien_size;
use crate::text::excerpt;
use crate::{Fault, Lang, Notation};

/// The ways of making up cards that are tried. A matching cannot know of everything, such as a petit sec.
const TRIES: usize = 2000;

/// The deal as a seat knows it that was dealt `hand` and has seen `actions` and `chien`, and that seat. Unless it is
/// named, it is the next to move once the taker's unseen choices are over.
pub fn recall_seat<G: Notation>(
    setup: G::Setup,
    seat: Option<Seat>,
    [hand, chien]: [Set<G::Card>; 2],
    actions: &[G::Action],
) -> Result<(Recalled<G>, Seat), Fault> {
    let seats = G::game_of(setup).seats();
    let walk = |seat: Option<Seat>| {
        let hands = Seat::all(seats).map(|it| if Some(it) == seat { hand } else { Set::EMPTY });
        let mut walk = Walk::<G>::new(setup, hands.chain([chien]).collect());
        (1..).zip(actions).for_each(|(number, &action)| walk.take(action, Place::Action(number)));
        walk
    };
    let mut blind = walk(None);
    blind.supply(None, Place::Action(actions.len()));
    let seat = match seat.or(blind.deal.to_move()) {
        Some(seat) if !blind.is_stuck => Seat::checked(seat.index(), seats)?,
        _ => return blind.settle(None, None).and(Err(Fault::Cards("the deal is over".to_owned()))),
    };
    Ok((walk(Some(seat)).settle(None, None)?, seat))
}

/// A first step that breaks a rule, and the deal before it.
struct Slip<G>(usize, G, Illegal);

impl<G: Notation> Walk<G> {
    /// The deal, under any `scoring` in place of its own. Any `written` scores must be right under one of the two.
    pub(crate) fn settle(
        mut self,
        written: Option<&[i32]>,
        scoring: Option<&Scoring>,
    ) -> Result<Recalled<G>, Fault> {
        self.supply_the_unseen();
        let written = written.filter(|scores| !scores.is_empty());
        let mut recalled = self.fit(written.is_some() && self.steps.is_empty())?;
        let own = recalled.deal().scores();
        if let Some(scoring) = scoring {
            recalled.positions.iter_mut().for_each(|deal| *deal = deal.with_scoring(scoring));
        }
        match (written, recalled.deal().scores()) {
            (Some(written), Some(scores)) if written != &*scores && Some(written) != own.as_deref() => {
                let written = excerpt(&format!("{written:?}"));
                Err(Fault::Scores(format!("its scores are {written}, but the deal scores {scores:?}")))
            }
            (Some(_), None) => Err(Fault::Scores(format!(
                "it has scores, but the deal is not over after its {} actions",
                recalled.positions.len() - 1
            ))),
            _ => Ok(recalled),
        }
    }

    /// Places the cards that are still held or lie face down, and replays the deal. One that `is_void` has scores
    /// and no actions.
    fn fit(&self, is_void: bool) -> Result<Recalled<G>, Fault> {
        let (mut dice, [plain, any]) = (Dice::new(0), G::discardable());
        let mut choices =
            [Some(plain), Some(any), None].into_iter().map(|it| (self.holders(it), it.is_none()));
        let found = choices.find_map(|(holders, is_loose)| Some((self.dealt(holders, &mut dice)?, is_loose)));
        let (mut holders, is_loose) = found.ok_or(DealError::Impossible)?;
        let (sure, face_down) = (self.sure(&holders), bound(&holders, 1 << self.deal.seats()));
        let has_discard = G::chien_taker(self.deal.public()).is_some();
        let unseen = |holders: &[Holder<_>]| {
            if has_discard { holders[self.deal.seats()].has - face_down } else { Set::EMPTY }
        };
        let is_whole = sure == G::deck_of(self.deal.setup()) && unseen(&holders).is_empty();
        let guess = self.steps.iter().find(|step| step.is_implied && G::card_named(step.action).is_some());
        if let Some(seat) =
            guess.and_then(|step| step.seat).filter(|seat| !sure.includes(holders[seat.index()].has))
        {
            return Err(Fault::Cards(format!("list the cards of the poignée of {}", self.name(seat))));
        } else if let Some(voided) = is_void.then(|| self.voided(&holders, &mut dice)).flatten() {
            holders = voided;
        }
        let mut first_slip = None;
        for _ in 0..if is_whole { 1 } else { TRIES } {
            let (start, unseen) = (self.start(&holders, &mut dice)?, unseen(&holders));
            match self.replay(start, holders[start.seats()].has, unseen) {
                Ok(_) if self.is_stuck => break,
                Ok(positions) if is_whole || is_void || start.to_move().is_some() => {
                    return Ok(Recalled { positions, sure, unseen, names: self.names.clone() });
                }
                // No card that is made up can be what makes a move wrong.
                Err(slip) if start.to_move().is_some() && G::is_move(self.steps[slip.0].action) => {
                    first_slip = Some(slip);
                    break;
                }
                Err(slip) if first_slip.as_ref().is_none_or(|first: &Slip<G>| slip.0 > first.0) => {
                    first_slip = Some(slip)
                }
                _ => {}
            }
            holders = self.dealt(holders, &mut dice).ok_or(DealError::Impossible)?;
        }
        let is_named = !is_loose
            || holders.iter().all(|holder| sure.includes(holder.has))
            || self.deal.to_move().is_none();
        Err(first_slip.filter(|_| is_named).map_or(DealError::Impossible.into(), |slip| self.fault(slip)))
    }

    /// Each seat with room for the cards that it still holds, and last the cards face down. If an unseen discard is
    /// not kept to `discardable`, then what the play says of the hands is ignored too.
    fn holders(&self, discardable: Option<Set<G::Card>>) -> Vec<Holder<G::Card>> {
        let (public, seats) = (self.deal.public(), Seat::all(self.deal.seats()));
        let (deck, chien) = (G::deck_of(self.deal.setup()), self.listed[self.deal.seats()]);
        let free = seats.clone().fold(deck - chien, |free, seat| free - self.had(seat).0);
        let is_unseen = |step: &&Step<_>| G::is_discard(step.action) && G::card_named(step.action).is_none();
        let taken = &self.steps[..self.steps.len() - usize::from(self.is_stuck)];
        let unseen = taken.iter().filter(is_unseen).count();
        let mut face_down =
            Holder { room: chien_size::<G>(self.deal.setup()), may: chien | free, has: Set::EMPTY };
        let hand = |seat: Seat| {
            let ((had, size), gone) = (self.had(seat), self.gone[seat.index()]);
            let barred = discardable.map_or(Set::EMPTY, |_| G::cards_barred(public, seat));
            let mut hand =
                Holder { room: size - gone.len(), may: (had - gone) | (free - barred), has: Set::EMPTY };
            if G::chien_taker(public) == Some(seat) {
                (face_down.room, face_down.may) =
                    (unseen, ((had - gone) | free) & discardable.unwrap_or(deck));
                hand.room -= unseen;
                hand.may -= if unseen > 0 { barred & face_down.may } else { Set::EMPTY };
            }
            hand
        };
        let mut holders: Vec<_> = seats.map(hand).collect();
        holders.push(face_down);
        holders
    }

    /// The same holders with all the cards that are not gone, in some way that suits them.
    fn dealt(&self, mut holders: Vec<Holder<G::Card>>, dice: &mut Dice) -> Option<Vec<Holder<G::Card>>> {
        let mut cards =
            Vec::from_iter(self.gone.iter().fold(G::deck_of(self.deal.setup()), |rest, &gone| rest - gone));
        dice.shuffle(&mut cards);
        holders.iter_mut().for_each(|holder| holder.has = Set::EMPTY);
        cards.into_iter().all(|card| place(&mut holders, card, &mut 0)).then_some(holders)
    }

    /// The same with a hand that voids the deal, if one can.
    fn voided(&self, holders: &[Holder<G::Card>], dice: &mut Dice) -> Option<Vec<Holder<G::Card>>> {
        let (card, others) = G::voiding(self.deal.setup())?;
        (0..self.deal.seats()).find_map(|seat| {
            let mut holders = holders.to_vec();
            for (place, holder) in holders.iter_mut().enumerate() {
                holder.may -= if place == seat { others } else { card.into() };
            }
            self.dealt(holders, dice)
        })
    }

    /// The cards whose dealt pile is sure.
    fn sure(&self, holders: &[Holder<G::Card>]) -> Set<G::Card> {
        let (seats, setup, taker) =
            (self.deal.seats(), self.deal.setup(), G::chien_taker(self.deal.public()));
        let chien = self.listed[seats];
        let of_seat = |seat: Seat| {
            let (listed, gone, own) = (self.listed[seat.index()], self.gone[seat.index()], 1 << seat.index());
            match Some(seat) == taker {
                false => gone | bound(holders, own),
                true if chien.len() == chien_size::<G>(setup)
                    || listed.len() == G::dealt_hand_size(setup) =>
                {
                    gone | bound(holders, own | 1 << seats)
                }
                true => listed | chien,
            }
        };
        let untaken = if taker.is_some() { Set::EMPTY } else { bound(holders, 1 << seats) };
        Seat::all(seats).flat_map(of_seat).chain(untaken).collect()
    }

    /// The deal before its first action. Of a taker's cards, any that are not listed may have been the chien.
    fn start(&self, holders: &[Holder<G::Card>], dice: &mut Dice) -> Result<G, DealError> {
        let (seats, setup) = (self.deal.seats(), self.deal.setup());
        let mut hands: Vec<_> =
            holders.iter().zip(&self.gone).map(|(holder, &gone)| holder.has | gone).collect();
        if let Some(taker) = G::chien_taker(self.deal.public()) {
            let (hand, listed) = (&mut hands[taker.index()], self.listed[taker.index()]);
            *hand = (*hand | holders[seats].has) - self.listed[seats];
            while hand.len() > G::dealt_hand_size(setup) {
                *hand -= (*hand - listed).choose(dice).ok_or(DealError::Impossible)?.into();
            }
        }
        G::from_hands(setup, &hands)
    }

    /// The deal before each action that counts, and after the last.
    fn replay(&self, mut deal: G, face_down: Set<G::Card>, unseen: Set<G::Card>) -> Result<Vec<G>, Slip<G>> {
        let mut positions = Vec::with_capacity(self.steps.len() + 1);
        for (at, &Step { mut action, is_implied, .. }) in self.steps.iter().enumerate() {
            let (card, legal) = (G::card_named(action), deal.legal());
            if G::is_discard(action) && card.is_none() {
                let left = deal.to_move().map_or(Set::EMPTY, |seat| deal.hand(seat) & face_down);
                let discards = (left & unseen).iter().chain(left - unseen);
                let discards = discards.filter_map(|card| format!("discard:{card}").parse().ok());
                action = discards.min_by_key(|&discard| !legal.contains(discard)).unwrap_or(action);
            } else if is_implied && card.is_some() {
                action = legal.iter().last().unwrap_or(action);
            }
            // A `no-chelem` that goes without saying has no number.
            positions.extend((!is_implied || G::card_named(action).is_some()).then_some(deal));
            deal.play(action).map_err(|broken| Slip(at, deal, broken))?;
        }
        positions.push(deal);
        Ok(positions)
    }

    pub(crate) fn name(&self, seat: Seat) -> String {
        self.names.get(seat.index()).map_or(format!("seat {seat}"), |name| format!("seat {seat} ({name})"))
    }

    fn fault(&self, Slip(at, deal, broken): Slip<G>) -> Fault {
        let Step { action, place, is_implied, .. } = self.steps[at];
        let trick =
            |at: usize| self.steps[..at].iter().filter(|it| G::is_move(it.action)).count() / deal.seats() + 1;
        let mut text = match place {
            _ if is_implied && G::is_discard(action) => {
                "the cards that nobody plays, as the discard".to_owned()
            }
            Place::Action(number) => format!("action {number}, `{action}`"),
            Place::Line(line) => format!("line {line}, `{}`", face::<G>(action, Lang::English)),
        };
        text.extend(deal.to_move().map(|seat| format!(" by {}", self.name(seat))));
        if G::is_move(action) && G::rows_laid(deal.public()).is_none() && deal.to_move().is_some() {
            text += &format!(" in trick {}", trick(at));
            if let Some(earlier) = self.steps[..at].iter().position(|step| step.action == action) {
                text += &format!(", was already played in trick {}", trick(earlier));
            }
        }
        Fault::from(broken).within(text)
    }
}
