//! A person at a table of bots.

mod command;
mod screen;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use oudler_agents::{Agent, AgentError};
use oudler_engine::{Kernel, Scores, Seat, Streams, View};
use serde_json::Value;
use thiserror::Error;

use crate::analysis::{Analysed, Analyst};
use crate::record;
use crate::run::{Counted, Deals, Entrant};
use crate::story::faces::face;
use crate::story::heading;
use crate::story::layout::score_table;
use command::{Command, HELP};

/// The choices that a hint lists.
const HINTS: usize = 3;

/// The person's side of a [`Sitting`].
pub trait Console {
    /// Shows some text, which need not end its line.
    fn show(&mut self, text: &str) -> io::Result<()>;

    /// The next line that the person types, or `None` once there will be no more.
    fn read(&mut self) -> Option<String>;

    /// Keeps the record of a deal that was finished or left.
    fn keep(&mut self, record: &Value) -> io::Result<()>;
}

/// Why a sitting could not start, or broke off. A deal in hand is given to [`Console::keep`] first.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The table has no such seat, or too few or too many bots.
    #[error("{0}")]
    Seating(String),
    /// The console failed.
    #[error(transparent)]
    Console(#[from] io::Error),
    /// The bot in this seat failed.
    #[error("the bot in seat {0}: {1}")]
    Bot(Seat, AgentError),
}

/// One person and a bot in each other seat.
///
/// ```
/// use std::{io, sync::Arc, time::Duration};
///
/// use oudler::engine::{Kernel, barbu::Barbu, barbu::Variant};
/// use oudler::play::{Console, Sitting};
/// use oudler::run::{Deals, Entrant};
///
/// /// Someone who leaves at once.
/// struct Shy(Vec<String>);
///
/// impl Console for Shy {
///     fn show(&mut self, _: &str) -> io::Result<()> { Ok(()) }
///     fn read(&mut self) -> Option<String> { None }
///     fn keep(&mut self, record: &serde_json::Value) -> io::Result<()> { Ok(self.0.push(record.to_string())) }
/// }
///
/// let (deals, bots) = (Deals::<Barbu>::new(Variant::Short, 1), [Entrant::parse(Variant::Short, "rule")?]);
/// let mut person = Shy(Vec::new());
/// Sitting::new(deals, 0, &bots, Kernel::best(), Duration::MAX, &Arc::default())?.run(None, &mut person)?;
/// assert!(person.0[0].contains("no-tricks"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sitting<G: Analysed + Counted> {
    deals: Deals<G>,
    seat: Seat,
    /// In playing order from the person's seat.
    bots: Vec<Box<dyn Agent<G>>>,
    analyst: Analyst,
    totals: Scores,
}

impl<G: Analysed + Counted> Sitting<G> {
    /// Seats the person at `seat`. `bots` is one for all the other seats, or one for each in playing order.
    /// An outside bot is waited for until `timeout` passes or `stop` is set.
    pub fn new(
        deals: Deals<G>,
        seat: usize,
        bots: &[Entrant<G>],
        kernel: Kernel,
        timeout: Duration,
        stop: &Arc<AtomicBool>,
    ) -> Result<Self, PlayError> {
        let seats = deals.game().seats();
        let seat = Seat::checked(seat, seats).map_err(|error| PlayError::Seating(error.to_string()))?;
        if bots.len() != 1 && bots.len() != seats - 1 {
            return Err(PlayError::Seating(format!(
                "name one bot, or {}: one for each other seat",
                seats - 1
            )));
        }
        let start = |(steps, bot): (usize, &Entrant<G>)| {
            bot.agent_until(kernel, timeout, Arc::clone(stop))
                .map_err(|error| PlayError::Bot(seat.after(steps, seats), error))
        };
        let bots = (1..seats).zip(bots.iter().cycle()).map(start).collect::<Result<_, _>>()?;
        let analyst = Analyst::new(kernel).seed(deals.seed());
        Ok(Self { deals, seat, bots, analyst, totals: Scores::filled(seats, 0) })
    }

