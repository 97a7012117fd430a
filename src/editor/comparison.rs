//! Comparing the open document with another version of it, anew after each edit.

use super::{Editor, Job, Runner, Tab};
use crate::base::message::{Language, message};
use crate::diagram::Diagram;
use crate::diagram::diff::{DiffMark, DiffMarks};
use crate::notation::Design;
use crate::notation::difference::{Diff, Difference};

/// The other file counts as the earlier version.
pub struct Comparison {
    /// Of the other file.
    pub name: String,
    old: Design,
    /// Sized, but not placed.
    old_diagram: Diagram,
    /// The version that `diff` and `marks` are for, once `job` has ended.
    new: Option<Design>,
    job: Option<Job<Diff>>,
    /// `None` until the first is made.
    pub diff: Option<Diff>,
    pub marks: DiffMarks,
}

impl Comparison {
    pub(super) fn new(name: String, old: Design, language: Language) -> Comparison {
        let old_diagram = old.diagram(language);
        Comparison { name, old, old_diagram, new: None, job: None, diff: None, marks: DiffMarks::default() }
    }

    pub fn mark_of(difference: &Difference) -> DiffMark {
        match difference {
            Difference::Added(_) => DiffMark::Added,
            Difference::Removed(_) => DiffMark::Removed,
            Difference::Changed { .. } => DiffMark::Changed,
        }
    }

    pub fn is_slow(&self, runner: &Runner) -> bool {
        self.job.as_ref().is_some_and(|job| runner.is_slow(job.started))
    }

    pub(super) fn is_behind(&self, design: &Design) -> bool {
        self.job.is_some() || !self.is_for(design)
    }

    fn is_for(&self, design: &Design) -> bool {
        self.new.as_ref().is_some_and(|new| new.is_same_version(design))
    }
}

impl Editor {
    /// The diagram must be up to date.
    pub(super) fn update_comparison(&mut self) {
        let Some(comparison) = &mut self.comparison else { return };
        let design = self.document.design();
        if !comparison.is_for(&design) {
            let old = comparison.old.clone();
            comparison.new = Some(design.clone());
            comparison.job = Some(self.runner.spawn(move |_| old.diff(&design).unwrap_or_default()));
        }
        match comparison.job.as_ref().and_then(Job::poll) {
            Some(Ok(diff)) => {
                let changes = diff.changes.iter().map(|it| (it.subject().key, Comparison::mark_of(it)));
                comparison.marks = DiffMarks::new(changes, &comparison.old_diagram, &self.diagram);
                (comparison.job, comparison.diff) = (None, Some(diff));
            }
            Some(Err(_)) => {
                self.stop_comparing();
                self.notify(message!("job-crashed"));
            }
            None => {}
        }
    }

    pub fn stop_comparing(&mut self) {
        self.comparison = None;
        if self.view.tab == Tab::Changes {
            self.view.tab = Tab::Problems;
        }
    }
}
