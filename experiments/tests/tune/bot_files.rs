//! Bot files as people type them.

use oudler::agents::Spec;
use oudler::engine::barbu::{self, Barbu};
use oudler::engine::tarot::{Tarot, Variant};
use oudler::{AnyGame, botfile, with_game};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn load(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    botfile::load::<Tarot>(Variant::FOUR, &file)
        .map(|spec| spec.to_string())
        .map_err(|error| error.to_string())
}

#[test]
fn every_bot_is_written_as_toml_that_reads_back() {
    for &game in AnyGame::ALL {
        with_game!(game, |G, variant| for spec in Spec::<G>::all(variant) {
            let text = botfile::write(&spec, "two\nlines\0");
            assert_eq!(text.parse::<toml::Table>().unwrap().len(), spec.params().len() + 3);
            assert_eq!(botfile::parse::<G>(variant, &text).unwrap().to_string(), spec.to_string());
        });
    }
}

#[test]
fn spelling_and_encoding_do_not_matter() {
    let plain = "# réglé\nformat = 1\ngame = \"tarot4\"\nbot = \"rule\"\ngarde-sans = 52\nplace-2 = -3\nbidding = \"reference\"\n";
    let expected =
        Spec::<Tarot>::parse(Variant::FOUR, "rule:bidding=reference,garde-sans=52,place-2=-3").unwrap();
    let texts = [
        plain.to_owned(),
        format!("\u{FEFF}{}", plain.replace('\n', "\r\n")),
        plain.replace('\n', "\r"),
        plain.to_uppercase(),
        plain.replace("garde-sans", "'Garde_Sans'").replace("tarot4", "tarot"),
        plain.replace("52", "52.0  # was 71").replace("= 1", "= 1.0"),
        plain.replace("52", "\"52\"").replace("-3", "−3"),
        plain.replace('"', "").replace(" = ", "\u{A0}=\t"),
        plain.replace("\"rule\"", "“rule”"),
        plain.lines().rev().collect::<Vec<_>>().join("\n\n  "),
    ];
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{FEFF}{plain}").encode_utf16().flat_map(unit).collect();
    let latin = plain.chars().map(|letter| letter as u8).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [utf16(u16::to_le_bytes), b"\n".to_vec()].concat(),
        latin,
    ]) {
        assert_eq!(load(&bytes), Ok(expected.to_string()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn an_error_names_its_line_and_the_way_out() {
    let faults = [
        ("bot = 'rule'\r\n\r\ngrade = 52", "line 3: unknown key `grade`: did you mean `garde`?"),
        ("bot = 'rule'\nfromat = 1", "line 2: unknown key `fromat`: did you mean `format`?"),
        ("garde = 3\nbots = 'rule'", "line 2: unknown key `bots`: did you mean `bot`?"),
        ("bot = 'rlue'", "line 1: unknown bot `rlue`: did you mean `rule`?"),
        ("bot = 'rule'\ngarde = 52.5", "line 2: `garde` takes a whole number from 0 to 999, not `52.5`"),
        ("bot = 'rule'\ngarde = 5\nGARDE = 6", "line 3: `garde` is already set on line 2"),
        ("bot = 'rule'\ngarde 52", "line 2: expected KEY = VALUE, found `garde 52`"),
        ("format = 2\nbot = 'future'", "line 1: this release reads format 1, not `2`"),
        ("bot = 'rule'\ngame = 'tarot5'", "line 2: the bot is for tarot5, not tarot4"),
        ("garde = 52", "it names no bot"),
        ("", "it names no bot"),
        (&"#".repeat(2 << 20), "over a megabyte"),
    ];
    for (text, expected) in faults {
        let error = load(text).unwrap_err();
        assert!(error.starts_with("bot file ") && error.contains(expected), "{error}");
    }
    let missing = botfile::load::<Tarot>(Variant::FOUR, "no/such.toml").unwrap_err();
    assert!(missing.to_string().contains("no/such.toml"));
}

/// Text made of a spec's or a file's own words, and of anything else.
fn text() -> impl Strategy<Value = String> {
    let word =
        "rule|pimc|best|bot|game|format|garde|bidding|reference|worlds|double|nan|inf|1e999|-0|[0-9]{1,12}";
    let start = "|rule:|pimc:|bot=rule\n|bot='best'\n";
    let pieces = prop_oneof![4 => word, 4 => "[=:,\n\"'#_. -]", 2 => "(garde|double)=[0-9][,\n]", 1 => any::<char>().prop_map(String::from)];
    (start, prop::collection::vec(pieces, 0..8)).prop_map(|(start, pieces)| start + &pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_refused_or_gives_a_bot_that_reads_back(text in text()) {
        for spec in [Spec::<Tarot>::parse(Variant::FIVE, &text).ok(), botfile::parse(Variant::FIVE, &text).ok()].iter().flatten() {
            let file = botfile::write(spec, &text);
            prop_assert_eq!(botfile::parse::<Tarot>(Variant::FIVE, &file).unwrap().to_string(), spec.to_string());
        }
        let classic = barbu::Variant::Classic;
        for spec in [Spec::<Barbu>::parse(classic, &text).ok(), botfile::parse(classic, &text).ok()].iter().flatten() {
            prop_assert_eq!(Spec::<Barbu>::parse(classic, &spec.to_string()).unwrap().to_string(), spec.to_string());
        }
    }
}

#[test]
fn a_hash_sign_in_quotes_is_part_of_the_value() {
    for value in ["\"tuned#2\"", "“tuned#2”", "\"C:\\wx\\tuned#2\""] {
        assert!(
            load(format!("bot = rule\nbidding = {value} # a note\n")).unwrap_err().contains("tuned#2`"),
            "{value}"
        );
    }
}
