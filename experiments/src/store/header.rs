//! `run.json`: a run's settings.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{STORE_FORMAT, StoreError};
use crate::file::write_whole;
use crate::report::Timing;
use crate::schedule::Settings;

pub(super) const HEADER: &str = "run.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) format: u32,
    /// Of the release that began the run.
    pub(super) version: String,
    /// Of the build that began it, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    commit: Option<String>,
    pub(super) settings: Settings,
    pub(super) bot_timeout: f64,
    /// If bots were added to the run, the steps before the last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) earlier: Vec<Earlier>,
}

/// A run as it was before some bots were added.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Earlier {
    pub(super) entered: usize,
    pub(super) tag: u64,
    /// What it took, since not all its bots play in the next step.
    pub(super) timing: Option<Timing>,
}

impl Header {
    pub(super) fn new(settings: Settings, bot_timeout: f64) -> Self {
        let (version, commit) =
            (env!("CARGO_PKG_VERSION").to_owned(), option_env!("OUDLER_COMMIT").map(str::to_owned));
        Self { format: STORE_FORMAT, version, commit, settings, bot_timeout, earlier: Vec::new() }
    }

    /// The version, with its commit.
    pub(super) fn build(&self) -> String {
        self.commit
            .as_ref()
            .map_or(self.version.clone(), |commit| format!("{} (commit {commit:.12})", self.version))
    }

    /// Takes on `settings` that have more bots, as a further step.
    pub(super) fn grow(&mut self, settings: &Settings, timing: Option<Timing>) {
        self.earlier.push(Earlier { entered: self.settings.entered(), tag: self.tag(), timing });
        (self.format, self.settings) = (STORE_FORMAT, settings.clone());
    }

    /// Goes back to the step before, and gives it, if there is one.
    pub(super) fn shrink(&mut self) -> Option<Earlier> {
        let earlier = self.earlier.pop()?;
        (self.format, self.settings) = (earlier.tag as u32, self.settings.as_when(earlier.entered));
        Some(earlier)
    }

    /// What each block of the last step starts with. From format 2 on, its high half is a hash of all that decides the
    /// actions, so that the tables of another run cannot pass for these.
    pub(super) fn tag(&self) -> u64 {
        let Settings { game, rules, contract, scoring, seed, deals_from, bots, .. } = &self.settings;
        let (seed, scoring) = (seed.to_string(), scoring.as_ref().map(Value::to_string));
        let specs = bots.iter().map(|bot| bot.spec.as_deref().unwrap_or(&bot.name));
        let words =
            [game, rules.as_deref().unwrap_or_default(), contract.as_deref().unwrap_or_default(), &seed];
        let rivals = bots.iter().filter(|bot| !bot.role.is_usual()).map(|bot| &*bot.name);
        let words: Vec<_> = words
            .into_iter()
            .chain(specs)
            .chain(rivals)
            .chain(deals_from.as_deref())
            .chain(scoring.as_deref())
            .collect();
        let hash = crc32fast::hash(words.join("\n").as_bytes());
        u64::from(self.format) | if self.format > 1 { u64::from(hash) << 32 } else { 0 }
    }

    pub(super) fn read(dir: &Path) -> Result<Self, StoreError> {
        let path = &dir.join(HEADER);
        let bytes = fs::read(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => StoreError::Missing(dir.to_owned()),
            _ => StoreError::io(path)(error),
        })?;
        let damaged = |error| StoreError::damaged(path, error);
        let mut value: Value = serde_json::from_slice(&bytes).map_err(damaged)?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format > STORE_FORMAT.into()) {
            return Err(StoreError::Newer { path: path.clone(), format });
        }
        let stated = value.as_object_mut().and_then(|object| object.shift_remove("checksum"));
        if stated.is_none() || stated != checksum_as_written(&bytes) && stated != Some(checksum(&value)) {
            return Err(StoreError::damaged(path, "its checksum is wrong, as it would be after an edit"));
        }
        let header: Self = serde_json::from_value(value).map_err(damaged)?;
        header.settings.check()?;
        Ok(header)
    }

    pub(super) fn write(&self, dir: &Path) -> Result<(), StoreError> {
        let mut value = json!(self);
        value["checksum"] = checksum(&value);
        write_json(&dir.join(HEADER), &value)
    }
}

fn checksum(value: &Value) -> Value {
    crc32fast::hash(value.to_string().as_bytes()).into()
}

/// The same from the file's own text, less its spaces and its last key, which is the checksum. Unlike
/// [`checksum`], it does not depend on how this build would spell the numbers.
fn checksum_as_written(text: &[u8]) -> Option<Value> {
    let (mut compact, mut in_string, mut escaped) = (Vec::new(), false, false);
    for &byte in text {
        (in_string, escaped) = (in_string != (byte == b'"' && !escaped), !escaped && byte == b'\\');
        compact.extend((in_string || !byte.is_ascii_whitespace()).then_some(byte));
    }
    let (before, last) = str::from_utf8(&compact).ok()?.rsplit_once(",\"checksum\":")?;
    last.strip_suffix('}')?.parse::<u32>().ok()?;
    Some(crc32fast::hash(format!("{before}}}").as_bytes()).into())
}

pub(super) fn write_json(path: &Path, value: &Value) -> Result<(), StoreError> {
    write_whole(path, format!("{value:#}\n")).map_err(StoreError::io(path))
}
