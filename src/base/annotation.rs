//! What the user draws on a diagram of either kind, and no engine ever sees: notes and bend points.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::geometry::Point;
use crate::base::key::Key;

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

/// A wire, known by the nodes at its ends, so that one which is led elsewhere leaves its bend points behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub from: Key,
    pub to: Key,
    /// Among the wires between the same two nodes, from 0.
    pub nth: usize,
}

/// The points that wires pass through, in order.
pub type Bends = BTreeMap<Link, Vec<Point>>;

impl Note {
    pub fn corner(&self) -> Point {
        Point::from(self.at)
    }

    /// Moves the notes that `places` names.
    pub fn place_all(notes: &mut [Note], places: &[(Key, Point)]) {
        for note in notes {
            if let Some((_, corner)) = places.iter().rfind(|(key, _)| *key == note.key) {
                note.at = [corner.x, corner.y];
            }
        }
    }
}
