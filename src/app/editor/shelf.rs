//! A document's scenarios, and how they fare against the current design.

use std::path::Path;

use crate::design::{Design, Event};
use crate::document::{FileError, Scenarios, Verdict, run_all};
use crate::machine::Coverage;
use crate::machine::scenario::Story;

pub struct Shelf {
    scenarios: Scenarios,
    /// Why the file cannot be read or written. It is never written while it cannot be read.
    pub trouble: Option<String>,
    /// Changed while the document had no file for them to live beside, or while theirs could not be written.
    pub is_unsaved: bool,
    results: Option<Results>,
    /// Those that were deleted, with their places, for as long as the document is open.
    deleted: Vec<(usize, Story<Event>)>,
}

pub struct Results {
    of: Design,
    pub verdicts: Vec<Verdict>,
    pub coverage: Coverage,
}

impl Default for Shelf {
    fn default() -> Shelf {
        Shelf {
            scenarios: Scenarios::of(Vec::new()),
            trouble: None,
            is_unsaved: false,
            results: None,
            deleted: Vec::new(),
        }
    }
}

impl Shelf {
    pub fn start_with(&mut self, scenarios: Scenarios) {
        *self = Shelf { scenarios, deleted: std::mem::take(&mut self.deleted), ..Shelf::default() };
    }

    pub fn scenarios(&self) -> &Scenarios {
        &self.scenarios
    }

    pub fn runs(&self) -> &[Story<Event>] {
        &self.scenarios.runs
    }

    pub fn reload(&mut self, document: Option<&Path>) {
        self.results = None;
        match document.filter(|_| !self.is_unsaved).map(Scenarios::beside) {
            Some(Ok(scenarios)) => self.start_with(scenarios),
            Some(Err(error)) => *self = Shelf { trouble: Some(error.to_string()), ..Shelf::default() },
            None => {}
        }
    }

    pub fn change(&mut self, document: Option<&Path>, change: impl FnOnce(&mut Vec<Story<Event>>)) {
        let is_unreadable = self.trouble.is_some();
        change(&mut self.scenarios.runs);
        (self.results, self.is_unsaved) = (None, true);
        if let Some(document) = document {
            self.trouble = self.follow_document(document, is_unreadable).err().map(|error| error.to_string());
        }
    }

    pub fn delete(&mut self, document: Option<&Path>, place: usize) {
        self.deleted.push((place, self.runs()[place].clone()));
        self.change(document, |runs| _ = runs.remove(place));
    }

    pub fn can_restore(&self) -> bool {
        !self.deleted.is_empty()
    }

    pub fn restore(&mut self, document: Option<&Path>) {
        if let Some((place, story)) = self.deleted.pop() {
            self.change(document, |runs| runs.insert(place.min(runs.len()), story));
        }
    }

    /// Writes the scenarios beside the document. With `merges`, any that are there already are kept.
    pub fn follow_document(&mut self, document: &Path, merges: bool) -> Result<(), FileError> {
        if merges || self.trouble.is_some() {
            let mut merged = Scenarios::beside(document)?;
            let is_there = |run: &&Story<Event>| {
                merged.runs.iter().any(|other| other.name == run.name && other.plain_events().eq(run.plain_events()))
            };
            let new: Vec<_> = self.scenarios.runs.iter().filter(|run| !is_there(run)).cloned().collect();
            self.is_unsaved = !new.is_empty();
            merged.runs.extend(new);
            (self.scenarios, self.results) = (merged, None);
        }
        if self.is_unsaved {
            self.scenarios.save(&Scenarios::path_beside(document))?;
        }
        (self.is_unsaved, self.trouble) = (false, None);
        Ok(())
    }

    /// Plays them all, if the design or the scenarios have changed since the last time.
    pub fn results(&mut self, design: &Design) -> &Results {
        self.results.take_if(|results| !results.of.is_same_version(design));
        self.results.get_or_insert_with(|| {
            let mut coverage = Coverage::default();
            Results { verdicts: run_all(design, &self.scenarios.runs, &mut coverage), of: design.clone(), coverage }
        })
    }
}
