//! What each line of a sheet says.

use oudler_engine::{AnyGame, Scoring, Seat};

use super::lines::{Label, Line, Sheet, opening};
use super::remarks::Remark;
use super::seats::Seats;
use super::tricks::Trick;
use crate::spelling::{Dialect, group_named};
use crate::text::{excerpt, fold, tokens};
use crate::{Fault, Fields, Notation, scoring};

pub(super) struct Entries<G: Notation> {
    pub(super) game: AnyGame,
    pub(super) dialect: Dialect,
    pub(super) seats: Seats,
    /// The keys of a record that settle its setup.
    pub(super) terms: Fields,
    pub(super) scoring: Scoring,
    pub(super) dealer: Option<Seat>,
    pub(super) taker: Option<Seat>,
    /// The text of each hand, and last of the chien.
    pub(super) piles: Vec<String>,
    /// The pile that the next line may go on with.
    open_pile: Option<usize>,
    pub(super) remarks: Vec<Remark<G::Action>>,
    /// The seats over the columns of the tricks, if they have a header.
    pub(super) columns: Vec<Seat>,
    pub(super) tricks: Vec<Trick<G::Action>>,
    pub(super) scores: Option<Vec<i32>>,
    /// The first of the lines at the end that say nothing, as the working of a score does.
    pub(super) trailer: Option<Fault>,
}

impl<G: Notation> Entries<G> {
    pub(super) fn read(sheet: &Sheet, dialect: Dialect) -> Result<Self, Fault> {
        let has_cards = |text: &str| dialect.cards::<G>(text, None).is_ok_and(|cards| cards.len() > 2);
        let is_a_seats = |text: &str| {
            has_cards(text) || dialect.actions::<G>(text).is_ok_and(|it| it.iter().any(|&it| !G::is_move(it)))
        };
        let mut entries = Self {
            game: sheet.game,
            dialect,
            seats: Seats::new(sheet, is_a_seats)?,
            terms: Fields::default(),
            scoring: Scoring::USUAL,
            dealer: None,
            taker: None,
            piles: vec![String::new(); sheet.game.seats() + 1],
            open_pile: None,
            remarks: Vec::new(),
            columns: Vec::new(),
            tricks: Vec::new(),
            scores: None,
            trailer: None,
        };
        entries.terms.insert("game", sheet.game.name());
        for line in &sheet.lines {
            let (before, outcome) = (entries.size(), entries.enter(line));
            match outcome.map_err(|fault| fault.within(format!("line {}", line.number))) {
                Ok(()) if entries.size() > before => entries.trailer.take().map_or(Ok(()), Err)?,
                Ok(()) => {}
                Err(fault) if !entries.is_prose(line) => return Err(fault),
                // Before the deal it is a title.
                Err(fault) => entries.trailer = entries.trailer.or((before > 0).then_some(fault)),
            }
        }
        Ok(entries)
    }

    fn size(&self) -> usize {
        self.piles.iter().map(String::len).sum::<usize>() + self.remarks.len() + self.tricks.len()
    }

    /// Whether a line that cannot be read may be just words: one with no card, that gives no setting.
    fn is_prose(&self, line: &Line) -> bool {
        // `sa` and `as` are words before they are cards.
        let is_card = |word: &str| {
            !word.chars().all(char::is_lowercase) && self.dialect.joined::<G>(&fold(word)).is_some()
        };
        let words: Vec<_> = tokens(&line.text).filter(|word| !word.starts_with(['+', '-'])).collect();
        let known = [Dialect::Mixed, Dialect::French].map(|dialect| dialect.fluency::<G>(&words.join(" ")));
        let is_a_hand = known.iter().any(|&known| known > 2 && 2 * known > words.len());
        let is_setting = (Label::Rules..=Label::Dealer).contains(&line.label);
        let may_be_working =
            !self.tricks.is_empty() || line.label == Label::None || line.label == Label::Score;
        may_be_working && !is_setting && !is_a_hand && !words.into_iter().any(is_card)
    }

