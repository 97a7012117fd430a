//! Questions and messages that come in front of the document.

use std::path::PathBuf;

use eframe::egui::{Button, Grid, Id, Key, Label, Modal, RichText, ScrollArea, Ui};

use super::filing::Errand;
use super::saga::step_dialog::StepDraft;
use super::theme::colours;
use super::{App, NAME, command, theme, widgets};
use crate::check::Severity;
use crate::document::{Export, Format, Package};
use crate::message::{Message, counted};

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
            buttons(ui, &["OK"], |_| {})
        }
        Dialog::Picking => {
            ui.label("Choose a file in the system's dialog.");
            Outcome::Open
        }
        Dialog::TypePath { errand, text, complaint } => type_path(ui, app, *errand, text, complaint),
        Dialog::Replace { errand, path, has_changed } => {
            ui.heading(if *has_changed { "The file has changed on disk" } else { "The file exists" });
            ui.label(format!("Replace {}?", path.display()));
            buttons(ui, &["Replace", "Cancel"], |_| app.finish_or_complain(*errand, path))
        }
        Dialog::ReplaceEdited(package) => {
            ui.heading("Some files have been edited since they were exported");
            package.edited_files().iter().for_each(|path| _ = widgets::hint(ui, path.display().to_string()));
            buttons(ui, &["Cancel", "Replace them"], |_| {
                package.write().unwrap_or_else(|error| app.complain("Not everything was written", error.to_string()))
            })
        }
        Dialog::NewStep(draft) => {
            draft.show(ui);
            buttons(ui, &["Add", "Cancel"], |_| app.editor_mut().into_iter().for_each(|editor| draft.add_to(editor)))
        }
        Dialog::Unsaved => {
            ui.heading(format!("Save the changes to {name}?"));
            ui.label("They will be lost otherwise.");
            buttons(ui, &["Save", "Don't save", "Cancel"], |choice| {
                if choice == "Save" { app.save(Errand::SaveAndClose) } else { app.discard() }
            })
        }
        Dialog::ChangedOnDisk(bytes) => {
            ui.heading(format!("{name} has changed on disk"));
            ui.label("You have unsaved edits here. If you load the file, Undo brings them back.");
            let Some(editor) = app.editor_mut() else { return Outcome::Done };
            buttons(ui, &["Keep my edits", "Load the file"], |choice| {
                if choice == "Load the file" {
                    editor.reload(bytes.clone())
                } else {
                    editor.document.disregard(bytes.clone())
                }
            })
        }
        Dialog::Export { format, made } => export(ui, app, format, made),
        Dialog::NameRun(name) => {
            ui.heading("Save this run as a scenario");
            widgets::hint(ui, "What happened after each action becomes what the scenario expects.");
            focused_field(ui, "Scenario name", name);
            buttons(ui, &["Save", "Cancel"], |_| {
                app.editor_mut().into_iter().for_each(|editor| editor.save_run(name.trim()))
            })
        }
        Dialog::Shortcuts => shortcuts(ui),
        Dialog::About => {
            ui.heading(format!("{NAME} {}", env!("CARGO_PKG_VERSION")));
            ui.label(env!("CARGO_PKG_DESCRIPTION"));
            widgets::hint(
                ui,
                "Under the MIT or the Apache-2.0 licence. The font is Noto Sans CJK SC, under the SIL Open Font License 1.1.",
            );
            buttons(ui, &["OK"], |_| {})
        }
    }
}

