//! The command line. Results go to standard output, and messages to standard error.

mod check;
mod diff;
mod export;
mod help;
mod info;
mod output;
mod pipelines;
mod report;
mod rewrite;
pub mod rules;
mod scenarios;
mod search;
mod simulate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use self::output::{Overwrite, print, print_bytes, print_json, printable, tell, tell_losses};
use crate::base::message::{Language, Message, ToMessage, tr};
use crate::notation::difference::Identity;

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
    #[command(after_help = examples(&["fix listing.xml -o fixed.xml"]))]
    Fix(rewrite::Arguments),
    /// Say what a rule finds, why it matters and how to mend it
    #[command(after_help = examples(&["explain join-never-fires"]))]
    Explain(rules::Arguments),
    /// Step through a case at a prompt, or play a scenario
    #[command(after_help = examples(&["simulate order.saga.json", "simulate leave.xml --scenario leave.scenarios.json"]))]
    Simulate(simulate::Arguments),
    /// Play scenarios and compare them with their expectations
    #[command(after_help = examples(&["test leave.xml --junit results.xml"]))]
    Test(scenarios::TestArguments),
    /// Write a small set of runs that takes every reachable result or handler
    #[command(after_help = examples(&["scenarios leave.xml -o leave.scenarios.json"]))]
    Scenarios(scenarios::Arguments),
    /// Write a document in another format
    #[command(after_help = examples(&["export leave.xml --to svg --view overview -o leave.svg", "export leave.xml --to pdf --compare-with old.xml -o review.pdf", "export order.saga.json --to csharp -o out/"]))]
    Export(export::Arguments),
    /// Lay the diagram out afresh and save it
    #[command(after_help = examples(&["layout leave.xml", "layout leave.xml --view overview --format json"]))]
    Layout(rewrite::LayoutArguments),
    /// Say what changed in meaning, and what only moved
    #[command(after_help = examples(&["diff old.xml new.xml"]))]
    Diff(diff::Arguments),
    /// Print the script with which a shell completes commands and flags
    #[command(after_help = examples(&["completions fish > ~/.config/fish/completions/stepweave.fish"]))]
    Completions { shell: clap_complete::Shell },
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
    Failure = 2,
}

impl Status {
    fn faults_if(has_faults: bool) -> Status {
        if has_faults { Status::Faults } else { Status::Success }
    }
}

/// Why a command could not do its work.
struct Error(Message);

impl<T: ToMessage> From<T> for Error {
    fn from(error: T) -> Error {
        Error(error.to_message())
    }
}

type Result<T, E = Error> = std::result::Result<T, E>;

pub fn run(open_designer: fn(Vec<PathBuf>) -> Result<(), Message>) -> ExitCode {
    let language = Language::of_system();
    let matches = help::translated(Arguments::command(), language).try_get_matches();
    let status = match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(Arguments { command: Some(command), .. }) => command.run(language),
        Ok(Arguments { files, .. }) => open_designer(files).map(|()| Status::Success).map_err(Error),
        Err(error) => {
            tell(&help::usage_error(&error, language).unwrap_or_else(|| error.exit()));
            Ok(Status::Failure)
        }
    };
    let status = status.unwrap_or_else(|Error(cause)| {
        tell(&tr!(language, "error-line", cause = cause));
        Status::Failure
    });
    ExitCode::from(status as u8)
}

impl Command {
    fn run(&self, language: Language) -> Result<Status> {
        match self {
            Command::Info(arguments) => info::run(arguments, language),
            Command::Check(arguments) => check::run(arguments, language),
            Command::Fix(arguments) => rewrite::fix(arguments, language),
            Command::Explain(arguments) => rules::explain(arguments, language),
            Command::Simulate(arguments) => simulate::run(arguments, language),
            Command::Test(arguments) => scenarios::test(arguments, language),
            Command::Scenarios(arguments) => scenarios::generate(arguments, language),
            Command::Export(arguments) => export::run(arguments, language),
            Command::Layout(arguments) => rewrite::layout(arguments, language),
            Command::Diff(arguments) => diff::run(arguments, language),
            Command::Completions { shell } => completions(*shell, language),
        }
    }
}

fn completions(shell: clap_complete::Shell, language: Language) -> Result<Status> {
    // Writing straight to a closed pipe would make the generator panic.
    let (mut command, mut script) = (help::translated(Arguments::command(), language), Vec::new());
    clap_complete::generate(shell, &mut command, "stepweave", &mut script);
    print_bytes(&script).map(|()| Status::Success)
}

/// The `element` of a finding or a difference.
fn element_json(identity: Option<&Identity>) -> serde_json::Value {
    match identity {
        Some((kind, name)) if name.is_string() => serde_json::json!({"kind": kind, "name": name}),
        Some((kind, id)) => serde_json::json!({"kind": kind, "id": id}),
        None => serde_json::json!({"kind": "document"}),
    }
}
