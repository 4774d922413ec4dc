//! What a check of a belief found, as figures, text and a page.

use std::fmt;

use serde::Serialize;

use crate::page::{Lines, Page, Plot};
use crate::sheet::{self, Figure, Sheet, plural};
use crate::stats::Estimate;

const NOTE: &str = "Excess is the predicted score less the real one, with its 95% interval. An error is the mean gap between \
    the chance given to a holder of a key card and how often it held it, in ten bins; in brackets is about what luck \
    alone would leave, with very many worlds. A lower log loss is better.";

/// How well the predictions came true. It displays as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    /// The game's name.
    pub game: &'static str,
    /// The seed of the deals.
    pub seed: u64,
    /// The name of the bot that played them.
    pub players: String,
    /// How many were played.
    pub deals: u64,
    /// How many worlds each prediction rests on.
    pub worlds: usize,
    /// One for each stage and kind of seat that came up.
    pub rows: Vec<Row>,
    #[serde(skip)]
    pub(super) declarer: &'static str,
}

/// The predictions of one kind of seat at one stage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// `auction`, just after the first bid or the declaration; `first lead`; or `mid-deal`, with half the cards played.
    pub stage: &'static str,
    /// Whose view it is, such as `taker` or `defender`. With five players the second includes the partner.
    pub seat: &'static str,
    /// How many views there were, each from another deal.
    pub positions: u64,
    /// What those seats went on to score, on average.
    pub real_score: f64,
    /// The predicted score less the real one.
    pub excess: Estimate,
    /// The chances given to the taker or declarer of holding each key card.
    pub with_declarer: Reliability,
    /// Those given to any other seat, and to the cards face down.
    pub with_others: Reliability,
    /// The mean logarithm of the odds against each key card's true holder, in nats.
    pub log_loss: f64,
    /// The same for as many uniform worlds.
    pub uniform_log_loss: f64,
}

/// Some chances, sorted into ten bins.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reliability {
    /// The expected calibration error: the gap in each bin, weighted by its predictions. It is NaN if there are none.
    pub error: f64,
    /// About what that would be by luck alone, if every chance were true.
    pub noise: f64,
    /// The bins that are not empty.
    pub bins: Vec<Bin>,
}

/// Predictions of about the same chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// How many there were.
    pub predictions: u64,
    /// Their mean.
    pub predicted: f64,
    /// The share that came true.
    pub observed: Estimate,
}

impl Reliability {
    pub(super) fn new(bins: Vec<Bin>) -> Self {
        let total = bins.iter().map(|bin| bin.predictions as f64).sum::<f64>();
        let mean = |of: fn(&Bin) -> f64| {
            bins.iter().map(|bin| bin.predictions as f64 * of(bin)).sum::<f64>() / total
        };
        let error = mean(|bin| (bin.predicted - bin.observed.mean).abs());
        let noise = mean(|bin| {
            (std::f64::consts::FRAC_2_PI * bin.predicted * (1.0 - bin.predicted) / bin.predictions as f64)
                .sqrt()
        });
        Self { error, noise, bins }
    }
}

impl Findings {
    fn heading(&self) -> String {
        let Self { game, seed, players, worlds, .. } = self;
        format!(
            "{game}, {} played by {players}, seed {seed}, {}",
            plural(self.deals, "deal"),
            plural(*worlds as u64, "world")
        )
    }

    fn sheet(&self) -> Sheet {
        let decimals = |value: f64| if value.is_nan() { "-".to_owned() } else { format!("{value:.3}") };
        let error = |it: &Reliability| {
            Figure::text(if it.bins.is_empty() {
                "-".to_owned()
            } else {
                format!("{:.3} ({:.3})", it.error, it.noise)
            })
        };
        let row = |row: &Row| {
            sheet::Row::default()
                .with("stage", Figure::text(row.stage))
                .with("seat", Figure::text(row.seat))
                .with("positions", Figure::Count(row.positions as i64))
                .with("score", Figure::Points(Estimate::point(row.real_score)))
                .with("excess", Figure::Points(row.excess))
                .with(format!("error: {}", self.declarer), error(&row.with_declarer))
                .with("error: others", error(&row.with_others))
                .with("log_loss", Figure::text(decimals(row.log_loss)))
                .with("uniform", Figure::text(decimals(row.uniform_log_loss)))
        };
        Sheet::new("rows", "Predictions against what happened", self.rows.iter().map(row))
    }

    /// A self-contained HTML page, with the table and a reliability diagram for each row.
    pub fn page(&self) -> String {
        self.laid_out().finish()
    }

    /// The plots of that page.
    pub fn plots(&self) -> Vec<Plot> {
        self.laid_out().plots
    }

    fn laid_out(&self) -> Page {
        let mut page = Page::new(&self.heading());
        page.sheet(&self.sheet());
        page.paragraph(NOTE);
        for row in &self.rows {
            let curve = |name: String, it: &Reliability| {
                (name, it.bins.iter().map(|bin| (bin.predicted, bin.observed)).collect())
            };
            page.lines(&Lines {
                title: &format!("{}, {}", row.stage, row.seat),
                x: "the chance given of holding a key card",
                y: "how often it was held",
                series: vec![
                    curve(self.declarer.to_owned(), &row.with_declarer),
                    curve("others".to_owned(), &row.with_others),
                    ("ideal".to_owned(), [0.0, 1.0].map(|end| (end, Estimate::point(end))).to_vec()),
                ],
                ..Lines::default()
            });
        }
        page
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}\n\n{}\n{}",
            self.heading(),
            self.sheet(),
            NOTE.replace(". ", ".\n").replace("; ", ";\n")
        )
    }
}
