//! Changing a name, and every reference to it.

use std::collections::BTreeMap;

use super::*;
use crate::script::csharp::{is_identifier, quote, replace_word, replace_word_where};

pub fn checked(name: &str) -> Result<&str, EditError> {
    Some(name).filter(|name| !name.is_empty() && *name != ANY && !name.contains('.')).ok_or(EditError::BadName)
}

/// `to`, if it is a valid name that is not taken.
fn available(what: Message, to: &str, is_taken: bool) -> Result<&str, EditError> {
    if is_taken { Err(EditError::NameTaken(what, to.to_owned())) } else { checked(to) }
}

pub fn rename(saga: &mut Saga, key: Key, name: &str) -> Result<(), EditError> {
    match saga.part(key).ok_or(EditError::Gone)? {
        Part::State(state) if state.name != name => {
            let is_taken = saga.all_states().iter().any(|(_, known)| known == name);
            saga.rename_state(&state.name.clone(), available(message!("name-kind-state"), name, is_taken)?);
        }
        Part::Message(message) if message.name != name => {
            let is_taken = saga.message(name).is_some();
            saga.rename_message(&message.name.clone(), available(message!("name-kind-message"), name, is_taken)?);
        }
        Part::Statement(statement) if let Some((event, ..)) = statement.binding().filter(|(old, ..)| *old != name) => {
            rebind(saga, key, &String::from(event), name)?;
        }
        Part::Event(Event { name: old, .. })
        | Part::Statement(
            Statement::Composite(Composite { name: old, .. })
            | Statement::Schedule(Schedule { name: old, .. })
            | Statement::Request(Request { name: old, .. }),
        ) if old != name => {
            let is_taken = saga.triggers().iter().any(|it| it.key != key && it.name.split('.').next() == Some(name));
            let (old, name) = (old.clone(), available(message!("name-kind-event"), name, is_taken)?);
            // A message or a command that is named after the event is renamed with it.
            let has_own_message = saga.events.iter().any(|it| it.key == key && it.message.as_ref() == Some(&old));
            if has_own_message && saga.message(name).is_none() {
                saga.rename_message(&old, name);
            }
            if saga.message(&add::command_for(&old)).is_some() && saga.message(&add::command_for(name)).is_none() {
                saga.rename_message(&add::command_for(&old), &add::command_for(name));
            }
            saga.rename_event(&old, name);
        }
        _ => {}
    }
    Ok(())
}

/// Typing another event's name on a handler chooses that event, and typing a new name renames its own.
fn rebind(saga: &mut Saga, handler: Key, old: &str, name: &str) -> Result<(), EditError> {
    let own = saga.events.iter().find(|event| event.name == old).map(|event| event.key);
    if let Some(own) = own.filter(|_| saga.triggers().iter().all(|it| it.name != name)) {
        return rename(saga, own, name);
    }
    let name = add::event(saga, Key::fresh(), name)?;
    for (event, ..) in saga.behaviour.iter_mut().filter(|it| it.key() == handler).filter_map(Statement::binding_mut) {
        event.clone_from(&name);
    }
    let is_left_over = old.starts_with("NewEvent")
        && saga.behaviour.iter().filter_map(Statement::binding).all(|(event, ..)| event != old);
    if let Some(message) = saga.message(old).filter(|_| is_left_over) {
        remove::remove(saga, message.key);
    }
    Ok(())
}

pub fn field(saga: &mut Saga, from: &str, to: &str) -> Result<(), EditError> {
    let is_taken = from != to && saga.data().iter().any(|field| field.name == to);
    available(message!("name-kind-field"), to, is_taken).map(|to| saga.rename_field(from, to))
}

pub fn enumeration(saga: &mut Saga, from: &str, to: &str) -> Result<(), EditError> {
    let is_taken = from != to && saga.enums.iter().any(|it| it.name == to);
    available(message!("name-kind-enum"), to, is_taken).map(|to| saga.rename_enum(from, to))
}

pub fn message_field(saga: &mut Saga, message: &str, from: &str, to: &str) -> Result<(), EditError> {
    let fields = &saga.message(message).ok_or(EditError::Gone)?.fields;
    let is_taken = from != to && fields.iter().any(|field| field.name == to);
    available(message!("name-kind-field"), to, is_taken).map(|to| saga.rename_message_field(message, from, to))
}

fn rename_member(code: &mut String, roots: [&str; 2], from: &str, to: &str) {
    for root in roots {
        *code = replace_word(code, &format!("{root}.{from}"), &format!("{root}.{to}"));
    }
}

