//! Painting wires, and finding the one under the pointer.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke};

use super::view::View;
use super::{DETAIL_ZOOM, Scene};
use crate::app::theme::colours;
use crate::base::geometry::{Point, Rect};
use crate::notation::check::Severity;
use crate::diagram::{Diagram, Edge};

const CORNER: f32 = 8.0;
/// In points on screen: how near to a wire, and to one of its grips, the pointer has to be.
const REACH: f32 = 6.0;
const GRIP: f32 = 9.0;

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
    let is_visible = |edge: &&Edge| edge.passes(visible);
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
        for bend in edge.bends.iter().filter(|_| look == Look::Chosen) {
            scene.painter.circle(scene.view.to_screen(*bend), 4.5, colours().surface, Stroke::new(1.8, colour));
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
    // A long wire is mostly out of sight, where its dashes would cost as much as anywhere.
    let near = painter.clip_rect().expand(40.0);
    points.iter_mut().for_each(|point| *point = near.clamp(*point));
    points.dedup();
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

/// The part of a wire that the pointer is on.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Bend(usize),
    Tip,
    Line,
}

/// The index of the edge that passes nearest to `point`, if one is within reach.
pub fn at(diagram: &Diagram, view: &View, point: Point) -> Option<(usize, Grip)> {
    let around = Rect::at(point, 0, 0).grown(view.units(REACH));
    let near = diagram.edges.iter().enumerate().filter(|(_, edge)| edge.passes(around));
    let (index, edge) = near.min_by_key(|(_, edge)| nearest_on(edge, point).0)?;
    let is_within = |other: &Point, points| Rect::at(*other, 0, 0).grown(view.units(points)).contains(point);
    let tip = edge.points.last().is_some_and(|tip| is_within(tip, 1.5 * GRIP)).then_some(Grip::Tip);
    Some((
        index,
        edge.bends.iter().position(|bend| is_within(bend, GRIP)).map(Grip::Bend).or(tip).unwrap_or(Grip::Line),
    ))
}

/// How far `point` is from the wire, and how far along the wire its nearest place lies.
pub fn nearest_on(edge: &Edge, point: Point) -> (i64, i64) {
    let length = |way: Point| i64::from(way.x.abs()) + i64::from(way.y.abs());
    let places = edge.points.array_windows().scan(0, |travelled, &[from, to]| {
        let Rect { left, top, right, bottom } = Rect::spanning(from, to);
        let nearest = Point::new(point.x.clamp(left, right), point.y.clamp(top, bottom));
        let along = *travelled + length(nearest - from);
        *travelled += length(to - from);
        Some((length(nearest - point), along))
    });
    places.min().unwrap_or_default()
}

/// The wire's bend points with one more at `point`, and its place among them.
pub fn with_bend(edge: &Edge, point: Point) -> (Vec<Point>, usize) {
    let along = nearest_on(edge, point).1;
    let (mut bends, place) =
        (edge.bends.clone(), edge.bends.iter().filter(|it| nearest_on(edge, **it).1 < along).count());
    bends.insert(place, point);
    (bends, place)
}
