//! What the tables and a comparison call a workflow's targets, conditions and calls.

use rustc_hash::FxHashMap;

use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::workflow::approval::{Approvals, Due, Rule, TaskAction, When, Who};
use crate::workflow::builtin::Builtin;
use crate::workflow::{Call, Condition, Group, Outcome, Part, Target, Workflow, describe};

pub struct Wording<'a> {
    pub workflow: &'a Workflow,
    pub approvals: &'a Approvals,
    targets: FxHashMap<Target, Part<'a>>,
    /// By the key of the result that tests them.
    rules: FxHashMap<Key, &'a Rule>,
}

impl<'a> Wording<'a> {
    pub fn of(workflow: &'a Workflow) -> Wording<'a> {
        let approvals = workflow.approvals();
        let of_countersigns = approvals.countersigns.iter().flat_map(|block| &block.routes);
        let routes = approvals.tasks.iter().flat_map(|task| &task.routes).chain(of_countersigns);
        let rules = routes.filter_map(|it| if let When::Rule(rule) = &it.when { Some((it.key, rule)) } else { None });
        Wording { workflow, approvals, targets: workflow.targets(), rules: rules.collect() }
    }

    /// A split or a join has none, unless it is part of a countersign.
    pub fn own_name(&self, part: Part<'_>) -> Option<Message> {
        match part {
            Part::Split(_) | Part::Join(_) => self.approvals.countersign(part.key()).map(|block| block.name.clone()),
            _ => Some(describe::part(part)),
        }
    }

    /// `None` if it has no name, or does not exist.
    pub fn target_name(&self, target: Target) -> Option<Message> {
        self.own_name(*self.targets.get(&target)?)
    }

    /// The result's conditions in the words of the fields, if they test nothing else.
    pub fn rule(&self, outcome: &Outcome) -> Option<Message> {
        Some(self.approvals.rule_words(self.rules.get(&outcome.key)?))
    }

    /// `None` unless the due date is a length of time.
    pub fn fixed_due(outcome: &Outcome) -> Option<Message> {
        let milliseconds = outcome.due_date.as_ref()?.parse().ok().filter(|length| *length > 0)?;
        Some(Due { milliseconds }.words())
    }

    /// Unlike [`describe::group`], it keeps the arguments of a class.
    pub fn group(&self, group: &Group) -> Message {
        let members = group.members.iter().map(|member| match member {
            Condition::Test(test) if is_compound(test) && (test.negate || group.members.len() > 1) => {
                Wording::in_use(test, describe::in_brackets(describe::call(test)))
            }
            Condition::Test(test) => Wording::call(test),
            Condition::Group(inner) if inner.members.len() == 1 => self.group(inner),
            Condition::Group(inner) => describe::in_brackets(self.group(inner)),
        });
        Message::join(members, describe::separator(self.workflow.dialect.combine(group)))
    }

    /// Who can take the action. `None` if its restriction says more than that.
    pub fn takers(&self, action: Key) -> Option<Message> {
        let (_, action) = self.approvals.action(action).filter(|(_, action)| !action.has_other_conditions)?;
        let roles = takers(action).iter().map(|who| self.approvals.who_words(who));
        Some(Message::join(roles.chain(action.never_requester.then(|| message!("page-never-requester"))), ", "))
    }

    /// On one line, and without its package.
    pub fn call(call: &Call) -> Message {
        if Builtin::of(call).is_some() || call.script().is_some() {
            return Wording::in_use(call, describe::call(call));
        }
        let signature = describe::signature(call);
        let package = call.class().and_then(|class| Some(&class[..=class.rfind('.')?])).unwrap_or_default();
        Wording::in_use(call, signature.strip_prefix(package).unwrap_or(&signature).into())
    }

    /// `words` for a call, with the negation of a condition or the variable of a register.
    pub fn in_use(call: &Call, words: Message) -> Message {
        match &call.variable {
            _ if call.negate => message!("not-test", test = words),
            Some(name) => Message::from(format!("{name} = ")) + words,
            None => words,
        }
    }
}

fn is_compound(call: &Call) -> bool {
    call.script().is_some_and(|script| script.contains("&&") || script.contains("||"))
}

pub fn takers(action: &TaskAction) -> &[Who] {
    static ANYONE: [Who; 1] = [Who::Anyone];
    if action.by.is_empty() { &ANYONE } else { &action.by }
}
