//! The engine's notes as short lines for people.

use super::Offer;
use crate::base::message::{counted, message, word};
use crate::script::Value;
use crate::workflow::engine::*;

/// One transition in words.
#[derive(Default)]
pub struct Telling {
    pub action: String,
    /// Why the result was chosen, where the case went, and what was set or skipped on the way.
    pub lines: Vec<String>,
}

impl Telling {
    pub fn of(program: &Program, notes: &[Note]) -> Telling {
        let mut telling = Telling::default();
        let mut tests: Vec<String> = Vec::new();
        let mut skipped: Vec<&str> = Vec::new();
        let mut passed_any = false;
        for note in notes {
            let line = match note {
                Note::Acting { action, .. } => {
                    telling.action.clone_from(&program.actions[*action].name);
                    tests.clear();
                    continue;
                }
                Note::Triggered(id) => {
                    telling.action = message!("trigger-numbered", id = id);
                    continue;
                }
                Note::Repeated(_) => message!("told-repeated").into(),
                Note::Due(milliseconds) => message!("due-in", span = span(*milliseconds)),
                Note::Tested { .. } => {
                    tests.extend(test(program, note));
                    continue;
                }
                Note::Skipped(call) => {
                    skipped.push(&program.calls[*call].summary);
                    continue;
                }
                Note::Passed(_) => {
                    passed_any = true;
                    std::mem::take(&mut tests).join(", ")
                }
                Note::Chose(outcome) if program.outcomes[*outcome].conditions.is_some() => {
                    std::mem::take(&mut tests).join(", ")
                }
                Note::Chose(_) if passed_any => message!("so-the-unconditional-result").into(),
                Note::Chose(_) => continue,
                Note::Split(split) => message!("to-split", id = program.splits[*split].id),
                Note::Arrived { join, fired } => {
                    let verdict = message!(
                        "to-join",
                        id = program.joins[*join].id,
                        verdict = if *fired { message!("join-verdict-fires") } else { message!("join-verdict-waits") }
                    );
                    let reasons = std::mem::take(&mut tests).join(", ");
                    if *fired || reasons.is_empty() { verdict } else { format!("{verdict}: {reasons}") }
                }
                Note::Entered { record, .. } => {
                    format!("→ {}, {}", program.steps[record.step].name, standing(program, record))
                }
                Note::Stored { name, value } => format!("{name} = {}", value.shown()),
                Note::Completed { .. } => message!("told-complete").into(),
            };
            telling.lines.push(line);
        }
        if !skipped.is_empty() {
            telling.lines.push(message!("skipped", functions = skipped.join(", ")));
        }
        telling.lines.retain(|line| !line.is_empty());
        telling
    }
}

/// In the largest unit that it is a whole number of.
fn span(milliseconds: i64) -> String {
    let units = [(86_400_000, "day"), (3_600_000, "hour"), (60_000, "minute"), (1_000, "second")];
    let (length, unit) = units.into_iter().find(|(length, _)| milliseconds % length == 0).unwrap_or((1, "millisecond"));
    counted((milliseconds / length) as usize, unit)
}

/// A record's status and owner.
pub fn standing(program: &Program, record: &Record) -> String {
    let status = program.symbols.text(record.status);
    if record.owner == Symbol::NONE {
        status.to_string()
    } else {
        format!("{status} · {}", program.symbols.text(record.owner))
    }
}

fn test(program: &Program, note: &Note) -> Option<String> {
    let Note::Tested { call, holds, is_negated, answered, reads } = note else { return None };
    let read = |(name, value): &(String, Value)| {
        if *value == Value::Null {
            message!("read-nothing", name = name)
        } else {
            message!("read-value", value = value.shown(), name = name)
        }
    };
    let values =
        if *answered { message!("as-answered").to_owned() } else { reads.iter().map(read).collect::<Vec<_>>().join(", ") };
    let verdict =
        message!("test-verdict", test = format!("{:.120}", program.calls[*call].summary), holds = word(&holds.to_string()));
    let verdict = if *is_negated { message!("told-negated", verdict = verdict, holds = holds) } else { verdict };
    Some(if values.is_empty() { verdict } else { format!("{verdict} ({values})") })
}

/// Why an action is or is not available.
pub fn reason(program: &Program, offer: &Offer) -> String {
    let tests: Vec<String> = offer.notes.iter().filter_map(|note| test(program, note)).collect();
    match &offer.available {
        Ok(true) if tests.is_empty() => message!("available-it-has-no").into(),
        Ok(true) => message!("available-because", tests = tests.join("; ")),
        Ok(false) => message!("unavailable-because", tests = tests.join("; ")),
        Err(Stop::Unanswered { call, .. }) => {
            message!("depends-on-which-only", test = format!("{:.120}", program.calls[*call].summary))
        }
        Err(stop) => message!("not-available-while-this", stop = stop),
    }
}
