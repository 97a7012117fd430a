//! Every change to an approval, as a value.

mod declarations;
mod settings;
mod structure;

use super::write::Rewrite;
use super::{Due, Field, Rule, SendBack, Signing, Switch, Usage, Who, upkeep};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::workflow::{self, EditError, Workflow};

/// An edit that adds something carries the new key. A `wire` is the key of a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// A countersign stands for its signers. Of several steps, those that the setting does not apply to are skipped.
    Set {
        steps: Vec<Key>,
        setting: Setting,
    },
    /// Lets a role take one action, or no longer. `Who::Anyone` lifts the restriction, or puts that of the step back.
    Allow {
        action: Key,
        who: Who,
        allowed: bool,
    },
    /// Who can end the case at any step.
    Withdraw(Option<Who>),
    /// The field is required in the requester's first step, if there is one.
    AddField(Field),
    SetField {
        name: String,
        field: Field,
    },
    RemoveField(String),
    /// Declares a role, or changes `old` wherever it is used.
    SetRole {
        old: Option<Who>,
        who: Who,
        label: String,
    },
    RemoveRole(Who),
    /// An empty name gets a default. The first step after the start is the requester's.
    InsertStep {
        wire: Key,
        key: Key,
        kind: NewStep,
        name: Message,
    },
    InsertCountersign {
        wire: Key,
        key: Key,
        signers: Vec<Key>,
    },
    /// A conditional result, tried before `wire`, that leads to the same place.
    InsertCondition {
        wire: Key,
        key: Key,
        rule: Rule,
    },
    SetRule {
        route: Key,
        rule: Rule,
    },
    AddSigner {
        countersign: Key,
        key: Key,
    },
    MoveSigner {
        signer: Key,
        later: bool,
    },
    SetSigning {
        countersign: Key,
        signing: Signing,
    },
    /// A step, a signer or a whole countersign. What led there goes on to what followed.
    Remove(Key),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// Also restricts the step's actions to them.
    Who(Who),
    Restricted(bool),
    NeverRequester(bool),
    Automatic(bool),
    Due(Option<Due>),
    /// `None` takes the field out of the step.
    Field {
        name: String,
        usage: Option<Usage>,
    },
    Switch(Switch, bool),
    SendBacks(Vec<SendBack>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewStep {
    Approval,
    Automatic,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NotANumber(String),
    NotADate(String),
    NoSuchField(String),
    NoSuchTest(String),
    EmptyRule,
    NoLabel,
    BadName(String),
    NameTaken(String),
    /// With the field's label, and a step that needs it.
    FieldInUse(String, Message),
    RoleInUse(Message),
    NotAPersonField(String),
    BadPerson(String),
    NobodyLeft,
    OnlyAsOwner(Message),
    FixedAction(Message),
    NotForStep(Message),
    NeedsApproval(Message),
    NothingEarlier(Message),
    SignerMustApprove,
    GeneratedWire,
}

impl ToMessage for Refusal {
    fn to_message(&self) -> Message {
        match self {
            Refusal::NotANumber(value) => message!("approval-not-a-number", value = value),
            Refusal::NotADate(value) => message!("approval-not-a-date", value = value),
            Refusal::NoSuchField(field) => message!("approval-no-such-field", field = field),
            Refusal::NoSuchTest(field) => message!("approval-no-such-test", field = field),
            Refusal::EmptyRule => message!("approval-empty-rule"),
            Refusal::NoLabel => message!("approval-no-label"),
            Refusal::BadName(name) => message!("approval-bad-name", name = name),
            Refusal::NameTaken(name) => message!("approval-name-taken", name = name),
            Refusal::FieldInUse(field, step) => message!("approval-field-in-use", field = field, step = step),
            Refusal::RoleInUse(role) => message!("approval-role-in-use", role = role),
            Refusal::NotAPersonField(field) => message!("approval-not-a-person-field", field = field),
            Refusal::BadPerson(name) => message!("approval-bad-person", name = name),
            Refusal::NobodyLeft => message!("approval-nobody-left"),
            Refusal::OnlyAsOwner(role) => message!("approval-only-as-owner", role = role),
            Refusal::FixedAction(action) => message!("approval-fixed-action", action = action),
            Refusal::NotForStep(step) => message!("approval-not-for-step", step = step),
            Refusal::NeedsApproval(step) => message!("approval-needs-approval", step = step),
            Refusal::NothingEarlier(step) => message!("approval-nothing-earlier", step = step),
            Refusal::SignerMustApprove => message!("approval-signer-must-approve"),
            Refusal::GeneratedWire => message!("approval-generated-wire"),
        }
    }
}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> EditError {
        EditError::Approval(refusal)
    }
}

impl From<Edit> for workflow::Edit {
    fn from(edit: Edit) -> workflow::Edit {
        workflow::Edit::Approval(Box::new(edit))
    }
}

impl From<Edit> for Change {
    fn from(edit: Edit) -> Change {
        workflow::Edit::from(edit).into()
    }
}

impl Edit {
    pub(in crate::workflow) fn apply(&self, workflow: &mut Workflow, language: Language) -> Result<(), EditError> {
        let editor = &mut Editor { workflow, language };
        match self {
            Edit::Set { steps, setting } => editor.set(steps, setting),
            Edit::Allow { action, who, allowed } => editor.allow(*action, who, *allowed),
            Edit::Withdraw(who) => editor.set_withdraw(who.as_ref()),
            Edit::AddField(field) => editor.add_field(field),
            Edit::SetField { name, field } => editor.set_field(name, field),
            Edit::RemoveField(name) => editor.remove_field(name),
            Edit::SetRole { old, who, label } => editor.set_role(old.as_ref(), who, label),
            Edit::RemoveRole(who) => editor.remove_role(who),
            Edit::InsertStep { wire, key, kind, name } => editor.insert_step(*wire, *key, *kind, name),
            Edit::InsertCountersign { wire, key, signers } => editor.insert_countersign(*wire, *key, signers),
            Edit::InsertCondition { wire, key, rule } => editor.insert_condition(*wire, *key, rule),
            Edit::SetRule { route, rule } => editor.set_rule(*route, rule),
            Edit::AddSigner { countersign, key } => editor.add_signer(*countersign, *key),
            Edit::MoveSigner { signer, later } => editor.move_signer(*signer, *later),
            Edit::SetSigning { countersign, signing } => editor.set_signing(*countersign, *signing),
            Edit::Remove(key) => editor.remove(*key),
        }
    }
}

/// Carries out one edit, as plain edits for the structure and changes to the reading for the rest.
struct Editor<'a> {
    workflow: &'a mut Workflow,
    language: Language,
}

impl Editor<'_> {
    /// Joins are brought up to date when the whole edit is done.
    fn plain(&mut self, edits: Vec<workflow::Edit>) -> Result<(), EditError> {
        let mut changed = self.workflow.clone();
        workflow::Edit::All(edits).apply(&mut changed, self.language)?;
        upkeep(self.workflow, &mut changed, self.language)?;
        *self.workflow = changed;
        Ok(())
    }

    /// Writes what `change` makes of the reading. It may change the model's meta and its author's own parts too.
    fn change(
        &mut self,
        change: impl FnOnce(&mut Rewrite<'_>, &mut Workflow) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let mut changed = self.workflow.clone();
        let mut rewrite = Rewrite::requested(self.workflow);
        change(&mut rewrite, &mut changed)?;
        rewrite.write(&mut changed, self.language)?;
        *self.workflow = changed;
        Ok(())
    }
}
