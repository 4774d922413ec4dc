//! Views as arrays. The Python package's tests check each field's meaning.

use oudler_engine::observation::{Layout, Observed, Reading};
use oudler_engine::{Dice, Sampler, Seat, View};

use crate::subject::{Subject, deals, positions};

crate::for_every_game!(an_observation_depends_on_the_view_alone);

fn observed<G: Observed>(layout: &Layout<G>, view: &View<'_, G>) -> Vec<u8> {
    let mut bytes = vec![u8::MAX; layout.size()];
    layout.observe(view, &mut bytes);
    bytes
}

fn an_observation_depends_on_the_view_alone<G: Subject + Observed>(game: &str) {
    let (layout, mut dice, mut sampler) =
        (Layout::<G>::new(G::setups(game)[0]), Dice::new(4), Sampler::default());
    let (mut followed, mut mask) = (vec![0; layout.size()], vec![true; layout.actions().len()]);
    for deal in deals::<G>(game) {
        let mut reading = Reading::new(deal.setup());
        for position in positions(&deal) {
            let seat = Seat::new(dice.below(deal.seats() as u32) as usize);
            let view = position.view_of(seat).unwrap();
            let (bytes, world) = (observed(&layout, &view), sampler.worlds(&view).draw(&mut dice));
            assert_eq!(bytes, observed(&layout, &world.view_of(seat).unwrap()));
            assert!(
                layout
                    .fields()
                    .iter()
                    .all(|field| bytes[field.range.clone()].iter().all(|&n| n <= field.high))
            );
            layout.follow(&mut reading, &view, &mut followed);
            assert_eq!(bytes, followed);
            layout.mask(&view, &mut mask);
            let marked =
                layout.actions().iter().zip(&mask).filter_map(|(&action, &legal)| legal.then_some(action));
            assert!(marked.eq(view.legal().iter()));
        }
    }
}
