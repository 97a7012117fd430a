//! Taking some nodes out of a workflow, and adding them to another.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::add::{FIRST_JOIN, FIRST_SPLIT, first_action_id, free_id, used_ids};
use super::renumber::with_steps_renumbered;
use super::{Edit, joins};
use crate::base::annotation::Annotations;
use crate::base::key::Key;
use crate::base::message::Language;
use crate::workflow::*;

impl Workflow {
    /// These nodes and notes alone. Wires to others are cut, and common actions become the steps' own.
    pub fn fragment(&self, keys: &FxHashSet<Key>) -> Workflow {
        let own = |step: &Arc<Step>| {
            let actions = self.actions_of(step).cloned().map(Arc::new).collect();
            Arc::new(Step { actions, common_actions: Vec::new(), ..(**step).clone() })
        };
        let whole = Workflow {
            dialect: self.dialect,
            initial_actions: self.initial_actions.clone(),
            global_actions: self.global_actions.clone(),
            common_actions: self.common_actions.clone(),
            steps: self
                .steps
                .iter()
                .map(|step| if keys.contains(&step.key) { own(step) } else { step.clone() })
                .collect(),
            splits: self.splits.clone(),
            joins: self.joins.clone(),
            annotations: self.annotations.clone(),
            ..Workflow::default()
        };
        let all = self.nodes().map(Part::key).chain(self.annotations.notes.iter().map(|note| note.key));
        let rest = Edit::Delete(all.filter(|key| !keys.contains(key)).collect())
            .applied_to(&whole, Language::default())
            .unwrap_or(whole);
        let mut fragment = Workflow {
            initial_actions: Vec::new(),
            global_actions: Vec::new(),
            common_actions: Vec::new(),
            ..rest.clone()
        };
        joins::update_conditions(&rest, &mut fragment);
        fragment
    }
}

pub fn insert(workflow: &mut Workflow, mut fragment: Workflow) {
    let mut ids: FxHashMap<Target, i32> = FxHashMap::default();
    let mut assign_ids = |space: &str, first: i32, target: fn(i32) -> Target, olds: Vec<&mut i32>| {
        let mut used = used_ids(workflow, space);
        let mut next = used.iter().max().and_then(|id| id.checked_add(1)).filter(|id| *id > 0).unwrap_or(first);
        for id in olds {
            next = free_id(&used, next);
            used.insert(next);
            ids.entry(target(std::mem::replace(id, next))).or_insert(next);
        }
    };
    assign_ids("step", 1, Target::Step, fragment.steps.iter_mut().map(|it| &mut Arc::make_mut(it).id).collect());
    assign_ids(
        "split",
        FIRST_SPLIT,
        Target::Split,
        fragment.splits.iter_mut().map(|it| &mut Arc::make_mut(it).id).collect(),
    );
    assign_ids(
        "join",
        FIRST_JOIN,
        Target::Join,
        fragment.joins.iter_mut().map(|it| &mut Arc::make_mut(it).id).collect(),
    );

    // The defaults of the fragment's dialect are written out, since another has different ones.
    let foreign = Some(fragment.dialect).filter(|dialect| *dialect != workflow.dialect);
    let adapt_calls = |group: &mut Option<Group>, lists: &mut [&mut Vec<Call>]| {
        if let Some((group, dialect)) = group.as_mut().zip(foreign) {
            make_combine_explicit(group, dialect);
        }
        for call in group.iter_mut().flat_map(Group::tests_mut).chain(lists.iter_mut().flat_map(|it| it.iter_mut())) {
            if let Some(dialect) = foreign {
                *call = dialect.classic_call(call).into_owned();
            }
            if let Some(renumbered) = with_steps_renumbered(call, |id| ids.get(&Target::Step(id)).copied()) {
                *call = renumbered;
            }
        }
    };
    let rewire = |outcome: &mut Outcome| {
        let target = outcome.target().and_then(|old| {
            let id = if old == Target::Step(SAME_STEP) { SAME_STEP } else { *ids.get(&old)? };
            Some(match old {
                Target::Step(_) => Target::Step(id),
                Target::Split(_) => Target::Split(id),
                Target::Join(_) => Target::Join(id),
            })
        });
        outcome.set_target(target);
        if let Some(dialect) = foreign {
            outcome.old_status = Some(dialect.old_status(outcome).to_owned());
            outcome.status = (!outcome.leads_to_gateway()).then(|| dialect.status(outcome).to_owned());
            outcome.owner = outcome.owner.as_deref().map(|owner| dialect.classic_text(owner));
        }
        let Outcome { conditions, validators, pre_functions, post_functions, .. } = outcome;
        adapt_calls(conditions, &mut [validators, pre_functions, post_functions]);
    };

    let mut action_ids = used_ids(workflow, "action");
    for step in fragment.steps.iter_mut().map(Arc::make_mut) {
        adapt_calls(&mut None, &mut [&mut step.pre_functions, &mut step.post_functions]);
        for permission in &mut step.permissions {
            adapt_calls(&mut permission.restriction, &mut []);
        }
        step.common_actions.clear();
        for action in step.actions.iter_mut().map(Arc::make_mut) {
            action.id = free_id(&action_ids, first_action_id(step.id));
            action_ids.insert(action.id);
            action.outcomes_mut().for_each(rewire);
            let Action { restriction, validators, pre_functions, post_functions, .. } = action;
            adapt_calls(restriction, &mut [validators, pre_functions, post_functions]);
        }
    }
    fragment.splits.iter_mut().flat_map(|split| &mut Arc::make_mut(split).branches).for_each(rewire);
    for join in fragment.joins.iter_mut().map(Arc::make_mut) {
        if let Some(outcome) = &mut join.outcome {
            rewire(outcome);
        }
        adapt_calls(&mut join.conditions, &mut []);
    }

    workflow.steps.append(&mut fragment.steps);
    workflow.splits.append(&mut fragment.splits);
    workflow.joins.append(&mut fragment.joins);
    let Annotations { notes, muted, .. } = Arc::unwrap_or_clone(fragment.annotations);
    let annotations = Arc::make_mut(&mut workflow.annotations);
    annotations.notes.extend(notes);
    annotations.muted.extend(muted.into_iter().filter(|(key, _)| *key != Key::DOCUMENT));
}

fn make_combine_explicit(group: &mut Group, dialect: Dialect) {
    group.combine = Some(dialect.combine(group));
    for member in &mut group.members {
        if let Condition::Group(inner) = member {
            make_combine_explicit(inner, dialect);
        }
    }
}