/// Where code passes a state, an event, a timer or a request, or reads a part of it. A type of that name stays.
fn rename_property(code: &mut String, from: &str, to: &str) {
    const PARTS: [&str; 9] =
        [")", ",", ".Name", ".Received", ".AnyReceived", ".Pending", ".Completed", ".Faulted", ".TimeoutExpired"];
    let is_property = |before: &str, after: &str| {
        let before = before.trim_end();
        let is_value =
            before.is_empty() || before.ends_with(['(', ',', '=', '>', '&', '|']) || before.ends_with("this.");
        let is_in_text = before.matches('"').count() % 2 == 1;
        is_value && !before.ends_with("typeof(") && !is_in_text && PARTS.iter().any(|part| after.starts_with(part))
    };
    // A name in lower case is a parameter, such as `saga`.
    if !from.starts_with(char::is_lowercase) {
        *code = replace_word_where(code, from, to, is_property);
    }
}

fn swap(name: &mut String, from: &str, to: &str) {
    if name == from {
        to.clone_into(name);
    }
}

fn rename_key<T>(map: &mut BTreeMap<String, T>, from: &str, to: &str) {
    if let Some(value) = map.remove(from) {
        map.insert(to.to_owned(), value);
    }
}

impl Saga {
    pub fn rename_state(&mut self, from: &str, to: &str) {
        let mut swap = |name: &mut String| swap(name, from, to);
        self.states.iter_mut().flat_map(|it| [&mut it.name].into_iter().chain(&mut it.parent)).for_each(&mut swap);
        for statement in &mut self.behaviour {
            if let Statement::Hook(hook) = statement {
                swap(&mut hook.state);
            } else if let Some((_, during, except)) = statement.binding_mut() {
                during.iter_mut().chain(except).for_each(&mut swap);
            }
        }
        self.each_activity(|activity| {
            if let ActivityKind::Transition(state) = &mut activity.does {
                swap(state)
            }
        });
        self.state_lists_mut().flatten().for_each(&mut swap);
        self.bends.iter_mut().flat_map(|wire| [&mut wire.from, &mut wire.to]).for_each(&mut swap);
        rename_key(&mut self.positions, from, to);
        rename_key(&mut self.off, &format!("state:{from}"), &format!("state:{to}"));
        let state_field = self.state_field().to_owned();
        let spelt = if is_identifier(to) { format!("nameof({to})") } else { quote(to) };
        self.each_code(|code| {
            *code = code.replace(&format!("nameof({from})"), &spelt);
            rename_property(code, from, to);
            if code.contains(&state_field) {
                *code = code.replace(&quote(from), &quote(to));
            }
        });
    }

