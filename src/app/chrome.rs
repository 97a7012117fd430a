//! The bars around a document: menus, tabs and status.

use eframe::egui::{Align, Button, Layout, MenuBar, Panel, Rect, RichText, ScrollArea, Stroke, Ui, UiBuilder, vec2};

use super::command::{Command, MENUS};
use super::editor::{Editor, Mode};
use super::theme::colours;
use super::{App, theme, widgets};

pub fn top_bar(ui: &mut Ui, app: &mut App) {
    Panel::top("menus").frame(theme::panel(10, 8)).show(ui, |ui| {
        let (editor, commands) = (app.editors.get(app.active), &mut app.commands);
        let bar = MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            for (name, groups) in MENUS {
                ui.menu_button(*name, |ui| {
                    ui.set_min_width(240.0);
                    for (place, group) in groups.iter().enumerate() {
                        if place > 0 {
                            ui.separator();
                        }
                        ui.spacing_mut().item_spacing.y = 2.0;
                        group.iter().for_each(|command| command.item(ui, editor, commands));
                    }
                });
            }
            if let Some(editor) = editor {
                widgets::from_right(ui, |ui| {
                    Command::Export.button(ui, widgets::primary("Export…").min_size(vec2(96.0, 26.0)), editor, commands)
                });
            }
        });
        if let Some(editor) = editor {
            mode_switch(ui, Rect::from_center_size(bar.response.rect.center(), vec2(200.0, 30.0)), editor, commands);
        }
    });
}

fn mode_switch(ui: &mut Ui, rect: Rect, editor: &Editor, commands: &mut Vec<Command>) {
    ui.painter().rect(rect, 8, colours().canvas, Stroke::new(1.0, colours().line), eframe::egui::StrokeKind::Inside);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink(2.0)).layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 0.0;
    for (mode, command) in [(Mode::Design, Command::Design), (Mode::Simulate, Command::Simulate)] {
        let button = if editor.mode == mode {
            Button::new(widgets::bold(command.label()))
        } else {
            widgets::quiet(RichText::new(command.label()).color(colours().muted))
        };
        commands.extend(ui.add_sized([98.0, 26.0], button).clicked().then_some(command));
    }
}

pub fn tabs(ui: &mut Ui, app: &mut App) {
    if app.editors.is_empty() {
        return;
    }
    Panel::top("tabs").frame(theme::panel(12, 0)).show(ui, |ui| {
        ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (index, editor) in app.editors.iter().enumerate() {
                    let title = format!("{}{}", editor.name(), if editor.has_unsaved_work() { " ●" } else { "" });
                    let mut tab = widgets::tab(ui, &title, index == app.active);
                    if let Some(path) = editor.document.path() {
                        tab = tab.on_hover_text(path.display().to_string());
                    }
                    if index == app.active && std::mem::replace(&mut app.scrolled_to, index) != index {
                        tab.scroll_to_me(Some(Align::Center));
                    }
                    let closes =
                        widgets::sign(ui, "×", &format!("Close {}", editor.name())).clicked() || tab.middle_clicked();
                    if tab.clicked() || closes {
                        app.active = index;
                    }
                    app.commands.extend(closes.then_some(Command::Close));
                    ui.add_space(14.0);
                }
            });
        });
    });
}

pub fn status_bar(ui: &mut Ui, editor: &Editor) {
    Panel::bottom("status").frame(theme::panel(18, 1)).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            ui.label(widgets::muted(editor.document.source().spelling()));
            widgets::rest(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 24.0;
                ui.label(widgets::muted(editor.document.design().size()));
                let (status, is_caution) = editor.checker.status();
                let text = widgets::muted(status).color(if is_caution { colours().warning } else { colours().muted });
                ui.add(eframe::egui::Label::new(text).truncate());
            });
        });
    });
}
