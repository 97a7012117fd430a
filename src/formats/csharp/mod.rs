//! MassTransit state machines in C#: reading v7 and v8, and writing v8.

mod indentation;
mod preprocess;
mod project;
mod read;
mod shapes;
#[cfg(test)]
mod tests;
mod write;

pub use read::{Imported, read};
pub use write::{Generated, one_file, whole_project};

/// Ends the template of every log message that is exported.
const LOG_SUFFIX: &str = " (saga {CorrelationId})";
