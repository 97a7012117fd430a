//! What the designer stores with a document of any kind and no engine reads: positions, notes, bend points and muted rules.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::geometry::Point;
use crate::base::key::Key;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations {
    /// The top left corners of all nodes but notes, which hold their own.
    pub positions: BTreeMap<Key, Point>,
    pub notes: Vec<Note>,
    pub bends: Bends,
    pub muted: MutedRules,
}

/// Text that stands on the diagram.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Note {
    #[serde(skip)]
    pub key: Key,
    /// What it says.
    pub text: String,
    /// Its top left corner.
    pub at: [i32; 2],
}

/// A wire, known by the nodes at its ends, so that it loses its bend points when it is connected elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub from: Key,
    pub to: Key,
    /// Among the wires between the same two nodes, from 0.
    pub nth: usize,
}

/// The points that wires pass through, in order.
pub type Bends = BTreeMap<Link, Vec<Point>>;

/// The names of rules that are switched off, each for a part or for [`Key::DOCUMENT`].
pub type MutedRules = BTreeSet<(Key, String)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Moves nodes and notes by their top left corners.
    Place(Vec<(Key, Point)>),
    /// Replaces all notes.
    SetNotes(Vec<Note>),
    /// Replaces the bend points of all wires.
    SetBends(Bends),
    /// Switches a rule off or on again, for a part or for [`Key::DOCUMENT`].
    Mute { key: Key, rule: String, muted: bool },
    /// Switches every rule on again.
    UnmuteAll,
}

impl Annotations {
    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Place(corners) => {
                for (key, corner) in corners {
                    match self.notes.iter_mut().find(|note| note.key == key) {
                        Some(note) => note.at = [corner.x, corner.y],
                        None => _ = self.positions.insert(key, corner),
                    }
                }
            }
            Edit::SetNotes(notes) => self.notes = notes,
            Edit::SetBends(bends) => self.bends = bends,
            Edit::Mute { key, rule, muted: true } => _ = self.muted.insert((key, rule)),
            Edit::Mute { key, rule, muted: false } => _ = self.muted.remove(&(key, rule)),
            Edit::UnmuteAll => self.muted.clear(),
        }
    }

    /// Whether the rule is switched off for this part or for the whole document.
    pub fn is_muted(&self, key: Key, rule: &str) -> bool {
        !self.muted.is_empty() && [key, Key::DOCUMENT].iter().any(|key| self.muted.contains(&(*key, rule.to_owned())))
    }
}

impl Note {
    pub fn corner(&self) -> Point {
        Point::from(self.at)
    }
}
