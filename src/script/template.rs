//! Holes, written `${name}`, in args and in the attributes of results.

use std::ops::Range;

use super::{Halt, Value};
use crate::base::message::message;

/// The engine scans inserted text again, and so never ends on a value that contains itself.
const MAX_INSERTIONS: usize = 1_000;
const MAX_TEXT_LENGTH: usize = 1 << 20;
const SYMBOLIC: &str = "symbolic#";

pub fn has_holes(text: &str) -> bool {
    first_hole(text).is_some()
}

/// The names in the holes of `text`.
pub fn names(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let hole = first_hole(text)?;
        let name = &text[hole.start + 2..hole.end - 1];
        text = &text[hole.end..];
        Some(name)
    })
}

/// The name, if the text is one `${name}` and so stands for the value itself, with its type.
pub fn sole_name(text: &str) -> Option<&str> {
    text.trim().strip_prefix("${")?.strip_suffix('}').filter(|name| !name.contains('$'))
}

/// Whether filling in `text` can give `result`, going by the text before its first hole and after its last.
pub fn may_give(text: &str, result: &str) -> bool {
    let Some(first) = first_hole(text).filter(|_| sole_name(text).is_none()) else { return true };
    result.starts_with(&text[..first.start]) && result.ends_with(text.rsplit('}').next().unwrap_or_default())
}

/// A symbolic value stays a hole, with a name that [`symbolic`] reads.
pub fn substitute(text: &str, mut look_up: impl FnMut(&str) -> Value) -> Result<Value, Halt> {
    if let Some(name) = sole_name(text) {
        return Ok(look_up(name));
    }
    let mut text = text.to_owned();
    let mut done = 0;
    for _ in 0..MAX_INSERTIONS {
        let Some(hole) = first_hole(&text[done..]) else { return Ok(Value::text(&text)) };
        let hole = done + hole.start..done + hole.end;
        match look_up(&text[hole.start + 2..hole.end - 1]) {
            Value::Symbolic(number) => {
                let mark = format!("${{{SYMBOLIC}{number}}}");
                done = hole.start + mark.len();
                text.replace_range(hole, &mark);
            }
            Value::Unknown => return Ok(Value::Unknown),
            Value::Null => text.replace_range(hole, ""),
            value => text.replace_range(hole, &value.to_string()),
        }
        if text.len() > MAX_TEXT_LENGTH {
            break;
        }
    }
    Err(Halt::Endless(message!("eval-self-containing")))
}

/// The value that [`substitute`] left a hole of this name for.
pub fn symbolic(name: &str) -> Option<Value> {
    name.strip_prefix(SYMBOLIC)?.parse().ok().map(Value::Symbolic)
}

/// The texts and symbolic values that `text` consists of, or `None` if it has no symbolic one.
pub fn symbolic_pieces(mut text: &str) -> Option<Vec<Value>> {
    first_hole(text)?;
    let mut pieces = Vec::new();
    while let Some(hole) = first_hole(text) {
        pieces.extend([Value::text(&text[..hole.start]), symbolic(&text[hole.start + 2..hole.end - 1])?]);
        text = &text[hole.end..];
    }
    pieces.push(Value::text(text));
    Some(pieces)
}

fn first_hole(text: &str) -> Option<Range<usize>> {
    let start = text.find("${")?;
    Some(start..start + text[start..].find('}')? + 1)
}
