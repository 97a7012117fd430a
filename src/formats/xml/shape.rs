//! The XML that a model calls for, without its formatting. Two shapes are compared to find what an edit changed.

use std::sync::Arc;

use crate::base::key::Key;
use crate::workflow::*;

/// So many new items in a row are found without looking at all their neighbours.
const MAX_INSERTED: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub kind: &'static str,
    /// `None` for an element that only wraps others, which is known by its kind.
    pub key: Option<Key>,
    pub attributes: Vec<(&'static str, Option<String>)>,
    pub text: Option<String>,
    pub children: Vec<Shape>,
}

/// Parts that the two share are left out of both, so that the work is in proportion to the edit.
pub fn before_and_after(before: &Workflow, after: &Workflow) -> (Shape, Shape) {
    let actions =
        |list: fn(&Workflow) -> &[Arc<Action>]| differing(list(before), list(after), "action", |it| it.key, action);
    let lists = [
        ("initial-actions", actions(|it| &it.initial_actions)),
        ("global-actions", actions(|it| &it.global_actions)),
        ("common-actions", actions(|it| &it.common_actions)),
        ("steps", differing(&before.steps, &after.steps, "step", |it| it.key, step)),
        ("splits", differing(&before.splits, &after.splits, "split", |it| it.key, split)),
        ("joins", differing(&before.joins, &after.joins, "join", |it| it.key, join)),
    ];
    lists.into_iter().fold((settings(before), settings(after)), |(before, after), (kind, [old, new])| {
        (before.list(kind, old), after.list(kind, new))
    })
}

/// The shapes of the items that differ. Shared ones are there, blank, only to keep the list from being empty and to
/// give new items their place.
fn differing<T>(
    old: &[Arc<T>],
    new: &[Arc<T>],
    kind: &'static str,
    key: fn(&T) -> Key,
    shape: fn(&T) -> Shape,
) -> [Vec<Shape>; 2] {
    let (mut shapes, mut rest, mut last_shared) = ([Vec::new(), Vec::new()], new, None);
    let mut inserted = 0;
    let keep_place = |shapes: &mut [Vec<Shape>; 2], shared: Option<(&Arc<T>, [usize; 2])>| {
        let Some((item, places)) = shared else { return };
        for (shapes, at) in shapes.iter_mut().zip(places) {
            shapes.insert(at, Shape::new(kind, key(item)));
        }
    };
    for item in old {
        let is_new = |other: &Arc<T>| old.iter().all(|known| key(known) != key(other));
        let ahead = rest.iter().take(MAX_INSERTED + 1).position(|other| key(other) == key(item)).unwrap_or(0);
        if ahead > 0 && rest[..ahead].iter().all(is_new) {
            keep_place(&mut shapes, last_shared.take());
            shapes[1].extend(rest[..ahead].iter().map(|item| shape(item)));
            (rest, inserted) = (&rest[ahead..], inserted + ahead);
        }
        match rest {
            [same, others @ ..] if Arc::ptr_eq(item, same) => {
                (last_shared, rest) = (Some((item, [shapes[0].len(), shapes[1].len()])), others)
            }
            [changed, others @ ..] if key(item) == key(changed) => {
                shapes[0].push(shape(item));
                shapes[1].push(shape(changed));
                rest = others;
            }
            _ => shapes[0].push(shape(item)),
        }
    }
    // Something was moved, or much was put in between, for which all its neighbours are needed.
    if !rest.is_empty() && shapes[0].len() + inserted > shapes[1].len() {
        return [old, new].map(|items| items.iter().map(|item| shape(item)).collect());
    }
    keep_place(&mut shapes, last_shared);
    shapes[1].extend(rest.iter().map(|item| shape(item)));
    shapes
}

impl Shape {
    fn new(kind: &'static str, key: Key) -> Shape {
        Shape { kind, key: Some(key), ..Shape::default() }
    }

    pub fn wrapper(kind: &'static str) -> Shape {
        Shape { kind, ..Shape::default() }
    }

    fn set(mut self, name: &'static str, value: Option<impl ToString>) -> Shape {
        self.attributes.push((name, value.map(|value| value.to_string())));
        self
    }

    fn flag(self, name: &'static str, is_on: bool) -> Shape {
        self.set(name, is_on.then_some("true"))
    }

    fn with(mut self, children: impl IntoIterator<Item = Shape>) -> Shape {
        self.children.extend(children);
        self
    }

    /// The engine refuses an empty list, so there is none.
    fn list(self, kind: &'static str, items: impl IntoIterator<Item = Shape>) -> Shape {
        self.with(Some(Shape::wrapper(kind).with(items)).filter(|list| !list.children.is_empty()))
    }

