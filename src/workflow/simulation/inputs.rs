//! What the user types in for the next action, and which inputs a workflow reads.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{Answer, Effects, Event, SimulatedCase, Simulator, to_json};
use crate::machine::Answers;
use crate::script::{Expr, template};
use crate::workflow::builtin::Builtin;
use crate::workflow::comparison::{Store, typed_value, variable_read};
use crate::workflow::engine::{Code, ENGINE_VARIABLES};

pub struct Inputs {
    pub caller: String,
    /// With commas between them.
    pub groups: String,
    /// Names, and values as typed. An empty value is no input.
    pub values: Vec<(String, String)>,
    /// By a skipped function's signature, what it would set.
    pub effects: BTreeMap<String, Effects>,
}

impl Default for Inputs {
    fn default() -> Inputs {
        Inputs { caller: "alice".into(), groups: String::new(), values: Vec::new(), effects: BTreeMap::new() }
    }
}

impl Inputs {
    /// It has only those effects that `case` does not remember already.
    pub fn event(&self, action: i32, case: &SimulatedCase) -> Event {
        let groups = self.groups.split([',', '，']).map(str::trim).filter(|group| !group.is_empty());
        let given = self.values.iter().filter(|(_, value)| !value.is_empty());
        let mut sets = self.effects.clone();
        sets.retain(|function, effects| case.effects.get(function).unwrap_or(&Effects::default()) != effects);
        Event {
            action,
            caller: Some(self.caller.trim().to_owned()).filter(|caller| !caller.is_empty()),
            groups: groups.map(str::to_owned).collect(),
            inputs: given.map(|(name, value)| (name.clone(), to_json(&typed_value(value)))).collect(),
            sets,
            ..Event::default()
        }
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
        let program = &self.program;
        let mut names: Vec<String> = Vec::new();
        let mut set: Vec<&str> = program.registers.iter().map(|(name, _)| &**name).collect();
        let texts = program.outcomes.iter().flat_map(|it| [&it.old_status, &it.status, &it.owner]);
        let mut templates: Vec<&Rc<str>> = texts.filter_map(|text| text.template.as_ref()).collect();
        for call in &program.calls {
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
