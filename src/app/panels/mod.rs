//! The tabs under the canvas.

mod highlight;
pub mod problems;
mod scenarios;
mod source;

use eframe::egui::{Panel, Ui};

pub use source::SourceTab;

use super::command::Command;
use crate::editor::Editor;
use super::{theme, widgets};
use crate::base::message::tr;
use crate::project::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Problems,
    Scenarios,
    Source,
    Sequence,
    Changes,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    if editor.is_folded {
        Panel::bottom("folded").frame(theme::panel(12, 0)).show(ui, |ui| strip(ui, editor, commands));
        return;
    }
    // Source needs more room than a list, so it has a height of its own.
    let (salt, height) =
        if matches!(editor.tab, Tab::Source | Tab::Sequence) { ("source", 300.0) } else { ("lists", 176.0) };
    let most = (ui.available_height() - 160.0).max(90.0);
    let panel = Panel::bottom(salt).resizable(true).default_size(f32::min(height, most * 0.6)).size_range(36.0..=most);
    panel.frame(theme::panel(0, 0)).show(ui, |ui| {
        Panel::top("panel tabs").frame(theme::panel(12, 0)).show(ui, |ui| strip(ui, editor, commands));
        match (editor.tab, &mut editor.session) {
            (Tab::Problems, _) => problems::show(ui, editor, commands),
            (Tab::Scenarios, _) => scenarios::show(ui, editor, commands),
            (Tab::Source, _) => source::show(ui, editor),
            (Tab::Changes, _) => super::compare::list(ui, editor),
            (Tab::Sequence, Some(session)) => session.sequence(ui),
            (Tab::Sequence, None) => {
                theme::panel(18, 14).show(ui, |ui| widgets::hint(ui, tr!(ui, "switch-to-simulate-and-this")));
            }
        }
        ui.take_available_space();
    });
}

fn strip(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let source_title = match editor.document.source().kind() {
        Kind::Xml => "XML",
        Kind::Spec => "JSON",
        Kind::CSharp => "C#",
    };
    let titles = [
        (Tab::Problems, tr!(ui, "problems"), editor.findings().len()),
        (Tab::Scenarios, tr!(ui, "scenarios"), editor.scenario_store.runs().len()),
        (Tab::Source, source_title, 0),
    ];
    let sequence = editor.document.saga().map(|_| (Tab::Sequence, tr!(ui, "sequence"), 0));
    let changes = editor.comparison.as_ref().map(|it| (Tab::Changes, tr!(ui, "changes"), it.change_count()));
    let is_folded = editor.is_folded;
    ui.horizontal(|ui| {
        for (tab, title, count) in titles.into_iter().chain(sequence).chain(changes) {
            let title = if count == 0 { title.to_owned() } else { format!("{title} {count}") };
            let is_clicked = widgets::tab(ui, &title, editor.tab == tab && !is_folded).clicked();
            commands.extend(is_clicked.then_some(Command::ShowTab(tab)));
            ui.add_space(6.0);
        }
        let fold = |ui: &mut Ui| widgets::sign(ui, if is_folded { "↑" } else { "↓" }, Command::FoldPanel.label());
        commands.extend(widgets::from_right(ui, fold).clicked().then_some(Command::FoldPanel));
    });
}
