//! A sheet's lines by their first words, and the game that they are of.

use oudler_engine::{AnyGame, barbu, tarot};

use crate::text::{deal_number, excerpt, fold, tokens};
use crate::{Fault, choice};

/// No deal takes so many, even with its score.
const MOST_LINES: usize = 400;
const LONGEST_LINE: usize = 2000;

/// What a line starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Game,
    Rules,
    Scoring,
    Contracts,
    Owed,
    Players,
    Dealer,
    Taker,
    Leader,
    /// What changes nothing.
    Note,
    Chien,
    Score,
    Trick,
    // What is said takes effect in this order, wherever it is written.
    Contract,
    Auction,
    None,
    Call,
    Discard,
    Chelem,
    Poignee,
}

pub(super) fn label(word: &str) -> Option<Label> {
    let ordinal = word.trim_start_matches(|c: char| c.is_ascii_digit());
    Some(match word {
        _ if ordinal != word && ["erpli", "epli", "emepli"].contains(&ordinal) => Label::Trick,
        "lead" | "leader" | "entame" => Label::Leader,
        "date" | "place" | "lieu" | "partner" | "partenaire" | "misere" => Label::Note,
        "game" | "jeu" => Label::Game,
        "rules" | "regles" => Label::Rules,
        "scoring" | "bareme" => Label::Scoring,
        "contracts" | "contrats" => Label::Contracts,
        "owed" | "contresdus" => Label::Owed,
        "players" | "joueurs" => Label::Players,
        "dealer" | "dealtby" | "donne" | "donneur" | "donneuse" | "donnepar" | "distribuepar" => {
            Label::Dealer
        }
        "taker" | "preneur" | "preneuse" | "declarer" | "declarant" => Label::Taker,
        "chien" => Label::Chien,
        "score" | "scores" | "marque" => Label::Score,
        "trick" | "pli" | "levee" | "round" | "tour" => Label::Trick,
        "contract" | "contrat" => Label::Contract,
        "auction" | "bids" | "bidding" | "enchere" | "encheres" => Label::Auction,
        "call" | "appel" | "roiappele" => Label::Call,
        "discard" | "ecart" => Label::Discard,
        "chelem" => Label::Chelem,
        "poignee" => Label::Poignee,
        _ => return None,
    })
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) label: Label,
    /// Whether a `:` comes right after the label, as on a form.
    pub(super) has_colon: bool,
    /// What follows the label.
    pub(super) text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) game: AnyGame,
    pub(super) lines: Vec<Line>,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ":,;|\"".contains(c)
}

/// What `meaning` makes of the most words at the start of `text`, up to three, and the rest of it.
pub(super) fn opening<T>(text: &str, meaning: impl Fn(&str) -> Option<T>) -> Option<(T, &str)> {
    let text = text.trim_start_matches(is_gap);
    let ends = text.char_indices().zip(text.chars().skip(1).map(Some).chain([None]));
    let ends = ends
        .filter(|&((_, c), next)| !is_gap(c) && next.is_none_or(is_gap))
        .map(|((at, c), _)| at + c.len_utf8());
    let found = ends.take(3).filter_map(|end| Some((meaning(&fold(&text[..end]))?, end))).last()?;
    Some((found.0, text[found.1..].trim_start_matches(is_gap).trim_end()))
}

impl Line {
    /// The heading that `replay` prints is two lines in one, since it has the dealer too.
    fn read(number: u64, line: &str) -> Vec<Self> {
        let (label, text) = opening(line, label).unwrap_or((Label::None, line.trim()));
        let has_colon = line.trim_end().strip_suffix(text).is_some_and(|start| start.contains(':'));
        let made = |label, text: &str| Self { number, label, has_colon, text: text.to_owned() };
        match label {
            // `Donne du vendredi` is a title.
            Label::Dealer
                if !has_colon
                    && tokens(line).next().map(fold).is_some_and(|it| it == "donne")
                    && !fold(line).starts_with("donnepar") =>
            {
                vec![made(Label::None, line.trim())]
            }
            Label::Game | Label::None if label == Label::Game && has_colon || game_named(text).is_some() => {
                let parts = text
                    .split_once(". ")
                    .map(|(game, dealer)| vec![made(Label::Game, game), made(Label::None, dealer)]);
                parts.unwrap_or_else(|| vec![made(Label::Game, text)])
            }
            Label::Game => vec![made(Label::None, line.trim())],
            Label::Chien | Label::None => vec![made(label, text)],
            _ if has_colon && is_blank(text) => Vec::new(),
            _ => vec![made(label, text)],
        }
    }
}

/// Whether a field of a form was left empty.
fn is_blank(text: &str) -> bool {
    ["", "?", "/", "no", "non", "none", "aucun", "aucune"].contains(&&*fold(text))
}

