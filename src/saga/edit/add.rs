//! New parts, with free names and the values that most users want.

use super::rename::checked;
use super::{Cell, EditError, NameKind, cell};
use crate::base::key::Key;
use crate::saga::activity::each_list;
use crate::saga::*;

/// A step as sagas are best built: a command goes out, and its result event moves the saga on.
#[derive(Clone, Debug, PartialEq)]
pub struct NewStep {
    /// The card that waits for the result.
    pub after: Key,
    /// Published on the way into that card's state. Empty if the event comes by itself.
    pub command: String,
    pub event: String,
    /// A state that exists already is reused.
    pub state: String,
    pub key: Key,
}

/// `stem`, or the first of `stem2`, `stem3` and so on that nothing in the saga is called.
pub fn free_name(saga: &Saga, stem: &str) -> String {
    let names =
        saga.all_states().into_iter().map(|(_, name)| name).chain(saga.triggers().into_iter().map(|it| it.name));
    let names: Vec<String> = names
        .chain(saga.messages.iter().map(|it| it.name.clone()))
        .chain(saga.data().into_iter().map(|it| it.name))
        .collect();
    let is_free = |name: &String| names.iter().all(|known| known.split('.').next() != Some(name));
    (1..)
        .map(|count| if count == 1 { stem.to_owned() } else { format!("{stem}{count}") })
        .find(is_free)
        .unwrap_or_default()
}

pub fn state(saga: &mut Saga, key: Key, name: &str) -> Result<String, EditError> {
    let name = if name.is_empty() { free_name(saga, "NewState") } else { checked(name)?.to_owned() };
    if saga.all_states().iter().any(|(_, known)| *known == name) {
        return Err(EditError::NameTaken(NameKind::State, name));
    }
    saga.states.push(State { key, name: name.clone(), ..State::default() });
    Ok(name)
}

/// A message that has the name already is used as it is.
pub fn message(saga: &mut Saga, key: Key, name: &str, kind: Purpose) -> String {
    let name = if name.is_empty() {
        free_name(saga, if kind == Purpose::Command { "NewCommand" } else { "NewMessage" })
    } else {
        name.to_owned()
    };
    if saga.message(&name).is_none() {
        let fields = vec![Field::new(&saga.id_field(), "Guid")];
        saga.messages.push(MessageType { key, name: name.clone(), kind, fields, ..MessageType::default() });
    }
    name
}

fn correlation(saga: &Saga, message: &str) -> Correlation {
    Correlation {
        by_id: saga.conventional_id(message).is_none().then(|| format!("message.{}", saga.id_field())),
        ..Correlation::default()
    }
}

/// An event that has the name already is used as it is.
pub fn event(saga: &mut Saga, key: Key, name: &str) -> Result<String, EditError> {
    let name = if name.is_empty() { free_name(saga, "NewEvent") } else { name.to_owned() };
    if saga.triggers().iter().all(|trigger| trigger.name != name) {
        message(saga, Key::fresh(), checked(&name)?, Purpose::Event);
        saga.events.push(Event {
            key,
            name: name.clone(),
            message: Some(name.clone()),
            correlation: correlation(saga, &name),
        });
    }
    Ok(name)
}

pub fn schedule(saga: &mut Saga, key: Key, stem: &str) -> String {
    let name = free_name(saga, stem);
    let message = message(saga, Key::fresh(), &format!("{name}Expired"), Purpose::Event);
    let (token, delay, correlation) =
        (format!("{name}Token"), Some("TimeSpan.FromMinutes(30)".into()), correlation(saga, &message));
    statement(
        saga,
        Statement::Schedule(Schedule {
            key,
            name: name.clone(),
            message,
            token,
            delay,
            correlation,
            settings: Vec::new(),
        }),
    );
    name
}

pub fn request(saga: &mut Saga, key: Key) {
    let name = free_name(saga, "Lookup");
    let request = Request {
        key,
        message: message(saga, Key::fresh(), &format!("{name}Request"), Purpose::Command),
        responses: vec![message(saga, Key::fresh(), &format!("{name}Response"), Purpose::Event)],
        id_field: Some(format!("{name}RequestId")),
        name,
        ..Request::default()
    };
    statement(saga, Statement::Request(request));
}

/// Requests come first, so that `DuringAny` reaches their pending states, and composite events last, so that they are
/// raised after their parts have been handled. A handler for any state goes after those for single states.
pub fn statement(saga: &mut Saga, new: Statement) {
    let place = match &new {
        Statement::Request(_) => saga.behaviour.iter().position(|it| !matches!(it, Statement::Code(_))),
        Statement::Schedule(_) => saga
            .behaviour
            .iter()
            .position(|it| !matches!(it, Statement::Code(_) | Statement::Request(_) | Statement::Schedule(_))),
        Statement::Composite(_) => None,
        _ => {
            let is_trailing = |it: &Statement| {
                matches!(it, Statement::Composite(_)) || (it.is_for_any_state() && !new.is_for_any_state())
            };
            Some(saga.behaviour.iter().rposition(|it| !is_trailing(it)).map_or(0, |last| last + 1))
        }
    };
    saga.behaviour.insert(place.unwrap_or(saga.behaviour.len()), new);
}

