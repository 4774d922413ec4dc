//! A hand typed in on its own.

use oudler_engine::{DealError, Dice, Set, View};
use oudler_records::display::Displayed;
use oudler_records::{Fault, distinct, read_actions, read_cards};

/// A dealt hand, and what little is known around it, in any spelling that records allow. Seat 0 is
/// the first to speak.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Holding {
    /// The cards.
    pub hand: String,
    /// The other seats' actions before this hand's first.
    pub after: Option<String>,
    /// In Tarot, the chien that the hand has won.
    pub chien: Option<String>,
    /// In Tarot with a chien, petite or garde. In Barbu, the one contract to look at.
    pub contract: Option<String>,
    /// In five-player Tarot with a chien, the card that was called.
    pub call: Option<String>,
}

impl Holding {
    /// This hand, first to speak.
    pub fn new(hand: &str) -> Self {
        Self { hand: hand.to_owned(), ..Self::default() }
    }

    pub(crate) fn dealt<G: Displayed>(&self, setup: G::Setup) -> Result<Set<G::Card>, Fault> {
        pile::<G>("the hand", &self.hand, G::dealt_hand_size(setup), setup)
    }

    pub(crate) fn earlier<G: Displayed>(&self) -> Result<Vec<G::Action>, Fault> {
        read_actions::<G>(self.after.as_deref().unwrap_or_default())
            .map_err(|fault| fault.within("the earlier actions"))
    }
}

/// Exactly `size` different cards.
pub(crate) fn pile<G: Displayed>(
    holder: &str,
    text: &str,
    size: usize,
    setup: G::Setup,
) -> Result<Set<G::Card>, Fault> {
    let cards =
        distinct(holder, &read_cards::<G>(text).map_err(|fault| fault.within(holder))?, G::deck_of(setup))?;
    if cards.len() != size {
        return Err(DealError::Size { holder: holder.to_owned(), expected: size, found: cards.len() }.into());
    }
    Ok(cards)
}

/// A deal in which the seat to move has this hand and has seen this much.
pub(crate) fn imagine<G: Displayed>(
    setup: G::Setup,
    history: &[G::Action],
    hand: Set<G::Card>,
    chien: Set<G::Card>,
) -> Result<G, Fault> {
    G::imagine(setup, history, hand, chien).map_err(|impossible| {
        // What is said before the play is legal with any cards or none, so any deal can name the rule.
        let mut deal = G::deal(setup, &mut Dice::new(0));
        let mut said = history.iter().take_while(|&&action| !G::is_move(action));
        let broken = said
            .find_map(|&action| Some(Fault::from(deal.play(action).err()?).within(format!("`{action}`"))));
        broken.unwrap_or(impossible.into())
    })
}

/// The view of a deal from [`imagine`].
pub(crate) fn view<G: Displayed>(deal: &G) -> View<'_, G> {
    deal.view().expect("an imagined deal has a seat to move")
}
