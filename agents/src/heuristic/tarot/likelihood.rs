//! How surprising a seat's bid, call, discard, poignée and cards are, if it plays as `rule` does.

use std::ops::RangeInclusive;

use oudler_engine::lanes::{Cards, Isa, LaneDice, MAX_LANES, Word};
use oudler_engine::tarot::{Action, Card, CardSet, Moment, Phase, Poignee, Rules, Tarot, Variant};
use oudler_engine::{Dice, Element, Game, Seat, View, Worlds};

use super::bid::{Bidding, Spot, Thresholds};
use super::play::CardPlay;
use super::play::reading::{PETIT, TRUMPS};
use super::{announce, call, discard};
use crate::agent::AgentError;
use crate::belief::{ASIDE, Clues, Discarder, Guess, Likelihood, NAT, Tolerance};
use crate::heuristic::features::Argmax;

/// The surprise of calling a card that the seat holds.
const OWN_CALL: i32 = 7 * NAT;
/// That of a poignée that is smaller than it could be, and of each low trump that it keeps hidden.
const POIGNEE: i32 = 4 * NAT;
const HIDDEN_TRUMP: i32 = 2 * NAT;
/// That of each likely loser in an announced chelem.
const LOSER: i32 = 3 * NAT;
/// A taker that bids by the clubs' table is likelier by this much for each point, up to this far above its threshold.
const CLUBS_SLOPE: i32 = 2 * NAT / 5;
const CLUBS_MARGIN: i32 = 5;
/// The further surprise of a pass by the clubs' table, and that of bidding as the model at a foreign table.
const CLUBS_PASS: i32 = 2 * NAT;
const AMONG_FOREIGNERS: i32 = 2 * NAT;

pub(crate) struct TarotLikelihood {
    variant: Variant,
    bidding: Bidding,
    cards: CardPlay,
    tolerance: Tolerance,
    /// The clubs' table, by which a seat may have bid if it is not the model.
    clubs: Bidding,
    /// Whether another seat made a bid that the model never makes. The clubs' table is then the likelier, for all.
    foreign: bool,
    seats: [Witnessed; ASIDE],
    chien: CardSet,
    called: Option<Card>,
}

/// What one other seat was seen to do.
#[derive(Default)]
struct Witnessed {
    /// The cards that it has played, or discarded in the open.
    gone: CardSet,
    /// The pile that has the rest of a poignée which it is showing.
    showing: Option<usize>,
    /// The counts that explain its bid or pass, by the model's table and by the clubs'.
    counts: Option<[[RangeInclusive<i32>; 2]; 2]>,
    takes: bool,
    /// The cards that it then had to discard, if it announced a chelem.
    chelem: Option<usize>,
    /// The poignée that it declared or not, once it has had the chance, and the cards that it showed.
    poignee: Option<(Option<Poignee>, CardSet)>,
    turns: Vec<(Moment, Card)>,
}

impl TarotLikelihood {
    pub(crate) fn new(variant: Variant, bidding: Bidding, cards: CardPlay) -> Self {
        let (seats, clubs, tolerance) =
            (Default::default(), Bidding::reference(variant), Tolerance::new(1.0));
        Self {
            variant,
            bidding,
            cards,
            tolerance,
            clubs,
            foreign: false,
            seats,
            chien: CardSet::EMPTY,
            called: None,
        }
    }

    fn witness(&mut self, view: &View<'_, Tarot>, action: Action) {
        let seat = &mut self.seats[view.seat().index()];
        let counts = |bid| {
            Spot::of(view)
                .map(|spot| [self.bidding, self.clubs].map(|it| it.thresholds.counts_for(spot, bid)))
        };
        match action {
            Action::Pass => seat.counts = counts(None),
            Action::Bid(contract) => seat.counts = counts(Some(contract)),
            Action::Discard(card) if card.is_trump() => seat.gone |= card.into(),
            Action::Chelem => seat.chelem = Some(view.chien().len()),
            Action::Poignee(poignee) => seat.poignee = Some((Some(poignee), CardSet::EMPTY)),
            Action::Show(card) => seat.poignee.iter_mut().for_each(|(_, shown)| *shown |= card.into()),
            Action::Play(card) => {
                seat.poignee =
                    seat.poignee.or((self.variant.rules() == Rules::Fft).then_some((None, CardSet::EMPTY)));
                seat.gone |= card.into();
                seat.turns.push((view.moment(), card));
            }
            _ => {}
        }
    }

