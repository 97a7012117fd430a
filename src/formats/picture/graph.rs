//! A diagram as the formats see it that have no geometry, and no rows on their nodes.

use rustc_hash::FxHashMap;

use super::Picture;
use crate::base::message::{Language, clipped, tr};
use crate::diagram::diff::DiffMark;
use crate::diagram::{Diagram, Look, Node, Pin, PinTarget, Row, Shape, Tone, View};

pub struct Graph {
    pub is_downward: bool,
    /// The diagram's nodes come first, at their own indexes.
    pub vertices: Vec<Vertex>,
    pub transitions: Vec<Transition>,
}

pub struct Vertex {
    pub shape: Shape,
    pub lines: Vec<String>,
    /// The indexes of those that it is a frame around.
    pub members: std::ops::Range<usize>,
    pub is_member: bool,
    pub mark: Option<DiffMark>,
}

pub struct Transition {
    pub from: usize,
    pub to: usize,
    pub is_back: bool,
    /// A loop has a line for each way to stay, since Mermaid draws only one loop on a node.
    pub lines: Vec<String>,
}

impl Graph {
    /// What ends the case leads to an end, and what stays in its node is a loop.
    pub fn of(Picture { diagram, marks, language }: Picture<'_>) -> Graph {
        let vertex = |(index, node): (usize, &Node)| Vertex {
            members: diagram.members(index),
            is_member: node.frame.is_some(),
            ..Vertex::new(node.shape, lines(node, language), marks.and_then(|marks| marks.get(node.key)), language)
        };
        let mut vertices: Vec<Vertex> = diagram.nodes.iter().enumerate().map(vertex).collect();
        let (mut added, mut transitions) = (FxHashMap::default(), Vec::<Transition>::new());
        let mut add = |shape: Shape, name: String| {
            *added.entry(name.clone()).or_insert_with(|| {
                vertices.push(Vertex::new(shape, vec![name], None, language));
                vertices.len() - 1
            })
        };
        for (from, node) in diagram.nodes.iter().enumerate() {
            let (edges, first) = (&diagram.edges[diagram.edges_from(from)], transitions.len());
            for (number, pin) in node.pins.iter().enumerate() {
                let to = match &pin.target {
                    PinTarget::Node(to) if !pin.ends || is_named_end(diagram, *to) => *to,
                    _ if pin.ends => add(Shape::Pill, tr!(language, "graph-end").to_owned()),
                    _ if pin.stays => from,
                    PinTarget::Missing(target) => add(Shape::Card, format!("{}?", clipped(target))),
                    PinTarget::Loose => add(Shape::Card, format!("{}?", tr!(language, "nowhere"))),
                    PinTarget::Node(_) | PinTarget::Unneeded => continue,
                };
                let closes_loop = edges.iter().any(|edge| edge.pin == number && edge.to == to && edge.is_back);
                let is_back = to != from && (closes_loop || (pin.is_on_demand && !pin.ends && node.look != Look::List));
                let label = match diagram.view {
                    View::Overview => overview_label(node, pin, language),
                    View::Detail => detail_label(node, number, language),
                };
                let lines = if label.is_empty() { Vec::new() } else { vec![label] };
                match transitions[first..].iter_mut().find(|known| to == from && known.to == from) {
                    Some(known) => known.lines.extend(lines),
                    None => transitions.push(Transition { from, to, is_back, lines }),
                }
            }
        }
        for (node, _) in marks.iter().flat_map(|marks| marks.removed_nodes(diagram)) {
            vertices.push(Vertex::new(Shape::Card, vec![clipped(&node.name)], Some(DiffMark::Removed), language));
        }
        Graph { is_downward: diagram.view == View::Overview, vertices, transitions }
    }
}

impl Vertex {
    fn new(shape: Shape, mut lines: Vec<String>, mark: Option<DiffMark>, language: Language) -> Vertex {
        lines.extend(mark.map(|mark| mark.label(language)));
        Vertex { shape, lines, members: 0..0, is_member: false, mark }
    }
}