/// The first is what Enter does. Any but "Cancel" is passed to `chosen`.
fn buttons(ui: &mut Ui, labels: &[&str], chosen: impl FnOnce(&str)) -> Outcome {
    ui.add_space(4.0);
    let clicked = widgets::from_right(ui, |ui| {
        let button = |(place, label): (usize, &&str)| {
            ui.add(if place == 0 { widgets::primary(*label) } else { Button::new(*label) }).clicked().then_some(place)
        };
        labels.iter().enumerate().filter_map(button).min()
    });
    let entered = ui.input_mut(|input| input.consume_key(Default::default(), Key::Enter)).then_some(0);
    match clicked.or(entered).map(|place| labels[place]) {
        None => Outcome::Open,
        Some("Cancel") => Outcome::Cancelled,
        Some(label) => {
            chosen(label);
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
    let verb = if errand == Errand::Open { "Open" } else { "Save" };
    ui.heading(if errand == Errand::Open {
        "Open a file"
    } else if errand == Errand::ExportSolution {
        "Write a solution into a folder"
    } else {
        "Write a file"
    });
    focused_field(ui, "Path", text);
    if let Some(complaint) = complaint {
        ui.colored_label(colours().error, &*complaint);
    }
    let mut failure = None;
    let outcome = buttons(ui, &[verb, "Cancel"], |_| {
        let path = typed_path(text);
        if errand != Errand::Open && path.is_file() {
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
    ui.heading("Export");
    let before = *format;
    for (choice, label) in [
        (Format::Xml, "MyWF XML for the engine (OSWorkflow 2.8)"),
        (Format::Saga, "Saga spec"),
        (Format::Csharp, "C# for MassTransit 8"),
        (Format::Html, "A web page with the diagram, tables and findings"),
    ] {
        ui.radio_value(format, choice, label);
    }
    ui.horizontal_wrapped(|ui| {
        let pictures = [
            (Format::Svg, "SVG"),
            (Format::Png, "PNG"),
            (Format::Pdf, "PDF"),
            (Format::PdfA4, "PDF on A4"),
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
                ui.label(format!("This design cannot be converted. {}.", refusal.title()))
            });
            return buttons(ui, &["Cancel"], |_| {});
        }
    };
    let errors = editor.findings().iter().filter(|finding| finding.severity == Severity::Error).count();
    if errors > 0 {
        widgets::callout(ui, colours().error_wash, |ui| {
            ui.label(format!("The Problems list has {}. You can export all the same.", counted(errors, "error")))
        });
    }
    if !export.losses.is_empty() {
        widgets::section(ui, "Not carried over, or renamed");
        ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            export.losses.iter().for_each(|loss| _ = widgets::hint(ui, loss.title()));
        });
    }
    let context = ui.ctx().clone();
    let choices = ["Save as…", "Solution with tests…", "Copy", "Cancel"].into_iter().filter(|it| match *it {
        "Solution with tests…" => *format == Format::Csharp,
        "Copy" => format.is_text(),
        _ => true,
    });
    buttons(ui, &choices.collect::<Vec<_>>(), |choice| match (choice, app.editor_mut()) {
        ("Solution with tests…", _) => app.pick(Errand::ExportSolution),
        ("Copy", Some(editor)) => {
            context.copy_text(String::from_utf8_lossy(&export.bytes).into_owned());
            editor.say("Copied to the clipboard");
        }
        _ => app.pick(Errand::Export(*format)),
    })
}

const GESTURES: [(&str, &str); 8] = [
    ("Add a step", "Double-click the canvas"),
    ("Connect or reconnect", "Drag from a pin, or drag the wire"),
    ("Add an action or a branch", "Drag from the + beside a node"),
    ("Rename in place", "Double-click a name"),
    ("Select several", "Shift and click, or Shift and drag"),
    ("Move", "Drag, or press the arrow keys"),
    ("Pan, zoom", "Drag or scroll; Ctrl and scroll"),
    ("Set a breakpoint", "In Simulate, right-click a step"),
];

fn shortcuts(ui: &mut Ui) -> Outcome {
    ui.heading("Keys and gestures");
    let context = ui.ctx().clone();
    let keys =
        command::all().filter_map(|command| Some((command.label(), context.format_shortcut(&command.shortcut()?))));
    ScrollArea::vertical().max_height(380.0).min_scrolled_height(340.0).auto_shrink([false, true]).show(ui, |ui| {
        Grid::new("keys").spacing([32.0, 0.0]).show(ui, |ui| {
            for (what, how) in GESTURES.map(|(what, how)| (what, how.to_owned())).into_iter().chain(keys) {
                ui.label(what);
                ui.label(RichText::new(how).color(colours().muted));
                ui.end_row();
            }
        });
    });
    buttons(ui, &["OK"], |_| {})
}
