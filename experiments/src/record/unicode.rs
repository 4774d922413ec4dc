//! Text as editors save it: with a byte-order mark or without, in UTF-8 or UTF-16.

use std::io::{self, BufReader, Bytes, Read};

/// The bytes of a text as UTF-8, whatever it was saved in.
#[derive(Debug)]
pub(crate) struct Utf8<R> {
    input: Bytes<BufReader<R>>,
    /// Unknown until the first two bytes are read.
    encoding: Option<Encoding>,
    /// Bytes to hand out before reading on, last first.
    pending: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: Read> Utf8<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input: BufReader::new(input).bytes(), encoding: None, pending: Vec::new() }
    }

    pub(crate) fn byte(&mut self) -> io::Result<Option<u8>> {
        if let Some(byte) = self.pending.pop() {
            return Ok(Some(byte));
        }
        match self.encoding {
            Some(Encoding::Utf8) => return self.input.next().transpose(),
            Some(Encoding::Utf16(unit)) => {
                let Some(pair) = self.pair()? else { return Ok(None) };
                self.decode(unit(pair), unit)?;
            }
            None => self.sniff()?,
        }
        self.byte()
    }

    pub(super) fn put_back(&mut self, byte: u8) {
        self.pending.push(byte);
    }

    /// Our files start with an ASCII character, so even with no mark a zero byte gives UTF-16 away.
    fn sniff(&mut self) -> io::Result<()> {
        let start = self.input.by_ref().take(2).collect::<io::Result<Vec<u8>>>()?;
        let unit = match start[..] {
            [0xFF, 0xFE] | [1..=255, 0] => u16::from_le_bytes,
            [0xFE, 0xFF] | [0, 1..=255] => u16::from_be_bytes,
            _ => {
                self.encoding = Some(Encoding::Utf8);
                self.pending.extend(start.iter().rev());
                return Ok(());
            }
        };
        self.encoding = Some(Encoding::Utf16(unit));
        self.decode(unit([start[0], start[1]]), unit)
    }

    fn pair(&mut self) -> io::Result<Option<[u8; 2]>> {
        Ok(self.input.next().transpose()?.zip(self.input.next().transpose()?).map(Into::into))
    }

    fn decode(&mut self, first: u16, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        let second = if (0xD800..0xDC00).contains(&first) { self.pair()?.map(unit) } else { None };
        let chars = char::decode_utf16([first].into_iter().chain(second));
        let text: String = chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        self.pending.extend(text.bytes().rev());
        Ok(())
    }
}
