//! Comparing the open document with another version of it.

mod list;
mod marks;

use std::path::Path;

use eframe::egui::Color32;

pub use self::list::show as list;
pub use self::marks::paint;
use super::App;
use crate::editor::{Editor, Job, give_way_to_frames, is_slow};
use super::filing::{FileDialogPurpose, Origin, name_of};
use super::panels::Tab;
use super::theme::colours;
use crate::base::message::tr;
use crate::notation::Design;
use crate::diagram::Diagram;
use crate::notation::difference::{Diff, Difference};
use crate::project::Document;

/// The other file counts as the earlier version.
pub struct Comparison {
    name: String,
    old: Design,
    /// Sized, but not placed.
    old_diagram: Diagram,
    /// The version that `diff` and `marks` are for, once `job` has ended.
    new: Option<Design>,
    job: Option<Job<Diff>>,
    /// `None` until the first is made.
    diff: Option<Diff>,
    marks: marks::Marks,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Added,
    Removed,
    Changed,
    Moved,
}

impl Mark {
    fn of(difference: &Difference) -> Mark {
        match difference {
            Difference::Added(_) => Mark::Added,
            Difference::Removed(_) => Mark::Removed,
            Difference::Changed { .. } => Mark::Changed,
        }
    }

    /// The sign is there so that colour is not the only signal.
    fn look(self) -> (String, Color32) {
        let (sign, word, colour) = match self {
            Mark::Added => ("+", tr!(ui, "added"), colours().live),
            Mark::Removed => ("−", tr!(ui, "removed"), colours().error),
            Mark::Changed => ("~", tr!(ui, "changed"), colours().warning),
            Mark::Moved => ("→", tr!(ui, "moved"), colours().muted),
        };
        (format!("{sign} {word}"), colour)
    }
}

impl Comparison {
    pub fn change_count(&self) -> usize {
        self.diff.as_ref().map_or(0, |diff| diff.changes.len())
    }

    pub fn is_behind(&self, design: &Design) -> bool {
        self.job.is_some() || !self.is_for(design)
    }

    fn is_for(&self, design: &Design) -> bool {
        self.new.as_ref().is_some_and(|new| new.is_same_version(design))
    }

    pub fn is_slow(&self) -> bool {
        self.job.as_ref().is_some_and(|job| is_slow(job.started()))
    }

    pub fn outdate(&mut self) {
        self.new = None;
    }
}

impl App {
    pub(super) fn compare_with(&mut self, path: &Path, origin: Origin) {
        let Some(is_saga) = self.editor().map(Editor::is_saga) else { return };
        let (name, path) = (name_of(path), path.to_owned());
        let read = move || {
            let old = Document::open(&path).map_err(|error| error.to_string())?.design();
            if old.saga().is_some() != is_saga {
                return Err(tr!(ui, "kinds-differ", path = path.display()));
            }
            Ok((Diagram::of(&old), old))
        };
        self.in_background(
            tr!(ui, "opening", name = name),
            move |_| read(),
            move |app, read| match (read, app.editor_mut()) {
                (Ok((old_diagram, old)), Some(editor)) => {
                    let marks = Default::default();
                    editor.comparison =
                        Some(Comparison { name, old, old_diagram, new: None, job: None, diff: None, marks });
                    editor.show_tab(Tab::Changes);
                }
                (Err(complaint), _) => app.give_up(FileDialogPurpose::Compare, origin, complaint),
                (Ok(_), None) => {}
            },
        );
    }
}

impl Editor {
    /// The comparison follows each edit. The diagram must be up to date.
    pub fn update_comparison(&mut self) {
        let (design, context) = (self.document.design(), self.context().clone());
        let Some(comparison) = &mut self.comparison else { return };
        if !comparison.is_for(&design) {
            let (old, new) = (comparison.old.clone(), design.clone());
            comparison.new = Some(design);
            comparison.job = Some(Job::start(&context, move |_, deliver| {
                give_way_to_frames();
                deliver(old.diff(&new).unwrap_or_default());
            }));
        }
        match comparison.job.as_ref().and_then(Job::poll) {
            Some(Some(diff)) => {
                comparison.marks = marks::Marks::of(&diff, &comparison.old_diagram, &self.diagram);
                (comparison.job, comparison.diff) = (None, Some(diff));
            }
            Some(None) => {
                self.stop_comparing();
                self.say(tr!(ui, "this-failed-by-our-fault"));
            }
            None => {}
        }
    }

    pub fn stop_comparing(&mut self) {
        self.comparison = None;
        if self.tab == Tab::Changes {
            self.tab = Tab::Problems;
        }
    }
}
