//! The texts that are typed on the canvas: names, descriptions, owners and notes.

use super::Editor;
use crate::base::annotation::Note;
use crate::base::change::Change;
use crate::base::key::Key;
use crate::formats::Source;
use crate::notation::gestures::TextField;

/// A text field that is open on the canvas.
pub struct Typing {
    pub key: Key,
    pub field: TextField,
    pub typed: String,
    /// The view has yet to give it the focus.
    pub is_new: bool,
    original: String,
    series: Option<NameSeries>,
}

/// How the user left the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Blur,
    Enter,
    /// After the last name, it goes on to add the next step.
    Tab,
}

/// The names that one gesture asks for.
struct NameSeries {
    /// The version that the gesture made. While it is the current one, a name joins the gesture's undo.
    version: Source,
    remaining: Vec<Key>,
    /// Selected after the last name.
    last: Key,
}

impl Typing {
    fn new(key: Key, field: TextField, text: String, series: Option<NameSeries>) -> Typing {
        Typing { key, field, typed: text.clone(), is_new: true, original: text, series }
    }
}

impl Editor {
    pub fn note(&self, key: Key) -> Option<Note> {
        self.document.design().notes().iter().find(|note| note.key == key).cloned()
    }

    fn text(&self, key: Key, field: TextField) -> Option<(Key, String)> {
        match self.note(key) {
            Some(note) => (field == TextField::Name).then_some((key, note.text)),
            None => self.document.design().text(key, field),
        }
    }

    /// The change that gives a part or a note this text.
    pub fn text_change(&self, key: Key, field: TextField, value: String) -> Change {
        if self.note(key).is_none() {
            return self.document.design().set_text(key, field, value);
        }
        self.document.edit_notes(|notes| {
            if let Some(note) = notes.iter_mut().find(|note| note.key == key) {
                note.text = value;
            }
        })
    }

    pub fn renamable(&self) -> Option<Key> {
        let node = self.selected_node().filter(|node| !node.is_bar())?;
        let key = self.sole_selection()?;
        (node.key != key || !key.is_fixed()).then_some(key)
    }

    /// Opens a field for a text of the selection.
    pub fn type_text(&mut self, field: TextField) {
        let key = if field == TextField::Name { self.renamable() } else { self.selected_step() };
        if let Some((key, text)) = key.and_then(|key| self.text(key, field)) {
            self.reveal(key);
            self.view.typing = Some(Typing::new(key, field, text, None));
        }
    }

    /// Asks for the names of the parts that the last change added, as part of the same undo, and then selects `last`.
    pub(super) fn ask_for_names(&mut self, keys: Vec<Key>, last: Key) {
        let mut keys = keys.into_iter();
        let first = keys.next().and_then(|key| self.text(key, TextField::Name));
        self.jump_to(first.as_ref().map_or(last, |(key, _)| *key));
        let series = NameSeries { version: self.document.source().clone(), remaining: keys.collect(), last };
        self.view.typing = first.map(|(key, name)| Typing::new(key, TextField::Name, name, Some(series)));
    }

    /// Closes the field, and asks for no more names.
    pub fn cancel_typing(&mut self) {
        if let Some(typing) = self.view.typing.take() {
            self.selection = vec![typing.series.map_or(typing.key, |series| series.last)];
        }
    }

    /// Takes the typed text. Afterwards a field is open if the text was refused, or if the next name is due.
    pub fn finish_typing(&mut self, ending: Ending) {
        let Some(mut typing) = self.view.typing.take() else { return };
        let (before, is_note) = (self.document.source().clone(), self.note(typing.key).is_some());
        let joins_undo = typing.series.as_ref().is_some_and(|series| series.version.is_same_version(&before));
        let value = typing.typed.trim().to_owned();
        if value != typing.original.trim() && (!value.is_empty() || typing.field != TextField::Name) {
            let merge = if joins_undo { self.merge_new_node(typing.key, &value) } else { None };
            let (named, change) =
                merge.unwrap_or_else(|| (typing.key, self.text_change(typing.key, typing.field, value)));
            if let Some(series) = typing.series.as_mut().filter(|series| series.last == typing.key) {
                series.last = named;
            }
            if !self.edit(change) && ending != Ending::Blur {
                self.view.typing = Some(typing);
                return;
            }
            if joins_undo && !before.is_same_version(self.document.source()) {
                self.document.merge_last_change();
            }
        }
        if let Some(series) = typing.series.filter(|_| ending != Ending::Blur && joins_undo) {
            self.ask_for_names(series.remaining, series.last);
        }
        if ending == Ending::Tab && self.view.typing.is_none() && !is_note {
            self.append();
        }
    }

    /// Giving a new node the name of another means that one.
    fn merge_new_node(&mut self, new: Key, name: &str) -> Option<(Key, Change)> {
        // Only then is it worth waiting for the diagram.
        if !self.capabilities().unique_names || !self.catch_up() {
            return None;
        }
        self.document.design().merge_new_node(&self.diagram, new, name)
    }
}
