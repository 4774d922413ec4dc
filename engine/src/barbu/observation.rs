//! A view of Barbu as an observation.

use std::array;

use super::{Action, Barbu, Phase, Public, Rank, SEATS, Setup, Variant};
use crate::observation::{Deck, Described, Sink};
use crate::{Action as _, Seat, Suit, View};

#[derive(Clone, Copy)]
pub struct Past {
    /// The deal as far as it has been read, which tells whose each action was.
    replay: Public,
    /// Packed cards.
    played: [u64; SEATS],
    won: [u64; SEATS],
    trick: u64,
    order: [u8; 52],
    moves: u8,
}

const fn deck(width: usize) -> Deck {
    Deck { low: Rank::ALL.len() - width, width, trumps: 0 }
}

impl Described for Barbu {
    type Past = Past;

    #[inline]
    fn past(setup: Setup) -> Past {
        Past { replay: Public::new(setup), played: [0; _], won: [0; _], trick: 0, order: [0; _], moves: 0 }
    }

    #[inline(always)]
    fn catch_up(past: &mut Past, public: &Public) {
        let unread = &public.log.codes()[past.replay.ply()..];
        for action in unread.iter().filter_map(|&code| Action::from_code(code)) {
            let seat = past.replay.turn;
            past.moves += u8::from(past.replay.phase == Phase::Play);
            past.replay.apply(action);
            if let Action::Play(card) = action {
                let place = Self::deck(public.setup()).place(card);
                past.played[seat.index()] |= 1 << place;
                past.order[place] = past.moves;
                past.trick |= u64::from(public.rows().is_none()) << place;
                if past.replay.trick().cards().is_empty() {
                    past.won[past.replay.turn.index()] |= std::mem::take(&mut past.trick);
                }
            }
        }
    }

    #[inline]
    fn deck(setup: Setup) -> Deck {
        deck(setup.variant().hand_size())
    }

    fn has_action(setup: Setup, action: Action) -> bool {
        let variant = setup.variant();
        match action {
            Action::Play(card) => variant.deck().contains(card),
            Action::Rank(rank) => rank >= variant.lowest_rank(),
            Action::Pass => true,
            Action::Stop => variant == Variant::Short,
            Action::Contract(contract) if !variant.contracts().contains(&contract) => false,
            _ => variant == Variant::Classic,
        }
    }

    fn describe(view: &View<'_, Self>, past: &Past, sink: &mut impl Sink) {
        match view.variant() {
            Variant::Short => describe::<32>(view, past, sink),
            Variant::Classic => describe::<52>(view, past, sink),
        }
    }

    fn write(view: &View<'_, Self>, past: &Past, mut out: &mut [u8]) {
        Self::describe(view, past, &mut out);
    }
}

/// With every size a constant, this compiles to straight code.
#[inline(always)]
fn describe<const CARDS: usize>(view: &View<'_, Barbu>, past: &Past, sink: &mut impl Sink) {
    let from_me = |seat: Seat| seat.steps_from(view.seat(), SEATS);
    let around: [Seat; SEATS] = array::from_fn(|steps| view.seat().after(steps, SEATS));
    let (deck, contracts) = (deck(CARDS / Suit::ALL.len()), view.variant().contracts());

    sink.flags(["hand", "The seat's cards."], CARDS, deck.pack(view.hand()));
    let phase = ["phase", "One of contract, trump, rank, double, redouble, play and over."];
    sink.one_hot(phase, Phase::ALL.len(), Some(view.phase() as usize));
    sink.one_hot(["to_move", "The seat to move."], SEATS, view.to_move().map(from_me));
    sink.one_hot(["dealer", "The dealer."], SEATS, Some(from_me(view.setup().dealer())));
    let contract = [
        "contract",
        "One of no-tricks, no-hearts, no-queens, barbu and last-two; then salad and suite, or trumps and dominoes.",
    ];
    sink.one_hot(
        contract,
        contracts.len(),
        contracts.iter().position(|&known| Some(known) == view.contract()),
    );
    let rank = view.rows().map(|rows| rows.start() as usize - deck.low);
    sink.one_hot(["rank", "The rank that opens a row, lowest first."], deck.width, rank);
    if view.variant() == Variant::Classic {
        describe_the_bets(view, around, sink);
    } else {
        sink.counts(["again", "Whether the seat to move has just laid an ace."], 1, [view.again.into()]);
    }

    let leader = (view.is_card_play() && view.rows().is_none()).then(|| from_me(view.trick().leader()));
    sink.one_hot(["leader", "The seat that leads this trick."], SEATS, leader);
    sink.flags(["trick", "The cards of this trick."], CARDS, past.trick.into());
    let played = ["played", "The cards that each seat has played or laid, this trick's included."];
    sink.rows(played, CARDS, around.map(|seat| past.played[seat.index()].into()));
    let order = ["order", "The move that played each card, from 1 and counting passes and stops; 0 if none."];
    // Each card may follow three passes, and each ace a stop.
    sink.counts::<CARDS>(order, SEATS * CARDS + Suit::ALL.len(), array::from_fn(|card| past.order[card]));
    sink.rows(
        ["won", "The cards of each seat's tricks."],
        CARDS,
        around.map(|seat| past.won[seat.index()].into()),
    );
    let barred = ["barred", "The cards that each seat has shown that it does not hold."];
    sink.rows(barred, CARDS, around.map(|seat| deck.pack(view.barred(seat))));
}

/// What only the classic game has.
#[inline(always)]
fn describe_the_bets(view: &View<'_, Barbu>, around: [Seat; SEATS], sink: &mut impl Sink) {
    let (setup, doubles, contracts) = (view.setup(), view.doubles(), Variant::Classic.contracts());
    let row = |holds: [bool; SEATS]| (0..).zip(holds).map(|(n, holds)| u128::from(holds) << n).sum();

    let offered = (0..).zip(contracts).map(|(n, &known)| u128::from(setup.contracts().contains(known)) << n);
    let choice = ["contracts", "The contracts that the declarer could pick in this deal."];
    sink.flags(choice, contracts.len(), offered.sum());
    let trump = view.trump().map(|suit| suit as usize);
    sink.one_hot(["trump", "The trump suit: S, H, D or C."], Suit::ALL.len(), trump);
    let owed = around.map(|seat| setup.owed()[seat.index()]);
    sink.counts(["owed", "The doubles that each seat owed the declarer as the deal began."], 2, owed);
    let doubled = around.map(|by| row(around.map(|of| doubles.has_doubled(by, of))));
    sink.rows(["doubled", "Whether the row's seat doubled the column's."], SEATS, doubled);
    let redoubled = around.map(|by| row(around.map(|of| doubles.has_redoubled(by, of))));
    sink.rows(["redoubled", "Whether the row's seat redoubled the column's."], SEATS, redoubled);
    let seat = ["seat", "The seat's own number while doubles are named, since those actions go by number."];
    let is_naming = matches!(view.phase(), Phase::Double | Phase::Redouble);
    sink.one_hot(seat, SEATS, is_naming.then_some(view.seat().index()));
}
