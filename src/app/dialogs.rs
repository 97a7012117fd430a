//! Questions and messages that come in front of the document.

use std::path::PathBuf;

use eframe::egui::{Button, Grid, Id, Key, Label, Modal, RichText, ScrollArea, Ui};

use super::filing::Errand;
use super::keeper::Leftovers;
use super::saga::step_dialog::StepDraft;
use super::theme::colours;
use super::{App, NAME, command, theme, widgets};
use crate::check::Severity;
use crate::document::{Export, Format, Package};
use crate::message::{Message, counted, tr};

pub enum Dialog {
    Complaint {
        title: &'static str,
        text: String,
    },
    /// The system's file dialog is showing.
    Picking,
    TypePath {
        errand: Errand,
        text: String,
        complaint: Option<String>,
    },
    Replace {
        errand: Errand,
        path: PathBuf,
        has_changed: bool,
    },
    /// A solution some of whose files were edited since the last export.
    ReplaceEdited(Package),
    NewStep(StepDraft),
    Recover(Leftovers),
    Unsaved,
    ChangedOnDisk(Vec<u8>),
    Export {
        format: Format,
        made: Option<Result<Export, Message>>,
    },
    NameRun(String),
    Shortcuts,
    About,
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
    let modal = Modal::new(Id::unique("dialog").with(std::mem::discriminant(&dialog)))
        .frame(theme::card(22).corner_radius(10))
        .show(&context, |ui| {
            ui.set_width(480.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            contents(ui, app, &mut dialog)
        });
    let is_dismissed = !matches!(dialog, Dialog::Picking)
        && context.input_mut(|input| input.consume_key(Default::default(), Key::Escape));
    match (if is_dismissed { Outcome::Cancelled } else { modal.inner }, dialog) {
        (Outcome::Open, dialog) => return app.dialogs.insert(0, dialog),
        (Outcome::Cancelled, Dialog::ChangedOnDisk(bytes)) => {
            app.editor_mut().into_iter().for_each(|editor| editor.document.disregard(bytes.clone()))
        }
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
            buttons(ui, &[tr!("ok")], |_| {})
        }
        Dialog::Picking => {
            ui.label(tr!("choose-a-file-in-the-systems"));
            Outcome::Open
        }
        Dialog::TypePath { errand, text, complaint } => type_path(ui, app, *errand, text, complaint),
        Dialog::Replace { errand, path, has_changed } => {
            ui.heading(if *has_changed { tr!("the-file-has-changed") } else { tr!("the-file-exists") });
            ui.label(tr!("replace-question", path = path.display()));
            buttons(ui, &[tr!("replace"), tr!("cancel")], |_| app.finish_or_complain(*errand, path))
        }
        Dialog::ReplaceEdited(package) => {
            ui.heading(tr!("some-files-have-been"));
            package.edited_files().iter().for_each(|path| _ = widgets::hint(ui, path.display().to_string()));
            buttons(ui, &[tr!("cancel"), tr!("replace-them")], |_| {
                package
                    .write()
                    .unwrap_or_else(|error| app.complain(tr!("not-everything-was-written"), error.to_string()))
            })
        }
        Dialog::NewStep(draft) => {
            draft.show(ui);
            buttons(ui, &[tr!("add"), tr!("cancel")], |_| {
                app.editor_mut().into_iter().for_each(|editor| draft.add_to(editor))
            })
        }
        Dialog::Recover(leftovers) => {
            ui.heading(tr!("restore-unsaved-work"));
            ui.label(tr!("stepweave-ended-before-these"));
            for (_, work) in &leftovers.works {
                widgets::hint(ui, work.path.as_ref().map_or(work.name.clone(), |path| path.display().to_string()));
            }
            buttons(ui, &[tr!("restore"), tr!("not-now"), tr!("delete-the-copies")], |choice| match choice {
                0 => app.restore(std::mem::take(leftovers)),
                1 => {}
                _ => leftovers.discard(),
            })
        }
        Dialog::Unsaved => {
            ui.heading(tr!("save-the-changes-to", name = name));
            ui.label(tr!("they-will-be-lost"));
            buttons(ui, &[tr!("save"), tr!("dont-save"), tr!("cancel")], |choice| {
                if choice == 0 { app.save(Errand::SaveAndClose) } else { app.discard() }
            })
        }
        Dialog::ChangedOnDisk(bytes) => {
            ui.heading(tr!("has-changed-on-disk", name = name));
            ui.label(tr!("you-have-unsaved-edits"));
            let Some(editor) = app.editor_mut() else { return Outcome::Done };
            buttons(ui, &[tr!("keep-my-edits"), tr!("load-the-file")], |choice| {
                if choice == 1 { editor.reload(bytes.clone()) } else { editor.document.disregard(bytes.clone()) }
            })
        }
        Dialog::Export { format, made } => export(ui, app, format, made),
        Dialog::NameRun(name) => {
            ui.heading(tr!("save-this-run-as"));
            widgets::hint(ui, tr!("what-happened-after-each"));
            focused_field(ui, tr!("scenario-name"), name);
            buttons(ui, &[tr!("save"), tr!("cancel")], |_| {
                app.editor_mut().into_iter().for_each(|editor| editor.save_run(name.trim()))
            })
        }
        Dialog::Shortcuts => shortcuts(ui),
        Dialog::About => {
            ui.heading(format!("{NAME} {}", env!("CARGO_PKG_VERSION")));
            ui.label(env!("CARGO_PKG_DESCRIPTION"));
            widgets::hint(ui, tr!("under-the-mit-or-the-apache"));
            buttons(ui, &[tr!("ok")], |_| {})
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
        Some(place) if labels[place] == tr!("cancel") => Outcome::Cancelled,
        Some(place) => {
            chosen(place);
            Outcome::Done
        }
    }
}

fn focused_field(ui: &mut Ui, name: &str, text: &mut String) {
    let response = ui.add(widgets::line_edit(text).hint_text(name.to_owned())).accessible_name(name);
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
}

fn type_path(ui: &mut Ui, app: &mut App, errand: Errand, text: &mut String, complaint: &mut Option<String>) -> Outcome {
    let (title, verb) = match errand {
        Errand::Open => (tr!("open-a-file"), tr!("open")),
        Errand::Compare => (tr!("compare-with-an-earlier"), tr!("compare")),
        Errand::ExportSolution => (tr!("write-a-solution-into"), tr!("save")),
        _ => (tr!("write-a-file"), tr!("save")),
    };
    ui.heading(title);
    focused_field(ui, tr!("path"), text);
    if let Some(complaint) = complaint {
        ui.colored_label(colours().error, &*complaint);
    }
    let mut failure = None;
    let outcome = buttons(ui, &[verb, tr!("cancel")], |_| {
        let path = typed_path(text);
        if !errand.only_reads() && path.is_file() {
            app.dialogs.insert(0, Dialog::Replace { errand, path, has_changed: false });
        } else {
            failure = app.finish(errand, &path).err();
        }
    });
    failure.map_or(outcome, |failure| {
        *complaint = Some(failure);
        Outcome::Open
    })
}

/// Takes the quotes that "Copy as path" adds, and a leading `~`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    let path = text
        .strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or_else(|| PathBuf::from(text), |(rest, home)| home.join(rest));
    std::path::absolute(&path).unwrap_or(path)
}

