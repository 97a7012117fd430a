use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "start-up-failure",
    severity: Severity::Error,
    finds: "Anything else that stops the machine from being built or an instance from being created: a name that nothing has, a property that is still null, an expression that does not parse, a start by query with no id.",
    why: "The code does not compile, the bus does not start, or every starting message faults.",
    repair: "Each finding says what is missing.",
    check: Check::Saga(check),
};

fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let of_source = context.diagnostics.iter().filter(|diagnostic| diagnostic.message.id.starts_with("start-up-"));
    let mut findings: Vec<Finding> = of_source
        .map(|diagnostic| RULE.at(diagnostic.key, diagnostic.message.clone()).pointing_at(diagnostic.at))
        .collect();
    let saga = context.saga;
    let (states, triggers, mut seen) = (saga.all_states(), saga.triggers(), BTreeSet::new());
    let named = states
        .iter()
        .map(|(key, name)| (*key, "state", name))
        .chain(triggers.iter().map(|it| (it.key, "event", &it.name)));
    let repeats = named
        .chain(saga.messages.iter().map(|it| (it.key, "message", &it.name)))
        .filter(|(_, kind, name)| !seen.insert((*kind, *name)));
    findings
        .extend(repeats.map(|(key, kind, name)| RULE.at(key, message!("start-up-repeated", kind = kind, name = name))));
    // A request or a timer that is not declared is one fault, however many of its states and events are used.
    let mut reported: BTreeSet<&str> = BTreeSet::new();
    for diagnostic in context.diagnostics.iter().filter(|diagnostic| diagnostic.message.id == "start-up-null") {
        reported
            .extend(diagnostic.message.args.iter().filter(|(arg, _)| *arg == "name").map(|(_, name)| name.as_str()));
    }
    for part in saga.parts() {
        let unknown = references(part).into_iter().filter(|(kind, name)| !exists(context, kind, name));
        let unknown = unknown.filter_map(|(kind, name)| match undeclared_owner(context, kind, name) {
            Some((kind, owner)) => reported.insert(owner).then_some((kind, owner)),
            None => Some((kind, name)),
        });
        findings.extend(unknown.map(|(kind, name)| {
            RULE.at(part.key(), message!("start-up-unknown", kind = kind, name = name, holder = describe::part(part)))
        }));
        findings.extend(unknown_fields(saga, part).into_iter().map(|(owner, name)| {
            RULE.at(
                part.key(),
                message!("start-up-no-field", owner = owner, name = name, holder = describe::part(part)),
            )
        }));
        let errors = expressions(part).into_iter().filter_map(|text| Some((text, Expr::parse(text).err()?)));
        findings.extend(
            errors.map(|(text, error)| RULE.at(part.key(), message!("start-up-syntax", code = text, cause = error))),
        );
        findings.extend(fault(context, part));
    }
    findings
}

/// Whether a request or a timer is used and never declared, so that its handlers cannot be followed.
pub(super) fn lacks_declaration(context: &RuleContext<'_>) -> bool {
    let mut named = context.saga.parts().flat_map(references);
    named.any(|(kind, name)| undeclared_owner(context, kind, name).is_some() && !exists(context, kind, name))
}

/// The request or the timer that would bring this name, if there is none.
fn undeclared_owner<'a>(
    context: &RuleContext<'_>,
    kind: &'static str,
    name: &'a str,
) -> Option<(&'static str, &'a str)> {
    let (kind, owner) = match (kind, name.rsplit_once('.')) {
        ("request" | "timer", _) => (kind, name),
        ("state", Some((owner, "Pending"))) => ("request", owner),
        ("event", Some((owner, "Completed" | "Completed2" | "Completed3" | "Faulted" | "TimeoutExpired"))) => {
            ("request", owner)
        }
        ("event", Some((owner, "Received" | "AnyReceived"))) => ("timer", owner),
        _ => return None,
    };
    (!exists(context, kind, owner)).then_some((kind, owner))
}

fn exists(RuleContext { saga, program, .. }: &RuleContext<'_>, kind: &str, name: &str) -> bool {
    match kind {
        "state" => name == ANY || program.state(name).is_some(),
        "event" => program.event(name).is_some(),
        "timer" => saga.schedules().any(|it| it.name == name),
        "request" => saga.requests().any(|it| it.name == name),
        "field" => program.field(name).is_some(),
        _ => saga.message(name).is_some() || types::faulted(name).is_some_and(|inner| saga.message(inner).is_some()),
    }
}

