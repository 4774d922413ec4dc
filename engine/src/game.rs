//! The one trait at which games and algorithms meet.

use std::fmt::Debug;

use crate::{Action, ActionSet, BySeat, DealError, Dice, Element, Illegal, Sampler, Seat, Set, View};

/// What each seat scores in a deal.
pub type Scores = BySeat<i32>;

/// One deal of a game, every hand included, at any point from its first action to its last.
///
/// Only this crate implements it. A bot never sees one of these for the real deal: it gets a [`View`].
pub trait Game: Rules + Copy + Eq + Debug + Send + Sync + 'static {
    /// Everything that is settled before the cards are dealt.
    type Setup: Copy + Eq + Debug + Send + Sync;
    /// What every seat has seen.
    type Public: Copy + Eq + Debug + Send + Sync;
    /// A card of the deck.
    type Card: Element;
    /// Something that a seat does.
    type Action: Action;

    /// Shuffles and deals.
    fn deal(setup: Self::Setup, dice: &mut Dice) -> Self;

    /// The deal of these hands, by seat. In Tarot the cards left over are the chien.
    fn from_hands(setup: Self::Setup, hands: &[Set<Self::Card>]) -> Result<Self, DealError>;

    /// What was settled before the cards were dealt.
    fn setup(&self) -> Self::Setup;

    /// What every seat has seen.
    fn public(&self) -> &Self::Public;

    /// How many seats there are.
    fn seats(&self) -> usize;

    /// The cards that `seat` holds now.
    fn hand(&self, seat: Seat) -> Set<Self::Card>;

    /// The seat to move, or `None` once the deal is over.
    fn to_move(&self) -> Option<Seat>;

    /// How many actions have been taken.
    fn ply(&self) -> usize;

    /// The actions open to the seat to move.
    fn legal(&self) -> ActionSet<Self::Action>;

    /// Takes an action that is known to be legal. Any other leaves a meaningless deal, or panics.
    fn play_unchecked(&mut self, action: Self::Action);

    /// Takes an action, or names the rule that it breaks and changes nothing.
    #[inline]
    fn play(&mut self, action: Self::Action) -> Result<(), Illegal> {
        if !self.legal().contains(action) {
            return Err(Self::objection(self, action));
        }
        self.play_unchecked(action);
        Ok(())
    }

    /// The scores, once the deal is over.
    fn scores(&self) -> Option<Scores>;

    /// Appends the [code](Action::code) of each action after the first `skip`, hidden ones included.
    /// It is much quicker than [`Game::history`].
    fn append_codes(&self, skip: usize, codes: &mut Vec<u8>);

    /// Every action so far with its seat, hidden ones included.
    fn history(&self) -> impl Iterator<Item = (Seat, Self::Action)>;

    /// This deal as it was dealt, before any action.
    fn start(&self) -> Self;

    /// What the seat to move knows, or `None` once the deal is over.
    #[inline]
    fn view(&self) -> Option<View<'_, Self>> {
        let seat = self.to_move()?;
        Some(View::new(self.public(), seat, self.hand(seat), self.secret(seat), self.legal()))
    }

    /// Some deal in which the seat to move holds `hand` after seeing `history`, and in Tarot the
    /// `shown` chien. Its [`view`](Game::view) is that seat's true view, though its other hands are made up.
    fn imagine(
        setup: Self::Setup,
        history: &[Self::Action],
        hand: Set<Self::Card>,
        shown: Set<Self::Card>,
    ) -> Result<Self, DealError> {
        let (public, seat, secret) = Self::retrace(setup, history, shown).ok_or(DealError::Impossible)?;
        let claimed = View::<Self>::new(&public, seat, hand, secret, ActionSet::EMPTY);
        let mut sampler = Sampler::default();
        let worlds = sampler.worlds(&claimed);
        if worlds.count() == 0 {
            return Err(DealError::Impossible);
        }
        // The history was taken on trust so far: replaying it with every hand known checks each rule.
        let world = worlds.draw(&mut Dice::new(0));
        let mut deal = world.start();
        let dealt = BySeat::from_fn(deal.seats(), |seat| deal.hand(seat));
        let replays = Self::from_hands(setup, &dealt).is_ok()
            && world.history().all(|(_, action)| deal.play(action).is_ok());
        let agrees =
            |view: View<'_, Self>| view.history().map(|(_, action)| action).eq(history.iter().copied());
        (replays && deal == world && deal.view().is_some_and(agrees))
            .then_some(deal)
            .ok_or(DealError::Impossible)
    }
}

