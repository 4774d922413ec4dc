//! The play of the tricks and the score, on lanes.

use super::columns::Columns;
use crate::TarotPoints;
use crate::lanes::{Flag, Isa, LaneDice, Suits, Word, rotate};
use crate::tarot::facts::{ATTACKER, LED, NO_TRUMPS, VOID, WON};
use crate::tarot::score::TARGETS;
use crate::tarot::trick::{NOTHING_LED, TRUMPS_LED};
use crate::tarot::{Card, CardSet, Cards, Contract, Facts, Policy, Sight, Variant};

const PETIT: i32 = 1;
const EXCUSE: i32 = CardSet::EXCUSE.trump_word() as i32;
const TRUMPS: i32 = CardSet::TRUMPS.trump_word() as i32;
const OUDLERS: i32 = CardSet::OUDLERS.trump_word() as i32;

/// One deal on each lane. Arrays of `N` are by place in the trick; see [`Columns`] for the fields.
pub(super) struct LaneDeals<I: Isa, const N: usize> {
    variant: Variant,
    /// Three words for each hand.
    hands: [[Word<I>; N]; 3],
    facts: [Word<I>; N],
    sides: Word<I>,
    unplayed: Cards<I>,
    discard: Suits<I>,
    chien: Cards<I>,
    called: Word<I>,
    captured: Cards<I>,
    tricks_left: Word<I>,
    petit_at: Word<I>,
    excuse_at: Word<I>,
    excuse_won: Flag<I>,
    taker_unbeaten: Flag<I>,
}

struct Trick<I: Isa> {
    cards: Cards<I>,
    led: Word<I>,
    /// The plain suit to follow.
    suit: Suits<I>,
    top: Word<I>,
    /// The trumps that would win.
    over: Word<I>,
    winner: Word<I>,
    winner_facts: Word<I>,
}

impl<I: Isa, const N: usize> LaneDeals<I, N> {
    #[inline(always)]
    pub(super) fn load(isa: I, columns: &Columns<N>, variant: Variant) -> Self {
        let chien = columns.chien.load(isa);
        let mut lanes = Self {
            variant,
            hands: [[isa.word(0); N]; 3],
            facts: [isa.word(0); N],
            sides: isa.load(&columns.sides),
            unplayed: columns.unplayed.load(isa),
            discard: columns.aside.load(isa).plain.when(chien.plain.some() | chien.trumps.some()),
            chien,
            called: isa.load(&columns.called),
            captured: columns.captured.load(isa),
            tricks_left: isa.load(&columns.tricks_left),
            petit_at: isa.load(&columns.petit_at),
            excuse_at: isa.load(&columns.excuse_at),
            excuse_won: isa.flag(false),
            taker_unbeaten: isa.load(&columns.taker_unbeaten).some(),
        };
        for place in 0..N {
            lanes.set_hand(place, columns.hands[place].load(isa));
            lanes.facts[place] = isa.load(&columns.facts[place]);
        }
        lanes
    }

    #[inline(always)]
    fn hand(&self, place: usize) -> Cards<I> {
        Cards { plain: Suits([self.hands[0][place], self.hands[1][place]]), trumps: self.hands[2][place] }
    }

    #[inline(always)]
    fn set_hand(&mut self, place: usize, Cards { plain: Suits([low, high]), trumps }: Cards<I>) {
        (self.hands[0][place], self.hands[1][place], self.hands[2][place]) = (low, high, trumps);
    }

