//! Tarot as a person reads it.

use oudler_engine::tarot::{CardSet, Contract, Outcome, Phase, Public, Rules, Setup, Tarot};
use oudler_engine::{Game, Seat};

use crate::display::Displayed;
use crate::display::layout::{columns, score_table, signed};
use crate::faces::{card_face, sorted_hand};
use crate::{Lang, say};

impl Displayed for Tarot {
    fn terms(setup: Setup, lang: Lang) -> String {
        let rules = setup.variant().rules();
        let french = if rules == Rules::Basic { "de base" } else { "FFT" };
        say!(lang, "{rules} rules", "règles {french}")
    }

    fn situation(public: &Public, lang: Lang) -> Vec<String> {
        let Some((taker, contract)) = public.bid().filter(|_| public.phase() != Phase::Bid) else {
            return Vec::new();
        };
        let mut line = say!(lang, "Seat {taker} plays a {contract}", "Le joueur {taker} joue une {contract}");
        if let Some(card) = public.called().map(|card| card_face::<Self>(card, lang)) {
            line += &say!(lang, ", calling {card}", ", en appelant {card}");
        }
        if let Some(partner) =
            Seat::all(public.seats()).find(|&seat| seat != taker && public.is_known_attacker(seat))
        {
            line += &say!(lang, ", with seat {partner}", ", avec le joueur {partner}");
        }
        if public.chelem_announced() {
            line += lang.pick(", and has announced a chelem", ", et a annoncé un chelem");
        }
        let chien = sorted_hand::<Self>(public.chien(), lang);
        let chien =
            (!chien.is_empty()).then(|| say!(lang, "The chien was  {chien}", "Le chien était  {chien}"));
        [line + "."].into_iter().chain(chien).collect()
    }

    fn trick_won(&self, cards: CardSet) -> (Seat, String) {
        // The winner does not keep an Excuse, so the score sheet accounts for that card.
        let worth = f64::from((cards - CardSet::EXCUSE).half_points()) / 2.0;
        (self.public().trick().leader(), format!("{worth:.1}"))
    }

    fn score_sheet(&self, lang: Lang) -> String {
        let working = match self.outcome() {
            Some(outcome) => {
                [verdict(&outcome, lang), card_points(self, &outcome, lang), value(&outcome, lang)].join("\n")
            }
            None if self.is_void() => say!(
                lang,
                "A hand has the petit as its only trump, so the deal is void.\n",
                "Une main a le petit sec : la donne est annulée.\n"
            ),
            None => say!(lang, "All pass.\n", "Tout le monde passe.\n"),
        };
        let miseres =
            self.outcome().map(|it| it.miseres).filter(|paid| paid.iter().any(|&points| points != 0));
        let lines = [("Misères", miseres), ("Score", self.scores())];
        let lines = lines.into_iter().filter_map(|(label, scores)| Some((label.to_owned(), scores?)));
        working + "\n" + &score_table(self.seats(), lines, lang)
    }
}

fn verdict(outcome: &Outcome, lang: Lang) -> String {
    let (taker, contract, margin) = (outcome.taker, outcome.contract, outcome.margin().abs());
    let with = |seat| say!(lang, ", with seat {seat},", ", avec le joueur {seat},");
    let partner = outcome.partner.map_or(String::new(), with);
    let verb = if outcome.made() { lang.pick("makes", "gagne") } else { lang.pick("loses", "chute") };
    say!(
        lang,
        "Seat {taker}{partner} {verb} the {contract} by {margin}.\n",
        "Le joueur {taker}{partner} {verb} sa {contract} de {margin}.\n"
    )
}

/// Where the attack's card points come from.
fn card_points(deal: &Tarot, outcome: &Outcome, lang: Lang) -> String {
    let won = [outcome.taker].into_iter().chain(outcome.partner).map(|seat| deal.public().won(seat));
    let in_tricks: i32 = won.map(|cards| (cards - CardSet::EXCUSE).half_points()).sum();
    let Outcome { tricks, oudlers, contract, half_points, .. } = *outcome;
    let aside = if contract == Contract::GardeContre { 0 } else { deal.aside().half_points() };
    let lines = [
        (say!(lang, "Tricks won by the attack: {tricks}", "Plis de l'attaque : {tricks}"), in_tricks),
        (
            if contract.takes_chien() {
                say!(lang, "The discard", "L'écart")
            } else {
                say!(lang, "The chien", "Le chien")
            },
            aside,
        ),
        (
            say!(lang, "The Excuse and its exchange", "L'Excuse et son échange"),
            half_points - in_tricks - aside,
        ),
    ];
    let bouts = ["sans bout", "avec un bout", "avec deux bouts", "avec trois bouts"][oudlers];
    let totals = [
        (say!(lang, "Card points", "Points des cartes"), half_points),
        (say!(lang, "Needed, with {oudlers} of the oudlers", "À faire, {bouts}"), 2 * outcome.target()),
    ];
    let lines = lines.into_iter().filter(|&(_, halves)| halves != 0).chain(totals);
    columns("<>", lines.map(|(label, halves)| vec![label, format!("{:.1}", f64::from(halves) / 2.0)]))
}

/// What each defender pays, term by term.
fn value(outcome: &Outcome, lang: Lang) -> String {
    let (multiplier, contract, margin) = (outcome.multiplier(), outcome.contract, outcome.rounded_margin());
    let multiplied = (outcome.base() + margin + outcome.petit_au_bout) * multiplier;
    let line = |english: &str, french: &str, points| {
        Some(vec![lang.pick(english, french).to_owned(), signed(points)])
    };
    let bonus = |english, french, points| line(english, french, points).filter(|_| points != 0);
    let lines = [
        if outcome.made() {
            line("Contract made", "Contrat réussi", outcome.base())
        } else {
            line("Contract lost", "Contrat chuté", outcome.base())
        },
        if margin == outcome.margin() {
            line("Margin", "Différence", margin)
        } else {
            line("Margin, rounded", "Différence arrondie", margin)
        },
        bonus("Petit au bout", "Petit au bout", outcome.petit_au_bout),
        line(
            &format!("Times {multiplier} for a {contract}"),
            &format!("Fois {multiplier} pour une {contract}"),
            multiplied,
        ),
        bonus("Poignées", "Poignées", outcome.poignees),
        if outcome.chelem < 0 && outcome.tricks > 0 {
            bonus("Chelem missed", "Chelem manqué", outcome.chelem)
        } else {
            bonus("Chelem", "Chelem", outcome.chelem)
        },
        line("From each defender", "De chaque défenseur", outcome.value()),
    ];
    columns("<>", lines.into_iter().flatten())
}
