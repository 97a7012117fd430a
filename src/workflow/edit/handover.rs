//! Who gets the case: a step's owner, send-backs and recalls.

use rustc_hash::FxHashMap;

use super::{EditError, Home, add, connect};
use crate::key::Key;
use crate::message::tr;
use crate::workflow::builtin::Builtin;
use crate::workflow::*;

const LAST_OWNER: &str = "${mostRecentOwner}";
const CALLER: &str = "${context.caller}";

impl Workflow {
    /// By step id, the owners that results give it. Those that only return it to an earlier holder are left out.
    pub fn owners(&self) -> FxHashMap<i32, Vec<&str>> {
        let mut owners: FxHashMap<i32, Vec<&str>> = FxHashMap::default();
        for (_, outcome) in self.outcomes().filter(|(site, outcome)| !returns(*site, outcome)) {
            if let (Some(Target::Step(id)), Some(owner)) = (outcome.target(), outcome.owner.as_deref().map(str::trim)) {
                let known = owners.entry(id).or_default();
                known.extend((!owner.is_empty() && !known.contains(&owner)).then_some(owner));
            }
        }
        owners
    }

    /// The first of them, or else the empty text.
    pub fn owner_of(&self, id: i32) -> &str {
        ways_into(self, id).filter_map(|(_, it)| it.owner.as_deref()).find(|it| !it.trim().is_empty()).unwrap_or("")
    }
}

/// Whether the result is that of a send-back or a recall, and finds its owner in the case's past.
fn returns(site: Site<'_>, outcome: &Outcome) -> bool {
    let is_recall = || {
        let tests = site.part().groups().into_iter().flat_map(Group::tests);
        tests.filter_map(Call::script).any(|script| script.contains(SENDER))
    };
    match outcome.owner.as_deref() {
        Some(LAST_OWNER) => true,
        Some(CALLER) => is_recall(),
        _ => false,
    }
}

/// The results that bring a case to a step in the ordinary way.
fn ways_into(workflow: &Workflow, id: i32) -> impl Iterator<Item = (Site<'_>, &Outcome)> {
    let leads_there = move |(site, outcome): &(Site<'_>, &Outcome)| {
        outcome.target() == Some(Target::Step(id)) && !returns(*site, outcome)
    };
    workflow.outcomes().filter(leads_there)
}

fn id_of(workflow: &Workflow, step: Key) -> Result<i32, EditError> {
    workflow.steps.iter().find(|it| it.key == step).map(|it| it.id).ok_or(EditError::Gone)
}

pub fn set_owner(workflow: &mut Workflow, step: Key, owner: &str) -> Result<(), EditError> {
    let ways: Vec<Key> = ways_into(workflow, id_of(workflow, step)?).map(|(_, outcome)| outcome.key).collect();
    if ways.is_empty() && !owner.is_empty() {
        return Err(EditError::OwnerNeedsWire);
    }
    for way in ways {
        workflow.outcome_mut(way)?.owner = Some(owner.to_owned()).filter(|owner| !owner.is_empty());
    }
    Ok(())
}

/// An action that reopens `to` with the status that its own actions expect.
fn way_back(workflow: &mut Workflow, key: Key, name: &str, step: Key, to: Key) -> Result<Key, EditError> {
    let usual = ways_into(workflow, id_of(workflow, to)?).next().map(|(_, outcome)| outcome.key);
    let outcome = Key::fresh();
    add::action(workflow, key, Home::Step(step), name.to_owned(), outcome)?;
    match usual {
        Some(like) => connect::follow(workflow, outcome, like)?,
        None => connect::connect(workflow, outcome, Some(to))?,
    }
    Ok(outcome)
}

pub fn send_back(workflow: &mut Workflow, key: Key, step: Key, to: Key) -> Result<(), EditError> {
    let id = id_of(workflow, to)?;
    // An expression would be worked out anew, and `${context.caller}` would give the case to the one who rejects it.
    let varies = workflow.owners().get(&id).is_some_and(|all| all.len() > 1 || all.iter().any(|it| it.contains("${")));
    let outcome = way_back(workflow, key, tr!("new-send-back"), step, to)?;
    if varies {
        let outcome = workflow.outcome_mut(outcome)?;
        outcome.pre_functions.push(Builtin::MostRecentOwner.call().with("stepId", &id.to_string()));
        outcome.owner = Some(LAST_OWNER.into());
    }
    Ok(())
}

/// Begins the name of the case data that holds who sent the case to a step.
const SENDER: &str = "senderToStep";

/// The result `new` has taken over from `old` as the way into a step, so the right to recall passes to whoever takes it.
pub fn pass_recall_on(workflow: &mut Workflow, old: Key, new: Key) -> Result<(), EditError> {
    let notes_sender = |call: &Call| call.script().is_some_and(|script| script.contains(SENDER));
    let Some(Part::Outcome(_, model)) = workflow.part(old) else { return Err(EditError::Gone) };
    let Some(script) = model.pre_functions.iter().find(|call| notes_sender(call)).and_then(Call::script) else {
        return Ok(());
    };
    let (script, variable) = (script.to_owned(), format!("\"{}\"", script.split('"').nth(1).unwrap_or_default()));
    workflow.outcome_mut(old)?.pre_functions.retain(|call| !notes_sender(call));
    let has_other_ways = workflow.calls().any(|(_, call)| call.script() == Some(&script));
    let Some(Part::Outcome(Site::Action(Home::Step(sender), _), _)) = workflow.part(new).filter(|_| !has_other_ways)
    else {
        return Ok(());
    };
    workflow.outcome_mut(new)?.pre_functions.push(Call::of_script(&script));
    let is_recall = |action: &Action| {
        action.restriction.iter().flat_map(Group::tests).filter_map(Call::script).any(|test| test.contains(&variable))
    };
    let recalls = workflow.actions().filter(|(_, action)| is_recall(action)).flat_map(|(_, action)| action.outcomes());
    recalls
        .map(|it| it.key)
        .collect::<Vec<_>>()
        .into_iter()
        .try_for_each(|way| connect::connect(workflow, way, Some(sender)))
}

pub fn recall(workflow: &mut Workflow, key: Key, step: Key, to: Key) -> Result<(), EditError> {
    let id = id_of(workflow, step)?;
    let variable = format!("{SENDER}{id}From{}", id_of(workflow, to)?).replace('-', "_");
    let setting = |value: &str, functions: &mut Vec<Call>| {
        let script = format!("propertySet.setString(\"{variable}\", {value});");
        if functions.iter().all(|known| known.script() != Some(&script)) {
            functions.push(Call::of_script(&script));
        }
    };
    let Some(Part::Step(sender)) = workflow.part(to) else { return Err(EditError::Gone) };
    let sent = workflow.actions_of(sender).flat_map(Action::outcomes);
    let sent: Vec<Key> = sent.filter(|it| it.target() == Some(Target::Step(id))).map(|it| it.key).collect();
    for way in sent {
        setting("context.getCaller()", &mut workflow.outcome_mut(way)?.pre_functions);
    }
    // The right lapses when the step is left, so it does not come back with a later send-back.
    setting("\"\"", &mut workflow.step_mut(step)?.post_functions);

    let outcome = way_back(workflow, key, tr!("new-recall"), step, to)?;
    workflow.outcome_mut(outcome)?.owner = Some(CALLER.into());
    let test = format!("context.getCaller().equals(propertySet.getString(\"{variable}\"))");
    workflow.action_mut(key)?.restriction = Some(Group::of(Call::of_script(&test)));
    Ok(())
}
