//! The loop that shows a table, reads what the person types, and asks the bots.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use oudler_agents::{Agent, AgentError};
use oudler_analysis::{Analysed, Analyst, Refusal, Table, Turn, screen};
use oudler_engine::{Kernel, Seat};
use oudler_records::display::heading;
use oudler_records::display::layout::score_table;
use oudler_records::{Lang, say};
use serde_json::Value;
use thiserror::Error;

use super::command::{self, Command};
use crate::schedule::{Counted, DealSource, Deals};
use crate::workers::Entrant;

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
    deals: DealSource<G>,
    seat: Seat,
    /// In playing order from the person's seat.
    bots: Vec<Box<dyn Agent<G>>>,
    analyst: Analyst,
    table: Table<G>,
    lang: Lang,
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
        Self::from_source(deals.into(), seat, bots, kernel, timeout, stop)
    }

    /// The same with deals that may come from a file.
    pub fn from_source(
        deals: DealSource<G>,
        seat: usize,
        bots: &[Entrant<G>],
        kernel: Kernel,
        timeout: Duration,
        stop: &Arc<AtomicBool>,
    ) -> Result<Self, PlayError> {
        let seats = deals.seeded.game().seats();
        let seated =
            Seat::checked(seat, seats).and_then(|seat| Ok((seat, Table::new(deals.series(0), seat)?)));
        let (seat, table) = seated.map_err(|error| PlayError::Seating(error.to_string()))?;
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
        let analyst = Analyst::new(kernel).seed(deals.seeded.seed());
        Ok(Self { deals, seat, bots, analyst, table, lang: Lang::English })
    }

    /// The same sitting, which reads what is typed in `lang` first, and speaks it.
    #[must_use]
    pub fn lang(self, lang: Lang) -> Self {
        Self { table: self.table.lang(lang), lang, ..self }
    }

    /// Plays `count` deals or else all of a file, or a whole game, which in Tarot is once round the table, unless
    /// the person leaves first.
    pub fn run(mut self, count: Option<u64>, console: &mut impl Console) -> Result<(), PlayError> {
        let (span, seats) = (self.deals.span(), self.deals.seeded.game().seats());
        let count = count.or(self.deals.count()).unwrap_or(if span > 1 { span } else { seats as u64 });
        self.deals.check(count).map_err(|error| PlayError::Seating(error.to_string()))?;
        let (seat, lang) = (self.seat, self.lang);
        console.show(&say!(
            lang,
            "You are seat {seat}. Type help for the commands.\n",
            "Vous êtes le joueur {seat}. Tapez aide pour les commandes.\n"
        ))?;
        for number in 1..=count {
            let heading = heading::<G>(self.table.deal().setup(), lang);
            console.show(&say!(
                lang,
                "\n== Deal {number} of {count}: {heading}",
                "\n== Donne {number} sur {count} : {heading}"
            ))?;
            let outcome = self.play(console);
            console.keep(&oudler_records::write(self.table.deal()))?;
            if !outcome? {
                break;
            }
            console.show(&screen::ending(&self.table))?;
            if count > 1 {
                let label = say!(lang, "Total after {number} of {count}", "Total après {number} sur {count}");
                console.show(&format!("\n{}", score_table(seats, [(label, self.table.totals())], lang)))?;
            }
            if number == count {
                console.show(&screen::standing(&self.table))?;
            } else if self.wants_more(console)? {
                self.table.next_deal(|| self.deals.series(number / span)).expect("the deal is over");
            } else {
                break;
            }
        }
        Ok(())
    }

    fn wants_more(&self, console: &mut impl Console) -> io::Result<bool> {
        console.show(
            self.lang.pick(
                "\nEnter for the next deal, or quit> ",
                "\nEntrée pour la donne suivante, ou quitter> ",
            ),
        )?;
        Ok(console.read().is_some_and(|line| Command::parse(&line) != Some(Command::Quit)))
    }

    /// Plays the deal, and tells whether the person stayed to its end.
    fn play(&mut self, console: &mut impl Console) -> Result<bool, PlayError> {
        loop {
            match self.table.turn() {
                Turn::Bot(seat) => {
                    let bot =
                        &mut self.bots[seat.steps_from(self.seat, self.deals.seeded.game().seats()) - 1];
                    self.table.play_bot(&mut **bot).map_err(|error| PlayError::Bot(seat, error))?;
                }
                Turn::Person if self.ask_person(console)? => {}
                Turn::Person => return Ok(false),
                _ => return Ok(true),
            }
        }
    }

    /// Reads lines until the person moves or undoes a move, and tells whether they did so or left.
    fn ask_person(&mut self, console: &mut impl Console) -> io::Result<bool> {
        console.show(&screen::turn(&self.table))?;
        loop {
            console.show(&screen::prompt(&self.table))?;
            let Some(line) = console.read() else { return console.show("\n").map(|()| false) };
            let reply = match Command::parse(&line) {
                Some(Command::Quit) => return Ok(false),
                Some(Command::Help) => command::help(self.lang).to_owned(),
                Some(Command::Hint) => screen::hint(&self.table, &self.analyst),
                Some(Command::Undo) if self.table.undo() => return Ok(true),
                Some(Command::Undo) => say!(
                    self.lang,
                    "You have made no choice in this deal yet.\n",
                    "Vous n'avez encore rien choisi dans cette donne.\n"
                ),
                None => match self.table.play_line(&line) {
                    Ok(()) => return Ok(true),
                    Err(Refusal::Spelling(fault)) => command::advice(&line, &fault, self.lang) + "\n",
                    Err(Refusal::Empty) => {
                        say!(self.lang, "Type your choice, or help.\n", "Tapez votre choix, ou aide.\n")
                    }
                    Err(refusal) => refusal.message(self.lang) + "\n",
                },
            };
            console.show(&reply)?;
        }
    }
}
