//! A few runs that between them take every result that can be taken.

use rustc_hash::FxHashMap;

use super::moves::Forgotten;
use super::seen::Example;
use super::witness::Draft;
use super::{Options, PILES, SMALL, Searched, Setting, abstraction};
use crate::base::message::{Language, Message, message};
use crate::machine::scenario::Scenario;
use crate::machine::search::{CoveringRuns, Kind, Limit, StateId};
use crate::workflow::engine::{OutcomeIndex, TraceEvent};
use crate::workflow::simulation::{Event, Simulator};

/// A run that is this long goes to its end, and another takes over.
const LONG_RUN: usize = 200;
/// States of the search for runs in a design whose data multiply its states.
const MAX_PROBE: usize = 50_000;

/// A search whose graph has a way to every result that can be taken, and the limit if there may be more.
fn search<'a>(setting: &'a Setting, options: Options<'a>) -> (Searched<'a>, Option<Limit>) {
    let mut searched = Searched::new(setting, options, Forgotten::default(), PILES[1]);
    let first = (SMALL + setting.size()).min(options.max_states);
    if !setting.forms().is_empty() || searched.advance(first) == Some(Limit::States(first)) {
        let (all, _) = setting.explore(options, None);
        let mut probe = abstraction::probe(setting, options, PILES[1]);
        probe.advance(MAX_PROBE.min(options.max_states));
        if all.is_chosen.iter().zip(&probe.explorer.seen.taking).all(|(is_chosen, ways)| !is_chosen || !ways.is_empty())
        {
            return (probe, all.stats.limit);
        }
        searched.advance(options.max_states);
    }
    let limit = searched.reason_to_stop();
    (searched, limit)
}

/// Scenarios that between them take every reachable result. They are named in `language`.
pub fn covering_runs(simulator: &Simulator, options: Options<'_>, language: Language) -> CoveringRuns<Event> {
    let setting = Setting::of(simulator, Box::new(|_| true));
    let (mut searched, limit) = search(&setting, options);
    let mut wanted: FxHashMap<StateId, Vec<(OutcomeIndex, Example)>> = FxHashMap::default();
    let settles = searched.search.graph.can_reach(|state| searched.search.graph.kind(state) != Kind::Moving);
    for (outcome, examples) in searched.explorer.seen.taking.iter().enumerate() {
        for example in examples.iter().filter(|example| settles[example.to as usize]) {
            wanted.entry(example.from).or_default().push((outcome, *example));
        }
    }
    let mut is_taken = vec![false; setting.program.outcomes.len()];
    let mut runs = CoveringRuns::new(searched.search.graph.len(), limit);
    while let Some(draft) =
        searched.next_run(&wanted, &mut is_taken).filter(|_| (options.on_progress)(searched.search.graph.len()))
    {
        let (mut scenario, run) = Scenario::of(None, draft.events(&setting).unwrap_or_default())
            .play_observing(simulator.clone(), |_, field| ["finished", "current"].contains(&field));
        scenario.events.truncate(scenario.events.iter().take_while(|line| line.after.is_some()).count());
        let (actions, steps) = (&setting.program.actions, &setting.program.steps);
        let last_action = run.past().iter().flat_map(|entry| &entry.notes).rev().find_map(|event| match *event {
            TraceEvent::Acting { action, step: Some(step) } => {
                Some(message!("generated-run-end", action = actions[action].name, step = steps[step].name))
            }
            TraceEvent::Acting { action, step: None } => Some(Message::from("“") + actions[action].name.clone() + "”"),
            _ => None,
        });
        if let Some(last_action) = last_action {
            runs.add(scenario, last_action, language);
        }
    }
    runs
}

impl Searched<'_> {
    /// Goes to the nearest result not yet taken for as long as there is one, and then to an end. Nothing if there was none.
    fn next_run(
        &mut self,
        wanted: &FxHashMap<StateId, Vec<(OutcomeIndex, Example)>>,
        is_taken: &mut [bool],
    ) -> Option<Draft> {
        let (mut draft, mut here) = (Draft::default(), 0);
        while let Some((way, outcome, example)) =
            self.nearest(here, wanted, is_taken).filter(|_| draft.event_count < LONG_RUN)
        {
            let known = draft.outcomes.len();
            is_taken[outcome] = true;
            self.retrace_way(&mut draft, &way)?;
            self.retrace_move(&mut draft, example.from, example.to, |mover| {
                mover.notes.outcomes().any(|taken| taken == outcome)
            })?;
            draft.outcomes[known..].iter().for_each(|taken| is_taken[*taken] = true);
            here = example.to;
        }
        (here != 0).then_some(())?;
        match self.search.graph.way(here, |state| self.search.graph.kind(state) == Kind::Done, |_, _| true) {
            Some(way) => self.retrace_way(&mut draft, &way)?,
            None => _ = self.finish_event(&mut draft, here)?,
        }
        draft.outcomes.iter().for_each(|taken| is_taken[*taken] = true);
        Some(draft)
    }

    /// A result that ends the case is taken only when no other can be reached.
    fn nearest(
        &self,
        here: StateId,
        wanted: &FxHashMap<StateId, Vec<(OutcomeIndex, Example)>>,
        is_taken: &[bool],
    ) -> Option<(Vec<StateId>, OutcomeIndex, Example)> {
        [false, true].into_iter().find_map(|may_end| {
            // States are numbered outwards from the start, so a move to a low one goes back, and keeps the most within reach.
            let best_at = |state: StateId| {
                let untaken = wanted.get(&state)?.iter().filter(|(outcome, example)| {
                    !is_taken[*outcome] && (may_end || self.search.graph.kind(example.to) != Kind::Done)
                });
                untaken.min_by_key(|(_, example)| example.to).copied()
            };
            let way = self.search.graph.way(here, |state| best_at(state).is_some(), |_, _| true)?;
            let (outcome, example) = best_at(*way.last()?)?;
            Some((way, outcome, example))
        })
    }
}
