//! The flags that several commands take.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::AnyGame;
use crate::agents::{Spec, SpecError};
use crate::analysis::Analyst;
use crate::cli::shell;
use crate::engine::Scoring;
use crate::record::{Lang, Records, read_scoring};
use crate::report::{Plot, save_plots};
use crate::run::{Counted, DealSource, Deals, Entrant, SetupError};

/// How deals are scored, and in which language they are written.
#[derive(clap::Args)]
pub(super) struct House {
    /// Play for the scores of this TOML file
    #[arg(long, value_name = "FILE")]
    scoring: Option<PathBuf>,
    /// The language in which cards, bids and contracts are read first and shown: en or fr
    #[arg(long, value_name = "L", default_value = "en")]
    pub(super) lang: Lang,
}

impl House {
    pub(super) fn scoring(&self) -> anyhow::Result<Option<Scoring>> {
        self.scoring.as_deref().map(scoring_file).transpose()
    }

    /// The same for `game` alone, with a note if the file has nothing for it.
    pub(super) fn scoring_for(&self, game: AnyGame) -> anyhow::Result<Scoring> {
        let scoring = self.scoring()?;
        if scoring.is_some_and(|scoring| oudler_records::scoring::changes(game, scoring).is_none()) {
            shell::note(format_args!("note: the scoring file changes nothing in {game}"));
        }
        Ok(scoring.unwrap_or_default())
    }

    /// The records of a file, or of standard input for `-`.
    pub(super) fn records(&self, path: &Path) -> anyhow::Result<Records<Box<dyn Read>>> {
        Ok(self
            .scoring()?
            .into_iter()
            .fold(Records::new(records_input(path)?).lang(self.lang), Records::scoring))
    }
}

/// Which cards are dealt, and how they are played.
#[derive(clap::Args)]
pub(super) struct Dealing {
    /// The seed of the cards and of the bots' random choices [default: 1, or in play a new one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Impose this contract on every deal
    #[arg(long, value_name = "C")]
    pub(super) contract: Option<String>,
    /// Tarot's rules: fft or basic [default: fft]
    #[arg(long, value_name = "R")]
    rules: Option<String>,
    #[command(flatten)]
    pub(super) house: House,
}

impl Dealing {
    pub(super) fn deals<G: Counted>(&self, variant: G::Variant) -> anyhow::Result<Deals<G>> {
        let mut deals = Deals::new(variant, self.seed.unwrap_or(1))
            .with_scoring(&self.house.scoring_for(variant.into())?);
        if let Some(rules) = &self.rules {
            deals = deals.with_rules(rules).map_err(shell::usage)?;
        }
        if let Some(contract) = &self.contract {
            deals = deals.with_contract(contract).map_err(shell::usage)?;
        }
        Ok(deals)
    }
}

/// The same, where the cards may come from a file.
#[derive(clap::Args)]
pub(super) struct Source {
    #[command(flatten)]
    pub(super) dealing: Dealing,
    /// Play the deals of this file of records, in order: all of them, unless --deals says fewer
    #[arg(long, value_name = "FILE")]
    pub(super) deals_from: Option<PathBuf>,
}

impl Source {
    pub(super) fn deals<G: Counted>(&self, variant: G::Variant) -> anyhow::Result<DealSource<G>> {
        let deals = self.dealing.deals::<G>(variant)?;
        let Some(path) = &self.deals_from else { return Ok(deals.into()) };
        DealSource::from_records(deals, self.dealing.house.records(path)?)
            .with_context(|| format!("cannot take the deals of {}", path.display()))
    }
}

pub(super) fn scoring_file(path: &Path) -> anyhow::Result<Scoring> {
    let scoring = File::open(path).map_err(Into::into).and_then(read_scoring);
    scoring.with_context(|| format!("cannot use the scoring of {}", path.display()))
}

fn records_input(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    ensure!(
        !path.is_dir(),
        "{0} is a folder: `oudler export {0}` prints the records of a run",
        path.display()
    );
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// Where plots are written.
#[derive(clap::Args)]
pub(super) struct Figures {
    /// Write each plot to this folder as an SVG file, with its data as a CSV file beside it
    #[arg(long, value_name = "FOLDER")]
    figures: Option<PathBuf>,
}

impl Figures {
    pub(super) fn save(&self, plots: impl FnOnce() -> Vec<Plot>) -> anyhow::Result<()> {
        let Some(folder) = &self.figures else { return Ok(()) };
        let plots = plots();
        save_plots(&plots, folder).with_context(|| format!("cannot write to {}", folder.display()))?;
        shell::note(format_args!("Wrote {} plots to {}", plots.len(), folder.display()));
        Ok(())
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
    #[command(flatten)]
    pub(super) figures: Figures,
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
    Entrant::parse(deals.variant(), bot).map_err(refusal)
}

/// A file that cannot be used is bad data. Anything else is bad usage.
pub(super) fn refusal(error: SetupError) -> anyhow::Error {
    if matches!(error, SetupError::File(_) | SetupError::Spec(SpecError::File { .. })) {
        error.into()
    } else {
        shell::usage(error)
    }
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
