//! Poignées and the chelem.

use oudler_engine::tarot::{Action, Card, CardSet, Poignee, Tarot};
use oudler_engine::{Suit, View};

#[inline]
pub(super) fn largest_poignee(view: &View<'_, Tarot>) -> Option<Action> {
    let open = Poignee::ALL.iter().map(|&size| Action::Poignee(size));
    open.take_while(|&poignee| view.legal().contains(poignee)).last()
}

/// The bonus goes to whichever side wins, so the attack shows its largest poignée, and a defender
/// shows one only with the oudlers or the length to expect to win.
#[inline]
pub(super) fn poignee(view: &View<'_, Tarot>) -> Option<Action> {
    let largest = largest_poignee(view)?;
    let attacks =
        view.is_known_attacker(view.seat()) || view.called().is_some_and(|card| view.hand().contains(card));
    (attacks || largest != Action::Poignee(Poignee::Simple) || view.hand().intersects(CardSet::OUDLERS))
        .then_some(largest)
}

/// Shows the cards that give least away: the petit and the highest trumps stay hidden longest.
pub(super) fn show(view: &View<'_, Tarot>) -> Option<Action> {
    let petit = Action::Show(Card::PETIT);
    view.legal().without(petit).first().or(view.legal().first())
}

/// How many tricks the taker could lose with the lead, if the trumps out split no worse than usual.
#[inline]
pub(super) fn losers(view: &View<'_, Tarot>) -> usize {
    losers_of(view.hand(), CardSet::DECK - view.hand() - view.discard(), view.seats())
}

/// The same for any `hand`, against the cards that are `out`.
#[inline]
pub(super) fn losers_of(hand: CardSet, out: CardSet, seats: usize) -> usize {
    let beaten =
        |suit: CardSet| (out & suit).highest().map_or(CardSet::EMPTY, |top| (hand & suit) - suit.above(top));
    let (trumps, trumps_out) = (hand & CardSet::TRUMPS, (out & CardSet::TRUMPS).len());
    let masters = (trumps - beaten(CardSet::TRUMPS)).len();
    let undrawn = (2 * trumps_out).div_ceil(seats - 1).min(trumps_out).saturating_sub(masters);
    undrawn + Suit::ALL.iter().map(|&suit| beaten(CardSet::of_suit(suit)).len()).sum::<usize>()
}

#[inline]
pub(super) fn chelem(view: &View<'_, Tarot>) -> Action {
    if losers(view) == 0 { Action::Chelem } else { Action::NoChelem }
}
