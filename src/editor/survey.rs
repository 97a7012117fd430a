//! What panels show on every frame, and only a walk through the whole design can tell. It is renewed with the diagram.

use crate::base::key::Key;
use crate::notation::Design;
use crate::workflow::{Step, Workflow};

#[derive(Default)]
pub struct Survey {
    pub size: String,
    pub is_jira: bool,
    /// Of the step that was last asked about.
    owner: Option<(Key, String)>,
}

impl Survey {
    pub fn of(design: &Design) -> Survey {
        Survey { size: design.size(), is_jira: matches!(design, Design::Workflow(it) if it.is_jira()), owner: None }
    }

    pub fn owner_of(&mut self, workflow: &Workflow, step: &Step) -> &str {
        self.owner.take_if(|(known, _)| *known != step.key);
        &self.owner.get_or_insert_with(|| (step.key, workflow.owner_of(step.id).to_owned())).1
    }

    /// For a field that is being typed in, which cannot wait for the diagram.
    pub fn forget_owner(&mut self) {
        self.owner = None;
    }
}
