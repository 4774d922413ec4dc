//! Dealing hands, and checking hands that were dealt elsewhere.

use crate::{BySeat, DealError, Dice, Element, Set};

/// Checks that `hands` are `seats` hands of `size` different cards of `deck`, and returns the rest of it.
pub(crate) fn check_hands<C: Element>(
    hands: &[Set<C>],
    seats: usize,
    size: usize,
    deck: Set<C>,
) -> Result<Set<C>, DealError> {
    if hands.len() != seats {
        return Err(DealError::Hands { expected: seats, found: hands.len() });
    }
    let mut rest = deck;
    for (seat, &hand) in hands.iter().enumerate() {
        if !deck.includes(hand) {
            return Err(DealError::Foreign((hand - deck).to_string()));
        } else if !rest.includes(hand) {
            return Err(DealError::Doubled((hand - rest).to_string()));
        } else if hand.len() != size {
            return Err(DealError::Size {
                holder: format!("seat {seat}"),
                expected: size,
                found: hand.len(),
            });
        }
        rest -= hand;
    }
    Ok(rest)
}

/// Shuffles `deck` and deals `size` cards to each of `seats` seats.
pub(crate) fn deal_hands<C: Element>(
    deck: Set<C>,
    seats: usize,
    size: usize,
    dice: &mut Dice,
) -> BySeat<Set<C>> {
    let mut cards = [0; 128];
    let len = crate::bits::list_bits(deck.bits(), &mut cards);
    dice.shuffle(&mut cards[..len]);
    BySeat::from_fn(seats, |seat| {
        cards[seat.index() * size..][..size].iter().map(|&i| C::from_index(i)).collect()
    })
}
