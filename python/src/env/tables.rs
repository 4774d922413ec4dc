//! All the tables of a vector environment, and the arrays that they fill.

use numpy::{PyArray, PyArrayMethods};
use oudler::AnyDeal;
use oudler::agents::Agent;
use oudler::engine::{ActionSet, Kernel};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use super::table::{Plan, Table};
use super::workers::Workers;
use crate::arrays::{Positions, Rows, front};
use crate::family::Family;
use crate::input;

/// An `oudler.Step`.
type Step = Py<PyAny>;

/// [`Tables`] of any game.
pub(super) trait AnyTables: Send {
    fn reset(&mut self, py: Python<'_>, seed: Option<u64>, deals: Option<&[AnyDeal]>) -> PyResult<Step>;
    fn step(&mut self, py: Python<'_>, indices: &[i64]) -> PyResult<Step>;
    fn deal(&self, table: usize) -> PyResult<AnyDeal>;
}

pub(super) struct Tables<G: Family> {
    pub(super) plan: Plan<G>,
    pub(super) workers: Workers<Vec<Box<dyn Agent<G>>>>,
    pub(super) with_hidden: bool,
    /// None before the first reset, and after a failure.
    pub(super) tables: Vec<Table<G>>,
    /// The actions open at each. They lie apart, so that one thread can check them all and touch no table.
    pub(super) legal: Vec<ActionSet<G::Action>>,
}

impl<G: Family> AnyTables for Tables<G> {
    fn reset(&mut self, py: Python<'_>, seed: Option<u64>, deals: Option<&[AnyDeal]>) -> PyResult<Step> {
        let playable = |(table, deal): (usize, &AnyDeal)| match deal.to_move() {
            Some(_) => G::matching(deal, self.plan.deals.variant().into()),
            None => Err(PyValueError::new_err(format!("the deal for table {table} is over"))),
        };
        let given: Vec<G> =
            deals.unwrap_or_default().iter().enumerate().map(playable).collect::<PyResult<_>>()?;
        if let Some(seed) = seed {
            self.plan.deals = self.plan.deals.with_seed(seed);
            self.tables.clear();
        }
        let sample = |table: usize| self.tables.get(table).map_or(table as u64, |table| table.next);
        self.tables = (0..self.plan.tables)
            .map(|table| Table::new(&self.plan, sample(table), given.get(table).copied()))
            .collect();
        self.advance(py, &[])
    }

    fn step(&mut self, py: Python<'_>, indices: &[i64]) -> PyResult<Step> {
        let known = G::layout(self.table(0)?.deal().setup()).actions();
        let mut actions = Vec::with_capacity(indices.len());
        for (table, (&index, legal)) in indices.iter().zip(&self.legal).enumerate() {
            match usize::try_from(index).ok().and_then(|index| known.get(index)) {
                Some(&action) if legal.contains(action) => actions.push(action),
                _ => {
                    let mut deal = *self.tables[table].deal();
                    let played = input::indexed(known, index.into())
                        .and_then(|action| input::play(py, &mut deal, action));
                    let error = played.expect_err("the action is not legal");
                    error.add_note(py, format!("This was at table {table}. No table has moved."))?;
                    return Err(error);
                }
            }
        }
        self.advance(py, &actions)
    }

    fn deal(&self, table: usize) -> PyResult<AnyDeal> {
        Ok((*self.table(table)?.deal()).into())
    }
}

impl<G: Family> Tables<G> {
    fn table(&self, number: usize) -> PyResult<&Table<G>> {
        self.tables
            .get(number)
            .ok_or_else(|| PyRuntimeError::new_err("the tables have no deals: call reset() first"))
    }

    /// Takes an action at each table, or none at any, and fills the arrays.
    fn advance(&mut self, py: Python<'_>, actions: &[G::Action]) -> PyResult<Step> {
        let (plan, count, seats, kernel) =
            (&self.plan, self.plan.tables, self.plan.agents.len(), Kernel::best());
        let (seat, done) = (PyArray::zeros(py, count, false), PyArray::zeros(py, count, false));
        let (rewards, layout) =
            (PyArray::zeros(py, [count, seats], false), G::layout(self.tables[0].deal().setup()));
        let filled = Positions::new(py, layout, (count, self.with_hidden), |mut rows| {
            let (mut seat, mut done, mut rewards) = (seat.readwrite(), done.readwrite(), rewards.readwrite());
            let (mut seat, mut done, mut rewards) =
                (seat.as_slice_mut()?, done.as_slice_mut()?, rewards.as_slice_mut()?);
            let (size, mut legal) = (count.div_ceil(16 * self.workers.len()), &mut self.legal[..]);
            let jobs = self.tables.chunks_mut(size).enumerate().map(|(job, tables)| Job {
                actions: actions.get(job * size..).unwrap_or_default(),
                rows: rows.take(tables.len()),
                legal: front(&mut legal, tables.len()),
                seat: front(&mut seat, tables.len()),
                done: front(&mut done, tables.len()),
                rewards: front(&mut rewards, tables.len() * seats),
                tables,
            });
            py.detach(|| {
                self.workers.share(jobs, |agents, job| {
                    kernel.accelerate(
                        #[inline(always)]
                        || job.run(plan, agents),
                    )
                })
            })
        });
        let (Positions { observation, mask, hidden }, ()) = filled.inspect_err(|_| self.tables.clear())?;
        static STEP: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        Ok(STEP
            .import(py, "oudler", "Step")?
            .call1((observation, mask, seat, rewards, done, hidden))?
            .unbind())
    }
}

/// Some tables in a row, their actions, and their rows of each array.
struct Job<'a, G: Family> {
    tables: &'a mut [Table<G>],
    actions: &'a [G::Action],
    rows: Rows<'a, G>,
    legal: &'a mut [ActionSet<G::Action>],
    seat: &'a mut [i64],
    done: &'a mut [bool],
    rewards: &'a mut [f32],
}

impl<G: Family> Job<'_, G> {
    #[inline(always)]
    fn run(mut self, plan: &Plan<G>, agents: &mut [Box<dyn Agent<G>>]) -> PyResult<()> {
        let rewards = self.rewards.chunks_exact_mut(plan.agents.len());
        for (n, (table, rewards)) in self.tables.iter_mut().zip(rewards).enumerate() {
            self.done[n] = table.step(plan, agents, self.actions.get(n).copied(), rewards)?;
            let (seat, legal) = table.show(&mut self.rows);
            (self.seat[n], self.legal[n]) = (seat.index() as i64, legal);
        }
        Ok(())
    }
}
