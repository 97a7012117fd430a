//! The bar at the top of the window: the menus, the switch between the modes, search and export.

use eframe::egui::{
    Align, Button, Layout, MenuBar, Panel, Rect, RichText, ScrollArea, Stroke, StrokeKind, TextWrapMode, Ui, UiBuilder,
    vec2,
};

use super::theme::colours;
use super::{commands, theme, widgets};
use crate::base::message::{HasLanguage, tr};
use crate::editor::{Command, Editor, MENUS, Menu, Mode, Workspace};

pub fn show(ui: &mut Ui, workspace: &mut Workspace, queue: &mut Vec<Command>) {
    Panel::top("menus").frame(theme::panel(ui, 10, 8)).show(ui, |ui| {
        let bar = MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for menu in &*MENUS {
                ui.menu_button(ui.language().label(menu.title), |ui| items(ui, menu, workspace, queue));
            }
            let menus_end = ui.cursor().left();
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 10.0;
                if let Some(editor) = workspace.editor() {
                    let button = widgets::primary(ui, tr!(ui, "command-export")).min_size(vec2(96.0, 26.0));
                    commands::button(ui, Command::Export, button, editor, queue);
                }
                search_button(ui, queue);
            });
            menus_end
        });
        if let Some(editor) = workspace.editor() {
            let mut middle = bar.response.rect.center();
            middle.x = middle.x.max(bar.inner + 108.0);
            mode_switch(ui, Rect::from_center_size(middle, vec2(200.0, 30.0)), editor, queue);
        }
    });
}

fn items(ui: &mut Ui, menu: &Menu, workspace: &mut Workspace, queue: &mut Vec<Command>) {
    ui.set_min_width(240.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let room = ui.ctx().content_rect().height() - 64.0;
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        for (place, group) in menu.groups.iter().enumerate() {
            if place > 0 {
                ui.separator();
            }
            for &command in group {
                if let Command::NewFromTemplate(place) = command {
                    if place == 0 {
                        templates(ui, group, queue);
                    }
                } else if command.is_chosen(workspace.settings()) {
                    ui.add(Button::new(command.label(ui.language())).right_text("✓"));
                } else {
                    commands::item(ui, command, workspace.editor(), queue);
                }
                if command == Command::Open {
                    recent_files(ui, workspace);
                }
            }
        }
    });
}

fn templates(ui: &mut Ui, group: &[Command], queue: &mut Vec<Command>) {
    ui.menu_button(tr!(ui, "menu-templates"), |ui| {
        for command in group.iter().filter(|command| matches!(command, Command::NewFromTemplate(_))) {
            commands::item(ui, *command, None, queue);
        }
    });
}

fn recent_files(ui: &mut Ui, workspace: &mut Workspace) {
    let recent = workspace.settings().recent.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button(tr!(ui, "recent-files-menu"), |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            for path in &recent {
                if ui.button(path.display().to_string()).clicked() {
                    workspace.open(path);
                }
            }
            ui.separator();
            if ui.button(tr!(ui, "clear-recent-files")).clicked() {
                workspace.change_settings(|settings| settings.recent.clear());
            }
        })
    });
}

/// It looks like the field that it opens, where there is room for that.
fn search_button(ui: &mut Ui, queue: &mut Vec<Command>) {
    let label = Command::Palette.label(ui.language());
    let keys = widgets::muted(ui, commands::keys(ui, Command::Palette).unwrap_or_default());
    let button = match ui.ctx().content_rect().width() > 1000.0 {
        true => Button::new(widgets::muted(ui, label).size(13.0)).right_text(keys).min_size(vec2(200.0, 26.0)),
        false => Button::new(keys),
    };
    if ui.add(button.fill(colours(ui).canvas)).accessible_name(label).clicked() {
        queue.push(Command::Palette);
    }
}

fn mode_switch(ui: &mut Ui, rect: Rect, editor: &Editor, queue: &mut Vec<Command>) {
    let colours = colours(ui);
    ui.painter().rect(rect, 8, colours.canvas, Stroke::new(1.0, colours.line), StrokeKind::Inside);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink(2.0)).layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 0.0;
    for (mode, command) in [(Mode::Design, Command::Design), (Mode::Simulate, Command::Simulate)] {
        let label = command.label(editor.language);
        let button = match editor.mode == mode {
            true => Button::new(widgets::bold(label)),
            false => widgets::quiet(RichText::new(label).color(colours.muted)),
        };
        if ui.add_sized([98.0, 26.0], button).clicked() {
            queue.push(command);
        }
    }
}
