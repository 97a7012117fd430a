use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{Output, Status, counted, print, print_json};
use crate::document::Document;
use crate::workflow::{Action, Outcome, Workflow, describe};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Output,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let workflow = document.workflow();
    match arguments.format {
        Output::Text => print(&outline(workflow)?)?,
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
