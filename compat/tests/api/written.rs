//! What `scripts/api.py` cannot express: macros, and methods behind a bound that has no public name.

use oudler::{AnyGame, with_game};
use oudler_agents::{Solver, Spec};
use oudler_engine::Seat;
use oudler_engine::tarot::Tarot;

const _: fn(&mut Solver<Tarot>, &Tarot, Seat) -> i32 = Solver::<Tarot>::solve;
const _: fn(&mut Solver<Tarot>, &Tarot, Seat) -> i32 = |solver, deal, seat| solver.solve(deal, seat);

#[test]
fn with_game_gives_a_type_with_every_trait_and_its_variant() -> Result<(), oudler_agents::SpecError> {
    fn back<G>(variant: G::Variant) -> AnyGame
    where
        G: oudler::tune::Tunable + oudler::analysis::Analysed,
    {
        variant.into()
    }

    for &game in AnyGame::ALL {
        assert_eq!(with_game!(game, |G, variant| back::<G>(variant)), game);
        // The variant may be any pattern, and the body is no closure: `?` leaves this function.
        assert!(with_game!(game, |Any, _| size_of::<Any>() > 0));
        assert_eq!(with_game!(game, |G, variant| Spec::<G>::parse(variant, "rule")?.name()), "rule");
    }
    Ok(())
}
