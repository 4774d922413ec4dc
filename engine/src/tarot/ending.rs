//! The last tricks of a deal, cut down to what a solver needs.

use super::score::TARGETS;
use super::trick::{NOTHING_LED, Standing};
use super::{Card, CardSet, Contract, Outcome, Phase, Tarot};
use crate::{Game, Seat};

// The *worth* of some cards is their half points, plus `OUDLER` for each oudler. In a trick it also marks two cards.
const OUDLER: i32 = 1 << 8;
const PETIT: i32 = 1 << 10;
const EXCUSE: i32 = 1 << 11;
/// The Excuse lies in its trick as a low card, and this is the rest of its worth, for the side that keeps it.
const KEPT: i32 = OUDLER + 8;

static WORTH: [i16; 128] = {
    let (mut table, mut index) = ([1; 128], 0);
    while index < 64 {
        table[index] += 2 * (index % 16).saturating_sub(9) as i16;
        index += 1;
    }
    (table[64], table[84], table[85]) = ((1 + KEPT + PETIT) as i16, 1 + KEPT as i16, 1 + EXCUSE as i16);
    table
};

fn worth(cards: CardSet) -> i32 {
    cards.iter().map(|card| i32::from(WORTH[usize::from(card.0)])).sum()
}

/// What stays the same through the rest of a deal. Its *value* is what each defender pays; or, where only the card
/// points are still open, the attack's half points over its target, which rank the outcomes in the same order.
#[derive(Clone, Debug)]
pub struct Ending {
    hands: [CardSet; 8],
    /// The attack's seats, as bits.
    attack: u8,
    /// The trumps and the Excuse in its hands.
    attack_trumps: u32,
    attack_has_excuse: bool,
    fft: bool,
    is_announced: bool,
    only_points: bool,
    outcome: Outcome,
}

/// How far an [`Ending`] has got.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The cards in all the hands.
    pub held: CardSet,
    /// The seat to play.
    pub turn: Seat,
    /// The cards in the current trick.
    pub place: u8,
    /// The tricks still to finish, this one included.
    pub tricks_left: u8,
    trick: Standing,
    /// Whether the defence and the attack have won a trick.
    has_won: [bool; 2],
    /// Whether the petit fell in the trick before this one, and whether the Excuse was led to this one.
    petit_just_fell: bool,
    excuse_led: bool,
    /// The worth of the attack's pile, of the current trick, and of all that is in neither side's pile.
    pile: i32,
    pot: i32,
    open: i32,
}

impl Position {
    /// The best card of the trick so far, and its seat.
    #[inline]
    pub fn winning(&self) -> Option<(Seat, Card)> {
        self.trick.winning()
    }

    /// Every card of the suit to follow.
    #[inline]
    pub fn suit_led(&self) -> CardSet {
        self.trick.suit_led()
    }
}

