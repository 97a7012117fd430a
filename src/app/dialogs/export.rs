//! Choosing a format, with what it would leave out.

use std::time::Duration;

use eframe::egui::Ui;

use super::{Outcome, buttons, list, progress};
use crate::editor::{Editor, JOB_TIMEOUT, Job, give_way_to_frames};
use crate::app::filing::FileDialogPurpose;
use crate::app::theme::colours;
use crate::app::{App, widgets};
use crate::base::message::{Message, counted, message, tr};
use crate::notation::check::Severity;
use crate::project::{Export, Format};

pub enum Preview {
    Making(Job<Result<Export, Message>>),
    Made(Result<Export, Message>),
}

impl Preview {
    fn start(editor: &Editor, format: Format) -> Preview {
        let document = editor.document.clone();
        let job = Job::start(editor.context(), move |options, deliver| {
            give_way_to_frames();
            deliver(document.export(format, options));
        });
        let mut preview = Preview::Making(job);
        preview.wait(JOB_TIMEOUT);
        preview
    }

    fn wait(&mut self, patience: Duration) {
        if let Preview::Making(job) = self
            && let Some(made) = job.wait(patience)
        {
            *self = Preview::Made(made.unwrap_or_else(|| Err(message!("this-failed-by-our-fault"))));
        }
    }
}

pub(super) fn show(ui: &mut Ui, app: &mut App, format: &mut Format, preview: &mut Option<Preview>) -> Outcome {
    let Some(editor) = app.editor_mut() else { return Outcome::Done };
    ui.heading(tr!(ui, "export"));
    let before = *format;
    for (choice, label) in [
        (Format::Xml, tr!(ui, "mywf-xml-for-the-engine")),
        (Format::Saga, tr!(ui, "saga-spec")),
        (Format::Csharp, tr!(ui, "c-for-masstransit-8")),
        (Format::Html, tr!(ui, "a-web-page-with")),
    ] {
        ui.radio_value(format, choice, label);
    }
    ui.horizontal_wrapped(|ui| {
        let pictures = [
            (Format::Svg, "SVG"),
            (Format::Png, "PNG"),
            (Format::Pdf, "PDF"),
            (Format::PdfA4, tr!(ui, "pdf-on-a4")),
            (Format::Mermaid, "Mermaid"),
            (Format::Dot, "DOT"),
        ];
        pictures.map(|(choice, label)| ui.radio_value(format, choice, label))
    });
    preview.take_if(|_| *format != before);
    editor.last_export = Some(*format);
    let preview = preview.get_or_insert_with(|| Preview::start(editor, *format));
    preview.wait(Duration::ZERO);
    let export = match preview {
        Preview::Making(job) => {
            progress::so_far(ui, job.started(), job.progress());
            return progress::cancel_button(ui);
        }
        Preview::Made(Ok(export)) => export,
        Preview::Made(Err(refusal)) => {
            let text = match format {
                Format::Xml | Format::Saga | Format::Csharp => tr!(ui, "this-design-cannot-be", reason = refusal.title()),
                _ => tr!(ui, "cannot-be-exported-in-this-format", reason = refusal.title()),
            };
            widgets::callout(ui, colours().error_wash, |ui| ui.label(text));
            return buttons(ui, &[tr!(ui, "cancel")], |_| {});
        }
    };
    let errors = editor.findings().iter().filter(|finding| finding.severity == Severity::Error).count();
    if errors > 0 {
        widgets::callout(ui, colours().error_wash, |ui| {
            ui.label(tr!(ui, "the-problems-list-has", errors = counted(errors, "error")))
        });
    }
    if !export.losses.is_empty() {
        widgets::section(ui, tr!(ui, "not-carried-over-or-renamed"));
        list(ui, export.losses.iter().map(Message::title));
    }
    let context = ui.ctx().clone();
    let (solution, copy) = (tr!(ui, "solution-with-tests"), tr!(ui, "copy"));
    let choices = [
        (true, tr!(ui, "save-as")),
        (*format == Format::Csharp, solution),
        (format.is_text(), copy),
        (true, tr!(ui, "cancel")),
    ];
    let choices: Vec<&str> =
        choices.into_iter().filter_map(|(is_offered, label)| is_offered.then_some(label)).collect();
    buttons(ui, &choices, |choice| match app.editor_mut() {
        _ if choices[choice] == solution => app.pick(FileDialogPurpose::ExportSolution),
        Some(editor) if choices[choice] == copy => {
            context.copy_text(String::from_utf8_lossy(&export.bytes).into_owned());
            editor.say(tr!(ui, "copied-to-the-clipboard"));
        }
        _ => {
            app.previewed = Some(export.clone());
            app.pick(FileDialogPurpose::Export(*format));
        }
    })
}
