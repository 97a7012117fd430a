//! A recall: the instance remembers who sent the message that led to a state, and only that sender may undo it.

use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::notation::gestures::Planner;
use crate::saga::activity::flattened;
use crate::saga::{ActivityKind, Edit, Field, Handler, Hook, MessageType, Moment, Purpose, Saga, Statement, free_name};

/// The field of a message that says who sent it.
const ACTOR: &str = "Actor";

pub fn add(saga: &Saga, planner: &mut Planner<'_>, state: Key, sender: Key) -> Result<(), Message> {
    let (state, sender) = saga.state_name(state).zip(saga.state_name(sender)).ok_or_else(|| message!("edit-gone"))?;
    let stem: String = state.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let (field, event) = (free_name(saga, &format!("{stem}Sender")), free_name(saga, &format!("{stem}Recalled")));
    let assign = |value: &str| ActivityKind::Assign { field: field.clone(), op: None, value: value.to_owned() };
    let leads_there = |handler: &&Handler| {
        handler.during.contains(&sender) && flattened(&handler.activities).any(|it| it.does.target() == Some(&state))
    };
    for handler in saga.handlers().filter(leads_there) {
        ensure_actor(saga, planner, &handler.event)?;
        let mut handler = handler.clone();
        handler.activities.insert(0, assign(&format!("message.{ACTOR}")).into());
        planner.push(Edit::SetStatement(Statement::When(handler)));
    }
    let mut settings = saga.clone();
    settings.instance.data.push(Field::new(&field, "string?"));
    planner.push(Edit::SetSettings(Box::new(settings)));

    let (key, fields) = (Key::fresh(), vec![Field::new(&saga.id_field(), "Guid"), Field::new(ACTOR, "string")]);
    planner.push(Edit::AddMessage { key, name: event.clone(), kind: Purpose::Event });
    planner.push(Edit::SetMessage(MessageType { key, name: event.clone(), fields, ..MessageType::default() }));
    planner.push(Edit::AddEvent { key: Key::fresh(), name: event.clone() });
    let filter = Some(format!("message.{ACTOR} == saga.{field}"));
    let handler = Handler { filter, ..Handler::new(&state, &event, [ActivityKind::go_to(&sender)]) };
    planner.push(Edit::Add(Statement::When(handler)));
    // The right lapses when the state is left, so it does not come back with a later send-back.
    let activities = vec![assign("null").into()];
    planner.push(Edit::Add(Statement::Hook(Hook { key: Key::fresh(), on: Moment::Leave, state, activities })));
    Ok(())
}

/// Gives the event's message an [`ACTOR`] field. Fails if it has no message, or one that the application defines.
fn ensure_actor(saga: &Saga, planner: &mut Planner<'_>, event: &str) -> Result<(), Message> {
    let declared = saga.events.iter().find(|it| it.name == event);
    match declared.and_then(|event| saga.message(event.message.as_ref()?)) {
        Some(message) if message.fields.iter().any(|field| field.name == ACTOR) => Ok(()),
        Some(message) if message.existing.is_none() => {
            let mut message = message.clone();
            message.fields.push(Field::new(ACTOR, "string"));
            planner.push(Edit::SetMessage(message));
            Ok(())
        }
        _ => Err(message!("recall-needs-actor")),
    }
}
