//! A workflow's nodes and wires, sized but not yet placed.

use super::*;
use crate::workflow::{Action, Outcome, Part, SAME_STEP, Target, Workflow, describe};

pub(super) const SLOT_PITCH: i32 = 16;
const DOT: i32 = 22;
const BAR_WIDTH: i32 = 10;
const SHORTEST_BAR: i32 = 60;
const NARROWEST_CARD: i32 = 148;
const NARROWEST_PILL: i32 = 104;
const WIDEST: i32 = 250;
/// Between two texts on one line.
const GAP: i32 = 10;
/// In the simulator a row becomes a button with an arrow in front.
const PLAY_ARROW: i32 = 16;

impl Diagram {
    pub fn of_workflow(workflow: &Workflow) -> Diagram {
        let first = if workflow.global_actions.is_empty() { 1 } else { 2 };
        let mut indexes = FxHashMap::default();
        for (index, target) in workflow.nodes().filter_map(Target::of).enumerate() {
            indexes.entry(target).or_insert(first + index);
        }
        let builder = Builder { workflow, indexes };
        let mut nodes = vec![builder.start()];
        if first == 2 {
            nodes.push(builder.card(
                Key::ANYWHERE,
                "any-step",
                "Any step".into(),
                String::new(),
                workflow.global_actions.iter().map(|it| &**it),
                Lead::Unneeded,
            ));
        }
        let is_jira = workflow.is_jira();
        for part in workflow.nodes() {
            nodes.push(builder.node(part, nodes.len(), is_jira));
        }

        Diagram::wired(nodes)
    }

    /// With an edge for each pin that leads somewhere.
    pub(super) fn wired(mut nodes: Vec<Node>) -> Diagram {
        let wires = nodes
            .iter()
            .enumerate()
            .flat_map(|(from, node)| node.pins.iter().enumerate().map(move |(pin, it)| (from, pin, &it.lead)));
        let edges: Vec<Edge> = wires
            .filter_map(|(from, pin, lead)| {
                if let Lead::To(to) = *lead {
                    Some(Edge { from, pin, to, is_back: false, points: Vec::new() })
                } else {
                    None
                }
            })
            .collect();
        let mut arrivals = vec![0; nodes.len()];
        edges.iter().for_each(|edge| arrivals[edge.to] += 1);
        nodes
            .iter_mut()
            .zip(arrivals)
            .filter(|(node, _)| node.is_bar())
            .for_each(|(bar, arrivals)| size_bar(bar, arrivals));
        Diagram { nodes, edges }
    }
}

struct Builder<'a> {
    workflow: &'a Workflow,
    indexes: FxHashMap<Target, usize>,
}

fn plain(key: Key, id: &str, shape: Shape, name: String, width: i32, height: i32) -> Node {
    let rect = Rect::at(Point::default(), width, height);
    Node {
        key,
        id: id.to_owned(),
        shape,
        title: name.clone(),
        name,
        tag: String::new(),
        rows: Vec::new(),
        pins: Vec::new(),
        rect,
    }
}

/// As wide as its text needs, within limits.
pub(super) fn card(key: Key, id: &str, name: String, tag: String, mut rows: Vec<Row>, pins: Vec<Pin>) -> Node {
    let beside = |text: &str| if text.is_empty() { 0 } else { GAP + text::width(text, text::CAPTION) };
    let around = |row: &Row| 2 * PADDING + beside(&row.marks) + if row.is_detail { INDENT } else { PLAY_ARROW };
    let face = |row: &Row| if row.is_detail { text::CAPTION } else { text::ROW };
    let around_title = 2 * PADDING + beside(&tag);
    let wanted = rows
        .iter()
        .map(|row| text::width(&row.name, face(row)) + around(row))
        .fold(text::width(&name, text::TITLE) + around_title, i32::max);
    let width = wanted.clamp(NARROWEST_CARD, WIDEST);
    for row in &mut rows {
        row.label = text::fit(&row.name, face(row), width - around(row));
    }
    let height = if rows.is_empty() { HEADER_HEIGHT } else { row_top(rows.len()) + 3 };
    Node {
        title: text::fit(&name, text::TITLE, width - around_title),
        tag,
        rows,
        pins,
        ..plain(key, id, Shape::Card, name, width, height)
    }
}

pub(super) fn pill(key: Key, id: &str, name: String) -> Node {
    let title = text::fit(&name, text::TITLE, WIDEST - HEADER_HEIGHT);
    let width = (text::width(&title, text::TITLE) + HEADER_HEIGHT).max(NARROWEST_PILL);
    Node { title, ..plain(key, id, Shape::Pill, name, width, HEADER_HEIGHT) }
}

