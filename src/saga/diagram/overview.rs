//! A saga's Overview: its states, the events between them, what is sent, and a clock for each timeout.

use rustc_hash::FxHashMap;

use super::{States, node_id};
use crate::base::key::Key;
use crate::base::message::{Language, Message, id, message, one_line, tr};
use crate::diagram::{ChipKind, Content, Diagram, Heading, Icon, Label, Node, Pin, PinTarget, Tone};
use crate::saga::{Activity, ActivityKind, Saga, Statement, describe};

pub fn overview(saga: &Saga, language: Language) -> Diagram {
    let states = States::of(saga);
    let of_timers = saga.schedules().flat_map(|timer| {
        let names = ["Received", "AnyReceived"].map(|event| format!("{}.{event}", timer.name));
        names.map(|event| (event, Timeout { name: &timer.name, span: timer.delay.as_deref() }))
    });
    let of_requests = saga.requests().filter(|request| request.has_timeout()).map(|request| {
        (format!("{}.TimeoutExpired", request.name), Timeout { name: &request.name, span: request.timeout.as_deref() })
    });
    let requests = saga.requests().map(|request| (request.name.as_str(), request.message.as_str())).collect();
    let builder = Builder { language, states: &states, timeouts: of_timers.chain(of_requests).collect(), requests };
    Diagram::overview(states.shown.iter().map(|(key, name)| builder.node(*key, name)).collect())
}

struct Builder<'a> {
    language: Language,
    states: &'a States<'a>,
    /// By the event that each raises.
    timeouts: FxHashMap<String, Timeout<'a>>,
    /// The message of each request, by its name.
    requests: FxHashMap<&'a str, &'a str>,
}

struct Timeout<'a> {
    name: &'a str,
    /// A TimeSpan.
    span: Option<&'a str>,
}

