use std::io::Write;
use std::process::{Command, Stdio};

use oudler::engine::barbu::{self, Barbu};
use oudler::engine::tarot::{self, Tarot};
use oudler::engine::{Dice, Game, Seat};
use oudler::{AnyGame, record};
use serde_json::Value;

pub(crate) const OUDLER: &str = env!("CARGO_BIN_EXE_oudler");

pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Outcome {
    pub(crate) fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// The results of a run, which take many lines.
    pub(crate) fn results(&self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }
}

/// Runs the command with this standard input.
pub(crate) fn oudler(args: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    let mut command = Command::new(OUDLER);
    let mut child = command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The record of a deal of `game`, played at random to its end.
pub(crate) fn random_record(game: AnyGame, seed: u64) -> Value {
    fn finish<G: record::Recorded>(mut deal: G, dice: &mut Dice) -> Value {
        while let Some(action) = deal.legal().choose(dice) {
            deal.play(action).unwrap();
        }
        record::write(&deal)
    }
    let (dice, dealer) = (&mut Dice::new(seed), Seat::new(seed as usize % game.seats()));
    match game {
        AnyGame::Tarot(variant) => {
            finish(Tarot::deal(tarot::Setup::new(variant, dealer).unwrap(), dice), dice)
        }
        AnyGame::Barbu(variant @ barbu::Variant::Short) => {
            let setup = barbu::Setup::short(dealer, variant.contracts()[seed as usize % 7]);
            finish(Barbu::deal(setup.unwrap(), dice), dice)
        }
        AnyGame::Barbu(variant) => {
            finish(Barbu::deal(barbu::Setup::opening(variant, dealer).unwrap(), dice), dice)
        }
        _ => unreachable!(),
    }
}

pub(crate) fn first_record(text: impl ToString) -> record::Record {
    record::Records::new(text.to_string().as_bytes()).next().unwrap().unwrap()
}

#[track_caller]
pub(crate) fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

/// A garde on a strong hand, up to the second card.
pub(crate) fn garde() -> Value {
    let hands = [
        "T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2",
        "T20 T14 T8 T2 H10 H1 H2 S1 S2 S3 S4 SK D1 D3 D4 C1 C3 CQ",
        "T18 T11 T7 EX H4 H5 H6 S5 S6 S7 SQ D6 D7 D8 DQ C4 C6 CC",
        "T16 T10 T5 T3 H8 H9 HJ S9 S10 SJ SC D9 D10 DJ DC C7 C8 CJ",
    ];
    let words = |text: &str| text.split(' ').collect::<Value>();
    let actions = "garde pass pass pass discard:S8 discard:D2 discard:D5 discard:C2 discard:C5 discard:H3 no-chelem HK H10";
    serde_json::json!({
        "game": "tarot4", "dealer": 3, "hands": hands.map(words), "chien": words("DK HC T13 S8 D5 C2"),
        "actions": words(actions),
    })
}
