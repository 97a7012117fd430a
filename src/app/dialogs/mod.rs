//! Questions and messages that come in front of the document.

mod export;
mod path;
mod progress;
mod shortcuts;

use std::path::PathBuf;

use eframe::egui::text_edit::TextEditState;
use eframe::egui::{Align2, Button, Id, Key, Label, Modal, ScrollArea, Ui};

use super::autosaver::Leftovers;
use crate::editor::Editor;
use super::filing::{FileDialogPurpose, Origin};
use super::keyboard::Wait;
use super::saga::step_dialog::StepDraft;
use super::{App, NAME, theme, widgets};
use crate::base::message::{Message, tr};
use crate::project::{Format, Package};

pub enum Dialog {
    Complaint {
        title: &'static str,
        text: String,
    },
    /// The system's file dialog is showing.
    Picking,
    TypePath {
        purpose: FileDialogPurpose,
        text: String,
        complaint: Option<String>,
    },
    Replace {
        purpose: FileDialogPurpose,
        path: PathBuf,
        has_changed: bool,
    },
    /// An export to `path` that would replace the work in `edited`.
    ReplaceEdited {
        package: Package,
        path: PathBuf,
        edited: Vec<PathBuf>,
    },
    /// What saving C# as a spec leaves out, before `ask` asks for the path.
    Dropping {
        purpose: FileDialogPurpose,
        ask: fn(&mut App, FileDialogPurpose),
    },
    Working(progress::Work),
    NewStep(StepDraft),
    Recover(Leftovers),
    Unsaved,
    ChangedOnDisk(Vec<u8>),
    Export {
        format: Format,
        preview: Option<export::Preview>,
    },
    NameRun(String),
    Shortcuts,
    About,
}

impl Dialog {
    /// The work in the background that its keys wait for.
    pub fn wait(&self) -> Option<Wait> {
        match self {
            Dialog::Picking => Some(Wait::Picker),
            Dialog::Working(_) => Some(Wait::Work),
            Dialog::Export { preview: None | Some(export::Preview::Making(_)), .. } => Some(Wait::Buttons),
            _ => None,
        }
    }
}

#[derive(PartialEq)]
enum Outcome {
    Open,
    Done,
    Cancelled,
}

pub fn show(app: &mut App) {
    if app.dialogs.is_empty() {
        return;
    }
    let (context, mut dialog) = (app.context.clone(), app.dialogs.remove(0));
    let id = Id::unique("dialog").with(std::mem::discriminant(&dialog));
    let area = match dialog {
        // It grows with what a format leaves out, and the choices must stay under the pointer.
        Dialog::Export { .. } => Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 56.0]),
        _ => Modal::default_area(id),
    };
    let modal = Modal::new(id).area(area).frame(theme::card(22).corner_radius(10)).show(&context, |ui| {
        ui.set_width(480.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        contents(ui, app, &mut dialog)
    });
    let is_dismissed = modal.inner == Outcome::Open
        && !matches!(dialog, Dialog::Picking)
        && context.input_mut(|input| input.consume_key(Default::default(), Key::Escape));
    match (if is_dismissed { Outcome::Cancelled } else { modal.inner }, dialog) {
        (Outcome::Open, dialog) => return app.dialogs.insert(0, dialog),
        (Outcome::Cancelled, _) => app.is_quitting = false,
        (Outcome::Done, _) => {}
    }
    context.request_repaint();
}