fn export(ui: &mut Ui, app: &mut App, format: &mut Format, made: &mut Option<Result<Export, Message>>) -> Outcome {
    let Some(editor) = app.editor_mut() else { return Outcome::Done };
    ui.heading(tr!("export"));
    let before = *format;
    for (choice, label) in [
        (Format::Xml, tr!("mywf-xml-for-the-engine")),
        (Format::Saga, tr!("saga-spec")),
        (Format::Csharp, tr!("c-for-masstransit-8")),
        (Format::Html, tr!("a-web-page-with")),
    ] {
        ui.radio_value(format, choice, label);
    }
    ui.horizontal_wrapped(|ui| {
        let pictures = [
            (Format::Svg, "SVG"),
            (Format::Png, "PNG"),
            (Format::Pdf, "PDF"),
            (Format::PdfA4, tr!("pdf-on-a4")),
            (Format::Mermaid, "Mermaid"),
            (Format::Dot, "DOT"),
        ];
        pictures.map(|(choice, label)| ui.radio_value(format, choice, label))
    });
    made.take_if(|_| *format != before);
    let export = match made.get_or_insert_with(|| editor.document.export(*format)) {
        Ok(export) => export,
        Err(refusal) => {
            widgets::callout(ui, colours().error_wash, |ui| {
                ui.label(tr!("this-design-cannot-be", reason = refusal.title()))
            });
            return buttons(ui, &[tr!("cancel")], |_| {});
        }
    };
    let errors = editor.findings().iter().filter(|finding| finding.severity == Severity::Error).count();
    if errors > 0 {
        widgets::callout(ui, colours().error_wash, |ui| {
            ui.label(tr!("the-problems-list-has", errors = counted(errors, "error")))
        });
    }
    if !export.losses.is_empty() {
        widgets::section(ui, tr!("not-carried-over-or-renamed"));
        ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            export.losses.iter().for_each(|loss| _ = widgets::hint(ui, loss.title()));
        });
    }
    let context = ui.ctx().clone();
    let (solution, copy) = (tr!("solution-with-tests"), tr!("copy"));
    let choices = [
        (true, tr!("save-as")),
        (*format == Format::Csharp, solution),
        (format.is_text(), copy),
        (true, tr!("cancel")),
    ];
    let choices: Vec<&str> =
        choices.into_iter().filter_map(|(is_offered, label)| is_offered.then_some(label)).collect();
    buttons(ui, &choices, |choice| match app.editor_mut() {
        _ if choices[choice] == solution => app.pick(Errand::ExportSolution),
        Some(editor) if choices[choice] == copy => {
            context.copy_text(String::from_utf8_lossy(&export.bytes).into_owned());
            editor.say(tr!("copied-to-the-clipboard"));
        }
        _ => app.pick(Errand::Export(*format)),
    })
}

