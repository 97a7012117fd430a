//! Adding, changing and removing fields and roles.

use super::settings::{self, check_role, require_person};
use super::{Editor, Refusal, Setting};
use crate::base::message::Message;
use crate::workflow::approval::read::step_of;
use crate::workflow::approval::roles::ROLE_PREFIX;
use crate::workflow::approval::write::Rewrite;
use crate::workflow::approval::*;
use crate::workflow::{EditError, Pair, Part, Site, Workflow, describe};

impl Editor<'_> {
    pub(super) fn add_field(&mut self, field: &Field) -> Result<(), EditError> {
        self.change(|rewrite, workflow| {
            let field = checked(&rewrite.wanted, field, None)?;
            fields::declare(&mut workflow.meta, &field.name, Some(&field));
            let required = Setting::Field { name: field.name.clone(), usage: Some(Usage::Required) };
            rewrite.wanted.fields.push(field);
            let takes_form =
                |task: &&Task| task.kind == TaskKind::Human && task.approve().is_some_and(|it| !it.is_shared);
            let request = rewrite.wanted.tasks.iter().filter(takes_form).find(|task| task.who == Who::Requester);
            request.map(|task| task.key).map_or(Ok(()), |step| settings::set(rewrite, workflow, step, &required))
        })
    }

    pub(super) fn set_field(&mut self, name: &str, field: &Field) -> Result<(), EditError> {
        self.change(|rewrite, workflow| {
            let old = rewrite.old.field(name).ok_or_else(|| Refusal::NoSuchField(name.into()))?;
            let new = checked(rewrite.old, field, Some(name))?;
            if new.kind != old.kind {
                check_unused(rewrite.old, workflow, old)?;
            }
            fields::declare(&mut workflow.meta, name, Some(&new));
            rewrite.wanted.fields = fields::read(&workflow.meta);
            rewrite.rewords = new.label != old.label;
            for task in &mut rewrite.wanted.tasks {
                for used in task.fields.iter_mut().filter(|used| used.name == name) {
                    used.name.clone_from(&new.name);
                    rewrite.forced.insert(task.key);
                }
            }
            if new.name != name {
                change_role(rewrite, workflow, &Who::Field(name.into()), &Who::Field(new.name.clone()));
            }
            follow_in_rules(rewrite, workflow, old, &new)
        })
    }

    pub(super) fn remove_field(&mut self, name: &str) -> Result<(), EditError> {
        self.change(|rewrite, workflow| {
            let field = rewrite.old.field(name).ok_or_else(|| Refusal::NoSuchField(name.into()))?;
            check_unused(rewrite.old, workflow, field)?;
            fields::declare(&mut workflow.meta, name, None);
            declare_role(workflow, &Who::Field(name.into()), None);
            rewrite.wanted.fields.retain(|field| field.name != name);
            for task in &mut rewrite.wanted.tasks {
                task.fields.retain(|used| used.name != name);
            }
            Ok(())
        })
    }

    pub(super) fn set_role(&mut self, old: Option<&Who>, who: &Who, label: &str) -> Result<(), EditError> {
        self.change(|rewrite, workflow| {
            if old != Some(who) {
                check_role(&rewrite.wanted, who)?;
            }
            if let Some(old) = old.filter(|old| *old != who) {
                let is_tested = |by: &[Who], own: Option<&Who>| by.contains(old) && own != Some(old);
                let in_steps = rewrite
                    .old
                    .tasks
                    .iter()
                    .any(|task| task.actions.iter().any(|it| is_tested(&it.by, Some(&task.who))));
                let is_shared = rewrite.old.start.iter().chain(&rewrite.old.anywhere).any(|it| is_tested(&it.by, None));
                if !who.can_be_tested() && (in_steps || is_shared) {
                    return Err(Refusal::OnlyAsOwner(rewrite.old.who_words(who)).into());
                }
                change_role(rewrite, workflow, old, who);
                require_person(&mut rewrite.wanted, who);
            }
            declare_role(workflow, who, Some(label.trim()));
            Ok(())
        })
    }

    pub(super) fn remove_role(&mut self, who: &Who) -> Result<(), EditError> {
        let approvals = self.workflow.approvals();
        if approvals.roles_in_use().any(|used| used == who) {
            return Err(Refusal::RoleInUse(approvals.who_words(who)).into());
        }
        declare_role(self.workflow, who, None);
        Ok(())
    }
}

