//! Which actions are open, and which rule forbids the others.

use super::{Action, Card, CardSet, Phase, Poignee, Public};
use crate::{ActionSet, Illegal, Seat};

impl Public {
    /// The actions open to the seat to move, which holds `hand`.
    #[inline(always)]
    pub(super) fn legal(&self, hand: CardSet) -> ActionSet<Action> {
        if self.phase == Phase::Play && !self.is_first_trick() {
            ActionSet::plays(self.trick().standing.playable(hand), 0)
        } else {
            self.legal_at_the_start(hand)
        }
    }

    fn legal_at_the_start(&self, hand: CardSet) -> ActionSet<Action> {
        match self.phase {
            Phase::Bid => ActionSet::bids(self.bid().map(|(_, contract)| contract)),
            Phase::Call => ActionSet::calls(callable(hand)),
            Phase::Discard => ActionSet::discards(discardable(hand)),
            Phase::Chelem => ActionSet::CHELEM,
            Phase::Show => ActionSet::shows(self.showable(hand)),
            Phase::Play => {
                let cards = self.trick().standing.playable(hand) - self.barred_lead();
                ActionSet::plays(cards, self.poignees_open(self.turn, hand))
            }
            Phase::Over => ActionSet::EMPTY,
        }
    }

    /// The cards that may not be the deal's first: the called suit, but for the called card.
    #[inline]
    pub(super) fn barred_lead(&self) -> CardSet {
        match self.called().and_then(|card| Some((card, card.suit()?))) {
            Some((card, suit)) if self.played().is_empty() && self.variant().is_fft() => {
                CardSet::of_suit(suit).without(card)
            }
            _ => CardSet::EMPTY,
        }
    }

    /// The cards that count toward a poignée.
    #[inline]
    fn pool(&self, seat: Seat, hand: CardSet) -> CardSet {
        let discarded = if self.is_taker(seat) { self.discarded_trumps() } else { CardSet::EMPTY };
        (hand - CardSet::PLAIN) | discarded
    }

    /// How many sizes of poignée `seat` could declare before its first card.
    #[inline(always)]
    pub(super) fn poignees_open(&self, seat: Seat, hand: CardSet) -> usize {
        let (open, pool) =
            (self.variant().is_fft() && self.poignee(seat).is_none(), self.pool(seat, hand).len());
        Poignee::ALL.iter().take_while(|poignee| poignee.size(self.variant()) <= pool && open).count()
    }

    fn showable(&self, hand: CardSet) -> CardSet {
        let pool = self.pool(self.turn, hand);
        let size = self.poignee(self.turn).map_or(0, |poignee| poignee.size(self.variant()));
        let trumps = pool & CardSet::TRUMPS;
        (if trumps.len() < size { pool } else { trumps }) - self.shown(self.turn)
    }

    /// Whether `action` is of the kind that this phase takes.
    pub(super) fn expects(&self, action: Action) -> bool {
        self.phase
            == match action {
                Action::Pass | Action::Bid(_) => Phase::Bid,
                Action::Call(_) | Action::NoCall => Phase::Call,
                Action::Discard(_) | Action::HiddenDiscard => Phase::Discard,
                Action::Chelem | Action::NoChelem => Phase::Chelem,
                Action::Show(_) => Phase::Show,
                Action::Poignee(_) | Action::Play(_) => Phase::Play,
            }
    }

    /// The rule that forbids an action that is not legal.
    pub(super) fn objection(&self, hand: CardSet, action: Action) -> Illegal {
        match action {
            _ if !self.expects(action) => self.out_of_turn(),
            Action::Bid(_) => Illegal::new("higher-bid", "a bid must be higher than the best so far"),
            Action::Call(_) => Illegal::new(
                "call",
                "the call names a king, or a lower court card when the taker holds all four of each rank above it",
            ),
            Action::HiddenDiscard => Illegal::new("discard", "a discard must name its card"),
            Action::Discard(card) | Action::Play(card) if !hand.contains(card) => Illegal::NOT_HELD,
            Action::Discard(card) if (CardSet::KINGS | CardSet::OUDLERS).contains(card) => {
                Illegal::new("discard", "a king or an oudler may never be discarded")
            }
            Action::Discard(_) => Illegal::new(
                "discard-trump",
                "a trump may be discarded only when no suit card but kings is left",
            ),
            Action::Poignee(_) if !self.variant().is_fft() => {
                Illegal::new("poignee", "the basic rules have no poignée")
            }
            Action::Poignee(_) if !self.is_first_trick() || self.poignee(self.turn).is_some() => {
                Illegal::new("poignee", "a seat declares a poignée once, before its first card")
            }
            Action::Poignee(_) => {
                Illegal::new("poignee-size", "the seat has too few trumps for that poignée")
            }
            Action::Show(Card::EXCUSE) if (hand - self.shown(self.turn)).contains(Card::EXCUSE) => {
                Illegal::new(
                    "poignee-excuse",
                    "the Excuse may be shown only when the trumps alone fall short",
                )
            }
            Action::Show(_) => {
                Illegal::new("poignee-show", "a poignée shows the seat's own trumps, each once")
            }
            Action::Play(card) => self.objection_to_card(hand, card),
            Action::Pass | Action::NoCall | Action::Chelem | Action::NoChelem => self.out_of_turn(),
        }
    }

    fn objection_to_card(&self, hand: CardSet, card: Card) -> Illegal {
        if self.barred_lead().contains(card) {
            Illegal::new(
                "called-suit",
                "the first card may not be of the called suit, unless it is the called card",
            )
        } else if hand.intersects(self.trick().suit_led() & CardSet::PLAIN) {
            Illegal::FOLLOW
        } else if card.is_trump() {
            Illegal::new("overtrump", "a seat must beat every trump in the trick if it can")
        } else {
            Illegal::new("must-trump", "a seat must play a trump when trumps are led or it cannot follow")
        }
    }

    fn out_of_turn(&self) -> Illegal {
        Illegal::phase(match self.phase {
            Phase::Bid => "the seat must pass or bid now",
            Phase::Call => "the taker must call a card, or say no-call, now",
            Phase::Discard => "the taker must discard now",
            Phase::Chelem => "the taker must say chelem or no-chelem now",
            Phase::Show => "the seat must show the rest of its poignée now",
            Phase::Play => "the seat must play a card now",
            Phase::Over => return Illegal::OVER,
        })
    }
}

/// The kings, and each lower court rank while `hand` has all four of every rank above it.
fn callable(hand: CardSet) -> CardSet {
    let mut cards = CardSet::KINGS;
    for rank in [Card::QUEEN, Card::KNIGHT, Card::JACK] {
        if hand.includes(cards) {
            cards |= CardSet::of_rank(rank);
        }
    }
    cards
}

fn discardable(hand: CardSet) -> CardSet {
    (hand & (CardSet::PLAIN - CardSet::KINGS)).or(hand & (CardSet::TRUMPS - CardSet::OUDLERS))
}
