//! Writes a template's scenario: who does what, and what must come of it.

use serde_json::{Value, json};

use super::draft::{Draft, TESTED};
use crate::base::key::Key;
use crate::base::message::Message;
use crate::machine::scenario::{Scenario, ScenarioStep};
use crate::workflow::approval::{ActionKind, Who};
use crate::workflow::simulation::{Event, Wait};

pub const REQUESTER: &str = "alice";

pub struct ScenarioBuilder<'a> {
    draft: &'a Draft,
    scenario: Scenario<Event>,
}

impl Draft {
    /// It begins with the requester starting a case and submitting these inputs in `request`.
    pub fn scenario(&self, name: Message, request: Key, inputs: Value) -> ScenarioBuilder<'_> {
        let scenario = ScenarioBuilder { draft: self, scenario: Scenario::of(Some(self.words(&name)), []) };
        let start = self.workflow.initial_actions[0].key;
        scenario.send(REQUESTER, start, Vec::new()).approve(REQUESTER, request).with(inputs)
    }
}

impl ScenarioBuilder<'_> {
    /// The caller is in the step's group, if it has one.
    pub fn act(self, caller: &str, step: Key, kind: ActionKind) -> Self {
        let task = self.draft.workflow.approvals().task(step).expect(TESTED);
        let action = task.actions.iter().find(|action| action.kind == kind).expect(TESTED);
        let groups = if let Who::Group(group) = &task.who { vec![group.clone()] } else { Vec::new() };
        self.send(caller, action.key, groups)
    }

    pub fn approve(self, caller: &str, step: Key) -> Self {
        self.act(caller, step, ActionKind::Approve)
    }

    pub fn withdraw(self, caller: &str) -> Self {
        let action = self.draft.workflow.approvals().withdraw().expect(TESTED).key;
        self.send(caller, action, Vec::new())
    }

    pub fn wait(mut self, days: u32) -> Self {
        self.scenario.events.push(ScenarioStep::of(Event::waiting(Wait { days, hours: 0 })));
        self
    }

    pub fn with(mut self, inputs: Value) -> Self {
        self.last().event.inputs = inputs.as_object().expect(TESTED).clone();
        self
    }

    pub fn without_group(mut self) -> Self {
        self.last().event.groups.clear();
        self
    }

    pub fn expect_refusal(mut self) -> Self {
        self.last().refused = true;
        self
    }

    pub fn expect_steps(self, steps: &[Key]) -> Self {
        let current = self.records(steps);
        self.expect(json!({"current": current}))
    }

    pub fn expect_overdue(self, step: Key) -> Self {
        let id = self.id(step);
        self.expect(json!({"current": [{"step": id, "overdue": true}]}))
    }

    pub fn ends(self) -> Scenario<Event> {
        self.expect(json!({"finished": true})).scenario
    }

    /// The case has been through these steps and no others.
    pub fn ends_through(self, steps: &[Key]) -> Scenario<Event> {
        let history = self.records(steps);
        self.expect(json!({"finished": true, "history": history})).scenario
    }

    fn send(mut self, caller: &str, action: Key, groups: Vec<String>) -> Self {
        let event = Event { action: self.id(action), caller: Some(caller.into()), groups, ..Event::default() };
        self.scenario.events.push(ScenarioStep::of(event));
        self
    }

    fn expect(mut self, after: Value) -> Self {
        self.last().after = Some(after);
        self
    }

    fn last(&mut self) -> &mut ScenarioStep<Event> {
        self.scenario.events.last_mut().expect(TESTED)
    }

    fn records(&self, steps: &[Key]) -> Value {
        steps.iter().map(|step| json!({"step": self.id(*step)})).collect()
    }

    fn id(&self, part: Key) -> i32 {
        self.draft.workflow.part(part).expect(TESTED).identity().1
    }
}
