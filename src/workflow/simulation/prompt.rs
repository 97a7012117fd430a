//! A workflow at the prompt.

use super::{Event, FormField, Inputs, Offer, Person, SimulatedCase, Simulator, Wait, explain, from_json};
use crate::base::message::{Language, Message, message};
use crate::machine::prompt::{Console, Request, split_command};
use crate::machine::scenario::Testable;
use crate::machine::session::{Session, Transition};
use crate::machine::{Entry, Readiness};
use crate::workflow::engine::{Phase, Record, Stop};

impl Console for Simulator {
    fn greeting(session: &mut Session<Self>, file: Message) -> Vec<Message> {
        let mut lines = vec![message!("workflow-prompt-greeting", file = file)];
        let names = Message::join(session.inputs.values.iter().map(|(name, _)| name), ", ");
        if !names.is_empty() {
            lines.push(message!("workflow-prompt-inputs", names = names));
        }
        // Only what is given stays, so that a saved run has the inputs in the order in which they were set.
        session.inputs.values.retain(|(_, value)| !value.is_empty());
        let cast = session.machine().cast(session.case(), &session.inputs);
        if session.machine().is_approval() {
            lines.push(message!(
                "workflow-prompt-roles",
                roles = Message::join(cast.iter().map(|person| session.machine().person_words(person)), ", ")
            ));
        }
        lines
    }

    fn is_plain(&self) -> bool {
        self.is_approval()
    }

    fn help() -> Message {
        message!("workflow-prompt-help")
    }

    fn label(inputs: &Inputs) -> &str {
        &inputs.caller
    }

    fn status(&self, SimulatedCase { case, clock, .. }: &SimulatedCase) -> Message {
        let is_plain = self.is_approval();
        let place = |(place, record): (usize, &Record)| {
            let status =
                if is_plain { self.holder(record) } else { explain::status_and_owner(&self.program, record).into() };
            let facts = [status].into_iter().chain(clock.due_words(place)).filter(|fact| !fact.is_empty());
            let (name, facts) = (self.program.steps[record.step].name.clone(), Message::join(facts, ", "));
            if facts.is_empty() { name } else { name + " (" + facts + ")" }
        };
        match case.phase {
            Phase::Created => message!("case-not-started"),
            Phase::Activated => {
                message!("case-now-in", place = Message::join(case.current.iter().enumerate().map(place), ", "))
            }
            Phase::Completed => message!("case-complete"),
        }
    }

    fn menu(session: &Session<Self>) -> Vec<Message> {
        let simulator = session.machine();
        let mut tasks = simulator.open_tasks(session.case(), &session.inputs, &session.controls.answers);
        tasks.retain(|task| simulator.is_approval() && task.is_for_others && !task.others.is_empty());
        let mut lines = Vec::new();
        for offer in offers(session) {
            let key = simulator.program.actions[offer.action].key;
            let is_for_others = || tasks.iter().flat_map(|task| &task.actions).any(|action| action.event.row.1 == key);
            lines.push(match offer.readiness() {
                Readiness::Ready => listed(session, &offer),
                Readiness::Asks => listed(session, &offer) + "  " + message!("action-will-ask"),
                Readiness::Blocked if is_for_others() => continue,
                Readiness::Blocked => listed(session, &offer) + "  " + message!("action-not-available"),
            });
        }
        for task in tasks.iter().filter(|task| !task.node.is_fixed()) {
            let people = Message::join(task.others.iter().map(|person| simulator.person_words(person)), ", ");
            lines.push(message!("workflow-prompt-for-others", step = task.title, people = people));
        }
        let fields = simulator.form_of_offers(&offers(session));
        if !fields.is_empty() {
            lines.push(message!("workflow-prompt-form"));
        }
        lines.extend(fields.iter().map(|field| field_line(session, field)));
        lines
    }

