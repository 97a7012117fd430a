//! What clicks, scrolling and the start of a drag mean, on each part of the diagram.

use eframe::egui::{self, CursorIcon, Id, PointerButton, Popup, Response, Role, Sense, Ui, Vec2, vec2};

use super::drag::{self, Drag};
use super::overlay::{Overlay, Pointed};
use super::pluses::{self, Plus};
use super::view::{DETAIL_ZOOM, SPECK_ZOOM};
use super::{Canvas, Tools, menu, screen_reader};
use crate::app::widgets;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::{HasLanguage, tr};
use crate::diagram::{Look, Node, Shape, WirePart};
use crate::editor::{Command, Editor, Mode, Tab, Tool};
use crate::machine::OpenEvent;
use crate::notation::gestures::{NewNode, WireEnd};

/// How far around a node the pointer still shows its +.
const HANDLE_REACH: i32 = 28;
const MAX_FINDINGS_IN_TOOLTIP: usize = 6;
/// Without the focus: the arrow keys move through the diagram, so Tab stops only at the simulator's buttons.
const POINTER_ONLY: Sense = Sense::CLICK.union(Sense::DRAG);

/// One frame's handling of the pointer.
pub struct Pointer<'a> {
    pub ui: &'a Ui,
    pub canvas: &'a mut Canvas,
    pub editor: &'a mut Editor,
    pub overlay: &'a Overlay,
    pub commands: &'a mut Vec<Command>,
    pub tools: &'a Tools,
    pub pointed: Pointed,
}

