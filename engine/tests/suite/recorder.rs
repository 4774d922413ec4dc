//! A random policy that notes all that it is shown, and the readable engine's side of each question.

use oudler_engine::lanes::{Isa, MAX_LANES, Playout, Random, Scalar, Suits, Word};
use oudler_engine::{Action as _, Game, barbu, tarot};

use crate::subject::{Barbu, Subject, Tarot};

type Lanes = [i32; MAX_LANES];

/// One question to the policy.
pub(crate) struct Question {
    /// The place in the trick, or `None` in a contract with rows.
    pub(crate) place: Option<usize>,
    pub(crate) sight: Vec<(&'static str, Lanes)>,
    pub(crate) die: Lanes,
    pub(crate) answer: Lanes,
}

impl Question {
    pub(crate) fn sight_on(&self, lane: usize) -> Vec<(&'static str, i32)> {
        self.sight.iter().map(|(name, lanes)| (*name, lanes[lane])).collect()
    }
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub(crate) questions: Vec<Question>,
    sight: Vec<(&'static str, Lanes)>,
}

impl Recorder {
    fn word<I: Isa>(&mut self, name: &'static str, word: Word<I>) {
        self.sight.push((name, word.to_array()));
    }

    fn suits<I: Isa>(&mut self, name: &'static str, cards: Suits<I>) {
        self.word(name, cards.ranks(0) | cards.ranks(1) << 16);
        self.word(name, cards.ranks(2) | cards.ranks(3) << 16);
    }

    fn answer<I: Isa>(&mut self, place: Option<usize>, die: Word<I>, answer: Word<I>) -> Word<I> {
        let sight = std::mem::take(&mut self.sight);
        self.questions.push(Question { place, sight, die: die.to_array(), answer: answer.to_array() });
        answer
    }
}

impl tarot::Policy for Recorder {
    fn choose<I: Isa>(&mut self, sight: &tarot::Sight<'_, I>, die: Word<I>) -> Word<I> {
        let tarot::Sight { hand, legal, unseen, chien, trick, .. } = *sight;
        for (name, cards) in
            [("hand", hand), ("legal", legal), ("unseen", unseen), ("chien", chien), ("trick", trick)]
        {
            self.suits(name, cards.plain);
            self.word(name, cards.trumps);
        }
        self.suits("called", sight.called);
        self.word("attacks", sight.attacks.then(1));
        self.word("led", sight.led);
        self.word("top", sight.top);
        self.word("tricks left", sight.tricks_left);
        self.word("taker unbeaten", sight.taker_unbeaten.then(1));
        self.word("fft", die.isa().flag(sight.fft).then(1));
        for facts in sight.seats.iter().chain([&sight.winner]) {
            self.word("role", facts.is_taker().then(1) | facts.is_known_attacker().then(2));
            self.word("possible trumps", facts.possible_trumps());
            self.word("voids and leads", facts.voids() | facts.suits_led() << 4);
        }
        // With no card to play the answer must be ignored, so it may be anything.
        let idle = legal.plain.none() & legal.trumps.none();
        self.answer(Some(sight.place), die, idle.select(die, Random.choose(sight, die)))
    }
}

impl barbu::Policy for Recorder {
    fn play<I: Isa>(&mut self, sight: &barbu::TrickSight<'_, I>, die: Word<I>) -> Word<I> {
        let barbu::TrickSight { hand, legal, unseen, trick, .. } = *sight;
        for (name, cards) in [("hand", hand), ("legal", legal), ("unseen", unseen), ("trick", trick)] {
            self.suits(name, cards);
        }
        self.word("contract", die.isa().word(sight.contract as i32 + 16 * sight.variant as i32));
        self.word("trump", sight.trump);
        self.word("led", sight.led);
        self.word("top", sight.top);
        self.word("tricks left", sight.tricks_left);
        for facts in sight.seats.iter().chain([&sight.winner]) {
            self.word("voids", facts.voids());
            self.word("bet", facts.bet_with(sight.seats[sight.place]));
        }
        self.answer(Some(sight.place), die, legal.none().select(die, Random.play(sight, die)))
    }

    fn lay<I: Isa>(&mut self, sight: &barbu::RowSight<I>, die: Word<I>) -> Word<I> {
        for (name, cards) in [("hand", sight.hand), ("legal", sight.legal), ("laid", sight.laid)] {
            self.suits(name, cards);
        }
        self.word("variant", die.isa().word(sight.variant as i32));
        self.word("start", sight.start);
        self.word("may stop", sight.may_stop.then(1));
        self.answer(None, die, (sight.legal.none() & !sight.may_stop).select(die, Random.lay(sight, die)))
    }
}

pub(crate) trait Recorded: Subject + Playout<Recorder> + Playout<Random> {
    /// Equal for deals that the kernel plays side by side.
    fn kind(&self) -> String;

    /// Whether this question on `lane` is for the seat to move, and not for one that has played or is out.
    fn awaits(&self, question: &Question, lane: usize) -> bool;

    /// The question that the view puts with this die, and the action that answers it.
    fn ask(&self, die: i32) -> (Question, Self::Action);
}

impl Recorded for Tarot {
    fn kind(&self) -> String {
        format!("{:?}", self.setup().variant())
    }

    fn awaits(&self, question: &Question, _: usize) -> bool {
        question.place == Some(self.public().trick().cards().len())
    }

    fn ask(&self, die: i32) -> (Question, tarot::Action) {
        let (mut recorder, view) = (Recorder::default(), self.view().unwrap());
        let card = view.with_sight(|sight| tarot::Policy::choose(&mut recorder, sight, Scalar.word(die)));
        (recorder.questions.remove(0), tarot::Action::from_code(card.get() as u8).unwrap())
    }
}

impl Recorded for Barbu {
    fn kind(&self) -> String {
        format!("{:?}", self.public().contract())
    }

    fn awaits(&self, question: &Question, lane: usize) -> bool {
        match question.place {
            Some(place) => place == self.public().trick().cards().len(),
            None => question.sight.iter().any(|(name, lanes)| *name == "hand" && lanes[lane] != 0),
        }
    }

    fn ask(&self, die: i32) -> (Question, barbu::Action) {
        use barbu::Policy;
        let (mut recorder, view, die) = (Recorder::default(), self.view().unwrap(), Scalar.word(die));
        let answer = match view.row_sight() {
            Some(sight) => recorder.lay(&sight, die),
            None => view.with_trick_sight(|sight| recorder.play(sight, die)),
        };
        let pass = view.legal().contains(barbu::Action::Pass).then_some(barbu::Action::Pass);
        (recorder.questions.remove(0), pass.or(barbu::Action::from_code(answer.get() as u8)).unwrap())
    }
}
