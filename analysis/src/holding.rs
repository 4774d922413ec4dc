//! A hand typed in on its own.

use oudler_engine::{Seat, Set, View};
use oudler_records::faces::faces;
use oudler_records::{Dialect, Fault, Lang, Notation, recall_seat, whole_pile};

/// A dealt hand, and what its seat has seen, in any spelling that records allow. Seat 0 is the first to speak.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Holding {
    /// The cards.
    pub hand: String,
    /// The actions so far. A discard that the hand did not see goes without saying.
    pub after: Option<String>,
    /// In Tarot, the chien that was shown. Unless the auction is over, the hand has won it.
    pub chien: Option<String>,
    /// In Tarot with a chien that the hand has won, petite or garde. In Barbu, the one contract to look at.
    pub contract: Option<String>,
    /// In five-player Tarot with such a chien, the card that was called.
    pub call: Option<String>,
    /// The hand's seat, if it is not the next to move.
    pub seat: Option<usize>,
}

/// A [`Holding`] once it is read.
#[derive(PartialEq)]
pub(crate) struct Seen<G: Notation> {
    pub(crate) hand: Set<G::Card>,
    pub(crate) chien: Set<G::Card>,
    pub(crate) actions: Vec<G::Action>,
    pub(crate) call: Option<G::Action>,
    pub(crate) seat: Option<Seat>,
}

impl Holding {
    /// This hand, first to speak.
    pub fn new(hand: &str) -> Self {
        Self { hand: hand.to_owned(), ..Self::default() }
    }

    pub(crate) fn read<G: Notation>(&self, setup: G::Setup, lang: Lang) -> Result<Seen<G>, Fault> {
        let (deck, size, seats) = (G::deck_of(setup), G::dealt_hand_size(setup), G::game_of(setup).seats());
        let (after, seat) = (
            self.after.as_deref().unwrap_or_default(),
            self.seat.map(|it| Seat::checked(it, seats)).transpose()?,
        );
        let read = |dialect: Dialect| {
            let chien = |text| whole_pile::<G>("the chien", (text, dialect), deck.len() - seats * size, deck);
            let call =
                |text| dialect.action::<G>(&format!("call:{text}")).or_else(|_| dialect.action::<G>(text));
            Ok(Seen::<G> {
                hand: whole_pile::<G>("the hand", (&self.hand, dialect), size, deck)?,
                chien: self.chien.as_deref().map_or(Ok(Set::EMPTY), chien)?,
                actions: dialect.actions::<G>(after).map_err(|fault| fault.within("the earlier actions"))?,
                call: self.call.as_deref().map(call).transpose()?,
                seat,
            })
        };
        let contrast = |ours: &Seen<G>, theirs: &Seen<G>| match [ours, theirs]
            .map(|it| Vec::from_iter(it.hand | it.chien))
        {
            [cards, others] if cards != others => Dialect::contrast::<G>(&cards, &others),
            _ => faces::<G>(ours.actions.iter().copied().chain(ours.call), Lang::English),
        };
        let text = [&self.hand, self.chien.as_deref().unwrap_or_default(), after].join(" ");
        let seen = Dialect::choose::<G, _>(Dialect::language(lang, &text), &text, read, contrast)?;
        if seen.hand.intersects(seen.chien) {
            return Err(Fault::Cards(format!("in both the hand and the chien: {}", seen.hand & seen.chien)));
        }
        Ok(seen)
    }
}

impl<G: Notation> Seen<G> {
    /// A deal in which the hand has seen this much.
    pub(crate) fn imagine(&self, setup: G::Setup) -> Result<Imagined<G>, Fault> {
        let (recalled, seat) = recall_seat::<G>(setup, self.seat, [self.hand, self.chien], &self.actions)?;
        recalled.check_view(recalled.deal(), seat).map(|()| Imagined(*recalled.deal(), seat))
    }
}

/// A deal that is made up, but for what this seat knows of it.
pub(crate) struct Imagined<G>(G, Seat);

impl<G: Notation> Imagined<G> {
    pub(crate) fn view(&self) -> View<'_, G> {
        self.0.view_of(self.1).expect("the seat was checked")
    }
}
