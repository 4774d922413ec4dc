//! Bot files: a built-in bot and its settings as flat TOML, which `@FILE` loads.
//!
//! A file is read a line at a time and forgivingly, since people type them: in UTF-8 or UTF-16, with any
//! line ending, any letter case, `_` for `-`, and words with quotes or without.
//!
//! ```
//! use oudler::botfile;
//! use oudler::engine::tarot::{Tarot, Variant};
//!
//! let spec = botfile::parse::<Tarot>(Variant::FOUR, "Bot = random  # a weak one")?;
//! let text = botfile::write(&spec, "Made by hand.");
//! assert_eq!(botfile::parse::<Tarot>(Variant::FOUR, &text)?.name(), "random");
//! # Ok::<(), botfile::BotFileError>(())
//! ```

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use oudler_agents::{Param, Playable, Spec, SpecError, Unknown};
use thiserror::Error;

use crate::AnyGame;
use crate::record::Utf8;

/// The version that is written, and the newest that is read.
const FORMAT: f64 = 1.0;
/// The keys that are not parameters.
const HEADER: [&str; 3] = ["format", "game", "bot"];
const MOST_BYTES: u64 = 1 << 20;

/// Why a bot file cannot be used.
#[derive(Debug, Error)]
#[error("{}{}{fault}",
    path.as_ref().map_or(String::new(), |path| format!("bot file {}: ", path.display())),
    line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct BotFileError {
    path: Option<PathBuf>,
    line: Option<usize>,
    fault: Box<Fault>,
}

#[derive(Debug, Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error("it is over a megabyte, which no bot file is")]
    Large,
    #[error("expected KEY = VALUE, found `{}`", .0.chars().take(60).collect::<String>().escape_debug())]
    Syntax(String),
    #[error("`{0}` is already set on line {1}")]
    Repeated(String, usize),
    #[error("this release reads format {FORMAT}, not `{0}`")]
    Format(String),
    #[error("the bot is for {0}, not {1}; delete this line to use it anyway")]
    Game(AnyGame, AnyGame),
    #[error("it names no bot: add a line such as `bot = \"rule\"`")]
    NoBot,
}

impl BotFileError {
    fn new(line: Option<usize>, fault: impl Into<Fault>) -> Self {
        Self { path: None, line, fault: Box::new(fault.into()) }
    }

    pub(crate) fn is_other_game(&self) -> bool {
        matches!(*self.fault, Fault::Game(..))
    }
}

/// Reads the bot file at `path`.
pub fn load<G: Playable<Variant: Into<AnyGame>>>(
    variant: G::Variant,
    path: impl AsRef<Path>,
) -> Result<Spec<G>, BotFileError> {
    let text = read(path.as_ref()).map_err(|fault| BotFileError::new(None, fault));
    text.and_then(|text| parse(variant, &text))
        .map_err(|error| BotFileError { path: Some(path.as_ref().to_owned()), ..error })
}

/// Reads the text of a bot file.
pub fn parse<G: Playable<Variant: Into<AnyGame>>>(
    variant: G::Variant,
    text: &str,
) -> Result<Spec<G>, BotFileError> {
    let entries = entries(text)?;
    let find = |key| entries.iter().find(|entry| entry.key == key);
    if let Some(entry) = find("format").filter(|entry| entry.value.parse() != Ok(FORMAT)) {
        return Err(entry.error(Fault::Format(entry.value.clone())));
    }
    if let Some(entry) = find("game") {
        let (named, played) =
            (entry.value.parse::<AnyGame>().map_err(|why| entry.error(why))?, variant.into());
        if named.name() != played.name() {
            return Err(entry.error(Fault::Game(named, played)));
        }
    }
    let bot = find("bot").ok_or_else(|| {
        let known =
            |key: &str| HEADER.contains(&key) || Spec::<G>::all(variant).any(|spec| spec.param(key).is_ok());
        match entries.iter().find(|entry| !known(&entry.key)) {
            Some(slip) => slip.error(Unknown::new("key", &slip.key, HEADER)),
            None => BotFileError::new(None, Fault::NoBot),
        }
    })?;
    let mut spec = Spec::parse(variant, &bot.value).map_err(|why| bot.error(why))?;
    for entry in entries.iter().filter(|entry| !HEADER.contains(&&*entry.key)) {
        if spec.param(&entry.key).is_err() {
            let keys = HEADER.into_iter().chain(spec.params().iter().map(Param::name));
            return Err(entry.error(Unknown::new("key", &entry.key, keys)));
        }
        spec.set(&entry.key, &entry.value).map_err(|why| entry.error(why))?;
    }
    Ok(spec)
}

/// The bot file for `spec`: `note` as a comment, and then every parameter under its meaning.
pub fn write<G: Playable<Variant: Into<AnyGame>>>(spec: &Spec<G>, note: &str) -> String {
    let comment =
        |line: &str| format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n";
    let mut text: String = note.lines().map(comment).collect();
    text += &format!("format = {FORMAT}\ngame = \"{}\"\nbot = \"{}\"\n", spec.variant().into(), spec.name());
    for param in spec.params() {
        let quote = if param.word().is_some() { "\"" } else { "" };
        text += &format!("\n{}{} = {quote}{param}{quote}\n", comment(param.meaning()), param.name());
    }
    text
}

fn read(path: &Path) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(Fault::Large);
    }
    let mut text = Utf8::new(&bytes[..]);
    let bytes = std::iter::from_fn(|| text.byte().transpose()).collect::<io::Result<Vec<_>>>()?;
    // Only a comment can need more than ASCII, so one in an old code page does no harm.
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

struct Entry {
    line: usize,
    key: String,
    value: String,
}

impl Entry {
    fn error(&self, fault: impl Into<Fault>) -> BotFileError {
        BotFileError::new(Some(self.line), fault)
    }
}

fn entries(text: &str) -> Result<Vec<Entry>, BotFileError> {
    let mut entries = Vec::new();
    let mut first_lines = std::collections::HashMap::new();
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        // No key or value has a `#` in it, so quotes need not be minded here.
        let text = text.split('#').next().unwrap_or_default().trim_matches(is_blank);
        if text.is_empty() {
            continue;
        }
        let syntax = || BotFileError::new(Some(line), Fault::Syntax(text.to_owned()));
        let (key, value) = text.split_once('=').ok_or_else(syntax)?;
        let entry = Entry { line, key: bare(key).to_lowercase().replace('_', "-"), value: bare(value) };
        if let Some(first) = first_lines.insert(entry.key.clone(), line) {
            return Err(entry.error(Fault::Repeated(entry.key.clone(), first)));
        }
        entries.push(entry);
    }
    Ok(entries)
}

/// White space, and the marks that editors leave without showing them.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// A word or number as a command line would have it.
fn bare(text: &str) -> String {
    let text = text.trim_matches(is_blank).replace(['‘', '’', '“', '”'], "\"").replace(['−', '–'], "-");
    match text.parse() {
        Ok(toml::Value::String(word)) => word.trim().to_owned(),
        Ok(toml::Value::Integer(number)) => number.to_string(),
        Ok(toml::Value::Float(number)) => number.to_string(),
        _ => text,
    }
}
