//! A workflow's parts by key, and what panels ask on every frame but only a walk of the workflow can tell.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::approval::{self, Approvals};
use super::{Action, Home, Part, Workflow, jira};
use crate::base::key::Key;
use crate::notation::index::KeyIndex;

/// Filled on first use. A copy keeps only the keys, which check themselves, so each version computes the rest anew.
#[derive(Debug, Default)]
pub struct Index {
    pub(super) keys: KeyIndex<Place>,
    action_count: OnceLock<usize>,
    is_jira: OnceLock<bool>,
    approvals: OnceLock<Arc<Approvals>>,
    /// A step's id and its owner, for the step that was last asked about.
    owner: Mutex<Option<(i32, String)>>,
}

/// A position in one of the workflow's lists.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Step(usize),
    Split(usize),
    Join(usize),
    Initial(usize),
    Global(usize),
    Common(usize),
}

impl Workflow {
    pub fn part(&self, key: Key) -> Option<Part<'_>> {
        self.locate(key).map(|(_, part)| part)
    }

    /// The part, and the place of the node or shared action that it is or belongs to.
    pub(super) fn locate(&self, key: Key) -> Option<(Place, Part<'_>)> {
        let parts_at = |place| self.at(place).into_iter().flat_map(Part::with_inner);
        let part_at = |place| parts_at(place).find(|part| part.key() == key).map(|part| (place, part));
        let places = || self.places().flat_map(move |place| parts_at(place).map(move |part| (part.key(), place)));
        self.index.keys.find(key, part_at, places)
    }

    /// Who does what, in the words of an approval.
    pub fn approvals(&self) -> &Approvals {
        self.index.approvals.get_or_init(|| Arc::new(approval::read(self)))
    }

    /// A copy to edit, which knows what is known of its approvals until [`Workflow::forget_readings`].
    pub(super) fn copy_with_readings(&self) -> Workflow {
        let mut copy = self.clone();
        copy.index.approvals = self.index.approvals.clone();
        copy
    }

    /// To be called after a change in place, which may have made them untrue.
    pub(super) fn forget_readings(&mut self) {
        self.index = self.index.clone();
    }

    pub fn action_count(&self) -> usize {
        *self.index.action_count.get_or_init(|| self.actions().count())
    }

    /// A Jira workflow is a life cycle: a step without actions does not end it.
    pub fn is_jira(&self) -> bool {
        *self.index.is_jira.get_or_init(|| self.steps.iter().any(|step| jira::has_status(step)))
    }

    /// [`Workflow::owner_of`], for a form that asks about one step again and again.
    pub fn cached_owner_of(&self, id: i32) -> String {
        let mut owner = self.index.owner.lock().unwrap_or_else(PoisonError::into_inner);
        owner.take_if(|(known, _)| *known != id);
        owner.get_or_insert_with(|| (id, self.owner_of(id).to_owned())).1.clone()
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        ((0..self.steps.len()).map(Place::Step))
            .chain((0..self.splits.len()).map(Place::Split))
            .chain((0..self.joins.len()).map(Place::Join))
            .chain((0..self.initial_actions.len()).map(Place::Initial))
            .chain((0..self.global_actions.len()).map(Place::Global))
            .chain((0..self.common_actions.len()).map(Place::Common))
    }

    fn at<'a>(&'a self, place: Place) -> Option<Part<'a>> {
        let action = |home, list: &'a [Arc<Action>], at: usize| Some(Part::Action(home, list.get(at)?));
        match place {
            Place::Step(at) => Some(Part::Step(self.steps.get(at)?)),
            Place::Split(at) => Some(Part::Split(self.splits.get(at)?)),
            Place::Join(at) => Some(Part::Join(self.joins.get(at)?)),
            Place::Initial(at) => action(Home::Initial, &self.initial_actions, at),
            Place::Global(at) => action(Home::Global, &self.global_actions, at),
            Place::Common(at) => action(Home::Common, &self.common_actions, at),
        }
    }
}

impl Clone for Index {
    fn clone(&self) -> Index {
        Index { keys: self.keys.clone(), ..Index::default() }
    }
}

/// An index is no part of its workflow's value.
impl PartialEq for Index {
    fn eq(&self, _: &Index) -> bool {
        true
    }
}
