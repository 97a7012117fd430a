//! A diagram as the formats see it that have no geometry, and no rows on their nodes.

use rustc_hash::FxHashMap;

use super::Picture;
use crate::base::message::{Language, clipped, tr};
use crate::diagram::diff::DiffMark;
use crate::diagram::{ChipKind, Diagram, Look, Node, Pin, PinTarget, Shape, View};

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
    pub label: String,
}

impl Graph {
    /// What ends the case leads to an end, and what stays in its node is a loop.
    pub fn of(Picture { diagram, marks, language }: Picture<'_>) -> Graph {
        let vertex = |(index, node): (usize, &Node)| Vertex {
            members: diagram.members(index),
            is_member: node.frame.is_some(),
            ..Vertex::new(node.shape, lines(node), marks.and_then(|marks| marks.get(node.key)), language)
        };
        let mut vertices: Vec<Vertex> = diagram.nodes.iter().enumerate().map(vertex).collect();
        let (mut added, mut transitions) = (FxHashMap::default(), Vec::new());
        let mut add = |shape: Shape, name: String| {
            *added.entry(name.clone()).or_insert_with(|| {
                vertices.push(Vertex::new(shape, vec![name], None, language));
                vertices.len() - 1
            })
        };
        for (from, node) in diagram.nodes.iter().enumerate() {
            let edges = &diagram.edges[diagram.edges_from(from)];
            for (number, pin) in node.pins.iter().enumerate() {
                let to = match &pin.target {
                    PinTarget::Node(to) if !pin.ends || is_named_end(diagram, *to) => *to,
                    _ if pin.ends => add(Shape::Pill, tr!(language, "graph-end").to_owned()),
                    _ if pin.stays => from,
                    PinTarget::Missing(target) => add(Shape::Card, format!("{}?", clipped(target))),
                    PinTarget::Loose => add(Shape::Card, format!("{}?", tr!(language, "nowhere"))),
                    PinTarget::Node(_) | PinTarget::Unneeded => continue,
                };
                let is_back = edges.iter().any(|edge| edge.pin == number && edge.to == to && edge.is_back);
                let label = match diagram.view {
                    View::Overview => overview_label(node, pin),
                    View::Detail => detail_label(node, number, language),
                };
                transitions.push(Transition { from, to, is_back: is_back || (pin.is_on_demand && !pin.ends), label });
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
fn lines(node: &Node) -> Vec<String> {
    let joined =
        |parts: Vec<&str>| parts.into_iter().filter(|it| !it.is_empty()).map(clipped).collect::<Vec<_>>().join(", ");
    let heading = if let Look::Card(it) = &node.look { vec![&*it.subtitle, &it.due] } else { Vec::new() };
    let chips = node.rows.iter().filter(|row| {
        row.chip
            .is_some_and(|chip| chip.kind == ChipKind::Fact || node.pins.iter().all(|it| it.action != Some(row.key)))
    });
    let others = [joined(heading), joined(chips.map(|row| &*row.name).collect())];
    [clipped(&node.name)].into_iter().chain(others.into_iter().filter(|line| !line.is_empty())).collect()
}

/// The name of the action, with the words on its wire.
fn overview_label(node: &Node, pin: &Pin) -> String {
    let action = node.rows.iter().find(|row| Some(row.key) == pin.action).map(|row| clipped(&row.name));
    match (action, pin.label.as_ref().map(|label| clipped(&label.name))) {
        (Some(action), Some(words)) if !words.contains(&action) && !pin.is_on_demand => format!("{action} ({words})"),
        (action, words) => words.or(action).unwrap_or_default(),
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
