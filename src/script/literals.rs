//! Writing literals, and finding those that BeanShell 1.2b7 misreads.

use std::fmt::Write;
use std::ops::Range;

use super::lexer::{Token, scan};

/// A Java literal for `text`, in ASCII, because the BeanShell that ships with the engine garbles the rest.
pub fn quote(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r");
    // The engine refuses `]]>` anywhere in a script, and would substitute `${`.
    format!("\"{}\"", unicode_escapes(&escaped).replace("]]>", "]]\\076").replace("${", "$\\173"))
}

/// A Java literal for `number`. BeanShell reads the digits before the sign, so they must fit by themselves.
pub fn whole_literal(number: i64) -> String {
    match number.checked_abs() {
        None => "Long.MIN_VALUE".into(),
        Some(size) if size > i32::MAX.into() => format!("{number}L"),
        Some(_) => number.to_string(),
    }
}

fn unicode_escapes(text: &str) -> String {
    let mut escaped = String::new();
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() && (byte >= b' ' || byte == b'\t') => escaped.push(byte.into()),
            _ => _ = write!(escaped, "\\u{unit:04x}"),
        }
    }
    escaped
}

/// The spans of literals that hold more than ASCII. A `${名字}` is replaced before BeanShell sees it.
fn non_ascii_spans(source: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let tokens = scan(source).unwrap_or_default().tokens;
    for (_, literal) in tokens.into_iter().filter(|(token, _)| matches!(token, Token::Constant(_))) {
        let mut at = literal.start;
        while let Some((before, rest)) = source[at..literal.end].split_once("${") {
            spans.push(at..at + before.len());
            at += before.len() + 2 + rest.find('}').unwrap_or(0);
        }
        spans.push(at..literal.end);
    }
    spans.retain(|span| !source[span.clone()].is_ascii());
    spans
}

pub fn non_ascii_literal(source: &str) -> Option<&str> {
    non_ascii_spans(source).into_iter().next().map(|span| source[span].trim_matches('"'))
}

/// Characters of `//` comments whose low byte ends the line, as that of 上 and 不 does, and with it the comment.
fn line_ends_in_comments(source: &str) -> Vec<Range<usize>> {
    let comments = scan(source).unwrap_or_default().line_comments.into_iter();
    let letters =
        comments.flat_map(|span| source[span.clone()].char_indices().map(move |(at, it)| (span.start + at, it)));
    let line_ends = letters.filter(|(_, letter)| matches!(*letter as u32 & 0xff, 0x0a | 0x0d));
    line_ends.map(|(at, letter)| at..at + letter.len_utf8()).collect()
}

/// A character at which BeanShell 1.2b7 ends a comment, so that it reads the rest as code.
pub fn garbled_comment(source: &str) -> Option<&str> {
    line_ends_in_comments(source).into_iter().next().map(|span| &source[span])
}

/// The same script with `\uXXXX` for each character that BeanShell 1.2b7 would misread.
pub fn escape_non_ascii(source: &str) -> String {
    let mut spans = [non_ascii_spans(source), line_ends_in_comments(source)].concat();
    spans.sort_by_key(|span| span.start);
    let mut escaped = source.to_owned();
    for span in spans.into_iter().rev() {
        escaped.replace_range(span.clone(), &unicode_escapes(&source[span]));
    }
    escaped
}
