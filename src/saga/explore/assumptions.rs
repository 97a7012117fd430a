//! The C# that the search does not run, as assumptions for its verdict.

use crate::base::message::{Message, id, message};
use crate::saga::activity::flattened;
use crate::saga::describe::excerpt;
use crate::saga::{Activity, ActivityKind, Saga};
use crate::script::csharp::syntax::{Syntax, with_expression};

/// The methods of Microsoft's loggers.
const LOG_METHODS: [&str; 7] =
    ["Log", "LogTrace", "LogDebug", "LogInformation", "LogWarning", "LogError", "LogCritical"];
/// Those of Serilog, NLog and log4net, which count only on something named as a logger.
const LOG_LEVELS: [&str; 9] = ["Verbose", "Trace", "Debug", "Info", "Information", "Warn", "Warning", "Error", "Fatal"];
const CONSOLES: [&str; 5] = ["Console", "Console.Out", "Console.Error", "Debug", "Trace"];
/// These only make a value, or run the function that they are given.
const HARMLESS_CALLS: [&str; 9] =
    ["nameof", "ToString", "NewGuid", "NextGuid", "FromResult", "ConfigureAwait", "Init", "Then", "SetSagaFactory"];
const EMITTING_CALLS: [&str; 5] = ["Publish", "Send", "Respond", "Schedule", "Request"];
/// Statements whose flow a list of effects follows exactly.
const PLAIN_STATEMENTS: [&str; 5] =
    ["expression_statement", "local_declaration_statement", "if_statement", "return_statement", "empty_statement"];

/// One for each piece of code that could change the saga's state or data, or throw, in a way that the search misses.
pub fn assumptions(saga: &Saga) -> Vec<Message> {
    let mut all = Vec::new();
    for (_, activity) in saga.activities() {
        if let ActivityKind::Code(code) = &activity.does
            && !is_fully_read(&format!("chain.{}", code.code), &code.effects, &[])
        {
            let id = if code.effects.is_empty() { id!("assumed-saga-code") } else { id!("assumed-saga-rest-of-code") };
            all.push(message!(id, code = excerpt(&code.code)));
        }
    }
    let mut setups: Vec<&str> = saga.setups().filter(|it| it.unread).map(|it| &*it.code).collect();
    let of_timers = saga.schedules().map(|it| &it.correlation);
    for setting in saga.events.iter().map(|it| &it.correlation).chain(of_timers).flat_map(|it| &it.settings) {
        if !is_fully_read(setting.code.trim().trim_end_matches(';'), &setting.effects, &[]) {
            setups.push(&setting.code);
        }
    }
    all.extend(setups.into_iter().map(|code| message!("assumed-saga-setup", code = excerpt(code))));
    if let Some(code) = &saga.unhandled.code
        && !is_fully_read(&format!("chain.Then({code})"), &[], &["Ignore", "Throw"])
    {
        all.push(message!("assumed-saga-rest-of-code", code = excerpt(code)));
    }
    let firsts = all.iter().enumerate().filter(|(at, assumption)| !all[..*at].contains(assumption));
    firsts.map(|(_, assumption)| assumption.clone()).collect()
}

/// Whether the call only logs and has the given `effects`. Calls named in `read_calls` are modelled elsewhere.
fn is_fully_read(call: &str, effects: &[Activity], read_calls: &[&str]) -> bool {
    let mut emissions = flattened(effects).filter(|it| it.does.outgoing().is_some()).count();
    let is_assigned = |target: Syntax<'_>| {
        let is_it = |it: &Activity| matches!(&it.does, ActivityKind::Assign { field, .. } if field == target.name());
        target.field("expression").is_some_and(|owner| is_instance(owner.text())) && flattened(effects).any(is_it)
    };
    let mut is_read = |part: Syntax<'_>| match part.kind() {
        "invocation_expression" => {
            let (receiver, method) = callee(part);
            let name = method.trim_end_matches("Async");
            if EMITTING_CALLS.contains(&name) && emissions > 0 {
                emissions -= 1;
                return true;
            }
            let is_harmless =
                HARMLESS_CALLS.contains(&name) || read_calls.contains(&name) || is_logging(receiver, name);
            is_harmless && !is_instance(receiver)
        }
        "assignment_expression" => {
            part.parent().is_some_and(|it| it.kind() == "initializer_expression")
                || part.field("left").is_some_and(is_assigned)
        }
        "prefix_unary_expression" | "postfix_unary_expression" if part.has("++") || part.has("--") => {
            part.first().is_some_and(is_assigned)
        }
        "throw_statement" => flattened(effects).any(|it| matches!(it.does, ActivityKind::Throw { .. })),
        "throw_expression" => false,
        kind => !kind.ends_with("statement") || PLAIN_STATEMENTS.contains(&kind),
    };
    let read = |root: Syntax<'_>| {
        // A method that is passed by its name cannot be seen here.
        let is_visible = |last: &Syntax<'_>| last.kind() == "lambda_expression" || last.kind().contains("creation");
        root.arguments().last().is_some_and(is_visible) && root.descendants().all(&mut is_read)
    };
    with_expression(call, read).unwrap_or(false)
}

/// The receiver as written, and the method without its type arguments.
fn callee(call: Syntax<'_>) -> (&str, &str) {
    let text = call.first().map_or("", Syntax::text);
    let text = if text.ends_with('>') { text.split('<').next().unwrap_or(text) } else { text };
    let (receiver, method) = text.rsplit_once('.').unwrap_or(("", text));
    (receiver.trim().trim_end_matches(['?', '!']), method.trim())
}

fn is_instance(text: &str) -> bool {
    matches!(text.rsplit('.').next(), Some("Saga" | "Instance" | "saga"))
}

fn is_logging(receiver: &str, method: &str) -> bool {
    let owner = receiver.rsplit('.').next().unwrap_or(receiver).trim_start_matches('_').to_lowercase();
    let is_logger = owner == "log" || owner.ends_with("logger");
    LOG_METHODS.contains(&method)
        || (is_logger && LOG_LEVELS.contains(&method))
        || (matches!(method, "Write" | "WriteLine")
            && CONSOLES.contains(&receiver.trim_start_matches("System.").trim_start_matches("Diagnostics.")))
}
