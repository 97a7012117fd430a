//! Bitmaps: a PNG file, or bare pixels for the clipboard.

use rustc_hash::FxHashMap;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Path, Pixmap, PixmapPaint, Stroke, StrokeDash, Transform};

use super::element::{Element, Figure, Label};
use super::fonts::{self, Weight};
use super::{Picture, PictureError, tiles};
use crate::diagram::palette::{LIGHT, Rgb};
use crate::diagram::scene::DASHES;

/// Pixels to a unit: sharp on a dense screen.
const BEST_SCALE: f32 = 2.0;
/// Below this the captions cannot be read.
const MIN_SCALE: f32 = 0.5;
/// 256 MB of RGBA.
const MAX_PIXELS: f32 = 64e6;
/// Many viewers open nothing longer.
const MAX_SIDE: f32 = 16_000.0;
const BETWEEN_STRIPS: f32 = 40.0;

/// Opaque, row by row from the top, four bytes to a pixel.
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
}

pub fn png(picture: Picture<'_>) -> Result<Vec<u8>, PictureError> {
    paint(picture)?.encode_png().map_err(|error| PictureError::Encoding(error.to_string()))
}

pub fn pixels(picture: Picture<'_>) -> Result<Pixels, PictureError> {
    let pixmap = paint(picture)?;
    Ok(Pixels { width: pixmap.width() as usize, height: pixmap.height() as usize, rgba: pixmap.take() })
}

/// A diagram too long to be read in one piece is cut into strips, which follow each other like lines of text.
fn paint(picture: Picture<'_>) -> Result<Pixmap, PictureError> {
    let drawing = picture.drawing();
    let [length, height] = drawing.size();
    let is_folded = length > MAX_SIDE && length > 4.0 * height;
    let room = if is_folded { (length * height).sqrt().max(MAX_SIDE / 4.0) } else { length };
    let cuts = tiles::cuts_across(picture.diagram, &drawing, room);
    let pitch = if is_folded { height + BETWEEN_STRIPS } else { height };
    let total = pitch * (cuts.len() - 1) as f32;
    let scale = BEST_SCALE.min(MAX_SIDE / room.max(total)).min((MAX_PIXELS / (room * total)).sqrt());
    let too_large = || PictureError::TooManyPixels { width: drawing.frame.width(), height: drawing.frame.height() };
    let blank = |width: f32, height: f32| {
        let pixmap =
            (scale >= MIN_SCALE).then(|| Pixmap::new((width * scale).max(1.0) as u32, (height * scale) as u32));
        pixmap.flatten().ok_or_else(too_large)
    };
    let mut outlines = Outlines::default();
    let mut strip = |from: f32, to: f32| {
        let view = Transform::from_scale(scale, scale).pre_translate(-from, 0.0);
        let mut pixmap = blank(to - from, height)?;
        pixmap.fill(opaque(LIGHT.canvas));
        let is_inside = |(left, right): (f32, f32)| left <= to && from <= right;
        for element in drawing.elements.iter().filter(|element| is_inside(element.extent()[0])) {
            match element {
                Element::Figure(figure) => draw_figure(&mut pixmap, view, figure),
                Element::Label(label) => draw_label(&mut pixmap, view, label, &mut outlines),
            }
        }
        Ok(pixmap)
    };
    if !is_folded {
        return strip(0.0, length);
    }
    let mut sheet = blank(room, total)?;
    sheet.fill(opaque(LIGHT.surface));
    for (row, &[from, to]) in cuts.array_windows().enumerate() {
        let top = (pitch * row as f32 * scale) as i32;
        sheet.draw_pixmap(0, top, strip(from, to)?.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }
    Ok(sheet)
}

type Outlines = FxHashMap<(Weight, char), Option<Path>>;

fn draw_figure(pixmap: &mut Pixmap, view: Transform, Figure { outline, fill, pen }: &Figure) {
    if let Some(colour) = fill {
        pixmap.fill_path(outline, &paint_of(*colour), FillRule::Winding, view, None);
    }
    if let Some(pen) = pen {
        let dash = pen.is_dashed.then(|| StrokeDash::new(DASHES.to_vec(), 0.0)).flatten();
        let stroke = Stroke {
            width: pen.width,
            dash,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        pixmap.stroke_path(outline, &paint_of(pen.colour), &stroke, view, None);
    }
}

fn draw_label(pixmap: &mut Pixmap, view: Transform, label: &Label, outlines: &mut Outlines) {
    let (mut x, size, paint) = (label.left(), label.face.size, paint_of(label.colour));
    for glyph in fonts::glyphs(label) {
        if let Some(outline) = outlines.entry((glyph.weight, glyph.letter)).or_insert_with(|| glyph.outline()) {
            let place = view.pre_translate(x, label.baseline).pre_scale(size, size);
            pixmap.fill_path(outline, &paint, FillRule::Winding, place, None);
        }
        x += glyph.advance * size;
    }
}

fn paint_of(colour: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(opaque(colour));
    paint
}

fn opaque(Rgb(red, green, blue): Rgb) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}
