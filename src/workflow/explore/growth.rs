//! Names the part of a workflow that made a search large.

use std::collections::{BTreeMap, BTreeSet};

use super::Search;
use crate::base::message::{Message, ToMessage, message};
use crate::machine::search::{StateId, abridged_list};
use crate::script::Value;
use crate::workflow::engine::Symbol;

/// States that are looked at, spread over the graph.
const MAX_SAMPLED: usize = 2_000;
const MAX_NAMED: usize = 5;
/// Fewer current steps than this do not make a search large.
const MIN_PARALLEL_STEPS: usize = 4;

pub fn quoted(name: Message) -> Message {
    Message::from("“") + name + "”"
}

impl Search<'_> {
    /// Names the step in which termination or a fault could not be decided.
    pub fn undecided_step(&self, state: StateId) -> Option<Message> {
        let step = *self.current_steps(state).first()?;
        Some(
            message!("undecided-in-step", step = self.space.stepper.model.program.steps[step].name)
                .with_cut_arguments(),
        )
    }

    pub fn growth(&self) -> Option<Message> {
        let (graph, program) = (&self.bfs.graph, self.program());
        if let Some(action) = self.space.observed.too_many_paths {
            return Some(message!("growth-of-action", action = program.actions[action].name));
        }
        let (mut widest, mut values) = (Vec::new(), BTreeMap::<Symbol, BTreeSet<String>>::new());
        for id in (0..graph.len()).step_by(graph.len().div_ceil(MAX_SAMPLED)) {
            let state = self.state(id as StateId);
            let atoms = state.store.atoms();
            for (name, value) in &state.case.data {
                let description = match value {
                    Value::Symbolic(var) => {
                        format!("{:?}", atoms.iter().filter(|it| it.vars().contains(var)).collect::<Vec<_>>())
                    }
                    _ => value.to_string(),
                };
                values.entry(*name).or_default().insert(description);
            }
            if state.case.current.len() > widest.len() {
                widest = state.case.current;
            }
        }
        let listed = |names: Vec<Message>| abridged_list(names.into_iter().map(quoted), MAX_NAMED);
        let mut varying: Vec<_> = values.into_iter().filter(|(_, values)| values.len() > 1).collect();
        varying.sort_by_key(|(_, values)| std::cmp::Reverse(values.len()));
        let data_bits: f64 = varying.iter().map(|(_, values)| (values.len() as f64).log2()).sum();
        if widest.len() >= MIN_PARALLEL_STEPS && widest.len() as f64 >= data_bits {
            let steps = widest.iter().map(|record| program.steps[record.step].name.clone()).collect();
            Some(message!("growth-of-branches", count = widest.len(), steps = listed(steps)))
        } else if varying.is_empty() {
            Some(message!("growth-of-steps", count = program.steps.len()))
        } else {
            let names = varying.iter().map(|(name, _)| program.symbols.text(*name).to_message()).collect();
            Some(message!("growth-of-data", names = listed(names)))
        }
    }
}
