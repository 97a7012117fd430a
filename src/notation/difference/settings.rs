//! A comparison in the owner's words: each setting once, in place of the changes that carry it out.

use rustc_hash::FxHashSet;

use super::{Diff, Difference, Element};
use crate::base::change::Change;
use crate::base::message::{Language, Message, message};
use crate::notation::Design;

/// Each edit reads the whole design, so with more than this nothing is folded away.
const MAX_REPLAYED: usize = 50;

/// A setting that differs between two versions.
pub struct ChangedSetting {
    pub row: Difference,
    /// Gives the old version the new value.
    pub change: Change,
}

impl Diff {
    /// What people read: the settings, then the changes that those do not explain.
    pub fn rows(&self) -> Vec<&Difference> {
        let unexplained = self.changes.iter().enumerate().filter(|(at, _)| !self.folded.contains(at));
        self.settings.iter().chain(unexplained.map(|(_, change)| change)).collect()
    }

    /// Says how many changes [`Diff::rows`] leaves out. Empty if none.
    pub fn folded_note(&self) -> Message {
        if self.folded.is_empty() { Message::default() } else { message!("diff-folded", count = self.folded.len()) }
    }

    /// An element's changes are folded away only if making the settings in `old` gives just what `new` has there.
    pub(in crate::notation) fn explain(&mut self, settings: Vec<ChangedSetting>, old: &Design, new: &[Element]) {
        if (1..=MAX_REPLAYED).contains(&settings.len()) {
            // A switch names its action in the language of whoever turned it on.
            for language in Language::ALL {
                let apply = |design: Design, it: &ChangedSetting| design.edited(&it.change, language).unwrap_or(design);
                let replayed = settings.iter().fold(old.clone(), apply);
                let folded = self.all_but(&Diff::between(&replayed.elements(), new));
                if folded.len() > self.folded.len() {
                    self.folded = folded;
                }
                if self.folded.len() == self.changes.len() {
                    break;
                }
            }
        }
        self.settings = settings.into_iter().map(|it| it.row).collect();
    }

    /// The changes to elements that `rest` does not touch. None if it touches one that did not change, since the
    /// settings were then made in some other way than ours.
    fn all_but(&self, rest: &Diff) -> FxHashSet<usize> {
        let [changed, unexplained] =
            [self, rest].map(|diff| diff.changes.iter().map(|it| &it.subject().identity).collect::<FxHashSet<_>>());
        if !unexplained.is_subset(&changed) {
            return FxHashSet::default();
        }
        (0..self.changes.len()).filter(|at| !unexplained.contains(&self.changes[*at].subject().identity)).collect()
    }
}
