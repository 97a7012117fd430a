//! New elements, with free ids and the values that most users want.

use super::*;
use crate::script::Op;
use crate::workflow::comparison::{Comparison, Store};
use crate::workflow::index::Place;
use crate::workflow::join_rule::JoinRule;

pub const FIRST_SPLIT: i32 = 100;
pub const FIRST_JOIN: i32 = 200;
const FIRST_SHARED_ACTION: i32 = 901;

pub fn step(workflow: &mut Workflow, key: Key, name: &Message, language: Language) {
    let id = next_id(workflow, "step", 1);
    let name = if name.is_empty() { language.words(&message!("new-step", id = id)) } else { language.words(name) };
    workflow.index.keys.note_addition(Place::Step(workflow.steps.len()));
    workflow.steps.push(Arc::new(Step { key, id, name, ..Step::default() }));
}

pub fn split(workflow: &mut Workflow, key: Key) {
    workflow.index.keys.note_addition(Place::Split(workflow.splits.len()));
    workflow.splits.push(Arc::new(Split { key, id: next_id(workflow, "split", FIRST_SPLIT), branches: Vec::new() }));
}

pub fn join(workflow: &mut Workflow, key: Key) {
    let (id, outcome) = (next_id(workflow, "join", FIRST_JOIN), Some(blank_outcome(Key::fresh())));
    let mut join = Join { key, id, conditions: None, outcome };
    JoinRule { quorum: Quorum::All, branches: Vec::new(), held_by: Vec::new() }.write_to(&mut join);
    workflow.index.keys.note_addition(Place::Join(workflow.joins.len()));
    workflow.joins.push(Arc::new(join));
}

/// A split, `steps` as its branches and a join, between the result `after` and where it led.
pub fn block(workflow: &mut Workflow, after: Key, split: Key, steps: &[Key], join: Key, language: Language) -> Result {
    self::split(workflow, split);
    self::join(workflow, join);
    let onward = workflow.join_mut(join)?.outcome.as_ref().ok_or(EditError::Gone)?.key;
    connect::follow(workflow, onward, after)?;
    handover::pass_owner_on(workflow, after, onward)?;
    connect::connect(workflow, after, Some(split))?;
    let before = workflow.outcome_mut(after)?;
    (before.status, before.due_date) = (None, None);
    handover::replace_owner(before, "");
    // On the way into a split, it is the branches that say how the step is closed.
    let closing = before.old_status.clone().unwrap_or(FINISHED.into());
    for &step in steps {
        let (branch, way_out) = (Key::fresh(), Key::fresh());
        self::step(workflow, step, &Message::default(), language);
        outcome(workflow, branch, split)?;
        connect::connect(workflow, branch, Some(step))?;
        workflow.outcome_mut(branch)?.old_status = Some(closing.clone());
        action(workflow, Key::fresh(), Home::Step(step), message!("new-onward"), way_out, language)?;
        connect::connect(workflow, way_out, Some(join))?;
    }
    Ok(())
}

pub fn action(workflow: &mut Workflow, key: Key, home: Home, name: Message, result: Key, language: Language) -> Result {
    let (wanted, place) = match home {
        Home::Initial => (1, Place::Initial(workflow.initial_actions.len())),
        Home::Global => (FIRST_SHARED_ACTION, Place::Global(workflow.global_actions.len())),
        Home::Common => (FIRST_SHARED_ACTION, Place::Common(workflow.common_actions.len())),
        Home::Step(step) => {
            let (place, step) = workflow.locate(step).ok_or(EditError::Gone)?;
            (first_action_id(step.identity().1), place)
        }
    };
    workflow.index.keys.note_addition(place);
    let id = free_id(used_ids(workflow, "action"), wanted);
    let mut outcome = blank_outcome(result);
    jira::apply_defaults(workflow, home, &mut outcome);
    let name = if name.is_empty() { language.words(&message!("new-action", id = id)) } else { language.words(&name) };
    workflow.home_mut(home)?.push(Arc::new(Action { key, id, name, otherwise: Some(outcome), ..Action::default() }));
    Ok(())
}

/// Step 2 has the actions 21, 22 and so on.
pub fn first_action_id(step: i32) -> i32 {
    step.checked_mul(10).filter(|id| (0..i32::MAX / 2).contains(id)).unwrap_or(0) + 1
}

pub fn outcome(workflow: &mut Workflow, key: Key, owner: Key) -> Result {
    let mut outcome = blank_outcome(key);
    let (place, part) = workflow.locate(owner).ok_or(EditError::Gone)?;
    match part {
        Part::Split(_) => workflow.split_mut(owner)?.branches.push(outcome),
        Part::Join(_) => _ = workflow.join_mut(owner)?.outcome.get_or_insert(outcome),
        Part::Action(home, _) => {
            jira::apply_defaults(workflow, home, &mut outcome);
            let action = workflow.action_mut(owner)?;
            if action.otherwise.is_none() {
                action.otherwise = Some(outcome);
            } else {
                let test =
                    Comparison { store: Store::Input, name: "amount".into(), op: Op::Greater, value: "0".into() };
                outcome.conditions = Some(Group::of(Call::of_script(&test.script())));
                action.conditional.push(outcome);
            }
        }
        Part::Step(_) | Part::Outcome(..) => return Err(EditError::Gone),
    }
    workflow.index.keys.note_addition(place);
    Ok(())
}

fn blank_outcome(key: Key) -> Outcome {
    Outcome { key, old_status: Some(FINISHED.into()), ..Outcome::default() }
}

/// Includes the ids that are only referred to, so that a new element does not catch a dangling reference.
pub fn used_ids(workflow: &Workflow, space: &str) -> Vec<i32> {
    // `for_each` walks nested iterators faster than `collect`, which counts in a large workflow.
    let mut ids = Vec::new();
    if space == "action" {
        let common = workflow.steps.iter().flat_map(|step| &step.common_actions).filter_map(|used| used.id);
        workflow.actions().map(|(_, action)| action.id).chain(common).for_each(|id| ids.push(id));
    } else {
        let targets = workflow.outcomes().filter_map(|(_, outcome)| outcome.target());
        let all = workflow.nodes().filter_map(Target::of).chain(targets).map(Target::identity);
        all.filter(|(kind, _)| *kind == space).for_each(|(_, id)| ids.push(id));
    }
    ids
}

impl Workflow {
    /// An id that nothing in the id space has or refers to.
    pub fn unused_id(&self, space: &str) -> i32 {
        next_id(self, space, 1)
    }
}

/// One above the highest id, or else the first free one from `first`.
pub fn next_id(workflow: &Workflow, space: &str, first: i32) -> i32 {
    let used = used_ids(workflow, space);
    used.iter().max().and_then(|id| id.checked_add(1)).filter(|id| *id > 0).unwrap_or_else(|| free_id(used, first))
}

/// The first id from `wanted` that is not used. Hashing every id would cost a frame in a large workflow.
fn free_id(mut used: Vec<i32>, wanted: i32) -> i32 {
    used.retain(|id| *id >= wanted);
    used.sort_unstable();
    used.into_iter().fold(wanted, |free, id| free.saturating_add(i32::from(id == free)))
}
