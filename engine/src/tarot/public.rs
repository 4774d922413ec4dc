//! Everything that all seats have seen, and how each action moves it on.

use super::facts::{self, ATTACKER, LED, NO_TRUMPS, TAKER, VOID, WON};
use super::trick::{NOTHING_LED, Standing, TRUMPS_LED};
use super::{Action, Card, CardSet, Contract, Facts, Poignee, Setup, Trick, Variant};
use crate::lanes::{Isa, Scalar};
use crate::log::Log;
use crate::named::named_enum;
use crate::{Seat, TarotPoints};

named_enum! {
    /// A stage of a deal.
    #[non_exhaustive]
    pub enum Phase as "a Tarot phase" {
        Bid = "bid",
        Call = "call",
        Discard = "discard",
        Chelem = "chelem",
        /// The cards of a declared poignée.
        Show = "show",
        Play = "play",
        Over = "over",
    }
}

/// What every seat has seen of a Tarot deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Public {
    setup: Setup,
    pub(super) phase: Phase,
    pub(super) turn: Seat,
    bid: Option<(Seat, Contract)>,
    called: Option<Card>,
    pub(super) chien: CardSet,
    pub(super) discarded: u8,
    discarded_trumps: u32,
    chelem: bool,
    poignees: [Option<Poignee>; Seat::MAX],
    shown: [u32; Seat::MAX],
    pub(super) facts: [u32; Seat::MAX],
    played: CardSet,
    trick: Trick,
    tricks_left: u8,
    /// The cards of each seat's tricks, an Excuse that lost included.
    won: [CardSet; Seat::MAX],
    /// Who played the Excuse.
    pub(super) excuse_by: Option<Seat>,
    /// How many tricks were left, theirs included, when the petit and the Excuse were played; or 0.
    pub(super) petit_at: u8,
    pub(super) excuse_at: u8,
    pub(super) excuse_won: bool,
    pub(super) taker_unbeaten: bool,
    pub(super) log: Log<110>,
}

impl Public {
    pub(super) fn new(setup: Setup) -> Self {
        Self {
            setup,
            phase: Phase::Bid,
            turn: setup.first(),
            bid: None,
            called: None,
            chien: CardSet::EMPTY,
            discarded: 0,
            discarded_trumps: 0,
            chelem: false,
            poignees: [None; Seat::MAX],
            shown: [0; Seat::MAX],
            facts: [0; Seat::MAX],
            played: CardSet::EMPTY,
            trick: Trick::new(setup.first()),
            tricks_left: setup.variant().hand_size() as u8,
            won: [CardSet::EMPTY; Seat::MAX],
            excuse_by: None,
            petit_at: 0,
            excuse_at: 0,
            excuse_won: false,
            taker_unbeaten: true,
            log: Log::EMPTY,
        }
    }

    /// The variant and the dealer.
    #[inline]
    pub const fn setup(&self) -> Setup {
        self.setup
    }

    /// What things are worth.
    #[doc(hidden)]
    #[inline]
    pub const fn points(&self) -> &TarotPoints {
        &self.setup.points
    }

