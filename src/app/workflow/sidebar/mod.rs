//! The case's fields and the roles, to the left of the Overview. A click on one opens its form in place.

mod choices;
mod field;
mod role;

use eframe::egui::{Align, Color32, Key, Margin, Panel, Popup, RichText, Role, ScrollArea, Sense, Ui, vec2};

use crate::app::inspector::fields;
use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::message::{HasLanguage, tr};
use crate::editor::Editor;
use crate::workflow::approval::{Approvals, Edit, FieldKind, Who};

const ROW_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct Sidebar {
    open: Option<Item>,
    /// The form has just been opened, and its first box is to take the focus.
    is_new: bool,
}

/// A field or a role whose form is open.
#[derive(Clone, PartialEq)]
enum Item {
    NewField(FieldKind),
    /// By its name.
    Field(String),
    NewRole,
    Role(Who),
}

/// What the sidebar asks for in one frame.
struct Requests {
    edit: Option<Edit>,
    /// What is to be open once the edit is made.
    open: Option<Item>,
    takes_focus: bool,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, approvals: &Approvals, shows_table: &mut bool) {
        let takes_focus = std::mem::take(&mut self.is_new);
        let mut requests = Requests { edit: None, open: self.open.clone(), takes_focus };
        // The canvas keeps most of a small window.
        let widest = (ui.available_width() * 0.3).clamp(150.0, 360.0);
        let panel = Panel::left("fields and roles").default_size(212.0).size_range(150.0..=widest);
        panel.frame(theme::panel(ui, 0, 0)).show(ui, |ui| {
            ScrollArea::vertical().id_salt(editor.id).auto_shrink(false).show(ui, |ui| {
                theme::panel(ui, 16, 6).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.push_id("fields", |ui| self.fields(ui, approvals, &mut requests));
                    ui.add_space(6.0);
                    ui.push_id("roles", |ui| self.roles(ui, approvals, &mut requests));
                    *shows_table ^= widgets::link(ui, tr!(ui, "rights-open")).clicked();
                });
            });
        });
        if requests.edit.is_none_or(|edit| editor.edit(edit)) {
            self.open = requests.open;
        }
    }

    fn fields(&mut self, ui: &mut Ui, approvals: &Approvals, requests: &mut Requests) {
        title(ui, tr!(ui, "fields"));
        for known in &approvals.fields {
            let item = Item::Field(known.name.clone());
            if self.open.as_ref() == Some(&item) {
                self.form(ui, requests, |ui, requests| field::form(ui, known, requests));
                continue;
            }
            let kind = ui.language().words(&known.kind.label()).to_lowercase();
            if widgets::with_id(ui, ("row", &known.name), |ui| row(ui, None, || known.label.clone(), &kind)) {
                requests.open = Some(item);
            }
        }
        if let Some(Item::NewField(kind)) = self.open {
            self.form(ui, requests, |ui, requests| field::new_form(ui, approvals, kind, requests));
        }
        if add_button(ui, tr!(ui, "field")) {
            (requests.open, self.is_new) = (Some(Item::NewField(FieldKind::Text)), true);
        }
    }

    fn roles(&mut self, ui: &mut Ui, approvals: &Approvals, requests: &mut Requests) {
        title(ui, tr!(ui, "sidebar-roles"));
        let language = ui.language();
        for (number, known) in approvals.roles.iter().enumerate() {
            let label = || language.words(&approvals.who_words(&known.who));
            if matches!(&self.open, Some(Item::Role(who)) if *who == known.who) {
                self.form(ui, requests, |ui, requests| role::form(ui, approvals, &known.who, &label(), requests));
            } else if row(ui, Some(colours(ui).role(number).0), label, "") {
                requests.open = Some(Item::Role(known.who.clone()));
            }
        }
        if self.open == Some(Item::NewRole) {
            self.form(ui, requests, role::new_form);
        }
        if add_button(ui, tr!(ui, "sidebar-role")) {
            (requests.open, self.is_new) = (Some(Item::NewRole), true);
        }
    }

    /// A box around the open form, which Escape or a click elsewhere closes.
    fn form(&self, ui: &mut Ui, requests: &mut Requests, contents: impl FnOnce(&mut Ui, &mut Requests)) {
        let had_menu = Popup::is_any_open(ui.ctx());
        let margin = Margin { left: -8, right: -8, top: 3, bottom: 3 };
        let frame = theme::card(ui, 8).fill(colours(ui).canvas).outer_margin(margin);
        // One id for whichever form is open, so that a new field keeps the focus when it becomes a known one.
        let shown = widgets::with_id(ui, "open form", |ui| {
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
                contents(ui, requests);
            })
        });
        let is_left = shown.response.clicked_elsewhere() || ui.input(|input| input.key_pressed(Key::Escape));
        if is_left && !had_menu && requests.open == self.open {
            requests.open = None;
        }
    }
}

fn title(ui: &mut Ui, title: &str) {
    widgets::section(ui, title);
    ui.add_space(5.0);
}

/// Its id does not depend on the rows above, one of which may come or go between a press and its release.
fn add_button(ui: &mut Ui, noun: &str) -> bool {
    widgets::with_id(ui, "add", |ui| fields::add_button(ui, noun))
}

/// Returns whether it was clicked. A row that is out of sight only takes its room, since roles can be thousands.
fn row(ui: &mut Ui, dot: Option<Color32>, label: impl FnOnce() -> String, note: &str) -> bool {
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    // The next row beyond the edge is there for the Tab key.
    if !ui.is_rect_visible(rect.expand(ROW_HEIGHT)) {
        return false;
    }
    let response = ui.interact(rect, id, Sense::click());
    let (label, area) = (label(), rect.expand2(vec2(8.0, 0.0)));
    widgets::set_accessible_name(&response, Role::Button, || tr!(ui, "edit-label", label = label));
    if response.hovered() {
        ui.painter().rect_filled(area, theme::RADIUS, colours(ui).hover);
    }
    widgets::paint_focus(ui, &response, area, 4.0);
    let mut room = rect;
    if let Some(colour) = dot {
        ui.painter().circle_filled(rect.left_center() + vec2(5.0, 0.0), 5.0, colour);
        room.min.x += 19.0;
    }
    // In a narrow sidebar the label matters more than the note.
    if widgets::text_width(ui, &label, theme::BODY) + widgets::text_width(ui, note, theme::SMALL) + 6.0 < room.width() {
        widgets::paint_line(ui, room, Align::Max, widgets::muted(ui, note));
    }
    widgets::paint_line(ui, room, Align::Min, RichText::new(label));
    response.clicked()
}

/// The foot of a form. Returns whether Delete was clicked.
fn buttons(ui: &mut Ui, can_delete: bool, requests: &mut Requests) -> bool {
    widgets::from_right(ui, |ui| {
        if ui.button(tr!(ui, "sidebar-done")).clicked() {
            requests.open = None;
        }
        let delete = widgets::quiet(RichText::new(tr!(ui, "delete")).color(colours(ui).error));
        can_delete && widgets::rest(ui, |ui| ui.add(delete).clicked())
    })
}