    fn data(&self, case: &SimulatedCase) -> Vec<Message> {
        let data = self.case_data(case, self.is_approval());
        if data.is_empty() {
            return vec![message!("case-has-no-data")];
        }
        data.into_iter().map(|(name, value)| Message::from("  ") + name + " = " + value).collect()
    }

    fn names_event(session: &Session<Self>, line: &str, language: Language) -> bool {
        let actions = &session.machine().program.actions;
        offers(session).iter().any(|offer| language.words(&actions[offer.action].name).eq_ignore_ascii_case(line))
    }

    fn read_command(session: &mut Session<Self>, line: &str, language: Language) -> Option<Request<Event>> {
        match split_command(line) {
            ("why", _) => {
                let reason = |offer| listed(session, offer) + ": " + availability(session, offer);
                return Some(Request::Show(offers(session).iter().map(reason).collect()));
            }
            ("as", names) => act_as(session, names, language),
            ("set", assignment) => match fill_in(session, assignment, language) {
                Some(Err(error)) => return Some(Request::Invalid(error)),
                Some(Ok(())) => {}
                None => set(&mut session.inputs.values, assignment),
            },
            ("wait", span) => {
                let invalid = || Request::Invalid(message!("prompt-not-a-span"));
                return Some(Wait::parse(span).map_or_else(invalid, |wait| Request::Send(Event::waiting(wait))));
            }
            ("forget", _) => session.controls.answers.clear(),
            _ => return None,
        }
        Some(Request::Done)
    }

    fn read_event(session: &mut Session<Self>, line: &str, language: Language) -> Request<Event> {
        let actions = &session.machine().program.actions;
        let mut named = offers(session);
        named.retain(|offer| {
            let action = &actions[offer.action];
            language.words(&action.name).eq_ignore_ascii_case(line) || line.parse() == Ok(action.id)
        });
        // Several signers have an Approve each, and the caller means their own.
        if named.iter().any(|offer| offer.readiness() != Readiness::Blocked) {
            named.retain(|offer| offer.readiness() != Readiness::Blocked);
        }
        named.dedup_by_key(|offer| offer.action);
        match &named[..] {
            [] => Request::Invalid(message!("prompt-no-such-action", name = line)),
            [offer] => {
                let event = session.machine().filled_in(actions[offer.action].id, session.case(), &session.inputs);
                event.map_or_else(Request::Invalid, Request::Send)
            }
            _ => Request::Invalid(message!("prompt-ambiguous-action", name = line)),
        }
    }

    fn heading(entry: &Entry<Self>, transition: &Transition) -> Message {
        let action = transition.title.clone();
        match &entry.event.caller {
            _ if !entry.begins_event => message!("action-taken-automatically", action = action),
            Some(caller) => message!("action-taken-by", action = action, caller = caller),
            None => action,
        }
    }

    fn blocked_by(session: &Session<Self>, event: &Event, stop: &Stop) -> Option<Message> {
        if let Some(reason) = session.machine().form_error(stop) {
            return Some(reason);
        }
        let program = &session.machine().program;
        let offer = offers(session).into_iter().find(|offer| program.actions[offer.action].id == event.action)?;
        (*stop == Stop::Unavailable && offer.available == Ok(false)).then(|| availability(session, &offer))
    }

    fn transcript_failure(&self, event: &Event, stop: Option<&Stop>) -> Option<Message> {
        let action = self.event_title(event);
        Some(match stop {
            Some(stop) if stop.is_refusal() => message!("transcript-action-refused", action = action, stop = stop),
            Some(stop) => message!("transcript-action-fails", action = action, stop = stop),
            None => message!("transcript-action-ignored", action = action),
        })
    }

