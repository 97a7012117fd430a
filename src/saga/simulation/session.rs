//! A saga in the simulator, and what each delivery did in words.

use super::{Case, Delivery, NetworkFault, Origin, Simulator};
use crate::base::key::Key;
use crate::base::message::{Message, message, word};
use crate::machine::session::{Interactive, RunOverlay, Session, Transition};
use crate::machine::{Entry, Run};
use crate::saga::describe::excerpt;
use crate::saga::engine::*;

impl Interactive for Simulator {
    fn describe(&self, Entry { event, case, .. }: &Entry<Self>) -> Transition {
        let sender = sender(case).unwrap_or_else(|| message!("sender-saga"));
        Transition {
            title: Message::from(&event.event),
            actor: if case.receipt.is_some() { sender } else { Message::default() },
            details: details(&self.program, event, case),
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
        message!("question-title", name = delivery.event)
    }

    fn send_failure(_: &Session<Self>, delivery: &Delivery, stop: &Stop) -> Message {
        message!("delivery-refused", event = delivery.event, stop = stop)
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

/// `case` is the one after `delivery`.
fn details(program: &Program, delivery: &Delivery, case: &Case) -> Vec<Message> {
    let mut lines = match delivery.network {
        Some(NetworkFault::Drop) => vec![message!("trace-dropped")],
        Some(NetworkFault::Duplicate) => vec![message!("trace-duplicated")],
        Some(NetworkFault::Overtake) => vec![message!("trace-before-save")],
        None => Vec::new(),
    };
    let Some(receipt) = &case.receipt else { return lines };
    lines.extend(receipt.trace.iter().filter_map(|event| line(program, event)));
    let policy = program.event(&delivery.event).map(|event| &program.events[event].on_missing);
    match (receipt.outcome, &receipt.failure, policy) {
        (_, Some(failure), _) => lines.push(failure.error.clone()),
        (Outcome::MissingInstance, _, Some(Policy::Redeliver)) => lines.push(message!("no-instance-redelivered")),
        (Outcome::MissingInstance, _, Some(Policy::Execute(_))) => lines.insert(0, message!("finds-no-instance")),
        (Outcome::MissingInstance, ..) => lines.push(message!("no-instance-dropped")),
        _ if lines.is_empty() => lines.push(message!("trace-no-change")),
        _ => {}
    }
    lines
}

fn line(program: &Program, traced: &TraceEvent) -> Option<Message> {
    let event = |event: &EventIndex| &program.events[*event].name;
    Some(match traced {
        TraceEvent::Created => message!("trace-instance-created"),
        TraceEvent::Tested { condition, holds } => {
            message!("condition-verdict", condition = excerpt(&condition.to_string()), holds = word(&holds.to_string()))
        }
        TraceEvent::FilteredOut { .. } => message!("trace-no-filter-matches"),
        TraceEvent::Assigned { field, value, expr } => {
            let value = value.as_ref().map_or_else(|| expr.to_string(), ToString::to_string);
            format!("{} = {}", program.data[*field].name, excerpt(&value)).into()
        }
        TraceEvent::Moved { to, .. } => format!("→ {}", program.states[*to].name).into(),
        TraceEvent::Emitted(Emission { channel, message, .. }) => match channel {
            Channel::Publish => message!("publishes", message = message),
            Channel::Send => message!("sends", message = message),
            Channel::Respond => message!("responds-with", message = message),
            Channel::Timer(_) => message!("schedules", message = message),
            Channel::Request(_) => message!("requests", message = message),
            Channel::Timeout(..) => return None,
        },
        TraceEvent::Logged(text) => message!("logs", text = excerpt(text)),
        TraceEvent::Raised(raised) => message!("raises", event = event(raised)),
        TraceEvent::Ignored { event: ignored, by: Some(_) } => message!("ignores", event = event(ignored)),
        TraceEvent::Ignored { event: ignored, by: None } => {
            message!("trace-ignored-as-unhandled", event = event(ignored))
        }
        TraceEvent::StaleTimer => message!("trace-stale-timer"),
        TraceEvent::Caught(exception) => message!("catches", exception = exception),
        TraceEvent::Skipped(code) => message!("trace-code-skipped", code = excerpt(code)),
        TraceEvent::OutboxDiscarded => message!("trace-outbox-discarded"),
        TraceEvent::Deleted => message!("trace-instance-deleted"),
        TraceEvent::Ran { .. } | TraceEvent::Asked { .. } | TraceEvent::RequestAnswered(_) => return None,
    })
}

/// Who sent the message that led to `case`. `None` for the saga itself.
pub fn sender(case: &Case) -> Option<Message> {
    match case.delivered.as_ref().map(|flight| (flight.origin, &flight.cause)) {
        None => Some(message!("outside")),
        Some((Origin::Published, _)) => None,
        Some((origin, _)) if origin.is_timed() => Some(message!("scheduler")),
        Some((_, command)) => Some(message!("service-of", command = command)),
    }
}
