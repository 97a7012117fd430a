//! Choosing where a wire leads by name, for the keyboard and for targets that are out of sight.

use eframe::egui::{self, Align2, Area, Button, Id, Order, Ui, vec2};

use super::{Scene, drag, speech};
use crate::editor::{Editor, Mode, WireEnd};
use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::diagram::{Node, Shape};

const MAX_LISTED: usize = 6;

pub struct Chooser {
    from: WireEnd,
    is_send_back: bool,
    /// The likeliest first, each with its label in lower case.
    candidates: Vec<(Key, String)>,
    filter: String,
    /// Among those that match.
    place: usize,
    /// The one in that place, and why the wire cannot lead there.
    judged: Option<(Key, Option<String>)>,
    pub(super) is_confirmed: bool,
}

impl Chooser {
    pub fn connect(editor: &Editor, from: WireEnd) -> Option<Chooser> {
        let source = editor.diagram.node_showing(from.key())?;
        let is_target = |node: &&Node| node.shape != Shape::Note && ![Key::START, Key::ANYWHERE].contains(&node.key);
        let mut nodes: Vec<&Node> = editor.diagram.nodes.iter().filter(is_target).collect();
        nodes.sort_by_key(|node| {
            let apart = node.rect.center() - source.rect.center();
            (node.key == source.key, apart.x.abs() + apart.y.abs())
        });
        Some(Chooser::among(from, nodes.into_iter(), false))
    }

    pub fn send_back(editor: &mut Editor, step: Key) -> Option<Chooser> {
        let targets = Some(editor.send_back_targets()).filter(|targets| !targets.is_empty())?;
        Some(Chooser::among(WireEnd::Node(step), targets.iter().filter_map(|key| editor.diagram.node(*key)), true))
    }

    fn among<'a>(from: WireEnd, nodes: impl Iterator<Item = &'a Node>, is_send_back: bool) -> Chooser {
        let candidates = nodes.map(|node| (node.key, format!("{} {}", node.name, node.id).to_lowercase())).collect();
        Chooser { from, is_send_back, candidates, filter: String::new(), place: 0, judged: None, is_confirmed: false }
    }

    pub(super) fn step(&mut self, by: isize) {
        self.place = self.place.saturating_add_signed(by);
    }

    /// Those that begin with what was typed come first.
    fn matches(&self) -> Vec<Key> {
        let filter = self.filter.trim().to_lowercase();
        let mut found: Vec<_> = self.candidates.iter().filter(|(_, label)| label.contains(&filter)).collect();
        found.sort_by_key(|(_, label)| !label.starts_with(&filter));
        found.into_iter().map(|(key, _)| *key).collect()
    }

    pub(super) fn choose(self, editor: &mut Editor, target: Key) {
        if !self.is_send_back {
            editor.connect(self.from, target);
        } else if self.candidates.iter().any(|(key, _)| *key == target) {
            editor.send_back(self.from.key(), target);
        } else {
            editor.say(tr!(ui, "send-back-not-earlier"));
        }
    }
}

pub fn paint(scene: &Scene<'_>, editor: &Editor) {
    if let Some(Chooser { from, judged: Some((key, refusal)), .. }) = &editor.canvas.chooser
        && let Some(target) = scene.diagram.node(*key)
    {
        let tip = scene.view.rect(target.rect).left_top() + vec2(-6.0, target.inlet() as f32 * scene.view.zoom());
        drag::paint_wire(scene, *from, tip, Some(target), refusal.is_some());
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(mut chooser) = editor.canvas.chooser.take().filter(|_| editor.mode == Mode::Design) else { return };
    let id = Id::unique("chooser");
    let has_left = ui.memory(|memory| memory.focused().is_some_and(|it| it != id)) && chooser.judged.is_some();
    if has_left || ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        return;
    }
    let corner = editor.canvas.view.area().right_top() + vec2(-14.0, 14.0);
    let area =
        Area::new(id.with("area")).order(Order::Foreground).pivot(Align2::RIGHT_TOP).fixed_pos(corner).fade_in(false);
    let frame = theme::card(8).shadow(ui.visuals().popup_shadow);
    let chosen = area.show(ui.ctx(), |ui| frame.show(ui, |ui| list(ui, id, &mut chooser, editor)).inner).inner;
    match chosen {
        Some(target) => {
            ui.memory_mut(|memory| memory.surrender_focus(id));
            chooser.choose(editor, target);
        }
        None => editor.canvas.chooser = Some(chooser),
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
    if current != chooser.judged.as_ref().map(|(key, _)| *key) {
        chooser.judged = current.map(|key| (key, editor.refusal_of_wire(chooser.from, key)));
        current.into_iter().for_each(|key| editor.reveal(key));
        ui.ctx().request_repaint();
    }
    let refusal = chooser.judged.as_ref().and_then(|(_, refusal)| refusal.as_ref());
    let mut chosen = current.filter(|_| std::mem::take(&mut chooser.is_confirmed) && refusal.is_none());
    let listed = matches.iter().skip((chooser.place + 1).saturating_sub(MAX_LISTED)).take(MAX_LISTED);
    for node in listed.filter_map(|key| editor.diagram.node(*key)) {
        let button = Button::selectable(Some(node.key) == current, speech::node(node)).right_text("").truncate();
        let button = button.min_size(vec2(ui.available_width(), 0.0)).sense(egui::Sense::CLICK);
        chosen = ui.add(button).clicked().then_some(node.key).or(chosen);
    }
    match (refusal, current) {
        (Some(refusal), _) => ui.add(egui::Label::new(widgets::muted(refusal).color(colours().error)).wrap()),
        (None, Some(_)) => widgets::hint(ui, tr!(ui, "chooser-hint")),
        (None, None) => widgets::hint(ui, tr!(ui, "chooser-no-match")),
    };
    chosen
}
