//! How surprising a seat's contract, suit or rank, doubles and cards are, if it plays as `rule` does.

use oudler_engine::barbu::{Action, Barbu, CardSet, Contract, Phase, RowMoment, SEATS, TrickMoment, Variant};
use oudler_engine::lanes::{Isa, LaneDice, Suits, Word};
use oudler_engine::{Action as _, Dice, Game, View, Worlds};

use super::appraise::Declaration;
use super::declare::fallback;
use super::play::{propose_rows, propose_tricks};
use super::player::BarbuPlayer;
use crate::agent::AgentError;
use crate::belief::{Clues, Discarder, Guess, Likelihood, Tolerance};
use crate::heuristic::features::{Argmax, UNIT};

/// Beyond any appraisal, in weights.
const FAR: i32 = 1 << 20;
/// The steps of a [`Tolerance`]'s distance in one standard deviation of the appraisals.
const STEPS: f32 = 8.0;

pub(crate) struct BarbuLikelihood {
    variant: Variant,
    player: BarbuPlayer,
    tolerance: Tolerance,
    declaration: Declaration,
    seats: [Witnessed; SEATS],
}

/// What one other seat was seen to do.
#[derive(Default)]
struct Witnessed {
    gone: CardSet,
    declares: bool,
    /// What one weight of appraisal is in a [`Tolerance`]'s distance, times 256.
    scale: i32,
    /// The declarations that it chose among, each with its worth if it is left for later, and whether it fits
    /// what was chosen.
    options: Vec<(Declaration, i32, bool)>,
    /// The least and the greatest appraisal that explain its bets.
    bounds: Option<(i32, i32)>,
    turns: Vec<(Moment, Action)>,
}

enum Moment {
    Trick(TrickMoment),
    Row(RowMoment),
}

impl BarbuLikelihood {
    pub(crate) fn new(variant: Variant, player: BarbuPlayer) -> Self {
        let declaration = Declaration { contract: Contract::NoTricks, choice: 0 };
        Self { variant, player, tolerance: Tolerance::new(1.0), declaration, seats: Default::default() }
    }

