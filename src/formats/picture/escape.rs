//! Users' text, made harmless for the formats that share a rule.

/// With a space for each line break, and for anything else that cannot be shown or that XML forbids.
pub fn printable(text: &str) -> String {
    let is_special = |letter| matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    text.replace(|letter: char| letter.is_control() || is_special(letter), " ")
}

/// One line of XML or HTML, for an element's content or a quoted attribute.
pub fn markup(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
