//! How Tarot is dealt in a run, and what is counted of each deal.

use std::num::NonZeroUsize;

use oudler_agents::tarot::reference_count;
use oudler_engine::tarot::{Action, Card, CardSet, Contract, Outcome, Rules, Setup, Tarot, Variant};
use oudler_engine::{BySeat, Game, Scores, Seat, Series, Unknown};

use super::grids::{
    BAND, BANDS, BY_COUNT, BY_OUDLERS, ENDINGS, Ending, FEATS, Feat, ROLES, Role, SECOND_BAND, UNTAKEN,
};
use super::sheets;
use crate::schedule::{Book, Cell, Ledger, Stats, WIN};
use crate::sheet::Sheet;

impl Stats for Tarot {
    type Contract = Contract;

    const CELLS: usize = ENDINGS.end();

    fn contracts(_: Variant) -> &'static [Contract] {
        Contract::ALL
    }

    fn rules(variant: Variant) -> Option<&'static str> {
        Some(variant.rules().name())
    }

    fn with_rules(variant: Variant, name: &str) -> Result<Variant, Unknown> {
        let rules = name.to_ascii_lowercase().parse().map_err(|_| Unknown::new("rules", name, Rules::ALL))?;
        Ok(variant.with_rules(rules))
    }

    fn span(_: Variant, _: Option<Contract>) -> u64 {
        1
    }

    fn series(
        variant: Variant,
        imposed: Option<Contract>,
        dealer: Seat,
        seed: u64,
        first: u64,
    ) -> Series<Self> {
        let setup = Setup::new(variant, dealer).expect("the dealer sits at the table");
        let mut series = Series::<Self>::new(setup, NonZeroUsize::MIN, seed, first);
        let deal = series.deal_mut();
        if let Some(contract) = imposed.filter(|_| !deal.is_void()) {
            let bidders = (0..variant.seats()).map(|turn| setup.first().after(turn, variant.seats()));
            let taker = bidders.clone().min_by_key(|&seat| -reference_count(deal.hand(seat)));
            for seat in bidders {
                deal.play_unchecked(if Some(seat) == taker { Action::Bid(contract) } else { Action::Pass });
            }
        }
        series
    }

    #[inline]
    fn count(&self, dealt: &Self, scores: &Scores, book: &mut Book<'_>) {
        book.enter(self.setup().dealer(), ENDINGS.at(Ending::of(self) as usize, 0), Cell::ONCE);
        if self.is_void() {
            return;
        }
        let outcome = self.outcome();
        for seat in Seat::all(self.seats()) {
            let (column, cell) = match &outcome {
                Some(outcome) if outcome.taker == seat => {
                    (outcome.contract as usize, Cell::once(outcome.made(), scores[seat], outcome.margin()))
                }
                _ => (UNTAKEN, Cell::ONCE),
            };
            // After an imposed bid, the taker of `dealt` may already have picked up the chien.
            let hand = dealt.hand(seat) - dealt.public().chien();
            let band = (reference_count(hand) as usize + BAND).saturating_sub(SECOND_BAND) / BAND;
            book.enter(seat, BY_OUDLERS.at((hand & CardSet::OUDLERS).len(), column), cell);
            book.enter(seat, BY_COUNT.at(band.min(BANDS - 1), column), cell);
            if let Some(outcome) = &outcome {
                count_play(self, outcome, seat, scores[seat], book);
            }
        }
    }

    #[inline]
    fn wins(&self, _: &Scores) -> Option<BySeat<u8>> {
        let outcome = self.outcome()?;
        let won = |seat| Role::of(seat, &outcome).attacks() == outcome.made();
        Some(BySeat::from_fn(self.seats(), |seat| WIN * u8::from(won(seat))))
    }

    fn part(&self, seat: Seat) -> [&'static str; 2] {
        match self.outcome() {
            Some(outcome) => [outcome.contract.name(), Role::ALL[Role::of(seat, &outcome) as usize]],
            None => [Ending::ALL[Ending::of(self) as usize], "idle"],
        }
    }

    fn sheets(_: Variant, ledger: &Ledger, names: &[&str]) -> Vec<Sheet> {
        sheets::all(ledger, names)
    }
}

/// Counts a seat's role and feats in a played deal.
#[inline]
fn count_play(deal: &Tarot, outcome: &Outcome, seat: Seat, score: i32, book: &mut Book<'_>) {
    let (public, role) = (deal.public(), Role::of(seat, outcome));
    let cell = Cell::once(role.attacks() == outcome.made(), score, 0);
    book.enter(seat, ROLES.at(role as usize, 0), cell);

    let mut feat = |feat: Feat, cell| book.enter(seat, FEATS.at(feat as usize, 0), cell);
    if let Some(size) = public.poignee(seat) {
        feat([Feat::Simple, Feat::Double, Feat::Triple][size as usize], cell);
    }
    if outcome.petit_au_bout != 0 && public.won(seat).contains(Card::PETIT) {
        feat(Feat::PetitAuBout, cell);
    }
    if seat == outcome.taker && outcome.chelem != 0 {
        let swept = outcome.tricks == public.variant().hand_size();
        if public.chelem_announced() {
            feat(Feat::ChelemAnnounced, Cell::once(swept, score, 0));
        } else if swept {
            feat(Feat::Chelem, cell);
        }
    }
}
