//! Stepweave: draw, check, simulate and export workflows and sagas.
//!
//! The product is the `stepweave` program, and [`run`] is all that this library offers.
//! `docs/architecture.md` says how the modules fit together.

#![cfg_attr(not(test), warn(unused_crate_dependencies))]
// Much of the model's editing is reached only from the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, unused_macros))]

#[cfg(feature = "gui")]
mod app;
#[cfg(test)]
mod architecture;
mod base;
mod cli;
mod convert;
mod diagram;
mod editor;
mod formats;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod kinds;
mod machine;
mod notation;
mod project;
mod saga;
mod script;
mod solver;
#[cfg(test)]
mod testing;
mod workflow;

use std::process::ExitCode;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub use app::headless::Headless;

/// Does what the process's arguments ask: runs a command, or opens the designer.
pub fn run() -> ExitCode {
    #[cfg(feature = "gui")]
    let open_designer = app::run;
    #[cfg(not(feature = "gui"))]
    let open_designer = |_| Err(base::message::message!("no-window-in-build"));
    cli::run(open_designer)
}
