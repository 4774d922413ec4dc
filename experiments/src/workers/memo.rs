//! Making each of a search's decisions once.
//!
//! The tables of a sample have the same cards and seeds, so a bot meets the same views again until they part. Those
//! early decisions are a search's dearest.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use oudler_agents::{Agent, AgentError};
use oudler_engine::{Action, Game, View};

/// Room for a sample of a large league. An entry that is pushed out costs only time.
const ENTRIES: usize = 1 << 17;

/// A transposition table of decisions that all threads share: each entry is a key and the code of its action.
pub(super) struct Memo(Box<[Entry]>);

type Entry = Mutex<Option<(u64, u8)>>;

impl Memo {
    pub(super) fn new() -> Arc<Self> {
        Arc::new(Self((0..ENTRIES).map(|_| Mutex::new(None)).collect()))
    }
}

/// A built-in search that looks in the memo first.
pub(super) struct Memoized<G> {
    pub(super) agent: Box<dyn Agent<G>>,
    pub(super) entrant: usize,
    pub(super) memo: Arc<Memo>,
}

impl<G: Game> Agent<G> for Memoized<G> {
    fn act(&mut self, view: &View<'_, G>, seed: u64) -> Result<G::Action, AgentError> {
        // The seed stands for the cards, the seat and the ply.
        let mut hasher = DefaultHasher::new();
        (self.entrant, seed, view.setup()).hash(&mut hasher);
        view.history().for_each(|(_, action)| hasher.write_u8(action.code()));
        let key = hasher.finish();
        // The place takes other bits than the key's, so that all 64 of those guard against a false match.
        hasher.write_u8(0);
        let entry = &self.memo.0[hasher.finish() as usize % ENTRIES];
        let known = entry.lock().ok().and_then(|entry| entry.filter(|&(known, _)| known == key));
        if let Some(action) = known.and_then(|(_, code)| G::Action::from_code(code)) {
            return Ok(action);
        }
        let action = self.agent.act(view, seed)?;
        entry.lock().iter_mut().for_each(|entry| **entry = Some((key, action.code())));
        Ok(action)
    }

    fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.agent.stop_on(flag);
    }
}
