//! The engine's trace as short lines for people.

use super::{Offer, clock};
use crate::base::message::{Message, message, word};
use crate::machine::session::Transition;
use crate::script::Value;
use crate::workflow::engine::{Program, Record, Stop, Symbol, TraceEvent};

/// In characters, of a script that is quoted.
const MAX_CODE_LENGTH: usize = 120;

pub fn transition(program: &Program, trace: &[TraceEvent], actor: Message) -> Transition {
    let (mut title, mut details, mut skipped) = (Message::default(), Vec::new(), Vec::new());
    // Conditions are traced before the result or the join that they decide.
    let (mut tests, mut has_rejected) = (Vec::new(), false);
    for event in trace {
        match event {
            TraceEvent::Acting { action, .. } => (title, tests) = (program.actions[*action].name.clone(), Vec::new()),
            TraceEvent::Triggered(id) => title = message!("trigger-numbered", id = id),
            TraceEvent::Repeated(_) => details.push(message!("trace-repeated")),
            TraceEvent::Due(milliseconds) => details.push(message!("due-in", span = clock::span(*milliseconds))),
            TraceEvent::Tested { .. } => tests.extend(test(program, event)),
            TraceEvent::Skipped(call) => skipped.push(program.calls[*call].summary.clone()),
            TraceEvent::Rejected(_) => {
                has_rejected = true;
                details.push(Message::join(tests.drain(..), ", "));
            }
            TraceEvent::Chose(outcome) if program.outcomes[*outcome].conditions.is_some() => {
                details.push(Message::join(tests.drain(..), ", "));
            }
            TraceEvent::Chose(_) if has_rejected => details.push(message!("unconditional-result-taken")),
            TraceEvent::Chose(_) => {}
            TraceEvent::Split(split) => details.push(message!("to-split", id = program.splits[*split].id)),
            TraceEvent::Arrived { join, fired } => {
                let verdict = if *fired { message!("join-verdict-fires") } else { message!("join-verdict-waits") };
                let arrival = message!("to-join", id = program.joins[*join].id, verdict = verdict);
                let reasons = Message::join(tests.drain(..), ", ");
                details.push(if *fired || reasons.is_empty() { arrival } else { arrival + ": " + reasons });
            }
            TraceEvent::Entered { record, .. } => {
                let step = program.steps[record.step].name.clone();
                details.push(Message::from("→ ") + step + ", " + status_and_owner(program, record));
            }
            TraceEvent::Stored { name, value } => details.push(format!("{name} = {}", value.shown()).into()),
            TraceEvent::Completed { .. } => details.push(message!("trace-complete")),
        }
    }
    details.retain(|line| !line.is_empty());
    if !skipped.is_empty() {
        details.push(message!("skipped", functions = Message::join(skipped, ", ")));
    }
    Transition { title, actor, details }
}

/// Why an action is or is not available.
pub fn availability(program: &Program, offer: &Offer) -> Message {
    let tests = Message::join(offer.trace.iter().filter_map(|event| test(program, event)), "; ");
    match &offer.available {
        Ok(true) if tests.is_empty() => message!("available-unconditionally"),
        Ok(true) => message!("available-because", tests = tests),
        Ok(false) => message!("unavailable-because", tests = tests),
        Err(Stop::Unanswered { call, .. }) => {
            message!("availability-unknown", test = program.calls[*call].short_summary(MAX_CODE_LENGTH))
        }
        Err(stop) => message!("availability-failed", stop = stop),
    }
}

pub fn status_and_owner(program: &Program, record: &Record) -> String {
    let status = program.symbols.text(record.status);
    match record.owner {
        Symbol::NONE => status.to_string(),
        owner => format!("{status} · {}", program.symbols.text(owner)),
    }
}

pub fn quoted(name: &Message) -> Message {
    Message::from("“") + name.clone() + "”"
}

/// A condition, its verdict, and the values that it read.
pub fn test(program: &Program, event: &TraceEvent) -> Option<Message> {
    let TraceEvent::Tested { call, holds, is_negated, answered, reads } = event else { return None };
    let read = |(name, value): &(Message, Value)| match value {
        Value::Null => message!("read-nothing", name = name),
        _ => message!("read-value", value = value.shown(), name = name),
    };
    let values = if *answered { message!("as-answered") } else { Message::join(reads.iter().map(read), ", ") };
    let summary = program.calls[*call].short_summary(MAX_CODE_LENGTH);
    let verdict = message!("test-verdict", test = summary, holds = word(&holds.to_string()));
    let verdict = if *is_negated { message!("trace-negated", verdict = verdict, holds = holds) } else { verdict };
    Some(if values.is_empty() { verdict } else { verdict + " (" + values + ")" })
}
