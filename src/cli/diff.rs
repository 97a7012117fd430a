use std::path::PathBuf;

use serde_json::json;

use super::{Output, Result, Status, element_json, print, print_json};
use crate::base::message::{Language, Message, message, one_line, tr};
use crate::notation::difference::{Diff, Difference, Subject, Value};
use crate::project::Document;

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

fn text(diff: &Diff, language: Language) -> String {
    let title = |subject: &Subject| language.words(&subject.title());
    let value = |value: &Option<Value>| match value {
        Some(value) => format!("“{}”", one_line(&language.words(&value.for_people()))),
        None => tr!(language, "diff-no-value").into(),
    };
    let lines = diff.rows().into_iter().map(|change| match change {
        Difference::Added(subject) => format!("+ {}\n", title(subject)),
        Difference::Removed(subject) => format!("- {}\n", title(subject)),
        Difference::Changed { subject, field, old, new } => {
            let (element, old, new) = (title(subject), value(old), value(new));
            format!("~ {}\n", tr!(language, "diff-changed", element = element, field = field, old = old, new = new))
        }
    });
    let mut text: String = lines.collect();
    if diff.changes.is_empty() {
        text = format!("{}\n", tr!(language, "diff-no-changes"));
    }
    let note = diff.folded_note();
    if !note.is_empty() {
        text += &format!("\n{}\n", language.words(&note));
    }
    if !diff.moves.is_empty() {
        let name = |it: &Subject| if it.identity.is_some() { it.title() } else { message!("diff-start-node") };
        let elements = Message::join(diff.moves.iter().map(name), ", ");
        text += &format!("\n{}\n", tr!(language, "diff-moved", elements = elements));
    }
    text
}

/// Programs compare these words, so they are always English.
fn json(diff: &Diff) -> serde_json::Value {
    let words = |message: &Message| Language::English.words(message);
    let element = |subject: &Subject| element_json(subject.identity.as_ref());
    let changes = diff.changes.iter().map(|change| match change {
        Difference::Added(subject) => json!({"change": "added", "element": element(subject)}),
        Difference::Removed(subject) => json!({"change": "removed", "element": element(subject)}),
        Difference::Changed { subject, field, old, new } => {
            let mut change = json!({"change": "changed", "element": element(subject), "field": words(field)});
            for (key, value) in [("old", old), ("new", new)] {
                change[key] = json!(value.as_ref().map(|value| words(&value.text)));
                if let Some(name) = value.as_ref().and_then(|value| value.name.as_ref()) {
                    change[format!("{key}_name")] = json!(words(name));
                }
            }
            change
        }
    });
    json!({"changes": changes.collect::<Vec<_>>(), "moved": diff.moves.iter().map(element).collect::<Vec<_>>()})
}
