//! `sampler=resample`, the belief of the first release, which stored runs still need. Each world is picked from a
//! few uniform ones, by how well they explain what the other seats did. It is far from the posterior.

use oudler_engine::lanes::{Isa, Word};
use oudler_engine::tarot::{Action, CardSet, Judge, Phase, Sight, Tarot};
use oudler_engine::{Dice, Game, Kernel, Seat, Suit, View, Worlds};

use super::count::reference_count;
use super::play::CardPlay;
use crate::agent::AgentError;
use crate::evaluator::Belief;
use crate::heuristic::features::UNIT;
use crate::param::{Param, Params};

/// The reference count from which a seat is more likely to take than to pass, at three, four and five.
const USUAL_BID: [i32; 3] = [58, 44, 36];
/// How much more a bid without the chien promises.
const WITHOUT_CHIEN: i32 = 14;
/// The points of count that change the odds of a bid by a factor of e.
const COUNT_PER_LOG_ODDS: f32 = 4.0;
/// Others play in other ways, so no one card counts for more than this against a world.
const MOST_SURPRISE: i32 = 8 * UNIT as i32;
/// The most worlds that are weighed at once.
const MOST_DRAWS: usize = 256;

pub(crate) struct Resample {
    choices: usize,
    /// The log-odds against a card, for each unit by which the policy dislikes it.
    belief: f32,
    cards: CardPlay,
    kernel: Kernel,
    pool: Vec<Tarot>,
}

impl Resample {
    pub(crate) fn params() -> Vec<Param> {
        vec![
            Param::choice(
                "sampler",
                &["chains", "resample", "net"],
                "draw worlds by Markov chains, by picking among a few uniform ones, or by the network",
            )
            .formerly("resample"),
            Param::integer(
                "choices",
                2,
                (1, 64),
                "with sampler=resample, the uniform worlds that each is picked from",
            ),
            Param::real(
                "belief",
                0.15,
                (0.0, 10.0),
                "with sampler=resample, how firmly the others are expected to play as rule would",
            ),
        ]
    }

    pub(crate) fn new(params: &Params, cards: CardPlay, kernel: Kernel) -> Self {
        let (choices, belief) = (params.integer("choices") as usize, params.real("belief") as f32);
        Self { choices, belief, cards, kernel, pool: Vec::new() }
    }
}

impl Belief<Tarot> for Resample {
    fn draw(
        &mut self,
        worlds: &Worlds<'_, Tarot>,
        dice: &mut Dice,
        count: usize,
        drawn: &mut Vec<Tarot>,
    ) -> Result<(), AgentError> {
        let (view, judge, pool) = (worlds.view(), Expectation(&self.cards), &mut self.pool);
        let (seen, together) = (Seen::new(view), MOST_DRAWS / self.choices);
        for done in (0..count).step_by(together) {
            pool.clear();
            pool.extend((0..together.min(count - done) * self.choices).map(|_| worlds.draw(dice)));
            let (mut surprise, mut odds) = ([0; MOST_DRAWS], [0.0; MOST_DRAWS]);
            self.kernel.accelerate(
                #[inline(always)]
                || {
                    for (world, odds) in pool.iter_mut().zip(&mut odds) {
                        seen.discard_sensibly(world, dice);
                        *odds = seen.odds_against_bids(world);
                    }
                },
            );
            view.surprise(self.kernel, &judge, pool, &mut surprise);
            odds.iter_mut()
                .zip(surprise)
                .for_each(|(odds, surprise)| *odds += self.belief * surprise as f32 / UNIT);
            drawn.extend(
                pool.chunks(self.choices)
                    .zip(odds.chunks_mut(self.choices))
                    .map(|(worlds, odds)| worlds[pick(odds, dice)]),
            );
        }
        Ok(())
    }
}

/// An index drawn with the given log-odds against each.
fn pick(odds: &mut [f32], dice: &mut Dice) -> usize {
    let least = odds.iter().copied().fold(f32::MAX, f32::min);
    let mut total = 0.0;
    for odds in odds.iter_mut() {
        total += libm::expf(least - *odds);
        *odds = total;
    }
    let draw = dice.unit() as f32 * total;
    odds[..odds.len() - 1].iter().filter(|&&sum| sum <= draw).count()
}

