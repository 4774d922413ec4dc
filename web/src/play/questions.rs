//! What the page may ask of a table.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use axum::http::StatusCode;
use oudler_agents::Spec;
use oudler_analysis::{Analyst, Turn};
use oudler_engine::{Game, Seat, Unknown, with_game};
use oudler_records::display::Displayed;
use oudler_records::say;
use serde::Deserialize;
use serde_json::{Value, json};

use super::folder::Folder;
use super::sitting::{Sitting, Terms, first_record};
use crate::call::{Answer, Call, Refusal, house_scoring};
use crate::game::{self, Tabled};
use crate::scene::{Sight, scene};
use crate::study::labels;

/// The choices that a hint lists.
const HINTS: usize = 3;

#[derive(Deserialize)]
pub(crate) struct Seating {
    game: String,
    rules: Option<String>,
    #[serde(default)]
    scoring: String,
    /// As text, since a script's numbers cannot hold every seed.
    seed: Option<String>,
    seat: usize,
    bots: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Request {
    table: u32,
    /// The [moment](Sitting::moment) that the page last saw.
    moment: Option<(usize, String)>,
    /// The number of a deal, from 1.
    #[serde(default)]
    deal: usize,
    #[serde(default)]
    step: Step,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    #[default]
    Look,
    /// An action or a card, in any spelling.
    Play(String),
    /// It has a question of its own, which counts as slow.
    #[serde(skip)]
    Bot,
    Undo,
    Next,
}

/// Runs `$body` with the `$sitting` of a table, and the text of its `$file`.
macro_rules! at_table {
    ($call:expr, $table:expr, |$sitting:pat_param, $file:ident| $body:expr) => {{
        let $file = Folder::of($call).read($table)?;
        let damaged =
            |Refusal(_, why)| Refusal::from(format!("the file of table {} is damaged: {why}", $table));
        let first = first_record(&$file).map_err(damaged)?;
        with_game!(first.game(), |G, _| {
            let $sitting = Sitting::<G>::read(&first, &$file).map_err(damaged)?;
            $body
        })
    }};
}

/// The bots that the page may name: the built-in ones as they come, and those of the command line.
pub(crate) fn bots<G: Tabled>(call: &Call, variant: G::Variant) -> Vec<String> {
    let (guests, built_in) = (call.site.host.guests(variant.into()), Spec::<G>::all(variant));
    let built_in = built_in.filter(|spec| spec.stages().is_none()).map(|spec| spec.name().to_owned());
    [built_in.filter(|name| !guests.contains(name)).collect(), guests].concat()
}

fn check_bot<G: Tabled>(call: &Call, variant: G::Variant, name: &str) -> Result<(), Unknown> {
    let known = bots::<G>(call, variant);
    if known.iter().any(|known| known == name) { Ok(()) } else { Err(Unknown::new("bot", name, known)) }
}

pub(crate) fn list(call: &Call) -> Answer {
    let summary = |table: u32| -> Answer {
        at_table!(call, table, |sitting, file| {
            let state = state(call, table, &sitting);
            let facts = ["table", "game", "seat", "bots", "deal", "deals", "totals", "is_over"];
            Ok(facts.into_iter().map(|key| (key, state[key].clone())).collect())
        })
    };
    let entry =
        |table| summary(table).unwrap_or_else(|Refusal(_, why)| json!({ "table": table, "error": why }));
    Ok(Folder::of(call).tables()?.into_iter().map(entry).collect())
}

pub(crate) fn sit(call: &Call, Seating { game, rules, scoring, seed, seat, bots }: Seating) -> Answer {
    let not_whole = |_| say!(call.lang, "a seed is a whole number", "une graine est un nombre entier");
    let seed =
        seed.map_or(Ok(RandomState::new().hash_one(())), |seed| seed.trim().parse()).map_err(not_whole)?;
    let file = with_game!(game::named(&game, rules.as_deref())?, |G, variant| {
        bots.iter().try_for_each(|bot| check_bot::<G>(call, variant, bot))?;
        let setup = scored::<G>(variant, &scoring)?;
        Sitting::<G>::new(setup, Terms { seed, seat, bots })?.write()
    });
    Ok(json!({ "table": Folder::of(call).add(&file)? }))
}

fn scored<G: Tabled>(variant: G::Variant, scoring: &str) -> Result<G::Setup, Refusal> {
    Ok(G::scored(G::opening(variant)?, &house_scoring(scoring)?.unwrap_or_default()))
}

pub(crate) fn leave(call: &Call, request: Request) -> Answer {
    Folder::of(call).remove(request.table).map(|()| Value::Null)
}

pub(crate) fn bot(call: &Call, request: Request) -> Answer {
    go_on(call, Request { step: Step::Bot, ..request })
}

pub(crate) fn go_on(call: &Call, Request { table, moment, step, .. }: Request) -> Answer {
    at_table!(call, table, |mut sitting, file| {
        if !matches!(step, Step::Look) {
            check_moment(call, &sitting, moment, matches!(step, Step::Undo))?;
            take(call, &mut sitting, step)?;
            Folder::of(call).replace(table, &file, &sitting.write())?;
        }
        Ok(state(call, table, &sitting))
    })
}

/// A click means nothing in another position, such as one that a second tab has played on to. An undo may be late, and
/// come after some more of the bots' actions.
fn check_moment<G: Tabled>(
    call: &Call,
    sitting: &Sitting<G>,
    moment: Option<(usize, String)>,
    may_be_late: bool,
) -> Result<(), Refusal> {
    let Some(moment) = moment else { return Ok(()) };
    let (deal, person) = (sitting.table.deal(), sitting.table.view().seat());
    let is_in_time = deal.history().skip(moment.0).all(|(seat, _)| may_be_late && seat != person);
    if is_in_time && sitting.moment(moment.0) == moment { Ok(()) } else { Err(Folder::of(call).moved_on()) }
}

fn take<G: Tabled>(call: &Call, sitting: &mut Sitting<G>, step: Step) -> Result<(), Refusal> {
    match (step, sitting.table.turn()) {
        (Step::Play(text), _) => {
            // Cards come in the engine's spelling, which is English.
            let action =
                oudler_records::typed_actions::<G>(&text, sitting.table.view().legal(), Default::default())?;
            sitting.table = sitting.table.clone().lang(call.lang);
            sitting.table.play(&action).map_err(|refusal| match refusal {
                oudler_analysis::Refusal::Illegal(_, reason) => reason.into(),
                _ => refusal.message(call.lang).into(),
            })
        }
        (Step::Bot, Turn::Bot(seat)) => play_bot(call, sitting, seat),
        (Step::Undo, _) if sitting.table.undo() => Ok(()),
        (Step::Next, _) => sitting.next_deal(),
        _ => Err(Folder::of(call).moved_on()),
    }
}

/// Has a bot say all that it has to say, up to one card.
fn play_bot<G: Tabled>(call: &Call, sitting: &mut Sitting<G>, seat: Seat) -> Result<(), Refusal> {
    let (name, variant, host) =
        (sitting.bot(seat).unwrap_or_default().to_owned(), sitting.variant(), &*call.site.host);
    let failed =
        |error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("the bot in seat {seat}: {error}"));
    check_bot::<G>(call, variant, &name)?;
    let mut bot = if host.guests(variant.into()).contains(&name) {
        G::guest(host, &name, variant, Arc::clone(&call.stop)).map_err(failed)?
    } else {
        Spec::<G>::parse(variant, &name)?.build(call.site.kernel)
    };
    bot.stop_on(Arc::clone(&call.stop));
    loop {
        sitting.table.play_bot(&mut *bot).map_err(failed)?;
        let has_moved = sitting.table.deal().history().last().is_some_and(|(_, action)| G::is_move(action));
        if has_moved || sitting.table.turn() != Turn::Bot(seat) {
            return Ok(());
        }
    }
}

