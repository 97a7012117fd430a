//! The node editor: the diagram, what is shown on top of it, and the gestures on it.

mod controls;
mod drag;
mod nodes;
mod overlay;
mod pointer;
mod rename;
mod view;
mod wires;

use eframe::egui::{Painter, Pos2, Sense, Ui, pos2};

use self::drag::Drag;
pub use self::overlay::{ActionButton, Overlay, Readiness};
use self::view::View;
pub use self::wires::wire;
use super::command::Command;
use super::editor::Editor;
use crate::app::theme::colours;
use crate::diagram::Diagram;
use crate::geometry::Point;
use crate::key::Key;

/// Below this zoom nodes are plain boxes, with no text and no pins.
const DETAIL_ZOOM: f32 = 0.35;
const GRID_PITCH: f32 = 24.0;

#[derive(Default)]
pub struct Canvas {
    pub view: View,
    /// The step or action whose name is being typed.
    pub renaming: Option<Key>,
    drag: Option<Drag>,
    /// Where the context menu was opened.
    menu_at: Point,
}

/// What painting needs.
struct Scene<'a> {
    painter: &'a Painter,
    view: &'a View,
    diagram: &'a Diagram,
    overlay: &'a Overlay,
    selection: &'a [Key],
    /// The node, row, pin or wire under the pointer.
    hovered: Option<Key>,
    /// The node whose + is showing.
    offering: Option<Key>,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    controls::mended_note(ui, editor, commands);
    let (background, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    ui.set_clip_rect(background.rect);
    let has_shrunk = background.rect.height() < editor.canvas.view.area().height();
    editor.canvas.view.fill(background.rect, &editor.diagram);
    let selected = editor.selection.first().filter(|_| has_shrunk).and_then(|key| editor.diagram.node_showing(*key));
    selected.into_iter().for_each(|node| editor.canvas.view.reveal(node.bounds()));
    if let Some(key) = editor.session.as_mut().and_then(|session| session.player().to_reveal.take()) {
        editor.diagram.node_showing(key).into_iter().for_each(|node| editor.canvas.view.reveal(node.bounds()));
    }

    let overlay = Overlay::of(editor);
    let pointed = pointer::interact(ui, &background, editor, &overlay, commands);
    drag::follow(ui, editor);
    let scene = Scene {
        painter: &painter,
        view: &editor.canvas.view,
        diagram: &editor.diagram,
        overlay: &overlay,
        selection: &editor.selection,
        hovered: pointed.hovered,
        offering: pointed.offering,
    };
    paint_grid(&scene);
    wires::paint(&scene);
    nodes::paint(&scene);
    super::compare::paint(&painter, editor);
    drag::paint(ui, &scene, editor);
    rename::show(ui, editor);
    controls::show(ui, background.rect, editor, commands);
}

fn paint_grid(Scene { painter, view, .. }: &Scene<'_>) {
    let area = view.area();
    painter.rect_filled(area, 0, colours().canvas);
    let pitch = GRID_PITCH * view.zoom() * if view.zoom() < 0.8 { 2.0 } else { 1.0 };
    if view.zoom() < DETAIL_ZOOM {
        return;
    }
    let origin: Pos2 = view.to_screen(Point::default());
    let along = |from: f32, to: f32, origin: f32| {
        std::iter::successors(Some(from + (origin - from).rem_euclid(pitch)), |at| Some(at + pitch))
            .take_while(move |at| *at < to)
    };
    let mut dots = eframe::egui::Mesh::default();
    for x in along(area.left(), area.right(), origin.x) {
        for y in along(area.top(), area.bottom(), origin.y) {
            dots.add_colored_rect(
                eframe::egui::Rect::from_center_size(pos2(x.round(), y.round()), [1.6, 1.6].into()),
                colours().grid,
            );
        }
    }
    painter.add(dots);
}
