//! The `<?stepweave … ?>` instruction after the root, which holds positions, bend points, notes and switched-off rules.

use std::fmt::{self, Write};
use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::tree::{Node, Tree};
use crate::base::annotation::{Annotations, Link, Note};
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::message;
use crate::formats::{ReadError, ReadErrorKind};
use crate::workflow::{Part, Workflow};

pub const TARGET: &str = "stepweave";
const VERSION: u32 = 1;

/// A note's text is one word of ASCII, which cannot end the instruction.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'%').add(b'<').add(b'>').add(b'&');

/// How the instruction names an element, such as `step:3`, and `step:3#2` for a second with that id.
#[derive(Clone, Copy)]
struct Label {
    kind: &'static str,
    id: Option<i32>,
    count: usize,
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.id, self.count) {
            (None, _) => out.write_str(self.kind),
            (Some(id), 1) => write!(out, "{}:{id}", self.kind),
            (Some(id), count) => write!(out, "{}:{id}#{count}", self.kind),
        }
    }
}

/// The nodes come before the actions.
fn labels(workflow: &Workflow) -> impl Iterator<Item = (Key, Label)> {
    let mut seen: FxHashMap<(&str, i32), usize> = FxHashMap::default();
    seen.reserve(2 * workflow.steps.len());
    let parts = workflow.nodes().chain(workflow.actions().map(|(home, action)| Part::Action(home, action)));
    let of_parts = parts.map(move |part| {
        let (kind, id) = part.identity();
        let count = *seen.entry((kind, id)).and_modify(|count| *count += 1).or_insert(1);
        (part.key(), Label { kind, id: Some(id), count })
    });
    let fixed = [(Key::DOCUMENT, "workflow"), (Key::START, "start"), (Key::ANYWHERE, "any-step")];
    fixed.into_iter().map(|(key, kind)| (key, Label { kind, id: None, count: 1 })).chain(of_parts)
}

fn point(word: &str) -> Option<Point> {
    let (x, y) = word.split_once(',')?;
    Some(Point::rounded(x.parse().ok()?, y.parse().ok()?))
}

/// From `note 40,120 "Two%20words"`.
fn note(corner: &str, text: &str) -> Option<Note> {
    let (Point { x, y }, text) = (point(corner)?, text.strip_prefix('"')?.strip_suffix('"')?);
    Some(Note { key: Key::fresh(), text: percent_decode_str(text).decode_utf8_lossy().into_owned(), at: [x, y] })
}

/// From `wire step:1/step:2/0 300,80;420,80`.
fn bent_wire(link: &str, points: &str, keys: &FxHashMap<String, Key>) -> Option<(Link, Vec<Point>)> {
    let [from, to, nth] = link.split('/').collect::<Vec<_>>()[..] else { return None };
    let link = Link { from: *keys.get(from)?, to: *keys.get(to)?, nth: nth.parse().ok()? };
    Some((link, points.split(';').map(point).collect::<Option<_>>()?))
}

fn instruction(tree: &Tree) -> Option<&str> {
    tree.epilog.iter().chain(&tree.prolog).find(|node| node.is_instruction(TARGET)).map(Node::raw)
}

/// Reads by words, so that a tool which reflows the lines does no harm. Entries that match nothing are ignored.
pub fn read(tree: &Tree, workflow: &Workflow) -> Result<Annotations, ReadError> {
    let mut annotations = Annotations::default();
    let Some(raw) = instruction(tree) else { return Ok(annotations) };
    let words: Vec<&str> = raw.trim_end_matches("?>").split_ascii_whitespace().collect();
    let version = words.get(1).and_then(|it| it.strip_prefix("version=")?.trim_matches(['"', '\'']).parse().ok());
    if let Some(version) = version.filter(|version: &u32| *version > VERSION) {
        let text = tree.text();
        let cause = message!("xml-newer", version = version, most = VERSION);
        return Err(ReadError::at(&text, text.rfind(raw).unwrap_or(0), cause).of_kind(ReadErrorKind::Newer));
    }
    let keys: FxHashMap<String, Key> = labels(workflow).map(|(key, label)| (label.to_string(), key)).collect();
    for entry in words.windows(3) {
        match (keys.get(entry[0]), entry[1], entry[1].parse(), entry[2].parse()) {
            (Some(key), "off", ..) => _ = annotations.muted.insert((*key, entry[2].to_owned())),
            (Some(key), _, Ok(x), Ok(y)) => _ = annotations.positions.insert(*key, Point::rounded(x, y)),
            _ if entry[0] == "note" => annotations.notes.extend(note(entry[1], entry[2])),
            _ if entry[0] == "wire" => annotations.bends.extend(bent_wire(entry[1], entry[2], &keys)),
            _ => {}
        }
    }
    Ok(annotations)
}

pub fn update(tree: &mut Tree, before: &Workflow, after: &Arc<Workflow>, newline: &'static str) {
    let stored = tree.epilog.iter_mut().chain(&mut tree.prolog).find(|node| node.is_instruction(TARGET));
    let identities = |workflow| Workflow::nodes(workflow).map(Part::identity);
    let is_unchanged = || {
        Arc::ptr_eq(&before.annotations, &after.annotations)
            && after.annotations.muted.is_empty()
            && identities(before).eq(identities(after))
    };
    if (stored.is_none() && *after.annotations == Annotations::default()) || is_unchanged() {
        return;
    }
    // It has a line for each node, which is too much to write on the frame of every edit.
    let after = after.clone();
    let node = Node::deferred(TARGET, move || written(&after, newline));
    match stored {
        Some(old) => *old = node,
        None => {
            if !tree.epilog.last().is_some_and(|last| last.raw().ends_with(['\n', '\r'])) {
                tree.epilog.push(Node::text(newline));
            }
            tree.epilog.extend([node, Node::text(newline)]);
        }
    }
}

fn written(workflow: &Workflow, newline: &str) -> String {
    let Annotations { positions, notes, bends, muted } = &*workflow.annotations;
    let mut raw = format!("<?{TARGET} version=\"{VERSION}\"{newline}");
    let mut wire_ends: FxHashMap<Key, Option<Label>> =
        bends.keys().flat_map(|link| [(link.from, None), (link.to, None)]).collect();
    for (key, label) in labels(workflow).take_while(|(_, label)| label.kind != "action" || !muted.is_empty()) {
        if let Some(Point { x, y }) = positions.get(&key) {
            _ = write!(raw, "{label} {x} {y}{newline}");
        }
        for (_, rule) in muted.range((key, String::new())..).take_while(|(muted, _)| *muted == key) {
            _ = write!(raw, "{label} off {rule}{newline}");
        }
        if let Some(end) = wire_ends.get_mut(&key) {
            *end = Some(label);
        }
    }
    let wire = |(link, points): (&Link, &Vec<Point>)| {
        let points: Vec<String> = points.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
        let (from, to) = (wire_ends[&link.from]?, wire_ends[&link.to]?);
        Some(format!("wire {from}/{to}/{} {}{newline}", link.nth, points.join(";")))
    };
    // Keys differ from one opening to the next, so their order is not a stable one.
    let mut wires: Vec<String> = bends.iter().filter_map(wire).collect();
    wires.sort();
    raw.extend(wires);
    for Note { text, at: [x, y], .. } in notes {
        _ = write!(raw, "note {x},{y} \"{}\"{newline}", utf8_percent_encode(text, ESCAPED));
    }
    raw + "?>"
}
