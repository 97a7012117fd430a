//! A change to a document of any kind, as a value.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// The edits of one kind of model.
pub trait Edit: Any + Debug + Send + Sync {
    /// All of them or none, in order.
    fn all(edits: Vec<Self>) -> Self
    where
        Self: Sized;
}

/// Edits that stand or fall together and make one undo. Only the kind that made them can read them.
#[derive(Clone, Debug, Default)]
pub struct Change {
    edits: Vec<Arc<dyn Edit>>,
    /// The source text is to be repaired, with the model left as it is.
    pub repairs_source: bool,
}

impl Change {
    pub const REPAIR_SOURCE: Change = Change { edits: Vec::new(), repairs_source: true };

    pub fn push(&mut self, next: impl Into<Change>) {
        let next = next.into();
        self.edits.extend(next.edits);
        self.repairs_source |= next.repairs_source;
    }

    pub fn and(mut self, next: impl Into<Change>) -> Change {
        self.push(next);
        self
    }

    /// `None` if it was made for another kind.
    pub fn edit<E: Edit + Clone>(&self) -> Option<E> {
        let own = self.edits.iter().map(|edit| (&**edit as &dyn Any).downcast_ref::<E>().cloned());
        let mut edits = own.collect::<Option<Vec<E>>>()?;
        if edits.len() == 1 { edits.pop() } else { Some(E::all(edits)) }
    }
}

impl<E: Edit> From<E> for Change {
    fn from(edit: E) -> Change {
        Change { edits: vec![Arc::new(edit)], repairs_source: false }
    }
}
