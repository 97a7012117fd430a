//! Paints the marks of a scene with egui.

mod names;

use eframe::egui::epaint::RoundedRect;
use eframe::egui::epaint::tessellator::path::rounded_rectangle;
use eframe::egui::{self, Align2, Color32, Mesh, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2, pos2};

use super::view::{DETAIL_ZOOM, View};
use crate::app::theme::{self, colour};
use crate::base::geometry::Point;
use crate::diagram::palette::Palette;
use crate::diagram::scene::{Anchor, DASHES, Mark, Pen, Surface, WireShape};
use crate::diagram::text::Face;
use crate::diagram::{self, Diagram, Icon};

const GRID_PITCH: f32 = 24.0;

pub struct DiagramPainter<'a> {
    pub screen: &'a Painter,
    pub view: &'a View,
    pub diagram: &'a Diagram,
    pub colours: &'static Palette<Color32>,
}

impl DiagramPainter<'_> {
    pub fn text(&self, at: Point, anchor: Align2, text: &str, face: Face, colour: Color32) {
        self.screen.text(self.view.to_screen(at), anchor, text, theme::font(face, self.view.zoom()), colour);
    }

    /// The dots in the background.
    pub fn grid(&self) {
        let (area, zoom) = (self.view.area(), self.view.zoom());
        if zoom < DETAIL_ZOOM {
            return;
        }
        let (origin, pitch) =
            (self.view.to_screen(Point::default()), GRID_PITCH * zoom * if zoom < 0.8 { 2.0 } else { 1.0 });
        let lines = |range: egui::Rangef, origin: f32| {
            let first = range.min + (origin - range.min).rem_euclid(pitch);
            std::iter::successors(Some(first), |at| Some(at + pitch)).take_while(move |at| *at < range.max)
        };
        let size = if self.diagram.view == diagram::View::Overview { 1.2 } else { 1.6 };
        let mut dots = Mesh::default();
        for x in lines(area.x_range(), origin.x) {
            for y in lines(area.y_range(), origin.y) {
                let dot = egui::Rect::from_center_size(pos2(x, y).round(), Vec2::splat(size));
                dots.add_colored_rect(dot, self.colours.grid);
            }
        }
        self.screen.add(dots);
    }
}

impl Surface for DiagramPainter<'_> {
    fn zoom(&self) -> f32 {
        self.view.zoom()
    }

    fn paint(&mut self, mark: Mark<'_>) {
        let (screen, view, zoom) = (self.screen, self.view, self.view.zoom());
        let stroke = |pen: Pen| Stroke::new((pen.width * zoom).max(1.0), colour(pen.colour));
        match mark {
            Mark::Wire { points, pen } if zoom < DETAIL_ZOOM => {
                screen.line(view.route(points), stroke(pen));
            }
            Mark::Wire { points, pen } => paint_wire(screen, view.route(points), stroke(pen), pen.is_dashed, zoom),
            Mark::Box { rect, radius, fill, pen: Some(pen) } if pen.is_dashed => {
                self.paint(Mark::Box { rect, radius, fill, pen: None });
                self.paint(Mark::Outline { rect, radius, pen });
            }
            Mark::Outline { rect, radius, pen } if pen.is_dashed && zoom >= DETAIL_ZOOM => {
                let mut path = Vec::new();
                rounded_rectangle(&mut path, RoundedRect::new(view.rect(rect), radius * zoom));
                path.extend(path.first().copied());
                screen.extend(Shape::dashed_line(&path, stroke(pen), DASHES[0] * zoom, DASHES[1] * zoom));
            }
            Mark::Outline { rect, radius, pen } => {
                screen.rect_stroke(view.rect(rect), radius * zoom, stroke(pen), StrokeKind::Middle);
            }
            Mark::Icon { icon, centre, size, colour: ink } => {
                paint_icon(screen, icon, view.to_screen(centre), size * zoom, colour(ink));
            }
            Mark::Box { rect, radius, fill, pen } => {
                let border = pen.map_or(Stroke::NONE, stroke);
                screen.rect(view.rect(rect), radius * zoom, colour(fill), border, StrokeKind::Middle);
            }
            Mark::Circle { centre, radius, fill, pen } => {
                let border = (pen.width * zoom, colour(pen.colour));
                screen.circle(view.to_screen(centre), radius * zoom, colour(fill), border);
            }
            Mark::Separator { card, y, colour: line } => {
                let y = view.to_screen(Point::new(0, y)).y;
                screen.hline(view.rect(card).x_range().shrink(1.5), y, (1.0, colour(line)));
            }
            Mark::Text { at, anchor, text, face, colour: ink, .. } => {
                let anchor = match anchor {
                    Anchor::Start => Align2::LEFT_CENTER,
                    Anchor::Middle => Align2::CENTER_CENTER,
                    Anchor::End => Align2::RIGHT_CENTER,
                };
                self.text(at, anchor, text, face, colour(ink));
            }
        }
    }
}

/// `centre` and `size` are on screen.
pub fn paint_icon(painter: &Painter, icon: Icon, centre: Pos2, size: f32, colour: Color32) {
    for part in icon.parts(size) {
        let mut points: Vec<Pos2> = part.points.into_iter().map(|point| centre + Vec2::from(point)).collect();
        let is_closed = points.len() > 2 && points[0].distance(points[points.len() - 1]) < 0.01;
        points.truncate(points.len() - usize::from(is_closed));
        painter.add(match part.line_width {
            None => Shape::convex_polygon(points, colour, Stroke::NONE),
            Some(width) if is_closed => Shape::closed_line(points, (width, colour)),
            Some(width) => Shape::line(points, (width, colour)),
        });
    }
}

/// A line through `points` on screen, with rounded corners and an arrowhead.
pub fn paint_wire(painter: &Painter, points: Vec<Pos2>, stroke: Stroke, is_dashed: bool, zoom: f32) {
    // A long wire is mostly out of sight, where its dashes would cost as much as anywhere.
    let near = painter.clip_rect().expand(40.0);
    let mut route: Vec<_> = points.into_iter().map(|at| near.clamp(at)).map(|at| (at.x, at.y).into()).collect();
    route.dedup();
    let Some(shape) = WireShape::new(route, zoom) else { return };
    let position = |point: tiny_skia::Point| pos2(point.x, point.y);
    let mut path = vec![position(shape.start)];
    for [from, corner, to] in shape.corners.into_iter().map(|corner| corner.map(position)) {
        path.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|t| from.lerp(corner, t).lerp(corner.lerp(to, t), t)));
    }
    path.push(position(shape.end));
    path.dedup();
    if is_dashed {
        painter.extend(Shape::dashed_line(&path, stroke, DASHES[0] * zoom, DASHES[1] * zoom));
    } else {
        painter.line(path, stroke);
    }
    painter.add(Shape::convex_polygon(shape.arrowhead.map(position).into(), stroke.color, Stroke::NONE));
}
