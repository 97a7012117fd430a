//! A saga in the simulator.

use super::{Case, Delivery, Simulator, explain};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::machine::session::{Interactive, RunOverlay, Session, Transition};
use crate::machine::{Entry, Run};
use crate::saga::engine::{Stop, TraceEvent};

impl Interactive for Simulator {
    fn describe(&self, Entry { event, case, .. }: &Entry<Self>) -> Transition {
        let sender = explain::sender(case).unwrap_or_else(|| message!("the-saga-itself"));
        Transition {
            title: Message::from(&event.event),
            actor: if case.receipt.is_some() { sender } else { Message::default() },
            details: explain::details(&self.program, event, case),
        }
    }

    fn entered(&self, entry: &Entry<Self>) -> Vec<Key> {
        let has_moved = entry.trace.iter().any(|event| matches!(event, TraceEvent::Moved { .. }));
        Vec::from_iter(self.current_state(&entry.case).filter(|_| has_moved))
    }

    fn focus(&self, entry: &Entry<Self>) -> Option<Key> {
        self.current_state(&entry.case).or(Some(Key::START))
    }

    fn mark_nodes(run: &Run<Self>, overlay: &mut RunOverlay) {
        let (program, case) = (&*run.machine().program, run.case());
        if let Some(state) = run.machine().current_state(case) {
            let mut status = if Self::has_faulted(case) { message!("faulted") } else { message!("current") };
            let waiting = case.flight.iter().filter(|it| !it.is_stale(program, case.instance.as_ref())).count();
            if waiting > 0 {
                status = status + message!("count-in-flight", waiting = waiting);
            }
            overlay.current.insert(state, status);
        }
        let trace = case.receipt.as_ref().map_or(&[][..], |receipt| &receipt.trace[..]);
        if trace.contains(&TraceEvent::Deleted)
            && let Some(TraceEvent::Moved { to, .. }) = trace.iter().rfind(|it| matches!(it, TraceEvent::Moved { .. }))
        {
            overlay.current.insert(program.states[*to].key, message!("instance-deleted"));
        }
    }

    fn has_faulted(case: &Case) -> bool {
        case.failure().is_some()
    }

    fn migrate(&self, old: &Self, delivery: &Delivery) -> Delivery {
        let (old, new) = (&old.program, &self.program);
        let gone = old.event(&delivery.event).filter(|_| new.event(&delivery.event).is_none());
        let gone = gone.map(|event| &old.events[event]);
        let renamed = gone.and_then(|gone| new.events.iter().find(|it| (it.key, it.kind) == (gone.key, gone.kind)));
        Delivery { event: renamed.map_or(&delivery.event, |it| &it.name).clone(), ..delivery.clone() }
    }

    fn question_title(&self, delivery: &Delivery, _: &str) -> Message {
        message!("meets-a-condition-that-only", name = delivery.event)
    }

    fn send_failure(_: &Session<Self>, delivery: &Delivery, stop: &Stop) -> Message {
        message!("is-not-delivered", event = delivery.event, stop = stop)
    }

    fn playback_failure(&self, delivery: &Delivery, stop: &Stop) -> Message {
        message!("next-event-stops", event = delivery.event, stop = stop)
    }

    fn replay_failure(_: Option<Message>, stop: &Stop) -> Message {
        message!("saga-run-cut-short", stop = stop)
    }
}

impl Simulator {
    /// `None` while there is no instance.
    pub fn current_state(&self, case: &Case) -> Option<Key> {
        case.instance.as_ref().map(|instance| self.program.states[instance.state].key)
    }
}
