//! Following a deal's actions without its hands, to learn whose turn each was and what it gave away.

use oudler_engine::{Dice, Seat, Set};

use crate::Notation;
use crate::hands::chien_size;

/// Where an action is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// In a list, from 1.
    Action(usize),
    /// In a score sheet.
    Line(u64),
}

#[derive(Clone, Copy)]
pub(super) struct Step<A> {
    pub(super) seat: Option<Seat>,
    pub(super) action: A,
    pub(super) place: Place,
    /// Whether it went without saying before the action at that place.
    pub(super) is_implied: bool,
}

pub(crate) struct Walk<G: Notation> {
    /// Only its public facts are true, but for the cards of a chien.
    pub(crate) deal: G,
    /// The cards listed for each seat, and last for the chien.
    pub(crate) listed: Vec<Set<G::Card>>,
    /// By seat, the cards that its actions prove it to have had, and those that it has played or discarded.
    pub(super) proved: Vec<Set<G::Card>>,
    pub(super) gone: Vec<Set<G::Card>>,
    pub(super) steps: Vec<Step<G::Action>>,
    /// Whether the last step is one that no deal allows. The walk goes no further.
    pub(crate) is_stuck: bool,
    /// What a score sheet calls each seat.
    pub(crate) names: Vec<String>,
}

impl<G: Notation> Walk<G> {
    pub(crate) fn new(setup: G::Setup, listed: Vec<Set<G::Card>>) -> Self {
        let mut deals = (0..).map(|seed| G::deal(setup, &mut Dice::new(seed)));
        let deal = deals.find(|deal| deal.to_move().is_some()).expect("few deals are void");
        let none = vec![Set::EMPTY; deal.seats()];
        Self {
            deal,
            listed,
            proved: none.clone(),
            gone: none,
            steps: Vec::new(),
            is_stuck: false,
            names: Vec::new(),
        }
    }

    /// Whether `action` is of the kind that comes now.
    pub(crate) fn expects(&self, action: G::Action) -> bool {
        { self.deal }
            .play(action)
            .err()
            .is_none_or(|broken| !["order-of-play", "deal-over"].contains(&broken.rule()))
    }

    /// Takes a written action, after any that go without saying. A verb holds for as many cards as it needs.
    pub(crate) fn take(&mut self, mut action: G::Action, place: Place) {
        if !self.expects(action) {
            let verb = self
                .steps
                .last()
                .and_then(|step| Some(step.action.to_string().split_once(':')?.0.to_owned()));
            let carried = verb.and_then(|verb| format!("{verb}:{action}").parse().ok());
            action = carried.filter(|&carried| self.expects(carried)).unwrap_or(action);
            self.supply(Some(action), place);
        }
        self.step(action, place, false);
    }

    /// Takes all that goes without saying before `next`.
    pub(crate) fn supply(&mut self, next: Option<G::Action>, place: Place) {
        while let implied @ [_, ..] = &self.deal.implied(next)[..]
            && !self.is_stuck
        {
            implied.iter().for_each(|&action| self.step(action, place, true));
        }
    }

    /// In one seat's account, the taker's unseen choices are over once nothing more is said of them.
    pub(super) fn supply_the_unseen(&mut self) {
        let size = G::dealt_hand_size(self.deal.setup());
        let mut known = Seat::all(self.deal.seats()).filter(|seat| self.listed[seat.index()].len() == size);
        if let (Some(seat), None, Some(last)) = (known.next(), known.next(), self.steps.last())
            && Some(seat) != self.deal.to_move()
        {
            self.supply(None, last.place);
        }
    }

    pub(crate) fn step(&mut self, action: G::Action, place: Place, is_implied: bool) {
        if self.is_stuck {
            return;
        }
        let seat = self.deal.to_move();
        self.steps.push(Step { seat, action, place, is_implied });
        let proved = if is_implied { Set::EMPTY } else { G::cards_proved(action) };
        let given_up = if G::is_move(action) || G::is_discard(action) { proved } else { Set::EMPTY };
        match seat.filter(|&seat| self.expects(action) && self.may_have(seat, proved)) {
            Some(seat) if !self.gone[seat.index()].intersects(given_up) => {
                self.proved[seat.index()] |= proved;
                self.gone[seat.index()] |= given_up;
                self.deal.play_unchecked(action);
            }
            _ => self.is_stuck = true,
        }
    }

    /// The cards that `seat` is known to have had, a chien that it took included, and how many it had in all.
    pub(super) fn had(&self, seat: Seat) -> (Set<G::Card>, usize) {
        let (own, setup) = (self.listed[seat.index()] | self.proved[seat.index()], self.deal.setup());
        if G::chien_taker(self.deal.public()) == Some(seat) {
            (own | self.listed[self.deal.seats()], G::dealt_hand_size(setup) + chien_size::<G>(setup))
        } else {
            (own, G::dealt_hand_size(setup))
        }
    }

    fn may_have(&self, seat: Seat, cards: Set<G::Card>) -> bool {
        let (own, size) = self.had(seat);
        let placed = self.listed.iter().chain(&self.proved).fold(Set::EMPTY, |all, &pile| all | pile);
        (own | cards).len() <= size && (G::deck_of(self.deal.setup()) - (placed - own)).includes(cards)
    }
}
