//! A person stepping through a case: history, rewinding, questions and answers, following edits, and playback.

mod interactive;

use std::any::Any;
use std::time::Duration;

use rustc_hash::FxHashSet;

pub use self::interactive::{Interactive, RunOverlay, Transition};
use super::scenario::Scenario;
use super::{Answers, Event, OpenEvent, Run};
use crate::base::key::Key;
use crate::base::message::{Language, Message};

/// Between two transitions of a run that plays by itself.
const STEP_INTERVAL: Duration = Duration::from_millis(700);

pub struct Session<M: Interactive> {
    run: Run<M>,
    /// The run as the user made it, while an edit cuts it short. All of it comes back if the design is repaired.
    intended: Option<Run<M>>,
    /// An event that waits for the answer to a question.
    pending: Option<(M::Event, String)>,
    playback: Option<Playback>,
    pub inputs: M::Inputs,
    pub controls: Controls,
}

#[derive(Default)]
struct Playback {
    /// When the next transition is due. `None` until the first tick.
    due: Option<Duration>,
    /// Shown once the run has reached its end.
    final_notice: Option<Message>,
}

/// The part of a session that a front end reads and sets freely.
#[derive(Default)]
pub struct Controls {
    pub answers: Answers,
    pub breakpoints: FxHashSet<Key>,
    /// Whether to stop before each automatic transition.
    pub pauses_in_chains: bool,
    /// Whether to leave out the engine's own terms, such as statuses.
    pub is_plain: bool,
    /// Why the last event did not go through, or what went wrong in the run that was played.
    pub notice: Option<Message>,
    /// A node that the canvas should bring into view.
    pub to_reveal: Option<Key>,
    /// The history should scroll to the present.
    pub has_moved: bool,
}

/// A [`Session`] of any machine.
pub trait AnySession: Any {
    fn controls(&mut self) -> &mut Controls;

    /// How many transitions have happened, and how many there are in all.
    fn position(&self) -> (usize, usize);

    /// `index` is below the second number of [`AnySession::position`].
    fn transition(&self, index: usize) -> Transition;

    fn overlay(&self) -> RunOverlay;

    /// Sends the open event with this id, with the inputs as they stand.
    fn take(&mut self, id: i32);

    /// The title and the text of a question that holds up an event.
    fn question(&self) -> Option<(Message, &str)>;

    /// Sends the event that was held up, or gives it up if there is no answer.
    fn answer(&mut self, answer: Option<bool>);

    fn go_to(&mut self, position: usize);

    /// By a whole event, unless the user is stepping through chains.
    fn back(&mut self);

    /// By a whole event or up to a breakpoint, unless the user is stepping through chains.
    fn forward(&mut self);

    /// Loads stored events and plays them from the start. `fault` is shown at the end.
    fn play(&mut self, events: &[Event], fault: Option<Message>);

    fn is_playing(&self) -> bool;

    fn toggle_play(&mut self);

    /// Lets playback catch up with `now`, counted from any fixed time. Gives how soon to call it again.
    fn tick(&mut self, now: Duration) -> Option<Duration>;

    /// Takes over from the session of an earlier version of the design, and replays its run as far as that still holds.
    fn continue_from(&mut self, earlier: Box<dyn AnySession>);

    /// The run up to the present, expecting what happened.
    fn scenario(&self, name: Option<String>, language: Language) -> Scenario<Event>;
}

