//! A saga at the prompt.

use super::{Case, Delivery, NetworkFault, Simulator, typed_value};
use crate::base::message::{Language, Message, message};
use crate::machine::prompt::{Console, Request, split_command};
use crate::machine::session::Session;
use crate::saga::engine::{Program, Reaction, Stop};

impl Console for Simulator {
    fn greeting(_: &mut Session<Self>, file: Message) -> Vec<Message> {
        vec![message!("saga-prompt-greeting", file = file)]
    }

    fn help() -> Message {
        message!("saga-prompt-help")
    }

    fn status(&self, case: &Case) -> Message {
        match &case.instance {
            Some(instance) => message!("case-now-in", place = self.program.states[instance.state].name),
            None => message!("case-has-no-instance"),
        }
    }

    fn menu(session: &Session<Self>) -> Vec<Message> {
        let (program, case) = (&*session.machine().program, session.case());
        let line = |index: usize| {
            let fields = program.events[index].fields.iter().filter(|field| field.kind != "Guid");
            let fields: String = fields.map(|field| format!(" {}=…", field.name)).collect();
            let line = Message::from(format!("  {}{fields}", program.events[program.as_handled(index)].name));
            let flight = case.flight.iter().find(|flight| flight.events.contains(&index));
            match (flight, program.reaction(case.state(), index)) {
                (Some(flight), _) => Some(line + "  " + message!("event-in-flight", cause = flight.cause)),
                (None, Reaction::Handles(..)) if program.is_from_outside(index) => Some(line),
                _ => None,
            }
        };
        (0..program.events.len()).filter_map(line).collect()
    }

    fn data(&self, case: &Case) -> Vec<Message> {
        let values = case.instance.iter().flat_map(|instance| instance.data.iter().zip(&self.program.data));
        values.filter_map(|(value, field)| Some(format!("  {} = {}", field.name, value.as_ref()?).into())).collect()
    }

    fn names_event(session: &Session<Self>, line: &str, _: Language) -> bool {
        session.machine().program.event(split_command(line).0).is_some()
    }

    fn read_command(session: &mut Session<Self>, line: &str, _: Language) -> Option<Request<Delivery>> {
        let (command, event) = split_command(line);
        let fault = match command {
            "duplicate" => NetworkFault::Duplicate,
            "drop" => NetworkFault::Drop,
            "overtake" => NetworkFault::Overtake,
            _ => return None,
        };
        Some(request(session, event, Some(fault)))
    }

    fn read_event(session: &mut Session<Self>, line: &str, _: Language) -> Request<Delivery> {
        request(session, line, None)
    }

    fn transcript_failure(&self, delivery: &Delivery, stop: Option<&Stop>) -> Option<Message> {
        stop.map(|stop| message!("transcript-not-delivered", event = delivery.event, stop = stop))
    }

    fn event_in_words(&self, delivery: &Delivery, _: &[&Delivery]) -> (Message, Vec<Message>) {
        let mut given = Vec::from_iter(delivery.network.map(|_| message!("event-before-save")));
        given.extend(delivery.message.iter().map(|(name, value)| format!("{name} = {value}").into()));
        (Message::from(&delivery.event), given)
    }
}

fn request(session: &mut Session<Simulator>, typed: &str, network: Option<NetworkFault>) -> Request<Delivery> {
    // There is no `forget` here: going back past an answer takes it back.
    session.controls.answers = session.case().answers.clone();
    match parse(&session.machine().program, typed) {
        Ok(delivery) => Request::Send(Delivery { network, ..delivery }),
        Err(error) => Request::Invalid(error),
    }
}

/// `EVENT FIELD=VALUE …`
fn parse(program: &Program, typed: &str) -> Result<Delivery, Message> {
    let begins_with = |name: &str| {
        typed.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name))
            && typed[name.len()..].chars().next().is_none_or(char::is_whitespace)
    };
    let event = program.events.iter().filter(|it| begins_with(&it.name)).max_by_key(|it| it.name.len());
    let event = event.ok_or_else(|| message!("prompt-no-such-event", name = typed))?;
    let mut delivery = Delivery::of(&event.name);
    for pair in typed[event.name.len()..].split_whitespace() {
        let field = |name: &str| event.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name));
        let given = pair.split_once('=').and_then(|(name, text)| Some((field(name)?, text)));
        let (field, text) = given.ok_or_else(|| message!("prompt-not-a-field", text = pair, event = event.name))?;
        let value = typed_value(&program.saga, field, text)
            .map_err(|wanted| message!("prompt-wrong-value", field = field.name, wanted = wanted))?;
        delivery.message.insert(field.name.clone(), value);
    }
    Ok(delivery)
}
