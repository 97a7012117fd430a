//! A run that can be rewound, branched and replayed.

use super::{Answers, Effect, Frame, Machine};

/// A case grows with its run, so keeping each would take memory by the square of the length. Others are replayed.
const MAX_CHECKPOINTS: usize = 32;

pub struct Run<M: Machine> {
    machine: M,
    entries: Vec<Entry<M>>,
    /// How many entries have happened. Those beyond can be gone forward to.
    position: usize,
    present: M::Case,
    /// Cases between two events, with their positions, in order. The first is the start.
    checkpoints: Vec<(usize, M::Case)>,
    /// The least distance between checkpoints.
    spacing: usize,
}

/// One transition.
pub struct Entry<M: Machine> {
    pub event: M::Event,
    /// False for the transitions that followed the event's own by themselves.
    pub begins_event: bool,
    /// Only what [`Machine::summary`] keeps. [`Run::case`] has all of the present one.
    pub case: M::Case,
    pub trace: Vec<M::TraceEvent>,
}

impl<M: Machine> Run<M> {
    pub fn new(machine: M) -> Run<M> {
        let (present, checkpoints) = (M::Case::default(), vec![(0, M::Case::default())]);
        Run { machine, entries: Vec::new(), position: 0, present, checkpoints, spacing: 1 }
    }

    pub fn machine(&self) -> &M {
        &self.machine
    }

    pub fn case(&self) -> &M::Case {
        &self.present
    }

    pub fn entries(&self) -> &[Entry<M>] {
        &self.entries
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn past(&self) -> &[Entry<M>] {
        &self.entries[..self.position]
    }

    pub fn go_to(&mut self, position: usize) {
        let position = position.min(self.entries.len());
        if position == self.position {
            return;
        }
        let (nearest, case) = &self.checkpoints[self.checkpoints.partition_point(|(at, _)| *at <= position) - 1];
        if self.is_mid_event() || !(*nearest..position).contains(&self.position) {
            (self.position, self.present) = (*nearest, case.clone());
        }
        while self.position < position {
            let frames = self.machine.step(&self.present, &self.entries[self.position].event).frames;
            let count = frames.len().min(position - self.position);
            self.present = frames.into_iter().take(count).next_back().expect("an event goes as it went before").case;
            self.position += count;
        }
    }

    /// Whether the run stands inside a chain of automatic transitions, where no event can be sent.
    pub fn is_mid_event(&self) -> bool {
        self.entries.get(self.position).is_some_and(|next| !next.begins_event)
    }

    fn finish_event(&mut self) {
        let rest = self.entries[self.position..].iter().take_while(|entry| !entry.begins_event).count();
        self.go_to(self.position + rest);
    }

    /// The first transition of each event, past and future.
    pub fn event_entries(&self) -> impl Iterator<Item = &Entry<M>> {
        self.entries.iter().filter(|entry| entry.begins_event)
    }

    /// The events up to the present.
    pub fn events(&self) -> impl Iterator<Item = &M::Event> {
        self.past().iter().filter(|entry| entry.begins_event).map(|entry| &entry.event)
    }

    /// Sends an event from the present, dropping any future that it replaces.
    pub fn send(&mut self, event: &M::Event) -> Result<(), M::Stop> {
        self.finish_event();
        let Effect { frames, stop } = self.machine.step(self.case(), event);
        if !frames.is_empty() {
            self.entries.truncate(self.position);
            self.checkpoints.retain(|(at, _)| *at <= self.position);
            for (index, Frame { case, trace }) in frames.into_iter().enumerate() {
                let summary = self.machine.summary(&case);
                self.entries.push(Entry { event: event.clone(), begins_event: index == 0, case: summary, trace });
                self.present = case;
            }
            self.position = self.entries.len();
            self.add_checkpoint();
        }
        stop.map_or(Ok(()), Err)
    }

    /// Adds to `event` only those of `answers` that it asks for, so that a saved run holds no others.
    /// A question that was answered earlier in the run but is missing from `answers` is asked again.
    pub fn send_with_answers(&mut self, event: &M::Event, answers: &Answers) -> Result<(), M::Stop> {
        self.finish_event();
        let (mut case, mut event, mut unused) = (self.present.clone(), event.clone(), answers.clone());
        M::take_answers(&mut case);
        while let Some(stop) = self.machine.step(&case, &event).stop
            && let Some(question) = M::question(&stop)
        {
            let Some((question, answer)) = unused.remove_entry(question) else { return Err(stop) };
            M::add_answer(&mut event, question, answer);
        }
        self.send(&event)
    }

    fn add_checkpoint(&mut self) {
        if self.checkpoints.last().is_some_and(|(last, _)| self.position < last + self.spacing) {
            return;
        }
        self.checkpoints.push((self.position, self.present.clone()));
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    /// The same events on a changed machine, as far as they still hold, and why they go no further if they do not.
    pub fn replayed_on(&self, machine: M, mut adapt: impl FnMut(&M::Event) -> M::Event) -> (Run<M>, Option<M::Stop>) {
        let mut run = Run::new(machine);
        let stop = self.event_entries().find_map(|entry| run.send(&adapt(&entry.event)).err());
        if self.position < self.entries.len() {
            run.go_to(self.position);
        }
        (run, stop)
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::base::message::Message;
    use crate::machine::{Coverage, OpenEvent};

    /// An event `n` is `n` transitions, each of which adds `n` to the case. Every case alive holds the token.
    #[derive(Clone)]
    struct Adder(Rc<()>);

    impl Machine for Adder {
        type Case = (Vec<usize>, Option<Rc<()>>);
        type Event = usize;
        type Inputs = ();
        type TraceEvent = ();
        type Stop = &'static str;

        fn open_events(&self, _: &Self::Case, _: &(), _: &Answers) -> Vec<OpenEvent> {
            Vec::new()
        }

        fn event(&self, id: i32, _: &Self::Case, _: &()) -> Result<usize, Message> {
            Ok(id as usize)
        }

        fn step(&self, (before, _): &Self::Case, event: &usize) -> Effect<Self> {
            let case = |count| ([&before[..], &vec![*event; count]].concat(), Some(self.0.clone()));
            let frames = (1..=*event).map(|count| Frame { case: case(count), trace: Vec::new() }).collect();
            Effect { frames, stop: None }
        }

        fn is_refusal(_: &Self::Stop) -> bool {
            false
        }

        fn observe(&self, _: &Self::Case, _: &usize, _: &dyn Fn(&str) -> bool) -> serde_json::Value {
            serde_json::Value::Null
        }

        fn cover(&self, _: &[Entry<Self>], _: &mut Coverage) {}
    }

    #[test]
    fn a_long_run_keeps_few_cases_and_goes_to_any_position() {
        let mut run = Run::new(Adder(Rc::default()));
        for number in 0..1000 {
            run.send(&(number % 4)).unwrap();
        }
        assert!(Rc::strong_count(&run.machine().0) <= MAX_CHECKPOINTS + 2);
        let all = run.case().0.clone();
        for position in [0, 1, 2, 3, 700, 701, 702, 699, 1499, 1500, 64, 1] {
            run.go_to(position);
            assert_eq!(run.case().0, all[..position]);
        }
        run.go_to(2);
        run.send(&1).unwrap();
        run.go_to(3);
        run.go_to(usize::MAX);
        assert_eq!(run.case().0, [1, 2, 2, 1]);
    }
}
