//! A workflow's nodes and wires. The Detail view has a card for each step, with a row for each action, and a bar for
//! each split and join.

mod overview;
#[cfg(test)]
mod tests;
mod wording;

use rustc_hash::FxHashMap;

pub use self::overview::overview;
use super::{Action, Outcome, Part, SAME_STEP, Step, Target, Workflow, describe};
use crate::base::key::Key;
use crate::base::message::{Language, id, one_line, tr};
use crate::diagram::{Diagram, Footer, Node, Pin, PinTarget, Rows, Shape};

pub fn nodes_and_wires(workflow: &Workflow, language: Language) -> Diagram {
    let has_global_actions = !workflow.global_actions.is_empty();
    let mut indexes = FxHashMap::default();
    for (target, index) in workflow.nodes().filter_map(Target::of).zip(1 + usize::from(has_global_actions)..) {
        indexes.entry(target).or_insert(index);
    }
    let builder = Builder { workflow, language, indexes, owners: workflow.owners() };
    let mut nodes = vec![builder.start()];
    if has_global_actions {
        let rows = builder.rows(workflow.global_actions.iter().map(|action| &**action), &PinTarget::Unneeded);
        let name = tr!(language, "card-any-step").into();
        nodes.push(Node::card(Key::ANYWHERE, "any-step".into(), name, String::new(), rows, &Footer::default()));
    }
    for part in workflow.nodes() {
        nodes.push(builder.node(part, nodes.len()));
    }
    let mut diagram = Diagram::new(nodes, &workflow.annotations.bends);
    diagram.has_stable_layout = true;
    diagram
}

struct Builder<'a> {
    workflow: &'a Workflow,
    language: Language,
    /// Of the nodes.
    indexes: FxHashMap<Target, usize>,
    /// By the id of the step.
    owners: FxHashMap<i32, Vec<&'a str>>,
}

impl Builder<'_> {
    /// A dot, unless there is more than one way to start.
    fn start(&self) -> Node {
        let (id, name) = ("start".into(), tr!(self.language, "card-start").into());
        let same_step = self.missing(Target::Step(SAME_STEP));
        match &self.workflow.initial_actions[..] {
            [] => Node::dot(Key::START, id, name, String::new(), None),
            [action] if action.conditional.is_empty() => {
                let pin = action.otherwise.as_ref().map(|outcome| self.pin(outcome, Some(action), &same_step));
                Node::dot(Key::START, id, name, self.language.words(&describe::action(action)), pin)
            }
            actions => {
                let rows = self.rows(actions.iter().map(|action| &**action), &same_step);
                Node::card(Key::START, id, name, String::new(), rows, &Footer::default())
            }
        }
    }

    fn node(&self, part: Part<'_>, index: usize) -> Node {
        let (kind, number) = part.identity();
        let (key, id, name) = (part.key(), format!("{kind}:{number}"), self.language.words(&describe::part(part)));
        let pins = |outcomes: &[Outcome]| outcomes.iter().map(|it| self.pin(it, None, &PinTarget::Unneeded)).collect();
        match part {
            Part::Step(step) if step.has_actions() || self.workflow.is_jira() => {
                let rows = self.rows(self.workflow.actions_of(step), &PinTarget::Node(index));
                Node::card(key, id, name, number.to_string(), rows, &self.footer(step))
            }
            Part::Step(step) => Node::pill(key, id, name, &self.footer(step)),
            Part::Split(split) => Node::bar(key, id, Shape::Split, name, pins(&split.branches)),
            Part::Join(join) => Node::bar(key, id, Shape::Join, name, pins(join.outcome.as_slice())),
            Part::Action(..) | Part::Outcome(..) => Node::pill(key, id, name, &Footer::default()),
        }
    }

    fn footer<'s>(&self, step: &'s Step) -> Footer<'s> {
        let owners = self.owners.get(&step.id).filter(|owners| !owners.is_empty());
        let owner = owners.map(|owners| tr!(self.language, "card-owner", owner = one_line(&owners.join(", "))));
        Footer { owner, description: step.description() }
    }

    /// `same_step` is where `step="-1"` leads.
    fn rows<'w>(&self, actions: impl Iterator<Item = &'w Action>, same_step: &PinTarget) -> Rows {
        let (mut rows, language) = (Rows::default(), self.language);
        for action in actions {
            let restriction = action.restriction.as_ref().map(|group| describe::group(group, self.workflow.dialect));
            let name = language.words(&describe::action(action));
            rows.push(action.key, name, self.flags(action), restriction.map(|it| language.words(&it)));
            for outcome in action.outcomes() {
                if !action.conditional.is_empty() {
                    rows.push_detail(outcome.key, self.outcome_name(outcome));
                }
                rows.push_pin(self.pin(outcome, Some(action), same_step));
            }
        }
        rows
    }

    fn flags(&self, action: &Action) -> String {
        let flags = [
            (action.auto, id!("card-auto")),
            (action.finish, id!("card-ends")),
            (self.workflow.common_actions.iter().any(|common| common.key == action.key), id!("card-common")),
            (action.restriction.is_some(), id!("card-restricted")),
        ];
        let set = flags.into_iter().filter(|(is_set, _)| *is_set);
        set.map(|(_, id)| self.language.label(id)).collect::<Vec<_>>().join(", ")
    }

    fn outcome_name(&self, outcome: &Outcome) -> String {
        match (outcome.display_name.as_deref().map(one_line), &outcome.conditions) {
            (Some(name), _) if !name.is_empty() => name,
            (_, Some(group)) => {
                tr!(self.language, "card-if", condition = describe::group(group, self.workflow.dialect))
            }
            (_, None) => tr!(self.language, "card-otherwise").into(),
        }
    }

    fn pin(&self, outcome: &Outcome, action: Option<&Action>, same_step: &PinTarget) -> Pin {
        let target = match outcome.target().map(|target| (target, self.indexes.get(&target))) {
            None | Some((Target::Step(_), None)) if action.is_some_and(|action| action.finish) => PinTarget::Unneeded,
            None => PinTarget::Loose,
            Some((Target::Step(SAME_STEP), _)) => same_step.clone(),
            Some((_, Some(index))) => PinTarget::Node(*index),
            Some((target, None)) => self.missing(target),
        };
        let ends = action.is_some_and(|action| action.finish);
        let stays = !ends && action.is_some() && target == PinTarget::Unneeded;
        Pin { ends, stays, ..Pin::new(outcome.key, action.map(|action| action.key), target) }
    }

    fn missing(&self, target: Target) -> PinTarget {
        let (kind, id) = target.identity();
        PinTarget::Missing(tr!(self.language, "card-element", kind = kind, id = id))
    }
}
