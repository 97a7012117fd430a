//! A saga as the rest of the program knows it.

use std::borrow::Cow;
use std::sync::Arc;

use super::simulation::Simulator;
use super::{Edit, Saga, diagram, diff, renaming};
use crate::base::annotation::{self, Annotations, Note};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::diagram::Diagram;
use crate::machine::AnyMachine;
use crate::notation::difference::{Element, Identity};
use crate::notation::renaming::Renaming;
use crate::notation::{Design, Notation};

impl Notation for Saga {
    fn has(&self, key: Key) -> bool {
        key == Key::END || self.part(key).is_some()
    }

    fn identity(&self, key: Key) -> Option<Identity> {
        let (kind, name) = self.kind_and_name(key)?;
        Some((kind, name.into()))
    }

    fn edited(&self, change: &Change, _: Language) -> Result<Design, Message> {
        let edit = change.edit::<Edit>().ok_or_else(|| message!("saga-edit-gone"))?;
        Ok(Arc::new(edit.applied_to(self).map_err(|error| error.to_message())?).into())
    }

    fn nodes_and_wires(&self, language: Language) -> Diagram {
        diagram::nodes_and_wires(self, language)
    }

    fn overview(&self, language: Language) -> Diagram {
        diagram::overview(self, language)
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

    fn elements(&self) -> Vec<Element> {
        diff::elements(self)
    }

    fn renaming(&self, new: &Design) -> Option<Box<dyn Renaming>> {
        let new = new.downcast().filter(|new| !std::ptr::eq(self, &**new))?;
        Some(Box::new(renaming::between(self, &new)?))
    }
}
