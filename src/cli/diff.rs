use std::path::PathBuf;

use serde_json::json;

use super::{Output, Result, Status, element_json, print, print_json};
use crate::base::message::{Language, Message, message, tr, word};
use crate::notation::difference::{Diff, Difference, Subject};
use crate::project::Document;
use crate::workflow::describe::one_line;

#[derive(clap::Args)]
pub struct Arguments {
    old: PathBuf,
    new: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Output,
}

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
    let (old, new) = (Document::open(&arguments.old)?.design(), Document::open(&arguments.new)?.design());
    let diff = old
        .diff(&new)
        .ok_or_else(|| message!("diff-kinds-differ", old = arguments.old.display(), new = arguments.new.display()))?;
    match arguments.format {
        Output::Text => print(text(&diff, language))?,
        Output::Json => print_json(&json(&diff))?,
    }
    Ok(Status::faults_if(!diff.changes.is_empty()))
}

fn text(diff: &Diff) -> String {
    let title = Subject::title;
    let value =
        |value: &Option<String>| value.as_ref().map_or("nothing".to_owned(), |value| format!("“{}”", one_line(value)));
    let lines = diff.changes.iter().map(|change| match change {
        Difference::Added(subject) => format!("+ {}\n", title(subject)),
        Difference::Removed(subject) => format!("- {}\n", title(subject)),
        Difference::Changed { subject, field, old, new } => {
            format!("~ {}: {field} was {}, is {}\n", title(subject), value(old), value(new))
        }
    });
    let changes = if diff.changes.is_empty() { "No change in meaning.\n".to_owned() } else { lines.collect() };
    let moved: Vec<String> = diff
        .moves
        .iter()
        .map(|subject| if subject.identity.is_some() { title(subject) } else { "the start".into() })
        .collect();
    if moved.is_empty() { changes } else { format!("{changes}\nOnly moved: {}\n", moved.join(", ")) }
}

fn json(diff: &Diff) -> serde_json::Value {
    let changes = diff.changes.iter().map(|change| match change {
        Difference::Added(subject) => json!({"change": "added", "element": element_json(subject.identity.as_ref())}),
        Difference::Removed(subject) => json!({"change": "removed", "element": element_json(subject.identity.as_ref())}),
        Difference::Changed { subject, field, old, new } => json!({"change": "changed", "element": element_json(subject.identity.as_ref()), "field": field, "old": old, "new": new}),
    });
    json!({"changes": changes.collect::<Vec<_>>(), "moved": diff.moves.iter().map(|subject| element_json(subject.identity.as_ref())).collect::<Vec<_>>()})
}
