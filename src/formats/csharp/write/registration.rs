//! The code that adds the saga to a bus.

use super::*;
use crate::saga::*;
use crate::script::csharp::quote;

fn needs_scheduler(saga: &Saga) -> bool {
    let redelivers = saga.events.iter().any(|it| matches!(it.correlation.on_missing, Missing::Redeliver { .. }));
    redelivers || saga.schedules().next().is_some() || saga.requests().any(Request::has_timeout)
}

/// A message that is sent with no address needs a queue to go to.
pub fn conventions(saga: &Saga) -> Vec<String> {
    let is_sent = |name: &String| {
        saga.activities()
            .any(|(_, it)| matches!(&it.does, ActivityKind::Send(sent) if sent.to.is_none() && sent.message == *name))
    };
    let queue = |name: &str| quote(&format!("queue:{}", words::split(name).join("-").to_lowercase()));
    let sent = saga.messages.iter().filter(|it| is_sent(&it.name));
    sent.map(|it| format!("EndpointConvention.Map<{}>(new Uri({}));", type_name(saga, &it.name), queue(&it.name)))
        .collect()
}

/// The statements that give a bus its transport.
pub fn transport(saga: &Saga) -> Vec<String> {
    let (mut services, mut bus) = (Vec::new(), Vec::new());
    if needs_scheduler(saga) {
        services.push("x.AddDelayedMessageScheduler();".into());
        bus.push("bus.UseDelayedMessageScheduler();".into());
    }
    bus.push("bus.ConfigureEndpoints(context);".into());
    services.push(format!("x.UsingInMemory({});", lambda("(context, bus)", &bus)));
    services
}

pub fn registration(saga: &Saga) -> String {
    let name = &saga.name;
    let mut endpoint = vec!["endpoint.UseMessageRetry(retry => retry.Interval(3, 500));".to_owned()];
    if saga.outbox != Some(false) {
        let why = "// Holds outgoing messages until the instance is saved, so that no reply can overtake the save.";
        endpoint.extend([why, "endpoint.UseInMemoryOutbox(context);"].map(String::from));
    }
    let mut bus = vec![
        format!("x.AddSagaStateMachine<{name}, {}>().InMemoryRepository();", saga.instance.name),
        format!("x.AddConfigureEndpointsCallback({});", lambda("(context, _, endpoint)", &endpoint)),
    ];
    bus.extend(transport(saga));
    let mut body = conventions(saga);
    body.push(format!("return services.AddMassTransit({});", lambda("x", &bus)));
    let summary =
        summary("Registers the saga with a repository and a transport in memory. Put your own in their place.");
    let head = format!("public static IServiceCollection Add{name}(this IServiceCollection services)");
    let method = format!("{summary}{head}\n{}", block(&body.join("\n")));
    format!("public static class {name}Registration\n{}", block(&method))
}
