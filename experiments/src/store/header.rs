//! `run.json`: a run's settings.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{STORE_FORMAT, StoreError};
use crate::file::write_whole;
use crate::schedule::Settings;

pub(super) const HEADER: &str = "run.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    format: u32,
    /// Of the release that began the run.
    pub(super) version: String,
    pub(super) settings: Settings,
    pub(super) bot_timeout: f64,
}

impl Header {
    pub(super) fn new(settings: Settings, bot_timeout: f64) -> Self {
        Self { format: STORE_FORMAT, version: env!("CARGO_PKG_VERSION").to_owned(), settings, bot_timeout }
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
        if stated != Some(checksum(&value)) {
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

pub(super) fn write_json(path: &Path, value: &Value) -> Result<(), StoreError> {
    write_whole(path, format!("{value:#}\n")).map_err(StoreError::io(path))
}
