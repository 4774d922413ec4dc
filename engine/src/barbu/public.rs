//! Everything that all seats have seen, and how each action moves it on.

use super::{Action, Card, CardSet, Contract, Doubles, Rank, Rows, SEATS, Setup, Stakes, Trick, Variant};
use crate::log::Log;
use crate::named::named_enum;
use crate::scoring::BarbuPoints;
use crate::{Scores, Scoring, Seat, Suit};

named_enum! {
    /// A stage of a deal.
    #[non_exhaustive]
    pub enum Phase as "a Barbu phase" {
        Contract = "contract",
        Trump = "trump",
        Rank = "rank",
        Double = "double",
        Redouble = "redouble",
        Play = "play",
        Over = "over",
    }
}

/// What every seat has seen of a Barbu deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Public {
    setup: Setup,
    pub(super) phase: Phase,
    pub(super) turn: Seat,
    contract: Option<Contract>,
    trump: Option<Suit>,
    rows: Option<Rows>,
    doubles: Doubles,
    trick: Trick,
    played: u64,
    barred: [u64; SEATS],
    held: [u8; SEATS],
    raw: [i16; SEATS],
    /// Whether the seat to move has just laid an ace in the suite.
    pub(super) again: bool,
    /// In dominoes each card may come after three passes.
    pub(super) log: Log<230>,
}

impl Public {
    pub(super) fn new(setup: Setup) -> Self {
        let mut public = Self {
            setup,
            phase: Phase::Contract,
            turn: setup.first(),
            contract: None,
            trump: None,
            rows: None,
            doubles: Doubles::default(),
            trick: Trick::new(setup.first()),
            played: 0,
            barred: [0; SEATS],
            held: [setup.variant().hand_size() as u8; SEATS],
            raw: [0; SEATS],
            again: false,
            log: Log::EMPTY,
        };
        if let (Variant::Short, Some(contract)) = (setup.variant(), setup.contracts().lowest()) {
            public.pick(contract);
        }
        public
    }

    /// The game, the dealer, the contracts on offer and the doubles owed.
    #[inline]
    pub const fn setup(&self) -> Setup {
        self.setup
    }

