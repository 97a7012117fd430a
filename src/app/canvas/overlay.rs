//! What the canvas paints around the scene and no picture has: glows, badges, handles and the signs of a run.

use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use rustc_hash::FxHashMap;

use super::painter::DiagramPainter;
use super::view::DETAIL_ZOOM;
use crate::app::theme::{self, colour};
use crate::app::widgets;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::HasLanguage;
use crate::diagram::scene::{Highlights, Scene};
use crate::diagram::text::{self, Face};
use crate::diagram::{Edge, Node};
use crate::editor::{Editor, Mode, Tab};
use crate::machine::Readiness;
use crate::notation::check::Severity;

const STATUS: Face = Face { size: 12.5, is_bold: true };

#[derive(Default)]
pub struct Overlay {
    pub highlights: Highlights,
    /// The worst finding of each element.
    pub problems: FxHashMap<Key, Severity>,
    /// The node whose + is showing.
    pub handle: Option<Key>,
}

impl Overlay {
    /// Without the selection and the hovered element, which this frame's input may still change.
    pub fn new(editor: &Editor) -> Overlay {
        let (mut overlay, findings) = (Overlay::default(), editor.findings());
        // Findings come worst first.
        overlay.problems.extend(findings.iter().rev().map(|finding| (finding.key, finding.severity)));
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
        overlay.highlights.errors.extend(errors.map(|finding| finding.key));
        if editor.view.tab == Tab::Scenarios && editor.mode == Mode::Design {
            let results = editor.scenario_store.tester.results(&editor.runner);
            overlay.highlights.covered = results.map(|results| results.coverage.clone());
        }
        if let Some(session) = editor.session() {
            overlay.highlights.run = session.overlay();
        }
        overlay
    }

    pub fn worst_problem(&self, node: &Node) -> Option<Severity> {
        node.keys().filter_map(|key| self.problems.get(&key).copied()).max()
    }

    /// Paints the part of the scene that is in view, and the overlay with it.
    pub fn paint_with_scene(&self, painter: &mut DiagramPainter<'_>) {
        let (diagram, visible) = (painter.diagram, painter.view.visible());
        let scene = &Scene { diagram, colours: theme::palette(painter.screen.ctx()), highlights: &self.highlights };
        let edges: Vec<_> = diagram.edges.iter().filter(|edge| edge.passes(visible)).collect();
        scene.paint_wires(edges.iter().copied(), painter);
        let is_selected = |edge: &Edge| self.highlights.is_wire_selected(&diagram.nodes[edge.from].pins[edge.pin]);
        for edge in edges.into_iter().filter(|edge| !edge.bends.is_empty() && is_selected(edge)) {
            for centre in painter.view.route(&edge.bends) {
                painter.screen.circle(centre, 4.5, painter.colours.surface, (1.8, painter.colours.accent));
            }
        }
        for node in diagram.nodes_in(visible) {
            self.paint_glow(painter, node);
            scene.paint_body(node, painter);
            if painter.view.zoom() >= DETAIL_ZOOM {
                scene.paint_details(node, painter);
                self.paint_buttons(scene, painter, node);
                self.paint_status(painter, node);
                self.paint_badges(painter, node);
            }
        }
    }

    fn paint_glow(&self, DiagramPainter { screen, view, colours, .. }: &DiagramPainter<'_>, node: &Node) {
        let glow = if self.highlights.is_current(node) {
            self.highlights.current_colour(colours)
        } else if self.highlights.selection.contains(&node.key) {
            colours.accent
        } else {
            return;
        };
        let (radius, width) = (node.corner_radius() * view.zoom(), (5.0 * view.zoom()).max(2.0));
        screen.rect_filled(view.rect(node.rect).expand(width), radius + width, glow.gamma_multiply(0.16));
    }

    /// The sign in front of each row that the simulator offers.
    fn paint_buttons(&self, scene: &Scene<'_>, painter: &DiagramPainter<'_>, node: &Node) {
        if self.highlights.dot_button(node).is_some() {
            play_arrow(painter, node.rect.center() + Point::new(1, 0), painter.colours.on_colour);
        }
        for (index, row) in node.rows.iter().enumerate() {
            let Some(button) = self.highlights.button(node, row) else { continue };
            let (at, ink) = (node.row_start(index) + Point::new(5, 0), colour(scene.row_colours(node, row).1));
            match button.readiness {
                Readiness::Ready => play_arrow(painter, at + Point::new(1, 0), ink),
                Readiness::Asks => painter.text(at, Align2::CENTER_CENTER, "?", text::TITLE, ink),
                Readiness::Blocked => painter.text(at, Align2::CENTER_CENTER, "×", text::CAPTION, ink),
            }
        }
    }

    /// The status above a current node, and the count of arrivals below a join.
    fn paint_status(&self, painter: &DiagramPainter<'_>, node: &Node) {
        let (DiagramPainter { screen, view, colours, .. }, run) = (painter, &self.highlights.run);
        if let Some((count, _)) = run.joins.get(&node.key) {
            let (below, count) =
                (Point::new(node.rect.center().x, node.rect.bottom + 12), screen.ctx().language().words(count));
            painter.text(below, Align2::CENTER_CENTER, &count, text::CAPTION, colours.muted);
        }
        if let Some(status) = run.current.get(&node.key) {
            let status = text::fit(&screen.ctx().language().words(status), STATUS, node.rect.width() + 40);
            let galley = screen.layout_no_wrap(status, theme::font(STATUS, view.zoom()), colours.on_colour);
            let (corner, height) = (view.to_screen(node.rect.corner() + Point::new(8, -26)), 20.0 * view.zoom());
            let pill = Rect::from_min_size(corner, vec2(galley.size().x + height, height));
            screen.rect_filled(pill, height / 2.0, self.highlights.current_colour(colours));
            screen.galley(pill.center() - galley.size() / 2.0, galley, colours.on_colour);
        }
    }

    /// The signs of findings and of a breakpoint, and the + that draws a wire.
    fn paint_badges(&self, DiagramPainter { screen, view, colours, .. }: &DiagramPainter<'_>, node: &Node) {
        let (zoom, arm) = (view.zoom(), 4.0 * view.zoom());
        if let Some(severity) = self.worst_problem(node) {
            widgets::paint_badge(screen, view.to_screen(node.badge_point()), 8.5 * zoom.max(0.7), severity);
        }
        if self.highlights.run.breakpoints.contains(&node.key) {
            let Pos2 { x, y } = view.to_screen(node.rect.corner());
            screen.rect_filled(Rect::from_center_size(pos2(x, y), Vec2::splat(16.0 * zoom)), arm, colours.error);
            for offset in [-2.5, 2.5] {
                screen.vline(x + offset * zoom, y - arm..=y + arm, (2.0 * zoom, colours.on_colour));
            }
        }
        if self.handle == Some(node.key) {
            let (Pos2 { x, y }, stroke) = (view.to_screen(node.handle_point()), (1.6 * zoom, colours.on_colour));
            screen.circle_filled(pos2(x, y), 8.5 * zoom, colours.accent);
            screen.hline(x - arm..=x + arm, y, stroke);
            screen.vline(x, y - arm..=y + arm, stroke);
        }
    }
}

fn play_arrow(DiagramPainter { screen, view, .. }: &DiagramPainter<'_>, centre: Point, colour: Color32) {
    let corners =
        [vec2(-4.5, -5.5), vec2(5.0, 0.0), vec2(-4.5, 5.5)].map(|it| view.to_screen(centre) + it * view.zoom());
    screen.add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
}
