//! What clicks, scrolling and the start of a drag mean, on each part of the diagram.

use eframe::egui::{self, CursorIcon, Id, PointerButton, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::drag::Drag;
use super::overlay::{ActionButton, Overlay};
use super::view::View;
use super::wires::{self, Grip};
use super::{DETAIL_ZOOM, Gesture, Tool, menu, nodes, speech};
use crate::app::command::Command;
use crate::editor::{Editor, Mode, NewNode, WireEnd};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::diagram::{Node, Shape};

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

/// A wheel or two fingers pan, and with Ctrl or a pinch they zoom.
pub fn scroll(ui: &Ui, background: &Response, view: &mut View) {
    if let Some(position) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(background.rect)) {
        let (zoom, pan) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
        if zoom != 1.0 {
            view.zoom_around(position, view.zoom() * zoom);
        }
        view.pan_by(pan);
    }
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
    if pointer.editor.canvas.tool.is_some() {
        return pointer.pointed;
    }
    let view = &pointer.editor.canvas.view;
    let (visible, is_detailed) = (view.visible(), view.zoom() >= DETAIL_ZOOM);
    // While a button is down it is the place of the press that counts, or a quick drag would leave the + behind.
    let at = ui
        .input(|input| input.pointer.press_origin().or(input.pointer.hover_pos()))
        .filter(|_| ui.rect_contains_pointer(background.rect))
        .map(|position| view.to_diagram(position));
    let is_near = |node: &Node| at.is_some_and(|at| node.rect.grown(NEAR).contains(at));
    // Far out there are too many nodes to make each a control, and only those under the pointer matter.
    let area = if is_detailed { Some(visible) } else { at.map(|at| Rect::at(at, 0, 0).grown(view.units(2.0))) };
    let diagram = &pointer.editor.diagram;
    let shown: Vec<Node> =
        area.into_iter().flat_map(|area| diagram.nodes_in(area)).map(|it| diagram.nodes[it].clone()).collect();
    shown.iter().for_each(|node| pointer.node(node, is_detailed));
    if is_detailed && pointer.editor.mode == Mode::Design {
        let takes_wires = |node: &&Node| match node.shape {
            Shape::Note => false,
            Shape::Dot | Shape::Join => node.pins.is_empty(),
            _ => true,
        };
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
        let is_designing = editor.mode == Mode::Design;
        let tool = editor.canvas.tool.take_if(|_| response.drag_started() || !is_designing).or(editor.canvas.tool);
        let position =
            if response.drag_started() { ui.input(|input| input.pointer.press_origin()) } else { response.hover_pos() };
        let Some(position) = position else { return self.menu(response) };
        let point = editor.canvas.view.to_diagram(position);
        let takes_wires = is_designing
            && tool.is_none()
            && editor.canvas.drag.is_none()
            && editor.canvas.view.zoom() >= super::SPECK_ZOOM;
        let grip = takes_wires.then(|| wires::at(&editor.diagram, &editor.canvas.view, point)).flatten();
        let wire = grip.map(|(edge, _)| editor.diagram.key_of(&editor.diagram.edges[edge]));
        self.pointed.hovered = wire;
        match grip {
            Some((_, Grip::Bend(_) | Grip::Line)) => ui.ctx().set_cursor_icon(CursorIcon::Move),
            _ if tool.is_some() || grip.is_some() => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
            _ => {}
        }
        if response.drag_started() {
            let drag = match (tool, grip.zip(wire)) {
                _ if !response.dragged_by(PointerButton::Primary) => Drag::Pan(position),
                (Some(Tool::MakeSpace), _) => Drag::Space { grabbed: point, pushed: None },
                (Some(Tool::SelectArea), _) => Drag::Select { corner: point, before: Vec::new() },
                _ if ui.input(|input| input.modifiers.shift) => {
                    Drag::Select { corner: point, before: editor.selection.clone() }
                }
                (_, Some(((_, Grip::Tip), wire))) => Drag::wiring(WireEnd::Pin(wire), point, false),
                (_, Some(((edge, grip), wire))) => {
                    let edge = &editor.diagram.edges[edge];
                    let (bends, place) = if let Grip::Bend(place) = grip {
                        (edge.bends.clone(), place)
                    } else {
                        wires::with_bend(edge, point)
                    };
                    editor.selection = vec![wire];
                    Drag::Bend { wire, bends, place }
                }
                (None, None) => Drag::Pan(position),
            };
            editor.canvas.drag = Some(drag);
        } else if response.clicked() || response.secondary_clicked() {
            editor.selection = wire.into_iter().collect();
            (editor.canvas.menu_at, editor.canvas.chooser, editor.canvas.tool) = (point, None, None);
            match grip {
                _ if !response.double_clicked() || !is_designing => {}
                Some((edge, Grip::Bend(place))) => {
                    let mut bends = editor.diagram.edges[edge].bends.clone();
                    bends.remove(place);
                    editor.bend(edge, bends, None);
                }
                Some(_) => self.commands.push(Command::Canvas(Gesture::Append)),
                None => editor.add_node(NewNode::Step, Some(Point::new(point.x - 52, point.y)), None),
            }
        }
        self.menu(response);
    }

    fn menu(&mut self, response: &Response) {
        response.context_menu(|ui| menu::show(ui, self.editor, self.commands));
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
        let name = || match standing {
            Some(standing) => tr!(ui, "speech-current", node = speech::node(node), standing = standing),
            None => speech::node(node),
        };
        // The arrow keys travel the diagram, so Tab stops only at what can be pressed.
        let sense =
            |button: Option<&ActionButton>| button.map_or(Sense::CLICK | Sense::DRAG, |_| Sense::click_and_drag());
        let start = self.overlay.start_button().filter(|_| node.shape == Shape::Dot);
        let mut response = self.control(rect, id, sense(start), Role::Group, name);
        let waiting = self.overlay.joins.get(&node.key).map(|(_, waiting)| waiting);
        let is_shortened = node.name != node.title || node.footer.iter().any(|line| line.ends_with('…'));
        if let Some(waiting) = waiting {
            response = response.on_hover_text(waiting);
        } else if is_shortened {
            response = response.on_hover_text(format!("{:.400}\n{:.2000}", node.name, node.description).trim());
        }
        self.part(node, node.key, response, start);

        for (row, rect) in node.rows.iter().zip(rows) {
            let button = self.overlay.buttons.get(&(node.key, row.key));
            let mut response =
                self.control(rect, id.with(row.key), sense(button), Role::Button, || speech::row(node, &row.name));
            if button.is_none() && (row.label != row.name || row.restriction.is_some()) {
                let when = row
                    .restriction
                    .as_ref()
                    .map(|it| format!("\n{}", tr!(ui, "tip-available-if", condition = format!("{it:.400}"))));
                response = response.on_hover_text(format!("{:.400}{}", row.name, when.unwrap_or_default()));
            }
            self.part(node, row.key, response, button);
        }
        if is_detailed && self.overlay.worst_of(node).is_some() {
            let findings = self.editor.findings().iter().filter(|finding| node.shows(finding.key));
            let response =
                self.control(self.spot(nodes::badge(node)), id.with("badge"), Sense::CLICK, Role::Button, || {
                    tr!(ui, "speech-problems", node = node.name)
                });
            let first = findings.clone().next().map(|finding| finding.key);
            if response
                .on_hover_ui(|ui| findings.take(6).for_each(|finding| _ = ui.label(finding.message.title())))
                .clicked()
            {
                self.editor.selection = first.into_iter().collect();
                self.editor.show_tab(crate::app::panels::Tab::Problems);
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
            _ if response.clicked() && editor.canvas.chooser.is_some() => {
                editor.canvas.chooser.take().into_iter().for_each(|chooser| chooser.choose(editor, node.key))
            }
            (_, Some(button)) if response.clicked() => editor.simulate().take(button.id),
            _ if response.clicked() && adds => match editor.selection.iter().position(|selected| *selected == key) {
                Some(place) => _ = editor.selection.remove(place),
                None => editor.selection.push(key),
            },
            _ if response.clicked() || (response.secondary_clicked() && !editor.selection.contains(&key)) => {
                editor.selection = vec![if editor.mode == Mode::Design { key } else { node.key }];
                let footer = editor.canvas.view.rect(node.footer_rect());
                let is_on_footer =
                    node.shape == Shape::Card && response.hover_pos().is_some_and(|at| at.y > footer.top());
                let text = if node.description.is_empty() { Gesture::SetOwner } else { Gesture::Describe };
                let edit =
                    if is_on_footer && !node.footer.is_empty() { Command::Canvas(text) } else { Command::Rename };
                self.commands.extend(response.double_clicked().then_some(edit));
            }
            _ => {}
        }
        self.menu(&response);
    }

    fn handle(&mut self, node: &Node) {
        let kind = match node.is_bar() {
            true => "branch",
            false if self.editor.is_saga() => "handler",
            false => "action",
        };
        let point = nodes::handle(node);
        let response = self.control(
            self.spot(point),
            Id::unique(node.key).with("new"),
            Sense::CLICK | Sense::DRAG,
            Role::Button,
            || tr!(ui, "speech-handle", kind = kind, node = node.name),
        );
        let response = response
            .on_hover_cursor(CursorIcon::Crosshair)
            .on_hover_ui(|ui| _ = ui.label(tr!(ui, "tip-handle", kind = kind)));
        self.pointed.offering =
            Some(node.key).filter(|_| self.editor.canvas.drag.is_none() && !self.editor.canvas.is_typing());
        if response.drag_started() {
            self.editor.canvas.drag = Some(Drag::wiring(WireEnd::Node(node.key), point, true));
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
                || tr!(ui, "speech-pin", number = place + 1, node = node.name),
            );
            if response.hovered() {
                self.pointed.hovered = Some(pin.key);
                self.ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            }
            if response.drag_started() {
                self.editor.canvas.drag = Some(Drag::wiring(WireEnd::Pin(pin.key), point, true));
            } else if response.clicked() {
                self.editor.selection = vec![pin.key];
            }
        }
    }
}
