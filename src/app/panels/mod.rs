//! The tabs under the canvas.

mod changes;
mod highlight;
pub mod problems;
mod scenarios;
mod source;

use eframe::egui::{Panel, Ui};

pub use source::has_focus as source_has_focus;

use super::kind_view::KindView;
use super::{theme, widgets};
use crate::base::message::tr;
use crate::editor::{Command, Editor, Tab};

pub fn show(ui: &mut Ui, editor: &mut Editor, kind: &dyn KindView, commands: &mut Vec<Command>) {
    let tab_frame = theme::panel(ui, 12, 0);
    if editor.view.is_folded {
        return;
    }
    // Source needs more room than a list, so it has a height of its own.
    let (id, height) =
        if matches!(editor.view.tab, Tab::Source | Tab::Sequence) { ("source", 300.0) } else { ("lists", 204.0) };
    let max = (ui.available_height() - 160.0).max(90.0);
    let panel = Panel::bottom(id).resizable(true).default_size(f32::min(height, max * 0.6)).size_range(36.0..=max);
    panel.frame(theme::panel(ui, 0, 0)).show(ui, |ui| {
        Panel::top("panel tabs").frame(tab_frame).show(ui, |ui| tabs(ui, editor, kind, commands));
        match (editor.view.tab, kind.sequence()) {
            (Tab::Problems, _) => problems::show(ui, editor, commands),
            (Tab::Scenarios, _) => scenarios::show(ui, editor, commands),
            (Tab::Source, _) => source::show(ui, editor),
            (Tab::Changes, _) => changes::show(ui, editor),
            (Tab::Sequence, Some(sequence)) => sequence(ui, editor),
            (Tab::Sequence, None) => {}
        }
        ui.take_available_space();
    });
}

/// Each with its title, and the number of its entries.
pub fn titles(ui: &Ui, editor: &Editor, kind: &dyn KindView) -> Vec<(Tab, String)> {
    let mut tabs = vec![
        (Tab::Problems, tr!(ui, "problems"), editor.findings().len()),
        (Tab::Scenarios, tr!(ui, "scenarios"), editor.scenario_store.runs().len()),
        (Tab::Source, editor.document.source().file_type().name, 0),
    ];
    if kind.sequence().is_some() {
        tabs.push((Tab::Sequence, tr!(ui, "sequence"), 0));
    }
    if let Some(comparison) = &editor.comparison {
        tabs.push((Tab::Changes, tr!(ui, "changes"), comparison.diff.as_ref().map_or(0, |diff| diff.rows().len())));
    }
    let counted = |(tab, title, count): (Tab, &str, usize)| {
        (tab, if count == 0 { title.to_owned() } else { format!("{title} {count}") })
    };
    tabs.into_iter().map(counted).collect()
}

fn tabs(ui: &mut Ui, editor: &Editor, kind: &dyn KindView, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        for (tab, title) in titles(ui, editor, kind) {
            if widgets::tab(ui, &title, editor.view.tab == tab).clicked() {
                commands.push(Command::ShowTab(tab));
            }
            ui.add_space(6.0);
        }
        if widgets::from_right(ui, |ui| widgets::sign(ui, "▼", Command::FoldPanel.label(editor.language))).clicked() {
            commands.push(Command::FoldPanel);
        }
    });
}
