//! How Barbu is dealt in a run, and what is counted of each deal.

use std::num::NonZeroUsize;

use oudler_engine::barbu::{Barbu, Contract, SEATS, Setup, Variant};
use oudler_engine::{BySeat, DealError, Game, Scores, Seat, Series};

use super::grids::{
    ALL_CONTRACTS, ALL_SEATS, ALL_TURNS, BETS, Bet, CHANCES, CONTRACTS, PICKS, POINTS, TURNS,
};
use super::sheets;
use crate::schedule::{Book, Entry, Ledger, Stats, WIN};
use crate::sheet::Sheet;

impl Stats for Barbu {
    type Contract = Contract;

    const CELLS: usize = BETS.end();

    fn contracts(variant: Variant) -> &'static [Contract] {
        variant.contracts()
    }

    fn span(variant: Variant, imposed: Option<Contract>) -> u64 {
        if imposed.is_some() { 1 } else { variant.deals() as u64 }
    }

    /// A place in the suite that is won or lost; or in the classic game, a contract that is doubled all round.
    fn swing(variant: Variant, imposed: Option<Contract>) -> f64 {
        match (variant, imposed) {
            (Variant::Short, None | Some(Contract::Suite | Contract::Salad)) => 500.0,
            (Variant::Short, _) => 160.0,
            _ => 250.0,
        }
    }

    fn series(
        variant: Variant,
        imposed: Option<Contract>,
        dealer: Seat,
        seed: u64,
        first: u64,
    ) -> Series<Self> {
        let series = match imposed {
            None => Self::whole_game(variant, dealer, seed, first),
            Some(contract) => alone(variant, dealer, contract)
                .map(|setup| Series::new(setup, NonZeroUsize::MIN, seed, first)),
        };
        series.expect("the dealer and the contract are this game's")
    }

    fn redeal(variant: Variant, imposed: Option<Contract>, listed: &Self) -> Result<Self, DealError> {
        let Some(contract) = imposed else { return Ok(*listed) };
        let hands = BySeat::from_fn(SEATS, |seat| listed.hand(seat));
        Self::from_hands(alone(variant, listed.setup().dealer(), contract)?, &hands)
    }

    #[inline]
    fn count(&self, _: &Self, scores: &Scores, book: &mut Book<'_>) {
        let (setup, Some(contract)) = (self.setup(), self.public().contract()) else { return };
        let first = setup.first();
        for turn in 0..SEATS {
            let seat = first.after(turn, SEATS);
            for column in [turn, ALL_SEATS] {
                book.enter(seat, POINTS.at(contract as usize, column), Entry::once(0, scores[seat], 0));
            }
        }
        if setup.variant() == Variant::Classic {
            let turn = TURNS - setup.contracts().len();
            let pick = Entry::once(turn as i64 + 1, scores[first], self.public().raw_scores()[first]);
            for column in [turn, ALL_TURNS] {
                book.enter_among(
                    first,
                    [column, ALL_TURNS].map(|column| PICKS.at(contract as usize, column)),
                    pick,
                );
            }
            count_bets(self, contract, book);
        }
    }

    #[inline]
    fn wins(&self, totals: &Scores) -> Option<BySeat<u8>> {
        let best = totals.iter().max()?;
        let tied = totals.iter().filter(|&total| total == best).count() as u8;
        Some(BySeat::from_fn(SEATS, |seat| if totals[seat] == *best { WIN / tied } else { 0 }))
    }

    fn role(&self, seat: Seat) -> [&'static str; 2] {
        let role = if seat == self.setup().first() { "first" } else { "other" };
        [self.public().contract().map_or("", Contract::name), role]
    }

    fn parts(variant: Variant) -> Vec<(usize, &'static str)> {
        let contracts = variant.contracts().iter().map(|&contract| (contract as usize, contract.name()));
        contracts.chain((variant == Variant::Classic).then_some((CONTRACTS, "choice"))).collect()
    }

    #[inline]
    fn situation(&self, _: Seat) -> u8 {
        self.public().contract().map_or(0, |contract| contract as u8)
    }

    fn part([a, b]: [u8; 2]) -> usize {
        if a == b { a.into() } else { CONTRACTS }
    }

    fn sheets(variant: Variant, ledger: &Ledger, names: &[&str]) -> Vec<Sheet> {
        sheets::all(variant, ledger, names)
    }

    fn overview(sheets: &[Sheet], names: &[&str]) -> Sheet {
        sheets::overview(&sheets[0], names)
    }
}

/// The setup of a deal of `contract` that is no part of a whole game.
fn alone(variant: Variant, dealer: Seat, contract: Contract) -> Result<Setup, DealError> {
    match variant {
        Variant::Short => Setup::short(dealer, contract),
        _ => Setup::classic(dealer, contract.into(), [0; SEATS]),
    }
}

/// A double is credited with all that its pair settles, and a redouble with the half that it added.
fn count_bets(deal: &Barbu, contract: Contract, book: &mut Book<'_>) {
    let (setup, doubles, raw) = (deal.setup(), deal.public().doubles(), deal.public().raw_scores());
    let seat = |turn| setup.first().after(turn, SEATS);
    let mut offer = |by, bet: Bet, made: bool, gain: i32| {
        for column in [contract as usize, ALL_CONTRACTS] {
            let cells = [BETS, CHANCES].map(|grid| grid.at(bet as usize, column));
            book.enter(by, cells[1], Entry::ONCE);
            if made {
                book.enter_among(by, cells, Entry::once(gain > 0, gain, 0));
            }
        }
    };
    for (turn, target) in (0..SEATS).flat_map(|turn| (0..SEATS).map(move |target| (turn, target))) {
        let (by, of) = (seat(turn), seat(target));
        let (lead, was_doubled) = (raw[by] - raw[of], doubles.has_doubled(of, by));
        if was_doubled {
            offer(by, Bet::Redouble, doubles.has_redoubled(by, of), lead);
        }
        let bet = match target {
            _ if turn == 0 || target == turn => continue,
            0 if usize::from(setup.owed()[by.index()]) == setup.contracts().len() => Bet::Forced,
            0 => Bet::Declarer,
            _ if contract.is_positive() || was_doubled && target < turn => continue,
            _ => Bet::Other,
        };
        offer(by, bet, doubles.has_doubled(by, of), doubles.between(by, of) * lead);
    }
}
