//! A test for each scenario, with xUnit and MassTransit's test harness.

use std::sync::Arc;

use serde_json::Value as Json;

use super::registration::{conventions, transport};
use super::*;
use crate::machine::Run;
use crate::machine::scenario::Scenario;
use crate::saga::engine::*;
use crate::saga::simulation::{Case, Delivery, Origin, Simulator};
use crate::saga::types::{Sort, faulted};
use crate::saga::{Field, Form, MessageType, Saga};
use crate::script::csharp::quote;

const HELPERS: &str = "\
static async Task Deliver<T>(ITestHarness harness, T message, Guid? requestId = null) where T : class
{
    var messageId = NewId.NextGuid();
    await harness.Bus.Publish(message, context => { context.MessageId = messageId; context.RequestId = requestId; });
    Assert.True(await harness.Consumed.Any<T>(received => received.Context.MessageId == messageId));
}

static async Task DeliverValues<T>(ITestHarness harness, object values, Guid? requestId = null) where T : class
{
    var messageId = NewId.NextGuid();
    await harness.Bus.Publish<T>(values, context => { context.MessageId = messageId; context.RequestId = requestId; });
    Assert.True(await harness.Consumed.Any<T>(received => received.Context.MessageId == messageId));
}";

/// Makes a message as the bus would, whatever its constructor.
const RECEIVED: &str =
    "static T Received<T>(object values) => JsonSerializer.Deserialize<T>(JsonSerializer.Serialize(values))!;";

/// `program` is `original` under its names in C#, with everything in the same places.
pub fn class(original: &Arc<Saga>, program: &Program, scenarios: &[Scenario<Delivery>], language: Language) -> String {
    let (saga, simulator) = (&*program.saga, Simulator::new(original));
    let mut names: Vec<String> =
        ["Deliver", "DeliverValues", "Received", "Services", &format!("{}Tests", saga.name)].map(str::to_owned).into();
    let mut members: Vec<String> = Vec::new();
    for (place, scenario) in scenarios.iter().enumerate() {
        let title = language.words(&scenario.title(place));
        let stem = identifier(&title);
        names.push(if names.contains(&stem) { format!("{stem}_{}", place + 1) } else { stem });
        members.push(test(&simulator, program, scenario, &title, &names[names.len() - 1]));
    }
    let mut bus = vec![format!("x.AddSagaStateMachine<{}, {}>();", saga.name, saga.instance.name)];
    if saga.outbox == Some(true) {
        let callback = "(context, _, endpoint) => endpoint.UseInMemoryOutbox(context)";
        bus.push(format!("x.AddConfigureEndpointsCallback({callback});"));
    }
    bus.extend(transport(saga));
    let bus = lambda("x", &bus);
    let services =
        format!("return new ServiceCollection().AddMassTransitTestHarness({bus}).BuildServiceProvider(true);");
    members.extend([format!("static ServiceProvider Services()\n{}", block(&services)), HELPERS.to_owned()]);
    if members.iter().any(|it| it.contains(" Received<")) {
        members.push(RECEIVED.to_owned());
    }
    let conventions = conventions(saga);
    if !conventions.is_empty() {
        members.push(format!("static {}Tests()\n{}", saga.name, block(&conventions.join("\n"))));
    }
    format!("public class {}Tests\n{}", saga.name, block(&members.join("\n\n")))
}

fn test(simulator: &Simulator, program: &Program, scenario: &Scenario<Delivery>, title: &str, name: &str) -> String {
    let saga = &*program.saga;
    let start = [
        "await using var provider = Services();".to_owned(),
        "var harness = provider.GetRequiredService<ITestHarness>();".into(),
        "await harness.Start();".into(),
        format!("var saga = harness.GetSagaStateMachineHarness<{}, {}>();", saga.name, saga.instance.name),
        "var id = NewId.NextGuid();".into(),
    ];
    let (mut paragraphs, mut run, mut skip_reason) = (vec![start.join("\n")], Run::new(simulator.clone()), None);
    for line in &scenario.events {
        let (delivery, before) = (&line.event, run.case().clone());
        let Some(event) = simulator.event_of(delivery).ok().filter(|_| run.send(delivery).is_ok()) else {
            skip_reason = Some(format!("{} cannot be delivered at this point", delivery.event));
            break;
        };
        let is_own = |case: &Case| case.delivered.as_ref().is_some_and(|flight| flight.origin == Origin::Published);
        let is_delayed = has_own_in_flight(&before) && !is_own(run.case());
        let obstacles = [
            (delivery.network.is_some(), "the harness cannot drop a message, copy one in flight or hold up a save"),
            (!delivery.answers.is_empty(), "the scenario answers a condition that only the application can evaluate"),
            (is_delayed, "the harness delivers the saga's own messages at once"),
        ];
        skip_reason = skip_reason.or(obstacles.iter().find(|(applies, _)| *applies).map(|(_, why)| why.to_string()));
        let awaited = format!("Assert.True(await harness.Consumed.Any<{}>());", message_type(program, event));
        let sending = if is_own(run.case()) { awaited } else { deliver(program, event, delivery, run.case()) };
        let checks = assertions(simulator, program, event, run.case(), line.after.as_ref());
        paragraphs.push([vec![sending], checks].concat().join("\n"));
    }
    let skip = skip_reason.map(|why| format!(", Skip = {}", quote(&why))).unwrap_or_default();
    let body = block(&paragraphs.join("\n\n"));
    format!("[Fact(DisplayName = {}{skip})]\npublic async Task {name}()\n{body}", quote(title))
}

fn has_own_in_flight(case: &Case) -> bool {
    case.flight.iter().any(|flight| flight.origin == Origin::Published)
}

