//! The panel that edits every field of the selected element.
//!
//! Each form changes a copy of its element, and whatever differs afterwards is sent as an edit.

mod action;
mod calls;
mod conditions;
pub mod fields;
mod gateways;
mod note;
mod outcome;
mod script_field;
mod step;
mod workflow;

use std::sync::Arc;

use eframe::egui::{Label, RichText, ScrollArea, Ui};

use crate::editor::{Editor, Survey};
use super::{theme, widgets};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::notation::Design;
use crate::project::Catalog;
use crate::workflow::{Edit, Home, Part, Workflow, describe};

/// What a form can see and ask for.
struct Form<'a> {
    workflow: &'a Workflow,
    /// What the other files of the folder use.
    catalog: Option<&'a Catalog>,
    survey: &'a mut Survey,
    edits: Vec<Edit>,
    /// What to select afterwards.
    select: Option<Key>,
    add_action: Option<Home>,
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    if note::show(ui, editor) {
        return;
    }
    let (workflow, catalog) = match editor.document.design() {
        Design::Workflow(workflow) => (workflow, Arc::clone(&editor.catalog)),
        Design::Saga(saga) => return super::saga::inspector::show(ui, editor, &saga),
    };
    let mut survey = std::mem::take(&mut editor.survey);
    let mut form = Form {
        workflow: &workflow,
        catalog: catalog.get(),
        survey: &mut survey,
        edits: Vec::new(),
        select: None,
        add_action: None,
    };
    let gesture = frame(ui, editor, |ui| match editor.selection[..] {
        [] => workflow::settings(ui, &mut form),
        [Key::START] => workflow::start(ui, &mut form),
        [Key::ANYWHERE] => workflow::anywhere(ui, &mut form),
        [key] => workflow.part(key).into_iter().for_each(|part| form.part(ui, part)),
        _ => form.edits.extend(several(ui, editor).map(Edit::Delete)),
    });
    let Form { edits, select, add_action, .. } = form;
    editor.survey = survey;
    if let [Edit::Delete(keys)] = &edits[..] {
        editor.delete(keys.clone());
    } else if !edits.is_empty() {
        editor.survey.forget_owner();
        editor.edit_as(Edit::All(edits), gesture);
    }
    select.into_iter().for_each(|key| editor.jump_to(key));
    add_action.into_iter().for_each(|home| editor.add_action(home));
}

/// Shows a form. Gives the gesture that its edits belong to, since all that is typed into one field is one undo.
pub fn frame(ui: &mut Ui, editor: &Editor, form: impl FnOnce(&mut Ui)) -> Option<u64> {
    let salt = (editor.salt, editor.selection.first().copied());
    ScrollArea::vertical()
        .id_salt(salt)
        .auto_shrink(false)
        .show(ui, |ui| theme::panel(16, 12).show(ui, |ui| ui.push_id(salt, form)));
    ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused()).map(|id| id.value())
}

/// The form for more than one element. Gives what to delete.
pub fn several(ui: &mut Ui, editor: &Editor) -> Option<Vec<Key>> {
    ui.heading(tr!(ui, "selected", count = editor.selection.len()));
    widgets::hint(ui, tr!(ui, "drag-one-of-them"));
    ui.button(tr!(ui, "delete-them"))
        .clicked()
        .then(|| editor.selection.iter().copied().filter(|key| *key != Key::START).collect())
}

impl Form<'_> {
    fn part(&mut self, ui: &mut Ui, part: Part<'_>) {
        match part {
            Part::Step(it) => step::show(ui, self, it),
            Part::Action(home, it) => action::show(ui, self, home, it),
            Part::Outcome(site, it) => outcome::show(ui, self, site, it),
            Part::Split(it) => gateways::split(ui, self, it),
            Part::Join(it) => gateways::join(ui, self, it),
        }
        workflow::muted_rules(ui, self, part.key());
    }

    /// The title, a button that deletes `key`, and a link to what it belongs to.
    fn heading(&mut self, ui: &mut Ui, title: &str, key: Key, parent: Option<Key>) {
        widgets::from_right(ui, |ui| {
            let delete = widgets::delete_button(ui);
            self.edits.extend(delete.clicked().then(|| Edit::Delete(vec![key])));
            widgets::rest(ui, |ui| ui.add(Label::new(RichText::new(title).heading()).truncate()));
        });
        if let Some(parent) = parent.and_then(|parent| self.workflow.part(parent))
            && ui.link(tr!(ui, "of-parent", parent = format!("{:.40}", describe::part(parent)))).clicked()
        {
            self.select = Some(parent.key());
        }
    }

    /// Sends `edited` if it is no longer `original`.
    fn send<T: PartialEq>(&mut self, original: &T, edited: T, edit: fn(T) -> Edit) {
        // First, so that it cannot undo a smaller edit of the same frame.
        self.edits.splice(0..0, (edited != *original).then(|| edit(edited)));
    }
}
