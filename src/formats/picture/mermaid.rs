//! A Mermaid flowchart. Nodes are numbered, because a file may repeat an id.

use std::fmt::Display;

use super::Picture;
use super::escape::printable;
use super::graph::{Graph, Transition, Vertex};
use crate::base::message::{Message, message};
use crate::diagram::Shape;
use crate::diagram::palette::LIGHT;

/// Mermaid's defaults. A chart cannot raise them itself.
const MAX_EDGES: usize = 500;
const MAX_LENGTH: usize = 50_000;

/// The chart, and each limit of Mermaid's that it is beyond.
pub fn mermaid(picture: Picture<'_>) -> (String, Vec<Message>) {
    let Graph { is_downward, vertices, transitions } = Graph::of(picture);
    let mut chart = format!("flowchart {}\n", if is_downward { "TD" } else { "LR" });
    let has_frames = vertices.iter().any(|vertex| vertex.is_member);
    let outer = vertices.iter().enumerate().skip(usize::from(has_frames)).filter(|(_, vertex)| !vertex.is_member);
    for (index, vertex) in outer {
        if vertex.members.is_empty() {
            chart += &node(index, vertex);
        } else {
            // Mermaid makes room for only one line of a subgraph's title.
            chart += &format!("    subgraph n{index}[{}]\n", quoted(&[vertex.lines.join(" · ")]));
            chart.extend(vertex.members.clone().map(|member| format!("    {}", node(member, &vertices[member]))));
            chart += "    end\n";
        }
    }
    if has_frames {
        // Mermaid starts its layout at the last subgraph, so the start gets one that cannot be seen.
        let start = node("Start", &vertices[0]);
        chart += &format!("    subgraph n0[\" \"]\n    {start}    end\n    style n0 fill:none,stroke:none\n");
    }
    chart.extend(transitions.iter().map(edge));
    for (index, vertex) in vertices.iter().enumerate() {
        if let Some(mark) = vertex.mark {
            chart += &format!("    style n{index} stroke:{},stroke-width:3px\n", mark.colour(&LIGHT));
        }
    }

    let (edges, length) = (transitions.len(), chart.encode_utf16().count());
    let limits = [
        (edges > MAX_EDGES).then(|| message!("loss-mermaid-edges", count = edges, most = MAX_EDGES)),
        (length > MAX_LENGTH).then(|| message!("loss-mermaid-length", count = length, most = MAX_LENGTH)),
    ];
    (chart, limits.into_iter().flatten().collect())
}

fn node(suffix: impl Display, vertex: &Vertex) -> String {
    let (open, close) = match vertex.shape {
        Shape::Dot => ("((", "))"),
        Shape::Card => ("(", ")"),
        Shape::Note => (">", "]"),
        Shape::Pill => ("([", "])"),
        Shape::Split | Shape::Join => ("{{", "}}"),
    };
    format!("    n{suffix}{open}{}{close}\n", quoted(&vertex.lines))
}

fn edge(edge: &Transition) -> String {
    let arrow = if edge.is_back { "-.->" } else { "-->" };
    let label = if edge.lines.is_empty() { String::new() } else { format!("|{}|", quoted(&edge.lines)) };
    format!("    n{} {arrow}{label} n{}\n", edge.from, edge.to)
}

fn quoted(lines: &[String]) -> String {
    let text = lines.iter().map(|line| spelled(line)).collect::<Vec<_>>().join("<br>");
    // An empty string is a syntax error.
    format!("\"{}\"", if text.is_empty() { " " } else { &text })
}

/// Even in quotes Mermaid finds HTML, Markdown, formulas, icons and directives, so all but the plainest signs go by number.
fn spelled(text: &str) -> String {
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
    spelled.collect()
}