    /// An event, a composite event, a timer or a request.
    pub fn rename_event(&mut self, from: &str, to: &str) {
        self.rename_state(&format!("{from}.Pending"), &format!("{to}.Pending"));
        let swap_head = |name: &mut String| {
            if let Some(rest) = name.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('.')) {
                *name = format!("{to}{rest}");
            }
        };
        self.events.iter_mut().for_each(|event| swap_head(&mut event.name));
        for statement in &mut self.behaviour {
            match statement {
                Statement::Composite(it) => it.parts.iter_mut().chain([&mut it.name]).for_each(swap_head),
                Statement::Schedule(Schedule { name, .. })
                | Statement::Request(Request { name, .. })
                | Statement::When(Handler { event: name, .. })
                | Statement::Ignore(Ignore { event: name, .. }) => swap_head(name),
                Statement::Hook(_) | Statement::Code(_) => {}
            }
        }
        self.each_activity(|activity| {
            if let ActivityKind::Unschedule(name)
            | ActivityKind::Schedule(Outgoing { to: Some(name), .. })
            | ActivityKind::Request(Outgoing { to: Some(name), .. }) = &mut activity.does
            {
                swap(name, from, to);
            }
        });
        rename_key(&mut self.off, &format!("event:{from}"), &format!("event:{to}"));
        self.each_code(|code| rename_property(code, from, to));
    }

    pub fn rename_message(&mut self, from: &str, to: &str) {
        let is_built_in = self.sort(&Field::new("", from)) != types::Sort::Other;
        let mut swap = |name: &mut String| {
            swap(name, from, to);
            swap(name, &format!("Fault<{from}>"), &format!("Fault<{to}>"));
        };
        for message in &mut self.messages {
            if message.name == from {
                message.members.iter_mut().for_each(|member| *member = replace_word(member, from, to));
            }
            let kinds = message.fields.iter_mut().map(|field| &mut field.kind).filter(|_| !is_built_in);
            let related = message.bases.iter_mut().chain(&mut message.answered_by);
            related.chain([&mut message.name]).chain(kinds).for_each(&mut swap);
        }
        self.events.iter_mut().filter_map(|event| event.message.as_mut()).for_each(&mut swap);
        for statement in &mut self.behaviour {
            match statement {
                Statement::Schedule(it) => swap(&mut it.message),
                Statement::Request(it) => it.responses.iter_mut().chain([&mut it.message]).for_each(&mut swap),
                _ => {}
            }
        }
        self.each_activity(|activity| {
            if let Some(outgoing) = activity.does.outgoing_mut() {
                swap(&mut outgoing.message);
            }
        });
        self.each_code(|code| {
            *code = replace_word(code, &format!("new {from}"), &format!("new {to}"))
                .replace(&format!("<{from}>"), &format!("<{to}>"))
        });
    }

    pub fn rename_enum(&mut self, from: &str, to: &str) {
        self.enums.iter_mut().for_each(|it| swap(&mut it.name, from, to));
        let is_qualifier = |before: &str, after: &str| !before.ends_with('.') && after.starts_with('.');
        let mut in_code = |code: &mut String| *code = replace_word_where(code, from, to, is_qualifier);
        for field in self.messages.iter_mut().flat_map(|it| &mut it.fields).chain(&mut self.instance.data) {
            field.kind = replace_word(&field.kind, from, to);
            field.initial.iter_mut().chain(&mut field.computed).for_each(&mut in_code);
        }
        self.each_code(in_code);
    }

    pub fn rename_field(&mut self, from: &str, to: &str) {
        self.instance.data.iter_mut().for_each(|field| swap(&mut field.name, from, to));
        for statement in &mut self.behaviour {
            if let Statement::Composite(Composite { status: name, .. })
            | Statement::Schedule(Schedule { token: name, .. })
            | Statement::Request(Request { id_field: Some(name), .. }) = statement
            {
                swap(name, from, to);
            }
        }
        self.each_activity(|activity| {
            if let ActivityKind::Assign { field, .. } = &mut activity.does {
                swap(field, from, to)
            }
        });
        self.each_code(|code| rename_member(code, ["saga", "Saga"], from, to));
    }

    pub fn rename_message_field(&mut self, message: &str, from: &str, to: &str) {
        if let Some(declared) = self.messages.iter_mut().find(|it| it.name == message) {
            declared.fields.iter_mut().for_each(|field| swap(&mut field.name, from, to));
        }

        let before = self.clone();
        let has_field = |name: &str| before.lineage(name).contains(&message);
        self.each_activity(|activity| {
            let is_sent = before.sent_by(&activity.does).is_some_and(has_field);
            if let Some(outgoing) = activity.does.outgoing_mut().filter(|_| is_sent) {
                rename_key(&mut outgoing.values, from, to);
            }
        });

        // Other messages may have a field of that name, so only the code that receives this one follows.
        let triggers = before.triggers();
        let has_message =
            |event: &str| triggers.iter().any(|it| it.name == event && it.message.as_deref().is_some_and(has_field));
        let is_receiver = |statement: &Statement| match statement {
            Statement::Schedule(timer) => has_field(&timer.message),
            _ => statement.binding().is_some_and(|(event, ..)| has_message(event)),
        };
        let mut renamed = self.clone();
        renamed.each_code(|code| rename_member(code, ["message", "Message"], from, to));
        for (statement, new) in self.behaviour.iter_mut().zip(renamed.behaviour).filter(|(it, _)| is_receiver(it)) {
            *statement = new;
        }
        for (event, new) in self.events.iter_mut().zip(renamed.events).filter(|(it, _)| has_message(&it.name)) {
            *event = new;
        }
    }

    /// Every expression and piece of C# in the behaviour.
    pub fn each_code(&mut self, mut change: impl FnMut(&mut String)) {
        self.each_activity(|activity| match &mut activity.does {
            ActivityKind::Assign { value: code, .. }
            | ActivityKind::If { condition: code, .. }
            | ActivityKind::Throw { text: Some(code), .. }
            | ActivityKind::Code(Code { code, .. }) => change(code),
            ActivityKind::Send(it) => it.to.iter_mut().chain(it.values.values_mut()).for_each(&mut change),
            does => does.outgoing_mut().into_iter().flat_map(|it| it.values.values_mut()).for_each(&mut change),
        });
        for statement in &mut self.behaviour {
            match statement {
                Statement::When(Handler { filter: Some(filter), .. })
                | Statement::Ignore(Ignore { filter: Some(filter), .. }) => change(filter),
                Statement::Schedule(Schedule { settings, .. }) | Statement::Request(Request { settings, .. }) => {
                    settings.iter_mut().for_each(&mut change)
                }
                Statement::Code(setup) => change(&mut setup.code),
                _ => {}
            }
        }
        for Correlation { by_id, by_query, select_id, on_missing, settings, .. } in self.correlations_mut() {
            let policy = if let Missing::Code(code) = on_missing { Some(&mut code.code) } else { None };
            let settings = settings.iter_mut().map(|it| &mut it.code);
            [by_id, by_query, select_id].into_iter().flatten().chain(policy).chain(settings).for_each(&mut change);
        }
        [&mut self.unhandled.ignored_if, &mut self.unhandled.code].into_iter().flatten().for_each(&mut change);
        match &mut self.completion {
            Completion::When(when) => change(when),
            Completion::Code { code, when } => [code, when].into_iter().for_each(&mut change),
            _ => {}
        }
        self.carried.members.iter_mut().for_each(change);
    }
}