impl Pointer<'_> {
    pub fn interact(mut self, background: &Response) -> Pointed {
        let is_over = self.ui.rect_contains_pointer(background.rect);
        if is_over {
            self.scroll();
        }
        self.background(background);
        if self.editor.view.tool.is_none() {
            self.nodes(is_over);
        }
        let pluses = pluses::find(self.editor, &self.canvas.view);
        for plus in &pluses {
            self.plus(plus);
        }
        Pointed { pluses, ..self.pointed }
    }

    /// A wheel or two fingers pan, and with Ctrl or a pinch they zoom.
    fn scroll(&mut self) {
        let (view, Some(position)) = (&mut self.canvas.view, self.ui.pointer_hover_pos()) else { return };
        let (zoom, pan) = self.ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
        if zoom != 1.0 {
            view.zoom_around(position, view.zoom() * zoom);
        }
        view.pan_by(pan);
    }

    /// The empty canvas, and the wires on it.
    fn background(&mut self, response: &Response) {
        let (ui, view, is_designing) = (self.ui, &self.canvas.view, self.editor.mode == Mode::Design);
        let tool = self.editor.view.tool;
        if response.drag_started() || !is_designing {
            self.editor.view.tool = None;
        }
        let position =
            if response.drag_started() { ui.input(|input| input.pointer.press_origin()) } else { response.hover_pos() };
        let Some(position) = position else { return self.menu(response) };
        let (diagram, point) = (&self.editor.diagram, view.to_diagram(position));
        let hits_wires = is_designing && tool.is_none() && self.canvas.drag.is_none() && view.zoom() >= SPECK_ZOOM;
        let wire = if hits_wires { diagram.wire_at(point, |length| view.units(length)) } else { None };
        self.pointed.part = wire.map(|(edge, _)| diagram.key_of(&diagram.edges[edge]));
        if let Some(label) =
            wire.and_then(|(edge, _)| diagram.edges[edge].label.as_ref()).filter(|it| it.text != it.name)
        {
            response.clone().on_hover_text_at_pointer(format!("{:.400}", label.name));
        }
        match wire {
            Some((_, WirePart::Line)) if self.editor.is_overview() => ui.set_cursor_icon(CursorIcon::PointingHand),
            Some((_, WirePart::Bend(_) | WirePart::Line)) => ui.set_cursor_icon(CursorIcon::Move),
            _ if tool.is_some() || wire.is_some() => ui.set_cursor_icon(CursorIcon::Crosshair),
            _ => {}
        }
        if response.drag_started() {
            let drag = match (tool, wire) {
                _ if !response.dragged_by(PointerButton::Primary) => Drag::Pan(position),
                (Some(Tool::MakeSpace), _) => Drag::Space { grabbed: point, pushed: None },
                (Some(Tool::SelectArea), _) => Drag::Select { corner: point, already_selected: Vec::new() },
                _ if ui.input(|input| input.modifiers.shift) => {
                    Drag::Select { corner: point, already_selected: self.editor.selection.clone() }
                }
                (None, Some((edge, part))) => self.grab_wire(edge, part, point),
                (None, None) => Drag::Pan(position),
            };
            self.canvas.drag = Some(drag);
        } else if response.clicked() || response.secondary_clicked() {
            self.editor.selection = self.pointed.part.into_iter().collect();
            (self.canvas.menu_at, self.editor.view.chooser, self.editor.view.tool) = (point, None, None);
            if response.double_clicked() && is_designing {
                self.double_click_background(wire, point);
            }
        }
        self.menu(response);
    }

    fn grab_wire(&mut self, edge: usize, part: WirePart, point: Point) -> Drag {
        let edge = &self.editor.diagram.edges[edge];
        let wire = self.editor.diagram.key_of(edge);
        let (bends, index) = match part {
            WirePart::Arrowhead => return Drag::wire(WireEnd::Pin(wire), point, false),
            _ if self.editor.is_overview() => return Drag::wire(WireEnd::Pin(wire), point, false),
            WirePart::Bend(index) => (edge.bends.clone(), index),
            WirePart::Line => edge.bends_with(point),
        };
        self.editor.selection = vec![wire];
        Drag::Bend { wire, bends, index }
    }

    fn double_click_background(&mut self, wire: Option<(usize, WirePart)>, point: Point) {
        match wire {
            Some((edge, WirePart::Bend(index))) => {
                let mut bends = self.editor.diagram.edges[edge].bends.clone();
                bends.remove(index);
                self.editor.bend(edge, bends, None);
            }
            Some(_) => self.commands.push(Command::Append),
            // The new node is centred on the pointer.
            None => self.editor.add_node(NewNode::Step, Some(point - Point::new(52, 0)), None),
        }
    }

    fn menu(&mut self, response: &Response) {
        response.context_menu(|ui| menu::show(ui, self.editor, self.commands, self.tools, self.canvas.menu_at));
    }

    fn control(&self, rect: egui::Rect, id: Id, sense: Sense, role: Role, name: impl Fn() -> String) -> Response {
        let response = self.ui.interact(rect, id, sense);
        widgets::set_accessible_name(&response, role, name);
        response
    }

    /// A small square that is large enough to hit at any zoom.
    fn spot(&self, centre: Point) -> egui::Rect {
        let view = &self.canvas.view;
        egui::Rect::from_center_size(view.to_screen(centre), Vec2::splat((18.0 * view.zoom()).max(12.0)))
    }

    /// Makes a control of each node in view, and of its parts.
    fn nodes(&mut self, is_over: bool) {
        let (view, diagram) = (&self.canvas.view, &self.editor.diagram);
        let is_detailed = view.zoom() >= DETAIL_ZOOM;
        // While a button is down it is the position of the press that counts, or a quick drag would leave the + behind.
        let position = self.ui.input(|input| input.pointer.press_origin().or(input.pointer.hover_pos()));
        let at = position.filter(|_| is_over).map(|position| view.to_diagram(position));
        // Far out there are too many nodes to make each a control, and only those under the pointer matter.
        let area =
            if is_detailed { Some(view.visible()) } else { at.map(|at| Rect::at(at, 0, 0).grown(view.units(2.0))) };
        let Some(area) = area else { return };
        // Copies, since a click may edit the diagram.
        let shown: Vec<Node> = diagram.nodes_in(area).cloned().collect();
        for node in &shown {
            self.node(node, is_detailed);
        }
        if !is_detailed || self.editor.mode != Mode::Design {
            return;
        }
        let is_overview = self.editor.is_overview();
        let with_handles = shown.iter().filter(|node| match node.shape {
            Shape::Note => false,
            _ if node.is_frame() || node.frame.is_some() => false,
            Shape::Dot | Shape::Join if is_overview => false,
            Shape::Dot | Shape::Join => node.pins.is_empty(),
            Shape::Card | Shape::Pill | Shape::Split => true,
        });
        let near = with_handles.clone().find(|node| at.is_some_and(|at| node.rect.grown(HANDLE_REACH).contains(at)));
        let selected = with_handles.clone().find(|node| !is_overview && self.editor.selection == [node.key]);
        // A start with no action has no pin, so its + is the only way on.
        if let Some(node) = near.or(selected).or(with_handles.clone().find(|node| node.shape == Shape::Dot)) {
            self.handle(node);
        }
        for node in &shown {
            if !is_overview {
                self.pins(node);
            } else if node.is_frame() && self.overlay.adds_signers {
                self.add_signer(node);
            }
        }
    }

    fn node(&mut self, node: &Node, is_detailed: bool) {
        let (ui, overlay, id) = (self.ui, self.overlay, Id::unique(node.key));
        let rect = self.canvas.view.rect(node.rect).expand2(if node.is_bar() && node.look == Look::Detail {
            vec2(8.0, 2.0)
        } else {
            Vec2::ZERO
        });
        let name = || match overlay.highlights.run.caption(node.key, node.look != Look::Detail) {
            Some(status) => tr!(ui, "speech-current", node = screen_reader::node(ui, node), standing = status),
            None => screen_reader::node(ui, node),
        };
        let sense = |button: Option<&OpenEvent>| button.map_or(POINTER_ONLY, |_| Sense::click_and_drag());
        let button = overlay.highlights.dot_button(node);
        let mut response = self.control(rect, id, sense(button), Role::Group, name);
        if let Some((_, awaited)) = overlay.join_of(node) {
            response = response.on_hover_text(ui.language().words(awaited));
        } else if node.name != node.title || hides_description(node) {
            response = response.on_hover_text(format!("{:.400}\n{:.2000}", node.name, node.description).trim());
        }
        self.part(node, node.key, response, button);
        if !is_detailed {
            return;
        }
        for (index, row) in node.rows.iter().enumerate() {
            let (rect, button) = (self.canvas.view.rect(node.row_rect(index)), overlay.highlights.button(node, row));
            if !overlay.highlights.shows_row(node, row) {
                continue;
            }
            let name = || screen_reader::row(ui, node, &row.name);
            // The chips that tell facts all have the key of their node.
            let id = if row.is_fact() { id.with(index) } else { id.with(row.key) };
            let mut response = self.control(rect, id, sense(button), Role::Button, name);
            if button.is_none() && (row.label != row.name || row.restriction.is_some()) {
                let condition = row.restriction.as_ref().map(|it| format!("{it:.400}"));
                let condition = condition.map(|it| format!("\n{}", tr!(ui, "tip-available-if", condition = it)));
                response = response.on_hover_text(format!("{:.400}{}", row.name, condition.unwrap_or_default()));
            }
            self.part(node, row.key, response, button);
        }
        if overlay.worst_problem(node).is_some() {
            self.badge(node);
        }
    }

    fn badge(&mut self, node: &Node) {
        let (id, name) = (Id::unique(node.key).with("badge"), || tr!(self.ui, "speech-problems", node = node.name));
        let findings = || self.editor.findings().iter().filter(|finding| node.shows(finding.key));
        let tooltip = |ui: &mut Ui| {
            for finding in findings().take(MAX_FINDINGS_IN_TOOLTIP) {
                ui.label(ui.language().words(&finding.message));
            }
        };
        let response = self.control(self.spot(node.badge_point()), id, Sense::CLICK, Role::Button, name);
        if response.on_hover_ui(tooltip).clicked() {
            self.editor.selection = findings().take(1).map(|finding| finding.key).collect();
            self.editor.view.show_tab(Tab::Problems);
        }
    }

    /// A node, or one of its rows.
    fn part(&mut self, node: &Node, key: Key, mut response: Response, button: Option<&OpenEvent>) {
        let (canvas, editor) = (&mut *self.canvas, &mut *self.editor);
        if response.hovered() || response.has_focus() {
            self.pointed.part = Some(key);
        }
        if let Some(button) = button {
            let [name, reason] = [&button.name, &button.reason].map(|text| self.ui.language().words(text));
            response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(format!("{name}\n{reason}"));
        }
        let adds = self.ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let origin = self.ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started());
        match (origin, button) {
            (Some(origin), _) if editor.mode == Mode::Simulate || !response.dragged_by(PointerButton::Primary) => {
                canvas.drag = Some(Drag::Pan(origin))
            }
            (Some(origin), _) => {
                if !editor.selection.contains(&node.key) {
                    editor.selection = vec![node.key];
                }
                canvas.drag =
                    Some(Drag::nodes(editor, node.key, canvas.view.to_diagram(origin)).unwrap_or(Drag::Pan(origin)));
            }
            _ if let Some(chooser) = editor.view.chooser.take_if(|_| response.clicked()) => {
                chooser.choose(editor, node.key)
            }
            (_, Some(button)) if response.clicked() => editor.simulate().take(button.id),
            // Chips cover much of a card, and it is steps that are edited together.
            _ if response.clicked() && adds => {
                editor.toggle_selected(if editor.is_overview() { node.key } else { key })
            }
            _ if response.clicked() || (response.secondary_clicked() && !editor.selection.contains(&key)) => {
                editor.selection = vec![if editor.mode == Mode::Design { key } else { node.key }];
                if response.double_clicked() {
                    let footer = canvas.view.rect(node.footer_rect());
                    let has_footer = node.shape == Shape::Card && !node.footer.is_empty();
                    let is_on_footer = has_footer && response.hover_pos().is_some_and(|at| at.y > footer.top());
                    let edit_footer = if node.description.is_empty() { Command::SetOwner } else { Command::Describe };
                    self.commands.push(if is_on_footer { edit_footer } else { Command::Rename });
                }
            }
            _ => {}
        }
        self.menu(&response);
    }

    fn handle(&mut self, node: &Node) {
        let (point, kind) = (
            drag::handle_point(&self.editor.diagram, node),
            if node.is_bar() { "branch" } else { self.tools.row_kind },
        );
        let name = || tr!(self.ui, "speech-handle", kind = kind, node = node.name);
        let response =
            self.control(self.spot(point), Id::unique(node.key).with("new"), POINTER_ONLY, Role::Button, name);
        let tooltip = |ui: &mut Ui| _ = ui.label(tr!(ui, "tip-handle", kind = kind));
        let response = response.on_hover_cursor(CursorIcon::Crosshair).on_hover_ui(tooltip);
        self.pointed.handle = Some(point).filter(|_| self.canvas.drag.is_none() && !self.editor.view.is_typing());
        if response.drag_started() {
            self.canvas.drag = Some(Drag::wire(WireEnd::Node(node.key), point, true));
        } else if response.clicked() && node.is_bar() {
            self.editor.add_result(node.key);
        } else if response.clicked() {
            self.editor.selection = vec![node.key];
            self.commands.push(Command::AddAction);
        }
    }

    /// A click selects its wire and offers what can be inserted, and a drag leads the wire elsewhere.
    fn plus(&mut self, plus: &Plus) {
        let (ui, diagram, key) = (self.ui, &self.editor.diagram, plus.from.key());
        let response =
            self.control(self.spot(plus.at), plus.id(diagram), POINTER_ONLY, Role::Button, || plus.name(ui, diagram));
        if response.hovered() {
            self.pointed.part = Some(key);
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        if response.drag_started_by(PointerButton::Primary) {
            self.canvas.drag = Some(Drag::wire(plus.from, plus.at, plus.edge.is_none()));
        } else if response.clicked() {
            (self.editor.selection, self.editor.view.chooser) = (vec![key], None);
        }
        // The keys that the menu names work while it is open, and it closes when one has selected something else.
        if self.editor.selection == [key] {
            let menu = Popup::menu(&response).gap(4.0).show(|ui| pluses::menu(ui, self.editor, self.commands));
            self.pointed.has_menu |= menu.is_some();
        }
    }

    fn add_signer(&mut self, frame: &Node) {
        let (rect, id) = (self.canvas.view.rect(frame.add_member_rect()), Id::unique(frame.key).with("signer"));
        let response =
            self.control(rect, id, Sense::CLICK, Role::Button, || tr!(self.ui, "speech-add-signer", node = frame.name));
        if response.hovered() {
            self.pointed.add_signer = Some(frame.key);
        }
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            self.editor.selection = vec![frame.key];
            self.commands.push(Command::AddSigner);
        }
    }

    fn pins(&mut self, node: &Node) {
        for (index, pin) in node.pins.iter().enumerate() {
            // On a dot or a bar the pin keeps to the outside, so that the node itself can still be grabbed.
            let point = node.pin_point(pin);
            let spot = self.spot(Point::new(point.x + if node.shape == Shape::Card { 0 } else { 6 }, point.y));
            let name = || tr!(self.ui, "speech-pin", number = index + 1, node = node.name);
            let response =
                self.control(spot, Id::unique(node.key).with(("pin", pin.key)), POINTER_ONLY, Role::Button, name);
            if response.hovered() {
                self.pointed.part = Some(pin.key);
                self.ui.set_cursor_icon(CursorIcon::Crosshair);
            }
            if response.drag_started() {
                self.canvas.drag = Some(Drag::wire(WireEnd::Pin(pin.key), point, true));
            } else if response.clicked() {
                self.editor.selection = vec![pin.key];
            }
        }
    }
}

fn hides_description(node: &Node) -> bool {
    node.footer.iter().any(|line| line.ends_with('…')) || (node.footer.is_empty() && !node.description.is_empty())
}
