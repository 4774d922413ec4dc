//! `oudler analyze`.

use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{anyhow, bail};
use serde::Serialize;

use super::records::for_each_record;
use crate::analysis::{Analysed, Analyst, Holding};
use crate::cli::{flags, shell};
use crate::engine::Seat;
use crate::record::Record;
use crate::run::{Counted, Deals};
use crate::{AnyGame, with_game};

/// Rate every action in a position, review a deal, or ask what to do with a hand
#[derive(clap::Args)]
#[command(
    alias = "analyse",
    group = clap::ArgGroup::new("subject").required(true).args(["file", "hand"]),
    after_help = "Examples:\n  oudler analyze deal.json --at 12\n  oudler analyze deal.json --review\n  \
        oudler analyze --game tarot4 --hand 'T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2'"
)]
pub(crate) struct Analyze {
    /// Records or score sheets to analyze, each at its end unless --at or --review is given; - is standard input
    file: Option<PathBuf>,
    /// The position after the record's first N actions
    #[arg(long, value_name = "N", conflicts_with_all = ["review", "hand"])]
    at: Option<usize>,
    /// Go through the whole deal and list its costliest decisions
    #[arg(long, conflicts_with = "hand")]
    review: bool,
    /// The seat to review, or whose view to take [default: the one to move, or the only one whose hand is known]
    #[arg(long)]
    seat: Option<usize>,
    /// The bot that every seat is taken to bid and play as, such as rule, rule:bidding=reference or a bot file
    #[arg(long, value_name = "BOT", default_value = "net")]
    bot: String,
    /// Deals of the unseen cards on which each action is tried [default: 512 with a network, else 4000]
    #[arg(long, value_name = "N", value_parser = flags::worlds)]
    worlds: Option<usize>,
    /// The seed of those deals
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON, a line for each record
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    house: flags::House,
    #[command(flatten)]
    hand: Hand,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A hand on its own")]
#[group(id = "holding", conflicts_with = "file")]
struct Hand {
    /// The cards as they were dealt
    #[arg(long, value_name = "CARDS")]
    hand: Option<String>,
    /// tarot3, tarot4, tarot5, barbu or barbu-classic [default: tarot4]
    #[arg(long)]
    game: Option<AnyGame>,
    /// The actions so far, from seat 0, such as 'pass petite' or 'pass garde pass pass HK H3'
    #[arg(long, value_name = "ACTIONS")]
    after: Option<String>,
    /// Tarot: the chien that was shown. Unless --after has the whole auction, the hand has won it
    #[arg(long, value_name = "CARDS")]
    chien: Option<String>,
    /// Tarot, with --chien: petite, or garde by default. Barbu: look at this contract alone
    #[arg(long)]
    contract: Option<String>,
    /// tarot5, with --chien: the card that was called [default: the best call]
    #[arg(long, value_name = "CARD")]
    call: Option<String>,
    /// Tarot: fft, the default, or basic
    #[arg(long)]
    rules: Option<String>,
}

impl Analyze {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let analyst = Analyst::new(shell::kernel()?).seed(self.seed).lang(self.house.lang);
        let analyst = self.worlds.into_iter().fold(analyst, Analyst::worlds);
        if let Some(file) = &self.file {
            let tell = |record: &Record| with_game!(record.game(), |G, _| self.record::<G>(&analyst, record));
            return for_each_record(file, &self.house, self.json, tell);
        }
        let Hand { hand, game, after, chien, contract, call, rules } = &self.hand;
        let mut game = game.map_or_else(|| "tarot".parse(), Ok)?;
        if let Some(rules) = rules {
            let ruled = with_game!(game, |G, variant| Deals::<G>::new(variant, 0)
                .with_rules(rules)
                .map(|deals| deals.variant().into()));
            game = ruled.map_err(shell::usage)?;
        }
        let (analyst, mut holding) = (
            analyst.scoring(self.house.scoring_for(game)?),
            Holding::new(hand.as_deref().unwrap_or_default()),
        );
        holding.seat = self.seat;
        [holding.after, holding.chien, holding.contract, holding.call] =
            [after, chien, contract, call].map(Clone::clone);
        let text = self.render(&with_game!(game, |G, variant| analyst
            .assuming(flags::model::<G>(variant, &self.bot)?)
            .hand(&holding))?)?;
        shell::print(if self.json { text + "\n" } else { text })?;
        Ok(ExitCode::SUCCESS)
    }

    fn record<G: Analysed + Counted>(&self, analyst: &Analyst, record: &Record) -> anyhow::Result<String> {
        let (recalled, seats) = (record.recall::<G>()?, record.game().seats());
        let (positions, within) = (recalled.positions(), |error: &dyn Display| anyhow!("{record}: {error}"));
        let analyst = analyst.assuming(flags::model::<G>(G::variant_of(positions[0].setup()), &self.bot)?);
        let seat =
            self.seat.map(|seat| Seat::checked(seat, seats)).transpose().map_err(|error| within(&error))?;
        let seat = seat.or(recalled.only_seat());
        if self.review {
            let checked = seat
                .map_or_else(|| recalled.check_whole(), |seat| recalled.check_view(recalled.deal(), seat));
            checked.map_err(|error| within(&error))?;
            return self.render(&analyst.review(positions, seat)?);
        }
        let (actions, at) = (positions.len() - 1, self.at.unwrap_or(positions.len() - 1));
        let Some(deal) = positions.get(at) else {
            bail!("{record}: --at {at} is past its {actions} actions")
        };
        match deal.to_move().and_then(|mover| deal.view_of(seat.unwrap_or(mover))) {
            Some(view) => {
                recalled.check_view(deal, view.seat()).map_err(|error| within(&error))?;
                self.render(&analyst.position(&view)?)
            }
            None if actions == 0 => bail!("{record}: the deal is void, so there is nothing to decide"),
            None => bail!("{record}: the deal is over: use --review, or --at with 0 to {}", actions - 1),
        }
    }

    fn render(&self, findings: &(impl Display + Serialize)) -> anyhow::Result<String> {
        Ok(if self.json { serde_json::to_string(findings)? } else { findings.to_string() })
    }
}
