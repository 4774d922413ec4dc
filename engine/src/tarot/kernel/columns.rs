//! Deals laid out in memory a word at a time, ready to load onto lanes.

use crate::lanes::{Column, Isa, MAX_LANES, Suits};
use crate::tarot::score::share;
use crate::tarot::{Card, CardSet, Cards, Contract, Tarot};
use crate::{Game, Scores, Seat};

/// The cards played in a deal of five, which has the smallest chien.
pub(super) const MOST_CARDS: usize = 75;

const ZERO: Column = [0; MAX_LANES];

/// A card set for each lane.
#[derive(Clone, Copy)]
pub(super) struct CardColumns([Column; 3]);

impl CardColumns {
    const EMPTY: Self = Self([ZERO; 3]);

    #[inline(always)]
    fn set(&mut self, lane: usize, cards: CardSet) {
        for (word, column) in self.0.iter_mut().enumerate() {
            column[lane] = (cards.bits() >> (32 * word)) as i32;
        }
    }

    #[inline(always)]
    pub(super) fn load<I: Isa>(&self, isa: I) -> Cards<I> {
        Cards { plain: Suits([isa.load(&self.0[0]), isa.load(&self.0[1])]), trumps: isa.load(&self.0[2]) }
    }
}

/// Arrays of `N` are by place in the current trick.
#[repr(align(64))]
pub(super) struct Columns<const N: usize> {
    pub(super) hands: [CardColumns; N],
    pub(super) facts: [Column; N],
    /// The cards already in the trick, or −1.
    pub(super) script: [Column; N],
    /// Bit `i` is set if the seat at place `i` attacks.
    pub(super) sides: Column,
    /// The cards that were neither played nor discarded in the open.
    pub(super) unplayed: CardColumns,
    pub(super) aside: CardColumns,
    pub(super) chien: CardColumns,
    /// The cards of the attack's tricks.
    pub(super) captured: CardColumns,
    /// The called card, or −1.
    pub(super) called: Column,
    pub(super) tricks_left: Column,
    pub(super) petit_at: Column,
    pub(super) excuse_at: Column,
    /// 1 if the attack played the Excuse.
    pub(super) attack_excused: Column,
    pub(super) taker_unbeaten: Column,
    pub(super) contract: Column,
    pub(super) poignees: Column,
    pub(super) chelem: Column,
    attack: [(Seat, Seat); MAX_LANES],
}

impl<const N: usize> Columns<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            hands: [CardColumns::EMPTY; N],
            facts: [ZERO; N],
            script: [ZERO; N],
            sides: ZERO,
            unplayed: CardColumns::EMPTY,
            aside: CardColumns::EMPTY,
            chien: CardColumns::EMPTY,
            captured: CardColumns::EMPTY,
            called: ZERO,
            tricks_left: ZERO,
            petit_at: ZERO,
            excuse_at: ZERO,
            attack_excused: ZERO,
            taker_unbeaten: ZERO,
            contract: ZERO,
            poignees: ZERO,
            chelem: ZERO,
            attack: Default::default(),
        }
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, lane: usize, deal: &Tarot) {
        let (lane, public) = (lane % MAX_LANES, &deal.public);
        let (taker, contract) = public.bid().unwrap_or((Seat::new(0), Contract::Petite));
        let (trick, mut partner, mut sides) = (public.trick(), taker, 0);
        for place in 0..N {
            let seat = trick.leader().after(place, N);
            self.hands[place].set(lane, deal.hand(seat));
            self.facts[place][lane] = public.facts[seat.index()] as i32;
            self.script[place][lane] = trick.cards().get(place).map_or(-1, |card| card.0.into());
            let attacks = if N == 5 { deal.is_attacker(seat) } else { seat == taker };
            partner = std::hint::select_unpredictable(attacks & (seat != taker), seat, partner);
            sides |= i32::from(attacks) << place;
        }
        self.sides[lane] = sides;
        self.unplayed.set(lane, CardSet::DECK - public.played() - public.discarded_trumps());
        self.aside.set(lane, deal.aside);
        self.chien.set(lane, public.chien());
        self.captured.set(lane, public.won(taker) | public.won(partner));
        self.called[lane] = public.called().map_or(-1, |card| card.0.into());
        self.tricks_left[lane] = public.tricks_left() as i32;
        self.petit_at[lane] = public.petit_at.into();
        self.excuse_at[lane] = public.excuse_at.into();
        let excused = |seat| public.excuse_by == Some(seat) || deal.hand(seat).contains(Card::EXCUSE);
        self.attack_excused[lane] = (excused(taker) | excused(partner)).into();
        self.taker_unbeaten[lane] = public.taker_unbeaten.into();
        self.contract[lane] = contract as i32;
        self.poignees[lane] = public.poignee_bonus();
        self.chelem[lane] = public.chelem_announced().into();
        self.attack[lane] = (taker, partner);
    }

    /// The scores of the `deal` on `lane`, where each defender pays `value`.
    #[inline(always)]
    pub(super) fn scores(&self, lane: usize, deal: &Tarot, value: i32) -> Scores {
        let (taker, partner) = self.attack[lane];
        share(value, deal.miseres(), taker, partner)
    }
}
