//! Windows decides by a flag in the program whether it gets a console, so the designer needs a program of its own.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    stepweave::run()
}