    /// Which game it is.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.setup.variant()
    }

    /// The stage that the deal has reached.
    #[inline]
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// How many actions have been taken.
    #[inline]
    pub fn ply(&self) -> usize {
        self.log.len()
    }

    /// The contract, once it is known.
    #[inline]
    pub const fn contract(&self) -> Option<Contract> {
        self.contract
    }

    /// What the tricks of `contract` are worth under this deal's scoring.
    #[inline]
    pub const fn stakes(&self, contract: Contract) -> Stakes {
        contract.stakes_at(self.variant(), &self.setup.points)
    }

    /// The points for going out of a contract with rows, by place.
    #[inline]
    pub fn prizes(&self) -> [i32; SEATS] {
        self.setup.points.prizes.map(i32::from)
    }

    /// Whether `other` is of the same game, contract and scoring.
    #[inline(always)]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.variant(), self.contract) == (other.variant(), other.contract)
            && self.setup.points == other.setup.points
    }

    /// How many times its usual worth `contract` has under this deal's scoring.
    #[doc(hidden)]
    #[inline]
    pub fn inflation(&self, contract: Contract) -> f32 {
        let (variant, usual) = (self.variant(), &Scoring::USUAL.barbu[self.variant() as usize]);
        let worth = |points: &BarbuPoints| {
            if contract.has_rows() {
                i32::from(points.prizes[0] - points.prizes[1].min(points.prizes[3]))
            } else {
                contract.stakes_at(variant, points).of_deal(variant)
            }
        };
        if self.setup.points == *usual { 1.0 } else { worth(&self.setup.points) as f32 / worth(usual) as f32 }
    }

    /// The trump suit, once one is named.
    #[inline]
    pub const fn trump(&self) -> Option<Suit> {
        self.trump
    }

    /// The rows, once their rank is named.
    #[inline]
    pub const fn rows(&self) -> Option<Rows> {
        self.rows
    }

    /// The doubles so far.
    #[inline]
    pub const fn doubles(&self) -> Doubles {
        self.doubles
    }

    /// The current trick, which stays empty in a contract with rows.
    #[inline]
    pub const fn trick(&self) -> &Trick {
        &self.trick
    }

    /// Every card played or laid.
    #[inline]
    pub const fn played(&self) -> CardSet {
        CardSet::raw(self.played as u128)
    }

    /// The cards that `seat` has proved by its play not to hold.
    #[inline]
    pub fn barred(&self, seat: Seat) -> CardSet {
        CardSet::from_bits(self.barred[seat.index() % SEATS].into())
    }

    /// How many cards `seat` holds.
    #[inline]
    pub fn hand_size(&self, seat: Seat) -> usize {
        self.held[seat.index() % SEATS].into()
    }

    /// The points so far, before doubles.
    #[inline]
    pub fn raw_scores(&self) -> Scores {
        Scores::from_fn(SEATS, |seat| self.raw[seat.index()].into())
    }

    /// How many seats have laid their last card.
    #[inline]
    pub(super) fn seats_out(&self) -> usize {
        self.held.iter().filter(|&&cards| cards == 0).count()
    }

    pub(super) fn history(&self) -> impl Iterator<Item = (Seat, Action)> {
        let mut replay = Self::new(self.setup);
        self.log.iter().map(move |action| {
            let seat = replay.turn;
            replay.apply(action);
            (seat, action)
        })
    }

    /// Takes an action of the current phase.
    #[inline(always)]
    pub(super) fn apply(&mut self, action: Action) {
        self.log.push(action);
        match (action, self.contract, self.rows) {
            (Action::Play(card), Some(contract), None) => self.play(card, contract),
            (Action::Play(card), Some(contract), Some(rows)) => self.lay(card, contract, rows),
            (Action::Pass, _, Some(rows)) => {
                self.bar(rows.open());
                self.next_in_rows();
            }
            (Action::Stop, ..) => self.next_in_rows(),
            _ => self.declare(action),
        }
    }

    fn declare(&mut self, action: Action) {
        match action {
            Action::Contract(contract) => self.pick(contract),
            Action::Trump(suit) => {
                self.trump = Some(suit);
                self.open_doubles();
            }
            Action::Rank(rank) => {
                self.rows = Some(Rows::new(rank));
                self.open_doubles();
            }
            Action::Double(of) => self.doubles.double(self.turn, of),
            Action::Redouble(of) => self.doubles.redouble(self.turn, of),
            Action::Done => self.next_speaker(),
            Action::Play(_) | Action::Pass | Action::Stop => {}
        }
    }

    fn pick(&mut self, contract: Contract) {
        self.contract = Some(contract);
        match contract {
            Contract::Trumps => self.phase = Phase::Trump,
            Contract::Suite | Contract::Dominoes => self.phase = Phase::Rank,
            _ => self.open_doubles(),
        }
    }

    fn open_doubles(&mut self) {
        (self.phase, self.turn) = match self.variant() {
            Variant::Short => (Phase::Play, self.turn),
            Variant::Classic => (Phase::Double, self.turn.after(1, SEATS)),
        };
    }

    fn next_speaker(&mut self) {
        let declarer = self.setup.first();
        if self.phase == Phase::Double && self.turn != self.setup.dealer() {
            self.turn = self.turn.after(1, SEATS);
            return;
        }
        // Redoubles go from the declarer's next, at 1, round to the declarer, at 4.
        let spoken = if self.phase == Phase::Double {
            0
        } else {
            self.turn.steps_from(declarer.after(1, SEATS), SEATS) + 1
        };
        let next = (spoken + 1..=SEATS)
            .map(|n| declarer.after(n, SEATS))
            .find(|&seat| self.doubles.was_doubled(seat));
        (self.phase, self.turn) = next.map_or((Phase::Play, declarer), |seat| (Phase::Redouble, seat));
    }

    #[inline]
    fn bar(&mut self, cards: CardSet) {
        self.barred[self.turn.index() % SEATS] |= cards.bits() as u64;
    }

    #[inline]
    fn give_up(&mut self, card: Card) {
        self.played |= 1 << card.0;
        self.held[self.turn.index() % SEATS] -= 1;
    }

    #[inline(always)]
    fn play(&mut self, card: Card, contract: Contract) {
        let hearts = CardSet::of_suit(Suit::Hearts);
        if self.trick.cards().is_empty() && contract.guards_hearts(self.variant()) && hearts.contains(card) {
            self.bar(self.variant().deck() - hearts);
        }
        // A seat that shirks a duty had no card for it.
        let [first, second] = self.trick.duties(self.trump);
        let shirked = if second.contains(card) { first } else { first | second };
        self.bar(std::hint::select_unpredictable(first.contains(card), CardSet::EMPTY, shirked));
        self.give_up(card);
        self.trick.add(self.turn, card, self.trump);

        let Some((winner, _)) = self.trick.winning().filter(|_| self.trick.cards().len() == SEATS) else {
            self.turn = self.turn.after(1, SEATS);
            return;
        };
        let (cards, tricks_after) = (self.trick.card_set(), self.hand_size(winner));
        self.raw[winner.index() % SEATS] += self.stakes(contract).of_trick(cards, tricks_after + 1) as i16;
        (self.trick, self.turn) = (Trick::new(winner), winner);
        if tricks_after == 0 || contract == Contract::Barbu && cards.contains(Card::BARBU) {
            self.phase = Phase::Over;
        }
    }

    #[inline]
    fn lay(&mut self, card: Card, contract: Contract, mut rows: Rows) {
        rows.lay(card);
        self.rows = Some(rows);
        self.give_up(card);
        if self.hand_size(self.turn) == 0 {
            let (prizes, out) = (self.setup.points.prizes, self.seats_out());
            self.raw[self.turn.index() % SEATS] = prizes[out - 1];
            if out == contract.seats_to_go_out() {
                self.phase = Phase::Over;
                (0..SEATS).filter(|&seat| self.held[seat] > 0).for_each(|seat| self.raw[seat] = prizes[out]);
            }
        } else if contract == Contract::Suite && card.rank() == Rank::Ace {
            self.again = true;
            return;
        }
        self.next_in_rows();
    }

    #[inline]
    fn next_in_rows(&mut self) {
        let next = (1..SEATS).map(|n| self.turn.after(n, SEATS)).find(|&seat| self.hand_size(seat) > 0);
        (self.turn, self.again) = (next.unwrap_or(self.turn), false);
    }
}
