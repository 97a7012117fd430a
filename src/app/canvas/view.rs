//! Which part of the diagram is on screen, and how large.

use eframe::egui::{self, Align2, Pos2, Vec2, vec2};

use crate::base::geometry::{Point, Rect};
use crate::diagram::{self, Diagram};

/// Below this zoom nodes are plain boxes, with only their names.
pub const DETAIL_ZOOM: f32 = diagram::scene::LEGIBLE_ZOOM;
/// Below this one they are specks, all in one mesh.
pub const SPECK_ZOOM: f32 = 0.1;
const ZOOMS: [f32; 12] = [0.01, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0, 1.25, 1.5, 2.5];
/// A document that opens smaller than this cannot be read, so it opens at its start instead.
const READABLE_ZOOM: f32 = 0.55;
const MARGIN: Vec2 = vec2(28.0, 60.0);
/// Enough for a diagram that leaves the corners free.
const NARROW_MARGIN: Vec2 = vec2(28.0, 16.0);
/// The room that the controls take in a corner of the Overview.
const CONTROLS: Vec2 = vec2(204.0, 56.0);

pub struct View {
    area: egui::Rect,
    /// From the area's corner to the diagram's origin, on screen.
    pan: Vec2,
    zoom: f32,
    /// The pan and zoom that were chosen for the user. Until the user changes them, they follow the area and the diagram.
    chosen: (Vec2, f32),
    drawn: Option<Drawn>,
    /// Buttons stand along the top, so a fitted diagram keeps below them.
    pub has_toolbar: bool,
}

/// The diagram of the last frame.
#[derive(Clone, Copy)]
struct Drawn {
    view: diagram::View,
    start: Point,
    extent: Rect,
}

impl Default for View {
    fn default() -> View {
        let area = egui::Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 600.0));
        View { area, pan: Vec2::ZERO, zoom: 1.0, chosen: (Vec2::ZERO, 1.0), drawn: None, has_toolbar: true }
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

    /// The first time, and for another view of the design, this also chooses the zoom and the part to show. Returns
    /// whether the view has changed. `is_unedited` allows a new choice for a new height.
    pub fn set_area(&mut self, area: egui::Rect, diagram: &Diagram, is_unedited: bool) -> bool {
        let (old_area, start) = (std::mem::replace(&mut self.area, area), diagram.nodes[0].rect.center());
        let drawn = self.drawn.replace(Drawn { view: diagram.view, start, extent: diagram.extent });
        let Some(drawn) = drawn.filter(|drawn| drawn.view == diagram.view) else {
            self.choose(diagram);
            return drawn.is_some();
        };
        let (is_overview, is_as_chosen) =
            (diagram.view == diagram::View::Overview, self.chosen == (self.pan, self.zoom));
        if is_overview && start != drawn.start {
            // A new layout may have another origin.
            self.pan_to(start, self.to_screen(drawn.start));
        }
        let has_changed = old_area != area || drawn.extent != diagram.extent;
        if !is_as_chosen {
            return false;
        } else if old_area.width() != area.width() || (old_area != area && is_unedited) {
            self.choose(diagram);
        } else if is_overview && has_changed && !self.has_room_for(diagram) {
            // The Overview stays whole as it grows, for as long as it can be read.
            let before = (self.pan, self.zoom);
            self.fit(diagram);
            if self.zoom < READABLE_ZOOM {
                (self.pan, self.zoom) = before;
            }
        }
        self.chosen = (self.pan, self.zoom);
        false
    }

    fn choose(&mut self, diagram: &Diagram) {
        self.fit(diagram);
        let (area, is_blank) = (self.area, diagram.nodes.len() == 1);
        if self.zoom < READABLE_ZOOM || is_blank {
            self.zoom = if is_blank { 1.0 } else { 0.7 };
            let (start, extent) = (diagram.nodes[0].rect.center(), diagram.extent);
            // The start keeps to its side of the canvas, so that what follows it is in view.
            let across = |offset: i32, length: i32, room: f32, margin: f32| match length as f32 * self.zoom {
                length if length < room - 2.0 * margin => (room - length) / 2.0 + offset as f32 * self.zoom,
                _ => (margin + offset as f32 * self.zoom).min(room / 2.0),
            };
            let position = if diagram.flow.is_downward {
                vec2(across(start.x - extent.left, extent.width(), area.width(), MARGIN.x), MARGIN.y * 1.3)
            } else {
                vec2(MARGIN.x * 1.8, across(start.y - extent.top, extent.height(), area.height(), MARGIN.y * 1.3))
            };
            self.pan_to(start, area.min + position);
        }
        self.chosen = (self.pan, self.zoom);
    }

    /// Whether all of it is in view, with no node under the controls in the corners.
    fn has_room_for(&self, diagram: &Diagram) -> bool {
        let corners = [Align2::LEFT_TOP, Align2::LEFT_BOTTOM].map(|it| it.align_size_within_rect(CONTROLS, self.area));
        let is_free = |corner: &egui::Rect| {
            diagram.nodes_in(Rect::spanning(self.to_diagram(corner.min), self.to_diagram(corner.max))).next().is_none()
        };
        self.area.shrink(8.0).contains_rect(self.rect(diagram.extent)) && corners.iter().all(is_free)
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
        self.fit_within(diagram.extent, NARROW_MARGIN, 1.0);
        if self.has_toolbar || !diagram.flow.is_downward || !self.has_room_for(diagram) {
            self.fit_to(diagram.extent, 1.0);
        }
    }

    pub fn fit_to(&mut self, bounds: Rect, largest_zoom: f32) {
        self.fit_within(bounds, MARGIN, largest_zoom);
    }

    fn fit_within(&mut self, bounds: Rect, margin: Vec2, largest_zoom: f32) {
        let room = (self.area.size() - 2.0 * margin).max(vec2(50.0, 50.0));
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
