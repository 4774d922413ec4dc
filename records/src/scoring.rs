//! House scoring as text: a file of it, and its values in a record.

use std::io::Read;

use oudler_engine::{AnyGame, Scoring, Unknown};
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use crate::Fault;
use crate::fields::whole;
use crate::split::LONGEST;
use crate::text::{decode, excerpt, fold, plain};

/// The table that has the keys of `game`.
fn table_of(game: AnyGame) -> &'static str {
    if matches!(game, AnyGame::Tarot(_)) { "tarot" } else { game.name() }
}

/// Each key of `game` without its table, with its numbers in `scoring`, and whether they are the usual ones.
fn entries(game: AnyGame, scoring: Scoring) -> impl Iterator<Item = (&'static str, Value, bool)> {
    Scoring::keys().filter_map(move |key| {
        let (name, numbers) = (key.strip_prefix(table_of(game))?.strip_prefix('.')?, scoring.get(key)?);
        let value = if let [only] = numbers[..] { json!(only) } else { json!(numbers) };
        Some((name, value, Some(numbers) == Scoring::USUAL.get(key)))
    })
}

/// What `scoring` changes in `game`, on one line: `base = 10, multipliers.garde = 4`.
pub fn changes(game: AnyGame, scoring: Scoring) -> Option<String> {
    let changed = entries(game, scoring).filter(|&(.., is_usual)| !is_usual);
    let changed: Vec<_> = changed.map(|(name, value, _)| format!("{name} = {value}")).collect();
    (!changed.is_empty()).then(|| changed.join(", "))
}

/// A file that has what `scoring` changes in every game.
pub fn file(scoring: Scoring) -> String {
    let line = |&game: &AnyGame| Some(format!("{} = {{ {} }}\n", table_of(game), changes(game, scoring)?));
    let mut lines: Vec<_> = AnyGame::ALL.iter().filter_map(line).collect();
    lines.dedup();
    lines.concat()
}

/// Reads what [`changes`] writes.
pub(crate) fn read_changes(game: AnyGame, line: &str) -> Result<Scoring, Fault> {
    parse(&format!("{} = {{ {line} }}", table_of(game))).map_err(|(_, fault)| fault)
}

/// Every value of `game` as an object, unless all are the usual ones.
pub fn to_json(game: AnyGame, scoring: Scoring) -> Option<Value> {
    let mut object = json!({});
    for (name, value, _) in entries(game, scoring) {
        *name.split('.').fold(&mut object, |object, key| &mut object[key]) = value;
    }
    entries(game, scoring).any(|(.., is_usual)| !is_usual).then_some(object)
}

/// Reads an object with the keys of `game`, or with the tables of a file.
pub fn from_json(game: AnyGame, object: &Value) -> Result<Scoring, Fault> {
    fn enter(scoring: &mut Scoring, game: AnyGame, path: &str, value: &Value) -> Result<(), Fault> {
        let numbers = match value {
            Value::Object(table) => {
                return table
                    .iter()
                    .try_for_each(|(key, value)| enter(scoring, game, &format!("{path}.{key}"), value));
            }
            Value::Array(items) => items.iter().map(whole).collect(),
            _ => whole(value).map(|number| vec![number]),
        };
        let key = key_named(&format!("{}{path}", table_of(game)))
            .or_else(|fault| key_named(path).map_err(|_| fault))?;
        Ok(scoring.set(key, &numbers.unwrap_or_default())?)
    }
    let mut scoring = Scoring::USUAL;
    object.as_object().ok_or_else(|| Fault::shape("scoring", "an object"))?;
    enter(&mut scoring, game, "", object).map(|()| scoring).map_err(|fault| fault.within("`scoring`"))
}

