//! Asking for a path, where the system has no file dialog or the user would rather type.

use std::path::{Path, PathBuf};

use super::*;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, dialog: &mut PathDialog) -> Outcome {
    let &mut PathDialog { purpose, ref mut text, ref error } = dialog;
    let (title, verb) = match purpose {
        PathPurpose::Open => (tr!(ui, "open-title"), tr!(ui, "open")),
        PathPurpose::Compare => (tr!(ui, "compare-title"), tr!(ui, "compare")),
        PathPurpose::ExportSolution => (tr!(ui, "export-solution-title"), tr!(ui, "save")),
        _ => (tr!(ui, "export-file-title"), tr!(ui, "save")),
    };
    ui.heading(title);
    focused_field(ui, tr!(ui, "path"), text);
    if let Some(path) = absolute_path_after(&workspace.suggested_path(purpose), text) {
        *text = path.to_owned();
        ui.ctx().request_repaint();
    }
    if let Some(error) = error {
        ui.colored_label(colours(ui).error, ui.language().words(error));
    }
    buttons(ui, &[verb, tr!(ui, "cancel")], |_| {
        workspace.use_path(purpose, &typed_path(text), PathOrigin::Typed(text.clone()))
    })
}

/// The caret starts at the end of the suggestion, so that is where a whole path gets typed or pasted.
fn absolute_path_after<'a>(suggestion: &Path, text: &'a str) -> Option<&'a str> {
    let added = text.strip_prefix(suggestion.to_str()?).filter(|added| added.len() < text.len())?;
    let bare = added.trim_start().trim_start_matches('"');
    (Path::new(bare).is_absolute() || bare.starts_with("~/")).then_some(added)
}

/// Drops the quotes that "Copy as path" adds, and expands a leading `~`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let path = in_home.unwrap_or_else(|| PathBuf::from(text));
    std::path::absolute(&path).unwrap_or(path)
}
