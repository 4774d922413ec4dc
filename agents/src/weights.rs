//! Files of fitted numbers: those that are built in, and a user's own of the same shape.
//!
//! A file is TOML. After `format` and `hash` come its sections, in which each row is a name and a whole
//! number for each column.

use std::fmt;
use std::hash::Hasher;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use encoding_rs_io::DecodeReaderBytes;
use oudler_engine::Unknown;
use siphasher::sip::SipHasher13;
use toml::{Table, Value};

use crate::file::{Contents, FileKind};

/// The version that is written, and the newest that is read.
const FORMAT: i64 = 1;
/// The most rows in a section.
pub(crate) const MOST_ROWS: usize = 320;
/// No weight is larger than this either way, so that no logit overflows its lane.
pub(crate) const LARGEST: i16 = 10_000;

/// The names of a section's rows. They are read from the built-in file at compile time, so that the code
/// of a feature can name its row and pay nothing for it.
#[derive(Debug)]
pub(crate) struct Section {
    name: &'static str,
    about: &'static str,
    columns: usize,
    rows: [&'static str; MOST_ROWS],
    len: usize,
}

impl Section {
    /// The section `name` of `text`, whose rows each start a line with their name in quotes.
    pub(crate) const fn new(
        mut text: &'static str,
        name: &'static str,
        columns: usize,
        about: &'static str,
    ) -> Self {
        let (mut section, mut inside) = (Self { name, about, columns, rows: [""; MOST_ROWS], len: 0 }, false);
        while !text.is_empty() {
            let (first, rest) = text.split_at(1);
            match first.as_bytes()[0] {
                b'[' => inside = until(rest, b']').0.eq_ignore_ascii_case(name),
                b'"' if inside => {
                    section.rows[section.len] = until(rest, b'"').0;
                    section.len += 1;
                }
                _ => {}
            }
            text = until(text, b'\n').1;
        }
        section
    }

    /// The number of the row called `name`.
    pub(crate) const fn row(&self, name: &str) -> usize {
        let mut row = 0;
        while row < self.len && !self.rows[row].eq_ignore_ascii_case(name) {
            row += 1;
        }
        assert!(row < self.len, "add a row of zeros for this feature to its file of weights");
        row
    }

    fn names(&self) -> &[&'static str] {
        &self.rows[..self.len]
    }

    fn read(&self, file: &mut Table) -> Result<Vec<Vec<i16>>, String> {
        let Some(Value::Table(rows)) = file.remove(self.name) else {
            return Err(format!("it has no section [{}]", self.name));
        };
        if let Some(stray) = rows.keys().find(|name| !self.names().contains(&name.as_str())) {
            let unknown = Unknown::new("row", stray, self.names());
            let advice = unknown.nearest().map(|nearest| format!(": did you mean `{nearest}`?"));
            return Err(format!(
                "[{}] has an unknown row `{stray}`{}",
                self.name,
                advice.unwrap_or_default()
            ));
        }
        let number =
            |value: &Value| value.as_integer()?.try_into().ok().filter(|n| (-LARGEST..=LARGEST).contains(n));
        let row = |&name: &&str| {
            let row = rows.get(name).ok_or_else(|| format!("[{}] lacks the row `{name}`", self.name))?;
            let numbers = row.as_array().and_then(|row| row.iter().map(number).collect::<Option<Vec<_>>>());
            numbers.filter(|numbers| numbers.len() == self.columns).ok_or_else(|| {
                format!(
                    "the row `{name}` must be {} whole numbers from -{LARGEST} to {LARGEST}",
                    self.columns
                )
            })
        };
        self.names().iter().map(row).collect()
    }
}

/// The text before the first `mark`, and the text after it.
const fn until(text: &str, mark: u8) -> (&str, &str) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() && bytes[at] != mark {
        at += 1;
    }
    (text.split_at(at).0, if at < bytes.len() { text.split_at(at + 1).1 } else { "" })
}

/// One kind of file: its sections, and the built-in file of that kind.
#[derive(Debug)]
pub(crate) struct Layout {
    about: &'static str,
    text: &'static str,
    sections: &'static [Section],
    built_in: OnceLock<Arc<WeightFile>>,
}