pub fn handler(saga: &mut Saga, key: Key, node: Key) -> Result<(), EditError> {
    let (state, event) = (saga.state_name(node).ok_or(EditError::Gone)?, event(saga, Key::fresh(), "")?);
    statement(
        saga,
        Statement::When(Handler { key, ..Handler::new(&state, &event, [ActivityKind::Nothing(String::new())]) }),
    );
    Ok(())
}

/// Adds `does` after each transition into `state`, and returns whether there is one.
fn add_after_transitions(saga: &mut Saga, state: &str, does: &ActivityKind) -> bool {
    let mut is_entered = false;
    let mut add = |list: &mut Vec<Activity>| {
        if let Some(at) = list.iter().position(|activity| activity.does.target() == Some(state)) {
            is_entered = true;
            if list.iter().all(|activity| activity.does != *does) {
                list.insert(at + 1, does.clone().into());
            }
        }
    };
    for statement in &mut saga.behaviour {
        if let Statement::When(Handler { activities, .. }) | Statement::Hook(Hook { activities, .. }) = statement {
            each_list(activities, &mut add);
        }
    }
    is_entered
}

fn hook(saga: &mut Saga, on: Moment, state: &str, does: ActivityKind) {
    statement(
        saga,
        Statement::Hook(Hook { key: Key::fresh(), on, state: state.to_owned(), activities: vec![does.into()] }),
    );
}

pub fn step(saga: &mut Saga, step: &NewStep) -> Result<(), EditError> {
    let from = saga.state_name(step.after).ok_or(EditError::Gone)?;
    let exists = saga.all_states().iter().any(|(_, name)| *name == step.state);
    let to = if exists { step.state.clone() } else { state(saga, step.key, &step.state)? };
    let command = (!step.command.is_empty() && ![INITIAL, ANY].contains(&from.as_str())).then_some(&step.command);
    if let Some(name) = command {
        message(saga, Key::fresh(), checked(name)?, Purpose::Command);
    }
    let event = event(saga, Key::fresh(), &step.event)?;
    if let Some(name) = command {
        self::command(saga, name, &event, &from);
    }
    statement(saga, Statement::When(Handler::new(&from, &event, [ActivityKind::go_to(&to)])));
    Ok(())
}

/// Publishes a command on the way into `state`, and makes the message of `event` its answer.
pub fn command(saga: &mut Saga, name: &str, event: &str, state: &str) {
    let name = message(saga, Key::fresh(), name, Purpose::Command);
    let answer = saga.events.iter().find(|it| it.name == event).and_then(|it| it.message.clone());
    for message in saga.messages.iter_mut().filter(|it| it.name == name) {
        if let Some(answer) = &answer
            && !message.answered_by.contains(answer)
        {
            message.answered_by.push(answer.clone());
        }
        message.guessed = false;
    }
    let publish = ActivityKind::Publish(Outgoing::of(&name));
    if !add_after_transitions(saga, state, &publish) {
        hook(saga, Moment::Enter, state, publish);
    }
}

/// The default name of the command that an event answers. Renaming the event renames it too.
pub fn command_for(event: &str) -> String {
    format!("Begin{event}")
}

pub fn timeout(saga: &mut Saga, waiting: &str) -> Result<(), EditError> {
    const TIMED_OUT: &str = "TimedOut";
    let timer = schedule(saga, Key::fresh(), &format!("{}Timeout", waiting.replace('.', "")));
    if saga.states.iter().all(|it| it.name != TIMED_OUT) {
        state(saga, Key::fresh(), TIMED_OUT)?;
    }
    let awaited: Vec<String> = saga
        .handlers()
        .filter(|it| it.during.iter().any(|state| state == waiting))
        .map(|it| it.event.clone())
        .collect();
    for event in &awaited {
        cell::set(saga, TIMED_OUT, event, Cell::Logged);
    }
    hook(saga, Moment::Enter, waiting, ActivityKind::Schedule(Outgoing::to(&timer)));
    hook(saga, Moment::Leave, waiting, ActivityKind::Unschedule(timer.clone()));
    statement(
        saga,
        Statement::When(Handler::new(waiting, &format!("{timer}.Received"), [ActivityKind::go_to(TIMED_OUT)])),
    );
    Ok(())
}
