//! PDF on white paper: the picture, then the tables. Its text can be searched, and it has only the glyphs that it uses.

use std::sync::LazyLock;

use krilla::Document;
use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point, Rect, Transform};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::{Page, PageSettings};
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use tiny_skia::PathSegment;

use super::element::{Element, Figure, Label};
use super::fonts::{self, Glyph, Weight};
use super::sheets::{self, Sheet};
use super::tiles::{self, FULL_SCALE, MARGIN, Tile};
use super::{Picture, PictureError, Review};
use crate::base::message::tr;
use crate::diagram::palette::{LIGHT, Rgb};
use crate::diagram::scene::{Anchor, DASHES};
use crate::diagram::text::{self, Face};

/// The sides of a page that readers accept, in points.
const MIN_SIDE: f32 = 3.0;
const MAX_SIDE: f32 = 14_400.0;
const FOOTER: Face = Face { size: 8.5, is_bold: false };
/// The footer's room for the page's name and number.
const PAGE_NUMBER_WIDTH: f32 = 100.0;

static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
    Weight::ALL.map(|weight| Font::new(weight.file().into(), 0).expect("the bundled fonts are valid"))
});

/// The picture is on one page, of its own size and shape.
pub fn pdf(picture: Picture<'_>, review: &Review) -> Result<Vec<u8>, PictureError> {
    let drawing = picture.drawing();
    let size = drawing.size();
    let scale = FULL_SCALE.min(MAX_SIDE / size[0].max(size[1]));
    let mut document = Document::new();
    let mut page = start_page(&mut document, size.map(|side| side * scale));
    let mut surface = page.surface();
    surface.push_transform(&Transform::from_scale(scale, scale));
    draw_elements(&mut surface, &drawing.elements);
    surface.pop();
    surface.finish();
    page.finish();
    finish(document, review, &sheets::of(review), 1)
}

/// The picture is on as many A4 pages as it takes to stay legible, each with its place in the grid at its foot.
pub fn pdf_on_a4(picture: Picture<'_>, review: &Review) -> Result<Vec<u8>, PictureError> {
    let drawing = picture.drawing();
    let tiling = tiles::tiling(picture.diagram, &drawing)?;
    let (tiles, sheets) = (tiling.tiles(&drawing), sheets::of(review));
    let mut document = Document::new();
    for (number, tile) in (1..).zip(&tiles) {
        let mut page = start_page(&mut document, tiling.paper);
        let mut surface = page.surface();
        let spare_width = tiling.paper[0] - drawing.size()[0] * tiling.scale;
        draw_tile(&mut surface, tile, tiling.scale, if tiles.len() == 1 { spare_width / 2.0 } else { MARGIN });
        let name = if tiles.len() == 1 { "" } else { &tile.name };
        let place = format!("{name}    {number} / {}", tiles.len() + sheets.len());
        draw_footer(&mut surface, tiling.paper, &review.title, place);
    }
    finish(document, review, &sheets, tiles.len())
}

fn start_page(document: &mut Document, size: [f32; 2]) -> Page<'_> {
    let [width, height] = size.map(|side| side.clamp(MIN_SIDE, MAX_SIDE));
    document.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default())
}

/// Adds the sheets after the picture's pages, and a bookmark for the picture and for each table.
fn finish(mut document: Document, review: &Review, sheets: &[Sheet], pages: usize) -> Result<Vec<u8>, PictureError> {
    let bookmark =
        |text: &str, page, y| OutlineNode::new(text.into(), XyzDestination::new(page, Point::from_xy(0.0, y)));
    let mut outline = Outline::new();
    outline.push_child(bookmark(tr!(review.language, "page-diagram"), 0, 0.0));
    for (index, sheet) in (pages..).zip(sheets) {
        let mut page = start_page(&mut document, sheet.paper);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_row(FULL_SCALE, 0.0, 0.0, FULL_SCALE, MARGIN, MARGIN));
        draw_elements(&mut surface, &sheet.elements);
        surface.pop();
        draw_footer(&mut surface, sheet.paper, &review.title, format!("{} / {}", index + 1, pages + sheets.len()));
        for (heading, y) in &sheet.headings {
            outline.push_child(bookmark(heading, index, MARGIN + y * FULL_SCALE));
        }
    }
    document.set_outline(outline);
    let metadata = Metadata::new().title(review.title.clone()).language(review.language.tag().to_owned());
    document.set_metadata(metadata.creator("Stepweave".to_owned()));
    document.finish().map_err(|error| PictureError::Encoding(error.to_string()))
}

