//! From the bytes of a file to a source of the kind that its name says.

use std::path::Path;

use super::FileError;
use super::files::{self, Disk, FileSystem};
use crate::formats::{ReadErrorKind, Reader, Source, TextFile, saga_json, scenario_json};
use crate::kinds;

/// `bytes` are those of the file. Code is read with the rest of its project.
pub(super) fn read_source(file_system: &dyn FileSystem, path: &Path, bytes: &[u8]) -> Result<Source, FileError> {
    let file_type = kinds::file_type_of(path);
    match file_type.reader {
        Reader::File(read) => read(bytes).map_err(|error| FileError::Content(path.to_owned(), error)),
        Reader::Project { markers, read } => {
            let decoded = |path, bytes: &[u8]| TextFile { path, text: encoding_rs::UTF_8.decode(bytes).0.into_owned() };
            let mut project = vec![decoded(path.to_owned(), bytes)];
            for other in file_system.project_files(path, markers) {
                if files::has_extension(&other, file_type.extension())
                    && let Ok(bytes) = file_system.read(&other)
                {
                    project.push(decoded(other, &bytes));
                }
            }
            read(project).map_err(|(path, error)| FileError::Content(path, error))
        }
    }
}

/// Fails if a later release wrote the file, since that is never written over.
pub fn refuse_newer(path: &Path) -> Result<(), FileError> {
    refuse_newer_in(&Disk, path)
}

pub(super) fn refuse_newer_in(file_system: &dyn FileSystem, path: &Path) -> Result<(), FileError> {
    let file_type = kinds::file_type_of(path);
    let may_be_ours =
        !file_type.is_read_only() && files::has_extension(path, file_type.extension()) && file_system.is_file(path);
    let Some(Ok(bytes)) = may_be_ours.then(|| file_system.read(path)) else { return Ok(()) };
    // Other JSON has a `version` too.
    let is_ours = || {
        files::has_ending(path, &[file_type.ending, ".scenarios.json"])
            || saga_json::has_parts(&bytes)
            || scenario_json::has_runs(&bytes)
    };
    match read_source(file_system, path, &bytes) {
        Err(error) if matches!(&error, FileError::Content(_, it) if it.kind == ReadErrorKind::Newer) && is_ours() => {
            Err(error)
        }
        _ => Ok(()),
    }
}
