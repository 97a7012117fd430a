use super::prelude::*;
use crate::base::change::Change;

pub static RULE: Rule = Rule {
    name: "engine-rejects",
    severity: Severity::Error,
    finds: "Anything else that the engine's loader refuses, such as a workflow with no initial action. A warning where export mends it without changing the meaning.",
    why: "The application cannot load the workflow at all. The loader also writes the model out and reads it again, and faults of its writer reject some valid files: & < and \" in a status or an owner, for one.",
    repair: "Do what the message says. `stepweave fix` repairs the XML and adds a missing initial action.",
};

pub fn check(RuleContext { workflow, diagnostics, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let mut findings: Vec<Finding> = diagnostics.iter().map(of_diagnostic).collect();
    findings.extend(missing_start(workflow));
    if workflow.steps.is_empty() {
        findings.push(RULE.at(Key::DOCUMENT, message!("no-steps")));
    }
    findings.extend(workflow.parts().filter_map(|part| missing_pieces(workflow, part)));
    for (holder, group) in workflow.groups().filter(|_| workflow.dialect == Dialect::Classic) {
        untyped_groups(workflow, holder, group, &mut findings);
    }
    // OSWf's own engine does not have the writer's faults, so there they matter only for an export.
    let severity = if workflow.dialect == Dialect::Oswf { Severity::Warning } else { Severity::Error };
    findings.extend(writer_faults(workflow).into_iter().map(|finding| finding.at_most(severity)));
    findings
}

fn writer_faults(workflow: &Workflow) -> Vec<Finding> {
    let mut findings: Vec<Finding> = workflow.parts().flat_map(unwritable_attributes).collect();
    let conditions = workflow.conditions().filter_map(|(holder, call)| Some((holder, call.key, call.name.as_ref()?)));
    let args =
        workflow.calls().flat_map(|(holder, call)| call.args.iter().map(move |arg| (holder, arg.key, &arg.name)));
    for (holder, at, name) in conditions.chain(args) {
        if let Some(finding) = unwritable(holder, "name", name, &MARKUP) {
            findings.push(finding.pointing_at(at));
        }
    }
    for (holder, call) in workflow.calls() {
        if call.arg("script").is_some_and(|script| script.contains("]]>")) {
            let message = message!("script-ends-cdata", name = name_of(workflow, holder));
            findings.push(RULE.at(holder, message).pointing_at(call.key));
        }
    }
    findings
}

fn of_diagnostic(diagnostic: &SourceDiagnostic) -> Finding {
    let finding = RULE.reporting(diagnostic);
    let repairable = |finding: Finding| finding.with_safe_fix(message!("fix-repair-source"), Change::REPAIR_SOURCE);
    match diagnostic.fix_kind {
        FixKind::Respell => repairable(finding.at_most(Severity::Warning)),
        FixKind::Repair => repairable(finding),
        FixKind::Export => finding.at_most(Severity::Warning),
        FixKind::None => finding,
    }
}

fn missing_start(workflow: &Workflow) -> Option<Finding> {
    if !workflow.initial_actions.is_empty() {
        return None;
    }
    let finding = RULE.at(Key::START, message!("no-initial-action")).pointing_at(Key::DOCUMENT);
    let Some(first) = workflow.steps.first() else { return Some(finding) };
    let outcome = Key::fresh();
    let edits = vec![
        Edit::AddAction { key: Key::fresh(), home: Home::Initial, name: message!("start"), outcome },
        Edit::Connect { outcome, to: Some(first.key) },
    ];
    Some(finding.with_safe_fix(message!("fix-start-in", step = describe::step(first)), Edit::All(edits)))
}

fn missing_pieces(workflow: &Workflow, part: Part<'_>) -> Option<Finding> {
    let (key, is_classic) = (part.key(), workflow.dialect == Dialect::Classic);
    let report = |id| RULE.at(key, message!(id, name = name_of(workflow, key)));
    let of_gateway = |id| RULE.at(key, message!(id, name = gateway(workflow, key)));
    let is_empty = |group: &Option<Group>| group.as_ref().is_none_or(|group| group.members.is_empty());
    Some(match part {
        Part::Step(step) if step.id == SAME_STEP => {
            let id = workflow.unused_id("step");
            report(id!("reserved-step-id")).with_fix(message!("fix-renumber", id = id), Edit::Renumber { key, id })
        }
        Part::Step(Step { name, .. }) | Part::Action(_, Action { name, .. }) if name.is_empty() => {
            let name = describe::part(part);
            report(id!("no-name")).with_fix(message!("fix-name", name = name), Edit::Rename { key, name })
        }
        Part::Step(step) if step.permissions.iter().any(|permission| is_empty(&permission.restriction)) => {
            report(id!("empty-permission"))
        }
        Part::Action(_, Action { otherwise: None, .. }) | Part::Join(Join { outcome: None, .. }) => {
            report(id!("no-unconditional-result"))
        }
        Part::Split(split) if split.branches.is_empty() => of_gateway(id!("no-branches")),
        Part::Join(join) if is_empty(&join.conditions) => of_gateway(id!("empty-join"))
            .with_fix(message!("fix-wait-for-all"), Edit::SetQuorum { join: key, quorum: Quorum::All }),
        Part::Outcome(Site::Action(_, action), outcome)
            if is_empty(&outcome.conditions) && action.conditional.iter().any(|it| it.key == key) =>
        {
            report(id!("empty-result"))
        }
        Part::Outcome(_, outcome) if is_classic && outcome.old_status.is_none() => {
            let edit = Edit::SetOutcome(Outcome { old_status: Some(FINISHED.into()), ..outcome.clone() });
            report(id!("no-old-status")).with_fix(message!("fix-status", status = FINISHED), edit)
        }
        Part::Outcome(site, outcome)
            if matches!(outcome.target(), Some(Target::Step(_)))
                && !site.finishes()
                && workflow.dialect.status(outcome).is_empty() =>
        {
            let edit = Edit::SetOutcome(Outcome { status: Some(QUEUED.into()), ..outcome.clone() });
            report(id!("no-status")).with_fix(message!("fix-status", status = QUEUED), edit)
        }
        _ => return None,
    })
}

fn untyped_groups(workflow: &Workflow, holder: Key, group: &Group, findings: &mut Vec<Finding>) {
    if group.combine.is_none() && group.members.len() > 1 {
        let message = message!("untyped-group", name = name_of(workflow, holder));
        findings.push(RULE.at(holder, message).pointing_at(group.key));
    }
    for member in &group.members {
        if let Condition::Group(inner) = member {
            untyped_groups(workflow, holder, inner, findings);
        }
    }
}

/// The engine's writer does not escape these, and then refuses its own text.
const MARKUP: [char; 3] = ['&', '<', '"'];

/// The writer drops most attributes of a result to a split or join.
fn unwritable_attributes(part: Part<'_>) -> Vec<Finding> {
    let key = part.key();
    match part {
        Part::Step(step) => {
            let meta = step.meta.iter().filter_map(|meta| {
                let ends_cdata = || unwritable(key, "meta", &meta.value, &['>']).filter(|_| meta.value.contains("]]>"));
                let in_text = unwritable(key, "meta", &meta.value, &MARKUP[..2]).or_else(ends_cdata);
                Some(in_text.or_else(|| unwritable(key, "name", &meta.name, &MARKUP))?.pointing_at(meta.key))
            });
            let permissions = step.permissions.iter().filter_map(|it| unwritable(key, "permission", &it.name, &MARKUP));
            meta.chain(permissions).collect()
        }
        Part::Outcome(_, it) => {
            let attributes = [
                ("old-status", &it.old_status),
                ("due-date", &it.due_date),
                ("status", &it.status),
                ("owner", &it.owner),
                ("display-name", &it.display_name),
            ];
            let written = &attributes[..if it.leads_to_gateway() { 2 } else { attributes.len() }];
            written.iter().filter_map(|(field, value)| unwritable(key, field, value.as_ref()?, &MARKUP)).collect()
        }
        _ => Vec::new(),
    }
}

fn unwritable(key: Key, field: &str, value: &str, forbidden: &[char]) -> Option<Finding> {
    let letter = value.chars().find(|letter| forbidden.contains(letter))?;
    Some(RULE.at(key, message!("unwritable", field = field, value = value, letter = letter)))
}
