//! Deleting a part, with whatever would be left pointing at it.

use super::*;

pub fn remove(saga: &mut Saga, key: Key) {
    let events: Vec<String> = saga.triggers().into_iter().filter(|it| it.key == key).map(|it| it.name).collect();
    let state = saga.state_name(key);
    let timer = saga.schedules().find(|it| it.key == key).map(|it| it.name.clone());
    let declared = timer.or_else(|| saga.requests().find(|it| it.key == key).map(|it| it.name.clone()));
    let message = saga.messages.iter().find(|it| it.key == key).map(|it| it.name.clone());
    let bound_before: Vec<Key> = saga.handlers().filter(|it| !it.activities.is_empty()).map(|it| it.key).collect();
    let needs_message = |it: &Trigger<'_>| {
        let asked = if let Source::Faulted(request) = it.source { Some(&request.message) } else { it.message.as_ref() };
        asked.is_some_and(|name| Some(types::faulted(name).unwrap_or(name)) == message.as_deref())
    };
    let dependent_events: Vec<Key> = saga.triggers().iter().filter(|it| needs_message(it)).map(|it| it.key).collect();
    for event in dependent_events {
        remove(saga, event);
    }

    saga.states.retain(|it| it.key != key);
    saga.events.retain(|it| it.key != key);
    saga.messages.retain(|it| it.key != key);
    let is_state = |name: &String| Some(name) == state.as_ref();
    saga.behaviour.retain_mut(|statement| {
        if let Some((event, during, except)) = statement.binding_mut() {
            during.retain(|name| !is_state(name));
            except.retain(|name| !is_state(name));
            if during.is_empty() || events.contains(event) {
                return false;
            }
        } else if let Statement::Composite(composite) = statement {
            composite.parts.retain(|part| !events.contains(part));
        }
        statement.key() != key && !matches!(statement, Statement::Hook(hook) if is_state(&hook.state))
    });
    let is_dangling = |does: &ActivityKind| match does {
        ActivityKind::Unschedule(name)
        | ActivityKind::Schedule(Outgoing { to: Some(name), .. })
        | ActivityKind::Request(Outgoing { to: Some(name), .. }) => Some(name) == declared.as_ref(),
        _ if let Some(target) = does.target() => Some(target) == state.as_deref(),
        _ => does.outgoing().is_some_and(|it| Some(&it.message) == message.as_ref()),
    };
    saga.each_list(|list| list.retain(|activity| activity.key != key && !is_dangling(&activity.does)));
    for statement in &mut saga.behaviour {
        // A handler with no activities would bind nothing, and its event would begin to fault.
        if let Statement::When(handler) = statement
            && handler.activities.is_empty()
            && bound_before.contains(&handler.key)
        {
            handler.activities.push(ActivityKind::Nothing(String::new()).into());
        }
    }

    for state in &mut saga.states {
        state.parent.take_if(|parent| is_state(parent));
    }
    saga.positions.retain(|name, _| !is_state(name));
    saga.notes.retain(|note| note.key != key);
    saga.bends.retain(|wire| !is_state(&wire.from) && !is_state(&wire.to));
    saga.state_lists_mut().for_each(|names| names.retain(|name| !is_state(name)));
    for MessageType { bases, answered_by, .. } in &mut saga.messages {
        bases.retain(|name| Some(name) != message.as_ref());
        answered_by.retain(|name| Some(name) != message.as_ref());
    }
}
