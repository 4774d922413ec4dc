//! Exact play of an ending with every hand face up: alpha-beta with a transposition table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oudler_engine::tarot::{Card, CardSet, Ending, Position, Tarot};
use oudler_engine::{BySeat, Game, Kernel, Seat};

const SLOTS: usize = 1 << 12;
/// Beyond any value.
const ENDLESS: i32 = 1 << 30;
/// The cards that are worth a half and no more.
const LOW: CardSet = CardSet::from_bits(0x03FF_03FF_03FF_03FF | 0x000F_FFFE << 64);

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u128,
    ending: u64,
    least: i32,
    most: i32,
}

/// Solves Tarot endings. The time grows about fivefold with each trick.
///
/// ```
/// use oudler_agents::Solver;
/// use oudler_engine::tarot::{Setup, Tarot, Variant};
/// use oudler_engine::{Dice, Game, Seat};
///
/// let mut dice = Dice::new(1);
/// let mut deal = Tarot::deal(Setup::new(Variant::FOUR, Seat::new(0))?, &mut dice);
/// while deal.public().tricks_left() > 4 {
///     deal.play(deal.legal().choose(&mut dice).unwrap())?;
/// }
/// let mut solver = Solver::default();
/// assert_eq!(Seat::all(4).map(|seat| solver.solve(&deal, seat)).sum::<i32>(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver<G> {
    table: Vec<Entry>,
    /// Counts the endings solved, so that the table never needs clearing.
    ending: u64,
    /// By tricks left and by seat, the lead that was last found best. It is tried first.
    killers: [[Card; 8]; 32],
    kernel: Kernel,
    /// Once this is set, it returns at once with a meaningless score.
    pub(crate) stop: Option<Arc<AtomicBool>>,
    game: std::marker::PhantomData<G>,
}

impl<G> Default for Solver<G> {
    fn default() -> Self {
        let (killers, kernel) = ([[Card::EXCUSE; 8]; 32], Kernel::best());
        Self { table: Vec::new(), ending: 0, killers, kernel, stop: None, game: std::marker::PhantomData }
    }
}

impl Solver<Tarot> {
    /// The final score of `seat` if both sides play perfectly from here, seeing every card.
    /// The sides must be settled, so the deal must have reached the play of the cards.
    pub fn solve(&mut self, deal: &Tarot, seat: Seat) -> i32 {
        let Some(mover) = deal.to_move() else { return deal.scores().map_or(0, |scores| scores[seat]) };
        if let Some((ending, at)) = Ending::new(deal) {
            self.table.resize(SLOTS, Entry::default());
            self.ending += 1;
            let value = self.search(&ending, at, -ENDLESS, ENDLESS);
            return shares(deal)[seat] * ending.payment(value) + deal.miseres()[seat];
        }
        // The first trick has rules of its own.
        let scores = deal.legal().iter().map(|action| {
            let mut next = *deal;
            next.play_unchecked(action);
            if self.is_stopped() { 0 } else { self.solve(&next, seat) }
        });
        if deal.is_attacker(mover) == deal.is_attacker(seat) { scores.max() } else { scores.min() }
            .unwrap_or(0)
    }

    fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
    }

    /// The value if it lies between `alpha` and `beta`, and otherwise a bound on that side of them.
    #[inline(always)]
    fn search(&mut self, ending: &Ending, at: Position, alpha: i32, beta: i32) -> i32 {
        if at.tricks_left == 1 {
            ending.finish(at)
        } else if at.place == 0 {
            self.lead(ending, &at, alpha, beta)
        } else {
            self.choose(ending, &at, alpha, beta)
        }
    }

    /// The same between two tricks, where a position may be settled by its bounds or have been met before.
    #[inline(always)]
    fn lead(&mut self, ending: &Ending, at: &Position, alpha: i32, beta: i32) -> i32 {
        let ((key, banked), (least, most)) = (ending.key(at), ending.bounds(at));
        let known = self.recall(key);
        let (least, most) = (least.max(known.least + banked), most.min(known.most + banked));
        if least >= beta || least == most || self.is_stopped() {
            return least;
        } else if most <= alpha {
            return most;
        }
        let (alpha, beta) = (alpha.max(least), beta.min(most));
        let best = self.choose(ending, at, alpha, beta);
        let (least, most) = (if best > alpha { best } else { least }, if best < beta { best } else { most });
        self.table[slot(known.key)] = Entry { least: least - banked, most: most - banked, ..known };
        best
    }

    /// The same, by trying the cards of the seat to play.
    fn choose(&mut self, ending: &Ending, at: &Position, mut alpha: i32, mut beta: i32) -> i32 {
        self.kernel.accelerate(
            #[inline(always)]
            || {
                let (mut cards, attacks, leads) =
                    (distinct(ending, at), ending.attacks(at.turn), at.place == 0);
                let (tricks, seat) = (usize::from(at.tricks_left) % 32, at.turn.index() % 8);
                // A side that will take the trick gives it points, and one that will not spares them.
                let wins = !leads && cards.len() > 1 && can_win(ending, at, cards);
                let likely = match (leads, wins) {
                    (true, _) => self.killers[tricks][seat].into(),
                    (false, true) => CardSet::PLAIN - LOW,
                    (false, false) => LOW,
                };
                let mut best = if attacks { i32::MIN } else { i32::MAX };
                loop {
                    let next = (cards & likely).or(cards);
                    let Some(card) = (if wins { next.highest() } else { next.lowest() }) else { return best };
                    let value = self.search(ending, ending.play(at, card), alpha, beta);
                    if leads && (if attacks { value > best } else { value < best }) {
                        self.killers[tricks][seat] = card;
                    }
                    if attacks {
                        (best, alpha) = (best.max(value), alpha.max(value));
                    } else {
                        (best, beta) = (best.min(value), beta.min(value));
                    }
                    cards = if alpha < beta { cards.without(card) } else { CardSet::EMPTY };
                }
            },
        )
    }

    fn recall(&self, key: u128) -> Entry {
        let entry = self.table[slot(key)];
        let unknown = Entry { key, ending: self.ending, least: -ENDLESS, most: ENDLESS };
        if (entry.key, entry.ending) == (key, self.ending) { entry } else { unknown }
    }
}

/// What each seat gets for every point that a defender pays.
#[inline]
pub(crate) fn shares(deal: &Tarot) -> BySeat<i32> {
    let mut shares = BySeat::from_fn(deal.seats(), |seat| if deal.is_attacker(seat) { 1 } else { -1 });
    if let Some((taker, _)) = deal.public().bid() {
        shares[taker] -= shares.iter().sum::<i32>();
    }
    shares
}

/// The legal cards, less each low one that has nothing alive between it and a lower one.
#[inline(always)]
fn distinct(ending: &Ending, at: &Position) -> CardSet {
    let cards = ending.playable(at, at.turn);
    let top = at.winning().map_or(CardSet::EMPTY, |(_, card)| card.into());
    let (low, gaps) = ((cards & LOW).bits(), (LOW - at.held - top).bits());
    // A carry runs up from each low card, through the gaps, to the next card alive.
    cards - CardSet::from_bits((gaps + (low << 1)) & low)
}

/// Whether the side to play would take the trick if every seat went as high as it could.
#[inline(always)]
fn can_win(ending: &Ending, at: &Position, cards: CardSet) -> bool {
    let Some((winner, top)) = at.winning() else { return true };
    let strong = (at.suit_led() | CardSet::TRUMPS).above(top);
    let mut best = ((cards & strong).bits(), at.turn);
    if best.0 == 0 {
        best.1 = winner;
    }
    for step in 1..ending.seats() - usize::from(at.place) {
        let seat = at.turn.after(step, ending.seats());
        let rival = (ending.playable(at, seat) & strong).bits();
        best = if rival > best.0 { (rival, seat) } else { best };
    }
    ending.attacks(best.1) == ending.attacks(at.turn)
}

fn slot(key: u128) -> usize {
    let folded = (key as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (key >> 64) as u64;
    (folded.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> (64 - SLOTS.ilog2())) as usize
}
