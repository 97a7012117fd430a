//! The tutorial's purchase approval, built from an empty document.

use serde_json::json;

use super::*;
use crate::base::message::Message;
use crate::formats::xml::XmlSource;
use crate::machine::Machine;
use crate::testing::sample_path;
use crate::workflow::approval::{ActionKind, Route, TaskKind, When};
use crate::workflow::simulation::{self, SimulatedCase, Simulator};

const MAX_GESTURES: usize = 80;

/// Counts each click, key and typed value. A double click is two, and Enter after a value is one more.
struct User {
    window: Window,
    gestures: usize,
}

impl User {
    #[track_caller]
    fn click(&mut self, name: &str) -> &mut User {
        self.click_at(self.window.place(name), 1)
    }

    fn click_at(&mut self, place: Pos2, count: usize) -> &mut User {
        assert!(self.window.0.ctx.content_rect().contains(place), "gesture {} needs scrolling", self.gestures + 1);
        self.window.clicks_at(place, PointerButton::Primary, count);
        self.gestures += count;
        self
    }

    fn select(&mut self, node: &str) -> &mut User {
        self.click_at(self.window.heading_of(node), 1)
    }

    fn rename(&mut self, node: &str, name: &str) -> &mut User {
        self.click_at(self.window.heading_of(node), 2).types(name)
    }

    fn types(&mut self, value: &str) -> &mut User {
        self.window.type_value(value);
        self.gestures += 1;
        self
    }

    fn enter(&mut self) -> &mut User {
        self.window.key(Key::Enter);
        self.gestures += 1;
        self
    }

    #[track_caller]
    fn insert(&mut self, wire: &str, what: &str) -> &mut User {
        self.click(&format!("Insert {wire}")).click(what)
    }

    #[track_caller]
    fn fill(&mut self, field: &str, value: &str) -> &mut User {
        self.click(field).types(value)
    }
}

/// The parts are those of docs/tutorial-workflow.md.
fn build() -> User {
    let mut user = User { window: Window::for_approvals(), gestures: 0 };
    user.click("New workflow");

    user.fill("Add field", "Amount").click("number");
    user.fill("Add field", "Category").click("choice").types("Hardware, Software, Services");
    user.fill("Add field", "Reason").click("Withdraw");

    user.insert("after Start", "Approval step").enter();
    user.insert("between Request and Done", "Approval step").types("Manager review");
    user.fill("Group", "Managers").click("Reject").click("Send back").click("Hand over").click("Recall");
    user.fill("Due in days", "2");
    user.insert("between Manager review and Done", "Automatic step").types("Place the order").enter();
    user.rename("Done", "Ordered");

    user.select("Manager review").fill("Add condition", "5,000").enter();
    user.insert("between Manager review and Place the order (Amount over 5,000)", "Countersign");
    user.rename("Signer", "Budget").fill("Group", "Finance");
    user.rename("Signer 2", "Contract").fill("Group", "Legal");
    user.fill("Add a signer to Countersign", "Compatibility").fill("Group", "IT");
    user.select("Countersign").fill("Due in days", "3").click("Add a signer");

    user.fill("Add condition", "50,000").enter();
    user.insert("between Countersign and Place the order (Amount over 50,000)", "Approval step");
    user.types("Final approval").fill("Group", "Director").click("Send back").fill("Due in days", "5").enter();
    user
}

/// What the Overview says, a line for each part, in no order of the file.
fn outline(workflow: &Workflow) -> Vec<String> {
    let approvals = workflow.approvals();
    let sorted = |mut lines: Vec<String>| {
        lines.sort();
        lines
    };
    let routes = |routes: &[Route]| {
        let route = |route: &Route| {
            let when = if let When::Rule(rule) = &route.when { approvals.rule_words(rule) + " " } else { "".into() };
            when + "→ " + route.to.map(|to| approvals.name(to)).unwrap_or_default()
        };
        Message::join(routes.iter().map(route), ", ").english()
    };
    let line = |parts: Vec<String>| Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" | ");
    let mut lines =
        Vec::from_iter(approvals.fields.iter().map(|it| format!("{} {:?} {:?}", it.label, it.kind, it.choices)));
    lines.extend(approvals.withdraw().map(|action| format!("Withdraw {:?}", action.by)));
    for task in approvals.tasks.iter().filter(|task| task.restricted || task.kind == TaskKind::Automatic) {
        let chips = task.actions.iter().filter(|it| !it.kind.is_helper() && it.kind != ActionKind::Approve);
        let mut chips = sorted(chips.map(|action| approvals.chip(action).english()).collect());
        chips.dedup();
        chips.extend(task.recall.then(|| "Recall".into()));
        chips.extend(task.fields.iter().map(|used| format!("{} {:?}", used.name, used.usage)));
        let who =
            approvals.who_words(&task.who).english() + if task.never_requester { ", never the requester" } else { "" };
        let due = task.due.map(|due| due.words().english()).unwrap_or_default();
        lines.push(line(vec![task.name.english(), who, due, chips.join(", "), routes(&task.routes)]));
    }
    for block in &approvals.countersigns {
        let words = [&block.name, &block.signing.words(), &approvals.objection_words(block)].map(Message::english);
        lines.push(line(words.into_iter().chain([routes(&block.routes)]).collect()));
    }
    sorted(lines)
}

