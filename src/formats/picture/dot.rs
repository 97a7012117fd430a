//! Graphviz's DOT. Nodes are numbered, because a file may repeat an id.

use super::Picture;
use super::escape::printable;
use super::graph::{Graph, Transition, Vertex};
use crate::base::message::clipped;
use crate::diagram::Shape;
use crate::diagram::palette::{LIGHT, Palette};

pub fn dot(picture: Picture<'_>, title: &str) -> String {
    let Palette { surface, border, text, wire, muted, .. } = LIGHT;
    let Graph { is_downward, vertices, transitions } = Graph::of(picture);
    let outer = vertices.iter().enumerate().filter(|(_, vertex)| !vertex.is_member);
    let nodes: String = outer
        .map(|(index, it)| if it.members.is_empty() { node(index, it) } else { cluster(index, &vertices) })
        .collect();
    let edges: String = transitions.iter().map(|it| edge(it, &vertices)).collect();
    format!(
        r#"digraph {title} {{
    rankdir={direction}
    compound=true
    node [shape=box, style="rounded,filled", fillcolor="{surface}", color="{border}", fontcolor="{text}", fontname="sans-serif"]
    edge [color="{wire}", fontcolor="{muted}", fontname="sans-serif", fontsize=12]
{nodes}{edges}}}
"#,
        title = quoted(&[clipped(title)]),
        direction = if is_downward { "TB" } else { "LR" },
    )
}

fn node(index: usize, vertex: &Vertex) -> String {
    let Palette { accent, strong_border, on_colour, note, note_border, .. } = LIGHT;
    let look = match vertex.shape {
        Shape::Card => String::new(),
        Shape::Note => format!(r#", shape=note, style=filled, color="{note_border}", fillcolor="{note}""#),
        Shape::Dot => format!(r#", shape=point, width=0.25, color="{accent}", fillcolor="{accent}""#),
        Shape::Pill => format!(r#", shape=oval, color="{strong_border}", penwidth=1.8"#),
        Shape::Split | Shape::Join => {
            format!(r#", shape=hexagon, style=filled, fillcolor="{strong_border}", fontcolor="{on_colour}""#)
        }
    };
    format!("    n{index} [label={}{look}{}]\n", quoted(&vertex.lines), marking(vertex))
}

fn cluster(index: usize, vertices: &[Vertex]) -> String {
    let frame = &vertices[index];
    let members: String = frame.members.clone().map(|at| format!("    {}", node(at, &vertices[at]))).collect();
    format!(
        r#"    subgraph cluster{index} {{
        graph [label={label}, style=rounded, color="{border}", fontname="sans-serif"{marking}]
{members}    }}
"#,
        label = quoted(&frame.lines),
        border = LIGHT.border,
        marking = marking(frame),
    )
}

fn marking(vertex: &Vertex) -> String {
    vertex.mark.map(|mark| format!(r#", color="{}", penwidth=2.5"#, mark.colour(&LIGHT))).unwrap_or_default()
}

/// A cluster has no edges of its own, so they go to its middle node and are cut off at its border.
fn edge(edge: &Transition, vertices: &[Vertex]) -> String {
    let mut look = String::from(if edge.is_back { ", style=dashed, constraint=false" } else { "" });
    let [from, to] = [(edge.from, edge.to, "ltail"), (edge.to, edge.from, "lhead")].map(|(index, other, attribute)| {
        let members = &vertices[index].members;
        if members.is_empty() {
            return index;
        }
        if other != index && !members.contains(&other) {
            look += &format!(", {attribute}=cluster{index}");
        }
        members.start + members.len() / 2
    });
    format!("    n{from} -> n{to} [label={}{look}]\n", quoted(&edge.lines))
}

/// Graphviz reads both backslash sequences and HTML entities in a label.
fn quoted(lines: &[String]) -> String {
    let escaped = |line: &str| printable(line).replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;");
    format!("\"{}\"", lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join(r"\n"))
}
