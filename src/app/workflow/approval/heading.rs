//! The top of a form: an icon, a name that can be typed over, and what kind of part it is.

use eframe::egui::{Label, Painter, Pos2, RichText, Sense, Stroke, Ui, Vec2, vec2};

use super::Form;
use crate::app::canvas::paint_icon;
use crate::app::inspector::entry::Entry;
use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{Message, tr};
use crate::diagram;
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
        let paint = |icon, shift, size, ink| paint_icon(painter, icon, centre + shift, size, ink);
        match self {
            Icon::Person(_) => paint(diagram::Icon::Person, Vec2::ZERO, 15.0, ink),
            Icon::People => {
                paint(diagram::Icon::Person, vec2(5.0, -1.0), 11.0, ink.lerp_to_gamma(wash, 0.5));
                paint(diagram::Icon::Person, vec2(-3.0, 0.0), 14.0, ink);
            }
            Icon::Bolt => paint(diagram::Icon::Bolt, Vec2::ZERO, 15.0, ink),
            Icon::Ring => paint(diagram::Icon::Ring, Vec2::ZERO, 15.0, ink),
            Icon::Arrow => {
                let (pen, tip) = (Stroke::new(1.8, ink), centre + vec2(6.0, 0.0));
                painter.line_segment([centre - vec2(7.0, 0.0), tip], pen);
                painter.line(vec![tip - vec2(5.0, 5.0), tip, tip - vec2(5.0, -5.0)], pen);
            }
        }
    }
}
