//! The words for suits, ranks and single cards. All of them come folded.

use oudler_engine::Suit::{self, Clubs, Diamonds, Hearts, Spades};

use crate::Notation;

/// A suit, or `None` for the trumps.
pub(crate) type Group = Option<Suit>;

/// What the letters stand for. Signs and whole words mean the same in all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `S H D C T`, and `K Q C J`.
    English,
    /// The same with `R D V` beside a sign, or with `7T` for a trump. Its writer may be French.
    Mixed,
    /// `P C K T A`, and `R D C V`.
    French,
    /// The same with `T` for the trumps.
    FrenchWithT,
}

pub(crate) fn has_trumps<G: Notation>() -> bool {
    "T21".parse::<G::Card>().is_ok()
}

/// The group that a sign or a name stands for.
pub(crate) fn group_named(word: &str) -> Option<Group> {
    Some(match word.strip_suffix('s').unwrap_or(word) {
        "♠" | "spade" | "pique" => Some(Spades),
        "♥" | "heart" | "coeur" | "ceur" => Some(Hearts),
        "♦" | "diamond" | "carreau" | "carreaux" => Some(Diamonds),
        "♣" | "club" | "trefle" => Some(Clubs),
        "trump" | "atout" => None,
        _ => return None,
    })
}

/// The card of a group and of a rank as [`Dialect::rank`] gives it.
pub(super) fn card_of<G: Notation>(group: Group, rank: &str) -> Option<G::Card> {
    let spelled = |rank| format!("{}{rank}", group.map_or("T", Suit::name)).parse().ok();
    match (group, rank) {
        (Some(_), "A" | "1") => spelled("A").or_else(|| spelled("1")),
        _ => spelled(rank),
    }
}

/// The petit or the Excuse, by name.
pub(super) fn card_named<G: Notation>(word: &str) -> Option<G::Card> {
    let synonym = G::SYNONYMS.iter().find(|(other, _)| *other == word).map(|&(_, name)| name);
    synonym.or((word == "ex").then_some("EX"))?.parse().ok()
}

pub(super) fn number(word: &str) -> Option<u8> {
    word.parse().ok().filter(|_| !word.starts_with(['+', '0']))
}

impl Dialect {
    pub(super) fn is_french(self) -> bool {
        matches!(self, Self::French | Self::FrenchWithT)
    }

    /// The group that a letter stands for.
    pub(super) fn letter<G: Notation>(self, word: &str) -> Option<Group> {
        let group = match (word, self.is_french()) {
            ("s", false) | ("p", true) => Some(Spades),
            ("h", false) | ("c" | "co", true) => Some(Hearts),
            ("d", false) | ("k" | "ca", true) => Some(Diamonds),
            ("c", false) | ("tr", true) => Some(Clubs),
            ("t", _) if self == Self::French => Some(Clubs),
            ("t", _) => None,
            ("a", true) if self == Self::French => None,
            _ => return None,
        };
        Some(group).filter(|group| group.is_some() || has_trumps::<G>())
    }

    pub(super) fn group<G: Notation>(self, word: &str) -> Option<Group> {
        group_named(word).or_else(|| self.letter::<G>(word))
    }

    /// The engine's spelling of a rank, with `A` for any ace that is not written as a number.
    pub(super) fn rank<G: Notation>(self, word: &str) -> Option<&str> {
        let (english, french) = (!self.is_french(), self != Self::English);
        Some(match word {
            "king" | "roi" => "K",
            "queen" | "dame" | "reine" => "Q",
            "knight" | "cavalier" | "cav" | "c" if has_trumps::<G>() => "C",
            "jack" | "valet" => "J",
            "ace" | "as" | "a" => "A",
            "k" if english => "K",
            "q" if english => "Q",
            "j" if english => "J",
            "n" if english && has_trumps::<G>() => "C",
            "t" if english && !has_trumps::<G>() => "10",
            "r" if french => "K",
            "d" if french => "Q",
            "v" if french => "J",
            _ => return number(word).filter(|&number| number <= 21).map(|_| word),
        })
    }

    /// The card of a word that is a suit and a rank, in either order: `hk`, `r♥`, `roidecoeur`.
    pub(crate) fn joined<G: Notation>(self, word: &str) -> Option<G::Card> {
        let card = |suit: &str, rank: &str, is_rank_first: bool| {
            let group = self.group::<G>(suit)?;
            // Beside an English letter `D` is a suit, and never a dame.
            let ranks = if self == Self::Mixed && group_named(suit).is_none() { Self::English } else { self };
            // `7T` is how the French write a club.
            let is_doubtful =
                matches!(self, Self::English | Self::FrenchWithT) && is_rank_first && suit == "t";
            card_of::<G>(group, ranks.rank::<G>(rank)?).filter(|_| !is_doubtful)
        };
        word.char_indices().skip(1).take(10).map(|(at, _)| word.split_at(at)).find_map(|(first, second)| {
            // The `d` of `d'atout` is anywhere else a dame: `5 D♣` is two cards.
            let elided = second.strip_prefix('d').filter(|rest| rest.starts_with('a'));
            let linked = ["de", "of"].iter().filter_map(|link| second.strip_prefix(link)).chain(elided);
            let mut suits = [second].into_iter().chain(linked.filter(|suit| group_named(suit).is_some()));
            card(first, second, false).or_else(|| suits.find_map(|suit| card(suit, first, true)))
        })
    }

    /// The card that one word means wherever it stands. A number that no suit has is a trump.
    pub(super) fn card<G: Notation>(self, word: &str) -> Option<G::Card> {
        let trump = || number(word).filter(|&number| number > 10).and_then(|_| card_of::<G>(None, word));
        card_named::<G>(word).or_else(trump).or_else(|| self.joined::<G>(word))
    }

    /// The cards of ranks with nothing between them: `rd105`.
    pub(super) fn packed<G: Notation>(self, suit: Suit, mut word: &str) -> Option<Vec<G::Card>> {
        let mut cards = Vec::new();
        while !word.is_empty() && cards.len() < 14 {
            let rank;
            (rank, word) =
                word.split_at_checked(if word.starts_with("10") || word == "as" { 2 } else { 1 })?;
            cards.push(card_of::<G>(Some(suit), self.rank::<G>(rank)?)?);
        }
        word.is_empty().then_some(cards)
    }
}
