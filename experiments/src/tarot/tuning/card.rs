//! A bot's bidding as a card to learn, with what each bid gains over a pass.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{AddAssign, ControlFlow};

use oudler_agents::tarot::bid::{Bidding, Spot, Thresholds};
use oudler_engine::tarot::{Contract, Tarot};
use serde::Serialize;

use super::bidder::bidder;
use super::display::{REFERENCE, count_sheet, threshold};
use super::evidence::index;
use super::rounds::Fitter;
use super::trial::{BidTrial, Tried};
use crate::run::Run;
use crate::sheet::{Figure, Row, Sheet, by_key, plural};
use crate::stats::Ratio;
use crate::tune::{Training, TuneError, Tuning};
use crate::workers::{Entrant, Halt};

/// The deals that it usually gets, among fast bots.
const DEALS: u64 = 100_000;
/// A band is this many points of the count. A contract has up to four, of which the last takes the rest.
const WIDTH: i32 = 5;
const LAST: i32 = 3;

/// A bot's count and thresholds, and how each band of hands fares. It displays as tables, and serialises as
/// `oudler bidding --json` prints it.
///
/// ```
/// use oudler::agents::Spec;
/// use oudler::engine::tarot::{Tarot, Variant};
/// use oudler::run::Deals;
/// use oudler::tune::Tuning;
///
/// let tuning = Tuning::new(Deals::<Tarot>::new(Variant::FOUR, 1), Spec::parse(Variant::FOUR, "rule")?);
/// assert!(tuning.budget(200).card()?.to_string().contains("gain over a pass"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct BiddingCard {
    game: &'static str,
    rules: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    scoring: Option<serde_json::Value>,
    seed: u64,
    deals: u64,
    bot: String,
    play: String,
    #[serde(flatten, serialize_with = "by_key")]
    sheets: Vec<Sheet>,
    notes: Vec<&'static str>,
}

/// Whether the bid is over another, its contract, and its band from that contract's threshold. Band −1 is the hands
/// that fall just short of any bid.
type Band = (bool, Contract, i32);

/// By band, the hands of a deal, and what they made: the bid's score, a pass's, the gain, and the contracts made.
#[derive(Default)]
struct Bands(BTreeMap<Band, (u64, [Ratio; 4])>);

impl AddAssign for Bands {
    fn add_assign(&mut self, other: Self) {
        for (band, (hands, ratios)) in other.0 {
            let own = self.0.entry(band).or_default();
            own.0 += hands;
            own.1.iter_mut().zip(ratios).for_each(|(own, ratio)| *own += ratio);
        }
    }
}

impl Bands {
    /// The hands of one deal are not independent, so they are summed first.
    fn enter(&mut self, bidding: &Bidding, turns: &[Tried]) {
        let mut sums = BTreeMap::<Band, [i64; 5]>::new();
        for (band, turn) in turns.iter().filter_map(|turn| Some((band(bidding, turn)?, turn))) {
            let (bid, pass) = (index(Some(band.1)), turn.scores[index(None)]);
            let (score, took) = (turn.scores[bid], turn.took[bid]);
            let terms = [1, score, pass, took.into(), (took && score > 0).into()];
            sums.entry(band)
                .or_default()
                .iter_mut()
                .zip(terms)
                .for_each(|(sum, term)| *sum += i64::from(term));
        }
        for (band, [hands, score, pass, took, made]) in sums {
            let own = self.0.entry(band).or_default();
            own.0 += hands as u64;
            let terms = [(score, hands), (pass, hands), (score - pass, hands), (made, took)];
            own.1.iter_mut().zip(terms).for_each(|(ratio, (part, whole))| ratio.add(part, whole));
        }
    }

    fn sheet(&self, table: &Thresholds) -> Sheet {
        let row = |(&(is_over, contract, band), &(hands, [score, pass, gain, made])): (
            &Band,
            &(u64, [Ratio; 4]),
        )| {
            let low = table.base(contract) + WIDTH * band;
            let next = Contract::ALL.iter().filter(|&&it| it > contract).map(|&it| table.base(it)).min();
            let end = next.unwrap_or(Thresholds::NEVER).min(if band < LAST {
                low + WIDTH
            } else {
                Thresholds::NEVER
            });
            let count = match end - low {
                _ if is_over => "over a bid".to_owned(),
                _ if end == Thresholds::NEVER => format!("{low}+"),
                ..=1 => low.to_string(),
                _ => format!("{}-{}", low.max(0), end - 1),
            };
            (Row::default().with("count", Figure::Text(count)))
                .with(
                    "bid",
                    Figure::Text(if band < 0 { format!("({contract})") } else { contract.to_string() }),
                )
                .with("hands", Figure::Count(hands as i64))
                .with("made_rate", Figure::rate(made))
                .with("mean_score", Figure::points(score))
                .with("with_a_pass", Figure::points(pass))
                .with("gain_over_a_pass", Figure::points(gain))
        };
        Sheet::new(
            "bands",
            "What each band of hands makes by its bid, with 95% intervals",
            self.0.iter().map(row),
        )
    }
}

