//! Copies of unsaved work, kept where the next start finds them.
//!
//! Each window has a folder and holds a lock beside it. The system lets go of the lock however the program ends, so a
//! folder whose lock can be taken has been left behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::files::Disk;
use super::files::attributes::make_private;
use super::reading::read_source;
use super::{FileError, Scenarios, files};
use crate::formats::json::{self, Json};
use crate::formats::{Source, scenario_json};
use crate::kinds::{self, Kind};

const VERSION: u64 = 1;

/// One tab's unsaved work. Cheap to make, so that writing it can be left to another thread.
pub struct Work {
    pub name: String,
    pub path: Option<PathBuf>,
    pub source: Source,
    /// The checksum of its file, to tell whether it has changed since.
    pub based_on: Option<u32>,
    /// Only those that no file holds.
    pub scenarios: Option<Scenarios>,
    /// Those of their file when it was last read or written, so that they can be merged with it.
    pub scenarios_base: Option<Scenarios>,
    /// Text that was typed into the source tab and cannot be read yet.
    pub draft: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    name: String,
    path: Option<String>,
    based_on: Option<u32>,
    /// Narrows down the kinds that `bytes` are tried as.
    #[serde(rename = "is_saga")]
    is_json: bool,
    /// In Base64, since a workflow keeps its own encoding.
    bytes: String,
    scenarios: Option<String>,
    scenarios_base: Option<String>,
    draft: Option<String>,
}

/// A window's folder, locked for as long as this lives.
pub struct RecoveryDir {
    folder: PathBuf,
    _lock: File,
}

impl RecoveryDir {
    pub fn create(root: &Path) -> Result<RecoveryDir, FileError> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let folder = root.join(format!("{now}-{}", std::process::id()));
        let locked = || -> std::io::Result<File> {
            fs::create_dir_all(root)?;
            make_private(root)?;
            let lock = File::create(folder.with_extension("lock"))?;
            lock.lock()?;
            fs::create_dir(&folder)?;
            make_private(&folder).map(|()| lock)
        };
        let lock = locked().map_err(|error| FileError::Write(folder.clone(), error.into()))?;
        Ok(RecoveryDir { folder, _lock: lock })
    }

    /// Those of windows that are no longer running.
    pub fn abandoned(root: &Path) -> Vec<RecoveryDir> {
        // A copy may have been left readable by others. One that cannot be made private is still worth recovering.
        for entry in walkdir::WalkDir::new(root).max_depth(2).into_iter().flatten() {
            if entry.depth() == 0 || !entry.path_is_symlink() {
                _ = make_private(entry.path());
            }
        }
        let mut folders = Vec::from_iter(fs::read_dir(root).into_iter().flatten().flatten().map(|it| it.path()));
        folders.sort();
        let claim = |folder: PathBuf| {
            let lock = File::create(folder.with_extension("lock")).ok()?;
            lock.try_lock().ok().map(|()| RecoveryDir { folder, _lock: lock })
        };
        folders.into_iter().filter(|it| it.is_dir()).filter_map(claim).collect()
    }

    /// Stores `work` as the copy with this number, or removes that copy if there is none.
    pub fn keep(&self, slot: usize, work: Option<&Work>) -> Result<(), FileError> {
        let file = self.folder.join(format!("{slot}.json"));
        let Some(work) = work else { return fs::remove_file(&file).or(Ok(())) };
        let stored = Stored {
            version: VERSION,
            name: work.name.clone(),
            path: work.path.as_deref().and_then(Path::to_str).map(str::to_owned),
            based_on: work.based_on,
            is_json: is_saved_as_json(work.source.kind()),
            bytes: BASE64_STANDARD.encode(work.source.bytes()),
            scenarios: work.scenarios.as_ref().map(scenario_json::write),
            scenarios_base: work.scenarios_base.as_ref().map(scenario_json::write),
            draft: work.draft.clone(),
        };
        files::write_private(&file, &serde_json::to_vec_pretty(&stored).expect("it holds only text and numbers"))
    }

    /// Each copy, with its file.
    pub fn contents(&self) -> Vec<Result<(PathBuf, Work), FileError>> {
        let copies = files::ending_in(&self.folder, 1, &[".json"]);
        copies.map(|file| file.and_then(|it| Ok((it.clone(), read(&it)?)))).collect()
    }
}

/// Removes a copy that [`RecoveryDir::contents`] listed. One that cannot be removed is offered again.
pub fn discard(file: &Path) {
    _ = fs::remove_file(file);
}

impl Drop for RecoveryDir {
    fn drop(&mut self) {
        if files::ending_in(&self.folder, 1, &[".json"]).next().is_none() {
            _ = fs::remove_dir_all(&self.folder).and_then(|()| fs::remove_file(self.folder.with_extension("lock")));
        }
    }
}

fn read(file: &Path) -> Result<Work, FileError> {
    let in_file = |error| FileError::Content(file.to_owned(), error);
    let text = json::decode(&files::read(file)?).map_err(in_file)?;
    let json = Json::parse(&text, "recovery", VERSION).map_err(in_file)?;
    let stored: Stored = json.read().map_err(in_file)?;
    let bytes = BASE64_STANDARD.decode(stored.bytes).map_err(|error| in_file(json.at_key("bytes", error)))?;
    let kinds = kinds::KINDS.iter().filter(|kind| is_saved_as_json(kind) == stored.is_json);
    let attempts = kinds.map(|kind| read_source(&Disk, &file.with_extension(&kind.saved_as().ending[1..]), &bytes));
    let source = attempts.reduce(Result::or).expect("there is a kind saved as JSON, and one that is not")?;
    let runs = |text: String| Scenarios::read(text.as_bytes(), source.kind()).map_err(in_file);
    let scenarios = stored.scenarios.map(runs).transpose()?;
    let scenarios_base = stored.scenarios_base.map(runs).transpose()?;
    let Stored { name, path, based_on, draft, .. } = stored;
    Ok(Work { name, path: path.map(PathBuf::from), source, based_on, scenarios, scenarios_base, draft })
}

fn is_saved_as_json(kind: &Kind) -> bool {
    kind.saved_as().extension() == "json"
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::formats::xml::XmlSource;

    #[test]
    fn only_their_owner_can_read_copies_both_new_and_left_behind() {
        let home = tempfile::tempdir().unwrap();
        let root = home.path().join("recovery");
        let (name, source) = ("a".into(), XmlSource::empty().into());
        let work =
            Work { name, path: None, source, based_on: None, scenarios: None, scenarios_base: None, draft: None };
        let recovery_dir = RecoveryDir::create(&root).unwrap();
        recovery_dir.keep(0, Some(&work)).unwrap();
        let paths = [root.clone(), recovery_dir.folder.clone(), recovery_dir.folder.join("0.json")];
        let modes = || paths.each_ref().map(|path| fs::metadata(path).unwrap().permissions().mode() & 0o777);
        assert_eq!(modes(), [0o700, 0o700, 0o600]);

        drop(recovery_dir);
        for (path, mode) in paths.iter().zip([0o755, 0o755, 0o644]) {
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
        RecoveryDir::abandoned(&root);
        assert_eq!(modes(), [0o700, 0o700, 0o600]);
    }
}
