use super::prelude::*;
use super::references::{NameKind, exists, references, undeclared_owner};
use crate::saga::engine::MAX_PARTS;

pub static RULE: Rule = Rule {
    name: "start-up-failure",
    severity: Severity::Error,
    finds: "Anything else that stops the machine from being built or an instance from being created: a name that nothing has, a property that is still null, an expression that does not parse, a start by query with no id.",
    why: "The code does not compile, the bus does not start, or every starting message faults.",
    repair: "Each finding says what is missing.",
};

pub fn check(context @ RuleContext { saga, diagnostics, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    // A request or a timer that is not declared is one fault, however many of its states and events are used.
    let mut reported = BTreeSet::new();
    for diagnostic in *diagnostics {
        match &diagnostic.topic {
            Topic::Uninitialised(name) => _ = reported.insert(name.as_str()),
            Topic::Rejected => {}
            Topic::Malformed | Topic::UnreadCode | Topic::Obsolete => continue,
        }
        findings.push(RULE.reporting(diagnostic));
    }
    findings.extend(repeated_names(saga));
    for part in saga.parts() {
        let mut report = |message| findings.push(RULE.at(part.key(), message));
        for reference in references(part).into_iter().filter(|it| !exists(context, *it)) {
            let (kind, name) = match undeclared_owner(context, reference) {
                Some((_, owner)) if !reported.insert(owner) => continue,
                owner => owner.unwrap_or(reference),
            };
            report(message!("start-up-unknown", kind = kind.name(), name = name, holder = describe::part(part)));
        }
        for (owner, name) in unknown_fields(saga, part) {
            report(message!("start-up-no-field", owner = owner, name = name, holder = describe::part(part)));
        }
        for text in expressions(part) {
            if let Err(error) = Expr::parse(text) {
                report(message!("start-up-syntax", code = text, cause = error));
            }
        }
        findings.extend(other_fault(context, part));
    }
    findings
}

fn repeated_names(saga: &Saga) -> Vec<Finding> {
    let (states, triggers, mut seen) = (saga.all_states(), saga.triggers(), BTreeSet::new());
    (states.iter().map(|(key, name)| (*key, NameKind::State, name)))
        .chain(triggers.iter().map(|it| (it.key, NameKind::Event, &it.name)))
        .chain(saga.messages.iter().map(|it| (it.key, NameKind::Message, &it.name)))
        .filter(|(_, kind, name)| !seen.insert((*kind, *name)))
        .map(|(key, kind, name)| RULE.at(key, message!("start-up-repeated", kind = kind.name(), name = name)))
        .collect()
}

fn expressions(part: Part<'_>) -> Vec<&String> {
    match part {
        Part::Event(Event { correlation: it, .. }) => {
            it.by_id.iter().chain(&it.by_query).chain(&it.select_id).collect()
        }
        Part::Statement(Statement::Schedule(timer)) => timer.delay.iter().chain(&timer.correlation.by_id).collect(),
        Part::Statement(Statement::Request(request)) => request.timeout.iter().chain(&request.address).collect(),
        Part::Statement(statement) => statement.filter().into_iter().collect(),
        Part::Activity(_, activity) => activity.does.expressions(),
        _ => Vec::new(),
    }
}

/// The fields that a part reads or fills in, each after the type that lacks it. Only types whose fields are all known count.
fn unknown_fields(saga: &Saga, part: Part<'_>) -> BTreeSet<(String, String)> {
    if saga.carried.imported {
        return BTreeSet::new();
    }
    let parsed: Vec<Expr> = expressions(part).into_iter().map(|text| Expr::lenient(text)).collect();
    let read =
        |root| -> Vec<String> { parsed.iter().flat_map(|it| it.reads(root)).map(|path| path[0].to_owned()).collect() };
    let lacking = |message: Option<&str>, names: Vec<String>| {
        let Some(message) = message.filter(|it| !names.is_empty() && saga.has_only_known_fields(it)) else {
            return Vec::new();
        };
        let has_id = saga.lineage(message).contains(&types::CORRELATED);
        let has = |name: &String| {
            (has_id && name == "CorrelationId") || saga.fields_of(message).iter().any(|it| it.name == *name)
        };
        names.into_iter().filter(|name| !has(name)).map(|name| (message.to_owned(), name)).collect()
    };
    let of_message = read("message");
    let received = match part {
        _ if of_message.is_empty() => None,
        Part::Event(event) => event.message.clone(),
        Part::Statement(statement) | Part::Activity(statement, _) => {
            statement.binding().and_then(|(event, ..)| saga.triggers().into_iter().find(|it| it.name == event)?.message)
        }
        _ => None,
    };
    let mut unknown = BTreeSet::from_iter(lacking(received.as_deref(), of_message));
    if let Part::Activity(_, Activity { does, .. }) = part {
        let filled = does.outgoing().iter().flat_map(|it| it.values.keys().cloned()).collect();
        unknown.extend(lacking(saga.sent_by(does), filled));
    }
    let instance = &saga.instance;
    if !instance.existing && instance.members.is_empty() && instance.bases.is_empty() {
        let has = |name: &String| {
            [saga.state_field(), "CorrelationId"].contains(&&**name) || saga.data().iter().any(|it| it.name == *name)
        };
        unknown.extend(read("saga").into_iter().filter(|name| !has(name)).map(|name| (saga.instance_name(), name)));
    }
    unknown
}

fn other_fault(context: &RuleContext<'_>, part: Part<'_>) -> Option<Finding> {
    let (saga, program, key) = (context.saga, context.program, part.key());
    match part {
        Part::Event(event) => {
            let index = program.event(&event.name).filter(|index| program.starts(*index))?;
            let code = &program.events[index];
            if code.is_read_only {
                let edit = context.change_correlation(key, |it| it.read_only = false);
                let finding = RULE.at(key, message!("start-up-read-only", event = event.name));
                return Some(finding.with_fix(message!("fix-writable"), edit));
            }
            let is_seen = saga.is_wholly_seen(event.message.as_ref()?) && event.correlation.settings.is_empty();
            let edit = context.change_correlation(key, |it| it.select_id = Some("NewId.NextGuid()".into()));
            (is_seen && code.query.is_some() && code.select_id.is_none() && code.id.is_none()).then(|| {
                RULE.at(key, message!("start-up-no-id", event = event.name)).with_fix(message!("fix-new-id"), edit)
            })
        }
        Part::Statement(Statement::Composite(it)) if !(1..=MAX_PARTS).contains(&it.parts.len()) => {
            Some(RULE.at(key, message!("start-up-parts", name = it.name, most = MAX_PARTS)))
        }
        Part::Statement(Statement::Request(it)) if !(1..=3).contains(&it.responses.len()) => {
            Some(RULE.at(key, message!("start-up-responses", name = it.name)))
        }
        Part::Statement(Statement::Schedule(Schedule { name, .. }) | Statement::Request(Request { name, .. })) => {
            let earlier =
                saga.parts().skip_while(|it| !matches!(it, Part::Statement(_))).take_while(|it| it.key() != key);
            let is_early = earlier.flat_map(references).any(|(kind, used)| match (kind, used.strip_prefix(name)) {
                (NameKind::Message | NameKind::Field, _) | (_, None) => false,
                (NameKind::Timer | NameKind::Request, Some("")) => true,
                (_, Some(rest)) => rest.starts_with('.'),
            });
            let place = saga.behaviour.iter().position(|it| it.key() == key)?;
            (is_early && !context.diagnostics.iter().any(|diagnostic| diagnostic.key == key)).then(|| {
                let edit = Edit::All(vec![Edit::Reorder { key, later: false }; place]);
                RULE.at(key, message!("start-up-null", name = name, kind = "Schedule"))
                    .with_safe_fix(message!("fix-declare-first"), edit)
            })
        }
        Part::Activity(statement, _) | Part::Statement(statement) if !saga.carried.imported => {
            let reads_message =
                expressions(part).into_iter().any(|text| !Expr::lenient(text).reads("message").is_empty());
            let brings_none = |event| saga.triggers().iter().any(|it| it.name == event && it.message.is_none());
            let id = match statement.binding().filter(|_| reads_message) {
                Some((event, ..)) if brings_none(event) => id!("start-up-no-message"),
                _ if reads_message && matches!(statement, Statement::Hook(_)) => id!("start-up-hook-message"),
                _ => return None,
            };
            Some(RULE.at(key, message!(id, holder = describe::part(part))))
        }
        _ => None,
    }
}
