//! Playing a sheet's entries through.

use oudler_engine::{Scoring, Seat, Stage};

use super::entries::{Entries, Remark, Trick};
use super::lines::{Label, Sheet};
use super::remarks::NO_DASH;
use crate::hands::{Pile, chien_size, listed};
use crate::recall::{Place, Recalled, Walk};
use crate::spelling::has_trumps;
use crate::{Dialect, Fault, Notation};

impl Sheet {
    pub(crate) fn recall<G: Notation>(
        &self,
        dialect: Dialect,
        scoring: Option<&Scoring>,
    ) -> Result<Recalled<G>, Fault> {
        let (mut entries, seats) = (Entries::<G>::read(self, dialect)?, self.game.seats());
        entries.remarks.sort_by_key(|remark| remark.label);
        entries.settle_the_contract()?;
        let dealer = entries.dealer.or(entries.first_seat(seats).map(|first| first.after(seats - 1, seats)));
        entries.terms.insert("dealer", dealer.map_or(seats - 1, Seat::index));
        let setup = G::scored(G::read_terms(&entries.terms)?, &entries.scoring);
        if entries.remarks.is_empty()
            && entries.tricks.is_empty()
            && entries.piles.iter().all(String::is_empty)
        {
            return Err(Fault::Spelling(
                "this is no JSON record, and as a score sheet it has no hand, bid or trick".to_owned(),
            ));
        }

        let mut walk = Walk::<G>::new(setup, Vec::new());
        walk.names.clone_from(&entries.seats.names);
        let holders = Seat::all(seats).map(|seat| (walk.name(seat), G::dealt_hand_size(setup)));
        let piles = holders.chain([("the chien".to_owned(), chien_size::<G>(setup))]).zip(&entries.piles);
        let piles = piles.map(|((holder, size), text)| Pile::read::<G>(holder, size, text.trim(), dialect));
        walk.listed = listed(&piles.collect::<Result<Vec<_>, _>>()?, G::deck_of(setup))?;

        let outcome = entries.play(&mut walk);
        let is_over = walk.deal.to_move().is_none() || entries.scores.is_some();
        entries.check_taker(&walk)?;
        let recalled = walk.settle(entries.scores.as_deref().filter(|_| outcome.is_ok()), scoring)?;
        outcome?;
        entries.trailer.filter(|_| !is_over).map_or(Ok(recalled), Err)
    }
}

impl<G: Notation> Entries<G> {
    fn taker(&self) -> Option<Seat> {
        self.taker.map(|(seat, _)| seat)
    }

    /// Drops a contract that the auction repeats, and gives one that stands alone to the taker.
    fn settle_the_contract(&mut self) -> Result<(), Fault> {
        let is_bid = |remark: &Remark<_>| remark.label <= Label::None && has_trumps::<G>();
        let said: Vec<_> =
            self.remarks.iter().filter(|it| it.label != Label::Contract).map(|it| it.action).collect();
        self.remarks.retain(|remark| remark.label != Label::Contract || !said.contains(&remark.action));
        let (taker, has_tricks) = (self.taker(), !self.tricks.is_empty());
        let is_lone = self.remarks.iter().filter(|remark| is_bid(remark)).count() == 1;
        for bid in self.remarks.iter_mut().filter(|remark| is_bid(remark) && remark.seat.is_none()) {
            bid.seat = taker.filter(|_| is_lone);
            if taker.is_none() && (is_lone && has_tricks || bid.label == Label::Contract) {
                let fault = Fault::Cards("say who took, in a line `Taker: …`".to_owned());
                return Err(fault.within(format!("line {}", bid.line)));
            }
        }
        Ok(())
    }

    fn check_taker(&self, walk: &Walk<G>) -> Result<(), Fault> {
        match self.taker.zip(G::declarer_in(walk.deal.public())) {
            Some(((named, line), taker)) if named != taker && !walk.is_stuck => {
                let why = format!(
                    "by the rest of the sheet {} takes, and not {}",
                    walk.name(taker),
                    walk.name(named)
                );
                Err(Fault::Cards(why).within(format!("line {line}")))
            }
            _ => Ok(()),
        }
    }

