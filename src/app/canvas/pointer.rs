//! What clicks, scrolling and the start of a drag mean, on each part of the diagram.

use eframe::egui::{self, CursorIcon, Id, PointerButton, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::drag::Drag;
use super::overlay::{ActionButton, Overlay};
use super::{DETAIL_ZOOM, controls, nodes, wires};
use crate::app::command::Command;
use crate::app::editor::{Editor, Mode, NewNode, WireEnd};
use crate::diagram::{Node, Shape};
use crate::geometry::Point;
use crate::key::Key;

/// How far around a node the pointer still shows its +.
const NEAR: i32 = 28;

#[derive(Default)]
pub struct Pointed {
    pub hovered: Option<Key>,
    pub offering: Option<Key>,
}

/// One frame's handling of the pointer.
struct Pointer<'a> {
    ui: &'a Ui,
    editor: &'a mut Editor,
    overlay: &'a Overlay,
    commands: &'a mut Vec<Command>,
    pointed: Pointed,
}

pub fn interact(
    ui: &Ui,
    background: &Response,
    editor: &mut Editor,
    overlay: &Overlay,
    commands: &mut Vec<Command>,
) -> Pointed {
    let mut pointer = Pointer { ui, editor, overlay, commands, pointed: Pointed::default() };
    pointer.background(background);
    let view = &pointer.editor.canvas.view;
    let (visible, is_detailed) = (view.visible(), view.zoom() >= DETAIL_ZOOM);
    // While a button is down it is the place of the press that counts, or a quick drag would leave the + behind.
    let at = ui
        .input(|input| input.pointer.press_origin().or(input.pointer.hover_pos()))
        .filter(|_| ui.rect_contains_pointer(background.rect))
        .map(|position| view.to_diagram(position));
    let is_near =
        |node: &Node| at.is_some_and(|at| node.rect.grown(NEAR).overlaps(crate::geometry::Rect::at(at, 0, 0)));
    // Far out there are too many nodes to make each a control, and only the one under the pointer matters.
    let shown: Vec<Node> = pointer
        .editor
        .diagram
        .nodes
        .iter()
        .filter(|node| if is_detailed { node.rect.overlaps(visible) } else { is_near(node) })
        .cloned()
        .collect();
    shown.iter().for_each(|node| pointer.node(node, is_detailed));
    if is_detailed && pointer.editor.mode == Mode::Design {
        let takes_wires = |node: &&Node| node.pins.is_empty() || !matches!(node.shape, Shape::Dot | Shape::Join);
        let offering = shown
            .iter()
            .filter(takes_wires)
            .find(|node| is_near(node))
            .or(shown.iter().filter(takes_wires).find(|node| pointer.editor.selection == [node.key]));
        // A start with no action has no pin, so its + is the only way on.
        let offering = offering.or(shown.iter().find(|node| node.shape == Shape::Dot && node.pins.is_empty()));
        offering.into_iter().for_each(|node| pointer.handle(node));
        shown.iter().for_each(|node| pointer.pins(node));
    }
    pointer.pointed
}

