//! Lists of names and values: meta and args.

use eframe::egui::{Margin, TextEdit, Ui};

use crate::app::inspector::fields;
use crate::app::theme::colours;
use crate::app::widgets;
use crate::base::message::tr;
use crate::workflow::Pair;

/// Those for which `is_shown` is false have fields of their own.
pub fn show(ui: &mut Ui, noun: &str, pairs: &mut Vec<Pair>, is_shown: impl Fn(&Pair) -> bool) {
    let item = |ui: &mut Ui, pair: &mut Pair| {
        let name_id = ui.scope_id().with("name");
        // A name that is being typed may pass through one that is hidden.
        if !is_shown(pair) && !ui.memory(|memory| memory.has_focus(name_id)) {
            return None;
        }
        let action = fields::item_bar(ui, noun, false, |ui| {
            let name = widgets::line_edit(&mut pair.name).id(name_id).hint_text(tr!(ui, "name-hint"));
            ui.add(name.text_color(colours(ui).muted)).accessible_name(tr!(ui, "name-of-pair", what = noun));
        });
        let value = TextEdit::multiline(&mut pair.value).desired_rows(1).margin(Margin::symmetric(8, 3));
        ui.add_space(-4.0);
        let value = value.desired_width(f32::INFINITY).hint_text(tr!(ui, "value-hint"));
        ui.add(value).accessible_name(tr!(ui, "value-of-pair", what = noun));
        action
    };
    fields::list(ui, pairs, |_, pair| pair.key, item);
    if fields::add_button(ui, noun) {
        pairs.push(Pair::new(&format!("name{}", pairs.len() + 1), ""));
    }
}

pub fn meta(ui: &mut Ui, meta: &mut Vec<Pair>) {
    fields::fold(ui, tr!(ui, "meta"), meta.len(), |ui| show(ui, tr!(ui, "meta"), meta, |_| true));
}
