//! A workflow in the form that runs: flat tables, with indexes in place of ids.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Tally;
use super::case::{Symbol, Symbols};
use crate::base::key::Key;
use crate::base::message::Message;
use crate::script::{Script, SyntaxError};
use crate::workflow::builtin::{Builtin, Scope};

pub type StepIndex = usize;
pub type ActionIndex = usize;
pub type OutcomeIndex = usize;
pub type SplitIndex = usize;
pub type JoinIndex = usize;
pub type CallIndex = usize;

pub type Parsed = Rc<Result<Script, SyntaxError>>;

#[derive(Debug, Default)]
pub struct Program {
    pub steps: Vec<StepCode>,
    pub actions: Vec<ActionCode>,
    pub outcomes: Vec<OutcomeCode>,
    pub splits: Vec<SplitCode>,
    pub joins: Vec<JoinCode>,
    pub calls: Vec<CallCode>,
    pub initial_actions: Vec<ActionIndex>,
    pub global_actions: Vec<ActionIndex>,
    pub global_conditions: Option<Guard>,
    pub registers: Vec<(Rc<str>, CallIndex)>,
    /// By id.
    pub triggers: Vec<(i32, CallIndex)>,
    pub step_by_id: FxHashMap<i32, StepIndex>,
    pub has_automatic_actions: bool,
    /// False for Jira, where a step without actions does not end the case.
    pub finishes_implicitly: bool,
    /// Whether any script asks a record who closed it.
    pub reads_record_callers: bool,
    pub symbols: Symbols,
    /// Scripts by their text once `${…}` is filled in.
    pub(super) parsed: RefCell<FxHashMap<Rc<str>, Parsed>>,
}

#[derive(Debug, Default)]
pub struct StepCode {
    pub key: Key,
    pub id: i32,
    pub name: Message,
    pub pre_functions: Vec<CallIndex>,
    pub post_functions: Vec<CallIndex>,
    /// Its own, then its common ones.
    pub actions: Vec<ActionIndex>,
    /// The joins that any of its results names.
    pub feeds: Vec<JoinIndex>,
    pub permissions: Vec<(String, Option<Guard>)>,
}

#[derive(Debug)]
pub struct ActionCode {
    pub key: Key,
    pub id: i32,
    pub name: Message,
    pub auto: bool,
    pub finish: bool,
    pub restriction: Option<Guard>,
    pub validators: Vec<CallIndex>,
    pub pre_functions: Vec<CallIndex>,
    pub conditional: Vec<OutcomeIndex>,
    pub otherwise: Option<OutcomeIndex>,
    pub post_functions: Vec<CallIndex>,
}

#[derive(Debug)]
pub struct OutcomeCode {
    pub key: Key,
    pub conditions: Option<Guard>,
    pub destination: Destination,
    pub old_status: Text,
    pub status: Text,
    pub owner: Text,
    pub due_date: Option<Text>,
    pub validators: Vec<CallIndex>,
    pub pre_functions: Vec<CallIndex>,
    pub post_functions: Vec<CallIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Step(StepIndex),
    SameStep,
    Split(SplitIndex),
    Join(JoinIndex),
    /// An id space, and an id that no element has.
    Missing(&'static str, i32),
    Nowhere,
}

#[derive(Debug)]
pub struct SplitCode {
    pub key: Key,
    pub id: i32,
    pub branches: Vec<OutcomeIndex>,
}

#[derive(Debug)]
pub struct JoinCode {
    pub key: Key,
    pub id: i32,
    pub conditions: Option<Guard>,
    /// The same conditions as a count, if that is all they are.
    pub tally: Option<Tally>,
    pub outcome: Option<OutcomeIndex>,
    pub feeders: Vec<StepIndex>,
}

#[derive(Debug)]
pub enum Guard {
    All(Vec<Guard>),
    Any(Vec<Guard>),
    Test { call: CallIndex, negate: bool },
}

/// An attribute or an arg, which may hold `${…}`.
#[derive(Clone, Debug)]
pub struct Text {
    /// As written.
    pub literal: Symbol,
    pub template: Option<Rc<str>>,
}

#[derive(Debug)]
pub struct CallCode {
    /// A short description to show.
    pub summary: Message,
    /// Identifies the call in a scenario's answers.
    pub signature: String,
    pub code: Code,
}

#[derive(Debug)]
pub enum Code {
    /// `subject` is the status or the group.
    Builtin { kind: Builtin, step: Option<Text>, subject: Option<Text> },
    /// `parsed` has `${…}` as values. A script with a `template` is parsed again once that is filled in.
    Script { parsed: Parsed, template: Option<Rc<str>>, source: Rc<str> },
    /// The application's own code, which cannot be run.
    Opaque,
    /// Its class or its script was left out.
    Missing,
}

impl Program {
    pub fn guards(&self) -> impl Iterator<Item = &Guard> {
        let of_parts =
            self.actions.iter().map(|it| &it.restriction).chain(self.outcomes.iter().map(|it| &it.conditions));
        of_parts.chain(self.joins.iter().map(|it| &it.conditions)).chain([&self.global_conditions]).flatten()
    }