impl dyn AnySession {
    /// For the form of one kind of document.
    pub fn downcast<M: Interactive>(&self) -> Option<&Session<M>> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn downcast_mut<M: Interactive>(&mut self) -> Option<&mut Session<M>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl<M: Interactive> Session<M> {
    pub fn new(machine: M) -> Session<M> {
        let (mut inputs, controls) = Default::default();
        machine.update_inputs(&mut inputs);
        Session { run: Run::new(machine), intended: None, pending: None, playback: None, inputs, controls }
    }

    pub fn run(&self) -> &Run<M> {
        &self.run
    }

    pub fn machine(&self) -> &M {
        self.run.machine()
    }

    pub fn case(&self) -> &M::Case {
        self.run.case()
    }

    /// No event is open inside a chain of automatic transitions.
    pub fn open_events(&self) -> Vec<OpenEvent> {
        if self.run.is_mid_event() {
            return Vec::new();
        }
        self.machine().open_events(self.case(), &self.inputs, &self.controls.answers)
    }

    /// Sends an event. If that needs an answer, the question is put; any other failure becomes the notice.
    pub fn send(&mut self, event: Result<M::Event, Message>) {
        let event = match event {
            Ok(event) => event,
            Err(error) => return self.controls.notice = Some(error),
        };
        let Err(stop) = self.try_send(&event) else { return };
        match M::question(&stop) {
            Some(question) => self.pending = Some((event, question.to_owned())),
            None => self.controls.notice = Some(M::send_failure(self, &event, &stop)),
        }
    }

    /// Sends an event, and pauses at the first breakpoint in it.
    pub fn try_send(&mut self, event: &M::Event) -> Result<(), M::Stop> {
        let before = self.run.position();
        let sent = self.run.send_with_answers(event, &self.controls.answers);
        if sent.is_ok() {
            self.intended = None;
            self.forget_used_answers();
        }
        let after = self.run.position();
        let pause = (before..after).find(|index| self.controls.pauses_in_chains || self.hits_breakpoint(*index));
        self.go_to(pause.map_or(after, |index| index + 1));
        sent
    }

    pub(super) fn forget_used_answers(&mut self) {
        self.controls.answers.retain(|question, _| !self.run.machine().is_asked_each_time(question));
    }

    /// Goes on to the end of the next event, or to a breakpoint in it.
    pub fn run_chain(&mut self) {
        let (entries, next) = (self.run.entries(), self.run.position());
        let ends_event = |index: usize| entries.get(index + 1).is_none_or(|entry| entry.begins_event);
        let last = (next..entries.len()).find(|index| self.hits_breakpoint(*index) || ends_event(*index));
        self.go_to(last.map_or(next, |index| index + 1));
    }

    /// Replays the run with each event changed. Gives the reason if that cuts it short.
    pub fn rewrite(&mut self, change: impl FnMut(&M::Event) -> M::Event) -> Option<M::Stop> {
        let (run, stop) = self.run.replayed_on(self.machine().clone(), change);
        self.run = run;
        stop
    }

    fn hits_breakpoint(&self, index: usize) -> bool {
        let entered = self.run.entries().get(index).map(|entry| self.machine().entered(entry));
        entered.is_some_and(|nodes| nodes.iter().any(|node| self.controls.breakpoints.contains(node)))
    }

    fn is_stepping_by_transition(&self) -> bool {
        self.controls.pauses_in_chains || self.run.is_mid_event()
    }

    /// Unlike [`AnySession::go_to`], this lets playback go on.
    fn move_to(&mut self, position: usize) {
        self.run.go_to(position);
        self.controls.to_reveal = self.run.past().last().map_or(Some(Key::START), |last| self.machine().focus(last));
        self.controls.has_moved = true;
    }
}

impl<M: Interactive> AnySession for Session<M> {
    fn controls(&mut self) -> &mut Controls {
        &mut self.controls
    }

    fn position(&self) -> (usize, usize) {
        (self.run.position(), self.run.entries().len())
    }

    fn transition(&self, index: usize) -> Transition {
        let entry = &self.run.entries()[index];
        if self.controls.is_plain { self.machine().describe_plainly(entry) } else { self.machine().describe(entry) }
    }

    fn overlay(&self) -> RunOverlay {
        let mut overlay = RunOverlay {
            has_faulted: M::has_faulted(self.case()),
            buttons: self.open_events().into_iter().map(|open| (open.row, open)).collect(),
            breakpoints: self.controls.breakpoints.clone(),
            ..RunOverlay::default()
        };
        self.machine().cover(self.run.past(), &mut overlay.taken);
        M::mark_nodes(&self.run, &mut overlay);
        overlay
    }