fn contents(ui: &mut Ui, app: &mut App, dialog: &mut Dialog) -> Outcome {
    let name = app.editor().map(|editor| editor.name()).unwrap_or_default();
    match dialog {
        Dialog::Complaint { title, text } => {
            ui.heading(*title);
            ui.add(Label::new(&*text).selectable(true));
            buttons(ui, &[tr!(ui, "ok")], |_| {})
        }
        Dialog::Picking => {
            ui.label(tr!(ui, "choose-a-file-in-the-systems"));
            Outcome::Open
        }
        Dialog::TypePath { purpose, text, complaint } => path::show(ui, app, *purpose, text, complaint.as_deref()),
        Dialog::Replace { purpose, path, has_changed: true } => {
            ui.heading(tr!(ui, "the-file-has-changed"));
            ui.label(tr!(ui, "replace-or-load-question", path = path.display()));
            buttons(ui, &[tr!(ui, "cancel"), tr!(ui, "replace"), tr!(ui, "load-the-file")], |choice| {
                if choice == 1 {
                    return app.save_to(*purpose, path, Origin::Chosen);
                }
                // The tab stays open, since only its undo history has the edits.
                app.is_quitting = false;
                if let Some(bytes) = app.editor_mut().and_then(Editor::read_change_on_disk) {
                    app.reload(bytes);
                }
            })
        }
        Dialog::Replace { purpose, path, has_changed: false } => {
            ui.heading(tr!(ui, "the-file-exists"));
            ui.label(tr!(ui, "replace-question", path = path.display()));
            buttons(ui, &[tr!(ui, "cancel"), tr!(ui, "replace")], |_| app.save_to(*purpose, path, Origin::Chosen))
        }
        Dialog::ReplaceEdited { package, path, edited } => {
            ui.heading(tr!(ui, "this-would-replace-work"));
            ui.label(tr!(ui, "not-as-an-export-left-them", count = edited.len()));
            list(ui, edited.iter().map(|path| path.display().to_string()));
            buttons(ui, &[tr!(ui, "cancel"), tr!(ui, "replace")], |_| {
                app.write_export(package, path)
                    .unwrap_or_else(|error| app.complain(tr!(ui, "not-everything-was-written"), error))
            })
        }
        Dialog::Dropping { purpose, ask } => {
            ui.heading(tr!(ui, "a-spec-leaves-out"));
            ui.label(tr!(ui, "the-code-stays-and-keeps"));
            list(ui, app.editor().into_iter().flat_map(|it| it.document.dropped_by_saving()).map(Message::title));
            buttons(ui, &[tr!(ui, "save-as-a-spec"), tr!(ui, "cancel")], |_| ask(app, *purpose))
        }
        Dialog::Working(work) => work.show(ui, app),
        Dialog::NewStep(draft) => {
            draft.show(ui);
            buttons(ui, &[tr!(ui, "add"), tr!(ui, "cancel")], |_| {
                app.editor_mut().into_iter().for_each(|editor| draft.add_to(editor))
            })
        }
        Dialog::Recover(leftovers) => {
            ui.heading(tr!(ui, "restore-unsaved-work"));
            ui.label(tr!(ui, "stepweave-ended-before-these"));
            for (_, work) in &leftovers.works {
                widgets::hint(ui, work.path.as_ref().map_or(work.name.clone(), |path| path.display().to_string()));
            }
            buttons(ui, &[tr!(ui, "restore"), tr!(ui, "not-now"), tr!(ui, "delete-the-copies")], |choice| match choice {
                0 => app.restore(std::mem::take(leftovers)),
                1 => {}
                _ => leftovers.discard(),
            })
        }
        Dialog::Unsaved => {
            ui.heading(tr!(ui, "save-the-changes-to", name = name));
            ui.label(tr!(ui, "they-will-be-lost"));
            buttons(ui, &[tr!(ui, "save"), tr!(ui, "dont-save"), tr!(ui, "cancel")], |choice| {
                if choice == 0 { app.save(FileDialogPurpose::SaveAndClose) } else { app.discard() }
            })
        }
        Dialog::ChangedOnDisk(bytes) => {
            ui.heading(tr!(ui, "has-changed-on-disk", name = name));
            ui.label(tr!(ui, "you-have-unsaved-edits"));
            // It comes unasked, perhaps between two keys, so Enter decides nothing.
            let choices = [tr!(ui, "decide-later"), tr!(ui, "keep-my-edits"), tr!(ui, "load-the-file")];
            buttons(ui, &choices, |choice| match (choice, app.editor_mut()) {
                (0, _) => {}
                (1, Some(editor)) => editor.disregard_change_on_disk(bytes.clone()),
                _ => app.reload(bytes.clone()),
            })
        }
        Dialog::Export { format, preview } => export::show(ui, app, format, preview),
        Dialog::NameRun(name) => {
            ui.heading(tr!(ui, "save-this-run-as"));
            widgets::hint(ui, tr!(ui, "what-happened-after-each"));
            focused_field(ui, tr!(ui, "scenario-name"), name);
            buttons(ui, &[tr!(ui, "save"), tr!(ui, "cancel")], |_| {
                app.editor_mut().into_iter().for_each(|editor| editor.save_run(name.trim()))
            })
        }
        Dialog::Shortcuts => shortcuts::show(ui),
        Dialog::About => {
            ui.heading(format!("{NAME} {}", env!("CARGO_PKG_VERSION")));
            ui.label(tr!(ui, "about-description"));
            widgets::hint(ui, tr!(ui, "under-the-mit-or-the-apache"));
            buttons(ui, &[tr!(ui, "ok")], |_| {})
        }
    }
}

/// The first is what Enter does. The place of any but "Cancel" is passed to `chosen`.
fn buttons(ui: &mut Ui, labels: &[&str], chosen: impl FnOnce(usize)) -> Outcome {
    ui.add_space(4.0);
    let clicked = widgets::from_right(ui, |ui| {
        let button = |(place, label): (usize, &&str)| {
            ui.add(if place == 0 { widgets::primary(*label) } else { Button::new(*label) }).clicked().then_some(place)
        };
        labels.iter().enumerate().filter_map(button).min()
    });
    let entered = ui.input_mut(|input| input.consume_key(Default::default(), Key::Enter)).then_some(0);
    match clicked.or(entered) {
        None => Outcome::Open,
        Some(place) if labels[place] == tr!(ui, "cancel") => Outcome::Cancelled,
        Some(place) => {
            chosen(place);
            Outcome::Done
        }
    }
}

fn list(ui: &mut Ui, lines: impl Iterator<Item = String>) {
    ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for line in lines {
            widgets::hint(ui, line);
        }
    });
}

fn focused_field(ui: &mut Ui, name: &str, text: &mut String) {
    let response = ui.add(widgets::line_edit(text).hint_text(name.to_owned())).accessible_name(name);
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
        // The caret would be where it was in the last dialog.
        TextEditState::default().store(ui.ctx(), response.id);
    }
}
