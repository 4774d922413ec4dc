//! What the seats of a sheet say: everything that is not played to a trick.

use oudler_engine::Seat;

use super::entries::{Entries, Remark};
use super::lines::{Label, Line, opening};
use crate::spelling::{group_named, has_trumps};
use crate::text::{fold, is_dash, tokens};
use crate::{Fault, Notation};

pub(super) const NO_DASH: &str = "a dash could be a pass or just a gap: write `pass`";
/// Words that add nothing to what is said, folded.
const FILLERS: [&str; 7] = ["oui", "yes", "annonce", "annoncee", "announces", "announced", "une"];

impl<G: Notation> Entries<G> {
    /// What is said by several seats in turn, each with its name before it or without.
    pub(super) fn auction(&mut self, line: &Line) -> Result<(), Fault> {
        let (before, mut speaker) = (self.remarks.len(), None);
        let dashes: Vec<_> =
            line.text.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()).map(is_dash).collect();
        let said = line.text.split([',', ';']).try_for_each(|clause| {
            let (seat, rest) = self.speaker(clause);
            let seat = seat.or(speaker.take());
            speaker = seat.filter(|_| tokens(&rest).next().is_none());
            self.remark(line, seat, &rest)
        });
        let parts_words = !dashes.ends_with(&[true])
            && !dashes.starts_with(&[true])
            && !dashes.windows(2).any(|it| it == [true; 2]);
        let is_named = self.remarks[before..].iter().all(|remark| remark.seat.is_some());
        let said =
            said.and(if parts_words || is_named { Ok(()) } else { Err(Fault::Spelling(NO_DASH.to_owned())) });
        said.inspect_err(|_| self.remarks.truncate(before))
    }

    /// A call, a discard, a chelem or a poignée, whose `verb` is the line's label.
    pub(super) fn announcement(&mut self, line: &Line, verb: &str) -> Result<(), Fault> {
        let (seat, rest) = self.speaker(&line.text);
        let suit = tokens(&rest).last().filter(|suit| group_named(&fold(suit)).is_some());
        let rest = match suit
            .filter(|_| tokens(&rest).all(|word| Some(word) == suit || ["a", "au"].contains(&&*fold(word))))
        {
            Some(suit) if line.label == Label::Call => format!("roi {suit}"),
            _ => rest.clone(),
        };
        self.remark(line, seat, &format!("{verb} {rest}"))
    }

    /// Who says `text`, and the rest of it. Where no action names a seat, the name may be anywhere: `garde de Chloé`.
    fn speaker(&self, text: &str) -> (Option<Seat>, String) {
        let text = text.replace(['(', ')'], " ");
        match (self.seats.at_start(&text), self.seats.split(&text)) {
            (Some((seat, rest)), _) => (Some(seat), rest.to_owned()),
            (None, (start, named)) if named.len() == 1 && has_trumps::<G>() => {
                let mut words: Vec<_> = start.split_whitespace().collect();
                words.pop_if(|link| ["de", "par", "by", "of"].contains(&&*fold(link)));
                (Some(named[0].0), format!("{} {}", words.join(" "), named[0].1))
            }
            _ => (None, text),
        }
    }

    pub(super) fn remark(&mut self, line: &Line, seat: Option<Seat>, text: &str) -> Result<(), Fault> {
        let text = self.seats.replace(text);
        let text: String =
            text.split_inclusive(' ').filter(|word| !FILLERS.contains(&&*fold(word))).collect();
        let clauses =
            || text.split([',', ';']).map(|clause| self.clause(clause)).collect::<Result<Vec<_>, _>>();
        let actions = self.with_cards(&text).map_or_else(|| clauses().map(|clauses| clauses.concat()), Ok)?;
        if let Some(played) = actions.iter().find(|&&action| G::is_move(action)) {
            return Err(Fault::Spelling(format!("`{played}` is played, so it belongs in a trick")));
        }
        let label = if line.label == Label::Taker { Label::Contract } else { line.label };
        self.remarks.extend(actions.into_iter().map(|action| Remark {
            line: line.number,
            label,
            seat,
            action,
        }));
        Ok(())
    }

    /// Actions, of which the first word may be the verb of all: `double 0 1`.
    fn clause(&self, text: &str) -> Result<Vec<G::Action>, Fault> {
        let (verb, rest) = text.trim().split_once(' ').unwrap_or_default();
        let each = tokens(rest).map(|object| self.dialect.known_action::<G>(&format!("{verb} {object}")));
        let after_verb = |fault| each.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()).ok_or(fault);
        self.with_cards(text).map_or_else(|| self.dialect.actions::<G>(text).or_else(after_verb), Ok)
    }

    /// A discard or a poignée with its cards written as a hand is. Trumps come last, and a `?` is an unseen card.
    fn with_cards(&self, text: &str) -> Option<Vec<G::Action>> {
        let poignee = |word: &str| {
            self.dialect
                .known_action::<G>(word)
                .filter(|&it| G::goes_with_first_card(it) && G::card_named(it).is_none())
        };
        let verb = |word: &str| {
            Some(self.dialect.known_action::<G>(&format!("{word} petit"))?.to_string().replace("T1", ""))
                .filter(|verb| verb.ends_with(':'))
        };
        let (first, verb, rest) = match opening(text, poignee) {
            Some((poignee, rest)) => {
                (Some(poignee), "show:".to_owned(), opening(rest, verb).map_or(rest, |(_, rest)| rest))
            }
            None => opening(text, verb).map(|(verb, rest)| (None, verb, rest))?,
        };
        let mut cards = self.dialect.cards::<G>(&rest.replace(['?', '(', ')'], " "), None).ok()?;
        cards.sort_by_key(|&card| G::suit_and_rank(card).0.is_none());
        let objects = rest.matches('?').map(str::to_owned).chain(cards.iter().map(ToString::to_string));
        first
            .map(Some)
            .into_iter()
            .chain(objects.map(|object| format!("{verb}{object}").parse().ok()))
            .collect()
    }
}
