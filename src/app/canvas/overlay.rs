//! What is shown on top of the diagram: findings, the running case, and coverage.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::app::editor::{Editor, Mode};
use crate::app::panels::Tab;
use crate::app::simulate::Session;
use crate::check::Severity;
use crate::key::Key;
use crate::workflow::engine::{Phase, Stop};
use crate::workflow::simulation::{Coverage, Waiting, reason, standing};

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
    pub fn of(editor: &mut Editor) -> Overlay {
        let mut overlay = Overlay::default();
        // Findings come worst first.
        overlay.problems.extend(editor.findings().iter().rev().map(|finding| (finding.key, finding.severity)));
        if editor.tab == Tab::Scenarios && editor.mode == Mode::Design && !editor.shelf.runs().is_empty() {
            overlay.covered = Some(editor.shelf.results(editor.document.workflow()).coverage.clone());
        }
        if let Some(session) = editor.session.as_ref().filter(|_| editor.mode == Mode::Simulate) {
            overlay.add_case(session);
        }
        overlay
    }

    fn add_case(&mut self, session: &Session) {
        let (program, case) = (&*session.run.machine().program, &session.run.case().case);
        self.taken.add(program, session.run.past());
        self.breakpoints.clone_from(&session.breakpoints);
        for record in &case.current {
            let text = self.current.entry(program.steps[record.step].key).or_default();
            *text += &format!("{}{}", if text.is_empty() { "" } else { ", " }, standing(program, record));
        }
        if let Some(last) = case
            .history
            .last()
            .filter(|last| case.phase == Phase::Completed && program.steps[last.step].actions.is_empty())
        {
            self.current.insert(program.steps[last.step].key, "Complete".into());
        }
        for offer in session.offers() {
            let node =
                offer.step.map_or(if case.phase == Phase::Created { Key::START } else { Key::ANYWHERE }, |step| {
                    program.steps[step].key
                });
            let state = match offer.available {
                Ok(true) => Readiness::Ready,
                Err(Stop::Unanswered { .. }) => Readiness::Asks,
                _ => Readiness::Blocked,
            };
            let action = &program.actions[offer.action];
            self.buttons.insert(
                (node, action.key),
                ActionButton { id: action.id, name: action.name.clone(), state, reason: reason(program, &offer) },
            );
        }
        for waiting in Waiting::at_joins(&session.run) {
            self.joins.insert(
                program.joins[waiting.join].key,
                (format!("{} of {}", waiting.arrived, waiting.needed), waiting.words(program)),
            );
        }
    }

    /// The one action of a start that is drawn as a dot.
    pub fn start_button(&self) -> Option<&ActionButton> {
        self.buttons.iter().find(|((node, _), _)| *node == Key::START).map(|(_, button)| button)
    }
}
