//! Playing a turn. Runs, tunings, a person's table and the bot protocol all do it here, so they agree.

use oudler_engine::{Dice, Game, Sampler, Streams, View};

use crate::agent::{Agent, AgentError};

/// The legal action that `agent` takes in `view`. It is not asked if there is only one.
#[inline(always)]
pub fn decide<G: Game>(
    agent: &mut dyn Agent<G>,
    view: &View<'_, G>,
    seed: u64,
) -> Result<G::Action, AgentError> {
    match view.legal().forced() {
        Some(action) => Ok(action),
        None => checked(view, agent.act(view, seed)?),
    }
}

/// Has `agent` take the turn of the seat to move, with the seed that `streams` give that turn, and
/// returns its action. If the agent fails, or the deal is over, nothing changes.
///
/// ```
/// use oudler_agents::{Spec, play_turn};
/// use oudler_engine::barbu::{Barbu, Variant};
/// use oudler_engine::{Game, Kernel, Seat};
///
/// let mut bot = Spec::<Barbu>::parse(Variant::Short, "rule")?.build(Kernel::best());
/// let series = Barbu::whole_game(Variant::Short, Seat::new(0), 1, 0)?;
/// let mut deal = *series.deal();
/// while deal.to_move().is_some() {
///     play_turn(&mut deal, series.streams(), &mut *bot)?;
/// }
/// assert_eq!(deal.ply(), 32);
/// # Ok::<(), oudler_agents::AgentError>(())
/// ```
#[inline(always)]
pub fn play_turn<G: Game>(
    deal: &mut G,
    streams: Streams,
    agent: &mut dyn Agent<G>,
) -> Result<G::Action, AgentError> {
    let Some(view) = deal.view() else { return Err("the deal is over".into()) };
    let action = decide(agent, &view, streams.decision(view.seat(), deal.ply()))?;
    deal.play_unchecked(action);
    Ok(action)
}

/// [`play_turn`] in each of several deals that are not over, with one call of [`Agent::act_batch`]. If the
/// agent fails, nothing changes.
pub fn play_turns<G: Game>(
    deals: &mut [(&mut G, Streams)],
    agent: &mut dyn Agent<G>,
) -> Result<(), AgentError> {
    let (mut views, mut seeds, mut actions) = (Vec::new(), Vec::new(), Vec::new());
    for (deal, streams) in deals.iter() {
        if let Some(view) = deal.view().filter(|view| view.legal().forced().is_none()) {
            views.push(view);
            seeds.push(streams.decision(view.seat(), deal.ply()));
        }
    }
    if !views.is_empty() {
        agent.act_batch(&views, &seeds, &mut actions)?;
        all_checked(&views, &actions)?;
    }
    let mut actions = actions.into_iter();
    for (deal, _) in deals.iter_mut().filter(|(deal, _)| deal.to_move().is_some()) {
        deal.legal()
            .forced()
            .or_else(|| actions.next())
            .into_iter()
            .for_each(|action| deal.play_unchecked(action));
    }
    Ok(())
}

/// Checks that a batch was answered with one legal action for each view.
pub(crate) fn all_checked<G: Game>(views: &[View<'_, G>], actions: &[G::Action]) -> Result<(), AgentError> {
    if actions.len() != views.len() {
        return Err(format!("it gave {} actions for {} views", actions.len(), views.len()).into());
    }
    views.iter().zip(actions).try_for_each(|(view, &action)| checked(view, action).map(drop))
}

#[inline(always)]
fn checked<G: Game>(view: &View<'_, G>, action: G::Action) -> Result<G::Action, AgentError> {
    if view.legal().contains(action) { Ok(action) } else { Err(illegal(view, action)) }
}

/// The rule that an action breaks depends on the view alone, so any world can name it.
#[cold]
fn illegal<G: Game>(view: &View<'_, G>, action: G::Action) -> AgentError {
    let mut world = Sampler::default().worlds(view).draw(&mut Dice::new(0));
    let rule = world.play(action).err().map(|rule| format!(": {rule}"));
    format!("it chose the illegal action `{action}`{}", rule.unwrap_or_default()).into()
}