fn draw_tile(surface: &mut Surface<'_>, tile: &Tile<'_>, scale: f32, left_margin: f32) {
    let [(left, right), (top, bottom)] = tile.extent;
    let Some(rect) = Rect::from_ltrb(left, top, right, bottom) else { return };
    let mut window = PathBuilder::new();
    window.push_rect(rect);
    let Some(window) = window.finish() else { return };
    let (x, y) = (left_margin - left * scale, MARGIN - top * scale);
    surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
    surface.push_clip_path(&window, &FillRule::NonZero);
    draw_elements(surface, tile.elements.iter().copied());
    surface.pop();
    surface.pop();
}

fn draw_footer(surface: &mut Surface<'_>, [width, height]: [f32; 2], title: &str, place: String) {
    let title = text::fit(title, FOOTER, (width - 2.0 * MARGIN - PAGE_NUMBER_WIDTH) as i32);
    let baseline = height - MARGIN + 1.5 * FOOTER.size;
    for (text, x, anchor) in [(title, MARGIN, Anchor::Start), (place, width - MARGIN, Anchor::End)] {
        draw_label(surface, &Label { text, tooltip: None, x, baseline, anchor, face: FOOTER, colour: LIGHT.muted });
    }
}

fn draw_elements<'a>(surface: &mut Surface<'_>, elements: impl IntoIterator<Item = &'a Element>) {
    for element in elements {
        match element {
            Element::Figure(it) => draw_figure(surface, it),
            Element::Label(it) => draw_label(surface, it),
        }
    }
}

fn draw_label(surface: &mut Surface<'_>, label: &Label) {
    surface.set_stroke(None);
    surface.set_fill(Some(fill(label.colour)));
    let (mut x, size) = (label.left(), label.face.size);
    let glyphs: Vec<Glyph> = fonts::glyphs(label).collect();
    for run in glyphs.chunk_by(|a, b| a.weight == b.weight) {
        let text: String = run.iter().map(|glyph| glyph.letter).collect();
        let set = |(glyph, (at, letter)): (&Glyph, (usize, char))| {
            let bytes = at..at + letter.len_utf8();
            KrillaGlyph::new(GlyphId::new(glyph.id.to_u32()), glyph.advance, 0.0, 0.0, 0.0, bytes, None)
        };
        let set: Vec<KrillaGlyph> = run.iter().zip(text.char_indices()).map(set).collect();
        let font = FONTS[run[0].weight as usize].clone();
        surface.draw_glyphs(Point::from_xy(x, label.baseline), &set, font, &text, size, false);
        x += size * run.iter().map(|glyph| glyph.advance).sum::<f32>();
    }
}

fn draw_figure(surface: &mut Surface<'_>, figure: &Figure) {
    surface.set_fill(figure.fill.map(fill));
    surface.set_stroke(figure.pen.map(|pen| Stroke {
        paint: paint_of(pen.colour),
        width: pen.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: pen.is_dashed.then(|| StrokeDash { array: DASHES.to_vec(), offset: 0.0 }),
        ..Stroke::default()
    }));
    if let Some(outline) = path(&figure.outline) {
        surface.draw_path(&outline);
    }
}

fn path(outline: &tiny_skia::Path) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(handle, to) => path.quad_to(handle.x, handle.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}

fn fill(colour: Rgb) -> Fill {
    Fill { paint: paint_of(colour), ..Fill::default() }
}

fn paint_of(Rgb(red, green, blue): Rgb) -> Paint {
    rgb::Color::new(red, green, blue).into()
}
