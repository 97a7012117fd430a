//! What the canvas paints around the scene and no picture has: glows, badges, handles and the signs of a run.

use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use rustc_hash::FxHashMap;

use super::painter::DiagramPainter;
use super::pluses::{self, Plus};
use super::view::DETAIL_ZOOM;
use crate::app::theme::{self, colour};
use crate::app::widgets;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Message};
use crate::diagram::scene::{Highlights, Scene};
use crate::diagram::text::{self, Face};
use crate::diagram::{self, Edge, Look, Node};
use crate::editor::{Editor, Mode, Tab};
use crate::machine::Readiness;
use crate::notation::check::Severity;

const STATUS: Face = Face { size: 12.5, is_bold: true };

#[derive(Default)]
pub struct Overlay {
    pub highlights: Highlights,
    /// The worst finding of each element.
    pub problems: FxHashMap<Key, Severity>,
    pub pointed: Pointed,
    /// Whether a frame offers "+ Signer".
    pub adds_signers: bool,
}

/// What is under the pointer, and what waits for it.
#[derive(Default)]
pub struct Pointed {
    /// A node, a row, a pin or a wire.
    pub part: Option<Key>,
    /// Where the handle that draws a new wire is showing.
    pub handle: Option<Point>,
    pub pluses: Vec<Plus>,
    /// The menu of a plus is open.
    pub has_menu: bool,
    /// The frame whose "+ Signer" is under the pointer.
    pub add_signer: Option<Key>,
}

impl Overlay {
    /// Without the selection and the hovered element, which this frame's input may still change.
    pub fn new(editor: &Editor) -> Overlay {
        let (mut overlay, findings) = (Overlay::default(), editor.findings());
        // Findings come worst first.
        overlay.problems.extend(findings.iter().rev().map(|finding| (finding.key, finding.severity)));
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
        overlay.highlights.errors.extend(errors.map(|finding| finding.key));
        overlay.adds_signers = editor.mode == Mode::Design && editor.draws_approval();
        if editor.view.tab == Tab::Scenarios && !editor.view.is_folded && editor.mode == Mode::Design {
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

    /// How many branches have arrived at this join, or at that of this frame, and which are awaited.
    pub fn join_of(&self, node: &Node) -> Option<&(Message, Message)> {
        [node.key].iter().chain(&node.folded).find_map(|key| self.highlights.run.joins.get(key))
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
                if self.adds_signers && node.is_frame() {
                    pluses::paint_add_signer(painter, node, self.pointed.add_signer);
                }
            }
        }
        self.paint_handle(painter);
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

    /// The sign in front of each row that the simulator offers. The scene paints that of a chip.
    fn paint_buttons(&self, scene: &Scene<'_>, painter: &DiagramPainter<'_>, node: &Node) {
        if self.highlights.dot_button(node).is_some() {
            play_arrow(painter, node.rect.center() + Point::new(1, 0), painter.colours.on_colour);
        }
        for (index, row) in node.rows.iter().enumerate().filter(|(_, row)| row.chip.is_none()) {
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
        if let Some((count, _)) = self.join_of(node) {
            let (below, count) =
                (Point::new(node.rect.center().x, node.rect.bottom + 12), screen.ctx().language().words(count));
            let (at, anchor) = match node.look {
                Look::Detail => (below, Align2::CENTER_CENTER),
                Look::Frame => (node.add_member_rect().center(), Align2::CENTER_CENTER),
                _ => (below + Point::new(10, 0), Align2::LEFT_CENTER),
            };
            painter.text(at, anchor, &count, text::CAPTION, colours.muted);
        }
        if let Some(status) = run.caption(node.key, node.look != Look::Detail) {
            let status = text::fit(&screen.ctx().language().words(status), STATUS, node.rect.width() + 40);
            let galley = screen.layout_no_wrap(status, theme::font(STATUS, view.zoom()), colours.on_colour);
            // In the Overview it sits on the border, since wires and the words of a frame stand just above a card.
            let offset = Point::new(8, if node.look == Look::Detail { -26 } else { -13 });
            let (corner, height) = (view.to_screen(node.rect.corner() + offset), 20.0 * view.zoom());
            let pill = Rect::from_min_size(corner, vec2(galley.size().x + height, height));
            let is_overdue = run.overdue.contains(&node.key);
            let fill = if is_overdue { colours.error } else { self.highlights.current_colour(colours) };
            screen.rect_filled(pill, height / 2.0, fill);
            screen.galley(pill.center() - galley.size() / 2.0, galley, colours.on_colour);
        }
    }

    /// The signs of findings and of a breakpoint.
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
    }

    /// In the Overview a plus inserts, so there the handle is a ring.
    fn paint_handle(&self, DiagramPainter { screen, view, diagram, colours }: &DiagramPainter<'_>) {
        let Some(centre) = self.pointed.handle.map(|point| view.to_screen(point)) else { return };
        if diagram.view == diagram::View::Detail {
            pluses::paint_bold(screen, centre, view.zoom());
        } else {
            screen.circle(centre, 6.0 * view.zoom(), colours.surface, (1.6, colours.accent));
            screen.circle_filled(centre, 2.4 * view.zoom(), colours.accent);
        }
    }
}

fn play_arrow(DiagramPainter { screen, view, .. }: &DiagramPainter<'_>, centre: Point, colour: Color32) {
    let corners =
        [vec2(-4.5, -5.5), vec2(5.0, 0.0), vec2(-4.5, 5.5)].map(|it| view.to_screen(centre) + it * view.zoom());
    screen.add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
}