impl Ending {
    /// The rest of `deal`, if its first trick is over and its last is not.
    pub fn new(deal: &Tarot) -> Option<(Self, Position)> {
        let public = deal.public();
        let (taker, contract) =
            public.bid().filter(|_| public.phase == Phase::Play && !public.is_first_trick())?;
        let (trick, attack) =
            (public.trick(), Seat::all(deal.seats()).filter(|&seat| deal.is_attacker(seat)));
        let captured = attack.clone().fold(CardSet::EMPTY, |pile, seat| pile | public.won(seat));
        let held = deal.hands.iter().fold(CardSet::EMPTY, |held, &hand| held | hand);
        let excused = |seat| public.excuse_by == Some(seat) || deal.hand(seat).contains(Card::EXCUSE);
        let (attack_has_excuse, open) = (attack.clone().any(excused), held | trick.card_set());
        let aside = if contract == Contract::GardeContre { CardSet::EMPTY } else { deal.aside };
        let kept = aside.contains(Card::EXCUSE) || attack_has_excuse && !open.contains(Card::EXCUSE);
        let at = Position {
            held,
            turn: public.turn,
            place: trick.cards().len() as u8,
            tricks_left: public.tricks_left() as u8,
            trick: trick.standing,
            has_won: [public.played() - trick.card_set() != captured, !captured.is_empty()],
            petit_just_fell: usize::from(public.petit_at) == public.tricks_left() + 1,
            excuse_led: trick.cards().first() == Some(&Card::EXCUSE),
            pile: worth(captured | aside) % PETIT + KEPT * i32::from(kept),
            pot: worth(trick.card_set()),
            open: worth(open) % PETIT + KEPT * i32::from(open.contains(Card::EXCUSE)),
        };
        let fft = public.variant().is_fft();
        let ending = Self {
            hands: std::array::from_fn(|seat| deal.hands.get(seat).copied().unwrap_or_default()),
            attack_trumps: attack.clone().fold(0, |all, seat| all | deal.hand(seat).trump_word()),
            attack: attack.fold(0, |bits, seat| bits | 1 << seat.index()),
            attack_has_excuse,
            fft,
            is_announced: public.chelem_announced(),
            only_points: !fft || at.has_won == [true; 2] && !open.contains(Card::PETIT),
            outcome: public.blank_outcome(taker, contract),
        };
        Some((ending, at))
    }

    /// The number of players.
    #[inline]
    pub fn seats(&self) -> usize {
        self.outcome.seats
    }

    /// Whether `seat` is the taker or the partner.
    #[inline]
    pub fn attacks(&self, seat: Seat) -> bool {
        self.attack >> (seat.index() % 8) & 1 == 1
    }

    #[inline]
    fn hand(&self, at: &Position, seat: Seat) -> CardSet {
        self.hands[seat.index() % 8] & at.held
    }

    /// The cards that `seat` could play to the current trick.
    #[inline]
    pub fn playable(&self, at: &Position, seat: Seat) -> CardSet {
        at.trick.playable(self.hand(at, seat))
    }

    /// A key for a position between two tricks, and a part of its value. Positions with one key have the same value
    /// but for that part.
    #[inline]
    pub fn key(&self, at: &Position) -> (u128, i32) {
        let banked = if self.only_points { at.pile % OUDLER } else { 0 };
        let flags = [at.has_won[0], at.has_won[1], at.petit_just_fell & !self.only_points];
        let rest = flags.iter().fold(at.pile - banked, |rest, &flag| rest << 1 | i32::from(flag));
        (at.held.bits() | ((rest << 3) as u128 | at.turn.index() as u128) << 96, banked)
    }

    /// The position after a legal card in any trick but the last.
    #[inline(always)]
    pub fn play(&self, at: &Position, card: Card) -> Position {
        let at = self.lay(at, card);
        if usize::from(at.place) < self.seats() {
            return at;
        }
        let winner = at.trick.winner;
        Position {
            turn: winner,
            place: 0,
            tricks_left: at.tricks_left - 1,
            trick: Standing::new(winner),
            petit_just_fell: at.pot & PETIT != 0,
            excuse_led: false,
            ..Self::collect(&at, self.attacks(winner), self.attack_has_excuse)
        }
    }

    #[inline(always)]
    fn lay(&self, at: &Position, card: Card) -> Position {
        Position {
            held: at.held.without(card),
            turn: at.turn.after(1, self.seats()),
            place: at.place + 1,
            trick: at.trick.with(at.turn, card),
            excuse_led: at.excuse_led | (at.trick.led == NOTHING_LED) & (card == Card::EXCUSE),
            pot: at.pot + i32::from(WORTH[usize::from(card.0 % 128)]),
            ..*at
        }
    }

    #[inline(always)]
    fn collect(at: &Position, attack_wins: bool, attack_keeps_excuse: bool) -> Position {
        let (pot, kept) = (at.pot & (PETIT - 1), KEPT * i32::from(at.pot & EXCUSE != 0));
        Position {
            has_won: [at.has_won[0] | !attack_wins, at.has_won[1] | attack_wins],
            pile: at.pile + pot * i32::from(attack_wins) + kept * i32::from(attack_keeps_excuse),
            pot: 0,
            open: at.open - pot - kept,
            ..*at
        }
    }

