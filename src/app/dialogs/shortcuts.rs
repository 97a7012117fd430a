//! The sheet of keys and gestures.

use eframe::egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::{Outcome, buttons};
use crate::app::command::MENUS;
use crate::app::theme::colours;
use crate::app::widgets;
use crate::base::message::tr;

pub(super) fn show(ui: &mut Ui) -> Outcome {
    let room = ui.ctx().content_rect().size() - [120.0, 200.0].into();
    ui.set_width(room.x.min(980.0));
    ui.heading(tr!(ui, "keys-and-gestures"));
    ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).auto_shrink([false, true]).show(ui, |ui| {
        ui.columns_const(|[left, right]: &mut [Ui; 2]| {
            list(
                left,
                tr!(ui, "on-the-canvas"),
                crate::app::canvas::hints().into_iter().map(|(what, how)| (what, how.to_owned())).collect(),
            );
            for (menu, groups) in MENUS {
                let commands = groups.iter().copied().flatten();
                let keys = commands.filter_map(|it| Some((it.label(), right.ctx().format_shortcut(&it.shortcut()?))));
                let keys = keys.collect();
                list(if ["menu-insert", "menu-arrange"].contains(menu) { left } else { right }, tr!(ui, menu), keys);
            }
        });
    });
    buttons(ui, &[tr!(ui, "ok")], |_| {})
}

fn list(ui: &mut Ui, title: &str, lines: Vec<(&str, String)>) {
    if lines.is_empty() {
        return;
    }
    widgets::section(ui, title);
    ui.spacing_mut().interact_size.y = 20.0;
    let width = ui.available_width() / 2.0 - 20.0;
    Grid::new(title).spacing([16.0, 4.0]).min_col_width(width * 0.8).max_col_width(width * 1.2).show(ui, |ui| {
        for (what, how) in lines {
            ui.add(Label::new(what).wrap());
            ui.add(Label::new(RichText::new(how).color(colours().muted)).wrap());
            ui.end_row();
        }
    });
}
