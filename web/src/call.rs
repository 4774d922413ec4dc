//! One question from the page, and why it may be refused.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use axum::http::StatusCode;
use oudler_engine::Scoring;
use oudler_records::Lang;
use serde_json::Value;

use crate::host::Site;

pub(crate) struct Call {
    pub(crate) site: Arc<Site>,
    pub(crate) lang: Lang,
    /// Set once the page has stopped waiting for the answer.
    pub(crate) stop: Arc<AtomicBool>,
}

pub(crate) type Answer = Result<Value, Refusal>;

/// Any error is one, and blames the question.
#[derive(Debug)]
pub(crate) struct Refusal(pub(crate) StatusCode, pub(crate) String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(StatusCode::BAD_REQUEST, error.to_string())
    }
}

/// The scoring that was typed in the page, if any.
pub(crate) fn house_scoring(text: &str) -> Result<Option<Scoring>, Refusal> {
    let read = || oudler_records::scoring::read(text.as_bytes());
    Ok((!text.trim().is_empty()).then(read).transpose().map_err(|fault| format!("the scoring: {fault}"))?)
}
