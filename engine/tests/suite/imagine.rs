//! Rebuilding a position from what one seat was told.

use oudler_engine::{Action, DealError, Dice, Game, Seat, Set, tarot};

use crate::subject::{Subject, Tarot, all_positions, hands};

crate::for_every_game!(imagine_rebuilds_the_view, imagine_accepts_only_what_could_have_happened);

struct Claim<G: Game> {
    history: Vec<G::Action>,
    hand: Set<G::Card>,
    shown: Set<G::Card>,
}

impl<G: Subject> Claim<G> {
    fn of(deal: &G) -> Option<Self> {
        let view = deal.view()?;
        let history = view.history().map(|(_, action)| action).collect();
        Some(Self { history, hand: view.hand(), shown: G::shown(&view) })
    }

    fn imagine(&self, setup: G::Setup) -> Result<G, DealError> {
        G::imagine(setup, &self.history, self.hand, self.shown)
    }

    fn corrupt(&mut self, actions: &[G::Action], dice: &mut Dice) {
        let mut pick = |n: usize| dice.below(n as u32) as usize;
        let (kind, any) = (pick(9), actions[pick(actions.len())]);
        let (i, j) = (pick(self.history.len()), pick(self.history.len()));
        let card = Set::from_bits(u128::MAX).choose(dice).unwrap();
        let swapped =
            |set: Set<G::Card>, dice| set.choose(dice).map_or(set, |old| set.without(old)).with(card);
        match kind {
            0 => self.hand = self.hand.with(card),
            1 => self.hand = swapped(self.hand, dice),
            2 => self.shown = swapped(self.shown, dice),
            3 => self.history.insert(i, any),
            _ if self.history.is_empty() => self.hand = Set::EMPTY,
            4 => self.history[i] = any,
            5 => self.history[i] = self.history[j],
            6 => self.history.swap(i, j),
            7 => drop(self.history.remove(i)),
            _ => self.history.extend(self.history[i..].repeat(4)),
        }
    }
}

fn imagine_rebuilds_the_view<G: Subject>(game: &str) {
    for position in all_positions::<G>(game) {
        let Some(claim) = Claim::of(&position) else { continue };
        assert_eq!(claim.imagine(position.setup()).unwrap().view(), position.view());
    }
}

fn imagine_accepts_only_what_could_have_happened<G: Subject>(game: &str) {
    let (mut dice, actions) = (Dice::new(4), G::Action::all().collect::<Vec<_>>());
    let (mut accepted, mut refused) = (0, 0);
    for position in all_positions::<G>(game) {
        let Some(mut claim) = Claim::of(&position) else { continue };
        for _ in 0..2 {
            claim.corrupt(&actions, &mut dice);
            let Ok(world) = claim.imagine(position.setup()) else {
                refused += 1;
                continue;
            };
            // A changed claim may still be true of some other deal, and then this must be one.
            let mut replay = G::from_hands(world.setup(), &hands(&world.start())).unwrap();
            if !replay.is_void() {
                world.history().for_each(|(_, action)| replay.play(action).unwrap());
                let told = Claim::of(&replay).unwrap();
                assert_eq!((&told.history, told.hand, told.shown), (&claim.history, claim.hand, claim.shown));
                accepted += 1;
            }
        }
    }
    assert!(refused > 2 * accepted && accepted > 0, "{refused} refused, {accepted} accepted");
}

#[test]
fn a_card_discarded_twice_is_impossible() {
    let setup = tarot::Setup::new(tarot::Variant::FOUR, Seat::new(3)).unwrap();
    let said =
        "garde pass pass pass discard:S1 discard:S1 discard:S2 discard:S3 discard:S4 discard:S5 no-chelem";
    let history: Vec<_> = said.split(' ').map(|action| action.parse().unwrap()).collect();
    let hand = "T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15 T16 T17 T18".parse().unwrap();
    let chien = "S1 S2 S3 S4 S5 T1".parse().unwrap();
    assert_eq!(Tarot::imagine(setup, &history, hand, chien), Err(DealError::Impossible));
}
