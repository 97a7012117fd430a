//! Reading and writing whole files.

pub(super) mod attributes;
mod write;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use self::write::{write, write_all, write_private, write_with_folders};
use crate::base::message::message;
use crate::formats::ReadError;

const MAX_MEGABYTES: u64 = 256;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}", message!("cannot-read", path = .0.display(), cause = .1))]
    Read(PathBuf, io::Error),
    #[error("{}", message!("cannot-write", path = .0.display(), cause = .1))]
    Write(PathBuf, io::Error),
    #[error("{path}, {cause}", path = .0.display(), cause = .1)]
    Content(PathBuf, ReadError),
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let length = File::open(path).and_then(|file| file.take((MAX_MEGABYTES << 20) + 1).read_to_end(&mut bytes));
    length.and_then(check_size).map_err(|error| FileError::Read(path.to_owned(), error))?;
    Ok(bytes)
}

/// Fails if a file of this length is too large to read.
pub(super) fn check_size(length: usize) -> io::Result<()> {
    if length as u64 > MAX_MEGABYTES << 20 {
        return Err(io::Error::other(message!("it-is-larger-than", megabytes = MAX_MEGABYTES)));
    }
    Ok(())
}

/// Also through symbolic and hard links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a pipe to compare it would wait for its other end.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

pub fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file())
}

/// One that exists, or a path that ends in a separator or has no extension.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
        || (!path.exists() && (path.extension().is_none() || path.to_string_lossy().ends_with(std::path::is_separator)))
}

/// `order` for `order.xml` and for `order.saga.json`.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".saga").unwrap_or(&stem).to_owned()
}

/// The files in a folder, in order, and those of its subfolders down to `depth`. Hidden ones and build output are left out.
pub fn all_in(folder: &Path, depth: usize) -> impl Iterator<Item = Result<PathBuf, FileError>> {
    entries(folder, depth).filter(|path| path.as_ref().map_or(true, |path| path.is_file()))
}

/// Likewise with the folders and links, which are not followed.
pub(super) fn entries(folder: &Path, depth: usize) -> impl Iterator<Item = Result<PathBuf, FileError>> {
    let is_output = |entry: &walkdir::DirEntry| {
        entry.file_name() == "obj" || (entry.file_name() == "bin" && entry.path().with_file_name("obj").is_dir())
    };
    let entries = walkdir::WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(move |entry| {
        entry.depth() == 0 || !(entry.file_name().to_string_lossy().starts_with('.') || is_output(entry))
    });
    visible.map(move |entry| {
        entry
            .map(walkdir::DirEntry::into_path)
            .map_err(|error| FileError::Read(error.path().unwrap_or(folder).to_owned(), error.into()))
    })
}

/// Those of [`all_in`] whose names have one of these endings, in any case.
pub fn ending_in<'a>(
    folder: &'a Path,
    depth: usize,
    endings: &'a [&str],
) -> impl Iterator<Item = Result<PathBuf, FileError>> + 'a {
    all_in(folder, depth).filter(move |path| path.as_ref().map_or(true, |path| has_ending(path, endings)))
}

pub(super) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| path.to_string_lossy().to_lowercase().ends_with(ending))
}
