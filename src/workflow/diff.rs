//! What a workflow means, flattened for comparing. Elements are matched by id, and spelling is no difference.

use std::collections::BTreeMap;

use super::summary::Wording;
use super::*;
use crate::base::key::Key;
use crate::base::message::{Language, Message, message, one_line};
use crate::notation::difference::{Element, Field, Fields, Item, Order, Value};
use crate::script;

pub fn elements(workflow: &Workflow) -> Vec<Element> {
    let wording = Wording::of(workflow);
    let flatten = |mut element: Element, fill: &dyn Fn(&mut Flattener<'_>)| {
        element.fields = Flattener::run(&wording, fill);
        element.position = workflow.annotations.positions.get(&element.subject.key).copied();
        element
    };
    let mut document = Element::new(Key::START, None, message!("whole-workflow"));
    document.order = Some(order_of(workflow.global_actions.iter().map(|action| &**action)));
    let parts = workflow.parts().filter(|part| !matches!(part, Part::Outcome(..))).map(|part| {
        let (kind, id) = part.identity();
        let mut element = Element::new(part.key(), Some((kind, id.into())), wording.own_name(part).unwrap_or_default());
        match part {
            Part::Step(step) => element.order = Some(order_of(workflow.actions_of(step))),
            Part::Action(Home::Step(step), _) => element.subject.holder = workflow.part(step).map(describe::part),
            _ => {}
        }
        flatten(element, &|it| it.part(part))
    });
    [flatten(document, &|it| it.document())].into_iter().chain(parts).collect()
}

fn order_of<'a>(actions: impl Iterator<Item = &'a Action>) -> Order {
    let members = actions.map(|action| (action.id, describe::action(action))).collect();
    Order { label: message!("diff-order-of-actions"), members }
}

struct Flattener<'a> {
    wording: &'a Wording<'a>,
    fields: Fields,
}

