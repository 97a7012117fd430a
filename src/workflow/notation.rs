//! A workflow as the rest of the program knows it.

use std::borrow::Cow;
use std::sync::Arc;

use super::simulation::Simulator;
use super::{Edit, Workflow, describe, diagram, diff, overview, renaming};
use crate::base::annotation::{self, Annotations, Note};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, counted, message};
use crate::base::table::Table;
use crate::diagram::Diagram;
use crate::machine::AnyMachine;
use crate::notation::difference::{Diff, Identity};
use crate::notation::lookup::SearchablePart;
use crate::notation::renaming::Renaming;
use crate::notation::{Design, Notation};

impl Notation for Workflow {
    fn has(&self, key: Key) -> bool {
        self.part(key).is_some()
    }

    fn name_of(&self, key: Key) -> Option<Message> {
        self.part(key).map(describe::part)
    }

    fn identity(&self, key: Key) -> Option<Identity> {
        let (kind, id) = self.part(key)?.identity();
        Some((kind, id.into()))
    }

    fn size(&self) -> Message {
        counted(self.steps.len(), "step") + " · " + counted(self.action_count(), "action")
    }

    fn edited(&self, change: &Change, language: Language) -> Result<Design, Message> {
        let edit = change.edit::<Edit>().ok_or_else(|| message!("edit-gone"))?;
        Ok(Arc::new(edit.applied_to(self, language).map_err(|error| error.to_message())?).into())
    }

    fn nodes_and_wires(&self, language: Language) -> Diagram {
        diagram::nodes_and_wires(self, language)
    }

    fn annotations(&self) -> Cow<'_, Annotations> {
        Cow::Borrowed(&self.annotations)
    }

    fn notes(&self) -> &[Note] {
        &self.annotations.notes
    }

    fn is_placed(&self) -> bool {
        !self.annotations.positions.is_empty()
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
