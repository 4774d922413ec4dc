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

fn label(word: &str) -> Option<Label> {
    Some(match word {
        "game" | "jeu" => Label::Game,
        "rules" | "regles" => Label::Rules,
        "scoring" | "bareme" => Label::Scoring,
        "contracts" | "contrats" => Label::Contracts,
        "owed" | "contresdus" => Label::Owed,
        "players" | "joueurs" => Label::Players,
        "dealer" | "donneur" | "donneuse" => Label::Dealer,
        "taker" | "preneur" | "preneuse" | "declarer" | "declarant" => Label::Taker,
        "chien" => Label::Chien,
        "score" | "scores" | "marque" => Label::Score,
        "trick" | "pli" | "levee" | "round" | "tour" => Label::Trick,
        "contract" | "contrat" => Label::Contract,
        "auction" | "bids" | "bidding" | "encheres" => Label::Auction,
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

impl Sheet {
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
                let (label, text) = opening(line, label).unwrap_or((Label::None, line.trim()));
                // The heading that `replay` prints has the game, its terms and the dealer.
                let is_game = label == Label::Game || label == Label::None && game_named(text).is_some();
                let (text, dealer) = text.split_once(". ").filter(|_| is_game).unwrap_or((text, ""));
                lines.push(Line {
                    number,
                    label: if is_game { Label::Game } else { label },
                    text: text.to_owned(),
                });
                lines.extend((!dealer.is_empty()).then(|| Line {
                    number,
                    label: Label::None,
                    text: dealer.to_owned(),
                }));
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

/// The game of `tarot4, fft rules`, `Tarot à 5 joueurs` or `Barbu classique`, or `Some(None)` for plain `Tarot`.
fn game_named(text: &str) -> Option<Option<AnyGame>> {
    let name = fold(text.split([',', '.']).next()?);
    let name = name.trim_end_matches("joueurs").trim_end_matches("players");
    let seats =
        name.strip_prefix("tarot").map(|rest| rest.trim_start_matches("for").trim_start_matches(['a', 'e']));
    Some(Some(match (name, seats) {
        (_, Some("")) => return Some(None),
        (_, Some("3" | "trois" | "three")) => tarot::Variant::THREE.into(),
        (_, Some("4" | "quatre" | "four")) => tarot::Variant::FOUR.into(),
        (_, Some("5" | "cinq" | "five")) => tarot::Variant::FIVE.into(),
        ("barbu", _) => barbu::Variant::Short.into(),
        ("barbuclassic" | "barbuclassique" | "classicbarbu", _) => barbu::Variant::Classic.into(),
        _ => return None,
    }))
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
    parts.into_iter().map(str::trim).filter(|name| !fold(name).is_empty()).collect()
}
