//! The fixed deals that are timed, and the ways of playing them.

use std::sync::Arc;

use oudler_agents::Spec;
use oudler_engine::{Dice, Game, Kernel, Seat, Streams};

use crate::schedule::{Counted, Deals, Schedule};
use crate::workers::{Machine, Players};

/// Deals as `rule` bids them, in every seat.
pub(super) struct Dealer<G: Counted> {
    schedule: Schedule<G>,
    players: Players<G>,
}

pub(super) fn spec<G: Counted>(variant: G::Variant, text: &str) -> Spec<G> {
    Spec::parse(variant, text).expect("the benchmark names only built-in bots")
}

/// The cards in all hands.
pub(super) fn held<G: Game>(deal: &G) -> usize {
    Seat::all(deal.seats()).map(|seat| deal.hand(seat).len()).sum()
}

/// How `deal` ends when it is played at random.
pub(super) fn play_at_random<G: Game>(deal: &G, dice: &mut Dice, kernel: Kernel) -> G {
    kernel.accelerate(
        #[inline(always)]
        || {
            let (mut deal, mut own) = (*deal, dice.clone());
            while let Some(action) = deal.legal().choose(&mut own) {
                deal.play_unchecked(action);
            }
            *dice = own;
            deal
        },
    )
}

impl<G: Counted> Dealer<G> {
    pub(super) fn new(variant: G::Variant, kernel: Kernel) -> Self {
        let machine = Machine { kernel, ..Machine::default() };
        Self {
            schedule: Schedule::new(Deals::new(variant, 1).into(), 1, Vec::new()),
            players: Players::new(&[spec::<G>(variant, "rule").into()], machine, &Arc::default()),
        }
    }

    /// Self-plays whole samples from number `first`, `count` deals in all, and shows `each` those that were
    /// played, not void or passed out. Returns how many those are.
    pub(super) fn play(&mut self, first: u64, count: usize, mut each: impl FnMut(&G, Streams)) -> usize {
        let (samples, mut played) = (first..first + (count as u64).div_ceil(self.schedule.span()), 0);
        let finished = self.players.play(&self.schedule, samples, &mut |place, _, deal| {
            if deal.ply() > deal.seats() {
                each(deal, place.streams);
                played += 1;
            }
        });
        finished.expect("rule always answers with a legal action");
        played
    }

    /// The played ones among `count` deals, each stopped at the first choice in its play at which `stop` holds. That
    /// is given the cards held at the first lead and now.
    pub(super) fn positions(&mut self, count: usize, stop: impl Fn(usize, usize) -> bool) -> Vec<G> {
        let mut positions = Vec::new();
        self.play(0, count, |finished, _| {
            let (mut deal, mut at_first_lead) = (finished.start(), None);
            for (_, action) in finished.history() {
                if let Some(view) = deal.view().filter(|view| view.is_card_play()) {
                    let at_first_lead = *at_first_lead.get_or_insert(held(&deal));
                    if view.legal().len() > 1 && stop(at_first_lead, held(&deal)) {
                        positions.push(deal);
                        return;
                    }
                }
                deal.play_unchecked(action);
            }
        });
        positions
    }

    /// The mean number of cards that `rule` plays in a deal.
    pub(super) fn cards_per_deal(&mut self, count: usize) -> f64 {
        let mut cards = 0;
        let deals = self.play(0, count, |deal, _| cards += held(&deal.start()) - held(deal));
        cards as f64 / deals as f64
    }
}
