//! Painting nodes.

use eframe::egui::{Align2, Color32, Pos2, Rect, Shape as Figure, Stroke, StrokeKind, pos2, vec2};

use super::overlay::Readiness;
use super::{DETAIL_ZOOM, Scene};
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::geometry::Point;
use crate::diagram::text::{self, Face};
use crate::diagram::{HEADER_HEIGHT, INDENT, Lead, Node, PADDING, Pin, Row, Shape};

const STATUS: Face = Face { size: 12.5, is_bold: true };

pub fn paint(scene: &Scene<'_>) {
    for node in scene.shown.iter().map(|index| &scene.diagram.nodes[*index]) {
        body(scene, node);
        if scene.view.zoom() >= DETAIL_ZOOM {
            lettering(scene, node);
            node.pins.iter().for_each(|it| pin(scene, node, it));
            decorations(scene, node);
        }
    }
}

/// Where the + that draws a new wire stands.
pub fn handle(node: &Node) -> Point {
    match node.shape {
        Shape::Split if !node.pins.is_empty() => Point::new(node.rect.center().x, node.rect.bottom + 15),
        _ => Point::new(node.rect.right + 14, node.rect.top + node.inlet()),
    }
}

fn body(scene: &Scene<'_>, node: &Node) {
    let Scene { painter, view, overlay, .. } = scene;
    let (rect, zoom) = (view.rect(node.rect), view.zoom());
    let radius = node.corner_radius() * zoom;
    let is_current =
        overlay.current.contains_key(&node.key) || (node.shape == Shape::Dot && overlay.start_button().is_some());
    let (is_selected, is_taken) = (scene.selection.contains(&node.key), overlay.taken.keys.contains(&node.key));
    if is_current || is_selected {
        let glow = (5.0 * zoom).max(2.0);
        painter.rect_filled(
            rect.expand(glow),
            radius + glow,
            if is_current { scene.overlay.colour_of_current() } else { colours().accent }.gamma_multiply(0.16),
        );
    }
    let (width, colour) = match node.shape {
        _ if is_current => (2.2, scene.overlay.colour_of_current()),
        _ if is_selected => (2.0, colours().accent),
        _ if is_taken => (1.5, colours().accent),
        Shape::Dot => (1.0, colours().accent),
        Shape::Note => (1.0, colours().note_border),
        Shape::Card if scene.hovered != Some(node.key) => (1.2, colours().border),
        Shape::Card => (1.2, colours().wire),
        _ => (1.8, colours().strong_border),
    };
    let fill = match (node.shape, &overlay.covered) {
        (Shape::Dot | Shape::Split | Shape::Join, _) => colour,
        (Shape::Note, _) => colours().note,
        (_, Some(covered)) if covered.keys.contains(&node.key) => colours().covered_wash,
        _ => colours().surface,
    };
    painter.rect(rect, radius, fill, Stroke::new((width * zoom).max(1.0), colour), StrokeKind::Middle);
}

fn write(scene: &Scene<'_>, at: Point, anchor: Align2, text: &str, face: Face, colour: Color32) {
    if !text.is_empty() {
        scene.painter.text(scene.view.to_screen(at), anchor, text, theme::font(face, scene.view.zoom()), colour);
    }
}

fn lettering(scene: &Scene<'_>, node: &Node) {
    let (rect, middle) = (node.rect, node.rect.center());
    let ink = if node.shape == Shape::Note { colours().text } else { colours().muted };
    node.footer_lines().for_each(|(at, line)| write(scene, at, Align2::LEFT_CENTER, line, node.footer_face(), ink));
    match node.shape {
        Shape::Dot if scene.overlay.start_button().is_some() => {
            play_arrow(scene, Point::new(middle.x + 1, middle.y), colours().on_colour)
        }
        Shape::Dot | Shape::Note => {}
        Shape::Pill => write(scene, middle, Align2::CENTER_CENTER, &node.title, text::TITLE, colours().text),
        Shape::Split | Shape::Join => {
            write(
                scene,
                Point::new(middle.x, rect.top - 12),
                Align2::CENTER_CENTER,
                &node.title,
                text::CAPTION,
                colours().muted,
            );
            if let Some((count, _)) = scene.overlay.joins.get(&node.key) {
                write(
                    scene,
                    Point::new(middle.x, rect.bottom + 12),
                    Align2::CENTER_CENTER,
                    count,
                    text::CAPTION,
                    colours().muted,
                );
            }
        }
        Shape::Card => {
            let line = rect.top + HEADER_HEIGHT / 2;
            write(
                scene,
                Point::new(rect.left + PADDING, line),
                Align2::LEFT_CENTER,
                &node.title,
                text::TITLE,
                colours().text,
            );
            write(
                scene,
                Point::new(rect.right - PADDING, line),
                Align2::RIGHT_CENTER,
                &node.tag,
                text::CAPTION,
                colours().muted,
            );
            for y in node.rules().map(|y| scene.view.to_screen(Point::new(0, y)).y) {
                scene.painter.hline(scene.view.rect(rect).x_range().shrink(1.5), y, Stroke::new(1.0, colours().line));
            }
            node.rows.iter().enumerate().for_each(|(index, it)| row(scene, node, index, it));
        }
    }
}

