//! What a workflow means, flattened for comparing. Elements are matched by id, and spelling is no difference.

use std::collections::BTreeMap;

use super::*;
use crate::base::key::Key;
use crate::base::message::{Language, Message, message, one_line};
use crate::notation::difference::{Element, Field};
use crate::script;

pub fn elements(workflow: &Workflow) -> Vec<Element> {
    let flatten = |key, identity, name, fill: &dyn Fn(&mut Flattener)| {
        let mut flattener = Flattener { dialect: workflow.dialect, element: Element::new(key, identity, name) };
        fill(&mut flattener);
        Element { position: workflow.annotations.positions.get(&key).copied(), ..flattener.element }
    };
    let document = flatten(Key::START, None, message!("whole-workflow"), &|it| it.document(workflow));
    let parts = workflow.parts().filter(|part| !matches!(part, Part::Outcome(..))).map(|part| {
        let (kind, id) = part.identity();
        let name =
            if matches!(part, Part::Split(_) | Part::Join(_)) { Message::default() } else { describe::part(part) };
        flatten(part.key(), Some((kind, id.into())), name, &|it| it.part(workflow, part))
    });
    [document].into_iter().chain(parts).collect()
}

struct Flattener {
    dialect: Dialect,
    element: Element,
}

impl Flattener {
    fn document(&mut self, workflow: &Workflow) {
        self.meta(&workflow.meta);
        self.calls("register", &workflow.registers);
        for trigger in &workflow.triggers {
            self.calls(&format!("trigger {}, function", trigger.id), trigger.function.as_slice());
        }
        self.group("global conditions", workflow.global_conditions.as_ref());
        self.action_order(workflow.global_actions.iter().map(|action| action.id));
    }

    fn part(&mut self, workflow: &Workflow, part: Part<'_>) {
        match part {
            Part::Step(step) => self.step(workflow, step),
            Part::Action(home, action) => self.action(workflow, home, action),
            Part::Split(split) => {
                for (branch, number) in split.branches.iter().zip(1..) {
                    self.outcome(&format!("branch {number}"), Some(branch));
                }
            }
            Part::Join(join) => {
                self.group("conditions", join.conditions.as_ref());
                self.outcome("result", join.outcome.as_ref());
            }
            Part::Outcome(..) => {}
        }
    }

    fn step(&mut self, workflow: &Workflow, step: &Step) {
        self.action_order(workflow.actions_of(step).map(|action| action.id));
        self.value("name", Some(&step.name));
        self.meta(&step.meta);
        self.calls("pre-function", &step.pre_functions);
        self.calls("post-function", &step.post_functions);
        for (at, permission) in step.permissions.iter().enumerate() {
            let repeats = step.permissions[..at].iter().filter(|other| other.name == permission.name).count();
            let name = format!("permission {}{}", permission.name, " again".repeat(repeats));
            self.group(&name, permission.restriction.as_ref());
        }
        for id in step.common_actions.iter().filter_map(|used| used.id) {
            self.value(&format!("common action {id}"), Some(message!("diff-used")));
        }
    }

    fn action(&mut self, workflow: &Workflow, home: Home, action: &Action) {
        let place = match home {
            Home::Initial => Some(message!("diff-initial-actions")),
            Home::Global => Some(message!("diff-global-actions")),
            Home::Common => Some(message!("diff-common-actions")),
            Home::Step(step) => workflow.part(step).and_then(Target::of).map(describe::target),
        };
        self.value("place", place);
        self.value("name", Some(&action.name));
        self.value("view", action.view.as_ref());
        self.value("auto", action.auto.then_some("true"));
        self.value("finish", action.finish.then_some("true"));
        self.meta(&action.meta);
        self.group("restriction", action.restriction.as_ref());
        self.functions("", [&action.validators, &action.pre_functions, &action.post_functions]);
        for (outcome, number) in action.conditional.iter().zip(1..) {
            self.outcome(&format!("conditional result {number}"), Some(outcome));
        }
        self.outcome("result", action.otherwise.as_ref());
    }

