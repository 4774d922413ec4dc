//! The two languages.

use std::str::FromStr;

use oudler_engine::{Illegal, Unknown};

use crate::text::fold;

/// The language in which cards, bids and contracts are read first, and in which a deal is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// `en`.
    #[default]
    English,
    /// `fr`.
    French,
}

/// Formats the first text in English and the second in French, with the same named arguments for both.
#[macro_export]
#[doc(hidden)]
macro_rules! say {
    ($lang:expr, $english:literal, $french:literal $(, $name:ident = $value:expr)* $(,)?) => {
        if $lang == $crate::Lang::French {
            format!($french $(, $name = $value)*)
        } else {
            format!($english $(, $name = $value)*)
        }
    };
}

impl Lang {
    /// The one of two things that is in this language.
    #[doc(hidden)]
    pub fn pick<T>(self, english: T, french: T) -> T {
        if self == Self::French { french } else { english }
    }

    /// A rule that was broken, in a sentence.
    pub fn reason(self, broken: Illegal) -> &'static str {
        let french = match broken.rule() {
            "deal-over" => "la donne est finie",
            "order-of-play" => "ce n'est pas le moment",
            "own-cards" => "cette carte n'est pas dans la main",
            "follow-suit" => "il faut fournir à la couleur demandée",
            "must-trump" => "il faut jouer atout quand il est demandé ou qu'on ne peut pas fournir",
            "overtrump" => "il faut monter à l'atout quand on le peut",
            "higher-bid" => "une enchère doit dépasser la précédente",
            "call" => "on appelle un roi, ou une figure plus basse si l'on a toutes celles qui la dépassent",
            "called-suit" => "on n'entame pas dans la couleur appelée, sauf de la carte appelée",
            "discard" => "on n'écarte ni roi ni bout",
            "discard-trump" => "on n'écarte un atout que s'il ne reste que des rois dans les couleurs",
            "poignee" => {
                "une poignée s'annonce une fois, avant sa première carte, et pas avec les règles de base"
            }
            "poignee-size" => "il n'y a pas assez d'atouts pour cette poignée",
            "poignee-excuse" => "on ne montre l'Excuse que si les atouts ne suffisent pas",
            "poignee-show" => "une poignée montre ses propres atouts, une fois chacun",
            "contract-choice" => "le déclarant choisit parmi les contrats qui lui restent",
            "starting-rank" => "le rang de départ doit être dans le jeu",
            "double-declarer" => "à l'atout et aux dominos, on ne contre que le déclarant",
            "double-once" => "un contre vise un autre joueur, et une seule fois entre deux joueurs",
            "redouble" => "un surcontre vise, une fois, un joueur qui vous a contré",
            "owed-double" => "il reste un contre à faire au déclarant à chaque donne",
            "ace-move" => {
                "après un as de la réussite, et seulement alors, on pose une carte ou l'on dit stop"
            }
            "must-lay" => "il faut poser une carte quand on le peut",
            "extend-row" => "une carte se pose à un bout de la rangée de sa couleur",
            "open-row" => "une rangée s'ouvre par le rang de départ",
            "heart-lead" => "on n'entame cœur que si l'on n'a rien d'autre",
            _ => broken.reason(),
        };
        self.pick(broken.reason(), french)
    }
}

impl FromStr for Lang {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Self, Unknown> {
        match &*fold(text) {
            "en" | "english" | "anglais" => Ok(Self::English),
            "fr" | "french" | "francais" => Ok(Self::French),
            _ => Err(Unknown::new("language", text, ["en", "fr"])),
        }
    }
}
