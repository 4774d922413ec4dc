//! The two types, apart from their methods, since each makes the other.

use oudler::engine::OwnedView;
use oudler::{AnyDeal, AnyGame};
use pyo3::prelude::*;

use crate::family::{Erased, Family};

/// One deal with every hand, at any point from its first action to its last.
///
/// It has the cards that a run with this `seed` deals for its sample number `sample`, counted from 0. A sample
/// is a deal of Tarot, or a whole game of Barbu, of which this is the first deal. `contract` is imposed, and
/// makes a sample a single deal. `rules` is "fft" or "basic" in Tarot, where a petit sec ends a deal at once.
/// `scoring` is the path of a file of house scoring, or a dict of its values.
#[pyclass(module = "oudler")]
#[derive(Clone)]
pub(crate) struct Deal {
    pub(crate) inner: AnyDeal,
    /// Its seed and its number, if it is a part of a whole game.
    pub(super) place: Option<(u64, u64)>,
}

impl Deal {
    /// A deal that no other follows.
    pub(crate) fn lone(deal: impl Into<AnyDeal>) -> Self {
        Self { inner: deal.into(), place: None }
    }
}

/// All that one seat knows of a deal, and nothing else. It does not change as the deal goes on.
///
/// Views that a seat cannot tell apart are equal, and a view can be the key of a dict.
#[pyclass(module = "oudler", frozen)]
pub(crate) struct View {
    pub(crate) game: AnyGame,
    /// An [`OwnedView`].
    pub(crate) inner: Erased,
}

impl View {
    pub(crate) fn new<G: Family>(view: oudler::engine::View<'_, G>) -> Self {
        Self { game: G::game_of(view.setup()), inner: Box::new(OwnedView::from(view)) }
    }
}

/// Runs `$body` with `$view` as the engine's view inside a [`View`], and `$G` as its game.
macro_rules! with_view {
    ($any:expr, |$G:ident, $view:ident| $body:expr) => {
        oudler::with_game!($any.game, |$G, _| {
            let $view = &$crate::family::restored::<oudler::engine::OwnedView<$G>>(&$any.inner).view();
            $body
        })
    };
}

pub(crate) use with_view;
