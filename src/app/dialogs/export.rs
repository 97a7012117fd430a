//! Choosing a format and a view, with what it would leave out.

use super::*;
use crate::diagram::View;
use crate::formats::{Format, Loss};
use crate::notation::check::Severity;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, dialog: &mut ExportDialog) -> Outcome {
    let Some(editor) = workspace.editor_mut() else { return Outcome::Done };
    ui.heading(tr!(ui, "export"));
    formats(ui, &mut dialog.choice.format);
    let (format, error_wash) = (dialog.choice.format, colours(ui).error_wash);
    if format.holds_tables() {
        widgets::hint(ui, tr!(ui, "export-holds-tables"));
    }
    if !format.holds_model() {
        widgets::section(ui, tr!(ui, "export-view-heading"));
        ui.radio_value(&mut dialog.choice.view, View::Overview, tr!(ui, "export-view-overview"));
        ui.radio_value(&mut dialog.choice.view, View::Detail, tr!(ui, "export-view-detail"));
        if let Some(comparison) = &editor.comparison {
            ui.checkbox(&mut dialog.choice.marks_changes, tr!(ui, "export-mark-changes", name = comparison.name));
        }
    }
    let export = match dialog.preview(editor) {
        Preview::Making(job) => return progress(ui, &editor.runner, job),
        Preview::Made(export) => export,
        Preview::Refused(reason) => {
            let text = match format.holds_model() {
                true => tr!(ui, "export-conversion-refused", reason = reason),
                false => tr!(ui, "export-format-refused", reason = reason),
            };
            widgets::callout(ui, error_wash, |ui| ui.label(text));
            return buttons(ui, &[tr!(ui, "cancel")], |_| {});
        }
    };
    let errors = editor.findings().iter().filter(|finding| finding.severity == Severity::Error).count();
    if errors > 0 {
        let text = tr!(ui, "export-has-errors", errors = counted(errors, "error"));
        widgets::callout(ui, error_wash, |ui| ui.label(text));
    }
    let (caveats, losses): (Vec<&Loss>, Vec<&Loss>) =
        export.losses.iter().partition(|it| matches!(it, Loss::Caveat(_)));
    for caveat in caveats {
        let (text, wash) = (ui.language().words(caveat), colours(ui).warning_wash);
        widgets::callout(ui, wash, |ui| ui.label(text));
    }
    if !losses.is_empty() {
        widgets::section(ui, tr!(ui, "export-losses-heading"));
        list(ui, losses.into_iter().cloned());
    }
    let (solution, copy) = (tr!(ui, "solution-with-tests"), tr!(ui, "copy"));
    let mut choices = vec![tr!(ui, "save-as"), solution, copy, tr!(ui, "cancel")];
    choices.retain(|it| (*it != solution || format == Format::Csharp) && (*it != copy || format.is_text()));
    buttons(ui, &choices, |choice| match choices[choice] {
        label if label == solution => workspace.ask_for_path(PathPurpose::ExportSolution, AskBy::SystemDialog),
        label if label == copy => workspace.copy_export(export),
        _ => workspace.save_export(export.clone(), format),
    })
}

fn formats(ui: &mut Ui, chosen: &mut Format) {
    ui.radio_value(chosen, Format::Xml, tr!(ui, "format-xml"));
    ui.radio_value(chosen, Format::Saga, tr!(ui, "format-saga"));
    ui.radio_value(chosen, Format::Csharp, tr!(ui, "format-csharp"));
    ui.radio_value(chosen, Format::Html, tr!(ui, "format-html"));
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(chosen, Format::Svg, "SVG");
        ui.radio_value(chosen, Format::Png, "PNG");
        ui.radio_value(chosen, Format::Pdf, "PDF");
        ui.radio_value(chosen, Format::PdfA4, tr!(ui, "format-pdf-a4"));
        ui.radio_value(chosen, Format::Mermaid, "Mermaid");
        ui.radio_value(chosen, Format::Dot, "DOT");
    });
}