fn state<G: Tabled>(call: &Call, number: u32, sitting: &Sitting<G>) -> Value {
    let (table, deal) = (&sitting.table, sitting.table.deal());
    let line = |deal: &G| Some(json!({ "title": title(call, deal), "scores": *deal.scores()? }));
    json!({
        "table": number,
        "game": G::game_of(deal.setup()).name(),
        "seat": sitting.terms.seat,
        "bots": Seat::all(deal.seats()).map(|seat| sitting.bot(seat)).collect::<Value>(),
        "deal": sitting.deals().count(),
        "deals": G::length(sitting.variant()),
        "played": sitting.deals().filter_map(line).collect::<Value>(),
        "totals": *table.totals(),
        "moment": sitting.moment(deal.ply()),
        "can_undo": table.can_undo(),
        "is_over": table.series().is_over(),
        "scene": scene(deal, Sight::Of(table.view().seat()), call.lang),
    })
}

/// A deal's contract, in a line.
fn title<G: Displayed>(call: &Call, deal: &G) -> String {
    G::situation(deal.public(), call.lang).into_iter().next().unwrap_or_default()
}

/// The person's best few choices, with no word of where the other cards may lie.
pub(crate) fn hint(call: &Call, request: Request) -> Answer {
    at_table!(call, request.table, |sitting, file| {
        check_moment(call, &sitting, request.moment, false)?;
        let analyst = Analyst::new(call.site.kernel).assuming_net::<G>(sitting.variant());
        let analysis = analyst.stop_on(Arc::clone(&call.stop)).position(&sitting.table.view())?;
        let best = analysis.best(HINTS);
        Ok(json!({ "ratings": best, "labels": labels::<G>(best.iter().map(|it| &*it.action), call.lang) }))
    })
}

/// The record of a deal, once it is over.
pub(crate) fn record(call: &Call, request: Request) -> Answer {
    at_table!(call, request.table, |sitting, file| {
        let deal = request.deal.checked_sub(1).and_then(|earlier| sitting.deals().nth(earlier));
        let deal = deal.filter(|deal| deal.scores().is_some()).ok_or("only a finished deal has a record")?;
        Ok(oudler_records::write(deal))
    })
}
