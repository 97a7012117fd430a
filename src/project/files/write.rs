//! Replacing files, so that a full disk or a crash loses nothing and the file keeps all but its content.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{FileError, IoError, attributes};

const TEMPORARY_PREFIX: &str = ".stepweave-";
const TEMPORARY_SUFFIX: &str = ".tmp";
/// Added to a file's name for the copy that exists while the file is overwritten in place.
const COPY_SUFFIX: &str = ".stepweave-new";
/// A temporary file is empty between its creation and its lock, which never takes this long.
const MAX_UNLOCKED_AGE: Duration = Duration::from_secs(60);
/// The modes of new files, before the umask.
const SHARED: u32 = 0o666;
const PRIVATE: u32 = 0o600;

/// All or nothing. Writes through a symbolic link, and keeps the owner, group, mode, hard links and extended attributes.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_all([(path, bytes)])
}

/// Like [`write`], but only its owner can read a new file.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Pending::new(path, bytes, PRIVATE).and_then(Pending::commit).map_err(|error| FileError::Write(path.into(), error))
}

/// No file is replaced until the new bytes of all are on the disk.
pub fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<(), FileError> {
    let mut ready = Vec::new();
    for (path, bytes) in files {
        ready.push((path, Pending::new(path, bytes, SHARED).map_err(|error| FileError::Write(path.into(), error))?));
    }
    ready.into_iter().try_for_each(|(path, file)| file.commit().map_err(|error| FileError::Write(path.into(), error)))
}

/// Makes the folders that are missing on the way to it.
pub fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    create_folder_of(path)?;
    write(path, bytes)
}

pub(in crate::project) fn create_folder_of(path: &Path) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| FileError::Write(folder.to_owned(), error.into()))
}

/// A write that has changed nothing yet.
struct Pending<'a> {
    target: PathBuf,
    bytes: &'a [u8],
    method: Method,
}

enum Method {
    Rename(NamedTempFile),
    /// For a file that a new one cannot replace, such as one with hard links or another owner.
    InPlace(File, NamedTempFile),
    /// Such as /dev/stdout.
    Device,
}

