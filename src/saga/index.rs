//! A saga's parts by key.

use super::activity::flattened;
use super::{Part, Saga};
use crate::base::key::Key;
use crate::notation::index::KeyIndex;

pub type Index = KeyIndex<Place>;

/// A position in one of the saga's lists.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    State(usize),
    Event(usize),
    Message(usize),
    Statement(usize),
}

impl Saga {
    pub fn part(&self, key: Key) -> Option<Part<'_>> {
        let part_at = |place| self.parts_at(place).find(|part| part.key() == key);
        let places = || self.places().flat_map(|place| self.parts_at(place).map(move |part| (part.key(), place)));
        self.index.find(key, part_at, places)
    }

    /// States, events and messages, then each statement followed by its activities.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.places().flat_map(|place| self.parts_at(place))
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        ((0..self.states.len()).map(Place::State))
            .chain((0..self.events.len()).map(Place::Event))
            .chain((0..self.messages.len()).map(Place::Message))
            .chain((0..self.behaviour.len()).map(Place::Statement))
    }

    fn parts_at(&self, place: Place) -> impl Iterator<Item = Part<'_>> {
        let outer = match place {
            Place::State(at) => self.states.get(at).map(Part::State),
            Place::Event(at) => self.events.get(at).map(Part::Event),
            Place::Message(at) => self.messages.get(at).map(Part::Message),
            Place::Statement(at) => self.behaviour.get(at).map(Part::Statement),
        };
        let statement = if let Some(Part::Statement(statement)) = outer { Some(statement) } else { None };
        let inner =
            statement.into_iter().flat_map(|it| flattened(it.activities()).map(move |one| Part::Activity(it, one)));
        outer.into_iter().chain(inner)
    }
}
