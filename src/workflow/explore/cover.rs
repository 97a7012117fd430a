//! A few runs that between them take every result that can be taken.

use rustc_hash::FxHashMap;

use super::growth::quoted;
use super::refinement::probe;
use super::{Example, Forgotten, MAX_UNREDUCED_STATES, Model, RECORD_LIMITS, Search, Settings, Stepper, Witness};
use crate::base::message::{Language, message};
use crate::machine::scenario::Scenario;
use crate::machine::search::{CoveringRuns, Limit, Options, StateId, StateKind};
use crate::workflow::engine::{OutcomeIndex, TraceEvent};
use crate::workflow::simulation::{Event, Simulator};

/// A run that is this long goes to its end, and another takes over.
const MAX_RUN_EVENTS: usize = 200;
/// States of the search for runs in a design whose data multiply its states.
const MAX_PROBE: usize = 50_000;

/// For each state, moves from it that take a result.
type OutcomeMoves = FxHashMap<StateId, Vec<(OutcomeIndex, Example)>>;
/// The path to a move, and the result that the move takes.
type Route = (Vec<StateId>, OutcomeIndex, Example);

/// A search whose graph has a path to every reachable result, and the limit if there may be more.
fn covering_search<'a>(model: &'a Model, options: Options<'a>) -> (Search<'a>, Option<Limit>) {
    let settings = Settings { model, options, record_limit: RECORD_LIMITS[1] };
    let mut search = Search::new(settings, Forgotten::default());
    let first = (MAX_UNREDUCED_STATES + model.size()).min(options.max_states);
    if !model.forms.is_empty() || search.advance(first) == Some(Limit::States(first)) {
        let (all, _) = model.explore(options, None);
        let mut probe = probe(settings);
        probe.advance(MAX_PROBE.min(options.max_states));
        let mut outcomes = all.is_chosen.iter().zip(&probe.space.observed.taking);
        if outcomes.all(|(is_chosen, examples)| !is_chosen || !examples.is_empty()) {
            return (probe, all.stats.limit);
        }
        search.advance(options.max_states);
    }
    let limit = search.reason_to_stop();
    (search, limit)
}

/// Scenarios that between them take every reachable result. They are named in `language`.
pub fn covering_runs(simulator: &Simulator, options: Options<'_>, language: Language) -> CoveringRuns<Event> {
    let model = Model::of(simulator, Box::new(|_| true));
    let (mut search, limit) = covering_search(&model, options);
    let mut wanted = OutcomeMoves::default();
    let settles = search.bfs.graph.can_reach(|state| search.bfs.graph.kind(state) != StateKind::Intermediate);
    for (outcome, examples) in search.space.observed.taking.iter().enumerate() {
        for example in examples.iter().filter(|example| settles[example.to as usize]) {
            wanted.entry(example.from).or_default().push((outcome, *example));
        }
    }
    let mut is_taken = vec![false; model.program.outcomes.len()];
    let mut runs = CoveringRuns::new(search.bfs.graph.len(), limit);
    while let Some(witness) = search.next_run(&wanted, &mut is_taken)
        && (options.on_progress)(search.bfs.graph.len())
    {
        let scenario = Scenario::of(None, witness.events(&model).unwrap_or_default());
        let (mut scenario, run) = scenario.play_observing(simulator.clone(), &["finished", "current"], language);
        scenario.events.truncate(scenario.events.iter().take_while(|line| line.after.is_some()).count());
        let (actions, steps) = (&model.program.actions, &model.program.steps);
        let last_action = run.past().iter().flat_map(|entry| &entry.trace).rev().find_map(|event| match *event {
            TraceEvent::Acting { action, step: Some(step) } => {
                Some(message!("generated-run-end", action = actions[action].name, step = steps[step].name))
            }
            TraceEvent::Acting { action, step: None } => Some(quoted(actions[action].name.clone())),
            _ => None,
        });
        if let Some(last_action) = last_action {
            runs.add(scenario, last_action, language);
        }
    }
    runs
}

impl Search<'_> {
    /// Goes to the nearest result not yet taken while there is one, and then to an end. `None` if there was none.
    fn next_run(&mut self, wanted: &OutcomeMoves, is_taken: &mut [bool]) -> Option<Witness> {
        let (mut witness, mut here) = (Witness::default(), 0);
        while let Some((path, outcome, example)) =
            self.nearest(here, wanted, is_taken).filter(|_| witness.event_count < MAX_RUN_EVENTS)
        {
            let known = witness.outcomes.len();
            is_taken[outcome] = true;
            self.retrace_path(&mut witness, &path)?;
            let takes = |stepper: &Stepper<'_>| stepper.trace.outcomes().any(|taken| taken == outcome);
            self.retrace_move(&mut witness, example, takes)?;
            for taken in &witness.outcomes[known..] {
                is_taken[*taken] = true;
            }
            here = example.to;
        }
        (here != 0).then_some(())?;
        match self.bfs.graph.shortest_path(here, |state| self.bfs.graph.kind(state) == StateKind::Final, |_, _| true) {
            Some(path) => self.retrace_path(&mut witness, &path)?,
            None => self.finish_event(&mut witness, here)?,
        }
        for taken in &witness.outcomes {
            is_taken[*taken] = true;
        }
        Some(witness)
    }

    /// A result that ends the case is taken only when no other can be reached.
    fn nearest(&self, here: StateId, wanted: &OutcomeMoves, is_taken: &[bool]) -> Option<Route> {
        [false, true].into_iter().find_map(|may_end| {
            // States are numbered outwards from the start, so a move to a low one keeps the most results reachable.
            let best_at = |state: StateId| {
                let untaken = wanted.get(&state)?.iter().filter(|(outcome, example)| {
                    !is_taken[*outcome] && (may_end || self.bfs.graph.kind(example.to) != StateKind::Final)
                });
                untaken.min_by_key(|(_, example)| example.to).copied()
            };
            let path = self.bfs.graph.shortest_path(here, |state| best_at(state).is_some(), |_, _| true)?;
            let (outcome, example) = best_at(*path.last()?)?;
            Some((path, outcome, example))
        })
    }
}
