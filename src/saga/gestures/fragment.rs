//! Taking some states out of a saga, and adding them to another.

use rustc_hash::FxHashSet;

use crate::base::annotation;
use crate::base::key::Key;
use crate::saga::{ANY, Composite, Edit, FINAL, INITIAL, Request, Saga, Schedule, Statement};

/// These states and notes, the states' handlers and hooks, and every declaration that those name.
pub fn extract(saga: &Saga, keys: &FxHashSet<Key>) -> Saga {
    let nodes = saga.states.iter().map(|state| state.key).chain(saga.notes.iter().map(|note| note.key));
    let delete_others = Edit::Delete(nodes.filter(|key| !keys.contains(key)).collect());
    let mut rest = delete_others.applied_to(saga).unwrap_or_else(|_| saga.clone());
    let is_kept = |name: &String| rest.states.iter().any(|state| state.name == *name);
    let (mut behaviour, mut declarations) = (Vec::new(), Vec::new());
    for mut statement in std::mem::take(&mut rest.behaviour) {
        if let Some((_, during, _)) = statement.binding_mut() {
            during.retain(is_kept);
        }
        let is_bound = statement.binding().is_some_and(|(_, during, _)| !during.is_empty());
        if is_bound || matches!(&statement, Statement::Hook(hook) if is_kept(&hook.state)) {
            behaviour.push(statement);
        } else if declared_name(&statement).is_some() {
            declarations.push(statement);
        }
    }
    rest.positions.retain(|name, _| is_kept(name));
    let Saga { states, positions, notes, bends, mut events, mut messages, mut enums, mut instance, .. } = rest;
    let mut fragment = Saga { states, behaviour, positions, notes, bends, ..Saga::named(&saga.name) };
    // Names also occur in expressions and code, so the whole text is searched, until it needs nothing more.
    loop {
        let text = serde_json::to_string(&fragment).unwrap_or_default();
        let words: FxHashSet<&str> = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let is_named = |name: &str| words.contains(name) || text.contains(&format!("\"{name}\""));
        let before = fragment.clone();
        fragment.events.extend(events.extract_if(.., |it| is_named(&it.name)));
        fragment.messages.extend(messages.extract_if(.., |it| is_named(&it.name)));
        fragment.enums.extend(enums.extract_if(.., |it| is_named(&it.name)));
        fragment.instance.data.extend(instance.data.extract_if(.., |it| is_named(&it.name)));
        fragment.behaviour.extend(declarations.extract_if(.., |it| declared_name(it).is_some_and(is_named)));
        if fragment == before {
            return fragment;
        }
    }
}

/// States get free names. A declaration that the saga has already is shared.
pub fn insert(saga: &Saga, mut fragment: Saga) -> Edit {
    rename_clashing_states(saga, &mut fragment);
    let Saga { states, messages, enums, events, behaviour, instance, notes, .. } = fragment;
    let (mut settings, data) = (saga.clone(), saga.data());
    settings.enums.extend(enums.into_iter().filter(|it| saga.enums.iter().all(|own| own.name != it.name)));
    settings.instance.data.extend(instance.data.into_iter().filter(|it| data.iter().all(|own| own.name != it.name)));
    let notes = annotation::Edit::SetNotes([saga.notes.clone(), notes].concat());
    let mut edits = vec![Edit::SetSettings(Box::new(settings)), Edit::Annotate(notes)];
    edits.extend(states.iter().map(|state| Edit::AddState { key: state.key, name: state.name.clone() }));
    edits.extend(states.into_iter().map(Edit::SetState));
    for message in messages.into_iter().filter(|it| saga.message(&it.name).is_none()) {
        edits.push(Edit::AddMessage { key: message.key, name: message.name.clone(), kind: message.kind });
        edits.push(Edit::SetMessage(message));
    }
    let triggers = saga.triggers();
    let is_new = |name: &str| triggers.iter().all(|it| it.name.split('.').next() != Some(name));
    edits.extend(events.into_iter().filter(|it| is_new(&it.name)).map(Edit::Declare));
    edits.extend(behaviour.into_iter().filter(|it| declared_name(it).is_none_or(is_new)).map(Edit::Add));
    Edit::All(edits)
}

fn rename_clashing_states(saga: &Saga, fragment: &mut Saga) {
    let names = |saga: &Saga| saga.all_states().into_iter().map(|(_, name)| name).collect::<Vec<_>>();
    let taken = names(saga);
    let clashes = |name: &String| taken.contains(name) && ![INITIAL, FINAL, ANY].contains(&name.as_str());
    let clashing: Vec<String> = fragment.states.iter().map(|state| state.name.clone()).filter(clashes).collect();
    for name in clashing {
        let (own, stem) = (names(fragment), name.trim_end_matches(|letter: char| letter.is_ascii_digit()));
        let free = (2..).map(|count| format!("{stem}{count}")).find(|it| !taken.contains(it) && !own.contains(it));
        fragment.rename_state(&name, &free.unwrap_or_default());
    }
}

fn declared_name(statement: &Statement) -> Option<&str> {
    match statement {
        Statement::Composite(Composite { name, .. })
        | Statement::Schedule(Schedule { name, .. })
        | Statement::Request(Request { name, .. }) => Some(name),
        _ => None,
    }
}