fn message_type(program: &Program, event: EventIndex) -> String {
    let (saga, message) = (&*program.saga, program.events[event].message.as_deref().unwrap_or_default());
    match message.strip_prefix("RequestTimeoutExpired<").and_then(|rest| rest.strip_suffix('>')) {
        Some(request) => format!("RequestTimeoutExpired<{}>", type_name(saga, request)),
        None => type_name(saga, message),
    }
}

fn deliver(program: &Program, event: EventIndex, delivery: &Delivery, after: &Case) -> String {
    let (saga, code) = (&*program.saga, &program.events[event]);
    if after.receipt.as_ref().is_some_and(|receipt| receipt.trace.contains(&TraceEvent::StaleTimer)) {
        return format!("// A stale {} arrives here, and does nothing.", code.name);
    }
    let request = match (code.kind, after.delivered.as_ref().map(|flight| flight.number).or(delivery.request)) {
        (EventKind::Result(request) | EventKind::Timeout(request), number) => {
            Some(match (program.requests[request].id, number) {
                (Some(_), Some(number)) => format!("request{number}"),
                (Some(_), None) => "NewId.NextGuid()".into(),
                (None, _) => "id".into(),
            })
        }
        _ => None,
    };
    let message = code.message.as_deref().unwrap_or_default();
    let (made, is_anonymous) = match (code.kind, faulted(message)) {
        (EventKind::Timeout(_), _) => {
            (format!("new {{ CorrelationId = id, RequestId = {} }}", request.clone().unwrap_or_default()), true)
        }
        (_, Some(inner)) => (format!("new {{ Message = {} }}", filled(saga, inner, &Default::default()).0), true),
        _ => {
            let in_flight = after.delivered.iter().flat_map(|flight| flight.message.clone());
            filled(saga, message, &in_flight.chain(delivery.message.clone()).collect())
        }
    };
    let method =
        if is_anonymous { format!("DeliverValues<{}>", message_type(program, event)) } else { "Deliver".into() };
    format!("await {method}(harness, {made}{});", request.map(|id| format!(", {id}")).unwrap_or_default())
}

fn filled(saga: &Saga, message: &str, given: &serde_json::Map<String, Json>) -> (String, bool) {
    let value = |field: &Field| match (saga.sort(field), given.get(&field.name)) {
        (Sort::Id, _) => Some("id".to_owned()),
        (Sort::Enum(kind), Some(value)) => {
            Some(format!("{}.{}", kind.name, field_name(saga.fitted(field, value.clone())?.as_str()?)))
        }
        (Sort::Real, Some(Json::Number(number))) => {
            let kind = field.kind.to_lowercase().replace("decimal", "m");
            Some(format!("{number}{}", &kind.trim_start_matches("system.")[..1]))
        }
        (Sort::Text, Some(Json::String(text))) => Some(quote(text)),
        (Sort::Truth | Sort::Whole, Some(value @ (Json::Bool(_) | Json::Number(_)))) => Some(value.to_string()),
        _ => None,
    };
    let fields = saga.stored_fields(message);
    let values: Vec<_> = fields.iter().filter_map(|field| Some((field.name.clone(), value(field)?))).collect();
    let has_own_constructor = |it: &&MessageType| {
        (it.existing.is_some() && saga.carried.imported)
            || it.members.iter().any(|code| code.contains(&format!(" {}(", it.name)))
    };
    if saga.message(message).filter(has_own_constructor).is_some_and(|it| it.form != Form::Interface) {
        let members = initializers(&values).join(", ");
        return (format!("Received<{}>(new {{ {members} }})", type_name(saga, message)), false);
    }
    construction(saga, message, &values)
}

/// The state is the one that the scenario expects, if it says.
fn assertions(
    simulator: &Simulator,
    program: &Program,
    event: EventIndex,
    case: &Case,
    expected: Option<&Json>,
) -> Vec<String> {
    let Some(receipt) = &case.receipt else { return Vec::new() };
    let stated = expected.and_then(|after| after.get("state").map(|name| simulator.program.state(name.as_str()?)));
    let state = stated.unwrap_or(case.instance.as_ref().map(|instance| instance.state));
    let mut lines = Vec::new();
    let code = &program.events[event];
    let is_from_message =
        code.select_id.as_ref().or(code.id.as_ref()).is_some_and(|id| !id.reads("message").is_empty());
    match state.map(|state| &program.states[state].name) {
        _ if has_own_in_flight(case) => {}
        Some(name) if receipt.trace.contains(&TraceEvent::Created) && !is_from_message => {
            lines.push(format!("id = Assert.Single(await saga.Exists(instance => true, machine => machine.{name}));"));
        }
        Some(name) => lines.push(format!("Assert.Equal(id, await saga.Exists(id, machine => machine.{name}));")),
        None => lines.push("Assert.Null(await saga.NotExists(id));".into()),
    }
    for Emission { channel, message, number, .. } in receipt.emissions() {
        let place = simulator.program.saga.messages.iter().position(|it| it.name == *message);
        let kind = type_name(&program.saga, place.map_or(message, |place| &program.saga.messages[place].name));
        match channel {
            Channel::Publish => lines.push(format!("Assert.True(await harness.Published.Any<{kind}>());")),
            Channel::Send => lines.push(format!("Assert.True(await harness.Sent.Any<{kind}>());")),
            Channel::Request(request) if let Some(id) = program.requests[*request].id => {
                let field = field_name(&program.data[id].name);
                lines.push(format!("var request{number} = saga.Sagas.Contains(id).{field};"));
            }
            _ => {}
        }
    }
    if receipt.failure.is_some() {
        lines.push(format!("Assert.True(await harness.Published.Any<Fault<{}>>());", message_type(program, event)));
    }
    lines
}
