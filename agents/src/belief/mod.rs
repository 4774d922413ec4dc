//! Worlds as likely as the other seats' actions make them.
//!
//! A seat's actions depend on its own cards alone, so the likelihood of a world is a product over the seats. Markov
//! chains swap cards between two piles at a time, and ask a model about just those two.

mod chains;
mod likelihood;
mod posterior;
mod replay;

#[doc(hidden)]
pub use chains::chain_of;
pub(crate) use chains::{Chains, Mixing};
pub(crate) use likelihood::{ASIDE, Clues, Discarder, Guess, Likelihood, NAT, Tolerance};
pub use posterior::Posterior;
