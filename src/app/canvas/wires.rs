//! Painting wires, and finding the one under the pointer.

use eframe::egui::{Color32, Painter, Pos2, Rect as ScreenRect, Shape, Stroke};

use super::view::View;
use super::{DETAIL_ZOOM, Scene};
use crate::app::theme::colours;
use crate::check::Severity;
use crate::diagram::{Diagram, Edge};
use crate::geometry::Rect;
use crate::key::Key;

const CORNER: f32 = 8.0;
const REACH: f32 = 6.0;

/// In the order of painting: later ones lie on top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Uncovered,
    Plain,
    Covered,
    Faulty,
    Taken,
    Chosen,
}

pub fn paint(scene: &Scene<'_>) {
    let (visible, zoom) = (scene.view.visible(), scene.view.zoom());
    let is_visible =
        |edge: &&Edge| edge.points.windows(2).any(|ends| Rect::spanning(ends[0], ends[1]).overlaps(visible));
    let mut edges: Vec<(Look, &Edge)> =
        scene.diagram.edges.iter().filter(is_visible).map(|edge| (look(scene, edge), edge)).collect();
    edges.sort_by_key(|(look, _)| *look);
    for (look, edge) in edges {
        let (width, colour) = match look {
            Look::Uncovered => (1.0, colours().border),
            Look::Plain => (1.5, colours().wire),
            Look::Covered => (2.2, colours().covered),
            Look::Faulty => (1.6, colours().error),
            Look::Taken | Look::Chosen => (2.5, colours().accent),
        };
        let points: Vec<Pos2> = edge.points.iter().map(|point| scene.view.to_screen(*point)).collect();
        let stroke = Stroke::new((width * zoom).max(1.0), colour);
        if zoom < DETAIL_ZOOM {
            scene.painter.line(points, stroke);
        } else {
            wire(scene.painter, points, stroke, edge.is_back, zoom);
        }
    }
}

fn look(scene: &Scene<'_>, edge: &Edge) -> Look {
    let Scene { diagram, overlay, selection, .. } = scene;
    let (source, key) = (&diagram.nodes[edge.from], diagram.key_of(edge));
    let is_selected =
        selection.contains(&key) || source.pins[edge.pin].action.is_some_and(|action| selection.contains(&action));
    match &overlay.covered {
        _ if is_selected || scene.hovered == Some(key) => Look::Chosen,
        _ if overlay.taken.wires.contains(&(source.key, key)) => Look::Taken,
        _ if overlay.problems.get(&key) == Some(&Severity::Error) => Look::Faulty,
        Some(covered) if covered.wires.contains(&(source.key, key)) => Look::Covered,
        Some(_) => Look::Uncovered,
        None => Look::Plain,
    }
}

/// A line with rounded corners and an arrowhead.
pub fn wire(painter: &Painter, mut points: Vec<Pos2>, stroke: Stroke, is_dashed: bool, zoom: f32) {
    let [.., before, tip] = points[..] else { return };
    let along = (tip - before).normalized() * 9.0 * zoom;
    let last = points.len() - 1;
    points[last] -= along * 0.8;
    let mut path = vec![points[0]];
    for corner in points.windows(3) {
        let (inward, outward) = (corner[0] - corner[1], corner[2] - corner[1]);
        let radius = (CORNER * zoom).min(inward.length() / 2.0).min(outward.length() / 2.0);
        let (from, to) = (corner[1] + inward.normalized() * radius, corner[1] + outward.normalized() * radius);
        path.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|t| from.lerp(corner[1], t).lerp(corner[1].lerp(to, t), t)));
    }
    path.push(points[last]);
    path.dedup();
    if is_dashed {
        // From the tip, so that the dashes of wires that have joined up fall on each other.
        path.reverse();
        painter.extend(Shape::dashed_line(&path, stroke, 5.0 * zoom, 4.0 * zoom));
    } else {
        painter.line(path, stroke);
    }
    let half = along.rot90() * 0.5;
    painter.add(Shape::convex_polygon(
        vec![tip, tip - along + half, tip - along - half],
        stroke.color,
        Stroke::new(0.0, Color32::TRANSPARENT),
    ));
}

/// The result whose wire passes nearest to `position`, if one is within reach.
pub fn at(diagram: &Diagram, view: &View, position: Pos2) -> Option<Key> {
    let distance = |edge: &Edge| {
        let segments = edge
            .points
            .windows(2)
            .map(|ends| ScreenRect::from_two_pos(view.to_screen(ends[0]), view.to_screen(ends[1])));
        segments.map(|segment| segment.distance_to_pos(position)).fold(f32::INFINITY, f32::min)
    };
    let near = diagram.edges.iter().map(|edge| (distance(edge), edge)).filter(|(distance, _)| *distance <= REACH);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, edge)| diagram.key_of(edge))
}
