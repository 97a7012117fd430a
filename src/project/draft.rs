//! A document's diagram, and the changes that store what was arranged on it.

use std::sync::Arc;

use super::Document;
use crate::base::annotation::{Bends, Note};
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::change::Change;
use crate::notation::Design;
use crate::diagram::{Diagram, Node, Positions};
use crate::{saga, workflow};

/// All that drawing one version takes, so that it can be done on another thread.
pub struct Draft {
    design: Design,
    provisional: Arc<Positions>,
    is_placed: bool,
}

pub struct Drawn {
    pub diagram: Diagram,
    provisional: Arc<Positions>,
}

impl Draft {
    /// What nobody has placed is laid out anew when it gains or loses a node, or one outgrows its room.
    pub fn draw(&self, earlier: Option<&Diagram>) -> Drawn {
        let (stored, sized) = (stored_positions(&self.design), Diagram::of(&self.design));
        let mut provisional = (*self.provisional).clone();
        let is_known = |node: &Node| provisional.contains_key(&node.key);
        let holds = self.design.workflow().is_some()
            && provisional.len() == sized.flow_nodes().len()
            && sized.flow_nodes().iter().all(is_known);
        if !self.is_placed && !holds {
            provisional.clear();
        }
        let mut diagram = sized.placed(&provisional.iter().chain(&stored).map(|(key, at)| (*key, *at)).collect());
        if !self.is_placed && holds && earlier.is_some_and(|earlier| diagram.is_crowded_since(earlier)) {
            diagram = diagram.placed(&Positions::default());
        }
        let found = diagram.flow_nodes().iter().filter(|node| !stored.contains_key(&node.key));
        provisional.extend(found.map(|node| (node.key, node.rect.corner())));
        Drawn { diagram: diagram.routed(earlier), provisional: provisional.into() }
    }

    /// The change that lays the diagram out afresh.
    pub fn fresh_layout(&self) -> Change {
        let mut diagram = Diagram::of(&self.design);
        if !diagram.notes().is_empty() {
            diagram = diagram.placed(&stored_positions(&self.design));
        }
        placing(&self.design, diagram.laid_out_afresh()).and(bending(&self.design, Bends::new()))
    }

    /// The change that lays out these nodes of `shown`, and straightens their wires.
    pub fn partial_layout(&self, shown: &Diagram, selection: Vec<Key>) -> Change {
        let (moved, mut bends) = (shown.lay_out_selection(selection), shown.bends());
        bends.retain(|link, _| !moved.contains_key(&link.from) && !moved.contains_key(&link.to));
        placing(&self.design, shown.positions().into_iter().chain(moved)).and(bending(&self.design, bends))
    }
}

/// The places that the file gives to all but notes.
fn stored_positions(design: &Design) -> Positions {
    match design {
        Design::Workflow(workflow) => workflow.annotations.positions.iter().map(|(key, at)| (*key, *at)).collect(),
        Design::Saga(saga) => {
            let nodes = saga.all_states().into_iter().chain([(Key::ANYWHERE, saga::ANY.into())]);
            nodes.filter_map(|(key, name)| Some((key, Point::from(*saga.positions.get(&name)?)))).collect()
        }
    }
}

fn placing(design: &Design, corners: impl IntoIterator<Item = (Key, Point)>) -> Change {
    let corners = corners.into_iter().collect();
    if design.saga().is_some() { saga::Edit::Place(corners).into() } else { workflow::Edit::Place(corners).into() }
}

fn bending(design: &Design, bends: Bends) -> Change {
    if design.saga().is_some() { saga::Edit::SetBends(bends).into() } else { workflow::Edit::SetBends(bends).into() }
}

impl Document {
    /// Whether the user has placed any node. If not, the layout is ours to change.
    pub fn is_placed(&self) -> bool {
        self.has_adopted_layout
            || self.workflow().is_some_and(|workflow| !workflow.annotations.positions.is_empty())
            || self.saga().is_some_and(|saga| !saga.positions.is_empty())
    }

    pub fn draft(&self) -> Draft {
        Draft { design: self.design(), provisional: self.provisional.clone(), is_placed: self.is_placed() }
    }

    /// Remembers the places that were found, so that nothing jumps after the next edit.
    pub fn accept(&mut self, drawn: Drawn) -> Diagram {
        self.provisional = drawn.provisional;
        drawn.diagram
    }

    /// As the window draws it.
    pub fn stored_diagram(&self) -> Diagram {
        self.draft().draw(None).diagram
    }

    pub fn fresh_layout(&self) -> Change {
        self.draft().fresh_layout()
    }

    /// The change that stores these places, and those that `shown` found for itself, so that nothing else moves when the
    /// file is opened again.
    pub fn placing(&self, shown: &Diagram, changed: impl IntoIterator<Item = (Key, Point)>) -> Change {
        let design = self.design();
        let of_saga = design.saga().map(|_| stored_positions(&design)).unwrap_or_default();
        let is_stored = |key| match &design {
            Design::Workflow(workflow) => workflow.annotations.positions.contains_key(key),
            Design::Saga(_) => of_saga.contains_key(key),
        };
        let found =
            shown.flow_nodes().iter().filter(|node| !is_stored(&node.key)).map(|node| (node.key, node.rect.corner()));
        placing(&design, found.chain(changed))
    }

    /// The change that makes these the only bend points.
    pub fn bending(&self, bends: Bends) -> Change {
        bending(&self.design(), bends)
    }

    pub fn notes(&self) -> &[Note] {
        let of_workflow = self.workflow().map(|workflow| &workflow.annotations.notes);
        of_workflow.or(self.saga().map(|saga| &saga.notes)).map_or(&[], Vec::as_slice)
    }

    /// The change that does this to the notes.
    pub fn noting(&self, change: impl FnOnce(&mut Vec<Note>)) -> Change {
        let mut notes = self.notes().to_vec();
        change(&mut notes);
        if self.saga().is_some() { saga::Edit::SetNotes(notes).into() } else { workflow::Edit::SetNotes(notes).into() }
    }
}
