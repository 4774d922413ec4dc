//! A view of Tarot as an observation.

use std::array;

use super::facts::{NO_TRUMPS, VOID};
use super::{Action, CardSet, Contract, Phase, Poignee, Public, Rules, Setup, Tarot};
use crate::observation::{Deck, Described, Sink};
use crate::{Action as _, Seat, Suit, View};

const DECK: Deck = Deck { low: 0, width: 14, trumps: 22 };
const CARDS: usize = DECK.len();

#[derive(Clone, Copy)]
pub struct Past {
    /// The cards that each seat has played, packed.
    played: [u128; Seat::MAX],
    order: [u8; CARDS],
    /// Bit 0 is a pass, and the others are the contracts.
    bids: [u8; Seat::MAX],
    half_points: [u8; Seat::MAX],
    tricks: [u8; Seat::MAX],
    /// The actions that have been read, the cards among them, and those of the current trick.
    actions: u8,
    cards: u8,
    in_trick: u8,
    /// The next seat to bid or play.
    seat: Seat,
}

impl Described for Tarot {
    type Past = Past;

    #[inline]
    fn past(setup: Setup) -> Past {
        let (none, seat) = ([0; Seat::MAX], setup.first());
        Past {
            played: [0; _],
            order: [0; _],
            bids: none,
            half_points: none,
            tricks: none,
            actions: 0,
            cards: 0,
            in_trick: 0,
            seat,
        }
    }

    /// The cards won tell who leads each trick, so no rule need be applied again.
    #[inline(always)]
    fn catch_up(past: &mut Past, public: &Public) {
        let seats = public.seats();
        for &code in &public.log.codes()[past.actions.into()..] {
            let (seat, next) = (past.seat.index(), past.seat.after(1, seats));
            match Action::from_code(code) {
                Some(Action::Play(card)) => {
                    (past.cards, past.in_trick, past.seat) = (past.cards + 1, past.in_trick + 1, next);
                    past.played[seat] |= 1 << DECK.place(card);
                    past.order[DECK.place(card)] = past.cards;
                    if usize::from(past.in_trick) == seats {
                        let won = |seat: Seat| seat.index() * usize::from(public.won(seat).contains(card));
                        let winner = Seat::all(Seat::MAX).map(won).sum();
                        (past.seat, past.in_trick) = (Seat::new(winner), 0);
                        past.tricks[winner] += 1;
                        past.half_points[winner] = public.won(past.seat).half_points() as u8;
                    }
                }
                Some(Action::Pass) => (past.bids[seat], past.seat) = (1, next),
                Some(Action::Bid(contract)) => (past.bids[seat], past.seat) = (2 << contract as u8, next),
                Some(Action::Chelem) => past.seat = public.bid().map_or(past.seat, |(taker, _)| taker),
                _ => {}
            }
        }
        past.actions = public.ply() as u8;
    }

    fn deck(_: Setup) -> Deck {
        DECK
    }

    fn has_action(setup: Setup, action: Action) -> bool {
        match action {
            Action::Call(_) | Action::NoCall => setup.variant().seats() == 5,
            _ => action != Action::HiddenDiscard,
        }
    }

    fn describe(view: &View<'_, Self>, past: &Past, sink: &mut impl Sink) {
        match view.seats() {
            3 => describe::<3>(view, past, sink),
            4 => describe::<4>(view, past, sink),
            _ => describe::<5>(view, past, sink),
        }
    }

    fn write(view: &View<'_, Self>, past: &Past, mut out: &mut [u8]) {
        Self::describe(view, past, &mut out);
    }

    fn face_down(&self) -> Option<CardSet> {
        Some(self.aside())
    }
}

