//! The application's classes, as the workflows of a folder use them.

use std::collections::BTreeMap;

use super::builtin::Builtin;
use super::{Call, Part, Workflow, describe};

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
    pub fn add(&mut self, workflow: &Workflow) {
        let conditions = workflow.conditions().map(|(_, call)| (Role::Condition, call));
        let registers = workflow.registers.iter().map(|call| (Role::Register, call));
        let triggers = workflow.triggers.iter().flat_map(|it| &it.function).map(|call| (Role::Function, call));
        for (role, call) in conditions.chain(registers).chain(triggers) {
            self.add_call(role, call);
        }
        for part in workflow.parts() {
            let validators = match part {
                Part::Action(_, action) => action.validators.len(),
                Part::Outcome(_, outcome) => outcome.validators.len(),
                _ => 0,
            };
            for (at, call) in part.functions().enumerate() {
                self.add_call(if at < validators { Role::Validator } else { Role::Function }, call);
            }
        }
    }

    fn add_call(&mut self, role: Role, call: &Call) {
        if Builtin::of(call).is_none() && call.arg("script").is_none() && call.class() != Some("") {
            let name = call.class().map_or_else(|| describe::name_without_class(call), str::to_owned);
            let examples = self.0.entry((role, name)).or_default();
            if examples.len() < MAX_EXAMPLES {
                examples.insert(describe::signature(call), call.clone());
            }
        }
    }

    pub fn examples(&self, role: Role) -> Vec<Call> {
        let classes = self.0.iter().filter(|((used_as, _), _)| *used_as == role);
        classes.flat_map(|(_, examples)| examples.values().cloned()).collect()
    }
}
