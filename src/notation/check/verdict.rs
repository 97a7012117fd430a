//! What a search may claim: how far it got, and what it assumed.

use super::{Check, Finding, Rule, Severity};
use crate::base::key::Key;
use crate::base::message::{Message, counted, message};
use crate::machine::search::{Limit, MEMORY_LIMIT};
use crate::workflow::builtin::leaves_case_alone;
use crate::workflow::engine::{CallCode, CallIndex, Code, Guard, Program};
use crate::workflow::explore::Exploration;

/// Of the code that an assumption names, in characters.
const MAX_CODE_LENGTH: usize = 60;
/// Assumptions that the verdict's sentence names. The rest are counted.
const MAX_NAMED: usize = 4;

pub static NOT_PROVED: Rule = Rule {
    name: "not-proved",
    severity: Severity::Warning,
    finds: "The search stopped at a limit before it had seen every run. Names the limit, and what in the design made the search large.",
    why: "A run that was not explored may go wrong, so nothing can be called free of problems.",
    repair: "Mend the other findings first, since faults multiply the runs. Then simplify the part that is named, or raise --max-states.",
    check: Check::Search,
};

/// How far a search got.
#[derive(Clone)]
pub struct SearchStats {
    pub states: usize,
    pub limit: Option<Limit>,
    /// Some run was followed no further than a fault.
    pub is_cut: bool,
    /// What it took for granted about code that it cannot evaluate. Each reads on from "assuming that".
    pub assumptions: Vec<Message>,
}

impl SearchStats {
    pub fn new(states: usize, limit: Option<Limit>) -> SearchStats {
        SearchStats { states, limit, is_cut: false, assumptions: Vec::new() }
    }

    /// The verdict, as one sentence.
    pub fn message(&self) -> Message {
        if let Some(cause) = self.cause() {
            return message!("search-stopped", cause = cause);
        }
        let states = counted(self.states, "state");
        if self.is_cut {
            return message!("search-to-faults", states = states);
        }
        let unnamed = self.assumptions.len().saturating_sub(MAX_NAMED);
        let named = self.assumptions.iter().take(MAX_NAMED).map(Message::title);
        let all = named.chain((unnamed > 0).then(|| message!("assumed-more", count = unnamed)));
        match all.reduce(|first, next| message!("list-of-assumptions", first = first, next = next)) {
            Some(list) => Message { id: "search-assuming", args: vec![("states", states), ("assumptions", list)] },
            None => message!("search-complete", states = states),
        }
    }

    /// `growth` says what made the search large.
    pub(super) fn not_proved(&self, growth: Option<Message>) -> Option<Finding> {
        let growth = growth.map(|growth| growth.title()).unwrap_or_default();
        let args = vec![("cause", self.cause()?), ("growth", growth)];
        Some(NOT_PROVED.at(Key::DOCUMENT, Message { id: "not-proved", args }))
    }

    fn cause(&self) -> Option<String> {
        let states = self.states;
        Some(match self.limit? {
            Limit::States(max) => message!("stopped-at-states", states = max),
            Limit::Memory => message!("stopped-at-memory", states = states, megabytes = MEMORY_LIMIT >> 20),
            Limit::Work | Limit::Cancelled => message!("stopped-at-work", states = states),
            Limit::Unbounded => message!("stopped-at-pile").into(),
            Limit::Undecided => message!("stopped-undecided").into(),
        })
    }
}

/// What a search of a workflow took for granted: conditions first, since verdicts depend most on those.
pub(super) fn assumptions(program: &Program, runs: &Exploration) -> Vec<Message> {
    let conditions: Vec<CallIndex> =
        program.guards().flat_map(Guard::calls).filter(|it| runs.assumed.contains(it)).collect();
    let validators: Vec<CallIndex> = program.validators().filter(|call| runs.assumed.contains(call)).collect();
    let is_function = |call: &&CallIndex| {
        !conditions.contains(call) && !validators.contains(call) && !leaves_case_alone(&program.calls[**call].signature)
    };
    let functions = runs.assumed.iter().filter(is_function).copied().collect();
    let mut all = Vec::new();
    for (id, calls) in [
        ("assumed-condition", conditions.clone()),
        ("assumed-validator", validators.clone()),
        ("assumed-function", functions),
    ] {
        for summary in calls.into_iter().map(|call| without_comments(&program.calls[call])) {
            let ellipsis = if summary.chars().count() > MAX_CODE_LENGTH { "…" } else { "" };
            let assumption = message!(id, code = format!("{summary:.MAX_CODE_LENGTH$}{ellipsis}"));
            if !all.contains(&assumption) {
                all.push(assumption);
            }
        }
    }
    all
}

fn without_comments(call: &CallCode) -> String {
    let Code::Script { source, .. } = &call.code else { return call.summary.clone() };
    source
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .collect::<Vec<_>>()
        .join(" ")
}
