//! Sagas of everyday shapes, in any size.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::saga::Saga;

/// A builder of specs. Every event has a message of its own name.
#[derive(Default)]
pub struct Spec {
    data: Vec<Value>,
    states: Vec<Value>,
    messages: Vec<Value>,
    events: Vec<Value>,
    behaviour: Vec<Value>,
}

fn fields(fields: &[(&str, &str)]) -> Value {
    let all = [("CorrelationId", "Guid")].iter().chain(fields);
    all.map(|(name, kind)| json!({"name": name, "type": kind})).collect()
}

pub fn go(state: &str) -> Value {
    json!({"transition": state})
}

pub fn assign(field: &str, value: &str) -> Value {
    json!({"assign": {"field": field, "value": value}})
}

pub fn publish(message: &str) -> Value {
    json!({"publish": {"message": message}})
}

pub fn branch(condition: &str, then: &[Value], otherwise: &[Value]) -> Value {
    json!({"if": {"condition": condition, "then": then, "otherwise": otherwise}})
}

impl Spec {
    pub fn data(&mut self, name: &str, kind: &str) -> &mut Spec {
        self.data.push(json!({"name": name, "type": kind}));
        self
    }

    pub fn states(&mut self, names: &[&str]) -> &mut Spec {
        self.states.extend(names.iter().map(|name| json!({"name": name})));
        self
    }

    pub fn message(&mut self, name: &str, own_fields: &[(&str, &str)]) -> &mut Spec {
        self.messages.push(json!({"name": name, "kind": "event", "fields": fields(own_fields)}));
        self
    }

    pub fn event(&mut self, name: &str, own_fields: &[(&str, &str)]) -> &mut Spec {
        self.events.push(json!({"name": name, "message": name}));
        self.message(name, own_fields)
    }

    pub fn command(&mut self, name: &str, answers: &[&str]) -> &mut Spec {
        self.messages.push(json!({"name": name, "kind": "command", "fields": fields(&[]), "answered_by": answers}));
        self
    }

    pub fn statement(&mut self, statement: Value) -> &mut Spec {
        self.behaviour.push(statement);
        self
    }

    pub fn when(&mut self, state: &str, event: &str, activities: &[Value]) -> &mut Spec {
        self.statement(json!({"when": {"event": event, "during": [state], "activities": activities}}))
    }

    pub fn when_if(&mut self, state: &str, event: &str, filter: &str, activities: &[Value]) -> &mut Spec {
        self.statement(json!({"when": {"event": event, "during": [state], "filter": filter, "activities": activities}}))
    }

    pub fn ignore(&mut self, state: &str, event: &str) -> &mut Spec {
        self.statement(json!({"ignore": {"event": event, "during": [state]}}))
    }

    /// `{name}` is the request, `Ask{name}` its message and `Reply{name}` its response.
    pub fn request(&mut self, name: &str, has_id: bool) -> &mut Spec {
        let (ask, reply) = (format!("Ask{name}"), format!("Reply{name}"));
        let id = has_id.then(|| format!("{name}Id"));
        self.command(&ask, &[]).message(&reply, &[("Ok", "bool")]);
        self.statement(json!({"request": {"name": name, "message": ask, "responses": [reply], "id_field": id}}))
    }

    pub fn timer(&mut self, name: &str) -> &mut Spec {
        let message = format!("{name}Expired");
        self.message(&message, &[]);
        self.statement(json!({"schedule": {"name": name, "message": message, "token": format!("{name}Token")}}))
    }

    pub fn saga(&self) -> Arc<Saga> {
        let spec = json!({
            "version": 2, "name": "Machine", "namespace": "Shop", "outbox": true, "completion": "when_finalized",
            "instance": {"data": self.data}, "states": self.states, "messages": self.messages, "events": self.events,
            "enums": [{"name": "Tier", "members": ["Low", "Middle", "High"]}], "behaviour": self.behaviour,
        });
        Arc::new(serde_json::from_value(spec).unwrap())
    }
}

/// Declares the requests `R0`, `R1`… and starts the first. The function gives the activities that make one, or else `last`.
fn requests_in_a_row(count: usize, last: Value) -> (Spec, impl Fn(usize) -> Vec<Value>) {
    let ask = move |n: usize| match n < count {
        true => vec![json!({"request": {"to": format!("R{n}")}}), go(&format!("R{n}.Pending"))],
        false => vec![last.clone()],
    };
    let mut spec = Spec::default();
    for n in 0..count {
        spec.request(&format!("R{n}"), true);
    }
    spec.states(&["Failed"]).event("Started", &[]).when("Initial", "Started", &ask(0));
    (spec, ask)
}

/// Requests in a row, each tried again up to three times if it faults.
pub fn requests(count: usize) -> Arc<Saga> {
    let (mut spec, ask) = requests_in_a_row(count, json!("finalize"));
    for n in 0..count {
        let (tries, waiting) = (format!("Tries{n}"), format!("R{n}.Pending"));
        let again = [vec![assign(&tries, &format!("saga.{tries} + 1"))], ask(n)].concat();
        spec.data(&tries, "int").when(&waiting, &format!("R{n}.Completed"), &ask(n + 1));
        spec.when(&waiting, &format!("R{n}.Faulted"), &[branch(&format!("saga.{tries} < 3"), &again, &[go("Failed")])]);
        spec.when(&waiting, &format!("R{n}.TimeoutExpired"), &[go("Failed")]);
    }
    spec.saga()
}

