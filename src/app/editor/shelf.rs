//! A document's scenarios, and how they fare against the current design.

use std::path::Path;

use super::job::Job;
use super::{Editor, Tab};
use crate::check::Extent;
use crate::design::{Design, Event};
use crate::document::{FileError, Scenarios, Verdict, run_all};
use crate::machine::Coverage;
use crate::machine::scenario::{Story, replace_generated};
use crate::message::{counted, tr};

pub struct Shelf {
    scenarios: Scenarios,
    /// Why the file cannot be read or written.
    pub trouble: Option<String>,
    /// The file may hold runs that have not been read, so it is not written until they have.
    is_unread: bool,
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
            is_unread: false,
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
            Some(Err(error)) => *self = Shelf { trouble: Some(error.to_string()), is_unread: true, ..Shelf::default() },
            None => {}
        }
    }

    pub fn change(&mut self, document: Option<&Path>, change: impl FnOnce(&mut Vec<Story<Event>>)) {
        change(&mut self.scenarios.runs);
        (self.results, self.is_unsaved) = (None, true);
        document.into_iter().for_each(|document| self.follow_document(document, false));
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

    /// Writes the scenarios beside the document. If that has moved, any that are there already are kept.
    pub fn follow_document(&mut self, document: &Path, has_moved: bool) {
        self.is_unread |= has_moved;
        self.is_unsaved |= has_moved && !self.runs().is_empty();
        self.trouble = self.write_beside(document).err().map(|error| error.to_string());
    }

    fn write_beside(&mut self, document: &Path) -> Result<(), FileError> {
        if self.is_unread {
            let mut merged = Scenarios::beside(document)?;
            let is_there = |run: &&Story<Event>| {
                merged.runs.iter().any(|other| other.name == run.name && other.plain_events().eq(run.plain_events()))
            };
            let new: Vec<_> = self.scenarios.runs.iter().filter(|run| !is_there(run)).cloned().collect();
            self.is_unsaved = !new.is_empty();
            merged.runs.extend(new);
            (self.scenarios, self.results, self.is_unread) = (merged, None, false);
        }
        if self.is_unsaved {
            self.scenarios.save(&Scenarios::path_beside(document))?;
        }
        self.is_unsaved = false;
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

impl Editor {
    pub fn save_run(&mut self, name: &str) {
        let Some(session) = &self.session else { return };
        let story = session.story(Some(name.to_owned()).filter(|name| !name.is_empty()));
        self.shelf.change(self.document.path(), |runs| runs.push(story));
        self.show_tab(Tab::Scenarios);
    }

    pub fn generate_scenarios(&mut self) {
        let design = self.document.design();
        self.generating = Some(Job::start(&self.context, move |options, deliver| {
            let (runs, states, limit) = design.covering_runs(options);
            deliver((runs, Extent::new(states, limit)));
        }));
        self.show_tab(Tab::Scenarios);
    }

    pub(super) fn take_generated_scenarios(&mut self) {
        let Some(received) = self.generating.as_ref().and_then(Job::poll) else { return };
        self.generating = None;
        let Some((stories, extent)) = received else { return self.say(tr!("generating-scenarios-failed-which")) };
        let file = self.document.path().map(|path| tr!("in-file", path = Scenarios::path_beside(path).display()));
        let remark = tr!("generated", scenarios = counted(stories.len(), "scenario"), file = file.unwrap_or_default());
        self.say(if extent.limit.is_some() { format!("{remark}\n{}", extent.message().title()) } else { remark });
        self.shelf.change(self.document.path(), |runs| replace_generated(runs, stories));
    }
}
