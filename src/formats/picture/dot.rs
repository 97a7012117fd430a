//! Graphviz's DOT. Nodes are numbered, because a file may repeat an id.

use super::escape::printable;
use super::transitions::{self, Transition};
use crate::base::message::{Language, clipped};
use crate::diagram::palette::{LIGHT, Palette};
use crate::diagram::{Diagram, Node, Shape};

pub fn dot(diagram: &Diagram, title: &str, language: Language) -> String {
    let Palette { surface, border, text, wire, muted, .. } = LIGHT;
    let nodes: String = diagram.nodes.iter().enumerate().map(|(index, it)| node(index, it)).collect();
    let edges: String = transitions::of(diagram, language).map(edge).collect();
    format!(
        r#"digraph {title} {{
    rankdir=LR
    node [shape=box, style="rounded,filled", fillcolor="{surface}", color="{border}", fontcolor="{text}", fontname="sans-serif"]
    edge [color="{wire}", fontcolor="{muted}", fontname="sans-serif", fontsize=12]
{nodes}{edges}}}
"#,
        title = quoted(&clipped(title)),
    )
}

fn node(index: usize, node: &Node) -> String {
    let Palette { accent, strong_border, on_colour, note, note_border, .. } = LIGHT;
    let look = match node.shape {
        Shape::Card => String::new(),
        Shape::Note => format!(r#", shape=note, style=filled, color="{note_border}", fillcolor="{note}""#),
        Shape::Dot => format!(r#", shape=point, width=0.25, color="{accent}", fillcolor="{accent}""#),
        Shape::Pill => format!(r#", shape=oval, color="{strong_border}", penwidth=1.8"#),
        Shape::Split | Shape::Join => {
            format!(r#", shape=hexagon, style=filled, fillcolor="{strong_border}", fontcolor="{on_colour}""#)
        }
    };
    format!("    n{index} [label={}{look}]\n", quoted(&clipped(&node.name)))
}

fn edge(edge: Transition) -> String {
    let (label, style) = (quoted(&edge.label), if edge.is_back { ", style=dashed" } else { "" });
    format!("    n{} -> n{} [label={label}{style}]\n", edge.from, edge.to)
}

/// Graphviz reads both backslash sequences and HTML entities in a label.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;"))
}
