//! The state machine's class.

use super::chain::{branch, chain, statement};
use super::*;
use crate::formats::csharp::HOOKS;
use crate::saga::engine::Program;
use crate::saga::types::Sort;
use crate::saga::*;
use crate::script::csharp::{Expr, Op, quote};

pub fn class(program: &Program) -> String {
    let (saga, instance) = (&*program.saga, &program.saga.instance.name);
    let property = |kind: String, name: &str| format!("public {kind} {name} {{ get; private set; }} = null!;");
    let states = saga.states.iter().map(|it| summary(&it.description) + &property("State".into(), &it.name));
    let event = |it: &Event| match &it.message {
        Some(message) => property(format!("Event<{}>", type_name(saga, message)), &it.name),
        None => property("Event".into(), &it.name),
    };
    let events = saga.events.iter().map(event).chain(saga.composites().map(|it| property("Event".into(), &it.name)));
    let timer = |it: &Schedule| property(format!("Schedule<{instance}, {}>", type_name(saga, &it.message)), &it.name);
    let requests = saga.requests().map(|it| {
        let types = Vec::from_iter([&it.message].into_iter().chain(&it.responses).map(|name| type_name(saga, name)));
        property(format!("Request<{instance}, {}>", types.join(", ")), &it.name)
    });
    let parameters = saga.carried.parameters.join(", ");
    let constructor = format!("public {}({parameters})\n{}", saga.name, block(&paragraphs(constructor(program))));
    let properties =
        [states.collect::<Vec<_>>(), events.collect(), saga.schedules().map(timer).chain(requests).collect()]
            .map(|lines| lines.join("\n"));
    let members = properties.into_iter().chain([constructor]).chain(saga.carried.members.iter().cloned());
    let interfaces: String = saga.carried.interfaces.iter().map(|name| format!(", {name}")).collect();
    let (summary, body) = (summary(&saga.description), block(&paragraphs(members)));
    format!("{summary}public class {} : MassTransitStateMachine<{instance}>{interfaces}\n{body}", saga.name)
}

fn constructor(program: &Program) -> Vec<String> {
    let saga = &*program.saga;
    let listed: String = match &saga.instance.storage {
        Storage::Number(listed) => listed.iter().map(|name| format!(", {name}")).collect(),
        _ => String::new(),
    };
    let mut substates: Vec<&State> = saga.states.iter().collect();
    substates.sort_by_key(|it| saga.ancestors(&it.name).len());
    let substates =
        substates.into_iter().filter_map(|it| Some(format!("SubState(() => {}, {});", it.name, it.parent.as_ref()?)));
    let name = saga.display_name.iter().map(|name| format!("Name({});", quote(name)));
    let storage = name.chain([format!("InstanceState(x => x.{}{listed});", saga.state_field())]).chain(substates);
    let event = |it: &Event| Some(format!("Event(() => {}, {});", it.name, correlation(saga, &it.correlation, "e")?));
    let events = saga.events.iter().filter_map(event);
    // Carried statements can set what the declarations read.
    let is_plain_code = |it: &&Statement| matches!(it, Statement::Code(Setup { unread: false, .. }));
    let (preamble, rest) = saga.behaviour.split_at(saga.behaviour.iter().take_while(is_plain_code).count());
    let is_together = |a: &Statement, b: &Statement| {
        let has_same_list = a.binding().zip(b.binding()).is_some_and(|(one, other)| one.1 == other.1);
        has_same_list && states(program, a) == states(program, b)
    };
    let mut parts = vec![preamble.chunks(1).map(|it| statements(program, it)).collect::<Vec<_>>().join("\n")];
    parts.extend([storage.collect::<Vec<_>>().join("\n"), events.collect::<Vec<_>>().join("\n")]);
    parts.extend(rest.chunk_by(is_together).map(|group| statements(program, group)));
    parts.extend([unhandled(&saga.unhandled), completion(program)]);
    parts
}

/// The start of the call that binds a handler. `None` if it is bound to no state.
fn states(program: &Program, statement: &Statement) -> Option<String> {
    let (_, during, except) = statement.binding()?;
    let names = Vec::from_iter(program.bound.get(&statement.key())?.iter().map(|it| &*program.states[*it].name));
    match names[..] {
        _ if during == [ANY] && except.is_empty() => Some("DuringAny(".into()),
        [] => None,
        [INITIAL] => Some("Initially(".into()),
        [_, _, _, _, _, ..] => Some(format!("During(new[] {{ {} }},", names.join(", "))),
        _ => Some(format!("During({},", names.join(", "))),
    }
}

