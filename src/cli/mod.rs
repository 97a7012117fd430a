//! The command line. Results go to standard output, and messages to standard error.

mod check;
mod diff;
mod export;
mod info;
mod pipelines;
mod prompt;
mod report;
mod rewrite;
pub mod rules;
mod saga_prompt;
mod scenarios;
mod search;
mod simulate;
mod test;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand, ValueEnum};

use crate::document::files;
use crate::message::counted;

const EXAMPLES: &str = "\
Examples:
  stepweave leave.xml                                Open the designer
  stepweave check workflows/                         Report what is wrong in a folder
  stepweave simulate leave.xml                       Step through a case at a prompt
  stepweave export leave.xml --to xml -o engine.xml  Write XML for the engine
  stepweave check OrderStateMachine.cs               Check a MassTransit state machine
  stepweave export order.saga.json --to csharp -o Orders/  Write a solution with tests

Exit status: 0 success; 1 an error finding, a failed scenario or a difference; 2 bad usage or an unreadable file.";

/// Draw, check, simulate and export OSWorkflow (MyWF) workflows and MassTransit sagas.
#[derive(Parser)]
#[command(name = "stepweave", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Workflows, saga specs or C# state machines to open in the designer
    files: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List what a document holds
    Info(info::Arguments),
    /// Report what is wrong
    Check(check::Arguments),
    /// Apply the safe quick fixes
    Fix(rewrite::FixArguments),
    /// Say what a rule finds, why it matters and how to mend it
    Explain(rules::Arguments),
    /// Step through a case at a prompt, or play a scenario
    Simulate(simulate::Arguments),
    /// Play scenarios and compare them with their expectations
    Test(test::Arguments),
    /// Write a small set of runs that takes every reachable result or handler
    Scenarios(scenarios::Arguments),
    /// Write a document in another format
    Export(export::Arguments),
    /// Lay the diagram out afresh and save it
    Layout(rewrite::LayoutArguments),
    /// Say what changed in meaning, and what only moved
    Diff(diff::Arguments),
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Output {
    #[default]
    Text,
    Json,
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Faults = 1,
    Trouble = 2,
}

impl Status {
    fn faults_if(has_faults: bool) -> Status {
        if has_faults { Status::Faults } else { Status::Success }
    }
}

pub fn run(open_designer: fn(Vec<PathBuf>) -> Result<()>) -> ExitCode {
    let arguments = Arguments::parse();
    let status = match arguments.command {
        None => open_designer(arguments.files).map(|()| Status::Success),
        Some(Command::Info(arguments)) => info::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Fix(arguments)) => rewrite::fix(&arguments),
        Some(Command::Explain(arguments)) => rules::explain(&arguments),
        Some(Command::Simulate(arguments)) => simulate::run(&arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::Scenarios(arguments)) => scenarios::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Layout(arguments)) => rewrite::layout(&arguments),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
    };
    let status = status.unwrap_or_else(|error| {
        tell(&format!("error: {error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

/// A reader that has gone, as `head` does, is no error.
fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => bail!("cannot write to standard output: {error}"),
        _ => Ok(()),
    }
}

fn print_json(json: &impl serde::Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(json)? + "\n"))
}

fn tell(message: &str) {
    _ = writeln!(std::io::stderr(), "{message}");
}

/// Writes to `output`, or to standard output without one, but never over `input`.
fn deliver(text: &str, output: Option<&Path>, input: &Path) -> Result<()> {
    match output {
        Some(path) if files::is_same_file(path, input) => {
            bail!("{} is the input; write to another file", path.display())
        }
        Some(path) => Ok(files::write(path, text.as_bytes())?),
        None => print(text),
    }
}

/// The `element` of a finding or a difference.
fn element_json(identity: Option<&crate::difference::Identity>) -> serde_json::Value {
    match identity {
        Some((kind, name)) if name.is_string() => serde_json::json!({"kind": kind, "name": name}),
        Some((kind, id)) => serde_json::json!({"kind": kind, "id": id}),
        None => serde_json::json!({"kind": "document"}),
    }
}
