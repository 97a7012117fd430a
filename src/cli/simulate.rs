//! `simulate`: stepping through a case at a prompt, or playing scenarios.

use std::io::{BufRead, stdin};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Output, Result, Status, print};
use crate::base::message::{Language, Message, message, tr};
use crate::machine::prompt::Reply;
use crate::machine::scenario::Scenario;
use crate::machine::{AnyMachine, Event};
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
        (None, _) => run_prompt(&*machine, &arguments.file, language)?,
        (Some(scenarios), Output::Json) => print_played(&*machine, &scenarios)?,
        (Some(scenarios), Output::Text) => {
            for (index, scenario) in scenarios.runs.iter().enumerate() {
                print(language.words(&(scenario.title(index) + "\n" + machine.transcript(scenario) + "\n")))?;
            }
        }
    }
    Ok(Status::Success)
}

/// Prints each step as soon as it is played, since all their histories together grow by the square of a run's length.
fn print_played(machine: &dyn AnyMachine, scenarios: &Scenarios) -> Result<()> {
    let separator = |index| if index > 0 { "," } else { "" };
    print(opening(&Scenarios { rest: scenarios.rest.clone(), runs: Vec::new() }, 0)?)?;
    for (index, scenario) in scenarios.runs.iter().enumerate() {
        print(format!("{}\n{}", separator(index), opening(&scenario.with_steps::<()>(Vec::new()), 2)?))?;
        // Programs read this, so it does not follow the locale.
        for (index, step) in machine.play_lazily(scenario, Language::English).enumerate() {
            print(format!("{}\n{}", separator(index), indented(&step, 4)?))?;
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

/// Steps through a case at the terminal.
fn run_prompt(machine: &dyn AnyMachine, file: &Path, language: Language) -> Result<()> {
    let mut prompt = machine.start_prompt();
    let mut reply = prompt.greeting(file.display().to_string().into());
    while let Some(line) = read_line(&format!("{}\n{}> ", language.words(&reply), prompt.label()))? {
        reply = match prompt.execute(&line, language, &mut |condition| ask(condition, language)) {
            Reply::Text(text) => text,
            Reply::Save(scenario) => save(scenario, file) + "\n",
            Reply::Quit => break,
        };
    }
    Ok(())
}

/// `None` at the end of the input.
fn read_line(prompt: &str) -> Result<Option<String>> {
    print(prompt)?;
    let mut line = Vec::new();
    Ok((stdin().lock().read_until(b'\n', &mut line)? > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
}

/// `None` if the terminal has ended or failed, which the next prompt then finds too.
fn ask(condition: &str, language: Language) -> Option<bool> {
    loop {
        let answer = read_line(&tr!(language, "prompt-question", condition = condition)).ok()??;
        match answer.to_lowercase().as_str() {
            "y" | "yes" | "true" => return Some(true),
            "n" | "no" | "false" => return Some(false),
            _ => {}
        }
    }
}

/// Adds a run to the scenarios beside `file`, and says how that went.
fn save(scenario: Scenario<Event>, file: &Path) -> Message {
    let path = Scenarios::path_beside(file);
    let saved = Scenarios::beside(file).and_then(|mut scenarios| {
        scenarios.runs.push(scenario);
        scenarios.save(&path)
    });
    match saved {
        Ok(()) => message!("prompt-saved", path = path.display()),
        Err(error) => message!("prompt-not-saved", error = error),
    }
}
