//! The ballot that writes down every offer.

use oudler_engine::lanes::{Flag, Isa, Scalar, Word};

use crate::ballot::{Amount, Ballot};

/// One circumstance of an offer: which weight it goes by, and how much of it there is.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) row: u16,
    pub(super) role: u16,
    pub(super) amount: f32,
}

#[derive(Default)]
pub(crate) struct Recorder {
    role: u16,
    terms: Vec<Term>,
    /// Each offer's action, and where its terms start and end.
    offers: Vec<(u8, usize, usize)>,
}

impl Recorder {
    pub(crate) fn clear(&mut self) {
        self.role = 0;
        self.terms.clear();
        self.offers.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.offers.len()
    }

    pub(super) fn action(&self, offer: usize) -> u8 {
        self.offers[offer].0
    }

    pub(super) fn terms(&self, offer: usize) -> &[Term] {
        &self.terms[self.offers[offer].1..self.offers[offer].2]
    }

    pub(crate) fn merit(&self, offer: usize, weights: &[[f32; 4]]) -> f32 {
        self.terms(offer)
            .iter()
            .map(|term| weights[usize::from(term.row)][usize::from(term.role)] * term.amount)
            .sum()
    }
}

impl Ballot<Scalar> for Recorder {
    fn role(&mut self, role: Word<Scalar>) {
        self.role = role.get() as u16;
    }

    #[inline]
    fn weigh(&mut self, term: usize, amount: impl Amount<Scalar>) {
        let amount = amount.times(Scalar.word(1)).get();
        if amount != 0 {
            self.terms.push(Term { row: term as u16, role: self.role, amount: amount as f32 });
        }
    }

    fn cast(&mut self, action: Word<Scalar>, available: Flag<Scalar>) {
        let start = self.offers.last().map_or(0, |offer| offer.2);
        if available.anywhere() {
            self.offers.push((action.get() as u8, start, self.terms.len()));
        } else {
            self.terms.truncate(start);
        }
    }
}
