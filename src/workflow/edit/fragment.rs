//! Taking some nodes out of a workflow, and adding them to another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::add::{FIRST_JOIN, FIRST_SPLIT, first_action_id, next_id, used_ids};
use super::renumber::with_steps_renumbered;
use super::*;

impl Workflow {
    /// These nodes and notes alone, with the fields and roles. Wires to others are cut, and common actions become the
    /// steps' own. A countersign's decision step brings all of it.
    pub fn fragment(&self, keys: &FxHashSet<Key>) -> Workflow {
        let blocks = self.approvals().countersigns.iter().filter(|block| keys.contains(&block.key));
        let inside: FxHashSet<Key> = blocks.filter(|it| it.join != Some(it.key)).flat_map(|it| it.parts()).collect();
        let is_kept = |key: &Key| keys.contains(key) || inside.contains(key);
        let mut whole = self.clone();
        for step in whole.steps.iter_mut().filter(|step| is_kept(&step.key)).map(Arc::make_mut) {
            step.actions = self.actions_of(step).cloned().map(Arc::new).collect();
            step.common_actions.clear();
        }
        let all = self.nodes().map(Part::key).chain(self.annotations.notes.iter().map(|note| note.key));
        let delete_others = Edit::Delete(all.filter(|key| !is_kept(key)).collect());
        let rest = delete_others.applied_to(&whole, Language::default()).unwrap_or(whole);
        let Workflow { dialect, steps, splits, joins, annotations, .. } = rest.clone();
        let meta = self.meta.iter().filter(|pair| approval::is_declaration(pair)).cloned().collect();
        let mut fragment = Workflow { dialect, meta, steps, splits, joins, annotations, ..Workflow::default() };
        joins::update_conditions(&rest, &mut fragment);
        fragment
    }
}

pub fn insert(workflow: &mut Workflow, mut fragment: Workflow) {
    let mut ids: FxHashMap<Target, i32> = FxHashMap::default();
    let mut assign_ids = |space: &str, first: i32, target: fn(i32) -> Target, olds: Vec<&mut i32>| {
        let (mut used, mut next) = (FxHashSet::from_iter(used_ids(workflow, space)), next_id(workflow, space, first));
        for id in olds {
            next = claim_id(&mut used, next);
            ids.entry(target(std::mem::replace(id, next))).or_insert(next);
        }
    };
    let Workflow { steps, splits, joins, .. } = &mut fragment;
    assign_ids("step", 1, Target::Step, steps.iter_mut().map(|it| &mut Arc::make_mut(it).id).collect());
    assign_ids("split", FIRST_SPLIT, Target::Split, splits.iter_mut().map(|it| &mut Arc::make_mut(it).id).collect());
    assign_ids("join", FIRST_JOIN, Target::Join, joins.iter_mut().map(|it| &mut Arc::make_mut(it).id).collect());

    let new_id = |id| ids.get(&Target::Step(id)).copied();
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
            if let Some(renumbered) = with_steps_renumbered(call, new_id) {
                *call = renumbered;
            }
        }
    };
    let rewire = |outcome: &mut Outcome| {
        let target = outcome.target().and_then(|old| match old {
            Target::Step(SAME_STEP) => Some(old),
            Target::Step(_) => ids.get(&old).copied().map(Target::Step),
            Target::Split(_) => ids.get(&old).copied().map(Target::Split),
            Target::Join(_) => ids.get(&old).copied().map(Target::Join),
        });
        outcome.set_target(target);
        outcome.owner = outcome.owner.as_deref().map(|owner| approval::renumbered(owner, &new_id));
        if let Some(dialect) = foreign {
            outcome.old_status = Some(dialect.old_status(outcome).to_owned());
            outcome.status = (!outcome.leads_to_gateway()).then(|| dialect.status(outcome).to_owned());
            outcome.owner = outcome.owner.as_deref().map(|owner| dialect.classic_text(owner));
        }
        let Outcome { conditions, validators, pre_functions, post_functions, .. } = outcome;
        adapt_calls(conditions, &mut [validators, pre_functions, post_functions]);
    };

    let mut action_ids = FxHashSet::from_iter(used_ids(workflow, "action"));
    for step in fragment.steps.iter_mut().map(Arc::make_mut) {
        adapt_calls(&mut None, &mut [&mut step.pre_functions, &mut step.post_functions]);
        for permission in &mut step.permissions {
            adapt_calls(&mut permission.restriction, &mut []);
        }
        step.common_actions.clear();
        if let Some(meta) = approval::renumber_meta(&step.meta, &new_id) {
            step.meta = meta;
        }
        for action in step.actions.iter_mut().map(Arc::make_mut) {
            action.id = claim_id(&mut action_ids, first_action_id(step.id));
            action.outcomes_mut().for_each(rewire);
            let Action { restriction, validators, pre_functions, post_functions, .. } = action;
            adapt_calls(restriction, &mut [validators, pre_functions, post_functions]);
        }
    }
    fragment.splits.iter_mut().flat_map(|split| &mut Arc::make_mut(split).branches).for_each(rewire);
    fragment.joins.iter_mut().flat_map(|join| &mut Arc::make_mut(join).outcome).for_each(rewire);
    for join in fragment.joins.iter_mut().map(Arc::make_mut) {
        adapt_calls(&mut join.conditions, &mut []);
    }

    approval::merge_declarations(&mut workflow.meta, &fragment.meta);
    workflow.steps.append(&mut fragment.steps);
    workflow.splits.append(&mut fragment.splits);
    workflow.joins.append(&mut fragment.joins);
    let annotation::Annotations { notes, muted, .. } = Arc::unwrap_or_clone(fragment.annotations);
    let annotations = Arc::make_mut(&mut workflow.annotations);
    annotations.notes.extend(notes);
    annotations.muted.extend(muted.into_iter().filter(|(key, _)| *key != Key::DOCUMENT));
}

/// Marks the first free id from `wanted` as used.
fn claim_id(used: &mut FxHashSet<i32>, wanted: i32) -> i32 {
    (wanted..=i32::MAX).find(|id| used.insert(*id)).unwrap_or(wanted)
}

fn make_combine_explicit(group: &mut Group, dialect: Dialect) {
    group.combine = Some(dialect.combine(group));
    for member in &mut group.members {
        if let Condition::Group(inner) = member {
            make_combine_explicit(inner, dialect);
        }
    }
}
