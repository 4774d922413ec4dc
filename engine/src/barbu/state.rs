//! A whole deal, hidden cards included.

use std::num::NonZeroUsize;

use super::{Action, Card, CardSet, Phase, Public, SEATS, Setup, Variant};
use crate::dealing::{check_hands, deal_hands};
use crate::{ActionSet, DealError, Dice, Game, Scores, Scoring, Seat, Series};

/// A deal of either Barbu. Most of what it does is in [`Game`].
///
/// ```
/// use oudler_engine::barbu::{Barbu, Setup, Variant};
/// use oudler_engine::{Dice, Game, Seat};
///
/// let (mut dice, mut total) = (Dice::new(1), 0);
/// let mut setup = Setup::opening(Variant::Classic, Seat::new(0))?;
/// for next in 1..=Variant::Classic.deals() {
///     let mut deal = Barbu::deal(setup, &mut dice);
///     while let Some(action) = deal.legal().choose(&mut dice) {
///         deal.play(action)?;
///     }
///     total += deal.scores().unwrap().iter().sum::<i32>();
///     setup = deal.next_setup(next);
/// }
/// assert_eq!(total, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barbu {
    pub(super) public: Public,
    /// No card's index reaches 64.
    pub(super) hands: [u64; SEATS],
}

impl Barbu {
    fn dealt(setup: Setup, hands: &[CardSet]) -> Self {
        Self { public: Public::new(setup), hands: std::array::from_fn(|seat| hands[seat].bits() as u64) }
    }

    /// A whole game of 8 or 28 deals, on the cards that `seed` gives its deals from number `first` on.
    pub fn whole_game(
        variant: Variant,
        dealer: Seat,
        seed: u64,
        first: u64,
    ) -> Result<Series<Self>, DealError> {
        let deals = NonZeroUsize::new(variant.deals()).unwrap_or(NonZeroUsize::MIN);
        Ok(Series::new(Setup::opening(variant, dealer)?, deals, seed, first))
    }

    /// The setup of deal number `next`, from 0, of a whole game in which this finished deal came before it.
    /// A [`Series`] calls this for you.
    pub fn next_setup(&self, next: usize) -> Setup {
        self.setup().next(next, self.public.contract(), self.public.doubles())
    }
}

impl Game for Barbu {
    type Setup = Setup;
    type Public = Public;
    type Card = Card;
    type Action = Action;

    fn deal(setup: Setup, dice: &mut Dice) -> Self {
        Self::dealt(setup, &deal_hands(setup.variant().deck(), SEATS, setup.variant().hand_size(), dice))
    }

    fn from_hands(setup: Setup, hands: &[CardSet]) -> Result<Self, DealError> {
        check_hands(hands, SEATS, setup.variant().hand_size(), setup.variant().deck())?;
        Ok(Self::dealt(setup, hands))
    }

    #[inline]
    fn setup(&self) -> Setup {
        self.public.setup()
    }

    fn scoring_of(setup: Setup) -> Scoring {
        let mut scoring = Scoring::USUAL;
        scoring.barbu[setup.variant() as usize] = setup.points;
        scoring
    }

    fn scored(mut setup: Setup, scoring: &Scoring) -> Setup {
        setup.points = scoring.barbu[setup.variant() as usize];
        setup
    }

    #[inline]
    fn public(&self) -> &Public {
        &self.public
    }

    #[inline]
    fn seats(&self) -> usize {
        SEATS
    }

    #[inline]
    fn hand(&self, seat: Seat) -> CardSet {
        CardSet::raw(self.hands.get(seat.index()).copied().unwrap_or_default().into())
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
            self.hands[self.public.turn.index() % SEATS] &= !(1 << card.0);
        }
        self.public.apply(action);
    }

    #[inline]
    fn scores(&self) -> Option<Scores> {
        (self.public.phase == Phase::Over).then(|| self.public.doubles().settle(self.public.raw_scores()))
    }

    #[inline]
    fn append_codes(&self, skip: usize, codes: &mut Vec<u8>) {
        codes.extend_from_slice(self.public.log.codes().get(skip..).unwrap_or_default());
    }

    fn history(&self) -> impl Iterator<Item = (Seat, Action)> {
        self.public.history()
    }

    fn start(&self) -> Self {
        let mut hands = self.hands;
        for (seat, action) in self.history() {
            if let Action::Play(card) = action {
                hands[seat.index()] |= 1 << card.0;
            }
        }
        Self { public: Public::new(self.setup()), hands }
    }
}