    /// Every card that `seat` has had, a chien that it took included.
    #[inline(always)]
    fn had<I: Isa>(&self, seat: usize, guess: &Guess<I>) -> Cards<I> {
        let (pile, seat) = (guess.piles[seat], &self.seats[seat]);
        let had = pile | Cards::splat(pile.trumps.isa(), seat.gone);
        match seat.showing {
            Some(spare) => had | guess.piles[spare],
            None => had,
        }
    }

    #[inline(always)]
    fn of_poignee<I: Isa>(
        &self,
        had: Cards<I>,
        takes: bool,
        (declared, shown): (Option<Poignee>, CardSet),
    ) -> Word<I> {
        let (isa, trumps) = (had.trumps.isa(), had.trumps.count());
        let size = |poignee: usize| {
            Poignee::ALL.get(poignee).map_or(99, |poignee| poignee.size(self.variant) as i32)
        };
        let Some(declared) = declared else {
            let cause = Cards::splat(isa, CardSet::OUDLERS | self.called.into_iter().collect());
            return trumps
                .gt((isa.flag(takes) | (had & cause).some()).select(size(0), size(1)) - 1)
                .then(POIGNEE);
        };
        // The lowest trumps are shown first, and the petit last.
        let shown = Cards::splat(isa, shown).trumps;
        let passed_over = shown.has(PETIT).select(TRUMPS, isa.word(TRUMPS).below(shown.highest()));
        trumps.gt(size(declared as usize + 1) - 1).then(POIGNEE)
            + (had.trumps & passed_over).without(shown | PETIT).count() * HIDDEN_TRUMP
    }

    #[cold]
    fn of_chelem(&self, hands: impl Iterator<Item = u128>, discarded: usize) -> [i32; MAX_LANES] {
        let mut surprises = [0; MAX_LANES];
        for (surprise, hand) in surprises.iter_mut().zip(hands.map(CardSet::from_bits)) {
            let losers = |hand| announce::losers_of(hand, CardSet::DECK - hand, self.variant.seats());
            let in_trumps = losers(hand - CardSet::PLAIN);
            *surprise = LOSER * (in_trumps + (losers(hand) - in_trumps).saturating_sub(discarded)) as i32;
        }
        surprises
    }

    /// Discards from all that the taker `had` as the policy does. Where its card would not fit the view, that is a
    /// surprise, and any card that fits takes its place.
    #[inline(always)]
    fn discard<I: Isa>(
        &self,
        had: Cards<I>,
        pile: Cards<I>,
        discarder: Discarder,
        dice: &mut LaneDice<I>,
    ) -> (Cards<I>, Word<I>) {
        let isa = had.trumps.isa();
        let (called, plain) = (
            Cards::splat(isa, self.called.into_iter().collect()),
            Cards::splat(isa, CardSet::PLAIN - CardSet::KINGS),
        );
        let (mut discard, mut surprise) = (Cards::splat(isa, CardSet::EMPTY), isa.word(0));
        for done in 0..discarder.count {
            let (hand, mut argmax) = (had - discard, Argmax::new(isa, &self.cards.weights));
            discard::propose(
                [hand, hand & plain, called],
                self.variant,
                self.variant.chien_size() as i32 - done,
                &mut argmax,
            );
            let owed = pile - discard - Cards::from_bits(isa, discarder.may_keep);
            let open = owed.when_else(owed.count().is(discarder.count - done), (pile - discard) & plain);
            let (card, die) = (Cards::card(argmax.action()) & open, dice.roll());
            discard = discard
                | card.when_else(
                    card.some() & (die & 255).gt(self.tolerance.slips - 1),
                    Cards::card(open.choose(die)),
                );
            surprise += self.tolerance.of_card((!card.some()).then(1));
        }
        (discard, surprise)
    }
}

/// How many points a hand's count lies outside these ranges, or if it is inside them, minus how far.
#[inline(always)]
fn distance<I: Isa>([count, shortness]: [Word<I>; 2], [with, without]: &[RangeInclusive<i32>; 2]) -> Word<I> {
    let low = (-count + *with.start()).max(-count - shortness + *without.start());
    low.max(count - *with.end()).max(count + shortness - *without.end())
}

