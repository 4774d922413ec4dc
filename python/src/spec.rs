//! A built-in bot, whether it is given as a spec or as a `Bot`.

use oudler::AnyGame;
use oudler::agents::Spec;
use oudler::run::Entrant;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::invalid;
use crate::family::{Erased, Family, mismatch, restored};

/// The part of a `Bot` that says which bot it is.
#[pyclass(module = "oudler._core", name = "_Spec", frozen, subclass)]
pub(crate) struct Named {
    pub(crate) game: AnyGame,
    /// An [`Entrant`] that is built in.
    pub(crate) entrant: Erased,
}

/// A bot as the command line spells it, or a `Bot`.
pub(crate) fn entrant<G: Family>(variant: G::Variant, bot: &Bound<'_, PyAny>) -> PyResult<Entrant<G>> {
    if let Ok(text) = bot.cast::<PyString>() {
        return Entrant::parse(variant, text.to_str()?).map_err(invalid);
    }
    let Ok(bot) = bot.cast::<Named>().map(Bound::get) else {
        return Err(PyTypeError::new_err(format!(
            "a spec such as 'rule' or a Bot is needed, not {}",
            bot.repr()?
        )));
    };
    if bot.game != variant.into() {
        return Err(mismatch("the bot", bot.game, variant.into()));
    }
    Ok(restored::<Entrant<G>>(&bot.entrant).clone())
}

pub(crate) fn built_in<G: Family>(entrant: &Entrant<G>) -> PyResult<&Spec<G>> {
    let outside = || format!("`{}` is another program, which can only enter a run", entrant.name());
    entrant.built_in().ok_or_else(|| PyValueError::new_err(outside()))
}

pub(crate) fn spec<G: Family>(variant: G::Variant, bot: &Bound<'_, PyAny>) -> PyResult<Spec<G>> {
    built_in(&entrant(variant, bot)?).cloned()
}

/// A bot that every seat can be taken to play as.
pub(crate) fn model<G: Family>(variant: G::Variant, bot: &Bound<'_, PyAny>) -> PyResult<Spec<G>> {
    let spec = spec::<G>(variant, bot)?;
    if !spec.is_model() {
        let advice = "name rule, net, a search or a bot file";
        return Err(PyValueError::new_err(format!(
            "`{}` has no policy to model the seats by: {advice}",
            spec.name()
        )));
    }
    Ok(spec)
}
