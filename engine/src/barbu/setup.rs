//! What is settled before the cards are dealt, and how one deal leads to the next.

use super::{Contract, Doubles, SEATS, Variant};
use crate::scoring::BarbuPoints;
use crate::{DealError, Scoring, Seat, Set};

/// How often each seat must double a declarer in that declarer's seven deals.
const OWED: u8 = 2;

/// The game, the dealer, the contracts on offer, the doubles owed and the scoring, which is at first the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    variant: Variant,
    dealer: Seat,
    contracts: u16,
    owed: [u8; SEATS],
    pub(super) points: BarbuPoints,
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
            points: Scoring::USUAL.barbu[variant as usize],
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
        let mut setup = Self {
            variant,
            dealer,
            contracts: 1 << all[deal.min(all.len() - 1)] as u8,
            owed: [0; SEATS],
            points: Scoring::USUAL.barbu[variant as usize],
        };
        if variant == Variant::Classic {
            setup.contracts = all.iter().map(|&contract| 1 << contract as u8).sum();
            setup.owed = [OWED; SEATS];
            setup.owed[setup.first().index()] = 0;
        }
        setup
    }

    /// The setup of deal number `next` of a whole game, once this deal has had `contract` and `doubles`.
    pub(super) fn next(self, next: usize, contract: Option<Contract>, doubles: Doubles) -> Self {
        let left = self.contracts() - contract.into_iter().collect();
        if left.is_empty() {
            return Self { points: self.points, ..Self::scheduled(self.variant, self.first(), next) };
        }
        let paid = |seat| u8::from(doubles.has_doubled(Seat::new(seat), self.first()));
        let owed = std::array::from_fn(|seat| self.owed[seat].saturating_sub(paid(seat)));
        Self { contracts: left.bits() as u16, owed, ..self }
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
