//! A run in the words of the process's owner: roles, fields and rules, and no statuses or generated names.

use super::{Offer, SimulatedCase, Simulator, clock, explain, form};
use crate::base::message::{Message, message};
use crate::machine::session::Transition;
use crate::script::Value;
use crate::workflow::approval::{self, REQUESTER, TaskKind, When};
use crate::workflow::builtin::Builtin;
use crate::workflow::engine::{CallIndex, Code, OutcomeIndex, Record, StepIndex, TraceEvent};

impl Simulator {
    pub(super) fn plain_transition(&self, trace: &[TraceEvent], actor: Message) -> Transition {
        let program = &self.program;
        let (mut title, mut details) = (Message::default(), Vec::<Message>::new());
        let (mut acting, mut tests) = (None, Vec::new());
        for event in trace {
            match event {
                TraceEvent::Acting { action, step } => {
                    let name = program.actions[*action].name.clone();
                    title = match step {
                        Some(step) if self.is_unattended(*step) => program.steps[*step].name.clone(),
                        Some(step) => name + " · " + program.steps[*step].name.clone(),
                        None => name,
                    };
                    acting = *step;
                    tests.clear();
                }
                TraceEvent::Tested { call, .. } if self.is_generated(*call) => {}
                TraceEvent::Tested { .. } => tests.extend(explain::test(program, event)),
                TraceEvent::Rejected(outcome) | TraceEvent::Chose(outcome) => {
                    let tests = Message::join(tests.drain(..), ", ");
                    if program.outcomes[*outcome].conditions.is_some() {
                        let holds = matches!(event, TraceEvent::Chose(_));
                        details.push(self.rule_verdict(acting, *outcome, holds).unwrap_or(tests));
                    }
                }
                TraceEvent::Arrived { fired: false, .. } => details.push(message!("trace-waits-for-others")),
                TraceEvent::Arrived { .. } | TraceEvent::Split(_) => {}
                TraceEvent::Entered { record, .. } => details.push(self.arrival(record)),
                TraceEvent::Due(delay) => {
                    let due = message!("due-in", span = clock::span(*delay));
                    let arrival = details.pop().filter(|arrival| !arrival.is_empty());
                    details.push(arrival.map_or_else(Message::default, |arrival| arrival + ", " + due));
                }
                TraceEvent::Stored { name, value } => {
                    details.extend(
                        self.plain_datum(name, value)
                            .map(|(name, value)| message!("trace-field", name = name, value = value)),
                    );
                }
                TraceEvent::Skipped(call) => {
                    details.push(message!("skipped", functions = program.calls[*call].summary))
                }
                TraceEvent::Triggered(id) => title = message!("trigger-numbered", id = id),
                TraceEvent::Repeated(_) => details.push(message!("trace-repeated")),
                TraceEvent::Completed { .. } => details.push(message!("trace-complete")),
            }
        }
        details.retain(|line| !line.is_empty());
        Transition { title, actor, details }
    }

    /// Why an action is or is not available. With `is_plain`, by who may take it, if nothing else decides.
    pub(super) fn availability(&self, offer: &Offer, case: &SimulatedCase, is_plain: bool) -> Message {
        let Some(action) = self.task_action(offer).filter(|action| is_plain && !action.has_other_conditions) else {
            return explain::availability(&self.program, offer);
        };
        let roles = Message::join(action.by.iter().map(|who| self.approvals().who_words(who)), ", ");
        let record = case.case.current.iter().find(|record| Some(record.step) == offer.step);
        let is_owner_test =
            |call: &CallIndex| matches!(self.program.calls[*call].code, Code::Builtin { kind: Builtin::IsOwner, .. });
        let is_caller_test = |call: &CallIndex| {
            let call = &self.program.calls[*call];
            matches!(call.code, Code::Builtin { kind: Builtin::InGroup, .. }) || call.signature.contains("getCaller")
        };
        let failed: Vec<CallIndex> = failed_tests(offer).map(|(call, _)| call).collect();
        let owner = record.and_then(|record| self.owner(record)).filter(|_| failed.iter().any(is_owner_test));
        match (&offer.available, owner) {
            (Err(_), _) => explain::availability(&self.program, offer),
            (Ok(true), _) => message!("available-to-caller"),
            _ if self.bars_requester(offer) => message!("unavailable-to-requester"),
            (_, Some(owner)) => message!("unavailable-with-owner", owner = owner),
            _ if !roles.is_empty() && failed.last().is_some_and(is_caller_test) => {
                message!("unavailable-for-roles", roles = roles)
            }
            _ if failed.last().is_some_and(is_owner_test) => message!("unavailable-no-owner"),
            _ => message!("unavailable-at-this-point"),
        }
    }

