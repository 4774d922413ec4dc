//! The one trait at which games and algorithms meet, and the view of a deal that it gives each seat.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Deref;

use crate::placings::{HOLDERS, Holders, Placings};
use crate::{Action, ActionSet, BySeat, DealError, Dice, Element, Illegal, Scoring, Seat, Set, Stage};

/// What each seat scores in a deal.
pub type Scores = BySeat<i32>;

/// One deal of a game, every hand included, at any point from its first action to its last.
///
/// Only this crate implements it. A bot never sees one of these for the real deal: it gets a [`View`].
pub trait Game: Rules + Copy + Eq + Debug + Send + Sync + 'static {
    /// Everything that is settled before the cards are dealt.
    type Setup: Copy + Eq + Hash + Debug + Send + Sync;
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

    /// The scoring of a setup. That of the other games is the usual one.
    fn scoring_of(setup: Self::Setup) -> Scoring;

    /// The same setup under this game's part of `scoring`.
    fn scored(setup: Self::Setup, scoring: &Scoring) -> Self::Setup;

    /// The same cards and actions under `scoring`.
    #[must_use]
    fn with_scoring(&self, scoring: &Scoring) -> Self {
        let (start, setup) = (self.start(), Self::scored(self.setup(), scoring));
        let hands = BySeat::from_fn(self.seats(), |seat| start.hand(seat));
        let mut deal = Self::from_hands(setup, &hands).expect("these hands made a deal before");
        self.history().for_each(|(_, action)| deal.play_unchecked(action));
        deal
    }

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
    #[inline(always)]
    fn view(&self) -> Option<View<'_, Self>> {
        let seat = self.to_move()?;
        Some(View::new(self.public(), seat, self.hand(seat), self.secret(seat), self.legal()))
    }

    /// What `seat` knows, whether or not it is to move and even once the deal is over; or `None` if the
    /// table has no such seat.
    #[inline]
    fn view_of(&self, seat: Seat) -> Option<View<'_, Self>> {
        let legal = if self.to_move() == Some(seat) { self.legal() } else { ActionSet::EMPTY };
        (seat.index() < self.seats())
            .then(|| View::new(self.public(), seat, self.hand(seat), self.secret(seat), legal))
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
        let (placings, mut ways) = (Placings::new(Self::holders(&claimed)), Vec::new());
        let count = placings.count(&mut ways);
        if count == 0 {
            return Err(DealError::Impossible);
        }
        // The history was taken on trust so far: replaying it with every hand known checks each rule.
        let world = Self::world(&claimed, &placings.draw(&ways, count, &mut Dice::new(0)));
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

/// All that one seat may know of a deal, and nothing more. It dereferences to the game's
/// public facts. Nothing in it leads back to another seat's cards, so cheating does not compile.
///
/// ```
/// use oudler_engine::barbu::{Barbu, Contract, Setup};
/// use oudler_engine::{Dice, Game, Seat};
///
/// let deal = Barbu::deal(Setup::short(Seat::new(3), Contract::NoQueens)?, &mut Dice::new(1));
/// let view = deal.view().unwrap();
/// assert_eq!((view.seat(), view.hand().len()), (Seat::new(0), 8));
/// assert_eq!(view.contract(), Some(Contract::NoQueens));
/// # Ok::<(), oudler_engine::DealError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("observation", "information set"))]
pub struct View<'a, G: Game> {
    public: &'a G::Public,
    seat: Seat,
    hand: Set<G::Card>,
    pub(crate) secret: G::Secret,
    legal: ActionSet<G::Action>,
}

impl<'a, G: Game> View<'a, G> {
    #[inline]
    pub(crate) fn new(
        public: &'a G::Public,
        seat: Seat,
        hand: Set<G::Card>,
        secret: G::Secret,
        legal: ActionSet<G::Action>,
    ) -> Self {
        Self { public, seat, hand, secret, legal }
    }

    /// The seat whose view this is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Its cards now, a chien that it has taken included.
    #[inline]
    pub fn hand(&self) -> Set<G::Card> {
        self.hand
    }

    /// The actions open to it: at least one if it is to move, and otherwise none.
    #[inline]
    pub fn legal(&self) -> ActionSet<G::Action> {
        self.legal
    }

    /// The cards whose place it has not seen, or no longer knows.
    pub fn unseen(&self) -> Set<G::Card> {
        Set::raw(G::holders(self).unseen)
    }

    /// The phase as the bot protocol names it: `bid`, `play` and so on.
    pub fn phase_name(&self) -> &'static str {
        G::phase_name(self)
    }

    /// The stage of its phase. A deal that is over is in the last one.
    #[inline]
    pub fn stage(&self) -> Stage {
        G::stage_in(self)
    }

    /// The seat to move, or `None` once the deal is over.
    #[inline]
    pub fn to_move(&self) -> Option<Seat> {
        G::turn_in(self)
    }

    /// What was settled before the cards were dealt.
    #[inline]
    pub fn setup(&self) -> G::Setup {
        G::setup_in(self)
    }

    /// Whether the deal is in its `play` phase, where cards are played to tricks or laid in rows.
    #[inline]
    pub fn is_card_play(&self) -> bool {
        G::in_card_play(self)
    }

    /// How many ordinary seats' worth of points rides on this seat: more than 1 for a seat of Tarot that
    /// is the taker, or may yet be.
    #[inline]
    pub fn shares(&self) -> usize {
        G::shares_at_stake(self)
    }

    /// About what a fairly costly mistake loses this seat, in points. A search divides scores by it, so
    /// that one setting suits every contract.
    #[inline]
    pub fn reward_scale(&self) -> f32 {
        G::costly_mistake(self)
    }

    /// Every action so far with its seat, as this seat saw it.
    pub fn history(&self) -> impl Iterator<Item = (Seat, G::Action)> {
        G::seen(self)
    }
}

impl<G: Game> Deref for View<'_, G> {
    type Target = G::Public;

    #[inline]
    fn deref(&self) -> &G::Public {
        self.public
    }
}

/// A [`View`] that borrows no deal, so that it can be kept or sent to another thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnedView<G: Game> {
    public: G::Public,
    seat: Seat,
    hand: Set<G::Card>,
    secret: G::Secret,
    legal: ActionSet<G::Action>,
}

impl<G: Game> OwnedView<G> {
    /// The view that it was made from.
    #[inline]
    pub fn view(&self) -> View<'_, G> {
        View::new(&self.public, self.seat, self.hand, self.secret, self.legal)
    }
}

impl<G: Game> From<View<'_, G>> for OwnedView<G> {
    #[inline]
    fn from(View { public, seat, hand, secret, legal }: View<'_, G>) -> Self {
        Self { public: *public, seat, hand, secret, legal }
    }
}

pub(crate) use private::Rules;

mod private {
    use super::*;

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

        fn stage_in(view: &View<'_, Self>) -> Stage
        where
            Self: Game;

        fn turn_in(view: &View<'_, Self>) -> Option<Seat>
        where
            Self: Game;

        fn setup_in(view: &View<'_, Self>) -> <Self as Game>::Setup
        where
            Self: Game;

        /// The setup of deal number `next`, from 0, of a series in which this finished deal came before it.
        fn setup_after(&self, next: usize) -> <Self as Game>::Setup
        where
            Self: Game;

        fn in_card_play(view: &View<'_, Self>) -> bool
        where
            Self: Game;

        fn shares_at_stake(_: &View<'_, Self>) -> usize
        where
            Self: Game,
        {
            1
        }

        fn costly_mistake(view: &View<'_, Self>) -> f32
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
