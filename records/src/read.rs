//! Reading records, and checking them against the rules.

use std::io::Read;

use oudler_engine::{AnyDeal, AnyGame, Scoring, Seat, with_game};

use crate::error::Location;
use crate::sheet::Sheet;
use crate::split::Splitter;
use crate::{Dialect, Fault, Fields, Lang, Notation, Recalled, RecordError, excerpt};

/// The records of a stream that holds one, an array of them, one on each line, or score sheets, in UTF-8 or
/// UTF-16. A bad record is an error in its place, and the rest are still read. So is a stream with none.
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
    lang: Lang,
    scoring: Option<Scoring>,
    last_sheet: Option<Sheet>,
}

impl<R: Read> Records<R> {
    /// Reads from `input`, which need not be buffered.
    pub fn new(input: R) -> Self {
        Self {
            splitter: Splitter::new(input),
            count: 0,
            lang: Lang::English,
            scoring: None,
            last_sheet: None,
        }
    }

    /// The same, with the letters of score sheets read in `lang` first. JSON is always read in English first.
    #[must_use]
    pub fn lang(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    /// The same, with every deal under `scoring` in place of its own.
    #[must_use]
    pub fn scoring(self, scoring: Scoring) -> Self {
        Self { scoring: Some(scoring), ..self }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let none = || (self.count == 0).then(|| Err(Fault::Syntax("the input holds no record".to_owned())));
        let text = self.splitter.next().transpose().or_else(none)?;
        self.count += 1;
        let mut place = Location { number: self.count, line: self.splitter.start, name: None };
        let parsed = text.and_then(|mut text| {
            let (game, form) = if text.starts_with('{') {
                let fields = Fields::parse(&text, place.line)?;
                place.name = fields.text("name").ok().flatten().map(excerpt);
                (fields.game()?, Form::Json(fields))
            } else {
                text.extend(self.last_sheet.as_ref().map(|last| last.preamble(&text)));
                let sheet = self.last_sheet.insert(Sheet::new(&text, place.line)?).clone();
                (sheet.game, Form::Sheet(sheet, Dialect::language(self.lang, &text)))
            };
            Ok((game, form, text))
        });
        Some(match parsed {
            Ok((game, form, text)) => Ok(Record { place, game, form, text, scoring: self.scoring }),
            Err(fault) => Err(RecordError { place, fault }),
        })
    }
}

#[derive(Clone, Debug)]
enum Form {
    Json(Fields),
    Sheet(Sheet, Lang),
}

/// One record, not yet checked. It displays as its place in the file. [`with_game!`]
/// turns its [`game`](Record::game) into the type that [`deal`](Record::deal) asks for.
#[derive(Clone, Debug)]
pub struct Record {
    place: Location,
    game: AnyGame,
    form: Form,
    text: String,
    scoring: Option<Scoring>,
}

impl Record {
    /// The game that it names.
    pub fn game(&self) -> AnyGame {
        self.game
    }

    /// Its part of the input, which reads as the same record.
    #[doc(hidden)]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of its deal in a run, if it is a table that a run exported.
    #[doc(hidden)]
    pub fn exported_deal(&self) -> Option<u64> {
        let Form::Json(fields) = &self.form else { return None };
        fields.get("table").ok().flatten().and(fields.number("deal").ok().flatten())
    }

    /// The deal after its last action, with every action and any scores checked. The record must settle every card.
    pub fn deal<G: Notation>(&self) -> Result<G, RecordError> {
        self.whole().map(|recalled| *recalled.deal())
    }

    /// The same, for a caller that does not name the game.
    pub fn any_deal(&self) -> Result<AnyDeal, RecordError> {
        with_game!(self.game, |G, _| self.deal::<G>().map(AnyDeal::from))
    }

    /// The deal before each action, as they are numbered in the record, and then after the last.
    pub fn positions<G: Notation>(&self) -> Result<Vec<G>, RecordError> {
        self.whole().map(|recalled| recalled.positions().to_vec())
    }

    /// The same for a record that may leave some cards unsettled.
    pub fn recall<G: Notation>(&self) -> Result<Recalled<G>, RecordError> {
        let scoring = self.scoring.as_ref();
        let recalled = match &self.form {
            Form::Json(fields) => {
                Dialect::choose::<G, _>(Lang::English, &self.text, |it| fields.recall(it, scoring), contrast)
            }
            Form::Sheet(sheet, lang) => {
                Dialect::choose::<G, _>(*lang, &self.text, |it| sheet.recall(it, scoring), contrast)
            }
        };
        recalled.map_err(|fault| self.error(fault))
    }

    fn whole<G: Notation>(&self) -> Result<Recalled<G>, RecordError> {
        let recalled = self.recall()?;
        recalled.check_whole().map(|()| recalled).map_err(|fault| self.error(fault))
    }

    fn error(&self, fault: Fault) -> RecordError {
        RecordError { place: self.place.clone(), fault }
    }
}

impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.place.fmt(f)
    }
}

/// The first hand that two readings of a record differ in.
fn contrast<G: Notation>(ours: &Recalled<G>, theirs: &Recalled<G>) -> String {
    let hands = |seat| [ours, theirs].map(|it| Vec::from_iter(it.deal().start().hand(seat) & it.sure));
    let mut seats = Seat::all(ours.deal().seats()).map(|seat| (seat, hands(seat)));
    seats
        .find(|(_, [ours, theirs])| ours != theirs)
        .map_or("one play".to_owned(), |(seat, [ours, theirs])| {
            format!("{} for seat {seat}", Dialect::contrast::<G>(&ours, &theirs))
        })
}
