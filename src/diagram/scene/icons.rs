//! The outlines of the icons, which every surface draws from the same points.

use std::f32::consts::{PI, TAU};

use crate::diagram::Icon;

/// The side of the square in which the icons are designed.
const GRID: f32 = 16.0;

/// A convex shape to fill, or a line.
pub struct IconPart {
    /// From the icon's centre.
    pub points: Vec<[f32; 2]>,
    /// `None` for a fill.
    pub line_width: Option<f32>,
}

impl Icon {
    /// For an icon that is `size` wide and high.
    pub fn parts(self, size: f32) -> Vec<IconPart> {
        let fill = |points: Vec<[f32; 2]>| IconPart { points, line_width: None };
        let line = |points: Vec<[f32; 2]>| IconPart { points, line_width: Some(1.7) };
        let bold = |points: Vec<[f32; 2]>| IconPart { points, line_width: Some(2.3) };
        let circle = |y, radius| arc(y, [radius; 2], TAU);
        let mut parts = match self {
            Icon::Person => vec![fill(circle(-3.9, 3.5)), fill(arc(7.4, [7.0, 6.6], PI))],
            Icon::Bolt => vec![
                fill(vec![[2.2, -8.5], [0.6, 1.6], [-5.4, 1.6]]),
                fill(vec![[-2.2, 8.5], [-0.6, -1.6], [5.4, -1.6]]),
            ],
            Icon::Clock => vec![line(circle(0.0, 7.0)), line(vec![[0.0, -4.2], [0.0, 0.4], [3.2, 2.2]])],
            Icon::Ring => vec![line(circle(0.0, 6.6)), fill(circle(0.0, 3.0))],
            Icon::Envelope => vec![
                line(vec![[0.0, -5.4], [7.2, -5.4], [7.2, 5.4], [-7.2, 5.4], [-7.2, -5.4], [0.0, -5.4]]),
                line(vec![[-7.0, -4.6], [0.0, 1.0], [7.0, -4.6]]),
            ],
            Icon::Tick => vec![bold(vec![[-6.2, 0.4], [-2.0, 4.8], [6.4, -4.8]])],
            Icon::Cross => vec![bold(vec![[-5.0, -5.0], [5.0, 5.0]]), bold(vec![[5.0, -5.0], [-5.0, 5.0]])],
            Icon::Stop => vec![line(circle(0.0, 7.0)), line(vec![[-4.9, 4.9], [4.9, -4.9]])],
            Icon::Play => vec![fill(vec![[-4.5, -6.5], [6.5, 0.0], [-4.5, 6.5]])],
        };
        let scale = size / GRID;
        for part in &mut parts {
            part.line_width = part.line_width.map(|width| width * scale);
            for point in &mut part.points {
                *point = point.map(|length| length * scale);
            }
        }
        parts
    }
}

/// Of an ellipse around a point at height `y`, clockwise from its left end.
fn arc(y: f32, [across, up]: [f32; 2], angle: f32) -> Vec<[f32; 2]> {
    const STEPS: u8 = 20;
    let angles = (0..=STEPS).map(|step| angle * f32::from(step) / f32::from(STEPS));
    angles.map(|angle| [-across * angle.cos(), y - up * angle.sin()]).collect()
}
