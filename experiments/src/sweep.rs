//! The values that a sweep goes through, and the bots that they make.

use std::str::FromStr;

use oudler_agents::syntax;
use serde_json::{Map, Value};

use crate::error::SetupError;
use crate::schedule::{Counted, Settings};
use crate::workers::Entrant;

/// A run has room for this many points beside their rival.
const POINTS: usize = Settings::BOTS - 1;

/// A parameter and the values that a [sweep](crate::run::Run::sweep) gives it, written `worlds=8,16,32`. Any value
/// may be a range: `8..256*2` doubles, `40..60+5` adds 5, and `1..4` adds 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    name: String,
    values: Vec<String>,
}

impl Axis {
    /// The axis of these values, none of which is read as a range.
    pub fn new(name: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        Self {
            name: name.trim().to_owned(),
            values: values.into_iter().map(|value| value.to_string()).collect(),
        }
    }
}

impl FromStr for Axis {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let syntax = || {
            SetupError::Request("expected NAME=VALUES, such as worlds=8,16,32 or worlds=8..256*2".to_owned())
        };
        let ((name, list), mut values) = (text.split_once('=').ok_or_else(syntax)?, Vec::new());
        for item in syntax::items(list)? {
            match item.split_once("..").and_then(|(first, rest)| Some((first.trim().parse().ok()?, rest))) {
                Some((first, rest)) => values.extend(range(first, rest).ok_or_else(|| {
                    let advice = "write FIRST..LAST, with +STEP or *FACTOR after it, so that it rises";
                    SetupError::Request(format!("`{item}` is no range of at most {POINTS} values: {advice}"))
                })?),
                None => values.push(item.trim().to_owned()),
            }
        }
        Ok(Self::new(name, values))
    }
}

/// The values from `first` on, where `rest` is `LAST`, `LAST+STEP` or `LAST*FACTOR`.
fn range(first: f64, rest: &str) -> Option<Vec<String>> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    // A third point could be the start of a decimal, or a slip.
    let rest = Some(rest).filter(|rest| !rest.starts_with('.'))?.trim_start_matches('=');
    let (last, factor, step) = match (rest.split_once('*'), rest.split_once('+')) {
        (Some((last, factor)), _) => (number(last)?, number(factor)?, 0.0),
        (_, Some((last, step))) => (number(last)?, 1.0, number(step)?),
        _ => (number(rest)?, 1.0, 1.0),
    };
    // Rounding keeps 0.1 + 0.2 at 0.3.
    let next = |value: &f64| number(&format!("{:.9}", value * factor + step));
    let values = std::iter::successors(Some(first), next).take_while(|&value| value <= last);
    let values: Vec<_> = values.take(POINTS + 1).map(|value| (value + 0.0).to_string()).collect();
    ((1..=POINTS).contains(&values.len()) && next(&first) > Some(first)).then_some(values)
}

/// A bot with the values that make it.
type Point<G> = (Entrant<G>, Map<String, Value>);

/// `bot` at each combination of values. The last axis changes fastest.
pub(crate) fn points<G: Counted>(bot: &Entrant<G>, axes: &[Axis]) -> Result<Vec<Point<G>>, SetupError> {
    let refuse = |fault: String| Err(SetupError::Request(fault));
    let Some(spec) = bot.built_in() else {
        return refuse(format!("`{}` is not built in, so it has no parameters to sweep", bot.name()));
    };
    let count = axes.iter().fold(1usize, |count, axis| count.saturating_mul(axis.values.len()));
    if axes.is_empty() || !(1..=POINTS).contains(&count) {
        return refuse(format!("a sweep takes a parameter, and from 1 to {POINTS} combinations of values"));
    }
    let mut points = vec![(spec.clone(), Map::new())];
    for axis in axes {
        let (name, mut more) = (spec.param(&axis.name)?.name(), Vec::new());
        if points[0].1.contains_key(name) {
            return refuse(format!("`{name}` is swept twice: give all its values at once"));
        }
        if bot.name().split([':', ',']).any(|setting| setting.starts_with(&format!("{name}="))) {
            return refuse(format!("`{name}` is swept, so take it out of `{}`", bot.name()));
        }
        let is_foreign =
            |value: &&String| ["cmd:", "@"].iter().any(|mark| syntax::unbracketed(value).starts_with(mark));
        if let Some(value) = axis.values.iter().find(is_foreign) {
            return refuse(format!("a sweep goes through built-in bots alone, which `{value}` is not"));
        }
        for (point, value) in
            points.iter().flat_map(|point| axis.values.iter().map(move |value| (point, value)))
        {
            let (mut spec, mut values) = point.clone();
            spec.set(name, value)?;
            let value = match spec.param(name).map(|param| (param.number(), param.word()))? {
                (Some(number), _) if number.fract() == 0.0 => Value::from(number as i64),
                (Some(number), _) => number.into(),
                (_, word) => word.unwrap_or(value).into(),
            };
            values.insert(name.to_owned(), value.clone());
            if more.iter().any(|(_, known)| *known == values) {
                return refuse(format!("`{name}` is given the value {value} twice"));
            }
            more.push((spec, values));
        }
        points = more;
    }
    let joint = if bot.name().contains(':') { ',' } else { ':' };
    let entrant = |(spec, values): (_, Map<_, _>)| {
        (
            Entrant::from(spec).named(&format!("{}{joint}{}", bot.name(), crate::sheet::spelled(&values))),
            values,
        )
    };
    Ok(points.into_iter().map(entrant).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_ranges_give_their_values() {
        let values = |text: &str| format!("x={text}").parse::<Axis>().ok().map(|axis| axis.values.join(" "));
        for (text, expected) in [
            ("8, 16,32", "8 16 32"),
            ("0,8..100*2", "0 8 16 32 64"),
            ("-1..2", "-1 0 1 2"),
            ("0.1..0.5+0.1", "0.1 0.2 0.3 0.4 0.5"),
            ("../a.toml,[pimc:worlds=1,drop=2]", "../a.toml [pimc:worlds=1,drop=2]"),
        ] {
            assert_eq!(values(text).as_deref(), Some(expected));
        }
        for text in
            ["8..4", "0..8*2", "1..8*1", "1..8*-2", "1..8+0", "1..1e9", "1..", "1...5", "nan..1", "1..inf"]
        {
            assert_eq!(values(text), None, "{text}");
        }
    }
}
