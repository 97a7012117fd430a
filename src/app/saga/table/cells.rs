//! What the table knows of a cell, apart from drawing it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::key::Key;
use crate::base::message::{Message, message, one_line};
use crate::editor::Editor;
use crate::notation::check::{Finding, Severity};
use crate::saga::engine::{EventIndex, INITIAL_STATE, Program, Reaction, StateIndex};
use crate::saga::{Cell, Edit};

pub type Position = (StateIndex, EventIndex);

/// Whether the text is one of MassTransit's exceptions for an event that a state does not accept.
pub fn is_exception(text: &str) -> bool {
    text.contains("is not handled during") || text.contains("Not accepted in state")
}

/// The cell that such an exception names.
pub fn of_exception(program: &Program, text: &str) -> Option<Position> {
    let text = one_line(text);
    let (state, event) = if let Some((before, after)) = text.split_once(" event is not handled during the ") {
        (after.split(" state").next()?, program.event(before.rsplit("The ").next()?)?)
    } else {
        let (before, after) = text.split_once(": Not accepted in state ")?;
        let message = before.rsplit([' ', '.', '+']).next()?;
        (after.split(' ').next()?, program.events.iter().position(|event| event.message.as_deref() == Some(message))?)
    };
    Some((program.state(state)?, program.as_handled(event)))
}

/// Most cells fault but are never reached. These are the ones that a finding's run reaches, with the worst severity.
pub fn with_findings(program: &Program, findings: &[Finding]) -> FxHashMap<Position, Severity> {
    let mut cells = FxHashMap::default();
    for finding in findings.iter().filter(|finding| !finding.run.is_empty()) {
        for (state, event) in &finding.cells {
            let Some((state, event)) = program.state(state).zip(program.event(event)) else { continue };
            let worst = cells.entry((state, program.as_handled(event))).or_insert(finding.severity);
            *worst = finding.severity.max(*worst);
        }
    }
    cells
}

/// Whether only MassTransit's own code handles the event there, so that the card has no row for it.
pub fn is_built_in(program: &Program, (state, event): Position) -> bool {
    matches!(program.reaction(state, event), Reaction::Handles(_, list) if list.iter().all(|op| op.is_built_in()))
}

pub fn describe(program: &Program, (state, event): Position) -> Message {
    let qualifier = match program.reaction(state, event) {
        Reaction::Handles(holder, _) | Reaction::Ignores { state: holder, .. } if holder != state => {
            message!("cell-by-parent", state = program.states[holder].name)
        }
        Reaction::Handles(..) if is_built_in(program, (state, event)) => message!("cell-built-in"),
        Reaction::Ignores { is_filtered: true, .. } => message!("cell-if-filter"),
        Reaction::Faults if state == INITIAL_STATE => message!("cell-or-no-instance"),
        Reaction::Faults if program.ignores_unhandled.is_some() => message!("cell-unless-ignored"),
        _ => Message::default(),
    };
    let (cell, state, event) =
        (Cell::of(program, state, event), &program.states[state].name, &program.events[event].name);
    message!("cell-in-words", event = event, state = state, cell = cell.label(), remark = qualifier)
}

/// The handler or the ignore that decides the cell.
pub fn statement(program: &Program, (state, event): Position) -> Option<Key> {
    match program.reaction(state, event) {
        Reaction::Handles(_, list) => list.iter().rfind(|op| !op.is_built_in()).or(list.first()).map(|op| op.statement),
        Reaction::Ignores { by, .. } => Some(by),
        Reaction::Faults => None,
    }
}

/// Changes the cell and selects its statement, unless something else would still decide it.
pub fn set(editor: &mut Editor, program: &Program, (state, event): Position, cell: Cell) {
    let edit =
        Edit::SetCell { state: program.states[state].name.clone(), event: program.events[event].name.clone(), cell };
    let trial = edit.applied_to(&program.saga).map(|saga| Program::new(&Arc::new(saga)));
    if !trial.is_ok_and(|after| Cell::of(&after, state, event) == cell) {
        return editor.notify(message!("cell-shared-hint"));
    }
    editor.edit(edit);
    // The trial's new statement had another key.
    let after = editor.document.design().downcast().map(|saga| Program::new(&saga));
    editor.selection = Vec::from_iter(after.and_then(|after| statement(&after, (state, event))));
}
