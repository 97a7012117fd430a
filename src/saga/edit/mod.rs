//! Every change to a saga, as a value. Gestures, the table, the inspector and quick fixes all send these.

mod add;
mod cell;
mod remove;
mod rename;

pub use add::{NewStep, free_name};
pub use cell::Cell;

use super::activity::each_list;
use super::*;
use crate::base::key::Key;
use crate::base::message::{Message, ToMessage, message};
use crate::base::{annotation, change};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// An empty name gets a default.
    AddState { key: Key, name: String },
    /// With a message of its own, correlated like the others.
    AddEvent { key: Key, name: String },
    /// A message that has the name already is left as it is.
    AddMessage { key: Key, name: String, kind: Purpose },
    /// A timer, with its message and its token.
    AddSchedule { key: Key },
    /// A request, with its message and a response.
    AddRequest { key: Key },
    /// An event as it stands, without a message.
    Declare(Event),
    /// At the place in the order where it behaves as people expect.
    Add(Statement),
    /// A handler on a card, for a new event.
    AddHandler { key: Key, node: Key },
    /// A command, its result event and the next state.
    AddStep(NewStep),
    /// A command that is published on the way into the state, and that the event answers.
    AddCommand { event: String, state: String },
    /// A timer that runs while the state waits, and a handler that gives up.
    AddTimeout { state: String },
    /// Points a transition at a card or at nothing, or gives a handler or a hook a transition.
    Connect { from: Key, to: Option<Key> },
    /// Changes a name and every reference to it. On a handler it changes the event.
    Rename { key: Key, name: String },
    /// Enums and fields have no keys, so they go by their old names.
    RenameEnum { from: String, to: String },
    /// Also where the message is sent, and in the code that receives it.
    RenameMessageField { message: String, from: String, to: String },
    /// Of the instance's data.
    RenameField { from: String, to: String },
    /// Changes what one state does with one event, and nothing else.
    SetCell { state: String, event: String, cell: Cell },
    /// Replaces the state with the same key.
    SetState(State),
    /// Replaces the event with the same key.
    SetEvent(Event),
    /// Replaces the message with the same key.
    SetMessage(MessageType),
    /// Replaces the statement with the same key.
    SetStatement(Statement),
    /// Replaces the activity with the same key, wherever it is.
    SetActivity(Activity),
    /// Takes over all but its states, messages, events, behaviour and positions.
    SetSettings(Box<Saga>),
    /// Moves a statement in the order.
    Reorder { key: Key, later: bool },
    /// Also deletes whatever would be left pointing at these parts.
    Delete(Vec<Key>),
    /// Changes nothing that MassTransit reads.
    Annotate(annotation::Edit),
    /// Several edits that stand or fall together.
    All(Vec<Edit>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditError {
    Gone,
    /// What has the name already, such as "a state", and the name.
    NameTaken(Message, String),
    BadName,
    NotATarget,
    InCode,
    OwnParent,
}

impl ToMessage for EditError {
    fn to_message(&self) -> Message {
        match self {
            EditError::Gone => message!("saga-edit-gone"),
            EditError::NameTaken(what, name) => message!("saga-edit-name-taken", what = what, name = name),
            EditError::BadName => message!("saga-edit-bad-name"),
            EditError::NotATarget => message!("saga-edit-not-a-target"),
            EditError::InCode => message!("saga-edit-in-code"),
            EditError::OwnParent => message!("saga-edit-own-parent"),
        }
    }
}

impl change::Edit for Edit {
    fn all(edits: Vec<Edit>) -> Edit {
        Edit::All(edits)
    }
}

impl Edit {
    pub fn applied_to(&self, saga: &Saga) -> Result<Saga, EditError> {
        let mut edited = saga.clone();
        self.clone().apply(&mut edited)?;
        // A copy of the index can renew the table, which the edit may have outdated.
        edited.index = edited.index.clone();
        Ok(edited)
    }

    fn apply(self, saga: &mut Saga) -> Result<(), EditError> {
        fn replace<T>(items: &mut [T], new: T, key: fn(&T) -> Key) -> Result<(), EditError> {
            items.iter_mut().find(|old| key(old) == key(&new)).map(|old| *old = new).ok_or(EditError::Gone)
        }
        match self {
            Edit::AddState { key, name } => _ = add::state(saga, key, &name)?,
            Edit::AddEvent { key, name } => _ = add::event(saga, key, &name)?,
            Edit::AddMessage { key, name, kind } => _ = add::message(saga, key, &name, kind),
            Edit::AddSchedule { key } => _ = add::schedule(saga, key, "Timeout"),
            Edit::AddRequest { key } => add::request(saga, key),
            Edit::Declare(event) => saga.events.push(event),
            Edit::Add(statement) => add::statement(saga, statement),
            Edit::AddHandler { key, node } => add::handler(saga, key, node)?,
            Edit::AddStep(step) => add::step(saga, &step)?,
            Edit::AddCommand { event, state } => add::command(saga, &add::command_for(&event), &event, &state),
            Edit::AddTimeout { state } => add::timeout(saga, &state)?,
            Edit::Connect { from, to } => connect(saga, from, to)?,
            Edit::Rename { key, name } => rename::rename(saga, key, name.trim())?,
            Edit::RenameMessageField { message, from, to } => rename::message_field(saga, &message, &from, to.trim())?,
            Edit::RenameEnum { from, to } => rename::enumeration(saga, &from, to.trim())?,
            Edit::RenameField { from, to } => rename::field(saga, &from, to.trim())?,
            Edit::SetCell { state, event, cell } => cell::set(saga, &state, &event, cell),
            Edit::SetState(state) => {
                let name = state.name.clone();
                replace(&mut saga.states, state, |it| it.key)?;
                if saga.ancestors(&name).contains(&name.as_str()) {
                    return Err(EditError::OwnParent);
                }
            }
            Edit::SetEvent(event) => replace(&mut saga.events, event, |it| it.key)?,
            Edit::SetMessage(message) => replace(&mut saga.messages, message, |it| it.key)?,
            Edit::SetStatement(statement) => replace(&mut saga.behaviour, statement, Statement::key)?,
            Edit::SetActivity(new) => saga.each_activity(|old| {
                if old.key == new.key {
                    old.does = new.does.clone()
                }
            }),
            Edit::SetSettings(settings) => {
                let Saga { states, messages, events, behaviour, positions, .. } = std::mem::take(saga);
                *saga = Saga { states, messages, events, behaviour, positions, ..*settings };
            }
            Edit::Reorder { key, later } => {
                let at = saga.behaviour.iter().position(|it| it.key() == key).ok_or(EditError::Gone)?;
                let to = if later { (at + 1).min(saga.behaviour.len() - 1) } else { at.saturating_sub(1) };
                saga.behaviour.swap(at, to);
            }
            Edit::Delete(keys) => keys.into_iter().for_each(|key| remove::remove(saga, key)),
            Edit::Annotate(edit) => saga.apply_annotation(edit),
            Edit::All(edits) => edits.into_iter().try_for_each(|edit| edit.apply(saga))?,
        }
        Ok(())
    }
}

fn connect(saga: &mut Saga, from: Key, to: Option<Key>) -> Result<(), EditError> {
    let state_name = |key| saga.state_name(key).filter(|name| name != ANY).ok_or(EditError::NotATarget);
    let target = to.map(state_name).transpose()?;
    let is_in_code = |(_, activity): (_, &Activity)| match &activity.does {
        ActivityKind::Code(code) => activity::flattened(&code.effects).any(|inner| inner.key == from),
        _ => false,
    };
    if saga.activities().any(is_in_code) {
        return Err(EditError::InCode);
    }
    let activities = saga.behaviour.iter_mut().find(|it| it.key() == from).and_then(Statement::activities_mut);
    match (target.as_deref().map(ActivityKind::go_to), activities) {
        (None, _) => remove::remove(saga, from),
        (Some(does), None) => Edit::SetActivity(Activity { key: from, does }).apply(saga)?,
        (Some(does), Some(activities)) => {
            activities.retain(|activity| activity.does != ActivityKind::Nothing(String::new()));
            activities.push(does.into());
        }
    }
    Ok(())
}

impl Saga {
    pub fn correlations_mut(&mut self) -> impl Iterator<Item = &mut Correlation> {
        let of_timers = self.behaviour.iter_mut().filter_map(|statement| match statement {
            Statement::Schedule(timer) => Some(&mut timer.correlation),
            _ => None,
        });
        self.events.iter_mut().map(|event| &mut event.correlation).chain(of_timers)
    }

    /// The lists of states in the settings.
    fn state_lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<String>> {
        let ends = if let Completion::InStates(names) = &mut self.completion { Some(names) } else { None };
        let numbered = if let Storage::Number(names) = &mut self.instance.storage { Some(names) } else { None };
        ends.into_iter().chain(numbered)
    }

    /// Every list of activities, at any depth.
    fn each_list(&mut self, mut change: impl FnMut(&mut Vec<Activity>)) {
        for activities in self.behaviour.iter_mut().filter_map(Statement::activities_mut) {
            each_list(activities, &mut change);
        }
        for Correlation { on_missing, settings, .. } in self.correlations_mut() {
            if let Missing::Execute(activities) | Missing::Code(Code { effects: activities, .. }) = on_missing {
                each_list(activities, &mut change);
            }
            for code in settings {
                each_list(&mut code.effects, &mut change);
            }
        }
    }

    pub fn each_activity(&mut self, mut change: impl FnMut(&mut Activity)) {
        self.each_list(|list| list.iter_mut().for_each(&mut change));
    }
}
