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
        tr!("conditional-result")
    } else if matches!(site, Site::Split(_)) {
        tr!("branch")
    } else {
        tr!("result")
    };
    form.heading(ui, title, outcome.key, Some(site.part().key()));
    if is_conditional {
        widgets::section(ui, tr!("chosen-when"));
        conditions::show(ui, form, &mut outcome.conditions);
        widgets::section(ui, tr!("then"));
    }
    fields(ui, form, site, &mut outcome);
    form.send(original, outcome, Edit::SetOutcome);
}

pub fn fields(ui: &mut Ui, form: &mut Form<'_>, site: Site<'_>, outcome: &mut Outcome) {
    let workflow = form.workflow;
    widgets::row(ui, tr!("leads-to"), |ui| target(ui, form, site, outcome));
    let statuses = || Some(|| workflow.statuses().into_iter().map(str::to_owned).collect());
    // Where the engine ignores a value, the field says so.
    let enters = !outcome.leads_to_gateway() && !site.finishes();
    let (status, owner) =
        if enters { (tr!("of-the-step-entered"), tr!("nobody")) } else { (tr!("not-used-here"), tr!("not-used-here")) };
    fields::suggested(ui, tr!("status"), status, &mut outcome.status, statuses());
    fields::suggested(ui, tr!("owner"), owner, &mut outcome.owner, Some(|| owners(workflow)));
    fields::suggested(ui, tr!("old-status"), tr!("of-the-step-left"), &mut outcome.old_status, statuses());

    let lists = [&outcome.validators, &outcome.pre_functions, &outcome.post_functions];
    let held = lists.map(Vec::len).iter().sum::<usize>()
        + [&outcome.due_date, &outcome.display_name].into_iter().flatten().count();
    fields::fold(ui, tr!("more-about-the-result"), held, |ui| {
        fields::optional(ui, tr!("due-date"), tr!("due-date-hint"), &mut outcome.due_date);
        fields::optional(ui, tr!("shown-as"), tr!("display-name"), &mut outcome.display_name);
        fields::optional(ui, tr!("result-id"), tr!("optional"), &mut outcome.id);
        calls::fold(ui, form, tr!("validators-of-the-result"), Role::Validator, &mut outcome.validators);
        calls::fold(ui, form, tr!("pre-functions-of-the-result"), Role::Function, &mut outcome.pre_functions);
        calls::fold(ui, form, tr!("post-functions-of-the-result"), Role::Function, &mut outcome.post_functions);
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
        None => tr!("nowhere").into(),
        Some(Target::Step(SAME_STEP)) => tr!("the-same-step").into(),
        Some(target) => {
            let node = workflow.nodes().find(|node| Target::of(*node) == Some(target));
            node.map_or_else(
                || {
                    tr!(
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
            .then(|| (Choice::Stay, tr!("the-same-step").into()));
        nodes
            .map(|node| (Choice::Node(node.key()), node_name(node)))
            .chain(stay)
            .chain([(Choice::Nowhere, tr!("nowhere").into())])
            .collect()
    };
    match fields::choice(ui, tr!("leads-to"), &target_name(workflow, outcome), choices) {
        Some(Choice::Node(to)) => form.edits.push(Edit::Connect { outcome: outcome.key, to: Some(to) }),
        Some(Choice::Nowhere) => form.edits.push(Edit::Connect { outcome: outcome.key, to: None }),
        Some(Choice::Stay) => {
            outcome.set_target(Some(Target::Step(SAME_STEP)));
            outcome.status.get_or_insert_with(|| QUEUED.into());
        }
        None => {}
    }
}
