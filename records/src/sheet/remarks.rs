//! What the seats of a sheet say: everything that is not played to a trick.

use oudler_engine::Seat;

use super::entries::Entries;
use super::lines::{Label, Line, opening};
use crate::text::tokens;
use crate::{Fault, Notation};

pub(super) struct Remark<A> {
    pub(super) line: u64,
    pub(super) label: Label,
    pub(super) seat: Option<Seat>,
    pub(super) action: A,
}

impl<G: Notation> Entries<G> {
    /// What is said by several seats in turn, each with its name before it or without.
    pub(super) fn auction(&mut self, line: &Line) -> Result<(), Fault> {
        let before = self.remarks.len();
        let said = line.text.split([',', ';']).try_for_each(|clause| match self.seats.at_start(clause) {
            Some((seat, rest)) => self.remark(line, Some(seat), rest),
            None => self.remark(line, None, clause),
        });
        said.inspect_err(|_| self.remarks.truncate(before))
    }

    pub(super) fn remark(&mut self, line: &Line, seat: Option<Seat>, text: &str) -> Result<(), Fault> {
        let text = self.seats.replace(text, false);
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
