//! What the generic checks need to know of a game, and the deals that they run on.

use oudler_engine::{Dice, Game, Seat, Set, View, barbu, tarot};
pub(crate) use oudler_engine::{barbu::Barbu, tarot::Tarot};

use crate::cases::Case;

pub(crate) trait Subject: Game {
    fn setup_of(case: &Case) -> Self::Setup;

    /// Every rule set or contract of `game`, under every dealer.
    fn setups(game: &str) -> Vec<Self::Setup>;

    fn deck(&self) -> Set<Self::Card>;

    /// The cards that were turned up for all to see.
    fn shown(_: &View<'_, Self>) -> Set<Self::Card> {
        Set::EMPTY
    }

    /// The card that `action` takes from a hand.
    fn spent(action: Self::Action) -> Option<Self::Card>;

    /// `action` as the other seats see it.
    fn masked(action: Self::Action) -> Self::Action {
        action
    }

    /// `action` with the next of `cards`, if it hides one.
    fn unmasked(action: Self::Action, _cards: &mut impl Iterator<Item = Self::Card>) -> Self::Action {
        action
    }

    /// Whether the hands alone ended the deal.
    fn is_void(&self) -> bool {
        self.to_move().is_none() && self.ply() == 0
    }

    /// What the scores of this finished deal must add up to.
    fn total(&self) -> i32;
}

impl Subject for Tarot {
    fn setup_of(case: &Case) -> tarot::Setup {
        let rules = case.rules.as_deref().unwrap_or("fft").parse().unwrap();
        tarot::Setup::new(tarot_variant(&case.game).with_rules(rules), Seat::new(case.dealer)).unwrap()
    }

    fn setups(game: &str) -> Vec<tarot::Setup> {
        let variant = tarot_variant(game);
        let under = |&rules| {
            Seat::all(variant.seats())
                .map(move |seat| tarot::Setup::new(variant.with_rules(rules), seat).unwrap())
        };
        tarot::Rules::ALL.iter().flat_map(under).collect()
    }

    fn deck(&self) -> tarot::CardSet {
        tarot::CardSet::DECK
    }

    fn shown(view: &View<'_, Self>) -> tarot::CardSet {
        view.chien()
    }

    fn spent(action: tarot::Action) -> Option<tarot::Card> {
        match action {
            tarot::Action::Play(card) | tarot::Action::Discard(card) => Some(card),
            _ => None,
        }
    }

    fn masked(action: tarot::Action) -> tarot::Action {
        match action {
            tarot::Action::Discard(card) if !card.is_trump() => tarot::Action::HiddenDiscard,
            _ => action,
        }
    }

    fn unmasked(action: tarot::Action, cards: &mut impl Iterator<Item = tarot::Card>) -> tarot::Action {
        match action {
            tarot::Action::HiddenDiscard => tarot::Action::Discard(cards.next().unwrap()),
            _ => action,
        }
    }

    fn total(&self) -> i32 {
        0
    }
}

pub(crate) fn tarot_variant(game: &str) -> tarot::Variant {
    match game {
        "tarot3" => tarot::Variant::THREE,
        "tarot4" => tarot::Variant::FOUR,
        "tarot5" => tarot::Variant::FIVE,
        _ => panic!("{game} is not a game of Tarot"),
    }
}

impl Subject for Barbu {
    fn setup_of(case: &Case) -> barbu::Setup {
        let dealer = Seat::new(case.dealer);
        match &case.contract {
            Some(contract) => barbu::Setup::short(dealer, contract.parse().unwrap()),
            None => barbu::Setup::classic(dealer, case.contracts.join(" ").parse().unwrap(), case.owed),
        }
        .unwrap()
    }

    fn setups(game: &str) -> Vec<barbu::Setup> {
        let variant: barbu::Variant = game.parse().unwrap();
        let setup = |dealer: Seat, contract| match variant {
            barbu::Variant::Short => barbu::Setup::short(dealer, contract),
            _ => {
                let mut owed = [0; 4];
                owed[dealer.index()] = 1;
                barbu::Setup::classic(dealer, Set::from(contract), owed)
            }
        };
        let under = |&contract| Seat::all(4).map(move |dealer| setup(dealer, contract).unwrap());
        let opening = barbu::Setup::opening(variant, Seat::new(0)).unwrap();
        variant.contracts().iter().flat_map(under).chain([opening]).collect()
    }

    fn deck(&self) -> barbu::CardSet {
        self.setup().variant().deck()
    }

    fn spent(action: barbu::Action) -> Option<barbu::Card> {
        if let barbu::Action::Play(card) = action { Some(card) } else { None }
    }

    fn total(&self) -> i32 {
        let short = self.setup().variant() == barbu::Variant::Short;
        match self.public().contract().unwrap().name() {
            "salad" | "suite" if !short => panic!("a contract of the short game"),
            "salad" => -400,
            "suite" => 400,
            _ if short => -80,
            "no-tricks" => -26,
            "no-hearts" | "last-two" => -30,
            "no-queens" => -24,
            "barbu" => -20,
            _ => 65,
        }
    }
}

/// Plays at random to the end, which must come.
pub(crate) fn finish<G: Game>(mut deal: G, dice: &mut Dice) -> G {
    while let Some(action) = deal.legal().choose(dice) {
        deal.play(action).unwrap();
        assert!(deal.ply() < 230, "the deal does not end: {deal:?}");
    }
    deal
}

/// Finished deals of `game`: the cases, which hold the rare rules; the cases again with a random
/// ending, which meets those rules in other ways; and random deals.
pub(crate) fn deals<G: Subject>(game: &str) -> Vec<G> {
    let mut dice = Dice::new(1);
    let mut deals: Vec<G> = Case::load(game).iter().map(Case::replay).collect();
    for case in deals.clone() {
        let line = positions(&case);
        deals.push(finish(line[dice.below(line.len() as u32) as usize], &mut dice));
    }
    for setup in G::setups(game).repeat(2) {
        deals.push(finish(G::deal(setup, &mut dice), &mut dice));
    }
    deals
}

/// Each position that `deal` went through, from the first to itself.
pub(crate) fn positions<G: Game>(deal: &G) -> Vec<G> {
    let mut line = vec![deal.start()];
    for (seat, action) in deal.history() {
        let mut next = line[line.len() - 1];
        assert_eq!(next.to_move(), Some(seat));
        next.play(action).unwrap();
        line.push(next);
    }
    assert_eq!(line.last(), Some(deal));
    line
}

/// Every position of [`deals`].
pub(crate) fn all_positions<G: Subject>(game: &str) -> Vec<G> {
    deals::<G>(game).iter().flat_map(positions).collect()
}

pub(crate) fn hands<G: Game>(deal: &G) -> Vec<Set<G::Card>> {
    Seat::all(deal.seats()).map(|seat| deal.hand(seat)).collect()
}