/// With every size a constant, this compiles to straight code.
#[inline(always)]
fn describe<const SEATS: usize>(view: &View<'_, Tarot>, past: &Past, sink: &mut impl Sink) {
    let from_me = |seat: Seat| seat.steps_from(view.seat(), SEATS);
    let around: [Seat; SEATS] = array::from_fn(|steps| view.seat().after(steps, SEATS));
    let (taker, contract) = view.bid().unzip();

    sink.flags(["hand", "The seat's cards, with a chien that it has taken."], CARDS, DECK.pack(view.hand()));
    let phase = ["phase", "One of bid, call, discard, chelem, show, play and over."];
    sink.one_hot(phase, Phase::ALL.len(), Some(view.phase() as usize));
    sink.one_hot(["to_move", "The seat to move."], SEATS, view.to_move().map(from_me));
    sink.one_hot(["dealer", "The dealer."], SEATS, Some(from_me(view.setup().dealer())));
    let basic = view.variant().rules() == Rules::Basic;
    sink.counts(["basic_rules", "Whether the rules are the basic ones."], 1, [basic.into()]);

    let bids = ["bids", "What each seat said: pass, petite, garde, garde-sans or garde-contre."];
    sink.rows(bids, 1 + Contract::ALL.len(), around.map(|seat| past.bids[seat.index()].into()));
    sink.one_hot(["taker", "The highest bidder so far."], SEATS, taker.map(from_me));
    let bid = ["contract", "The highest bid so far: petite, garde, garde-sans or garde-contre."];
    sink.one_hot(bid, Contract::ALL.len(), contract.map(|contract| contract as usize));
    let mut attackers = around.map(|seat| u8::from(view.is_known_attacker(seat)));
    if SEATS == 5 {
        sink.one_hot(["called", "The called card."], CARDS, view.called().map(|card| DECK.place(card)));
        attackers[0] |= u8::from(view.called().is_some_and(|card| view.hand().contains(card)));
    }
    sink.counts(["attackers", "The seats that this one knows to be on the taker's side."], 1, attackers);

    sink.flags(["chien", "The chien, once it has been shown."], CARDS, DECK.pack(view.chien()));
    let discard = ["discard", "The discard: all of it for the taker, and its trumps for the others."];
    sink.flags(discard, CARDS, DECK.pack(view.discard()));
    let discarded = ["discarded", "How many cards the taker has discarded."];
    sink.counts(discarded, view.variant().chien_size(), [view.discarded]);
    sink.counts(["chelem", "Whether a chelem was announced."], 1, [view.chelem_announced().into()]);
    let sizes = around.map(|seat| view.poignee(seat).map_or(0, |size| 1 << size as u8));
    sink.rows(["poignee", "Each seat's poignée: simple, double or triple."], Poignee::ALL.len(), sizes);
    let shown = ["shown", "The cards of each seat's poignée: T1 to T21, and the Excuse."];
    sink.rows(shown, DECK.trumps, around.map(|seat| view.shown(seat).trump_word().into()));

    let leader = matches!(view.phase(), Phase::Play | Phase::Show).then(|| from_me(view.trick().leader()));
    sink.one_hot(["leader", "The seat that leads this trick."], SEATS, leader);
    sink.flags(["trick", "The cards of this trick."], CARDS, DECK.pack(view.trick().card_set()));
    let played = ["played", "The cards that each seat has played, this trick's included."];
    sink.rows(played, CARDS, around.map(|seat| past.played[seat.index()]));
    let order = ["order", "When each card was played: 1 for the first of the deal, and 0 if not yet."];
    sink.counts(order, SEATS * view.variant().hand_size(), past.order);

    let tricks = around.map(|seat| past.tricks[seat.index()]);
    sink.counts(["tricks", "How many tricks each seat has won."], view.variant().hand_size(), tricks);
    let points = ["half_points", "Twice the points in each seat's tricks, before the Excuse is given back."];
    sink.counts(points, 182, around.map(|seat| past.half_points[seat.index()]));
    let oudlers = around.map(|seat| view.won(seat).trump_word()).map(|won| (won & 1 | won >> 19 & 6).into());
    sink.rows(["oudlers", "Whether each seat's tricks have the petit, the 21 and the Excuse."], 3, oudlers);
    let facts = around.map(|seat| view.facts[seat.index()]);
    let voids = ["voids", "The suits that each seat has failed to follow: S, H, D and C."];
    sink.rows(voids, Suit::ALL.len(), facts.map(|facts| (facts >> VOID).into()));
    let ceiling =
        ["top_trump", "The highest trump that each seat has not shown that it lacks; 0 if it has none."];
    sink.counts(ceiling, 21, facts.map(|facts| (u32::BITS - (!facts & NO_TRUMPS).leading_zeros()) as u8));
}
