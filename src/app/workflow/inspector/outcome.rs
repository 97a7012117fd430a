use std::collections::BTreeSet;

use eframe::egui::Ui;

use super::calls::{self, Role};
use super::{Form, conditions, fields};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::workflow::{Edit, Home, Outcome, Part, QUEUED, SAME_STEP, Site, Target, Workflow, describe};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, site: Site<'_>, original: &Outcome) {
    let mut outcome = original.clone();
    let is_conditional =
        matches!(site, Site::Action(_, action) if action.conditional.iter().any(|it| it.key == outcome.key));
    let title = if is_conditional {
        tr!(ui, "conditional-result")
    } else if matches!(site, Site::Split(_)) {
        tr!(ui, "branch")
    } else {
        tr!(ui, "result")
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
    let workflow = form.workflow;
    widgets::row(ui, tr!(ui, "leads-to"), |ui| target(ui, form, site, outcome));
    let statuses = || Some(|| workflow.statuses().into_iter().map(str::to_owned).collect());
    // Where the engine ignores a value, the field says so.
    let enters = !outcome.leads_to_gateway() && !site.finishes();
    let (status, owner) =
        if enters { (tr!(ui, "of-the-step-entered"), tr!(ui, "nobody")) } else { (tr!(ui, "not-used-here"), tr!(ui, "not-used-here")) };
    fields::suggested(ui, tr!(ui, "status"), status, &mut outcome.status, statuses());
    fields::suggested(ui, tr!(ui, "owner"), owner, &mut outcome.owner, Some(|| owners(workflow)));
    fields::suggested(ui, tr!(ui, "old-status"), tr!(ui, "of-the-step-left"), &mut outcome.old_status, statuses());

    let lists = [&outcome.validators, &outcome.pre_functions, &outcome.post_functions];
    let held = lists.map(Vec::len).iter().sum::<usize>()
        + [&outcome.due_date, &outcome.display_name].into_iter().flatten().count();
    fields::fold(ui, tr!(ui, "more-about-the-result"), held, |ui| {
        fields::optional(ui, tr!(ui, "due-date"), tr!(ui, "due-date-hint"), &mut outcome.due_date);
        fields::optional(ui, tr!(ui, "shown-as"), tr!(ui, "display-name"), &mut outcome.display_name);
        fields::optional(ui, tr!(ui, "result-id"), tr!(ui, "optional"), &mut outcome.id);
        calls::fold(ui, form, tr!(ui, "validators-of-the-result"), Role::Validator, &mut outcome.validators);
        calls::fold(ui, form, tr!(ui, "pre-functions-of-the-result"), Role::Function, &mut outcome.pre_functions);
        calls::fold(ui, form, tr!(ui, "post-functions-of-the-result"), Role::Function, &mut outcome.post_functions);
    });
}

fn owners(workflow: &Workflow) -> Vec<String> {
    let used = workflow.outcomes().filter_map(|(_, outcome)| outcome.owner.clone());
    used.chain(["${context.caller}".to_owned()])
        .filter(|owner| !owner.is_empty())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

fn node_name(node: Part<'_>) -> String {
    if let Part::Step(step) = node { format!("{} ({})", describe::step(step), step.id) } else { describe::part(node) }
}

pub fn target_name(workflow: &Workflow, outcome: &Outcome) -> String {
    match outcome.target() {
        None => tr!(ui, "nowhere").into(),
        Some(Target::Step(SAME_STEP)) => tr!(ui, "the-same-step").into(),
        Some(target) => {
            let node = workflow.nodes().find(|node| Target::of(*node) == Some(target));
            node.map_or_else(
                || {
                    tr!(ui, 
                        "missing-target",
                        kind = crate::base::message::word(target.identity().0),
                        id = target.identity().1
                    )
                },
                node_name,
            )
        }
    }
}

enum Choice {
    Node(Key),
    Stay,
    Nowhere,
}

fn target(ui: &mut Ui, form: &mut Form<'_>, site: Site<'_>, outcome: &mut Outcome) {
    let workflow = form.workflow;
    let choices = || {
        let nodes = workflow.nodes().filter(|node| matches!(node, Part::Step(_)) || matches!(site, Site::Action(..)));
        let stay = (!matches!(site, Site::Join(_) | Site::Action(Home::Initial, _)))
            .then(|| (Choice::Stay, tr!(ui, "the-same-step").into()));
        nodes
            .map(|node| (Choice::Node(node.key()), node_name(node)))
            .chain(stay)
            .chain([(Choice::Nowhere, tr!(ui, "nowhere").into())])
            .collect()
    };
    match fields::choice(ui, tr!(ui, "leads-to"), &target_name(workflow, outcome), choices) {
        Some(Choice::Node(to)) => form.edits.push(Edit::Connect { outcome: outcome.key, to: Some(to) }),
        Some(Choice::Nowhere) => form.edits.push(Edit::Connect { outcome: outcome.key, to: None }),
        Some(Choice::Stay) => {
            outcome.set_target(Some(Target::Step(SAME_STEP)));
            outcome.status.get_or_insert_with(|| QUEUED.into());
        }
        None => {}
    }
}
