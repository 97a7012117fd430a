//! Who gets the case: a step's owner, send-backs and recalls.

use rustc_hash::FxHashMap;

use super::flow::{Flow, Wire};
use super::*;
use crate::script::{self, template};
use crate::workflow::builtin::Builtin;

pub const LAST_OWNER: &str = "${mostRecentOwner}";
const CALLER: &str = "${context.caller}";
/// The statuses with which a send-back and a recall close their step.
const RETURNED: &str = "Returned";
const RECALLED: &str = "Recalled";
/// Begins the name of the case data that holds who sent the case to a step.
pub const SENDER: &str = "senderToStep";

impl Workflow {
    /// By step id, the owners that results give it. Those that only return it to an earlier holder are left out.
    pub fn owners(&self) -> FxHashMap<i32, Vec<&str>> {
        let mut owners: FxHashMap<i32, Vec<&str>> = FxHashMap::default();
        for (_, outcome) in self.outcomes().filter(|(site, outcome)| !returns(*site, outcome)) {
            if let (Some(Target::Step(id)), Some(owner)) = (outcome.target(), outcome.owner.as_deref().map(str::trim)) {
                let known = owners.entry(id).or_default();
                if !owner.is_empty() && !known.contains(&owner) {
                    known.push(owner);
                }
            }
        }
        owners
    }

    /// The owner that the step gets when a case first comes to it. Empty if there is none.
    pub fn owner_of(&self, id: i32) -> &str {
        Arrivals::into_step(self, id).owner()
    }
}

impl Step {
    /// Whether a case goes on from it with nobody acting.
    pub fn is_automatic(&self, workflow: &Workflow) -> bool {
        let actions = || workflow.actions_of(self);
        actions().any(|action| action.auto && action.restriction.is_none())
            || (self.has_actions() && actions().all(|action| action.auto))
    }
}

impl Outcome {
    /// Whether it closes its step as our send-backs and recalls do.
    pub fn turns_back(&self) -> bool {
        self.old_status.as_deref().is_some_and(|status| status.starts_with(RETURNED) || status.starts_with(RECALLED))
    }
}

/// Whether the result is that of a send-back or a recall, and finds its owner in the case's past.
fn returns(site: Site<'_>, outcome: &Outcome) -> bool {
    owner(outcome) == LAST_OWNER || (owner(outcome) == CALLER && is_recall(site))
}

fn is_recall(site: Site<'_>) -> bool {
    site.part().tests_mention(SENDER)
}

/// The results that name a step as their target.
struct Arrivals<'a> {
    /// By which a case first comes there.
    onward: Vec<&'a Outcome>,
    /// From the step itself.
    again: Vec<&'a Outcome>,
    /// From later steps.
    back: Vec<&'a Outcome>,
}

impl<'a> Arrivals<'a> {
    fn into_step(workflow: &'a Workflow, id: i32) -> Arrivals<'a> {
        let (flow, step) = (Flow::of(workflow), Target::Step(id));
        let (earlier, later) = (flow.reach(None, |node| node != step), flow.reach(Some(step), |_| true));
        // A step inside a send-back, or in a loop not yet wired to the start, has only wires that look backward.
        let backwardness = |wire: &Wire<'_>| match wire.from.filter(|from| later.contains(from)) {
            Some(from) => {
                let is_marked = wire.outcome.turns_back() || owner(wire.outcome) == LAST_OWNER;
                (!earlier.contains(&from), is_marked)
            }
            None => (false, false),
        };
        let named = flow.arriving(step).iter().filter(|wire| wire.outcome.target() == Some(step));
        let (again, others): (Vec<Wire<'a>>, Vec<Wire<'a>>) = named.partition(|wire| wire.from == Some(step));
        let least = others.iter().map(backwardness).min();
        let (onward, back) = others.into_iter().partition(|wire| Some(backwardness(wire)) == least);
        let [onward, again, back] = [onward, again, back].map(|wires| wires.iter().map(|wire| wire.outcome).collect());
        Arrivals { onward, again, back }
    }

    fn owner(&self) -> &'a str {
        self.onward.iter().map(|way| owner(way)).find(|owner| !owner.is_empty()).unwrap_or_default()
    }
}

fn owner(outcome: &Outcome) -> &str {
    outcome.owner.as_deref().filter(|owner| !owner.trim().is_empty()).unwrap_or_default()
}

fn step_of(workflow: &Workflow, step: Key) -> Result<&Step> {
    if let Some(Part::Step(step)) = workflow.part(step) { Ok(step) } else { Err(EditError::Gone) }
}

