//! The one trait through which the editor, the panels and the commands know a kind of document.

pub mod check;
pub mod difference;
pub mod gestures;
pub mod index;
pub mod lookup;
pub mod renaming;
pub mod tables;

use std::any::Any;
use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::{Arc, Weak};

use self::check::Checks;
use self::difference::{ChangedSetting, Diff, Element, Identity};
use self::gestures::Gestures;
use self::lookup::SearchablePart;
use self::renaming::Renaming;
use crate::base::annotation::{self, Annotations, Bends, Note};
use crate::base::change::Change;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::{Language, Message};
use crate::base::table::Table;
use crate::diagram::{Diagram, Positions, View};
use crate::machine::AnyMachine;

/// One version of a model. It never changes: an edit makes the next one.
pub trait Notation: Checks + Gestures + Summary + Any + Debug + Send + Sync {
    fn has(&self, key: Key) -> bool;

    /// What files and programs call a part.
    fn identity(&self, key: Key) -> Option<Identity>;

    /// The next version, or why the change is refused. Default names are in `language`.
    fn edited(&self, change: &Change, language: Language) -> Result<Design, Message>;

    /// The Detail view's nodes and wires, sized for their labels but not yet placed. Notes are added by [`Design::diagram`].
    fn nodes_and_wires(&self, language: Language) -> Diagram;

    /// The same for the Overview.
    fn overview(&self, language: Language) -> Diagram;

    /// A kind that stores them by name looks up the keys on each call.
    fn annotations(&self) -> Cow<'_, Annotations>;

    fn notes(&self) -> &[Note];

    /// Whether the file gives any node a position.
    fn is_placed(&self) -> bool;

    fn annotate(&self, edit: annotation::Edit) -> Change;

    /// What the simulator, the prompt and the scenario player run.
    fn machine(self: Arc<Self>) -> Box<dyn AnyMachine>;

    /// All that the model means, flattened for [`Design::diff`].
    fn elements(&self) -> Vec<Element>;

    /// The settings that `new` has differently, for a kind whose file spreads one setting over many elements.
    fn changed_settings(&self, _new: &Design) -> Vec<ChangedSetting> {
        Vec::new()
    }

    /// What `new` calls differently. `None` if no scenario would have to change.
    fn renaming(&self, new: &Design) -> Option<Box<dyn Renaming>>;

    /// Why a change is not allowed. `None` if it is.
    fn refusal(&self, change: &Change) -> Option<Message> {
        self.edited(change, Language::default()).err()
    }

    /// The stored positions of all nodes but notes.
    fn positions(&self) -> Positions {
        self.annotations().positions.iter().map(|(key, corner)| (*key, *corner)).collect()
    }

    fn place(&self, corners: Vec<(Key, Point)>) -> Change {
        self.annotate(annotation::Edit::Place(corners))
    }

    fn set_bends(&self, bends: Bends) -> Change {
        self.annotate(annotation::Edit::SetBends(bends))
    }

    fn set_notes(&self, notes: Vec<Note>) -> Change {
        self.annotate(annotation::Edit::SetNotes(notes))
    }
}

/// A whole model as text.
pub trait Summary {
    /// Such as "7 steps · 9 actions".
    fn size(&self) -> Message;

    /// What `stepweave info` prints for people.
    fn outline(&self) -> Message;

    /// What `stepweave info` prints for programs.
    fn outline_json(&self) -> serde_json::Value;

    /// The tables under the diagram on a web page.
    fn tables(&self) -> Vec<Table>;

    /// What the palette searches.
    fn searchable_parts(&self) -> Vec<SearchablePart<'_>>;
}

/// A model of any kind. Cheap to copy.
#[derive(Clone, Debug)]
pub struct Design(Arc<dyn Notation>);

impl Design {
    /// Only for a kind's own code, `convert/`, `formats/`, the inspectors and the places that register the kinds.
    pub fn downcast<N: Notation>(&self) -> Option<Arc<N>> {
        (self.0.clone() as Arc<dyn Any + Send + Sync>).downcast().ok()
    }

    pub fn is_same_version(&self, other: &Design) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Names this version without keeping it in memory.
    pub fn downgrade(&self) -> Weak<dyn Notation> {
        Arc::downgrade(&self.0)
    }

    pub fn machine(&self) -> Box<dyn AnyMachine> {
        self.0.clone().machine()
    }

    /// `None` if `new` is of another kind.
    pub fn diff(&self, new: &Design) -> Option<Diff> {
        let kind = |design: &Design| (&*design.0 as &dyn Any).type_id();
        (kind(self) == kind(new)).then(|| {
            let elements = new.elements();
            let mut diff = Diff::between(&self.elements(), &elements);
            if !diff.changes.is_empty() {
                diff.explain(self.changed_settings(new), self, &elements);
            }
            diff
        })
    }

    /// With its notes. Sized, but not yet placed.
    pub fn diagram(&self, view: View, language: Language) -> Diagram {
        let diagram = match view {
            View::Overview => self.overview(language),
            View::Detail => self.nodes_and_wires(language),
        };
        diagram.with_notes(self.notes())
    }
}

impl<N: Notation> From<Arc<N>> for Design {
    fn from(model: Arc<N>) -> Design {
        Design(model)
    }
}

impl Deref for Design {
    type Target = dyn Notation;

    fn deref(&self) -> &dyn Notation {
        &*self.0
    }
}
