//! A saga runs branches side by side by waiting, in one state, for an event that is composed of their results.

use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::diagram::Shape;
use crate::notation::gestures::{Gestures, NewNode, Planner, STEP_INLET, WireEnd};
use crate::saga::{ActivityKind, Composite, Edit, Handler, Saga, Statement, free_name};

/// From the left edge of one new state to that of the next.
const STATE_PITCH: i32 = 280;

/// Returns the state that follows once both results have come.
pub fn add(saga: &Saga, planner: &mut Planner<'_>, from: WireEnd) -> Key {
    let mut new_states = Vec::new();
    // A state without handlers can do the waiting itself.
    let idle = planner.diagram.node(from.key()).filter(|node| node.shape == Shape::Pill);
    let waiting = idle.and_then(|node| saga.state_name(node.key)).unwrap_or_else(|| {
        let (key, name) = (Key::fresh(), free_name(saga, "Waiting"));
        planner.push(Edit::AddState { key, name: name.clone() });
        planner.connect(from, key);
        new_states.push(key);
        name
    });
    let both_done = wait_for_both(saga, planner, &waiting);
    let target = planner.target_of(from).map(|target| target.key).unwrap_or_else(|| {
        let key = Key::fresh();
        saga.add_node(planner, NewNode::Step, key);
        planner.plan.unnamed.push(key);
        new_states.push(key);
        key
    });
    planner.connect(WireEnd::Pin(both_done), target);
    let corners: Vec<_> =
        new_states.into_iter().zip(0..).map(|(key, at)| (key, Point::new(STATE_PITCH * at, -STEP_INLET))).collect();
    let room = Rect::at(Point::new(0, -STEP_INLET), STATE_PITCH * corners.len() as i32 - 80, 110);
    planner.place_after(from, room, &corners);
    target
}

/// Adds two commands whose results `state` handles, and an event composed of those. Returns that event's handler.
fn wait_for_both(saga: &Saga, planner: &mut Planner<'_>, state: &str) -> Key {
    let [first, second, both] = ["FirstDone", "SecondDone", "BothDone"].map(|stem| free_name(saga, stem));
    let add_handler = |planner: &mut Planner<'_>, event: &str| {
        let handler = Handler::new(state, event, [ActivityKind::Nothing(String::new())]);
        let key = handler.key;
        planner.push(Edit::Add(Statement::When(handler)));
        key
    };
    for event in [&first, &second] {
        planner.push(Edit::AddEvent { key: Key::fresh(), name: event.clone() });
        let handler = add_handler(planner, event);
        planner.plan.unnamed.push(handler);
    }
    // As answers to commands, the events cannot arrive before the state. A new command goes first in its list.
    for event in [&second, &first] {
        planner.push(Edit::AddCommand { event: event.clone(), state: state.to_owned() });
    }
    let (status, parts) = (free_name(saga, &format!("{both}Status")), vec![first, second]);
    let composite = Composite { name: both.clone(), parts, status, raise_once: true, ..Composite::default() };
    planner.push(Edit::Add(Statement::Composite(composite)));
    add_handler(planner, &both)
}
