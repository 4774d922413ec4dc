//! A record or a score sheet.

use std::io::Read;

use oudler_analysis::Assuming;
use oudler_engine::{Seat, with_game};
use oudler_records::faces::phrase;
use oudler_records::{Recalled, Record, Records, display, say};
use serde::Deserialize;
use serde_json::{Value, json};

use super::method::{Method, findings, labels};
use crate::call::{Answer, Call, Refusal};
use crate::game::Tabled;
use crate::scene::{Sight, scene};

/// The deals of a file that are listed.
const MOST_DEALS: usize = 500;

#[derive(Deserialize)]
pub(crate) struct Question {
    text: String,
    /// The seat whose view is taken.
    seat: Option<usize>,
    /// The position after this many actions.
    #[serde(default)]
    at: usize,
    #[serde(flatten)]
    method: Method,
}

impl Question {
    fn records(&self, call: &Call) -> Result<Records<&[u8]>, Refusal> {
        let records = Records::new(self.text.as_bytes()).lang(call.lang);
        Ok(self.method.scoring()?.into_iter().fold(records, Records::scoring))
    }

    fn record(&self, call: &Call) -> Result<Record, Refusal> {
        Ok(self.records(call)?.next().ok_or("the input holds no record")??)
    }

    fn seat<G: Tabled>(&self, recalled: &Recalled<G>) -> Result<Option<Seat>, Refusal> {
        Ok(self.seat.map(|seat| Seat::checked(seat, recalled.deal().seats())).transpose()?)
    }

    /// The positions from `at` on, and their analyst.
    fn rest<'a, G: Tabled>(
        &self,
        call: &Call,
        recalled: &'a Recalled<G>,
    ) -> Result<(&'a [G], Assuming<G>), Refusal> {
        let rest = recalled.positions().get(self.at..).filter(|rest| !rest.is_empty());
        let rest =
            rest.ok_or_else(|| format!("the deal has only {} actions", recalled.positions().len() - 1))?;
        Ok((rest, self.method.analyst(call, G::variant_of(rest[0].setup()))?))
    }
}

