//! The node editor: the diagram, what is shown on top of it, and the gestures on it.

mod chooser;
mod controls;
mod distant;
mod drag;
mod gesture;
mod icons;
mod keys;
mod menu;
mod minimap;
mod nodes;
mod overlay;
mod pad;
mod pointer;
mod speech;
mod travel;
mod typing;
mod view;
mod wires;

use eframe::egui::{Align2, FocusDirection, FontId, Painter, Pos2, Sense, Ui, pos2};
use rustc_hash::FxHashSet;

use self::chooser::Chooser;
use self::drag::Drag;
pub use self::gesture::{Gesture, hints};
pub use self::keys::take_keys;
pub use self::overlay::{ActionButton, Overlay, Readiness};
use self::travel::Trail;
pub use self::typing::Typing;
use self::view::View;
pub use self::wires::wire;
use super::command::Command;
use crate::editor::Editor;
use crate::app::theme::colours;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::diagram::Diagram;

/// Below this zoom nodes are plain boxes, with no text and no pins.
const DETAIL_ZOOM: f32 = 0.35;
/// Below this one they are specks, all in one mesh.
const SPECK_ZOOM: f32 = 0.1;
const GRID_PITCH: f32 = 24.0;

#[derive(Default)]
pub struct Canvas {
    pub view: View,
    pub typing: Option<Typing>,
    pub trail: Trail,
    /// These two wait until the diagram has caught up with the document.
    pub to_reveal: Option<Key>,
    pub wants_fit: bool,
    chooser: Option<Chooser>,
    drag: Option<Drag>,
    tool: Option<Tool>,
    /// Where the context menu was opened.
    menu_at: Point,
    hides_minimap: bool,
    /// No control had the focus when the last frame ended, so keys are the canvas's.
    has_keys: bool,
    yields_focus: bool,
}

/// What the next drag does, in place of panning or moving.
#[derive(Clone, Copy, PartialEq)]
enum Tool {
    SelectArea,
    MakeSpace,
}

impl Canvas {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some() || self.chooser.is_some()
    }

    fn toggle(&mut self, tool: Tool) {
        self.tool = (self.tool != Some(tool)).then_some(tool);
    }

    /// Gives the focus to the next control that is shown, if the user has asked for the inspector.
    pub fn yield_focus(&mut self, ui: &Ui) {
        if std::mem::take(&mut self.yields_focus) {
            ui.memory_mut(|memory| {
                memory.stop_text_input();
                memory.move_focus(FocusDirection::Next);
            });
        }
    }
}

/// What painting needs.
struct Scene<'a> {
    painter: &'a Painter,
    view: &'a View,
    diagram: &'a Diagram,
    overlay: &'a Overlay,
    selection: FxHashSet<Key>,
    /// The indexes of the nodes in sight.
    shown: &'a [usize],
    /// The node, row, pin or wire under the pointer.
    hovered: Option<Key>,
    /// The node whose + is showing.
    offering: Option<Key>,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    controls::mended_note(ui, editor, commands);
    let (background, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    ui.set_clip_rect(background.rect);
    painter.rect_filled(background.rect, 0, colours().canvas);
    if editor.diagram.nodes.is_empty() {
        let words = if editor.layout_worker.is_behind() { tr!(ui, "laying-out") } else { tr!(ui, "drawing-failed") };
        painter.text(
            background.rect.center(),
            Align2::CENTER_CENTER,
            words,
            FontId::proportional(15.0),
            colours().muted,
        );
        return;
    }
    aim_view(editor, background.rect);

    let overlay = Overlay::of(editor);
    pointer::scroll(ui, &background, &mut editor.canvas.view);
    let pointed = pointer::interact(ui, &background, editor, &overlay, commands);
    drag::follow(ui, editor);
    let scene = Scene {
        painter: &painter,
        view: &editor.canvas.view,
        diagram: &editor.diagram,
        overlay: &overlay,
        selection: editor.selection.iter().copied().collect(),
        shown: &editor.diagram.nodes_in(editor.canvas.view.visible()).collect::<Vec<_>>(),
        hovered: pointed.hovered,
        offering: pointed.offering,
    };
    if scene.view.zoom() < SPECK_ZOOM {
        distant::paint(&scene);
    } else {
        paint_grid(&scene);
        wires::paint(&scene);
        nodes::paint(&scene);
    }
    super::compare::paint(&painter, editor);
    drag::paint(ui, &scene, editor);
    chooser::paint(&scene, editor);
    minimap::show(ui, editor, &overlay);
    pad::show(ui, editor, commands);
    controls::show(ui, background.rect, editor, commands);
    typing::show(ui, editor);
    chooser::show(ui, editor);
    speech::announce_selection(ui, editor);
    editor.canvas.has_keys =
        ui.memory(|memory| memory.focused().is_none()) && !eframe::egui::Popup::is_any_open(ui.ctx());
}

/// Brings into view whatever has asked for that.
fn aim_view(editor: &mut Editor, area: eframe::egui::Rect) {
    let Editor { canvas, diagram, .. } = editor;
    let has_shrunk = area.height() < canvas.view.area().height();
    canvas.view.fill(area, diagram);
    let played = editor.session.as_mut().and_then(|session| session.player().to_reveal.take());
    let selected = editor.selection.first().copied().filter(|_| has_shrunk);
    canvas.to_reveal = played.or(canvas.to_reveal).or(selected);
    if editor.layout_worker.is_behind() {
        return;
    }
    let shows_all = canvas.view.zoom() >= DETAIL_ZOOM && area.contains_rect(canvas.view.rect(diagram.extent));
    if let Some(node) = canvas.to_reveal.take().filter(|_| !shows_all).and_then(|key| diagram.node_showing(key)) {
        canvas.view.reveal(node.bounds());
    }
    if std::mem::take(&mut canvas.wants_fit) {
        canvas.view.fit(diagram);
    }
}

fn paint_grid(Scene { painter, view, .. }: &Scene<'_>) {
    let area = view.area();
    let pitch = GRID_PITCH * view.zoom() * if view.zoom() < 0.8 { 2.0 } else { 1.0 };
    if view.zoom() < DETAIL_ZOOM {
        return;
    }
    let origin: Pos2 = view.to_screen(Point::default());
    let along = |from: f32, to: f32, origin: f32| {
        std::iter::successors(Some(from + (origin - from).rem_euclid(pitch)), |at| Some(at + pitch))
            .take_while(move |at| *at < to)
    };
    let (mut dots, colour) = (eframe::egui::Mesh::default(), colours().grid);
    for x in along(area.left(), area.right(), origin.x) {
        for y in along(area.top(), area.bottom(), origin.y) {
            dots.add_colored_rect(
                eframe::egui::Rect::from_center_size(pos2(x.round(), y.round()), [1.6, 1.6].into()),
                colour,
            );
        }
    }
    painter.add(dots);
}
