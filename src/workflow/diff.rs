//! What differs in meaning between two workflows. Elements are matched by id; spelling is no difference.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::*;
use crate::base::key::Key;
use crate::notation::difference::{Diff, Difference, Subject};
use crate::script;

pub fn diff(old: &Workflow, new: &Workflow) -> Diff {
    let (before, after) = (sheets(old), sheets(new));
    let index = |sheets: &[Sheet]| {
        sheets.iter().enumerate().map(|(at, sheet)| (sheet.matched_by, at)).collect::<FxHashMap<_, _>>()
    };
    let (in_before, in_after) = (index(&before), index(&after));
    let mut diff = Diff::default();
    diff.changes.extend(
        before
            .iter()
            .filter(|sheet| !in_after.contains_key(&sheet.matched_by))
            .map(|sheet| Difference::Removed(sheet.subject.clone())),
    );
    for sheet in &after {
        let Some(earlier) = in_before.get(&sheet.matched_by).map(|at| &before[*at]) else {
            diff.changes.push(Difference::Added(sheet.subject.clone()));
            continue;
        };
        let mut changed = |field: &str, old, new| {
            diff.changes.push(Difference::Changed { subject: sheet.subject.clone(), field: field.to_owned(), old, new })
        };
        for field in earlier.fields.keys().filter(|field| !sheet.fields.contains_key(*field)).chain(sheet.fields.keys())
        {
            let [old, new] = [earlier, sheet].map(|sheet| sheet.fields.get(field));
            if old.map(|it| &it.meaning) != new.map(|it| &it.meaning) {
                changed(field, old.map(|it| it.shown.clone()), new.map(|it| it.shown.clone()));
            }
        }
        let shared = |sheet: &Sheet, other: &Sheet| {
            format!("{:?}", sheet.actions.iter().filter(|id| other.actions.contains(id)).collect::<Vec<_>>())
        };
        if shared(earlier, sheet) != shared(sheet, earlier) {
            changed("order of actions", Some(shared(earlier, sheet)), Some(shared(sheet, earlier)));
        }
        if old.annotations.positions.get(&earlier.key) != new.annotations.positions.get(&sheet.key) {
            diff.moves.push(sheet.subject.clone());
        }
    }
    diff
}

