//! The tricks of a sheet, one on a line.

use oudler_engine::Seat;

use super::entries::{Entries, Trick};
use super::lines::{Label, Line};
use crate::spelling::has_trumps;
use crate::text::{excerpt, fold, is_dash, tokens};
use crate::{Fault, Notation};

/// The words that may stand around a trick's winner.
const WINS: [&str; 12] =
    ["won", "wins", "by", "to", "gagne", "par", "pour", "a", "pli", "points", "pts", "emporte"];

impl<G: Notation> Entries<G> {
    /// A trick, with or without its number, its leader and its winner. A bare number in it is a trump.
    pub(super) fn trick(&mut self, line: &Line) -> Result<(), Fault> {
        let (text, expected) = (line.text.replace("->", "→"), self.tricks.len() + 1);
        let (text, comment) = text.split_once(['(', '→']).unwrap_or((&text, ""));
        let text = text.trim_start_matches(['|', '"', ' ']);
        let text =
            ["n°", "N°", "no "].iter().find_map(|sign| text.strip_prefix(sign)).unwrap_or(text).trim_start();
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let is_marked = line.label == Label::Trick && !line.has_colon
            || rest.trim_start().starts_with(['.', ')', ':', '/']);
        let plain = || self.moves(line, text, false);
        let is_counted = rest.starts_with([' ', '\t', ',', ';'])
            && digits.parse() == Ok(expected)
            && self.tricks.last().map_or_else(
                || {
                    !self.columns.is_empty()
                        || !plain().is_ok_and(|trick| trick.moves.len() == self.game.seats())
                },
                |last| last.is_numbered,
            );
        let trick = match digits.parse::<usize>() {
            Ok(number) if is_marked && number != expected => {
                return Err(Fault::Cards(format!(
                    "this is trick {expected}, but it has the number {number}"
                )));
            }
            Ok(_) if is_marked || is_counted => {
                self.moves(line, rest.trim_start_matches([' ', '.', ')', ':', '/']), true)
            }
            _ => plain(),
        };
        let within = |fault: Fault| fault.within(format!("trick {expected}"));
        let mut trick = trick.map_err(within)?;
        trick.winner = trick.winner.or(self.winner(&comment.replace(')', " ")).map_err(within)?);
        self.tricks.push(trick);
        Ok(())
    }

    /// The seat that a comment on a trick gives it to. Any other comment must not bear on the score.
    fn winner(&self, comment: &str) -> Result<Option<Seat>, Fault> {
        let is_plain = |text: &str| {
            tokens(text).map(fold).all(|word| WINS.contains(&&*word) || !word.contains(char::is_alphabetic))
        };
        match self.seats.split(comment) {
            (start, named) if named.len() == 1 && is_plain(&start) && is_plain(&named[0].1) => {
                Ok(Some(named[0].0))
            }
            _ if self.has_game_word(comment) => {
                Err(Fault::Syntax(format!("`{}` belongs on a line of its own", excerpt(comment))))
            }
            _ => Ok(None),
        }
    }

    fn moves(&self, line: &Line, text: &str, is_numbered: bool) -> Result<Trick<G::Action>, Fault> {
        let (start, mut parts) = self.seats.split(text);
        let has_cards = |parts: &[(Seat, String)]| tokens(&start).next().is_some() || parts.len() > 1;
        // After a whole trick a name is its winner, and what follows that its points.
        let cards = |text: &str| self.cards_of_trick(text).map_or(0, |moves| moves.len());
        let count = cards(&start) + parts.iter().rev().skip(1).map(|(_, text)| cards(text)).sum::<usize>();
        let ends = |(_, after): &(Seat, String)| count >= self.game.seats() || tokens(after).next().is_none();
        let winner = if has_cards(&parts) { parts.pop_if(|last| ends(last)) } else { None };
        let winner = winner.map(|(seat, after)| self.winner(&after).map(|_| seat)).transpose()?;

        let has_dash = text.split_whitespace().any(is_dash);
        let mut trick = Trick {
            line: line.number,
            moves: Vec::new(),
            lead: None,
            named: Vec::new(),
            winner,
            is_numbered,
            has_dash,
        };
        for (seat, text) in
            [(None, &start)].into_iter().chain(parts.iter().map(|(seat, text)| (Some(*seat), text)))
        {
            trick.named.extend(seat.map(|seat| (trick.moves.len(), seat)));
            for (marks, text) in text.split('>').enumerate() {
                trick.lead = trick.lead.or((marks > 0).then_some(trick.moves.len()));
                trick.moves.extend(self.cards_of_trick(text)?);
            }
        }
        if trick.moves.is_empty() || !trick.moves.iter().all(|&action| G::is_move(action)) {
            return Err(Fault::Spelling(format!("`{}` is no trick", excerpt(&line.text))));
        }
        Ok(trick)
    }

    fn cards_of_trick(&self, text: &str) -> Result<Vec<G::Action>, Fault> {
        let read =
            |text: &str| self.dialect.actions_after::<G>(if has_trumps::<G>() { "T" } else { "" }, text);
        read(&text.replace('>', " ")).or_else(|fault| read(&text.replace(['-', '>'], " ")).or(Err(fault)))
    }
}
