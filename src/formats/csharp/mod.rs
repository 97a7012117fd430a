//! MassTransit state machines in C#: reading v7 and v8, and writing v8.

mod preprocess;
mod project;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use project::File;
pub use read::{Imported, read};
pub use write::{Generated, is_untouched, one_file, whole_project};

/// Indenting would change what a string that spans lines says.
fn can_be_indented(code: &str) -> bool {
    !["@\"", "@$\"", "\"\"\""].iter().any(|opening| code.contains(opening))
}
