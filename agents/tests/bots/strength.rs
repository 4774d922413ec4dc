//! Each search and the network beat `rule`, on fixed deals that nothing was tuned on.

use oudler_agents::{Playable, play_turn};
use oudler_engine::{Seat, Streams, barbu, tarot};

use crate::{barbu_deal, bot, tarot_deal};

/// By how many standard errors a seat gains by being `search` rather than `rule`, among `rule`.
fn edge<G: Playable>(variant: G::Variant, search: &str, deals: impl Iterator<Item = G>) -> f64 {
    let mut bots = [bot::<G>(variant, "rule"), bot(variant, search)];
    let mut gain = |(number, dealt): (u64, G)| {
        let mut play = |lone: Option<Seat>| {
            let mut deal = dealt;
            while let Some(seat) = deal.to_move() {
                play_turn(&mut deal, Streams::new(1, number), &mut *bots[usize::from(Some(seat) == lone)])
                    .unwrap();
            }
            deal.scores().unwrap()
        };
        let usual = play(None);
        Seat::all(dealt.seats()).map(|seat| f64::from(play(Some(seat))[seat] - usual[seat])).sum()
    };
    let gains: Vec<f64> = (0..).zip(deals).map(&mut gain).collect();
    let count = gains.len() as f64;
    let mean = gains.iter().sum::<f64>() / count;
    let variance = gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count - 1.0);
    mean / (variance / count).sqrt()
}

fn beats_rule(search: &str, times: u64) {
    let (four, short) = (tarot::Variant::FOUR, barbu::Variant::Short);
    let in_tarot = edge(four, search, (70_000..70_000 + 600 * times).map(|seed| tarot_deal(four, seed)));
    let in_barbu = edge(short, search, (70_000..70_000 + 1400 * times).map(|seed| barbu_deal(short, seed)));
    assert!(
        in_tarot > 3.0 && in_barbu > 3.0,
        "{search} leads by {in_tarot:.1} and {in_barbu:.1} standard errors"
    );
}

#[test]
fn pimc_beats_rule() {
    beats_rule("pimc", 1);
}

#[test]
fn ismcts_beats_rule() {
    beats_rule("ismcts:iterations=512", 1);
}

#[test]
fn best_beats_rule() {
    beats_rule("best:worlds=2,depth=1", 1);
}

#[test]
fn net_beats_rule() {
    beats_rule("net", 4);
}
