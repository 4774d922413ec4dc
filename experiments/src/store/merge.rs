//! Joining shards.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use oudler_engine::{Kernel, with_game};

use super::audit::{AUDIT_TIME, MOST_ASKED, Witness};
use super::blocks::Mark;
use super::folder::{MERGING, Store, timing_of};
use super::header::Header;
use crate::error::{RunError, StoreError};
use crate::file::write_whole;
use crate::report::{Results, Timing};
use crate::schedule::{Counted, Settings, Tally};
use crate::workers::Entrant;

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

fn join<G: Counted<Variant: 'static>>(
    variant: G::Variant,
    shards: &[Store],
    out: &Path,
) -> Result<Results, StoreError> {
    let mut header: Header = shards[0].header.clone();
    header.settings = Settings { shard: None, ..header.settings };
    header.earlier.clear();
    let schedule = shards[0].schedule::<G>(variant)?;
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
        shard.count_into(&schedule, shard.blocks(&schedule)?, &mut tally)?;
        if tally.samples() < samples.end && !tally.left().is_empty() {
            let (dir, missing) = (shard.dir.display(), deals(tally.samples(), samples.end));
            return refuse(format!("{dir} is unfinished, which leaves a gap at {missing}: resume it first"));
        }
    }
    // Shards that each agree with this build agree with one another.
    let (mut entrants, mut agents) = (Vec::new(), Vec::new());
    for bot in &header.settings.bots {
        let parse =
            |spec| Entrant::<G>::parse_with_copies(schedule.deals.variant(), spec, Some(&shards[0].dir));
        let entrant = bot.spec.as_deref().map(parse).transpose()?;
        agents.push(entrant.as_ref().and_then(Entrant::built_in).map(|spec| spec.build(Kernel::best())));
        entrants.extend(entrant);
    }
    let time = AUDIT_TIME * 4 / (agents.len().max(4) * parts.len().clamp(1, 20)) as u32;
    for (_, shard) in &parts {
        let witnesses = agents
            .iter_mut()
            .map(|agent| Some(Witness { agent: &mut **agent.as_mut()?, fewest: 1, most: MOST_ASKED, time }));
        match shard.audit(&schedule, witnesses.collect(), &AtomicBool::new(false)) {
            Err(RunError::Store(error)) => return Err(error),
            audited => audited.map_err(|error| StoreError::Merge(error.to_string()))?,
        }
    }

    let (mut appender, mark) = (Store::claim(out, &header)?, out.join(MERGING));
    write_whole(&mark, "").map_err(StoreError::io(&mark))?;
    appender.cut(Mark::default())?;
    for (_, shard) in &parts {
        for block in shard.blocks(&schedule)? {
            block.and_then(|block| appender.append(&block.slots, &block.codes))?;
        }
    }
    appender.flush()?;
    Store::keep_files(out, &entrants, &schedule.deals)?;
    header.write(out)?;
    let timings = parts.iter().map(|(_, shard)| timing_of(&shard.last_results()));
    let timing = timings.collect::<Option<Vec<_>>>().and_then(|timings| Timing::merged(&timings));
    let results = Results::new(&schedule, &header.settings, &tally).timed(timing);
    Store { dir: out.to_owned(), game: shards[0].game, header, anchor: None, adjusts: false }
        .publish(&results)?;
    std::fs::remove_file(&mark).map_err(StoreError::io(&mark)).map(|()| results)
}
