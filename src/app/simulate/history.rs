//! The transitions so far. Clicking one goes back to just after it.

use eframe::egui::{Color32, Label, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder, WidgetInfo, vec2};

use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::tr;

/// Entries shown on either side of the present. A long automatic chain has more than a panel can hold.
const AROUND: usize = 60;

pub struct Line {
    pub title: String,
    /// Who did it.
    pub aside: String,
    pub lines: Vec<String>,
}

/// Gives the position to go to, if an entry was clicked.
pub fn show(
    ui: &mut Ui,
    (position, count): (usize, usize),
    scrolls: bool,
    told: impl Fn(usize) -> Line,
) -> Option<usize> {
    widgets::section(ui, tr!(ui, "history"));
    let first = position.saturating_sub(AROUND);
    let mut chosen = None;
    ScrollArea::vertical().id_salt("history").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        chosen = (first > 0 && ui.link(tr!(ui, "earlier", first = first)).clicked()).then_some(first);
        ui.spacing_mut().item_spacing.y = 2.0;
        for index in (first..count).take(2 * AROUND) {
            if line(ui, told(index), index, position) {
                chosen = Some(index + 1);
            }
            if scrolls && index + 1 == position {
                ui.scroll_to_cursor(None);
            }
        }
    });
    chosen
}

fn line(ui: &mut Ui, Line { title: action, aside, lines }: Line, index: usize, position: usize) -> bool {
    let contents = |ui: &mut Ui| {
        let is_hovered = ui.response().hovered();
        let wash = if index + 1 == position {
            colours().accent_wash
        } else if is_hovered {
            colours().hover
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
                ui.label(widgets::muted(crate::diagram::text::fit(&aside, crate::diagram::text::CAPTION, 110)));
                widgets::rest(ui, |ui| ui.add(Label::new(widgets::bold(&action)).truncate()));
            });
            lines.iter().for_each(|line| _ = widgets::hint(ui, line));
        });
        let fill = if index < position { colours().accent } else { colours().surface };
        ui.painter().circle(
            framed.response.rect.left_top() + vec2(11.0, 14.5),
            3.8,
            fill,
            Stroke::new(1.2, colours().accent),
        );
    };
    let response = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), contents).response;
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, tr!(ui, "go-to-entry", number = index + 1, action = action))
    });
    response.clicked()
}
