//! How long a step may take.

use eframe::egui::Ui;

use super::{Form, Steps, section};
use crate::app::inspector::entry::Entry;
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::message::tr;
use crate::workflow::approval::{self, Due, Setting};

const NUMBER_WIDTH: f32 = 62.0;
/// Ten years.
const MAX_HOURS: f64 = 87_600.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Unit {
    #[default]
    Days,
    Hours,
    Both,
}

/// What the model does not keep.
#[derive(Clone, Default)]
struct State {
    unit: Unit,
    /// What was typed last, if it was no length of time.
    refused: Option<String>,
}

pub fn show(ui: &mut Ui, form: &mut Form<'_>, steps: &Steps<'_>) {
    section(ui, tr!(ui, "form-due"), |ui| {
        let id = ui.scope_id().with("state");
        let mut state: State = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let shared = steps.common(|task| task.due);
        let due = shared.flatten();
        if let Some(changed) = ui.horizontal(|ui| controls(ui, &mut state, due, shared.is_none())).inner {
            form.set(steps, Setting::Due(Some(changed).filter(|due| due.milliseconds > 0)));
        }
        if let Some(typed) = &state.refused {
            fields::error(ui, tr!(ui, "form-due-refused", value = typed));
        }
        if steps.any(|task| task.has_computed_due) {
            widgets::hint(ui, tr!(ui, "form-due-computed"));
        } else if let Some(due) = due.filter(|due| *due != Due::new(due.days(), due.hours())) {
            widgets::hint(ui, tr!(ui, "form-due-exactly", time = due.words()));
        }
        if steps.any(|task| task.due.is_some() || task.has_computed_due) {
            widgets::hint(ui, tr!(ui, "form-due-warning"));
        }
        ui.data_mut(|data| data.insert_temp(id, state));
    });
}

/// Returns the new length of time, which is zero if there is to be none.
fn controls(ui: &mut Ui, state: &mut State, due: Option<Due>, differs: bool) -> Option<Due> {
    let (days, hours) = due.map_or((0, 0), |due| (due.days(), due.hours()));
    let unit = match state.unit {
        Unit::Days if hours > 0 && days > 0 => Unit::Both,
        Unit::Days if hours > 0 => Unit::Hours,
        unit => unit,
    };
    let (days, hours) =
        if unit == Unit::Hours { (0, days.saturating_mul(24).saturating_add(hours)) } else { (days, hours) };
    let mut changed = None;
    let boxes = [
        (Unit::Days, tr!(ui, "form-due-days"), days, 24, hours),
        (Unit::Hours, tr!(ui, "form-due-hours"), hours, 1, days.saturating_mul(24)),
    ];
    for (own, name, count, scale, rest) in boxes {
        if unit != own && unit != Unit::Both {
            continue;
        }
        let value = if count == 0 { String::new() } else { count.to_string() };
        let entry = Entry::new(name, &value).hint(if differs { "…" } else { "–" });
        if let Some(typed) = widgets::sized(ui, NUMBER_WIDTH, |ui| entry.show(ui)) {
            changed = whole_hours(&typed, scale).map(|hours| Due::new(0, hours.saturating_add(rest)));
            state.refused = changed.is_none().then_some(typed);
        }
    }
    let label = |unit| match unit {
        Unit::Days => tr!(ui, "form-days-after"),
        Unit::Hours => tr!(ui, "form-hours-after"),
        Unit::Both => tr!(ui, "form-days-and-hours"),
    };
    let (current, units) = (label(unit), [Unit::Days, Unit::Hours, Unit::Both].map(|unit| (unit, label(unit))));
    if let Some(chosen) = fields::choice(ui, tr!(ui, "form-due-unit"), current, || units.to_vec()) {
        state.unit = chosen;
        // The number in the box stays, and counts the new unit.
        changed = match (unit, chosen) {
            (Unit::Days, Unit::Hours) => Some(Due::new(0, days)),
            (Unit::Hours, Unit::Days) => Some(Due::new(hours, 0)),
            (Unit::Both, Unit::Days) => Some(Due::new(days.max(1), 0)),
            _ => None,
        }
        .filter(|_| due.is_some());
    }
    changed
}

/// `scale` is the hours in the unit that was typed. Nothing typed is zero.
fn whole_hours(typed: &str, scale: u32) -> Option<u32> {
    let hours = if typed.is_empty() { 0.0 } else { approval::number(typed)? * f64::from(scale) };
    ((0.0..=MAX_HOURS).contains(&hours) && hours.fract() == 0.0).then_some(hours as u32)
}
