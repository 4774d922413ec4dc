//! The flags that several commands take.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::agents::{Spec, SpecError};
use crate::analysis::Analyst;
use crate::cli::shell;
use crate::run::{Counted, Deals, Entrant, SetupError};

/// Which cards are dealt, and how they are played.
#[derive(clap::Args)]
pub(super) struct Dealing {
    /// The seed of the cards and of the bots' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    /// Impose this contract on every deal
    #[arg(long, value_name = "C")]
    pub(super) contract: Option<String>,
    /// Tarot's rules: fft or basic [default: fft]
    #[arg(long, value_name = "R")]
    rules: Option<String>,
}

impl Dealing {
    pub(super) fn deals<G: Counted>(&self, variant: G::Variant) -> anyhow::Result<Deals<G>> {
        let mut deals = Deals::new(variant, self.seed);
        if let Some(rules) = &self.rules {
            deals = deals.with_rules(rules).map_err(shell::usage)?;
        }
        if let Some(contract) = &self.contract {
            deals = deals.with_contract(contract).map_err(shell::usage)?;
        }
        Ok(deals)
    }
}

/// How the results of a run are printed.
#[derive(clap::Args)]
pub(super) struct Output {
    /// Print the results as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Print every table, and not just the first screen
    #[arg(long)]
    pub(super) details: bool,
}

/// The flags of a long job that do not change its results.
#[derive(clap::Args)]
pub(super) struct Session {
    /// How many threads [default: all]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub(super) threads: Option<NonZeroUsize>,
    /// Seconds for an outside bot's answer [default: 30, or as a resumed run has it]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(super) bot_timeout: Option<Duration>,
}

pub(super) fn entrant<G: Counted>(deals: &Deals<G>, bot: &str) -> anyhow::Result<Entrant<G>> {
    // A file that cannot be used is bad data. Anything else is bad usage.
    Entrant::parse(deals.variant(), bot).map_err(|error| {
        if matches!(error, SetupError::File(_) | SetupError::Spec(SpecError::File { .. })) {
            error.into()
        } else {
            shell::usage(error)
        }
    })
}

pub(super) fn entrants<G: Counted>(deals: &Deals<G>, bots: &[String]) -> anyhow::Result<Vec<Entrant<G>>> {
    bots.iter().map(|bot| entrant(deals, bot)).collect()
}

/// The built-in bot that every seat is taken to play as.
pub(super) fn model<G: Counted>(variant: G::Variant, bot: &str) -> anyhow::Result<Spec<G>> {
    let entrant = entrant(&Deals::<G>::new(variant, 0), bot)?;
    let spec = entrant.built_in().filter(|spec| spec.is_model()).cloned();
    spec.ok_or_else(|| {
        shell::usage(format!(
            "`{bot}` has no policy to model the seats by: name rule, net, a search or a bot file"
        ))
    })
}

pub(super) fn worlds(text: &str) -> Result<usize, String> {
    let count = shell::count(text).ok().and_then(|count| usize::try_from(count).ok());
    let expected =
        || format!("expected a whole number from 1 to {}, such as 500 or 20k", Analyst::MOST_WORLDS);
    count.filter(|&count| count <= Analyst::MOST_WORLDS).ok_or_else(expected)
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let threads = text.parse::<NonZeroUsize>().ok().filter(|threads| threads.get() <= 1024);
    threads.ok_or("expected a whole number from 1 to 1024")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1e7")
}
