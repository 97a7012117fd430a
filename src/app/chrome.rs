//! The bars above a document: menus and tabs.

use eframe::egui::{
    Align, Button, Layout, MenuBar, Panel, Rect, RichText, ScrollArea, Stroke, TextWrapMode, Ui, UiBuilder, vec2,
};

use super::command::{Command, MENUS};
use crate::editor::{Editor, Mode};
use super::theme::colours;
use super::{App, theme, widgets};
use crate::base::message::tr;

pub fn top_bar(ui: &mut Ui, app: &mut App) {
    Panel::top("menus").frame(theme::panel(10, 8)).show(ui, |ui| {
        let bar = MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (id, groups) in MENUS {
                ui.menu_button(tr!(ui, id), |ui| menu(ui, app, groups));
            }
            let menus_end = ui.cursor().left();
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 10.0;
                if let Some(editor) = app.editors.get(app.active) {
                    let button = widgets::primary(tr!(ui, "export-ask")).min_size(vec2(96.0, 26.0));
                    Command::Export.button(ui, button, editor, &mut app.commands);
                }
                app.commands.extend(search_button(ui).then_some(Command::Palette));
            });
            menus_end
        });
        if let Some(editor) = app.editors.get(app.active) {
            let mut middle = bar.response.rect.center();
            middle.x = middle.x.max(bar.inner + 108.0);
            mode_switch(ui, Rect::from_center_size(middle, vec2(200.0, 30.0)), editor, &mut app.commands);
        }
    });
}

fn menu(ui: &mut Ui, app: &mut App, groups: &[&[Command]]) {
    ui.set_min_width(240.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let list = |ui: &mut Ui| {
        for (place, group) in groups.iter().enumerate() {
            if place > 0 {
                ui.separator();
            }
            for command in *group {
                if command.is_chosen(&app.store.settings) {
                    _ = ui.add(Button::new(command.label()).right_text("✓"));
                } else {
                    command.item(ui, app.editors.get(app.active), &mut app.commands);
                }
                if *command == Command::Open {
                    recent_files(ui, app);
                }
            }
        }
    };
    let room = ui.ctx().content_rect().height() - 64.0;
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, list);
}

fn recent_files(ui: &mut Ui, app: &mut App) {
    let recent = app.store.settings.recent.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button(tr!(ui, "open-a-recent-file"), |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            recent
                .iter()
                .filter(|path| ui.button(path.display().to_string()).clicked())
                .for_each(|path| app.open(path));
            ui.separator();
            if ui.button(tr!(ui, "clear-this-list")).clicked() {
                app.change_settings(|settings| settings.recent.clear());
            }
        })
    });
}

/// It looks like the field that it opens, where there is room for that.
fn search_button(ui: &mut Ui) -> bool {
    let (label, keys) = (Command::Palette.label(), Command::Palette.shortcut());
    let keys = widgets::muted(keys.map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default());
    let button = match ui.ctx().content_rect().width() > 1000.0 {
        true => Button::new(widgets::muted(label).size(13.0)).right_text(keys).min_size(vec2(200.0, 26.0)),
        false => Button::new(keys),
    };
    ui.add(button.fill(colours().canvas)).accessible_name(label).clicked()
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
        ui.style_mut().always_scroll_the_only_direction = true;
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
                    let closes = widgets::sign(ui, "×", &tr!(ui, "close-named", name = editor.name())).clicked()
                        || tab.middle_clicked();
                    app.commands.extend((tab.clicked() || closes).then_some(Command::ShowDocument(index)));
                    app.commands.extend(closes.then_some(Command::Close));
                    ui.add_space(14.0);
                }
            });
        });
    });
}
