//! The list from which the target of a wire is chosen by name.

use eframe::egui::{self, Align2, Area, Button, Id, Order, Rect, Ui, vec2};

use super::painter::DiagramPainter;
use super::{drag, screen_reader};
use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{HasLanguage, tr};
use crate::editor::{Chooser, Editor, Mode};

const MAX_LISTED: usize = 6;

/// The wire to the node that is highlighted in the list.
pub fn paint(painter: &DiagramPainter<'_>, editor: &Editor) {
    if let Some(Chooser { from, current: Some((key, refusal)), .. }) = &editor.view.chooser
        && let Some(target) = editor.diagram.node(*key)
    {
        let tip = painter.view.rect(target.rect).left_top() + vec2(-6.0, target.inlet() as f32 * painter.view.zoom());
        drag::paint_new_wire(painter, *from, tip, Some(target), refusal.is_some());
    }
}

pub fn show(ui: &Ui, canvas: Rect, editor: &mut Editor) {
    let Some(mut chooser) = editor.view.chooser.take().filter(|_| editor.mode == Mode::Design) else { return };
    let id = Id::unique("chooser");
    let has_left = ui.memory(|memory| memory.focused().is_some_and(|it| it != id)) && chooser.current.is_some();
    if has_left || ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        return;
    }
    let corner = canvas.right_top() + vec2(-14.0, 14.0);
    let area =
        Area::new(id.with("area")).order(Order::Foreground).pivot(Align2::RIGHT_TOP).fixed_pos(corner).fade_in(false);
    let frame = theme::card(ui, 8).shadow(ui.visuals().popup_shadow);
    let chosen = area.show(ui.ctx(), |ui| frame.show(ui, |ui| list(ui, id, &mut chooser, editor)).inner).inner;
    match chosen {
        Some(target) => {
            ui.memory_mut(|memory| memory.surrender_focus(id));
            chooser.choose(editor, target);
        }
        None => editor.view.chooser = Some(chooser),
    }
}

fn list(ui: &mut Ui, id: Id, chooser: &mut Chooser, editor: &mut Editor) -> Option<Key> {
    ui.set_width(250.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    let title = if chooser.is_send_back { tr!(ui, "gesture-send-back-to") } else { tr!(ui, "gesture-connect") };
    ui.memory_mut(|memory| memory.request_focus(id));
    if ui.add(widgets::line_edit(&mut chooser.filter).id(id).hint_text(title)).accessible_name(title).changed() {
        chooser.place = 0;
    }
    let matches = chooser.matches();
    chooser.place = chooser.place.min(matches.len().saturating_sub(1));
    let current = matches.get(chooser.place).copied();
    if current != chooser.current.as_ref().map(|(key, _)| *key) {
        chooser.current = current.map(|key| (key, chooser.refusal(editor, key)));
        if let Some(key) = current {
            editor.reveal(key);
        }
        ui.request_repaint();
    }
    let refusal = chooser.current.as_ref().and_then(|(_, refusal)| refusal.as_ref());
    let mut chosen = current.filter(|_| std::mem::take(&mut chooser.is_confirmed) && refusal.is_none());
    let listed = matches.iter().skip((chooser.place + 1).saturating_sub(MAX_LISTED)).take(MAX_LISTED);
    for node in listed.filter_map(|key| editor.diagram.node(*key)) {
        let name = if editor.is_overview() { format!("{:.200}", node.name) } else { screen_reader::node(ui, node) };
        let button = Button::selectable(Some(node.key) == current, name).right_text("").truncate();
        let button = button.min_size(vec2(ui.available_width(), 0.0)).sense(egui::Sense::CLICK);
        if ui.add(button).clicked() {
            chosen = Some(node.key);
        }
    }
    let hint = if current.is_some() { tr!(ui, "chooser-hint") } else { tr!(ui, "chooser-no-match") };
    let refusal = refusal.map(|it| widgets::muted(ui, ui.language().words(it)).color(colours(ui).error));
    ui.add(egui::Label::new(refusal.unwrap_or_else(|| widgets::muted(ui, hint))).wrap());
    chosen
}
