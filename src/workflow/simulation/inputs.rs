//! What the user types in for the next action, and which inputs a workflow reads.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::people::made_up_name;
use super::{Answer, Effects, Event, SimulatedCase, Simulator, to_json};
use crate::base::message::Message;
use crate::machine::Answers;
use crate::script::{Expr, template};
use crate::workflow::approval::Who;
use crate::workflow::builtin::Builtin;
use crate::workflow::comparison::{Store, typed_value, variable_read};
use crate::workflow::engine::{ActionCode, Code, ENGINE_VARIABLES};

pub struct Inputs {
    pub caller: String,
    /// With commas between them.
    pub groups: String,
    /// Names, and values as typed, which go with every action. An empty value is no input.
    pub values: Vec<(String, String)>,
    /// By name, what was typed in the fields, which go only with the actions that ask for them.
    pub form: BTreeMap<String, String>,
    /// By a skipped function's signature, what it would set.
    pub effects: BTreeMap<String, Effects>,
}

impl Default for Inputs {
    fn default() -> Inputs {
        let (values, form, effects) = Default::default();
        Inputs { caller: made_up_name(0), groups: String::new(), values, form, effects }
    }
}

impl Inputs {
    /// It has only those effects that `case` does not remember already.
    pub fn event(&self, action: i32, case: &SimulatedCase) -> Event {
        let given = self.values.iter().filter(|(_, value)| !value.is_empty());
        let mut sets = self.effects.clone();
        sets.retain(|function, effects| case.effects.get(function).unwrap_or(&Effects::default()) != effects);
        Event {
            action,
            caller: Some(self.caller.trim().to_owned()).filter(|caller| !caller.is_empty()),
            groups: self.group_names(),
            inputs: given.map(|(name, value)| (name.clone(), to_json(&typed_value(value)))).collect(),
            sets,
            ..Event::default()
        }
    }

    pub(super) fn group_names(&self) -> Vec<String> {
        self.groups.split([',', '，']).map(str::trim).filter(|group| !group.is_empty()).map(str::to_owned).collect()
    }

    /// `None` if it is not given.
    pub(super) fn value(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(known, value)| known == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    /// For asking what is available, with all the answers and no action.
    pub fn query(&self, case: &SimulatedCase, answers: &Answers) -> Event {
        let answers = answers.iter().map(|(question, answer)| (question.clone(), Answer::Always(*answer)));
        Event { answers: answers.collect(), ..self.event(0, case) }
    }
}

impl Simulator {
    /// The names that conditions, functions and results read from the caller's inputs, in order of first use.
    pub fn input_names(&self) -> Vec<String> {
        self.names_read_outside(&[])
    }

    /// The role's name for an input by which the application supplies a person, and otherwise the input's own.
    pub fn input_label(&self, name: &str) -> Message {
        self.supplied_role(name)
            .map_or_else(|| name.into(), |_| self.approvals().who_words(&Who::Supplied(name.into())))
    }

    /// The inputs that no form covers, with the values of `inputs`. A person whom the application supplies is made up.
    pub(super) fn loose_inputs(&self, inputs: &Inputs) -> Vec<(String, String)> {
        let with_forms: Vec<&ActionCode> = self.program.actions.iter().filter(|it| !self.form(it).is_empty()).collect();
        let (fields, outside) = (self.joint_form(with_forms.iter().copied()), self.names_read_outside(&with_forms));
        let mut values = Vec::new();
        for name in self.input_names() {
            if outside.contains(&name) || fields.iter().all(|field| field.name != name) {
                let value =
                    inputs.value(&name).map(str::to_owned).or_else(|| self.supplied_role(&name).map(made_up_name));
                values.push((name, value.unwrap_or_default()));
            }
        }
        values
    }

    /// The place of its role.
    pub(super) fn supplied_role(&self, input: &str) -> Option<usize> {
        self.approvals().role_index(&Who::Supplied(input.into())).filter(|_| self.is_approval())
    }

    /// Leaves out the validators, functions and results of these actions.
    fn names_read_outside(&self, actions: &[&ActionCode]) -> Vec<String> {
        let program = &self.program;
        let skipped_calls: BTreeSet<_> = actions.iter().flat_map(|action| action.calls()).collect();
        let skipped_outcomes: BTreeSet<_> = actions.iter().flat_map(|action| action.outcomes()).collect();
        let mut names: Vec<String> = Vec::new();
        let mut set: Vec<&str> = program.registers.iter().map(|(name, _)| &**name).collect();
        let outcomes = program.outcomes.iter().enumerate().filter(|(index, _)| !skipped_outcomes.contains(index));
        let texts = outcomes.flat_map(|(_, it)| [&it.old_status, &it.status, &it.owner]);
        let mut templates: Vec<&Rc<str>> = texts.filter_map(|text| text.template.as_ref()).collect();
        for (_, call) in program.calls.iter().enumerate().filter(|(index, _)| !skipped_calls.contains(index)) {
            match &call.code {
                Code::Builtin { kind: Builtin::Caller, .. } => set.push("caller"),
                Code::Builtin { kind: Builtin::MostRecentOwner, .. } => set.push("mostRecentOwner"),
                Code::Builtin { step, subject, .. } => {
                    templates.extend([step, subject].into_iter().flatten().filter_map(|text| text.template.as_ref()))
                }
                Code::Script { template, .. } => templates.extend(template),
                Code::Opaque | Code::Missing => {}
            }
            if let Some(script) = call.script() {
                script.each_expr(|expr| match (variable_read(expr), expr.as_call()) {
                    (Some((Store::Input, name)), _) => names.push(name.to_owned()),
                    (_, Some((_, "containsKey", [name]))) => names.extend(name.as_text().map(str::to_owned)),
                    (_, Some((Expr::Name(_), _, [name, _]))) => set.extend(name.as_text()),
                    _ => names.extend(expr.as_path().filter(|path| path.starts_with("entry."))),
                });
            }
        }
        let is_provided = |name: &str| ENGINE_VARIABLES.contains(&name.split('.').next().unwrap_or(name));
        let is_register = |name: &str| program.registers.iter().any(|(register, _)| **register == *name);
        names.retain(|name| !ENGINE_VARIABLES.contains(&name.as_str()) && !is_register(name));
        let in_templates = templates.into_iter().flat_map(|text| template::names(text));
        names.extend(in_templates.filter(|name| !set.contains(name) && !is_provided(name)).map(str::to_owned));
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    }
}