impl Builder<'_> {
    /// A dot, unless there is more than one way to start.
    fn start(&self) -> Node {
        let (actions, cannot_stay) = (&self.workflow.initial_actions, Lead::Missing("step -1".into()));
        if actions.len() > 1 || actions.iter().any(|action| !action.conditional.is_empty()) {
            return self.card(
                Key::START,
                "start",
                "Start".into(),
                String::new(),
                actions.iter().map(|it| &**it),
                cannot_stay,
            );
        }
        let pins = actions
            .iter()
            .filter_map(|action| Some(self.pin(action.otherwise.as_ref()?, DOT / 2, Some(action), &cannot_stay)));
        Node { pins: pins.collect(), ..plain(Key::START, "start", Shape::Dot, "Start".into(), DOT, DOT) }
    }

    fn node(&self, part: Part<'_>, index: usize, is_jira: bool) -> Node {
        let (space, number) = part.identity();
        let (id, name) = (format!("{space}:{number}"), describe::part(part));
        let bar = |shape, outcomes: &[Outcome]| {
            let pins = outcomes.iter().map(|outcome| self.pin(outcome, 0, None, &Lead::Unneeded)).collect();
            Node { pins, ..plain(part.key(), &id, shape, name.clone(), BAR_WIDTH, SHORTEST_BAR) }
        };
        match part {
            Part::Step(step) if step.has_actions() || is_jira => {
                self.card(step.key, &id, name, number.to_string(), self.workflow.actions_of(step), Lead::To(index))
            }
            Part::Split(split) => bar(Shape::Split, &split.branches),
            Part::Join(join) => bar(Shape::Join, join.outcome.as_slice()),
            _ => pill(part.key(), &id, name),
        }
    }

    /// `stay` is where `step="-1"` leads.
    fn card<'w>(
        &self,
        key: Key,
        id: &str,
        name: String,
        tag: String,
        actions: impl Iterator<Item = &'w Action>,
        stay: Lead,
    ) -> Node {
        let (mut rows, mut pins) = (Vec::new(), Vec::new());
        let row = |key, is_detail, name: String, marks: String| Row {
            key,
            is_detail,
            label: String::new(),
            name,
            marks,
            restriction: None,
        };
        for action in actions {
            let is_common = self.workflow.common_actions.iter().any(|common| common.key == action.key);
            let marks = [
                (action.auto, "auto"),
                (action.finish, "ends"),
                (is_common, "common"),
                (action.restriction.is_some(), "if…"),
            ];
            let marks =
                marks.iter().filter(|(applies, _)| *applies).map(|(_, mark)| *mark).collect::<Vec<_>>().join(", ");
            let restriction = action.restriction.as_ref().map(|group| describe::group(group, self.workflow.dialect));
            rows.push(Row { restriction, ..row(action.key, false, describe::action(action), marks) });
            for outcome in action.outcomes() {
                if !action.conditional.is_empty() {
                    let test = outcome
                        .conditions
                        .as_ref()
                        .map(|group| format!("if {}", describe::group(group, self.workflow.dialect)));
                    let name = outcome
                        .display_name
                        .as_deref()
                        .map(describe::one_line)
                        .filter(|name| !name.is_empty())
                        .or(test);
                    rows.push(row(outcome.key, true, name.unwrap_or_else(|| "otherwise".into()), String::new()));
                }
                pins.push(self.pin(outcome, row_top(rows.len() - 1) + ROW_HEIGHT / 2, Some(action), &stay));
            }
        }

        card(key, id, name, tag, rows, pins)
    }

    fn pin(&self, outcome: &Outcome, offset: i32, action: Option<&Action>, stay: &Lead) -> Pin {
        let lead = match outcome.target().map(|target| (target, self.indexes.get(&target))) {
            None | Some((Target::Step(_), None)) if action.is_some_and(|action| action.finish) => Lead::Unneeded,
            None => Lead::Loose,
            Some((Target::Step(SAME_STEP), _)) => stay.clone(),
            Some((_, Some(index))) => Lead::To(*index),
            Some((target, None)) => Lead::Missing(format!("{} {}", target.identity().0, target.identity().1)),
        };
        Pin { key: outcome.key, action: action.map(|action| action.key), offset, lead }
    }
}

fn size_bar(bar: &mut Node, arrivals: usize) {
    let slots = if bar.shape == Shape::Join { arrivals } else { bar.pins.len() };
    bar.rect = Rect::at(Point::default(), BAR_WIDTH, (SLOT_PITCH * (slots as i32 + 1)).max(SHORTEST_BAR));
    let count = bar.pins.len();
    for (place, pin) in bar.pins.iter_mut().enumerate() {
        pin.offset = slot(bar.rect, place, count);
    }
}
