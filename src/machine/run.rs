//! A run that can be rewound, branched and replayed.

use super::{Effect, Machine};

pub struct Run<M: Machine> {
    machine: M,
    start: M::Case,
    entries: Vec<Entry<M>>,
    /// How many entries have happened. Those beyond can be gone forward to.
    position: usize,
}

/// One transition.
pub struct Entry<M: Machine> {
    pub event: M::Event,
    /// False for the transitions that followed the event's own by themselves.
    pub begins_event: bool,
    pub case: M::Case,
    pub notes: Vec<M::Note>,
}

impl<M: Machine> Run<M> {
    pub fn new(machine: M) -> Run<M> {
        Run { start: machine.new_case(), machine, entries: Vec::new(), position: 0 }
    }

    pub fn machine(&self) -> &M {
        &self.machine
    }

    pub fn case(&self) -> &M::Case {
        self.past().last().map_or(&self.start, |entry| &entry.case)
    }

    pub fn entries(&self) -> &[Entry<M>] {
        &self.entries
    }

    pub fn past(&self) -> &[Entry<M>] {
        &self.entries[..self.position]
    }

    pub fn go_to(&mut self, position: usize) {
        self.position = position.min(self.entries.len());
    }

    /// Whether the run stands inside a chain of automatic transitions, where no event can be sent.
    pub fn is_mid_event(&self) -> bool {
        self.entries.get(self.position).is_some_and(|next| !next.begins_event)
    }

    pub fn finish_event(&mut self) {
        while self.is_mid_event() {
            self.position += 1;
        }
    }

    /// Past and future.
    pub fn event_count(&self) -> usize {
        self.entries.iter().filter(|entry| entry.begins_event).count()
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
            let entries = frames.into_iter().enumerate();
            self.entries.extend(entries.map(|(index, frame)| Entry {
                event: event.clone(),
                begins_event: index == 0,
                case: frame.case,
                notes: frame.notes,
            }));
            self.position = self.entries.len();
        }
        stop.map_or(Ok(()), Err)
    }

    /// The same events on a changed machine, as far as they still hold, and why they go no further if they do not.
    pub fn replayed_on(&self, machine: M, adapt: impl Fn(&M::Event) -> M::Event) -> (Run<M>, Option<M::Stop>) {
        let mut run = Run::new(machine);
        let stop = self
            .entries
            .iter()
            .filter(|entry| entry.begins_event)
            .find_map(|entry| run.send(&adapt(&entry.event)).err());
        if self.position < self.entries.len() {
            run.go_to(self.position);
        }
        (run, stop)
    }
}
