//! Activities as a chain of calls.

use super::*;
use crate::saga::types::Sort;
use crate::saga::*;
use crate::script::csharp::{find_word, quote};

pub const SAGA_ID: &str = "context.Saga.CorrelationId";

/// `head.A().B()`, with a line for each call unless there is only a short one.
pub fn chain(saga: &Saga, head: &str, activities: &[Activity]) -> String {
    let is_assignment = |it: &Activity| matches!(it.does, ActivityKind::Assign { .. });
    let groups = activities.chunk_by(|a, b| is_assignment(a) && is_assignment(b));
    match &groups.map(|group| format!(".{}", call(saga, group))).collect::<Vec<_>>()[..] {
        [] => head.to_owned(),
        [only] if head.len() + only.len() < 90 && !only.contains('\n') => format!("{head}{only}"),
        calls => format!("{head}\n{}", indented(&calls.join("\n"))),
    }
}

pub fn branch(saga: &Saga, name: &str, activities: &[Activity]) -> String {
    chain(saga, &format!("{name} => {name}"), activities)
}

/// One activity, or several assignments.
fn call(saga: &Saga, group: &[Activity]) -> String {
    let does = &group[0].does;
    let emit = |verb: &str, target: Option<String>, outgoing| {
        let message = saga.sent_by(does).unwrap_or_default();
        let (made, is_anonymous) = made(saga, message, outgoing, SAGA_ID);
        let made = if is_anonymous { format!("context.Init<{}>({made})", type_name(saga, message)) } else { made };
        let is_async = is_anonymous && !matches!(does, ActivityKind::Schedule(_) | ActivityKind::Request(_));
        let (suffix, target) = (if is_async { "Async" } else { "" }, target.map(|it| it + ", ").unwrap_or_default());
        format!("{verb}{suffix}({target}context => {made})")
    };
    match does {
        ActivityKind::Assign { .. } | ActivityKind::Log(_) | ActivityKind::Throw { .. } => {
            let statements: Vec<_> = group.iter().map(|it| statement(saga, &it.does, SAGA_ID)).collect();
            format!("Then({})", lambda("context", &statements))
        }
        ActivityKind::Publish(outgoing) => emit("Publish", None, outgoing),
        ActivityKind::Respond(outgoing) => emit("Respond", None, outgoing),
        ActivityKind::Send(outgoing) => emit("Send", outgoing.to.as_deref().map(address), outgoing),
        ActivityKind::Schedule(outgoing) => emit("Schedule", outgoing.to.clone(), outgoing),
        ActivityKind::Request(outgoing) => emit("Request", outgoing.to.clone(), outgoing),
        ActivityKind::Unschedule(timer) => format!("Unschedule({timer})"),
        ActivityKind::If { condition, then, otherwise } if otherwise.is_empty() => {
            format!("If(context => {},\n{})", in_context(condition), indented(&branch(saga, "then", then)))
        }
        ActivityKind::If { condition, then, otherwise } => {
            let branches = format!("{},\n{}", branch(saga, "then", then), branch(saga, "otherwise", otherwise));
            format!("IfElse(context => {},\n{})", in_context(condition), indented(&branches))
        }
        ActivityKind::Transition(state) => format!("TransitionTo({state})"),
        ActivityKind::Finalize => "Finalize()".into(),
        ActivityKind::Catch { exception, then } => format!("Catch<{exception}>({})", branch(saga, "caught", then)),
        ActivityKind::Nothing(comment) if comment.trim().is_empty() => "Then(_ => { })".into(),
        ActivityKind::Nothing(comment) => format!("Then(_ => {{ /* {} */ }})", one_line(&comment.replace("*/", "* /"))),
        ActivityKind::Code(code) => code.code.clone(),
    }
}

/// One that depends on the instance or the message is worked out for each message.
fn address(expression: &str) -> String {
    let code = in_context(expression);
    if find_word(&code, "context").next().is_some() { format!("context => {code}") } else { code }
}

/// An activity as plain code, in which `id` is the instance's id.
pub fn statement(saga: &Saga, does: &ActivityKind, id: &str) -> String {
    let awaited = |verb: &str, outgoing: &Outgoing| {
        let (made, is_anonymous) = made(saga, &outgoing.message, outgoing, id);
        let kind = if is_anonymous { format!("<{}>", type_name(saga, &outgoing.message)) } else { String::new() };
        let address = outgoing.to.iter().map(|address| in_context(address) + ", ").collect::<String>();
        format!("await context.{verb}{kind}({address}{made});")
    };
    match does {
        ActivityKind::Assign { field, op, value } => {
            let needs_null_forgiving =
                value == "null" && saga.instance.data.iter().any(|it| it.name == *field && is_reference(saga, it));
            let (op, suffix) = (op.as_deref().unwrap_or_default(), if needs_null_forgiving { "!" } else { "" });
            format!("context.Saga.{} {op}= {}{suffix};", field_name(field), in_context(value))
        }
        ActivityKind::Log(text) => {
            let template = text.replace('{', "{{").replace('}', "}}") + crate::formats::csharp::LOG_SUFFIX;
            format!("LogContext.Info?.Log({}, {id});", quote(&template))
        }
        ActivityKind::Throw { exception, text, .. } => {
            format!("throw new {exception}({});", text.as_deref().map(in_context).unwrap_or_default())
        }
        ActivityKind::Publish(outgoing) => awaited("Publish", outgoing),
        ActivityKind::Send(outgoing) => awaited("Send", outgoing),
        ActivityKind::Respond(outgoing) => awaited("RespondAsync", outgoing),
        _ => String::new(),
    }
}

fn made(saga: &Saga, message: &str, outgoing: &Outgoing, id: &str) -> (String, bool) {
    let (fields, id_field) = (saga.stored_fields(message), saga.id_field());
    let is_id = |field: &Field| saga.sort(field) == Sort::Id && [&*id_field, "CorrelationId"].contains(&&*field.name);
    let value = |field: &Field| match outgoing.values.get(&field.name) {
        Some(value) if value == "null" && is_reference(saga, field) => Some("default(".to_owned() + &field.kind + ")!"),
        // An anonymous type's member needs a type.
        Some(value) if value == "null" && saga.form_of(message) == Form::Interface => {
            Some(format!("default({})", field.kind))
        }
        given => given.map(|value| in_context(value)).or(is_id(field).then(|| id.to_owned())),
    };
    let declared = fields.iter().filter_map(|field| Some((field.name.clone(), value(field)?)));
    let others = outgoing.values.iter().filter(|(name, _)| fields.iter().all(|field| field.name != **name));
    let values: Vec<_> = declared.chain(others.map(|(name, value)| (name.clone(), in_context(value)))).collect();
    construction(saga, message, &values)
}
