//! The editor's simulator session, kept in step with the design.

use super::{Editor, Mode, Tab};
use crate::base::key::Key;
use crate::machine::session::AnySession;
use crate::notation::Design;

pub struct Simulation {
    /// The version that the session runs.
    design: Design,
    session: Box<dyn AnySession>,
}

impl Editor {
    /// Switches to the simulator, brought up to date with the design.
    pub fn simulate(&mut self) -> &mut dyn AnySession {
        let is_opening = std::mem::replace(&mut self.mode, Mode::Simulate) != Mode::Simulate;
        let design = self.document.design();
        let outdated = self.simulation.take_if(|simulation| !simulation.design.is_same_version(&design));
        let simulation = self.simulation.get_or_insert_with(|| {
            let mut session = design.machine().start_session();
            if let Some(outdated) = outdated {
                session.continue_from(outdated.session);
            }
            Simulation { design, session }
        });
        if is_opening && simulation.session.position().0 == 0 {
            self.view.to_reveal = Some(Key::START);
        }
        &mut *simulation.session
    }

    /// `None` outside the simulator.
    pub fn session(&self) -> Option<&dyn AnySession> {
        self.simulation.as_ref().filter(|_| self.mode == Mode::Simulate).map(|simulation| &*simulation.session)
    }

    /// The session as it was left, in either mode. `None` if the simulator has never been opened.
    pub fn last_session(&mut self) -> Option<&mut dyn AnySession> {
        Some(&mut *self.simulation.as_mut()?.session)
    }

    /// Lets a run that is playing move on, and brings the node that the run has reached into view.
    pub(super) fn update_simulation(&mut self) {
        let now = self.runner.now();
        if self.mode == Mode::Simulate
            && let Some(delay) = self.simulate().tick(now)
        {
            self.runner.wake_after(delay);
        }
        if let Some(node) = self.last_session().and_then(|session| session.controls().to_reveal.take()) {
            self.reveal(node);
        }
    }

    pub fn save_run(&mut self, name: &str) {
        let Some(Simulation { session, .. }) = &self.simulation else { return };
        let scenario = session.scenario((!name.is_empty()).then(|| name.to_owned()), self.language);
        self.scenario_store.change(self.document.path(), |runs| runs.push(scenario));
        self.view.show_tab(Tab::Scenarios);
    }
}
