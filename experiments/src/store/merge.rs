//! Joining shards.

use std::ops::ControlFlow;
use std::path::Path;

use oudler_engine::{Kernel, with_game};

use super::audit::AUDIT_TIME;
use super::folder::{MERGING, Store};
use super::header::Header;
use crate::error::{RunError, StoreError};
use crate::file::write_whole;
use crate::report::Results;
use crate::schedule::{Counted, Settings, Tally};
use crate::workers::{Entrant, Machine};

impl Store {
    /// Writes to `out` the run of which these are the shards, in any order. They are checked in full
    /// before anything is written, and their built-in bots must decide as this build's do.
    pub fn merge(shards: &[Self], out: impl AsRef<Path>) -> Result<Results, StoreError> {
        let first = shards.first().ok_or_else(|| StoreError::Merge("there are no shards".to_owned()))?;
        for shard in shards {
            let (ours, theirs) = (&first.header, &shard.header);
            let versions = || format!("they were played by versions {} and {}", ours.version, theirs.version);
            let difference = ours.settings.difference(&theirs.settings);
            if let Some(difference) = difference.or_else(|| (ours.version != theirs.version).then(versions)) {
                let (a, b) = (first.dir.display(), shard.dir.display());
                return Err(StoreError::Merge(format!("{a} and {b} differ: {difference}")));
            }
        }
        with_game!(first.game, |G, variant| join::<G>(variant, shards, out.as_ref()))
    }
}

fn join<G: Counted>(variant: G::Variant, shards: &[Store], out: &Path) -> Result<Results, StoreError> {
    let mut header: Header = shards[0].header.clone();
    header.settings = Settings { shard: None, ..header.settings };
    let schedule = header.settings.schedule::<G>(variant)?;
    let span = schedule.span();
    let refuse = |why: String| Err(StoreError::Merge(why));
    let deals = |start: u64, end: u64| format!("deals {} to {}", start * span + 1, end * span);

    // With more shards than samples, some have nothing to give.
    let parts = shards.iter().map(|shard| (shard.header.settings.samples(span), shard));
    let mut parts: Vec<_> = parts.filter(|(samples, _)| !samples.is_empty()).collect();
    parts.sort_by_key(|(samples, _)| samples.start);
    let gap = |start, end| refuse(format!("there is a gap: no shard has {}", deals(start, end)));
    let (mut next, mut previous) = (0, out);
    for (samples, shard) in &parts {
        if samples.start > next {
            return gap(next, samples.start);
        } else if samples.start < next {
            let (a, b, both) =
                (previous.display(), shard.dir.display(), deals(samples.start, next.min(samples.end)));
            return refuse(format!("{a} and {b} overlap: both have {both}"));
        }
        (next, previous) = (samples.end, &shard.dir);
    }
    if next < header.settings.deals / span {
        return gap(next, header.settings.deals / span);
    }

    let mut tally = Tally::new(&schedule, &header.settings);
    for (samples, shard) in &parts {
        shard
            .recount(&schedule, &mut tally, Machine::default().threads, &mut |_| ControlFlow::Continue(()))?;
        if tally.samples() < samples.end && !tally.left().is_empty() {
            let (dir, missing) = (shard.dir.display(), deals(tally.samples(), samples.end));
            return refuse(format!("{dir} is unfinished, which leaves a gap at {missing}: resume it first"));
        }
    }
    // Shards that each agree with this build agree with one another.
    let (time, mut entrants) = (AUDIT_TIME / parts.len().clamp(1, 20) as u32, Vec::new());
    for (bot, spec) in
        header.settings.bots.iter().enumerate().filter_map(|(n, bot)| Some((n, bot.spec.as_ref()?)))
    {
        let entrant = Entrant::<G>::parse_with_copies(schedule.deals.variant(), spec, Some(&shards[0].dir))?;
        let Some(mut agent) = entrant.built_in().map(|spec| spec.build(Kernel::best())) else { continue };
        entrants.push(entrant);
        for (_, shard) in &parts {
            match shard.audit(&schedule, bot, &mut *agent, |asked, spent| asked > 0 && spent >= time) {
                Err(RunError::Store(error)) => return Err(error),
                audited => audited.map_err(|error| StoreError::Merge(error.to_string()))?,
            }
        }
    }

    let (mut appender, mark) = (Store::claim(out, &header)?, out.join(MERGING));
    write_whole(&mark, "").map_err(StoreError::io(&mark))?;
    appender.cut(0)?;
    for (_, shard) in &parts {
        for block in shard.blocks(&schedule)? {
            block.and_then(|block| appender.append(&block.slots, &block.codes))?;
        }
    }
    appender.flush()?;
    Store::keep_weights(out, &entrants)?;
    header.write(out)?;
    let results = Results::new(&schedule, &header.settings, &tally);
    Store { dir: out.to_owned(), game: shards[0].game, header }.write_results(&results)?;
    std::fs::remove_file(&mark).map_err(StoreError::io(&mark)).map(|()| results)
}
