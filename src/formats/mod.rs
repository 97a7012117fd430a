//! Readers and writers. They take and give text or bytes, and never touch the disk.

pub mod csharp;
mod error;
pub mod export;
pub mod json;
pub mod junit;
mod lyt;
pub mod picture;
pub mod saga_json;
pub mod saga_source;
pub mod scenario_json;
mod scenario_keys;
mod source;
pub mod stamp;
pub mod xml;

pub use error::{Lines, Place, ReadError, ReadErrorKind};
pub use export::{Export, Format, Loss};
pub use source::{FRAGMENT_MARK, FileType, Reader, Source, SourceText, TextFile};

/// Adds `item` unless the list has it already.
fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
