//! What a sheet calls its seats.

use oudler_engine::{AnyGame, Seat};

use super::lines::{Label, Line, Sheet, names, opening};
use crate::Fault;
use crate::text::{fold, tokens};

/// South, east, north and west, which is the order of play in Tarot.
const COMPASS: [[&str; 2]; 4] = [["sud", "south"], ["est", "east"], ["nord", "north"], ["ouest", "west"]];

pub(super) struct Seats {
    count: usize,
    /// In playing order. There are none if the seats go by their numbers from 0.
    pub(super) names: Vec<String>,
    /// Whether `Joueur 1` is the first.
    counts_from_one: bool,
}

fn numbered(word: &str) -> Option<usize> {
    let word = word.strip_prefix("le").unwrap_or(word);
    ["seat", "player", "joueur"].iter().find_map(|start| word.strip_prefix(start)?.parse().ok())
}

impl Seats {
    /// By the list of players, or by number or compass point, or else in the order of the lines that `is_a_seats`.
    pub(super) fn new(sheet: &Sheet, is_a_seats: impl Fn(&str) -> bool) -> Result<Self, Fault> {
        let (count, lines) = (sheet.game.seats(), &sheet.lines);
        let words: Vec<_> = lines.iter().flat_map(|line| tokens(&line.text)).map(fold).collect();
        let numbers: Vec<_> = words.windows(2).filter_map(|pair| numbered(&pair.concat())).collect();
        let counts_from_one = numbers.contains(&count) && !numbers.contains(&0);
        let is_ours = numbers.contains(&0) || words.iter().any(|word| word == "seat");
        if let (Some(number), false) = (numbers.first(), counts_from_one || is_ours) {
            return Err(Fault::Syntax(format!(
                "player {number} could be counted from 0 or from 1: name the players, or list them all in a line `Players: …`"
            )));
        }
        let has_word = |line: &Line| tokens(&line.text).next().map(fold);
        let points = lines
            .iter()
            .filter_map(has_word)
            .find_map(|word| COMPASS.iter().find_map(|it| it.iter().position(|it| *it == word)));
        let is_header =
            |line: &&Line| line.label == Label::Trick && !line.text.contains(|c: char| c.is_ascii_digit());

        let names: Vec<String> = if let Some(line) = lines.iter().find(|line| line.label == Label::Players) {
            let names = names(&line.text);
            let distinct =
                (0..names.len()).all(|n| !names[..n].iter().any(|other| fold(other) == fold(names[n])));
            if names.len() != count || !distinct || names.iter().any(|name| name.parse::<u8>().is_ok()) {
                let fault = Fault::Syntax(format!(
                    "{} needs {count} players with different names, and not numbers",
                    sheet.game
                ));
                return Err(fault.within(format!("line {}", line.number)));
            }
            names.into_iter().map(str::to_owned).collect()
        } else if counts_from_one {
            (1..=count).map(|number| format!("player {number}")).collect()
        } else if !numbers.is_empty() {
            Vec::new()
        } else if let (Some(language), 4) = (points, count) {
            let order = if matches!(sheet.game, AnyGame::Tarot(_)) { [0, 1, 2, 3] } else { [0, 3, 2, 1] };
            order.map(|point| COMPASS[point][language].to_owned()).into()
        } else if let Some(header) =
            lines.iter().find(is_header).filter(|line| names(&line.text).len() >= count)
        {
            names(&header.text)[..count].iter().map(|&name| name.to_owned()).collect()
        } else {
            let mut names = Vec::new();
            for (name, rest) in
                lines.iter().filter(|it| it.label == Label::None).filter_map(|it| it.text.split_once(':'))
            {
                let is_name = name.starts_with(char::is_alphabetic) && opening(name, numbered).is_none();
                if is_name
                    && is_a_seats(rest)
                    && !is_a_seats(&format!("{name}:{rest}"))
                    && !names.iter().any(|it: &String| fold(it) == fold(name))
                {
                    names.push(name.trim().to_owned());
                }
            }
            if !names.is_empty() && names.len() != count {
                let advice =
                    format!("list all {count} in their order of play, as in `Players: {}, …`", names[0]);
                return Err(Fault::Syntax(format!("it names {} players: {advice}", names.len())));
            }
            names
        };
        Ok(Self { count, names, counts_from_one })
    }

    /// The seat that `text` starts with, and the rest of it.
    pub(super) fn at_start<'a>(&self, text: &'a str) -> Option<(Seat, &'a str)> {
        opening(text, |word| {
            let named = self.names.iter().position(|name| fold(name) == word);
            let seat = named.or_else(|| numbered(word)?.checked_sub(self.counts_from_one.into()))?;
            (seat < self.count).then(|| Seat::new(seat))
        })
    }

    /// The seats that `text` starts with, as a table's header does.
    pub(super) fn columns(&self, mut text: &str) -> Vec<Seat> {
        let mut next = || self.at_start(text).map(|(seat, rest)| (text = rest, seat).1);
        std::iter::from_fn(&mut next).take(self.count).collect()
    }

    /// The text before the first seat that is named in `text`, and each such seat with the text after it.
    pub(super) fn split(&self, mut text: &str) -> (String, Vec<(Seat, String)>) {
        let (mut start, mut named) = (String::new(), Vec::<(Seat, String)>::new());
        while !text.is_empty() {
            if let Some((seat, rest)) = self.at_start(text) {
                named.push((seat, String::new()));
                text = rest;
            } else {
                let word = text.split_inclusive([' ', '\t', ',', ';']).next().unwrap_or(text);
                *named.last_mut().map_or(&mut start, |(_, after)| after) += word;
                text = &text[word.len()..];
            }
        }
        (start, named)
    }

    /// `text` with a number for each seat in it.
    pub(super) fn replace(&self, text: &str) -> String {
        let (start, named) = self.split(text);
        named.iter().fold(start, |text, (seat, after)| format!("{text} {seat} {after}"))
    }
}
