//! The scenarios that live beside a document.

use std::path::{Path, PathBuf};

use super::{FileError, Kind, files};
use crate::design::{Design, Event};
use crate::formats::scenario_json;
use crate::machine::Coverage;
use crate::machine::scenario::{Scenario, Story};

pub type Scenarios = Scenario<Event>;

pub struct Verdict {
    pub title: String,
    /// Nothing if the run went as expected.
    pub failure: Option<String>,
}

impl Scenarios {
    pub fn path_beside(document: &Path) -> PathBuf {
        document.with_file_name(format!("{}.scenarios.json", files::stem(document)))
    }

    /// None at all if the document has no such file yet.
    pub fn beside(document: &Path) -> Result<Scenarios, FileError> {
        let path = Scenarios::path_beside(document);
        if path.exists() { Scenarios::load(&path, Kind::of(document)) } else { Ok(Scenarios::of(Vec::new())) }
    }

    /// `kind` is that of their document.
    pub fn load(path: &Path, kind: Kind) -> Result<Scenarios, FileError> {
        Scenarios::read(&files::read(path)?, kind).map_err(|error| FileError::Content(path.to_owned(), error))
    }

    pub fn read(bytes: &[u8], kind: Kind) -> Result<Scenarios, crate::formats::ReadError> {
        fn wrapped<E: Clone>(Scenario { rest, runs }: Scenario<E>, wrap: fn(E) -> Event) -> Scenarios {
            Scenario { rest, runs: runs.iter().map(|run| run.wrapped(wrap)).collect() }
        }
        Ok(if kind == Kind::Xml {
            wrapped(scenario_json::read(bytes)?, Event::Workflow)
        } else {
            wrapped(scenario_json::read(bytes)?, Event::Saga)
        })
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, scenario_json::write(self).as_bytes())
    }
}

/// Plays each story, compares it with its expectations, and adds where it went to `coverage`.
pub fn run_all(design: &Design, stories: &[Story<Event>], coverage: &mut Coverage) -> Vec<Verdict> {
    let played =
        design.play_observing(stories, coverage, |expected, field| expected.is_some_and(|it| it.get(field).is_some()));
    let played = stories.iter().zip(played).enumerate();
    played
        .map(|(place, (story, played))| Verdict { title: story.title(place), failure: story.first_mismatch(&played) })
        .collect()
}
