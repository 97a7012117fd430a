//! A workflow's nodes and wires, sized but not yet placed.

use super::boxes::{About, bar, card, pill, plain};
use super::*;
use crate::base::message::message;
use crate::workflow::{Action, Outcome, Part, SAME_STEP, Step, Target, Workflow, describe};

const DOT: i32 = 22;

impl Diagram {
    pub fn of_workflow(workflow: &Workflow) -> Diagram {
        let first = if workflow.global_actions.is_empty() { 1 } else { 2 };
        let mut indexes = FxHashMap::default();
        for (index, target) in workflow.nodes().filter_map(Target::of).enumerate() {
            indexes.entry(target).or_insert(first + index);
        }
        let builder = Builder { workflow, indexes, owners: workflow.owners() };
        let mut nodes = vec![builder.start()];
        if first == 2 {
            let (rows, pins) = builder.rows(workflow.global_actions.iter().map(|it| &**it), &Lead::Unneeded);
            let name = message!("card-any-step").into();
            nodes.push(card(Key::ANYWHERE, "any-step", name, String::new(), rows, pins, &About::default()));
        }
        let is_jira = workflow.is_jira();
        for part in workflow.nodes() {
            nodes.push(builder.node(part, nodes.len(), is_jira));
        }

        Diagram::wired(nodes, &workflow.annotations.notes, &workflow.annotations.bends)
    }
}

struct Builder<'a> {
    workflow: &'a Workflow,
    indexes: FxHashMap<Target, usize>,
    owners: FxHashMap<i32, Vec<&'a str>>,
}

impl Builder<'_> {
    /// A dot, unless there is more than one way to start.
    fn start(&self) -> Node {
        let (actions, name) = (&self.workflow.initial_actions, message!("card-start").to_owned());
        let cannot_stay = missing(Target::Step(SAME_STEP));
        if actions.len() > 1 || actions.iter().any(|action| !action.conditional.is_empty()) {
            let (rows, pins) = self.rows(actions.iter().map(|it| &**it), &cannot_stay);
            return card(Key::START, "start", name, String::new(), rows, pins, &About::default());
        }
        let pins = actions
            .iter()
            .filter_map(|action| Some(self.pin(action.otherwise.as_ref()?, DOT / 2, Some(action), &cannot_stay)));
        let tag = actions.first().map(|action| describe::action(action)).unwrap_or_default();
        Node { pins: pins.collect(), tag, ..plain(Key::START, "start", Shape::Dot, name, DOT, DOT) }
    }

    fn node(&self, part: Part<'_>, index: usize, is_jira: bool) -> Node {
        let (space, number) = part.identity();
        let (key, id, name) = (part.key(), format!("{space}:{number}"), describe::part(part));
        let pins = |outcomes: &[Outcome]| outcomes.iter().map(|it| self.pin(it, 0, None, &Lead::Unneeded)).collect();
        match part {
            Part::Step(step) if step.has_actions() || is_jira => {
                let (rows, pins) = self.rows(self.workflow.actions_of(step), &Lead::To(index));
                card(key, &id, name, number.to_string(), rows, pins, &self.about(step))
            }
            Part::Step(step) => pill(key, &id, name, &self.about(step)),
            Part::Split(split) => bar(key, &id, Shape::Split, name, pins(&split.branches)),
            Part::Join(join) => bar(key, &id, Shape::Join, name, pins(join.outcome.as_slice())),
            Part::Action(..) | Part::Outcome(..) => pill(key, &id, name, &About::default()),
        }
    }

    fn about<'s>(&self, step: &'s Step) -> About<'s> {
        let owners = self.owners.get(&step.id).filter(|owners| !owners.is_empty());
        let owner = owners.map(|owners| message!("card-owner", owner = describe::one_line(&owners.join(", "))));
        About { owner, description: step.description() }
    }

    /// `stay` is where `step="-1"` leads.
    fn rows<'w>(&self, actions: impl Iterator<Item = &'w Action>, stay: &Lead) -> (Vec<Row>, Vec<Pin>) {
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
                (action.auto, "card-auto"),
                (action.finish, "card-ends"),
                (is_common, "card-common"),
                (action.restriction.is_some(), "card-restricted"),
            ];
            let marks =
                marks.iter().filter(|(applies, _)| *applies).map(|(_, mark)| message!(mark)).collect::<Vec<_>>().join(", ");
            let restriction = action.restriction.as_ref().map(|group| describe::group(group, self.workflow.dialect));
            rows.push(Row { restriction, ..row(action.key, false, describe::action(action), marks) });
            for outcome in action.outcomes() {
                if !action.conditional.is_empty() {
                    let test = outcome
                        .conditions
                        .as_ref()
                        .map(|group| message!("card-if", condition = describe::group(group, self.workflow.dialect)));
                    let name = outcome
                        .display_name
                        .as_deref()
                        .map(describe::one_line)
                        .filter(|name| !name.is_empty())
                        .or(test);
                    rows.push(row(
                        outcome.key,
                        true,
                        name.unwrap_or_else(|| message!("card-otherwise").into()),
                        String::new(),
                    ));
                }
                pins.push(self.pin(outcome, row_top(rows.len() - 1) + ROW_HEIGHT / 2, Some(action), stay));
            }
        }
        (rows, pins)
    }

    fn pin(&self, outcome: &Outcome, offset: i32, action: Option<&Action>, stay: &Lead) -> Pin {
        let lead = match outcome.target().map(|target| (target, self.indexes.get(&target))) {
            None | Some((Target::Step(_), None)) if action.is_some_and(|action| action.finish) => Lead::Unneeded,
            None => Lead::Loose,
            Some((Target::Step(SAME_STEP), _)) => stay.clone(),
            Some((_, Some(index))) => Lead::To(*index),
            Some((target, None)) => missing(target),
        };
        Pin { key: outcome.key, action: action.map(|action| action.key), offset, lead, stays: false }
    }
}

fn missing(target: Target) -> Lead {
    let (kind, id) = target.identity();
    Lead::Missing(message!("card-element", kind = kind, id = id))
}
