//! Fits the hand count and the thresholds of `bidding=tuned` afresh, and rewrites their file:
//!
//! ```sh
//! cargo run --release --example fit_bids -- tarot3 tarot4 tarot5
//! ```

use std::error::Error;
use std::path::Path;

use oudler::AnyGame;
use oudler::agents::tarot::bid::Bidding;
use oudler::agents::{Spec, train};
use oudler::run::Deals;
use oudler::store::write_whole;
use oudler::tune::Tuning;

fn main() -> Result<(), Box<dyn Error>> {
    let mut biddings = Vec::new();
    for game in std::env::args().skip(1) {
        let AnyGame::Tarot(variant) = game.parse()? else {
            return Err(format!("{game} has no auction").into());
        };
        let reference = Spec::parse(variant, "rule:bidding=reference")?;
        let tuned = Tuning::new(Deals::new(variant, 1), reference).fit_count(true).run()?;
        println!("{tuned}");
        biddings.push((variant, Bidding::of(tuned.bot()).ok_or("`rule` bids by a count")?));
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../agents/weights/tarot-bids.toml");
    Ok(write_whole(path, train::tarot_bids(&biddings))?)
}
