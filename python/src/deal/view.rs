//! The methods of a view.

use std::hash::{DefaultHasher, Hash, Hasher};

use numpy::PyArray1;
use oudler::agents::Simulator;
use oudler::engine::{self, BySeat, Dice, Kernel, OwnedView, Sampler, Seat};
use oudler_records::Lang::English;
use oudler_records::Notation;
use oudler_records::faces::{card_face, faces, rows, sorted_hand};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::types::{Deal, View, with_view};
use crate::arrays::filled;
use crate::family::{Family, restored, rules_of, spelled};
use crate::{input, spec};

#[pymethods]
impl View {
    /// The game's name.
    #[getter]
    fn game(&self) -> &'static str {
        self.game.name()
    }

    /// "fft" or "basic" in Tarot, and None in Barbu.
    #[getter]
    fn rules(&self) -> Option<&'static str> {
        rules_of(self.game)
    }

    /// The number of players.
    #[getter]
    fn seats(&self) -> usize {
        self.game.seats()
    }

    /// The seat whose view this is.
    #[getter]
    fn seat(&self) -> usize {
        with_view!(self, |G, view| view.seat().index())
    }

    /// The dealer's seat.
    #[getter]
    fn dealer(&self) -> usize {
        with_view!(self, |G, view| G::dealer_of(view.setup()).index())
    }

    /// The seat to move, or None once the deal is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        with_view!(self, |G, view| view.to_move().map(Seat::index))
    }

    /// The phase, as the bot protocol names it: "bid", "discard", "play" and so on.
    #[getter]
    fn phase(&self) -> &'static str {
        with_view!(self, |G, view| view.phase_name())
    }

    /// The phase's stage: "bid", "prepare" or "play".
    #[getter]
    fn stage(&self) -> &'static str {
        with_view!(self, |G, view| view.stage().name())
    }

    /// The seat's cards, by suit and lowest first.
    #[getter]
    fn hand(&self) -> Vec<String> {
        with_view!(self, |G, view| spelled(view.hand()))
    }

    /// The actions open to the seat, in the order of their indices: none unless it is to move.
    #[getter]
    fn legal(&self) -> Vec<String> {
        with_view!(self, |G, view| spelled(view.legal().iter()))
    }

    /// The cards that are in other hands, or hidden face down.
    #[getter]
    fn unseen(&self) -> Vec<String> {
        with_view!(self, |G, view| spelled(view.unseen()))
    }

    /// Every action so far as (seat, action). Another seat's plain discard is "discard:?".
    #[getter]
    fn history(&self) -> Vec<(usize, String)> {
        with_view!(self, |G, view| view.history().map(by_seat).collect())
    }

    /// The contract, or the highest bid so far, or None.
    #[getter]
    fn contract(&self) -> Option<&'static str> {
        with_view!(self, |G, view| G::contract(view).0)
    }

    /// The seat that made that bid in Tarot, the declarer in classic Barbu, or None.
    #[getter]
    fn taker(&self) -> Option<usize> {
        with_view!(self, |G, view| G::contract(view).1.map(Seat::index))
    }

    /// The cards of the current trick as (seat, card), the leader's first.
    #[getter]
    fn trick(&self) -> Vec<(usize, String)> {
        with_view!(self, |G, view| trick(view).map(by_seat).collect())
    }

    /// The best card of the current trick as (seat, card), or None.
    #[getter]
    fn winning(&self) -> Option<(usize, String)> {
        with_view!(self, |G, view| G::winning(view).map(by_seat))
    }

    /// The chien of Tarot once it has been shown, and otherwise no cards.
    #[getter]
    fn chien(&self) -> Vec<String> {
        with_view!(self, |G, view| spelled(G::shown_chien(view)))
    }

    /// The called card of five-player Tarot, or None.
    #[getter]
    fn called(&self) -> Option<String> {
        with_view!(self, |G, view| G::called(view).map(|card| card.to_string()))
    }

    /// The trump suit of classic Barbu, such as "H", or None.
    #[getter]
    fn trump(&self) -> Option<String> {
        with_view!(self, |G, view| G::trump(view).map(|suit| suit.to_string()))
    }

    /// The view as a new array of bytes. `Layout` names its fields.
    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u8>>> {
        with_view!(self, |G, view| {
            let layout = G::layout(view.setup());
            filled(py, layout.size(), |out| layout.observe(view, out))
        })
    }

    /// Whether each of `Layout.action_names` is legal, as a new array.
    #[getter]
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        with_view!(self, |G, view| {
            let layout = G::layout(view.setup());
            filled(py, layout.actions().len(), |out| layout.mask(view, out))
        })
    }

    /// `count` deals that fit this view, each as likely as any other. With `bot`, they are drawn as often as that
    /// bot believes in them, given what the other seats did; neighbours in the list are then somewhat alike.
    #[pyo3(signature = (count, seed=1, *, bot=None))]
    fn sample(
        &self,
        py: Python<'_>,
        count: i128,
        seed: i128,
        bot: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<Deal>> {
        let (count, seed) = (input::within("count", count, 0..=input::MOST)? as usize, input::seed(seed)?);
        with_view!(self, |G, view| {
            let variant = <G as oudler::agents::Playable>::variant_of(view.setup());
            let model = bot.map(|bot| spec::model::<G>(variant, bot)).transpose()?;
            Ok(py.detach(|| {
                worlds(view, count, seed, model.map(|model| Simulator::new(&model, Kernel::best())))
            }))
        })
    }

    /// A pickle is the view of a made-up deal, so it holds no hidden card.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let world = with_view!(self, |G, view| worlds(view, 1, 0, None)).pop();
        (Bound::new(py, world.expect("one was drawn"))?.getattr("view")?, (self.seat(),)).into_pyobject(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game == other.game
            && with_view!(self, |G, view| *view == restored::<OwnedView<G>>(&other.inner).view())
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        with_view!(self, |G, view| {
            (view.seat(), view.hand()).hash(&mut hasher);
            view.history().for_each(|step| step.hash(&mut hasher));
        });
        hasher.finish()
    }

    fn __str__(&self) -> String {
        with_view!(self, |G, view| screen(view))
    }

    fn __repr__(&self) -> String {
        format!("<View of {} for seat {} in phase '{}'>", self.game, self.seat(), self.phase())
    }
}

