//! Text from outside, whatever the game: its encoding, its words, and how to quote it.

use std::io::{Chain, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;

/// The most words in one action: `contrat les deux derniers plis`.
const LONGEST_PHRASE: usize = 5;

/// What may stand between the parts of a word.
pub(crate) const JOINERS: &str = "-‐‑–—_.";

/// What [`decode`] gives.
pub type Decoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// `input` as UTF-8, if it was saved in UTF-8 or UTF-16.
pub fn decode<R: Read>(mut input: R) -> Decoded<R> {
    // UTF-16 without a byte-order mark is given one: our files start with an ASCII character, so a zero
    // byte gives it away. A failure to read shows again at the next read.
    let mut start = Vec::new();
    let _ = input.by_ref().take(2).read_to_end(&mut start);
    let mark: &[u8] = match start[..] {
        [1..=255, 0] => b"\xFF\xFE",
        [0, 1..=255] => b"\xFE\xFF",
        _ => b"",
    };
    DecodeReaderBytes::new(Cursor::new([mark, &start].concat()).chain(input))
}

/// `text` in lower case with no accents, spaces or punctuation, and with solid suit signs.
pub(crate) fn fold(text: &str) -> String {
    let (mut folded, mut gap) = (String::new(), false);
    for c in text.chars().flat_map(char::to_lowercase) {
        let is_mark = matches!(c, '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}');
        if c.is_whitespace() || is_mark || JOINERS.contains(c) || ":'’‘".contains(c) {
            gap = true;
            continue;
        }
        // `T1 2` is not `T12`.
        if std::mem::take(&mut gap) && c.is_ascii_digit() && folded.ends_with(|c: char| c.is_ascii_digit()) {
            folded.push(' ');
        }
        folded.extend((c == 'œ').then_some('o'));
        folded.push(plain(c));
    }
    folded
}

/// A small letter without its accent, or a suit's solid sign.
pub(crate) fn plain(c: char) -> char {
    match c {
        // The only accent in the games' words is on an `e`, so that is what an unreadable letter was.
        'é' | 'è' | 'ê' | 'ë' | 'œ' | char::REPLACEMENT_CHARACTER => 'e',
        'à' | 'â' => 'a',
        'ç' => 'c',
        '♤' => '♠',
        '♡' | '❤' => '♥',
        '♢' => '♦',
        '♧' => '♣',
        // Full-width letters and digits stand at a fixed distance from their ASCII twins.
        '０'..='ｚ' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    }
}

pub(crate) fn is_dash(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| "-‐‑–—".contains(c))
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|/\"".contains(c)).filter(|token| !fold(token).is_empty())
}

/// Cuts `text` into the longest runs of words that `is_known` accepts, and else into single words.
pub(crate) fn phrases(text: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    let mut phrases = Vec::new();
    for clause in text.split([',', ';', '\n']) {
        let mut words = &tokens(clause).collect::<Vec<_>>()[..];
        while !words.is_empty() {
            let longest =
                (2..=words.len().min(LONGEST_PHRASE)).rfind(|&len| is_known(&words[..len].join(" ")));
            let (phrase, rest) = words.split_at(longest.unwrap_or(1));
            phrases.push(phrase.join(" "));
            words = rest;
        }
    }
    phrases
}

/// The start of some text from outside, fit to quote in a message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 80;
    let mut chars = text.trim().chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = chars.by_ref().take(SHOWN).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

/// The number in a line that heads a deal, such as `Donne n° 3` or `== record 3 (line 3)`.
pub(crate) fn deal_number(line: &str) -> Option<u32> {
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let rest = ["record", "deal", "donne"].iter().find_map(|word| line.strip_prefix(word))?;
    let rest = rest.trim_start_matches([
        ' ',
        '\u{a0}',
        'n',
        'o',
        '°',
        'º',
        '#',
        '.',
        ':',
        char::REPLACEMENT_CHARACTER,
    ]);
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
