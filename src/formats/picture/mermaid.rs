//! A Mermaid flowchart. Nodes are numbered, because a file may repeat an id.

use super::escape::printable;
use super::transitions::{self, Transition};
use crate::base::message::{Language, clipped};
use crate::diagram::{Diagram, Node, Shape};

pub fn mermaid(diagram: &Diagram, language: Language) -> String {
    let nodes: String = diagram.nodes.iter().enumerate().map(|(index, it)| node(index, it)).collect();
    let edges: String = transitions::of(diagram, language).map(edge).collect();
    format!("flowchart LR\n{nodes}{edges}")
}

fn node(index: usize, node: &Node) -> String {
    let (open, close) = match node.shape {
        Shape::Dot => ("((", "))"),
        Shape::Card => ("(", ")"),
        Shape::Note => (">", "]"),
        Shape::Pill => ("([", "])"),
        Shape::Split | Shape::Join => ("{{", "}}"),
    };
    format!("    n{index}{open}{}{close}\n", quoted(&clipped(&node.name)))
}

fn edge(edge: Transition) -> String {
    let arrow = if edge.is_back { "-.->" } else { "-->" };
    format!("    n{} {arrow}|{}| n{}\n", edge.from, quoted(&edge.label), edge.to)
}

/// Even in quotes Mermaid finds HTML, Markdown, formulas, icons and directives, so all but the plainest signs go by number.
fn quoted(text: &str) -> String {
    let text = printable(text);
    let text = text.trim();
    // `- a` and `1. a` would start a list.
    let list_marker = text.find(|letter: char| !letter.is_ascii_digit());
    let spelled = text.char_indices().map(|(at, letter)| {
        let is_plain = match letter {
            // `direction LR` is a statement wherever it stands on a line.
            _ if letter.is_whitespace() => !text[..at].ends_with("direction"),
            '-' | '+' | '.' | ')' => list_marker != Some(at),
            '(' | ',' | '?' | '!' | '/' | '=' | '\'' => true,
            // Mermaid's own stand-ins for these numbers are made of them.
            '°' | '¶' => false,
            _ => letter.is_ascii_alphanumeric() || !letter.is_ascii(),
        };
        if is_plain { letter.to_string() } else { format!("#{};", u32::from(letter)) }
    });
    // An empty string is a syntax error.
    if text.is_empty() { "\" \"".to_owned() } else { format!("\"{}\"", spelled.collect::<String>()) }
}
