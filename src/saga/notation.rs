//! A saga as the rest of the program knows it.

use std::borrow::Cow;
use std::sync::Arc;

use super::simulation::Simulator;
use super::{Edit, Saga, describe, diagram, diff, overview, renaming};
use crate::base::annotation::{self, Annotations, Note};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::base::table::Table;
use crate::diagram::Diagram;
use crate::machine::AnyMachine;
use crate::notation::difference::{Diff, Identity};
use crate::notation::lookup::SearchablePart;
use crate::notation::renaming::Renaming;
use crate::notation::{Design, Notation};

impl Notation for Saga {
    fn has(&self, key: Key) -> bool {
        key == Key::END || self.part(key).is_some()
    }

    fn name_of(&self, key: Key) -> Option<Message> {
        self.part(key).map(describe::part)
    }

    fn identity(&self, key: Key) -> Option<Identity> {
        let (kind, name) = self.kind_and_name(key)?;
        Some((kind, name.into()))
    }

    fn size(&self) -> Message {
        Message::join(describe::counts(self), " · ")
    }

    fn edited(&self, change: &Change, _: Language) -> Result<Design, Message> {
        let edit = change.edit::<Edit>().ok_or_else(|| message!("saga-edit-gone"))?;
        Ok(Arc::new(edit.applied_to(self).map_err(|error| error.to_message())?).into())
    }

    fn nodes_and_wires(&self, language: Language) -> Diagram {
        diagram::nodes_and_wires(self, language)
    }

    fn annotations(&self) -> Cow<'_, Annotations> {
        Cow::Owned(self.annotations_by_key())
    }

    fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn is_placed(&self) -> bool {
        !self.positions.is_empty()
    }

    fn annotate(&self, edit: annotation::Edit) -> Change {
        Edit::Annotate(edit).into()
    }

    fn machine(self: Arc<Self>) -> Box<dyn AnyMachine> {
        Box::new(Simulator::new(&self))
    }

    fn diff(&self, new: &Design) -> Option<Diff> {
        Some(Diff::between(&diff::elements(self), &diff::elements(&*new.downcast()?)))
    }

    fn renaming(&self, new: &Design) -> Option<Box<dyn Renaming>> {
        Some(Box::new(renaming::between(self, &*new.downcast()?)?))
    }

    fn searchable_parts(&self) -> Vec<SearchablePart<'_>> {
        overview::searchable_parts(self)
    }

    fn tables(&self) -> Vec<Table> {
        overview::tables(self)
    }

    fn outline(&self) -> Message {
        overview::outline(self)
    }

    fn outline_json(&self) -> serde_json::Value {
        overview::outline_json(self)
    }
}
