//! The tricks of a sheet, one on a line.

use oudler_engine::Seat;

use super::entries::Entries;
use super::lines::{Label, Line};
use crate::spelling::has_trumps;
use crate::text::excerpt;
use crate::{Fault, Notation};

pub(super) struct Trick<A> {
    pub(super) line: u64,
    pub(super) moves: Vec<A>,
    /// The place of the card that has a `>`.
    pub(super) lead: Option<usize>,
    pub(super) leader: Option<Seat>,
    pub(super) is_numbered: bool,
}

impl<G: Notation> Entries<G> {
    /// A trick, with or without its number, its leader and its winner. A bare number in it is a trump.
    pub(super) fn trick(&mut self, line: &Line) -> Result<(), Fault> {
        let (text, expected) =
            (line.text.split(['(', '→']).next().unwrap_or_default(), self.tricks.len() + 1);
        let text = text.split("->").next().unwrap_or_default().trim_start_matches(['|', '"', ' ']);
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let is_marked = line.label == Label::Trick || rest.trim_start().starts_with(['.', ')', ':']);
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
                self.moves(line, rest.trim_start_matches([' ', '.', ')', ':']), true)
            }
            _ => plain(),
        };
        self.tricks.push(trick.map_err(|fault| fault.within(format!("trick {expected}")))?);
        Ok(())
    }

    fn moves(&self, line: &Line, text: &str, is_numbered: bool) -> Result<Trick<G::Action>, Fault> {
        let (leader, text) =
            self.seats.at_start(text).map_or((None, text), |(seat, rest)| (Some(seat), rest));
        let (text, trumps) = (self.seats.replace(text, true), if has_trumps::<G>() { "T" } else { "" });
        let read = |text| self.dialect.actions_after::<G>(trumps, text);
        let (before, after) = text.split_once('>').unwrap_or(("", &text));
        let (before, after) = (read(before)?, read(after)?);
        let (lead, moves) = (text.contains('>').then_some(before.len()), [before, after].concat());
        if moves.is_empty() || !moves.iter().all(|&action| G::is_move(action)) {
            return Err(Fault::Spelling(format!("`{}` is no trick", excerpt(&line.text))));
        }
        Ok(Trick { line: line.number, moves, lead, leader, is_numbered })
    }
}
