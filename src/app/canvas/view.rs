//! Which part of the diagram is on screen, and how large.

use eframe::egui::{self, Pos2, Vec2, pos2, vec2};

use crate::base::geometry::{Point, Rect};
use crate::diagram::Diagram;

/// Below this zoom nodes are plain boxes, with no text and no pins.
pub const DETAIL_ZOOM: f32 = 0.35;
/// Below this one they are specks, all in one mesh.
pub const SPECK_ZOOM: f32 = 0.1;
const ZOOMS: [f32; 12] = [0.01, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0, 1.25, 1.5, 2.5];
/// A document that opens smaller than this cannot be read, so it opens at its start instead.
const READABLE_ZOOM: f32 = 0.55;
const MARGIN: Vec2 = vec2(28.0, 60.0);

pub struct View {
    area: egui::Rect,
    /// From the area's corner to the diagram's origin, on screen.
    pan: Vec2,
    zoom: f32,
    /// The area, pan and zoom chosen on opening. Until the user changes them, a new width chooses again.
    initial: Option<(egui::Rect, Vec2, f32)>,
}

impl Default for View {
    fn default() -> View {
        let area = egui::Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 600.0));
        View { area, pan: Vec2::ZERO, zoom: 1.0, initial: None }
    }
}

impl View {
    pub fn area(&self) -> egui::Rect {
        self.area
    }

    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    pub fn to_screen(&self, point: Point) -> Pos2 {
        self.area.min + self.pan + vec2(point.x as f32, point.y as f32) * self.zoom
    }

    pub fn route(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|point| self.to_screen(*point)).collect()
    }

    pub fn rect(&self, rect: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.to_screen(rect.corner()), self.to_screen(Point::new(rect.right, rect.bottom)))
    }

    pub fn to_diagram(&self, position: Pos2) -> Point {
        let offset = (position - self.area.min - self.pan) / self.zoom;
        Point::rounded(offset.x.into(), offset.y.into())
    }

    pub fn shown(&self) -> Rect {
        Rect::spanning(self.to_diagram(self.area.min), self.to_diagram(self.area.max))
    }

    /// [`View::shown`], with a margin for the badges and labels around nodes.
    pub fn visible(&self) -> Rect {
        self.shown().grown(80)
    }

    /// The length on the diagram of so many points on screen.
    pub fn units(&self, points: f32) -> i32 {
        (points / self.zoom).ceil().min(1e6) as i32
    }

    pub fn middle(&self) -> Point {
        self.to_diagram(self.area.center())
    }

    /// The first time, this also chooses the zoom and the part to show.
    pub fn set_area(&mut self, area: egui::Rect, diagram: &Diagram) {
        self.area = area;
        let is_moved = |pan, zoom| (pan, zoom) != (self.pan, self.zoom);
        if self.initial.is_some_and(|(old, pan, zoom)| old.width() == area.width() || is_moved(pan, zoom)) {
            return;
        }
        self.fit(diagram);
        if self.zoom < READABLE_ZOOM || diagram.nodes.len() == 1 {
            self.zoom = if diagram.nodes.len() == 1 { 1.0 } else { 0.7 };
            let position = if diagram.extent.height() > diagram.extent.width() {
                pos2(area.center().x, area.top() + MARGIN.y * 1.5)
            } else {
                pos2(area.left() + MARGIN.x * 1.5, area.center().y - 30.0)
            };
            self.pan_to(diagram.nodes[0].rect.corner(), position);
        }
        self.initial = Some((area, self.pan, self.zoom));
    }

    pub fn pan_by(&mut self, delta: Vec2) {
        self.pan += delta;
    }

    fn pan_to(&mut self, point: Point, to: Pos2) {
        self.pan = (self.pan + (to - self.to_screen(point))).round();
    }

    pub fn zoom_around(&mut self, fixed: Pos2, zoom: f32) {
        let zoom = zoom.clamp(ZOOMS[0].min(self.zoom), ZOOMS[ZOOMS.len() - 1]);
        let anchor = fixed - self.area.min;
        self.pan = anchor - (anchor - self.pan) * (zoom / self.zoom);
        self.zoom = zoom;
    }

    pub fn zoom_to(&mut self, zoom: f32) {
        self.zoom_around(self.area.center(), zoom);
    }

    pub fn zoom_in(&mut self) {
        self.zoom_to(ZOOMS.into_iter().find(|zoom| *zoom > self.zoom * 1.01).unwrap_or(self.zoom));
    }

    pub fn zoom_out(&mut self) {
        self.zoom_to(ZOOMS.into_iter().rfind(|zoom| *zoom < self.zoom * 0.99).unwrap_or(self.zoom));
    }

    pub fn fit(&mut self, diagram: &Diagram) {
        self.fit_to(diagram.extent, 1.0);
    }

    pub fn fit_to(&mut self, bounds: Rect, largest_zoom: f32) {
        let room = (self.area.size() - 2.0 * MARGIN).max(vec2(50.0, 50.0));
        self.zoom =
            (room.x / bounds.width().max(1) as f32).min(room.y / bounds.height().max(1) as f32).min(largest_zoom);
        self.centre_on(bounds.center());
    }

    pub fn centre_on(&mut self, point: Point) {
        self.pan_to(point, self.area.center());
    }

    /// Pans no further than it must to show `rect`, or centres it if it was out of sight.
    pub fn reveal(&mut self, rect: Rect) {
        if self.zoom < DETAIL_ZOOM || !self.area.intersects(self.rect(rect.grown(300))) {
            self.zoom = self.zoom.max(0.65);
            return self.centre_on(rect.center());
        }
        let (shown, room) =
            (self.rect(rect), self.area.shrink2(vec2(MARGIN.x * 2.0, 100.0).min(self.area.size() / 5.0)));
        self.pan += ((room.max - shown.max).min(Vec2::ZERO) + (room.min - shown.min).max(Vec2::ZERO)).round();
    }
}