    /// The seat after the dealer, as far as the sheet shows it: the first of a whole auction, or else the first leader.
    fn first_seat(&self, seats: usize) -> Option<Seat> {
        let speakers =
            self.remarks.iter().filter(|remark| remark.label <= Label::None).map(|remark| remark.seat);
        let in_turn: Vec<_> = speakers.take(seats).flatten().collect();
        let is_whole =
            in_turn.len() == seats && in_turn.windows(2).all(|pair| pair[1] == pair[0].after(1, seats));
        let is_declared = self.terms.game().is_ok_and(|game| game.name().starts_with("barbu"));
        let leader =
            self.tricks.first().and_then(|trick| trick.leader().or(self.column(trick.lead?, trick, seats)));
        in_turn
            .first()
            .copied()
            .filter(|_| is_whole)
            .or(self.taker().or(in_turn.first().copied()).filter(|_| is_declared))
            .or(leader)
            .or(self.leader.map(|(seat, _)| seat))
    }

    /// The seat of the card at `place` in a whole trick that is written by seat.
    fn column(&self, place: usize, trick: &Trick<G::Action>, seats: usize) -> Option<Seat> {
        (trick.moves.len() == seats && place < seats)
            .then(|| self.columns.get(place).copied().unwrap_or(Seat::new(place)))
    }

    /// A fault here is in the order of the sheet, and the walk has all that came before it.
    fn play(&self, walk: &mut Walk<G>) -> Result<(), Fault> {
        let (mut poignees, said): (Vec<_>, Vec<_>) =
            self.remarks.iter().partition(|it| G::goes_with_first_card(it.action));
        for remark in said {
            let seat = remark.seat.or(self.taker().filter(|_| remark.label == Label::Contract));
            take(walk, seat, remark.action, remark.line)?;
        }
        while let (Some(_), Some(last), Some(pass)) = (self.taker(), self.remarks.last(), walk.deal.silence())
            && !walk.is_stuck
            && walk.deal.view().is_some_and(|view| view.stage() == Stage::Bid)
        {
            walk.step(pass, Place::Line(last.line), false);
        }
        if let Some(remark) = poignees.iter().find(|remark| remark.seat.or(self.taker()).is_none()) {
            return Err(
                Fault::Cards("say whose poignée it is".to_owned()).within(format!("line {}", remark.line))
            );
        }
        let mut declare = |walk: &mut Walk<G>| {
            let is_due = |remark: &mut &Remark<_>| remark.seat.or(self.taker()) == walk.deal.to_move();
            let due: Vec<_> = poignees.extract_if(.., is_due).collect();
            due.iter().for_each(|remark| walk.take(remark.action, Place::Line(remark.line)));
        };
        for (number, trick) in (1..).zip(&self.tricks) {
            reach(walk, None, trick.moves[0], trick.line);
            let moves = self.in_order(walk, trick, number == self.tricks.len());
            for action in moves
                .map_err(|why| Fault::Cards(why).within(format!("line {}, trick {number}", trick.line)))?
            {
                declare(walk);
                walk.take(action, Place::Line(trick.line));
            }
            let is_whole =
                trick.moves.len() == walk.deal.seats() && G::rows_laid(walk.deal.public()).is_none();
            if let Some((named, winner)) = trick.winner.zip(walk.deal.to_move()).filter(|(a, b)| a != b)
                && is_whole
                && !walk.is_stuck
            {
                let why = format!("{} wins it, and not {}", walk.name(winner), walk.name(named));
                return Err(Fault::Cards(why).within(format!("line {}, trick {number}", trick.line)));
            }
        }
        if let Some(remark) =
            self.remarks.iter().find(|it| G::goes_with_first_card(it.action) && self.tricks.is_empty())
        {
            reach(walk, None, remark.action, remark.line);
        }
        declare(walk);
        match poignees.first().filter(|_| !walk.is_stuck) {
            Some(remark) => Err(Fault::Cards("this poignée comes before its seat's turn".to_owned())
                .within(format!("line {}", remark.line))),
            None => Ok(()),
        }
    }

