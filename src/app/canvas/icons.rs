//! The icons on the context pad, as lines on a grid of 16 by 16.

use eframe::egui::{Color32, Painter, Pos2, Stroke, vec2};

use crate::diagram::arrange::{Axis, Side};
use crate::editor::Command::{self, *};

/// Each line is x, y, x, y and so on.
type Lines = &'static [&'static [u8]];

pub fn paint(painter: &Painter, centre: Pos2, command: Command, colour: Color32) {
    // Those for the other axis are the same, mirrored in the diagonal.
    let is_transposed = matches!(command, Align(Side::Top | Side::Inlet | Side::Bottom) | Distribute(Axis::Vertical));
    for line in lines(command) {
        let points = line.chunks(2).map(|at| vec2(f32::from(at[0]) - 7.5, f32::from(at[1]) - 7.5));
        let points = points.map(|at| centre.round() + if is_transposed { at.yx() } else { at });
        painter.line(points.collect(), Stroke::new(1.3, colour));
    }
}

fn lines(command: Command) -> Lines {
    match command {
        Append => &[&[0, 8, 4, 8], &[4, 3, 16, 3, 16, 13, 4, 13, 4, 3], &[7, 8, 13, 8], &[10, 5, 10, 11]],
        Parallel => &[
            &[1, 1, 1, 15],
            &[15, 1, 15, 15],
            &[1, 4, 5, 4],
            &[11, 4, 15, 4],
            &[1, 12, 5, 12],
            &[11, 12, 15, 12],
            &[5, 2, 11, 2, 11, 6, 5, 6, 5, 2],
            &[5, 10, 11, 10, 11, 14, 5, 14, 5, 10],
        ],
        SendBack => &[&[6, 1, 2, 5, 6, 9], &[2, 5, 11, 5, 13, 6, 14, 8, 14, 11, 13, 13, 11, 14, 6, 14]],
        Recall => &[
            &[3, 2, 5, 2, 6, 4, 5, 6, 3, 6, 2, 4, 3, 2],
            &[0, 14, 1, 10, 3, 9, 5, 9, 7, 10, 8, 14],
            &[12, 3, 9, 6, 12, 9],
            &[9, 6, 16, 6],
        ],
        Connect => &[&[1, 13, 7, 13, 7, 5, 15, 5], &[11, 1, 15, 5, 11, 9]],
        AddResult => &[&[1, 4, 15, 4], &[12, 1, 15, 4, 12, 7], &[5, 4, 5, 12, 15, 12], &[12, 9, 15, 12, 12, 15]],
        Describe => &[&[1, 3, 15, 3], &[1, 8, 15, 8], &[1, 13, 9, 13]],
        SetOwner => {
            &[&[7, 1, 9, 1, 11, 3, 11, 5, 9, 7, 7, 7, 5, 5, 5, 3, 7, 1], &[2, 15, 3, 12, 6, 10, 10, 10, 13, 12, 14, 15]]
        }
        Duplicate => &[&[5, 5, 15, 5, 15, 15, 5, 15, 5, 5], &[2, 11, 1, 11, 1, 1, 11, 1, 11, 2]],
        AddBend => &[&[0, 13, 8, 13, 8, 7], &[5, 1, 11, 1, 11, 7, 5, 7, 5, 1], &[11, 4, 16, 4]],
        Straighten => &[&[1, 8, 15, 8], &[11, 4, 15, 8, 11, 12]],
        Align(Side::Left | Side::Top) => {
            &[&[1, 0, 1, 16], &[4, 2, 15, 2, 15, 6, 4, 6, 4, 2], &[4, 10, 10, 10, 10, 14, 4, 14, 4, 10]]
        }
        Align(Side::Right | Side::Bottom) => {
            &[&[15, 0, 15, 16], &[1, 2, 12, 2, 12, 6, 1, 6, 1, 2], &[6, 10, 12, 10, 12, 14, 6, 14, 6, 10]]
        }
        Align(_) => &[&[8, 0, 8, 16], &[2, 2, 14, 2, 14, 6, 2, 6, 2, 2], &[4, 10, 12, 10, 12, 14, 4, 14, 4, 10]],
        Distribute(_) => &[&[1, 1, 1, 15], &[15, 1, 15, 15], &[6, 4, 10, 4, 10, 12, 6, 12, 6, 4]],
        AddAction => &[&[1, 3, 15, 3], &[1, 8, 7, 8], &[1, 13, 6, 13], &[12, 8, 12, 16], &[8, 12, 16, 12]],
        Rename => &[&[2, 14, 3, 10, 11, 2, 14, 5, 6, 13, 2, 14], &[9, 4, 12, 7]],
        Delete => &[&[1, 4, 15, 4], &[6, 4, 6, 1, 10, 1, 10, 4], &[3, 4, 4, 15, 12, 15, 13, 4], &[8, 7, 8, 12]],
        _ => &[],
    }
}
