//! What is settled before the cards are dealt, and how one deal leads to the next.

use super::{Barbu, CardSet, Contract, Rank, SEATS};
use crate::named::named_enum;
use crate::{DealError, Game, Seat, Set};

named_enum! {
    /// One of the two games.
    #[non_exhaustive]
    pub enum Variant as "a game of Barbu" {
        /// 32 cards, and eight deals in a set order.
        Short = "barbu",
        /// 52 cards and 28 deals, with a choice of contract and doubles.
        Classic = "barbu-classic",
    }
}

/// How often each seat must double a declarer in that declarer's seven deals.
const OWED: u8 = 2;

impl Variant {
    /// Its contracts, in the short game's order of play.
    pub const fn contracts(self) -> &'static [Contract] {
        use Contract::*;
        match self {
            Self::Short => &[NoTricks, NoHearts, NoQueens, Barbu, LastTwo, Salad, Suite],
            Self::Classic => &[NoTricks, NoHearts, NoQueens, Barbu, LastTwo, Trumps, Dominoes],
        }
    }

    /// The deals in a whole game.
    pub const fn deals(self) -> usize {
        if matches!(self, Self::Short) { 8 } else { 28 }
    }

    /// The lowest rank in its deck.
    #[inline]
    pub const fn lowest_rank(self) -> Rank {
        if matches!(self, Self::Short) { Rank::Seven } else { Rank::Two }
    }

    /// Its deck.
    #[inline]
    pub const fn deck(self) -> CardSet {
        CardSet::from_rank(self.lowest_rank())
    }

    /// The cards in a dealt hand.
    #[inline]
    pub const fn hand_size(self) -> usize {
        13 - self.lowest_rank() as usize
    }
}

/// The game, the dealer, the contracts on offer and the doubles owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    variant: Variant,
    dealer: Seat,
    contracts: u16,
    owed: [u8; SEATS],
}

impl Setup {
    /// A deal of the short game.
    pub fn short(dealer: Seat, contract: Contract) -> Result<Self, DealError> {
        Self::new(Variant::Short, dealer, contract.into(), [0; SEATS])
    }

    /// A deal of the classic game, given the declarer's remaining contracts and, by seat, the doubles
    /// still owed to the declarer.
    pub fn classic(dealer: Seat, contracts: Set<Contract>, owed: [u8; SEATS]) -> Result<Self, DealError> {
        Self::new(Variant::Classic, dealer, contracts, owed)
    }

    /// The first deal of a whole game.
    pub fn opening(variant: Variant, dealer: Seat) -> Result<Self, DealError> {
        Ok(Self::scheduled(variant, Seat::checked(dealer.index(), SEATS)?, 0))
    }

    fn new(
        variant: Variant,
        dealer: Seat,
        contracts: Set<Contract>,
        owed: [u8; SEATS],
    ) -> Result<Self, DealError> {
        let setup = Self {
            variant,
            dealer: Seat::checked(dealer.index(), SEATS)?,
            contracts: contracts.bits() as u16,
            owed,
        };
        let known: Set<Contract> = variant.contracts().iter().copied().collect();
        let most = usize::from(OWED).min(contracts.len());
        Err(DealError::Setup(if let Some(foreign) = (contracts - known).lowest() {
            format!("{variant} has no contract `{foreign}`: choose from {known}")
        } else if contracts.is_empty() {
            "the declarer has no contract left to pick".to_owned()
        } else if owed[setup.first().index()] > 0 {
            format!("seat {} is the declarer, and cannot owe itself a double", setup.first())
        } else if owed.iter().any(|&owed| usize::from(owed) > most) {
            format!("a seat owes at most {OWED} doubles, and no more than there are contracts left")
        } else {
            return Ok(setup);
        }))
    }

    /// Deal number `deal` of the short game, or a declarer's first deal in the classic one.
    fn scheduled(variant: Variant, dealer: Seat, deal: usize) -> Self {
        let all = variant.contracts();
        let mut setup =
            Self { variant, dealer, contracts: 1 << all[deal.min(all.len() - 1)] as u8, owed: [0; SEATS] };
        if variant == Variant::Classic {
            setup.contracts = all.iter().map(|&contract| 1 << contract as u8).sum();
            setup.owed = [OWED; SEATS];
            setup.owed[setup.first().index()] = 0;
        }
        setup
    }

    /// Which game it is.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The dealer.
    #[inline]
    pub const fn dealer(self) -> Seat {
        self.dealer
    }

    /// The seat after the dealer, which moves first, and is the declarer in the classic game.
    #[inline]
    pub const fn first(self) -> Seat {
        self.dealer.after(1, SEATS)
    }

    /// The short game's one contract, or those that the declarer may still pick.
    #[inline]
    pub const fn contracts(self) -> Set<Contract> {
        Set::raw(self.contracts as u128)
    }

    /// By seat, the doubles still owed to the declarer.
    #[inline]
    pub const fn owed(self) -> [u8; SEATS] {
        self.owed
    }
}

impl Barbu {
    /// The setup of deal number `next`, from 0, of a whole game in which this finished deal came before it.
    pub fn next_setup(&self, next: usize) -> Setup {
        let (setup, public) = (self.setup(), self.public());
        let left = setup.contracts() - public.contract().into_iter().collect();
        if left.is_empty() {
            return Setup::scheduled(setup.variant, setup.first(), next);
        }
        let paid = |seat| u8::from(public.doubles().has_doubled(Seat::new(seat), setup.first()));
        let owed = std::array::from_fn(|seat| setup.owed[seat].saturating_sub(paid(seat)));
        Setup { contracts: left.bits() as u16, owed, ..setup }
    }
}
