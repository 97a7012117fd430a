//! Text measured with the bundled font, so that the window and the command line agree on every size.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

pub static REGULAR_FONT: &[u8] = include_bytes!("../../assets/fonts/NotoSansSC-Regular.otf");
pub static BOLD_FONT: &[u8] = include_bytes!("../../assets/fonts/NotoSansSC-Bold.otf");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub size: f32,
    pub is_bold: bool,
}

pub const TITLE: Face = Face { size: 14.0, is_bold: true };
pub const ROW: Face = Face { size: 13.5, is_bold: false };
pub const CAPTION: Face = Face { size: 12.0, is_bold: false };

static FONTS: LazyLock<[(Charmap<'static>, GlyphMetrics<'static>); 2]> = LazyLock::new(|| {
    [REGULAR_FONT, BOLD_FONT].map(|bytes| {
        let font = FontRef::new(bytes).expect("the bundled fonts are valid");
        (font.charmap(), font.glyph_metrics(Size::new(1.0), LocationRef::default()))
    })
});

/// A character that the font lacks is given a full square, which is about the most that a fallback takes.
fn advance(letter: char, face: Face) -> f32 {
    let (charmap, metrics) = &FONTS[usize::from(face.is_bold)];
    charmap.map(letter).and_then(|glyph| metrics.advance_width(glyph)).unwrap_or(1.0) * face.size
}

pub fn width(text: &str, face: Face) -> i32 {
    text.chars().map(|letter| advance(letter, face)).sum::<f32>().ceil() as i32
}

/// The text, or as much of it as fits before an ellipsis.
pub fn fit(text: &str, face: Face, max_width: i32) -> String {
    if width(text, face) <= max_width {
        return text.to_owned();
    }
    let mut used = advance('…', face);
    let fitting = text.chars().take_while(|letter| {
        used += advance(*letter, face);
        used <= max_width as f32
    });
    fitting.collect::<String>().trim_end().to_owned() + "…"
}

/// Like [`fit`] with the ellipsis inside, since long names that begin alike often differ only at their ends.
pub fn fit_both_ends(text: &str, face: Face, max_width: i32) -> String {
    if width(text, face) <= max_width {
        return text.to_owned();
    }
    let mut used = 0.0;
    let in_tail = text.char_indices().rev().take_while(|(_, letter)| {
        used += advance(*letter, face);
        used <= max_width as f32 / 3.0
    });
    let tail = text[in_tail.last().map_or(text.len(), |(at, _)| at)..].trim_start();
    fit(text, face, max_width - width(tail, face)) + tail
}

/// At most `max_lines` lines, broken at spaces, after Chinese characters, or else wherever the line is full.
pub fn wrap(text: &str, face: Face, max_width: i32, max_lines: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() && lines.len() < max_lines {
        let (line, after) = rest.split_at(line_end(rest, face, max_width));
        rest = after.strip_prefix('\n').unwrap_or(after.trim_start_matches(' '));
        let is_cut_short = lines.len() + 1 == max_lines && !rest.is_empty();
        let line = line.trim_end();
        lines.push(if is_cut_short { fit(&format!("{line}…"), face, max_width) } else { line.into() });
    }
    lines
}

fn line_end(text: &str, face: Face, max_width: i32) -> usize {
    const NEVER_FIRST: &str = "，。、；：！？）》”’";
    let is_wide = |letter: char| letter >= '\u{2e80}';
    let (mut used, mut last_break, mut previous) = (0.0, None, ' ');
    for (at, letter) in text.char_indices() {
        if letter == '\n' {
            return at;
        }
        if at > 0 && (letter == ' ' || is_wide(letter) || is_wide(previous)) && !NEVER_FIRST.contains(letter) {
            last_break = Some(at);
        }
        (used, previous) = (used + advance(letter, face), letter);
        if at > 0 && used > max_width as f32 {
            return last_break.unwrap_or(at);
        }
    }
    text.len()
}
