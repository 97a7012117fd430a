//! The Overview's forms, in the words of whoever owns the process. The Detail view's forms are folded away under them.

mod action;
mod countersign;
mod due;
mod heading;
mod routes;
mod rule;
mod step;
mod switches;
mod usage;
mod whole;

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{Align, Id, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use rustc_hash::FxHashSet;

use super::inspector::{self, Form};
use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::workflow::approval::{Approvals, Edit, Setting, Task, TaskKind};
use crate::workflow::{Part, Site};

const CONTROL_HEIGHT: f32 = 30.0;

pub fn show(ui: &mut Ui, form: &mut Form<'_>, key: Key) {
    let approvals = form.approvals();
    let block = approvals.countersign(key).filter(|block| !block.signers.contains(&key));
    match (block, approvals.task(key), form.model.part(key)) {
        _ if key == Key::DOCUMENT => whole::workflow(ui, form),
        _ if key == Key::START => whole::start(ui, form),
        _ if key == Key::ANYWHERE => whole::any_step(ui, form),
        (Some(block), ..) => countersign::show(ui, form, block),
        (_, Some(task), _) => step::show(ui, form, task),
        (.., Some(Part::Action(home, it))) => action::show(ui, form, home, it),
        (.., Some(Part::Outcome(Site::Action(home, action), it))) => routes::show(ui, form, home, action, it.key),
        _ => return inspector::show(ui, form, key),
    }
    details(ui, form, key);
}

/// What the selected steps with people have in common.
pub fn several(ui: &mut Ui, form: &mut Form<'_>, keys: &[Key]) {
    let steps = Steps::among(form.approvals(), keys);
    if !steps.0.is_empty() {
        step::several(ui, form, &steps);
    }
}

pub fn shows_details(ui: &Ui) -> bool {
    details_fold(ui).is_open()
}

/// It stays as it is when something else is selected.
fn details_fold(ui: &Ui) -> CollapsingState {
    CollapsingState::load_with_default_open(ui.ctx(), Id::unique("details of a part"), false)
}

fn details(ui: &mut Ui, form: &mut Form<'_>, key: Key) {
    ui.add_space(14.0);
    ui.separator();
    let (title, mut state) = (tr!(ui, "form-details"), details_fold(ui));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, state.is_open(), title));
    if response.clicked() {
        state.toggle(ui);
    }
    widgets::paint_chevron(ui.painter(), rect.left_center() + vec2(4.0, 0.0), state.openness(ui.ctx()));
    let ink = if response.hovered() { colours(ui).text } else { colours(ui).muted };
    widgets::paint_line(ui, rect.with_min_x(rect.left() + 18.0), Align::Min, RichText::new(title).color(ink));
    widgets::paint_focus(ui, &response, rect, 4.0);
    form.is_nested = true;
    state.show_body_unindented(ui, |ui| ui.push_id("details", |ui| inspector::show(ui, form, key)));
}

/// The steps that a form edits together.
struct Steps<'a>(Vec<&'a Task>);

impl<'a> Steps<'a> {
    /// The steps with people. A countersign stands for its signers.
    fn among(approvals: &'a Approvals, keys: &[Key]) -> Steps<'a> {
        let mut seen = FxHashSet::default();
        let mut tasks = Vec::new();
        for key in keys {
            let block = approvals.countersign(*key).filter(|block| block.key == *key);
            let own = block.map_or(std::slice::from_ref(key), |block| &block.signers);
            let own = own.iter().filter_map(|key| approvals.task(*key));
            tasks.extend(own.filter(|task| task.kind == TaskKind::Human && seen.insert(task.key)));
        }
        Steps(tasks)
    }

    /// `None` if the steps differ in it.
    fn common<T: PartialEq>(&self, value: impl Fn(&'a Task) -> T) -> Option<T> {
        let mut values = self.0.iter().map(|task| value(task));
        values.next().filter(|first| values.all(|other| other == *first))
    }

    fn any(&self, test: impl Fn(&Task) -> bool) -> bool {
        self.0.iter().any(|task| test(task))
    }

    fn only(&self) -> Option<&'a Task> {
        if let [only] = self.0[..] { Some(only) } else { None }
    }
}

impl<'a> Form<'a> {
    fn approvals(&self) -> &'a Approvals {
        self.model.approvals()
    }

    fn ask(&mut self, edit: Edit) {
        self.edits.push(edit.into());
    }

    fn set(&mut self, steps: &Steps<'_>, setting: Setting) {
        self.ask(Edit::Set { steps: steps.0.iter().map(|task| task.key).collect(), setting });
    }
}

/// A titled part of a form. Its controls keep their ids when another part gains or loses one.
fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::with_id(ui, title, |ui| {
        ui.add_space(4.0);
        widgets::section(ui, title);
        let spacing = ui.spacing_mut();
        (spacing.interact_size.y, spacing.item_spacing) = (CONTROL_HEIGHT, vec2(6.0, 4.0));
        contents(ui);
    });
}

/// Returns what the switch is to become, if it was clicked. One that differs between steps goes on.
fn flipped(ui: &mut Ui, label: &str, is_on: impl Into<Option<bool>>) -> Option<bool> {
    let is_on = is_on.into();
    widgets::switch(ui, label, is_on).clicked().then_some(is_on != Some(true))
}

/// Grey words with a small arrow, for a menu that need not stand out.
fn quiet_menu(ui: &mut Ui, name: &str, text: &str, size: f32) -> Response {
    const ARROW: f32 = 17.0;
    let width = (widgets::text_width(ui, text, size) + ARROW + 1.0).min(ui.available_width());
    let (rect, response) = ui.allocate_exact_size(vec2(width, 24.0), Sense::click());
    widgets::set_accessible_name(&response, Role::Button, || format!("{name}: {text}"));
    let area = rect.expand2(vec2(3.0, 0.0));
    if response.hovered() {
        ui.painter().rect_filled(area, theme::RADIUS, colours(ui).hover);
    }
    let words = RichText::new(text).size(size).color(colours(ui).muted);
    widgets::paint_line(ui, rect.with_max_x(rect.right() - ARROW), Align::Min, words);
    widgets::paint_chevron(ui.painter(), rect.right_center() + vec2(-6.0, 1.0), 1.0);
    widgets::paint_focus(ui, &response, area, 4.0);
    response
}
