//! The command line. Results go to standard output, and messages to standard error.

mod check;
mod completions;
mod diff;
mod export;
mod info;
mod output;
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

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand, ValueEnum};

use self::output::{Overwrite, print, print_bytes, print_json, printable, tell, tell_losses};
use crate::base::message::counted;

const EXAMPLES: &str = "\
Examples:
  stepweave leave.xml                                   Open the designer
  stepweave check workflows/                            Report what is wrong in a folder
  stepweave check OrderStateMachine.cs                  Check a MassTransit state machine
  stepweave simulate leave.xml                          Step through a case at a prompt
  stepweave export leave.xml --to xml -o engine.xml     Write XML for the engine
  stepweave export order.saga.json --to csharp -o out/  Write a solution with tests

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
    #[command(after_help = examples(&["info leave.xml", "info OrderStateMachine.cs --format json"]))]
    Info(info::Arguments),
    /// Report what is wrong
    #[command(after_help = examples(&["check leave.xml order.saga.json", "check . --deny-warnings --format github"]))]
    Check(check::Arguments),
    /// Apply the safe quick fixes
    #[command(after_help = examples(&["fix listing.xml -o mended.xml"]))]
    Fix(rewrite::FixArguments),
    /// Say what a rule finds, why it matters and how to mend it
    #[command(after_help = examples(&["explain join-never-fires"]))]
    Explain(rules::Arguments),
    /// Step through a case at a prompt, or play a scenario
    #[command(after_help = examples(&["simulate order.saga.json", "simulate leave.xml --scenario leave.scenarios.json"]))]
    Simulate(simulate::Arguments),
    /// Play scenarios and compare them with their expectations
    #[command(after_help = examples(&["test leave.xml --junit results.xml"]))]
    Test(test::Arguments),
    /// Write a small set of runs that takes every reachable result or handler
    #[command(after_help = examples(&["scenarios leave.xml -o leave.scenarios.json"]))]
    Scenarios(scenarios::Arguments),
    /// Write a document in another format
    #[command(after_help = examples(&["export leave.xml --to svg -o leave.svg", "export order.saga.json --to csharp -o out/"]))]
    Export(export::Arguments),
    /// Lay the diagram out afresh and save it
    #[command(after_help = examples(&["layout leave.xml"]))]
    Layout(rewrite::LayoutArguments),
    /// Say what changed in meaning, and what only moved
    #[command(after_help = examples(&["diff old.xml new.xml"]))]
    Diff(diff::Arguments),
    /// Print the script with which a shell completes commands and flags
    #[command(after_help = examples(&["completions fish > ~/.config/fish/completions/stepweave.fish"]))]
    Completions(completions::Arguments),
}

fn examples(commands: &[&str]) -> String {
    commands.iter().fold("Examples:".into(), |text, command| format!("{text}\n  stepweave {command}"))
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
        Some(Command::Completions(arguments)) => completions::run(&arguments),
    };
    let status = status.unwrap_or_else(|error| {
        tell(&format!("error: {error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

/// The `element` of a finding or a difference.
fn element_json(identity: Option<&crate::notation::difference::Identity>) -> serde_json::Value {
    match identity {
        Some((kind, name)) if name.is_string() => serde_json::json!({"kind": kind, "name": name}),
        Some((kind, id)) => serde_json::json!({"kind": kind, "id": id}),
        None => serde_json::json!({"kind": "document"}),
    }
}
