//! One problem that a rule found, and the fixes that it offers.

use super::Rule;
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::machine::Event;

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    /// The element to select.
    pub key: Key,
    /// The element to point at in the source, which may be one inside `key`.
    pub at: Key,
    pub message: Message,
    /// What is wrong at the root, where other findings, also of other rules, can follow from the same thing.
    pub cause: Option<Message>,
    pub fixes: Vec<Fix>,
    /// A run that shows the problem. Empty unless the search found it.
    pub run: Vec<Event>,
    /// The pairs of a state and an event, by name, that go wrong in `run`. Empty for a kind that has no states.
    pub cells: Vec<(String, String)>,
    /// Whether the run needs a particular answer from a condition that cannot be evaluated.
    pub depends_on_answers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub label: Message,
    pub change: Change,
    pub(super) trust: Trust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trust {
    /// It takes no decision that is the author's, so `stepweave fix` may apply it.
    Safe,
    Offered,
    /// A guess, which is offered only if a search shows that the design is better with it.
    Untried,
}

impl Finding {
    /// The sentences that follow the title.
    pub fn detail(&self, language: Language) -> String {
        let mut sentences = Vec::from_iter(language.detail(&self.message));
        if self.depends_on_answers {
            sentences.push(language.words(&message!("depends-on-answers")));
        }
        sentences.join(" ")
    }

    /// A problem that may not be real is never an error.
    pub fn depending_on_answers(self) -> Finding {
        Finding { depends_on_answers: true, ..self.at_most(Severity::Warning) }
    }

    pub fn caused_by(self, cause: Message) -> Finding {
        Finding { cause: Some(cause.with_cut_arguments()), ..self }
    }

    pub fn pointing_at(self, at: Key) -> Finding {
        Finding { at, ..self }
    }

    pub fn at_most(self, severity: Severity) -> Finding {
        Finding { severity: self.severity.min(severity), ..self }
    }

    pub fn with_fix(self, label: Message, change: impl Into<Change>) -> Finding {
        self.offering(Trust::Offered, label, change.into())
    }

    /// Offers the fix if there is one.
    pub fn with_optional_fix(self, label: Message, change: Option<impl Into<Change>>) -> Finding {
        if let Some(change) = change { self.with_fix(label, change) } else { self }
    }

    /// A fix that is offered only if a search shows that the design is better with it.
    pub fn with_trial_fix(self, label: Message, change: impl Into<Change>) -> Finding {
        self.offering(Trust::Untried, label, change.into())
    }

    /// A fix that `stepweave fix` may apply without asking.
    pub fn with_safe_fix(self, label: Message, change: impl Into<Change>) -> Finding {
        self.offering(Trust::Safe, label, change.into())
    }

    fn offering(mut self, trust: Trust, label: Message, change: Change) -> Finding {
        self.fixes.push(Fix { label: label.with_cut_arguments(), change, trust });
        self
    }
}

impl Severity {
    /// As programs see it.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

impl Fix {
    pub fn is_safe(&self) -> bool {
        self.trust == Trust::Safe
    }
}
