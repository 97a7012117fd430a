//! New parts, with free names and the values that most users want.

use super::rename::checked;
use super::*;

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
    let mut names: Vec<String> = saga.all_states().into_iter().map(|(_, name)| name).collect();
    names.extend(saga.triggers().into_iter().map(|it| it.name));
    names.extend(saga.messages.iter().map(|it| it.name.clone()).chain(saga.data().into_iter().map(|it| it.name)));
    let mut candidates = [stem.to_owned()].into_iter().chain((2..).map(|count| format!("{stem}{count}")));
    candidates.find(|name| names.iter().all(|known| known.split('.').next() != Some(name))).unwrap_or_default()
}

pub fn state(saga: &mut Saga, key: Key, name: &str) -> Result<String, EditError> {
    let name = if name.is_empty() { free_name(saga, "NewState") } else { checked(name)?.to_owned() };
    if saga.all_states().iter().any(|(_, known)| *known == name) {
        return Err(EditError::NameTaken(message!("name-kind-state"), name));
    }
    saga.states.push(State { key, name: name.clone(), ..State::default() });
    Ok(name)
}

/// A message that has the name already is used as it is.
pub fn message(saga: &mut Saga, key: Key, name: &str, kind: Purpose) -> String {
    let stem = if kind == Purpose::Command { "NewCommand" } else { "NewMessage" };
    let name = if name.is_empty() { free_name(saga, stem) } else { name.to_owned() };
    if saga.message(&name).is_none() {
        let fields = vec![Field::new(&saga.id_field(), "Guid")];
        saga.messages.push(MessageType { key, name: name.clone(), kind, fields, ..MessageType::default() });
    }
    name
}

fn correlation(saga: &Saga, message: &str) -> Correlation {
    let by_id = saga.conventional_id(message).is_none().then(|| format!("message.{}", saga.id_field()));
    Correlation { by_id, ..Correlation::default() }
}

/// An event that has the name already is used as it is.
pub fn event(saga: &mut Saga, key: Key, name: &str) -> Result<String, EditError> {
    let name = if name.is_empty() { free_name(saga, "NewEvent") } else { name.to_owned() };
    if saga.triggers().iter().all(|trigger| trigger.name != name) {
        message(saga, Key::fresh(), checked(&name)?, Purpose::Event);
        let correlation = correlation(saga, &name);
        saga.events.push(Event { key, name: name.clone(), message: Some(name.clone()), correlation });
    }
    Ok(name)
}

pub fn schedule(saga: &mut Saga, key: Key, stem: &str) -> String {
    let name = free_name(saga, stem);
    let message = message(saga, Key::fresh(), &format!("{name}Expired"), Purpose::Event);
    let (token, delay) = (format!("{name}Token"), Some("TimeSpan.FromMinutes(30)".into()));
    let correlation = correlation(saga, &message);
    let timer = Schedule { key, name: name.clone(), message, token, delay, correlation, settings: Vec::new() };
    statement(saga, Statement::Schedule(timer));
    name
}

pub fn request(saga: &mut Saga, key: Key) {
    let name = free_name(saga, "Lookup");
    let sent = message(saga, Key::fresh(), &format!("{name}Request"), Purpose::Command);
    let responses = vec![message(saga, Key::fresh(), &format!("{name}Response"), Purpose::Event)];
    let id_field = Some(format!("{name}RequestId"));
    let request = Request { key, name, message: sent, responses, id_field, ..Request::default() };
    statement(saga, Statement::Request(request));
}

/// Requests come first, so that `DuringAny` reaches their pending states, and composite events last, so that they are
/// raised after their parts have been handled. A handler for any state goes after those for single states.
pub fn statement(saga: &mut Saga, new: Statement) {
    use Statement::{Code, Composite, Request, Schedule};
    let is_trailing = |it: &Statement| matches!(it, Composite(_)) || (it.is_for_any_state() && !new.is_for_any_state());
    let mut old = saga.behaviour.iter();
    let place = match &new {
        Request(_) => old.take_while(|it| matches!(it, Code(_))).count(),
        Schedule(_) => old.take_while(|it| matches!(it, Code(_) | Request(_) | Schedule(_))).count(),
        Composite(_) => old.len(),
        _ => old.rposition(|it| !is_trailing(it)).map_or(0, |last| last + 1),
    };
    saga.behaviour.insert(place, new);
}

pub fn handler(saga: &mut Saga, key: Key, node: Key) -> Result<(), EditError> {
    let (state, event) = (saga.state_name(node).ok_or(EditError::Gone)?, event(saga, Key::fresh(), "")?);
    let handler = Handler::new(&state, &event, [ActivityKind::Nothing(String::new())]);
    statement(saga, Statement::When(Handler { key, ..handler }));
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
    for activities in saga.behaviour.iter_mut().filter_map(Statement::activities_mut) {
        each_list(activities, &mut add);
    }
    is_entered
}

fn hook(saga: &mut Saga, on: Moment, state: &str, does: ActivityKind) {
    let hook = Hook { key: Key::fresh(), on, state: state.to_owned(), activities: vec![does.into()] };
    statement(saga, Statement::Hook(hook));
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
        if let Some(answer) = answer.as_ref().filter(|answer| !message.answered_by.contains(answer)) {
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
    let handlers = saga.handlers().filter(|it| it.during.iter().any(|state| state == waiting));
    let awaited: Vec<String> = handlers.map(|it| it.event.clone()).collect();
    for event in &awaited {
        cell::set(saga, TIMED_OUT, event, Cell::Logged);
    }
    hook(saga, Moment::Enter, waiting, ActivityKind::Schedule(Outgoing::to(&timer)));
    hook(saga, Moment::Leave, waiting, ActivityKind::Unschedule(timer.clone()));
    let give_up = Handler::new(waiting, &format!("{timer}.Received"), [ActivityKind::go_to(TIMED_OUT)]);
    statement(saga, Statement::When(give_up));
    Ok(())
}
