//! Comparing the open document with another version of it.

mod list;
mod marks;

use std::path::Path;

use eframe::egui::Color32;

pub use self::list::show as list;
pub use self::marks::paint;
use super::editor::Editor;
use super::panels::Tab;
use super::theme::colours;
use crate::design::Design;
use crate::diagram::Diagram;
use crate::difference::{Diff, Difference};
use crate::document::Document;
use crate::message::tr;

/// The other file counts as the earlier version.
pub struct Comparison {
    name: String,
    old: Design,
    /// Sized, but not placed.
    old_diagram: Diagram,
    /// The version that `diff` and `marks` were made for.
    new: Option<Design>,
    diff: Diff,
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
            Mark::Added => ("+", tr!("added"), colours().live),
            Mark::Removed => ("−", tr!("removed"), colours().error),
            Mark::Changed => ("~", tr!("changed"), colours().warning),
            Mark::Moved => ("→", tr!("moved"), colours().muted),
        };
        (format!("{sign} {word}"), colour)
    }
}

impl Comparison {
    pub fn change_count(&self) -> usize {
        self.diff.changes.len()
    }

    pub fn outdate(&mut self) {
        self.new = None;
    }
}

impl Editor {
    pub fn compare_with(&mut self, path: &Path) -> Result<(), String> {
        let old = Document::open(path).map_err(|error| error.to_string())?.design();
        if old.saga().is_some() != self.is_saga() {
            return Err(tr!("kinds-differ", path = path.display()));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (old_diagram, diff, marks) = (Diagram::of(&old), Diff::default(), Default::default());
        self.comparison = Some(Comparison { name, old, old_diagram, new: None, diff, marks });
        self.show_tab(Tab::Changes);
        Ok(())
    }

    /// The comparison follows each edit.
    pub fn update_comparison(&mut self) {
        let Some(comparison) = &mut self.comparison else { return };
        let design = self.document.design();
        if comparison.new.as_ref().is_none_or(|new| !new.is_same_version(&design)) {
            comparison.diff = comparison.old.diff(&design).unwrap_or_default();
            comparison.marks = marks::Marks::of(&comparison.diff, &comparison.old_diagram, &self.diagram);
            comparison.new = Some(design);
        }
    }
}
