//! MassTransit state machines in C#: reading v7 and v8, and writing v8.

mod indentation;
mod preprocess;
mod project;
mod read;
mod shapes;
#[cfg(test)]
mod tests;
mod write;

use crate::saga::Moment::{self, AfterLeave, BeforeEnter, Enter, Leave};

pub use read::{Imported, read};
pub use write::{Generated, one_file, whole_project};

/// Ends the template of every log message that is exported.
const LOG_SUFFIX: &str = " (saga {CorrelationId})";

/// The call that hooks each moment. Without `When`, it is also the name of a state's event for that moment.
const HOOKS: [(Moment, &str); 4] =
    [(Enter, "WhenEnter"), (Leave, "WhenLeave"), (BeforeEnter, "BeforeEnter"), (AfterLeave, "AfterLeave")];
