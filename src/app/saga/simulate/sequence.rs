//! Who sent what: a line for the saga and for each other party, and an arrow for each message.

use eframe::egui::{
    Align, Align2, Color32, Id, Panel, Rect, Role, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::Session;
use crate::app::canvas::wire;
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::tr;
use crate::diagram::text;
use crate::saga::Purpose;
use crate::saga::engine::{Note, Outcome, Way};
use crate::saga::simulation::{NetworkFault, sender};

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

fn arrows(session: &Session) -> Vec<Arrow> {
    let (program, mut arrows) = (&*session.run.machine().program, Vec::new());
    for (entry, it) in session.run.past().iter().enumerate() {
        let from = sender(&it.case).unwrap_or_else(|| SAGA.into());
        let (result, colour) = match (it.case.receipt.as_ref().map(|receipt| receipt.outcome), &it.case.instance) {
            (None, _) => (
                if it.event.network == Some(NetworkFault::Drop) { tr!(ui, "dropped") } else { tr!(ui, "duplicated") }.into(),
                colours().wire,
            ),
            _ if it.case.receipt.iter().any(|it| it.notes.contains(&Note::StaleTimer)) => {
                (tr!(ui, "stale").into(), colours().wire)
            }
            (Some(Outcome::Handled), Some(instance)) => {
                (format!(" → {}", program.states[instance.state].name), colours().accent)
            }
            (Some(Outcome::Handled), None) => (tr!(ui, "arrow-deleted").into(), colours().accent),
            (Some(Outcome::Ignored), _) => (tr!(ui, "arrow-ignored").into(), colours().wire),
            (Some(outcome), _) => {
                (format!(" ({})", crate::base::message::word(outcome.name()).replace('-', " ")), colours().error)
            }
        };
        arrows.push(Arrow {
            entry,
            from: from.clone(),
            to: SAGA.into(),
            label: format!("{}{result}", it.event.event),
            colour,
        });
        for emission in it.case.receipt.iter().flat_map(|receipt| receipt.emissions()) {
            let is_command = program.answers.contains_key(&emission.message)
                || program.saga.message(&emission.message).is_some_and(|it| it.kind == Purpose::Command);
            let to = match emission.way {
                Way::Timer(_) | Way::Timeout(..) => tr!(ui, "scheduler").into(),
                Way::Respond => from.clone(),
                Way::Publish if !is_command => tr!(ui, "subscribers").into(),
                _ => tr!(ui, "service-for", command = emission.message),
            };
            arrows.push(Arrow {
                entry,
                from: SAGA.into(),
                to,
                label: emission.message.clone(),
                colour: colours().strong_border,
            });
        }
    }
    arrows
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    let arrows = arrows(session);
    if arrows.is_empty() {
        theme::panel(18, 14).show(ui, |ui| widgets::hint(ui, tr!(ui, "deliver-a-message-and-this")));
        return;
    }
    let mut parties = vec![tr!(ui, "outside"), SAGA];
    arrows
        .iter()
        .flat_map(|it| [&it.from, &it.to])
        .for_each(|party| parties.extend((!parties.contains(&party.as_str())).then_some(party.as_str())));
    let font = theme::font(text::CAPTION, 1.0);
    let from_outside = arrows.iter().filter(|it| it.from == parties[0]).map(|it| text::width(&it.label, text::CAPTION));
    let saga_line = (from_outside.max().unwrap_or(0) as f32 + 80.0).clamp(180.0, 480.0);
    let pitch = ((ui.available_width() - saga_line - 10.0) / (parties.len() as f32 - 1.5).max(1.0)).clamp(150.0, 240.0);
    let offset = |party: &str| {
        parties
            .iter()
            .position(|it| *it == party)
            .map_or(0.0, |place| if place == 0 { 50.0 } else { saga_line + (place - 1) as f32 * pitch })
    };
    let (width, mut chosen) = (offset(parties[parties.len() - 1]) + 300.0, None);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.set_min_width(width);
        Panel::top("parties").frame(theme::panel(0, 2)).show(ui, |ui| {
            let (strip, _) = ui.allocate_exact_size(vec2(width, 20.0), Sense::hover());
            for party in &parties {
                let name = text::fit(party, text::CAPTION, pitch as i32 - 14);
                ui.painter().text(
                    pos2(strip.left() + offset(party), strip.center().y),
                    Align2::CENTER_CENTER,
                    name,
                    theme::bold(12.0),
                    colours().text,
                );
            }
        });
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            let (area, _) = ui.allocate_exact_size(vec2(width, ROW * arrows.len() as f32 + 8.0), Sense::hover());
            parties.iter().for_each(|party| {
                _ = ui.painter().vline(
                    area.left() + offset(party),
                    area.y_range(),
                    Stroke::new(if *party == SAGA { 2.0 } else { 1.0 }, colours().border),
                )
            });
            for (place, arrow) in arrows.iter().enumerate() {
                let row = Rect::from_min_size(area.min + vec2(0.0, ROW * place as f32), vec2(width, ROW));
                let response = ui.interact(row, Id::unique("arrow").with(place), Sense::CLICK);
                response.widget_info(|| {
                    WidgetInfo::labeled(
                        Role::Button,
                        true,
                        tr!(ui, "arrow-from-to", from = arrow.from, to = arrow.to, label = arrow.label),
                    )
                });
                chosen = response.clicked().then_some(arrow.entry + 1).or(chosen);
                let (from, to, y) =
                    (area.left() + offset(&arrow.from), area.left() + offset(&arrow.to), row.bottom() - 3.0);
                let points = if from == to {
                    vec![pos2(from, y - 12.0), pos2(from + 24.0, y - 12.0), pos2(from + 24.0, y), pos2(to, y)]
                } else {
                    vec![pos2(from, y), pos2(to, y)]
                };
                wire(ui.painter(), points, Stroke::new(1.4, arrow.colour), false, 0.8);
                let galley = ui.painter().layout_no_wrap(
                    text::fit(&arrow.label, text::CAPTION, 420),
                    font.clone(),
                    arrow.colour,
                );
                let left = from.min(to) + if from == to { 32.0 } else { 12.0 };
                let label = Align2([Align::Min, Align::Max]).anchor_size(pos2(left, y - 2.0), galley.size());
                ui.painter().extend([
                    Shape::rect_filled(label, 0, colours().surface),
                    Shape::galley(label.min, galley, arrow.colour),
                ]);
            }
        });
    });
    chosen.into_iter().for_each(|position| session.go_to(position));
}