impl<'a> Flattener<'a> {
    fn run(wording: &'a Wording<'a>, fill: &dyn Fn(&mut Flattener<'_>)) -> Fields {
        let mut flattener = Flattener { wording, fields: Fields::default() };
        fill(&mut flattener);
        flattener.fields
    }

    fn document(&mut self) {
        let workflow = self.wording.workflow;
        self.meta(&workflow.meta);
        self.calls("register", &workflow.registers);
        for trigger in &workflow.triggers {
            self.calls(&format!("trigger {}, function", trigger.id), trigger.function.as_slice());
        }
        self.group("global conditions", workflow.global_conditions.as_ref());
    }

    fn part(&mut self, part: Part<'_>) {
        match part {
            Part::Step(step) => self.step(step),
            Part::Action(home, action) => self.action(home, action),
            Part::Split(split) => self.outcomes("branch", &split.branches),
            Part::Join(join) => {
                self.group("conditions", join.conditions.as_ref());
                self.outcome("result, ", join.outcome.as_ref());
            }
            Part::Outcome(..) => {}
        }
    }

    fn step(&mut self, step: &Step) {
        self.value("name", Some(&step.name));
        self.meta(&step.meta);
        self.calls("pre-function", &step.pre_functions);
        self.calls("post-function", &step.post_functions);
        for (at, permission) in step.permissions.iter().enumerate() {
            let repeats = step.permissions[..at].iter().filter(|other| other.name == permission.name).count();
            let name = format!("permission {}{}", permission.name, " again".repeat(repeats));
            self.group(&name, permission.restriction.as_ref());
        }
        for used in &step.common_actions {
            if let Some(id) = used.id {
                let name = self.wording.workflow.common_action(used).map(describe::action);
                self.named(&format!("common action {id}"), Some(message!("diff-used")), name);
            }
        }
    }

    fn action(&mut self, home: Home, action: &Action) {
        match home {
            Home::Initial => self.value("place", Some(message!("diff-initial-actions"))),
            Home::Global => self.value("place", Some(message!("diff-global-actions"))),
            Home::Common => self.value("place", Some(message!("diff-common-actions"))),
            Home::Step(step) => self.target("place", self.wording.workflow.part(step).and_then(Target::of)),
        }
        self.value("name", Some(&action.name));
        self.value("view", action.view.as_ref());
        self.value("auto", action.auto.then_some("true"));
        self.value("finish", action.finish.then_some("true"));
        self.meta(&action.meta);
        self.group("restriction", action.restriction.as_ref());
        self.gist("restriction", self.wording.takers(action.key));
        self.functions("", [&action.validators, &action.pre_functions, &action.post_functions]);
        self.outcomes("conditional result", &action.conditional);
        self.outcome("result, ", action.otherwise.as_ref());
    }

    fn outcomes(&mut self, name: &str, outcomes: &[Outcome]) {
        let item = |outcome: &Outcome| {
            let fields = Flattener::run(self.wording, &|it| it.outcome("", Some(outcome)));
            Item::new(format!("{:?}", outcome.target()), fields)
        };
        let items = outcomes.iter().map(item).collect();
        self.list(name, items);
    }

    fn outcome(&mut self, prefix: &str, outcome: Option<&Outcome>) {
        let Some(outcome) = outcome else { return };
        let (dialect, target) = (self.wording.workflow.dialect, outcome.target());
        self.target(&format!("{prefix}target"), target);
        let opens_step = matches!(target, Some(Target::Step(_)));
        let owner = outcome.owner.as_deref().map(|owner| dialect.classic_text(owner));
        for (attribute, value) in [
            ("old-status", Some(dialect.old_status(outcome))),
            ("status", if opens_step { Some(dialect.status(outcome)) } else { outcome.status.as_deref() }),
            ("owner", owner.as_deref()),
            ("display-name", outcome.display_name.as_deref()),
        ] {
            self.value(&format!("{prefix}{attribute}"), value);
        }
        self.named(&format!("{prefix}due-date"), outcome.due_date.as_ref(), Wording::fixed_due(outcome));
        self.group(&format!("{prefix}conditions"), outcome.conditions.as_ref());
        self.gist(&format!("{prefix}conditions"), self.wording.rule(outcome));
        self.functions(prefix, [&outcome.validators, &outcome.pre_functions, &outcome.post_functions]);
    }

    /// It goes by its id, so a step that is renamed changes no wire.
    fn target(&mut self, field: &str, target: Option<Target>) {
        let text = target.map_or_else(|| message!("diff-no-target"), describe::target);
        let name = target.and_then(|target| self.wording.target_name(target));
        let name = name.map(|name| message!("name-with-id", name = name, id = text));
        self.named(field, Some(text), name);
    }

    fn value(&mut self, field: &str, text: Option<impl Into<Message>>) {
        self.named(field, text, None);
    }

    /// An empty value counts as none.
    fn named(&mut self, field: &str, text: Option<impl Into<Message>>, name: Option<Message>) {
        if let Some(text) = text.map(Into::into).filter(|text| !text.is_empty()) {
            let meaning = Language::English.words(&text);
            self.fields.values.insert(field.to_owned(), Field::new(Value { text, name }, meaning));
        }
    }

    fn gist(&mut self, field: &str, gist: Option<Message>) {
        if let Some(field) = self.fields.values.get_mut(field) {
            field.gist = gist;
        }
    }

    fn meta(&mut self, meta: &[Pair]) {
        for pair in meta {
            self.value(&format!("meta {}", pair.name), Some(one_line(&pair.value)));
        }
    }

    fn functions(&mut self, prefix: &str, lists: [&[Call]; 3]) {
        for (name, calls) in ["validator", "pre-function", "post-function"].into_iter().zip(lists) {
            self.calls(&format!("{prefix}{name}"), calls);
        }
    }

    fn calls(&mut self, name: &str, calls: &[Call]) {
        let dialect = self.wording.workflow.dialect;
        let item = |call: &Call| Item::plain(call.class().unwrap_or(&call.kind).to_owned(), call_field(call, dialect));
        self.list(name, calls.iter().map(item).collect());
    }

    fn list(&mut self, name: &str, items: Vec<Item>) {
        if !items.is_empty() {
            self.fields.lists.insert(name.to_owned(), items);
        }
    }

    fn group(&mut self, name: &str, group: Option<&Group>) {
        if let Some(group) = group.filter(|group| !group.members.is_empty()) {
            let mut field = group_field(group, self.wording.workflow.dialect);
            field.value.name = Some(self.wording.group(group)).filter(|name| *name != field.value.text);
            self.fields.values.insert(name.to_owned(), field);
        }
    }
}

fn group_field(group: &Group, dialect: Dialect) -> Field {
    let member = |member: &Condition| match member {
        Condition::Group(inner) => group_field(inner, dialect),
        Condition::Test(call) => call_field(call, dialect),
    };
    if let [only] = &group.members[..] {
        return member(only);
    }
    let (values, meanings): (Vec<_>, Vec<_>) =
        group.members.iter().map(member).map(|it| (it.value.text, it.meaning)).unzip();
    let combine = dialect.combine(group);
    let meaning = format!("({})", meanings.join(if combine == Combine::And { " and " } else { " or " }));
    Field::new(describe::in_brackets(Message::join(values, describe::separator(combine))), meaning)
}

fn call_field(call: &Call, dialect: Dialect) -> Field {
    let call = &*dialect.classic_call(call);
    let meaning = |arg: &Pair| match arg.name.as_str() {
        "script" if call.script().is_some() => script::fingerprint(&arg.value),
        "script" | "class.name" => arg.value.trim().to_owned(),
        _ => arg.value.clone(),
    };
    let args: BTreeMap<&str, String> = call.args.iter().map(|arg| (arg.name.as_str(), meaning(arg))).collect();
    let (text, name) = (Wording::in_use(call, describe::signature(call).into()), Wording::call(call));
    let value = Value { name: (name != text).then_some(name), text };
    // An alias is known by its name alone.
    let alias = call.name.as_ref().filter(|_| call.class().is_none() && call.script().is_none());
    let meaning = format!("{:?}", (call.negate, &call.variable, &call.kind, alias, args));
    Field::new(value, meaning)
}

#[cfg(test)]
mod tests {
    use crate::formats::Source;
    use crate::notation::difference::{Difference, Value};

