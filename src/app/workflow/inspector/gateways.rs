//! Splits and joins.

use eframe::egui::{DragValue, Ui};

use super::{Form, conditions, outcome};
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::message::{Message, message, tr};
use crate::workflow::join_rule::{JoinRule, Quorum, wired_branches};
use crate::workflow::{Edit, Join, Site, Split, describe};

pub fn split(ui: &mut Ui, form: &mut Form<'_>, split: &Split) {
    form.heading(ui, tr!(ui, "split"), split.key, None);
    form.id(ui, split.key, split.id);
    widgets::section(ui, tr!(ui, "branches"));
    widgets::hint(ui, tr!(ui, "split-hint"));
    let label = |branch| outcome::target_name(form.model, branch) + " " + form.model.dialect.status(branch);
    form.links(ui, split.branches.iter().map(|branch| (branch.key, label(branch))).collect());
    form.add_result_button(ui, tr!(ui, "branch"), split.key);
}

pub fn join(ui: &mut Ui, form: &mut Form<'_>, original: &Join) {
    let mut join = original.clone();
    form.heading(ui, tr!(ui, "join"), join.key, None);
    form.id(ui, join.key, join.id);
    widgets::section(ui, tr!(ui, "waits-for"));
    if quorum(ui, form, original) {
        fields::fold(ui, tr!(ui, "join-script-heading"), 0, |ui| conditions::show(ui, form, &mut join.conditions));
    } else {
        widgets::hint(ui, tr!(ui, "join-custom-hint"));
        conditions::show(ui, form, &mut join.conditions);
    }
    widgets::section(ui, tr!(ui, "then"));
    match &mut join.outcome {
        Some(it) => outcome::fields(ui, form, Site::Join(original), it),
        None => form.add_result_button(ui, tr!(ui, "result"), join.key),
    }
    form.send(original, join, Edit::SetJoin);
}

/// Shows the choice of how many branches to wait for. Returns whether the script counts exactly the wired ones.
fn quorum(ui: &mut Ui, form: &mut Form<'_>, join: &Join) -> bool {
    let workflow = form.model;
    let branches = wired_branches(workflow).remove(&join.id).unwrap_or_default();
    let rule = JoinRule::of(join, workflow.dialect).filter(|rule| rule.branches == branches);
    let current = rule.as_ref().map(|rule| rule.quorum);
    let mut chosen = current;
    ui.radio_value(&mut chosen, Some(Quorum::All), tr!(ui, "all-branches"));
    ui.radio_value(&mut chosen, Some(Quorum::Any), tr!(ui, "any-branch"));
    ui.horizontal(|ui| {
        let mut count = if let Some(Quorum::AtLeast(count)) = current { count } else { branches.len().clamp(1, 2) };
        let radio = ui.radio(matches!(current, Some(Quorum::AtLeast(_))), tr!(ui, "at-least"));
        let number = DragValue::new(&mut count).range(1..=branches.len().max(1)).clamp_existing_to_range(false);
        let number = ui.add(number.speed(0.05)).accessible_name(tr!(ui, "branches-needed"));
        ui.label(tr!(ui, "of-all-branches", all = branches.len()));
        if radio.clicked() || number.changed() {
            chosen = Some(Quorum::AtLeast(count));
        }
    });
    if let Some(quorum) = chosen.filter(|_| chosen != current) {
        form.edits.push(Edit::SetQuorum { join: join.key, quorum });
    }
    if matches!(current, Some(Quorum::AtLeast(count)) if count > branches.len()) {
        fields::error(ui, tr!(ui, "join-needs-too-many"));
    }
    for branch in &branches {
        let name = workflow.step(branch.step).map(describe::step).unwrap_or_default();
        widgets::hint(ui, tr!(ui, "arrives-as", statuses = branch.statuses.join(tr!(ui, "between-any")), name = name));
    }
    for held in rule.iter().flat_map(|rule| rule.held_by.chunk_by(|a, b| a.step == b.step)) {
        let id = held[0].step;
        let name = workflow.step(id).map_or_else(|| message!("step-numbered", id = id), describe::step);
        let statuses = Message::join(held.iter().map(|open| &open.status), message!("between-any"));
        widgets::hint(ui, tr!(ui, "also-waits-while-open", name = name, statuses = statuses));
    }
    current.is_some()
}