/// What a handler or a hook does, as far as the Overview shows it.
#[derive(Default)]
struct Effects<'a> {
    /// Each with the branches that it stands in, and the name of its message.
    sent: Vec<(Branches, Key, &'a str)>,
    transitions: Vec<(Branches, &'a Activity)>,
}

/// From the outermost inwards: the activity that branches, and the words for the branch that is taken.
type Branches = Vec<(Key, Message)>;

impl<'a> Builder<'a> {
    fn node(&self, key: Key, name: &str) -> Node {
        let title = match key {
            Key::ANYWHERE => tr!(self.language, "overview-in-any-state").into(),
            _ => name.to_owned(),
        };
        let mut content = Content::new(key, node_id(key, name), title);
        let statements = self.states.statements_of(name);
        for statement in statements {
            self.add_statement(&mut content, statement);
        }
        let state = self.states.declared.get(&key);
        let parent = state.and_then(|state| state.parent.as_ref());
        let description = state.map_or("", |state| state.description.trim());
        let is_left = content.pins.iter().any(|pin| pin.target != PinTarget::Unneeded);
        let mut node = match key {
            Key::ANYWHERE => content.list(),
            Key::START if !content.has_chips() => content.start(),
            _ if content.rows.is_empty() && parent.is_none() => content.end(Tone::of_name(name)),
            _ => {
                let ending = Tone::of_name(name).icon().filter(|_| !is_left);
                let subtitle = match parent {
                    Some(parent) => tr!(self.language, "card-substate", parent = parent),
                    None => one_line(description),
                };
                let timeout = statements.iter().find_map(|it| self.timeouts.get(it.binding()?.0));
                let due = timeout.map(|timeout| duration(timeout.span).unwrap_or_else(|| message!("overview-due")));
                let due = due.map(|due| self.language.words(&due)).unwrap_or_default();
                content.card(Heading { icon: ending.unwrap_or(Icon::Ring), role: None, subtitle, due })
            }
        };
        node.description = description.to_owned();
        node
    }

    fn add_statement(&self, content: &mut Content, statement: &'a Statement) {
        let key = statement.key();
        let (name, tone) = self.trigger(statement);
        let mut effects = Effects::default();
        let filter = statement.filter().map(|filter| (key, condition(filter)));
        self.gather(statement.activities(), &Vec::from_iter(filter), &mut effects);

        let is_list = content.key == Key::ANYWHERE;
        let mut aside = Vec::new();
        for (branches, activity) in &effects.transitions {
            let Some(pin) = self.states.pin(key, activity) else { continue };
            let conditions = branches.iter().map(|(_, words)| (self.language.words(words), Tone::Neutral));
            let parts = self.states.parts_of(statement).iter().map(|part| (part.clone(), Tone::Part));
            let on_way = effects.sent.iter().filter(|(other, ..)| can_coincide(branches, other));
            let sent = on_way.map(|(.., name)| ((*name).to_owned(), Tone::Sent));
            let label = Label::new(name.clone(), tone).with_lines(parts.chain(conditions).chain(sent).collect());
            aside.extend(activity.does.target().map(|state| format!("→ {state}")));
            content.pins.push(Pin { label: Some(label), is_on_demand: is_list, ..pin });
        }
        let is_handler = matches!(statement, Statement::When(_));
        let has_wire = !effects.transitions.is_empty();
        if !has_wire && !is_handler && effects.sent.is_empty() {
            content.folded.push(key);
            return;
        }
        if !has_wire {
            content.pins.push(Pin { stays: is_handler, ..Pin::new(key, Some(key), PinTarget::Unneeded) });
        }
        // What is sent only in a branch without a transition stands on no wire.
        let is_wired = |own: &Branches| effects.transitions.iter().any(|(other, _)| can_coincide(own, other));
        let unwired: Vec<_> = effects.sent.iter().filter(|(branches, ..)| !is_wired(branches)).collect();
        let kind = if has_wire && unwired.is_empty() && !is_list { ChipKind::Wired } else { ChipKind::Action };
        let follows_group = content.rows.iter().rfind(|row| !row.is_wired()).is_some_and(|row| row.tone == Tone::Sent);
        let row = content.add_chip(kind, key, name, tone);
        row.restriction = statement.filter().cloned();
        if is_list {
            aside.extend(effects.sent.iter().map(|(.., sent)| tr!(self.language, "overview-sends", message = sent)));
            row.flags = aside.join(", ");
            return;
        }
        if let Some(chip) = row.chip.as_mut().filter(|_| kind == ChipKind::Action) {
            chip.starts_line = follows_group || !unwired.is_empty();
        }
        for part in self.states.parts_of(statement).iter().filter(|_| !has_wire) {
            content.add_fact(part.clone(), Tone::Part);
        }
        for (_, activity, sent) in unwired {
            content.add_chip(ChipKind::Action, *activity, (*sent).to_owned(), Tone::Sent);
        }
    }

    /// The words for what sets a statement off.
    fn trigger(&self, statement: &Statement) -> (String, Tone) {
        let event = match statement {
            Statement::Hook(hook) => return (self.language.words(&describe::moment(hook.on)), Tone::Neutral),
            _ => statement.binding().map_or("", |(event, ..)| event),
        };
        let Some(timeout) = self.timeouts.get(event) else { return (event.to_owned(), Tone::of_name(event)) };
        let words = match duration(timeout.span) {
            Some(duration) => tr!(self.language, "overview-timeout", name = timeout.name, duration = duration),
            None => timeout.name.to_owned(),
        };
        (words, Tone::Timeout)
    }

    fn gather(&self, activities: &'a [Activity], branches: &Branches, effects: &mut Effects<'a>) {
        for activity in activities {
            let within = |words: Message| branches.iter().cloned().chain([(activity.key, words)]).collect();
            match &activity.does {
                ActivityKind::If { condition: test, then, otherwise } => {
                    self.gather(then, &within(condition(test)), effects);
                    self.gather(otherwise, &within(message!("card-otherwise")), effects);
                }
                ActivityKind::Catch { exception, then } => {
                    self.gather(then, &within(message!("card-catch", exception = exception)), effects);
                }
                ActivityKind::Code(code) => self.gather(&code.effects, branches, effects),
                ActivityKind::Transition(_) | ActivityKind::Finalize => {
                    effects.transitions.push((branches.clone(), activity))
                }
                ActivityKind::Publish(it) | ActivityKind::Send(it) | ActivityKind::Respond(it) => {
                    effects.sent.push((branches.clone(), activity.key, &it.message));
                }
                ActivityKind::Request(it) => {
                    let message = it.to.as_deref().map(|name| self.requests.get(name).copied().unwrap_or(name));
                    effects.sent.extend(message.map(|message| (branches.clone(), activity.key, message)));
                }
                _ => {}
            }
        }
    }
}

/// Whether the two do not stand in different branches of one activity.
fn can_coincide(one: &Branches, other: &Branches) -> bool {
    one.iter().zip(other).all(|(one, other)| one.0 != other.0 || one == other)
}

/// A C# condition, if it reads as words.
fn condition(code: &str) -> Message {
    let shortened = [("saga.", ""), ("message.", ""), ("==", "="), ("!=", "≠"), (">=", "≥"), ("<=", "≤")];
    let text = shortened.iter().fold(one_line(code), |text, (long, short)| text.replace(long, short));
    let is_name = |text: &str| !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let condition = match (text.strip_prefix('!'), text.strip_suffix(" ≠ null"), text.strip_suffix(" = null")) {
        (Some(name), ..) if is_name(name) => message!("not-test", test = name),
        (_, Some(name), _) if is_name(name) => message!("overview-is-set", name = name),
        (.., Some(name)) if is_name(name) => message!("overview-is-not-set", name = name),
        _ if text.contains("null") || text.contains(['(', '!', '?', '{']) => return message!("overview-condition"),
        _ => Message::join(
            text.split(" || ").map(|it| Message::join(it.split(" && "), message!("between-all"))),
            message!("between-any"),
        ),
    };
    message!("card-if", condition = condition)
}

/// A TimeSpan such as `TimeSpan.FromMinutes(30)` in words. `None` if it is computed.
fn duration(span: Option<&str>) -> Option<Message> {
    let call = span.unwrap_or("TimeSpan.FromSeconds(30)").trim().trim_start_matches("System.");
    let (unit, amount) = call.strip_prefix("TimeSpan.From")?.strip_suffix(')')?.split_once('(')?;
    let id = match unit {
        "Days" => id!("approval-days"),
        "Hours" => id!("approval-hours"),
        "Minutes" => id!("approval-minutes"),
        "Seconds" => id!("approval-seconds"),
        _ => return None,
    };
    Some(message!(id, count = amount.trim().parse::<f64>().ok()?))
}