fn references<'a>(part: Part<'a>) -> Vec<(&'static str, &'a str)> {
    let all = |kind, names: &'a [String]| names.iter().map(move |name| (kind, name.as_str()));
    let to = |outgoing: &'a Outgoing| outgoing.to.as_deref().unwrap_or_default();
    match part {
        Part::State(state) => all("state", state.parent.as_slice()).collect(),
        Part::Event(event) => all("message", event.message.as_slice()).collect(),
        Part::Message(message) => all("message", &message.answered_by).collect(),
        Part::Statement(Statement::Hook(hook)) => vec![("state", &hook.state)],
        Part::Statement(Statement::Composite(composite)) => all("event", &composite.parts).collect(),
        Part::Statement(Statement::Schedule(timer)) => vec![("message", &timer.message)],
        Part::Statement(Statement::Request(request)) => {
            all("message", &request.responses).chain([("message", &*request.message)]).collect()
        }
        Part::Statement(other) => other
            .binding()
            .into_iter()
            .flat_map(|(event, during, _)| all("state", during).chain([("event", event)]))
            .collect(),
        Part::Activity(_, activity) => match &activity.does {
            ActivityKind::Transition(state) => vec![("state", state)],
            ActivityKind::Assign { field, .. } => vec![("field", field)],
            ActivityKind::Unschedule(timer) => vec![("timer", timer)],
            ActivityKind::Schedule(outgoing) => vec![("timer", to(outgoing))],
            ActivityKind::Request(outgoing) => vec![("request", to(outgoing))],
            does => does.outgoing().map(|it| ("message", &*it.message)).into_iter().collect(),
        },
    }
}

fn expressions(part: Part<'_>) -> Vec<&String> {
    match part {
        Part::Event(Event { correlation: it, .. }) => {
            [&it.by_id, &it.by_query, &it.select_id].into_iter().flatten().collect()
        }
        Part::Statement(Statement::Schedule(timer)) => timer.delay.iter().chain(&timer.correlation.by_id).collect(),
        Part::Statement(Statement::Request(request)) => request.timeout.iter().chain(&request.address).collect(),
        Part::Statement(statement) => statement.filter().into_iter().collect(),
        Part::Activity(_, activity) => activity.does.expressions(),
        _ => Vec::new(),
    }
}

/// The fields that a part reads or fills in, each after the type that lacks it. Only types that we generate in full count.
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
        unknown.extend(lacking(
            saga.sent_by(does),
            does.outgoing().iter().flat_map(|it| it.values.keys().cloned()).collect(),
        ));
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

fn fault(context: &RuleContext<'_>, part: Part<'_>) -> Option<Finding> {
    let (saga, program, key) = (context.saga, context.program, part.key());
    match part {
        Part::Event(event) => {
            let index = program.event(&event.name).filter(|index| program.starts(*index))?;
            let code = &program.events[index];
            if code.is_read_only {
                let edit = context.correlating(key, |it| it.read_only = false);
                return Some(
                    RULE.at(key, message!("start-up-read-only", event = event.name))
                        .with_fix(message!("fix-writable"), edit),
                );
            }
            let is_seen = saga.is_wholly_seen(event.message.as_ref()?) && event.correlation.settings.is_empty();
            let edit = context.correlating(key, |it| it.select_id = Some("NewId.NextGuid()".into()));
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
            let mut names = earlier
                .flat_map(references)
                .filter(|(kind, _)| ["timer", "request"].contains(kind) || ["state", "event"].contains(kind));
            let is_early = names.any(|(kind, used)| {
                used.strip_prefix(name).is_some_and(|rest| {
                    rest.starts_with('.') || (rest.is_empty() && ["timer", "request"].contains(&kind))
                })
            });
            let place = saga.behaviour.iter().position(|it| it.key() == key)?;
            let finding = RULE.at(key, message!("start-up-null", name = name, kind = "Schedule"));
            (is_early && !context.diagnostics.iter().any(|diagnostic| diagnostic.key == key)).then(|| {
                finding.with_safe_fix(
                    message!("fix-declare-first"),
                    Edit::All(vec![Edit::Reorder { key, later: false }; place]).into(),
                )
            })
        }
        Part::Activity(statement, _) | Part::Statement(statement) if !saga.carried.imported => {
            let reads_message =
                expressions(part).into_iter().any(|text| !Expr::lenient(text).reads("message").is_empty());
            let brings_none = |event| saga.triggers().iter().any(|it| it.name == event && it.message.is_none());
            let id = match statement.binding().filter(|_| reads_message) {
                Some((event, ..)) if brings_none(event) => "start-up-no-message",
                _ if reads_message && matches!(statement, Statement::Hook(_)) => "start-up-hook-message",
                _ => return None,
            };
            Some(RULE.at(key, message!(id, holder = describe::part(part))))
        }
        _ => None,
    }
}