    /// Whether "never the person who submitted it" is what stops the caller.
    pub(super) fn bars_requester(&self, offer: &Offer) -> bool {
        let names_requester = |call: CallIndex| self.program.calls[call].signature.split('"').any(|it| it == REQUESTER);
        failed_tests(offer).last().is_some_and(|(call, is_negated)| is_negated && names_requester(call))
    }

    /// The case data, with the fields first. With `is_plain`, by their labels and without our own bookkeeping.
    pub fn case_data(&self, case: &SimulatedCase, is_plain: bool) -> Vec<(Message, Message)> {
        let symbols = &self.program.symbols;
        let mut data: Vec<_> = case.case.data.iter().map(|(name, value)| (symbols.text(*name), value)).collect();
        let place =
            |name: &str| self.approvals().fields.iter().position(|field| field.name == name).unwrap_or(usize::MAX);
        data.sort_by_key(|(name, _)| (place(name), name.clone()));
        let row = |(name, value): (std::rc::Rc<str>, &Value)| {
            if is_plain { self.plain_datum(&name, value) } else { Some(((&*name).into(), value.shown().into())) }
        };
        data.into_iter().filter_map(row).collect()
    }

    /// Its label and its value. `None` if it is our own bookkeeping.
    pub(super) fn plain_datum(&self, name: &str, value: &Value) -> Option<(Message, Message)> {
        let label = match self.approvals().field(name) {
            Some(field) => Message::from(&field.label),
            None if name == REQUESTER => message!("approval-requester"),
            None if approval::is_internal(name) => return None,
            None => name.into(),
        };
        Some((label, form::in_words(value)))
    }

    /// Empty for a countersign's decision step, which its owner never sees.
    fn arrival(&self, record: &Record) -> Message {
        if self.task(record.step).is_some_and(|task| task.kind == TaskKind::Decision) {
            return Message::default();
        }
        let (step, holder) = (Message::from("→ ") + self.program.steps[record.step].name.clone(), self.holder(record));
        if holder.is_empty() { step } else { step + ", " + holder }
    }

    /// `None` unless the result's conditions are tests of fields.
    fn rule_verdict(&self, step: Option<StepIndex>, outcome: OutcomeIndex, holds: bool) -> Option<Message> {
        let route = self.task(step?)?.routes.iter().find(|route| route.key == self.program.outcomes[outcome].key)?;
        let When::Rule(rule) = &route.when else { return None };
        let rule = self.approvals().rule_words(rule);
        Some(if holds { message!("trace-rule-holds", rule = rule) } else { message!("trace-rule-fails", rule = rule) })
    }

    fn is_unattended(&self, step: StepIndex) -> bool {
        self.task(step).is_some_and(|task| matches!(task.kind, TaskKind::Automatic | TaskKind::Decision))
    }

    fn is_generated(&self, call: CallIndex) -> bool {
        self.program.calls[call].signature.split('"').any(approval::is_internal)
    }
}

/// The conditions that came out against the action, and whether each is negated. The last one decided.
fn failed_tests(offer: &Offer) -> impl Iterator<Item = (CallIndex, bool)> {
    offer.trace.iter().filter_map(|event| match *event {
        TraceEvent::Tested { call, holds, is_negated, .. } if holds == is_negated => Some((call, is_negated)),
        _ => None,
    })
}