/// The Overview draws a finishing action to the end that its result names.
fn is_named_end(diagram: &Diagram, node: usize) -> bool {
    diagram.view == View::Overview && diagram.nodes[node].shape == Shape::Pill
}

/// The name, and in the Overview who does it, when it is due, and the chips that no edge stands for.
fn lines(node: &Node, language: Language) -> Vec<String> {
    let heading =
        if let Look::Card(it) = &node.look { vec![clipped(&it.subtitle), clipped(&it.due)] } else { Vec::new() };
    let has_edge = |row: &Row| {
        let mut pins = node.pins.iter().filter(|pin| pin.action == Some(row.key));
        pins.any(|pin| pin.ends || pin.stays || pin.target != PinTarget::Unneeded)
    };
    let shown =
        node.rows.iter().enumerate().filter(|(_, row)| row.chip.is_some() && !row.is_wired() && !is_trailing(row));
    let chips =
        shown.filter(|(_, row)| row.is_fact() || !has_edge(row)).map(|(index, _)| chip_words(node, index, language));
    let others = [heading, chips.collect()].map(|mut parts| {
        parts.retain(|part| !part.is_empty());
        parts.join(", ")
    });
    [clipped(&node.name)].into_iter().chain(others.into_iter().filter(|line| !line.is_empty())).collect()
}

/// Whether a chip belongs to the one before it: what a handler sends, or a part of its composite event.
fn is_trailing(row: &Row) -> bool {
    matches!(row.tone, Tone::Sent | Tone::Part)
}

fn chip_words(node: &Node, index: usize, language: Language) -> String {
    let trailing = node.rows[index + 1..].iter().take_while(|row| is_trailing(row));
    with_details(&node.rows[index].name, trailing.map(|row| (row.name.as_str(), row.tone)), language)
}

/// A picture tells what is awaited from what is sent by an icon, so here words must.
fn with_details<'a>(name: &str, details: impl Iterator<Item = (&'a str, Tone)>, language: Language) -> String {
    let details: Vec<_> = details.collect();
    let groups = details.chunk_by(|one, next| one.1 == next.1).map(|group| {
        let names = clipped(&group.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "));
        match group[0].1 {
            Tone::Part => tr!(language, "card-waits-for", event = names),
            Tone::Sent => tr!(language, "overview-sends", message = names),
            _ => names,
        }
    });
    let details = groups.collect::<Vec<_>>().join("; ");
    if details.is_empty() { clipped(name) } else { format!("{} ({details})", clipped(name)) }
}

/// The name of the action, with the words on its wire.
fn overview_label(node: &Node, pin: &Pin, language: Language) -> String {
    let row = node.row_of(pin);
    let Some(label) = &pin.label else {
        return match row {
            // The list of what can happen at any step says who may do it, and what it sends.
            Some(row) if node.look == Look::List && !pin.is_on_demand => {
                clipped(format!("{} {}", node.rows[row].name, node.rows[row].flags).trim_end())
            }
            Some(row) => chip_words(node, row, language),
            None => String::new(),
        };
    };
    let words = with_details(&label.name, label.lines.iter().map(|(line, tone)| (line.as_str(), *tone)), language);
    match row.map(|row| clipped(&node.rows[row].name)) {
        Some(action) if !words.contains(&action) && !pin.is_on_demand => format!("{action} ({words})"),
        _ => words,
    }
}

/// The name of the row that a pin stands on, after its action's if that row is a detail. A dot and a bar have no rows.
fn detail_label(node: &Node, pin: usize, language: Language) -> String {
    let Some(index) = node.row_of(&node.pins[pin]) else {
        return match node.shape {
            Shape::Split => tr!(language, "card-branch", number = pin + 1),
            Shape::Join => tr!(language, "card-joined").to_owned(),
            _ => clipped(&node.tag),
        };
    };
    let own = clipped(&node.rows[index].name);
    match node.rows[..=index].iter().rfind(|row| !row.is_detail) {
        Some(action) if node.rows[index].is_detail => format!("{} ({own})", clipped(&action.name)),
        _ => own,
    }
}
