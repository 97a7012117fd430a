//! The name that was probably meant by a misspelt one.

use super::message::{Message, clipped, message};

/// From 0 to 1: how alike a name must be to be offered in place of an unknown one.
pub const MIN_LIKENESS: f64 = 0.6;

/// Says which key was probably meant, or else which there are.
pub fn unknown_key(unknown: &str, known: &[&str]) -> Message {
    match closest(unknown, known, MIN_LIKENESS) {
        Some(meant) => message!("json-misspelt-key", unknown = unknown, meant = meant),
        None => message!("json-unknown-key", unknown = unknown, known = known.join(", ")),
    }
}

pub fn closest<'a>(unknown: &str, known: &[&'a str], min_likeness: f64) -> Option<&'a str> {
    // Comparing takes time by the product of the lengths.
    let comparable = |name: &str| clipped(name).to_lowercase();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&comparable(unknown), &comparable(name));
    let (likeness, best) = known.iter().map(|name| (likeness(name), *name)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness > min_likeness).then_some(best)
}
