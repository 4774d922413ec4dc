//! A whole deal, hidden cards included.

use super::{Action, Card, CardSet, Outcome, Phase, Public, Setup};
use crate::dealing::{check_hands, deal_hands};
use crate::{Action as _, ActionSet, DealError, Dice, Game, Scores, Scoring, Seat};

/// A deal of Tarot. Most of what it does is in [`Game`].
///
/// ```
/// use oudler_engine::tarot::{Action, Contract, Setup, Tarot, Variant};
/// use oudler_engine::{Dice, Game, Seat};
///
/// let mut deal = Tarot::deal(Setup::new(Variant::FOUR, Seat::new(3))?, &mut Dice::new(1));
/// deal.play(Action::Bid(Contract::Garde))?;
/// assert_eq!(deal.play("petite".parse()?).unwrap_err().rule(), "higher-bid");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tarot {
    pub(super) public: Public,
    pub(super) hands: [CardSet; Seat::MAX],
    /// The cards face down: the chien until it is taken, and then the discard.
    pub(super) aside: CardSet,
    pub(super) discards: Discards,
}

/// The taker's plain discards, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Discards {
    cards: [Card; 6],
    len: u8,
}

impl Discards {
    #[inline]
    pub(super) fn push(&mut self, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Card> {
        self.cards.into_iter().take(self.len.into())
    }
}

impl Tarot {
    fn dealt(setup: Setup, dealt: &[CardSet]) -> Self {
        let mut hands = [CardSet::EMPTY; Seat::MAX];
        hands[..dealt.len()].copy_from_slice(dealt);
        let aside = dealt.iter().fold(CardSet::DECK, |rest, &hand| rest - hand);
        Self { public: Public::new(setup), hands, aside, discards: Discards::default() }
    }

    fn void_on_petit_sec(mut self) -> Self {
        let petit_sec = self.hands.iter().any(|&hand| hand - CardSet::PLAIN == Card::PETIT.into());
        if petit_sec && self.public.variant().is_fft() {
            self.public.phase = Phase::Over;
        }
        self
    }

    /// The cards face down: the chien until it is taken, and then the discard.
    #[inline]
    pub const fn aside(&self) -> CardSet {
        self.aside
    }

    /// Whether a petit sec voided the deal.
    #[inline]
    pub fn is_void(&self) -> bool {
        self.public.phase == Phase::Over && self.ply() == 0
    }

    /// How the deal came out, once it is over, unless it was void or passed out.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.public.outcome(self.aside)
    }

    /// What each seat gets for misères, in a deal whose play has begun.
    #[inline]
    pub fn miseres(&self) -> Scores {
        self.public.miseres(&self.hands)
    }

    /// Whether `seat` is the taker or the taker's partner, known to the others or not.
    #[inline]
    pub fn is_attacker(&self, seat: Seat) -> bool {
        self.public.is_known_attacker(seat)
            | self.public.called().is_some_and(|card| self.hand(seat).contains(card))
    }

    /// Whether a seat that has yet to play its first card could still declare a poignée.
    #[inline(always)]
    pub fn poignee_pending(&self) -> bool {
        let (public, mut pending) = (&self.public, false);
        if public.is_first_trick() {
            for place in public.trick().cards().len()..self.seats() {
                let seat = public.trick().leader().after(place, self.seats());
                pending |= public.poignees_open(seat, self.hand(seat)) > 0;
            }
        }
        pending
    }

    /// This deal if the taker had discarded the plain cards `discard`, and kept the plain cards that
    /// were discarded instead; or `None` if the rules or the play so far forbid that.
    #[inline]
    pub fn with_discard(&self, discard: CardSet) -> Option<Self> {
        let (taker, _) = self.public.bid().filter(|_| self.public.phase > Phase::Discard)?;
        let (old, mut deal) = (self.discards.iter().collect::<CardSet>(), *self);
        let cards = self.hand(taker) | old;
        let allowed =
            (cards & (CardSet::PLAIN - CardSet::KINGS)).includes(discard) && discard.len() == old.len();
        let stays_hidden = self.public.discarded_trumps().is_empty() || discard == old;
        (allowed && stays_hidden && !self.public.barred(taker).intersects(cards - discard)).then_some(())?;
        (deal.hands[taker.index()], deal.aside) = (cards - discard, (self.aside - old) | discard);
        deal.discards = Discards::default();
        discard.iter().for_each(|card| deal.discards.push(card));
        Some(deal)
    }