    fn outcome(&mut self, name: &str, outcome: Option<&Outcome>) {
        let Some(outcome) = outcome else { return };
        let (dialect, target) = (self.dialect, outcome.target());
        let leads_to = target.map_or_else(|| message!("diff-no-target"), describe::target);
        self.value(&format!("{name}, target"), Some(leads_to));
        let opens_step = matches!(target, Some(Target::Step(_)));
        let owner = outcome.owner.as_deref().map(|owner| dialect.classic_text(owner));
        for (attribute, value) in [
            ("old-status", Some(dialect.old_status(outcome))),
            ("status", if opens_step { Some(dialect.status(outcome)) } else { outcome.status.as_deref() }),
            ("owner", owner.as_deref()),
            ("due-date", outcome.due_date.as_deref()),
            ("display-name", outcome.display_name.as_deref()),
        ] {
            self.value(&format!("{name}, {attribute}"), value);
        }
        self.group(&format!("{name}, conditions"), outcome.conditions.as_ref());
        self.functions(&format!("{name}, "), [&outcome.validators, &outcome.pre_functions, &outcome.post_functions]);
    }

    fn action_order(&mut self, ids: impl Iterator<Item = i32>) {
        self.element.order = Some((message!("diff-order-of-actions"), ids.collect()));
    }

    /// An empty value counts as none.
    fn value(&mut self, name: &str, value: Option<impl Into<Message>>) {
        if let Some(value) = value.map(Into::into).filter(|value| !value.is_empty()) {
            let meaning = Language::English.words(&value);
            self.element.fields.insert(name.to_owned(), Field { label: None, value, meaning });
        }
    }

    fn meta(&mut self, meta: &[Pair]) {
        for pair in meta {
            self.value(&format!("meta {}", pair.name), Some(one_line(&pair.value)));
        }
    }

    fn functions(&mut self, prefix: &str, lists: [&[Call]; 3]) {
        for (name, calls) in ["validator", "pre-function", "post-function"].into_iter().zip(lists) {
            self.calls(&format!("{prefix}{name}"), calls);
        }
    }

    fn calls(&mut self, name: &str, calls: &[Call]) {
        for (call, number) in calls.iter().zip(1..) {
            self.element.fields.insert(format!("{name} {number}"), call_field(call, self.dialect));
        }
    }

    fn group(&mut self, name: &str, group: Option<&Group>) {
        if let Some(group) = group.filter(|group| !group.members.is_empty()) {
            self.element.fields.insert(name.to_owned(), group_field(group, self.dialect));
        }
    }
}

fn group_field(group: &Group, dialect: Dialect) -> Field {
    let member = |member: &Condition| match member {
        Condition::Group(inner) => group_field(inner, dialect),
        Condition::Test(call) => call_field(call, dialect),
    };
    if let [only] = &group.members[..] {
        return member(only);
    }
    let (values, meanings): (Vec<_>, Vec<_>) =
        group.members.iter().map(member).map(|it| (it.value, it.meaning)).unzip();
    let combine = dialect.combine(group);
    let meaning = format!("({})", meanings.join(if combine == Combine::And { " and " } else { " or " }));
    Field { label: None, value: describe::in_brackets(Message::join(values, describe::separator(combine))), meaning }
}

fn call_field(call: &Call, dialect: Dialect) -> Field {
    let call = &*dialect.classic_call(call);
    let meaning = |arg: &Pair| match arg.name.as_str() {
        "script" if call.script().is_some() => script::fingerprint(&arg.value),
        "script" | "class.name" => arg.value.trim().to_owned(),
        _ => arg.value.clone(),
    };
    let args: BTreeMap<&str, String> = call.args.iter().map(|arg| (arg.name.as_str(), meaning(arg))).collect();
    let signature = describe::signature(call);
    let value = match &call.variable {
        _ if call.negate => message!("not-test", test = signature),
        Some(name) => format!("{name} = {signature}").into(),
        None => signature.into(),
    };
    // An alias is known by its name alone.
    let alias = call.name.as_ref().filter(|_| call.class().is_none() && call.script().is_none());
    let meaning = format!("{:?}", (call.negate, &call.variable, &call.kind, alias, args));
    Field { label: None, value, meaning }
}
