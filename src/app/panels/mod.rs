//! The tabs under the canvas.

mod highlight;
mod problems;
mod scenarios;
mod source;

use eframe::egui::{Panel, Ui};

pub use source::SourceTab;

use super::command::Command;
use super::editor::Editor;
use super::{theme, widgets};
use crate::document::Kind;
use crate::message::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Problems,
    Scenarios,
    Source,
    Sequence,
    Changes,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    // Source needs more room than a list, so it has a height of its own.
    let (salt, height) =
        if matches!(editor.tab, Tab::Source | Tab::Sequence) { ("source", 300.0) } else { ("lists", 176.0) };
    let source_title = match editor.document.source().kind() {
        Kind::Xml => "XML",
        Kind::Spec => "JSON",
        Kind::CSharp => "C#",
    };
    let most = (ui.available_height() - 160.0).max(90.0);
    Panel::bottom(salt)
        .resizable(true)
        .default_size(f32::min(height, most))
        .size_range(36.0..=most)
        .frame(theme::panel(0, 0))
        .show(ui, |ui| {
            Panel::top("panel tabs").frame(theme::panel(12, 0)).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let titles = [
                        (Tab::Problems, tr!("problems"), editor.findings().len()),
                        (Tab::Scenarios, tr!("scenarios"), editor.shelf.runs().len()),
                        (Tab::Source, source_title, 0),
                    ];
                    let sequence = editor.document.saga().map(|_| (Tab::Sequence, tr!("sequence"), 0));
                    let changes =
                        editor.comparison.as_ref().map(|it| (Tab::Changes, tr!("changes"), it.change_count()));
                    for (tab, title, count) in titles.into_iter().chain(sequence).chain(changes) {
                        if widgets::tab(
                            ui,
                            &if count == 0 { title.to_owned() } else { format!("{title} {count}") },
                            editor.tab == tab,
                        )
                        .clicked()
                        {
                            editor.tab = tab;
                        }
                        ui.add_space(6.0);
                    }
                });
            });
            match editor.tab {
                Tab::Problems => problems::show(ui, editor),
                Tab::Scenarios => scenarios::show(ui, editor, commands),
                Tab::Source => source::show(ui, editor),
                Tab::Changes => super::compare::list(ui, editor),
                Tab::Sequence => match &mut editor.session {
                    Some(session) => session.sequence(ui),
                    None => {
                        _ = theme::panel(18, 14).show(ui, |ui| widgets::hint(ui, tr!("switch-to-simulate-and-this")))
                    }
                },
            }
            ui.take_available_space();
        });
}
