//! The scenarios that live beside a document.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FileError, files};
use crate::base::message::Message;
use crate::formats::{ReadError, scenario_json};
use crate::kinds::Kind;
use crate::machine::scenario::{Scenario, ScenarioFile};
use crate::machine::{AnyMachine, Coverage, Event};
use crate::notation::Design;

pub type Scenarios = ScenarioFile<Event>;

pub struct Verdict {
    pub title: Message,
    /// `None` if the run went as expected.
    pub failure: Option<Message>,
}

/// Plays each scenario, compares it with its expectations, and adds where it went to `coverage`.
pub fn run_all(design: &Design, scenarios: &[Scenario<Event>], coverage: &mut Coverage) -> Vec<Verdict> {
    let machine = design.machine();
    let verdict = |(index, scenario): (usize, &Scenario<Event>)| Verdict {
        title: scenario.title(index),
        failure: scenario.verdict(&*machine, coverage),
    };
    scenarios.iter().enumerate().map(verdict).collect()
}

impl Scenario<Event> {
    /// Its failure, if it has one. An unknown key is one too, since an expectation under it checks nothing.
    pub fn verdict(&self, machine: &dyn AnyMachine, coverage: &mut Coverage) -> Option<Message> {
        let failure = machine.test(self, coverage);
        scenario_json::unknown_key(machine.schema(), self).or(failure)
    }
}

impl Scenarios {
    pub fn path_beside(document: &Path) -> PathBuf {
        document.with_file_name(format!("{}.scenarios.json", files::stem(document)))
    }

    /// Empty if the document has no such file yet.
    pub fn beside(document: &Path) -> Result<Scenarios, FileError> {
        let path = Scenarios::path_beside(document);
        if path.exists() { Scenarios::load(&path, Kind::of_path(document)) } else { Ok(Scenarios::of(Vec::new())) }
    }

    /// `kind` is that of their document.
    pub fn load(path: &Path, kind: &Kind) -> Result<Scenarios, FileError> {
        Scenarios::read(&files::read(path)?, kind).map_err(|error| FileError::Content(path.to_owned(), error))
    }

    /// Like [`Scenarios::load`], but any unknown key is an error.
    pub fn load_strictly(path: &Path, kind: &Kind) -> Result<Scenarios, FileError> {
        kind.scenarios.read_with(&files::read(path)?, true).map_err(|error| FileError::Content(path.to_owned(), error))
    }

    pub fn read(bytes: &[u8], kind: &Kind) -> Result<Scenarios, ReadError> {
        kind.scenarios.read(bytes)
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, &self.bytes_for(path)?)
    }

    /// Fails if the file would be too large to be read again.
    pub fn bytes_for(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        let bytes = scenario_json::write(self).into_bytes();
        files::check_size(bytes.len()).map_err(|error| FileError::Write(path.to_owned(), error))?;
        Ok(bytes)
    }

    /// Saves them beside `document` without undoing what others did to that file, and gives what it then holds.
    /// `base` is what it held when it was last read or written. Nothing is written if it cannot be read now.
    pub fn save_merging(&self, base: &Scenarios, document: &Path) -> Result<Scenarios, FileError> {
        let merged = Scenarios::merged(base, self, &Scenarios::beside(document)?);
        merged.save(&Scenarios::path_beside(document))?;
        Ok(merged)
    }

    /// With the changes that lead from `base` to either. A run that both sides changed is kept in both versions.
    pub fn merged(base: &Scenarios, ours: &Scenarios, theirs: &Scenarios) -> Scenarios {
        if ours == base {
            return theirs.clone();
        }
        let (in_base, in_theirs) = (counts(&base.runs), counts(&theirs.runs));
        let mut wanted = counts(&ours.runs);
        for text in in_base.keys().chain(in_theirs.keys()).collect::<FxHashSet<_>>() {
            let [base, theirs, ours] = [&in_base, &in_theirs, &wanted].map(|it| it.get(text).copied().unwrap_or(0));
            let count = if ours == base || theirs == base { ours + theirs - base } else { ours.max(theirs) };
            wanted.insert(text.clone(), count);
        }
        let mut runs = Vec::new();
        for run in ours.runs.iter().chain(&theirs.runs) {
            if let Some(count) = wanted.get_mut(&text_of(run)).filter(|count| **count > 0) {
                *count -= 1;
                runs.push(run.clone());
            }
        }
        let is_theirs_changed = theirs.rest != base.rest && !theirs.rest.is_empty();
        ScenarioFile { rest: if is_theirs_changed { theirs.rest.clone() } else { ours.rest.clone() }, runs }
    }
}

fn text_of(run: &Scenario<Event>) -> String {
    serde_json::to_string(run).expect("scenarios have only text keys")
}

/// How often each run occurs, by its text.
fn counts(runs: &[Scenario<Event>]) -> FxHashMap<String, usize> {
    let mut counts = FxHashMap::default();
    for run in runs {
        *counts.entry(text_of(run)).or_default() += 1;
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(names: &str) -> Scenarios {
        Scenarios::of(names.chars().map(|name| Scenario::of(Some(name.into()), [])).collect())
    }

    fn names(scenarios: &Scenarios) -> String {
        scenarios.runs.iter().filter_map(|run| run.name.clone()).collect()
    }

    #[test]
    fn merging_keeps_what_either_side_added_and_drops_what_either_removed() {
        // Base, ours, theirs, and the result.
        for [base, ours, theirs, merged] in [
            ["ab", "abc", "abd", "abcd"],
            ["ab", "b", "abd", "bd"],
            ["ab", "abc", "b", "bc"],
            ["ab", "xb", "yb", "xby"],
            ["", "ac", "ab", "acb"],
            ["a", "aa", "a", "aa"],
        ] {
            let result = Scenarios::merged(&named(base), &named(ours), &named(theirs));
            assert_eq!(names(&result), merged, "{base} {ours} {theirs}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn saving_through_a_link_keeps_runs_added_outside_and_leaves_a_broken_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (document, real) = (folder.path().join("a.xml"), folder.path().join("real.json"));
        std::os::unix::fs::symlink(&real, Scenarios::path_beside(&document)).unwrap();
        named("ab").save(&real).unwrap();
        named("ac").save_merging(&named("a"), &document).unwrap();
        assert_eq!(names(&Scenarios::load(&real, Kind::of_path(&document)).unwrap()), "acb");

        std::fs::write(&real, "{\"runs\": [").unwrap();
        assert!(named("ac").save_merging(&named("a"), &document).is_err());
        assert_eq!(std::fs::read_to_string(&real).unwrap(), "{\"runs\": [");
    }
}
