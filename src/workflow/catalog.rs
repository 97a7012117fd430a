//! The application's classes, as the workflows of a folder use them.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Document, files};
use crate::workflow::builtin::Builtin;
use crate::workflow::{Call, Part, Workflow, describe};

const MAX_FILES: usize = 500;
/// Sets of arguments offered for one class.
const MAX_EXAMPLES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Condition,
    Function,
    Validator,
    Register,
}

/// Calls by role and class, and within that by signature.
#[derive(Clone, Debug, Default)]
pub struct Catalog(BTreeMap<(Role, String), BTreeMap<String, Call>>);

impl Catalog {
    /// Files that cannot be read have nothing to offer, and are passed over.
    pub fn of_folder(folder: &Path) -> Catalog {
        let mut catalog = Catalog::default();
        let documents =
            files::ending_in(folder, 1, &[".xml"]).take(MAX_FILES).filter_map(|path| Document::open(&path.ok()?).ok());
        documents.for_each(|document| document.workflow().into_iter().for_each(|it| catalog.add(it)));
        catalog
    }

    pub fn add(&mut self, workflow: &Workflow) {
        workflow.conditions().for_each(|(_, call)| self.note(Role::Condition, call));
        workflow.registers.iter().for_each(|call| self.note(Role::Register, call));
        workflow.triggers.iter().flat_map(|trigger| &trigger.function).for_each(|call| self.note(Role::Function, call));
        for part in workflow.parts() {
            let validators = match part {
                Part::Action(_, action) => action.validators.len(),
                Part::Outcome(_, outcome) => outcome.validators.len(),
                _ => 0,
            };
            part.functions().enumerate().for_each(|(place, call)| {
                self.note(if place < validators { Role::Validator } else { Role::Function }, call)
            });
        }
    }

    fn note(&mut self, role: Role, call: &Call) {
        if Builtin::of(call).is_none() && call.arg("script").is_none() && call.class() != Some("") {
            let examples =
                self.0.entry((role, call.class().map_or_else(|| describe::call(call), str::to_owned))).or_default();
            if examples.len() < MAX_EXAMPLES {
                examples.insert(describe::signature(call), call.clone());
            }
        }
    }

    pub fn examples(&self, role: Role) -> Vec<Call> {
        self.0
            .iter()
            .filter(|((used_as, _), _)| *used_as == role)
            .flat_map(|(_, examples)| examples.values().cloned())
            .collect()
    }
}
