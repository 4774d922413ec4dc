//! The fixed deals that are timed, and the ways of playing them.

use std::ops::ControlFlow;

use oudler_agents::{Agent, Spec};
use oudler_engine::{BySeat, Dice, Game, Kernel, Seat, Streams};

use crate::run::{Counted, Deals, play_table};

/// Deals as `rule` bids them, in every seat.
pub(super) struct Dealer<G: Counted> {
    deals: Deals<G>,
    rule: [Box<dyn Agent<G>>; 1],
    kernel: Kernel,
}

pub(super) fn spec<G: Counted>(variant: G::Variant, text: &str) -> Spec<G> {
    Spec::parse(variant, text).expect("the benchmark names only built-in bots")
}

/// The cards in all hands.
pub(super) fn held<G: Game>(deal: &G) -> usize {
    Seat::all(deal.seats()).map(|seat| deal.hand(seat).len()).sum()
}

pub(super) fn play_at_random<G: Game>(deal: &mut G, dice: &mut Dice, kernel: Kernel) {
    kernel.accelerate(
        #[inline(always)]
        || {
            while let Some(action) = deal.legal().choose(dice) {
                deal.play_unchecked(action);
            }
        },
    );
}

impl<G: Counted> Dealer<G> {
    pub(super) fn new(variant: G::Variant, kernel: Kernel) -> Self {
        Self { deals: Deals::new(variant, 1), rule: [spec(variant, "rule").build(kernel)], kernel }
    }

    /// Plays whole games from number `first` until `count` deals were played, not void or passed out,
    /// and shows `each` of those as it ended.
    pub(super) fn play(&mut self, first: u64, count: usize, mut each: impl FnMut(&G, Streams)) -> usize {
        let (mut played, mut game) = (0, first);
        while played < count {
            let (mut deal, mut streams) = self.deals.open(game);
            for step in 1..=self.deals.span() {
                let seating = BySeat::filled(deal.seats(), 0);
                let finished = play_table(&mut deal, streams, self.kernel, &mut self.rule, seating, |_| {
                    ControlFlow::Continue(())
                });
                finished.expect("rule always answers with a legal action");
                if deal.ply() > deal.seats() {
                    each(&deal, streams);
                    played += 1;
                }
                if step < self.deals.span() {
                    (deal, streams) = self.deals.follow(game, step, &deal);
                }
            }
            game += 1;
        }
        played
    }

    /// About `count` deals, each stopped at the first choice in its play at which `stop` holds. That
    /// is given the cards held at the first lead and now.
    pub(super) fn positions(&mut self, count: usize, stop: impl Fn(usize, usize) -> bool) -> Vec<G> {
        let mut positions = Vec::new();
        self.play(0, count, |finished, _| {
            let (mut deal, mut at_first_lead) = (finished.start(), None);
            for (_, action) in finished.history() {
                if let Some(view) = deal.view().filter(|view| view.phase_name() == "play") {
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
