//! What a check says.

use super::{RuleContext, saga_rules};
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::notation::Design;
use crate::machine::Event;
use crate::workflow::Edit;
use crate::workflow::explore::Counterexample;

#[derive(Debug)]
pub struct Rule {
    /// Public, and never changed.
    pub name: &'static str,
    pub severity: Severity,
    pub(super) finds: &'static str,
    pub(super) why: &'static str,
    pub(super) repair: &'static str,
    pub(super) check: Check,
}

impl Rule {
    /// What it finds, why that matters, and how to mend it.
    pub fn about(&self) -> [String; 3] {
        let (id, language) = (format!("rule-{}", self.name), Language::current());
        let parts = [(None, self.finds), (Some("why"), self.why), (Some("mend"), self.repair)];
        parts.map(|(part, english)| language.translation(&id, part).unwrap_or_else(|| english.to_owned()))
    }
}

#[derive(Debug)]
pub(super) enum Check {
    Workflow(fn(&RuleContext<'_>) -> Vec<Finding>),
    Saga(fn(&saga_rules::RuleContext<'_>) -> Vec<Finding>),
    /// Reported from how the search ended, for either kind.
    Search,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    /// The element to select.
    pub key: Key,
    /// The element to point at in the source, which may be one inside `key`.
    pub at: Key,
    pub message: Message,
    pub fixes: Vec<Fix>,
    /// A run that shows it. Empty unless it is about one.
    pub run: Vec<Event>,
    /// It happens only if a condition that cannot be evaluated says so.
    pub depends_on_answers: bool,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub label: Message,
    pub change: Change,
    pub(super) trust: Trust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trust {
    /// It takes no decision that is the author's, so it may be applied with nobody looking.
    Safe,
    Offered,
    /// A guess, which is offered only if the design proves better with it.
    Untried,
}

impl Fix {
    pub fn is_safe(&self) -> bool {
        self.trust == Trust::Safe
    }
}

#[derive(Clone, Debug)]
pub enum Change {
    Edit(Box<Edit>),
    Saga(Box<crate::saga::Edit>),
    /// Repair the source text, leaving the model as it is.
    RepairSource,
}

/// A fact about the source that the model does not show. Readers supply these, so that rules never see a format.
#[derive(Clone, Debug)]
pub struct SourceDiagnostic {
    pub key: Key,
    pub at: Key,
    pub fix_kind: FixKind,
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixKind {
    /// A matter of spelling, which mending the source puts right.
    Respell,
    /// A real fault, which mending the source puts right.
    Repair,
    /// Right for its own dialect. Export converts it.
    Export,
    /// Only the author can put it right.
    None,
}

impl Change {
    /// Why it is not allowed, if it is not.
    pub fn refusal(&self, design: &Design) -> Option<String> {
        match (self, design) {
            (Change::Edit(edit), Design::Workflow(workflow)) => {
                edit.applied_to(workflow).err().map(|error| error.to_string())
            }
            (Change::Saga(edit), Design::Saga(saga)) => edit.applied_to(saga).err().map(|error| error.to_string()),
            _ => None,
        }
    }

    /// Both as one edit.
    pub fn and(self, next: Change) -> Change {
        match (self, next) {
            (Change::Edit(first), Change::Edit(next)) => Edit::All(vec![*first, *next]).into(),
            (Change::Saga(first), Change::Saga(next)) => crate::saga::Edit::All(vec![*first, *next]).into(),
            (first, _) => first,
        }
    }
}

impl From<Edit> for Change {
    fn from(edit: Edit) -> Change {
        Change::Edit(Box::new(edit))
    }
}

impl From<&Edit> for Change {
    fn from(edit: &Edit) -> Change {
        edit.clone().into()
    }
}

impl From<crate::saga::Edit> for Change {
    fn from(edit: crate::saga::Edit) -> Change {
        Change::Saga(Box::new(edit))
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

impl Rule {
    pub(super) fn at(&'static self, key: Key, message: Message) -> Finding {
        Finding {
            rule: self,
            severity: self.severity,
            key,
            at: key,
            message,
            fixes: Vec::new(),
            run: Vec::new(),
            depends_on_answers: false,
        }
    }

    pub(super) fn shown_by(&'static self, counterexample: &Counterexample, key: Key, message: Message) -> Finding {
        self.at(key, message).with_run(counterexample.run.iter().cloned().map(Event::Workflow), counterexample.is_sure)
    }
}

impl Finding {
    /// All that there is to say after the title.
    pub fn detail(&self) -> String {
        let condition = self.depends_on_answers.then(|| message!("depends-on-answers").title());
        self.message.detail().into_iter().chain(condition).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn with_run(self, run: impl Iterator<Item = Event>, is_sure: bool) -> Finding {
        Finding { run: run.collect(), depends_on_answers: !is_sure, ..self }.at_most(if is_sure {
            Severity::Error
        } else {
            Severity::Warning
        })
    }

    pub(super) fn pointing_at(self, at: Key) -> Finding {
        Finding { at, ..self }
    }

    pub(super) fn at_most(self, severity: Severity) -> Finding {
        Finding { severity: self.severity.min(severity), ..self }
    }

    pub(super) fn with_fix(mut self, label: Message, edit: impl Into<Change>) -> Finding {
        self.fixes.push(Fix { label, change: edit.into(), trust: Trust::Offered });
        self
    }

    pub(super) fn with_trial_fix(mut self, label: Message, edit: Edit) -> Finding {
        self.fixes.push(Fix { label, change: edit.into(), trust: Trust::Untried });
        self
    }

    pub(super) fn with_safe_fix(mut self, label: Message, change: Change) -> Finding {
        self.fixes.push(Fix { label, change, trust: Trust::Safe });
        self
    }
}