    /// The moves of a line in the order of their play. They are by seat under a header or with a `>` at the lead.
    fn in_order(
        &self,
        walk: &Walk<G>,
        trick: &Trick<G::Action>,
        is_last: bool,
    ) -> Result<Vec<G::Action>, String> {
        let (seats, mut moves) = (walk.deal.seats(), trick.moves.clone());
        if let Some(laid) = G::rows_laid(walk.deal.public()) {
            if trick.has_dash {
                return Err(NO_DASH.to_owned());
            }
            // `replay` ends with the rows as they lie.
            let is_laid = |&action| G::card_played(action).is_some_and(|card| laid.contains(card));
            return Ok(if !trick.is_numbered && moves.iter().all(is_laid) { Vec::new() } else { moves });
        }
        let Some(leader) = walk.deal.to_move().filter(|_| !walk.is_stuck && walk.expects(moves[0])) else {
            let is_unbid = self.remarks.is_empty() && walk.deal.ply() == seats && !walk.is_stuck;
            return if is_unbid { Err("no contract comes before it".to_owned()) } else { Ok(moves) };
        };
        if moves.len() > seats || moves.len() < seats && !is_last {
            return Err(format!("it has {} cards, not {seats}", moves.len()));
        }
        let first = self.leader.filter(|_| std::ptr::eq(trick, &self.tricks[0])).map(|(seat, _)| seat);
        let claims = [first, trick.leader(), trick.lead.and_then(|lead| self.column(lead, trick, seats))];
        let out_of_turn =
            trick.named.iter().find(|&&(place, seat)| seat != leader.after(place % seats, seats));
        if let Some(claimed) = claims.into_iter().flatten().find(|&claimed| claimed != leader) {
            return Err(format!("{} is to lead, and not {}", walk.name(leader), walk.name(claimed)));
        } else if let Some(&(_, seat)) = out_of_turn {
            return Err(format!("{} plays out of turn", walk.name(seat)));
        } else if !self.columns.is_empty() && moves.len() == seats {
            let card = |steps| {
                Some(trick.moves[self.columns.iter().position(|&it| it == leader.after(steps, seats))?])
            };
            return (0..seats)
                .map(card)
                .collect::<Option<_>>()
                .ok_or_else(|| "its header names a seat twice".to_owned());
        } else if !self.columns.is_empty() && trick.lead.is_none() && moves.len() > 1 {
            return Err("put a `>` before the card that was led".to_owned());
        }
        moves.rotate_left(trick.lead.unwrap_or(0));
        Ok(moves)
    }
}

/// Takes what the sheet skips before `seat` can do `action`: passes, and all that goes without saying.
fn reach<G: Notation>(walk: &mut Walk<G>, seat: Option<Seat>, action: G::Action, line: u64) {
    let is_due =
        |walk: &Walk<G>| walk.expects(action) && seat.is_none_or(|seat| walk.deal.to_move() == Some(seat));
    while let Some(silence) = walk.deal.silence().filter(|_| !is_due(walk) && !walk.is_stuck) {
        walk.step(silence, Place::Line(line), false);
    }
    walk.supply(Some(action), Place::Line(line));
}

fn take<G: Notation>(
    walk: &mut Walk<G>,
    seat: Option<Seat>,
    action: G::Action,
    line: u64,
) -> Result<(), Fault> {
    reach(walk, seat, action, line);
    if let Some((seat, mover)) =
        seat.zip(walk.deal.to_move()).filter(|(seat, mover)| seat != mover && !walk.is_stuck)
    {
        let fault =
            Fault::Cards(format!("it is the turn of {}, and not of {}", walk.name(mover), walk.name(seat)));
        return Err(fault.within(format!("line {line}")));
    }
    walk.take(action, Place::Line(line));
    Ok(())
}
