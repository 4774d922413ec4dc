//! What each line of a sheet says.

use oudler_engine::barbu::Variant;
use oudler_engine::{AnyGame, Scoring, Seat, Unknown};

use super::lines::{Label, Line, Sheet, opening};
use super::seats::Seats;
use crate::spelling::{Dialect, group_named};
use crate::text::{excerpt, fold, tokens};
use crate::{Fault, Fields, Notation, read_contract, scoring};

/// Something that a seat says.
pub(super) struct Remark<A> {
    pub(super) line: u64,
    pub(super) label: Label,
    pub(super) seat: Option<Seat>,
    pub(super) action: A,
}

pub(super) struct Trick<A> {
    pub(super) line: u64,
    pub(super) moves: Vec<A>,
    /// The place of the card that has a `>`.
    pub(super) lead: Option<usize>,
    /// The places of the cards that have a name before them.
    pub(super) named: Vec<(usize, Seat)>,
    pub(super) winner: Option<Seat>,
    pub(super) is_numbered: bool,
    pub(super) has_dash: bool,
}

impl<A> Trick<A> {
    pub(super) fn leader(&self) -> Option<Seat> {
        self.named.first().filter(|(place, _)| *place == 0).map(|&(_, seat)| seat)
    }
}

pub(super) struct Entries<G: Notation> {
    pub(super) game: AnyGame,
    pub(super) dialect: Dialect,
    pub(super) seats: Seats,
    /// The keys of a record that settle its setup.
    pub(super) terms: Fields,
    pub(super) scoring: Scoring,
    pub(super) dealer: Option<Seat>,
    /// The taker and the first leader, with the lines that name them.
    pub(super) taker: Option<(Seat, u64)>,
    pub(super) leader: Option<(Seat, u64)>,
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
            leader: None,
            piles: vec![String::new(); sheet.game.seats() + 1],
            open_pile: None,
            remarks: Vec::new(),
            columns: Vec::new(),
            tricks: Vec::new(),
            scores: None,
            trailer: None,
        };
        entries.terms.insert("game", sheet.game.name());
        // What looks like a part of the deal is only skipped in the working of a score, which is then checked.
        let mut weighty = None;
        for line in &sheet.lines {
            let (before, outcome) = (entries.size(), entries.enter(line));
            match outcome.map_err(|fault| fault.within(format!("line {}", line.number))) {
                Ok(()) if entries.size() > before => entries.trailer.take().map_or(Ok(()), Err)?,
                Ok(()) => {}
                Err(fault) if !entries.is_prose(line) => return Err(fault),
                Err(fault) => {
                    let names_a_seat = !entries.seats.split(&line.text).1.is_empty();
                    let is_said = line.label >= Label::Contract && line.label != Label::None;
                    if is_said || entries.has_game_word(&line.text) || before == 0 && names_a_seat {
                        let why =
                            format!("`{}` bears on the deal, but is not understood", excerpt(&line.text));
                        let why =
                            if is_said { fault.to_string() } else { format!("line {}: {why}", line.number) };
                        weighty = weighty.or(Some(Fault::Spelling(why)));
                    }
                    // Before the deal it is a title.
                    entries.trailer = entries.trailer.or((before > 0).then_some(fault));
                }
            }
        }
        weighty.filter(|_| entries.scores.is_none()).map_or(Ok(entries), Err)
    }

    /// Whether `text` has a word for something that a seat says.
    pub(super) fn has_game_word(&self, text: &str) -> bool {
        let is_said =
            |word: &str| self.dialect.known_action::<G>(word).is_some_and(|action| !G::is_move(action));
        text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 4).any(|word| {
            let is_verb = G::WORDS
                .iter()
                .any(|(a, b)| [a, b].iter().any(|it| fold(it) == fold(word).trim_end_matches('s')));
            (is_said(word) || is_verb)
                && !["barbu", "dames", "atout", "atouts", "suite"].contains(&&*fold(word))
        })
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
        let words = tokens(&line.text).filter(|word| !word.starts_with(['+', '-']));
        let words: Vec<_> = words.flat_map(|word| word.split('-')).collect();
        let known = [Dialect::Mixed, Dialect::French].map(|dialect| dialect.fluency::<G>(&words.join(" ")));
        let is_a_hand = known.iter().any(|&known| known > 2 && 2 * known > words.len());
        let has_figures = line.text.contains(|c: char| c.is_ascii_digit());
        let is_setting = match line.label {
            Label::Rules => line.has_colon,
            Label::Score => has_figures && (line.has_colon || !line.text.starts_with(char::is_lowercase)),
            label => (Label::Scoring..=Label::Leader).contains(&label),
        };
        let may_be_title = [Label::Rules, Label::Trick].contains(&line.label) && self.size() == 0;
        let may_be_working =
            !self.tricks.is_empty() || [Label::None, Label::Score].contains(&line.label) || may_be_title;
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
            self.seats.at_start(text).map(|(seat, rest)| (seat, rest.to_owned())).ok_or_else(unknown)
        };
        match line.label {
            Label::Game => text.split(',').skip(1).for_each(|term| self.term(term)),
            Label::Rules => {
                let unknown = || Unknown::new("rules", text, ["fft", "basic"]);
                self.terms.insert("rules", rules(text).ok_or_else(unknown)?)
            }
            Label::Scoring => self.scoring = scoring::read_changes(self.game, text)?,
            Label::Contracts => self.terms.insert("contracts", text),
            Label::Owed => self.terms.insert("owed", tokens(text).collect::<Vec<_>>()),
            Label::Players | Label::Note => {}
            Label::Leader if self.dialect.known_action::<G>(text).is_some() => {}
            Label::Leader => self.leader = Some((seat(text)?.0, line.number)),
            Label::Dealer => self.dealer = Some(seat(text)?.0),
            Label::Taker => {
                let (taker, rest) = seat(text)?;
                self.remark(line, Some(taker), &rest.replace(['(', ')'], " "))?;
                self.taker = Some((taker, line.number));
            }
            Label::Contract if self.game == Variant::Short.into() && self.tricks.is_empty() => {
                self.terms.insert("contract", text)
            }
            Label::Contract | Label::Auction => self.auction(line)?,
            Label::Chien => self.pile(self.game.seats(), text)?,
            Label::Score => self.scores = Some(self.scores_in(text)?),
            Label::Trick if self.seats.columns(text).len() == self.game.seats() => {
                self.columns = self.seats.columns(text)
            }
            Label::Trick => self.trick(line)?,
            Label::Call => self.announcement(line, "call")?,
            Label::Discard => self.announcement(line, "discard")?,
            Label::Chelem => self.announcement(line, "chelem")?,
            Label::Poignee => self.announcement(line, "poignee")?,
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
        match (rules(term), self.game) {
            (Some(rules), _) => self.terms.insert("rules", rules),
            (_, AnyGame::Barbu(short @ Variant::Short))
                if read_contract::<G, _>(term, short.contracts()).is_ok() =>
            {
                self.terms.insert("contract", term)
            }
            _ => {}
        }
    }

    /// A number for each seat, in their order or after their names.
    fn scores_in(&self, text: &str) -> Result<Vec<i32>, Fault> {
        let text = text.trim_end_matches('.').replace(['−', '–', '—'], "-");
        let (start, mut named) = self.seats.split(&text);
        named.sort_by_key(|(seat, _)| *seat);
        let is_each_once = named.iter().enumerate().all(|(place, (seat, _))| seat.index() == place);
        let numbers =
            [&start].into_iter().chain(named.iter().map(|(_, after)| after)).flat_map(|text| tokens(text));
        let scores = numbers.map(|score| score.parse().ok()).collect::<Option<Vec<_>>>();
        let is_whole = |scores: &Vec<_>| {
            scores.len() == self.game.seats() && is_each_once && [0, scores.len()].contains(&named.len())
        };
        scores.filter(is_whole).ok_or_else(|| Fault::shape("Score", "a number for each seat"))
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
        let is_numbered = text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['.', ')']);
        self.piles[pile].trim().is_empty() && !is_numbered || heading(text).is_some_and(is_new) && is_one_suit
    }
}

/// The engine's name for the rules in `fft rules` or `règles de base`.
fn rules(text: &str) -> Option<&'static str> {
    match fold(text).replace("rules", "").replace("regles", "").trim_start_matches("de") {
        "fft" | "lafft" => Some("fft"),
        "basic" | "base" => Some("basic"),
        _ => None,
    }
}
