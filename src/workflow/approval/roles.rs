//! A role as an owner, as a condition and as a meta, and back.

use super::scripts::{self, CALLER, Name, REQUESTER};
use super::{Approvals, Role, Who};
use crate::base::key::Key;
use crate::script::{Expr, Script, template};
use crate::workflow::builtin::Builtin;
use crate::workflow::comparison::{Store, variable_read};
use crate::workflow::{Call, Outcome, Pair, Target, Workflow};

/// Begins the name of a workflow's meta whose value is a role's label.
pub const ROLE_PREFIX: &str = "role.";
/// What the engine's writer cannot put in a step's meta.
const ESCAPES: [(&str, &str); 5] = [("%", "%25"), ("&", "%26"), ("<", "%3C"), (">", "%3E"), ("\"", "%22")];

pub fn step_id(workflow: &Workflow, step: Key) -> i32 {
    workflow.part(step).map_or(0, |part| part.identity().1)
}

impl Who {
    /// The case data that holds them.
    pub(super) fn variable(&self, workflow: &Workflow) -> Option<String> {
        match self {
            Who::Requester => Some(REQUESTER.into()),
            Who::Field(name) => Some(name.clone()),
            Who::DidStep(step) => Some(Name::Doer(step_id(workflow, *step)).to_string()),
            _ => None,
        }
    }

    /// As a result's `owner`.
    pub(super) fn owner(&self, workflow: &Workflow) -> Option<String> {
        match self {
            Who::Person(owner) | Who::Other(owner) => Some(owner.clone()).filter(|owner| !owner.is_empty()),
            Who::Supplied(name) => Some(scripts::hole(name)),
            Who::Sender => Some(CALLER.into()),
            _ => self.variable(workflow).map(scripts::hole),
        }
    }

    /// The condition that the caller is one of them. `None` for anyone, and for those known only as an owner.
    pub(super) fn test(&self, workflow: &Workflow) -> Option<Call> {
        match self {
            Who::Group(group) => Some(Builtin::InGroup.call().with("group", group)),
            Who::Person(person) => Some(Call::of_script(&scripts::caller_is(person))),
            _ => Some(Call::of_script(&scripts::caller_is_stored(self.variable(workflow)?))),
        }
    }

    /// As it stands in a meta.
    pub(super) fn code(&self, workflow: &Workflow) -> Option<String> {
        let (kind, name) = match self {
            Who::Anyone => return None,
            Who::Requester | Who::DidStep(_) => return self.variable(workflow),
            Who::Sender => return Some("sender".into()),
            Who::Person(name) => ("person", name),
            Who::Group(name) => ("group", name),
            Who::Field(name) => ("field", name),
            Who::Supplied(name) => ("supplied", name),
            Who::Other(owner) => ("owner", owner),
        };
        let name = ESCAPES.iter().fold(name.clone(), |name, (letter, escape)| name.replace(letter, escape));
        Some(format!("{kind}.{name}"))
    }
}

impl Approvals {
    pub(super) fn who_of_code(&self, code: &str) -> Option<Who> {
        let Some((kind, name)) = code.split_once('.') else {
            return match code {
                "sender" => Some(Who::Sender),
                _ => Some(self.who_of_variable(code)).filter(|who| matches!(who, Who::Requester | Who::DidStep(_))),
            };
        };
        let name = ESCAPES.iter().rev().fold(name.to_owned(), |name, (letter, escape)| name.replace(escape, letter));
        Some(match kind {
            "person" => Who::Person(name),
            "group" => Who::Group(name),
            "field" => Who::Field(name),
            "supplied" => Who::Supplied(name),
            "owner" => Who::Other(name),
            _ => return None,
        })
    }

    fn who_of_variable(&self, variable: &str) -> Who {
        let other = || Who::Other(scripts::hole(variable));
        match Name::parse(variable) {
            Some(Name::Doer(id)) => self.order.key(Target::Step(id)).map_or_else(other, Who::DidStep),
            _ if scripts::is_internal(variable) => other(),
            _ if variable == REQUESTER => Who::Requester,
            _ => Who::Field(variable.to_owned()),
        }
    }

    /// Who the result gives the step to. `None` if it names no owner.
    pub(super) fn owner_of(&self, workflow: &Workflow, outcome: &Outcome, is_initial: bool) -> Option<Who> {
        let written = outcome.owner.as_deref().filter(|owner| !owner.trim().is_empty())?;
        let owner = workflow.dialect.classic_text(written);
        let is_loaded = |name| outcome.pre_functions.iter().any(|call| scripts::loaded_variable(call) == Some(name));
        Some(match template::sole_name(&owner) {
            Some("caller" | "context.caller") if is_initial => Who::Requester,
            Some("caller" | "context.caller") => Who::Sender,
            Some(name) if name == REQUESTER || scripts::is_internal(name) || is_loaded(name) => {
                self.who_of_variable(name)
            }
            Some(name) if name != "mostRecentOwner" => Who::Supplied(name.to_owned()),
            None if !template::has_holes(&owner) => Who::Person(owner.clone()),
            _ => Who::Other(written.to_owned()),
        })
    }

    /// Who the condition takes the caller to be, leaving out `negate`.
    pub(super) fn who_of_test(&self, call: &Call) -> Option<Who> {
        if Builtin::of(call) == Some(Builtin::InGroup) {
            return call.arg("group").filter(|group| !template::has_holes(group)).map(|it| Who::Group(it.to_owned()));
        }
        let source = call.script().filter(|script| script.contains("getCaller") && !template::has_holes(script))?;
        if let Some(variable) = scripts::literals(source).next()
            && source.trim() == scripts::caller_is_stored(variable)
        {
            return Some(self.who_of_variable(variable));
        }
        let is_caller =
            |expr: &Expr| matches!(expr.as_call(), Some((on, "getCaller", [])) if on.as_name() == Some("context"));
        let script = Script::parse(source).ok()?;
        let other = match script.sole_expr()?.as_call()? {
            (one, "equals", [other]) if is_caller(one) => other,
            (other, "equals", [one]) if is_caller(one) => other,
            _ => return None,
        };
        match (other.as_text(), variable_read(other)) {
            (Some(person), _) => Some(Who::Person(person.to_owned())),
            (_, Some((Store::CaseData, variable))) if super::fields::is_name(variable) => {
                Some(self.who_of_variable(variable))
            }
            _ => None,
        }
    }

    pub(super) fn read_roles(&self, meta: &[Pair]) -> Vec<Role> {
        let mut roles = vec![Role { who: Who::Requester, label: None }];
        for pair in meta {
            let Some(who) = pair.name.strip_prefix(ROLE_PREFIX).and_then(|code| self.who_of_code(code)) else {
                continue;
            };
            let label = Some(pair.value.trim().to_owned()).filter(|label| !label.is_empty());
            match roles.iter_mut().find(|role| role.who == who) {
                Some(role) => role.label = label,
                None => roles.push(Role { who, label }),
            }
        }
        let mut known: rustc_hash::FxHashSet<Who> = roles.iter().map(|role| role.who.clone()).collect();
        for who in self.roles_in_use().filter(|who| **who != Who::Anyone) {
            if !known.contains(who) {
                known.insert(who.clone());
                roles.push(Role { who: who.clone(), label: None });
            }
        }
        roles
    }

    /// With repetitions.
    pub(super) fn roles_in_use(&self) -> impl Iterator<Item = &Who> {
        let of_actions = self.all_actions().filter(|action| !action.kind.is_helper()).flat_map(|action| &action.by);
        self.tasks.iter().map(|task| &task.who).chain(of_actions)
    }
}
