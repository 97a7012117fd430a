//! Choosing a format, with what it would leave out.

use eframe::egui::{ScrollArea, Ui};

use super::{Outcome, buttons};
use crate::app::filing::Errand;
use crate::app::theme::colours;
use crate::app::{App, widgets};
use crate::check::Severity;
use crate::document::{Export, Format};
use crate::message::{Message, counted, tr};

pub(super) fn show(
    ui: &mut Ui,
    app: &mut App,
    format: &mut Format,
    made: &mut Option<Result<Export, Message>>,
) -> Outcome {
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
    editor.last_export = Some(*format);
    let export =
        match made.get_or_insert_with(|| editor.document.export(*format, crate::machine::search::Options::DEFAULT)) {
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
