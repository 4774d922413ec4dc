//! A person's table with its earlier deals, and its file: a record for each deal, of which the first has the `sitting`.

use std::hash::{DefaultHasher, Hash, Hasher};

use oudler_agents::{Agent, AgentError};
use oudler_analysis::{Table, Turn};
use oudler_engine::{Game, Seat, Series, View};
use oudler_records::{Record, Records};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::call::Refusal;
use crate::game::Tabled;

/// What a record does not say. The seed would tell every card, so it never goes to the page.
#[derive(Deserialize, Serialize)]
pub(super) struct Terms {
    pub(super) seed: u64,
    pub(super) seat: usize,
    /// In playing order after the person.
    pub(super) bots: Vec<String>,
}

#[derive(Deserialize)]
struct Line {
    actions: Vec<String>,
    sitting: Option<Terms>,
}

pub(super) struct Sitting<G> {
    pub(super) terms: Terms,
    pub(super) table: Table<G>,
    earlier: Vec<G>,
}

/// Stands in for a bot whose action is known.
struct Recorded<A>(A);

impl<G: Game> Agent<G> for Recorded<G::Action> {
    fn act(&mut self, _: &View<'_, G>, _: u64) -> Result<G::Action, AgentError> {
        Ok(self.0)
    }
}

/// The first record of a file, which tells its game.
pub(super) fn first_record(file: &str) -> Result<Record, Refusal> {
    Ok(Records::new(file.as_bytes()).next().ok_or("it is empty")??)
}

impl<G: Tabled> Sitting<G> {
    pub(super) fn new(setup: G::Setup, terms: Terms) -> Result<Self, Refusal> {
        let series = Series::<G>::new(setup, G::length(G::variant_of(setup)), terms.seed, 0);
        let seats = series.deal().seats();
        if terms.bots.len() != seats - 1 {
            return Err(format!("this game needs {} bots", seats - 1).into());
        }
        Ok(Self { table: Table::new(series, Seat::checked(terms.seat, seats)?)?, terms, earlier: Vec::new() })
    }

    pub(super) fn read(first: &Record, file: &str) -> Result<Self, Refusal> {
        let mut lines = file.lines().map(serde_json::from_str).collect::<Result<Vec<Line>, _>>()?;
        let terms = lines.first_mut().and_then(|line| line.sitting.take()).ok_or("it has no `sitting`")?;
        let mut sitting = Self::new(first.deal::<G>()?.setup(), terms)?;
        for (number, line) in lines.iter().enumerate() {
            if number > 0 {
                sitting.next_deal()?;
            }
            // The table takes the person's formalities by itself.
            while let Some(action) = line.actions.get(sitting.table.deal().ply()) {
                let action = action.parse().map_err(|_| format!("`{action}` is no action"))?;
                match sitting.table.turn() {
                    Turn::Bot(_) => sitting.table.play_bot(&mut Recorded(action))?,
                    _ => sitting.table.play(&[action])?,
                }
            }
        }
        Ok(sitting)
    }

    pub(super) fn write(&self) -> String {
        let mut records: Vec<_> = self.deals().map(oudler_records::write).collect();
        records[0]["sitting"] = json!(self.terms);
        records.iter().map(|record| format!("{record}\n")).collect()
    }

    /// The current one comes last.
    pub(super) fn deals(&self) -> impl Iterator<Item = &G> {
        self.earlier.iter().chain([self.table.deal()])
    }

    /// What tells the position after `ply` actions of the current deal from any other, at any table.
    pub(super) fn moment(&self, ply: usize) -> (usize, String) {
        let (mut hasher, mut codes) = (DefaultHasher::new(), Vec::new());
        self.table.deal().append_codes(0, &mut codes);
        (self.terms.seed, self.terms.seat, self.earlier.len(), codes.get(..ply)).hash(&mut hasher);
        (ply, format!("{:x}", hasher.finish()))
    }

    pub(super) fn variant(&self) -> G::Variant {
        G::variant_of(self.table.deal().setup())
    }

    /// The bot in `seat`, unless the person has it.
    pub(super) fn bot(&self, seat: Seat) -> Option<&str> {
        let steps = seat.steps_from(self.table.view().seat(), self.table.deal().seats());
        self.terms.bots.get(steps.checked_sub(1)?).map(String::as_str)
    }

    pub(super) fn next_deal(&mut self) -> Result<(), Refusal> {
        let series = *self.table.series();
        if series.is_over() {
            return Err("the game is over".into());
        }
        self.table.next_deal(|| series)?;
        self.earlier.push(*series.deal());
        Ok(())
    }
}
