//! The settings of an analysis.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use oudler_agents::{Playable, Spec};
use oudler_engine::{Kernel, Scoring};
use oudler_records::Lang;

/// Rates actions, as if every seat bid and played as `net`. Its answers depend on its seed, its budget and what the
/// seat to move can see.
///
/// ```
/// use oudler_analysis::{Analyst, Holding};
///
/// let hand = Holding::new("T21 T19 T17 T15 T12 T9 T6 T4 T1 HK HQ H7 H3 CK C10 C9 C5 D2");
/// let analysis = Analyst::new(oudler_engine::Kernel::best()).worlds(200).hand("tarot4".parse()?, &hand)?;
/// assert_eq!(analysis.count, Some(59));
/// assert_ne!(analysis.actions[0].action, "pass");
/// # Ok::<(), oudler_records::Fault>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Analyst {
    pub(crate) kernel: Kernel,
    pub(crate) seed: u64,
    pub(crate) worlds: usize,
    /// Whether `worlds` was asked for, and so holds for any model.
    is_fixed: bool,
    pub(crate) lang: Lang,
    pub(crate) scoring: Scoring,
}

impl Analyst {
    /// How many worlds each action meets with a model that plays them out, unless [`worlds`](Self::worlds) says
    /// otherwise.
    pub const WORLDS: usize = 4000;
    /// The same with a network, whose judgement of a world takes longer and has less luck in it.
    const JUDGED_WORLDS: usize = 512;
    /// The largest budget.
    pub const MOST_WORLDS: usize = 1_000_000;

    /// An analyst with seed 1 and the default budget.
    pub fn new(kernel: Kernel) -> Self {
        let (worlds, lang, scoring) = (Self::JUDGED_WORLDS, Lang::English, Scoring::USUAL);
        Self { kernel, seed: 1, worlds, is_fixed: false, lang, scoring }
    }

    /// The same with another seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same with this many worlds for each action, from 1 to [`MOST_WORLDS`](Self::MOST_WORLDS).
    #[must_use]
    pub fn worlds(self, worlds: usize) -> Self {
        Self { worlds: worlds.clamp(1, Self::MOST_WORLDS), is_fixed: true, ..self }
    }

    /// The same, reading a [`Holding`](crate::Holding) in `lang` first, and with findings that display in it.
    #[must_use]
    pub fn lang(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    /// The same, with a [`Holding`](crate::Holding) played for these scores. A view or a deal has its own.
    #[must_use]
    pub fn scoring(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    /// The same, with every seat taken to bid and play by the policy of `bot`. A search's policy is its
    /// network if it has `value=net`, and otherwise that of `rule`, with the search's own thresholds and weights.
    pub fn assuming<G: Playable>(self, bot: Spec<G>) -> Assuming<G> {
        let worlds = if self.is_fixed || bot.is_learned() { self.worlds } else { Self::WORLDS };
        Assuming { analyst: Self { worlds, ..self }, bot: bot.thorough(), stop: Arc::default() }
    }

    /// The same with the default model.
    #[doc(hidden)]
    pub fn assuming_net<G: Playable>(self, variant: G::Variant) -> Assuming<G> {
        self.assuming(Spec::parse(variant, "net").expect("`net` plays every game that is analysed"))
    }
}

/// An [`Analyst`] of one game, with its own model of the seats.
#[derive(Clone, Debug)]
pub struct Assuming<G: Playable> {
    pub(crate) analyst: Analyst,
    pub(crate) bot: Spec<G>,
    pub(crate) stop: Arc<AtomicBool>,
}

impl<G: Playable> Assuming<G> {
    /// The same, but once `flag` is set it soon returns, with findings that mean nothing.
    #[doc(hidden)]
    #[must_use]
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: flag, ..self }
    }
}
