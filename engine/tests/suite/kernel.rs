//! The kernel against the readable engine, and each instruction set against the portable one.

use std::collections::HashMap;

use oudler_engine::lanes::Random;
use oudler_engine::{Dice, Kernel, Scores, Scoring};

use crate::recorder::{Recorded, Recorder};
use crate::subject::{all_positions, finish};

crate::for_every_game!(
    the_kernel_plays_and_sees_as_the_engine_does,
    the_kernel_scores_as_the_engine_does_under_house_scoring,
    a_result_depends_on_its_deal_and_seed_alone,
    random_playouts_are_uniform,
);

/// A batch of this many is one pass with deal `i` on lane `i`, on any kernel but the portable one, which
/// may have a single lane.
const BATCH: usize = 4;

/// Every position in play, and every last one.
fn playable<G: Recorded>(game: &str) -> Vec<G> {
    let mut positions = all_positions::<G>(game);
    positions.retain(|deal| deal.view().is_none_or(|view| view.is_card_play()));
    positions
}

fn random_playouts<G: Recorded>(kernel: Kernel, deals: &[G], seeds: &[u32]) -> Vec<Scores> {
    let mut scores = vec![Scores::default(); deals.len()];
    G::play_out(kernel, &mut Random, deals, seeds, &mut scores);
    scores
}

fn the_kernel_plays_and_sees_as_the_engine_does<G: Recorded>(game: &str) {
    agree(playable::<G>(game));
}

/// A scoring in which each key that takes a number drawn by lot has it.
fn house(dice: &mut Dice) -> Scoring {
    let mut scoring = Scoring::USUAL;
    for (key, most) in Scoring::keys().flat_map(|key| [(key, 20), (key, 50), (key, 1000)]) {
        let mut values =
            Vec::from_iter(scoring.get(key).unwrap().iter().map(|_| 1 + dice.below(most) as i32));
        values.sort_by_key(|value| -value);
        let _ = scoring.set(key, &values);
    }
    scoring
}

fn the_kernel_scores_as_the_engine_does_under_house_scoring<G: Recorded>(game: &str) {
    let (mut dice, deals) = (Dice::new(9), playable::<G>(game));
    for first in 0..6 {
        let scoring = house(&mut dice);
        let scored: Vec<_> =
            deals[first..].iter().step_by(23).map(|deal| deal.with_scoring(&scoring)).collect();
        let ends: Vec<_> = scored.iter().map(|&deal| finish(deal, &mut dice)).collect();
        assert!(ends.iter().any(|end| end.scores() != end.with_scoring(&Scoring::USUAL).scores()));
        assert!(
            !game.starts_with("tarot")
                || ends.iter().all(|end| end.scores().unwrap().iter().sum::<i32>() == 0)
        );
        agree(scored);
    }
}

fn agree<G: Recorded>(mut deals: Vec<G>) {
    let mut dice = Dice::new(6);
    // Lanes then differ in how far their deals and their tricks have gone.
    dice.shuffle(&mut deals);
    deals.sort_by_cached_key(G::kind);
    let batches = deals.chunk_by(|a, b| a.kind() == b.kind()).flat_map(|deals| deals.chunks(BATCH));
    let kernels: Vec<_> = Kernel::available().collect();
    let passes = batches.zip(kernels.iter().cycle()).flat_map(|(batch, &kernel)| {
        batch.chunks(if kernel.name() == "portable" { 1 } else { BATCH }).map(move |batch| (batch, kernel))
    });
    for (batch, kernel) in passes {
        let seeds: Vec<_> = batch.iter().map(|_| dice.next_u32()).collect();
        let (mut recorder, mut scores) = (Recorder::default(), vec![Scores::default(); batch.len()]);
        G::play_out(kernel, &mut recorder, batch, &seeds, &mut scores);
        for (lane, start) in batch.iter().enumerate() {
            let mut deal = *start;
            for question in &recorder.questions {
                if deal.to_move().is_some() && deal.awaits(question, lane) {
                    let (expected, action) = deal.ask(question.die[lane]);
                    assert_eq!(question.sight_on(lane), expected.sight_on(0), "{kernel} in {deal:?}");
                    assert_eq!(question.answer[lane], expected.answer[0]);
                    deal.play(action).unwrap();
                }
            }
            assert_eq!(deal.scores(), Some(scores[lane]), "{kernel} from {start:?} to {deal:?}");
        }
    }
}

fn a_result_depends_on_its_deal_and_seed_alone<G: Recorded>(game: &str) {
    let (mut dice, portable) = (Dice::new(7), "portable".parse().unwrap());
    let alone = |deal| {
        let seed = dice.next_u32();
        (deal, seed, random_playouts(portable, &[deal], &[seed])[0])
    };
    let mut results: Vec<_> = playable::<G>(game).into_iter().map(alone).collect();
    for kernel in Kernel::available() {
        for full_lanes in [false, true] {
            dice.shuffle(&mut results);
            if full_lanes {
                results.sort_by_cached_key(|(deal, ..)| deal.kind());
            }
            let (deals, seeds, expected): (Vec<_>, Vec<_>, Vec<_>) = results.iter().copied().collect();
            assert!(random_playouts(kernel, &deals, &seeds) == expected, "{kernel}");
        }
    }
}

/// Endings from consecutive seeds, which are the hardest on the lanes' dice, score as the engine's do.
fn random_playouts_are_uniform<G: Recorded>(game: &str) {
    const PLAYOUTS: usize = 1000;
    let (mut dice, seeds) = (Dice::new(8), (0..PLAYOUTS as u32).collect::<Vec<_>>());
    let mut endings = playable::<G>(game);
    endings.retain(|deal| deal.view().is_some_and(|view| view.hand().len() == 4));
    let (mut chi_squared, mut freedom) = (0.0, 0.0);
    for deal in endings.into_iter().step_by(8) {
        let mut counts = HashMap::<Scores, [f64; 2]>::new();
        for scores in random_playouts(Kernel::best(), &[deal; PLAYOUTS], &seeds) {
            counts.entry(scores).or_default()[0] += 1.0;
            counts.entry(finish(deal, &mut dice).scores().unwrap()).or_default()[1] += 1.0;
        }
        chi_squared += counts.values().map(|[a, b]| (a - b).powi(2) / (a + b)).sum::<f64>();
        freedom += counts.len() as f64 - 1.0;
    }
    assert!(
        freedom > 50.0 && chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(),
        "χ² {chi_squared} on {freedom}"
    );
}
