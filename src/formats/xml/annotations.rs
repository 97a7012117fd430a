//! The `<?stepweave … ?>` instruction after the root, which holds positions and switched-off rules.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tree::{Node, Tree};
use crate::formats::ReadError;
use crate::geometry::Point;
use crate::key::Key;
use crate::workflow::{Annotations, Part, Workflow};

pub const TARGET: &str = "stepweave";
const VERSION: u32 = 1;

/// How the instruction names each element, such as `step:3`, and `step:3#2` for a second with that id.
fn labels(workflow: &Workflow) -> Vec<(Key, String)> {
    let mut seen: FxHashMap<(&str, i32), usize> = FxHashMap::default();
    let parts = workflow.nodes().chain(workflow.actions().map(|(home, action)| Part::Action(home, action)));
    let of_parts = parts.map(|part| {
        let (space, id) = part.identity();
        let count = *seen.entry((space, id)).and_modify(|count| *count += 1).or_insert(1);
        (part.key(), if count == 1 { format!("{space}:{id}") } else { format!("{space}:{id}#{count}") })
    });
    [(Key::DOCUMENT, "workflow"), (Key::START, "start"), (Key::ANYWHERE, "any-step")]
        .map(|(key, label)| (key, label.to_owned()))
        .into_iter()
        .chain(of_parts)
        .collect()
}

fn instruction(tree: &Tree) -> Option<&str> {
    tree.epilog.iter().chain(&tree.prolog).find(|node| node.is_instruction(TARGET)).map(Node::raw)
}

/// Reads by words, so that a tool which reflows the lines does no harm. Entries that match nothing are ignored.
pub fn read(tree: &Tree, workflow: &Workflow) -> Result<Annotations, ReadError> {
    let mut annotations = Annotations::default();
    let Some(raw) = instruction(tree) else { return Ok(annotations) };
    let words: Vec<&str> = raw.trim_end_matches("?>").split_ascii_whitespace().collect();
    let version =
        words.get(1).and_then(|word| word.strip_prefix("version=")?.trim_matches(['"', '\'']).parse::<u32>().ok());
    if let Some(version) = version.filter(|version| *version > VERSION) {
        let text = tree.text();
        let cause =
            format!("this file was saved by a newer Stepweave, in format {version}; this one reads format {VERSION}");
        return Err(ReadError::at(&text, text.rfind(raw).unwrap_or(0), cause));
    }
    let keys: FxHashMap<String, Key> = labels(workflow).into_iter().map(|(key, label)| (label, key)).collect();
    for entry in words.windows(3) {
        match (keys.get(entry[0]), entry[1], entry[1].parse(), entry[2].parse()) {
            (Some(key), "off", ..) => _ = annotations.muted.insert((*key, entry[2].to_owned())),
            (Some(key), _, Ok(x), Ok(y)) => _ = annotations.positions.insert(*key, Point::rounded(x, y)),
            _ => {}
        }
    }
    Ok(annotations)
}

pub fn update(tree: &mut Tree, before: &Workflow, after: &Workflow, newline: &str) {
    let identities = |workflow| Workflow::nodes(workflow).map(Part::identity);
    let is_unchanged = Arc::ptr_eq(&before.annotations, &after.annotations)
        && after.annotations.muted.is_empty()
        && identities(before).eq(identities(after));
    let is_empty = *after.annotations == Annotations::default();
    if is_unchanged || (is_empty && instruction(tree).is_none()) {
        return;
    }
    let mut raw = format!("<?{TARGET} version=\"{VERSION}\"{newline}");
    for (key, label) in labels(after) {
        if let Some(Point { x, y }) = after.annotations.positions.get(&key) {
            _ = write!(raw, "{label} {x} {y}{newline}");
        }
        let muted = after.annotations.muted.range((key, String::new())..).take_while(|(muted, _)| *muted == key);
        muted.for_each(|(_, rule)| _ = write!(raw, "{label} off {rule}{newline}"));
    }
    let node = Node::Markup((raw + "?>").into());
    match tree.epilog.iter_mut().chain(&mut tree.prolog).find(|node| node.is_instruction(TARGET)) {
        Some(old) => *old = node,
        None => {
            let ends_line = tree.epilog.last().is_some_and(|last| last.raw().ends_with(['\n', '\r']));
            tree.epilog
                .extend((!ends_line).then(|| Node::text(newline)).into_iter().chain([node, Node::text(newline)]));
        }
    }
}