/// Replaces the owner that [`Workflow::owner_of`] gives. A result that names someone else, such as a delegate, keeps them.
pub fn set_owner(workflow: &mut Workflow, step: Key, new: &str) -> Result {
    let id = step_of(workflow, step)?.id;
    let ways = Arrivals::into_step(workflow, id);
    if ways.onward.is_empty() && !new.is_empty() {
        return Err(EditError::OwnerNeedsWire);
    }
    let follows = |way: &&&Outcome| ["", ways.owner()].contains(&owner(way));
    let direct: Vec<Key> = ways.onward.iter().chain(&ways.again).filter(follows).map(|way| way.key).collect();
    let is_send_back = |way: &&&Outcome| {
        let is_recall = matches!(workflow.part(way.key), Some(Part::Outcome(site, _)) if is_recall(site));
        let looks_here = owner(way) == LAST_OWNER && way.pre_functions.iter().any(|call| finds_last_owner(call, id));
        looks_here || (follows(way) && !is_recall)
    };
    let send_backs: Vec<Key> = ways.back.iter().filter(is_send_back).map(|way| way.key).collect();
    for way in direct {
        replace_owner(workflow.outcome_mut(way)?, new);
    }
    return_to_last_owner(workflow, &send_backs, id)
}

/// Sets the owner, and takes away the function that found the one before.
pub fn replace_owner(outcome: &mut Outcome, new: &str) {
    if owner(outcome) == LAST_OWNER && new != LAST_OWNER {
        outcome.pre_functions.retain(|call| Builtin::of(call) != Some(Builtin::MostRecentOwner));
    }
    outcome.owner = Some(new.to_owned()).filter(|new| !new.is_empty());
}

fn finds_last_owner(call: &Call, id: i32) -> bool {
    Builtin::of(call) == Some(Builtin::MostRecentOwner) && call.arg("stepId") == Some(&id.to_string())
}

/// Makes these results return the case to whoever had it in the step.
fn return_to_last_owner(workflow: &mut Workflow, ways: &[Key], id: i32) -> Result {
    if ways.is_empty() {
        return Ok(());
    }
    let usual = workflow.owner_of(id).to_owned();
    let others = workflow.outcomes().filter(|(site, it)| !returns(*site, it) && !ways.contains(&it.key));
    let mut owners = others.filter(|(_, it)| it.target() == Some(Target::Step(id))).map(|(_, it)| owner(it));
    // An expression would be worked out anew, and `${context.caller}` would give the case to the one who rejects it.
    let varies = !usual.is_empty() && (template::has_holes(&usual) || owners.any(|it| !["", &usual].contains(&it)));
    drop(owners);
    for way in ways {
        let outcome = workflow.outcome_mut(*way)?;
        replace_owner(outcome, if varies { LAST_OWNER } else { &usual });
        if varies && !outcome.pre_functions.iter().any(|call| finds_last_owner(call, id)) {
            outcome.pre_functions.push(Builtin::MostRecentOwner.call().with("stepId", &id.to_string()));
        }
    }
    Ok(())
}

/// An action of `step` that reopens `to` with the status that its own actions expect. Returns the key of its result.
fn add_return(workflow: &mut Workflow, key: Key, name: Message, step: Key, to: Key, language: Language) -> Result<Key> {
    let target = step_of(workflow, to)?;
    if target.is_automatic(workflow) {
        return Err(EditError::BackToAutomatic);
    }
    let usual = Arrivals::into_step(workflow, target.id).onward.first().map(|way| way.key);
    let outcome = Key::fresh();
    add::action(workflow, key, Home::Step(step), name, outcome, language)?;
    match usual {
        Some(like) => connect::follow(workflow, outcome, like)?,
        None => connect::connect(workflow, outcome, Some(to))?,
    }
    Ok(outcome)
}

/// Makes the result close its step as `status`, with a number if need be, so that no join takes it for an arrival.
fn close_as(workflow: &mut Workflow, outcome: Key, status: &str) -> Result {
    let is_counted = |quoted: &str| workflow.joins.iter().any(|join| Part::Join(join).tests_mention(quoted));
    let (mut free, mut number) = (status.to_owned(), 1);
    while is_counted(&script::quote(&free)) {
        number += 1;
        free = format!("{status}{number}");
    }
    // Jira ignores statuses, so they stay as in the rest of the file.
    if !workflow.is_jira() {
        workflow.outcome_mut(outcome)?.old_status = Some(free);
    }
    Ok(())
}

pub fn send_back(workflow: &mut Workflow, key: Key, step: Key, to: Key, language: Language) -> Result {
    let outcome = add_return(workflow, key, message!("new-send-back"), step, to, language)?;
    close_as(workflow, outcome, RETURNED)?;
    return_to_last_owner(workflow, &[outcome], step_of(workflow, to)?.id)
}

pub fn recall(workflow: &mut Workflow, key: Key, step: Key, to: Key, language: Language) -> Result {
    let (id, sender) = (step_of(workflow, step)?.id, step_of(workflow, to)?);
    let variable = format!("{SENDER}{id}From{}", sender.id).replace('-', "_");
    let store_sender = |value: &str, functions: &mut Vec<Call>| {
        let script = format!("propertySet.setString(\"{variable}\", {value});");
        if functions.iter().all(|known| known.script() != Some(&script)) {
            functions.push(Call::of_script(&script));
        }
    };
    let sent = workflow.actions_of(sender).flat_map(Action::outcomes);
    let sent: Vec<Key> = sent.filter(|it| it.target() == Some(Target::Step(id))).map(|it| it.key).collect();
    for way in sent {
        store_sender("context.getCaller()", &mut workflow.outcome_mut(way)?.pre_functions);
    }
    // The right lapses when the step is left, so it does not come back with a later send-back.
    store_sender("\"\"", &mut workflow.step_mut(step)?.post_functions);

    let outcome = add_return(workflow, key, message!("new-recall"), step, to, language)?;
    close_as(workflow, outcome, RECALLED)?;
    workflow.outcome_mut(outcome)?.owner = Some(CALLER.into());
    let test = format!("context.getCaller().equals(propertySet.getString(\"{variable}\"))");
    workflow.action_mut(key)?.restriction = Some(Group::of(Call::of_script(&test)));
    Ok(())
}

