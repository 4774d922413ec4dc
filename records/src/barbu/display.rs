//! Barbu as a person reads it.

use oudler_engine::barbu::{Action, Barbu, Card, CardSet, Public, SEATS, Setup, Variant};
use oudler_engine::{Game, Scores, Seat, Suit};

use crate::display::Displayed;
use crate::display::layout::{score_table, signed};

impl Displayed for Barbu {
    fn suit_and_rank(card: Card) -> (Option<Suit>, String) {
        (Some(card.suit()), card.rank().to_string())
    }

    fn card_named(action: Action) -> Option<Card> {
        if let Action::Play(card) = action { Some(card) } else { None }
    }

    fn suit_named(action: Action) -> Option<Suit> {
        if let Action::Trump(suit) = action { Some(suit) } else { None }
    }

    fn terms(setup: Setup) -> String {
        match setup.variant() {
            Variant::Short => setup.contracts().to_string(),
            _ => format!(
                "seat {} declares with {} of 7 contracts left",
                setup.first(),
                setup.contracts().len()
            ),
        }
    }

    fn situation(public: &Public) -> Vec<String> {
        let Some(contract) = public.contract() else { return Vec::new() };
        let detail = match (public.trump(), public.rows()) {
            (Some(suit), _) => format!(", {}", suit.symbol()),
            (_, Some(rows)) => format!(", starting from {}", rows.start()),
            _ => String::new(),
        };
        let mut lines = vec![format!("The contract is {contract}{detail}.")];
        lines.extend(bets(public).map(|(by, of, times)| bet(by, of, times) + "."));
        if public.raw_scores().iter().any(|&points| points != 0) {
            let points: Vec<_> = public.raw_scores().iter().map(|&points| signed(points)).collect();
            lines.push(format!("Points in this deal, by seat: {}", points.join(" ")));
        }
        lines
    }

    fn is_move(action: Action) -> bool {
        matches!(action, Action::Play(_) | Action::Pass | Action::Stop)
    }

    fn rows_laid(public: &Public) -> Option<CardSet> {
        Some(public.rows()?.laid())
    }

    fn trick_won(&self, cards: CardSet) -> (Seat, String) {
        let (public, winner) = (self.public(), self.public().trick().leader());
        let stakes = public.contract().map(|contract| contract.stakes(public.variant()));
        (winner, signed(stakes.map_or(0, |stakes| stakes.of_trick(cards, public.hand_size(winner) + 1))))
    }

    fn score_sheet(&self) -> String {
        let (public, raw) = (self.public(), self.public().raw_scores());
        let source = if public.rows().is_some() { "For going out" } else { "From the tricks" };
        let settled = bets(public).map(|(by, of, times)| {
            let (mut paid, gain) = (Scores::filled(SEATS, 0), times * (raw[by] - raw[of]));
            (paid[by], paid[of]) = (gain, -gain);
            (bet(by, of, times), paid)
        });
        let before_doubles = (public.variant() == Variant::Classic).then(|| (source.to_owned(), raw));
        let total = self.scores().map(|scores| ("Score".to_owned(), scores));
        score_table(SEATS, before_doubles.into_iter().chain(settled).chain(total))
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

fn bet(by: Seat, of: Seat, times: i32) -> String {
    format!("Seat {by} doubled seat {of}{}", if times > 1 { ", redoubled" } else { "" })
}
