//! Finding things in a saga.

use super::activity::flattened;
use super::limits::MAX_ANCESTORS;
use super::*;
use crate::base::key::Key;

/// Anything that can be selected.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    State(&'a State),
    Event(&'a Event),
    Message(&'a MessageType),
    Statement(&'a Statement),
    Activity(&'a Statement, &'a Activity),
}

/// An event that a handler can name.
#[derive(Clone, Debug)]
pub struct Trigger<'a> {
    pub name: String,
    /// Of the event or the statement that declares it.
    pub key: Key,
    pub message: Option<String>,
    pub source: Source<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    Event(&'a Event),
    Composite,
    /// `T.AnyReceived`, which is what comes over the bus.
    AnyTimer(&'a Schedule),
    /// `T.Received`, which a live timer raises.
    Timer,
    Response,
    Faulted(&'a Request),
    Timeout,
}

impl Trigger<'_> {
    pub fn correlation(&self) -> Option<&Correlation> {
        match self.source {
            Source::Event(event) => Some(&event.correlation),
            Source::AnyTimer(timer) => Some(&timer.correlation),
            _ => None,
        }
    }
}

impl Statement {
    pub fn key(&self) -> Key {
        match self {
            Statement::When(Handler { key, .. })
            | Statement::Ignore(Ignore { key, .. })
            | Statement::Hook(Hook { key, .. })
            | Statement::Composite(Composite { key, .. })
            | Statement::Schedule(Schedule { key, .. })
            | Statement::Request(Request { key, .. })
            | Statement::Code(Setup { key, .. }) => *key,
        }
    }

    pub fn activities(&self) -> &[Activity] {
        match self {
            Statement::When(Handler { activities, .. }) | Statement::Hook(Hook { activities, .. }) => activities,
            _ => &[],
        }
    }

    pub fn activities_mut(&mut self) -> Option<&mut Vec<Activity>> {
        match self {
            Statement::When(Handler { activities, .. }) | Statement::Hook(Hook { activities, .. }) => Some(activities),
            _ => None,
        }
    }

    /// The event, `during` and `except` of a handler or an ignore.
    pub fn binding(&self) -> Option<(&str, &[String], &[String])> {
        match self {
            Statement::When(Handler { event, during, except, .. })
            | Statement::Ignore(Ignore { event, during, except, .. }) => Some((event, during, except)),
            _ => None,
        }
    }

    pub fn binding_mut(&mut self) -> Option<(&mut String, &mut Vec<String>, &mut Vec<String>)> {
        match self {
            Statement::When(Handler { event, during, except, .. })
            | Statement::Ignore(Ignore { event, during, except, .. }) => Some((event, during, except)),
            _ => None,
        }
    }

    pub fn filter(&self) -> Option<&String> {
        match self {
            Statement::When(Handler { filter, .. }) | Statement::Ignore(Ignore { filter, .. }) => filter.as_ref(),
            _ => None,
        }
    }

    pub fn is_for_any_state(&self) -> bool {
        self.binding().is_some_and(|(_, during, _)| during.iter().any(|state| state == ANY))
    }
}

impl Handler {
    pub fn new(state: &str, event: &str, activities: impl IntoIterator<Item = ActivityKind>) -> Handler {
        let activities = activities.into_iter().map(Activity::from).collect();
        Handler { event: event.to_owned(), during: vec![state.to_owned()], activities, ..Handler::default() }
    }
}

impl Request {
    pub fn pending(&self) -> String {
        format!("{}.Pending", self.name)
    }

    pub fn has_timeout(&self) -> bool {
        let is_zero = |span: &str| {
            let amount = span.rsplit_once('(').map(|(_, amount)| amount.trim_end_matches(')').trim());
            let has_zero_amount = amount == Some("0") && span.starts_with("TimeSpan.");
            span.ends_with("TimeSpan.Zero") || span == "default" || has_zero_amount
        };
        !self.timeout.as_deref().is_some_and(is_zero)
    }
}

impl Part<'_> {
    pub fn key(self) -> Key {
        match self {
            Part::State(State { key, .. })
            | Part::Event(Event { key, .. })
            | Part::Message(MessageType { key, .. })
            | Part::Activity(_, Activity { key, .. }) => *key,
            Part::Statement(statement) => statement.key(),
        }
    }
}

macro_rules! statements {
    ($($method:ident: $variant:ident => $kind:ty),*) => {$(
        pub fn $method(&self) -> impl Iterator<Item = &$kind> {
            self.behaviour.iter().filter_map(|statement| if let Statement::$variant(it) = statement { Some(it) } else { None })
        }
    )*};
}

impl Saga {
    pub fn named(name: &str) -> Saga {
        Saga { version: VERSION, name: name.to_owned(), outbox: Some(true), ..Saga::default() }
    }

    statements!(
        handlers: When => Handler,
        composites: Composite => Composite,
        schedules: Schedule => Schedule,
        requests: Request => Request,
        setups: Code => Setup
    );

    pub fn has_unread_setup(&self) -> bool {
        self.setups().any(|setup| setup.unread)
    }

    /// The machine's name without "StateMachine" and the like.
    pub fn subject(&self) -> &str {
        let suffixes = ["StateMachine", "Machine", "Saga"].into_iter();
        suffixes.filter_map(|it| self.name.strip_suffix(it)).find(|stem| !stem.is_empty()).unwrap_or(&self.name)
    }

    pub fn display_name(&self) -> &str {
        self.display_name.as_ref().unwrap_or(&self.name)
    }

    pub fn instance_name(&self) -> String {
        if self.instance.name.is_empty() { format!("{}State", self.subject()) } else { self.instance.name.clone() }
    }

    pub fn state_field(&self) -> &str {
        if self.instance.state_field.is_empty() { "CurrentState" } else { &self.instance.state_field }
    }

    /// The data, with the fields that timers, requests and composite events name but nothing declares.
    pub fn data(&self) -> Vec<Field> {
        let tokens = self.schedules().map(|it| &it.token).chain(self.requests().filter_map(|it| it.id_field.as_ref()));
        let statuses = self.composites().map(|it| Field::new(&it.status, "int"));
        let mut data = self.instance.data.clone();
        for field in tokens.map(|name| Field::new(name, "Guid?")).chain(statuses) {
            if data.iter().all(|known| known.name != field.name) {
                data.push(field);
            }
        }
        data
    }

    /// `Initial`, the declared states, each request's pending state and `Final`, with the keys of their nodes.
    pub fn all_states(&self) -> Vec<(Key, String)> {
        let mut states = vec![(Key::START, INITIAL.into())];
        states.extend(self.states.iter().map(|state| (state.key, state.name.clone())));
        states.extend(self.requests().map(|request| (request.key, request.pending())));
        states.push((Key::END, FINAL.into()));
        states
    }

    /// The name for a node's key, which is `*` for the card of any state.
    pub fn state_name(&self, key: Key) -> Option<String> {
        self.nodes().find(|(known, _)| *known == key).map(|(_, name)| name)
    }

    /// The key and the name of everything that the diagram can show as a state.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (Key, String)> + use<> {
        self.all_states().into_iter().chain([(Key::ANYWHERE, ANY.into())])
    }

    pub fn triggers(&self) -> Vec<Trigger<'_>> {
        let mut triggers = Vec::new();
        let mut add = |name, key, message, source| triggers.push(Trigger { name, key, message, source });
        for it in &self.events {
            add(it.name.clone(), it.key, it.message.clone(), Source::Event(it));
        }
        for it in self.composites() {
            add(it.name.clone(), it.key, None, Source::Composite);
        }
        for it in self.schedules() {
            add(format!("{}.AnyReceived", it.name), it.key, Some(it.message.clone()), Source::AnyTimer(it));
            add(format!("{}.Received", it.name), it.key, Some(it.message.clone()), Source::Timer);
        }
        for it in self.requests() {
            for (response, suffix) in it.responses.iter().zip(["", "2", "3"]) {
                add(format!("{}.Completed{suffix}", it.name), it.key, Some(response.clone()), Source::Response);
            }
            add(format!("{}.Faulted", it.name), it.key, Some(format!("Fault<{}>", it.message)), Source::Faulted(it));
            let timeout = format!("RequestTimeoutExpired<{}>", it.message);
            add(format!("{}.TimeoutExpired", it.name), it.key, Some(timeout), Source::Timeout);
        }
        triggers
    }

    /// Those of handlers and hooks, at any depth.
    pub fn activities(&self) -> impl Iterator<Item = (&Statement, &Activity)> {
        self.behaviour.iter().flat_map(|it| flattened(it.activities()).map(move |activity| (it, activity)))
    }

    /// What files and programs call a part: "state" or "event", and a name. `None` for the saga as a whole.
    pub fn kind_and_name(&self, key: Key) -> Option<(&'static str, String)> {
        let statement = match self.part(key) {
            Some(Part::State(state)) => return Some(("state", state.name.clone())),
            Some(Part::Event(event)) => return Some(("event", event.name.clone())),
            Some(Part::Statement(statement) | Part::Activity(statement, _)) => statement,
            _ => return self.state_name(key).filter(|name| name != ANY).map(|name| ("state", name)),
        };
        match statement {
            Statement::When(Handler { event: name, .. })
            | Statement::Ignore(Ignore { event: name, .. })
            | Statement::Composite(Composite { name, .. }) => Some(("event", name.clone())),
            Statement::Schedule(schedule) => Some(("event", format!("{}.Received", schedule.name))),
            Statement::Request(request) => Some(("state", request.pending())),
            Statement::Hook(hook) => (hook.state != ANY).then(|| ("state", hook.state.clone())),
            Statement::Code(_) => None,
        }
    }

    /// The message field by which most of the first events find their instance.
    pub fn id_field(&self) -> String {
        const MAX_SAMPLED: usize = 12;
        let named = self.events.iter().filter_map(|event| match &event.correlation.by_id {
            Some(id) => id.strip_prefix("message.").filter(|name| !name.contains('.')).map(str::to_owned),
            None => self.conventional_id(event.message.as_ref()?).filter(|name| !name.contains('.')),
        });
        let names: Vec<String> = named.take(MAX_SAMPLED).collect();
        let commonest = names.iter().rev().max_by_key(|name| names.iter().filter(|other| other == name).count());
        commonest.cloned().unwrap_or_else(|| "CorrelationId".into())
    }

    /// The type of what an activity sends.
    pub fn sent_by<'a>(&'a self, does: &'a ActivityKind) -> Option<&'a str> {
        let outgoing = does.outgoing()?;
        let is_target = |name: &String| outgoing.to.as_ref() == Some(name);
        match does {
            ActivityKind::Schedule(_) => Some(&self.schedules().find(|it| is_target(&it.name))?.message),
            ActivityKind::Request(_) => Some(&self.requests().find(|it| is_target(&it.name))?.message),
            _ => Some(&outgoing.message),
        }
    }

    /// The other state that a declared one is part of, and so on outwards.
    pub fn ancestors(&self, name: &str) -> Vec<&str> {
        let parent = |name: &str| self.states.iter().find(|state| state.name == name)?.parent.as_deref();
        let mut chain: Vec<&str> = Vec::new();
        let is_new = |chain: &[&str], next: &str| !chain.contains(&next) && chain.len() <= MAX_ANCESTORS;
        while let Some(next) = parent(chain.last().copied().unwrap_or(name)).filter(|next| is_new(&chain, next)) {
            chain.push(next);
        }
        chain
    }
}
