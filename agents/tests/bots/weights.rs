//! Files of weights, named by a parameter.

use oudler_agents::{Playable, Spec, SpecError};
use oudler_engine::tarot::{Tarot, Variant};
use oudler_engine::{Dice, Kernel, barbu};
use tempfile::NamedTempFile;

use crate::{barbu_deal, bot, play, tarot_deal};

const TAROT: &str = include_str!("../../weights/tarot.toml");
const BARBU: &str = include_str!("../../weights/barbu.toml");

fn saved(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Spec<Tarot>, SpecError> {
    let file = saved(bytes);
    Spec::parse(Variant::FOUR, &format!("rule:linear={}", file.path().display()))
}

fn hash(spec: &Spec<Tarot>) -> String {
    spec.param("linear").unwrap().to_string().rsplit_once('@').unwrap().1.to_owned()
}

/// `text` with no hash, and with `weight()` in place of each number of its rows.
fn rewritten(text: &str, mut weight: impl FnMut() -> i32) -> String {
    let mut line = |line: &str| match line.split_once("= [") {
        Some((name, row)) => format!("{name}= {:?}\n", row.split(',').map(|_| weight()).collect::<Vec<_>>()),
        None => format!("{line}\n"),
    };
    text.lines().filter(|line| !line.starts_with("hash")).map(&mut line).collect()
}

#[test]
fn two_sets_of_weights_meet_in_one_process() {
    let built_in = Spec::<Tarot>::parse(Variant::FOUR, "rule").unwrap();
    let (copy, other) = (load(TAROT).unwrap(), load(rewritten(TAROT, || 1)).unwrap());
    let ends = |spec: &Spec<Tarot>| {
        (0..20)
            .map(|seed| play(tarot_deal(Variant::FOUR, seed), &mut *spec.build(Kernel::best())).1)
            .collect::<Vec<_>>()
    };
    assert!(ends(&copy) == ends(&built_in) && ends(&other) != ends(&built_in));
    assert!(built_in.shares_card_policy(&built_in) && !built_in.shares_card_policy(&other));
    assert!(TAROT.contains(&format!("hash = \"{}\"", hash(&copy))) && hash(&other) != hash(&copy));
}

#[test]
fn a_spec_spells_its_file_with_the_hash_and_takes_no_other_in_its_place() {
    assert!(!Spec::<Tarot>::parse(Variant::FOUR, "pimc").unwrap().to_string().contains("linear="));
    let file = saved(TAROT);
    let spec =
        Spec::<Tarot>::parse(Variant::FOUR, &format!("pimc:linear={}", file.path().display())).unwrap();
    let text = spec.to_string();
    assert!(text.ends_with(&format!(",linear={}@{}", file.path().display(), hash(&spec))));
    assert_eq!(Spec::<Tarot>::parse(Variant::FOUR, &text).unwrap().to_string(), text);
    std::fs::write(&file, rewritten(TAROT, || 1)).unwrap();
    assert!(
        Spec::<Tarot>::parse(Variant::FOUR, &text).unwrap_err().to_string().contains("the file has changed")
    );
}

#[test]
fn a_file_has_one_hash_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{TAROT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", TAROT.replace('\n', "\r\n"));
    for bytes in [utf16, windows.into_bytes(), TAROT.replace("  ", "").into_bytes()] {
        assert_eq!(hash(&load(bytes).unwrap()), hash(&load(TAROT).unwrap()));
    }
}

#[test]
fn a_bad_file_is_refused_when_the_spec_is_parsed() {
    let cut = &TAROT[..TAROT.find("\"discard low\"").unwrap()];
    let faults = [
        (TAROT.replace(" 301,", " 302,"), "do not match its `hash`"),
        (TAROT.replace(" 301,", " 30100,"), "`discard high: makes a void` must be 12 whole numbers"),
        (TAROT.replace(" 301,", ""), "must be 12 whole numbers"),
        (TAROT.replace(" 301,", " 3.01,"), "must be 12 whole numbers"),
        (TAROT.replace("call: void", "call: viod"), "did you mean `call: void`?"),
        (TAROT.replace("format = 1", "format = 2"), "lacks `format = 1`"),
        (TAROT.replace("format = 1", "format 1"), "line 2 is not TOML"),
        (format!("notes = 1\n{TAROT}"), "unknown key `notes`"),
        (cut.to_owned(), "lacks the row `discard low`"),
        (BARBU.to_owned(), "has an unknown row"),
        ("format = 1".to_owned(), "no section [play]"),
        (" ".repeat(2 << 20), "over 1 MB"),
    ];
    for (text, expected) in faults {
        let error = load(text).unwrap_err().to_string();
        assert!(error.starts_with("`linear` cannot use ") && error.contains(expected), "{error}");
    }
    let refusal = |text| Spec::<Tarot>::parse(Variant::FOUR, text).unwrap_err().to_string();
    assert!(refusal("rule:linear=no/such.toml").starts_with("`linear` cannot use no/such.toml: "));
    assert_eq!(refusal("rule:linear="), "`linear` takes the path of a file, not ``");
}

#[test]
fn any_weights_in_range_play_legally() {
    fn check<G: Playable>(variant: G::Variant, text: &str, deal: impl Fn(u64) -> G) {
        let mut dice = Dice::new(1);
        let mixed = rewritten(text, || [-10_000, 10_000][dice.below(2) as usize]);
        for text in [rewritten(text, || 10_000), rewritten(text, || -10_000), rewritten(text, || 0), mixed] {
            let file = saved(text);
            for name in ["rule:", "best:worlds=2,", "ismcts:iterations=20,"] {
                let mut agent = bot::<G>(variant, &format!("{name}linear={}", file.path().display()));
                assert!((0..16).all(|seed| play(deal(seed), &mut *agent).1.scores().is_some()));
            }
        }
    }
    for variant in [Variant::THREE, Variant::FIVE] {
        check(variant, TAROT, |seed| tarot_deal(variant, seed));
    }
    for &variant in barbu::Variant::ALL {
        check(variant, BARBU, |seed| barbu_deal(variant, seed));
    }
}
