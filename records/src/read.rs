//! Reading records, and checking them against the rules.

use std::io::Read;

use oudler_engine::{AnyDeal, AnyGame, with_game};

use crate::error::Location;
use crate::split::Splitter;
use crate::{Fault, Fields, Notation, RecordError, excerpt, hands, read_action};

/// The records of a stream that holds one, an array of them, or one on each line, in UTF-8 or UTF-16.
/// A bad record is an error in its place, and the rest are still read. So is a stream with none.
///
/// ```
/// use oudler_engine::Game;
/// use oudler_engine::barbu::Barbu;
///
/// let text = r#"{"game": "barbu", "dealer": 3, "contract": "no queens", "actions": "7♠ 7♥",
///                "hands": ["♠ A K Q J 10 9 8 7", "♥ A K Q J 10 9 8 7", "♦ A K Q J 10 9 8 7", null]}"#;
/// for record in oudler_records::Records::new(text.as_bytes()) {
///     assert_eq!(record?.deal::<Barbu>()?.legal().len(), 8);
/// }
/// # Ok::<(), oudler_records::RecordError>(())
/// ```
#[derive(Debug)]
pub struct Records<R> {
    splitter: Splitter<R>,
    count: u64,
}

impl<R: Read> Records<R> {
    /// Reads from `input`, which need not be buffered.
    pub fn new(input: R) -> Self {
        Self { splitter: Splitter::new(input), count: 0 }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let none = || (self.count == 0).then(|| Err(Fault::Syntax("the input holds no record".to_owned())));
        let text = self.splitter.next().transpose().or_else(none)?;
        self.count += 1;
        let mut place = Location { number: self.count, line: self.splitter.start, name: None };
        let parsed = text.and_then(|text| {
            let fields = Fields::parse(&text, place.line)?;
            place.name = fields.text("name").ok().flatten().map(excerpt);
            Ok((fields.game()?, fields))
        });
        Some(match parsed {
            Ok((game, fields)) => Ok(Record { place, game, fields }),
            Err(fault) => Err(RecordError { place, fault }),
        })
    }
}

/// One record, not yet checked. It displays as its place in the file. [`with_game!`]
/// turns its [`game`](Record::game) into the type that [`deal`](Record::deal) asks for.
#[derive(Clone, Debug)]
pub struct Record {
    place: Location,
    game: AnyGame,
    fields: Fields,
}

impl Record {
    /// The game that it names.
    pub fn game(&self) -> AnyGame {
        self.game
    }

    /// The number of its deal in a run, if it is a table that a run exported.
    #[doc(hidden)]
    pub fn exported_deal(&self) -> Option<u64> {
        self.fields.get("table").ok().flatten().and(self.fields.number("deal").ok().flatten())
    }

    /// The deal after its last action, with every action and any scores checked.
    pub fn deal<G: Notation>(&self) -> Result<G, RecordError> {
        self.follow(|_| {})
    }

    /// The same, for a caller that does not name the game.
    pub fn any_deal(&self) -> Result<AnyDeal, RecordError> {
        with_game!(self.game, |G, _| self.deal::<G>().map(AnyDeal::from))
    }

    /// The deal before each action, as they are numbered in the record, and then after the last.
    pub fn positions<G: Notation>(&self) -> Result<Vec<G>, RecordError> {
        let mut positions = Vec::new();
        let end = self.follow(|deal| positions.push(*deal))?;
        positions.push(end);
        Ok(positions)
    }

    fn follow<G: Notation>(&self, before_each: impl FnMut(&G)) -> Result<G, RecordError> {
        follow(&self.fields, before_each).map_err(|fault| RecordError { place: self.place.clone(), fault })
    }
}

impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.place.fmt(f)
    }
}

fn follow<G: Notation>(fields: &Fields, mut before_each: impl FnMut(&G)) -> Result<G, Fault> {
    let mut deal: G = hands::dealt(fields)?;
    let actions = fields.phrases("actions", |text| read_action::<G>(text).is_ok())?.unwrap_or_default();
    for (number, text) in (1..).zip(&actions) {
        let action = read_action::<G>(text).map_err(|fault| fault.within(format!("action {number}")))?;
        if let Some(implied) = deal.implied(action) {
            deal.play(implied)?;
        }
        before_each(&deal);
        deal.play(action).map_err(|rule| {
            let by = deal.to_move().map_or(String::new(), |seat| format!(" by seat {seat}"));
            Fault::from(rule).within(format!("action {number}, `{action}`{by}"))
        })?;
    }
    match (fields.numbers::<i32>("scores")?, deal.scores()) {
        (Some(written), Some(scores)) if written != *scores => {
            let written = excerpt(&format!("{written:?}"));
            Err(Fault::Scores(format!("its scores are {written}, but the deal scores {scores:?}")))
        }
        (Some(written), None) if !written.is_empty() => Err(Fault::Scores(format!(
            "it has scores, but the deal is not over after its {} actions",
            actions.len()
        ))),
        _ => Ok(deal),
    }
}
