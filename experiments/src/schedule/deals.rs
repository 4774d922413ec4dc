//! The endless, numbered deals of a seed.

use oudler_engine::{AnyGame, DealError, Scoring, Seat, Series, Unknown};
use oudler_records::{read_contract, scoring};
use serde_json::Value;

use super::Counted;

/// The deals that a seed gives for one variant of a game.
///
/// ```
/// use oudler::engine::tarot::{Tarot, Variant};
/// use oudler::run::Deals;
///
/// let deals = Deals::<Tarot>::new(Variant::FIVE, 7).with_rules("basic")?.with_contract("garde")?;
/// assert!(deals.with_contract("Garde sans").is_ok());
/// assert!(deals.with_contract("salad").is_err());
/// # Ok::<(), oudler::agents::Unknown>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Deals<G: Counted> {
    variant: G::Variant,
    contract: Option<G::Contract>,
    /// This game's part of it, unless that is the usual one.
    scoring: Option<Scoring>,
    seed: u64,
}

impl<G: Counted> Deals<G> {
    /// The deals of `seed`.
    pub fn new(variant: G::Variant, seed: u64) -> Self {
        Self { variant, contract: None, scoring: None, seed }
    }

    /// The same cards under the rules of this name.
    pub fn with_rules(self, name: &str) -> Result<Self, Unknown> {
        Ok(Self { variant: G::with_rules(self.variant, name)?, ..self })
    }

    /// The same cards with this contract imposed on every deal.
    pub fn with_contract(self, name: &str) -> Result<Self, Unknown> {
        Ok(Self { contract: Some(read_contract::<G, _>(name, G::contracts(self.variant))?), ..self })
    }

    /// The same cards, played for these scores.
    #[must_use]
    pub fn with_scoring(self, scoring: &Scoring) -> Self {
        let own = G::scoring_of(G::scored(self.series(0).deal().setup(), scoring));
        Self { scoring: (own != Scoring::USUAL).then_some(own), ..self }
    }

    /// The deals of another seed, under the same rules, contract and scoring.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The variant, with its rules.
    pub fn variant(&self) -> G::Variant {
        self.variant
    }

    pub(crate) fn game(&self) -> AnyGame {
        self.variant.into()
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn contract(&self) -> Option<String> {
        self.contract.map(|contract| contract.to_string())
    }

    pub(crate) fn scoring(&self) -> Option<Scoring> {
        self.scoring
    }

    /// Every value of its house scoring.
    pub(crate) fn scoring_json(&self) -> Option<Value> {
        scoring::to_json(self.game(), self.scoring?)
    }

    /// The deals in a sample: one in Tarot, or with an imposed contract.
    pub(crate) fn span(&self) -> u64 {
        G::span(self.variant, self.contract)
    }

    /// The cards of `listed` under these rules, this contract and this scoring.
    pub(super) fn redeal(&self, listed: &G) -> Result<G, DealError> {
        Ok(G::redeal(self.variant, self.contract, listed)?.with_scoring(&self.scoring.unwrap_or_default()))
    }

    pub(super) fn swing(&self) -> f64 {
        G::swing(self.variant, self.contract) * self.scoring.map_or(1.0, |scoring| scoring.inflation())
    }

    /// The first dealer of sample number `sample`.
    pub(crate) fn dealer(&self, sample: u64) -> Seat {
        Seat::new((sample % self.game().seats() as u64) as usize)
    }

    /// The deals of sample number `sample`, from 0, as every table of a run gets them. A sample is a whole
    /// game of Barbu, or a single deal in Tarot or under an imposed contract.
    #[inline]
    pub fn series(&self, sample: u64) -> Series<G> {
        let mut series = G::series(
            self.variant,
            self.contract,
            self.dealer(sample),
            self.seed,
            sample.wrapping_mul(self.span()),
        );
        if let Some(scoring) = &self.scoring {
            *series.deal_mut() = series.deal().with_scoring(scoring);
        }
        series
    }
}
