//! The solver as a value for Tarot's endings.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_engine::tarot::Tarot;
use oudler_engine::{BySeat, View};

use crate::agent::AgentError;
use crate::evaluator::Value;
use crate::search::{Solver, shares};

/// The exact value of a world once few tricks are left, and until then another value.
pub(crate) struct Endgame<V> {
    /// The most tricks left at which endings are solved.
    pub(crate) tricks: usize,
    pub(crate) solver: Solver<Tarot>,
    pub(crate) earlier: V,
}

impl<V: Value<Tarot>> Value<Tarot> for Endgame<V> {
    fn evaluate(
        &mut self,
        root: &View<'_, Tarot>,
        deals: &mut [Tarot],
        seeds: &[u32],
        values: &mut [BySeat<f32>],
    ) -> Result<(), AgentError> {
        if root.tricks_left() > self.tricks {
            return self.earlier.evaluate(root, deals, seeds, values);
        }
        for (deal, value) in deals.iter().zip(values) {
            let (shares, miseres, seat) = (shares(deal), deal.miseres(), root.seat());
            let each = (self.solver.solve(deal, seat) - miseres[seat]) / shares[seat];
            *value = BySeat::from_fn(shares.len(), |seat| (shares[seat] * each + miseres[seat]) as f32);
        }
        Ok(())
    }

    fn stop_on(&mut self, flag: Arc<AtomicBool>) {
        self.solver.stop = Some(flag);
    }
}
