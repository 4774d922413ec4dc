//! What is tuned in Barbu when no parameter is named.

use oudler_agents::Kind;
use oudler_engine::barbu::Barbu;

use crate::tune::{DefaultMethod, Method, Span, Spsa, TuneError, Tuning};

/// How far from its present value a doubling threshold is searched.
const REACH: f64 = 2.0;

impl DefaultMethod for Barbu {
    fn default_method(tuning: &Tuning<Self>) -> Result<Box<dyn Method<Self>>, TuneError> {
        let mut spans = Vec::new();
        for param in tuning.bot.params() {
            let doubles = ["double", "redouble"].iter().any(|start| param.name().starts_with(start));
            if let (true, Kind::Real(min, max), Some(now)) = (doubles, param.kind(), param.number()) {
                spans.push(Span::new(param.name(), min.max(now - REACH), max.min(now + REACH))?);
            }
        }
        if spans.is_empty() {
            return Err(tuning.nothing_to_tune());
        }
        Ok(Box::new(Spsa::new(tuning, &spans)?))
    }
}
