//! NumPy arrays that Rust fills in place.

use numpy::{Element, PyArray, PyArray2, PyArray3, PyArrayMethods, ndarray::Dimension};
use oudler::engine::View;
use oudler::engine::observation::{Layout, Reading};
use pyo3::intern;
use pyo3::prelude::*;

use crate::family::Family;

/// A new array, which `fill` gets as zeros.
pub(crate) fn filled<'py, T: Element, D: Dimension>(
    py: Python<'py>,
    shape: impl numpy::ndarray::IntoDimension<Dim = D>,
    fill: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    let array = PyArray::zeros(py, shape, false);
    fill(array.readwrite().as_slice_mut()?);
    Ok(array)
}

/// What a learner is shown of many positions, a row for each.
pub(crate) struct Positions<'py> {
    pub(crate) observation: Bound<'py, PyArray2<u8>>,
    pub(crate) mask: Bound<'py, PyArray2<bool>>,
    pub(crate) hidden: Option<Bound<'py, PyArray3<u8>>>,
}

impl<'py> Positions<'py> {
    /// `count` rows, of which `fill` must write every one.
    pub(crate) fn new<G: Family, T>(
        py: Python<'py>,
        layout: &'static Layout<G>,
        (count, with_hidden): (usize, bool),
        fill: impl FnOnce(Rows<'_, G>) -> PyResult<T>,
    ) -> PyResult<(Self, T)> {
        // To clear the arrays here would take one thread a good part of the time that all take to fill them.
        let empty = py.import(intern!(py, "numpy"))?.getattr(intern!(py, "empty"))?;
        let bytes = |shape: &[usize]| empty.call1((shape.to_vec(), intern!(py, "uint8")));
        let [piles, cards] = layout.hidden_shape();
        let positions = Self {
            observation: bytes(&[count, layout.size()])?.cast_into()?,
            mask: PyArray::zeros(py, [count, layout.actions().len()], false),
            hidden: with_hidden
                .then(|| bytes(&[count, piles, cards]))
                .transpose()?
                .map(Bound::cast_into)
                .transpose()?,
        };
        let (mut observation, mut mask) = (positions.observation.readwrite(), positions.mask.readwrite());
        let mut hidden = positions.hidden.as_ref().map(PyArrayMethods::readwrite);
        let outcome = fill(Rows {
            layout,
            observation: observation.as_slice_mut()?,
            mask: mask.as_slice_mut()?,
            hidden: hidden.as_mut().map(|hidden| hidden.as_slice_mut()).transpose()?,
        })?;
        drop((observation, mask, hidden));
        Ok((positions, outcome))
    }
}

/// The rows of [`Positions`] that are still to be written.
pub(crate) struct Rows<'a, G: Family> {
    layout: &'static Layout<G>,
    observation: &'a mut [u8],
    mask: &'a mut [bool],
    hidden: Option<&'a mut [u8]>,
}

impl<G: Family> Rows<'_, G> {
    /// Takes away the first `count` rows.
    #[inline(always)]
    pub(crate) fn take(&mut self, count: usize) -> Self {
        let (layout, [piles, cards]) = (self.layout, self.layout.hidden_shape());
        Self {
            layout,
            observation: front(&mut self.observation, count * layout.size()),
            mask: front(&mut self.mask, count * layout.actions().len()),
            hidden: self.hidden.as_mut().map(|hidden| front(hidden, count * piles * cards)),
        }
    }

    /// Writes the next row. The hidden cards, if they are wanted, come from `deal`.
    #[inline(always)]
    pub(crate) fn push(&mut self, view: &View<'_, G>, deal: Option<&G>) {
        self.follow(&mut Reading::new(view.setup()), view, deal);
    }

    /// The same for a deal whose earlier actions `reading` has read.
    #[inline(always)]
    pub(crate) fn follow(&mut self, reading: &mut Reading<G>, view: &View<'_, G>, deal: Option<&G>) {
        let row = self.take(1);
        self.layout.follow(reading, view, row.observation);
        self.layout.mask(view, row.mask);
        if let Some((deal, hidden)) = deal.zip(row.hidden) {
            self.layout.reveal(deal, view.seat(), hidden);
        }
    }
}

#[inline(always)]
pub(crate) fn front<'a, T>(slice: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    slice.split_off_mut(..len).expect("the array has a row for each position")
}
