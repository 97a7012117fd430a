use std::collections::BTreeSet;

use eframe::egui::Ui;

use super::calls::{self, Role};
use super::{Form, conditions, fields};
use crate::app::widgets;
use crate::key::Key;
use crate::workflow::{Edit, Home, Outcome, Part, QUEUED, SAME_STEP, Site, Target, Workflow, describe};

const STAY: &str = "The same step";
const NOWHERE: &str = "Nowhere";

pub fn show(ui: &mut Ui, form: &mut Form<'_>, site: Site<'_>, original: &Outcome) {
    let mut outcome = original.clone();
    let is_conditional =
        matches!(site, Site::Action(_, action) if action.conditional.iter().any(|it| it.key == outcome.key));
    let title = if is_conditional {
        "Conditional result"
    } else if matches!(site, Site::Split(_)) {
        "Branch"
    } else {
        "Result"
    };
    form.heading(ui, title, outcome.key, Some(site.part().key()));
    if is_conditional {
        widgets::section(ui, "Chosen when");
        conditions::show(ui, form, &mut outcome.conditions);
        widgets::section(ui, "Then");
    }
    fields(ui, form, site, &mut outcome);
    form.send(original, outcome, Edit::SetOutcome);
}

pub fn fields(ui: &mut Ui, form: &mut Form<'_>, site: Site<'_>, outcome: &mut Outcome) {
    let workflow = form.workflow;
    widgets::row(ui, "Leads to", |ui| target(ui, form, site, outcome));
    let statuses = || Some(|| workflow.statuses().into_iter().map(str::to_owned).collect());
    // Where the engine ignores a value, the field says so.
    let enters = !outcome.leads_to_gateway() && !site.finishes();
    let (status, owner) = if enters { ("of the step entered", "nobody") } else { ("not used here", "not used here") };
    fields::suggested(ui, "Status", status, &mut outcome.status, statuses());
    fields::suggested(ui, "Owner", owner, &mut outcome.owner, Some(|| owners(workflow)));
    fields::suggested(ui, "Old status", "of the step left", &mut outcome.old_status, statuses());

    let lists = [&outcome.validators, &outcome.pre_functions, &outcome.post_functions];
    let held = lists.map(Vec::len).iter().sum::<usize>()
        + [&outcome.due_date, &outcome.display_name].into_iter().flatten().count();
    fields::fold(ui, "More about the result", held, |ui| {
        fields::optional(ui, "Due date", "milliseconds or ${…}", &mut outcome.due_date);
        fields::optional(ui, "Shown as", "display name", &mut outcome.display_name);
        fields::optional(ui, "Result id", "optional", &mut outcome.id);
        calls::fold(ui, form, "Validators of the result", Role::Validator, &mut outcome.validators);
        calls::fold(ui, form, "Pre-functions of the result", Role::Function, &mut outcome.pre_functions);
        calls::fold(ui, form, "Post-functions of the result", Role::Function, &mut outcome.post_functions);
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
        None => NOWHERE.into(),
        Some(Target::Step(SAME_STEP)) => STAY.into(),
        Some(target) => {
            let node = workflow.nodes().find(|node| Target::of(*node) == Some(target));
            node.map_or_else(|| format!("{} {} (missing)", target.identity().0, target.identity().1), node_name)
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
        let stay =
            (!matches!(site, Site::Join(_) | Site::Action(Home::Initial, _))).then(|| (Choice::Stay, STAY.into()));
        nodes
            .map(|node| (Choice::Node(node.key()), node_name(node)))
            .chain(stay)
            .chain([(Choice::Nowhere, NOWHERE.into())])
            .collect()
    };
    match fields::choice(ui, "Leads to", &target_name(workflow, outcome), choices) {
        Some(Choice::Node(to)) => form.edits.push(Edit::Connect { outcome: outcome.key, to: Some(to) }),
        Some(Choice::Nowhere) => form.edits.push(Edit::Connect { outcome: outcome.key, to: None }),
        Some(Choice::Stay) => {
            outcome.set_target(Some(Target::Step(SAME_STEP)));
            outcome.status.get_or_insert_with(|| QUEUED.into());
        }
        None => {}
    }
}
