//! Stepping through a case at a terminal.

use std::io::{BufRead, stdin};
use std::path::Path;

use super::{Result, print};
use crate::base::message::{Language, Message, message, tr};
use crate::machine::prompt::Reply;
use crate::machine::scenario::Scenario;
use crate::machine::{AnyMachine, Event};
use crate::project::Scenarios;

pub fn run(machine: &dyn AnyMachine, file: &Path, language: Language) -> Result<()> {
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
