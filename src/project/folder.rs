//! The documents that a folder stands for.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Document, FileError, Kind, files};
use crate::formats::xml;

const ENDINGS: &[&str] = &[".xml", ".saga.json", ".cs"];

pub enum Found {
    Document(PathBuf, Result<Box<Document>, FileError>),
    /// A link that leads nowhere, and may have been meant for a folder.
    BrokenLink(PathBuf),
}

/// Each once, however many links lead to it. XML and C# of other kinds are passed over.
pub fn documents_in(folder: &Path) -> impl Iterator<Item = Found> {
    candidates(folder).into_iter().filter_map(move |candidate| match candidate {
        Ok(path) if !path.exists() && !files::has_ending(&path, ENDINGS) => Some(Found::BrokenLink(path)),
        Ok(path) if is_of_another_kind(&path) => None,
        Ok(path) => match Document::open(&path) {
            Err(FileError::Content(_, error)) if error.is_foreign && Kind::of(&path) != Kind::Xml => None,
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
            let path = match entry {
                Ok(path) => path,
                Err(error) => {
                    found.push(Err(error));
                    continue;
                }
            };
            let mut is_new = || seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
            if path != start && path.is_symlink() {
                pending.push_back(path);
            } else if path.is_dir() {
                is_new();
            } else if path.is_file() && files::has_ending(&path, ENDINGS) && is_new() {
                found.push(Ok(path));
            }
        }
    }
    found
}

fn is_of_another_kind(path: &Path) -> bool {
    files::read(path).is_ok_and(|bytes| match Kind::of(path) {
        Kind::Xml => xml::is_of_another_kind(&bytes),
        Kind::CSharp => !encoding_rs::UTF_8.decode(&bytes).0.contains("StateMachine<"),
        Kind::Spec => false,
    })
}
