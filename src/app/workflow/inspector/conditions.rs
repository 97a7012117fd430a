//! The condition builder: groups of conditions, nested to any depth.

use eframe::egui::{Popup, Ui};

use super::Form;
use super::calls::{self, Template};
use crate::app::inspector::fields::{self, ListAction};
use crate::app::theme;
use crate::app::theme::colours;
use crate::base::message::tr;
use crate::workflow::catalog::Role;
use crate::workflow::{Combine, Condition, Group};

/// Removing the last condition removes the group, which the engine would refuse empty.
pub fn show(ui: &mut Ui, form: &Form<'_>, slot: &mut Option<Group>) {
    let mut group = slot.clone().unwrap_or_else(|| Group { combine: Some(Combine::And), ..Group::default() });
    let before = group.clone();
    if group.members.len() > 1 {
        combine(ui, form, &mut group);
    }
    members(ui, form, &mut group);
    if group != before {
        *slot = Some(group).filter(|group| !group.members.is_empty());
    }
}

fn combine(ui: &mut Ui, form: &Form<'_>, group: &mut Group) {
    let (all, any) = (tr!(ui, "all-of-these"), tr!(ui, "any-of-these"));
    let current = if form.model.dialect.combine(group) == Combine::And { all } else { any };
    group.combine = fields::choice(ui, tr!(ui, "combine"), current, || vec![(Combine::And, all), (Combine::Or, any)])
        .or(group.combine);
}

fn members(ui: &mut Ui, form: &Form<'_>, group: &mut Group) {
    let can_move = group.members.len() > 1;
    let key = |_, member: &Condition| match member {
        Condition::Group(group) => group.key,
        Condition::Test(call) => call.key,
    };
    fields::list(ui, &mut group.members, key, |ui, member| match member {
        Condition::Test(call) => calls::card(ui, form, Role::Condition, call, can_move),
        Condition::Group(inner) => nested(ui, form, inner, can_move),
    });
    let button = fields::add_link(ui, tr!(ui, "form-condition")).accessible_name(tr!(ui, "add-condition"));
    let added = Popup::menu(&button).show(|ui| {
        let (templates, mut added) = (Template::all_for(Role::Condition), None);
        for template in templates {
            if ui.button(form.words(&template.label())).clicked() {
                added = Some(Condition::Test(template.new_call(form.model, Role::Condition)));
            }
        }
        ui.separator();
        if ui.button(tr!(ui, "add-condition-group")).clicked() {
            let first = templates[0].new_call(form.model, Role::Condition);
            added = Some(Condition::Group(Group { combine: Some(Combine::Or), ..Group::of(first) }));
        }
        added
    });
    if let Some(member) = added.and_then(|menu| menu.inner) {
        // The engine refuses a second member in a group that has no type.
        group.combine = group.combine.or(Some(if can_move { form.model.dialect.combine(group) } else { Combine::And }));
        group.members.push(member);
    }
}

fn nested(ui: &mut Ui, form: &Form<'_>, group: &mut Group, can_move: bool) -> Option<ListAction> {
    let contents = |ui: &mut Ui| {
        let action = fields::item_bar(ui, tr!(ui, "condition-group"), can_move, |ui| combine(ui, form, group));
        members(ui, form, group);
        action
    };
    theme::card(ui, 5).fill(colours(ui).canvas).show(ui, contents).inner
}