impl Layout {
    pub(crate) const fn new(about: &'static str, text: &'static str, sections: &'static [Section]) -> Self {
        Self { about, text, sections, built_in: OnceLock::new() }
    }

    pub(crate) fn built_in(&'static self) -> &'static Arc<WeightFile> {
        self.built_in.get_or_init(|| Arc::new(self.parse(self.text).expect("the built-in weights are sound")))
    }

    fn parse(&'static self, text: &str) -> Result<WeightFile, String> {
        let mut table = text.parse::<Table>().map_err(|error| {
            let line = error
                .span()
                .and_then(|span| text.get(..span.start))
                .map_or(0, |before| before.matches('\n').count());
            format!("line {} is not TOML: {}", line + 1, error.message())
        })?;
        if table.remove("format").and_then(|format| format.as_integer()) != Some(FORMAT) {
            return Err(format!("it lacks `format = {FORMAT}`, the only format that this release reads"));
        }
        let stated = table.remove("hash");
        let numbers =
            self.sections.iter().map(|section| section.read(&mut table)).collect::<Result<_, _>>()?;
        let file = WeightFile { about: self.about, sections: self.sections, numbers };
        if let Some(stray) = table.keys().next() {
            Err(format!("it has an unknown key `{stray}`"))
        } else if stated.is_some_and(|stated| {
            !stated.as_str().is_some_and(|hash| hash.eq_ignore_ascii_case(&file.hash()))
        }) {
            Err("its numbers do not match its `hash`: after an edit, delete that line".to_owned())
        } else {
            Ok(file)
        }
    }
}

impl FileKind for Layout {
    fn limits(&self) -> (&'static str, usize) {
        ("toml", 1)
    }

    fn built_in(&'static self) -> (&'static [u8], Arc<dyn Contents>) {
        (self.text.as_bytes(), self.built_in().clone())
    }

    fn read(&'static self, bytes: &[u8]) -> Result<Arc<dyn Contents>, String> {
        let mut decoded = Vec::new();
        DecodeReaderBytes::new(bytes).read_to_end(&mut decoded).map_err(|error| error.to_string())?;
        Ok(Arc::new(self.parse(&String::from_utf8_lossy(&decoded))?))
    }
}

/// The numbers of one file. It displays as its text.
#[derive(Clone, Debug)]
pub(crate) struct WeightFile {
    about: &'static str,
    sections: &'static [Section],
    /// By section, row and column.
    numbers: Vec<Vec<Vec<i16>>>,
}

impl WeightFile {
    fn place(&self, section: &Section) -> usize {
        self.sections.iter().position(|known| known.name == section.name).expect("the file has that section")
    }

    pub(crate) fn rows(&self, section: &Section) -> &[Vec<i16>] {
        &self.numbers[self.place(section)]
    }

    pub(crate) fn rows_mut(&mut self, section: &Section) -> &mut [Vec<i16>] {
        let place = self.place(section);
        &mut self.numbers[place]
    }
}

impl Contents for WeightFile {
    /// A row of zeros changes no logit, and so does not count.
    fn hash(&self) -> String {
        let mut hasher = SipHasher13::new();
        for (section, rows) in self.sections.iter().zip(&self.numbers) {
            for (name, row) in section.names().iter().zip(rows).filter(|(_, row)| row.iter().any(|&n| n != 0))
            {
                hasher.write(name.as_bytes());
                row.iter().for_each(|number| hasher.write(&number.to_le_bytes()));
            }
        }
        format!("{:016x}", hasher.finish())
    }
}

impl fmt::Display for WeightFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# {}\nformat = {FORMAT}\nhash = \"{}\"", self.about, self.hash())?;
        for (section, rows) in self.sections.iter().zip(&self.numbers) {
            writeln!(f, "\n# {}\n[{}]", section.about, section.name)?;
            let width = section.names().iter().map(|name| name.len() + 2).max().unwrap_or(0);
            for (name, row) in section.names().iter().zip(rows) {
                let numbers: Vec<_> = row.iter().map(|number| format!("{number:5}")).collect();
                writeln!(f, "{:width$} = [{}]", format!("\"{name}\""), numbers.join(","))?;
            }
        }
        Ok(())
    }
}
