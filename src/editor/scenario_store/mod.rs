//! A document's scenarios, kept in step with the design and with their file.
//!
//! The file keeps the names of the design as it is saved, so a rename reaches it only with the save.

mod tester;
mod versions;

use std::path::Path;

pub use self::tester::Results;
use self::tester::Tester;
use self::versions::{Versions, renamer};
use super::jobs::Job;
use super::{Editor, Tab};
use crate::base::key::Key;
use crate::base::message::{Message, ToMessage, counted, message};
use crate::machine::Event;
use crate::machine::scenario::{Scenario, replace_generated};
use crate::machine::search::CoveringRuns;
use crate::notation::Design;
use crate::project::{FileError, Scenarios, files};

pub struct ScenarioStore {
    versions: Versions,
    /// What the file held when it was last read or written.
    base: Scenarios,
    /// The version whose names the file has. Without one the scenarios wait for the document to be saved.
    saved_design: Option<Design>,
    /// Why the file cannot be read or written.
    pub error: Option<Message>,
    /// Runs were added, changed or deleted, and that could not be written yet.
    pub is_unsaved: bool,
    /// Counts those changes.
    pub revision: usize,
    pub tester: Tester,
    /// The search for covering runs, with the version that it searches.
    generator: Option<(Job<CoveringRuns<Event>>, Design)>,
    /// The run that the status bar has led to, and whether the list has yet to scroll there.
    pub marked: Option<(Key, bool)>,
    /// Those that were deleted, with their places and the version whose names they have.
    deleted: Vec<(usize, Scenario<Event>, Design)>,
}

impl ScenarioStore {
    /// `stored` is what lies beside the document, if it has a file.
    pub fn new(design: Design, stored: Option<Result<Scenarios, FileError>>) -> ScenarioStore {
        let mut store = ScenarioStore {
            saved_design: stored.is_some().then(|| design.clone()),
            versions: Versions::new(design),
            base: Scenarios::of(Vec::new()),
            error: None,
            is_unsaved: false,
            revision: 0,
            tester: Tester::default(),
            generator: None,
            marked: None,
            deleted: Vec::new(),
        };
        if let Some(stored) = stored {
            store.merge_stored(stored);
        }
        store
    }

    pub fn start_with(&mut self, scenarios: Scenarios) {
        self.replace(&self.versions.design.clone(), scenarios);
    }

    /// Takes over scenarios that were never saved. `base` is what their file held then.
    pub fn recover(&mut self, scenarios: Scenarios, base: Option<Scenarios>, document: Option<&Path>) {
        self.base = base.unwrap_or_else(|| Scenarios::of(Vec::new()));
        (self.saved_design, self.is_unsaved) = (None, scenarios != self.base);
        self.start_with(scenarios);
        self.read(document);
    }

    /// The scenarios and what their file held, if they differ from that.
    pub fn for_recovery(&self) -> Option<(Scenarios, Scenarios)> {
        (self.is_unsaved || self.saved_design.is_none() || self.has_unsaved_names())
            .then(|| ((*self.versions.now.scenarios).clone(), self.base.clone()))
    }

    pub fn runs(&self) -> &[Scenario<Event>] {
        &self.versions.now.scenarios.runs
    }

    /// One for each of [`ScenarioStore::runs`].
    pub fn keys(&self) -> &[Key] {
        &self.versions.now.keys
    }

    pub fn is_generating(&self) -> bool {
        self.generator.is_some()
    }

    /// The number of states searched so far.
    pub fn generating_progress(&self) -> Option<usize> {
        self.generator.as_ref().map(|(job, _)| job.progress())
    }

    pub fn stop_generating(&mut self) {
        self.generator = None;
    }

    /// Moves to another version, and applies its renames since `origin`. Gives how many runs changed.
    pub fn follow(&mut self, design: Design, origin: Option<&Design>) -> usize {
        let before = self.versions.now.clone();
        self.versions.go_to(design, origin);
        self.tester.request();
        self.versions.now.count_different(&before)
    }

    /// Merges the changes that others have made to the file.
    pub fn read(&mut self, document: Option<&Path>) {
        if let Some(document) = document {
            self.merge_stored(Scenarios::beside(document));
        }
    }

    fn merge_stored(&mut self, stored: Result<Scenarios, FileError>) {
        let theirs = match stored {
            Ok(theirs) => theirs,
            Err(error) => return self.error = Some(error.to_message()),
        };
        let design = self.saved_design.clone().unwrap_or_else(|| self.versions.design.clone());
        let merged = if self.is_unsaved {
            Scenarios::merged(&self.base, &self.versions.at(&design).scenarios, &theirs)
        } else {
            self.error = None;
            theirs.clone()
        };
        self.base = theirs;
        self.replace(&design, merged);
    }

