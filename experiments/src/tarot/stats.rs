//! How Tarot is dealt in a run, and what is counted of each deal.

use std::num::NonZeroUsize;

use oudler_agents::tarot::reference_count;
use oudler_engine::tarot::{Action, Card, CardSet, Contract, Outcome, Rules, Setup, Tarot, Variant};
use oudler_engine::{BySeat, DealError, Game, Scores, Seat, Series, Unknown};

use super::grids::{
    BAND, BANDS, BY_COUNT, BY_OUDLERS, ENDINGS, Ending, FEATS, Feat, HANDS, HELD, ROLES, Role, SECOND_BAND,
    TAKEN,
};
use super::sheets;
use crate::schedule::{Book, Entry, Ledger, Stats, WIN};
use crate::sheet::{Figure, Sheet};

/// The part of an edge that follows the roles.
const AUCTION: usize = Role::ALL.len();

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

    /// A garde contre that is bid or not bid; or under an imposed contract, one that is made or lost.
    fn swing(variant: Variant, imposed: Option<Contract>) -> f64 {
        let shares = [2.0, 3.0, 2.5][variant.seats() - 3];
        shares * imposed.map_or(500.0, |contract| 80.0 * f64::from(contract.multiplier()))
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
        impose(series.deal_mut(), imposed);
        series
    }

    fn redeal(variant: Variant, imposed: Option<Contract>, listed: &Self) -> Result<Self, DealError> {
        let hands = BySeat::from_fn(listed.seats(), |seat| listed.hand(seat));
        let mut deal = Self::from_hands(Setup::new(variant, listed.setup().dealer())?, &hands)?;
        impose(&mut deal, imposed);
        Ok(deal)
    }

    #[inline]
    fn count(&self, dealt: &Self, scores: &Scores, book: &mut Book<'_>) {
        let tables = ENDINGS.at(Ending::ALL.len(), 0);
        for at in [ENDINGS.at(Ending::of(self) as usize, 0), tables] {
            book.enter_for(0, [at, tables], Entry::ONCE);
        }
        if self.is_void() {
            return;
        }
        let outcome = self.outcome();
        for seat in Seat::all(self.seats()) {
            // After an imposed bid, the taker of `dealt` may already have picked up the chien.
            let hand = dealt.hand(seat) - dealt.public().chien();
            let band = (reference_count(hand) as usize + BAND).saturating_sub(SECOND_BAND) / BAND;
            for (grid, row) in
                [(HANDS, 0), (BY_OUDLERS, (hand & CardSet::OUDLERS).len()), (BY_COUNT, band.min(BANDS - 1))]
            {
                book.enter(seat, grid.at(row, HELD), Entry::ONCE);
                if let Some(outcome) = outcome.as_ref().filter(|outcome| outcome.taker == seat) {
                    let entry = Entry::once(outcome.made(), scores[seat], outcome.margin());
                    for column in [outcome.contract as usize, TAKEN] {
                        book.enter_among(seat, [grid.at(row, column), grid.at(row, HELD)], entry);
                    }
                }
            }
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

    fn role(&self, seat: Seat) -> [&'static str; 2] {
        match self.outcome() {
            Some(outcome) => [outcome.contract.name(), Role::ALL[Role::of(seat, &outcome) as usize]],
            None => [Ending::ALL[Ending::of(self) as usize], "idle"],
        }
    }

    fn facts(&self, seat: Seat) -> [String; 6] {
        let (hand, outcome) = (self.start().hand(seat), self.outcome());
        let said = self.history().take(self.seats()).find(|&(by, _)| by == seat);
        [
            said.map(|(_, bid)| bid.to_string()).unwrap_or_default(),
            (hand & CardSet::OUDLERS).len().to_string(),
            (hand & CardSet::TRUMPS).len().to_string(),
            reference_count(hand).to_string(),
            outcome.map(|it| (f64::from(it.half_points) / 2.0).to_string()).unwrap_or_default(),
            outcome.map(|it| it.margin().to_string()).unwrap_or_default(),
        ]
    }

    fn parts(variant: Variant) -> Vec<(usize, &'static str)> {
        let roles = Role::ALL.iter().copied().enumerate();
        let roles = roles.filter(|&(role, _)| role != Role::Partner as usize || variant.seats() == 5);
        [(AUCTION, "auction")].into_iter().chain(roles).collect()
    }

    /// How the auction ended, and in the two lowest bits the seat's role.
    #[inline]
    fn situation(&self, seat: Seat) -> u8 {
        let Some((taker, contract)) = self.public().bid() else { return 0 };
        let role = match seat {
            _ if seat == taker => Role::Taker,
            _ if self.is_attacker(seat) => Role::Partner,
            _ => Role::Defender,
        };
        (1 + taker.index() as u8) << 4 | (contract as u8) << 2 | role as u8
    }

    /// A seat that is called at only one of its tables counts as the partner.
    fn part([a, b]: [u8; 2]) -> usize {
        if a >> 2 == b >> 2 { usize::from(a.min(b) & 3) } else { AUCTION }
    }

    fn sheets(_: Variant, ledger: &Ledger, names: &[&str]) -> Vec<Sheet> {
        sheets::all(ledger, names)
    }

    fn overview(sheets: &[Sheet], _: &[&str]) -> Sheet {
        let columns = ["bot", "contract", "deals", "take_rate", "made_rate", "mean_score"];
        sheets[0].excerpt("Contracts taken", &columns, |row| row.get("taken") != Some(&Figure::Count(0)))
    }
}

/// Has the best hand take `contract`, the first to speak on a tie.
#[inline]
fn impose(deal: &mut Tarot, contract: Option<Contract>) {
    let Some(contract) = contract.filter(|_| !deal.is_void()) else { return };
    let (first, seats) = (deal.setup().first(), deal.seats());
    let bidders = (0..seats).map(|turn| first.after(turn, seats));
    let taker = bidders.clone().min_by_key(|&seat| -reference_count(deal.hand(seat)));
    for seat in bidders {
        deal.play_unchecked(if Some(seat) == taker { Action::Bid(contract) } else { Action::Pass });
    }
}

/// Counts a seat's role and feats in a played deal.
#[inline]
fn count_play(deal: &Tarot, outcome: &Outcome, seat: Seat, score: i32, book: &mut Book<'_>) {
    let (public, role) = (deal.public(), Role::of(seat, outcome));
    let entry = Entry::once(role.attacks() == outcome.made(), score, 0);
    book.enter(seat, ROLES.at(role as usize, 0), entry);

    let mut feat = |feat: Feat, entry| book.enter(seat, FEATS.at(feat as usize, 0), entry);
    if let Some(size) = public.poignee(seat) {
        feat([Feat::Simple, Feat::Double, Feat::Triple][size as usize], entry);
    }
    if outcome.petit_au_bout != 0 && public.won(seat).contains(Card::PETIT) {
        feat(Feat::PetitAuBout, entry);
    }
    if seat == outcome.taker && outcome.chelem != 0 {
        let swept = outcome.tricks == public.variant().hand_size();
        if public.chelem_announced() {
            feat(Feat::ChelemAnnounced, Entry::once(swept, score, 0));
        } else if swept {
            feat(Feat::Chelem, entry);
        }
    }
}
