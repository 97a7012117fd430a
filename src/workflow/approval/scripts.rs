//! The statuses, variables and one-line scripts that the patterns are made of, and how they are known again.

use std::fmt::{self, Display};

use crate::script::quote;
use crate::workflow::builtin::step_list;
use crate::workflow::edit::handover;
use crate::workflow::{Call, Condition, Outcome, Pair};

// The statuses with which actions close their step.
pub const APPROVED: &str = "Approved";
pub const REJECTED: &str = "Rejected";
pub const OBJECTED: &str = "Objected";
pub const RETURNED: &str = "Returned";
pub const RECALLED: &str = "Recalled";
pub const HANDED_OVER: &str = "HandedOver";
pub const STAND_IN_NAMED: &str = "StandInNamed";
pub const SIGNER_ADDED: &str = "SignerAdded";
pub const SIGNED: &str = "Signed";
pub const PASSED: &str = "Passed";
pub const WITHDRAWN: &str = "Withdrawn";

/// A task without an owner of its own is now one person's.
pub const ASSIGNED: &str = "Assigned";
/// The task is with a signer who was added before.
pub const CONSULTING: &str = "Consulting";
/// A signer has approved, and the step stays open so that they can recall it.
pub const COUNTERSIGNED: &str = "Countersigned";

pub const REQUESTER: &str = "requester";
pub const HAND_OVER_TO: &str = "handOverTo";
pub const SIGNER: &str = "signer";
pub const CALLER: &str = "${context.caller}";

/// Begins the name of each meta that we write in a step.
pub const STEP_META: &str = "stepweave.";
/// How the signers of this decision step sign.
pub const COUNTERSIGN_META: &str = "stepweave.countersign";
/// The ids of signers in turn, whose wires are those of any row of steps.
pub const SIGNERS_META: &str = "stepweave.signers";
/// A step's role and due date, while no result or condition can hold them.
pub const ROLE_META: &str = "stepweave.role";
pub const DUE_META: &str = "stepweave.due";

/// A generated name, with the ids of the steps that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// Who approved the step last.
    Doer(i32),
    /// Who approved the step, until the next step acts.
    Sender(i32),
    /// Who added the signer that has the step now.
    Adder(i32),
    /// Whether this signer has approved.
    Approval(i32),
    /// Why the countersign with this decision step was left, unless it was approved.
    Outcome(i32),
    /// The first step's approval leads straight to the second.
    Return(i32, i32),
    /// Two values of `Outcome`. The third is [`OBJECTED`].
    ReturnedTo(i32),
    RecalledTo(i32),
}

impl Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Name::Doer(step) => format!("doerOfStep{step}"),
            Name::Sender(step) => format!("senderOfStep{step}"),
            Name::Adder(step) => format!("adderOfStep{step}"),
            Name::Approval(step) => format!("approvalOfStep{step}"),
            Name::Outcome(step) => format!("outcomeOfStep{step}"),
            Name::Return(from, to) => format!("returnOfStep{from}ToStep{to}"),
            Name::ReturnedTo(step) => format!("ReturnedToStep{step}"),
            Name::RecalledTo(step) => format!("RecalledToStep{step}"),
        };
        out.write_str(&text.replace('-', "_"))
    }
}

impl Name {
    pub fn parse(word: &str) -> Option<Name> {
        Name::parse_with(word, &|id| id)
    }

    fn parse_with(word: &str, new_id: &dyn Fn(i32) -> i32) -> Option<Name> {
        let id = |digits: &str| digits.replace('_', "-").parse().ok().map(new_id);
        let (prefix, rest) = word.split_once("Step")?;
        Some(match prefix {
            "doerOf" => Name::Doer(id(rest)?),
            "senderOf" => Name::Sender(id(rest)?),
            "adderOf" => Name::Adder(id(rest)?),
            "approvalOf" => Name::Approval(id(rest)?),
            "outcomeOf" => Name::Outcome(id(rest)?),
            "returnOf" => rest.split_once("ToStep").and_then(|(from, to)| Some(Name::Return(id(from)?, id(to)?)))?,
            "ReturnedTo" => Name::ReturnedTo(id(rest)?),
            "RecalledTo" => Name::RecalledTo(id(rest)?),
            _ => return None,
        })
    }
}

/// Whether this case data is there only to make a switch work.
pub fn is_internal(variable: &str) -> bool {
    Name::parse(variable).is_some() || variable.starts_with(handover::SENDER)
}

/// The text with the step ids in its generated names changed.
pub fn renumbered(text: &str, new_id: &dyn Fn(i32) -> Option<i32>) -> String {
    let is_outside = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let mut changed = String::new();
    for piece in text.split_inclusive(is_outside) {
        let word = piece.trim_end_matches(is_outside);
        match Name::parse_with(word, &|id| new_id(id).unwrap_or(id)) {
            Some(name) => changed += &format!("{name}{}", &piece[word.len()..]),
            None => changed += piece,
        }
    }
    changed
}

