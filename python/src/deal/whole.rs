//! The methods of a deal.

use numpy::PyArray2;
use oudler::engine::{Game, Seat};
use oudler::record::{Records, write};
use oudler::story::tell;
use oudler::{with_deal, with_game};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::types::{Deal, View};
use crate::arrays::filled;
use crate::error::invalid;
use crate::family::{Family, rules_of, spelled};
use crate::input;

#[pymethods]
impl Deal {
    #[new]
    #[pyo3(signature = (game, seed=1, *, sample=0, rules=None, contract=None, scoring=None))]
    fn new(
        game: &str,
        seed: i128,
        sample: i128,
        rules: Option<&str>,
        contract: Option<&str>,
        scoring: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (seed, sample) = (input::seed(seed)?, input::within("sample", sample, 0..=1_000_000_000_000)?);
        with_game!(input::game(game, rules)?, |G, variant| {
            let series = input::deals::<G>(variant, seed, contract, scoring)?.series(sample);
            Ok(Self {
                inner: (*series.deal()).into(),
                place: contract.is_none().then_some((seed, series.number())),
            })
        })
    }

    /// The deal after the last action of a record, which is a dict, JSON text or a score sheet. Every action is
    /// checked, and the record must settle every card.
    #[staticmethod]
    fn from_record(record: &Bound<'_, PyAny>) -> PyResult<Self> {
        let text = match record.cast::<PyString>() {
            Ok(text) => text.clone(),
            Err(_) => record.py().import("json")?.call_method1("dumps", (record,))?.cast_into()?,
        };
        let records: Result<Vec<_>, _> = Records::new(text.to_str()?.as_bytes()).take(2).collect();
        match &records.map_err(invalid)?[..] {
            [record] => record.any_deal().map(Self::lone).map_err(invalid),
            _ => Err(PyValueError::new_err(
                "this holds more than one record: `read_deals` reads a file of them",
            )),
        }
    }

    /// Its record: the hands as they were dealt, every action so far, and any scores.
    fn record<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("json")?.call_method1("loads", (self.json(),))
    }

    /// The game's name.
    #[getter]
    fn game(&self) -> &'static str {
        self.inner.game().name()
    }

    /// "fft" or "basic" in Tarot, and None in Barbu.
    #[getter]
    fn rules(&self) -> Option<&'static str> {
        rules_of(self.inner.game())
    }

    /// Every value of its house scoring, or None under the usual one.
    #[getter]
    fn scoring<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.record(py)?.call_method1("get", ("scoring",))
    }

    /// The number of players.
    #[getter]
    fn seats(&self) -> usize {
        self.inner.game().seats()
    }

    /// The seat to move, or None once the deal is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.inner.to_move().map(Seat::index)
    }

    /// The actions open to the seat to move.
    #[getter]
    fn legal(&self) -> Vec<String> {
        spelled(self.inner.legal())
    }

    /// What each seat scores, or None until the deal is over.
    #[getter]
    fn scores(&self) -> Option<Vec<i32>> {
        self.inner.scores().map(|scores| scores.to_vec())
    }

    /// The cards that each seat holds now.
    #[getter]
    fn hands(&self) -> Vec<Vec<String>> {
        with_deal!(&self.inner, |deal| Seat::all(deal.seats()).map(|seat| spelled(deal.hand(seat))).collect())
    }

    /// Every action so far as (seat, action), the hidden ones included.
    #[getter]
    fn history(&self) -> Vec<(usize, String)> {
        self.inner.history().into_iter().map(|(seat, action)| (seat.index(), action.to_string())).collect()
    }

    /// Takes an action, given by its spelling or its index. An illegal one raises IllegalAction, and changes nothing.
    fn play(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        fn take<G: Family>(deal: &mut G, action: &Bound<'_, PyAny>) -> PyResult<()> {
            input::play(action.py(), deal, input::action::<G>(deal.setup(), action)?)
        }
        with_deal!(&mut self.inner, |deal| take(deal, action))
    }

    /// What `seat` knows, at any time. By default it is the seat to move.
    #[pyo3(signature = (seat=None))]
    fn view(&self, seat: Option<i128>) -> PyResult<View> {
        let seat = self.seat(seat)?;
        Ok(with_deal!(&self.inner, |deal| View::new(deal.view_of(seat).expect("the seat was checked"))))
    }

    /// Every hand as an array, for a critic: a row for each seat from `seat` on, and in Tarot a last one for the
    /// cards face down. By default it is the seat to move.
    #[pyo3(signature = (seat=None))]
    fn hidden<'py>(&self, py: Python<'py>, seat: Option<i128>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        fn reveal<'py, G: Family>(
            py: Python<'py>,
            deal: &G,
            seat: Seat,
        ) -> PyResult<Bound<'py, PyArray2<u8>>> {
            let layout = G::layout(deal.setup());
            filled(py, layout.hidden_shape(), |out| layout.reveal(deal, seat, out))
        }
        with_deal!(&self.inner, |deal| reveal(py, deal, self.seat(seat)?))
    }

    /// A copy, which goes its own way.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// This deal as it was dealt, before any action.
    fn start(&self) -> Self {
        Self { inner: self.inner.start(), ..*self }
    }

    /// The deal that follows this finished one in a whole game of Barbu. It is None after the last, in Tarot,
    /// under an imposed contract, and for a deal that came from anywhere but a seed.
    fn next(&self) -> PyResult<Option<Self>> {
        if self.inner.to_move().is_some() {
            return Err(PyValueError::new_err(
                "the deal is not over, and the next one depends on how it ends",
            ));
        }
        Ok(self.place.and_then(|(seed, number)| {
            let inner = with_deal!(&self.inner, |deal| deal.following(seed, number)?.into());
            Some(Self { inner, place: Some((seed, number.wrapping_add(1))) })
        }))
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        let _ = memo;
        self.clone()
    }

    /// A pickle is a record, so it opens in every later release.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("from_record")?, (self.json(),), self.place).into_pyobject(py)
    }

    fn __setstate__(&mut self, place: (u64, u64)) {
        self.place = Some(place);
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __str__(&self) -> String {
        with_deal!(&self.inner, |deal| tell(deal))
    }

    fn __repr__(&self) -> String {
        let state = self.inner.to_move().map_or("over".to_owned(), |seat| format!("seat {seat} to move"));
        format!("<Deal of {} after {} actions, {state}>", self.inner.game(), self.inner.ply())
    }
}

impl Deal {
    fn json(&self) -> String {
        with_deal!(&self.inner, |deal| write(deal).to_string())
    }

    fn seat(&self, asked: Option<i128>) -> PyResult<Seat> {
        let over = || PyValueError::new_err("the deal is over, so no seat is to move: name one");
        asked.map_or_else(
            || self.inner.to_move().ok_or_else(over),
            |seat| input::seat(seat, self.inner.game()),
        )
    }
}
