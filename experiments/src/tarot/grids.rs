//! Where each of Tarot's counters lies in the ledger.

use oudler_engine::tarot::{Contract, Outcome, Tarot};
use oudler_engine::{Game, Seat};

use crate::schedule::{BY_SEAT, Grid};

pub(super) const CONTRACTS: usize = Contract::ALL.len();
/// After a column for each contract taken, one for all of them together, and one for every hand held.
pub(super) const TAKEN: usize = CONTRACTS;
pub(super) const HELD: usize = CONTRACTS + 1;
/// Hand counts are grouped in bands this wide, from the second. The first and last are open-ended.
pub(super) const BAND: usize = 10;
pub(super) const BANDS: usize = 7;
pub(super) const SECOND_BAND: usize = 30;

/// Hands, and the contracts that they took. `wins` are contracts made, and `extra` their margins.
pub(super) const HANDS: Grid = BY_SEAT.then(1, HELD + 1);
/// The same by oudlers dealt, and by band of the reference count.
pub(super) const BY_OUDLERS: Grid = HANDS.then(4, HELD + 1);
pub(super) const BY_COUNT: Grid = BY_OUDLERS.then(BANDS, HELD + 1);
pub(super) const ROLES: Grid = BY_COUNT.then(Role::ALL.len(), 1);
pub(super) const FEATS: Grid = ROLES.then(Feat::ALL.len(), 1);
/// Tables by how they ended, and then all of them.
pub(super) const ENDINGS: Grid = FEATS.then(Ending::ALL.len() + 1, 1);

/// Defines the rows of a grid, with their names.
macro_rules! rows {
    ($name:ident { $($row:ident = $word:literal,)+ }) => {
        #[derive(Clone, Copy)]
        pub(super) enum $name { $($row,)+ }

        impl $name {
            pub(super) const ALL: &[&str] = &[$($word),+];
        }
    };
}

rows!(Role { Taker = "taker", Partner = "partner", Defender = "defender", });
rows!(Ending { Played = "played", PassedOut = "passed-out", Void = "void", });
rows!(Feat {
    Simple = "poignee-simple",
    Double = "poignee-double",
    Triple = "poignee-triple",
    PetitAuBout = "petit-au-bout",
    ChelemAnnounced = "chelem-announced",
    Chelem = "chelem-unannounced",
});

impl Role {
    #[inline]
    pub(super) fn of(seat: Seat, outcome: &Outcome) -> Self {
        match seat {
            _ if seat == outcome.taker => Self::Taker,
            _ if Some(seat) == outcome.partner => Self::Partner,
            _ => Self::Defender,
        }
    }

    #[inline]
    pub(super) fn attacks(self) -> bool {
        !matches!(self, Self::Defender)
    }
}

impl Ending {
    #[inline]
    pub(super) fn of(deal: &Tarot) -> Self {
        match deal.public().bid() {
            Some(_) => Self::Played,
            None if deal.is_void() => Self::Void,
            None => Self::PassedOut,
        }
    }
}
