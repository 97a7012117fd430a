//! The transitions so far. Clicking one goes back to just after it.

use eframe::egui::{Color32, Label, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder, WidgetInfo, vec2};

use super::Session;
use crate::app::{theme, widgets};
use crate::machine::Entry;
use crate::workflow::engine::Program;
use crate::workflow::simulation::{Simulator, Telling};

/// Entries shown on either side of the present. A long automatic chain has more than a panel can hold.
const AROUND: usize = 60;
const HEIGHT: f32 = 260.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let (entries, position) = (session.run.entries(), session.run.past().len());
    if entries.is_empty() {
        return;
    }
    widgets::section(ui, "History");
    let first = position.saturating_sub(AROUND);
    let (mut chosen, scrolls) = (None, std::mem::take(&mut session.has_moved));
    ScrollArea::vertical()
        .id_salt("history")
        .max_height(HEIGHT)
        .min_scrolled_height(HEIGHT)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            chosen = (first > 0 && ui.link(format!("{first} earlier")).clicked()).then_some(first);
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, entry) in entries.iter().enumerate().skip(first).take(2 * AROUND) {
                if line(ui, &session.run.machine().program, entry, index, position) {
                    chosen = Some(index + 1);
                }
                if scrolls && index + 1 == position {
                    ui.scroll_to_cursor(None);
                }
            }
        });
    chosen.into_iter().for_each(|position| session.go_to(position));
}

fn line(ui: &mut Ui, program: &Program, entry: &Entry<Simulator>, index: usize, position: usize) -> bool {
    let Telling { action, lines } = Telling::of(program, &entry.notes);
    let contents = |ui: &mut Ui| {
        let is_hovered = ui.response().hovered();
        let wash = if index + 1 == position {
            theme::ACCENT_WASH
        } else if is_hovered {
            theme::HOVER
        } else {
            Color32::TRANSPARENT
        };
        let mut frame = theme::panel(6, 4).fill(wash).corner_radius(theme::RADIUS);
        frame.inner_margin.left = 24;
        let framed = frame.show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.spacing_mut().item_spacing.y = 0.0;
            if index >= position {
                ui.multiply_opacity(0.5);
            }
            widgets::from_right(ui, |ui| {
                ui.label(widgets::muted(if entry.begins_event {
                    format!("{:.20}", entry.event.caller.as_deref().unwrap_or_default())
                } else {
                    "automatic".into()
                }));
                widgets::rest(ui, |ui| ui.add(Label::new(widgets::bold(&action)).truncate()));
            });
            lines.iter().for_each(|line| _ = widgets::hint(ui, line));
        });
        let fill = if index < position { theme::ACCENT } else { theme::SURFACE };
        ui.painter().circle(
            framed.response.rect.left_top() + vec2(11.0, 14.5),
            3.8,
            fill,
            Stroke::new(1.2, theme::ACCENT),
        );
    };
    let response = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), contents).response;
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Go to {}: {action}", index + 1)));
    response.clicked()
}
