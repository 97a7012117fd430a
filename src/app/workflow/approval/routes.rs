//! Where a case goes next: conditions in the order in which they are tried, and then the way otherwise.

use eframe::egui::{Id, Label, Ui, vec2};

use super::heading::{Heading, Icon};
use super::{Form, quiet_menu, rule, section};
use crate::app::inspector::fields;
use crate::app::{theme, widgets};
use crate::base::key::Key;
use crate::base::message::{Message, message, tr};
use crate::workflow::approval::{self, ActionKind, Approvals, Route, TaskKind, When};
use crate::workflow::{Action, Edit, Home, Part, SAME_STEP, Target, describe};

/// The form of a wire shows its siblings too, since they are tried in order.
pub fn show(ui: &mut Ui, form: &mut Form<'_>, home: Home, action: &Action, wire: Key) {
    let approvals = form.approvals();
    let routes = approvals.routes_of(form.model, action);
    let is_conditional = action.conditional.iter().any(|outcome| outcome.key == wire);
    let title = if is_conditional { tr!(ui, "form-condition") } else { tr!(ui, "form-wire") };
    let is_onward = approvals.action(action.key).is_some_and(|(_, action)| action.kind == ActionKind::Approve);
    let (parent, name) = match home {
        Home::Step(step) if is_onward || approvals.countersign(step).is_some_and(|block| block.key == step) => {
            (step, approvals.name(step))
        }
        _ => (action.key, describe::action(action)),
    };
    let subtitle = tr!(ui, "form-wire-after", name = name);
    let heading = Heading::new(Icon::Arrow, title, &subtitle);
    Heading { parent: Some(parent), deletes: is_conditional.then_some(wire), ..heading }.show(ui, form);
    after(ui, form, tr!(ui, "leads-to"), &routes);
}

pub fn after(ui: &mut Ui, form: &mut Form<'_>, title: &str, routes: &[Route]) {
    if routes.is_empty() {
        return;
    }
    section(ui, title, |ui| {
        let conditions = routes.iter().filter(|route| route.when != When::Otherwise).count();
        for (place, route) in routes.iter().enumerate() {
            widgets::with_id(ui, route.key, |ui| match &route.when {
                When::Otherwise => otherwise(ui, form, route, conditions > 0),
                _ => conditional(ui, form, route, place > 0),
            });
        }
        if let Some(last) = routes.last().filter(|last| last.when == When::Otherwise && !last.finishes) {
            add_condition(ui, form, last.key);
        }
    });
}

/// Holds the key of a condition that was just added, until its value has the focus.
fn newest() -> Id {
    Id::unique("newest condition")
}

fn add_condition(ui: &mut Ui, form: &mut Form<'_>, wire: Key) {
    let Some(rule) = form.approvals().new_rule() else {
        widgets::hint(ui, tr!(ui, "form-conditions-need-fields"));
        return;
    };
    if fields::add_button(ui, tr!(ui, "form-condition")) {
        let key = Key::fresh();
        ui.data_mut(|data| data.insert_temp(newest(), Some(key)));
        form.ask(approval::Edit::InsertCondition { wire, key, rule });
    }
}

fn otherwise(ui: &mut Ui, form: &mut Form<'_>, route: &Route, has_conditions: bool) {
    ui.spacing_mut().interact_size.y = 24.0;
    ui.horizontal(|ui| {
        let word = if has_conditions { tr!(ui, "otherwise") } else { tr!(ui, "form-always") };
        ui.label(word);
        ui.add_space(2.0);
        target(ui, form, route, word);
    });
}

fn conditional(ui: &mut Ui, form: &mut Form<'_>, route: &Route, can_move_up: bool) {
    if let When::Rule(known) = &route.when {
        let is_new = ui.data_mut(|data| {
            let newest = data.get_temp_mut_or_default::<Option<Key>>(newest());
            newest.take_if(|key| *key == route.key).is_some()
        });
        if let Some(rule) = rule::show(ui, form.approvals(), known, is_new) {
            form.ask(approval::Edit::SetRule { route: route.key, rule });
        }
    } else if let Some(Part::Outcome(_, outcome)) = form.model.part(route.key) {
        let test = outcome.conditions.as_ref().map(|group| describe::group(group, form.model.dialect));
        let words = tr!(ui, "form-if-other", test = test.unwrap_or_default().cut(160));
        ui.add(Label::new(words).wrap()).on_hover_text(tr!(ui, "form-if-other-hint"));
    }
    ui.spacing_mut().interact_size.y = 24.0;
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if widgets::sign(ui, "×", tr!(ui, "form-remove-condition")).clicked() {
            form.edits.push(Edit::Delete(vec![route.key]));
        }
        if can_move_up && widgets::sign(ui, "↑", tr!(ui, "form-try-earlier")).clicked() {
            form.edits.push(Edit::Reorder { key: route.key, later: false });
        }
        if let When::Rule(known) = &route.when
            && add_test_button(ui)
        {
            form.ask(approval::Edit::SetRule {
                route: route.key,
                rule: rule::with_another_test(form.approvals(), known),
            });
        }
        widgets::rest(ui, |ui| {
            ui.add_space(rule::indent(ui));
            target(ui, form, route, tr!(ui, "then"));
        });
    });
}

fn add_test_button(ui: &mut Ui) -> bool {
    ui.spacing_mut().button_padding = vec2(5.0, 0.0);
    let (button, name) = (widgets::quiet(widgets::muted(ui, tr!(ui, "form-plus-test"))), tr!(ui, "form-add-test"));
    ui.add(button).accessible_name(name).on_hover_text(name).clicked()
}

fn target(ui: &mut Ui, form: &mut Form<'_>, route: &Route, name: &str) {
    if route.finishes {
        ui.add(Label::new(widgets::muted(ui, tr!(ui, "form-ends-the-case")).size(theme::BODY)).truncate());
        return;
    }
    let current = form.words(&target_name(form, route));
    let button = quiet_menu(ui, name, &format!("→ {current}"), theme::BODY);
    if let Some(to) = fields::choices_under(&button, &current, || targets(form.approvals())) {
        form.edits.push(Edit::Connect { outcome: route.key, to: Some(to) });
    }
}

fn target_name(form: &Form<'_>, route: &Route) -> Message {
    match (route.to, form.model.part(route.key)) {
        (Some(to), _) => form.approvals().name(to),
        (_, Some(Part::Outcome(_, it))) if it.target() == Some(Target::Step(SAME_STEP)) => message!("target-same-step"),
        _ => message!("nowhere"),
    }
}

/// A countersign is entered as a whole.
fn targets(approvals: &Approvals) -> Vec<(Key, Message)> {
    let steps = approvals.tasks.iter().filter(|task| task.countersign.is_none() && task.kind != TaskKind::Decision);
    let blocks = approvals.countersigns.iter().map(|block| (block.key, block.name.clone()));
    steps.map(|task| (task.key, task.name.clone())).chain(blocks).collect()
}
