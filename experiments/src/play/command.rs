//! What a person may type in place of an action.

use oudler_engine::Unknown;
use oudler_records::Fault;

pub(super) const HELP: &str = "\
Type a card as HK, kh or K♥, a trump as T12, or one of the words offered.
Cards in [brackets] are legal. Several discards may go on one line.
  hint   rate your best choices, from what you can see
  undo   take back your last choice in this deal
  quit   save the deal and leave
";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Help,
    Hint,
    Undo,
    Quit,
}

const WORDS: [(&str, Command); 7] = [
    ("help", Command::Help),
    ("hint", Command::Hint),
    ("undo", Command::Undo),
    ("quit", Command::Quit),
    ("exit", Command::Quit),
    ("q", Command::Quit),
    ("?", Command::Help),
];

impl Command {
    pub(super) fn parse(line: &str) -> Option<Self> {
        WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(line.trim())).map(|&(_, command)| command)
    }
}

/// Why `line` was not understood, for someone who may have meant a command.
pub(super) fn advice(line: &str, fault: &Fault) -> String {
    let commands = Unknown::new("command", line.trim(), WORDS[..4].iter().map(|(word, _)| word));
    match commands.nearest().filter(|_| line.trim().len() > 3) {
        Some(command) => format!("{fault}\nFor the command, type {command}."),
        None => fault.to_string(),
    }
}
