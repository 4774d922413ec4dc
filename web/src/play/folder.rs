//! The folder of saved tables, which has a file `NUMBER.jsonl` for each.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use axum::http::StatusCode;
use oudler_records::{Lang, say};
use tempfile::NamedTempFile;

use crate::call::{Call, Refusal};

const MOST_TABLES: usize = 100;

/// Held from the look at what the folder has to the write that depends on it.
static WRITING: Mutex<()> = Mutex::new(());

pub(super) struct Folder<'a> {
    path: &'a Path,
    lang: Lang,
}

impl<'a> Folder<'a> {
    pub(super) fn of(call: &'a Call) -> Self {
        Self { path: &call.site.folder, lang: call.lang }
    }

    fn file(&self, table: u32) -> PathBuf {
        self.path.join(format!("{table}.jsonl"))
    }

    /// The newest comes first.
    pub(super) fn tables(&self) -> Result<Vec<u32>, Refusal> {
        let entries = match fs::read_dir(self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| self.failure(&error))?,
        };
        let number = |entry: fs::DirEntry| entry.file_name().to_str()?.strip_suffix(".jsonl")?.parse().ok();
        let mut tables: Vec<u32> = entries.flatten().filter_map(number).collect();
        tables.sort_by(|a, b| b.cmp(a));
        Ok(tables)
    }

    pub(super) fn read(&self, table: u32) -> Result<String, Refusal> {
        fs::read_to_string(self.file(table)).map_err(|error| self.missing(table, &error))
    }

    pub(super) fn add(&self, text: &str) -> Result<u32, Refusal> {
        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        let tables = self.tables()?;
        if tables.len() >= MOST_TABLES {
            let why = say!(
                self.lang,
                "{MOST_TABLES} tables are saved already: delete one to make room",
                "{MOST_TABLES} tables sont déjà enregistrées : supprimez-en une"
            );
            return Err(Refusal(StatusCode::CONFLICT, why));
        }
        let table = tables.first().map_or(1, |newest| newest.wrapping_add(1));
        let added = self.draft(text).and_then(|draft| Ok(draft.persist_noclobber(self.file(table))?));
        added.map(|_| table).map_err(|error| self.failure(&error))
    }

    /// Writes a table, unless it has changed since it read as `before`.
    pub(super) fn replace(&self, table: u32, before: &str, text: &str) -> Result<(), Refusal> {
        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        if self.read(table)? != before {
            return Err(self.moved_on());
        }
        let replaced = self.draft(text).and_then(|draft| Ok(draft.persist(self.file(table))?));
        replaced.map(drop).map_err(|error| self.failure(&error))
    }

    pub(super) fn remove(&self, table: u32) -> Result<(), Refusal> {
        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        fs::remove_file(self.file(table)).map_err(|error| self.missing(table, &error))
    }

    fn draft(&self, text: &str) -> io::Result<NamedTempFile> {
        fs::create_dir_all(self.path)?;
        let mut draft = NamedTempFile::new_in(self.path)?;
        draft.write_all(text.as_bytes()).map(|()| draft)
    }

    pub(super) fn moved_on(&self) -> Refusal {
        let why = say!(self.lang, "the table has moved on meanwhile", "la table a changé entre-temps");
        Refusal(StatusCode::CONFLICT, why)
    }

    fn missing(&self, table: u32, error: &io::Error) -> Refusal {
        let why = say!(self.lang, "there is no table {table}", "il n'y a pas de table {table}");
        if error.kind() == ErrorKind::NotFound {
            Refusal(StatusCode::NOT_FOUND, why)
        } else {
            self.failure(error)
        }
    }

    fn failure(&self, error: &io::Error) -> Refusal {
        let why = format!("cannot keep tables in {}: {error}", self.path.display());
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, why)
    }
}
