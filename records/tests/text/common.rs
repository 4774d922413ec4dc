use std::path::Path;

use oudler_engine::{AnyGame, Game, with_game};
use oudler_records::display::tell_in;
use oudler_records::{Lang, Record, Records, write};
use serde_json::Value;

/// The engine's finished deals, which cover each rare rule.
pub(crate) fn cases() -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/tests/cases");
    let text = |game: &AnyGame| std::fs::read_to_string(folder.join(format!("{game}.jsonl"))).unwrap();
    let all: String = AnyGame::ALL.iter().map(text).collect();
    all.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn only(text: impl AsRef<[u8]>) -> Result<Record, String> {
    let mut records = Records::new(text.as_ref());
    let first = records.next().unwrap().map_err(|error| error.to_string());
    assert!(records.next().is_none(), "{}", String::from_utf8_lossy(text.as_ref()));
    first
}

/// The record of a text that settles every card.
pub(crate) fn whole(text: impl AsRef<[u8]>) -> Result<Value, String> {
    let record = only(text)?;
    with_game!(record.game(), |G, _| record.deal::<G>().map(|deal| write(&deal)))
        .map_err(|error| error.to_string())
}

pub(crate) fn told(text: impl AsRef<[u8]>, lang: Lang) -> Result<String, String> {
    let record = only(text)?;
    with_game!(record.game(), |G, _| record.recall::<G>().map(|deal| tell_in(&deal, lang)))
        .map_err(|error| error.to_string())
}

pub(crate) fn scores(text: impl AsRef<[u8]>) -> Result<Value, String> {
    let record = only(text)?;
    let scores = with_game!(record.game(), |G, _| record.recall::<G>().map(|it| it.deal().scores()));
    Ok(scores.map_err(|error| error.to_string())?.map(|scores| scores.to_vec()).into())
}

#[track_caller]
pub(crate) fn assert_says<T>(outcome: Result<T, impl ToString>, parts: &[&str]) {
    let message =
        outcome.err().map(|error| error.to_string()).unwrap_or_else(|| panic!("no error with {parts:?}"));
    for part in parts {
        assert!(message.contains(part), "no `{part}` in: {message}");
    }
}