/// A step's meta with the step ids in it changed. `None` if it names none that changes.
pub fn renumber_meta(meta: &[Pair], new_id: &dyn Fn(i32) -> Option<i32>) -> Option<Vec<Pair>> {
    let mut changed = meta.to_vec();
    for pair in &mut changed {
        if pair.name == SIGNERS_META {
            let ids = step_list(&pair.value);
            pair.value = id_list(ids.into_iter().map(|id| new_id(id).unwrap_or(id)));
        } else if pair.name == ROLE_META {
            pair.value = renumbered(&pair.value, new_id);
        }
    }
    (changed != meta).then_some(changed)
}

pub fn id_list(ids: impl Iterator<Item = i32>) -> String {
    ids.map(|id| id.to_string()).collect::<Vec<_>>().join(", ")
}

/// Sets a meta, or with `None` removes it.
pub fn set_meta(meta: &mut Vec<Pair>, name: &str, value: Option<&str>) {
    match value {
        Some(value) => Pair::set(meta, name, value),
        None => meta.retain(|pair| pair.name != name),
    }
}

pub fn store_caller(variable: impl Display) -> String {
    format!("propertySet.setString(\"{variable}\", context.getCaller());")
}

pub fn store_flag(name: Name, value: bool) -> String {
    format!("propertySet.setBoolean(\"{name}\", {value});")
}

pub fn store_outcome(decision: i32, outcome: &str) -> String {
    format!("propertySet.setString(\"{}\", \"{outcome}\");", Name::Outcome(decision))
}

pub fn remove(name: Name) -> String {
    format!("propertySet.remove(\"{name}\");")
}

/// For `owner="${variable}"`, which would otherwise take an input of that name before the case data.
pub fn load(variable: &str) -> String {
    format!("transientVars.put({0}, propertySet.getString({0}));", quote(variable))
}

pub fn hole(variable: impl Display) -> String {
    format!("${{{variable}}}")
}

/// An error in one condition would empty the whole list of actions, so an anonymous caller is tested for.
pub fn caller_is_stored(variable: impl Display) -> String {
    format!("context.getCaller() != null && context.getCaller().equals(propertySet.getString(\"{variable}\"))")
}

pub fn caller_is(person: &str) -> String {
    format!("{}.equals(context.getCaller())", quote(person))
}

pub fn flag(name: Name) -> String {
    format!("propertySet.getBoolean(\"{name}\")")
}

pub fn has_outcome(decision: i32) -> String {
    format!("propertySet.exists(\"{}\")", Name::Outcome(decision))
}

pub fn outcome_is(decision: i32, outcome: &str) -> String {
    format!("\"{outcome}\".equals(propertySet.getString(\"{}\"))", Name::Outcome(decision))
}

/// That at least `count` of these signers have approved.
pub fn approvals_reach(signers: &[i32], count: usize) -> String {
    let flags = signers.iter().map(|signer| flag(Name::Approval(*signer)));
    match count {
        _ if count == signers.len() => flags.collect::<Vec<_>>().join(" && "),
        1 => flags.collect::<Vec<_>>().join(" || "),
        _ => format!("{} >= {count}", flags.map(|flag| format!("({flag} ? 1 : 0)")).collect::<Vec<_>>().join(" + ")),
    }
}

/// The texts in quotes, for scripts whose literals hold no quotes.
pub fn literals(script: &str) -> impl Iterator<Item = &str> {
    script.split('"').skip(1).step_by(2)
}

/// The generated variable that the function sets or removes, if that is all it does.
pub fn written_name(call: &Call) -> Option<Name> {
    let script = call.script()?.trim();
    let is_one_write = script.starts_with("propertySet.") && script.matches(';').count() == 1;
    Name::parse(literals(script).next().filter(|_| is_one_write)?)
}

/// The variable, if the function is a [`load`].
pub fn loaded_variable(call: &Call) -> Option<&str> {
    let script = call.script()?.trim();
    literals(script).next().filter(|variable| script.starts_with("transientVars.put(") && script == load(variable))
}

/// Whether the condition tests a countersign's outcome, its approvals or a straight return.
pub fn tests_progress(call: &Call) -> bool {
    let is_progress = |name| matches!(name, Name::Approval(_) | Name::Outcome(_) | Name::Return(..));
    call.script().is_some_and(|script| literals(script).filter_map(Name::parse).any(is_progress))
}

/// The script of a result's condition, if the result is one that we generate.
pub fn generated_test(outcome: &Outcome) -> Option<&str> {
    match &outcome.conditions.as_ref()?.members[..] {
        [Condition::Test(call)] if tests_progress(call) => call.script().map(str::trim),
        _ => None,
    }
}

/// Makes `wanted` the scripts of the calls that are ours. Those that are already there stay as they are written.
pub fn set_scripts(calls: &mut Vec<Call>, is_ours: impl Fn(&Call) -> bool, wanted: &[String]) {
    let says = |call: &Call, script: &str| call.script().is_some_and(|own| own.trim() == script.trim());
    calls.retain(|call| !is_ours(call) || wanted.iter().any(|script| says(call, script)));
    for script in wanted {
        if !calls.iter().any(|call| says(call, script)) {
            calls.push(Call::of_script(script));
        }
    }
}

/// [`set_scripts`] for the functions that write generated variables.
pub fn set_bookkeeping(calls: &mut Vec<Call>, wanted: &[String]) {
    set_scripts(calls, |call| written_name(call).is_some(), wanted);
}
