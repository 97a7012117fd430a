//! The top of a form: an icon, a name that can be typed over, and what kind of part it is.

use eframe::egui::{Color32, CornerRadius, Label, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, vec2};

use super::Form;
use crate::app::inspector::entry::Entry;
use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{Message, tr};
use crate::workflow::Edit;

const TITLE_SIZE: f32 = 18.0;

#[derive(Clone, Copy)]
pub enum Icon {
    /// With the number of the role.
    Person(Option<usize>),
    People,
    Bolt,
    Ring,
    Arrow,
}

pub struct Heading<'a> {
    pub icon: Icon,
    pub title: Message,
    pub subtitle: &'a str,
    /// The part that typing over the title renames.
    pub renames: Option<Key>,
    pub deletes: Option<Key>,
    /// The part that a click on the subtitle selects.
    pub parent: Option<Key>,
}

impl<'a> Heading<'a> {
    pub fn new(icon: Icon, title: impl Into<Message>, subtitle: &'a str) -> Heading<'a> {
        Heading { icon, title: title.into(), subtitle, renames: None, deletes: None, parent: None }
    }

    /// For a part that can be renamed and deleted.
    pub fn of(self, key: Key) -> Heading<'a> {
        Heading { renames: Some(key), deletes: Some(key), ..self }
    }

    pub fn show(self, ui: &mut Ui, form: &mut Form<'_>) {
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(32.0, 46.0), Sense::hover());
            self.icon.paint(ui.painter(), rect.center());
            ui.add_space(-2.0);
            ui.vertical(|ui| {
                let spacing = ui.spacing_mut();
                (spacing.item_spacing.y, spacing.interact_size.y, spacing.button_padding) = (0.0, 20.0, vec2(4.0, 0.0));
                self.title(ui, form);
                widgets::from_right(ui, |ui| self.second_line(ui, form));
            });
        });
    }

    fn title(&self, ui: &mut Ui, form: &mut Form<'_>) {
        let (title, font) = (form.words(&self.title), theme::bold(TITLE_SIZE));
        let Some(key) = self.renames else {
            ui.horizontal(|ui| {
                ui.add_space(4.0);
                ui.add(Label::new(RichText::new(title).font(font)).truncate());
            });
            return;
        };
        let typed = Entry::new(tr!(ui, "form-title"), &title).title(font).show(ui);
        if let Some(name) = typed.filter(|name| !name.is_empty()) {
            form.edits.push(Edit::Rename { key, name: name.into() });
        }
    }

    fn second_line(&self, ui: &mut Ui, form: &mut Form<'_>) {
        // It takes no focus: the keyboard has the Delete key.
        let delete = widgets::quiet(widgets::muted(ui, tr!(ui, "delete"))).sense(Sense::CLICK);
        if let Some(key) = self.deletes.filter(|_| ui.add(delete).clicked()) {
            form.deleted.push(key);
        }
        widgets::rest(ui, |ui| {
            let words = widgets::muted(ui, self.subtitle);
            if self.parent.is_none() {
                ui.add_space(4.0);
                ui.add(Label::new(words).truncate());
            } else if ui.add(widgets::quiet(words.color(colours(ui).accent)).truncate()).clicked() {
                form.select = self.parent;
            }
        });
    }
}

impl Icon {
    fn paint(self, painter: &Painter, centre: Pos2) {
        let colours = colours(painter.ctx());
        let (ink, wash) = match self {
            Icon::Person(Some(role)) => colours.role(role),
            Icon::People => (colours.accent, colours.accent_wash),
            _ => (colours.muted, colours.hover),
        };
        painter.circle_filled(centre, 16.0, wash);
        let points = |points: &[(f32, f32)]| points.iter().map(|(x, y)| centre + vec2(*x, *y)).collect::<Vec<_>>();
        let pen = Stroke::new(1.8, ink);
        match self {
            Icon::Person(_) => paint_person(painter, centre, 1.0, ink),
            Icon::People => {
                paint_person(painter, centre + vec2(5.0, -1.0), 0.75, ink.gamma_multiply(0.55));
                paint_person(painter, centre + vec2(-3.0, 0.0), 0.9, ink);
            }
            Icon::Bolt => {
                for half in [[(2.0, -8.0), (1.0, 1.5), (-5.0, 1.5)], [(-2.0, 8.0), (-1.0, -1.5), (5.0, -1.5)]] {
                    painter.add(Shape::convex_polygon(points(&half), ink, Stroke::NONE));
                }
            }
            Icon::Ring => _ = painter.circle_stroke(centre, 6.0, pen),
            Icon::Arrow => {
                painter.line(points(&[(-7.0, 0.0), (6.0, 0.0)]), pen);
                painter.line(points(&[(1.0, -5.0), (6.0, 0.0), (1.0, 5.0)]), pen);
            }
        }
    }
}

fn paint_person(painter: &Painter, centre: Pos2, scale: f32, ink: Color32) {
    painter.circle_filled(centre - vec2(0.0, 3.5) * scale, 3.4 * scale, ink);
    let body = Rect::from_min_max(centre + vec2(-6.0, 1.0) * scale, centre + vec2(6.0, 7.0) * scale);
    painter.rect_filled(body, CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 }, ink);
}
