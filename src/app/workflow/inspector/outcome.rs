//! A result: where it leads, and what it sets on the way.

use std::collections::BTreeSet;

use eframe::egui::Ui;

use super::{Form, calls, conditions};
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{Message, message, tr, word};
use crate::workflow::catalog::Role;
use crate::workflow::{Edit, Home, Outcome, Part, QUEUED, SAME_STEP, Site, Target, Workflow, describe};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, site: Site<'_>, original: &Outcome) {
    let mut outcome = original.clone();
    let is_conditional =
        matches!(site, Site::Action(_, action) if action.conditional.iter().any(|it| it.key == outcome.key));
    let title = match site {
        _ if is_conditional => tr!(ui, "conditional-result"),
        Site::Split(_) => tr!(ui, "branch"),
        _ => tr!(ui, "result"),
    };
    form.heading(ui, title, outcome.key, Some(site.part().key()));
    if is_conditional {
        widgets::section(ui, tr!(ui, "chosen-when"));
        conditions::show(ui, form, &mut outcome.conditions);
        widgets::section(ui, tr!(ui, "then"));
    }
    fields(ui, form, site, &mut outcome);
    form.send(original, outcome, Edit::SetOutcome);
}

pub fn fields(ui: &mut Ui, form: &mut Form<'_>, site: Site<'_>, outcome: &mut Outcome) {
    let workflow = form.model;
    widgets::row(ui, tr!(ui, "leads-to"), |ui| target(ui, form, site, outcome));
    // Where the engine ignores a value, the field says so.
    let enters = !outcome.leads_to_gateway() && !site.finishes();
    let hint = |if_used| if enters { if_used } else { tr!(form, "not-used-here") };
    for (label, hint, value, suggestions) in [
        (tr!(ui, "status"), hint(tr!(ui, "status-hint")), &mut outcome.status, statuses as fn(_) -> _),
        (tr!(ui, "owner"), hint(tr!(ui, "nobody")), &mut outcome.owner, owners),
        (tr!(ui, "old-status"), tr!(ui, "old-status-hint"), &mut outcome.old_status, statuses),
    ] {
        fields::or_none(value, |text| fields::suggested(ui, label, hint, text, Some(|| suggestions(workflow))));
    }

    let lists = [&outcome.validators, &outcome.pre_functions, &outcome.post_functions];
    let count = lists.map(Vec::len).iter().sum::<usize>()
        + [&outcome.due_date, &outcome.display_name].into_iter().flatten().count();
    fields::fold(ui, tr!(ui, "result-details"), count, |ui| {
        fields::optional(ui, tr!(ui, "due-date"), tr!(ui, "due-date-hint"), &mut outcome.due_date);
        fields::optional(ui, tr!(ui, "shown-as"), tr!(ui, "display-name"), &mut outcome.display_name);
        fields::optional(ui, tr!(ui, "result-id"), tr!(ui, "optional"), &mut outcome.id);
        calls::fold(ui, form, tr!(ui, "result-validators"), Role::Validator, &mut outcome.validators);
        calls::fold(ui, form, tr!(ui, "result-pre-functions"), Role::Function, &mut outcome.pre_functions);
        calls::fold(ui, form, tr!(ui, "result-post-functions"), Role::Function, &mut outcome.post_functions);
    });
}

pub fn statuses(workflow: &Workflow) -> Vec<String> {
    workflow.statuses().into_iter().map(str::to_owned).collect()
}

fn owners(workflow: &Workflow) -> Vec<String> {
    let used = workflow.outcomes().filter_map(|(_, outcome)| outcome.owner.clone());
    let owners = used.chain(["${context.caller}".to_owned()]).filter(|owner| !owner.is_empty());
    Vec::from_iter(owners.collect::<BTreeSet<_>>())
}

fn node_name(node: Part<'_>) -> Message {
    if let Part::Step(step) = node { describe::step(step) + format!(" ({})", step.id) } else { describe::part(node) }
}

pub fn target_name(workflow: &Workflow, outcome: &Outcome) -> Message {
    match outcome.target() {
        None => message!("nowhere"),
        Some(Target::Step(SAME_STEP)) => message!("target-same-step"),
        Some(target) => {
            let (kind, id) = target.identity();
            let node = workflow.nodes().find(|node| Target::of(*node) == Some(target));
            node.map_or_else(|| message!("missing-target", kind = word(kind), id = id), node_name)
        }
    }
}

enum Choice {
    Node(Key),
    Stay,
    Nowhere,
}

fn target(ui: &mut Ui, form: &mut Form<'_>, site: Site<'_>, outcome: &mut Outcome) {
    let workflow = form.model;
    let choices = || {
        let nodes = workflow.nodes().filter(|node| matches!(node, Part::Step(_)) || matches!(site, Site::Action(..)));
        let mut choices: Vec<_> = nodes.map(|node| (Choice::Node(node.key()), node_name(node))).collect();
        if !matches!(site, Site::Join(_) | Site::Action(Home::Initial, _)) {
            choices.push((Choice::Stay, message!("target-same-step")));
        }
        choices.push((Choice::Nowhere, message!("nowhere")));
        choices
    };
    match fields::choice(ui, tr!(ui, "leads-to"), target_name(workflow, outcome), choices) {
        Some(Choice::Node(to)) => form.edits.push(Edit::Connect { outcome: outcome.key, to: Some(to) }),
        Some(Choice::Nowhere) => form.edits.push(Edit::Connect { outcome: outcome.key, to: None }),
        Some(Choice::Stay) => {
            outcome.set_target(Some(Target::Step(SAME_STEP)));
            outcome.status.get_or_insert_with(|| QUEUED.into());
        }
        None => {}
    }
}
