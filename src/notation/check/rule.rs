//! A rule's name and explanation. The function that applies it stands beside it, in its kind's `rules/`.

use super::{Finding, Severity};
use crate::base::diagnostic::SourceDiagnostic;
use crate::base::key::Key;
use crate::base::message::{Language, Message};
use crate::machine::search::Counterexample;
use crate::machine::{AnyEvent, Event};

#[derive(Debug)]
pub struct Rule {
    /// Stored in files and read by programs, so it never changes.
    pub name: &'static str,
    /// The highest that its findings can have.
    pub severity: Severity,
    pub finds: &'static str,
    pub why: &'static str,
    pub repair: &'static str,
}

/// The one rule that all kinds share. It cannot be switched off, since the report would then claim a proof.
pub static NOT_PROVED: Rule = Rule {
    name: "not-proved",
    severity: Severity::Warning,
    finds: "The search stopped at a limit before it had seen every run. Names the limit, and what in the design made the search large.",
    why: "A run that was not explored may go wrong, so nothing can be called free of problems.",
    repair: "Mend the other findings first, since faults multiply the runs. Then simplify the part that is named, or raise --max-states.",
};

impl Rule {
    /// `finds`, `why` and `repair`. Their translations are in `assets/locales/*/rules.ftl`.
    pub fn about(&self, language: Language) -> [String; 3] {
        let id = format!("rule-{}", self.name);
        [(None, self.finds), (Some("why"), self.why), (Some("repair"), self.repair)]
            .map(|(attribute, english)| language.translation(&id, attribute).unwrap_or_else(|| english.to_owned()))
    }

    pub fn at(&'static self, key: Key, message: Message) -> Finding {
        Finding {
            rule: self,
            severity: self.severity,
            key,
            at: key,
            message: message.with_cut_arguments(),
            cause: None,
            fixes: Vec::new(),
            run: Vec::new(),
            cells: Vec::new(),
            depends_on_answers: false,
        }
    }

    /// A finding with the run that shows it.
    pub fn shown_by<F, E: AnyEvent + Clone>(
        &'static self,
        counterexample: &Counterexample<F, E>,
        key: Key,
        message: Message,
    ) -> Finding {
        let run = counterexample.run.iter().cloned().map(Event::new).collect();
        let finding = Finding { run, ..self.at(key, message) };
        if counterexample.is_sure { finding } else { finding.depending_on_answers() }
    }

    /// A reader's diagnostic, as a finding of this rule.
    pub fn reporting(&'static self, diagnostic: &SourceDiagnostic) -> Finding {
        self.at(diagnostic.key, diagnostic.message.clone()).pointing_at(diagnostic.at)
    }
}
