//! The states of a table, and the moves between them.

use oudler_agents::{Agent, AgentError, play_turn};
use oudler_engine::{DealError, Scores, Seat, Series, View};
use oudler_records::faces::face;
use oudler_records::{Fault, Lang, say, typed_actions};
use thiserror::Error;

use crate::Analysed;

/// What a [`Table`] is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// The person's [`play`](Table::play) or [`undo`](Table::undo).
    Person,
    /// A call of [`play_bot`](Table::play_bot) with the bot of this seat.
    Bot(Seat),
    /// A call of [`next_deal`](Table::next_deal), as this deal is over.
    Over,
}

/// Why a [`Table`] did not do as it was asked. Nothing has changed.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Refusal {
    /// What was typed spells no action.
    #[error(transparent)]
    Spelling(#[from] Fault),
    /// No action was given, and there is none that is forced.
    #[error("No action was given.")]
    Empty,
    /// The next deal must wait until this one is over.
    #[error("The deal is not over.")]
    NotOver,
    /// The next series is of another game.
    #[error("A table keeps to one game.")]
    OtherGame,
    /// This action would come when the person is not to move.
    #[error("Your turn would be over before {0}.")]
    OutOfTurn(String),
    /// This action breaks this rule.
    #[error("Not {0}: {1}.")]
    Illegal(String, &'static str),
}

impl Refusal {
    /// What to tell the person, in `lang`.
    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::OutOfTurn(action) => say!(lang, "{self}", "Votre tour serait fini avant {action}."),
            Self::Illegal(action, reason) => say!(lang, "{self}", "Pas {action} : {reason}."),
            _ => self.to_string(),
        }
    }
}

/// One person's deals with bots in the other seats, as a state machine. It holds no bot and does no I/O.
///
/// ```
/// use oudler_agents::Spec;
/// use oudler_analysis::{Table, Turn};
/// use oudler_engine::barbu::{Barbu, Variant};
/// use oudler_engine::{Kernel, Seat};
///
/// let mut bot = Spec::<Barbu>::parse(Variant::Short, "rule")?.build(Kernel::best());
/// let mut table = Table::new(Barbu::whole_game(Variant::Short, Seat::new(0), 1, 0)?, Seat::new(2))?;
/// loop {
///     match table.turn() {
///         Turn::Person => table.play(&[table.view().legal().first().unwrap()])?,
///         Turn::Bot(_) => table.play_bot(&mut *bot)?,
///         _ => break,
///     }
/// }
/// assert_eq!(table.totals().iter().sum::<i32>(), -80);
/// # Ok::<(), oudler_agents::AgentError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table<G> {
    series: Series<G>,
    person: Seat,
    /// The totals of the series before this one.
    earlier: Scores,
    /// The deal at each of the person's choices, for `undo`.
    choices: Vec<G>,
    /// The actions that had been taken when the person last moved.
    pub(super) seen: usize,
    pub(super) lang: Lang,
}

impl<G: Analysed> Table<G> {
    /// Seats the person at the current deal of `series`. It fails if there is no such seat.
    pub fn new(series: Series<G>, person: Seat) -> Result<Self, DealError> {
        let seats = series.deal().seats();
        let (person, earlier) = (Seat::checked(person.index(), seats)?, Scores::filled(seats, 0));
        let mut table = Self { series, person, earlier, choices: Vec::new(), seen: 0, lang: Lang::English };
        table.skip_formalities();
        Ok(table)
    }

    /// The same table, which reads what is typed in `lang` first, and answers in it.
    #[must_use]
    pub fn lang(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    /// What it is waiting for.
    pub fn turn(&self) -> Turn {
        match self.deal().to_move() {
            Some(seat) if seat == self.person => Turn::Person,
            Some(seat) => Turn::Bot(seat),
            None => Turn::Over,
        }
    }

    /// What the person knows.
    pub fn view(&self) -> View<'_, G> {
        self.deal().view_of(self.person).expect("the person sits at the table")
    }

    /// The current deal with every hand, for its record.
    pub fn deal(&self) -> &G {
        self.series.deal()
    }

    /// The current series, which numbers the deal and knows whether it is the last.
    pub fn series(&self) -> &Series<G> {
        &self.series
    }

    /// Whether there is a choice to [`undo`](Self::undo).
    pub fn can_undo(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Each seat's total over the finished deals.
    pub fn totals(&self) -> Scores {
        let current = self.series.totals();
        Scores::from_fn(current.len(), |seat| self.earlier[seat] + current[seat])
    }

    /// Has `bot` take the turn that the table is waiting for.
    pub fn play_bot(&mut self, bot: &mut dyn Agent<G>) -> Result<(), AgentError> {
        if self.turn() == Turn::Person {
            return Err("it is the person's turn".into());
        }
        let streams = self.series.streams();
        play_turn(self.series.deal_mut(), streams, bot)?;
        self.skip_formalities();
        Ok(())
    }

    /// Takes the person's `actions`, such as a whole discard, unless any is refused. An empty list stands
    /// for a forced action.
    pub fn play(&mut self, actions: &[G::Action]) -> Result<(), Refusal> {
        let (before, forced) = (*self.deal(), self.view().legal().forced());
        let mut deal = before;
        for &action in if actions.is_empty() { forced.as_slice() } else { actions } {
            if deal.to_move() != Some(self.person) {
                return Err(Refusal::OutOfTurn(face::<G>(action, self.lang)));
            }
            deal.play(action)
                .map_err(|rule| Refusal::Illegal(face::<G>(action, self.lang), self.lang.reason(rule)))?;
        }
        if deal == before {
            return Err(Refusal::Empty);
        }
        self.choices.extend(forced.is_none().then_some(before));
        (*self.series.deal_mut(), self.seen) = (deal, before.ply());
        self.skip_formalities();
        Ok(())
    }

    /// [`play`](Self::play)s the actions that the person typed, in any spelling that records allow.
    pub fn play_line(&mut self, line: &str) -> Result<(), Refusal> {
        self.play(&typed_actions::<G>(line, self.view().legal(), self.lang)?)
    }

    /// Goes back to the person's last choice in this deal, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(deal) = self.choices.pop() else { return false };
        (*self.series.deal_mut(), self.seen) = (deal, deal.ply());
        true
    }

    /// Moves on from a finished deal to the next of its series or, after the last, to the `fresh` series.
    pub fn next_deal(&mut self, fresh: impl FnOnce() -> Series<G>) -> Result<(), Refusal> {
        if self.turn() != Turn::Over {
            return Err(Refusal::NotOver);
        }
        if !self.series.advance() {
            let fresh = fresh();
            if G::game_of(fresh.deal().setup()) != G::game_of(self.deal().setup()) {
                return Err(Refusal::OtherGame);
            }
            (self.earlier, self.series) = (self.totals(), fresh);
        }
        (self.choices, self.seen) = (Vec::new(), 0);
        self.skip_formalities();
        Ok(())
    }

    /// Takes the person's forced actions, but no card, so that no trick goes by unseen.
    fn skip_formalities(&mut self) {
        while let Some(action) =
            self.view().legal().forced().filter(|&action| G::card_played(action).is_none())
        {
            self.series.deal_mut().play_unchecked(action);
        }
    }
}
