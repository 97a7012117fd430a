//! Refuses an action that would open a step for a person whom the application has not supplied.
//!
//! The validator stands in the action that a person takes. One further on, in a result or an automatic step, would
//! refuse only after the case had moved, and the engine undoes nothing.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Rewrite;
use crate::base::message::{Language, message};
use crate::script::template;
use crate::workflow::approval::fields::{self, Check};
use crate::workflow::approval::scripts::{self, Name};
use crate::workflow::approval::{Approvals, Who};
use crate::workflow::*;

fn test(name: &str) -> String {
    let input = format!("transientVars.get(\"{name}\")");
    format!("{input} == null ? !propertySet.exists(\"{name}\") : \"\".equals({input})")
}

/// The input that the validator asks for, if it is one of these.
fn checked_name(call: &Call) -> Option<&str> {
    let script = call.script()?;
    scripts::literals(script).next().filter(|name| script.trim().starts_with(&format!("if ({}) return", test(name))))
}

fn checked_names(workflow: &Workflow) -> impl Iterator<Item = &str> {
    workflow.actions().flat_map(|(_, action)| &action.validators).filter_map(checked_name)
}

impl Rewrite<'_> {
    pub(super) fn write_supplied(&self, workflow: &mut Workflow, language: Language) -> Result<(), EditError> {
        // An owner of another author's gets no validator until its role is chosen here.
        let mut names: BTreeSet<&str> = checked_names(self.before).chain(checked_names(workflow)).collect();
        for task in &self.wanted.tasks {
            let is_chosen = self.compared(task.key).is_some_and(|old| old.who != task.who || old.is_parked);
            if let Who::Supplied(name) = &task.who
                && is_chosen
                && fields::is_name(name)
            {
                names.insert(name);
            }
        }
        let mut changed = Vec::new();
        for (_, action) in workflow.actions().filter(|(_, action)| !names.is_empty() && !action.auto) {
            let needed = &owners_after(workflow, &self.wanted, action) & &names;
            let mut validators = action.validators.clone();
            validators.retain(|call| checked_name(call).is_none_or(|name| needed.contains(name)));
            for name in needed.iter().filter(|name| !action.validators.iter().any(|it| checked_name(it) == Some(name)))
            {
                let role = self.wanted.who_words(&Who::Supplied((*name).into()));
                let check = Check { test: test(name), reason: message!("approval-check-supplied", role = role) };
                validators.push(Call::of_script(&check.script(&language.words(&check.reason))));
            }
            if validators != action.validators {
                changed.push((action.key, validators));
            }
        }
        for (action, validators) in changed {
            workflow.action_mut(action)?.validators = validators;
        }
        Ok(())
    }
}

/// The variables that name the owners of the steps which the action can open, at once or through automatic ones.
fn owners_after<'a>(workflow: &'a Workflow, approvals: &Approvals, action: &'a Action) -> BTreeSet<&'a str> {
    let stores_exit = |call: &&Call| matches!(scripts::written_name(call), Some(Name::Outcome(_)));
    let mut exits = action.outcomes().flat_map(|outcome| &outcome.pre_functions).filter(stores_exit);
    let exit = exits.find_map(|call| scripts::literals(call.script()?).nth(1));
    // A decision step takes the result for the exit that the action stored, and one of the others if it stored none.
    let can_be_taken = |outcome: &&Outcome| {
        let tested = scripts::generated_test(outcome).filter(|test| test.contains(".equals("));
        tested.and_then(|test| scripts::literals(test).next()) == exit
    };
    let mut pending: Vec<&Outcome> = action.outcomes().filter(|_| !action.finish).collect();
    let (mut names, mut seen) = (BTreeSet::new(), FxHashSet::default());
    while let Some(outcome) = pending.pop() {
        if let Some(name) = outcome.owner.as_deref().and_then(template::sole_name) {
            names.insert(name);
        }
        let node = outcome.target().and_then(|target| workflow.part(approvals.order.key(target)?));
        match node.filter(|node| seen.insert(node.key())) {
            Some(Part::Split(split)) => pending.extend(&split.branches),
            Some(Part::Join(join)) => pending.extend(&join.outcome),
            Some(Part::Step(step)) => {
                let going_on = workflow.actions_of(step).filter(|action| action.auto && !action.finish);
                let is_own = approvals.own_countersign(step.key).is_some();
                pending.extend(going_on.flat_map(Action::outcomes).filter(|it| !is_own || can_be_taken(it)));
            }
            _ => {}
        }
    }
    names
}
