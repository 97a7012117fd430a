//! Random sagas, with every kind of statement that can change where an instance goes.

use serde_json::{Value, json};

use super::random::Dice;
use crate::saga::Saga;
use crate::saga::simulation::Delivery;

const STATES: [&str; 4] = ["A", "B", "C", "D"];
const EVENTS: [&str; 4] = ["Start", "Left", "Right", "Other"];

pub fn saga(dice: &mut Dice) -> Saga {
    let fields = json!([{"name": "CorrelationId", "type": "Guid"}, {"name": "Amount", "type": "int"}]);
    let message = |name| json!({"name": name, "kind": "event", "fields": fields});
    let mut behaviour = vec![
        json!({"schedule": {"name": "Timer", "message": "Expired", "token": "Token"}}),
        json!({"when": {"event": "Start", "during": ["Initial"], "activities": [activity(dice, 0, true), {"transition": "A"}]}}),
    ];
    behaviour.extend((0..6 + dice.below(8)).map(|_| statement(dice)));
    if dice.one_in(3) {
        let (is_once, to) = (dice.one_in(2), dice.pick(&STATES));
        behaviour.extend([
            json!({"composite": {"name": "Both", "parts": ["Left", "Right"], "status": "Status", "raise_once": is_once}}),
            json!({"when": {"event": "Both", "during": ["*"], "activities": [{"transition": to}]}}),
        ]);
    }
    let spec = json!({
        "version": 2,
        "name": "RandomMachine",
        "namespace": "Random",
        "instance": {"data": [{"name": "Count", "type": "int"}, {"name": "IsSet", "type": "bool"}]},
        "states": STATES.map(|name| json!({"name": name, "parent": (name == "D" && dice.one_in(2)).then_some("C")})),
        "messages": EVENTS.into_iter().chain(["Expired"]).map(message).collect::<Value>(),
        "events": EVENTS.map(|name| json!({"name": name, "message": name})),
        "behaviour": behaviour,
        "completion": dice.pick(&["never", "when_finalized"]),
    });
    serde_json::from_value(spec).unwrap()
}

/// Any message of such a saga.
pub fn delivery(dice: &mut Dice) -> Delivery {
    let mut delivery = Delivery::of(event(dice));
    delivery.message.insert("Amount".into(), dice.below(6).into());
    delivery
}

fn event(dice: &mut Dice) -> &'static str {
    if dice.one_in(6) { "Timer.Received" } else { EVENTS[dice.below(EVENTS.len())] }
}

fn statement(dice: &mut Dice) -> Value {
    let event = event(dice);
    let (state, has_amount) = (*dice.pick(&STATES), event != "Timer.Received");
    let during = [if dice.one_in(6) { "*" } else { state }];
    let filter = dice.one_in(3).then(|| condition(dice, has_amount));
    match dice.below(8) {
        0 => json!({"ignore": {"event": event, "during": during, "filter": filter}}),
        1 => {
            let on = *dice.pick(&["enter", "leave"]);
            json!({"hook": {"on": on, "state": state, "activities": [activity(dice, 1, false)]}})
        }
        _ => {
            let activities = [activity(dice, 0, has_amount), json!({"transition": dice.pick(&STATES)})];
            json!({"when": {"event": event, "during": during, "filter": filter, "activities": activities[..1 + dice.below(2)]}})
        }
    }
}

fn condition(dice: &mut Dice, has_amount: bool) -> &'static str {
    let all = ["saga.IsSet", "saga.Count < 2", "message.Amount > 2", "message.Amount == saga.Count || !saga.IsSet"];
    dice.pick::<&str>(&all[..if has_amount { 4 } else { 2 }])
}

fn activity(dice: &mut Dice, depth: usize, has_amount: bool) -> Value {
    match dice.below(if depth == 0 { 10 } else { 6 }) {
        0 => json!({"assign": {"field": "Count", "op": "+", "value": "1"}}),
        1 => json!({"assign": {"field": "Count", "value": if has_amount { "message.Amount" } else { "0" }}}),
        2 => json!({"assign": {"field": "IsSet", "value": "!saga.IsSet"}}),
        3 => json!({"schedule": {"to": "Timer"}}),
        4 => json!({"unschedule": "Timer"}),
        5 => json!({"transition": dice.pick(&STATES)}),
        6 => json!("finalize"),
        _ => {
            let [then, otherwise] = [(); 2].map(|()| [activity(dice, 1, has_amount)]);
            json!({"if": {"condition": condition(dice, has_amount), "then": then, "otherwise": otherwise}})
        }
    }
}