/// The field as it will be read again.
fn checked(approvals: &Approvals, field: &Field, old_name: Option<&str>) -> Result<Field, Refusal> {
    if field.label.trim().is_empty() {
        return Err(Refusal::NoLabel);
    }
    if !fields::is_name(&field.name) {
        return Err(Refusal::BadName(field.name.clone()));
    }
    if old_name != Some(&field.name) && (fields::is_reserved(&field.name) || approvals.field(&field.name).is_some()) {
        return Err(Refusal::NameTaken(field.name.clone()));
    }
    let choices = field.choices.iter().filter(|_| field.kind == FieldKind::Choice).map(|it| it.trim().to_owned());
    Ok(Field {
        name: field.name.clone(),
        label: field.label.trim().into(),
        kind: field.kind,
        choices: choices.collect(),
    })
}

/// Refuses if a condition or a role needs the field.
fn check_unused(approvals: &Approvals, workflow: &Workflow, field: &Field) -> Result<(), Refusal> {
    let read = format!("propertySet.get{}(\"{}\")", field.kind.property_type(), field.name);
    let tested = workflow.conditions().find(|(_, call)| call.script().is_some_and(|script| script.contains(&read)));
    let name_of = |part: Part<'_>| -> Message {
        let step = match part {
            Part::Outcome(site, _) => step_of(site),
            Part::Action(home, action) => step_of(Site::Action(home, action)),
            _ => None,
        };
        step.map_or_else(|| describe::part(part), |step| approvals.name(step))
    };
    let done_by = approvals.tasks.iter().find(|task| task.who == Who::Field(field.name.clone()));
    let user = tested.and_then(|(holder, _)| workflow.part(holder)).map(name_of).or(done_by.map(|it| it.name.clone()));
    user.map_or(Ok(()), |step| Err(Refusal::FieldInUse(field.label.clone(), step)))
}

/// Has the tests of a field follow its new name, and a choice that is reworded in its place.
fn follow_in_rules(rewrite: &Rewrite<'_>, workflow: &mut Workflow, old: &Field, new: &Field) -> Result<(), EditError> {
    let mut changed = Vec::new();
    for (_, outcome) in workflow.outcomes() {
        let Some(group) = &outcome.conditions else { continue };
        let Some(known) = rewrite.old.rule_of(group, workflow.dialect) else { continue };
        let mut rule = known.clone();
        for test in rule.tests.iter_mut().filter(|test| test.field == old.name) {
            test.field.clone_from(&new.name);
            if let Some((_, reworded)) = old.reworded_choices(new).find(|(choice, _)| **choice == test.value) {
                test.value.clone_from(reworded);
            }
        }
        if rule != known {
            changed.push((outcome.key, rewrite.wanted.conditions_of(&rule, Some(group))?));
        }
    }
    for (wire, conditions) in changed {
        workflow.outcome_mut(wire)?.conditions = Some(conditions);
    }
    Ok(())
}

fn role_meta(workflow: &Workflow, who: &Who) -> Option<String> {
    who.code(workflow).map(|code| format!("{ROLE_PREFIX}{code}"))
}

/// `None` removes the declaration.
fn declare_role(workflow: &mut Workflow, who: &Who, label: Option<&str>) {
    if let Some(name) = role_meta(workflow, who) {
        scripts::set_meta(&mut workflow.meta, &name, label);
    }
}

/// The new role takes the old one's steps and actions, and its place among the declared ones.
fn change_role(rewrite: &mut Rewrite<'_>, workflow: &mut Workflow, old: &Who, new: &Who) {
    rewrite.wanted.replace_role(old, new);
    let name = role_meta(workflow, new).filter(|name| Pair::find(&workflow.meta, name).is_none());
    let old_name = role_meta(workflow, old);
    match workflow.meta.iter_mut().find(|pair| Some(&pair.name) == old_name.as_ref()).zip(name) {
        Some((pair, name)) => pair.name = name,
        None => declare_role(workflow, old, None),
    }
}
