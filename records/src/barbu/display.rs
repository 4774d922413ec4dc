//! Barbu as a person reads it.

use oudler_engine::barbu::{Barbu, CardSet, Public, SEATS, Setup, Variant};
use oudler_engine::{Game, Scores, Seat};

use crate::display::Displayed;
use crate::display::layout::{score_table, signed};
use crate::faces::word;
use crate::{Lang, say};

impl Displayed for Barbu {
    fn terms(setup: Setup, lang: Lang) -> String {
        let (seat, left) = (setup.first(), setup.contracts().len());
        match setup.variant() {
            Variant::Short => word::<Self>(setup.contracts(), lang),
            _ => say!(
                lang,
                "seat {seat} declares with {left} of 7 contracts left",
                "le joueur {seat} déclare, avec encore {left} contrats sur 7"
            ),
        }
    }

    fn small_print(setup: Setup, lang: Lang) -> Vec<String> {
        let left = Vec::from_iter(setup.contracts().iter().map(|it| word::<Self>(it, lang))).join(" ");
        let owed = setup.owed().map(|owed| owed.to_string()).join(" ");
        let has_had_turns = setup.variant() == Variant::Classic && setup.contracts().len() < 7;
        let lines = [
            has_had_turns.then(|| say!(lang, "Contracts: {left}", "Contrats : {left}")),
            (setup.owed() != [0; SEATS]).then(|| say!(lang, "Owed: {owed}", "Contres dus : {owed}")),
        ];
        lines.into_iter().flatten().collect()
    }

    fn situation(public: &Public, lang: Lang) -> Vec<String> {
        let Some(contract) = public.contract().map(|it| word::<Self>(it, lang)) else { return Vec::new() };
        let detail = match (public.trump(), public.rows().map(|rows| word::<Self>(rows.start(), lang))) {
            (Some(suit), _) => format!(", {}", suit.symbol()),
            (_, Some(rank)) => say!(lang, ", starting from {rank}", ", à partir de {rank}"),
            _ => String::new(),
        };
        let mut lines =
            vec![say!(lang, "The contract is {contract}{detail}.", "Le contrat est {contract}{detail}.")];
        lines.extend(bets(public).map(|(by, of, times)| bet(by, of, times, lang) + "."));
        if public.raw_scores().iter().any(|&points| points != 0) {
            let points = Vec::from_iter(public.raw_scores().iter().map(|&points| signed(points))).join(" ");
            lines.push(say!(
                lang,
                "Points in this deal, by seat: {points}",
                "Points de la donne, par joueur : {points}"
            ));
        }
        lines
    }

    fn trick_won(&self, cards: CardSet) -> (Seat, String) {
        let (public, winner) = (self.public(), self.public().trick().leader());
        let stakes = public.contract().map(|contract| public.stakes(contract));
        (winner, signed(stakes.map_or(0, |stakes| stakes.of_trick(cards, public.hand_size(winner) + 1))))
    }

    fn score_sheet(&self, lang: Lang) -> String {
        let (public, raw) = (self.public(), self.public().raw_scores());
        let source = match public.rows() {
            Some(_) => say!(lang, "For going out", "Pour la sortie"),
            None => say!(lang, "From the tricks", "Pour les plis"),
        };
        let settled = bets(public).map(|(by, of, times)| {
            let (mut paid, gain) = (Scores::filled(SEATS, 0), times * (raw[by] - raw[of]));
            (paid[by], paid[of]) = (gain, -gain);
            (bet(by, of, times, lang), paid)
        });
        let before_doubles = (public.variant() == Variant::Classic).then_some((source, raw));
        let total = self.scores().map(|scores| ("Score".to_owned(), scores));
        score_table(SEATS, before_doubles.into_iter().chain(settled).chain(total), lang)
    }
}

/// Each double: by whom, of whom, and how many times over the two settle.
fn bets(public: &Public) -> impl Iterator<Item = (Seat, Seat, i32)> {
    let (doubles, pairs) =
        (public.doubles(), Seat::all(SEATS).flat_map(|by| Seat::all(SEATS).map(move |of| (by, of))));
    pairs
        .filter(move |&(by, of)| doubles.has_doubled(by, of))
        .map(move |(by, of)| (by, of, doubles.between(by, of)))
}

fn bet(by: Seat, of: Seat, times: i32, lang: Lang) -> String {
    let again = if times > 1 { lang.pick(", redoubled", ", qui a surcontré") } else { "" };
    say!(lang, "Seat {by} doubled seat {of}{again}", "Le joueur {by} a contré le joueur {of}{again}")
}
