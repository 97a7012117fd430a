//! What is shown on top of the diagram: findings, the running case, and coverage.

use eframe::egui::Color32;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::{Editor, Mode};
use crate::app::panels::Tab;
use crate::app::theme::colours;
use crate::base::key::Key;
use crate::notation::check::Severity;
use crate::diagram::Node;
use crate::machine::Coverage;

#[derive(Default)]
pub struct Overlay {
    /// The worst finding of each element.
    pub problems: FxHashMap<Key, Severity>,
    /// Where the running case has been.
    pub taken: Coverage,
    /// Where the scenarios go, while their tab is open.
    pub covered: Option<Coverage>,
    /// For each current step, its status and owner.
    pub current: FxHashMap<Key, String>,
    /// The last event ended in an exception.
    pub has_faulted: bool,
    /// By node and action.
    pub buttons: FxHashMap<(Key, Key), ActionButton>,
    /// Such as "1 of 2", and whom the join waits for.
    pub joins: FxHashMap<Key, (String, String)>,
    pub breakpoints: FxHashSet<Key>,
}

pub struct ActionButton {
    pub id: i32,
    pub name: String,
    pub state: Readiness,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Readiness {
    Ready,
    /// Only the user can say whether it is available.
    Asks,
    Blocked,
}

impl Overlay {
    pub fn of(editor: &Editor) -> Overlay {
        let mut overlay = Overlay::default();
        // Findings come worst first.
        overlay.problems.extend(editor.findings().iter().rev().map(|finding| (finding.key, finding.severity)));
        if editor.tab == Tab::Scenarios && editor.mode == Mode::Design {
            overlay.covered = editor.scenario_store.tester.results().map(|results| results.coverage.clone());
        }
        if let Some(session) = editor.session.as_ref().filter(|_| editor.mode == Mode::Simulate) {
            session.add_to(&mut overlay);
        }
        overlay
    }

    pub fn colour_of_current(&self) -> Color32 {
        if self.has_faulted { colours().error } else { colours().live }
    }

    pub fn worst_of(&self, node: &Node) -> Option<Severity> {
        node.keys().filter_map(|key| self.problems.get(&key).copied()).max()
    }

    /// The one action of a start that is drawn as a dot.
    pub fn start_button(&self) -> Option<&ActionButton> {
        self.buttons.iter().find(|((node, _), _)| *node == Key::START).map(|(_, button)| button)
    }
}
