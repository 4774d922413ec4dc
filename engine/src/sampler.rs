//! Drawing, exactly uniformly, the deals that agree with a view.

use crate::placings::{HOLDERS, Placings};
use crate::{Dice, Game, Seat, View};

/// Draws *worlds*, also called determinizations: deals that a seat cannot tell from the real one.
/// It holds the table behind [`Worlds`], so that it is allocated once and not once a decision.
///
/// ```
/// use oudler_engine::barbu::{Barbu, Contract, Setup};
/// use oudler_engine::{Dice, Game, Sampler, Seat};
///
/// let mut dice = Dice::new(1);
/// let deal = Barbu::deal(Setup::short(Seat::new(3), Contract::Salad)?, &mut dice);
/// let view = deal.view().unwrap();
/// let mut sampler = Sampler::default();
/// let worlds = sampler.worlds(&view);
/// assert_eq!(worlds.count(), 9_465_511_770); // 24! / 8!³
/// assert_eq!(worlds.draw(&mut dice).view(), Some(view));
/// # Ok::<(), oudler_engine::DealError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "determinization")]
pub struct Sampler {
    ways: Vec<u128>,
}

impl Sampler {
    /// Counts the worlds that agree with `view`. Do this once a decision, and draw many times.
    /// A world may hold a petit sec, which the real deal cannot. While another seat is half way through
    /// a poignée, worlds also differ by which of its trumps it is about to show.
    pub fn worlds<'a, G: Game>(&'a mut self, view: &View<'a, G>) -> Worlds<'a, G> {
        let placings = Placings::new(G::holders(view));
        let count = placings.count(&mut self.ways);
        Worlds { view: *view, placings, ways: &self.ways, count }
    }
}

/// The deals that a seat cannot tell from the real one.
#[derive(Debug)]
pub struct Worlds<'a, G: Game> {
    view: View<'a, G>,
    placings: Placings,
    ways: &'a [u128],
    count: u128,
}

impl<G: Game> Worlds<'_, G> {
    /// The view that they agree with.
    pub fn view(&self) -> &View<'_, G> {
        &self.view
    }

    /// How many there are, or `u128::MAX` if more than that. The real deal is one of them.
    pub fn count(&self) -> u128 {
        self.count.saturating_mul(self.placings.splits_within_pools())
    }

    /// One of them, each as likely as any other.
    #[inline]
    pub fn draw(&self, dice: &mut Dice) -> G {
        self.assemble(&self.draw_piles(dice))
    }
}

/// The bits of the unseen cards that each seat has, and last of those that lie face down. The viewer's own place
/// has the trumps that another seat is about to show.
pub type Piles = [u128; HOLDERS];

/// Worlds taken apart, for a belief that moves cards about.
#[doc(hidden)]
impl<G: Game> Worlds<'_, G> {
    /// The cards that each pile may have.
    pub fn may_hold(&self) -> Piles {
        self.placings.holders.may
    }

    /// How many cards each pile has.
    pub fn room(&self) -> [usize; HOLDERS] {
        self.placings.sizes()
    }

    /// The other seat that chose which of its cards lie face down.
    pub fn discarder(&self) -> Option<Seat> {
        self.placings.holders.discarder
    }

    #[inline]
    pub fn draw_piles(&self, dice: &mut Dice) -> Piles {
        self.placings.draw(self.ways, self.count, dice)
    }

    /// The world of `piles`, which must be as large as drawn ones and have only what they may hold.
    #[inline]
    pub fn assemble(&self, piles: &Piles) -> G {
        G::world(&self.view, piles)
    }
}
