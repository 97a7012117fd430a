//! Draws the workspace's first dialog, and passes the user's answer on.

mod export;
mod path;
mod shortcuts;

use eframe::egui::text_edit::TextEditState;
use eframe::egui::{Align2, Button, Context, Grid, Id, Key, Label, Modal, Modifiers, RichText, ScrollArea, Ui};

use super::kind_view::{KindView, StepForm};
use super::{commands, theme, widgets};
use crate::app::theme::colours;
use crate::base::message::{HasLanguage, ToMessage, counted, tr};
use crate::editor::workspace::{
    AskBy, Dialog, ExportDialog, PRODUCT_NAME, PathDialog, PathOrigin, PathPurpose, Preview,
};
use crate::editor::{Job, MENUS, PROGRESS_INTERVAL, Runner, Workspace};

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Open,
    Done,
    Cancelled,
}

/// The fields of [`Dialog::NewStep`], while that is open.
pub type OpenForm = Option<Box<dyn StepForm>>;

/// `kind` is that of the active document.
pub fn show(context: &Context, workspace: &mut Workspace, kind: Option<&dyn KindView>, step_form: &mut OpenForm) {
    if workspace.dialogs.is_empty() {
        return;
    }
    // It is taken out, so that its answer can put the next dialog first.
    let mut dialog = workspace.dialogs.remove(0);
    let id = Id::unique("dialog").with(std::mem::discriminant(&dialog));
    let area = match dialog {
        // It grows with what a format leaves out, and the choices must stay under the pointer.
        Dialog::Export(_) => Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 56.0]),
        _ => Modal::default_area(id),
    };
    let modal = Modal::new(id).area(area).frame(theme::card(context, 22).corner_radius(10)).show(context, |ui| {
        ui.set_width(480.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        if let (Dialog::NewStep, None, Some((editor, kind))) = (&dialog, &step_form, workspace.editor().zip(kind)) {
            *step_form = kind.step_form(editor);
        }
        contents(ui, workspace, &mut dialog, step_form)
    });
    let is_dismissed = modal.inner == Outcome::Open
        && !matches!(dialog, Dialog::Picking(_))
        && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    match if is_dismissed { Outcome::Cancelled } else { modal.inner } {
        Outcome::Open => return workspace.dialogs.insert(0, dialog),
        Outcome::Cancelled => workspace.cancel(),
        Outcome::Done => {}
    }
    *step_form = None;
    context.request_repaint();
}