    fn pairs(self, kind: &'static str, pairs: &[Pair]) -> Shape {
        self.with(pairs.iter().map(|pair| Shape {
            text: Some(pair.value.clone()),
            ..Shape::new(kind, pair.key).set("name", Some(&pair.name))
        }))
    }

    fn functions(self, kind: &'static str, calls: &[Call]) -> Shape {
        self.list(kind, calls.iter().map(|it| call(if kind == "validators" { "validator" } else { "function" }, it)))
    }
}

fn settings(workflow: &Workflow) -> Shape {
    let trigger = |it: &Trigger| {
        let function = it.function.iter().map(|it| call("function", it));
        Shape::new("trigger-function", it.key).set("id", Some(it.id)).with(function)
    };
    Shape::new("workflow", Key::DOCUMENT)
        .pairs("meta", &workflow.meta)
        .list("registers", workflow.registers.iter().map(|it| call("register", it)))
        .list("trigger-functions", workflow.triggers.iter().map(trigger))
        .list("global-conditions", workflow.global_conditions.iter().map(group))
}

fn step(step: &Step) -> Shape {
    let permission = |it: &Permission| {
        let restriction = Shape::wrapper("restrict-to").with(it.restriction.iter().map(group));
        Shape::new("permission", it.key).set("name", Some(&it.name)).set("id", it.id.as_ref()).with([restriction])
    };
    let common = step.common_actions.iter().map(|it| Shape::new("common-action", it.key).set("id", it.id));
    Shape::new("step", step.key)
        .set("id", Some(step.id))
        .set("name", Some(&step.name))
        .pairs("meta", &step.meta)
        .functions("pre-functions", &step.pre_functions)
        .list("external-permissions", step.permissions.iter().map(permission))
        .list("actions", common.chain(step.actions.iter().map(|it| action(it))))
        .functions("post-functions", &step.post_functions)
}

fn action(action: &Action) -> Shape {
    let conditional = action.conditional.iter().map(|it| outcome("result", it));
    Shape::new("action", action.key)
        .set("id", Some(action.id))
        .set("name", Some(&action.name))
        .set("view", action.view.as_ref())
        .flag("auto", action.auto)
        .flag("finish", action.finish)
        .pairs("meta", &action.meta)
        .list("restrict-to", action.restriction.iter().map(group))
        .functions("validators", &action.validators)
        .functions("pre-functions", &action.pre_functions)
        .list("results", conditional.chain(action.otherwise.iter().map(unconditional)))
        .functions("post-functions", &action.post_functions)
}

fn unconditional(it: &Outcome) -> Shape {
    outcome("unconditional-result", it)
}

fn outcome(kind: &'static str, outcome: &Outcome) -> Shape {
    Shape::new(kind, outcome.key)
        .set("id", outcome.id.as_ref())
        .set("old-status", outcome.old_status.as_ref())
        .set("status", outcome.status.as_ref())
        .set("step", outcome.step)
        .set("split", outcome.split)
        .set("join", outcome.join)
        .set("owner", outcome.owner.as_ref())
        .set("due-date", outcome.due_date.as_ref())
        .set("display-name", outcome.display_name.as_ref())
        .with(outcome.conditions.iter().map(group))
        .functions("validators", &outcome.validators)
        .functions("pre-functions", &outcome.pre_functions)
        .functions("post-functions", &outcome.post_functions)
}

fn split(split: &Split) -> Shape {
    Shape::new("split", split.key).set("id", Some(split.id)).with(split.branches.iter().map(unconditional))
}

fn join(join: &Join) -> Shape {
    Shape::new("join", join.key)
        .set("id", Some(join.id))
        .with(join.conditions.iter().map(group))
        .with(join.outcome.iter().map(unconditional))
}

fn group(it: &Group) -> Shape {
    let members = it.members.iter().map(|member| match member {
        Condition::Group(inner) => group(inner),
        Condition::Test(test) => call("condition", test),
    });
    let combine = it.combine.map(|combine| if combine == Combine::And { "AND" } else { "OR" });
    Shape::new("conditions", it.key).set("type", combine).with(members)
}

fn call(kind: &'static str, call: &Call) -> Shape {
    Shape::new(kind, call.key)
        .set("type", Some(&call.kind))
        .set("variable-name", call.variable.as_ref())
        .flag("negate", call.negate)
        .set("id", call.id.as_ref())
        .set("name", call.name.as_ref())
        .pairs("arg", &call.args)
}