/// Removes the functions that note the sender for this recall, which stands in `step`.
pub fn forget_sender(workflow: &mut Workflow, step: Key, recall: &Action) -> Result {
    let tests = recall.restriction.iter().flat_map(Group::tests).filter_map(Call::script);
    let Some(variable) = tests.flat_map(|test| test.split('"')).find(|text| text.starts_with(SENDER)) else {
        return Ok(());
    };
    let start = format!("propertySet.setString(\"{variable}\"");
    let notes = |call: &Call| call.script().is_some_and(|script| script.starts_with(&start));
    workflow
        .change_outcomes(|way| way.pre_functions.iter().any(notes), |way| way.pre_functions.retain(|it| !notes(it)));
    workflow.step_mut(step)?.post_functions.retain(|call| !notes(call));
    Ok(())
}

/// The result `new` has taken over from `old` as the way into a step, so it must find the same owner.
pub fn pass_owner_on(workflow: &mut Workflow, old: Key, new: Key) -> Result {
    let Some(Part::Outcome(site, model)) = workflow.part(old) else { return Err(EditError::Gone) };
    // Whoever recalls a case is no longer the caller when it arrives.
    if let (Some(Target::Step(id)), true) = (model.target(), owner(model) == CALLER && is_recall(site)) {
        return return_to_last_owner(workflow, &[new], id);
    }
    let texts = [&model.owner, &model.status, &model.due_date].into_iter().flatten();
    let names: Vec<&str> = texts.flat_map(|text| template::names(text)).filter_map(|it| it.split('.').next()).collect();
    let (of_step, of_action): (&[Call], &[Call]) = match site {
        Site::Action(Home::Step(step), action) => (&step_of(workflow, step)?.post_functions, &action.pre_functions),
        Site::Action(_, action) => (&[], &action.pre_functions),
        Site::Split(_) | Site::Join(_) => (&[], &[]),
    };
    let earlier = of_step.iter().chain(of_action).chain(&model.pre_functions);
    let needed: Vec<Call> =
        earlier.filter(|call| names.iter().any(|name| only_sets(call, name))).map(Call::with_fresh_keys).collect();
    let functions = &mut workflow.outcome_mut(new)?.pre_functions;
    for call in needed {
        if functions.iter().all(|known| describe::signature(known) != describe::signature(&call)) {
            functions.push(call);
        }
    }
    Ok(())
}

/// Whether the function sets this transient variable and does nothing else, so that it can safely run once more.
fn only_sets(call: &Call, name: &str) -> bool {
    match Builtin::of(call) {
        Some(Builtin::Caller) => name == "caller",
        Some(Builtin::MostRecentOwner) => name == "mostRecentOwner",
        _ => call.script().and_then(|source| script::Script::parse(source).ok()).is_some_and(|script| {
            let Some((on, "put", [key, _])) = script.sole_expr().and_then(|it| it.as_call()) else { return false };
            on.as_name() == Some("transientVars") && key.as_text() == Some(name)
        }),
    }
}

/// The result `new` has taken over from `old` as the way into a step, so the right to recall passes to whoever takes it.
pub fn pass_recall_on(workflow: &mut Workflow, old: Key, new: Key) -> Result {
    let Some(Part::Outcome(_, model)) = workflow.part(old) else { return Err(EditError::Gone) };
    let storing_sender = model.pre_functions.iter().filter_map(Call::script).filter(|script| script.contains(SENDER));
    for script in storing_sender.map(str::to_owned).collect::<Vec<_>>() {
        workflow.outcome_mut(old)?.pre_functions.retain(|call| call.script() != Some(&script));
        let has_other_ways = workflow.calls().any(|(_, call)| call.script() == Some(&script));
        let successor = workflow.part(new).filter(|_| !has_other_ways);
        let Some(Part::Outcome(Site::Action(Home::Step(sender), _), _)) = successor else { continue };
        workflow.outcome_mut(new)?.pre_functions.push(Call::of_script(&script));
        let variable = format!("\"{}\"", script.split('"').nth(1).unwrap_or_default());
        let recalls = workflow.actions().filter(|&(home, action)| Part::Action(home, action).tests_mention(&variable));
        // A recall that has had steps inserted into it keeps its target.
        let ways = recalls.flat_map(|(_, action)| action.outcomes()).filter(|way| owner(way) == CALLER);
        for way in ways.map(|way| way.key).collect::<Vec<_>>() {
            connect::connect(workflow, way, Some(sender))?;
        }
    }
    Ok(())
}