fn contents(ui: &mut Ui, workspace: &mut Workspace, dialog: &mut Dialog, step_form: &mut OpenForm) -> Outcome {
    let (language, cancel) = (ui.language(), tr!(ui, "cancel"));
    let name = workspace.editor().map(|editor| editor.name()).unwrap_or_default();
    match dialog {
        Dialog::Error(title, text) => {
            ui.heading(language.label(*title));
            ui.add(Label::new(language.words(text)).selectable(true));
            buttons(ui, &[tr!(ui, "ok")], |_| {})
        }
        Dialog::Working(title, job) => {
            ui.heading(language.words(title));
            progress(ui, &workspace.runner, job)
        }
        Dialog::Picking(_) => {
            ui.label(tr!(ui, "file-dialog-waiting"));
            Outcome::Open
        }
        Dialog::TypePath(dialog) => path::show(ui, workspace, dialog),
        Dialog::Replace(purpose, path) => {
            ui.heading(tr!(ui, "overwrite-title"));
            ui.label(tr!(ui, "replace-question", path = path.display()));
            buttons(ui, &[cancel, tr!(ui, "replace")], |_| workspace.save_to(*purpose, path, PathOrigin::Chosen))
        }
        Dialog::ReplaceChanged(purpose, path) => {
            ui.heading(tr!(ui, "overwrite-changed-title"));
            ui.label(tr!(ui, "replace-or-load-question", path = path.display()));
            buttons(ui, &[cancel, tr!(ui, "replace"), tr!(ui, "reload-accept")], |choice| match choice {
                1 => workspace.save_to(*purpose, path, PathOrigin::Chosen),
                _ => workspace.reload_instead_of_saving(),
            })
        }
        Dialog::ReplaceEdited { package, path, edited } => {
            ui.heading(tr!(ui, "overwrite-edited-title"));
            ui.label(tr!(ui, "overwrite-edited-question", count = edited.len()));
            list(ui, edited.iter().map(|path| path.display()));
            buttons(ui, &[cancel, tr!(ui, "replace")], |_| workspace.export_anyway(package, path))
        }
        Dialog::LossesOfSaving(purpose, by) => {
            ui.heading(tr!(ui, "spec-losses-title"));
            ui.label(tr!(ui, "spec-losses-hint"));
            list(ui, workspace.editor().map_or(&[][..], |it| it.document.dropped_by_saving()).iter().cloned());
            buttons(ui, &[tr!(ui, "save-as-spec"), cancel], |_| workspace.ask_for_path(*purpose, *by))
        }
        Dialog::NewStep => {
            let Some((editor, form)) = workspace.editor_mut().zip(step_form.as_mut()) else { return Outcome::Done };
            form.show(ui);
            buttons(ui, &[tr!(ui, "add"), cancel], |_| form.add_to(editor))
        }
        Dialog::Recover(leftovers) => {
            ui.heading(tr!(ui, "restore-unsaved-work"));
            ui.label(tr!(ui, "recovery-explanation"));
            for (_, work) in &leftovers.works {
                widgets::hint(ui, work.path.as_ref().map_or(work.name.clone(), |path| path.display().to_string()));
            }
            let choices = [tr!(ui, "restore"), tr!(ui, "not-now"), tr!(ui, "recovery-discard")];
            buttons(ui, &choices, |choice| match choice {
                0 => workspace.restore(std::mem::take(leftovers)),
                1 => {}
                _ => leftovers.discard(),
            })
        }
        Dialog::Unsaved => {
            ui.heading(tr!(ui, "unsaved-changes-question", name = name));
            ui.label(tr!(ui, "unsaved-changes-warning"));
            buttons(ui, &[tr!(ui, "save"), tr!(ui, "dont-save"), cancel], |choice| match choice {
                0 => workspace.save(PathPurpose::SaveAndClose),
                _ => workspace.close_without_saving(),
            })
        }
        Dialog::ChangedOnDisk(bytes) => {
            ui.heading(tr!(ui, "reload-title", name = name));
            ui.label(tr!(ui, "reload-warning"));
            // It comes unasked, perhaps between two keys, so Enter decides nothing.
            let choices = [tr!(ui, "decide-later"), tr!(ui, "reload-decline"), tr!(ui, "reload-accept")];
            buttons(ui, &choices, |choice| match (choice, workspace.editor_mut()) {
                (0, _) => {}
                (1, Some(editor)) => editor.decline_change_on_disk(std::mem::take(bytes)),
                _ => workspace.reload(std::mem::take(bytes)),
            })
        }
        Dialog::Export(dialog) => export::show(ui, workspace, dialog),
        Dialog::NameRun(name) => {
            let Some(editor) = workspace.editor_mut() else { return Outcome::Done };
            ui.heading(tr!(ui, "save-run-title"));
            widgets::hint(ui, tr!(ui, "save-run-hint"));
            focused_field(ui, tr!(ui, "scenario-name"), name);
            buttons(ui, &[tr!(ui, "save"), cancel], |_| editor.save_run(name.trim()))
        }
        Dialog::Shortcuts => shortcuts::show(ui),
        Dialog::About => {
            ui.heading(format!("{PRODUCT_NAME} {}", env!("CARGO_PKG_VERSION")));
            ui.label(tr!(ui, "about-description"));
            widgets::hint(ui, tr!(ui, "about-licence"));
            buttons(ui, &[tr!(ui, "ok")], |_| {})
        }
    }
}

/// Enter presses the first. The place of the pressed one is passed to `chosen`, unless it is "Cancel".
fn buttons(ui: &mut Ui, labels: &[&str], chosen: impl FnOnce(usize)) -> Outcome {
    ui.add_space(4.0);
    let mut clicked = None;
    widgets::from_right(ui, |ui| {
        for (place, &label) in labels.iter().enumerate() {
            if ui.add(if place == 0 { widgets::primary(ui, label) } else { Button::new(label) }).clicked() {
                clicked = Some(place);
            }
        }
    });
    let entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)).then_some(0);
    let Some(place) = clicked.or(entered) else { return Outcome::Open };
    if labels[place] == tr!(ui, "cancel") {
        return Outcome::Cancelled;
    }
    chosen(place);
    Outcome::Done
}

/// For a job that the user waits for. Enter does not press its Cancel button, since that key is for what follows.
fn progress<T>(ui: &mut Ui, runner: &Runner, job: &Job<T>) -> Outcome {
    let seconds = runner.elapsed(job.started).as_secs();
    let text = match job.progress() {
        0 => tr!(ui, "progress-seconds", seconds = seconds),
        states => tr!(ui, "progress-seconds-and-states", seconds = seconds, states = states),
    };
    widgets::hint(ui, text);
    ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
    ui.add_space(4.0);
    let cancel = widgets::from_right(ui, |ui| ui.button(tr!(ui, "cancel")));
    if cancel.clicked() { Outcome::Cancelled } else { Outcome::Open }
}

fn list(ui: &mut Ui, lines: impl Iterator<Item = impl ToMessage>) {
    ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for line in lines {
            widgets::hint(ui, ui.language().words(&line));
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
