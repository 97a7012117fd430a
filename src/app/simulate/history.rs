//! The transitions so far. Clicking one goes back to just after it.

use eframe::egui::{Color32, Label, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2};

use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::{HasLanguage, tr};
use crate::diagram::text;
use crate::machine::session::{AnySession, Transition};

/// Entries shown on either side of the present. A long automatic chain has more than a panel can hold.
const AROUND: usize = 60;

pub fn show(ui: &mut Ui, session: &mut dyn AnySession) {
    widgets::section(ui, tr!(ui, "history"));
    let ((position, count), has_moved) = (session.position(), std::mem::take(&mut session.controls().has_moved));
    let first = position.saturating_sub(AROUND);
    let mut chosen = None;
    ScrollArea::vertical().id_salt("history").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        if first > 0 && ui.link(tr!(ui, "earlier", first = first)).clicked() {
            chosen = Some(first);
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for index in (first..count).take(2 * AROUND) {
            if row(ui, &session.transition(index), index, position) {
                chosen = Some(index + 1);
            }
            if has_moved && index + 1 == position {
                ui.scroll_to_cursor(None);
            }
        }
    });
    if let Some(position) = chosen {
        session.go_to(position);
    }
}

/// Whether it was clicked.
fn row(ui: &mut Ui, transition: &Transition, index: usize, position: usize) -> bool {
    let language = ui.language();
    let (title, actor) = (language.words(&transition.title), language.words(&transition.actor));
    let contents = |ui: &mut Ui| {
        let idle = if ui.response().hovered() { colours(ui).hover } else { Color32::TRANSPARENT };
        let wash = if index + 1 == position { colours(ui).accent_wash } else { idle };
        let mut frame = theme::panel(ui, 6, 4).fill(wash).corner_radius(theme::RADIUS);
        frame.inner_margin.left = 24;
        let framed = frame.show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.spacing_mut().item_spacing.y = 0.0;
            if index >= position {
                ui.multiply_opacity(0.5);
            }
            widgets::from_right(ui, |ui| {
                ui.label(widgets::muted(ui, text::fit(&actor, text::CAPTION, 110)));
                widgets::rest(ui, |ui| ui.add(Label::new(widgets::bold(&title)).truncate()));
            });
            for line in &transition.details {
                widgets::hint(ui, language.words(line));
            }
        });
        let fill = if index < position { colours(ui).accent } else { colours(ui).surface };
        let dot = framed.response.rect.left_top() + vec2(11.0, 14.5);
        ui.painter().circle(dot, 3.8, fill, Stroke::new(1.2, colours(ui).accent));
    };
    let response = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), contents).response;
    let name = || tr!(language, "go-to-entry", number = index + 1, action = title);
    widgets::set_accessible_name(&response, Role::Button, name);
    response.clicked()
}