    fn enter(&mut self, line: &Line) -> Result<(), Fault> {
        let (text, open_pile) = (&*line.text, self.open_pile.take());
        let seat = |text: &str| {
            let unknown = || {
                Fault::Syntax(format!(
                    "`{}` is none of the players: list them in a line `Players: …`",
                    excerpt(text)
                ))
            };
            self.seats
                .at_start(text)
                .or_else(|| self.seats.at_start(&format!("seat {text}")).map(|(seat, _)| (seat, "")))
                .map(|(seat, rest)| (seat, rest.to_owned()))
                .ok_or_else(unknown)
        };
        match line.label {
            Label::Game => text.split(',').skip(1).for_each(|term| self.term(term)),
            Label::Rules => self.terms.insert("rules", rules(text).unwrap_or(text)),
            Label::Scoring => self.scoring = scoring::read_changes(self.game, text)?,
            Label::Contracts => self.terms.insert("contracts", text),
            Label::Owed => self.terms.insert("owed", tokens(text).collect::<Vec<_>>()),
            Label::Players => {}
            Label::Dealer => self.dealer = Some(seat(text)?.0),
            Label::Taker => {
                let (taker, rest) = seat(text)?;
                self.remark(line, Some(taker), &rest.replace(['(', ')'], " "))?;
                self.taker = Some(taker);
            }
            Label::Contract if self.game.name() == "barbu" && self.tricks.is_empty() => {
                self.terms.insert("contract", text)
            }
            Label::Contract | Label::Auction => self.auction(line)?,
            Label::Chien => self.pile(self.game.seats(), text)?,
            Label::Score => {
                let scores = tokens(text)
                    .map(|score| score.replace('−', "-").parse().ok())
                    .collect::<Option<Vec<_>>>();
                self.scores = scores.filter(|scores| scores.len() == self.game.seats());
            }
            Label::Trick if self.seats.columns(text).len() == self.game.seats() => {
                self.columns = self.seats.columns(text)
            }
            Label::Trick => self.trick(line)?,
            Label::Call | Label::Discard | Label::Chelem | Label::Poignee => {
                let verb = format!("{:?}", line.label);
                let (seat, rest) =
                    self.seats.at_start(text).map_or((None, text), |(seat, rest)| (Some(seat), rest));
                let rest =
                    if ["oui", "yes", "annonce", "announced"].contains(&&*fold(rest)) { "" } else { rest };
                if !["non", "no", "none", "aucune"].contains(&&*fold(rest)) {
                    self.remark(line, seat, &format!("{verb} {rest}"))?;
                }
            }
            Label::None => match (self.seats.at_start(text), open_pile) {
                (Some((seat, rest)), _) => self.about_a_seat(line, seat, rest)?,
                (None, Some(pile)) if self.goes_on(pile, text) => self.pile(pile, text)?,
                _ if text.starts_with(|c: char| c.is_ascii_digit()) => self.trick(line)?,
                _ => self.auction(line).or_else(|_| self.trick(line))?,
            },
        }
        Ok(())
    }

    /// What follows the game's name in a heading: its rules, or its contract.
    fn term(&mut self, term: &str) {
        match rules(term) {
            Some(rules) => self.terms.insert("rules", rules),
            None if self.game.name() == "barbu" => self.terms.insert("contract", term),
            None => {}
        }
    }

    fn about_a_seat(&mut self, line: &Line, seat: Seat, rest: &str) -> Result<(), Fault> {
        let word = fold(rest);
        if ["deals", "donne", "distribue"].contains(&&*word) {
            self.dealer = Some(seat);
        } else if word.starts_with("istomove") || word.starts_with("doitjouer") {
            self.trailer = None;
        } else if rest.is_empty() {
            self.pile(seat.index(), rest)?;
        } else if let Err(fault) = self.remark(line, Some(seat), rest) {
            self.pile(seat.index(), rest)
                .map_err(|other| if tokens(rest).count() > 3 { other } else { fault })?;
        }
        Ok(())
    }

    fn pile(&mut self, pile: usize, text: &str) -> Result<(), Fault> {
        self.dialect.cards::<G>(&text.replace('?', " "), None).or_else(|fault| {
            // Only the number of its cards may tell which reading is meant.
            if fault.to_string().starts_with("this could mean") { Ok(Vec::new()) } else { Err(fault) }
        })?;
        self.piles[pile] += &format!("{text}\n");
        self.open_pile = Some(pile);
        Ok(())
    }

    /// Whether `text` is the next line of a hand that has a suit on each: it starts with a suit of its own, or is the
    /// hand's first.
    fn goes_on(&self, pile: usize, text: &str) -> bool {
        let heading = |line| opening(line, group_named).map(|(group, _)| group);
        let is_new = |group| !self.piles[pile].lines().any(|line| heading(line) == Some(group));
        let is_one_suit = self.dialect.cards::<G>(text, None).is_ok_and(|cards| {
            cards.windows(2).all(|pair| G::suit_and_rank(pair[0]).0 == G::suit_and_rank(pair[1]).0)
        });
        self.piles[pile].trim().is_empty() || heading(text).is_some_and(is_new) && is_one_suit
    }
}

/// The engine's name for the rules in `fft rules` or `règles de base`.
fn rules(text: &str) -> Option<&'static str> {
    tokens(text).find_map(|word| match &*fold(word) {
        "fft" => Some("fft"),
        "basic" | "base" => Some("basic"),
        _ => None,
    })
}
