//! What a session needs from a machine to show its run to a person.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Session;
use crate::base::key::Key;
use crate::base::message::Message;
use crate::machine::{Coverage, Entry, Machine, OpenEvent, Run};

pub trait Interactive: Machine {
    fn describe(&self, entry: &Entry<Self>) -> Transition;

    /// For people who know the process and nothing of the engine.
    fn describe_plainly(&self, entry: &Entry<Self>) -> Transition {
        self.describe(entry)
    }

    /// The nodes that a transition entered, for breakpoints.
    fn entered(&self, entry: &Entry<Self>) -> Vec<Key>;

    /// The node to bring into view after a transition.
    fn focus(&self, entry: &Entry<Self>) -> Option<Key> {
        self.entered(entry).first().copied()
    }

    /// Fills in [`RunOverlay::current`] and [`RunOverlay::joins`].
    fn mark_nodes(run: &Run<Self>, overlay: &mut RunOverlay);

    /// Whether the last event ended in an exception, which the case itself shows.
    fn has_faulted(_case: &Self::Case) -> bool {
        false
    }

    /// An event of the `old` version of the design, in the names of this one.
    fn migrate(&self, old: &Self, event: &Self::Event) -> Self::Event;

    /// Whether an answer holds for one event only.
    fn is_asked_each_time(&self, _question: &str) -> bool {
        false
    }

    fn question_title(&self, event: &Self::Event, question: &str) -> Message;

    /// Why an event that the user sent did not go through.
    fn send_failure(session: &Session<Self>, event: &Self::Event, stop: &Self::Stop) -> Message;

    /// Why a stored run ends before this event.
    fn playback_failure(&self, event: &Self::Event, stop: &Self::Stop) -> Message;

    /// Why an edit has cut the run short before the transition with the title `next`.
    fn replay_failure(next: Option<Message>, stop: &Self::Stop) -> Message;

    /// Fits the inputs to this version of the design.
    fn update_inputs(&self, _inputs: &mut Self::Inputs) {}

    /// Makes the inputs show an event that is being played.
    fn show_event(&self, _inputs: &mut Self::Inputs, _event: &Self::Event) {}

    /// Takes into the inputs whatever a stored run has settled for all its events.
    fn load_inputs(_inputs: &mut Self::Inputs, _last: &Self::Case) {}
}

/// One transition in words.
#[derive(Default)]
pub struct Transition {
    pub title: Message,
    /// Who caused it.
    pub actor: Message,
    /// Why it went as it did, where the case went, and what was set or skipped on the way.
    pub details: Vec<Message>,
}

/// What the canvas shows of a run.
#[derive(Default)]
pub struct RunOverlay {
    /// Where the case has been.
    pub taken: Coverage,
    /// The nodes that the case is in, each with its status.
    pub current: FxHashMap<Key, Message>,
    /// For such nodes, who has the case, without the engine's statuses.
    pub holders: FxHashMap<Key, Message>,
    /// Those whose due date has passed.
    pub overdue: FxHashSet<Key>,
    /// The last event ended in an exception.
    pub has_faulted: bool,
    /// By [`OpenEvent::row`].
    pub buttons: FxHashMap<(Key, Key), OpenEvent>,
    /// Such as "1 of 2", and whom the join waits for.
    pub joins: FxHashMap<Key, (Message, Message)>,
    pub breakpoints: FxHashSet<Key>,
}

impl RunOverlay {
    /// What to write on a node that the case is in. `is_plain` is for people who know nothing of the engine.
    pub fn caption(&self, node: Key, is_plain: bool) -> Option<&Message> {
        self.holders.get(&node).filter(|_| is_plain).or(self.current.get(&node))
    }
}
