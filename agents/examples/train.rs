//! Refits the weights of the techniques, starting from the present ones, and rewrites their files:
//!
//! ```sh
//! cargo run --release -p oudler-agents --example train -- 500000 tarot3 tarot4 tarot5 barbu barbu-classic
//! ```

use std::error::Error;
use std::path::Path;

use oudler_agents::train;
use oudler_engine::{barbu, tarot};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let deals = args.next().ok_or("usage: train DEALS GAME...")?.parse()?;
    let (mut tarots, mut barbus) = (Vec::new(), Vec::<barbu::Variant>::new());
    for game in args {
        match game.as_str() {
            "tarot3" => tarots.push(tarot::Variant::THREE),
            "tarot4" => tarots.push(tarot::Variant::FOUR),
            "tarot5" => tarots.push(tarot::Variant::FIVE),
            other => barbus.push(other.parse()?),
        }
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("weights");
    let replace = |name: &str, text: String| {
        let draft = folder.join("draft.part");
        std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, folder.join(name)))
    };
    if !tarots.is_empty() {
        replace("tarot.toml", train::tarot(&tarots, deals))?;
    }
    if !barbus.is_empty() {
        replace("barbu.toml", train::barbu(&barbus, deals))?;
    }
    Ok(())
}
