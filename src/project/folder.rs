//! The documents that a folder stands for.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Document, FileError, files};
use crate::formats::ReadErrorKind;
use crate::kinds::{self, Catalog, Kind};

const MAX_CATALOG_FILES: usize = 500;

pub enum Found {
    Document(PathBuf, Result<Box<Document>, FileError>),
    /// A link that leads nowhere, and may have been meant for a folder.
    BrokenLink(PathBuf),
}

/// Each once, however many links lead to it. XML and C# files that are not documents are skipped.
pub fn documents_in(folder: &Path) -> impl Iterator<Item = Found> {
    let is_code = |path: &Path| kinds::file_type_of(path).is_read_only();
    candidates(folder).into_iter().filter_map(move |candidate| match candidate {
        Ok(path) if !path.exists() && !has_document_ending(&path) => Some(Found::BrokenLink(path)),
        Ok(path) if files::read(&path).is_ok_and(|bytes| (kinds::file_type_of(&path).is_foreign)(&bytes)) => None,
        Ok(path) => match Document::open(&path) {
            // Only reading code tells whether it declares a machine.
            Err(FileError::Content(_, error)) if error.kind == ReadErrorKind::Foreign && is_code(&path) => None,
            opened => Some(Found::Document(path, opened.map(Box::new))),
        },
        Err(error) => Some(Found::Document(folder.to_owned(), Err(error))),
    })
}

/// Files with the right names, and broken links. Links come last, so that a file is known by its own path if it can be.
fn candidates(folder: &Path) -> Vec<Result<PathBuf, FileError>> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = VecDeque::from([folder.to_owned()]);
    while let Some(start) = pending.pop_front() {
        let Ok(real) = start.canonicalize() else {
            found.push(Ok(start));
            continue;
        };
        if seen.contains(&real) {
            continue;
        }
        for entry in files::entries(&start, usize::MAX) {
            let Ok(path) = entry else {
                found.push(entry);
                continue;
            };
            let mut is_new = || seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
            if path != start && path.is_symlink() {
                pending.push_back(path);
            } else if path.is_dir() {
                is_new();
            } else if path.is_file() && has_document_ending(&path) && is_new() {
                found.push(Ok(path));
            }
        }
    }
    found
}

fn has_document_ending(path: &Path) -> bool {
    kinds::file_types().any(|it| files::has_ending(path, &[it.ending]))
}

/// Suggestions for the inspector from the documents directly in `folder`. `None` if the kind has no catalog.
pub fn catalog(kind: &Kind, folder: &Path) -> Option<Catalog> {
    let (gather, endings) = (kind.catalog?, [kind.saved_as().ending]);
    let paths = files::ending_in(folder, 1, &endings).take(MAX_CATALOG_FILES);
    // A file that cannot be read has nothing to suggest.
    Some(gather(&mut paths.filter_map(|path| Some(Document::open(&path.ok()?).ok()?.design()))))
}
