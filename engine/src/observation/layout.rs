//! The shapes of one game's observations, masks and hidden cards.

use super::sink::{Deck, Field, Sink, spread};
use crate::{Action, Dice, Game, Seat, Set, View};

/// A game that has observations. Every game is one.
pub trait Observed: Described {}

impl<G: Described> Observed for G {}

/// The half of [`Observed`] that only this crate calls.
pub trait Described: Game {
    /// Who did what and when, as far as the log has been read.
    type Past: Copy + Send;

    fn past(setup: Self::Setup) -> Self::Past;

    /// Reads the rest of the log.
    fn catch_up(past: &mut Self::Past, public: &Self::Public);

    fn deck(setup: Self::Setup) -> Deck;

    /// Whether `action` gets an index in the game of `setup`.
    fn has_action(setup: Self::Setup, action: Self::Action) -> bool;

    /// Hands `sink` each field of the view's observation.
    fn describe(view: &View<'_, Self>, past: &Self::Past, sink: &mut impl Sink);

    /// [`Described::describe`] into bytes, compiled once.
    fn write(view: &View<'_, Self>, past: &Self::Past, out: &mut [u8]);

    /// The cards face down, in a game that has such a pile.
    fn face_down(&self) -> Option<Set<Self::Card>> {
        None
    }
}

/// What has been read of one deal's actions.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Reading<G: Observed>(G::Past);

impl<G: Observed> Reading<G> {
    #[inline]
    pub fn new(setup: G::Setup) -> Self {
        Self(G::past(setup))
    }
}

/// The fields of one game's observations, and the order of its cards and actions. It is the same under
/// every dealer, contract and set of rules. Its methods panic on a view of another game, or on an array of
/// another size than they ask for.
#[derive(Clone, Debug)]
pub struct Layout<G: Observed> {
    fields: Vec<Field>,
    deck: Deck,
    cards: Set<G::Card>,
    actions: Vec<G::Action>,
    /// The index of each action, by its code.
    indices: [Option<u8>; 256],
    piles: usize,
}

impl<G: Observed> Layout<G> {
    /// The layout of the game that `setup` belongs to.
    pub fn new(setup: G::Setup) -> Self {
        let (deal, mut fields, mut indices) = (G::deal(setup, &mut Dice::new(0)), Vec::new(), [None; 256]);
        let view = deal.view_of(Seat::new(0)).expect("every table has a seat 0");
        G::describe(&view, &G::past(setup), &mut fields);
        let actions: Vec<_> = G::Action::all().filter(|&action| G::has_action(setup, action)).collect();
        (0..).zip(&actions).for_each(|(index, action)| indices[usize::from(action.code())] = Some(index));
        let piles = deal.seats() + usize::from(deal.face_down().is_some());
        Self { fields, deck: G::deck(setup), cards: view.hand() | view.unseen(), actions, indices, piles }
    }

    /// The fields, in order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The bytes in an observation.
    pub fn size(&self) -> usize {
        self.fields.last().map_or(0, |field| field.range.end)
    }

    /// The deck. Each field of cards has them in this set's order.
    pub fn cards(&self) -> Set<G::Card> {
        self.cards
    }

    /// The actions, by index. The first ones play the cards of the deck, in order.
    pub fn actions(&self) -> &[G::Action] {
        &self.actions
    }

    /// The index of an action, unless this game has no use for it.
    #[inline]
    pub fn index(&self, action: G::Action) -> Option<usize> {
        self.indices[usize::from(action.code())].map(usize::from)
    }

    /// The rows and the columns of the [hidden cards](Layout::reveal).
    pub fn hidden_shape(&self) -> [usize; 2] {
        [self.piles, self.deck.len()]
    }

    /// Writes the observation of `view` over the [`size`](Layout::size) bytes of `out`.
    #[inline(always)]
    pub fn observe(&self, view: &View<'_, G>, out: &mut [u8]) {
        self.follow(&mut Reading::new(view.setup()), view, out);
    }

    /// The same, but quicker for views of one deal that come in order, since `reading` has read the earlier actions.
    #[doc(hidden)]
    #[inline]
    pub fn follow(&self, reading: &mut Reading<G>, view: &View<'_, G>, out: &mut [u8]) {
        assert_eq!(out.len(), self.size(), "an observation has its layout's size");
        G::catch_up(&mut reading.0, view);
        G::write(view, &reading.0, out);
    }

    /// Writes, for each of the [actions](Layout::actions), whether it is legal in `view`.
    #[inline(always)]
    pub fn mask(&self, view: &View<'_, G>, out: &mut [bool]) {
        assert_eq!(out.len(), self.actions.len(), "a mask has an entry for each action");
        out.fill(false);
        view.legal().iter().filter_map(|action| self.index(action)).for_each(|index| out[index] = true);
    }

    /// Writes what `seat` cannot see, for a critic or as the target of a belief: a row for each hand from its
    /// own on, and in Tarot a last one for the cards face down.
    #[inline(always)]
    pub fn reveal(&self, deal: &G, seat: Seat, out: &mut [u8]) {
        assert_eq!(out.len(), self.piles * self.deck.len(), "the hidden cards have their layout's shape");
        let hands = (0..deal.seats()).map(|steps| deal.hand(seat.after(steps, deal.seats())));
        for (cards, row) in hands.chain(deal.face_down()).zip(out.chunks_exact_mut(self.deck.len())) {
            spread(self.deck.pack(cards), row);
        }
    }
}
