//! The texts that are typed on the canvas: names, descriptions, owners and notes.

use super::Editor;
use crate::app::canvas::Typing;
use crate::base::key::Key;
use crate::base::change::Change;
use crate::saga::{self, Statement};
use crate::workflow::{Edit, Part, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    /// For a note, all that it says.
    Name,
    Description,
    Owner,
}

impl Editor {
    /// The element that has this text for `key`, such as the action for its result, and the text.
    pub fn text_of(&self, key: Key, text: Text) -> Option<(Key, String)> {
        if let Some(note) = self.document.notes().iter().find(|note| note.key == key) {
            return (text == Text::Name).then(|| (key, note.text.clone()));
        }
        let Some(workflow) = self.document.workflow() else {
            return match (self.document.saga()?.part(key)?, text) {
                (saga::Part::State(state), Text::Name) => Some((key, state.name.clone())),
                (saga::Part::State(state), Text::Description) => Some((key, state.description.clone())),
                (
                    saga::Part::Statement(Statement::When(it)) | saga::Part::Activity(Statement::When(it), _),
                    Text::Name,
                ) => Some((it.key, it.event.clone())),
                _ => None,
            };
        };
        match (workflow.part(key)?, text) {
            (Part::Step(step), Text::Name) => Some((key, step.name.clone())),
            (Part::Step(step), Text::Description) => Some((key, step.description().to_owned())),
            (Part::Step(step), Text::Owner) => Some((key, workflow.owner_of(step.id).to_owned())),
            (Part::Action(_, it) | Part::Outcome(Site::Action(_, it), _), Text::Name) => {
                Some((it.key, it.name.clone()))
            }
            _ => None,
        }
    }

    /// The change that gives an element this text.
    pub fn retitling(&self, key: Key, text: Text, value: String) -> Change {
        if self.document.notes().iter().any(|note| note.key == key) {
            let reword = |notes: &mut Vec<crate::base::annotation::Note>| {
                notes.iter_mut().filter(|note| note.key == key).for_each(|note| note.text.clone_from(&value))
            };
            return self.document.noting(reword);
        }
        match (self.document.saga(), text) {
            (Some(_), Text::Name) => saga::Edit::Rename { key, name: value }.into(),
            (Some(saga), _) => {
                let state = saga.states.iter().find(|state| state.key == key).cloned().unwrap_or_default();
                saga::Edit::SetState(saga::State { description: value, ..state }).into()
            }
            (None, Text::Name) => Edit::Rename { key, name: value }.into(),
            (None, Text::Description) => Edit::Describe { step: key, text: value }.into(),
            (None, Text::Owner) => Edit::SetOwner { step: key, owner: value }.into(),
        }
    }

    pub fn renamable(&self) -> Option<Key> {
        let node = self.selected_node().filter(|node| !node.is_bar())?;
        let key = self.sole_selection()?;
        (node.key != key || !key.is_fixed()).then_some(key)
    }

    /// Opens a field on the canvas for a text of the selection.
    pub fn type_text(&mut self, text: Text) {
        let key = if text == Text::Name { self.renamable() } else { self.selected_step() };
        if let Some((key, value)) = key.and_then(|key| self.text_of(key, text)) {
            self.reveal(key);
            self.canvas.typing = Some(Typing::new(key, text, value));
        }
    }

    /// Asks for the names of what the last change added, as part of the same undo, and then selects `last`.
    pub fn name_in_turn(&mut self, mut keys: Vec<Key>, last: Key) {
        let first = (!keys.is_empty()).then(|| keys.remove(0)).and_then(|key| self.text_of(key, Text::Name));
        self.jump_to(first.as_ref().map_or(last, |(key, _)| *key));
        let made = self.document.source().clone();
        self.canvas.typing = first.map(|(key, name)| Typing::new(key, Text::Name, name).within(made, keys, last));
    }
}
