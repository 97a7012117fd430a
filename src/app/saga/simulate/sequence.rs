//! Who sent what: a line for the saga and for each other party, and an arrow for each message.

use eframe::egui::{Align2, Color32, Id, Panel, Rect, Role, ScrollArea, Sense, Stroke, Ui, pos2, vec2};

use crate::app::canvas::paint_wire;
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::{HasLanguage, tr, word};
use crate::diagram::text;
use crate::editor::Editor;
use crate::machine::session::AnySession;
use crate::machine::{Entry, Run};
use crate::saga::Purpose;
use crate::saga::engine::{Channel, Outcome, Program, TraceEvent};
use crate::saga::simulation::{NetworkFault, Simulator, sender};

const ROW: f32 = 26.0;
const SAGA: &str = "Saga";

struct Arrow {
    /// The entry of the run that it belongs to.
    entry: usize,
    from: String,
    to: String,
    label: String,
    colour: Color32,
}

/// What came of a delivery, to follow its name, and the colour for that.
fn outcome(ui: &Ui, program: &Program, entry: &Entry<Simulator>) -> (String, Color32) {
    let colours = colours(ui);
    match (entry.case.receipt.as_ref().map(|receipt| receipt.outcome), &entry.case.instance) {
        (None, _) if entry.event.network == Some(NetworkFault::Drop) => (tr!(ui, "dropped").into(), colours.wire),
        (None, _) => (tr!(ui, "duplicated").into(), colours.wire),
        _ if entry.trace.contains(&TraceEvent::StaleTimer) => (tr!(ui, "stale-suffix").into(), colours.wire),
        (Some(Outcome::Handled), Some(it)) => (format!(" → {}", program.states[it.state].name), colours.accent),
        (Some(Outcome::Handled), None) => (tr!(ui, "arrow-deleted").into(), colours.accent),
        (Some(Outcome::Ignored), _) => (tr!(ui, "arrow-ignored").into(), colours.wire),
        (Some(it), _) => (format!(" ({})", ui.language().words(&word(it.name())).replace('-', " ")), colours.error),
    }
}

fn arrows(ui: &Ui, run: &Run<Simulator>) -> Vec<Arrow> {
    let (program, mut arrows) = (&*run.machine().program, Vec::new());
    for (entry, it) in run.past().iter().enumerate() {
        let from = sender(&it.case).map_or_else(|| SAGA.into(), |sender| ui.language().words(&sender));
        let (outcome, colour) = outcome(ui, program, it);
        let label = format!("{}{outcome}", it.event.event);
        arrows.push(Arrow { entry, from: from.clone(), to: SAGA.into(), label, colour });
        for emission in it.case.receipt.iter().flat_map(|receipt| receipt.emissions()) {
            let is_command = program.answers.contains_key(&emission.message)
                || program.saga.message(&emission.message).is_some_and(|it| it.kind == Purpose::Command);
            let to = match emission.channel {
                Channel::Timer(_) | Channel::Timeout(..) => tr!(ui, "scheduler").into(),
                Channel::Respond => from.clone(),
                Channel::Publish if !is_command => tr!(ui, "subscribers").into(),
                _ => tr!(ui, "service-for", command = emission.message),
            };
            let (label, colour) = (emission.message.clone(), colours(ui).strong_border);
            arrows.push(Arrow { entry, from: SAGA.into(), to, label, colour });
        }
    }
    arrows
}

pub fn sequence(ui: &mut Ui, editor: &mut Editor) {
    let Some(session) = editor.last_session().and_then(|session| session.downcast_mut::<Simulator>()) else {
        theme::panel(ui, 18, 14).show(ui, |ui| widgets::hint(ui, tr!(ui, "sequence-needs-run")));
        return;
    };
    let arrows = arrows(ui, session.run());
    if arrows.is_empty() {
        theme::panel(ui, 18, 14).show(ui, |ui| widgets::hint(ui, tr!(ui, "sequence-empty")));
        return;
    }
    let mut parties = vec![tr!(ui, "outside"), SAGA];
    for party in arrows.iter().flat_map(|arrow| [&arrow.from, &arrow.to]) {
        if !parties.contains(&party.as_str()) {
            parties.push(party);
        }
    }
    let from_outside = arrows.iter().filter(|it| it.from == parties[0]).map(|it| text::width(&it.label, text::CAPTION));
    let saga_line = (from_outside.max().unwrap_or(0) as f32 + 80.0).clamp(180.0, 480.0);
    let pitch = ((ui.available_width() - saga_line - 10.0) / (parties.len() as f32 - 1.5).max(1.0)).clamp(150.0, 240.0);
    let offset = |party: &str| match parties.iter().position(|it| *it == party) {
        None | Some(0) => 50.0,
        Some(place) => saga_line + (place - 1) as f32 * pitch,
    };
    let (width, mut chosen) = (offset(parties[parties.len() - 1]) + 300.0, None);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.set_min_width(width);
        Panel::top("parties").frame(theme::panel(ui, 0, 2)).show(ui, |ui| {
            let (strip, _) = ui.allocate_exact_size(vec2(width, 20.0), Sense::hover());
            for party in &parties {
                let name = text::fit(party, text::CAPTION, pitch as i32 - 14);
                let centre = pos2(strip.left() + offset(party), strip.center().y);
                ui.painter().text(centre, Align2::CENTER_CENTER, name, theme::bold(12.0), colours(ui).text);
            }
        });
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            let (area, _) = ui.allocate_exact_size(vec2(width, ROW * arrows.len() as f32 + 8.0), Sense::hover());
            for party in &parties {
                let stroke = Stroke::new(if *party == SAGA { 2.0 } else { 1.0 }, colours(ui).border);
                ui.painter().vline(area.left() + offset(party), area.y_range(), stroke);
            }
            for (place, arrow) in arrows.iter().enumerate() {
                let row = Rect::from_min_size(area.min + vec2(0.0, ROW * place as f32), vec2(width, ROW));
                let response = ui.interact(row, Id::unique("arrow").with(place), Sense::CLICK);
                let name = || tr!(ui, "arrow-from-to", from = arrow.from, to = arrow.to, label = arrow.label);
                widgets::set_accessible_name(&response, Role::Button, name);
                if response.clicked() {
                    chosen = Some(arrow.entry + 1);
                }
                let [from, to] = [&arrow.from, &arrow.to].map(|party| area.left() + offset(party));
                paint_arrow(ui, arrow, from, to, row.bottom() - 3.0);
            }
        });
    });
    if let Some(position) = chosen {
        session.go_to(position);
    }
}

/// Between two x positions. An arrow from a party to itself is a small loop.
fn paint_arrow(ui: &Ui, arrow: &Arrow, from: f32, to: f32, y: f32) {
    let (points, indent) = if from == to {
        (vec![pos2(from, y - 12.0), pos2(from + 24.0, y - 12.0), pos2(from + 24.0, y), pos2(to, y)], 32.0)
    } else {
        (vec![pos2(from, y), pos2(to, y)], 12.0)
    };
    paint_wire(ui.painter(), points, Stroke::new(1.4, arrow.colour), false, 0.8);
    let label = text::fit(&arrow.label, text::CAPTION, 420);
    let galley = ui.painter().layout_no_wrap(label, theme::font(text::CAPTION, 1.0), arrow.colour);
    let rect = Align2::LEFT_BOTTOM.anchor_size(pos2(from.min(to) + indent, y - 2.0), galley.size());
    ui.painter().rect_filled(rect, 0, colours(ui).surface);
    ui.painter().galley(rect.min, galley, arrow.colour);
}
