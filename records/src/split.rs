//! Cutting a stream into the text of one record after another, in flat memory. A JSON parser cannot do
//! this alone, since it cannot find its feet again after a bad record.

use std::fmt;
use std::io::{BufReader, Bytes, Read};

use crate::Fault;
use crate::text::{Decoded, decode, excerpt};

/// The most bytes in a record or a request.
pub const LONGEST: usize = 1 << 20;
/// How much of a refused record is skipped in search of the next, since the input may have no end.
const LONGEST_SKIP: usize = 256 << 20;

pub(crate) struct Splitter<R> {
    input: Bytes<BufReader<Decoded<R>>>,
    /// A byte that was read, and belongs to the next piece.
    held: Option<u8>,
    line: u64,
    /// The line on which the latest piece began.
    pub(crate) start: u64,
    in_array: bool,
    /// The rest of a piece that was refused for its size.
    unfinished: Option<Scan>,
    /// Nothing more can be read.
    lost: bool,
}

impl<R> fmt::Debug for Splitter<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Splitter").field("line", &self.line).finish_non_exhaustive()
    }
}

/// How far into a piece the splitter is. A piece that does not open with a brace is junk.
#[derive(Debug, Default)]
struct Scan {
    depth: usize,
    in_string: bool,
    escaped: bool,
    /// The last byte that was not a space, and the line breaks since.
    last: u8,
    breaks: usize,
    /// Whether the last byte of all was a line break.
    at_margin: bool,
    multiline: bool,
}

enum Step {
    Inside,
    Last,
    /// The byte is the next piece's.
    Beyond,
}

impl Scan {
    fn step(&mut self, byte: u8, in_array: bool) -> Step {
        let at_margin = std::mem::replace(&mut self.at_margin, byte == b'\n');
        match byte {
            b'\n' if self.depth == 0 => return Step::Last,
            b'\n' => (self.in_string, self.escaped, self.breaks) = (false, false, self.breaks + 1),
            _ if self.in_string => {
                self.in_string = self.escaped || byte != b'"';
                self.escaped = !self.escaped && byte == b'\\';
            }
            b']' if self.depth == 0 && in_array => return Step::Beyond,
            // A brace in the margin opens the next record: this one was cut short.
            b'{' if at_margin && !(self.multiline && b":[,".contains(&self.last)) => return Step::Beyond,
            b'{' if self.depth == 0 && self.last != 0 => return Step::Beyond,
            b'{' => self.depth += 1,
            b'}' if self.depth == 1 => return Step::Last,
            b'}' => self.depth = self.depth.saturating_sub(1),
            b'"' => self.in_string = true,
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            (self.multiline, self.last) = (self.breaks > 0, byte);
        }
        Step::Inside
    }
}

impl<R: Read> Splitter<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input: BufReader::new(decode(input)).bytes(),
            held: None,
            line: 1,
            start: 1,
            in_array: false,
            unfinished: None,
            lost: false,
        }
    }

    /// The text of the next record, or `None` at the end.
    pub(crate) fn next(&mut self) -> Result<Option<String>, Fault> {
        if let Some(mut scan) = self.unfinished.take()
            && !self.scan(&mut scan, LONGEST_SKIP, |_| {})?
        {
            return Err(self.give_up("the record before it never ends, so the rest was not read"));
        }
        if self.skip_to_piece()? {
            let (mut scan, mut bytes) = (Scan::default(), Vec::new());
            if !self.scan(&mut scan, LONGEST, |byte| bytes.push(byte))? {
                self.unfinished = Some(scan);
                return Err(Fault::Syntax("a record may be at most 1 MiB long".to_owned()));
            }
            let text = String::from_utf8_lossy(&bytes).into_owned();
            if text.starts_with('{') {
                return Ok(Some(text));
            }
            let expected = "a record is a JSON object, such as {\"game\": \"tarot4\", …}";
            return Err(Fault::Syntax(format!("{expected}, but here is `{}`", excerpt(&text))));
        }
        if std::mem::take(&mut self.in_array) && !self.lost {
            return Err(Fault::Syntax("the input ends before the `]` of its array".to_owned()));
        }
        Ok(None)
    }

    fn skip_to_piece(&mut self) -> Result<bool, Fault> {
        while let Some(byte) = self.byte()? {
            self.start = self.line;
            match byte {
                b'[' if !self.in_array => self.in_array = true,
                b']' if self.in_array => self.in_array = false,
                b'\n' => self.line += 1,
                // Joined files keep their byte-order marks, so those bytes may come before any record; and
                // a stray byte after UTF-16 becomes U+FFFD.
                b' ' | b'\t' | b'\r' | b',' | 0xEF | 0xBB | 0xBD | 0xBF => {}
                // A comment, or a fence left over from Markdown.
                b'#' | b'/' | b'`' => self.skip_line()?,
                _ => {
                    self.held = Some(byte);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn skip_line(&mut self) -> Result<(), Fault> {
        for _ in 0..LONGEST {
            if self.byte()?.is_none_or(|byte| byte == b'\n') {
                self.line += 1;
                return Ok(());
            }
        }
        Err(self.give_up("a comment may be at most 1 MiB long"))
    }

    /// Hands `keep` the bytes of a piece, and tells whether it ended within `limit` of them.
    fn scan(&mut self, scan: &mut Scan, limit: usize, mut keep: impl FnMut(u8)) -> Result<bool, Fault> {
        for _ in 0..limit {
            let Some(byte) = self.byte()? else { return Ok(true) };
            let step = scan.step(byte, self.in_array);
            if matches!(step, Step::Beyond) {
                self.held = Some(byte);
                return Ok(true);
            }
            self.line += u64::from(byte == b'\n');
            keep(byte);
            if matches!(step, Step::Last) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn byte(&mut self) -> Result<Option<u8>, Fault> {
        if self.lost {
            return Ok(None);
        }
        match self
            .held
            .take()
            .map(Ok)
            .or_else(|| self.input.next())
            .transpose()
            .inspect_err(|_| self.lost = true)?
        {
            Some(0) => Err(self.give_up("this is not text in UTF-8 or UTF-16")),
            byte => Ok(byte),
        }
    }

    fn give_up(&mut self, why: &str) -> Fault {
        self.lost = true;
        Fault::Syntax(why.to_owned())
    }
}
