//! A whole workflow as text: its outline, its tables and what the palette searches.

mod people;
mod wiring;
mod wording;

use std::borrow::Cow;

use serde_json::json;

pub(super) use self::wording::Wording;
use super::{Action, Call, Group, Home, Outcome, Pair, Part, SAME_STEP, Target, Workflow, describe};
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
        let wording = Wording::of(self);
        let mut lines = vec![heading, Message::default()];
        let shared =
            [(message!("outline-start"), &self.initial_actions), (message!("outline-any-step"), &self.global_actions)];
        for (heading, actions) in shared.into_iter().filter(|(_, actions)| !actions.is_empty()) {
            lines.push(heading);
            lines.extend(actions.iter().map(|action| action_line(&wording, action)));
        }
        for step in &self.steps {
            lines.push(describe::numbered("step", step.id) + " " + describe::step(step));
            lines.extend(self.actions_of(step).map(|action| action_line(&wording, action)));
        }
        lines.extend(
            self.splits
                .iter()
                .map(|it| named(&wording, Target::Split(it.id)) + " → " + targets(&wording, &it.branches)),
        );
        lines.extend(
            self.joins.iter().map(|it| named(&wording, Target::Join(it.id)) + " → " + targets(&wording, &it.outcome)),
        );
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

fn action_line(wording: &Wording<'_>, action: &Action) -> Message {
    let name = Message::from("    ") + describe::numbered("action", action.id) + " " + describe::action(action);
    let name = if action.auto { name + message!("outline-automatic") } else { name };
    name + " → " + if action.finish { message!("outline-end") } else { targets(wording, action.outcomes()) }
}

fn targets<'a>(wording: &Wording<'_>, outcomes: impl IntoIterator<Item = &'a Outcome>) -> Message {
    let target =
        |outcome: &Outcome| outcome.target().map_or_else(|| message!("outline-nowhere"), |it| named(wording, it));
    Message::join(outcomes.into_iter().map(target), ", ")
}

/// With its name after its id, if it has one.
fn named(wording: &Wording<'_>, target: Target) -> Message {
    match wording.target_name(target) {
        _ if target == Target::Step(SAME_STEP) => message!("outline-same-step"),
        Some(name) => describe::target(target) + " " + name,
        None => describe::target(target),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{sample_path, workflow_from};

    fn purchase() -> std::sync::Arc<Workflow> {
        workflow_from(&std::fs::read_to_string(sample_path("purchase.xml")).unwrap())
    }

    #[test]
    fn the_outline_names_where_each_action_leads() {
        let outline = purchase().outline().english();
        for line in [
            "action 31 Approve → split 100 Countersign, step 9 Place the order\n",
            "action 33 Hand over → the same step\n",
            "join 200 Countersign → step 4 Countersign\n",
        ] {
            assert!(outline.contains(line), "{outline}");
        }
    }

    #[test]
    fn a_recall_is_listed_under_the_step_whose_switch_it_is() {
        let table = purchase().tables().into_iter().find(|it| it.heading == message!("page-who-can-do-what")).unwrap();
        let rows: Vec<_> = table.rows.iter().map(|row| [row[0].english(), row[1].english()]).collect();
        let recalls: Vec<usize> = (0..rows.len()).filter(|at| rows[*at][1] == "Recall").collect();
        let [at] = recalls[..] else { panic!("{rows:?}") };
        assert_eq!(rows[at - 1..=at], [["Manager review", "Hand over"], ["Manager review", "Recall"]]);
    }
}
