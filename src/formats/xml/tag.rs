//! Attributes inside a start tag, and escapes.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::events::attributes::{AttrError, Attributes};

use super::grammar;

pub struct Attribute<'a> {
    pub name: &'a str,
    /// Between the quotes, as written.
    pub raw: &'a str,
    /// From the name to the closing quote, in bytes of the tag.
    pub span: Range<usize>,
}

impl<'a> Attribute<'a> {
    pub fn value(&self) -> Cow<'a, str> {
        if self.raw.contains(['\t', '\r', '\n']) {
            return unescape(&with_plain_newlines(self.raw).replace(['\t', '\n'], " ")).into_owned().into();
        }
        unescape(self.raw)
    }
}

pub fn checked_attributes(tag: &str) -> impl Iterator<Item = Result<Attribute<'_>, AttrError>> {
    scan(tag, true)
}

pub fn attributes(tag: &str) -> impl Iterator<Item = Attribute<'_>> {
    scan(tag, false).flatten()
}

/// Also finds the attribute under its OSWf name.
pub fn attribute<'a>(tag: &'a str, name: &str) -> Option<Attribute<'a>> {
    attributes(tag).find(|attribute| grammar::classic_name(attribute.name) == name)
}

fn scan(tag: &str, finds_repeats: bool) -> impl Iterator<Item = Result<Attribute<'_>, AttrError>> {
    let inside = &tag[..end_of_attributes(tag)];
    let mut attributes = Attributes::new(inside, inside.find([' ', '\t', '\r', '\n']).unwrap_or(inside.len()));
    attributes.with_checks(finds_repeats);
    let offset = move |part: &str| part.as_ptr() as usize - tag.as_ptr() as usize;
    attributes.map(move |attribute| {
        let attribute = attribute?;
        // Both are slices of the tag, so their addresses give their offsets.
        let (name, start) = (attribute.key.0, offset(&attribute.value));
        let end = start + attribute.value.len();
        Ok(Attribute { name, raw: &tag[start..end], span: offset(name)..end + 1 })
    })
}

fn end_of_attributes(tag: &str) -> usize {
    tag.strip_suffix("/>").or(tag.strip_suffix('>')).unwrap_or(tag).trim_ascii_end().len()
}

/// Keeps the quotes and spacing of an attribute that is there. `spelling` names one that is not.
pub fn with_attribute(tag: &str, name: &str, spelling: &str, value: Option<&str>, usual_quote: char) -> String {
    let mut edited = tag.to_owned();
    match (attribute(tag, name), value) {
        (Some(old), Some(value)) => {
            let end = old.span.end - 1;
            edited.replace_range(end - old.raw.len()..end, &escape_attribute(value, tag.as_bytes()[end].into()));
        }
        (Some(old), None) => edited.replace_range(tag[..old.span.start].trim_ascii_end().len()..old.span.end, ""),
        (None, Some(value)) => {
            let quote = attributes(tag).last().map_or(usual_quote, |last| tag.as_bytes()[last.span.end - 1].into());
            edited.insert_str(end_of_attributes(tag), &written(spelling, value, quote));
        }
        (None, None) => {}
    }
    edited
}

/// An attribute, with the space before it.
pub fn written(name: &str, value: &str, quote: char) -> String {
    format!(" {name}={quote}{}{quote}", escape_attribute(value, quote))
}

pub fn with_plain_newlines(raw: &str) -> Cow<'_, str> {
    if raw.contains('\r') { raw.replace("\r\n", "\n").replace('\r', "\n").into() } else { raw.into() }
}

/// The reference that `rest` starts with: its text, and its length.
fn reference(rest: &str) -> Option<(Cow<'_, str>, usize)> {
    const MAX_LENGTH: usize = 12;
    let length = rest.bytes().take(MAX_LENGTH).position(|byte| byte == b';')? + 1;
    let meaning = quick_xml::escape::unescape(&rest[..length]).ok()?;
    meaning.chars().all(is_allowed).then_some((meaning, length))
}

/// An `&` that starts no reference stands for itself.
pub fn unescape(raw: &str) -> Cow<'_, str> {
    if !raw.contains('&') {
        return raw.into();
    }
    let (mut text, mut rest) = (String::new(), raw);
    while let Some(at) = rest.find('&') {
        let (meaning, length) = reference(&rest[at..]).unwrap_or(("&".into(), 1));
        text.extend([&rest[..at], &meaning]);
        rest = &rest[at + length..];
    }
    (text + rest).into()
}

pub fn bare_ampersands(raw: &str) -> impl DoubleEndedIterator<Item = usize> {
    raw.match_indices('&').map(|(at, _)| at).filter(|at| reference(&raw[*at..]).is_none())
}

/// Escapes the characters that XML does not allow bare, and changes nothing else.
pub fn escape_bare(raw: &str) -> String {
    let (mut escaped, mut copied) = (String::new(), 0);
    for at in bare_ampersands(raw) {
        escaped.extend([&raw[copied..=at], "amp;"]);
        copied = at + 1;
    }
    escaped += &raw[copied..];
    escaped.replace('<', "&lt;").replace("]]>", "]]&gt;")
}

/// Whether XML can hold the character at all, even as a reference.
pub fn is_allowed(letter: char) -> bool {
    !matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

pub fn escape_text(text: &str) -> String {
    let allowed: String = text.chars().filter(|letter| is_allowed(*letter)).collect();
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\r', "&#13;")
}

fn escape_attribute(value: &str, quote: char) -> String {
    let reference = if quote == '"' { "&quot;" } else { "&apos;" };
    escape_text(value).replace('\n', "&#10;").replace('\t', "&#9;").replace(quote, reference)
}
