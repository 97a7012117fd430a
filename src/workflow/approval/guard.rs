//! An action's `restrict-to`, as the part that says who acts and the rest, which is its author's own.

use super::scripts::{self, ASSIGNED, CONSULTING, COUNTERSIGNED, REQUESTER};
use super::{Approvals, Who};
use crate::base::key::Key;
use crate::workflow::builtin::{Builtin, Scope};
use crate::workflow::{Call, Combine, Condition, Group, Workflow};

/// All of these must hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guard {
    /// The caller must pass one of them, if there are any.
    pub callers: Vec<Caller>,
    pub never_requester: bool,
    /// Statuses in which the step does not offer the action.
    pub unless: Vec<&'static str>,
    /// A script that counts a countersign's approvals.
    pub progress: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Caller {
    /// The step's owner.
    Owner,
    /// Someone of the role, unless the step has one of the statuses.
    Role(Who, Vec<&'static str>),
}

impl Caller {
    /// For a role in an action of a step that is not theirs.
    pub fn of(who: &Who) -> Caller {
        if who.can_be_tested() { Caller::Role(who.clone(), Vec::new()) } else { Caller::Owner }
    }
}

/// A restriction, taken apart.
#[derive(Default)]
pub struct Restriction<'a> {
    pub guard: Guard,
    /// The members that hold `guard.callers`.
    callers: Option<Member<'a>>,
    pub rest: Vec<Member<'a>>,
}

#[derive(Clone, Copy)]
pub enum Member<'a> {
    Test(&'a Call),
    Group(&'a Group),
}

impl<'a> Member<'a> {
    fn of(condition: &'a Condition) -> Member<'a> {
        match condition {
            Condition::Test(call) => Member::Test(call),
            Condition::Group(group) => Member::Group(group),
        }
    }

    fn condition(self) -> Condition {
        match self {
            Member::Test(call) => Condition::Test(call.clone()),
            Member::Group(group) => Condition::Group(group.clone()),
        }
    }
}

pub fn is_owner() -> Call {
    Builtin::IsOwner.call().with("stepId", "-1")
}

pub fn has_status(status: &str) -> Call {
    Builtin::Status.call().with("status", status).with("stepId", "-1")
}

pub fn all_of(calls: impl IntoIterator<Item = Call>) -> Group {
    group(Combine::And, calls.into_iter().map(Condition::Test).collect())
}

fn group(combine: Combine, members: Vec<Condition>) -> Group {
    Group { key: Key::fresh(), combine: Some(combine), members }
}

fn negated(call: Call) -> Condition {
    Condition::Test(Call { negate: true, ..call })
}

/// The status of ours that the condition tests its own step for, leaving out `negate`.
pub fn tested_status(call: &Call) -> Option<&'static str> {
    let is_own = Builtin::of(call) == Some(Builtin::Status) && Scope::parse(call.arg("stepId")) == Scope::OwnStep;
    [ASSIGNED, CONSULTING, COUNTERSIGNED].into_iter().find(|status| is_own && call.arg("status") == Some(*status))
}

/// Reads and writes the restrictions of one step's actions.
pub struct Guards<'a> {
    pub workflow: &'a Workflow,
    pub approvals: &'a Approvals,
    /// `None` for initial and global actions.
    pub step: Option<i32>,
}

impl Guards<'_> {
    pub fn read<'g>(&self, restriction: Option<&'g Group>) -> Restriction<'g> {
        let mut read = Restriction::default();
        let Some(top) = restriction else { return read };
        for member in self.members(top, Combine::And) {
            match member {
                Member::Test(call) if call.negate => match tested_status(call) {
                    Some(status) => read.guard.unless.push(status),
                    None if self.approvals.who_of_test(call) == Some(Who::Requester) => {
                        read.guard.never_requester = true
                    }
                    None => read.rest.push(member),
                },
                Member::Test(call) if scripts::tests_progress(call) => {
                    read.guard.progress = call.script().map(|script| script.trim().to_owned())
                }
                _ => match self.callers(member).filter(|_| read.callers.is_none()) {
                    Some(callers) => (read.guard.callers, read.callers) = (callers, Some(member)),
                    None => read.rest.push(member),
                },
            }
        }
        read
    }

    /// The group's members if it combines them so, and otherwise the group itself.
    fn members<'g>(&self, group: &'g Group, combine: Combine) -> Vec<Member<'g>> {
        if group.members.len() < 2 || self.workflow.dialect.combine(group) == combine {
            group.members.iter().map(Member::of).collect()
        } else {
            vec![Member::Group(group)]
        }
    }

    fn callers(&self, member: Member<'_>) -> Option<Vec<Caller>> {
        let choices = match member {
            Member::Group(group) => self.members(group, Combine::Or),
            test => vec![test],
        };
        choices.into_iter().map(|it| self.caller(it)).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    }

    fn caller(&self, member: Member<'_>) -> Option<Caller> {
        let parts = match member {
            Member::Group(group) => self.members(group, Combine::And),
            test => vec![test],
        };
        let (mut who, mut unless) = (Who::Anyone, Vec::new());
        for part in &parts {
            let Member::Test(call) = part else { return None };
            let call = self.workflow.dialect.classic_call(call);
            if call.negate {
                unless.push(tested_status(&call)?);
            } else if Builtin::of(&call) == Some(Builtin::IsOwner) {
                let is_own = !matches!(Scope::parse(call.arg("stepId")), Scope::Step(id) if Some(id) != self.step);
                return (is_own && parts.len() == 1).then_some(Caller::Owner);
            } else if who == Who::Anyone {
                who = self.approvals.who_of_test(&call)?;
            } else {
                return None;
            }
        }
        (!parts.is_empty()).then_some(Caller::Role(who, unless))
    }

    /// Leaves the restriction alone if it says so already, and keeps every condition that is not ours.
    pub fn write(&self, restriction: &mut Option<Group>, wanted: &Guard) {
        let old = self.read(restriction.as_ref());
        if old.guard == *wanted {
            return;
        }
        let mut members = Vec::from_iter(match old.callers {
            Some(member) if old.guard.callers == wanted.callers => Some(member.condition()),
            _ => one(Combine::Or, wanted.callers.iter().filter_map(|it| self.condition(it)).collect()),
        });
        if wanted.never_requester {
            members.push(negated(Call::of_script(&scripts::caller_is_stored(REQUESTER))));
        }
        members.extend(wanted.unless.iter().map(|status| negated(has_status(status))));
        if let Some(script) = &wanted.progress {
            members.push(Condition::Test(Call::of_script(script)));
        }
        members.extend(old.rest.iter().map(|member| member.condition()));
        let is_inside = |key: Key| members.iter().any(|it| matches!(it, Condition::Group(inner) if inner.key == key));
        let key = restriction.as_ref().map(|top| top.key).filter(|key| !is_inside(*key)).unwrap_or_default();
        *restriction = match &members[..] {
            [] => None,
            [Condition::Group(only)] => Some(only.clone()),
            _ => Some(Group { key, combine: Some(Combine::And), members }),
        };
    }

    fn condition(&self, caller: &Caller) -> Option<Condition> {
        let Caller::Role(who, unless) = caller else { return Some(Condition::Test(is_owner())) };
        let test = who.test(self.workflow).map(Condition::Test);
        one(Combine::And, test.into_iter().chain(unless.iter().map(|status| negated(has_status(status)))).collect())
    }
}

/// The members as one condition.
fn one(combine: Combine, mut members: Vec<Condition>) -> Option<Condition> {
    if members.len() > 1 { Some(Condition::Group(group(combine, members))) } else { members.pop() }
}
