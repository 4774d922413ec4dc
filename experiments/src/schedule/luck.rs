//! A control variate for the luck that duplicate play does not cancel, in the manner of AIVAT.
//!
//! Until a seat first acts, nothing that has happened depends on its cards. So whoever the bots are, the hands of such
//! seats and the chien are as likely to lie in any other way. Where a table departs from `rule`, the *luck* is what that
//! gains on the real cards, less what it gains when those are dealt again, with `rule` playing on. Its mean is zero.

use std::collections::HashMap;

use oudler_agents::{Agent, Simulator, Spec, decide};
use oudler_engine::{Action, BySeat, Dice, Kernel, Scores, Seat, Set, Streams};

use super::Counted;

/// The redeals behind each departure, and so the units of luck in a point.
pub(super) const REDEALS: usize = 15;

pub(super) struct Luck<G: Counted> {
    rule: Box<dyn Agent<G>>,
    simulator: Simulator<G>,
    /// By deal, setup and actions, the departures of the sample at hand, which its tables share.
    known: HashMap<(u64, G::Setup, Vec<u8>), Scores>,
}

impl<G: Counted> Luck<G> {
    /// It is `None` in a game with no `rule`.
    pub(super) fn new(variant: G::Variant) -> Option<Self> {
        let (rule, kernel) = (Spec::parse(variant, "rule").ok()?, Kernel::best());
        Some(Self {
            rule: rule.build(kernel),
            simulator: Simulator::new(&rule, kernel),
            known: HashMap::new(),
        })
    }

    pub(super) fn end_sample(&mut self) {
        self.known.clear();
    }

    /// The luck of `seat` in deal `number`, which began as `dealt` and has `ended`.
    pub(super) fn of(&mut self, seat: Seat, (number, streams): (u64, Streams), dealt: &G, ended: &G) -> i32 {
        // An imposed bid depends on every hand.
        if dealt.ply() > 0 {
            return 0;
        }
        let (mut deal, mut luck, mut codes) = (ended.start(), 0, Vec::new());
        let mut is_silent = BySeat::filled(deal.seats(), true);
        let has_chien = G::dealt_hand_size(deal.setup()) * deal.seats() < G::deck_of(deal.setup()).len();
        for (mover, action) in ended.history() {
            is_silent[mover] = false;
            codes.push(action.code());
            if is_silent.iter().filter(|&&it| it).count() + usize::from(has_chien) < 2 {
                break;
            }
            let usual = deal.view().and_then(|view| decide(&mut *self.rule, &view, 0).ok()).unwrap_or(action);
            if usual != action {
                // No seat decides at a ply this high, so the stream is the redeals' own.
                let dice = Dice::new(streams.decision(mover, 2000 + deal.ply()));
                let departure = || departure(&self.simulator, &deal, is_silent, [action, usual], dice);
                luck +=
                    self.known.entry((number, deal.setup(), codes.clone())).or_insert_with(departure)[seat];
            }
            deal.play_unchecked(action);
        }
        luck
    }
}

/// Each seat's luck when the first of `actions` is taken in `deal`, and not the second.
fn departure<G: Counted>(
    simulator: &Simulator<G>,
    deal: &G,
    is_silent: BySeat<bool>,
    actions: [G::Action; 2],
    mut dice: Dice,
) -> Scores {
    let worlds = [*deal]
        .into_iter()
        .chain(std::iter::repeat_with(|| redeal(deal, is_silent, &mut dice)).flatten().take(REDEALS));
    let after = |mut world: G, action| {
        world.play_unchecked(action);
        world
    };
    let mut deals: Vec<_> = worlds.flat_map(|world| actions.map(|action| after(world, action))).collect();
    let mut scores = [Scores::default(); 2 * (1 + REDEALS)];
    simulator.play_out(&mut deals, &[0; 2 * (1 + REDEALS)], &mut scores);
    Scores::from_fn(deal.seats(), |seat| {
        let gains = scores.chunks(2).map(|pair| pair[0][seat] - pair[1][seat]);
        gains.map(|gain| scores[0][seat] - scores[1][seat] - gain).sum()
    })
}

/// The same position with the silent seats' hands and the chien dealt again, unless those cards void the deal.
fn redeal<G: Counted>(deal: &G, is_silent: BySeat<bool>, dice: &mut Dice) -> Option<G> {
    let (start, setup) = (deal.start(), deal.setup());
    let kept =
        BySeat::from_fn(deal.seats(), |seat| if is_silent[seat] { Set::EMPTY } else { start.hand(seat) });
    let mut cards: Vec<_> = kept.iter().fold(G::deck_of(setup), |rest, &hand| rest - hand).iter().collect();
    dice.shuffle(&mut cards);
    let mut fresh = cards.chunks(G::dealt_hand_size(setup)).map(|hand| hand.iter().copied().collect());
    let hands = BySeat::from_fn(deal.seats(), |seat| {
        if is_silent[seat] { fresh.next().unwrap_or_default() } else { kept[seat] }
    });
    let mut world = G::from_hands(setup, &hands).ok()?;
    deal.history().try_for_each(|(_, action)| world.play(action)).ok()?;
    (world.to_move() == deal.to_move()).then_some(world)
}
