//! Second copies of messages, and messages that overtake the start. These are tried once the graph is made.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

/// Reported for each of the two faults. More would only hide the first.
const MAX_EVENTS: usize = 100;
/// Spurious paths to a duplicate's fault that are tried before giving up.
const MAX_SPURIOUS: usize = 64;

/// For each node reached: where from, by which step, and whether that step was the first copy.
type Reached = FxHashMap<NodeId, (NodeId, Id, bool)>;

impl Search<'_> {
    pub fn find_duplicates_and_early_messages(&mut self) {
        self.found.counterexamples.retain(|fault, _| !matches!(fault, Fault::Duplicate { .. }));
        let program = self.model.program;
        // For each event, the nodes with an edge that handles it.
        let mut handled: Vec<Vec<NodeId>> = vec![Vec::new(); program.events.len()];
        let mut has_answers = false;
        for from in 0..self.graph.nodes.len() as NodeId {
            for at in self.graph.node(from).edges.clone() {
                let step = &self.graph.steps[self.graph.edges[at as usize].step];
                has_answers |= step.depends_on_answers;
                if step.is_handled && handled[step.sent.event].last() != Some(&from) {
                    handled[step.sent.event].push(from);
                }
            }
        }
        let states = Vec::from_iter(self.graph.nodes.iter().map(|it| self.graph.tables.state_index(it.packed)));
        let (mut duplicates, mut early) = (0, 0);
        for (event, sources) in handled.iter().enumerate() {
            let code = &program.events[event];
            if code.kind != EventKind::Plain || sources.is_empty() {
                continue;
            } else if !self.report_progress() {
                self.limit = Some(Limit::Cancelled);
                return;
            }
            if duplicates < MAX_EVENTS
                && let Some(mut counterexample) = self.duplicate(event, sources, &states, false)
            {
                if has_answers {
                    let sure = self.duplicate(event, sources, &states, true);
                    counterexample.is_sure = sure.as_ref().is_some_and(|sure| sure.is_sure);
                    counterexample.run = sure.map_or(counterexample.run, |sure| sure.run);
                }
                self.keep(counterexample);
                duplicates += 1;
            }
            let is_dropped = matches!(code.on_missing, Policy::Discard) && !program.starts(event);
            if early < MAX_EVENTS && is_dropped && !self.model.is_caused[event] && !self.model.is_own(event) {
                let run = vec![Delivery::of(&code.name)];
                self.keep(Counterexample { fault: Fault::EarlyLost { event }, run, is_sure: true });
                early += 1;
            }
        }
    }

    /// Walks on from each delivery of `event`, trying a second copy in every state.
    fn duplicate(
        &mut self,
        event: EventIndex,
        sources: &[NodeId],
        states: &[Option<StateIndex>],
        must_be_sure: bool,
    ) -> Option<Counterexample> {
        let (mut reached, mut queue) = (Reached::default(), VecDeque::new());
        let mut sources = sources.iter().copied().peekable();
        let (mut cells, mut shown, mut spurious) = (BTreeSet::new(), None, 0);
        let mut decided_states = FxHashSet::default();
        loop {
            // Nodes are numbered by their distance from the start, so this keeps the runs short.
            let source = sources.next_if(|source| queue.front().is_none_or(|next| source <= next));
            let Some(from) = source.or_else(|| queue.pop_front()) else { break };
            if must_be_sure && source.is_some() && self.graph.node(from).flags.has_answers {
                continue;
            }
            for at in self.graph.node(from).edges.clone() {
                let Edge { step, to } = self.graph.edges[at as usize];
                let Step { sent, is_handled, depends_on_answers, .. } = self.graph.steps[step];
                let is_wanted = source.is_none() || (sent.event == event && is_handled);
                if !is_wanted || (must_be_sure && depends_on_answers) || reached.contains_key(&to) {
                    continue;
                }
                reached.insert(to, (from, step, source.is_some()));
                queue.push_back(to);
                let Some(state) = states[to as usize].filter(|state| !decided_states.contains(state)) else { continue };
                if !self.may_be_refused(state, event) {
                    decided_states.insert(state);
                    continue;
                }
                for (cell, copy) in self.refusals(to, event) {
                    if cells.contains(&cell) || spurious >= MAX_SPURIOUS || (must_be_sure && copy.depends_on_answers) {
                        continue;
                    }
                    let (mut path, original) = self.path_through(&reached, to);
                    path.push((to, self.step_id(copy)));
                    let Some(witness) = self.witness(&path, Some(original)) else {
                        spurious += 1;
                        continue;
                    };
                    cells.insert(cell);
                    shown.get_or_insert(witness);
                    if matches!(self.model.program.reaction(state, event), Reaction::Faults) {
                        decided_states.insert(state);
                    }
                }
            }
        }
        if shown.is_none() && spurious > 0 && !must_be_sure && !self.widened_fields.is_empty() {
            self.spurious.insert(Goal::Fault(Fault::Duplicate { event, cells: BTreeSet::new() }), spurious);
        }
        shown.map(|it| Counterexample { fault: Fault::Duplicate { event, cells }, run: it.run, is_sure: !it.is_guess })
    }

    fn may_be_refused(&self, state: StateIndex, event: EventIndex) -> bool {
        match self.model.program.reaction(state, event) {
            Reaction::Faults => true,
            Reaction::Ignores { is_filtered, .. } => is_filtered,
            Reaction::Handles(_, list) => all_ops(list).any(|op| matches!(op.kind, OpKind::Part { .. })),
        }
    }

    /// The steps in which a copy finds no handler in `node`, each with the state and the event that has none.
    fn refusals(&mut self, node: NodeId, event: EventIndex) -> Vec<((StateIndex, EventIndex), Step)> {
        let state = self.state_of(node);
        let steps = self.steps(&state, Move { event, flight: None, order: state.order });
        steps.into_iter().filter_map(|(branch, step)| Some((branch.after?.case.receipt?.unhandled()?, step))).collect()
    }

    /// The path from the start to `node`, and the index of the first copy in it.
    fn path_through(&self, reached: &Reached, mut node: NodeId) -> (Vec<(NodeId, Id)>, usize) {
        let mut later = Vec::new();
        while let Some(&(from, step, is_first)) = reached.get(&node) {
            later.push((from, step));
            node = from;
            if is_first {
                break;
            }
        }
        let mut path = self.graph.path_to(node);
        let original = path.len();
        path.extend(later.into_iter().rev());
        (path, original)
    }
}
