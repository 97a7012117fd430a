//! A whole workflow as text: its outline, its tables and what the palette searches.

mod people;
mod wiring;
mod wording;

use std::borrow::Cow;

use serde_json::json;

pub(super) use self::wording::Wording;
use super::{Action, Call, Group, Home, Outcome, Pair, Part, Workflow, describe};
use crate::base::key::Key;
use crate::base::message::{Message, counted, message};
use crate::base::table::Table;
use crate::notation::Summary;
use crate::notation::lookup::SearchablePart;

impl Summary for Workflow {
    fn size(&self) -> Message {
        counted(self.steps.len(), "step") + " · " + counted(self.action_count(), "action")
    }

    fn outline(&self) -> Message {
        let (steps, actions) = (counted(self.steps.len(), "step"), counted(self.action_count(), "action"));
        let (splits, joins) = (counted(self.splits.len(), "split"), counted(self.joins.len(), "join"));
        let heading = message!("outline-of-workflow", steps = steps, actions = actions, splits = splits, joins = joins);
        let mut lines = vec![heading, Message::default()];
        let shared =
            [(message!("outline-start"), &self.initial_actions), (message!("outline-any-step"), &self.global_actions)];
        for (heading, actions) in shared.into_iter().filter(|(_, actions)| !actions.is_empty()) {
            lines.push(heading);
            lines.extend(actions.iter().map(|action| action_line(action)));
        }
        for step in &self.steps {
            lines.push(describe::numbered("step", step.id) + " " + describe::step(step));
            lines.extend(self.actions_of(step).map(action_line));
        }
        lines.extend(self.splits.iter().map(|it| describe::numbered("split", it.id) + " → " + targets(&it.branches)));
        lines.extend(self.joins.iter().map(|it| describe::numbered("join", it.id) + " → " + targets(&it.outcome)));
        Message::join(lines, "\n") + "\n"
    }

    fn outline_json(&self) -> serde_json::Value {
        json!({
            "kind": "workflow",
            "steps": Vec::from_iter(self.steps.iter().map(|it| json!({"id": it.id, "name": it.name}))),
            "actions": Vec::from_iter(self.actions().map(|(_, it)| json!({"id": it.id, "name": it.name}))),
            "splits": Vec::from_iter(self.splits.iter().map(|it| json!({"id": it.id}))),
            "joins": Vec::from_iter(self.joins.iter().map(|it| json!({"id": it.id}))),
        })
    }

    fn tables(&self) -> Vec<Table> {
        let wording = Wording::of(self);
        people::tables(&wording).into_iter().chain(wiring::tables(&wording)).collect()
    }

    fn searchable_parts<'a>(&'a self) -> Vec<SearchablePart<'a>> {
        fn texts<'a>(calls: impl Iterator<Item = &'a Call>, meta: &'a [Pair]) -> Vec<Cow<'a, str>> {
            calls.flat_map(|call| &call.args).chain(meta).map(|pair| Cow::from(&pair.value)).collect()
        }
        let searchable = |part: Part<'a>| {
            let calls = part.functions().chain(part.groups().into_iter().flat_map(Group::tests));
            let texts = match part {
                Part::Step(step) => texts(calls, &step.meta),
                Part::Action(_, action) => texts(calls, &action.meta),
                Part::Outcome(_, it) => {
                    let attributes = [&it.status, &it.old_status, &it.owner, &it.display_name];
                    attributes.into_iter().flatten().map(Cow::from).chain(texts(calls, &[])).collect()
                }
                Part::Split(_) | Part::Join(_) => texts(calls, &[]),
            };
            let (kind, id) = part.identity();
            let mut place = describe::numbered(kind, id);
            // Many actions share a name, and their steps tell them apart.
            if let Part::Action(Home::Step(step), _) = part
                && let Some(step) = self.part(step)
            {
                place = place + " · " + describe::part(step);
            }
            let has_own_name = !matches!(part, Part::Outcome(..));
            SearchablePart { key: part.key(), name: describe::part(part), place, texts, has_own_name }
        };
        let triggers = self.triggers.iter().filter_map(|trigger| trigger.function.as_ref());
        let conditions = self.global_conditions.iter().flat_map(Group::tests);
        let texts = texts(self.registers.iter().chain(triggers).chain(conditions), &self.meta);
        let (name, place) = (message!("workflow"), message!("settings"));
        let settings = SearchablePart { key: Key::DOCUMENT, name, place, texts, has_own_name: false };
        self.parts().map(searchable).chain([settings]).collect()
    }
}

fn action_line(action: &Action) -> Message {
    let name = Message::from("    ") + describe::numbered("action", action.id) + " " + describe::action(action);
    let name = if action.auto { name + message!("outline-automatic") } else { name };
    name + " → " + if action.finish { message!("outline-end") } else { targets(action.outcomes()) }
}

fn targets<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Message {
    let target = |outcome: &Outcome| outcome.target().map_or_else(|| message!("outline-nowhere"), describe::target);
    Message::join(outcomes.into_iter().map(target), ", ")
}