    fn witness(&mut self, view: &View<'_, Barbu>, action: Action) {
        let (seat, declaring, chosen) =
            (&mut self.seats[view.seat().index()], &self.player.declaring, self.declaration);
        seat.declares = view.seat() == view.setup().first();
        let (mean, deviation) = declaring.usual(chosen.contract, seat.declares);
        seat.scale = (256.0 * 16.0 * STEPS / (UNIT * deviation)) as i32;
        match view.phase() {
            Phase::Contract | Phase::Trump | Phase::Rank if seat.options.is_empty() => {
                let on_offer =
                    |&contract: &Contract| declaring.picks_by_hand() || contract == chosen.contract;
                for contract in view.setup().contracts().iter().filter(on_offer) {
                    let later = (UNIT * declaring.worth_later(contract)) as i32;
                    let options = Declaration::all(self.variant, contract);
                    seat.options.extend(options.map(|option| (option, later, contract == chosen.contract)));
                }
            }
            Phase::Double | Phase::Redouble => {
                let bar = |bet| Some((UNIT * (mean + declaring.bar(view, bet)? * deviation)) as i32);
                let (mut least, mut most) = seat.bounds.unwrap_or((-FAR, FAR));
                // The first bet that is worth making is made.
                if action != fallback(view) {
                    least = least.max(bar(action).unwrap_or(-FAR));
                }
                for declined in view.legal().iter().take_while(|&bet| bet != action) {
                    most = most.min(bar(declined).unwrap_or(FAR));
                }
                seat.bounds = Some((least, most));
            }
            Phase::Play if action != Action::Pass => {
                let moment =
                    view.row_moment().map_or_else(|| Moment::Trick(view.trick_moment()), Moment::Row);
                seat.turns.push((moment, action));
            }
            _ => {}
        }
        match action {
            Action::Play(card) => seat.gone |= card.into(),
            Action::Trump(_) | Action::Rank(_) => {
                seat.options.iter_mut().for_each(|(it, _, fits)| *fits = *it == chosen)
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn of_distance<I: Isa>(&self, seat: &Witnessed, weights: Word<I>) -> Word<I> {
        self.tolerance.of_bid(((weights.min(1 << 16) * seat.scale + 255) >> 8).when(weights.gt(0)))
    }
}

#[inline(always)]
fn suits<I: Isa>(isa: I, cards: CardSet) -> Suits<I> {
    Suits::splat(isa, cards.bits() as u64)
}

impl Likelihood<Barbu> for BarbuLikelihood {
    fn begin(&mut self, worlds: &Worlds<'_, Barbu>, dice: &mut Dice) -> Option<Clues> {
        let (view, world) = (worlds.view(), worlds.draw(dice));
        self.declaration = Declaration::of(view)?;
        for seat in &mut self.seats {
            let (mut options, mut turns) =
                (std::mem::take(&mut seat.options), std::mem::take(&mut seat.turns));
            options.clear();
            turns.clear();
            *seat = Witnessed { options, turns, ..Witnessed::default() };
        }
        let (mut deal, mut any) = (world.start(), false);
        for (seat, action) in world.history() {
            if seat != view.seat() {
                self.witness(&deal.view()?, action);
                any = true;
            }
            deal.play_unchecked(action);
        }
        let declarer = Some(view.setup().first()).filter(|seat| self.seats[seat.index()].options.len() > 1);
        let any_said = self.seats.iter().any(|seat| seat.bounds.is_some());
        any.then_some(Clues { loudest: declarer, focus: [u128::MAX; 4], any_said })
    }

    fn set_faith(&mut self, faith: f32) {
        self.tolerance = Tolerance::new(faith);
    }

    #[inline(always)]
    fn said<I: Isa>(&self, seat: usize, guess: &Guess<I>) -> Word<I> {
        let (isa, pile) = (guess.discard.trumps.isa(), guess.piles[seat].plain);
        let Some(seat @ &Witnessed { bounds: Some((least, most)), .. }) = self.seats.get(seat) else {
            return isa.word(0);
        };
        let worth = self
            .player
            .declaring
            .appraisal(pile | suits(isa, seat.gone), seat.declares, self.declaration)
            .top();
        self.of_distance(seat, (-worth + least).max(worth - most))
    }

    #[inline(always)]
    fn played<I: Isa>(
        &mut self,
        seat: usize,
        guess: &mut Guess<I>,
        _: (&Worlds<'_, Barbu>, Option<Discarder>),
        _: &mut LaneDice<I>,
    ) -> Result<Word<I>, AgentError> {
        let (isa, mut hand) = (guess.discard.trumps.isa(), guess.piles[seat].plain);
        let Some(seat) = self.seats.get(seat) else { return Ok(isa.word(0)) };
        let (weights, mut surprise) = (self.player.weights(Some(self.declaration.contract)), isa.word(0));
        for &(ref moment, action) in seat.turns.iter().rev() {
            if let Action::Play(card) = action {
                hand = hand | suits(isa, card.into());
            }
            let mut argmax = Argmax::new(isa, weights).watching(isa.word(i32::from(action.code())));
            match moment {
                Moment::Trick(moment) => moment.with_sight(
                    isa,
                    hand,
                    #[inline(always)]
                    |sight| propose_tricks(sight, self.player.sure, &mut argmax),
                ),
                Moment::Row(moment) => propose_rows(&moment.sight(isa, hand), &mut argmax),
            }
            surprise += self.tolerance.of_card(argmax.regret());
        }
        let [mut best, mut chosen] = [isa.word(-FAR); 2];
        for &(option, later, fits) in &seat.options {
            let gain = self.player.declaring.appraisal(hand, true, option).top() - later;
            (best, chosen) = (best.max(gain), if fits { chosen.max(gain) } else { chosen });
        }
        Ok(self.tolerance.of_seat(surprise) + self.of_distance(seat, best - chosen))
    }
}
