//! The sheet of keys and gestures.

use super::*;
use crate::base::message::{Id, id};

/// What the pointer and the arrow keys do, and how.
const GESTURES: [(Id, Id); 12] = [
    (id!("hint-add"), id!("hint-add-how")),
    (id!("hint-insert"), id!("hint-insert-how")),
    (id!("hint-connect"), id!("hint-connect-how")),
    (id!("hint-branch"), id!("hint-branch-how")),
    (id!("hint-bend"), id!("hint-bend-how")),
    (id!("hint-rename"), id!("hint-rename-how")),
    (id!("hint-select"), id!("hint-select-how")),
    (id!("hint-navigate"), id!("hint-navigate-how")),
    (id!("hint-move"), id!("hint-move-how")),
    (id!("hint-pan"), id!("hint-pan-how")),
    (id!("hint-zoom"), id!("hint-zoom-how")),
    (id!("hint-breakpoint"), id!("hint-breakpoint-how")),
];

pub(super) fn show(ui: &mut Ui) -> Outcome {
    let room = ui.ctx().content_rect().size() - [120.0, 200.0].into();
    ui.set_width(room.x.min(980.0));
    ui.heading(tr!(ui, "keys-and-gestures"));
    ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).auto_shrink([false, true]).show(ui, |ui| {
        ui.columns_const(|[left, right]: &mut [Ui; 2]| {
            let language = left.language();
            let gestures = GESTURES.map(|(what, how)| (language.label(what), language.label(how).to_owned()));
            list(left, tr!(language, "shortcuts-canvas-heading"), gestures.into());
            for menu in &*MENUS {
                let keys = menu.commands().filter_map(|it| Some((it.label(language), commands::keys(left, it)?)));
                let keys = keys.collect();
                list(if menu.is_for_drawing { left } else { right }, language.label(menu.title), keys);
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
            ui.add(Label::new(RichText::new(how).color(colours(ui).muted)).wrap());
            ui.end_row();
        }
    });
}