fn gestures() -> Vec<(&'static str, &'static str)> {
    vec![
        (tr!("add-a-step"), tr!("double-click-the-canvas")),
        (tr!("connect-or-reconnect"), tr!("drag-from-a-pin")),
        (tr!("add-an-action-or-a-branch"), tr!("drag-from-the-beside")),
        (tr!("rename-in-place"), tr!("double-click-a-name")),
        (tr!("select-several"), tr!("shift-and-click-or-shift")),
        (tr!("move"), tr!("drag-or-press-the-arrow")),
        (tr!("pan-zoom"), tr!("drag-or-scroll-ctrl")),
        (tr!("set-a-breakpoint"), tr!("in-simulate-right-click")),
    ]
}

fn shortcuts(ui: &mut Ui) -> Outcome {
    ui.heading(tr!("keys-and-gestures"));
    let context = ui.ctx().clone();
    let keys =
        command::all().filter_map(|command| Some((command.label(), context.format_shortcut(&command.shortcut()?))));
    ScrollArea::vertical().max_height(380.0).min_scrolled_height(340.0).auto_shrink([false, true]).show(ui, |ui| {
        Grid::new("keys").spacing([32.0, 0.0]).show(ui, |ui| {
            for (what, how) in gestures().into_iter().map(|(what, how)| (what, how.to_owned())).chain(keys) {
                ui.label(what);
                ui.label(RichText::new(how).color(colours().muted));
                ui.end_row();
            }
        });
    });
    buttons(ui, &[tr!("ok")], |_| {})
}
