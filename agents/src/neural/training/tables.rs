//! The tables of self-play, and who sits at them.

use oudler_engine::{BySeat, Kernel, Stage};

use super::labeller::{Labeller, Samples, perturbed};
use super::settings::Settings;
use crate::heuristic::LinearPolicy;
use crate::neural::encoding::{Encoded, Origin};
use crate::neural::policy::{NetPolicy, highest};
use crate::neural::shipped::Networks;

/// The deals that are played side by side.
const TABLES: usize = 256;
/// New tables all stand at the same point of a deal, and take this many turns to drift apart.
const WARM_UP: usize = 300;

/// A source of samples in any game.
pub trait SelfPlay: Send + Sync {
    /// Plays by the network of this file from now on.
    fn set_network(&mut self, file: &[u8]) -> Result<(), String>;

    /// Plays on until about `count` choices are labelled, and gives each part's samples.
    fn samples(&mut self, count: usize) -> Vec<Samples>;
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Style {
    #[default]
    Greedy,
    Exploring,
    /// By its place among the teachers.
    Rule(usize),
}

#[derive(Clone, Copy)]
struct Table<G> {
    deal: G,
    origin: Origin,
    styles: BySeat<Style>,
    is_pure: bool,
}

pub(crate) struct Tables<G: Encoded> {
    networks: &'static Networks,
    setup: G::Setup,
    teachers: Vec<LinearPolicy<G>>,
    tables: Vec<Table<G>>,
    policy: NetPolicy<G>,
    labeller: Labeller<G>,
}

impl<G: Encoded> Tables<G> {
    pub(crate) fn new(
        networks: &'static Networks,
        setup: G::Setup,
        teachers: Vec<LinearPolicy<G>>,
        file: &[u8],
        settings: Settings,
        seed: u64,
    ) -> Result<Self, String> {
        settings.check()?;
        let (network, kernel) = (networks.parse(file)?, Kernel::best());
        let labeller = Labeller::new(&network, kernel, settings, seed);
        Ok(Self {
            networks,
            setup,
            teachers,
            tables: Vec::new(),
            policy: NetPolicy::new(network, kernel),
            labeller,
        })
    }

    fn new_table(&mut self) -> Table<G> {
        let Labeller { dice, settings, .. } = &mut self.labeller;
        let (deal, origin) = G::practice(self.setup, dice);
        let is_pure = origin == Origin::Shuffled && dice.unit() < settings.pure;
        let style = |_| match dice.unit() {
            _ if is_pure => Style::Greedy,
            lot if lot < settings.rule => Style::Rule(dice.below(self.teachers.len() as u32) as usize),
            _ => Style::Exploring,
        };
        Table { deal, origin, styles: BySeat::from_fn(deal.seats(), style), is_pure }
    }

    /// Takes a turn that is not forced at each table, and returns how many of them it labels.
    fn turn(&mut self, labels: bool) -> usize {
        for place in 0..TABLES {
            if place == self.tables.len() {
                let table = self.new_table();
                self.tables.push(table);
            }
            loop {
                let legal = self.tables[place].deal.legal();
                match legal.forced() {
                    Some(forced) => self.tables[place].deal.play_unchecked(forced),
                    None if legal.is_empty() => self.tables[place] = self.new_table(),
                    None => break,
                }
            }
        }
        let views: Vec<_> = self.tables.iter().filter_map(|table| table.deal.view()).collect();
        self.policy.consider(&views);
        let mut chosen = Vec::with_capacity(TABLES);
        for (table, view) in self.tables.iter().zip(&views) {
            let (actions, gains) = self.policy.answer();
            let noise = self.labeller.settings.noise[usize::from(view.is_card_play())] as f32;
            // A stacked hand is no fair sample of what the other bidders are up against.
            if labels
                && !matches!(table.origin, Origin::Stacked(seat) if seat != view.seat() && view.stage() == Stage::Bid)
            {
                self.labeller.visit(&table.deal, table.origin, table.is_pure, view, (actions, gains));
            }
            chosen.push(match table.styles[view.seat()] {
                Style::Greedy => actions[highest(gains)],
                Style::Exploring => actions[highest(&perturbed(gains, noise, &mut self.labeller.dice))],
                Style::Rule(teacher) => self.teachers[teacher].0.choose(view),
            });
        }
        self.tables.iter_mut().zip(chosen).for_each(|(table, action)| table.deal.play_unchecked(action));
        (0..2).map(|stage| self.labeller.judge(stage)).sum()
    }
}

impl<G: Encoded> SelfPlay for Tables<G> {
    fn set_network(&mut self, file: &[u8]) -> Result<(), String> {
        let network = self.networks.parse(file)?;
        self.labeller.set_network(&network);
        self.policy.runner.network = network;
        Ok(())
    }

    fn samples(&mut self, count: usize) -> Vec<Samples> {
        if self.tables.is_empty() {
            for _ in 0..WARM_UP {
                self.turn(false);
            }
        }
        let mut labelled = 0;
        while labelled < count {
            labelled += self.turn(true);
        }
        self.labeller.take()
    }
}
