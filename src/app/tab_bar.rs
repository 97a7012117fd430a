//! A tab for each open document.

use std::mem::replace;

use eframe::egui::{Align, Id, Panel, ScrollArea, Ui};

use super::{theme, widgets};
use crate::base::message::tr;
use crate::editor::{Command, Workspace};

pub fn show(ui: &mut Ui, workspace: &Workspace, commands: &mut Vec<Command>) {
    if workspace.editors.is_empty() {
        return;
    }
    Panel::top("tabs").frame(theme::panel(ui, 12, 0)).show(ui, |ui| {
        ui.style_mut().always_scroll_the_only_direction = true;
        let strip = ScrollArea::horizontal().auto_shrink([false, true]);
        strip.show(ui, |ui| ui.horizontal(|ui| tabs(ui, workspace, commands)));
    });
}

fn tabs(ui: &mut Ui, workspace: &Workspace, commands: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let scrolled_to = Id::unique("tab scrolled to");
    for (index, editor) in workspace.editors.iter().enumerate() {
        let title = format!("{}{}", editor.name(), if editor.has_unsaved_work() { " ●" } else { "" });
        let is_active = index == workspace.active;
        let mut tab = widgets::tab(ui, &title, is_active);
        if let Some(path) = editor.document.path() {
            tab = tab.on_hover_text(path.display().to_string());
        }
        if is_active && ui.data_mut(|data| replace(data.get_temp_mut_or(scrolled_to, 0), index)) != index {
            tab.scroll_to_me(Some(Align::Center));
        }
        if widgets::sign(ui, "×", &tr!(ui, "close-named", name = editor.name())).clicked() || tab.middle_clicked() {
            commands.extend([Command::ShowDocument(index), Command::Close]);
        } else if tab.clicked() {
            commands.push(Command::ShowDocument(index));
        }
        ui.add_space(14.0);
    }
}
