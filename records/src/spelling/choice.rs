//! Which dialect a text is in. It keeps to one throughout.

use super::dialect::Dialect::{self, English, French, FrenchWithT, Mixed};
use super::dialect::number;
use super::tokens::is_sign;
use crate::text::{fold, tokens};
use crate::{Fault, Lang, Notation};

/// Words that give a French writer away, folded.
const FRENCH: [&str; 13] = [
    "pique", "coeur", "carreau", "trefle", "atout", "roi", "dame", "valet", "passe", "joueur", "donneur",
    "preneur", "enchere",
];

impl Dialect {
    /// The language in which `text` is read first: French if it has a French word, and otherwise `lang`.
    pub fn language(lang: Lang, text: &str) -> Lang {
        let mut words = tokens(text).take(1000).map(fold);
        if words.any(|word| FRENCH.contains(&word.trim_end_matches('s'))) { Lang::French } else { lang }
    }

    /// What `read` makes of `text` in the dialect that suits it, where those of `lang` come first. If a text that
    /// may be French reads both ways, the error has what `contrast` says of the English reading beside the French
    /// one, and the other way round.
    pub fn choose<G: Notation, T: PartialEq>(
        lang: Lang,
        text: &str,
        read: impl Fn(Self) -> Result<T, Fault>,
        contrast: impl Fn(&T, &T) -> String,
    ) -> Result<T, Fault> {
        let order = lang.pick([English, Mixed, French, FrenchWithT], [French, FrenchWithT, English, Mixed]);
        let mut faults = Vec::new();
        for dialect in order {
            match read(dialect) {
                Ok(english) if dialect == Mixed && lang == Lang::English => {
                    return match read(French).or_else(|_| read(FrenchWithT)) {
                        Ok(french) if french != english => Err(Fault::Spelling(format!(
                            "this could mean {} in English, or {} in French: write the suits' signs or names, or \
                             choose French",
                            contrast(&english, &french),
                            contrast(&french, &english)
                        ))),
                        _ => Ok(english),
                    };
                }
                Ok(club) if dialect == French && has_t_beside_signs(text) => {
                    return match read(FrenchWithT) {
                        Ok(trump) if trump != club => Err(Fault::Spelling(format!(
                            "this could mean {} or {}: write a club with its sign, and a trump with an A",
                            contrast(&club, &trump),
                            contrast(&trump, &club)
                        ))),
                        _ => Ok(club),
                    };
                }
                Ok(reading) => return Ok(reading),
                Err(fault) => faults.push((dialect.fluency::<G>(text), !fault.is_spelling(), fault)),
            }
        }
        let likeliest = faults.into_iter().rev().max_by_key(|&(fluency, is_read, _)| (is_read, fluency));
        Err(likeliest.expect("there are dialects").2)
    }

    /// How many words of `text` it knows.
    pub(crate) fn fluency<G: Notation>(self, text: &str) -> usize {
        let has_own_t = self == French && text.contains(is_sign);
        let knows = |word: &String| {
            self.rank::<G>(word).is_some()
                || self.group::<G>(word).is_some() && !(has_own_t && word == "t")
                || self.card::<G>(word).is_some()
        };
        tokens(text).take(1000).map(fold).filter(knows).count()
    }

    pub(super) fn how_to_write_a_card<G: Notation>(self) -> String {
        let lang = if self.is_french() { Lang::French } else { Lang::English };
        let examples =
            lang.pick(["HK", "S10", "DC", "CA", "T21", "EX"], ["RC", "10P", "DK", "VT", "A21", "EX"]);
        let examples = examples.into_iter().filter(|card| self.card::<G>(&fold(card)).is_some());
        let letters = lang.pick("S H D C", "P C K T");
        format!(
            "a card is a suit ({letters} or ♠ ♥ ♦ ♣) and a rank, as in {}",
            examples.collect::<Vec<_>>().join(" ")
        )
    }
}

/// Whether `text` has a card such as `T5`, though its suits have signs.
fn has_t_beside_signs(text: &str) -> bool {
    text.contains(is_sign) && tokens(text).any(|word| fold(word).strip_prefix('t').and_then(number).is_some())
}