impl<'a> Pending<'a> {
    fn new(path: &Path, bytes: &'a [u8], new_mode: u32) -> Result<Pending<'a>, IoError> {
        let old = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(IoError::System(io::ErrorKind::IsADirectory.into())),
            Ok(old) if !old.is_file() => return Ok(Pending { target: path.into(), bytes, method: Method::Device }),
            // Renaming would replace a file that this user may not write to, so the system is asked first.
            Ok(_) => Some(File::options().read(true).write(true).open(path).map_err(|error| match error.kind() {
                io::ErrorKind::PermissionDenied => IoError::FileIsReadOnly,
                _ => error.into(),
            })?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        let target = link_target(path)?;
        remove_abandoned(folder_of(&target));
        let mut new = temporary_in(folder_of(&target), if old.is_some() { PRIVATE } else { new_mode })?;
        new.as_file_mut().write_all(bytes)?;
        let can_replace = old.as_ref().is_none_or(|old| attributes::transfer(old, new.as_file()).is_ok());
        new.as_file().sync_all()?;
        let method = match old {
            Some(old) if !can_replace => Method::InPlace(old, new),
            _ => Method::Rename(new),
        };
        Ok(Pending { target, bytes, method })
    }

    fn commit(self) -> Result<(), IoError> {
        let mut copy = self.target.clone().into_os_string();
        copy.push(COPY_SUFFIX);
        match self.method {
            Method::Device => return Ok(fs::write(&self.target, self.bytes)?),
            Method::Rename(new) => _ = new.persist(&self.target).map_err(io::Error::from)?,
            Method::InPlace(mut file, new) => {
                let mut old = Vec::new();
                file.read_to_end(&mut old)?;
                // After a crash this is the only whole version, so its name is not one that other writes clear away.
                let _copy = new.persist(&copy);
                if let Err(error) = overwrite(&mut file, self.bytes) {
                    if overwrite(&mut file, &old).is_ok() {
                        _ = fs::remove_file(&copy);
                    }
                    return Err(error.into());
                }
            }
        }
        _ = fs::remove_file(&copy);
        // Makes the rename durable. Not every system can open a folder.
        _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn overwrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Where `path` leads, also if no file is there yet. The caller has ruled out a loop of links.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    while target.is_symlink() {
        target = folder_of(&target).join(fs::read_link(&target)?);
    }
    Ok(target)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Locked while it is open, which tells it from one that a killed program left.
fn temporary_in(folder: &Path, mode: u32) -> Result<NamedTempFile, IoError> {
    let create = |path: &Path| attributes::with_mode(File::options().write(true).create_new(true), mode).open(path);
    let made = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX).make_in(folder, create);
    let file = made.map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => IoError::FolderIsReadOnly,
        io::ErrorKind::NotFound => IoError::FolderIsMissing,
        _ => error.into(),
    })?;
    // Where there are no locks, nothing counts as abandoned either.
    _ = file.as_file().lock();
    Ok(file)
}

/// Removes the temporary files of programs that were killed while they wrote.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if !name.to_str().is_some_and(|it| it.starts_with(TEMPORARY_PREFIX) && it.ends_with(TEMPORARY_SUFFIX)) {
            continue;
        }
        let Ok(metadata) = entry.metadata() else { continue };
        let is_old = metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > MAX_UNLOCKED_AGE));
        let was_locked = metadata.is_file() && (metadata.len() > 0 || is_old);
        if was_locked && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_in(folder: &Path) -> Vec<String> {
        let mut names: Vec<_> =
            fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn the_next_write_removes_what_a_kill_left_but_not_a_write_in_progress() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let in_progress = Pending::new(&path("b.xml"), b"b", SHARED).unwrap();
        for name in [".stepweave-a1B2c3.tmp", "a.xml.stepweave-new", ".a.xml.backup", "c.xml.stepweave-new"] {
            fs::write(path(name), "left").unwrap();
        }
        write(&path("a.xml"), b"a").unwrap();
        in_progress.commit().unwrap();
        assert_eq!(names_in(folder.path()), [".a.xml.backup", "a.xml", "b.xml", "c.xml.stepweave-new"]);
    }

    #[test]
    fn a_file_is_read_only_if_this_user_cannot_open_it_for_writing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let may_write = File::options().write(true).open(&path).is_ok();
        assert_eq!(write(&path, b"new").is_ok(), may_write);
        assert_eq!(fs::read_to_string(&path).unwrap(), if may_write { "new" } else { "old" });
        assert!(fs::metadata(&path).unwrap().permissions().readonly());
    }

    #[cfg(unix)]
    #[test]
    fn every_hard_link_shows_the_new_content() {
        let folder = tempfile::tempdir().unwrap();
        let (a, b) = (folder.path().join("a"), folder.path().join("b"));
        fs::write(&a, "the longer old text").unwrap();
        fs::hard_link(&a, &b).unwrap();
        write(&a, b"new").unwrap();
        assert_eq!((fs::read(b).unwrap(), names_in(folder.path()).len()), (b"new".to_vec(), 2));
    }

    #[cfg(unix)]
    #[test]
    fn owner_group_mode_and_extended_attributes_stay() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        // Only root can give a file away, and not every file system has attributes. What could be set must stay.
        _ = chown(&path, Some(1234), Some(5678));
        _ = xattr::set(&path, "user.label", b"draft");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o664)).unwrap();
        let facts = || {
            let metadata = fs::metadata(&path).unwrap();
            (metadata.uid(), metadata.gid(), metadata.mode(), xattr::get(&path, "user.label").ok())
        };
        let before = facts();
        write(&path, b"new").unwrap();
        assert_eq!((facts(), fs::read(&path).unwrap()), (before, b"new".to_vec()));
    }

    #[cfg(unix)]
    #[test]
    fn links_are_written_through_even_to_a_new_file_and_a_loop_is_an_error() {
        use std::os::unix::fs::symlink;
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (link, target) in [("first", "second"), ("second", "real"), ("loop", "loop")] {
            symlink(target, path(link)).unwrap();
        }
        write(&path("first"), b"new").unwrap();
        assert!(path("first").is_symlink() && path("second").is_symlink());
        assert_eq!(fs::read(path("real")).unwrap(), b"new");
        assert!(write(&path("loop"), b"new").is_err());
    }
}
