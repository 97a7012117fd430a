//! Reading and writing whole files.

pub(super) mod attributes;
mod write;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(super) use self::write::create_folder_of;
pub use self::write::{write, write_all, write_private, write_with_folders};
use crate::base::message::{Message, ToMessage, message};
use crate::formats::ReadError;
use crate::kinds::{self, Kind};

const MAX_MEGABYTES: u64 = 256;
/// A file that lies loose in a large folder must not make us read the whole disk.
const MAX_PROJECT_ENTRIES: usize = 100_000;
/// How far down the folder of a file is searched if it belongs to no project.
const LOOSE_DEPTH: usize = 3;

/// One item of a folder's listing.
type Entry = Result<PathBuf, FileError>;

/// All that opening, reloading and saving a document ask of the disk.
pub trait FileSystem: Send + Sync {
    fn is_file(&self, path: &Path) -> bool;

    fn read(&self, path: &Path) -> Result<Vec<u8>, FileError>;

    /// All or nothing.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError>;

    /// The other files under the nearest folder that has one of the first `markers`, or else of the next, or else
    /// near `path`. A marker is an extension.
    fn project_files(&self, path: &Path, markers: &[&[&str]]) -> Vec<PathBuf>;
}

pub struct Disk;

impl FileSystem for Disk {
    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        read(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        write(path, bytes)
    }

    fn project_files(&self, path: &Path, markers: &[&[&str]]) -> Vec<PathBuf> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder_with = |extensions: &&[&str]| {
            let is_marker = |entry: fs::DirEntry| extensions.iter().any(|it| has_extension(&entry.path(), it));
            path.ancestors().skip(1).find(|it| it.read_dir().is_ok_and(|entries| entries.flatten().any(is_marker)))
        };
        let (root, depth) = match markers.iter().find_map(folder_with) {
            Some(root) => (root, usize::MAX),
            None => (path.parent().unwrap_or(&path), LOOSE_DEPTH),
        };
        all_in(root, depth).take(MAX_PROJECT_ENTRIES).flatten().filter(|other| *other != path).collect()
    }
}

#[derive(Debug)]
pub enum FileError {
    Read(PathBuf, IoError),
    Write(PathBuf, IoError),
    Content(PathBuf, ReadError),
}

#[derive(Debug)]
pub enum IoError {
    System(io::Error),
    TooLarge,
    FileIsReadOnly,
    FolderIsReadOnly,
    FolderIsMissing,
    /// The name is that of code, which is only ever exported.
    ReadOnlyFileType,
    /// A document of this kind would not open again under the name.
    WrongExtension(&'static Kind),
}

impl From<io::Error> for IoError {
    fn from(error: io::Error) -> IoError {
        IoError::System(error)
    }
}

impl ToMessage for FileError {
    fn to_message(&self) -> Message {
        match self {
            FileError::Read(path, cause) => message!("cannot-read", path = path.display(), cause = cause),
            FileError::Write(path, cause) => message!("cannot-write", path = path.display(), cause = cause),
            FileError::Content(path, cause) => path.display().to_message() + ", " + cause.to_message(),
        }
    }
}

impl ToMessage for IoError {
    fn to_message(&self) -> Message {
        match self {
            IoError::System(error) => error.to_message(),
            IoError::TooLarge => message!("file-too-large", megabytes = MAX_MEGABYTES),
            IoError::FileIsReadOnly => message!("file-is-read-only"),
            IoError::FolderIsReadOnly => message!("folder-is-read-only"),
            IoError::FolderIsMissing => message!("folder-is-missing"),
            IoError::ReadOnlyFileType => message!("csharp-not-writable"),
            IoError::WrongExtension(kind) => message!(kind.wrong_extension),
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let length = File::open(path).and_then(|file| file.take((MAX_MEGABYTES << 20) + 1).read_to_end(&mut bytes));
    length.map_err(IoError::from).and_then(check_size).map_err(|error| FileError::Read(path.to_owned(), error))?;
    Ok(bytes)
}

/// Fails if a file of this length is too large to read.
pub(super) fn check_size(length: usize) -> Result<(), IoError> {
    if length as u64 > MAX_MEGABYTES << 20 { Err(IoError::TooLarge) } else { Ok(()) }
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

/// Empty if the path ends in none.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `order` for `order.xml` and for `order.saga.json`.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let inner = kinds::file_types().filter_map(|it| Some(it.ending.rsplit_once('.')?.0));
    inner.fold(&*stem, |stem, inner| stem.strip_suffix(inner).unwrap_or(stem)).to_owned()
}

/// The files in a folder, in order, and those of its subfolders down to `depth`. Hidden ones and build output are left out.
fn all_in(folder: &Path, depth: usize) -> impl Iterator<Item = Entry> {
    entries(folder, depth).filter(|path| path.as_ref().map_or(true, |path| path.is_file()))
}

/// Likewise with the folders and links, which are not followed.
pub(super) fn entries(folder: &Path, depth: usize) -> impl Iterator<Item = Entry> {
    let is_output = |entry: &walkdir::DirEntry| {
        entry.file_name() == "obj" || (entry.file_name() == "bin" && entry.path().with_file_name("obj").is_dir())
    };
    let entries = walkdir::WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(move |entry| {
        entry.depth() == 0 || !(entry.file_name().to_string_lossy().starts_with('.') || is_output(entry))
    });
    visible.map(move |entry| match entry {
        Ok(entry) => Ok(entry.into_path()),
        Err(error) => Err(FileError::Read(error.path().unwrap_or(folder).to_owned(), IoError::System(error.into()))),
    })
}

/// Those of [`all_in`] whose names have one of these endings, in any case.
pub fn ending_in<'a>(folder: &'a Path, depth: usize, endings: &'a [&str]) -> impl Iterator<Item = Entry> + 'a {
    all_in(folder, depth).filter(move |path| path.as_ref().map_or(true, |path| has_ending(path, endings)))
}

pub(super) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| path.to_string_lossy().to_lowercase().ends_with(ending))
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
