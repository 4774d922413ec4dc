//! Which actions are open, and which rule forbids the others.

use super::{Action, Card, CardSet, Contract, Phase, Public, Rank, SEATS};
use crate::{ActionSet, Illegal, Seat, Suit};

impl Public {
    /// The actions open to the seat to move, which holds `hand`.
    #[inline(always)]
    pub(super) fn legal(&self, hand: CardSet) -> ActionSet<Action> {
        match (self.phase, self.rows()) {
            (Phase::Play, None) => ActionSet::of(self.playable(hand), None),
            (Phase::Play, Some(rows)) => {
                let cards = hand & rows.open();
                ActionSet::of(
                    cards,
                    if self.again { Some(Action::Stop) } else { cards.is_empty().then_some(Action::Pass) },
                )
            }
            _ => self.declarations(),
        }
    }

    #[inline(always)]
    fn playable(&self, hand: CardSet) -> CardSet {
        if self.trick().cards().is_empty()
            && self.contract().is_some_and(|contract| contract.guards_hearts(self.variant()))
        {
            return (hand - CardSet::of_suit(Suit::Hearts)).or(hand);
        }
        let [first, second] = self.trick().duties(self.trump());
        (hand & first).or(hand & second).or(hand)
    }

    fn declarations(&self) -> ActionSet<Action> {
        let (me, doubles, none) = (self.turn, self.doubles(), CardSet::EMPTY);
        match self.phase {
            Phase::Contract => ActionSet::of(none, self.setup().contracts().iter().map(Action::Contract)),
            Phase::Trump => ActionSet::of(none, Suit::ALL.iter().copied().map(Action::Trump)),
            Phase::Rank => ActionSet::of(
                none,
                Rank::ALL[self.variant().lowest_rank() as usize..].iter().copied().map(Action::Rank),
            ),
            Phase::Double => {
                let open = Seat::all(SEATS)
                    .filter(|&seat| self.may_be_doubled(seat) && doubles.between(me, seat) == 0);
                ActionSet::of(
                    none,
                    open.map(Action::Double).chain((!self.must_double()).then_some(Action::Done)),
                )
            }
            Phase::Redouble => {
                let open = Seat::all(SEATS)
                    .filter(|&seat| doubles.has_doubled(seat, me) && !doubles.has_redoubled(me, seat));
                ActionSet::of(none, open.map(Action::Redouble).chain([Action::Done]))
            }
            Phase::Play | Phase::Over => ActionSet::EMPTY,
        }
    }

    fn may_be_doubled(&self, seat: Seat) -> bool {
        seat != self.turn
            && (seat == self.setup().first() || !self.contract().is_some_and(Contract::is_positive))
    }

    fn must_double(&self) -> bool {
        let setup = self.setup();
        usize::from(setup.owed()[self.turn.index()]) >= setup.contracts().len()
            && !self.doubles().has_doubled(self.turn, setup.first())
    }

    /// Whether `action` is of the kind that this phase takes.
    pub(super) fn expects(&self, action: Action) -> bool {
        match action {
            Action::Contract(_) => self.phase == Phase::Contract,
            Action::Trump(_) => self.phase == Phase::Trump,
            Action::Rank(_) => self.phase == Phase::Rank,
            Action::Double(_) => self.phase == Phase::Double,
            Action::Redouble(_) => self.phase == Phase::Redouble,
            Action::Done => matches!(self.phase, Phase::Double | Phase::Redouble),
            Action::Play(_) => self.phase == Phase::Play,
            Action::Pass | Action::Stop => self.phase == Phase::Play && self.rows().is_some(),
        }
    }

    /// The rule that forbids an action that is not legal.
    pub(super) fn objection(&self, hand: CardSet, action: Action) -> Illegal {
        match action {
            _ if !self.expects(action) => self.out_of_turn(),
            Action::Contract(_) => {
                Illegal::new("contract-choice", "the declarer picks among the contracts still left")
            }
            Action::Rank(_) => Illegal::new("starting-rank", "the starting rank must be one of the deck's"),
            Action::Double(seat) if seat != self.turn && !self.may_be_doubled(seat) => {
                Illegal::new("double-declarer", "in trumps and dominoes only the declarer may be doubled")
            }
            Action::Double(_) => {
                Illegal::new("double-once", "a double names another seat, and a pair is doubled only once")
            }
            Action::Redouble(_) => {
                Illegal::new("redouble", "a redouble names, once, a seat that doubled this one")
            }
            Action::Done => {
                Illegal::new("owed-double", "the seat owes the declarer a double for every deal left")
            }
            Action::Pass if self.again => {
                Illegal::new("ace-move", "after an ace the seat lays a card or says stop")
            }
            Action::Pass => Illegal::new("must-lay", "a seat must lay a card if it can"),
            Action::Stop => Illegal::new("ace-move", "stop is said only after laying an ace in the suite"),
            Action::Play(card) if !hand.contains(card) => Illegal::NOT_HELD,
            Action::Play(card) => self.objection_to_card(hand, card),
            Action::Trump(_) => self.out_of_turn(),
        }
    }

    fn objection_to_card(&self, hand: CardSet, card: Card) -> Illegal {
        match (self.rows(), self.trick().cards().first()) {
            (Some(rows), _) if rows.laid().intersects(CardSet::of_suit(card.suit())) => {
                Illegal::new("extend-row", "a card must go next to an end of its suit's row")
            }
            (Some(_), _) => Illegal::new("open-row", "a row opens with the starting rank"),
            (None, None) => Illegal::new("heart-lead", "a heart may be led only from a hand of nothing else"),
            (None, Some(lead))
                if lead.suit() != card.suit() && hand.intersects(CardSet::of_suit(lead.suit())) =>
            {
                Illegal::FOLLOW
            }
            (None, Some(_)) => {
                Illegal::new("overtrump", "a seat must play a trump that beats the trick if it has one")
            }
        }
    }

    fn out_of_turn(&self) -> Illegal {
        Illegal::phase(match self.phase {
            Phase::Contract => "the declarer must pick a contract now",
            Phase::Trump => "the declarer must name the trump suit now",
            Phase::Rank => "the first seat must name the starting rank now",
            Phase::Double => "the seat must double or say done now",
            Phase::Redouble => "the seat must redouble or say done now",
            Phase::Play => "the seat must play a card now",
            Phase::Over => return Illegal::OVER,
        })
    }
}