/// One statement, or several that are bound to the same states.
fn statements(program: &Program, group: &[Statement]) -> String {
    let saga = &*program.saga;
    let configured = |settings: Vec<Option<String>>, others: &[String]| {
        let all: Vec<String> = settings.into_iter().flatten().chain(others.iter().cloned()).collect();
        if all.is_empty() { String::new() } else { format!(", {}", lambda("e", &all)) }
    };
    match &group[0] {
        Statement::When(_) | Statement::Ignore(_) => {
            let binder = |it: &Statement| {
                let verb = if matches!(it, Statement::When(_)) { "When" } else { "Ignore" };
                let event = it.binding().map_or("", |(event, ..)| event);
                let filter =
                    it.filter().map(|filter| format!(", context => {}", in_context(filter))).unwrap_or_default();
                chain(saga, &format!("{verb}({event}{filter})"), it.activities())
            };
            let binders = group.iter().map(binder).collect::<Vec<_>>().join(",\n");
            states(program, &group[0]).map(|head| format!("{head}\n{});", indented(&binders))).unwrap_or_default()
        }
        Statement::Hook(hook) => {
            let (_, verb) = HOOKS.into_iter().find(|(moment, _)| *moment == hook.on).expect("every moment is listed");
            let head = match hook.state.as_str() {
                ANY => format!("{verb}Any("),
                FINAL if hook.on == Moment::Enter => "Finally(".into(),
                state => format!("{verb}({state}, "),
            };
            format!("{head}{});", branch(saga, "binder", &hook.activities))
        }
        Statement::Composite(it) => {
            let flags = [it.include_initial, it.include_final, it.raise_once];
            let named = flags.into_iter().zip(["IncludeInitial", "IncludeFinal", "RaiseOnce"]);
            let set = named.filter(|(is_set, _)| *is_set).map(|(_, name)| format!("CompositeEventOptions.{name}"));
            let options = set.reduce(|left, right| format!("{left} | {right}"));
            let arguments: Vec<String> = options.into_iter().chain(it.parts.iter().cloned()).collect();
            format!("CompositeEvent(() => {}, x => x.{}, {});", it.name, field_name(&it.status), arguments.join(", "))
        }
        Statement::Schedule(it) => {
            // Carried settings refer to `e`.
            let name = if it.correlation.settings.is_empty() { "r" } else { "e" };
            let received = correlation(saga, &it.correlation, name).map(|config| format!("e.Received = {config};"));
            let settings = vec![it.delay.as_ref().map(|delay| format!("e.Delay = {delay};")), received];
            let config = configured(settings, &it.settings);
            format!("Schedule(() => {}, x => x.{}{config});", it.name, field_name(&it.token))
        }
        Statement::Request(it) => {
            let id = it.id_field.as_ref().map(|field| format!(", x => x.{}", field_name(field))).unwrap_or_default();
            let settings = vec![
                it.address.as_ref().map(|address| format!("e.ServiceAddress = {address};")),
                Some(format!("e.Timeout = {};", it.timeout.as_deref().unwrap_or("TimeSpan.FromSeconds(30)"))),
                it.clear_id_on_faulted.then(|| "e.ClearRequestIdOnFaulted = true;".into()),
            ];
            format!("Request(() => {}{id}{});", it.name, configured(settings, &it.settings))
        }
        Statement::Code(setup) => setup.code.clone(),
    }
}

