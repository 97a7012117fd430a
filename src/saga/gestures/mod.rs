//! What the drawing gestures mean on a saga, as edits.

mod fragment;
mod parallel;
mod recall;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Edit, Part, Saga, State, Statement};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::Message;
use crate::diagram::Diagram;
use crate::notation::Design;
use crate::notation::gestures::{Capabilities, Gestures, NewNode, Planner, TextField, WireEnd};

impl Gestures for Saga {
    fn capabilities(&self) -> Capabilities {
        let none = Capabilities::default();
        Capabilities { final_node: true, step_form: true, event_table: true, unique_names: true, ..none }
    }

    fn add_node(&self, planner: &mut Planner<'_>, _kind: NewNode, key: Key) {
        planner.push(Edit::AddState { key, name: String::new() });
    }

    fn add_row(&self, planner: &mut Planner<'_>, card: Key) -> Key {
        let key = Key::fresh();
        planner.push(Edit::AddHandler { key, node: card });
        planner.plan.unnamed.push(key);
        key
    }

    /// A handler is named after its event, so no default name suits it.
    fn add_pin(&self, planner: &mut Planner<'_>, node: Key, _name: Option<Message>) -> Key {
        self.add_row(planner, node)
    }

    fn connect(&self, pin: Key, to: Option<Key>) -> Change {
        Edit::Connect { from: pin, to }.into()
    }

    fn delete(&self, keys: Vec<Key>) -> Change {
        Edit::Delete(keys).into()
    }

    fn add_parallel_block(&self, planner: &mut Planner<'_>, from: WireEnd) -> Key {
        parallel::add(self, planner, from)
    }

    fn add_send_back(&self, planner: &mut Planner<'_>, step: Key, to: Key) {
        planner.connect(WireEnd::Node(step), to);
    }

    fn add_recall(&self, planner: &mut Planner<'_>, step: Key, sender: Key) -> Result<(), Message> {
        recall::add(self, planner, step, sender)
    }

    fn text(&self, key: Key, field: TextField) -> Option<(Key, String)> {
        let is_name = field == TextField::Name;
        match self.part(key)? {
            Part::State(state) if is_name => Some((key, state.name.clone())),
            Part::State(state) if field == TextField::Description => Some((key, state.description.clone())),
            Part::Statement(Statement::When(it)) | Part::Activity(Statement::When(it), _) if is_name => {
                Some((it.key, it.event.clone()))
            }
            _ => None,
        }
    }

    fn set_text(&self, key: Key, field: TextField, value: String) -> Change {
        if field == TextField::Name {
            return Edit::Rename { key, name: value }.into();
        }
        let state = self.states.iter().find(|state| state.key == key).cloned().unwrap_or_default();
        Edit::SetState(State { description: value, ..state }).into()
    }

    fn merge_new_node(&self, diagram: &Diagram, new: Key, name: &str) -> Option<(Key, Change)> {
        let (existing, _) = self.all_states().into_iter().find(|(key, state)| state == name && *key != new)?;
        let index = diagram.index_of(new).filter(|index| diagram.nodes[*index].rows.is_empty())?;
        let rewire = |edge| Edit::Connect { from: diagram.key_of(edge), to: Some(existing) };
        let mut edits: Vec<Edit> = diagram.forward_into(index).map(rewire).collect();
        if edits.is_empty() {
            return None;
        }
        edits.push(Edit::Delete(vec![new]));
        Some((existing, Edit::All(edits).into()))
    }

    fn fragment(&self, keys: &FxHashSet<Key>) -> Design {
        Arc::new(fragment::extract(self, keys)).into()
    }

    fn insert_fragment(&self, other: &Design) -> Option<Change> {
        Some(fragment::insert(self, Arc::unwrap_or_clone(other.downcast()?)).into())
    }
}
