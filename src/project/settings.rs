//! What the window remembers from one start to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::message::Language;
use crate::diagram::View;
use crate::formats::json::{self, Json};
use crate::project::{FileError, files};

const VERSION: u64 = 1;
const MAX_RECENT: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    pub theme: Theme,
    /// `None` to follow the system.
    pub language: Option<Language>,
    pub window: Option<Placement>,
    /// The one that was last chosen.
    pub view: Option<View>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// The system chooses the position, since the screen that the window was on may be gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub size: [f32; 2],
    pub maximized: bool,
}

/// The settings, and their file.
pub struct SettingsStore {
    pub current: Settings,
    /// `None` if there is no place for one, or if it cannot be read and so must not be replaced.
    file: Option<PathBuf>,
    system_language: Language,
}

impl SettingsStore {
    /// With the reason why the file was not used, if it was not.
    pub fn open(folder: Option<&Path>, system_language: Language) -> (SettingsStore, Option<FileError>) {
        let file = folder.map(|folder| folder.join("settings.json"));
        match file.as_deref().map(read).transpose() {
            Ok(settings) => (SettingsStore { current: settings.unwrap_or_default(), file, system_language }, None),
            Err(error) => (SettingsStore { current: Settings::default(), file: None, system_language }, Some(error)),
        }
    }

    /// The change is made to what the file holds now, so that two windows do not undo each other's.
    pub fn change(&mut self, change: impl Fn(&mut Settings)) -> Result<(), FileError> {
        change(&mut self.current);
        let Some(file) = &self.file else { return Ok(()) };
        let mut stored = Settings { version: VERSION, ..read(file)? };
        change(&mut stored);
        self.current.recent.clone_from(&stored.recent);
        files::write_with_folders(file, &serde_json::to_vec_pretty(&stored).expect("the recent paths are UTF-8"))
    }

    pub fn language(&self) -> Language {
        self.current.language.unwrap_or(self.system_language)
    }
}

fn read(file: &Path) -> Result<Settings, FileError> {
    if !file.exists() {
        return Ok(Settings::default());
    }
    json::decode(&files::read(file)?)
        .and_then(|text| Json::parse(&text, "settings", VERSION)?.read())
        .map_err(|error| FileError::Content(file.to_owned(), error))
}

impl Settings {
    /// JSON cannot hold a path that is not Unicode, so such a one is not remembered.
    pub fn remember(&mut self, path: &Path) {
        self.recent.retain(|it| it != path);
        self.recent.splice(0..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MAX_RECENT);
    }

    /// A maximised window keeps the size that it goes back to.
    pub fn remember_window(&mut self, size: [f32; 2], maximized: bool) {
        let restored = self.window.filter(|_| maximized).map(|it| it.size);
        self.window = Some(Placement { size: restored.unwrap_or(size), maximized });
    }
}
