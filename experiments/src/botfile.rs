//! Bot files: a built-in bot and its settings as flat TOML, which `@FILE` loads.
//!
//! People type these files, so they may be in UTF-8 or UTF-16, with any line ending, any letter case, `_`
//! for `-`, and words without their quotes.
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

use oudler_agents::{Kind, Param, Playable, Spec, SpecError, Unknown};
use oudler_engine::AnyGame;
use oudler_records::decode;
use thiserror::Error;

/// The version that is written, and the newest that is read.
const FORMAT: f64 = 1.0;
/// The keys that are not parameters.
const HEADER: [&str; 3] = ["format", "game", "bot"];
const MOST_BYTES: u64 = 1 << 20;
/// A key is compared with at most this many earlier ones. A longer file has an unknown key anyway.
const MOST_KEYS: usize = 256;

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
    #[error("a bot file never starts a program or names another bot file, so `{0}` must be a built-in bot")]
    Foreign(String),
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

/// Reads the bot file at `path`. A file that it names is looked for from its own folder.
pub fn load<G: Playable<Variant: Into<AnyGame>>>(
    variant: G::Variant,
    path: impl AsRef<Path>,
) -> Result<Spec<G>, BotFileError> {
    let text = read(path.as_ref()).map_err(|fault| BotFileError::new(None, fault));
    text.and_then(|text| parse_in(path.as_ref().parent().unwrap_or(Path::new("")), variant, &text))
        .map_err(|error| BotFileError { path: Some(path.as_ref().to_owned()), ..error })
}

/// Reads the text of a bot file.
pub fn parse<G: Playable<Variant: Into<AnyGame>>>(
    variant: G::Variant,
    text: &str,
) -> Result<Spec<G>, BotFileError> {
    parse_in(Path::new(""), variant, text)
}

fn parse_in<G: Playable<Variant: Into<AnyGame>>>(
    folder: &Path,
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
            (entry.word().parse::<AnyGame>().map_err(|why| entry.error(why))?, variant.into());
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
    let is_foreign = |entry: &&Entry| {
        let starts_bot = |text: &str| ["cmd:", "@"].iter().any(|mark| text.trim_start().starts_with(mark));
        ["bot", "bid", "prepare", "play"].contains(&&*entry.key)
            && entry.value.split(['[', '=']).any(starts_bot)
    };
    if let Some(entry) = entries.iter().find(is_foreign) {
        return Err(entry.error(Fault::Foreign(entry.key.clone())));
    }
    let mut spec = Spec::parse(variant, &bot.word()).map_err(|why| bot.error(why))?;
    for entry in entries.iter().filter(|entry| !HEADER.contains(&&*entry.key)) {
        let value = match spec.param(&entry.key).map(Param::kind) {
            Ok(Kind::File) if !entry.value.is_empty() && !oudler_agents::is_hash(&entry.value) => {
                folder.join(&entry.value).display().to_string()
            }
            Ok(_) => entry.word(),
            Err(_) => {
                let params = spec.params().iter().chain(spec.unset_params()).map(Param::name);
                return Err(entry.error(Unknown::new("key", &entry.key, HEADER.into_iter().chain(params))));
            }
        };
        spec.set(&entry.key, value).map_err(|why| entry.error(why))?;
    }
    Ok(spec.kept_to_its_release())
}

/// The bot file for `spec`: `note` as a comment, and then every parameter under its meaning.
pub fn write<G: Playable<Variant: Into<AnyGame>>>(spec: &Spec<G>, note: &str) -> String {
    let comment =
        |line: &str| format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n";
    let mut text: String = note.lines().map(comment).collect();
    text += &format!("format = {FORMAT}\ngame = \"{}\"\nbot = \"{}\"\n", spec.variant().into(), spec.name());
    for param in spec.params() {
        let value = param
            .number()
            .map_or_else(|| toml::Value::from(param.to_string()).to_string(), |n| n.to_string());
        text += &format!("\n{}{} = {value}\n", comment(param.meaning()), param.name());
    }
    text
}

/// Parts a bot from its `NAME=`, which counts only before the first `:`, and not in the path of a bot file.
pub(crate) fn split_name(text: &str) -> (Option<&str>, &str) {
    let head = text.split_once(':').map_or(text, |(head, _)| head);
    let is_file = || text.strip_prefix('@').is_some_and(|path| Path::new(path).is_file());
    match head.char_indices().skip(1).find(|&(_, letter)| letter == '=') {
        Some((at, _)) if !is_file() => (Some(&text[..at]), &text[at + 1..]),
        _ => (None, text),
    }
}

fn read(path: &Path) -> Result<String, Fault> {
    let (mut file, mut bytes) = (File::open(path)?.take(MOST_BYTES + 1), Vec::new());
    decode(&mut file).read_to_end(&mut bytes)?;
    if file.limit() == 0 {
        return Err(Fault::Large);
    }
    // A comment in an old code page does no harm, nor does a stray byte at the end of UTF-16.
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned())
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

    /// Its value, with a hyphen for any dash that a word processor put in.
    fn word(&self) -> String {
        self.value.replace(['−', '–'], "-")
    }
}

/// The lines are parsed one by one, so that one which is not quite TOML can be mended.
fn entries(text: &str) -> Result<Vec<Entry>, BotFileError> {
    let mut entries: Vec<Entry> = Vec::new();
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let syntax = || BotFileError::new(Some(line), Fault::Syntax(text.trim().to_owned()));
        for (key, value) in text.parse::<toml::Table>().ok().or_else(|| mended(text)).ok_or_else(syntax)? {
            let value = match value {
                toml::Value::String(word) => word.trim().to_owned(),
                toml::Value::Table(_) => return Err(syntax()),
                other => other.to_string(),
            };
            let entry =
                Entry { line, key: key.trim().to_lowercase().replace(['_', '−', '–'], "-"), value };
            if let Some(first) = entries.iter().take(MOST_KEYS).find(|first| first.key == entry.key) {
                return Err(entry.error(Fault::Repeated(entry.key.clone(), first.line)));
            }
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// What a line means that has a bare word, curly quotes, or the marks that editors leave without showing.
fn mended(line: &str) -> Option<toml::Table> {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}');
    let (line, mut quoted) = (line.replace(['‘', '’', '“', '”'], "\""), false);
    let starts_comment = |c| {
        quoted ^= c == '"';
        c == '#' && !quoted
    };
    let line = line.split(starts_comment).next()?.trim_matches(is_blank);
    let value = |text: &str| {
        let text = text.trim_matches(is_blank);
        text.replace(['−', '–'], "-").parse().unwrap_or_else(|_| toml::Value::from(text.trim_matches('"')))
    };
    let Some((key, text)) = line.split_once('=') else { return line.is_empty().then(toml::Table::new) };
    Some(toml::Table::from_iter([(value(key).as_str().unwrap_or(key).to_owned(), value(text))]))
}
