//! The node editor: it paints the diagram's scene with its overlays, and passes the user's input to the editor.

mod chooser;
mod controls;
mod drag;
mod icons;
mod keys;
mod menu;
mod minimap;
mod outline;
mod overlay;
mod pad;
mod painter;
mod pluses;
mod pointer;
mod screen_reader;
mod specks;
mod tools;
mod typing;
mod view;

use eframe::egui::{Align2, FontId, Popup, Rect, Sense, Ui};

use self::drag::Drag;
use self::outline::Outline;
use self::overlay::{Overlay, Pointed};
use self::painter::DiagramPainter;
pub use self::painter::{paint_icon, paint_wire};
use self::pointer::Pointer;
pub use self::tools::Tools;
use self::view::{DETAIL_ZOOM, SPECK_ZOOM, View};
use super::theme::{self, colours};
use crate::base::geometry::Point;
use crate::base::message::tr;
use crate::editor::{Command, Editor, Ending, ViewMove};

/// The state of one tab's canvas that the editor does not need.
#[derive(Default)]
pub struct Canvas {
    pub view: View,
    outline: Outline,
    drag: Option<Drag>,
    /// Where the context menu was opened.
    menu_at: Point,
    /// No control had the focus when the last frame ended, so keys go to the canvas.
    has_keys: bool,
    /// Enter or Tab was pressed in the text field, which acts on it once it has taken this frame's letters.
    ending: Option<Ending>,
}

impl Canvas {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>, tools: &Tools) {
        controls::repairs_banner(ui, editor, commands);
        let mut overlay = Overlay::new(editor);
        self.outline.show(ui, editor, &overlay, commands);
        let (background, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let (area, colours) = (background.rect, colours(ui));
        ui.set_clip_rect(area);
        painter.rect_filled(area, 0, colours.canvas);
        if editor.diagram.nodes.is_empty() {
            let words =
                if editor.layout_worker.is_behind() { tr!(ui, "laying-out") } else { tr!(ui, "drawing-failed") };
            painter.text(area.center(), Align2::CENTER_CENTER, words, FontId::proportional(15.0), colours.muted);
            return;
        }
        self.move_view(editor, area);

        let pointed = Pointed::default();
        let pointer = Pointer { ui, canvas: self, editor, overlay: &overlay, commands, tools, pointed };
        overlay.pointed = pointer.interact(&background);
        overlay.highlights.hovered = overlay.pointed.part;
        self.follow_drag(ui, editor);
        overlay.highlights.selection.extend(&editor.selection);

        let mut painter = DiagramPainter { screen: &painter, view: &self.view, diagram: &editor.diagram, colours };
        if self.view.zoom() < SPECK_ZOOM {
            specks::paint(&painter, &overlay);
        } else {
            painter.grid();
            overlay.paint_with_scene(&mut painter);
        }
        if self.view.zoom() < DETAIL_ZOOM {
            painter.names(&overlay.highlights);
        }
        if self.drag.is_none() {
            pluses::paint(&painter, &overlay.pointed.pluses, &overlay.highlights);
        }
        if let Some(comparison) = &editor.comparison {
            let visible = Some(self.view.visible());
            comparison.marks.paint(&editor.diagram, theme::palette(ui), editor.language, visible, &mut painter);
        }
        if let Some(drag) = &self.drag {
            drag.paint(ui, &painter, tools);
        }
        chooser::paint(&painter, editor);

        minimap::show(ui, &mut self.view, editor, &overlay);
        if self.drag.is_none() {
            pad::show(ui, &self.view, editor, &overlay.pointed, commands);
        }
        controls::show(ui, &self.view, editor, commands, tools);
        typing::show(ui, &self.view, editor, self.ending.take());
        chooser::show(ui, area, editor);
        screen_reader::announce_selection(ui, editor);

        let has_other_popup = Popup::is_any_open(ui) && !overlay.pointed.has_menu;
        self.has_keys = ui.memory(|memory| memory.focused().is_none()) && !has_other_popup;
        editor.view.centre = self.view.middle();
        editor.view.pointer = ui.pointer_hover_pos().filter(|at| area.contains(*at)).map(|at| self.view.to_diagram(at));
    }

    /// Follows a change of the area, and carries out the editor's requests.
    fn move_view(&mut self, editor: &mut Editor, area: Rect) {
        let (view, diagram) = (&mut self.view, &editor.diagram);
        if area.height() < view.area().height() && editor.view.to_reveal.is_none() {
            editor.view.to_reveal = editor.selection.first().copied();
        }
        view.has_toolbar = !editor.draws_approval();
        if view.set_area(area, diagram, !editor.document.is_modified()) {
            // The other view has come. It opens as a document does, at the selection.
            (editor.view.wants_fit, editor.view.to_reveal) = (false, editor.selection.first().copied());
        }
        for request in editor.view.moves.drain(..) {
            match request {
                ViewMove::ZoomIn => view.zoom_in(),
                ViewMove::ZoomOut => view.zoom_out(),
                ViewMove::ActualSize => view.zoom_to(1.0),
                ViewMove::Fit => view.fit(diagram),
                ViewMove::ZoomTo(rect) => view.fit_to(rect, 1.5),
                ViewMove::Reveal(rect) => view.reveal(rect),
            }
        }
        if editor.layout_worker.is_behind() {
            return;
        }
        let shows_all = view.zoom() >= DETAIL_ZOOM && area.contains_rect(view.rect(diagram.extent));
        let to_reveal = editor.view.to_reveal.take().filter(|_| !shows_all);
        if let Some(place) = to_reveal.and_then(|key| editor.place_of(key)) {
            view.reveal(place);
        }
        if std::mem::take(&mut editor.view.wants_fit) {
            view.fit(diagram);
        }
    }
}