    /// The number of players and the rules.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.setup.variant()
    }

    /// The number of players.
    #[inline]
    pub const fn seats(&self) -> usize {
        self.variant().seats()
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

    /// The best bid so far and its seat: once the auction is over, the taker and the contract.
    #[inline]
    pub const fn bid(&self) -> Option<(Seat, Contract)> {
        self.bid
    }

    /// The called card.
    #[inline]
    pub const fn called(&self) -> Option<Card> {
        self.called
    }

    /// The chien once it has been shown, and no cards until then.
    #[inline]
    pub const fn chien(&self) -> CardSet {
        self.chien
    }

    /// The trumps that the taker had to discard.
    #[inline]
    pub const fn discarded_trumps(&self) -> CardSet {
        CardSet::from_trump_word(self.discarded_trumps)
    }

    /// Whether the taker announced a chelem.
    #[inline]
    pub const fn chelem_announced(&self) -> bool {
        self.chelem
    }

    /// The poignée that `seat` declared.
    #[inline]
    pub const fn poignee(&self, seat: Seat) -> Option<Poignee> {
        self.poignees[seat.index()]
    }

    /// The cards that `seat` showed in its poignée.
    #[inline]
    pub const fn shown(&self, seat: Seat) -> CardSet {
        CardSet::from_trump_word(self.shown[seat.index()])
    }

    /// The cards that `seat` has proved by its play not to hold.
    pub fn barred(&self, seat: Seat) -> CardSet {
        facts::barred(self.facts[seat.index()])
    }

    /// What `seat` has given away.
    #[doc(hidden)]
    #[inline(always)]
    pub fn facts(&self, seat: Seat) -> Facts<Scalar> {
        Facts(Scalar.word(self.facts[seat.index()] as i32))
    }

    /// The seat that played the Excuse, once one has.
    #[inline]
    pub const fn excuse_by(&self) -> Option<Seat> {
        self.excuse_by
    }

    /// Every card played, those of the current trick included.
    #[inline]
    pub const fn played(&self) -> CardSet {
        self.played
    }

    /// The current trick.
    #[inline]
    pub const fn trick(&self) -> &Trick {
        &self.trick
    }

    /// The tricks still to finish, the current one included.
    #[inline]
    pub const fn tricks_left(&self) -> usize {
        self.tricks_left as usize
    }

    /// The cards of the tricks that `seat` has won, before the Excuse is given back.
    #[inline]
    pub const fn won(&self, seat: Seat) -> CardSet {
        self.won[seat.index()]
    }

    /// Whether `seat` is the taker, or has played the called card.
    #[inline]
    pub const fn is_known_attacker(&self, seat: Seat) -> bool {
        self.facts[seat.index()] & ATTACKER != 0
    }

    #[inline]
    pub(super) fn is_taker(&self, seat: Seat) -> bool {
        self.facts[seat.index()] & TAKER != 0
    }

    #[inline]
    pub(super) fn is_first_trick(&self) -> bool {
        self.tricks_left() == self.variant().hand_size()
    }

    /// The bonuses of all the poignées together.
    #[inline]
    pub(super) fn poignee_bonus(&self) -> i32 {
        self.poignees.iter().map(|poignee| poignee.map_or(0, |poignee| self.points().poignee(poignee))).sum()
    }

    /// How many cards `seat` holds.
    pub fn hand_size(&self, seat: Seat) -> usize {
        let has_played = seat.steps_from(self.trick.leader(), self.seats()) < self.trick.cards().len();
        let extra =
            if self.is_taker(seat) { self.chien.len().saturating_sub(self.discarded.into()) } else { 0 };
        self.tricks_left() - usize::from(has_played) + extra
    }

    /// Every action with its seat, and `discards` in place of as many hidden ones.
    pub(super) fn history(
        &self,
        mut discards: impl Iterator<Item = Card>,
    ) -> impl Iterator<Item = (Seat, Action)> {
        let mut replay = Self::new(self.setup);
        self.log.iter().map(move |action| {
            let seat = replay.turn;
            replay.apply(action);
            let revealed = if action == Action::HiddenDiscard { discards.next() } else { None };
            (seat, revealed.map_or(action, Action::Discard))
        })
    }

    /// These facts as they stood when the first card was about to be played.
    pub(super) fn at_first_lead(&self) -> Self {
        let mut earlier = Self { chien: self.chien, ..Self::new(self.setup) };
        self.log
            .iter()
            .take_while(|action| !matches!(action, Action::Play(_)))
            .for_each(|action| earlier.apply(action));
        earlier
    }

    /// Takes an action of the current phase.
    #[inline(always)]
    pub(super) fn apply(&mut self, action: Action) {
        if let Action::Play(card) = action {
            self.log.push(action);
            self.play(card);
        } else {
            self.declare(action);
        }
    }

    fn declare(&mut self, action: Action) {
        let seat = self.turn;
        let hidden = matches!(action, Action::Discard(card) if !card.is_trump());
        self.log.push(if hidden { Action::HiddenDiscard } else { action });
        match action {
            Action::Pass => self.next_bidder(),
            Action::Bid(contract) => {
                self.bid = Some((seat, contract));
                self.next_bidder();
            }
            Action::Call(card) => {
                self.called = Some(card);
                self.open_chien();
            }
            Action::NoCall => self.open_chien(),
            Action::Discard(card) => self.discard((CardSet::TRUMPS & card.into()).trump_word()),
            Action::HiddenDiscard => self.discard(0),
            Action::Chelem | Action::NoChelem => {
                self.chelem = action == Action::Chelem;
                self.start_play();
            }
            Action::Poignee(size) => (self.poignees[seat.index()], self.phase) = (Some(size), Phase::Show),
            Action::Show(card) => self.show(card),
            Action::Play(card) => self.play(card),
        }
    }

    fn next_bidder(&mut self) {
        if self.turn != self.setup.dealer() {
            self.turn = self.turn.after(1, self.seats());
        } else if let Some((taker, _)) = self.bid {
            self.turn = taker;
            self.facts[taker.index()] = TAKER | ATTACKER;
            if self.seats() == 5 { self.phase = Phase::Call } else { self.open_chien() }
        } else {
            self.phase = Phase::Over;
        }
    }

    fn open_chien(&mut self) {
        if self.bid.is_some_and(|(_, contract)| contract.takes_chien()) {
            self.phase = Phase::Discard;
        } else {
            self.offer_chelem();
        }
    }

    fn discard(&mut self, trump: u32) {
        self.discarded += 1;
        self.discarded_trumps |= trump;
        if usize::from(self.discarded) == self.variant().chien_size() {
            self.offer_chelem();
        }
    }

    fn offer_chelem(&mut self) {
        if self.variant().is_fft() { self.phase = Phase::Chelem } else { self.start_play() }
    }

    fn start_play(&mut self) {
        self.phase = Phase::Play;
        self.turn = if self.chelem { self.turn } else { self.setup.first() };
        self.trick = Trick::new(self.turn);
    }

    fn show(&mut self, card: Card) {
        let seat = self.turn;
        self.shown[seat.index()] |= CardSet::from(card).trump_word();
        if self.poignee(seat).is_some_and(|poignee| self.shown(seat).len() == poignee.size(self.variant())) {
            self.phase = Phase::Play;
            if self.shown(seat).contains(Card::EXCUSE) {
                self.facts[seat.index()] |= NO_TRUMPS & !self.shown[seat.index()];
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, card: Card) {
        let seat = self.turn;
        self.note(seat, card, self.trick.standing);
        self.played = self.played.with(card);
        self.trick.add(seat, card);
        if self.trick.cards().len() == self.seats() {
            self.finish_trick();
        } else {
            self.turn = seat.after(1, self.seats());
        }
    }

    /// Plays whole tricks, but not the last, more quickly than a card at a time.
    #[inline(always)]
    pub(super) fn play_tricks(&mut self, cards: &[u8]) {
        self.log.extend(cards);
        for cards in cards.chunks_exact(self.seats()) {
            let (mut seat, mut standing, mut set) = (self.turn, Standing::new(self.turn), CardSet::EMPTY);
            for &index in cards {
                let card = Card(index);
                self.note(seat, card, standing);
                (seat, standing, set) =
                    (seat.after(1, cards.len()), standing.with(seat, card), set.with(card));
            }
            self.played |= set;
            self.give_trick(standing.winner, set);
        }
    }

    #[inline(always)]
    fn note(&mut self, seat: Seat, card: Card, trick: Standing) {
        if card == Card::EXCUSE {
            (self.excuse_by, self.excuse_at) = (Some(seat), self.tricks_left);
        } else {
            self.facts[seat.index()] |= self.given_away(card, trick);
            self.petit_at |= u8::from(card == Card::PETIT) * self.tricks_left;
        }
    }

    /// What playing `card`, which is not the Excuse, tells of a seat.
    #[inline(always)]
    fn given_away(&self, card: Card, trick: Standing) -> u32 {
        let when = |holds: bool, facts: u32| u32::from(holds) * facts;
        let (led, suit) = (trick.led, (card.0 / 16).min(TRUMPS_LED));
        let partner = when(Some(card) == self.called, ATTACKER);
        if led == NOTHING_LED {
            return partner | (1 << suit & 15) << LED;
        }
        let strays = suit != led;
        partner
            | when(strays, (1 << led & 15) << VOID)
            | when(strays & !card.is_trump(), NO_TRUMPS)
            | when(card.is_trump() & ((card.0 as i8) < trick.top), trick.winning_trumps())
    }

    #[inline(always)]
    fn finish_trick(&mut self) {
        let mut winner = self.trick.standing.winner;
        if self.tricks_left == 1 {
            self.phase = Phase::Over;
            self.excuse_won = self.excuse_ends_a_chelem();
            winner = if self.excuse_won { self.trick.leader() } else { winner };
        }
        self.give_trick(winner, self.trick.card_set());
    }

    #[inline(always)]
    fn give_trick(&mut self, winner: Seat, cards: CardSet) {
        self.won[winner.index()] |= cards;
        self.facts[winner.index()] |= WON;
        self.taker_unbeaten &= self.is_taker(winner);
        self.tricks_left -= 1;
        self.trick = Trick::new(winner);
        self.turn = winner;
    }

    /// Whether the Excuse was led to the last trick by a side that won all the others. By now the
    /// sides are known: a called card that nobody played was never in a partner's hand.
    fn excuse_ends_a_chelem(&self) -> bool {
        let side = self.is_known_attacker(self.trick.leader());
        self.variant().is_fft()
            && self.trick.cards()[0] == Card::EXCUSE
            && Seat::all(self.seats())
                .all(|seat| self.is_known_attacker(seat) == side || self.won(seat).is_empty())
    }
}