    /// Plays one trick, and returns its cards by place. `resumed` has those that were already in it.
    #[inline(always)]
    pub(super) fn play_trick(
        &mut self,
        policy: &mut impl Policy,
        dice: &mut LaneDice<I>,
        resumed: Option<&Columns<N>>,
    ) -> [Word<I>; N] {
        let isa = self.sides.isa();
        let nothing = Cards::splat(isa, CardSet::EMPTY);
        let mut trick = Trick {
            cards: nothing,
            led: isa.word(i32::from(NOTHING_LED)),
            suit: nothing.plain,
            top: isa.word(-1),
            over: isa.word(TRUMPS),
            winner: isa.word(0),
            winner_facts: self.facts[0],
        };
        let mut played = [isa.word(0); N];
        for (place, card) in played.iter_mut().enumerate() {
            let die = dice.roll();
            let mut index = match resumed {
                Some(columns) => isa.load(&columns.script[place]),
                None => isa.word(-1),
            };
            if resumed.is_none() || index.lt(0).anywhere() {
                let chosen = self.ask(policy, &trick, place, die);
                index = index.lt(0).select(chosen, index);
            }
            self.lay(&mut trick, place, index);
            *card = index;
        }
        self.collect(&trick, played[0].is(i32::from(Card::EXCUSE.0)));
        played
    }

    #[inline(always)]
    fn ask(&self, policy: &mut impl Policy, trick: &Trick<I>, place: usize, die: Word<I>) -> Word<I> {
        let (isa, hand, fft) = (die.isa(), self.hand(place), self.variant.is_fft());
        let called = if N == 5 { Suits::card(self.called) } else { Suits::splat(isa, 0) };
        let mut legal = hand;
        if place > 0 {
            legal = hand.playable(trick.led.is(i32::from(NOTHING_LED)), trick.suit, trick.over);
        } else if N == 5 && fft {
            let opening = self.tricks_left.is(self.variant.hand_size() as i32);
            legal.plain = legal.plain - (Suits::whole(self.called >> 4) - called).when(opening);
        }
        let mut seats = [Facts(die); N];
        for (seat, &facts) in seats.iter_mut().zip(&self.facts) {
            *seat = Facts(facts);
        }
        let mut unseen = self.unplayed - hand;
        unseen.plain = unseen.plain - self.discard.when(seats[place].is_taker());
        let sight = Sight {
            place,
            seats: &seats,
            hand,
            legal,
            unseen,
            chien: self.chien,
            called: called - self.chien.plain,
            attacks: self.sides.has(1 << place),
            trick: trick.cards,
            led: trick.led,
            top: trick.top,
            winner: Facts(trick.winner_facts),
            tricks_left: self.tricks_left,
            taker_unbeaten: self.taker_unbeaten,
            fft,
        };
        policy.choose(&sight, die)
    }

    #[inline(always)]
    fn lay(&mut self, trick: &mut Trick<I>, place: usize, index: Word<I>) {
        let card = Cards::card(index);
        self.set_hand(place, self.hand(place) - card);
        self.unplayed = self.unplayed - card;
        trick.cards = trick.cards | card;

        let (counts, suit) = (index.lt(i32::from(Card::EXCUSE.0)), (index >> 4).min(i32::from(TRUMPS_LED)));
        let (trump, mut facts) = (counts & index.gt(63), self.facts[place]);
        if place < 2 {
            let sets_suit = counts & trick.led.is(i32::from(NOTHING_LED));
            trick.led = sets_suit.select(suit, trick.led);
            trick.suit = Suits::whole(trick.led);
            facts |= (suit.bit() << LED).when(sets_suit);
        }
        let follows = suit.is(trick.led);
        if place > 0 {
            let lacks = trump.select(trick.over.when(index.lt(trick.top)), (!follows).then(NO_TRUMPS as i32));
            facts |= (lacks | ((trick.led.bit() & 15) << VOID).when(!follows)).when(counts);
        }
        if N == 5 {
            facts |= index.is(self.called).then(ATTACKER as i32);
        }
        self.facts[place] = facts;

        let wins = (trump | counts & follows) & index.gt(trick.top);
        trick.top = wins.select(index, trick.top);
        trick.over = trump.select(trick.over.above(index), trick.over);
        trick.winner = wins.select(place as i32, trick.winner);
        trick.winner_facts = wins.select(facts, trick.winner_facts);
    }

