//! Documents, their scenarios and the settings on disk.

mod document;
mod draft;
mod export;
pub mod files;
pub mod folder;
mod output;
mod reading;
pub mod recovery;
mod scenarios;
pub mod settings;

pub use document::{Document, suggested_save_path};
pub use draft::Drawn;
pub use export::{EarlierVersion, Presentation, suggested_export_path};
pub use files::FileError;
pub use output::{OutputKind, Package};
pub use reading::refuse_newer;
pub use scenarios::{Scenarios, Verdict, run_all};
