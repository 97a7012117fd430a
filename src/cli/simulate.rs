//! `stepweave simulate`.

use std::path::PathBuf;

use serde::Serialize;

use super::{Output, Result, Status, print, prompt};
use crate::base::message::Language;
use crate::machine::AnyMachine;
use crate::project::{Document, Scenarios};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Play this scenario instead of asking at a prompt
    #[arg(long)]
    scenario: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t, requires = "scenario")]
    format: Output,
}

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let machine = document.design().machine();
    let scenarios = arguments.scenario.as_ref().map(|path| Scenarios::load(path, document.kind())).transpose()?;
    match (scenarios, arguments.format) {
        (None, _) => prompt::run(&*machine, &arguments.file, language)?,
        (Some(scenarios), Output::Json) => print_played(&*machine, &scenarios)?,
        (Some(scenarios), Output::Text) => {
            for (index, scenario) in scenarios.runs.iter().enumerate() {
                print(&language.words(&(scenario.title(index) + "\n" + machine.transcript(scenario) + "\n")))?;
            }
        }
    }
    Ok(Status::Success)
}

/// Prints each step as soon as it is played, since all their histories together grow by the square of a run's length.
fn print_played(machine: &dyn AnyMachine, scenarios: &Scenarios) -> Result<()> {
    let separator = |index| if index > 0 { "," } else { "" };
    print(&opening(&Scenarios { rest: scenarios.rest.clone(), runs: Vec::new() }, 0)?)?;
    for (index, scenario) in scenarios.runs.iter().enumerate() {
        print(&format!("{}\n{}", separator(index), opening(&scenario.with_steps::<()>(Vec::new()), 2)?))?;
        // Programs read this, so it does not follow the locale.
        for (index, step) in machine.play_lazily(scenario, Language::English).enumerate() {
            print(&format!("{}\n{}", separator(index), indented(&step, 4)?))?;
        }
        print("\n      ]\n    }")?;
    }
    print("\n  ]\n}\n")
}

/// An object whose last field is an empty list, up to the bracket that opens that list.
fn opening(object: &impl Serialize, depth: usize) -> Result<String> {
    let mut text = indented(object, depth)?;
    text.truncate(text.rfind(']').unwrap_or(0));
    Ok(text)
}

fn indented(value: &impl Serialize, depth: usize) -> Result<String> {
    let indent = "  ".repeat(depth);
    Ok(format!("{indent}{}", serde_json::to_string_pretty(value)?.replace('\n', &format!("\n{indent}"))))
}
