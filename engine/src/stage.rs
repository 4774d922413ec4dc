//! The parts of a deal that different bots may take.

use crate::named::named_enum;

named_enum! {
    /// A run of phases that every game has names for.
    pub enum Stage as "a stage" {
        /// Tarot's auction, and all that is said before the first card of Barbu.
        Bid = "bid",
        /// Tarot's call, discard and chelem.
        Prepare = "prepare",
        /// The cards and the poignées.
        Play = "play",
    }
}
