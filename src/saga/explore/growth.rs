//! Names the part of a saga that kept the search from a proof.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

/// The newest states, which are where the search was growing.
const MAX_SAMPLED: usize = 2_000;
const MAX_NAMED: usize = 6;

impl Search<'_> {
    pub fn growth(&self) -> Option<Message> {
        let program = self.model.program;
        let field_names = |fields: &BTreeSet<FieldIndex>| listed(fields.iter().map(|it| &*program.data[*it].name));
        if let Some(event) = self.too_many_branches {
            return Some(message!("saga-growth-conditions", event = program.events[event].name));
        } else if self.limit? == Limit::Undecided {
            return Some(match self.widened_fields.is_empty() {
                true => message!("saga-growth-assumed", code = listed(self.questions.iter().map(String::as_str))),
                false => message!("saga-growth-loop", fields = field_names(&self.widened_fields)),
            });
        }
        let mut by_state: FxHashMap<StateIndex, Vec<NodeId>> = FxHashMap::default();
        for node in (0..self.graph.nodes.len() as NodeId).rev().take(MAX_SAMPLED) {
            if let Some(state) = self.graph.tables.state_index(self.graph.node(node).packed) {
                by_state.entry(state).or_default().push(node);
            }
        }
        let (state, nodes) = by_state.into_iter().max_by_key(|(state, nodes)| (nodes.len(), *state))?;
        let first = self.state_of(*nodes.first()?).case;
        let in_flight = |case: &Case| BTreeSet::from_iter(case.flight.iter().flat_map(|it| it.events.first()).copied());
        let (mut fields, mut events) = (BTreeSet::new(), BTreeSet::new());
        let (mut all_data, mut all_flights) = (FxHashSet::default(), FxHashSet::default());
        for case in nodes.iter().map(|node| self.state_of(*node).case) {
            let (data, first_data) = (&case.instance.as_ref()?.data, &first.instance.as_ref()?.data);
            fields.extend(self.model.kept_fields[state].iter().filter(|field| data[**field] != first_data[**field]));
            events.extend(in_flight(&case).symmetric_difference(&in_flight(&first)));
            all_data.insert(Vec::from_iter(self.model.kept_fields[state].iter().map(|field| data[*field].clone())));
            all_flights.insert(in_flight(&case));
        }
        let (state, names) =
            (&program.states[state].name, events.iter().map(|it: &EventIndex| &*program.events[*it].name));
        if all_flights.len() >= all_data.len() && !events.is_empty() {
            Some(message!("saga-growth-messages", state = state, events = listed(names)))
        } else {
            (!fields.is_empty()).then(|| message!("saga-growth-data", state = state, fields = field_names(&fields)))
        }
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> Message {
    abridged_list(names, MAX_NAMED)
}