/// The lambda that configures an event. `None` if the conventions do it all.
fn correlation(saga: &Saga, it: &Correlation, name: &str) -> Option<String> {
    let id = it.by_id.as_deref().map_or("context.CorrelationId.GetValueOrDefault()".into(), in_context);
    let policy = match &it.on_missing {
        Missing::Discard => None,
        Missing::Fault => Some("m => m.Fault()".to_owned()),
        Missing::Redeliver { attempts, seconds } => {
            let interval = format!("r.Interval({attempts}, {});", u64::from(*seconds) * 1000);
            let limit = "r.OnRedeliveryLimitReached(limit => limit.Fault());".into();
            Some(format!("m => m.Redeliver({})", lambda("r", &[interval, limit])))
        }
        Missing::Execute(activities) => {
            let mut lines: Vec<String> = activities.iter().map(|it| statement(saga, &it.does, &id)).collect();
            lines.retain(|line| !line.is_empty());
            let first = lines.first().map_or("", |line| line.trim_start_matches("await ").trim_end_matches(';'));
            Some(match lines.iter().any(|line| line.starts_with("await ")) {
                true if lines.len() == 1 => format!("m => m.ExecuteAsync(context => {first})"),
                true => format!("m => m.ExecuteAsync({})", lambda("async context", &lines)),
                false => format!("m => m.Execute({})", lambda("context", &lines)),
            })
        }
        Missing::Code(code) => Some(code.code.clone()),
    };
    let settings = [
        it.by_id.as_ref().filter(|_| it.by_query.is_none()).map(|_| format!("CorrelateById(context => {id});")),
        it.by_query.as_ref().map(|query| by_query(saga, query)),
        it.select_id.as_ref().map(|id| format!("SelectId(context => {});", in_context(id))),
        it.insert_on_initial.then(|| "InsertOnInitial = true;".into()),
        it.read_only.then(|| "ReadOnly = true;".into()),
        policy.map(|policy| format!("OnMissingInstance({policy});")),
    ];
    let modelled = settings.into_iter().flatten().map(|setting| format!("{name}.{setting}"));
    let all: Vec<String> = modelled.chain(it.settings.iter().map(|code| code.code.clone())).collect();
    (!all.is_empty()).then(|| lambda(name, &all))
}

/// A key that is given apart from its value lets that be something that a database cannot evaluate.
fn by_query(saga: &Saga, query: &str) -> String {
    if let Expr::Binary(Op::Equal, sides) = Expr::lenient(query)
        && let Some(["saga", key]) = sides[0].path().as_deref()
        && let Some(field) = saga.instance.data.iter().find(|it| it.name == *key)
        && let Some((_, value)) = query.split_once("==").filter(|(_, value)| !value.contains("saga."))
        && let is_text = saga.sort(field) == Sort::Text
        // These cannot stand in an expression tree. Elsewhere `==` is safer, as it takes sides of different types.
        && (is_text || ["?.", "?[", " switch", " is ", "throw "].iter().any(|sign| value.contains(sign)))
    {
        let method = if is_text || field.is_optional() { "CorrelateBy" } else { "CorrelateById" };
        return format!("{method}(saga => saga.{}, context => {});", field_name(key), in_context(value));
    }
    format!("CorrelateBy((saga, context) => {});", with_roots(query, &[("message", "context.Message")]))
}

fn unhandled(Unhandled { ignored_if, code }: &Unhandled) -> String {
    let callback = code.clone().or(ignored_if.as_deref().map(|condition| match condition.trim() {
        "true" => "context => context.Ignore()".to_owned(),
        _ => format!("context => ({}) ? context.Ignore() : context.Throw()", in_context(condition)),
    }));
    callback.map(|callback| format!("OnUnhandledEvent({callback});")).unwrap_or_default()
}

fn completion(program: &Program) -> String {
    let (saga, field) = (&*program.saga, program.saga.state_field());
    let is_in = |state: &usize| match (&saga.instance.storage, &program.states[*state].name) {
        (Storage::Number(listed), _) => format!("saga.{field} == {}", program.state_number(listed, *state)),
        (storage, name) => {
            let spelt = if name.contains('.') { quote(name) } else { format!("nameof({name})") };
            format!("saga.{field}{} == {spelt}", if *storage == Storage::State { ".Name" } else { "" })
        }
    };
    let test = match &saga.completion {
        Completion::Code { code, .. } => return format!("SetCompleted({code});"),
        Completion::When(condition) => condition.clone(),
        _ if program.completed_in.is_empty() => return String::new(),
        _ if program.completed_in == [program.final_state()] => return "SetCompletedWhenFinalized();".into(),
        _ => program.completed_in.iter().map(is_in).collect::<Vec<_>>().join(" || "),
    };
    // The overload that takes a context fits too, unless the test reads what only the instance has.
    let is_ambiguous = !test.replace("saga.CorrelationId", "").contains("saga.");
    let parameter = if is_ambiguous { format!("({} saga)", saga.instance.name) } else { "saga".into() };
    format!("SetCompleted({parameter} => Task.FromResult({test}));")
}