/// All that one element says.
struct Sheet {
    key: Key,
    subject: Subject,
    /// With a count, to tell repeated ids apart.
    matched_by: (Option<(&'static str, i32)>, usize),
    dialect: Dialect,
    fields: BTreeMap<String, Field>,
    actions: Vec<i32>,
}

struct Field {
    shown: String,
    meaning: String,
}

fn sheets(workflow: &Workflow) -> Vec<Sheet> {
    let mut seen: FxHashMap<_, usize> = FxHashMap::default();
    let mut blank = |key, identity: Option<(&'static str, i32)>, name| {
        let matched_by = (identity, *seen.entry(identity).and_modify(|count| *count += 1).or_default());
        Sheet {
            key,
            subject: Subject { key, identity: identity.map(|(kind, id)| (kind, id.into())), name },
            matched_by,
            dialect: workflow.dialect,
            fields: BTreeMap::new(),
            actions: Vec::new(),
        }
    };
    let mut document = blank(Key::START, None, "the workflow".into());
    document.meta(&workflow.meta);
    document.calls("register", &workflow.registers);
    workflow
        .triggers
        .iter()
        .for_each(|trigger| document.calls(&format!("trigger {}, function", trigger.id), trigger.function.as_slice()));
    document.group("global conditions", workflow.global_conditions.as_ref());
    document.actions = workflow.global_actions.iter().map(|action| action.id).collect();

    let step_ids: FxHashMap<Key, i32> = workflow.steps.iter().map(|step| (step.key, step.id)).collect();
    let mut sheets = vec![document];
    for part in workflow.parts().filter(|part| !matches!(part, Part::Outcome(..))) {
        let mut sheet = blank(part.key(), Some(part.identity()), describe::part(part));
        match part {
            Part::Step(step) => {
                sheet.step(step);
                sheet.actions = workflow.actions_of(step).map(|action| action.id).collect();
            }
            Part::Action(home, action) => {
                sheet.text(
                    "place",
                    Some(if let Home::Step(step) = home {
                        format!("step {}", step_ids[&step])
                    } else {
                        format!("{home:?} actions").to_lowercase()
                    }),
                );
                sheet.action(action);
            }
            Part::Split(split) => split
                .branches
                .iter()
                .enumerate()
                .for_each(|(at, branch)| sheet.outcome(&format!("branch {}", at + 1), branch)),
            Part::Join(join) => {
                sheet.group("conditions", join.conditions.as_ref());
                join.outcome.iter().for_each(|outcome| sheet.outcome("result", outcome));
            }
            Part::Outcome(..) => {}
        }
        sheets.push(sheet);
    }
    sheets
}

impl Sheet {
    fn text(&mut self, field: &str, value: Option<impl ToString>) {
        let value = value.map(|value| value.to_string()).filter(|value| !value.is_empty());
        self.fields.extend(value.map(|value| (field.to_owned(), Field { shown: value.clone(), meaning: value })));
    }

    fn meta(&mut self, meta: &[Pair]) {
        meta.iter().for_each(|pair| self.text(&format!("meta {}", pair.name), Some(describe::one_line(&pair.value))));
    }

    fn step(&mut self, step: &Step) {
        self.text("name", Some(&step.name));
        self.meta(&step.meta);
        self.calls("pre-function", &step.pre_functions);
        self.calls("post-function", &step.post_functions);
        for (at, permission) in step.permissions.iter().enumerate() {
            let twins = step.permissions[..at].iter().filter(|other| other.name == permission.name).count();
            self.group(
                &format!("permission {}{}", permission.name, " again".repeat(twins)),
                permission.restriction.as_ref(),
            );
        }
        step.common_actions
            .iter()
            .filter_map(|used| used.id)
            .for_each(|id| self.text(&format!("common action {id}"), Some("used")));
    }

    fn action(&mut self, action: &Action) {
        self.text("name", Some(&action.name));
        self.text("view", action.view.as_ref());
        self.text("auto", action.auto.then_some(true));
        self.text("finish", action.finish.then_some(true));
        self.meta(&action.meta);
        self.group("restriction", action.restriction.as_ref());
        self.functions("", [&action.validators, &action.pre_functions, &action.post_functions]);
        action
            .conditional
            .iter()
            .enumerate()
            .for_each(|(at, outcome)| self.outcome(&format!("conditional result {}", at + 1), outcome));
        action.otherwise.iter().for_each(|outcome| self.outcome("result", outcome));
    }

    fn outcome(&mut self, name: &str, outcome: &Outcome) {
        let dialect = self.dialect;
        let status = if matches!(outcome.target(), Some(Target::Step(_))) {
            Some(dialect.status(outcome))
        } else {
            outcome.status.as_deref()
        };
        self.text(
            &format!("{name}, target"),
            Some(outcome.target().map(Target::identity).map_or("none".into(), |(space, id)| format!("{space} {id}"))),
        );
        let owner = outcome.owner.as_deref().map(|owner| dialect.classic_text(owner));
        let attributes = [
            ("old-status", Some(dialect.old_status(outcome))),
            ("status", status),
            ("owner", owner.as_deref()),
            ("due-date", outcome.due_date.as_deref()),
            ("display-name", outcome.display_name.as_deref()),
        ];
        attributes.into_iter().for_each(|(field, value)| self.text(&format!("{name}, {field}"), value));
        self.group(&format!("{name}, conditions"), outcome.conditions.as_ref());
        self.functions(&format!("{name}, "), [&outcome.validators, &outcome.pre_functions, &outcome.post_functions]);
    }

    fn functions(&mut self, prefix: &str, lists: [&[Call]; 3]) {
        ["validator", "pre-function", "post-function"]
            .into_iter()
            .zip(lists)
            .for_each(|(name, calls)| self.calls(&format!("{prefix}{name}"), calls));
    }

    fn calls(&mut self, name: &str, calls: &[Call]) {
        for (at, call) in calls.iter().enumerate() {
            self.fields.insert(format!("{name} {}", at + 1), self.of_call(call));
        }
    }

    fn group(&mut self, name: &str, group: Option<&Group>) {
        let field =
            group.filter(|group| !group.members.is_empty()).map(|group| (name.to_owned(), self.of_group(group)));
        self.fields.extend(field);
    }

    fn of_group(&self, group: &Group) -> Field {
        let members = group.members.iter().map(|member| match member {
            Condition::Group(inner) => self.of_group(inner),
            Condition::Test(call) => self.of_call(call),
        });
        let mut members: Vec<Field> = members.collect();
        let between = if self.dialect.combine(group) == Combine::And { " and " } else { " or " };
        let joined =
            |part: fn(&Field) -> &str| format!("({})", members.iter().map(part).collect::<Vec<_>>().join(between));
        if members.len() == 1 {
            members.remove(0)
        } else {
            Field { shown: joined(|it| &it.shown), meaning: joined(|it| &it.meaning) }
        }
    }

    fn of_call(&self, call: &Call) -> Field {
        let call = &*self.dialect.classic_call(call);
        let meaning = |arg: &Pair| match arg.name.as_str() {
            "script" if call.script().is_some() => script::fingerprint(&arg.value),
            "script" | "class.name" => arg.value.trim().to_owned(),
            _ => arg.value.clone(),
        };
        let args: BTreeMap<&str, String> = call.args.iter().map(|arg| (arg.name.as_str(), meaning(arg))).collect();
        let prefix = if call.negate {
            "not ".to_owned()
        } else {
            call.variable.as_ref().map_or_else(String::new, |name| format!("{name} = "))
        };
        // An alias is known by its name alone.
        let alias = call.name.as_ref().filter(|_| call.class().is_none() && call.script().is_none());
        let meaning = format!("{prefix}{} {alias:?} {args:?}", call.kind);
        Field { shown: prefix + &describe::signature(call), meaning }
    }
}