    fn take(&mut self, id: i32) {
        self.send(self.machine().event(id, self.case(), &self.inputs));
    }

    fn question(&self) -> Option<(Message, &str)> {
        let (event, question) = self.pending.as_ref()?;
        Some((self.machine().question_title(event, question), question))
    }

    fn answer(&mut self, answer: Option<bool>) {
        if let Some(((event, question), answer)) = self.pending.take().zip(answer) {
            self.controls.answers.insert(question, answer);
            self.send(Ok(event));
        }
    }

    fn go_to(&mut self, position: usize) {
        (self.playback, self.pending, self.controls.notice) = (None, None, None);
        self.move_to(position);
    }

    fn back(&mut self) {
        let by_transition = self.is_stepping_by_transition();
        self.go_to(self.run.past().iter().rposition(|entry| by_transition || entry.begins_event).unwrap_or(0));
    }

    fn forward(&mut self) {
        if self.is_stepping_by_transition() { self.go_to(self.run.position() + 1) } else { self.run_chain() }
    }

    fn play(&mut self, events: &[Event], fault: Option<Message>) {
        (self.run, self.intended) = (Run::new(self.machine().clone()), None);
        let mut failure = None;
        for event in events.iter().filter_map(Event::downcast) {
            failure = self.run.send(event).err().map(|stop| self.machine().playback_failure(event, &stop));
        }
        // An exception that the case shows says more than the finding does.
        let final_notice = failure.or(fault.filter(|_| !M::has_faulted(self.case())));
        self.controls.answers = M::take_answers(&mut self.case().clone());
        M::load_inputs(&mut self.inputs, self.run.case());
        self.go_to(0);
        self.playback = Some(Playback { due: None, final_notice });
    }

    fn is_playing(&self) -> bool {
        self.playback.is_some()
    }

    fn toggle_play(&mut self) {
        let ((past, all), was_playing) = (self.position(), self.is_playing());
        self.go_to(if past == all && !was_playing { 0 } else { past });
        self.playback = (!was_playing).then(Playback::default);
    }

    fn tick(&mut self, now: Duration) -> Option<Duration> {
        let due = self.playback.as_mut()?.due.get_or_insert(now + STEP_INTERVAL / 2);
        if now < *due {
            return Some(*due - now);
        }
        *due = now + STEP_INTERVAL;
        let index = self.run.position();
        self.move_to(index + 1);
        if let Some(entry) = self.run.past().last() {
            self.run.machine().show_event(&mut self.inputs, &entry.event);
        }
        let is_at_end = self.run.position() == self.run.entries().len();
        if is_at_end || self.hits_breakpoint(index) {
            self.controls.notice = self.playback.take()?.final_notice.filter(|_| is_at_end);
        }
        Some(STEP_INTERVAL)
    }

    fn continue_from(&mut self, earlier: Box<dyn AnySession>) {
        let Ok(earlier) = (earlier as Box<dyn Any>).downcast::<Session<M>>() else { return };
        let Session { run, intended, playback, mut inputs, mut controls, pending: _ } = *earlier;
        let (original, machine) = (intended.unwrap_or(run), self.machine());
        let (run, stop) = original.replayed_on(machine.clone(), |event| machine.migrate(original.machine(), event));
        let unplayed = original.event_entries().nth(run.event_entries().count());
        let next = unplayed.map(|entry| original.machine().describe(entry).title);
        let is_cut_short = stop.is_some() || next.is_some();
        controls.notice = stop.map(|stop| M::replay_failure(next, &stop));
        machine.update_inputs(&mut inputs);
        *self = Session { run, intended: is_cut_short.then_some(original), pending: None, playback, inputs, controls };
    }

    fn scenario(&self, name: Option<String>, language: Language) -> Scenario<Event> {
        Scenario::of(name, self.run.events().cloned()).play(self.machine().clone(), language).erased()
    }
}
