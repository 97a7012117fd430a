//! A saga's nodes and wires. The Detail view has a card for each state, with a row for each event that it handles.

mod overview;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

pub use self::overview::overview;
use super::activity::flattened;
use super::{ANY, Activity, ActivityKind, FINAL, Saga, State, Statement, describe};
use crate::base::key::Key;
use crate::base::message::{Language, Message, message, tr};
use crate::diagram::{Diagram, Footer, Node, Pin, PinTarget, Rows};
use crate::notation::Notation;

pub fn nodes_and_wires(saga: &Saga, language: Language) -> Diagram {
    let states = States::of(saga);
    let events = saga.events.iter().map(|event| (event.name.as_str(), event.key)).collect();
    let builder = Builder { language, states: &states, events };
    Diagram::new(states.shown.iter().map(|(key, name)| builder.node(*key, name)).collect(), &saga.annotations().bends)
}

/// The states that both views draw, and what happens in each.
struct States<'a> {
    shown: Vec<(Key, String)>,
    /// In `shown`, by name.
    indexes: FxHashMap<String, usize>,
    /// The handlers and hooks, by the name of the state.
    statements: FxHashMap<&'a str, Vec<&'a Statement>>,
    declared: FxHashMap<Key, &'a State>,
    /// The parts of each composite event, by its name.
    composites: FxHashMap<&'a str, &'a [String]>,
}

impl<'a> States<'a> {
    fn of(saga: &'a Saga) -> States<'a> {
        let mut statements: FxHashMap<&str, Vec<&Statement>> = FxHashMap::default();
        for statement in &saga.behaviour {
            let states = match statement {
                Statement::When(handler) => &handler.during[..],
                Statement::Hook(hook) => std::slice::from_ref(&hook.state),
                _ => &[],
            };
            for state in states {
                statements.entry(state).or_default().push(statement);
            }
        }
        let mut shown = saga.all_states();
        let shows_final = statements.contains_key(FINAL)
            || saga.activities().any(|(_, activity)| activity.does.target() == Some(FINAL))
            || saga.positions.contains_key(FINAL);
        if !shows_final {
            shown.pop();
        }
        if statements.contains_key(ANY) {
            shown.insert(1, (Key::ANYWHERE, ANY.into()));
        }
        let indexes = shown.iter().enumerate().rev().map(|(index, (_, name))| (name.clone(), index)).collect();
        let declared = saga.states.iter().map(|state| (state.key, state)).collect();
        let composites = saga.composites().map(|it| (it.name.as_str(), &it.parts[..])).collect();
        States { shown, indexes, statements, declared, composites }
    }

    fn statements_of(&self, state: &str) -> &[&'a Statement] {
        self.statements.get(state).map_or(&[], Vec::as_slice)
    }

    /// Empty unless it handles a composite event.
    fn parts_of(&self, statement: &Statement) -> &'a [String] {
        statement.binding().and_then(|(event, ..)| self.composites.get(event).copied()).unwrap_or_default()
    }

    /// `None` unless `activity` is a transition.
    fn pin(&self, statement: Key, activity: &Activity) -> Option<Pin> {
        let state = activity.does.target()?;
        let target =
            self.indexes.get(state).map_or_else(|| PinTarget::Missing(state.to_owned()), |it| PinTarget::Node(*it));
        Some(Pin::new(activity.key, Some(statement), target))
    }
}

fn node_id(key: Key, name: &str) -> String {
    match key {
        Key::START => "start".to_owned(),
        Key::ANYWHERE => "any-state".to_owned(),
        _ => format!("state:{name}"),
    }
}

struct Builder<'a> {
    language: Language,
    states: &'a States<'a>,
    /// The keys of the declared events, by name.
    events: FxHashMap<&'a str, Key>,
}

impl Builder<'_> {
    fn node(&self, key: Key, name: &str) -> Node {
        let (id, mut rows) = (node_id(key, name), Rows::default());
        for statement in self.states.statements_of(name) {
            self.add_statement(&mut rows, statement);
        }
        let (title, state) = (self.language.words(&describe::state(name)), self.states.declared.get(&key));
        let parent = state.and_then(|state| state.parent.as_ref());
        let tag = parent.map(|parent| tr!(self.language, "card-substate", parent = format!("{parent:.16}")));
        let footer = Footer { owner: None, description: state.map_or("", |state| &state.description) };
        let mut node = if rows.is_empty() && tag.is_none() && key != Key::START {
            Node::pill(key, id, title, &footer)
        } else {
            Node::card(key, id, title, tag.unwrap_or_default(), rows, &footer)
        };
        node.matches_rows_by_name = ![Key::START, Key::ANYWHERE].contains(&key);
        node
    }

    fn add_statement(&self, rows: &mut Rows, statement: &Statement) {
        let (key, activities) = (statement.key(), statement.activities());
        let name = match statement {
            Statement::Hook(hook) => self.language.words(&describe::moment(hook.on)),
            _ => statement.binding().map_or("", |(event, ..)| event).to_owned(),
        };
        let flags = if statement.filter().is_some() { tr!(self.language, "card-restricted") } else { "" };
        rows.push(key, name, flags.to_owned(), statement.filter().cloned());
        let count = flattened(activities).filter(|activity| activity.does.target().is_some()).count();
        let only_transition =
            activities.iter().find_map(|activity| self.states.pin(key, activity)).filter(|_| count == 1);
        let label = only_transition.is_none().then(|| message!("card-then"));
        if let Some(pin) = only_transition {
            rows.push_pin(pin);
        } else if count == 0 {
            let stays = matches!(statement, Statement::When(_));
            rows.push_pin(Pin { stays, ..Pin::new(key, Some(key), PinTarget::Unneeded) });
        }
        for part in self.states.parts_of(statement) {
            let part_key = self.events.get(part.as_str()).copied().unwrap_or_default();
            rows.push_detail(part_key, tr!(self.language, "card-waits-for", event = part));
        }
        self.add_details(rows, key, activities, label.as_ref());
    }

    /// `label` names the row of each transition. It is `None` if the statement's own row has the only one.
    fn add_details(&self, rows: &mut Rows, statement: Key, activities: &[Activity], label: Option<&Message>) {
        for activity in activities {
            let mut nest = |activities, label: Option<&Message>| self.add_details(rows, statement, activities, label);
            match &activity.does {
                ActivityKind::If { condition, then, otherwise } => {
                    nest(then, Some(&message!("card-if", condition = describe::excerpt(condition))));
                    nest(otherwise, Some(&message!("card-otherwise")));
                }
                ActivityKind::Catch { exception, then } => {
                    nest(then, Some(&message!("card-catch", exception = exception)))
                }
                ActivityKind::Transition(_) | ActivityKind::Finalize => {
                    if let Some((label, pin)) = label.zip(self.states.pin(statement, activity)) {
                        rows.push_detail(activity.key, self.language.words(label));
                        rows.push_pin(pin);
                    }
                }
                ActivityKind::Assign { .. } | ActivityKind::Nothing(_) => {}
                ActivityKind::Code(code) => {
                    // A single call that sends a message says no more than its effect does.
                    let is_wrapped = ["Then", "Activity"].iter().any(|method| code.code.starts_with(method));
                    if code.effects.len() != 1 || is_wrapped {
                        rows.push_detail(activity.key, self.language.words(&describe::activity(&activity.does)));
                    }
                    self.add_details(rows, statement, &code.effects, label);
                }
                does => rows.push_detail(activity.key, self.language.words(&describe::activity(does))),
            }
        }
    }
}