struct Case {
    workflow: Arc<Workflow>,
    simulator: Simulator,
    now: SimulatedCase,
}

impl Case {
    /// Ann has asked for this amount.
    fn of(workflow: &Arc<Workflow>, amount: f64) -> Case {
        let mut case =
            Case { workflow: workflow.clone(), simulator: Simulator::new(workflow), now: SimulatedCase::default() };
        assert!(case.send(workflow.initial_actions[0].id, "ann", "", 0.0) && case.submit(amount));
        case
    }

    fn send(&mut self, action: i32, caller: &str, group: &str, amount: f64) -> bool {
        let inputs =
            json!({"amount": amount, "category": "Hardware", "reason": "Laptops"}).as_object().unwrap().clone();
        let (caller, groups) = (Some(caller.into()), vec![group.into()]);
        let event = simulation::Event { action, caller, groups, inputs, ..Default::default() };
        let mut effect = self.simulator.step(&self.now, &event);
        if let Some(frame) = effect.frames.pop() {
            self.now = frame.case;
        }
        effect.stop.is_none()
    }

    fn id(&self, step: &str, action: &str) -> i32 {
        let step = self.workflow.steps.iter().find(|it| it.name == step).unwrap();
        step.actions.iter().find(|it| it.name == action).unwrap().id
    }

    fn submit(&mut self, amount: f64) -> bool {
        self.send(self.id("Request", "Submit"), "ann", "", amount)
    }

    /// Whether the engine takes the action.
    fn act(&mut self, caller: &str, group: &str, step: &str, action: &str) -> bool {
        self.send(self.id(step, action), caller, group, 0.0)
    }

    fn open(&self) -> Vec<String> {
        let steps = &self.simulator.program.steps;
        let mut open = Vec::from_iter(self.now.case.current.iter().map(|record| steps[record.step].name.english()));
        open.sort();
        open
    }
}

#[test]
fn the_purchase_approval_is_built_in_at_most_80_gestures_and_does_what_it_says() {
    let User { window, gestures } = build();
    assert!(gestures <= MAX_GESTURES, "{gestures} gestures");
    let tutorial = include_str!("../../../../docs/tutorial-workflow.md");
    assert!(tutorial.contains(&format!("{gestures} gestures")), "the tutorial should say {gestures} gestures");
    let workflow = window.workflow();
    assert_eq!(
        outline(&workflow),
        [
            "Amount Number []",
            "Budget | Finance, never the requester | 3 days | Add a signer, Object",
            r#"Category Choice ["Hardware", "Software", "Services"]"#,
            "Compatibility | IT, never the requester | 3 days | Add a signer, Object",
            "Contract | Legal, never the requester | 3 days | Add a signer, Object",
            "Countersign | All must approve | One objection sends it back to Request | \
             Amount over 50,000 → Final approval, → Place the order",
            "Final approval | Director, never the requester | 5 days | Reject, ← Request | → Place the order",
            "Manager review | Managers, never the requester | 2 days | Hand over, ← Request, Recall | \
             Amount over 5,000 → Countersign, → Place the order",
            "Place the order | Anyone | → Ordered",
            "Reason Text []",
            "Request | Requester | amount Required, category Required, reason Required | → Manager review",
            "Withdraw [Requester]",
        ]
    );
    let checker = &window.editor().checker;
    assert!(checker.is_proved() && checker.findings().is_empty(), "{}", checker.status().english());
    let sample = XmlSource::from_bytes(&fs::read(sample_path("purchase.xml")).unwrap()).unwrap();
    assert_eq!(outline(&workflow), outline(sample.workflow()), "the sample is the same approval");

    let mut small = Case::of(&workflow, 4_999.5);
    assert!(!small.act("ann", "Managers", "Manager review", "Approve"), "not even a requester who is a manager");
    assert!(!small.act("bob", "Finance", "Manager review", "Approve"));
    assert!(small.act("bob", "Managers", "Manager review", "Approve"));
    assert!(small.open().is_empty());

    let (mut large, signers) = (Case::of(&workflow, 12_000.0), ["Budget", "Compatibility", "Contract"]);
    assert!(large.act("bob", "Managers", "Manager review", "Approve"));
    assert!(large.act("carol", "Finance", "Budget", "Approve") && large.act("dave", "Legal", "Contract", "Object"));
    assert_eq!(large.open(), ["Request"]);
    assert!(large.submit(9_000.0) && large.act("bob", "Managers", "Manager review", "Approve"));
    assert_eq!(large.open(), signers);
    for (step, group) in [("Contract", "Legal"), ("Compatibility", "IT"), ("Budget", "Finance")] {
        assert!(!large.open().is_empty() && large.act("erin", group, step, "Approve"));
    }
    assert!(large.open().is_empty());
}
