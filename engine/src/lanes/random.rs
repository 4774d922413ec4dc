//! The uniformly random policy.

use super::{Isa, Word};

/// The policy that picks uniformly among the legal cards. It never declares a poignée.
#[derive(Clone, Copy, Debug)]
pub struct Random;

/// The position of a bit drawn from `words`, lowest word first. It uses the top 24 bits of `die`, so
/// no card is off its share by more than 2⁻²⁴.
#[inline(always)]
pub(crate) fn choose_bit<I: Isa, const N: usize>(words: [Word<I>; N], die: Word<I>) -> Word<I> {
    let mut running = [words[0].count(); N];
    for w in 1..N {
        running[w] = running[w - 1] + words[w].count();
    }
    let drawn = ((die >> 8) * running[N - 1]) >> 24;
    let (mut word, mut n, mut at) = (words[0], drawn, die.isa().word(0));
    for w in 1..N {
        let before = drawn.lt(running[w - 1]);
        word = before.select(word, words[w]);
        n = before.select(n, drawn - running[w - 1]);
        at = before.select(at, 32 * w as i32);
    }
    for step in 0..5 {
        let width = 16 >> step;
        let low = (word & ((1 << width) - 1)).count();
        let within = n.lt(low);
        n = within.select(n, n - low);
        word = within.select(word, word >> width);
        at = within.select(at, at + width as i32);
    }
    at
}