fn by_seat((seat, item): (Seat, impl ToString)) -> (usize, String) {
    (seat.index(), item.to_string())
}

fn trick<G: Family>(view: &engine::View<'_, G>) -> impl Iterator<Item = (Seat, G::Card)> {
    let ((leader, cards), seats) = (G::trick(view), G::game_of(view.setup()).seats());
    (0..).map(move |steps| leader.after(steps % seats, seats)).zip(cards)
}

/// Worlds that could really have been dealt: the sampler's may hold a petit sec, and have no record then.
fn worlds<G: Family>(
    view: &engine::View<'_, G>,
    count: usize,
    seed: u64,
    mut model: Option<Simulator<G>>,
) -> Vec<Deal> {
    let was_played = view.to_move().is_some() || view.history().next().is_some();
    let is_real = |world: &G| {
        let start = world.start();
        let hands = BySeat::from_fn(world.seats(), |seat| start.hand(seat));
        G::from_hands(world.setup(), &hands).is_ok_and(|dealt| dealt.to_move().is_some() == was_played)
    };
    let (mut sampler, mut dice, mut drawn) = (Sampler::default(), Dice::new(seed), Vec::with_capacity(count));
    let uniform = sampler.worlds(view);
    while drawn.len() < count {
        let more = match model.as_mut().filter(|_| was_played) {
            Some(model) => model.worlds(view, count - drawn.len(), dice.next_u64()),
            None => (drawn.len()..count).map(|_| uniform.draw(&mut dice)).collect(),
        };
        drawn.extend(more.into_iter().filter(is_real).map(Deal::lone));
    }
    drawn
}

fn screen<G: Family>(view: &engine::View<'_, G>) -> String {
    let cards: Vec<_> =
        trick(view).map(|(seat, card)| format!("seat {seat} {}", card_face::<G>(card, English))).collect();
    let mut lines = vec![oudler_records::display::heading::<G>(view.setup(), English).trim_end().to_owned()];
    lines.extend(G::situation(view, English));
    lines.extend(
        G::rows_laid(view)
            .map(|laid| rows::<G>(laid, English))
            .iter()
            .flat_map(|rows| rows.lines())
            .map(|row| format!("Row  {row}")),
    );
    lines.extend((!cards.is_empty()).then(|| format!("This trick: {}", cards.join(", "))));
    lines.extend(
        (!view.hand().is_empty())
            .then(|| format!("Seat {} holds  {}", view.seat(), sorted_hand::<G>(view.hand(), English))),
    );
    lines.push(match view.to_move() {
        Some(seat) if seat == view.seat() => {
            format!("It is to move: {}", faces::<G>(view.legal().iter(), English))
        }
        Some(seat) => format!("Seat {seat} is to move."),
        None => "The deal is over.".to_owned(),
    });
    lines.join("\n") + "\n"
}
