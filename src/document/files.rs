//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::formats::ReadError;
use crate::message::tr;

const LARGEST_MEGABYTES: u64 = 256;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}", tr!("cannot-read", path = .0.display(), cause = .1))]
    Read(PathBuf, io::Error),
    #[error("{}", tr!("cannot-write", path = .0.display(), cause = .1))]
    Write(PathBuf, io::Error),
    #[error("{path}, {cause}", path = .0.display(), cause = .1)]
    Content(PathBuf, ReadError),
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let limit = LARGEST_MEGABYTES << 20;
    match File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > limit => {
            Err(io::Error::other(tr!("it-is-larger-than", megabytes = LARGEST_MEGABYTES)))
        }
        outcome => outcome.map(|_| bytes),
    }
    .map_err(|error| FileError::Read(path.to_owned(), error))
}

/// All or nothing. Writes through a symbolic link, and keeps the file's permissions.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_all([(path, bytes)])
}

/// No file is replaced until the new bytes of all are on the disk.
pub fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<(), FileError> {
    let mut ready = Vec::new();
    for (path, bytes) in files {
        let file = written_aside(path, bytes).map_err(|error| FileError::Write(path.to_owned(), error))?;
        ready.extend(file.map(|file| (path, file)));
    }
    ready
        .into_iter()
        .try_for_each(|(path, file)| file.commit().map_err(|error| FileError::Write(path.to_owned(), error)))
}

/// Nothing if there is no file to replace, so that the bytes went straight to their place.
fn written_aside(path: &Path, bytes: &[u8]) -> io::Result<Option<AtomicWriteFile>> {
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    match fs::metadata(&real) {
        Ok(existing) if existing.is_file() && existing.permissions().readonly() => {
            return Err(io::Error::other(tr!("file-is-read-only")));
        }
        // Such as /dev/stdout, and a link to a file that is not there yet.
        Ok(existing) if !existing.is_file() => return fs::write(path, bytes).map(|()| None),
        Err(_) if path.is_symlink() => return fs::write(path, bytes).map(|()| None),
        _ => {}
    }
    let mut file = AtomicWriteFile::open(&real).map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            io::Error::other(tr!("folder-is-read-only"))
        }
        io::ErrorKind::NotFound => io::Error::other(tr!("folder-is-missing")),
        _ => error,
    })?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(Some(file))
}

/// Makes the folders that are missing on the way to it.
pub fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| FileError::Write(folder.to_owned(), error))?;
    write(path, bytes)
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).ok().zip(fs::canonicalize(b).ok()).is_some_and(|(a, b)| a == b)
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
    let is_output = |entry: &walkdir::DirEntry| {
        entry.file_name() == "obj" || (entry.file_name() == "bin" && entry.path().with_file_name("obj").is_dir())
    };
    let entries = walkdir::WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(move |entry| {
        entry.depth() == 0 || !(entry.file_name().to_string_lossy().starts_with('.') || is_output(entry))
    });
    let paths = visible.map(|entry| {
        entry
            .map(walkdir::DirEntry::into_path)
            .map_err(|error| FileError::Read(error.path().unwrap_or(folder).to_owned(), error.into()))
    });
    paths.filter(|path| path.as_ref().map_or(true, |path| path.is_file()))
}

/// Those of [`all_in`] whose names have one of these endings, in any case.
pub fn ending_in<'a>(
    folder: &'a Path,
    depth: usize,
    endings: &'a [&str],
) -> impl Iterator<Item = Result<PathBuf, FileError>> + 'a {
    let has_ending =
        |path: &PathBuf| endings.iter().any(|ending| path.to_string_lossy().to_lowercase().ends_with(ending));
    all_in(folder, depth).filter(move |path| path.as_ref().map_or(true, has_ending))
}