impl Likelihood<Tarot> for TarotLikelihood {
    fn begin(&mut self, worlds: &Worlds<'_, Tarot>, dice: &mut Dice) -> Option<Clues> {
        let (view, world) = (worlds.view(), worlds.draw(dice));
        for seat in &mut self.seats {
            seat.turns.clear();
            *seat = Witnessed { turns: std::mem::take(&mut seat.turns), ..Witnessed::default() };
        }
        let (mut deal, mut any) = (world.start(), false);
        for (seat, action) in world.history() {
            if seat != view.seat() {
                self.witness(&deal.view()?, action);
                any = true;
            }
            deal.play_unchecked(action);
        }
        if let Some(seat) = world.to_move().filter(|&seat| view.phase() == Phase::Show && seat != view.seat())
        {
            self.seats[seat.index()].showing = Some(view.seat().index());
        }
        let taker: Option<Seat> = view.bid().map(|(taker, _)| taker).filter(|&taker| taker != view.seat());
        taker.iter().for_each(|taker| self.seats[taker.index()].takes = true);
        let never = |contract| self.bidding.thresholds.base(contract) == Thresholds::NEVER;
        self.foreign = view
            .history()
            .any(|(seat, action)| seat != view.seat() && matches!(action, Action::Bid(it) if never(it)));
        (self.chien, self.called) = (view.chien(), view.called());
        let strong = CardSet::DECK - (CardSet::PLAIN - CardSet::KINGS);
        let focus =
            [CardSet::OUDLERS | view.called().into_iter().collect(), strong, CardSet::DECK, CardSet::DECK];
        any.then_some(Clues { loudest: taker, focus: focus.map(CardSet::bits), any_said: true })
    }

    fn set_faith(&mut self, faith: f32) {
        self.tolerance = Tolerance::new(faith);
    }

    #[inline(always)]
    fn said<I: Isa>(&self, seat: usize, guess: &Guess<I>) -> Word<I> {
        let (had, seat) = (self.had(seat, guess), &self.seats[seat]);
        let isa = had.trumps.isa();
        let (dealt, mut surprise) = (had - Cards::splat(isa, self.chien), isa.word(0));
        if let Some([by_model, by_clubs]) = &seat.counts {
            let margin = if seat.takes { CLUBS_MARGIN } else { 0 };
            let by_clubs = by_clubs.clone().map(|counts| counts.start() + margin..=*counts.end());
            let off_clubs = distance(self.clubs.count.on_lanes(dealt), &by_clubs).max(0) * CLUBS_SLOPE;
            let off_model =
                self.tolerance.of_bid(distance(self.bidding.count.on_lanes(dealt), by_model) << 4);
            let own = self.tolerance.own_count + if seat.takes { 0 } else { CLUBS_PASS };
            surprise = if self.foreign {
                off_clubs.min(off_model + AMONG_FOREIGNERS)
            } else {
                off_model.min(off_clubs + own)
            };
        }
        if let Some(poignee) = seat.poignee {
            surprise += self.of_poignee(had, seat.takes, poignee);
        }
        if let Some(called) = self.called.filter(|_| seat.takes) {
            surprise += (dealt & Cards::splat(isa, called.into())).some().then(OWN_CALL);
        }
        if let Some(discarded) = seat.chelem {
            surprise += isa.load(&self.of_chelem(had.scatter(), discarded));
        }
        surprise
    }

    #[inline(always)]
    fn played<I: Isa>(
        &mut self,
        seat: usize,
        guess: &mut Guess<I>,
        (_, discarder): (&Worlds<'_, Tarot>, Option<Discarder>),
        dice: &mut LaneDice<I>,
    ) -> Result<Word<I>, AgentError> {
        let (had, witnessed) = (self.had(seat, guess), &self.seats[seat]);
        let isa = had.trumps.isa();
        let (mut discard, mut surprise) = (Cards::splat(isa, CardSet::EMPTY), isa.word(0));
        if let Some(discarder) = discarder.filter(|discarder| discarder.seat == seat) {
            (discard, surprise) = self.discard(had, guess.piles[seat], discarder, dice);
            guess.discard = discard;
        }
        if let Some(called) = self.called.filter(|_| witnessed.takes) {
            let dealt = had - Cards::splat(isa, self.chien);
            let mut argmax =
                Argmax::new(isa, &self.cards.weights).watching(isa.word(i32::from(called.index())));
            call::propose(
                dealt.plain,
                (Cards::splat(isa, CardSet::of_rank(called.rank())) - dealt).plain,
                &mut argmax,
            );
            surprise += self.tolerance.of_card(argmax.regret());
        }
        let mut hand = guess.piles[seat] - discard;
        for (moment, card) in witnessed.turns.iter().rev() {
            hand = hand | Cards::splat(isa, (*card).into());
            let (legal, index) = (moment.legal(hand), isa.word(i32::from(card.index())));
            let chose = legal.count().gt(1);
            if chose.anywhere() {
                let regret = moment.with_sight(
                    [hand, legal, discard],
                    #[inline(always)]
                    |sight| self.cards.regret(sight, index),
                );
                surprise += self.tolerance.of_card(regret).when(chose);
            }
        }
        Ok(self.tolerance.of_seat(surprise))
    }
}
