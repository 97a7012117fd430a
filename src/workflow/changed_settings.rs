//! Which settings of its tasks differ between two versions of a workflow.

use rustc_hash::FxHashSet;

use super::approval::{self, Approvals, Due, SendBack, Setting, Switch, Task, TaskKind, Who};
use super::{Edit, Target, Workflow};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::notation::difference::{ChangedSetting, Difference, Subject, Value};

/// Sending back is more than on or off.
const PLAIN_SWITCHES: [Switch; 7] = [
    Switch::Approve,
    Switch::Reject,
    Switch::Object,
    Switch::HandOver,
    Switch::AddSignerBefore,
    Switch::AddSignerAfter,
    Switch::Recall,
];

/// Of the steps that people do in both versions.
pub fn between(old: &Workflow, new: &Workflow) -> Vec<ChangedSetting> {
    let (targets, versions) = (old.targets(), [old.approvals(), new.approvals()]);
    let in_old = |key: Key| Some(targets.get(&Target::of(new.part(key)?)?)?.key());
    let entered = [old, new].map(|workflow| {
        let onward = workflow.outcomes().filter(|(site, outcome)| !site.finishes() && !outcome.turns_back());
        onward.filter_map(|(_, outcome)| outcome.target()).collect::<FxHashSet<_>>()
    });
    let mut found = Vec::new();
    for (step, after) in new.steps.iter().zip(&versions[1].tasks) {
        let Some(before) = targets.get(&Target::Step(step.id)).and_then(|it| versions[0].task(it.key())) else {
            continue;
        };
        // A step's owner and due date stand on the wires into it, so one that loses its last wire only seems to change.
        let is_entered = entered.iter().all(|targets| targets.contains(&Target::Step(step.id)));
        if before.kind != TaskKind::Human || after.kind != TaskKind::Human || !is_entered {
            continue;
        }
        for (field, values, setting) in of_task(versions, [before, after], &in_old) {
            let identity = Some(("step", step.id.into()));
            let subject = Subject { key: step.key, identity, name: after.name.clone(), holder: None };
            let [old, new] = values.map(|value| value.map(Value::from));
            let edit = Edit::from(approval::Edit::Set { steps: vec![before.key], setting });
            found.push(ChangedSetting { row: Difference::Changed { subject, field, old, new }, change: edit.into() });
        }
    }
    found
}

/// Each label, with the old and the new value in words, and the new one with the keys of the old version.
fn of_task(
    versions: [&Approvals; 2],
    tasks: [&Task; 2],
    in_old: &dyn Fn(Key) -> Option<Key>,
) -> Vec<(Message, [Option<Message>; 2], Setting)> {
    let ([before, after], mut found) = (tasks, Vec::new());
    let who = match &after.who {
        Who::DidStep(step) => Who::DidStep(in_old(*step).unwrap_or(*step)),
        other => other.clone(),
    };
    if who != before.who {
        let mut words = [0, 1].map(|at| versions[at].who_words(&tasks[at].who));
        if words[0] == words[1] {
            words = [0, 1].map(|at| with_name(words[at].clone(), &tasks[at].who));
        }
        if words[0] != words[1] {
            found.push((message!("page-who-does-it"), words.map(Some), Setting::Who(who)));
        }
    }
    if before.due != after.due && !before.has_computed_due && !after.has_computed_due {
        found.push((message!("page-due"), tasks.map(|task| task.due.map(Due::words)), Setting::Due(after.due)));
    }
    let mut switch = |label: Message, states: [bool; 2], setting: Setting| {
        if states[0] != states[1] {
            found.push((
                label,
                states.map(|is_on| Some(if is_on { message!("on") } else { message!("off") })),
                setting,
            ));
        }
    };
    if tasks.iter().all(|task| task.who != Who::Anyone) {
        switch(message!("diff-restricted"), tasks.map(|task| task.restricted), Setting::Restricted(after.restricted));
    }
    let never_requester = Setting::NeverRequester(after.never_requester);
    switch(message!("diff-never-requester"), tasks.map(|task| task.never_requester), never_requester);
    for it in PLAIN_SWITCHES {
        switch(it.label(), tasks.map(|task| task.has(it)), Setting::Switch(it, after.has(it)));
    }
    let ways = after.send_backs().into_iter().map(|way| SendBack { to: in_old(way.to).unwrap_or(way.to), ..way });
    let ways: Vec<SendBack> = ways.collect();
    let words = [0, 1].map(|at| send_backs(versions[at], tasks[at]));
    if ways != before.send_backs() && words[0] != words[1] {
        found.push((Switch::SendBack.label(), words, Setting::SendBacks(ways)));
    }
    found
}