    fn event_in_words(&self, event: &Event, run: &[&Event]) -> (Message, Vec<Message>) {
        if let Some(wait) = event.wait {
            return (wait.words(), Vec::new());
        }
        let mut given = Vec::new();
        if let Some(caller) = event.caller.as_ref().filter(|_| run.iter().any(|other| other.caller != event.caller)) {
            given.push(message!("event-by-caller", caller = caller));
        }
        given.extend(event.groups.iter().map(|group| message!("event-in-group", group = group)));
        for (name, value) in &event.inputs {
            given.push(match self.approvals().field(name).and_then(|_| self.plain_datum(name, &from_json(value))) {
                Some((label, value)) => label + " = " + value,
                None => format!("{name} = {value}").into(),
            });
        }
        (self.action_name(event.action), given)
    }
}

fn offers(session: &Session<Simulator>) -> Vec<Offer> {
    let mut offers =
        session.machine().offers(session.case(), &session.inputs.query(session.case(), &session.controls.answers));
    session.machine().hide_idle_helpers(&mut offers);
    offers
}

fn availability(session: &Session<Simulator>, offer: &Offer) -> Message {
    session.machine().availability(offer, session.case(), session.machine().is_approval())
}

/// Such as `Amount * (number) = 5,000`.
fn field_line(session: &Session<Simulator>, field: &FormField) -> Message {
    let kind = if field.choices.is_empty() { field.kind.label() } else { Message::join(&field.choices, " / ") };
    let text = session.machine().field_text(&field.name, session.case(), &session.inputs);
    let line =
        Message::from("        ") + field.label.clone() + if field.is_required { " * (" } else { " (" } + kind + ")";
    if text.is_empty() { line } else { line + " = " + text }
}

/// A role by its name, or else a caller and their groups.
fn act_as(session: &mut Session<Simulator>, names: &str, language: Language) {
    let cast = session.machine().cast(session.case(), &session.inputs);
    let is_meant = |person: &&Person| {
        let role = session.machine().role_words(person);
        person.name == names || role.is_some_and(|role| language.words(&role).eq_ignore_ascii_case(names))
    };
    if let Some(person) = cast.iter().find(is_meant).filter(|_| session.machine().is_approval()) {
        return session.inputs.act_as(person);
    }
    let mut names = names.split_whitespace();
    session.inputs.caller = names.next().unwrap_or_default().to_owned();
    session.inputs.groups = names.collect::<Vec<_>>().join(",");
}

/// `FIELD VALUE`, by the field's label or name. `None` if it begins with neither.
fn fill_in(session: &mut Session<Simulator>, assignment: &str, language: Language) -> Option<Result<(), Message>> {
    let after = |name: &str| {
        let (head, rest) = assignment.split_at_checked(name.len())?;
        (head.eq_ignore_ascii_case(name) && (rest.is_empty() || rest.starts_with([' ', '=']))).then_some(rest)
    };
    let fields = session.machine().joint_form(&session.machine().program.actions);
    let named =
        fields.iter().filter_map(|field| Some((field, after(&language.words(&field.label)).or(after(&field.name))?)));
    let (field, rest) = named.min_by_key(|(_, rest)| rest.len())?;
    let text = rest.trim_start_matches([' ', '=']);
    if let Err(error) = field.read(text) {
        return Some(Err(error));
    }
    session.inputs.form.insert(field.name.clone(), text.to_owned());
    // Code outside the forms may read an input of the same name.
    if session.machine().loose_inputs(&session.inputs).iter().any(|(name, _)| *name == field.name) {
        set(&mut session.inputs.values, format!("{} {text}", field.name).trim());
    }
    Some(Ok(()))
}

/// Its id and name, and its step if the case is in several.
fn listed(session: &Session<Simulator>, offer: &Offer) -> Message {
    let program = &session.machine().program;
    let action = &program.actions[offer.action];
    let line = Message::from(format!("{:>6}  ", action.id)) + action.name.clone();
    match offer.step.filter(|_| session.case().case.current.len() > 1) {
        Some(step) => message!("action-in-step", action = line, step = program.steps[step].name),
        None => line,
    }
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