    /// Plays `count` deals or else a whole game, which in Tarot is once round the table, unless the
    /// person leaves first.
    pub fn run(mut self, count: Option<u64>, console: &mut impl Console) -> Result<(), PlayError> {
        let span = self.deals.span();
        let count = count.unwrap_or(if span > 1 { span } else { self.totals.len() as u64 });
        console.show(&format!("You are seat {}. Type help for the commands.\n", self.seat))?;
        let (mut deal, mut streams) = self.deals.open(0);
        for number in 1..=count {
            console.show(&format!("\n== Deal {number} of {count}: {}\n", heading::<G>(deal.setup())))?;
            let outcome = self.play(&mut deal, streams, console);
            console.keep(&record::write(&deal))?;
            let (shown, Some(scores)) = (outcome?, deal.scores()) else { break };
            Seat::all(scores.len()).for_each(|seat| self.totals[seat] += scores[seat]);
            console.show(&screen::ending(&deal, self.seat, shown))?;
            if count > 1 {
                let label = format!("Total after {number} of {count}");
                console.show(&format!("\n{}", score_table(scores.len(), [(label, self.totals)])))?;
            }
            if number == count {
                console.show(&screen::standing(&self.totals, self.seat))?;
            } else if Self::wants_more(console)? {
                (deal, streams) = match (number / span, number % span) {
                    (game, 0) => self.deals.open(game),
                    (game, step) => self.deals.follow(game, step, &deal),
                };
                continue;
            }
            break;
        }
        Ok(())
    }

    fn wants_more(console: &mut impl Console) -> io::Result<bool> {
        console.show("\nEnter for the next deal, or quit> ")?;
        Ok(console.read().is_some_and(|line| Command::parse(&line) != Some(Command::Quit)))
    }

    /// Plays until the deal is over or the person leaves, and returns how many actions they have seen.
    fn play(
        &mut self,
        deal: &mut G,
        streams: Streams,
        console: &mut impl Console,
    ) -> Result<usize, PlayError> {
        // The deal at each of the person's choices, for `undo`.
        let (mut choices, mut shown) = (Vec::new(), 0);
        while let Some(view) = deal.view() {
            let (seat, forced) = (view.seat(), view.legal().forced());
            // A card is always played by hand, so that no trick goes by unseen.
            if seat != self.seat || forced.is_some_and(|action| G::card_played(action).is_none()) {
                let action =
                    forced.map_or_else(|| self.ask_bot(&view, streams.decision(seat, deal.ply())), Ok)?;
                deal.play(action).map_err(|rule| PlayError::Bot(seat, rule.into()))?;
                continue;
            }
            console.show(&screen::turn(deal, &view, shown, &self.totals))?;
            shown = deal.ply();
            let before = *deal;
            let Some(next) = self.ask_person(&before, &mut choices, console)? else { break };
            (*deal, shown) = (next, if next.ply() > before.ply() { shown } else { next.ply() });
        }
        Ok(shown)
    }

    fn ask_bot(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, PlayError> {
        let bot = &mut self.bots[view.seat().steps_from(self.seat, self.totals.len()) - 1];
        bot.act(view, seed).map_err(|error| PlayError::Bot(view.seat(), error))
    }

    /// The deal after the person's move or `undo`, unless they leave.
    fn ask_person(
        &self,
        deal: &G,
        choices: &mut Vec<G>,
        console: &mut impl Console,
    ) -> io::Result<Option<G>> {
        let Some(view) = deal.view() else { return Ok(None) };
        loop {
            console.show(&screen::prompt(&view))?;
            let Some(line) = console.read() else { return console.show("\n").map(|()| None) };
            let reply = match Command::parse(&line) {
                Some(Command::Quit) => return Ok(None),
                Some(Command::Help) => HELP.to_owned(),
                Some(Command::Hint) => self.analyst.position(&view).hint(HINTS),
                Some(Command::Undo) if choices.is_empty() => {
                    "You have made no choice in this deal yet.\n".to_owned()
                }
                Some(Command::Undo) => return Ok(choices.pop()),
                None => match self.attempt(*deal, &line) {
                    Ok(next) => {
                        choices.extend(view.legal().forced().is_none().then_some(deal));
                        return Ok(Some(next));
                    }
                    Err(reason) => reason + "\n",
                },
            };
            console.show(&reply)?;
        }
    }

    /// Takes all the actions on `line`, or none.
    fn attempt(&self, mut deal: G, line: &str) -> Result<G, String> {
        let mut actions =
            record::typed_actions::<G>(line, deal.legal()).map_err(|fault| command::advice(line, &fault))?;
        if actions.is_empty() {
            actions.push(deal.legal().forced().ok_or("Type your choice, or help.")?);
        }
        for action in actions {
            if deal.to_move() != Some(self.seat) {
                return Err(format!("Your turn would be over before {}.", face(action)));
            }
            deal.play(action).map_err(|rule| format!("Not {}: {}.", face(action), rule.reason()))?;
        }
        Ok(deal)
    }
}
