//! A workflow at the prompt.

use super::{Event, Inputs, Offer, SimulatedCase, Simulator, explain};
use crate::base::message::{Language, Message, message};
use crate::machine::prompt::{Console, Request, split_command};
use crate::machine::session::{Interactive, Session};
use crate::machine::{Entry, Readiness};
use crate::workflow::engine::{ActionCode, Phase, Record, Stop};

impl Console for Simulator {
    fn greeting(session: &mut Session<Self>, file: Message) -> Vec<Message> {
        let mut lines = vec![message!("workflow-prompt-greeting", file = file)];
        // The list starts empty, so that a saved run has the inputs in the order in which they were set.
        let names = Message::join(session.inputs.values.drain(..).map(|(name, _)| name), ", ");
        if !names.is_empty() {
            lines.push(message!("workflow-prompt-inputs", names = names));
        }
        lines
    }

    fn help() -> Message {
        message!("workflow-prompt-help")
    }

    fn label(inputs: &Inputs) -> &str {
        &inputs.caller
    }

    fn status(&self, SimulatedCase { case, .. }: &SimulatedCase) -> Message {
        let place = |record: &Record| {
            let status = explain::status_and_owner(&self.program, record);
            self.program.steps[record.step].name.clone() + format!(" ({status})")
        };
        match case.phase {
            Phase::Created => message!("case-not-started"),
            Phase::Activated => message!("case-now-in", place = Message::join(case.current.iter().map(place), ", ")),
            Phase::Completed => message!("case-complete"),
        }
    }

    fn menu(session: &Session<Self>) -> Vec<Message> {
        let line = |offer: &Offer| {
            let mut line = numbered(session, offer);
            if let Some(step) = offer.step.filter(|_| session.case().case.current.len() > 1) {
                line = message!("action-in-step", action = line, step = session.machine().program.steps[step].name);
            }
            match offer.readiness() {
                Readiness::Ready => line,
                Readiness::Asks => line + "  " + message!("action-will-ask"),
                Readiness::Blocked => line + "  " + message!("action-not-available"),
            }
        };
        offers(session).iter().map(line).collect()
    }

    fn data(&self, SimulatedCase { case, .. }: &SimulatedCase) -> Vec<Message> {
        if case.data.is_empty() {
            return vec![message!("case-has-no-data")];
        }
        let symbols = &self.program.symbols;
        case.data.iter().map(|(name, value)| format!("  {} = {}", symbols.text(*name), value.shown()).into()).collect()
    }

    fn names_event(session: &Session<Self>, line: &str, language: Language) -> bool {
        let actions = &session.machine().program.actions;
        offers(session).iter().any(|offer| language.words(&actions[offer.action].name).eq_ignore_ascii_case(line))
    }

    fn read_command(session: &mut Session<Self>, line: &str) -> Option<Request<Event>> {
        match split_command(line) {
            ("why", _) => {
                let program = &session.machine().program;
                let reason = |offer| numbered(session, offer) + ": " + explain::availability(program, offer);
                return Some(Request::Show(offers(session).iter().map(reason).collect()));
            }
            ("as", names) => {
                let mut names = names.split_whitespace();
                session.inputs.caller = names.next().unwrap_or_default().to_owned();
                session.inputs.groups = names.collect::<Vec<_>>().join(",");
            }
            ("set", assignment) => set(&mut session.inputs.values, assignment),
            ("forget", _) => session.controls.answers.clear(),
            _ => return None,
        }
        Some(Request::Done)
    }

    fn read_event(session: &mut Session<Self>, line: &str, language: Language) -> Request<Event> {
        let actions = &session.machine().program.actions;
        let mut named: Vec<_> = offers(session).iter().map(|offer| offer.action).collect();
        let is_named =
            |it: &ActionCode| language.words(&it.name).eq_ignore_ascii_case(line) || line.parse() == Ok(it.id);
        named.retain(|action| is_named(&actions[*action]));
        named.dedup();
        match named[..] {
            [] => Request::Invalid(message!("prompt-no-such-action", name = line)),
            [action] => Request::Send(session.inputs.event(actions[action].id, session.case())),
            _ => Request::Invalid(message!("prompt-ambiguous-action", name = line)),
        }
    }

    fn heading(&self, entry: &Entry<Self>) -> Message {
        let action = self.describe(entry).title;
        match &entry.event.caller {
            _ if !entry.begins_event => message!("action-taken-automatically", action = action),
            Some(caller) => message!("action-taken-by", action = action, caller = caller),
            None => action,
        }
    }

    fn blocked_by(session: &Session<Self>, event: &Event, stop: &Stop) -> Option<Message> {
        let program = &session.machine().program;
        let offer = offers(session).into_iter().find(|offer| program.actions[offer.action].id == event.action)?;
        (*stop == Stop::Unavailable && offer.available == Ok(false)).then(|| explain::availability(program, &offer))
    }

    fn transcript_failure(event: &Event, stop: Option<&Stop>) -> Option<Message> {
        Some(match stop {
            Some(stop) if stop.is_refusal() => message!("transcript-action-refused", id = event.action, stop = stop),
            Some(stop) => message!("transcript-action-fails", id = event.action, stop = stop),
            None => message!("transcript-action-ignored", id = event.action),
        })
    }

    fn event_in_words(&self, event: &Event, run: &[&Event]) -> (Message, Vec<Message>) {
        let mut given = Vec::new();
        if let Some(caller) = event.caller.as_ref().filter(|_| run.iter().any(|other| other.caller != event.caller)) {
            given.push(message!("event-by-caller", caller = caller));
        }
        given.extend(event.groups.iter().map(|group| message!("event-in-group", group = group)));
        given.extend(event.inputs.iter().map(|(name, value)| format!("{name} = {value}").into()));
        (self.action_name(event.action), given)
    }
}

fn offers(session: &Session<Simulator>) -> Vec<Offer> {
    session.machine().offers(session.case(), &session.inputs.query(session.case(), &session.controls.answers))
}

fn numbered(session: &Session<Simulator>, offer: &Offer) -> Message {
    let action = &session.machine().program.actions[offer.action];
    Message::from(format!("{:>6}  ", action.id)) + action.name.clone()
}

/// `NAME VALUE` or `NAME=VALUE` gives an input, and `NAME` alone takes it away.
fn set(values: &mut Vec<(String, String)>, assignment: &str) {
    let Some((name, value)) = assignment.split_once([' ', '=']) else {
        return values.retain(|(name, _)| name != assignment);
    };
    let value = Some(value.trim_start_matches([' ', '='])).filter(|value| !value.is_empty()).unwrap_or("\"\"");
    match values.iter_mut().find(|(known, _)| known == name) {
        Some((_, known)) => *known = value.to_owned(),
        None => values.push((name.to_owned(), value.to_owned())),
    }
}