    /// The value once the last trick, which this is, has been played.
    #[inline(always)]
    pub fn finish(&self, mut at: Position) -> i32 {
        for _ in usize::from(at.place)..self.seats() {
            at = self.lay(&at, Card(self.hand(&at, at.turn).bits().trailing_zeros() as u8));
        }
        let (own, leaders) = (self.attack_has_excuse, self.attacks(at.turn));
        let swept = |attack: bool| !(if attack { at.has_won[0] } else { at.has_won[1] });
        let excuse_wins = self.fft & at.excuse_led & swept(leaders);
        let attack_wins = if excuse_wins { leaders } else { self.attacks(at.trick.winner) };
        let forfeited = self.fft & !(swept(own) & (attack_wins == own));
        let au_bout = (at.pot & PETIT != 0) | at.petit_just_fell & excuse_wins;
        let end = Self::collect(&at, attack_wins, own != forfeited);
        self.value(end.pile, i32::from(au_bout) * if attack_wins { 1 } else { -1 }, end.has_won)
    }

    /// The least and the most value of a position between two tricks, with two or more left: those of one side
    /// taking all that the other is not sure of.
    #[inline(always)]
    pub fn bounds(&self, at: &Position) -> (i32, i32) {
        let petit = i32::from(at.held.contains(Card::PETIT) | at.petit_just_fell);
        let [defence, attack] = if self.only_points { self.sure_worth(at) } else { [0; 2] };
        (
            self.value(at.pile + attack, -petit, [true, at.has_won[1]]),
            self.value(at.pile + at.open - defence, petit, [at.has_won[0], true]),
        )
    }

    /// What the defence and the attack can each be sure of: the Excuse, the 21, and a trick for each trump of one hand
    /// that the other side cannot beat.
    #[inline(always)]
    fn sure_worth(&self, at: &Position) -> [i32; 2] {
        let (held, attack) = (at.held.trump_word(), self.attack_trumps & at.held.trump_word());
        let sides = [held ^ attack, attack];
        let trumps = sides.map(|side| side & CardSet::TRUMPS.trump_word());
        let attack_leads = trumps[1] > trumps[0];
        let masters = !0 << (u32::BITS - trumps[0].min(trumps[1]).leading_zeros()) & (trumps[0] | trumps[1]);
        let tricks =
            self.hands[..self.seats()].iter().map(|hand| (hand.trump_word() & masters).count_ones()).max();
        let taken = (tricks.unwrap_or(0) as usize * self.seats()) as i32;
        let oudlers = |side: u32| KEPT * ((side >> 20 & 1) + (side >> 21)) as i32;
        [
            oudlers(sides[0]) + taken * i32::from(!attack_leads),
            oudlers(sides[1]) + taken * i32::from(attack_leads),
        ]
    }

    /// `au_bout` is 1 if the attack took the petit at the end, and −1 if the defence did.
    #[inline(always)]
    fn value(&self, pile: i32, au_bout: i32, has_won: [bool; 2]) -> i32 {
        let over = (pile & (OUDLER - 1)) - 2 * TARGETS[(pile >> 8) as usize % 4];
        if self.only_points { over } else { self.pay(over, au_bout, has_won) }
    }

    /// What each defender pays at this `value`.
    pub fn payment(&self, value: i32) -> i32 {
        if self.only_points { self.pay(value, 0, [true; 2]) } else { value }
    }

    fn pay(&self, over: i32, au_bout: i32, [defence_won, attack_won]: [bool; 2]) -> i32 {
        let points = &self.outcome.points;
        let outcome = Outcome {
            half_points: over + 2 * self.outcome.target(),
            petit_au_bout: au_bout * i32::from(points.petit_au_bout),
            chelem: i32::from(self.fft) * points.chelems(self.is_announced, !defence_won, !attack_won),
            ..self.outcome
        };
        outcome.with_poignees_signed().value()
    }
}
