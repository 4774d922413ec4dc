//! What a network is shown: rows of bytes, for a position, for each of its suits and for each candidate.

/// The byte that stands for 1. No input and no activation is over [`LARGEST`], which is nearly 4.
pub(super) const ONE: u8 = 32;
pub(super) const LARGEST: u8 = 127;
/// No game has more parts than this.
pub(super) const MOST_PARTS: usize = 6;

/// What a part of a network answers for each candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// What an action gains on the others, in reward scales.
    Policy,
    /// The terms of a deal's final score. The deal is its one candidate.
    Value,
    /// For each holder and each card of a suit, the logit of its being there. The suits are the candidates.
    Belief,
}

/// One of the models in a game's network, and the widths of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its place among the game's parts.
    pub index: usize,
    /// What the names of its tensors start with.
    pub name: &'static str,
    /// What it answers.
    pub task: Task,
    /// The inputs of a position.
    pub position: usize,
    /// The suits of a position.
    pub suits: usize,
    /// The inputs of a suit.
    pub suit: usize,
    /// The inputs of a candidate.
    pub candidate: usize,
    /// The answers for a candidate.
    pub outputs: usize,
}

/// Positions for one part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// A row for each position.
    pub positions: Vec<u8>,
    /// A row for each suit of each position.
    pub suits: Vec<u8>,
    /// A row for each candidate of each position.
    pub candidates: Vec<u8>,
    /// For each candidate, the number of its position, and that of its suit among all the rows or −1.
    pub links: Vec<[i32; 2]>,
}

impl Inputs {
    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.suits.clear();
        self.candidates.clear();
        self.links.clear();
    }
}

/// Positions for every part, by its index.
pub(super) type Batch = [Inputs; MOST_PARTS];

impl Part {
    /// Starts a position. Each of its suits and its candidates must follow.
    #[inline(always)]
    pub(super) fn position<'a>(&self, batch: &'a mut Batch) -> Row<'a> {
        Row::after(&mut batch[self.index].positions, self.position)
    }

    #[inline(always)]
    pub(super) fn suit<'a>(&self, batch: &'a mut Batch) -> Row<'a> {
        Row::after(&mut batch[self.index].suits, self.suit)
    }

    #[inline(always)]
    pub(super) fn candidate<'a>(&self, batch: &'a mut Batch, suit: Option<usize>) -> Row<'a> {
        let inputs = &mut batch[self.index];
        let position = inputs.positions.len() / self.position - 1;
        inputs.links.push([position as i32, suit.map_or(-1, |suit| (position * self.suits + suit) as i32)]);
        Row::after(&mut inputs.candidates, self.candidate)
    }
}

/// The inputs of a row that are still to be written. They start as zeros.
pub(super) struct Row<'a>(pub(super) &'a mut [u8]);

impl<'a> Row<'a> {
    #[inline(always)]
    fn after(rows: &'a mut Vec<u8>, width: usize) -> Self {
        let start = rows.len();
        rows.resize(start + width, 0);
        Self(&mut rows[start..][..width])
    }

    #[inline(always)]
    fn take(&mut self, count: usize) -> &'a mut [u8] {
        self.0.split_off_mut(..count).expect("a row is as wide as its inputs")
    }

    /// Has `write` fill the next `count` inputs from `item`, or leaves them at zero if there is none.
    #[inline(always)]
    pub(super) fn block<T>(&mut self, count: usize, item: Option<T>, write: impl FnOnce(&mut Row<'a>, T)) {
        let bytes = self.take(count);
        if let Some(item) = item {
            write(&mut Row(bytes), item);
        }
    }

    #[inline(always)]
    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.take(bytes.len()).copy_from_slice(bytes);
    }

    #[inline(always)]
    pub(super) fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        for (byte, flag) in self.take(N).iter_mut().zip(flags) {
            *byte = ONE * u8::from(flag);
        }
    }

    /// Numbers, in 32nds, as far as they fit.
    #[inline(always)]
    pub(super) fn amounts<const N: usize>(&mut self, amounts: [i32; N]) {
        for (byte, amount) in self.take(N).iter_mut().zip(amounts) {
            *byte = amount.clamp(0, LARGEST.into()) as u8;
        }
    }

    /// The lowest `N` bits of `word`, as flags.
    #[inline(always)]
    pub(super) fn bits<const N: usize>(&mut self, word: u32) {
        static SPREAD: [[u8; 8]; 256] = {
            let (mut table, mut at) = ([[0; 8]; 256], 0);
            while at < 256 * 8 {
                table[at / 8][at % 8] = ONE * ((at / 8) >> (at % 8) & 1) as u8;
                at += 1;
            }
            table
        };
        for (chunk, byte) in self.take(N).chunks_mut(8).zip(word.to_le_bytes()) {
            chunk.copy_from_slice(&SPREAD[usize::from(byte)][..chunk.len()]);
        }
    }

    /// Whether `number` is each of 0 to `N` − 1.
    #[inline(always)]
    pub(super) fn one_hot<const N: usize>(&mut self, number: Option<usize>) {
        self.bits::<N>(number.map_or(0, |number| 1 << number.min(31)));
    }

    /// A count as `N` + 1 inputs: its amount at `each`, and whether it reaches each of 1 to `N`.
    #[inline(always)]
    pub(super) fn count<const N: usize>(&mut self, count: i32, each: i32) {
        self.amounts([count * each]);
        self.bits::<N>(!(!0 << count.clamp(0, 31)));
    }

    /// Which of the `N` highest `live` cards of a suit are `held`.
    #[inline(always)]
    pub(super) fn highest<const N: usize>(&mut self, held: u32, live: u32) {
        let packed = u64::from(oudler_engine::lanes::extract(held, live));
        self.bits::<N>((packed << N >> live.count_ones()) as u32);
    }

    /// Which of the `N` lowest are.
    #[inline(always)]
    pub(super) fn lowest<const N: usize>(&mut self, held: u32, live: u32) {
        self.bits::<N>(oudler_engine::lanes::extract(held, live));
    }
}

/// The cards of suit number `suit`, from bit 0. Tarot's trumps are suit 4.
#[inline(always)]
pub(super) fn ranks(cards: u128, suit: usize) -> u32 {
    (cards >> (16 * suit)) as u32 & if suit < 4 { 0xFFFF } else { !0 }
}

#[inline(always)]
pub(super) fn len(ranks: u32) -> i32 {
    ranks.count_ones() as i32
}

/// The bits above bit `rank`, and those below it.
#[inline(always)]
pub(super) fn around(rank: u32) -> [u32; 2] {
    [!1 << rank, !(!0 << rank)]
}

/// How many of `mine` stand in an unbroken run with `rank`, itself included: none of `rivals` is between them.
#[inline(always)]
pub(super) fn run(rank: u32, mine: u32, rivals: u32) -> i32 {
    let [above, below] = around(rank).map(|side| rivals & side);
    let floor = u32::MAX << (32 - below.leading_zeros());
    len(mine & floor & !above & above.wrapping_sub(1))
}