/// Commands in a row. After a timeout the saga goes on, and ignores the late reply. A cancellation undoes what was done.
pub fn steps(count: usize) -> Arc<Saga> {
    let begin = |n: usize| match n < count {
        true => vec![publish(&format!("Do{n}")), json!({"schedule": {"to": "Deadline"}}), go(&format!("Step{n}"))],
        false => vec![json!({"unschedule": "Deadline"}), json!("finalize")],
    };
    let mut spec = Spec::default();
    spec.timer("Deadline").event("Started", &[]).event("Cancel", &[]).when("Initial", "Started", &begin(0));
    let mut undo = Vec::new();
    for n in 0..count {
        let [state, done, flag] = ["Step", "Done", "Has"].map(|name| format!("{name}{n}"));
        spec.states(&[&state]).data(&flag, "bool").event(&done, &[]);
        spec.command(&format!("Do{n}"), &[&done]).command(&format!("Undo{n}"), &[]).ignore("*", &done);
        spec.when(&state, &done, &[vec![assign(&flag, "true")], begin(n + 1)].concat());
        spec.when(&state, "Deadline.Received", &begin(n + 1));
        undo.push(branch(&format!("saga.{flag}"), &[publish(&format!("Undo{n}"))], &[]));
    }
    spec.when("*", "Cancel", &[undo, begin(count)].concat()).saga()
}

/// Commands all at once and a composite event of their answers, with a deadline, failures and compensation.
pub fn bookings(count: usize) -> Arc<Saga> {
    let mut spec = Spec::default();
    spec.states(&["Booking", "Confirmed", "Abandoned"]).timer("Deadline").event("Started", &[]).event("Failed", &[]);
    let (mut start, mut undo, mut parts) =
        (vec![json!({"schedule": {"to": "Deadline"}}), go("Booking")], vec![], vec![]);
    for n in 0..count {
        let [book, booked, cancel, flag] = ["Book", "Booked", "Cancel", "Has"].map(|name| format!("{name}{n}"));
        spec.data(&flag, "bool").event(&booked, &[]).command(&book, &[&booked, "Failed"]).command(&cancel, &[]);
        spec.when("Booking", &booked, &[assign(&flag, "true")]).when("Abandoned", &booked, &[publish(&cancel)]);
        start.push(publish(&book));
        undo.push(branch(&format!("saga.{flag}"), &[publish(&cancel)], &[]));
        parts.push(booked);
    }
    let stop = json!({"unschedule": "Deadline"});
    undo.extend([stop.clone(), go("Abandoned")]);
    spec.when("Initial", "Started", &start).when("Booking", "Failed", &undo);
    spec.when("Booking", "Deadline.Received", &undo);
    spec.statement(json!({"composite": {"name": "All", "parts": parts, "status": "Status", "raise_once": true}}));
    spec.when("Booking", "All", &[stop, go("Confirmed")]);
    spec.ignore("Abandoned", "All").ignore("Abandoned", "Failed").saga()
}

/// A first message with a tick box for each step, which is left out unless its box is ticked.
pub fn boxes(count: usize) -> Arc<Saga> {
    let names: Vec<String> = (0..count).map(|n| format!("Wants{n}")).collect();
    let mut spec = Spec::default();
    let mut start: Vec<Value> = names.iter().map(|name| assign(name, &format!("message.{name}"))).collect();
    start.push(go("Step0"));
    spec.event("Started", &Vec::from_iter(names.iter().map(|name| (name.as_str(), "bool"))));
    spec.when("Initial", "Started", &start).event("Next", &[]).states(&[&format!("Step{count}")]);
    for (n, name) in names.iter().enumerate() {
        let [step, extra, next] = [format!("Step{n}"), format!("Extra{n}"), format!("Step{}", n + 1)];
        spec.data(name, "bool").states(&[&step, &extra]).when(&extra, "Next", &[go(&next)]);
        spec.when(&step, "Next", &[branch(&format!("saga.{name}"), &[go(&extra)], &[go(&next)])]);
    }
    spec.saga()
}

/// Requests in a row, each of which records in a flag whether it went well. The flags are read together at the end.
pub fn flags(count: usize) -> Arc<Saga> {
    let all_ok = Vec::from_iter((0..count).map(|n| format!("saga.Ok{n}"))).join(" && ");
    recorded_requests(count, "bool", ["true", "false", "false"], &all_ok).saga()
}

/// Each request sets its field `Ok{n}` to one of `values`: on a response, a fault and a timeout. The saga ends if
/// `verdict` holds after the last, and otherwise rests in `Failed`.
pub fn recorded_requests(count: usize, kind: &str, values: [&str; 3], verdict: &str) -> Spec {
    let (mut spec, ask) = requests_in_a_row(count, branch(verdict, &[json!("finalize")], &[go("Failed")]));
    for n in 0..count {
        spec.data(&format!("Ok{n}"), kind);
        for (result, value) in ["Completed", "Faulted", "TimeoutExpired"].into_iter().zip(values) {
            let activities = [vec![assign(&format!("Ok{n}"), value)], ask(n + 1)].concat();
            spec.when(&format!("R{n}.Pending"), &format!("R{n}.{result}"), &activities);
        }
    }
    spec
}