    fn replace(&mut self, design: &Design, scenarios: Scenarios) {
        let before = self.versions.now.keys.clone();
        self.versions.replace(design, scenarios);
        if before != self.versions.now.keys {
            self.revision += 1;
            self.tester.request();
        }
    }

    pub fn change(&mut self, document: Option<&Path>, change: impl FnOnce(&mut Vec<Scenario<Event>>)) {
        let mut scenarios = (*self.versions.now.scenarios).clone();
        change(&mut scenarios.runs);
        self.start_with(scenarios);
        self.is_unsaved = true;
        if let Some(document) = document {
            self.write(document);
        }
    }

    fn write(&mut self, document: &Path) {
        let Some(design) = self.saved_design.clone() else { return };
        match self.versions.at(&design).scenarios.save_merging(&self.base, document) {
            Ok(written) => {
                self.is_unsaved = false;
                self.merge_stored(Ok(written));
            }
            Err(error) => self.error = Some(error.to_message()),
        }
    }

    pub fn delete(&mut self, document: Option<&Path>, place: usize) {
        self.deleted.push((place, self.runs()[place].clone(), self.versions.design.clone()));
        self.change(document, |runs| _ = runs.remove(place));
    }

    pub fn can_restore(&self) -> bool {
        !self.deleted.is_empty()
    }

    pub fn restore(&mut self, document: Option<&Path>) {
        if let Some((place, scenario, design)) = self.deleted.pop() {
            let scenario = renamer(&design, &self.versions.design)(&scenario);
            self.change(document, |runs| runs.insert(place.min(runs.len()), scenario));
        }
    }

    fn has_unsaved_names(&self) -> bool {
        self.saved_design.as_ref().is_some_and(|saved| self.versions.at(saved).count_different(&self.versions.now) > 0)
    }

    /// For when the design has been saved as `document`. Scenarios that lie there already are kept.
    pub fn follow_save(&mut self, earlier: Option<&Path>, document: &Path) {
        // First, because runs that were added outside still have the old names.
        self.read(earlier);
        let file = Scenarios::path_beside(document);
        let earlier = earlier.map(Scenarios::path_beside);
        if earlier.is_some_and(|earlier| earlier == file || files::is_same_file(&earlier, &file)) {
            self.is_unsaved |= self.has_unsaved_names();
        } else {
            (self.base, self.is_unsaved) = (Scenarios::of(Vec::new()), !self.runs().is_empty());
        }
        self.saved_design = Some(self.versions.design.clone());
        if self.is_unsaved { self.write(document) } else { self.read(Some(document)) }
    }

    /// For when `design` has been loaded from the file, in place of any unsaved edits and renames.
    pub fn follow_reload(&mut self, design: Design) {
        if let Some(saved) = self.saved_design.replace(design.clone()) {
            self.follow(saved, None);
        }
        self.follow(design, None);
    }
}

impl Editor {
    /// Collects the results of the jobs. `may_start` allows a new play, if one is due.
    pub(super) fn update_scenarios(&mut self, may_start: bool) {
        self.take_generated_scenarios();
        self.scenario_store.tester.update(&self.runner, &self.scenario_store.versions, may_start);
    }

    /// Marks the failing scenario after the one that is marked, and brings it into view.
    pub fn go_to_failing_scenario(&mut self) {
        if let Some(results) = self.scenario_store.tester.results(&self.runner) {
            let failing =
                || self.scenario_store.keys().iter().filter(|key| matches!(results.verdicts.get(key), Some(Some(_))));
            let marked = self.scenario_store.marked.map(|(key, _)| key);
            let next = failing().skip_while(|key| Some(**key) != marked).nth(1).or_else(|| failing().next());
            self.scenario_store.marked = next.map(|key| (*key, true));
        }
        self.view.show_tab(Tab::Scenarios);
    }

    pub fn generate_scenarios(&mut self) {
        let (design, language) = (self.document.design(), self.language);
        let job = self.runner.spawn(move |options| design.machine().covering_runs(options, language));
        self.scenario_store.generator = Some((job, self.document.design()));
        self.view.show_tab(Tab::Scenarios);
    }

    fn take_generated_scenarios(&mut self) {
        let generator = &mut self.scenario_store.generator;
        let Some(result) = generator.as_ref().and_then(|(job, _)| job.poll()) else { return };
        let (Ok(CoveringRuns { scenarios, stats }), Some((_, searched))) = (result, generator.take()) else {
            return self.notify(message!("generating-crashed"));
        };
        let file = self.document.path().map(|path| message!("in-file", path = Scenarios::path_beside(path).display()));
        let count = counted(scenarios.len(), "scenario");
        let notice = message!("generated", scenarios = count, file = file.unwrap_or_default());
        self.notify(if stats.limit.is_some() { notice + "\n" + stats.message() } else { notice });
        let scenarios = scenarios.iter().map(renamer(&searched, &self.document.design())).collect();
        self.scenario_store.change(self.document.path(), |runs| replace_generated(runs, scenarios));
    }
}