/// The policy as a judge of play.
struct Expectation<'a>(&'a CardPlay);

impl Judge for Expectation<'_> {
    #[inline(always)]
    fn surprise<I: Isa>(&self, sight: &Sight<'_, I>, index: Word<I>) -> Word<I> {
        self.0.regret(sight, index).min(MOST_SURPRISE)
    }
}

/// What a seat saw the others do.
struct Seen {
    /// For each other seat that spoke: the count that its bid promises, or that its pass denies, and
    /// 1 or −1 for which.
    spoke: [(i32, i32); Seat::MAX],
    played: [CardSet; Seat::MAX],
    chien: CardSet,
    /// The taker, if another seat and its discard is made; and the cards that it cannot have kept.
    discarder: Option<(Seat, CardSet)>,
}

impl Seen {
    fn new(view: &View<'_, Tarot>) -> Self {
        let hidden =
            |&taker: &Seat| taker != view.seat() && view.phase() > Phase::Discard && !view.chien().is_empty();
        let discarder =
            view.bid().map(|(taker, _)| taker).filter(hidden).map(|taker| (taker, view.barred(taker)));
        let mut seen =
            Self { spoke: Default::default(), played: Default::default(), chien: view.chien(), discarder };
        let mut usual = USUAL_BID[view.seats() - 3];
        for (seat, action) in view.history() {
            match action {
                Action::Pass => seen.spoke[seat.index()] = (usual + 4, -1),
                Action::Bid(contract) => {
                    let promise =
                        USUAL_BID[view.seats() - 3] + if contract.takes_chien() { 0 } else { WITHOUT_CHIEN };
                    seen.spoke[seat.index()] = (promise, 1);
                    usual += WITHOUT_CHIEN / 2;
                }
                Action::Play(card) => seen.played[seat.index()] |= card.into(),
                _ => {}
            }
        }
        seen.spoke[view.seat().index()].1 = 0;
        seen
    }

    /// The log-odds against the other seats' having bid as they did with the hands of `world`.
    #[inline(always)]
    fn odds_against_bids(&self, world: &Tarot) -> f32 {
        let mut points = 0;
        for seat in Seat::all(world.seats()).filter(|seat| self.spoke[seat.index()].1 != 0) {
            let discarded = if self.discarder.is_some_and(|(taker, _)| taker == seat) {
                world.aside()
            } else {
                CardSet::EMPTY
            };
            let (mark, side) = self.spoke[seat.index()];
            let dealt = (world.hand(seat) | self.played[seat.index()] | discarded) - self.chien;
            points += (side * (mark - reference_count(dealt))).max(0);
        }
        points as f32 / COUNT_PER_LOG_ODDS
    }

    /// A uniform world has the taker discard at random. A real one empties short suits, kingless first.
    #[inline(always)]
    fn discard_sensibly(&self, world: &mut Tarot, dice: &mut Dice) {
        let Some((taker, barred)) = self.discarder else { return };
        let (old, played) = (world.aside() & CardSet::PLAIN, self.played[taker.index()]);
        let cards = world.hand(taker) | old;
        let mut discard = cards & barred & old;
        let mut noise = dice.next_u64();
        let mut order: [_; 4] = std::array::from_fn(|n| {
            let suit = CardSet::of_suit(Suit::ALL[n]);
            let stays = (played | cards & CardSet::KINGS) & suit;
            noise >>= 8;
            let cost = 8 * ((cards | played) & suit).len()
                + 12 * usize::from(!stays.is_empty())
                + (noise % 12) as usize;
            (cost, n, stays.intersects(CardSet::KINGS))
        });
        order.sort_unstable();
        for (_, n, has_king) in order {
            let mut spare = (cards & CardSet::of_suit(Suit::ALL[n])) - CardSet::KINGS - discard;
            for _ in discard.len()..old.len() {
                let Some(card) = (if has_king { spare.lowest() } else { spare.highest() }) else { break };
                (spare, discard) = (spare.without(card), discard.with(card));
            }
        }
        if let Some(sensible) = world.with_discard(discard) {
            *world = sensible;
        }
    }
}