/// The text of a file, which is decoded as the command line does it.
pub(crate) fn text(file: &[u8]) -> Answer {
    let mut bytes = Vec::new();
    oudler_records::decode(file).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Each deal of a file, as a text of its own or with its fault.
pub(crate) fn records(call: &Call, question: Question) -> Answer {
    fn entry<G: Tabled>(call: &Call, record: &Record) -> Answer {
        let (recalled, lang) = (record.recall::<G>()?, call.lang);
        let contract = G::situation(recalled.deal().public(), lang).into_iter().next().unwrap_or_default();
        let title = display::heading::<G>(recalled.deal().setup(), lang) + &contract;
        Ok(json!({ "title": title, "text": record.text() }))
    }
    let records: Vec<_> = question.records(call)?.take(MOST_DEALS + 1).collect();
    if records.len() > MOST_DEALS {
        return Err(say!(
            call.lang,
            "the page opens a file of at most {MOST_DEALS} deals",
            "la page ouvre un fichier d'au plus {MOST_DEALS} donnes"
        )
        .into());
    }
    let listed = records.into_iter().map(|record| {
        let record = record?;
        with_game!(record.game(), |G, _| entry::<G>(call, &record))
    });
    Ok(listed.map(|entry| entry.unwrap_or_else(|Refusal(_, why)| json!({ "error": why }))).collect())
}

/// Every position, from one seat or with all hands open. A record that leaves cards unsettled is shown from a seat
/// whose view it has.
pub(crate) fn scenes(call: &Call, question: Question) -> Answer {
    fn of<G: Tabled>(call: &Call, question: &Question, record: &Record) -> Answer {
        let (recalled, lang) = (record.recall::<G>()?, call.lang);
        let (last, whole) = (recalled.deal(), recalled.check_whole());
        let known: Vec<_> =
            Seat::all(last.seats()).filter(|&seat| recalled.check_view(last, seat).is_ok()).collect();
        let (is_whole, seat) = (whole.is_ok(), question.seat(&recalled)?);
        let sight = match seat.or(known.first().copied().filter(|_| !is_whole)) {
            Some(seat) => recalled.check_view(last, seat).map(|()| Sight::Of(seat))?,
            None => whole.map(|()| Sight::Open)?,
        };
        let turns = turns(recalled.positions()).into_iter().filter(|turn| known.contains(&turn.seat));
        let turns = turns.map(|Turn { at, seat, actions }| {
            let (action, label) = (spelled(&actions), phrase::<G>(actions.iter().copied(), lang));
            json!({ "at": at, "seat": seat.index(), "length": actions.len(), "action": action, "label": label })
        });
        Ok(json!({
            "scenes": recalled.positions().iter().map(|deal| scene(deal, sight, lang)).collect::<Value>(),
            "turns": turns.collect::<Value>(),
            "seat": match sight { Sight::Of(seat) => Some(seat.index()), Sight::Open => None },
            "names": recalled.names(),
            "known": known.iter().map(|seat| seat.index()).collect::<Value>(),
            "scores": last.scores().map(|scores| scores.to_vec()),
            "record": is_whole.then(|| oudler_records::write(last)),
        }))
    }
    let record = question.record(call)?;
    with_game!(record.game(), |G, _| of::<G>(call, &question, &record))
}

/// What `analyze --at` finds.
pub(crate) fn position(call: &Call, question: Question) -> Answer {
    fn of<G: Tabled>(call: &Call, question: &Question, record: &Record) -> Answer {
        let recalled = record.recall::<G>()?;
        let ((rest, analyst), seat) = (question.rest(call, &recalled)?, question.seat(&recalled)?);
        let view = rest[0].to_move().and_then(|mover| rest[0].view_of(seat.unwrap_or(mover)));
        let view = view.ok_or("the deal is over")?;
        recalled.check_view(&rest[0], view.seat())?;
        Ok(findings::<G>(&analyst.position(&view)?, call.lang))
    }
    let record = question.record(call)?;
    with_game!(record.game(), |G, _| of::<G>(call, &question, &record))
}

/// What `analyze --review` finds in one turn, and what its seat could then expect.
pub(crate) fn decision(call: &Call, question: Question) -> Answer {
    fn of<G: Tabled>(call: &Call, question: &Question, record: &Record) -> Answer {
        let recalled = record.recall::<G>()?;
        let (rest, analyst) = question.rest(call, &recalled)?;
        let Turn { seat, actions, .. } = turns(rest).into_iter().next().ok_or("no action follows")?;
        recalled.check_view(&rest[actions.len()], seat)?;
        let mistake = analyst.review(&rest[..=actions.len()], None)?.mistakes.into_iter().next();
        let better =
            mistake.as_ref().map(|it| labels::<G>([&*it.better].into_iter(), call.lang)[&it.better].take());
        let view = rest[0].view().ok_or("the deal is over")?;
        Ok(
            json!({ "expected": analyst.expect(&view, actions), "cost": mistake.map(|it| it.cost), "better": better }),
        )
    }
    let record = question.record(call)?;
    with_game!(record.game(), |G, _| of::<G>(call, &question, &record))
}

/// One action, or a whole discard.
struct Turn<A> {
    at: usize,
    seat: Seat,
    actions: Vec<A>,
}

fn turns<G: Tabled>(positions: &[G]) -> Vec<Turn<G::Action>> {
    let history: Vec<_> = positions.last().into_iter().flat_map(G::history).collect();
    let steps: Vec<_> =
        positions.iter().enumerate().filter_map(|(at, deal)| Some((at, history.get(deal.ply())?))).collect();
    let runs = steps.chunk_by(|a, b| G::is_discard(a.1.1) && G::is_discard(b.1.1));
    runs.map(|run| Turn {
        at: run[0].0,
        seat: run[0].1.0,
        actions: run.iter().map(|step| step.1.1).collect(),
    })
    .collect()
}

fn spelled(actions: &[impl ToString]) -> String {
    Vec::from_iter(actions.iter().map(ToString::to_string)).join(" ")
}
