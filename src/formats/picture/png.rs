//! Bitmaps: a PNG file, or bare pixels for the clipboard.

use rustc_hash::FxHashMap;
use tiny_skia::{Color, FillRule, Paint, Path, Pixmap, Stroke, StrokeDash, Transform};

use super::PictureError;
use super::drawing::Drawing;
use super::fonts::{self, Weight};
use super::mark::{DASHES, Figure, Label, Mark};
use crate::diagram::Diagram;
use crate::diagram::palette::{LIGHT, Rgb};

/// Pixels to a unit: sharp on a dense screen.
const BEST_SCALE: f32 = 2.0;
/// Below this the captions cannot be read.
const LEAST_SCALE: f32 = 0.5;
/// 128 MB of RGBA.
const MOST_PIXELS: f32 = 32e6;
/// Many viewers open nothing longer.
const LONGEST_SIDE: f32 = 32_000.0;

/// Opaque, row by row from the top, four bytes to a pixel.
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
}

pub fn png(diagram: &Diagram) -> Result<Vec<u8>, PictureError> {
    paint(&Drawing::of(diagram))?.encode_png().map_err(|error| PictureError::Encoding(error.to_string()))
}

pub fn pixels(diagram: &Diagram) -> Result<Pixels, PictureError> {
    let pixmap = paint(&Drawing::of(diagram))?;
    Ok(Pixels { width: pixmap.width() as usize, height: pixmap.height() as usize, rgba: pixmap.take() })
}

fn paint(drawing: &Drawing) -> Result<Pixmap, PictureError> {
    let [width, height] = drawing.size();
    let scale = BEST_SCALE.min(LONGEST_SIDE / width.max(height)).min((MOST_PIXELS / (width * height)).sqrt());
    let pixmap = (scale >= LEAST_SCALE).then(|| Pixmap::new((width * scale) as u32, (height * scale) as u32));
    let mut pixmap = pixmap
        .flatten()
        .ok_or(PictureError::TooManyPixels { width: drawing.frame.width(), height: drawing.frame.height() })?;
    pixmap.fill(opaque(LIGHT.canvas));
    let mut painter = Painter { pixmap, view: Transform::from_scale(scale, scale), outlines: FxHashMap::default() };
    for mark in &drawing.marks {
        match mark {
            Mark::Figure(figure) => painter.figure(figure),
            Mark::Label(label) => painter.label(label),
        }
    }
    Ok(painter.pixmap)
}

struct Painter {
    pixmap: Pixmap,
    view: Transform,
    outlines: FxHashMap<(Weight, char), Option<Path>>,
}

impl Painter {
    fn figure(&mut self, Figure { outline, fill, pen }: &Figure) {
        if let Some(colour) = fill {
            self.pixmap.fill_path(outline, &ink(*colour), FillRule::Winding, self.view, None);
        }
        if let Some(pen) = pen {
            let dash = pen.is_dashed.then(|| StrokeDash::new(DASHES.to_vec(), 0.0)).flatten();
            let stroke = Stroke { width: pen.width, dash, ..Stroke::default() };
            self.pixmap.stroke_path(outline, &ink(pen.colour), &stroke, self.view, None);
        }
    }

    fn label(&mut self, label: &Label) {
        let (mut x, size, ink) = (label.left(), label.face.size, ink(label.colour));
        for glyph in fonts::glyphs(label) {
            if let Some(outline) = self.outlines.entry((glyph.weight, glyph.letter)).or_insert_with(|| glyph.outline())
            {
                let place = self.view.pre_translate(x, label.baseline).pre_scale(size, size);
                self.pixmap.fill_path(outline, &ink, FillRule::Winding, place, None);
            }
            x += glyph.advance * size;
        }
    }
}

fn ink(colour: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(opaque(colour));
    paint
}

fn opaque(Rgb(red, green, blue): Rgb) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}