/// A role can keep its label and stand for someone else.
fn with_name(label: Message, who: &Who) -> Message {
    match who {
        Who::Person(name) | Who::Group(name) | Who::Field(name) | Who::Supplied(name) | Who::Other(name) => {
            message!("name-with-id", name = label, id = name)
        }
        Who::Anyone | Who::Requester | Who::DidStep(_) | Who::Sender => label,
    }
}

fn send_backs(approvals: &Approvals, task: &Task) -> Option<Message> {
    let words = |way: SendBack| {
        let step = approvals.name(way.to);
        if way.straight { message!("diff-straight-back", step = step) } else { step }
    };
    Some(Message::join(task.send_backs().into_iter().map(words), "; ")).filter(|words| !words.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::message::Language;
    use crate::formats::Source;
    use crate::notation::Design;
    use crate::testing::{key_of, sample_path};

    fn purchase(change: impl Fn(String) -> String) -> Design {
        Source::from_text(&change(std::fs::read_to_string(sample_path("purchase.xml")).unwrap())).unwrap().design()
    }

    /// Made in Manager review.
    fn with(design: Design, settings: &[Setting], language: Language) -> Design {
        let steps = vec![key_of(&design.downcast::<Workflow>().unwrap(), "step", 3)];
        settings.iter().fold(design, |design, setting| {
            let edit = Edit::from(approval::Edit::Set { steps: steps.clone(), setting: setting.clone() });
            design.edited(&edit.into(), language).unwrap()
        })
    }

    fn rows(new: &Design) -> Vec<String> {
        let words = |value: &Option<Value>| value.as_ref().map_or("-".into(), |it| it.for_people().english());
        let line = |row: &Difference| match row {
            Difference::Changed { subject, field, new, .. } => {
                format!("{}, {}: {}", subject.name.english(), field.english(), words(new))
            }
            other => other.subject().title().english(),
        };
        purchase(|text| text).diff(new).unwrap().rows().into_iter().map(line).collect()
    }

    #[test]
    fn a_role_and_a_due_date_are_one_row_each_and_the_rest_is_counted() {
        let settings = [Setting::Who(Who::Group("Board".into())), Setting::Due(Some(Due::new(5, 0)))];
        let new = with(purchase(|text| text), &settings, Language::English);
        assert_eq!(rows(&new), ["Manager review, Who does it: Board", "Manager review, Due: 5 days"]);
        let diff = purchase(|text| text).diff(&new).unwrap();
        assert!(diff.folded_note().english().starts_with(&format!("{} changes in the XML", diff.changes.len())));
    }

    #[test]
    fn a_switch_is_one_row_in_whichever_language_it_was_set() {
        for language in Language::ALL {
            for (switch, is_on, expected) in [
                (Switch::Reject, true, "Manager review, Reject: On"),
                (Switch::HandOver, false, "Manager review, Hand over: Off"),
                (Switch::Recall, false, "Manager review, Recall: Off"),
                (Switch::SendBack, false, "Manager review, Send back: -"),
            ] {
                assert_eq!(rows(&with(purchase(|text| text), &[Setting::Switch(switch, is_on)], language)), [expected]);
            }
        }
    }

    #[test]
    fn a_step_that_loses_its_wire_has_no_changed_settings() {
        let rewired = purchase(|text| text.replacen(r#"step="1""#, r#"step="3""#, 1));
        assert_eq!(rows(&rewired), ["Start, result, target: Manager review (step 3)"]);
    }

    #[test]
    fn what_a_setting_does_not_explain_is_still_listed() {
        let renamed = purchase(|text| text.replace(r#"name="Submit""#, r#"name="Send""#));
        let rows = rows(&with(renamed, &[Setting::Due(Some(Due::new(5, 0)))], Language::English));
        assert_eq!(rows[0], "Manager review, Due: 5 days");
        assert!(rows.contains(&"Send, name: Send".to_owned()), "{rows:?}");
    }
}
