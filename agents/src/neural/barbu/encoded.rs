//! Barbu's parts, put together. The terms of a forecast are the seats' points before doubles.

use oudler_engine::barbu::{Action, Barbu, Phase, SEATS, Setup, Variant};
use oudler_engine::{BySeat, Dice, Game, Seat, View};

use super::table::at_stake;
use super::{evidence, opening, rows, tricks};
use crate::heuristic::barbu::{equality, later_gain, plain_choice};
use crate::neural::encoding::{Beliefs, Encoded, Evidence, Forecast, Origin};
use crate::neural::inputs::{Batch, Part};

/// A value's answer of 1, in reward scales.
const UNIT: f32 = 2.0;

impl Encoded for Barbu {
    const PARTS: &'static [Part] =
        &[opening::PART, tricks::POLICY, tricks::VALUE, rows::POLICY, rows::VALUE, evidence::BELIEF.part];
    const BELIEF: Beliefs = evidence::BELIEF;

    #[inline(always)]
    fn candidates(view: &View<'_, Self>, actions: &mut Vec<Action>) {
        let is_settled = view.is_card_play() && view.rows().is_none() && at_stake(view) == 0;
        if let Some(plain) = if is_settled { view.legal().first() } else { plain_choice(view) } {
            return actions.push(plain);
        }
        let (are_equal, mut last) = (equality(view), None);
        for action in view.legal().iter() {
            if !last.replace(action).is_some_and(|last| are_equal([last, action])) {
                actions.push(action);
            }
        }
    }

    fn bonus(view: &View<'_, Self>, action: Action) -> f32 {
        if view.is_card_play() { 0.0 } else { later_gain(view, action) }
    }

    #[inline(always)]
    fn encode_choice(view: &View<'_, Self>, actions: &[Action], batch: &mut Batch) -> &'static Part {
        if !view.is_card_play() {
            opening::encode(view, actions, batch);
            &opening::PART
        } else if view.rows().is_some() {
            rows::encode_choice(view, actions, batch);
            &rows::POLICY
        } else {
            tricks::encode_choice(view, actions, batch);
            &tricks::POLICY
        }
    }

    /// Rows have no tricks, so there every fourth turn counts.
    #[inline(always)]
    fn is_quiet(&self) -> bool {
        let public = self.public();
        public.phase() == Phase::Play
            && if public.rows().is_some() {
                self.ply().is_multiple_of(SEATS)
            } else {
                public.trick().cards().is_empty()
                    && public.hand_size(Seat::new(0)) > 1
                    && at_stake(public) != 0
            }
    }

    #[inline(always)]
    fn encode_deal(&self, batch: &mut Batch) -> &'static Part {
        if self.public().rows().is_some() {
            rows::encode_deal(self, batch);
            &rows::VALUE
        } else {
            tricks::encode_deal(self, batch);
            &tricks::VALUE
        }
    }

    /// The answers go from the seat to move, and say how far each seat's share of what is at stake is from an even one.
    #[inline(always)]
    fn forecast(&self, answers: &Forecast) -> Forecast {
        let (Shares { mover, unit, plays, even }, raw) = (Shares::new(self), self.result());
        let answer = |seat: usize| answers[Seat::new(seat).steps_from(mover, SEATS)] * plays[seat];
        let excess = (0..SEATS).map(answer).sum::<f32>() / plays.iter().sum::<f32>();
        std::array::from_fn(|seat| raw[seat] + plays[seat] * (even + (answer(seat) - excess) * unit))
    }

    fn answers(&self, forecast: &Forecast) -> Forecast {
        let (Shares { mover, unit, plays, even }, raw) = (Shares::new(self), self.result());
        let answer = |seat: usize| (forecast[seat] - raw[seat] - plays[seat] * even) / unit;
        std::array::from_fn(|slot| answer(mover.after(slot, SEATS).index()))
    }

    #[inline(always)]
    fn result(&self) -> Forecast {
        let raw = self.public().raw_scores();
        std::array::from_fn(|seat| raw[Seat::new(seat)] as f32)
    }

    #[inline(always)]
    fn expected_scores(&self, raw: &Forecast) -> BySeat<f32> {
        let bet = |a: Seat, b: Seat| {
            self.public().doubles().between(a, b) as f32 * (raw[a.index()] - raw[b.index()])
        };
        BySeat::from_fn(SEATS, |seat| {
            raw[seat.index()] + Seat::all(SEATS).map(|other| bet(seat, other)).sum::<f32>()
        })
    }

    fn evidence(view: &View<'_, Self>) -> Evidence {
        evidence::evidence(view)
    }

    /// Any deal of a whole game. In the classic one, the contracts left and the doubles owed are drawn by lot.
    fn practice(setup: Setup, dice: &mut Dice) -> (Self, Origin) {
        let (dealer, mut contracts) =
            (Seat::new(dice.below(4) as usize), setup.variant().contracts().to_vec());
        dice.shuffle(&mut contracts);
        let drawn = if setup.variant() == Variant::Short {
            Setup::short(dealer, contracts[0])
        } else {
            let left = 1 + dice.below(7);
            let mut owed = [(); SEATS].map(|()| ((2 * left + dice.below(12)) / 8).min(left).min(2) as u8);
            owed[dealer.after(1, SEATS).index()] = 0;
            Setup::classic(dealer, contracts[..left as usize].iter().copied().collect(), owed)
        };
        (
            Self::deal(Self::scored(drawn.expect("a game has such deals"), &Self::scoring_of(setup)), dice),
            Origin::Shuffled,
        )
    }
}

/// Who can still score in a quiet deal.
struct Shares {
    mover: Seat,
    unit: f32,
    /// 1 for each seat that has cards, and otherwise 0.
    plays: [f32; SEATS],
    even: f32,
}

impl Shares {
    #[inline(always)]
    fn new(deal: &Barbu) -> Self {
        let (mover, unit) =
            deal.view().map_or((Seat::default(), 1.0), |view| (view.seat(), UNIT * view.reward_scale()));
        let plays: [f32; SEATS] =
            std::array::from_fn(|seat| f32::from(!deal.hand(Seat::new(seat)).is_empty()));
        Self { mover, unit, plays, even: at_stake(deal.public()) as f32 / plays.iter().sum::<f32>() }
    }
}
