//! A network's belief. It gives each unseen card's chance of being with each holder, and worlds are drawn by those. With
//! more than one pass it is asked again once some of the cards are placed, which ties the rest to them.

use std::sync::Arc;

use oudler_engine::lanes::indices;
use oudler_engine::{Dice, Kernel, View, Worlds};

use super::encoding::{Encoded, Evidence};
use super::file::Network;
use super::placement::{Chances, Placement};
use super::runner::Runner;
use crate::agent::AgentError;
use crate::evaluator::Belief;

#[derive(Clone)]
pub(crate) struct NetBelief {
    pub(super) runner: Runner,
    passes: usize,
    /// 1 if the other seats are taken to play as the network does, 0 if they are not, and a half if that is unknown.
    pub(super) faith: f32,
    /// What every world of the view starts from.
    start: Option<(Evidence, Placement)>,
    first_chances: Box<Chances>,
    chances: Box<Chances>,
    /// Each world that is being drawn, with its open cards in the order of their placing.
    drafts: Vec<(Placement, [u8; 78])>,
}

impl NetBelief {
    pub(crate) fn new(network: Arc<Network>, kernel: Kernel, passes: usize, faith: f32) -> Self {
        let (runner, chances) = (Runner::new(network, kernel), Box::new(Chances::NONE));
        Self {
            runner,
            passes,
            faith,
            start: None,
            first_chances: chances.clone(),
            chances,
            drafts: Vec::new(),
        }
    }
}

/// The bits of a seat's hand, and of the cards that are neither there nor unseen.
pub(super) fn seen<G: Encoded>(view: &View<'_, G>) -> [u128; 2] {
    [view.hand().bits(), !(view.hand() | view.unseen()).bits()]
}

impl<G: Encoded> Belief<G> for NetBelief {
    fn begin(&mut self, worlds: &Worlds<'_, G>, _: &mut Dice, _: usize) -> Result<(), AgentError> {
        let evidence = G::evidence(worlds.view());
        self.start = Placement::new(worlds, &evidence).map(|placement| (evidence, placement));
        if let Some((evidence, placement)) = &self.start {
            placement.encode::<G>(evidence, seen(worlds.view()), self.faith, &mut self.runner.batch);
            self.runner.run();
            self.first_chances.read::<G>(placement, self.runner.take(&G::BELIEF.part, G::BELIEF.suits.len()));
        }
        Ok(())
    }

    fn draw(
        &mut self,
        worlds: &Worlds<'_, G>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<G>,
    ) -> Result<(), AgentError> {
        let Self { runner, passes, faith, start, first_chances, chances, drafts } = self;
        let Some((evidence, start)) = start else {
            drawn.extend((0..count).map(|_| worlds.draw(dice)));
            return Ok(());
        };
        let (mut order, open, seen) = ([0; _], start.open.count_ones() as usize, seen(worlds.view()));
        order.iter_mut().zip(indices(start.open)).for_each(|(place, card)| *place = card);
        drafts.clear();
        for _ in 0..count {
            dice.shuffle(&mut order[..open]);
            drafts.push((*start, order));
        }
        let passes = open.min(*passes);
        runner.kernel.accelerate(
            #[inline(always)]
            || {
                for pass in 0..passes {
                    if pass > 0 {
                        for (placement, _) in drafts.iter() {
                            placement.encode::<G>(evidence, seen, *faith, &mut runner.batch);
                        }
                        runner.run();
                    }
                    for (placement, order) in drafts.iter_mut() {
                        if pass > 0 {
                            chances.read::<G>(placement, runner.take(&G::BELIEF.part, G::BELIEF.suits.len()));
                        }
                        let cards = &order[open * pass / passes..open * (pass + 1) / passes];
                        placement.draw(cards, if pass > 0 { chances } else { first_chances }, dice);
                    }
                }
            },
        );
        drawn.extend(drafts.iter().map(|(placement, _)| worlds.assemble(&placement.piles(evidence))));
        Ok(())
    }
}
