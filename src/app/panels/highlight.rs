//! Colours for XML, JSON and C#. It must cope with text that is half typed, so it only looks for delimiters.

use std::ops::Range;

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Color32, FontId};

type Colours = crate::diagram::palette::Palette<Color32>;

/// `marked` gets a background.
pub fn coloured(text: &str, is_markup: bool, marked: &Range<usize>, font: &FontId, colours: &Colours) -> LayoutJob {
    let mut job = LayoutJob::default();
    let (mut at, mut is_in_tag) = (0, false);
    while at < text.len() {
        let rest = &text[at..];
        let (length, color) =
            if is_markup { markup_token(rest, &mut is_in_tag, colours) } else { code_token(rest, colours) };
        let background = if marked.contains(&at) { colours.accent_wash } else { Color32::TRANSPARENT };
        job.append(&rest[..length], 0.0, TextFormat { background, ..TextFormat::simple(font.clone(), color) });
        at += length;
    }
    job
}

/// The length and the colour of the token that `rest` starts with.
fn code_token(rest: &str, colours: &Colours) -> (usize, Color32) {
    let first = rest.ceil_char_boundary(1);
    let until = |ends: &dyn Fn(char) -> bool| rest[first..].find(ends).map_or(rest.len(), |at| first + at);
    if rest.starts_with("//") {
        (until(&|letter| letter == '\n'), colours.muted)
    } else if rest.starts_with('"') {
        let is_end = |(at, _): &(usize, &str)| *at > 0 && !rest[..*at].ends_with('\\');
        let end = rest.match_indices(['"', '\n']).find(is_end).map_or(rest.len(), |(at, _)| at + 1);
        (end, if rest[end..].starts_with(':') { colours.xml_tag } else { colours.xml_value })
    } else if rest.starts_with(char::is_alphabetic) {
        let end = until(&|letter| !letter.is_alphanumeric());
        (end, if rest[end..].starts_with('(') { colours.xml_attribute } else { colours.text })
    } else {
        (until(&|letter| letter.is_alphabetic() || "\"/".contains(letter)), colours.text)
    }
}

fn markup_token(rest: &str, is_in_tag: &mut bool, colours: &Colours) -> (usize, Color32) {
    let first = rest.ceil_char_boundary(1);
    let through = |end: &str| rest[first..].find(end).map_or(rest.len(), |at| first + at + end.len());
    let until = |ends: &[char]| rest[first..].find(ends).map_or(rest.len(), |at| first + at);
    let (muted, text) = (colours.muted, colours.text);
    let enclosed = [("<!--", "-->", muted), ("<![CDATA[", "]]>", text), ("<?", "?>", muted), ("<!", ">", muted)];
    if let Some((_, end, colour)) = enclosed.into_iter().find(|(start, ..)| rest.starts_with(start)) {
        return (through(end), colour);
    }
    match (&rest[..first], *is_in_tag) {
        ("<", _) => {
            *is_in_tag = true;
            (until(&[' ', '\t', '\n', '>', '<']), colours.xml_tag)
        }
        (">", true) => {
            *is_in_tag = false;
            (first, colours.xml_tag)
        }
        ("/", true) => (first, colours.xml_tag),
        (quote @ ("\"" | "'"), true) => (through(quote), colours.xml_value),
        (_, true) => (until(&['"', '\'', '/', '>', '<']), colours.xml_attribute),
        (_, false) => (until(&['<']), colours.text),
    }
}
