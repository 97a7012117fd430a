//! Builds a workflow with the edits that the window makes.

use crate::base::key::Key;
use crate::base::message::{Language, Message};
use crate::workflow::approval::{self, Due, Field, FieldKind, NewStep, Operator, Rule, Setting, Switch, Test, Who};
use crate::workflow::{Combine, Edit, Workflow};

pub const TESTED: &str = "the templates are tested";

pub struct Draft {
    pub workflow: Workflow,
    pub language: Language,
    /// The step or countersign that the next one follows.
    last: Option<Key>,
}

impl Draft {
    /// `blank` has one initial action and no steps.
    pub fn new(blank: &Workflow, language: Language) -> Draft {
        Draft { workflow: blank.clone(), language, last: None }
    }

    pub fn edit(&mut self, edit: impl Into<Edit>) {
        self.workflow = edit.into().applied_to(&self.workflow, self.language).expect(TESTED);
    }

    pub fn words(&self, message: &Message) -> String {
        self.language.words(message)
    }

    pub fn group(&self, name: Message) -> Who {
        Who::Group(self.words(&name))
    }

    pub fn field(&mut self, name: &str, label: Message, kind: FieldKind, choices: &[Message]) {
        let (label, choices) = (self.words(&label), choices.iter().map(|choice| self.words(choice)).collect());
        self.edit(approval::Edit::AddField(Field { name: name.into(), label, kind, choices }));
    }

    /// The requester's step, in which all fields are required, and the end that follows it.
    pub fn request(&mut self, name: Message, end: Message) -> (Key, Key) {
        let request = self.append(NewStep::Approval, name);
        let route = self.workflow.approvals().task(request).and_then(|task| task.routes.last());
        let key = route.and_then(|route| route.to).expect(TESTED);
        self.edit(Edit::Rename { key, name: end });
        self.edit(approval::Edit::Withdraw(Some(Who::Requester)));
        (request, key)
    }

    pub fn approval(&mut self, name: Message, who: Who, days: u32) -> Key {
        let step = self.append(NewStep::Approval, name);
        self.assign(step, who, days);
        step
    }

    pub fn automatic(&mut self, name: Message) -> Key {
        self.append(NewStep::Automatic, name)
    }

    /// Takes each signer's step and group, and gives the countersign and its signers.
    pub fn countersign<const N: usize>(&mut self, signers: [(Message, Message); N], days: u32) -> (Key, [Key; N]) {
        let (key, keys) = (Key::fresh(), [(); N].map(|()| Key::fresh()));
        self.edit(approval::Edit::InsertCountersign { wire: self.wire_from(self.last), key, signers: keys.into() });
        for (key, (name, group)) in keys.into_iter().zip(signers) {
            self.edit(Edit::Rename { key, name });
            self.assign(key, self.group(group), days);
        }
        self.last = Some(key);
        (key, keys)
    }

    pub fn set(&mut self, step: Key, setting: Setting) {
        self.edit(approval::Edit::Set { steps: vec![step], setting });
    }

    pub fn switch_on(&mut self, step: Key, switches: &[Switch]) {
        for switch in switches {
            self.set(step, Setting::Switch(*switch, true));
        }
    }

    /// A case goes from `node` to the next only if one of the tests holds, and otherwise skips to `otherwise`.
    pub fn onward_if(&mut self, node: Key, tests: &[(&str, Operator, &str)], otherwise: Key) {
        let wire = self.wire_from(Some(node));
        let combine = if tests.len() > 1 { Combine::Or } else { Combine::And };
        let tests =
            tests.iter().map(|&(field, operator, value)| Test { field: field.into(), operator, value: value.into() });
        self.edit(approval::Edit::InsertCondition {
            wire,
            key: Key::fresh(),
            rule: Rule { combine, tests: tests.collect() },
        });
        self.edit(Edit::Connect { outcome: wire, to: Some(otherwise) });
    }

    fn append(&mut self, kind: NewStep, name: Message) -> Key {
        let key = Key::fresh();
        self.edit(approval::Edit::InsertStep { wire: self.wire_from(self.last), key, kind, name });
        self.last = Some(key);
        key
    }

    fn assign(&mut self, step: Key, who: Who, days: u32) {
        self.set(step, Setting::Who(who));
        self.set(step, Setting::Due(Some(Due::new(days, 0))));
    }

    /// The unconditional result of a step, a countersign, or else the start.
    fn wire_from(&self, node: Option<Key>) -> Key {
        let wire = match node {
            Some(node) => {
                self.workflow.approvals().task(node).and_then(|task| task.routes.last()).map(|route| route.key)
            }
            None => self.workflow.initial_actions[0].otherwise.as_ref().map(|outcome| outcome.key),
        };
        wire.expect(TESTED)
    }
}
