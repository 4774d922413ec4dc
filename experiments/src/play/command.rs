//! What a person may type in place of an action.

use oudler_engine::Unknown;
use oudler_records::{Fault, Lang, say};

const HELP: &str = "\
Type a card as HK, kh or K♥, a trump as T12, or one of the words offered.
Cards in [brackets] are legal. Several discards may go on one line.
  hint   rate your best choices, from what you can see
  undo   take back your last choice in this deal
  quit   save the deal and leave
";

const AIDE: &str = "\
Tapez une carte comme RC, 10p ou R♥, un atout comme A12, ou l'un des mots proposés.
Les cartes entre [crochets] sont jouables. Un écart peut tenir sur une ligne.
  conseil   noter vos meilleurs choix, d'après ce que vous voyez
  annuler   reprendre votre dernier choix de la donne
  quitter   enregistrer la donne et partir
";

pub(super) fn help(lang: Lang) -> &'static str {
    lang.pick(HELP, AIDE)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Help,
    Hint,
    Undo,
    Quit,
}

const WORDS: [(&str, Command); 11] = [
    ("help", Command::Help),
    ("hint", Command::Hint),
    ("undo", Command::Undo),
    ("quit", Command::Quit),
    ("aide", Command::Help),
    ("conseil", Command::Hint),
    ("annuler", Command::Undo),
    ("quitter", Command::Quit),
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
pub(super) fn advice(line: &str, fault: &Fault, lang: Lang) -> String {
    let commands =
        Unknown::new("command", line.trim(), WORDS[lang.pick(0..4, 4..8)].iter().map(|(word, _)| word));
    match commands.nearest().filter(|_| line.trim().len() > 3) {
        Some(command) => say!(
            lang,
            "{fault}\nFor the command, type {command}.",
            "{fault}\nPour la commande, tapez {command}."
        ),
        None => fault.to_string(),
    }
}
