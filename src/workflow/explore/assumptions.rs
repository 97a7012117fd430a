//! The code that a search could not evaluate, as assumptions for its verdict.

use std::collections::BTreeSet;

use crate::base::message::{Message, id, message};
use crate::workflow::builtin::leaves_case_alone;
use crate::workflow::engine::{CallCode, CallIndex, Code, Guard, Program};

/// Of the code that an assumption names, in characters.
const MAX_CODE_LENGTH: usize = 60;

/// Conditions come first, since verdicts depend most on them.
pub fn assumptions(program: &Program, assumed: &BTreeSet<CallIndex>) -> Vec<Message> {
    let conditions: Vec<CallIndex> =
        program.guards().flat_map(Guard::calls).filter(|call| assumed.contains(call)).collect();
    let validators: Vec<CallIndex> = program.validators().filter(|call| assumed.contains(call)).collect();
    let is_function = |call: &CallIndex| {
        !conditions.contains(call) && !validators.contains(call) && !leaves_case_alone(&program.calls[*call].signature)
    };
    let functions = assumed.iter().copied().filter(is_function).collect();
    let mut all = Vec::new();
    let ids = [id!("assumed-condition"), id!("assumed-validator"), id!("assumed-function")];
    for (id, calls) in ids.into_iter().zip([conditions, validators, functions]) {
        for assumption in calls.into_iter().map(|call| message!(id, code = excerpt(&program.calls[call]))) {
            if !all.contains(&assumption) {
                all.push(assumption);
            }
        }
    }
    all
}

/// The start of the call's code, on one line and without comment lines.
fn excerpt(call: &CallCode) -> Message {
    let code = match (&call.code, &call.summary) {
        (Code::Script { source, .. }, _) => {
            let lines = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
            Vec::from_iter(lines).join(" ")
        }
        (_, Message::Text(class)) => class.clone(),
        (_, summary) => return summary.clone(),
    };
    let ellipsis = if code.chars().count() > MAX_CODE_LENGTH { "…" } else { "" };
    format!("{code:.MAX_CODE_LENGTH$}{ellipsis}").into()
}