    /// Gives the trick to its winner, who moves to place 0.
    #[inline(always)]
    fn collect(&mut self, trick: &Trick<I>, excuse_led: Flag<I>) {
        let (live, mut winner) = (self.tricks_left.gt(0), trick.winner);
        let excuse_last = excuse_led & self.tricks_left.is(1);
        if self.variant.is_fft() && excuse_last.anywhere() {
            let others = (N * (self.variant.hand_size() - 1)) as i32;
            let wins = excuse_last & self.captured_count().is(self.sides.has(1).then(others));
            self.excuse_won |= wins;
            winner = winner.when(!wins);
        }
        let trumps = trick.cards.trumps.when(live);
        self.petit_at = trumps.has(PETIT).select(self.tricks_left, self.petit_at);
        self.excuse_at = trumps.has(EXCUSE).select(self.tricks_left, self.excuse_at);
        self.taker_unbeaten &= Facts(trick.winner_facts).is_taker();
        self.tricks_left -= 1;

        self.sides = ((self.sides | self.sides << N as u32) >> winner) & ((1 << N) - 1);
        self.captured = self.captured | trick.cards.when(live & self.sides.has(1));
        for words in &mut self.hands {
            rotate(words, winner);
        }
        rotate(&mut self.facts, winner);
        self.facts[0] |= WON as i32;
    }

    #[inline(always)]
    fn captured_count(&self) -> Word<I> {
        self.captured.plain.count() + self.captured.trumps.count()
    }

    /// What each defender pays, once the last trick is in.
    #[inline(always)]
    pub(super) fn value(&self, columns: &Columns<N>, points: &TarotPoints) -> Word<I> {
        let isa = self.sides.isa();
        let (fft, contract) = (isa.flag(self.variant.is_fft()), isa.load(&columns.contract));
        let (all, none) =
            (self.captured_count().is((N * self.variant.hand_size()) as i32), self.captured_count().none());

        let own = isa.load(&columns.attack_excused).some();
        let forfeited = fft & self.excuse_at.is(1) & !(own & all | !own & none);
        let keeps = self.excuse_at.some() & (own ^ forfeited);
        let mut pile = Cards { trumps: self.captured.trumps & TRUMPS | keeps.then(EXCUSE), ..self.captured };
        pile = pile | columns.aside.load(isa).when(contract.lt(Contract::GardeContre as i32));
        let exchanged = self.captured.trumps.has(EXCUSE).then(1) - keeps.then(1);

        let oudlers = (pile.trumps & OUDLERS).count();
        let mut halves = pile.plain.count() + pile.trumps.count() + (oudlers << 3) + exchanged;
        // A court card is worth two more half points than the one below it.
        for rank in Card::JACK..=Card::KING {
            halves += pile.plain.of_ranks(0xFFFF & -1 << (rank - 1)).count() << 1;
        }
        let over = halves - (oudlers.selector().pick(&TARGETS) << 1);
        let made = over.gt(-1);
        let (mut margin, step) = ((over.max(-over) + 1) >> 1, i32::from(points.round_to));
        if step > 1 {
            // Lanes cannot divide, and for numbers this small the reciprocal is exact.
            margin = (((margin + step / 2) * ((1 << 16) / step + 1)) >> 16) * step;
        }
        let (stake, petit) = (margin + i32::from(points.base), i32::from(points.petit_au_bout));

        let au_bout = fft & (self.petit_at.is(1) | self.petit_at.is(2) & self.excuse_won);
        let petit = self.captured.trumps.has(PETIT).select(petit, -petit).when(au_bout);
        let multiplier = contract.selector().pick(&points.multipliers.map(i32::from));
        let poignees = isa.load(&columns.poignees);
        let announced = isa.load(&columns.chelem).some();
        let won = announced.select(points.chelem(true, true), points.chelem(false, true));
        let chelem = all.select(won, announced.then(points.chelem(true, false)))
            - none.then(i32::from(points.defence));
        (made.select(stake, -stake) + petit) * multiplier
            + made.select(poignees, -poignees)
            + chelem.when(fft)
    }
}
