//! SVG with real text. It carries the glyphs that it uses, so a browser shows them without any font installed.

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::{Path, PathSegment, Point};

use super::Picture;
use super::drawing::Drawing;
use super::element::{Element, Figure, Label};
use super::escape::markup;
use super::fonts::{self, Weight};
use crate::diagram::palette::LIGHT;
use crate::diagram::scene::{Anchor, DASHES, Pen};

/// For the letters that our fonts lack, and for programs that ignore embedded fonts.
pub const INSTALLED_FONTS: &str =
    "'Noto Sans SC', 'Noto Sans CJK SC', 'Segoe UI', Arial, 'PingFang SC', 'Microsoft YaHei', sans-serif";

pub fn svg(picture: Picture<'_>, title: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", element(&picture.drawing(), title))
}

/// The `svg` element, which is also valid inside HTML.
pub fn element(drawing: &Drawing, title: &str) -> String {
    let (width, height) = (drawing.frame.width(), drawing.frame.height());
    let faces: String = Weight::ALL.into_iter().filter_map(|weight| font_face(drawing, weight)).collect();
    let elements = drawing.elements.iter().map(|element| match element {
        Element::Figure(it) => figure(it),
        Element::Label(it) => label(it),
    });
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" font-family="'Stepweave Bold', 'Stepweave Regular', {INSTALLED_FONTS}">
<title>{title}</title>
<style>
{faces}text {{ white-space: pre; text-rendering: geometricPrecision; font-synthesis: none }}
text:not([font-weight]) {{ font-family: 'Stepweave Regular', {INSTALLED_FONTS} }}
</style>
<rect width="{width}" height="{height}" fill="{canvas}"/>
{elements}</svg>
"#,
        title = markup(title),
        canvas = LIGHT.canvas,
        elements = elements.collect::<String>(),
    )
}

/// Each weight is a family of its own, so that a bold label can fall back on the regular glyphs.
fn font_face(drawing: &Drawing, weight: Weight) -> Option<String> {
    let file = BASE64_STANDARD.encode(fonts::subset(weight, drawing.labels().flat_map(fonts::glyphs))?);
    let family = if weight == Weight::Bold { "Stepweave Bold" } else { "Stepweave Regular" };
    Some(format!("@font-face {{ font-family: '{family}'; src: url(data:font/otf;base64,{file}) }}\n"))
}

fn figure(Figure { outline, fill, pen }: &Figure) -> String {
    let fill = fill.map_or_else(|| "none".to_owned(), |colour| colour.to_string());
    let stroke = pen.map(|Pen { width, colour, is_dashed }| {
        let dashes =
            if is_dashed { format!(r#" stroke-dasharray="{} {}""#, DASHES[0], DASHES[1]) } else { String::new() };
        format!(r#" stroke="{colour}" stroke-width="{width}"{dashes}"#)
    });
    format!("<path d=\"{}\" fill=\"{fill}\"{}/>\n", path_data(outline), stroke.unwrap_or_default())
}

fn path_data(path: &Path) -> String {
    let at = |point: Point| format!("{} {}", rounded(point.x), rounded(point.y));
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", at(to)),
        PathSegment::LineTo(to) => format!("L{}", at(to)),
        PathSegment::QuadTo(handle, to) => format!("Q{} {}", at(handle), at(to)),
        PathSegment::CubicTo(first, second, to) => format!("C{} {} {}", at(first), at(second), at(to)),
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(command).collect()
}

fn label(Label { text, tooltip, x, baseline, anchor, face, colour }: &Label) -> String {
    let anchor = match anchor {
        Anchor::Start => "",
        Anchor::Middle => r#" text-anchor="middle""#,
        Anchor::End => r#" text-anchor="end""#,
    };
    let weight = if face.is_bold { r#" font-weight="bold""# } else { "" };
    let (y, size, text) = (rounded(*baseline), face.size, markup(text));
    let element = format!(r#"<text x="{x}" y="{y}" font-size="{size}"{weight}{anchor} fill="{colour}">{text}</text>"#);
    match tooltip {
        Some(tooltip) => format!("<g><title>{}</title>{element}</g>\n", markup(tooltip)),
        None => element + "\n",
    }
}

fn rounded(length: f32) -> f64 {
    (f64::from(length) * 100.0).round() / 100.0
}