impl Pointer<'_> {
    fn background(&mut self, response: &Response) {
        let (ui, editor) = (self.ui, &mut *self.editor);
        if let Some(position) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(response.rect)) {
            let view = &mut editor.canvas.view;
            view.zoom_around(position, view.zoom() * ui.input(|input| input.zoom_delta()));
            view.pan_by(ui.input(|input| input.smooth_scroll_delta));
        }
        let is_designing = editor.mode == Mode::Design;
        let position =
            if response.drag_started() { ui.input(|input| input.pointer.press_origin()) } else { response.hover_pos() };
        let Some(position) = position else { return self.menu(response) };
        let wire = wires::at(&editor.diagram, &editor.canvas.view, position).filter(|_| is_designing);
        let point = editor.canvas.view.to_diagram(position);
        self.pointed.hovered = wire.filter(|_| editor.canvas.drag.is_none());
        if response.drag_started() {
            editor.canvas.drag = Some(match wire {
                _ if !response.dragged_by(PointerButton::Primary) => Drag::Pan(position),
                _ if ui.input(|input| input.modifiers.shift) => Drag::Select(point),
                Some(outcome) => Drag::Wire { from: WireEnd::Pin(outcome), grabbed: point, creates: false },
                None => Drag::Pan(position),
            });
        } else if response.double_clicked() && is_designing && wire.is_none() {
            editor.add_node(NewNode::Step, Some(Point::new(point.x - 52, point.y)), None);
        } else if response.clicked() || response.secondary_clicked() {
            editor.selection = wire.into_iter().collect();
            editor.canvas.menu_at = point;
        }
        self.menu(response);
    }

    fn menu(&mut self, response: &Response) {
        response.context_menu(|ui| controls::context_menu(ui, self.editor, self.commands));
    }

    fn control(&self, rect: egui::Rect, id: Id, sense: Sense, role: Role, name: impl Fn() -> String) -> Response {
        let response = self.ui.interact(rect, id, sense);
        response.widget_info(|| WidgetInfo::labeled(role, true, name()));
        response
    }

    fn spot(&self, centre: Point) -> egui::Rect {
        let view = &self.editor.canvas.view;
        egui::Rect::from_center_size(view.to_screen(centre), Vec2::splat((18.0 * view.zoom()).max(12.0)))
    }

    fn node(&mut self, node: &Node, is_detailed: bool) {
        let (view, id) = (&self.editor.canvas.view, Id::unique(node.key));
        let rect = view.rect(node.rect).expand2(if node.is_bar() { vec2(8.0, 2.0) } else { Vec2::ZERO });
        let rows: Vec<egui::Rect> =
            (0..node.rows.len()).filter(|_| is_detailed).map(|index| view.rect(node.row_rect(index))).collect();
        let standing = self.overlay.current.get(&node.key);
        let name = || {
            format!(
                "{} ({}){}",
                node.name,
                node.id.replace(':', " "),
                standing.map(|standing| format!(", current: {standing}")).unwrap_or_default()
            )
        };
        let mut response = self.control(rect, id, Sense::click_and_drag(), Role::Group, name);
        let waiting = self.overlay.joins.get(&node.key).map(|(_, waiting)| waiting);
        if let Some(tip) = waiting.or(Some(&node.name).filter(|name| **name != node.title)) {
            response = response.on_hover_text(tip);
        }
        self.part(node, node.key, response, self.overlay.start_button().filter(|_| node.shape == Shape::Dot));

        for (row, rect) in node.rows.iter().zip(rows) {
            let button = self.overlay.buttons.get(&(node.key, row.key));
            let mut response = self.control(rect, id.with(row.key), Sense::click_and_drag(), Role::Button, || {
                format!("{} in {}", row.name, node.name)
            });
            if button.is_none() && (row.label != row.name || row.restriction.is_some()) {
                let when = row.restriction.as_ref().map(|restriction| format!("\nAvailable if {restriction:.400}"));
                response = response.on_hover_text(format!("{:.400}{}", row.name, when.unwrap_or_default()));
            }
            self.part(node, row.key, response, button);
        }
        if is_detailed && node.keys().any(|key| self.overlay.problems.contains_key(&key)) {
            let findings = self.editor.findings().iter().filter(|finding| node.shows(finding.key));
            let response =
                self.control(self.spot(nodes::badge(node)), id.with("badge"), Sense::CLICK, Role::Button, || {
                    format!("Problems of {}", node.name)
                });
            let first = findings.clone().next().map(|finding| finding.key);
            if response
                .on_hover_ui(|ui| findings.take(6).for_each(|finding| _ = ui.label(finding.message.title())))
                .clicked()
            {
                self.editor.selection = first.into_iter().collect();
                self.editor.tab = crate::app::panels::Tab::Problems;
            }
        }
    }

    /// A node, or one of its rows.
    fn part(&mut self, node: &Node, key: Key, mut response: Response, button: Option<&ActionButton>) {
        let editor = &mut *self.editor;
        if response.hovered() || response.has_focus() {
            self.pointed.hovered = Some(key);
        }
        if let Some(button) = button {
            response = response
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_text(format!("{}\n{}", button.name, button.reason));
        }
        let adds = self.ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let origin = self.ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started());
        match (origin, button) {
            (Some(origin), _) if editor.mode == Mode::Simulate || !response.dragged_by(PointerButton::Primary) => {
                editor.canvas.drag = Some(Drag::Pan(origin))
            }
            (Some(origin), _) => {
                if !editor.selection.contains(&node.key) {
                    editor.selection = vec![node.key];
                }
                editor.canvas.drag = Some(Drag::moving(editor, node.key, origin));
            }
            (_, Some(button)) if response.clicked() => editor.simulate().take(button.id),
            _ if response.clicked() && adds => match editor.selection.iter().position(|selected| *selected == key) {
                Some(place) => _ = editor.selection.remove(place),
                None => editor.selection.push(key),
            },
            _ if response.clicked() || (response.secondary_clicked() && !editor.selection.contains(&key)) => {
                editor.selection = vec![if editor.mode == Mode::Design { key } else { node.key }];
                self.commands.extend(response.double_clicked().then_some(Command::Rename));
            }
            _ => {}
        }
        self.menu(&response);
    }

    fn handle(&mut self, node: &Node) {
        let what = if node.is_bar() {
            "branch"
        } else if self.editor.document.saga().is_some() {
            "handler"
        } else {
            "action"
        };
        let point = nodes::handle(node);
        let response = self.control(
            self.spot(point),
            Id::unique(node.key).with("new"),
            Sense::click_and_drag(),
            Role::Button,
            || format!("New {what} from {}", node.name),
        );
        let response = response
            .on_hover_cursor(CursorIcon::Crosshair)
            .on_hover_text(format!("Drag to where a new {what} should lead"));
        self.pointed.offering =
            Some(node.key).filter(|_| self.editor.canvas.drag.is_none() && self.editor.canvas.renaming.is_none());
        if response.drag_started() {
            self.editor.canvas.drag = Some(Drag::Wire { from: WireEnd::Node(node.key), grabbed: point, creates: true });
        } else if response.clicked() && node.is_bar() {
            self.editor.add_outcome(node.key);
        } else if response.clicked() {
            self.editor.selection = vec![node.key];
            self.commands.push(Command::AddAction);
        }
    }

    fn pins(&mut self, node: &Node) {
        for (place, pin) in node.pins.iter().enumerate() {
            // On a dot or a bar the pin keeps to the outside, so that the node itself can still be grabbed.
            let point = node.pin_point(pin);
            let spot = self.spot(Point::new(point.x + if node.shape == Shape::Card { 0 } else { 6 }, point.y));
            let response = self.control(
                spot,
                Id::unique(node.key).with(("pin", pin.key)),
                Sense::CLICK | Sense::DRAG,
                Role::Button,
                || format!("Pin {} of {}", place + 1, node.name),
            );
            if response.hovered() {
                self.pointed.hovered = Some(pin.key);
                self.ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            }
            if response.drag_started() {
                self.editor.canvas.drag =
                    Some(Drag::Wire { from: WireEnd::Pin(pin.key), grabbed: point, creates: true });
            } else if response.clicked() {
                self.editor.selection = vec![pin.key];
            }
        }
    }
}
