//! Making each of a search's decisions once.
//!
//! The tables of a sample have the same cards and seeds, so a bot meets the same views again until they part. Those
//! early decisions are a search's dearest.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use oudler_agents::{Agent, AgentError};
use oudler_engine::{Action, Game, View};

use super::meter::Spent;

/// Room for a sample of a large league. An entry that is pushed out costs only time.
const ENTRIES: usize = 1 << 17;

/// A transposition table of decisions that all threads share: each entry is a key, the code of its action and the
/// nanoseconds that it took.
pub(super) struct Memo(Box<[Entry]>);

type Entry = Mutex<Option<(u64, u8, f32)>>;

impl Memo {
    /// A table with room, or with none if no bot `searches`.
    pub(super) fn new(searches: bool) -> Arc<Self> {
        Arc::new(Self((0..if searches { ENTRIES } else { 0 }).map(|_| Mutex::new(None)).collect()))
    }
}

/// A built-in search that looks in the memo first. A decision that it finds there is charged at what it once cost.
pub(super) struct Memoized<G> {
    agent: Box<dyn Agent<G>>,
    /// It has had the search's spec, so that the same search in another entrant shares its decisions.
    hasher: DefaultHasher,
    memo: Arc<Memo>,
    spent: Spent,
}

impl<G> Memoized<G> {
    pub(super) fn new(agent: Box<dyn Agent<G>>, spec: &str, memo: &Arc<Memo>, spent: Spent) -> Self {
        let mut hasher = DefaultHasher::new();
        spec.hash(&mut hasher);
        Self { agent, hasher, memo: Arc::clone(memo), spent }
    }
}

impl<G: Game> Agent<G> for Memoized<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        // The seed stands for the cards, the seat and the ply.
        let mut hasher = self.hasher.clone();
        (seed, view.setup()).hash(&mut hasher);
        view.history().for_each(|(_, action)| hasher.write_u8(action.code()));
        let key = hasher.finish();
        // The place takes other bits than the key's, so that all 64 of those guard against a false match.
        hasher.write_u8(0);
        let entry = &self.memo.0[hasher.finish() as usize % ENTRIES];
        let known = entry.lock().ok().and_then(|entry| entry.filter(|&(known, ..)| known == key));
        if let Some((action, cost)) =
            known.and_then(|(_, code, cost)| Some((G::Action::from_code(code)?, cost)))
        {
            self.spent.add(cost as u64);
            return Ok(action);
        }
        let (before, action) = (self.spent.get(), self.agent.act(view, seed)?);
        let cost = (self.spent.get() - before) as f32;
        entry.lock().iter_mut().for_each(|entry| **entry = Some((key, action.code(), cost)));
        Ok(action)
    }
}
