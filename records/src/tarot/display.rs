//! Tarot as a person reads it.

use oudler_engine::tarot::{Action, Card, CardSet, Contract, Outcome, Phase, Public, Setup, Tarot};
use oudler_engine::{Game, Seat, Suit};

use crate::display::Displayed;
use crate::display::faces::{card_face, sorted_hand};
use crate::display::layout::{columns, score_table, signed};

impl Displayed for Tarot {
    fn suit_and_rank(card: Card) -> (Option<Suit>, String) {
        let rank = match (card.suit(), card.rank()) {
            _ if card == Card::EXCUSE => card.to_string(),
            (Some(_), court @ Card::JACK..) => {
                ["J", "C", "Q", "K"][usize::from(court - Card::JACK)].to_owned()
            }
            (_, number) => number.to_string(),
        };
        (card.suit(), rank)
    }

    fn card_named(action: Action) -> Option<Card> {
        match action {
            Action::Play(card) | Action::Discard(card) | Action::Show(card) | Action::Call(card) => {
                Some(card)
            }
            _ => None,
        }
    }

    fn terms(setup: Setup) -> String {
        format!("{} rules", setup.variant().rules())
    }

    fn situation(public: &Public) -> Vec<String> {
        let Some((taker, contract)) = public.bid().filter(|_| public.phase() != Phase::Bid) else {
            return Vec::new();
        };
        let mut line = format!("Seat {taker} plays a {contract}");
        if let Some(card) = public.called() {
            line += &format!(", calling {}", card_face::<Self>(card));
        }
        if let Some(partner) =
            Seat::all(public.seats()).find(|&seat| seat != taker && public.is_known_attacker(seat))
        {
            line += &format!(", with seat {partner}");
        }
        if public.chelem_announced() {
            line += ", and has announced a chelem";
        }
        let chien = (!public.chien().is_empty())
            .then(|| format!("The chien was  {}", sorted_hand::<Self>(public.chien())));
        [line + "."].into_iter().chain(chien).collect()
    }

    fn is_move(action: Action) -> bool {
        matches!(action, Action::Play(_))
    }

    fn trick_won(&self, cards: CardSet) -> (Seat, String) {
        // The winner does not keep an Excuse, so the score sheet accounts for that card.
        let worth = f64::from((cards - CardSet::EXCUSE).half_points()) / 2.0;
        (self.public().trick().leader(), format!("{worth:.1}"))
    }

    fn score_sheet(&self) -> String {
        let working = match self.outcome() {
            Some(outcome) => {
                verdict(&outcome) + "\n" + &card_points(self, &outcome) + "\n" + &value(&outcome)
            }
            None if self.is_void() => {
                "A hand has the petit as its only trump, so the deal is void.\n".to_owned()
            }
            None => "All pass.\n".to_owned(),
        };
        working + "\n" + &score_table(self.seats(), self.scores().map(|scores| ("Score".to_owned(), scores)))
    }
}

fn verdict(outcome: &Outcome) -> String {
    let partner = outcome.partner.map_or(String::new(), |seat| format!(", with seat {seat},"));
    let verb = if outcome.made() { "makes" } else { "loses" };
    format!(
        "Seat {}{partner} {verb} the {} by {}.\n",
        outcome.taker,
        outcome.contract,
        outcome.margin().abs()
    )
}

/// Where the attack's card points come from.
fn card_points(deal: &Tarot, outcome: &Outcome) -> String {
    let won = [outcome.taker].into_iter().chain(outcome.partner).map(|seat| deal.public().won(seat));
    let tricks: i32 = won.map(|cards| (cards - CardSet::EXCUSE).half_points()).sum();
    let counts = outcome.contract != Contract::GardeContre;
    let aside = if counts { deal.aside().half_points() } else { 0 };
    let lines = [
        (format!("Tricks won by the attack: {}", outcome.tricks), tricks),
        (if outcome.contract.takes_chien() { "The discard" } else { "The chien" }.to_owned(), aside),
        ("The Excuse and its exchange".to_owned(), outcome.half_points - tricks - aside),
    ];
    let totals = [
        ("Card points".to_owned(), outcome.half_points),
        (format!("Needed, with {} of the oudlers", outcome.oudlers), 2 * outcome.target()),
    ];
    let lines = lines.into_iter().filter(|&(_, halves)| halves != 0).chain(totals);
    columns("<>", lines.map(|(label, halves)| vec![label, format!("{:.1}", f64::from(halves) / 2.0)]))
}

/// What each defender pays, term by term.
fn value(outcome: &Outcome) -> String {
    let (base, multiplier) = (if outcome.made() { 25 } else { -25 }, outcome.contract.multiplier());
    let multiplied = (base + outcome.margin() + outcome.petit_au_bout) * multiplier;
    let line = |label: &str, points| vec![label.to_owned(), signed(points)];
    let bonus = |label, points| (points != 0).then(|| line(label, points));
    let lines = [
        Some(line(if outcome.made() { "Contract made" } else { "Contract lost" }, base)),
        Some(line("Margin", outcome.margin())),
        bonus("Petit au bout", outcome.petit_au_bout),
        Some(line(&format!("Times {multiplier} for a {}", outcome.contract), multiplied)),
        bonus("Poignées", outcome.poignees),
        bonus(
            if outcome.chelem < 0 && outcome.tricks > 0 { "Chelem missed" } else { "Chelem" },
            outcome.chelem,
        ),
        Some(line("From each defender", outcome.value())),
    ];
    columns("<>", lines.into_iter().flatten())
}
