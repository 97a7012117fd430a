use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{Output, Status, counted, print, print_json};
use crate::notation::Design;
use crate::project::Document;
use crate::saga::engine::{EventKind, Program};
use crate::workflow::{Action, Outcome, Workflow, describe};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Output,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workflow = &match Document::open(&arguments.file)?.design() {
        Design::Workflow(workflow) => workflow,
        Design::Saga(saga) => return of_saga(&Program::new(&saga), arguments.format),
    };
    match arguments.format {
        Output::Text => print(outline(workflow)?)?,
        Output::Json => print_json(&json!({
            "kind": "workflow",
            "steps": workflow.steps.iter().map(|step| json!({"id": step.id, "name": step.name})).collect::<Vec<_>>(),
            "actions": workflow.actions().map(|(_, action)| json!({"id": action.id, "name": action.name})).collect::<Vec<_>>(),
            "splits": workflow.splits.iter().map(|split| json!({"id": split.id})).collect::<Vec<_>>(),
            "joins": workflow.joins.iter().map(|join| json!({"id": join.id})).collect::<Vec<_>>(),
        }))?,
    }
    Ok(Status::Success)
}

fn of_saga(program: &Program, format: Output) -> Result<Status> {
    let (state, event) = (|index: usize| &program.states[index].name, |index: usize| &program.events[index].name);
    let transitions = program.transitions();
    if format == Output::Json {
        let events = program.events.iter().filter(|it| !matches!(it.kind, EventKind::AnyTimer(_)));
        print_json(&json!({
            "kind": "saga",
            "states": (1..program.final_state()).map(|index| json!({"name": state(index)})).collect::<Vec<_>>(),
            "events": events.map(|it| json!({"name": it.name})).collect::<Vec<_>>(),
            "transitions": transitions.iter().map(|it| json!({"from": state(it.0), "event": event(it.1), "to": state(it.2)})).collect::<Vec<_>>(),
        }))?;
        return Ok(Status::Success);
    }
    let mut text = format!(
        "{}, a saga of {}\n\n",
        program.saga.name,
        crate::saga::describe::size(&program.saga).replace(" ·", ",")
    );
    for from in 0..program.states.len() {
        writeln!(text, "{}", state(from))?;
        transitions
            .iter()
            .filter(|it| it.0 == from)
            .try_for_each(|it| writeln!(text, "    {} → {}", event(it.1), state(it.2)))?;
    }
    print(text).map(|()| Status::Success)
}

fn outline(workflow: &Workflow) -> Result<String> {
    let counts = [
        (workflow.steps.len(), "step"),
        (workflow.actions().count(), "action"),
        (workflow.splits.len(), "split"),
        (workflow.joins.len(), "join"),
    ];
    let mut text = format!("A workflow of {}\n\n", counts.map(|(count, noun)| counted(count, noun)).join(", "));
    let line = |action: &Action| {
        let onward = if action.finish { "the end".to_owned() } else { targets(action.outcomes()) };
        format!(
            "    action {} {}{} → {onward}\n",
            action.id,
            describe::action(action),
            if action.auto { " (automatic)" } else { "" }
        )
    };
    for (heading, actions) in [("start", &workflow.initial_actions), ("any step", &workflow.global_actions)] {
        if !actions.is_empty() {
            write!(text, "{heading}\n{}", actions.iter().map(|action| line(action)).collect::<String>())?;
        }
    }
    for step in &workflow.steps {
        write!(
            text,
            "step {} {}\n{}",
            step.id,
            describe::step(step),
            workflow.actions_of(step).map(line).collect::<String>()
        )?;
    }
    for split in &workflow.splits {
        writeln!(text, "split {} → {}", split.id, targets(&split.branches))?;
    }
    for join in &workflow.joins {
        writeln!(text, "join {} → {}", join.id, targets(&join.outcome))?;
    }
    Ok(text)
}

fn targets<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> String {
    let name = |outcome: &Outcome| {
        outcome.target().map_or("nowhere".into(), |target| format!("{} {}", target.identity().0, target.identity().1))
    };
    outcomes.into_iter().map(name).collect::<Vec<_>>().join(", ")
}
