//! Two plays of the same cards, side by side from where they part.

use oudler_engine::Seat;

use super::Displayed;
use super::layout::{columns, score_table, seat_name};
use super::tell::{hands, heading};
use crate::Lang::English;
use crate::faces::{face, faces, phrase};

/// How many actions two deals have in common from their start.
pub fn shared_actions<G: Displayed>([left, right]: [&G; 2]) -> usize {
    left.history().zip(right.history()).take_while(|(left, right)| left == right).count()
}

/// The hands, what happened at both tables, then the rest of each under its title, and last the scores.
pub fn compare<G: Displayed>(deals: [&G; 2], titles: [String; 2]) -> String {
    let (shared, [left, right]) = (shared_actions(deals), deals.map(lines));
    let alike = left.iter().zip(&right).take_while(|(left, right)| left == right && left.0 <= shared).count();
    let parting = match deals.map(|deal| deal.history().nth(shared)) {
        [Some((seat, left)), Some((other, right))] => {
            let by = if seat == other { String::new() } else { format!(" by seat {other}") };
            let (left, right) = (face::<G>(left, English), face::<G>(right, English));
            format!(
                "After {shared} actions they part: {left} by seat {seat} on the left, {right}{by} on the right.\n"
            )
        }
        _ => "The two tables never part.\n".to_owned(),
    };
    let rows = (alike..left.len().max(right.len())).map(|row| {
        [&left, &right]
            .map(|lines| lines.get(row).map_or(String::new(), |line| format!("{}  ", line.1)))
            .into()
    });
    let apart = if rows.len() == 0 {
        String::new()
    } else {
        columns("<<", [titles.to_vec()].into_iter().chain(rows))
    };
    let scores = titles.iter().cloned().zip(deals.map(|deal| deal.scores().unwrap_or_default()));
    let parts = [
        heading::<G>(deals[0].setup(), English),
        hands(&(*deals[0]).into(), English),
        left[..alike].iter().map(|(_, line)| format!("{line}\n")).collect(),
        parting,
        apart,
        score_table(deals[0].seats(), scores, English),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Each remark, trick or round of a deal, with the number of actions up to its end.
fn lines<G: Displayed>(deal: &G) -> Vec<(usize, String)> {
    let (mut replay, mut lines, mut moves, mut rounds) = (deal.start(), Vec::new(), Vec::new(), 0);
    let history: Vec<(Seat, G::Action)> = deal.history().collect();
    for run in history.chunk_by(|a, b| a.0 == b.0 && !G::is_move(a.1) && !G::is_move(b.1)) {
        let actions = run.iter().map(|&(_, action)| action);
        actions.clone().for_each(|action| replay.play_unchecked(action));
        if !G::is_move(run[0].1) {
            lines.push((
                replay.ply(),
                format!("{}: {}", seat_name(run[0].0, English), phrase::<G>(actions, English)),
            ));
            continue;
        }
        moves.push(run[0]);
        if moves.len() == deal.seats() || replay.ply() == history.len() {
            rounds += 1;
            let played = moves.iter().map(|&(_, action)| action);
            let line = if G::rows_laid(deal.public()).is_some() {
                let by =
                    |&(seat, action): &(Seat, G::Action)| format!("{seat}: {}", face::<G>(action, English));
                moves.iter().map(by).collect::<Vec<_>>().join(", ")
            } else {
                let (winner, points) = replay.trick_won(played.clone().filter_map(G::card_played).collect());
                let points = if points.is_empty() { points } else { format!(" ({points})") };
                format!("Seat {} leads {}, to seat {winner}{points}", moves[0].0, faces::<G>(played, English))
            };
            lines.push((replay.ply(), format!("{rounds}. {line}")));
            moves.clear();
        }
    }
    lines
}
