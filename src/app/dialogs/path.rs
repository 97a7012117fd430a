//! Asking for a path, where the system has no file dialog or the user would rather type.

use std::path::PathBuf;

use eframe::egui::Ui;

use super::{Outcome, buttons, focused_field};
use crate::app::App;
use crate::app::filing::{Errand, Origin};
use crate::app::theme::colours;
use crate::message::tr;

pub(super) fn show(ui: &mut Ui, app: &mut App, errand: Errand, text: &mut String, complaint: Option<&str>) -> Outcome {
    let (title, verb) = match errand {
        Errand::Open => (tr!("open-a-file"), tr!("open")),
        Errand::Compare => (tr!("compare-with-an-earlier"), tr!("compare")),
        Errand::ExportSolution => (tr!("write-a-solution-into"), tr!("save")),
        _ => (tr!("write-a-file"), tr!("save")),
    };
    ui.heading(title);
    focused_field(ui, tr!("path"), text);
    if let Some(complaint) = complaint {
        ui.colored_label(colours().error, complaint);
    }
    buttons(ui, &[verb, tr!("cancel")], |_| app.finish(errand, &typed_path(text), Origin::Typed(text.clone())))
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
