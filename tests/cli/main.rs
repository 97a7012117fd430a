//! The program, from outside.

mod bad_input;
mod chinese;
mod files;
mod folders;
mod outputs;
mod pipelines;
mod sagas;
mod scenarios;
mod workflows;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

#[derive(Debug)]
struct Output {
    status: i32,
    out: String,
    err: String,
}

impl Output {
    fn of(done: std::process::Output) -> Output {
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { status: done.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn assert_out(&self, status: i32, parts: &[&str]) {
        assert!(self.status == status && parts.iter().all(|part| self.out.contains(part)), "{parts:?}: {self:?}");
    }

    #[track_caller]
    fn assert_err(&self, status: i32, parts: &[&str]) {
        assert!(self.status == status && parts.iter().all(|part| self.err.contains(part)), "{parts:?}: {self:?}");
    }
}

/// A scratch folder in which the program runs.
struct Sandbox(tempfile::TempDir);

/// In English, whatever the locale of the tests.
fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stepweave"));
    command.env("LC_ALL", "C");
    command
}

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn sample(name: &str) -> String {
    format!("{}/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn paths_in(folder: &str) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().display().to_string())
}

impl Sandbox {
    fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> &Sandbox {
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn copy(&self, from: &str, name: &str) -> &Sandbox {
        fs::copy(fixture(from), self.path(name)).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, args: &[&str]) -> Output {
        self.run_with_input(args, "")
    }

    fn run_with_input(&self, args: &[&str], input: &str) -> Output {
        self.run_command(program(), args, input)
    }

    fn run_command(&self, mut command: Command, args: &[&str], input: &str) -> Output {
        command.args(args).current_dir(self.0.path()).env("NO_COLOR", "1");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Output::of(child.wait_with_output().unwrap())
    }

    /// Runs the program from a shell, after the commands in `limits`.
    #[cfg(unix)]
    fn run_limited(&self, limits: &str, args: &str) -> Output {
        let (mut shell, script) = (Command::new("sh"), format!("{limits}; exec \"$0\" {args}"));
        shell.env("LC_ALL", "C");
        self.run_command(shell, &["-c", &script, env!("CARGO_BIN_EXE_stepweave")], "")
    }

    fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[args, &["--format", "json"]].concat()).out).unwrap()
    }

    /// The events of one run, as they went.
    fn play(&self, file: &str, events: Value) -> Value {
        self.write("run.json", &json!({"runs": [{"events": events}]}).to_string());
        self.json(&["simulate", file, "--scenario", "run.json"])["runs"][0]["events"].take()
    }
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["--version"]).out, format!("stepweave {}\n", env!("CARGO_PKG_VERSION")));
    for command in "info check fix explain simulate test scenarios export layout diff completions".split(' ') {
        assert!(sandbox.run(&[command, "--help"]).out.contains(&format!("\n  stepweave {command} ")), "{command}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.run(&["completions", shell]).out.contains("deny-warnings"), "{shell}");
    }
}
