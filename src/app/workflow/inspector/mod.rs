//! The forms for a workflow's parts.

mod action;
mod calls;
mod conditions;
mod gateways;
mod outcome;
mod pairs;
mod script_field;
mod settings;
mod step;

use std::sync::Arc;

use eframe::egui::Ui;

use crate::app::inspector::{self, fields};
use crate::base::key::Key;
use crate::base::message::{Message, tr};
use crate::workflow::{Action, Edit, Home, Part, Workflow, describe, gestures};

pub type Form<'a> = inspector::Form<'a, Workflow, Edit>;

pub fn show(ui: &mut Ui, form: &mut Form<'_>, key: Key) {
    match form.model.part(key) {
        _ if key == Key::DOCUMENT => return settings::show(ui, form),
        _ if key == Key::START => return settings::start(ui, form),
        _ if key == Key::ANYWHERE => return settings::any_step(ui, form),
        Some(Part::Step(it)) => step::show(ui, form, it),
        Some(Part::Action(home, it)) => action::show(ui, form, home, it),
        Some(Part::Outcome(site, it)) => outcome::show(ui, form, site, it),
        Some(Part::Split(it)) => gateways::split(ui, form, it),
        Some(Part::Join(it)) => gateways::join(ui, form, it),
        None => return,
    }
    settings::muted_rules(ui, form, key);
}

impl Form<'_> {
    /// The title, a button that deletes `key`, and a link to the part that holds it.
    fn heading(&mut self, ui: &mut Ui, title: &str, key: Key, parent: Option<Key>) {
        self.title_bar(ui, title, Some(key), None);
        if let Some(part) = parent.filter(|_| !self.is_nested).and_then(|parent| self.model.part(parent))
            && ui.link(tr!(ui, "of-parent", parent = format!("{:.40}", self.words(&describe::part(part))))).clicked()
        {
            self.select = parent;
        }
    }

    fn id(&mut self, ui: &mut Ui, key: Key, id: i32) {
        if let Some(id) = fields::number(ui, tr!(ui, "id"), id) {
            self.edits.push(Edit::Renumber { key, id });
        }
    }

    /// Actions or results, in the order in which they are tried.
    pub fn links(&mut self, ui: &mut Ui, parts: Vec<(Key, Message)>) {
        for (key, label) in &parts {
            self.list_link(ui, *key, label, parts.len() > 1, |key, later| Edit::Reorder { key, later });
        }
    }

    fn action_links(&mut self, ui: &mut Ui, actions: &[Arc<Action>]) {
        self.links(ui, actions.iter().map(|action| (action.key, describe::action(action))).collect());
    }

    /// The new action's name is asked for on the canvas.
    pub fn add_action_button(&mut self, ui: &mut Ui, noun: &str, home: Home) {
        if fields::add_button(ui, noun) {
            self.gesture = Some(Box::new(move |planner| gestures::add_action(planner, home, None).0));
        }
    }

    fn add_result_button(&mut self, ui: &mut Ui, noun: &str, owner: Key) {
        self.add_button(ui, noun, |key| Edit::AddOutcome { key, owner });
    }
}
