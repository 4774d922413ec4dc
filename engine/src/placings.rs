//! Counting the ways to place a seat's unseen cards, and drawing one of them exactly uniformly.
//!
//! All that a seat has learned comes down to how many unseen cards each holder has and which it may
//! have. Holders that may have the same cards form one *pool*. The largest group of cards that the same
//! pools may have is the *tail*: once the others are placed, any shuffle of it will do. The others
//! are *counted*: a table gives, for each way of using up the pools' room, the number of ways to finish,
//! and one random number below the total picks a placing. Dealing card by card would be biased, and
//! rejection can run for ever.

use std::hint::select_unpredictable;
use std::ops::Sub;

use crate::bits::{indices, single};
use crate::{Dice, Seat};

/// The seats and, last, the cards lying face down.
pub(crate) const HOLDERS: usize = Seat::MAX + 1;
const DECK: usize = 78;
/// Room for a pool's cards, and for a whole block past the last.
const PILE: usize = 128;
const BLOCK: usize = 32;
/// The table's entry for when no card is placed. The one before it is always 0.
const START: usize = 1;

/// Pascal's triangle.
static CHOOSE: [[u128; DECK + 1]; DECK + 1] = {
    let (mut table, mut n) = ([[0; DECK + 1]; DECK + 1], 0);
    while n <= DECK {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// Where a seat's unseen cards may be: how many each holder has, and which it may have.
#[derive(Debug, Default)]
pub struct Holders {
    pub unseen: u128,
    pub room: [usize; HOLDERS],
    pub may: [u128; HOLDERS],
    /// The other seat that chose which of its cards lie face down.
    pub discarder: Option<Seat>,
}

/// Holders that may have the same cards.
#[derive(Clone, Copy, Debug, Default)]
struct Pool {
    may: u128,
    /// Its holders, as bits.
    members: u8,
    room: usize,
    /// The most counted cards that it can take.
    limit: usize,
    /// The step in the table for one more counted card.
    stride: usize,
}

/// Every way to place the unseen cards with their holders.
#[derive(Debug)]
pub(crate) struct Placings {
    pub(crate) holders: Holders,
    pools: [Pool; HOLDERS],
    pool_count: usize,
    /// Cards that only one holder may have.
    certain: [u128; HOLDERS],
    /// The counted cards and then the tail; and for each, the pools that may have it, as bits.
    cards: [u8; DECK],
    takers: [u8; DECK],
    /// For each pool, how many of the counted cards must be placed before it can have so many.
    earliest: [[u8; DECK + 1]; HOLDERS],
    counted: usize,
    tail: usize,
    /// False if the cards and the room do not add up.
    sound: bool,
}

impl Placings {
    pub(crate) fn new(mut holders: Holders) -> Self {
        let (mut once, mut twice) = (0, 0);
        for (may, &room) in holders.may.iter_mut().zip(&holders.room) {
            *may &= if room > 0 { holders.unseen } else { 0 };
            twice |= once & *may;
            once |= *may;
        }
        let certain = holders.may.map(|may| may & !twice);
        let mut sound =
            once == holders.unseen && holders.room.iter().sum::<usize>() == once.count_ones() as usize;

        let (mut pools, mut pool_count) = ([Pool::default(); HOLDERS], 0);
        for (holder, room) in holders.room.iter_mut().enumerate() {
            sound &= *room >= certain[holder].count_ones() as usize;
            *room = room.saturating_sub(certain[holder].count_ones() as usize);
            if *room > 0 {
                let may = holders.may[holder] & twice;
                let pool = pools[..pool_count].iter().position(|pool| pool.may == may).unwrap_or(pool_count);
                pool_count = pool_count.max(pool + 1);
                pools[pool] = Pool {
                    may,
                    members: pools[pool].members | 1 << holder,
                    room: pools[pool].room + *room,
                    ..pools[pool]
                };
            }
        }

        let takers_of =
            |card: u8| (0..pool_count).fold(0u8, |bits, p| bits | ((pools[p].may >> card & 1) as u8) << p);
        let mut groups = [0u128; 1 << HOLDERS];
        indices(twice).for_each(|card| groups[usize::from(takers_of(card))] |= 1 << card);
        let tail = groups.into_iter().max_by_key(|group| group.count_ones()).unwrap_or_default();
        let counted = twice & !tail;
        let (mut cards, mut takers) = ([0; DECK], [0; DECK]);
        for (n, card) in indices(counted).chain(indices(tail)).enumerate() {
            (cards[n], takers[n]) = (card, takers_of(card));
        }

        let (mut stride, mut earliest) = (1, [[0; DECK + 1]; HOLDERS]);
        for (pool, earliest) in pools[..pool_count].iter_mut().zip(&mut earliest) {
            let own = (1..).zip(indices(counted)).filter(|&(_, card)| pool.may >> card & 1 == 1);
            earliest[1..].iter_mut().zip(own).for_each(|(earliest, (placed, _))| *earliest = placed);
            (pool.limit, pool.stride) = (pool.room.min((pool.may & counted).count_ones() as usize), stride);
            stride *= pool.limit + 2;
        }
        let (counted, tail) = (counted.count_ones() as usize, tail.count_ones() as usize);
        Self { holders, pools, pool_count, certain, cards, takers, earliest, counted, tail, sound }
    }

    /// How many cards each holder gets, those that only it may have included.
    pub(crate) fn sizes(&self) -> [usize; HOLDERS] {
        std::array::from_fn(|holder| self.holders.room[holder] + self.certain[holder].count_ones() as usize)
    }

    #[inline]
    fn pools(&self) -> &[Pool] {
        &self.pools[..self.pool_count]
    }

    /// Fills the table, and returns the number of ways to share the cards among the pools.
    pub(crate) fn count(&self, ways: &mut Vec<u128>) -> u128 {
        if !self.sound {
            return 0;
        }
        let size = START + self.pools().iter().map(|pool| pool.limit + 2).product::<usize>().max(2);
        if ways.len() < size {
            ways.resize(size, 0);
        }
        let (open, used) = (self.pool_count.max(1), &mut [0; HOLDERS]);
        match self.pool_count {
            0..=3 => self.fill::<3>(ways, open, used, (START, 0, 0)),
            4 => self.fill::<4>(ways, open, used, (START, 0, 0)),
            _ => self.fill::<HOLDERS>(ways, open, used, (START, 0, 0)),
        }
        ways[START]
    }

    /// The ways to finish from entry `at` if the next card, which `takers` may have, goes to pool `p`. Each pool has
    /// a layer of zeros past its limit, so that nothing need ask whether it is full.
    #[inline(always)]
    fn ways_after(&self, ways: &[u128], at: usize, takers: u8, p: usize) -> u128 {
        ways[(at + self.pools[p].stride) & usize::from(takers >> p & 1).wrapping_neg()]
    }

    /// Visits the entries from the highest down, so that each is written before it is read. Of at most `POOLS` pools,
    /// those from `open` on have been given `used` counted cards, `placed` in all. Entries before the `earliest` card
    /// by which they could have so many are never read, and are left out.
    fn fill<const POOLS: usize>(
        &self,
        ways: &mut [u128],
        open: usize,
        used: &mut [usize; HOLDERS],
        (at, placed, earliest): (usize, usize, usize),
    ) {
        let (p, left) = (open - 1, self.counted - placed);
        let Pool { limit, stride, .. } = self.pools[p];
        if p > 0 {
            if limit < left {
                ways[at + (limit + 1) * stride..][..stride].fill(0);
            }
            for n in (0..=limit.min(left)).rev() {
                used[p] = n;
                let earliest = earliest.max(self.earliest[p][n].into());
                self.fill::<POOLS>(ways, p, used, (at + n * stride, placed + n, earliest));
            }
            return;
        }
        used[0] = left;
        let (end, mut next) =
            if left <= limit { (left, self.ways_to_deal_the_tail(used)) } else { (limit + 1, 0) };
        ways[at + end] = next;
        for n in (earliest.saturating_sub(placed)..end).rev() {
            let takers = self.takers[placed + n];
            let elsewhere = (1..POOLS).map(|p| self.ways_after(ways, at + n, takers, p)).sum::<u128>();
            next = select_unpredictable(takers & 1 == 1, next, 0) + elsewhere;
            ways[at + n] = next;
        }
    }

    fn ways_to_deal_the_tail(&self, used: &[usize; HOLDERS]) -> u128 {
        let (takers, mut left, mut product) = (self.takers[self.counted], self.tail, 1);
        for (p, (pool, used)) in self.pools().iter().zip(used).enumerate() {
            let room = pool.room - used;
            product *= if takers >> p & 1 == 1 || room == 0 { CHOOSE[left][room] } else { 0 };
            left -= room;
        }
        product
    }

    pub(crate) fn splits_within_pools(&self) -> u128 {
        let mut product = 1u128;
        for pool in self.pools().iter().filter(|_| self.sound) {
            let mut left = pool.room;
            for holder in indices(pool.members.into()) {
                let room = self.holders.room[usize::from(holder)];
                product = product.saturating_mul(CHOOSE[left][room]);
                left -= room;
            }
        }
        product
    }

    /// Puts the counted cards on the piles of the pools, in the way numbered `rank`, and returns how many each has.
    /// It counts in the numbers that `narrow` gives, as 64 bits are quicker where they will do.
    #[inline]
    fn place<N: Copy + Ord + Sub<Output = N>>(
        &self,
        ways: &[u128],
        rank: u128,
        narrow: impl Fn(u128) -> N,
        piles: &mut [[u8; PILE]; HOLDERS],
    ) -> [usize; HOLDERS] {
        let (mut used, mut at, mut rank) = ([0; HOLDERS], START, narrow(rank));
        for (&card, &takers) in self.cards[..self.counted].iter().zip(&self.takers) {
            // The card goes to the pool whose share of the ways holds `rank`.
            let (mut chosen, mut later) = (takers.trailing_zeros() as usize, takers & (takers - 1));
            let mut next = at + self.pools[chosen].stride;
            while later != 0 {
                let (share, pool) = (narrow(ways[next]), later.trailing_zeros() as usize);
                let passed = (pool, at + self.pools[pool].stride, rank - share.min(rank));
                (chosen, next, rank) = select_unpredictable(rank < share, (chosen, next, rank), passed);
                later &= later - 1;
            }
            at = next;
            piles[chosen][used[chosen] % PILE] = card;
            used[chosen] += 1;
        }
        used
    }

    pub(crate) fn draw(&self, ways: &[u128], count: u128, dice: &mut Dice) -> [u128; HOLDERS] {
        let mut piles = [[0u8; PILE]; HOLDERS];
        let rank = dice.below_wide(count);
        let used = match u64::try_from(count) {
            Ok(_) => self.place(ways, rank, |ways| ways as u64, &mut piles),
            Err(_) => self.place(ways, rank, |ways| ways, &mut piles),
        };

        let mut cards = [0; PILE];
        cards[..DECK].copy_from_slice(&self.cards);
        let mut tail = &mut cards[self.counted..];
        dice.shuffle(&mut tail[..self.tail]);
        let mut dealt = self.certain;
        for ((pool, pile), used) in self.pools().iter().zip(&mut piles).zip(used) {
            // Whole blocks are quicker to copy than a length that changes with every draw.
            let share = pool.room - used;
            for start in (0..share.max(1)).step_by(BLOCK) {
                pile[used + start..][..BLOCK].copy_from_slice(&tail[start..][..BLOCK]);
            }
            tail = &mut tail[share..];
            if used > 0 && !pool.members.is_power_of_two() {
                dice.shuffle(&mut pile[..pool.room]);
            }
            let (mut pile, mut members) = (&pile[..], pool.members);
            while members != 0 {
                let holder = members.trailing_zeros() as usize;
                let (own, rest) = pile.split_at(self.holders.room[holder]);
                dealt[holder] |= own.iter().fold(0, |set, &card| set | single(card));
                (pile, members) = (rest, members & (members - 1));
            }
        }
        dealt
    }
}
