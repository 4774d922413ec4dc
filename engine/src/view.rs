//! What one seat knows.

use std::ops::Deref;

use crate::{ActionSet, Game, Seat, Set};

/// All that the seat to move may know of a deal, and nothing more. It dereferences to the game's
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

    /// The actions open to it: at least one.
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
