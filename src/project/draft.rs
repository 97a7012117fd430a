//! A document's diagram, and the changes that store how the user has arranged it.

use std::sync::Arc;

use super::Document;
use crate::base::annotation::{Bends, Note};
use crate::base::change::Change;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::Language;
use crate::diagram::{Diagram, Positions, View};
use crate::notation::Design;

/// All that is needed to draw one version, so that it can be done on another thread.
pub struct Draft {
    design: Design,
    language: Language,
    /// The positions that earlier drawings chose for the nodes that the file does not place.
    provisional: Arc<Positions>,
    is_placed: bool,
}

/// A diagram that [`Document::accept`] has yet to take.
pub struct Drawn {
    pub diagram: Diagram,
    provisional: Arc<Positions>,
}

impl Draft {
    /// It changes as little as it can from `earlier`, if that is in the same view.
    pub fn draw(&self, view: View, earlier: Option<&Diagram>) -> Drawn {
        let (sized, earlier) = (self.design.diagram(view, self.language), earlier.filter(|it| it.view == view));
        match view {
            View::Detail => self.draw_detail(sized, earlier),
            View::Overview => {
                // Cards can outgrow the Detail view's layout while it is out of sight, so it is made anew.
                let provisional = if self.is_placed { self.provisional.clone() } else { Arc::default() };
                Drawn { diagram: sized.laid_out(earlier), provisional }
            }
        }
    }

    /// A diagram that the user has not placed is laid out again when it gains or loses a node, or a node outgrows its room.
    fn draw_detail(&self, mut sized: Diagram, earlier: Option<&Diagram>) -> Drawn {
        sized.flow = earlier.map(|earlier| earlier.flow).unwrap_or_default();
        let stored = self.design.positions();
        let keeps_layout = sized.has_stable_layout
            && self.provisional.len() == sized.flow_nodes().len()
            && sized.flow_nodes().iter().all(|node| self.provisional.contains_key(&node.key));
        let mut provisional =
            if self.is_placed || keeps_layout { (*self.provisional).clone() } else { Positions::default() };
        let mut diagram = sized.placed(&provisional.iter().chain(&stored).map(|(key, at)| (*key, *at)).collect());
        if !self.is_placed && keeps_layout && earlier.is_some_and(|earlier| diagram.is_crowded_since(earlier)) {
            diagram = diagram.placed(&Positions::default());
        }
        provisional.extend(diagram.corners_except(|key| stored.contains_key(&key)));
        Drawn { diagram: diagram.routed(earlier), provisional: provisional.into() }
    }

    /// The change that lays out the whole diagram from scratch.
    pub fn fresh_layout(&self) -> Change {
        let mut diagram = self.design.diagram(View::Detail, self.language);
        if !diagram.notes().is_empty() {
            diagram = diagram.placed(&self.design.positions());
        }
        self.design.place(diagram.fresh_layout().into_iter().collect()).and(self.design.set_bends(Bends::new()))
    }

    /// The change that lays out these nodes of `shown`, and straightens their wires.
    pub fn partial_layout(&self, shown: &Diagram, selection: Vec<Key>) -> Change {
        let (moved, mut bends) = (shown.lay_out_selection(selection), shown.bends());
        bends.retain(|link, _| !moved.contains_key(&link.from) && !moved.contains_key(&link.to));
        self.design.place(shown.positions().into_iter().chain(moved).collect()).and(self.design.set_bends(bends))
    }
}

impl Document {
    /// Whether the user has placed any node. If not, the program may change the layout.
    pub fn is_placed(&self) -> bool {
        self.has_adopted_layout || self.design().is_placed()
    }

    pub fn draft(&self, language: Language) -> Draft {
        Draft { design: self.design(), language, provisional: self.provisional.clone(), is_placed: self.is_placed() }
    }

    /// Remembers the positions that were chosen, so that nothing jumps after the next edit.
    pub fn accept(&mut self, drawn: Drawn) -> Diagram {
        self.provisional = drawn.provisional;
        drawn.diagram
    }

    /// As the window draws it.
    pub fn diagram(&self, view: View, language: Language) -> Diagram {
        self.draft(language).draw(view, None).diagram
    }

    /// The Detail view, with its stored positions.
    pub fn stored_diagram(&self, language: Language) -> Diagram {
        self.diagram(View::Detail, language)
    }

    pub fn fresh_layout(&self, language: Language) -> Change {
        self.draft(language).fresh_layout()
    }

    /// The change that stores these corners, and those of `shown` that are not stored yet, so that nothing else moves
    /// when the file is opened again. The Overview's corners are never stored.
    pub fn place_nodes(&self, shown: &Diagram, changed: impl IntoIterator<Item = (Key, Point)>) -> Change {
        if shown.view == View::Overview {
            return Change::default();
        }
        let design = self.design();
        let stored = &design.annotations().positions;
        design.place(shown.corners_except(|key| stored.contains_key(&key)).chain(changed).collect())
    }

    /// The change that makes this edit to the notes.
    pub fn edit_notes(&self, edit: impl FnOnce(&mut Vec<Note>)) -> Change {
        let design = self.design();
        let mut notes = design.notes().to_vec();
        edit(&mut notes);
        design.set_notes(notes)
    }
}