pub(crate) use private::{Holders, Rules};

mod private {
    use super::*;

    /// The seats and, last, the cards lying face down.
    const HOLDERS: usize = Seat::MAX + 1;

    /// Where a seat's unseen cards may be: how many each holder has, and which it may have.
    #[derive(Debug, Default)]
    pub struct Holders {
        pub unseen: u128,
        pub room: [usize; HOLDERS],
        pub may: [u128; HOLDERS],
    }

    /// The half of [`Game`] that only this crate calls.
    pub trait Rules: Sized {
        /// What a seat knows beyond its hand and the public facts.
        type Secret: Copy + Eq + Debug + Send + Sync;

        fn secret(&self, seat: Seat) -> Self::Secret;

        /// The rule broken by an action that is not legal.
        fn objection(&self, action: <Self as Game>::Action) -> Illegal
        where
            Self: Game;

        fn phase_name(view: &View<'_, Self>) -> &'static str
        where
            Self: Game;

        fn seen(view: &View<'_, Self>) -> impl Iterator<Item = (Seat, <Self as Game>::Action)>
        where
            Self: Game;

        fn holders(view: &View<'_, Self>) -> Holders
        where
            Self: Game;

        /// The deal in which each holder has these of the view's unseen cards.
        fn world(view: &View<'_, Self>, dealt: &[u128; HOLDERS]) -> Self
        where
            Self: Game;

        /// Follows a history as far as that can be done without the hands, to the seat to move.
        fn retrace(
            setup: <Self as Game>::Setup,
            history: &[<Self as Game>::Action],
            shown: Set<<Self as Game>::Card>,
        ) -> Option<(<Self as Game>::Public, Seat, Self::Secret)>
        where
            Self: Game;
    }
}

/// Checks that `hands` are `seats` hands of `size` different cards of `deck`, and returns the rest of it.
pub(crate) fn check_hands<C: Element>(
    hands: &[Set<C>],
    seats: usize,
    size: usize,
    deck: Set<C>,
) -> Result<Set<C>, DealError> {
    if hands.len() != seats {
        return Err(DealError::Hands { expected: seats, found: hands.len() });
    }
    let mut rest = deck;
    for (seat, &hand) in hands.iter().enumerate() {
        if !deck.includes(hand) {
            return Err(DealError::Foreign((hand - deck).to_string()));
        } else if !rest.includes(hand) {
            return Err(DealError::Doubled((hand - rest).to_string()));
        } else if hand.len() != size {
            return Err(DealError::Size {
                holder: format!("seat {seat}"),
                expected: size,
                found: hand.len(),
            });
        }
        rest -= hand;
    }
    Ok(rest)
}

/// Shuffles `deck` and deals `size` cards to each of `seats` seats.
pub(crate) fn deal_hands<C: Element>(
    deck: Set<C>,
    seats: usize,
    size: usize,
    dice: &mut Dice,
) -> BySeat<Set<C>> {
    let mut cards = [0; 128];
    let len = crate::bits::list_bits(deck.bits(), &mut cards);
    dice.shuffle(&mut cards[..len]);
    BySeat::from_fn(seats, |seat| {
        cards[seat.index() * size..][..size].iter().map(|&i| C::from_index(i)).collect()
    })
}
