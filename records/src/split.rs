//! Cutting a stream into the text of one record after another, in flat memory. A JSON parser cannot do
//! this alone, since it cannot find its feet again after a bad record.

use std::collections::VecDeque;
use std::fmt;
use std::io::{BufReader, Bytes, Read};

use crate::Fault;
use crate::text::{Decoded, deal_number, decode, excerpt};

/// The most bytes in a record or a request.
pub const LONGEST: usize = 1 << 20;
/// How much of a refused record is skipped in search of the next, since the input may have no end.
const LONGEST_SKIP: usize = 256 << 20;
/// The JSON parser reads nothing deeper than this.
const DEEPEST: usize = 128;

pub(crate) struct Splitter<R> {
    input: Bytes<BufReader<Decoded<R>>>,
    /// Bytes that were read, and belong to later pieces.
    held: VecDeque<u8>,
    /// Whether the last byte from `input` was a carriage return.
    after_return: bool,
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

/// How far into a piece the splitter is. In an array, a piece that does not open with a brace is junk.
#[derive(Debug, Default)]
struct Scan {
    depth: usize,
    in_string: bool,
    escaped: bool,
    /// The last byte that was not a space.
    last: u8,
    /// Whether the last byte of all was a line break.
    at_margin: bool,
    /// The bytes so far.
    length: usize,
    /// Where a brace first stood in the margin. It opens a value of this record, or the next record if this one
    /// was cut short just there; only the rest can tell which.
    fork: Option<usize>,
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
            b'\n' => (self.in_string, self.escaped) = (false, false),
            _ if self.in_string => {
                self.in_string = self.escaped || byte != b'"';
                self.escaped = !self.escaped && byte == b'\\';
            }
            b']' if self.depth == 0 && in_array => return Step::Beyond,
            // A brace in the margin opens the next record: this one was cut short.
            b'{' if at_margin && !b":[,".contains(&self.last) => return Step::Beyond,
            b'{' if at_margin && self.depth >= DEEPEST => return Step::Beyond,
            b'{' if self.depth == 0 && self.last != 0 => return Step::Beyond,
            b'{' => {
                (self.depth, self.fork) = (self.depth + 1, self.fork.or(at_margin.then_some(self.length)))
            }
            b'}' if self.depth == 1 => {
                self.depth = 0;
                return Step::Last;
            }
            b'}' => self.depth = self.depth.saturating_sub(1),
            b'"' => self.in_string = true,
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            self.last = byte;
        }
        self.length += 1;
        Step::Inside
    }
}

