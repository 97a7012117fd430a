//! The scenarios that live beside a document.

use std::path::{Path, PathBuf};

use super::{FileError, files};
use crate::formats::scenario_json;
use crate::machine::scenario::{Scenario, Story};
use crate::workflow::simulation::{Coverage, Event, Simulator};

pub type Scenarios = Scenario<Event>;

pub struct Verdict {
    pub title: String,
    /// Nothing if the run went as expected.
    pub failure: Option<String>,
}

impl Scenarios {
    pub fn path_beside(document: &Path) -> PathBuf {
        document.with_extension("scenarios.json")
    }

    /// None at all if the document has no such file yet.
    pub fn beside(document: &Path) -> Result<Scenarios, FileError> {
        let path = Scenarios::path_beside(document);
        if path.exists() { Scenarios::load(&path) } else { Ok(Scenarios::of(Vec::new())) }
    }

    pub fn load(path: &Path) -> Result<Scenarios, FileError> {
        scenario_json::read(&files::read(path)?).map_err(|error| FileError::Content(path.to_owned(), error))
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, scenario_json::write(self).as_bytes())
    }
}

/// Plays each story, compares it with its expectations, and adds where it went to `coverage`.
pub fn run_all(simulator: &Simulator, stories: &[Story<Event>], coverage: &mut Coverage) -> Vec<Verdict> {
    let judge = |(place, story): (usize, &Story<Event>)| {
        let (played, run) = story.play(simulator.clone());
        coverage.add(&simulator.program, run.entries());
        Verdict { title: story.title(place), failure: story.first_mismatch(&played) }
    };
    stories.iter().enumerate().map(judge).collect()
}
