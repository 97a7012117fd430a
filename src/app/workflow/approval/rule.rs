//! A condition, built from menus over the case's fields.

use eframe::egui::Ui;

use super::quiet_menu;
use crate::app::inspector::entry::Entry;
use crate::app::inspector::fields;
use crate::app::{theme, widgets};
use crate::base::message::{HasLanguage, tr};
use crate::workflow::Combine;
use crate::workflow::approval::{self, Approvals, Field, FieldKind, Rule, Test};

/// Returns the rule if the user has changed it. With `is_new`, the first value takes the focus.
pub fn show(ui: &mut Ui, approvals: &Approvals, known: &Rule, is_new: bool) -> Option<Rule> {
    let (mut rule, mut removed) = (known.clone(), None);
    for (place, test) in rule.tests.iter_mut().enumerate() {
        ui.push_id(place, |ui| {
            if place > 0 && joint(ui, &mut rule.combine) {
                removed = Some(place);
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let word = if place == 0 { tr!(ui, "if") } else { "" };
                widgets::sized(ui, indent(ui) - 4.0, |ui| ui.label(word));
                test_row(ui, approvals, test, is_new && place == 0);
            });
        });
    }
    if let Some(place) = removed {
        rule.tests.remove(place);
    }
    (rule != *known).then_some(rule)
}

/// The room for the word "If".
pub fn indent(ui: &Ui) -> f32 {
    widgets::text_width(ui, tr!(ui, "if"), theme::BODY).ceil() + 9.0
}

/// Of a field that the rule does not test yet, if there is one.
pub fn with_another_test(approvals: &Approvals, rule: &Rule) -> Rule {
    let untested = approvals.fields.iter().find(|field| rule.tests.iter().all(|test| test.field != field.name));
    let added = untested.or(approvals.fields.first()).map(Field::new_test);
    Rule { combine: rule.combine, tests: rule.tests.iter().cloned().chain(added).collect() }
}

/// The "and" or "or" above a later test. Returns whether that test is to be removed.
fn joint(ui: &mut Ui, combine: &mut Combine) -> bool {
    let contents = |ui: &mut Ui| {
        let is_removed = widgets::sign(ui, "×", tr!(ui, "form-remove-test")).clicked();
        widgets::rest(ui, |ui| {
            ui.add_space(indent(ui));
            let (all, any) = (tr!(ui, "form-and"), tr!(ui, "form-or"));
            let current = if *combine == Combine::And { all } else { any };
            let button = quiet_menu(ui, tr!(ui, "combine"), current, theme::BODY);
            let chosen = fields::choices_under(&button, current, || vec![(Combine::And, all), (Combine::Or, any)]);
            *combine = chosen.unwrap_or(*combine);
        });
        is_removed
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 24.0;
        widgets::from_right(ui, contents)
    })
    .inner
}

fn test_row(ui: &mut Ui, approvals: &Approvals, test: &mut Test, takes_focus: bool) {
    let Some(field) = approvals.field(&test.field) else { return };
    ui.spacing_mut().button_padding.x = 8.0;
    let room = ui.available_width() - 2.0 * ui.spacing().item_spacing.x;
    let operator = ui.language().words(&test.operator.label(field.kind));
    let operator_width = (widgets::text_width(ui, &operator, theme::BODY) + 34.0).clamp(room * 0.22, room * 0.42);

    let all_fields = || approvals.fields.iter().map(|field| (field, &field.label)).collect();
    let other = widgets::sized(ui, (room - operator_width) * 0.54, |ui| {
        fields::choice(ui, tr!(ui, "field"), &field.label, all_fields)
    });
    let operators = || field.kind.operators().iter().map(|it| (*it, it.label(field.kind))).collect();
    let chosen =
        widgets::sized(ui, operator_width, |ui| fields::choice(ui, tr!(ui, "form-test"), &operator, operators));
    test.operator = chosen.unwrap_or(test.operator);
    if let Some(value) = value(ui, field, &test.value, takes_focus) {
        test.value = value;
    }
    if let Some(other) = other.filter(|other| other.name != field.name) {
        *test = other.new_test();
    }
}

fn value(ui: &mut Ui, field: &Field, value: &str, takes_focus: bool) -> Option<String> {
    let name = tr!(ui, "form-value-for", field = field.label);
    match field.kind {
        FieldKind::YesNo => {
            let (yes, no) = (tr!(ui, "form-yes"), tr!(ui, "form-no"));
            let current = if value == "false" { no } else { yes };
            fields::choice(ui, &name, current, || vec![("true", yes), ("false", no)]).map(str::to_owned)
        }
        FieldKind::Choice if !field.choices.is_empty() => {
            fields::choice(ui, &name, value, || field.choices.iter().map(|it| (it, it)).collect()).cloned()
        }
        kind => {
            let shown = if kind == FieldKind::Number { approval::grouped(value) } else { value.to_owned() };
            Entry::new(&name, &shown).takes_focus(takes_focus).show(ui)
        }
    }
}