/// Reads a TOML file of house scoring. What it leaves out is as usual.
///
/// ```
/// let scoring = oudler_records::scoring::read("[tarot]\nmultipliers = { garde = 4 }".as_bytes())?;
/// assert_eq!(scoring.get("tarot.multipliers.garde"), Some(vec![4]));
/// # Ok::<(), oudler_records::Fault>(())
/// ```
pub fn read(file: impl Read) -> Result<Scoring, Fault> {
    let mut bytes = Vec::new();
    if decode(file).take(LONGEST as u64 + 1).read_to_end(&mut bytes)? > LONGEST {
        return Err(Fault::Syntax("a file of scoring may be at most 1 MiB long".to_owned()));
    }
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    let is_title = |line: &&str| {
        let name = line.trim_end_matches(|c: char| c.is_ascii_digit() || " \t,+-[]".contains(c));
        let is_entry = line[name.len()..].contains(|c: char| c.is_ascii_digit())
            && (name.ends_with(':') || key_named(name).is_ok());
        !line.trim_start().starts_with('[') && !line.trim_matches('=').contains('=') && !is_entry
    };
    let titles = text.lines().take_while(is_title).count();
    let body: String = text.lines().skip(titles).map(|line| format!("{line}\n")).collect();
    if body.is_empty() && text.lines().any(|line| !line.trim().is_empty() && !line.trim().starts_with('#')) {
        return Err(Fault::Syntax(
            "it has no table such as `[tarot]`, and no line such as `base = 25`".to_owned(),
        ));
    }
    parse(&body).map_err(|(line, fault)| fault.within(format!("line {}", titles + line)))
}

/// The scoring of some TOML, or a fault and its line.
fn parse(text: &str) -> Result<Scoring, (usize, Fault)> {
    let tidy = |c| match c {
        '−' | '–' => '-',
        '\u{a0}' | '\u{202f}' | '\u{feff}' => ' ',
        _ => plain(c),
    };
    let text: String = text.to_lowercase().chars().map(tidy).collect();
    let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let table = DeTable::parse(&text).map_err(|error| {
        let line = line_at(error.span().unwrap_or_default().start);
        let written = excerpt(text.lines().nth(line - 1).unwrap_or_default());
        (line, Fault::Syntax(format!("`{written}` is not valid TOML: {}", error.message())))
    })?;
    let (mut scoring, mut found, mut given) = (Scoring::USUAL, Vec::new(), Vec::new());
    leaves(table.get_ref(), "", &mut found);
    found.sort();
    for (offset, path, numbers) in found {
        let mut set = || {
            let key = key_named(&path)?;
            if given.contains(&key) {
                return Err(Fault::shape(key, "given only once"));
            }
            given.push(key);
            Ok(scoring.set(key, numbers.as_deref().unwrap_or_default())?)
        };
        set().map_err(|fault| (line_at(offset), fault))?;
    }
    Ok(scoring)
}

/// Each value of `table` that is no table: where its key stands, that key's whole path, and its numbers.
fn leaves(table: &DeTable<'_>, path: &str, found: &mut Vec<(usize, String, Option<Vec<i32>>)>) {
    let number = |value: &DeValue<'_>| match value {
        DeValue::Integer(integer) => i32::from_str_radix(integer.as_str(), integer.radix()).ok(),
        DeValue::Float(real) => whole(&real.as_str().parse::<f64>().ok()?.into()),
        DeValue::String(text) => whole(&json!(text)),
        _ => None,
    };
    for (key, value) in table {
        let path = format!("{path}{}", key.get_ref());
        let numbers = match value.get_ref() {
            DeValue::Table(table) => {
                leaves(table, &format!("{path}."), found);
                continue;
            }
            DeValue::Array(items) => items.iter().map(|item| number(item.get_ref())).collect(),
            value => number(value).map(|number| vec![number]),
        };
        found.push((key.span().start, path, numbers));
    }
}

/// The key that `path` spells. Its table or its group may be left out if only one has such a key.
fn key_named(path: &str) -> Result<&'static str, Fault> {
    let (word, path) = (fold(path), path.trim_start_matches('.'));
    let short = |key: &'static str| key.split_once('.').map_or(key, |(_, short)| short);
    let spellings = |key: &'static str| {
        let (table, leaf) = (key.split('.').next().unwrap_or(key), key.rsplit('.').next().unwrap_or(key));
        [key, short(key), leaf, &format!("{table}.{leaf}")].map(fold)
    };
    let mut found = Scoring::keys().filter(|key| spellings(key).contains(&word));
    match (found.next(), found.next()) {
        (Some(key), None) => Ok(key),
        (Some(_), Some(_)) => {
            Err(Fault::Syntax(format!("put `{path}` under `[barbu]` or `[barbu-classic]`")))
        }
        _ => {
            let table = |key: &str| fold(key.split('.').next().unwrap_or_default());
            let near: Vec<_> = Scoring::keys().filter(|key| table(key) == table(path)).map(short).collect();
            Err(match path.split_once('.') {
                Some((_, name)) if !near.is_empty() => Unknown::new("key", name, near),
                Some((name, _)) => Unknown::new("table", name, ["tarot", "barbu", "barbu-classic"]),
                None => Unknown::new("key", path, Scoring::keys()),
            }
            .into())
        }
    }
}