impl<R: Read> Splitter<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input: BufReader::new(decode(input)).bytes(),
            held: VecDeque::new(),
            after_return: false,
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
            if self.held.front() != Some(&b'{') && !self.in_array {
                return self.sheet().map(Some);
            }
            let (mut scan, mut bytes) = (Scan::default(), Vec::new());
            let ended = self.scan(&mut scan, LONGEST, |byte| bytes.push(byte))?;
            if let Some(fork) = scan.fork.filter(|_| scan.depth > 0) {
                for byte in bytes.drain(fork..).rev() {
                    self.line -= u64::from(byte == b'\n');
                    self.held.push_front(byte);
                }
            } else if !ended {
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

    /// The lines of a score sheet, up to the heading of the next or to a JSON record.
    fn sheet(&mut self) -> Result<String, Fault> {
        let (mut text, mut line, mut has_heading) = (String::new(), Vec::new(), false);
        loop {
            let byte = self.byte()?;
            line.extend(byte);
            if text.len() + line.len() > LONGEST {
                return Err(self.give_up("a score sheet may be at most 1 MiB long"));
            } else if byte == Some(b'{') && !line.contains(&b'=') {
                // What stands before it on its line may open an array.
                let start = line.iter().rposition(|byte| !b"[{ \t".contains(byte)).map_or(0, |at| at + 1);
                line.drain(start..).rev().for_each(|byte| self.held.push_front(byte));
                return Ok(text + &String::from_utf8_lossy(&line));
            } else if matches!(byte, None | Some(b'\n')) {
                let heading = deal_number(&String::from_utf8_lossy(&line));
                if heading.is_some_and(|number| !text.is_empty() && (has_heading || number == 2)) {
                    line.into_iter().rev().for_each(|byte| self.held.push_front(byte));
                    return Ok(text);
                }
                (has_heading, self.line) = (has_heading || heading.is_some(), self.line + 1);
                text += &String::from_utf8_lossy(&std::mem::take(&mut line));
                if byte.is_none() {
                    return Ok(text);
                }
            }
        }
    }

    fn skip_to_piece(&mut self) -> Result<bool, Fault> {
        let mut fenced = false;
        while let Some(byte) = self.byte()? {
            self.start = self.line;
            match byte {
                b'[' if !self.in_array => self.in_array = true,
                b']' if self.in_array => self.in_array = false,
                b'\n' => (self.line, fenced) = (self.line + 1, false),
                // Joined files keep their byte-order marks, so those bytes may come before any record; and
                // a stray byte after UTF-16 becomes U+FFFD.
                b' ' | b'\t' | b',' | 0xEF | 0xBB | 0xBD | 0xBF => {}
                // A fence left over from Markdown, and the name of its language.
                b'`' => fenced = true,
                b'a'..=b'z' | b'A'..=b'Z' if fenced => {}
                b'#' | b'/' => self.skip_comment(byte)?,
                _ => {
                    self.held.push_front(byte);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Skips a comment that starts with `first`: to its `*/` if it has one, and otherwise to the end of the line.
    fn skip_comment(&mut self, first: u8) -> Result<(), Fault> {
        let (mut is_block, mut last) = (false, first);
        for length in 1..LONGEST {
            let byte = match self.byte()? {
                None if is_block => {
                    return Err(self.give_up("a comment that starts with `/*` is never closed"));
                }
                byte => byte.unwrap_or(b'\n'),
            };
            if length == 1 && first == b'/' && !b"/*".contains(&byte) {
                self.held.push_front(byte);
                return Err(Fault::Syntax("a comment starts with `#`, `//` or `/*`".to_owned()));
            }
            is_block |= length == 1 && [first, byte] == *b"/*";
            self.line += u64::from(byte == b'\n');
            if if is_block { length > 2 && [last, byte] == *b"*/" } else { byte == b'\n' } {
                return Ok(());
            }
            last = byte;
        }
        Err(self.give_up("a comment may be at most 1 MiB long"))
    }

    /// Hands `keep` the bytes of a piece, and tells whether it ended within `limit` of them.
    fn scan(&mut self, scan: &mut Scan, limit: usize, mut keep: impl FnMut(u8)) -> Result<bool, Fault> {
        for _ in 0..limit {
            let Some(byte) = self.byte()? else { return Ok(true) };
            let step = scan.step(byte, self.in_array);
            if matches!(step, Step::Beyond) {
                self.held.push_front(byte);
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

    /// The next byte, with one `\n` for any end of line.
    fn byte(&mut self) -> Result<Option<u8>, Fault> {
        if !self.held.is_empty() || self.lost {
            return Ok(self.held.pop_front());
        }
        let byte = self.input.next().transpose().inspect_err(|_| self.lost = true)?;
        match (std::mem::replace(&mut self.after_return, byte == Some(b'\r')), byte) {
            (_, Some(0)) => Err(self.give_up("this is not text in UTF-8 or UTF-16")),
            (true, Some(b'\n')) => self.byte(),
            (_, Some(b'\r')) => Ok(Some(b'\n')),
            _ => Ok(byte),
        }
    }

    fn give_up(&mut self, why: &str) -> Fault {
        self.lost = true;
        Fault::Syntax(why.to_owned())
    }
}
