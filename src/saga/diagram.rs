//! A saga's cards and wires: a card for each state, with a row for each event that it handles.

use super::boxes::{About, card, pill};
use super::*;
use crate::base::message::message;
use crate::saga::activity::flattened;
use crate::saga::{ANY, Activity, ActivityKind, FINAL, Saga, State, Statement, describe};

impl Diagram {
    pub fn of_saga(saga: &Saga) -> Diagram {
        let mut statements: FxHashMap<&str, Vec<&Statement>> = FxHashMap::default();
        for statement in &saga.behaviour {
            let states = match statement {
                Statement::When(handler) => &handler.during[..],
                Statement::Hook(hook) => std::slice::from_ref(&hook.state),
                _ => &[],
            };
            states.iter().for_each(|state| statements.entry(state).or_default().push(statement));
        }
        let mut states = saga.all_states();
        if !statements.contains_key(FINAL)
            && !saga.activities().any(|(_, it)| it.does.target() == Some(FINAL))
            && !saga.positions.contains_key(FINAL)
        {
            states.pop();
        }
        if statements.contains_key(ANY) {
            states.insert(1, (Key::ANYWHERE, ANY.into()));
        }
        let indexes: FxHashMap<&str, usize> =
            states.iter().enumerate().rev().map(|(index, (_, name))| (name.as_str(), index)).collect();
        let declared: FxHashMap<Key, &State> = saga.states.iter().map(|it| (it.key, it)).collect();
        let node = |(key, name): &(Key, String)| {
            let id = match *key {
                Key::START => "start".to_owned(),
                Key::ANYWHERE => "any-state".to_owned(),
                _ => format!("state:{name}"),
            };
            let mut rows = Rows { indexes: &indexes, rows: Vec::new(), pins: Vec::new(), statement: Key::DOCUMENT };
            statements.get(name.as_str()).into_iter().flatten().for_each(|statement| rows.add(statement));
            let (title, state) = (describe::state(name).to_owned(), declared.get(key));
            let parent = state.and_then(|it| it.parent.as_ref());
            let tag = parent.map(|parent| message!("card-substate", parent = format!("{parent:.16}"))).unwrap_or_default();
            let about = About { owner: None, description: state.map_or("", |it| &it.description) };
            if rows.rows.is_empty() && tag.is_empty() && *key != Key::START {
                pill(*key, &id, title, &about)
            } else {
                card(*key, &id, title, tag, rows.rows, rows.pins, &about)
            }
        };
        let key_of = |name: &str| Some(states[*indexes.get(name)?].0);
        let bends = saga.bends.iter().filter_map(|wire| {
            let link = Link { from: key_of(&wire.from)?, to: key_of(&wire.to)?, nth: wire.nth };
            Some((link, wire.through.iter().copied().map(Point::from).collect()))
        });
        Diagram::wired(states.iter().map(node).collect(), &saga.notes, &bends.collect())
    }
}

struct Rows<'a> {
    indexes: &'a FxHashMap<&'a str, usize>,
    rows: Vec<Row>,
    pins: Vec<Pin>,
    statement: Key,
}

impl Rows<'_> {
    fn add(&mut self, statement: &Statement) {
        self.statement = statement.key();
        let name = match statement {
            Statement::Hook(hook) => describe::moment(hook.on),
            _ => statement.binding().map_or("", |(event, ..)| event),
        };
        let marks = if statement.filter().is_some() { message!("card-restricted") } else { "" }.to_owned();
        self.rows.push(Row {
            key: self.statement,
            is_detail: false,
            name: name.to_owned(),
            label: String::new(),
            marks,
            restriction: statement.filter().cloned(),
        });
        let is_move = |it: &&Activity| it.does.target().is_some();
        let moves: Vec<&Activity> = flattened(statement.activities()).filter(is_move).collect();
        let on_the_row = statement.activities().iter().find(is_move).filter(|_| moves.len() == 1);
        if on_the_row.is_some() || moves.is_empty() {
            self.pin(on_the_row);
            let stays = moves.is_empty() && matches!(statement, Statement::When(_));
            self.pins.last_mut().into_iter().for_each(|pin| pin.stays = stays);
        }
        self.details(statement.activities(), on_the_row.is_none().then_some(message!("card-then")));
    }

    /// `when` labels the transitions, unless the handler's own row has the only one.
    fn details(&mut self, activities: &[Activity], when: Option<&str>) {
        for activity in activities {
            let name = match &activity.does {
                ActivityKind::If { condition, then, otherwise } => {
                    self.details(then, Some(&message!("card-if", condition = describe::excerpt(condition))));
                    self.details(otherwise, Some(message!("card-otherwise")));
                    continue;
                }
                ActivityKind::Catch { exception, then } => {
                    self.details(then, Some(&message!("card-catch", exception = exception)));
                    continue;
                }
                ActivityKind::Transition(_) | ActivityKind::Finalize => match when {
                    Some(when) => when.to_owned(),
                    None => continue,
                },
                ActivityKind::Assign { .. } | ActivityKind::Nothing(_) => continue,
                // Code that is one call that sends says no more than its effect.
                ActivityKind::Code(code)
                    if code.effects.len() == 1
                        && !code.code.starts_with("Then")
                        && !code.code.starts_with("Activity") =>
                {
                    self.details(&code.effects, when);
                    continue;
                }
                does => describe::does(does),
            };
            self.rows.push(Row {
                key: activity.key,
                is_detail: true,
                name,
                label: String::new(),
                marks: String::new(),
                restriction: None,
            });
            match &activity.does {
                ActivityKind::Code(code) => self.details(&code.effects, when),
                does if does.target().is_some() => self.pin(Some(activity)),
                _ => {}
            }
        }
    }

    /// On the last row.
    fn pin(&mut self, transition: Option<&Activity>) {
        let lead = transition.and_then(|it| it.does.target()).map_or(Lead::Unneeded, |state| {
            self.indexes.get(state).map_or(Lead::Missing(state.to_owned()), |index| Lead::To(*index))
        });
        let offset = row_top(self.rows.len() - 1) + ROW_HEIGHT / 2;
        self.pins.push(Pin {
            key: transition.map_or(self.statement, |it| it.key),
            action: Some(self.statement),
            offset,
            lead,
            stays: false,
        });
    }
}
