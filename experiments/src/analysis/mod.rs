//! What each action is worth. The unseen cards are dealt in many ways, and every action meets the same
//! of these worlds and the same dice, with `best`'s rollouts playing on in every seat.

mod findings;
mod holding;
mod insight;
mod review;
mod trial;

use oudler_engine::{Kernel, Seat, View};

pub use findings::{Analysis, Rating, Whereabouts};
pub use holding::Holding;
pub(crate) use holding::{imagine, pile, view};
pub use insight::Analysed;
pub(crate) use insight::Insight;
pub use review::{Mistake, Review};
pub(crate) use trial::{Bench, Trial, ratings};

use crate::record::Fault;
use crate::{AnyGame, with_game};

/// Rates actions. Its answers depend on its seed, its budget and what the seat to move can see.
///
/// ```
/// use oudler::analysis::{Analyst, Holding};
///
/// let hand = Holding::new("T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2");
/// let analysis = Analyst::new(oudler::engine::Kernel::best()).worlds(200).hand("tarot4".parse()?, &hand)?;
/// assert_eq!(analysis.count, Some(59));
/// assert_ne!(analysis.actions[0].action, "pass");
/// # Ok::<(), oudler::record::Fault>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Analyst {
    kernel: Kernel,
    seed: u64,
    worlds: usize,
}

impl Analyst {
    /// How many worlds each action meets, unless [`worlds`](Self::worlds) says otherwise.
    pub const WORLDS: usize = 4000;
    /// The largest budget.
    pub const MOST_WORLDS: usize = 1_000_000;

    /// An analyst with seed 1 and the default budget.
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, seed: 1, worlds: Self::WORLDS }
    }

    /// The same with other dice.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same with this many worlds for each action, from 1 to [`MOST_WORLDS`](Self::MOST_WORLDS).
    #[must_use]
    pub fn worlds(self, worlds: usize) -> Self {
        Self { worlds: worlds.clamp(1, Self::MOST_WORLDS), ..self }
    }

    /// Every legal action of a view, and where its unseen key cards lie.
    pub fn position<G: Analysed>(&self, view: &View<'_, G>) -> Analysis {
        let mut bench = Bench::new(self, *view);
        let actions = ratings(bench.measure(&bench.actions()), true);
        let finalists = bench.finalists(G::plans(view));
        let plans = ratings(bench.measure(&finalists), true);
        Analysis { actions, plans, cards: bench.whereabouts(), ..self.blank(view) }
    }

    /// What to do with a hand whose deal has only just begun.
    pub fn hand(&self, game: AnyGame, holding: &Holding) -> Result<Analysis, Fault> {
        with_game!(game, |G, variant| G::appraise(self, variant, holding))
    }

    /// The costliest decisions, of one seat or of all, between the [positions](crate::record::Record::positions)
    /// of a deal. Each is judged by what its seat could see.
    pub fn review<G: Analysed>(&self, positions: &[G], seat: Option<Seat>) -> Review {
        review::review(self, positions, seat)
    }

    /// An analysis of `view` with nothing rated yet.
    pub(crate) fn blank<G: Analysed>(&self, view: &View<'_, G>) -> Analysis {
        Analysis {
            game: G::game_of(G::setup_of(view)).name(),
            seed: self.seed,
            worlds: self.worlds,
            seat: view.seat().index(),
            phase: view.phase_name(),
            hand: view.hand().iter().map(|card| card.to_string()).collect(),
            count: G::hand_count(view),
            actions: Vec::new(),
            plans: Vec::new(),
            cards: Vec::new(),
            scene: findings::scene(view),
            plans_title: G::PLANS,
        }
    }
}