    pub fn validators(&self) -> impl Iterator<Item = CallIndex> {
        let of_actions = self.actions.iter().flat_map(|it| &it.validators);
        of_actions.chain(self.outcomes.iter().flat_map(|it| &it.validators)).copied()
    }

    pub fn actions_of(&self, step: StepIndex) -> impl Iterator<Item = &ActionCode> {
        self.steps[step].actions.iter().map(|action| &self.actions[*action])
    }

    #[inline]
    pub fn is_end_step(&self, step: StepIndex) -> bool {
        self.steps[step].actions.is_empty()
    }

    /// The step that a `stepId` arg names.
    pub fn step_named_by(&self, id: &Text) -> Option<StepIndex> {
        let Scope::Step(id) = Scope::parse(Some(&self.symbols.text(id.literal))) else { return None };
        self.step_by_id.get(&id).copied()
    }

    /// The result that closes the acting record. On the way into a split, that is the split's first.
    pub fn closing(&self, outcome: OutcomeIndex) -> OutcomeIndex {
        match self.outcomes[outcome].destination {
            Destination::Split(split) => self.splits[split].branches.first().copied().unwrap_or(outcome),
            _ => outcome,
        }
    }

    /// Whether a join asks this. Its answer changes as branches arrive, so it must not be remembered.
    pub fn is_asked_by_join(&self, question: &str) -> bool {
        let mut calls = self.joins.iter().flat_map(|join| &join.conditions).flat_map(Guard::calls);
        calls.any(|call| self.calls[call].signature == question)
    }

    /// False if there is no end step and no action that finishes, so that cases end by coming to rest.
    pub fn can_end(&self) -> bool {
        self.steps.iter().any(|step| step.actions.is_empty()) || self.actions.iter().any(|action| action.finish)
    }
}

impl OutcomeCode {
    /// Its validators and functions.
    pub fn calls(&self) -> impl Iterator<Item = CallIndex> {
        self.validators.iter().chain(&self.pre_functions).chain(&self.post_functions).copied()
    }
}

impl ActionCode {
    /// Its validators and functions, without those of its results.
    pub fn calls(&self) -> impl Iterator<Item = CallIndex> {
        self.validators.iter().chain(&self.pre_functions).chain(&self.post_functions).copied()
    }

    pub fn outcomes(&self) -> impl Iterator<Item = OutcomeIndex> {
        self.conditional.iter().copied().chain(self.otherwise)
    }
}

impl Guard {
    /// The conditions that must all hold.
    pub fn conjuncts(&self) -> Vec<&Guard> {
        match self {
            Guard::Any(members) if members.len() > 1 => vec![self],
            Guard::All(members) | Guard::Any(members) => members.iter().flat_map(Guard::conjuncts).collect(),
            Guard::Test { .. } => vec![self],
        }
    }

    pub fn calls(&self) -> Vec<CallIndex> {
        match self {
            Guard::All(members) | Guard::Any(members) => members.iter().flat_map(Guard::calls).collect(),
            Guard::Test { call, .. } => vec![*call],
        }
    }
}

impl CallCode {
    /// The summary, with the user's own code cut to `max` characters.
    pub fn short_summary(&self, max: usize) -> Message {
        match &self.summary {
            Message::Text(code) => format!("{code:.max$}").into(),
            summary => summary.clone().cut(max),
        }
    }

    pub fn script(&self) -> Option<&Script> {
        match &self.code {
            Code::Script { parsed, .. } => parsed.as_ref().as_ref().ok(),
            _ => None,
        }
    }
}