    fn declare(&mut self, action: Action) {
        if let Action::Discard(card) = action {
            self.hands[self.public.turn.index()] -= card.into();
            self.aside |= card.into();
            if !card.is_trump() {
                self.discards.push(card);
            }
        }
        self.public.apply(action);
        if self.public.phase == Phase::Discard && self.public.chien.is_empty() {
            self.public.chien = std::mem::take(&mut self.aside);
            self.hands[self.public.turn.index()] |= self.public.chien;
        }
    }
}

impl Game for Tarot {
    type Setup = Setup;
    type Public = Public;
    type Card = Card;
    type Action = Action;

    fn deal(setup: Setup, dice: &mut Dice) -> Self {
        let variant = setup.variant();
        Self::dealt(setup, &deal_hands(CardSet::DECK, variant.seats(), variant.hand_size(), dice))
            .void_on_petit_sec()
    }

    fn from_hands(setup: Setup, hands: &[CardSet]) -> Result<Self, DealError> {
        check_hands(hands, setup.variant().seats(), setup.variant().hand_size(), CardSet::DECK)?;
        Ok(Self::dealt(setup, hands).void_on_petit_sec())
    }

    #[inline]
    fn setup(&self) -> Setup {
        self.public.setup()
    }

    fn scoring_of(setup: Setup) -> Scoring {
        Scoring { tarot: setup.points, ..Scoring::USUAL }
    }

    fn scored(mut setup: Setup, scoring: &Scoring) -> Setup {
        setup.points = scoring.tarot;
        setup
    }

    #[inline]
    fn public(&self) -> &Public {
        &self.public
    }

    #[inline]
    fn seats(&self) -> usize {
        self.public.seats()
    }

    #[inline]
    fn hand(&self, seat: Seat) -> CardSet {
        self.hands[seat.index()]
    }

    #[inline]
    fn to_move(&self) -> Option<Seat> {
        (self.public.phase != Phase::Over).then_some(self.public.turn)
    }

    #[inline]
    fn ply(&self) -> usize {
        self.public.ply()
    }

    #[inline(always)]
    fn legal(&self) -> ActionSet<Action> {
        self.public.legal(self.hand(self.public.turn))
    }

    #[inline(always)]
    fn play_unchecked(&mut self, action: Action) {
        if let Action::Play(card) = action {
            self.hands[self.public.turn.index()] -= card.into();
            self.public.apply(action);
        } else {
            self.declare(action);
        }
    }

    #[inline]
    fn scores(&self) -> Option<Scores> {
        let unplayed = || Scores::filled(self.seats(), 0);
        (self.public.phase == Phase::Over)
            .then(|| self.outcome().as_ref().map_or_else(unplayed, Outcome::scores))
    }

    #[inline]
    fn append_codes(&self, skip: usize, codes: &mut Vec<u8>) {
        let (log, start) = (self.public.log.codes(), codes.len());
        codes.extend_from_slice(log);
        let hidden = codes[start..].iter_mut().filter(|code| **code == Action::HiddenDiscard.code());
        self.discards.iter().zip(hidden).for_each(|(card, code)| *code = Action::Discard(card).code());
        codes.drain(start..start + skip.min(log.len()));
    }

    fn history(&self) -> impl Iterator<Item = (Seat, Action)> {
        self.public.history(self.discards.iter())
    }

    fn start(&self) -> Self {
        if self.ply() == 0 {
            return *self;
        }
        let mut hands = self.hands;
        for (seat, action) in self.history() {
            if let Action::Play(card) | Action::Discard(card) = action {
                hands[seat.index()] |= card.into();
            }
        }
        Self::dealt(self.setup(), &hands.map(|hand| hand - self.public.chien))
    }
}
