//! The editor, driven by commands, with no window.

mod commands;
mod files;
mod gestures;
mod jobs;
mod recovery;
mod simulation;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::workspace::{Dialog, Home};
use super::*;
use crate::notation::gestures::TextField;
use crate::testing::fixture_path;

/// In a folder of its own, which is deleted with the first value.
pub fn copy_of(fixture: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("流程.xml");
    fs::copy(fixture_path(fixture), &path).unwrap();
    (folder, path)
}

pub fn home_in(folder: &Path) -> Home {
    Home { settings: Some(folder.join("settings")), recovery: Some(folder.join("recovery")), ..Home::default() }
}

/// Whether a copy for recovery under [`home_in`] has this text in its document.
pub fn is_kept(folder: &Path, text: &str) -> bool {
    use base64::Engine;
    crate::project::files::ending_in(&folder.join("recovery"), 2, &[".json"]).flatten().any(|file| {
        let copy: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let bytes = base64::prelude::BASE64_STANDARD.decode(copy["bytes"].as_str().unwrap()).unwrap();
        String::from_utf8_lossy(&bytes).contains(text) || copy["draft"].as_str().is_some_and(|it| it.contains(text))
    })
}

/// A workspace whose jobs the test waits for.
pub struct Bench(pub Workspace);

impl Bench {
    pub fn new() -> Bench {
        Bench::in_home(&Home::default())
    }

    pub fn in_home(home: &Home) -> Bench {
        Bench(Workspace::new(Runner::for_test(|_| {}), home))
    }

    pub fn open(path: &Path) -> Bench {
        let mut bench = Bench::new();
        bench.open_also(path);
        bench
    }

    pub fn open_also(&mut self, path: &Path) -> &mut Bench {
        self.0.open(path);
        self.settle()
    }

    pub fn rename_node(&mut self, old: &str, new: &str) -> &mut Bench {
        let editor = self.editor();
        let key = editor.diagram.nodes.iter().find(|node| node.name == old).expect(old).key;
        assert!(editor.edit(editor.text_change(key, TextField::Name, new.into())));
        self.settle()
    }

    pub fn editor(&mut self) -> &mut Editor {
        self.0.editor_mut().expect("a document is open")
    }

    pub fn text(&mut self) -> String {
        self.editor().document.source().text()
    }

    /// The message that is shown for a few seconds, in English.
    pub fn notice(&mut self) -> String {
        self.editor().view.notice.as_ref().map(|notice| notice.message.english()).unwrap_or_default()
    }

    #[track_caller]
    pub fn run(&mut self, command: Command) -> &mut Bench {
        assert!(command.is_enabled(self.0.editor()), "{command:?} is not enabled");
        self.0.perform(command);
        self.settle()
    }

    /// What a front end does in each frame.
    pub fn frame(&mut self) {
        if let Some(editor) = self.0.editor_mut() {
            editor.update();
            editor.end_gesture();
        }
        self.0.end_frame(true);
    }

    /// Runs frames until every job has ended and taken effect.
    pub fn settle(&mut self) -> &mut Bench {
        for _ in 0..100 {
            self.frame();
            self.0.runner.wait_for_jobs();
            if !self.0.is_busy() {
                return self;
            }
        }
        panic!("the workspace stays busy");
    }
}
