//! The steps of a design as a list, in the order in which a case meets them. A click goes there.

use eframe::egui::{Align, Color32, Panel, Rect, RichText, Role, ScrollArea, Sense, Ui, vec2};
use rustc_hash::FxHashMap;

use super::overlay::Overlay;
use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::diagram::{self, Diagram, Look, Node, Shape};
use crate::editor::{Command, Editor};
use crate::notation::Design;

/// A design with this many steps opens with its outline, where the canvas is wide enough for both.
const LARGE: usize = 24;
const MIN_CANVAS_WIDTH: f32 = 800.0;
const ROW_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct Outline {
    steps: Vec<Key>,
    /// The place of each in `steps`.
    places: FxHashMap<Key, usize>,
    /// What `steps` was made from.
    listed: Option<(Design, diagram::View)>,
    /// The step that the list last scrolled to.
    followed: Option<Key>,
}

impl Outline {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, overlay: &Overlay, commands: &mut Vec<Command>) {
        let diagram = &editor.diagram;
        let is_large = || diagram.nodes.iter().filter(|node| is_listed(node)).nth(LARGE - 1).is_some();
        if diagram.nodes.is_empty()
            || !*editor.view.shows_outline.get_or_insert_with(|| ui.available_width() >= MIN_CANVAS_WIDTH && is_large())
        {
            return;
        }
        self.follow(editor);
        let panel = Panel::left("outline").default_size(190.0).size_range(140.0..=380.0).frame(theme::panel(ui, 8, 6));
        panel.show(ui, |ui| {
            widgets::from_right(ui, |ui| {
                if widgets::sign(ui, "×", tr!(ui, "outline-hide")).clicked() {
                    commands.push(Command::Outline);
                }
                let title = format!("  {}  {}", tr!(ui, "outline").to_uppercase(), self.steps.len());
                widgets::rest(ui, |ui| ui.label(RichText::new(title).font(theme::bold(11.5)).color(colours(ui).muted)));
            });
            self.list(ui, editor, overlay);
        });
    }

    fn follow(&mut self, editor: &Editor) {
        let (design, view) = (editor.document.design(), editor.diagram.view);
        let is_current = self.listed.as_ref().is_some_and(|it| it.0.is_same_version(&design) && it.1 == view);
        if !is_current && !editor.layout_worker.is_behind() {
            self.steps = in_flow_order(&editor.diagram);
            self.places = self.steps.iter().copied().zip(0..).collect();
            self.listed = Some((design, view));
        }
    }

    fn list(&mut self, ui: &mut Ui, editor: &mut Editor, overlay: &Overlay) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let selected = editor.selected_node().map(|node| node.key);
        let to_follow = selected.filter(|_| self.followed != selected).and_then(|key| self.places.get(&key));
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, self.steps.len(), |ui, rows| {
            if let Some(place) = to_follow {
                let top = ui.cursor().min + vec2(0.0, (*place as f32 - rows.start as f32) * ROW_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
            }
            for &key in &self.steps[rows] {
                if !row(ui, editor, overlay, key) {
                    continue;
                }
                if ui.input(|input| input.modifiers.shift || input.modifiers.command) {
                    editor.toggle_selected(key);
                } else {
                    editor.jump_to(key);
                }
            }
        });
        if to_follow.is_some() || selected.is_none() {
            self.followed = selected;
        }
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, editor: &Editor, overlay: &Overlay, key: Key) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let (Some(node), colours) = (editor.diagram.node(key), colours(ui)) else { return false };
    widgets::set_accessible_name(&response, Role::ListItem, || tr!(ui, "outline-go-to", node = node.name));
    let is_selected = editor.selection.contains(&key) || editor.selected_node().is_some_and(|it| it.key == key);
    let wash = match (overlay.highlights.is_current(node), is_selected, response.hovered()) {
        (true, ..) => colours.live_wash,
        (_, true, _) => colours.accent_wash,
        (.., true) => colours.hover,
        _ => Color32::TRANSPARENT,
    };
    ui.painter().rect_filled(rect, theme::RADIUS, wash);
    let dot = rect.left_center() + vec2(if node.frame.is_some() { 26.0 } else { 12.0 }, 0.0);
    match &node.look {
        Look::Card(heading) => ui.painter().circle_filled(dot, 4.0, colours.of_heading(heading).0),
        Look::Detail if node.shape == Shape::Card => ui.painter().circle_filled(dot, 4.0, colours.wire),
        _ => ui.painter().circle_stroke(dot, 3.5, (1.3, colours.strong_border)),
    };
    let mut room = rect.with_min_x(dot.x + 11.0).with_max_x(rect.right() - 8.0);
    if let Some(severity) = overlay.worst_problem(node) {
        widgets::paint_badge(ui.painter(), room.right_center() - vec2(8.0, 0.0), 6.5, severity);
        room.max.x -= 20.0;
    }
    widgets::paint_line(ui, room, Align::Min, RichText::new(format!("{:.100}", node.name)).size(13.0));
    let who = if let Look::Card(heading) = &node.look { heading.subtitle.as_str() } else { "" };
    response.on_hover_ui(|ui| _ = ui.label(format!("{:.400}\n{who}", node.name).trim())).clicked()
}

fn is_listed(node: &Node) -> bool {
    matches!(node.shape, Shape::Card | Shape::Pill) && ![Key::START, Key::ANYWHERE].contains(&node.key)
}

/// Each node comes after all that lead to it, and a branch is followed to its end before the next one.
fn in_flow_order(diagram: &Diagram) -> Vec<Key> {
    let (mut waiting, mut targets) = (vec![0_usize; diagram.nodes.len()], vec![Vec::new(); diagram.nodes.len()]);
    for edge in diagram.edges.iter().filter(|edge| !edge.is_back && !edge.is_on_demand) {
        waiting[edge.to] += 1;
        targets[edge.from].push(edge.to);
    }
    let is_root = |node: &usize| waiting[*node] == 0 && diagram.nodes[*node].frame.is_none();
    let (mut ready, mut order): (Vec<usize>, _) = ((0..waiting.len()).rev().filter(is_root).collect(), Vec::new());
    while let Some(node) = ready.pop() {
        order.push(node);
        order.extend(diagram.members(node));
        for &target in targets[node].iter().rev() {
            waiting[target] -= 1;
            if waiting[target] == 0 && diagram.nodes[target].frame.is_none() {
                ready.push(target);
            }
        }
    }
    // A ring of wires that are all taken for forward ones would otherwise be left out.
    order.extend((0..waiting.len()).filter(|node| waiting[*node] > 0));
    order.into_iter().map(|node| &diagram.nodes[node]).filter(|node| is_listed(node)).map(|node| node.key).collect()
}