impl Sheet {
    /// The lines that hold for the next sheet of a file too, unless that has its own or names its game.
    pub(crate) fn preamble(&self, next: &str) -> String {
        let labels: Vec<_> =
            next.lines().flat_map(|line| Line::read(0, line)).map(|line| line.label).collect();
        let names = [(Label::Rules, "Rules"), (Label::Scoring, "Scoring"), (Label::Players, "Players")];
        let kept = self.lines.iter().filter(|line| !labels.contains(&line.label)).filter_map(|line| {
            let (_, name) = names.iter().find(|(label, _)| *label == line.label && line.has_colon)?;
            Some(format!("\n{name}: {}", line.text))
        });
        let game =
            self.lines.iter().any(|line| line.label == Label::Game) && !labels.contains(&Label::Players);
        let game = game.then(|| format!("\nGame: {}", self.game));
        if labels.contains(&Label::Game) { String::new() } else { game.into_iter().chain(kept).collect() }
    }

    /// `text` starts on line `first` of its file.
    pub(crate) fn new(text: &str, first: u64) -> Result<Self, Fault> {
        let mut lines = Vec::new();
        for (number, line) in (first..).zip(text.lines()) {
            if lines.len() > MOST_LINES || line.len() > LONGEST_LINE {
                let limits = format!("{MOST_LINES} lines of {LONGEST_LINE} letters");
                return Err(Fault::Syntax(format!(
                    "a score sheet has at most {limits}, and a record opens with `{{`"
                )));
            }
            let line = line.split('#').next().unwrap_or_default();
            if line.contains(|c: char| c.is_alphanumeric() || c == '?') && deal_number(line).is_none() {
                lines.extend(Line::read(number, line));
            }
        }
        if lines.iter().all(|line| line.label == Label::None && !line.text.contains([':', '.']))
            && lines.len() < 3
        {
            let expected = "a record is a JSON object, such as {\"game\": \"tarot4\", …}, or a score sheet";
            return Err(Fault::Syntax(format!("{expected}, but here is `{}`", excerpt(text))));
        }
        Ok(Self { game: game_of(&lines)?, lines })
    }
}

/// The game of `tarot4, fft rules`, `Tarot à 5 joueurs` or `Barbu classique du samedi`, or `Some(None)` for plain `Tarot`.
fn game_named(text: &str) -> Option<Option<AnyGame>> {
    let named = |name: &str| {
        let name = name.strip_prefix("de").unwrap_or(name);
        let seats = name
            .strip_prefix("tarot")
            .map(|rest| rest.trim_start_matches("for").trim_start_matches(['a', 'e']));
        Some(Some(match (name, seats) {
            (_, Some("")) => return Some(None),
            (_, Some("3" | "trois" | "three")) => tarot::Variant::THREE.into(),
            (_, Some("4" | "quatre" | "four")) => tarot::Variant::FOUR.into(),
            (_, Some("5" | "cinq" | "five")) => tarot::Variant::FIVE.into(),
            ("barbu", _) => barbu::Variant::Short.into(),
            ("barbuclassic" | "barbuclassique" | "classicbarbu", _) => barbu::Variant::Classic.into(),
            _ => return None,
        }))
    };
    opening(text.split([',', '.']).next()?, named).map(|(game, _)| game)
}

/// A sheet that names no game is of Tarot, for as many as it has players, or cards in its first trick.
fn game_of(lines: &[Line]) -> Result<AnyGame, Fault> {
    for line in lines.iter().filter(|line| line.label == Label::Game) {
        let unknown = || choice("game", &line.text, AnyGame::ALL);
        match game_named(&line.text) {
            Some(Some(game)) => return Ok(game),
            Some(None) => {}
            None => return unknown().map_err(|fault| fault.within(format!("line {}", line.number))),
        }
    }
    let players = lines.iter().find(|line| line.label == Label::Players).map(|line| names(&line.text).len());
    let first_trick =
        lines.iter().find_map(|line| opening(&line.text, |word| (word == "1" || word == "1)").then_some(())));
    let seats = players.or(first_trick.map(|(_, cards)| tokens(cards).count()));
    let is_of = |game: &&AnyGame| matches!(game, AnyGame::Tarot(_)) && Some(game.seats()) == seats;
    Ok(AnyGame::ALL.iter().find(is_of).copied().unwrap_or(tarot::Variant::FOUR.into()))
}

/// The names of a list, with commas or else spaces between them.
pub(super) fn names(text: &str) -> Vec<&str> {
    let marks = [',', ';', '/', '\t'];
    let parts: Vec<_> =
        if text.contains(marks) { text.split(marks).collect() } else { text.split_whitespace().collect() };
    let parts = parts.into_iter().flat_map(|part| part.split(" et ")).flat_map(|part| part.split(" and "));
    parts
        .map(str::trim)
        .filter(|name| !["et", "and"].contains(name))
        .filter(|name| !fold(name).is_empty())
        .collect()
}
