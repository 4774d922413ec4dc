//! Where a run's cards come from: a seed, or a list.

use std::collections::HashSet;
use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::Arc;

use oudler_engine::{Scoring, Seat, Series};
use oudler_records::{Record, Records};

use super::{Counted, Deals};
use crate::error::SetupError;

/// The endless [`Deals`] of a seed, or those of a file of records in their place.
///
/// ```
/// use oudler::engine::tarot::{Tarot, Variant};
/// use oudler::run::{DealSource, Deals};
///
/// let deals = Deals::<Tarot>::new(Variant::FOUR, 1);
/// let record = oudler::record::write(deals.with_seed(7).series(0).deal()).to_string();
/// assert_eq!(DealSource::read(deals, record.as_bytes())?.count(), Some(1));
/// # Ok::<(), oudler::run::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DealSource<G: Counted> {
    pub(crate) seeded: Deals<G>,
    listed: Option<Arc<[G]>>,
}

impl<G: Counted> From<Deals<G>> for DealSource<G> {
    fn from(seeded: Deals<G>) -> Self {
        Self { seeded, listed: None }
    }
}

impl<G: Counted> DealSource<G> {
    /// The deals of `records`, as they were dealt, under the rules and any contract of `deals`, whose seed is then for
    /// the bots alone. Each is a sample of its own. The tables that a run exported of one deal count once.
    pub fn read(deals: Deals<G>, records: impl Read) -> Result<Self, SetupError> {
        Self::from_records(deals, Records::new(records))
    }

    /// The same for records that are read in some way of their own, such as in French first.
    pub fn from_records(deals: Deals<G>, records: Records<impl Read>) -> Result<Self, SetupError> {
        let (mut listed, mut exported) = (Vec::new(), HashSet::new());
        for record in records {
            let record = record.map_err(|error| SetupError::List(error.to_string()))?;
            let deal = Self::dealt(&deals, &record).map_err(SetupError::List)?;
            let hands = Seat::all(deal.seats()).map(|seat| deal.hand(seat).bits());
            if record.exported_deal().is_none_or(|number| exported.insert((number, Vec::from_iter(hands)))) {
                listed.push(deal);
            }
        }
        Ok(Self { seeded: deals, listed: Some(listed.into()) })
    }

    fn dealt(deals: &Deals<G>, record: &Record) -> Result<G, String> {
        if record.game().name() != deals.game().name() {
            return Err(format!("{record} is a deal of {}, not of {}", record.game(), deals.game()));
        }
        let deal = record.deal::<G>().map_err(|error| error.to_string())?.start();
        // A record that says nothing has the usual rules, so only other ones can be at odds with the run's.
        match G::rules(G::variant_of(deal.setup())) {
            Some(rules) if ![record.game(), deals.game()].contains(&G::game_of(deal.setup())) => {
                Err(format!("{record} has the {rules} rules, so ask for those"))
            }
            _ if ![Scoring::USUAL, deals.scoring().unwrap_or_default()]
                .contains(&G::scoring_of(deal.setup())) =>
            {
                Err(format!("{record} has house scoring, so ask for the same"))
            }
            _ => deals.redeal(&deal).map_err(|error| format!("{record}: {error}")),
        }
    }

    /// How many deals it has, unless they are endless.
    pub fn count(&self) -> Option<u64> {
        self.listed.as_ref().map(|listed| listed.len() as u64)
    }

    /// The variant, with its rules.
    pub fn variant(&self) -> G::Variant {
        self.seeded.variant()
    }

    /// Fails if it has fewer than `count` deals.
    pub(crate) fn check(&self, count: u64) -> Result<(), SetupError> {
        self.count()
            .filter(|&listed| listed < count)
            .map_or(Ok(()), |listed| Err(SetupError::FewListed { listed, count }))
    }

    /// A record of each listed deal, from which [`DealSource::read`] gives the same again.
    pub(crate) fn records(&self) -> Option<String> {
        Some(
            self.listed
                .as_ref()?
                .iter()
                .map(|deal| format!("{}\n", oudler_records::write(&deal.start())))
                .collect(),
        )
    }

    /// A name for its list.
    pub(crate) fn checksum(&self) -> Option<String> {
        self.records().map(|records| format!("{:08x}", crc32fast::hash(records.as_bytes())))
    }

    /// The deals in a sample.
    #[inline]
    pub(crate) fn span(&self) -> u64 {
        if self.listed.is_some() { 1 } else { self.seeded.span() }
    }

    /// The deals of sample number `sample`, which it must have.
    #[inline]
    pub(crate) fn series(&self, sample: u64) -> Series<G> {
        let Some(listed) = &self.listed else { return self.seeded.series(sample) };
        let deal = listed[sample as usize];
        let mut series = Series::new(deal.setup(), NonZeroUsize::MIN, self.seeded.seed(), sample);
        *series.deal_mut() = deal;
        series
    }

    /// The first dealer of that sample.
    #[inline]
    pub(super) fn dealer(&self, sample: u64) -> Seat {
        self.listed.as_ref().map_or_else(
            || self.seeded.dealer(sample),
            |listed| G::dealer_of(listed[sample as usize].setup()),
        )
    }
}