fn band(
    Bidding { count, thresholds: table, .. }: &Bidding,
    &Tried { spot, hand, .. }: &Tried,
) -> Option<Band> {
    let (strength, is_over) = (count.of(hand), spot.to_beat().is_some());
    let lowest = Contract::ALL
        .iter()
        .copied()
        .filter(|&it| table.base(it) < Thresholds::NEVER)
        .rev()
        .min_by_key(|&it| table.base(it));
    let contract = table.bid(spot, strength).or(lowest.filter(|_| !is_over))?;
    let band = (strength.toward(contract) - table.base(contract) - table.shift(spot)).div_euclid(WIDTH);
    (band >= -1).then_some((is_over, contract, if is_over { 0 } else { band.min(LAST) }))
}

impl Tuning<Tarot> {
    /// Changes nothing of the bot, but tries each of its bids against a pass. The budget is 100,000 deals by default,
    /// or less in proportion to that of a tuning.
    pub fn card(&self) -> Result<BiddingCard, TuneError> {
        self.card_watched(|_| ControlFlow::Continue(())).map(|card| card.expect("nothing interrupts it"))
    }

    /// Checks the request for a card, and gives the deals that it will play.
    pub fn card_deals(&self) -> Result<u64, TuneError> {
        if Bidding::of(&self.bot).is_none() {
            let name = self.bot.name();
            return Err(TuneError::Request(format!(
                "`{name}` has no count: tune rule with `{name}` to play, for one that suits it"
            )));
        }
        let (fitter, field) = (Fitter::new(self)?, self.field.clone());
        let bots =
            [self.bot.clone(), fitter.handover.player.clone()].map(Entrant::from).into_iter().chain(field);
        Ok(Run::new(self.deals, self.budget_for(&fitter.handover.player, DEALS), bots)?.deals())
    }

    /// The same as [`card`](Self::card), telling `watch` how many deals are done. If that breaks, there is no card.
    pub fn card_watched(
        &self,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<BiddingCard>, TuneError> {
        let (deals, Fitter { start: bidding, handover, kernel, .. }) =
            (self.card_deals()?, Fitter::new(self)?);
        let (player, variant) = (&handover.player, self.bot.variant());
        let field = &self.field.clone().unwrap_or_else(|| bidder(bidding, player, kernel));
        let mut training = Training::new(self.machine, deals, 1, &mut watch)?;
        let trial = BidTrial { deals: self.deals, field, player };
        let bands =
            match trial.run(&mut training, deals, |bands: &mut Bands, turns| bands.enter(&bidding, turns)) {
                Ok(bands) => bands,
                Err(Halt::Interrupted) => return Ok(None),
                Err(Halt::Failed(error)) => return Err(error.into()),
            };
        let row = |spot: Spot| {
            let cell = |contract| match threshold(&bidding.thresholds, spot, contract) {
                Some(count) => Figure::Count(count.into()),
                None => Figure::Plain(f64::NAN),
            };
            let row = Row::default().with("spot", Figure::text(spot));
            Contract::ALL.iter().fold(row, |row, &contract| row.with(contract.name(), cell(contract)))
        };
        let (count, thresholds) = (
            count_sheet(bidding.count),
            Sheet::new("thresholds", "The least count for each bid", Spot::all(variant).map(row)),
        );
        let notes = [
            "The counts are for the first to speak, and move with the thresholds in the other places.",
            "A bid in brackets is what the hands that just pass would have made by it.",
            "With a pass the seat defends, or the deal is passed out.",
        ];
        Ok(Some(BiddingCard {
            game: self.deals.game().name(),
            rules: variant.rules().name(),
            scoring: self.deals.scoring_json(),
            seed: self.deals.seed(),
            deals,
            bot: self.bot.to_string(),
            play: player.name().to_owned(),
            notes: count.is_none().then_some(REFERENCE).into_iter().chain(notes).collect(),
            sheets: count.into_iter().chain([thresholds, bands.sheet(&bidding.thresholds)]).collect(),
        }))
    }
}

impl fmt::Display for BiddingCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, rules, scoring, seed, deals, bot, play, sheets, notes } = self;
        let house = if scoring.is_some() { ", house scoring" } else { "" };
        let (name, deals) = (bot.split(':').next().unwrap_or(bot), plural(*deals, "deal"));
        writeln!(
            f,
            "The bidding of {name} in {game}, {rules} rules{house}, cards played by {play}, seed {seed}, {deals}"
        )?;
        sheets.iter().filter(|sheet| !sheet.rows.is_empty()).try_for_each(|sheet| write!(f, "\n{sheet}"))?;
        writeln!(f, "\n{}", notes.join("\n"))
    }
}
