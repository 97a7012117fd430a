//! A diagram's scene, with no highlights, as outlines and labels.

use tiny_skia::PathBuilder;

use super::element::{Element, Figure, Label, rounded_box};
use super::escape::printable;
use crate::base::geometry::{Point, Rect};
use crate::diagram::palette::{LIGHT, Rgb};
use crate::diagram::scene::{Highlights, Mark, Pen, Scene, Surface, WireShape};
use crate::diagram::{Diagram, Node};

const MARGIN: i32 = 24;
/// How far the baseline lies below the middle of a line, in ems.
const BASELINE_DROP: f32 = 0.38;

pub struct Drawing {
    /// The part of the diagram's plane that the picture shows.
    pub frame: Rect,
    /// Later ones lie on top.
    pub elements: Vec<Element>,
}

impl Drawing {
    #[cfg(test)]
    pub fn of(diagram: &Diagram) -> Drawing {
        Drawing::around(diagram, None)
    }

    /// With room for what the caller goes on to paint in `also`.
    pub fn around(diagram: &Diagram, also: Option<Rect>) -> Drawing {
        let bounds = diagram
            .nodes
            .iter()
            .map(Node::outer_bounds)
            .chain(also)
            .fold(diagram.bounds().unwrap_or_default(), Rect::union);
        let mut drawing = Drawing { frame: bounds.grown(MARGIN), elements: Vec::new() };
        Scene { diagram, colours: &LIGHT, highlights: &Highlights::default() }.paint_all(&mut drawing);
        drawing
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.elements.iter().filter_map(|element| if let Element::Label(label) = element { Some(label) } else { None })
    }

    pub fn size(&self) -> [f32; 2] {
        [self.frame.width() as f32, self.frame.height() as f32]
    }

    fn add_wire(&mut self, points: &[Point], pen: Pen) {
        let route = points.iter().map(|point| self.in_frame(*point)).collect();
        let Some(shape) = WireShape::new(route, 1.0) else { return };
        let mut line = PathBuilder::new();
        line.move_to(shape.start.x, shape.start.y);
        for [from, corner, to] in shape.corners {
            line.line_to(from.x, from.y);
            line.quad_to(corner.x, corner.y, to.x, to.y);
        }
        line.line_to(shape.end.x, shape.end.y);
        self.add_figure(line, None, Some(pen));
        let mut arrowhead = polyline(&shape.arrowhead);
        arrowhead.close();
        self.add_figure(arrowhead, Some(pen.colour), None);
    }

    fn add_box(&mut self, rect: Rect, radius: f32, fill: Option<Rgb>, pen: Option<Pen>) {
        let (corner, size) = (self.in_frame(rect.corner()), [rect.width() as f32, rect.height() as f32]);
        self.add_figure(rounded_box([corner.x, corner.y], size, radius), fill, pen);
    }

    fn add_figure(&mut self, outline: PathBuilder, fill: Option<Rgb>, pen: Option<Pen>) {
        if let Some(outline) = outline.finish() {
            self.elements.push(Element::Figure(Figure { outline, fill, pen }));
        }
    }

    fn in_frame(&self, point: Point) -> tiny_skia::Point {
        tiny_skia::Point::from_xy((point.x - self.frame.left) as f32, (point.y - self.frame.top) as f32)
    }
}

impl Surface for Drawing {
    fn paint(&mut self, mark: Mark<'_>) {
        match mark {
            Mark::Wire { points, pen } => self.add_wire(points, pen),
            Mark::Box { rect, radius, fill, pen } => self.add_box(rect, radius, Some(fill), pen),
            Mark::Outline { rect, radius, pen } => self.add_box(rect, radius, None, Some(pen)),
            Mark::Icon { icon, centre, size, colour } => {
                let centre = self.in_frame(centre);
                for part in icon.parts(size) {
                    let points: Vec<_> = part.points.iter().map(|[x, y]| centre + (*x, *y).into()).collect();
                    let pen = part.line_width.map(|width| Pen::solid(width, colour));
                    self.add_figure(polyline(&points), pen.is_none().then_some(colour), pen);
                }
            }
            Mark::Circle { centre, radius, fill, pen } => {
                let centre = self.in_frame(centre);
                let outline = rounded_box([centre.x - radius, centre.y - radius], [2.0 * radius; 2], radius);
                self.add_figure(outline, Some(fill), Some(pen));
            }
            Mark::Separator { card, y, colour } => {
                let ends = [card.left + 1, card.right - 1].map(|x| self.in_frame(Point::new(x, y)));
                self.add_figure(polyline(&ends), None, Some(Pen::solid(1.0, colour)));
            }
            Mark::Text { at, anchor, text, full, face, colour } => {
                let tiny_skia::Point { x, y } = self.in_frame(at);
                let (tooltip, baseline) = ((text != full).then(|| printable(full)), y + BASELINE_DROP * face.size);
                let label = Label { text: printable(text), tooltip, x, baseline, anchor, face, colour };
                self.elements.push(Element::Label(label));
            }
        }
    }
}

fn polyline(points: &[tiny_skia::Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x, points[0].y);
    for point in &points[1..] {
        path.line_to(point.x, point.y);
    }
    path
}
