//! A tab for each open document.

use eframe::egui::{Align, Panel, ScrollArea, Ui};

use super::{theme, widgets};
use crate::base::message::tr;
use crate::editor::{Command, Workspace};

#[derive(Default)]
pub struct TabBar {
    /// The tab that was last scrolled into view.
    scrolled_to: usize,
}

impl TabBar {
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, commands: &mut Vec<Command>) {
        if workspace.editors.is_empty() {
            return;
        }
        Panel::top("tabs").frame(theme::panel(ui, 12, 0)).show(ui, |ui| {
            ui.style_mut().always_scroll_the_only_direction = true;
            let strip = ScrollArea::horizontal().auto_shrink([false, true]);
            strip.show(ui, |ui| ui.horizontal(|ui| self.tabs(ui, workspace, commands)));
        });
    }

    fn tabs(&mut self, ui: &mut Ui, workspace: &Workspace, commands: &mut Vec<Command>) {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (index, editor) in workspace.editors.iter().enumerate() {
            let title = format!("{}{}", editor.name(), if editor.has_unsaved_work() { " ●" } else { "" });
            let mut tab = widgets::tab(ui, &title, index == workspace.active);
            if let Some(path) = editor.document.path() {
                tab = tab.on_hover_text(path.display().to_string());
            }
            if index == workspace.active && std::mem::replace(&mut self.scrolled_to, index) != index {
                tab.scroll_to_me(Some(Align::Center));
            }
            if widgets::sign(ui, "×", &tr!(ui, "close-named", name = editor.name())).clicked() || tab.middle_clicked()
            {
                commands.extend([Command::ShowDocument(index), Command::Close]);
            } else if tab.clicked() {
                commands.push(Command::ShowDocument(index));
            }
            ui.add_space(14.0);
        }
    }
}
