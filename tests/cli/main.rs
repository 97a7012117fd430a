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

struct Output {
    status: i32,
    out: String,
    err: String,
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
        command
            .args(args)
            .current_dir(self.0.path())
            .env("NO_COLOR", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let done = child.wait_with_output().unwrap();
        Output {
            status: done.status.code().unwrap(),
            out: String::from_utf8(done.stdout).unwrap(),
            err: String::from_utf8(done.stderr).unwrap(),
        }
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
    for command in
        ["info", "check", "fix", "explain", "simulate", "test", "scenarios", "export", "layout", "diff", "completions"]
    {
        assert!(sandbox.run(&[command, "--help"]).out.contains(&format!("\n  stepweave {command} ")), "{command}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.run(&["completions", shell]).out.contains("deny-warnings"), "{shell}");
    }
}