    fn calls(classes: &[&str]) -> String {
        let call =
            |class| format!(r#"<function type="class"><arg name="class.name">com.acme.{class}</arg></function>"#);
        format!("<post-functions>{}</post-functions>", classes.iter().map(call).collect::<String>())
    }

    fn result(step: i32, test: &str) -> String {
        let test = format!(r#"<condition type="beanshell"><arg name="script">{test}</arg></condition>"#);
        format!(r#"<result old-status="Done" status="Open" step="{step}"><conditions>{test}</conditions></result>"#)
    }

    /// With these results, attributes of the last one, and functions in its one action.
    fn flow([results, attributes, functions]: [&str; 3]) -> String {
        format!(
            r#"<workflow><steps><step id="1" name="Draft"><actions><action id="11" name="Submit"><results>{results}
            <unconditional-result old-status="Done" status="Open" {attributes}/></results>{functions}</action></actions></step>
            <step id="2" name="Archive"/><step id="3" name="Audit"/></steps></workflow>"#
        )
    }

    fn changes(old: &str, new: &str) -> Vec<String> {
        let [old, new] = [old, new].map(|text| Source::from_text(text).unwrap().design());
        let words = |value: &Option<Value>| value.as_ref().map_or("-".into(), |it| it.for_people().english());
        let line = |change: &Difference| match change {
            Difference::Changed { field, old, new, .. } => {
                format!("{}: {} => {}", field.english(), words(old), words(new))
            }
            other => other.subject().title().english(),
        };
        old.diff(&new).unwrap().changes.iter().map(line).collect()
    }

    #[test]
    fn a_call_that_is_inserted_removed_or_replaced_is_one_change() {
        let with = |classes: &[&str]| flow(["", r#"step="2""#, &calls(classes)]);
        let old = with(&["A", "B", "C"]);
        assert_eq!(changes(&old, &with(&["X", "A", "B", "C"])), ["post-function 1: - => X"]);
        assert_eq!(changes(&old, &with(&["A", "C"])), ["post-function 2: B => -"]);
        assert_eq!(changes(&old, &with(&["A", "X", "C"])), ["post-function 2: B => X"]);
    }

    #[test]
    fn a_class_that_differs_only_in_its_package_is_named_in_full() {
        let old = flow(["", r#"step="2""#, &calls(&["A"])]);
        assert_eq!(changes(&old, &old.replace("acme", "other")), ["post-function 1: com.acme.A => com.other.A"]);
    }

    #[test]
    fn an_inserted_result_is_one_change_and_those_after_it_are_still_compared() {
        let with = |results: &[String]| flow([&results.concat(), r#"step="1""#, ""]);
        let (old, new) = (with(&[result(2, "a")]), with(&[result(3, "b"), result(2, "c")]));
        let inserted =
            "conditional result 1: - => conditions: b; old-status: Done; status: Open; target: Audit (step 3)";
        assert_eq!(changes(&old, &new), [inserted, "conditional result 2, conditions: a => c"]);
    }

    #[test]
    fn targets_and_due_dates_are_named_and_a_rename_changes_no_wire() {
        let [old, new] = [r#"step="2""#, r#"step="3" due-date="172800000""#].map(|it| flow(["", it, ""]));
        let expected = ["result, due-date: - => 2 days", "result, target: Archive (step 2) => Audit (step 3)"];
        assert_eq!(changes(&old, &new), expected);
        assert_eq!(changes(&old, &old.replace("Archive", "Filed")), ["name: Archive => Filed"]);
    }

    #[test]
    fn a_restriction_and_a_condition_are_in_the_words_of_roles_and_fields() {
        let old = std::fs::read_to_string(crate::testing::sample_path("purchase.xml")).unwrap();
        let expected = "restriction: Director, never the requester => Board, never the requester";
        let of_roles = changes(&old, &old.replace(">Director<", ">Board<"));
        assert!(!of_roles.is_empty() && of_roles.iter().all(|change| change == expected), "{of_roles:?}");
        let [of_rule] = &changes(&old, &old.replace("50000", "75000"))[..] else { panic!() };
        assert!(of_rule.ends_with("conditions: Amount over 50,000 => Amount over 75,000"), "{of_rule}");
    }

    #[test]
    fn an_action_is_named_with_its_step() {
        let old = flow(["", r#"step="2""#, ""]);
        let expected = ["action 11 “Submit” in “Draft”", "action 12 “Submit” in “Draft”"];
        assert_eq!(changes(&old, &old.replace(r#"id="11""#, r#"id="12""#)), expected);
    }
}
