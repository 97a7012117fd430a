//! From the tree to the model. Elements that the engine would skip are skipped here too.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Element, Tree};
use crate::base::key::Key;
use crate::workflow::*;

/// By the elements that the file uses: DOCTYPEs are often copied from elsewhere.
pub fn dialect(tree: &Tree) -> Dialect {
    let has = |name: &str| tree.root.descendants().any(|element| *element.name == *name);
    let says_oswf = tree.doctype().is_some_and(|doctype| doctype.contains("OSWf"));
    if has("default-result") || (says_oswf && !has("unconditional-result")) { Dialect::Oswf } else { Dialect::Classic }
}

/// With `known`, only the elements whose keys are in its set are read; the rest come from its workflow.
pub fn workflow(tree: &Tree, dialect: Dialect, known: Option<(&Workflow, &FxHashSet<Key>)>) -> Workflow {
    let root = &tree.root;
    let (empty, no_keys) = (Workflow::default(), FxHashSet::default());
    let (known, touched) = known.unwrap_or((&empty, &no_keys));
    let actions = |list, known| shared(items(root, list, "action"), known, |it: &Action| it.key, touched, action);
    let trigger = |it: &Element| Trigger { key: it.key, id: id(it), function: it.first("function").map(call) };
    Workflow {
        dialect,
        meta: pairs(root, "meta"),
        registers: calls(root, "registers", "register"),
        triggers: items(root, "trigger-functions", "trigger-function").map(trigger).collect(),
        global_conditions: root.first("global-conditions").and_then(conditions),
        initial_actions: actions("initial-actions", &known.initial_actions),
        global_actions: actions("global-actions", &known.global_actions),
        common_actions: actions("common-actions", &known.common_actions),
        steps: shared(items(root, "steps", "step"), &known.steps, |it| it.key, touched, step),
        splits: shared(items(root, "splits", "split"), &known.splits, |it| it.key, touched, split),
        joins: shared(items(root, "joins", "join"), &known.joins, |it| it.key, touched, join),
        ..Workflow::default()
    }
}

fn shared<'a, T>(
    elements: impl Iterator<Item = &'a Element>,
    known: &[Arc<T>],
    key: fn(&T) -> Key,
    touched: &FxHashSet<Key>,
    read: fn(&Element) -> T,
) -> Vec<Arc<T>> {
    let by_key = LazyCell::new(|| known.iter().map(|item| (key(item), item)).collect::<FxHashMap<Key, &Arc<T>>>());
    let item = |(place, element): (usize, &Element)| {
        // Nearly always they are in the same order.
        let in_place = known.get(place).filter(|item| key(item) == element.key);
        let found = (!touched.contains(&element.key)).then(|| in_place.or_else(|| by_key.get(&element.key).copied()));
        found.flatten().map_or_else(|| Arc::new(read(element)), Arc::clone)
    };
    elements.enumerate().map(item).collect()
}

fn items<'a>(parent: &'a Element, list: &str, item: &'a str) -> impl Iterator<Item = &'a Element> + use<'a> {
    parent.first(list).into_iter().flat_map(move |list| list.all(item))
}

fn text(element: &Element, name: &str) -> Option<String> {
    element.attribute(name).map(String::from)
}

fn name(element: &Element) -> String {
    text(element, "name").unwrap_or_default()
}

fn number(element: &Element, name: &str) -> Option<i32> {
    element.attribute(name)?.parse().ok()
}

/// The audit reports an id that is not a number.
fn id(element: &Element) -> i32 {
    element.attribute("id").and_then(|id| id.trim().parse().ok()).unwrap_or(0)
}

fn flag(element: &Element, name: &str, spellings: &[&str]) -> bool {
    element.attribute(name).is_some_and(|value| spellings.iter().any(|spelling| value.eq_ignore_ascii_case(spelling)))
}

fn pairs(parent: &Element, kind: &str) -> Vec<Pair> {
    parent.all(kind).map(|pair| Pair { key: pair.key, name: name(pair), value: pair.text() }).collect()
}

fn calls(parent: &Element, list: &str, item: &str) -> Vec<Call> {
    items(parent, list, item).map(call).collect()
}

fn call(element: &Element) -> Call {
    Call {
        key: element.key,
        kind: text(element, "type").unwrap_or_default(),
        args: pairs(element, "arg"),
        name: text(element, "name"),
        id: text(element, "id"),
        negate: flag(element, "negate", &["true", "yes"]),
        variable: text(element, "variable-name"),
    }
}

fn conditions(parent: &Element) -> Option<Group> {
    parent.first("conditions").map(group)
}

fn group(element: &Element) -> Group {
    let members = element.elements().filter_map(|member| match member.kind() {
        "conditions" => Some(Condition::Group(group(member))),
        "condition" => Some(Condition::Test(call(member))),
        _ => None,
    });
    let combine = element.attribute("type").map(|kind| if kind == "AND" { Combine::And } else { Combine::Or });
    Group { key: element.key, combine, members: members.collect() }
}

fn step(element: &Element) -> Step {
    let permission = |it: &Element| Permission {
        key: it.key,
        name: name(it),
        id: text(it, "id"),
        restriction: it.first("restrict-to").and_then(conditions),
    };
    let common_use = |it: &Element| CommonUse { key: it.key, id: number(it, "id") };
    Step {
        key: element.key,
        id: id(element),
        name: name(element),
        meta: pairs(element, "meta"),
        pre_functions: calls(element, "pre-functions", "function"),
        permissions: items(element, "external-permissions", "permission").map(permission).collect(),
        common_actions: items(element, "actions", "common-action").map(common_use).collect(),
        actions: items(element, "actions", "action").map(action).map(Arc::new).collect(),
        post_functions: calls(element, "post-functions", "function"),
    }
}

fn action(element: &Element) -> Action {
    let conditional = |it: &Element| Outcome { conditions: conditions(it), ..outcome(it) };
    Action {
        key: element.key,
        id: id(element),
        name: name(element),
        view: text(element, "view"),
        auto: flag(element, "auto", &["true"]),
        finish: flag(element, "finish", &["true"]),
        meta: pairs(element, "meta"),
        restriction: element.first("restrict-to").and_then(conditions),
        validators: calls(element, "validators", "validator"),
        pre_functions: calls(element, "pre-functions", "function"),
        conditional: items(element, "results", "result").map(conditional).collect(),
        otherwise: items(element, "results", "unconditional-result").next().map(outcome),
        post_functions: calls(element, "post-functions", "function"),
    }
}

fn outcome(element: &Element) -> Outcome {
    Outcome {
        key: element.key,
        conditions: None,
        old_status: text(element, "old-status"),
        status: text(element, "status"),
        owner: text(element, "owner"),
        step: number(element, "step"),
        split: number(element, "split"),
        join: number(element, "join"),
        due_date: text(element, "due-date"),
        id: text(element, "id"),
        display_name: text(element, "display-name"),
        validators: calls(element, "validators", "validator"),
        pre_functions: calls(element, "pre-functions", "function"),
        post_functions: calls(element, "post-functions", "function"),
    }
}

fn split(element: &Element) -> Split {
    Split { key: element.key, id: id(element), branches: element.all("unconditional-result").map(outcome).collect() }
}

fn join(element: &Element) -> Join {
    let outcome = element.first("unconditional-result").map(outcome);
    Join { key: element.key, id: id(element), conditions: conditions(element), outcome }
}
