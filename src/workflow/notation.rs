//! A workflow as the rest of the program knows it.

use std::borrow::Cow;
use std::sync::Arc;

use super::simulation::Simulator;
use super::{Edit, Workflow, changed_settings, diagram, diff, renaming};
use crate::base::annotation::{self, Annotations, Note};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::diagram::Diagram;
use crate::machine::AnyMachine;
use crate::notation::difference::{ChangedSetting, Element, Identity};
use crate::notation::renaming::Renaming;
use crate::notation::{Design, Notation};

impl Notation for Workflow {
    fn has(&self, key: Key) -> bool {
        self.part(key).is_some()
    }

    fn identity(&self, key: Key) -> Option<Identity> {
        let (kind, id) = self.part(key)?.identity();
        Some((kind, id.into()))
    }

    fn edited(&self, change: &Change, language: Language) -> Result<Design, Message> {
        let edit = change.edit::<Edit>().ok_or_else(|| message!("edit-gone"))?;
        Ok(Arc::new(edit.applied_to(self, language).map_err(|error| error.to_message())?).into())
    }

    fn nodes_and_wires(&self, language: Language) -> Diagram {
        diagram::nodes_and_wires(self, language)
    }

    fn overview(&self, language: Language) -> Diagram {
        diagram::overview(self, language)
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

    fn elements(&self) -> Vec<Element> {
        diff::elements(self)
    }

    fn changed_settings(&self, new: &Design) -> Vec<ChangedSetting> {
        new.downcast::<Workflow>().map(|new| changed_settings::between(self, &new)).unwrap_or_default()
    }

    fn renaming(&self, new: &Design) -> Option<Box<dyn Renaming>> {
        let new = new.downcast().filter(|new| !std::ptr::eq(self, &**new))?;
        Some(Box::new(renaming::between(self, &new)?))
    }
}
