//! The condition builder: groups of conditions, nested to any depth.

use eframe::egui::{Popup, RichText, Ui};

use super::calls::{self, Role};
use super::fields::Shift;
use super::{Form, fields};
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::tr;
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
    let current = if form.workflow.dialect.combine(group) == Combine::And { all } else { any };
    group.combine =
        fields::choice(ui, tr!(ui, "combine"), current, || vec![(Combine::And, all.into()), (Combine::Or, any.into())])
            .or(group.combine);
}

fn members(ui: &mut Ui, form: &Form<'_>, group: &mut Group) {
    let can_move = group.members.len() > 1;
    let key = |member: &Condition| match member {
        Condition::Group(group) => group.key,
        Condition::Test(call) => call.key,
    };
    fields::list(ui, &mut group.members, key, |ui, member| match member {
        Condition::Test(call) => calls::card(ui, form, Role::Condition, call, can_move),
        Condition::Group(inner) => nested(ui, form, inner, can_move),
    });
    let button = ui
        .add(widgets::quiet(RichText::new(tr!(ui, "plus-condition")).color(colours().accent)))
        .accessible_name(tr!(ui, "add-condition"));
    let added = Popup::menu(&button).show(|ui| {
        let test = Role::Condition
            .kinds()
            .iter()
            .filter(|kind| ui.button(kind.label()).clicked())
            .last()
            .map(|kind| Condition::Test(kind.fresh(form, Role::Condition)));
        ui.separator();
        test.or(ui.button(tr!(ui, "a-group-for-and-or-inside")).clicked().then(|| {
            Condition::Group(Group {
                combine: Some(Combine::Or),
                ..Group::of(Role::Condition.kinds()[0].fresh(form, Role::Condition))
            })
        }))
    });
    if let Some(member) = added.and_then(|menu| menu.inner) {
        // The engine refuses a second member in a group that has no type.
        group.combine =
            group.combine.or(Some(if can_move { form.workflow.dialect.combine(group) } else { Combine::And }));
        group.members.push(member);
    }
}

fn nested(ui: &mut Ui, form: &Form<'_>, group: &mut Group, can_move: bool) -> Option<Shift> {
    let contents = |ui: &mut Ui| {
        let shift = fields::item_bar(ui, tr!(ui, "condition-group"), can_move, |ui| combine(ui, form, group));
        members(ui, form, group);
        shift
    };
    theme::card(5).fill(colours().canvas).show(ui, contents).inner
}