fn row(scene: &Scene<'_>, node: &Node, index: usize, row: &Row) {
    let (rect, zoom) = (node.row_rect(index), scene.view.zoom());
    let state = scene.overlay.buttons.get(&(node.key, row.key)).map(|button| button.state);
    let is_hovered = scene.hovered == Some(row.key);
    let (wash, colour) = match state {
        Some(Readiness::Ready) if is_hovered => (colours().live, colours().on_colour),
        Some(Readiness::Ready) => (colours().live_wash, colours().live),
        Some(Readiness::Asks) => (colours().warning_wash, colours().warning),
        Some(Readiness::Blocked) => (colours().canvas, colours().wire),
        None => {
            let wash = if scene.selection.contains(&row.key) {
                colours().accent_wash
            } else if is_hovered {
                colours().hover
            } else {
                Color32::TRANSPARENT
            };
            (wash, if row.is_detail { colours().muted } else { colours().text })
        }
    };
    scene.painter.rect_filled(scene.view.rect(rect).shrink2(vec2(5.0, 1.0) * zoom), 4.0 * zoom, wash);
    let (y, mut x) = (rect.center().y, rect.left + PADDING + if row.is_detail { INDENT } else { 0 });
    match state {
        Some(Readiness::Ready) => play_arrow(scene, Point::new(x + 6, y), colour),
        Some(Readiness::Asks) => write(scene, Point::new(x + 5, y), Align2::CENTER_CENTER, "?", text::TITLE, colour),
        Some(Readiness::Blocked) => {
            write(scene, Point::new(x + 5, y), Align2::CENTER_CENTER, "×", text::CAPTION, colour)
        }
        None => {}
    }
    x += if state.is_some() { 16 } else { 0 };
    write(
        scene,
        Point::new(x, y),
        Align2::LEFT_CENTER,
        &row.label,
        if row.is_detail { text::CAPTION } else { text::ROW },
        colour,
    );
    write(
        scene,
        Point::new(rect.right - PADDING, y),
        Align2::RIGHT_CENTER,
        &row.marks,
        text::CAPTION,
        if state.is_some() { colour } else { colours().muted },
    );
}

fn play_arrow(scene: &Scene<'_>, centre: Point, colour: Color32) {
    let corner = |x: f32, y: f32| scene.view.to_screen(centre) + vec2(x, y) * scene.view.zoom();
    scene.painter.add(Figure::convex_polygon(
        vec![corner(-4.5, -5.5), corner(5.0, 0.0), corner(-4.5, 5.5)],
        colour,
        Stroke::NONE,
    ));
}

fn pin(scene: &Scene<'_>, node: &Node, pin: &Pin) {
    let (point, zoom) = (node.pin_point(pin), scene.view.zoom());
    let is_lit = scene.hovered == Some(pin.key) || scene.selection.contains(&pin.key);
    let colour = match pin.lead {
        _ if is_lit => colours().accent,
        Lead::Loose | Lead::Missing(_) => colours().error,
        _ if scene.overlay.current.contains_key(&node.key) => scene.overlay.colour_of_current(),
        // A dot or a bar is too small to carry pins that say nothing.
        Lead::To(_)
            if node.shape != Shape::Card && scene.hovered != Some(node.key) && !scene.selection.contains(&node.key) =>
        {
            return;
        }
        Lead::To(_) | Lead::Unneeded => colours().wire,
    };
    let fill = if pin.lead == Lead::Unneeded { colour } else { colours().surface };
    scene.painter.circle(
        scene.view.to_screen(point),
        if is_lit { 5.5 } else { 4.2 } * zoom,
        fill,
        Stroke::new(1.4 * zoom, colour),
    );
    if let Lead::Missing(target) = &pin.lead {
        write(
            scene,
            Point::new(point.x + 9, point.y),
            Align2::LEFT_CENTER,
            &format!("{target}?"),
            text::CAPTION,
            colours().error,
        );
    }
}

fn decorations(scene: &Scene<'_>, node: &Node) {
    let Scene { painter, view, overlay, .. } = scene;
    let zoom = view.zoom();
    if let Some(standing) = overlay.current.get(&node.key) {
        let galley = painter.layout_no_wrap(
            text::fit(standing, STATUS, node.rect.width() + 40),
            theme::font(STATUS, zoom),
            colours().on_colour,
        );
        let pill = Rect::from_min_size(
            view.to_screen(Point::new(node.rect.left + 8, node.rect.top - 26)),
            vec2(galley.size().x + 20.0 * zoom, 20.0 * zoom),
        );
        painter.rect_filled(pill, 10.0 * zoom, overlay.colour_of_current());
        painter.galley(pill.center() - galley.size() / 2.0, galley, colours().on_colour);
    }
    if let Some(severity) = overlay.worst_of(node) {
        widgets::paint_badge(painter, view.to_screen(badge(node)), 8.5 * zoom.max(0.7), severity);
    }
    if overlay.breakpoints.contains(&node.key) {
        let centre = view.to_screen(node.rect.corner());
        painter.rect_filled(Rect::from_center_size(centre, vec2(16.0, 16.0) * zoom), 4.0 * zoom, colours().error);
        [-2.5, 2.5].into_iter().for_each(|x| {
            _ = painter.vline(
                centre.x + x * zoom,
                centre.y - 4.0 * zoom..=centre.y + 4.0 * zoom,
                Stroke::new(2.0 * zoom, colours().on_colour),
            )
        });
    }
    if scene.offering == Some(node.key) {
        let Pos2 { x, y } = view.to_screen(handle(node));
        let (arm, stroke) = (4.0 * zoom, Stroke::new(1.6 * zoom, colours().on_colour));
        painter.circle_filled(pos2(x, y), 8.5 * zoom, colours().accent);
        painter.hline(x - arm..=x + arm, y, stroke);
        painter.vline(x, y - arm..=y + arm, stroke);
    }
}

/// Where a node's findings are flagged.
pub fn badge(node: &Node) -> Point {
    match node.shape {
        Shape::Card | Shape::Pill | Shape::Note => Point::new(node.rect.right - 4, node.rect.top - 1),
        Shape::Dot => Point::new(node.rect.center().x, node.rect.top - 15),
        Shape::Split | Shape::Join => Point::new(node.rect.center().x, node.rect.top - 32),
    }
}
