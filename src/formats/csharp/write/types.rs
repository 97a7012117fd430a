//! Messages, the instance, and the types that go with them.

use super::names::{field_name, identifier};
use super::{Declarations, block};
use crate::saga::engine::is_known_exception;
use crate::saga::types::{CORRELATED, Sort, faulted};
use crate::saga::*;
use crate::script::csharp::find_word;

/// How code refers to a message type.
pub fn type_name(saga: &Saga, message: &str) -> String {
    match faulted(message) {
        Some(inner) => format!("Fault<{}>", type_name(saga, inner)),
        None => saga.message(message).and_then(|it| it.existing.clone()).unwrap_or_else(|| message.to_owned()),
    }
}

/// A record derives only from a record and a class from a class, so the oldest ancestor decides.
pub fn form(saga: &Saga, message: &str) -> Form {
    let forms: Vec<Form> =
        saga.lineage(message).into_iter().filter_map(|name| Some(saga.message(name)?.form)).collect();
    if forms.first() == Some(&Form::Interface) {
        Form::Interface
    } else {
        forms.into_iter().rfind(|it| *it != Form::Interface).unwrap_or_default()
    }
}

/// The fields that are given a value when a message is made.
pub fn stored_fields<'a>(saga: &'a Saga, message: &'a str) -> Vec<Field> {
    let mut fields: Vec<Field> = saga.fields_of(message).into_iter().cloned().collect();
    let lacks_id = saga.lineage(message).contains(&CORRELATED) && fields.iter().all(|it| it.name != "CorrelationId");
    fields.extend(lacks_id.then(|| Field::new("CorrelationId", "Guid")));
    fields.retain(|it| it.computed.is_none());
    fields
}

pub fn is_reference(saga: &Saga, field: &Field) -> bool {
    const VALUE_TYPES: [&str; 7] = ["DateTime", "DateTimeOffset", "TimeSpan", "DateOnly", "TimeOnly", "char", "sbyte"];
    let is_value = VALUE_TYPES.contains(&field.kind.trim_start_matches("System.")) || field.kind.starts_with('(');
    !field.is_optional() && !is_value && matches!(saga.sort(field), Sort::Text | Sort::Other)
}

fn property(saga: &Saga, field: &Field, form: Form) -> String {
    let attributes = if field.attributes.is_empty() { String::new() } else { format!("{}\n", field.attributes) };
    let head = format!(
        "{attributes}{}{} {}",
        if form == Form::Interface { "" } else { "public " },
        field.kind,
        field_name(&field.name)
    );
    match (&field.computed, &field.initial) {
        (Some(value), _) => format!("{head} => {value};"),
        _ if form == Form::Interface => format!("{head} {{ get; }}"),
        (_, Some(value)) => format!("{head} {{ get; set; }} = {value};"),
        _ if is_reference(saga, field) => format!("{head} {{ get; set; }} = default!;"),
        _ => format!("{head} {{ get; set; }}"),
    }
}

fn body(properties: Vec<String>, members: &[String]) -> String {
    let groups: Vec<String> =
        [properties.join("\n")].into_iter().chain(members.iter().cloned()).filter(|it| !it.is_empty()).collect();
    block(&groups.join("\n\n"))
}

pub fn messages(saga: &Saga) -> Declarations {
    let generated = saga.messages.iter().filter(|it| it.existing.is_none());
    let messages =
        generated.map(|it| (it.namespace.clone().unwrap_or_else(|| saga.namespace.clone()), message(saga, it)));
    let enumeration = |it: &Enum| {
        let members = it.members.iter().map(|member| {
            member
                .split_once('=')
                .map_or(field_name(member.trim()), |(name, value)| format!("{} ={value}", field_name(name.trim())))
        });
        (
            saga.namespace.clone(),
            format!("public enum {}\n{}", identifier(&it.name), block(&members.collect::<Vec<_>>().join(",\n"))),
        )
    };
    messages.chain(saga.enums.iter().map(enumeration)).collect()
}

fn message(saga: &Saga, message: &MessageType) -> String {
    let (form, name) = (form(saga, &message.name), &message.name);
    let mut bases: Vec<&String> = message.bases.iter().collect();
    bases.sort_by_key(|base| saga.message(base).is_none_or(|it| it.form == Form::Interface));
    let is_inherited_from =
        |base: &&String| form == Form::Interface || saga.message(base).is_some_and(|it| it.form != Form::Interface);
    let inherited: Vec<Field> =
        bases.iter().copied().filter(is_inherited_from).flat_map(|base| stored_fields(saga, base)).collect();
    let base = |base: &String| match form == Form::Record && is_inherited_from(&base) {
        true => format!(
            "{}({})",
            type_name(saga, base),
            stored_fields(saga, base).iter().map(|it| field_name(&it.name)).collect::<Vec<_>>().join(", ")
        ),
        false => type_name(saga, base),
    };
    let bases = if bases.is_empty() {
        String::new()
    } else {
        format!(" : {}", bases.iter().map(|it| base(it)).collect::<Vec<_>>().join(", "))
    };
    let (stored, computed) = (stored_fields(saga, name), message.fields.iter().filter(|it| it.computed.is_some()));
    let own = stored.iter().filter(|field| form != Form::Record && inherited.iter().all(|it| it.name != field.name));
    let properties: Vec<String> = own.chain(computed).map(|field| property(saga, field, form)).collect();
    if form != Form::Record {
        return format!(
            "public {} {name}{bases}\n{}",
            if form == Form::Class { "class" } else { "interface" },
            body(properties, &message.members)
        );
    }
    let parameter = |(place, field): (usize, &Field)| {
        // Only the last parameters can have defaults.
        let default = field
            .initial
            .as_ref()
            .filter(|_| stored[place..].iter().all(|it| it.initial.is_some()))
            .map(|value| format!(" = {value}"));
        format!("{} {} {}{}", field.attributes, field.kind, field_name(&field.name), default.unwrap_or_default())
            .trim()
            .to_owned()
    };
    let head = format!(
        "public record {name}({}){bases}",
        stored.iter().enumerate().map(parameter).collect::<Vec<_>>().join(", ")
    );
    if properties.is_empty() && message.members.is_empty() {
        head + ";"
    } else {
        format!("{head}\n{}", body(properties, &message.members))
    }
}

pub fn instance(saga: &Saga) -> Option<String> {
    let instance = Some(&saga.instance).filter(|it| !it.existing)?;
    let storage = match instance.storage {
        Storage::Name => "string",
        Storage::State => "State",
        Storage::Number(_) => "int",
    };
    let mut data = saga.data();
    data.retain(|field| ![saga.state_field(), "CorrelationId"].contains(&field.name.as_str()));
    let fields = [Field::new("CorrelationId", "Guid"), Field::new(saga.state_field(), storage)].into_iter().chain(data);
    let mut bases: Vec<&str> =
        ["SagaStateMachineInstance"].into_iter().chain(instance.bases.iter().map(String::as_str)).collect();
    bases.sort_by_key(|base| base.starts_with('I') || *base == "SagaStateMachineInstance");
    let properties = fields.map(|field| property(saga, &field, Form::Class)).collect();
    Some(format!("public class {} : {}\n{}", instance.name, bases.join(", "), body(properties, &instance.members)))
}

/// Carried types, and the exceptions that nothing else declares.
pub fn support(saga: &Saga) -> Vec<String> {
    let mut thrown: Vec<(&String, Option<&String>)> = saga
        .activities()
        .filter_map(|(_, it)| match &it.does {
            Does::Throw { exception, bases, .. } => Some((exception, bases.first())),
            Does::Catch { exception, .. } => Some((exception, None)),
            _ => None,
        })
        .collect();
    let is_imported = saga.outbox.is_none() || !saga.carried.usings.is_empty();
    let is_carried = |name: &str| {
        saga.carried
            .types
            .iter()
            .chain(&saga.carried.members)
            .any(|code| find_word(code, &format!("class {name}")).next().is_some())
    };
    thrown.retain(|(name, _)| !is_imported && !is_known_exception(name) && !is_carried(name) && !name.contains('.'));
    thrown.sort_by_key(|(name, base)| (*name, base.is_none()));
    thrown.dedup_by_key(|(name, _)| *name);
    let declared = thrown.into_iter().map(|(name, base)| {
        format!("public class {name}(string? message = null) : {}(message);", base.map_or("Exception", |it| it))
    });
    saga.carried.types.iter().cloned().chain(declared).collect()
}

/// `new T(…)` or `new T { … }`, or else the `new { … }` from which MassTransit fills an interface.
pub fn construction(saga: &Saga, message: &str, values: &[(String, String)]) -> (String, bool) {
    let (form, name) = (form(saga, message), type_name(saga, message));
    let listed = |items: Vec<String>| match items.join(", ") {
        line if line.len() <= 60 && !line.contains('\n') => Ok(line),
        _ => Err(items.join(",\n")),
    };
    if form == Form::Record && saga.message(message).is_some() {
        let fields = stored_fields(saga, message);
        let argument = |field: &Field| {
            let given = values.iter().find(|(name, _)| *name == field.name).map(|(_, value)| value.clone());
            let value = given
                .or(field.initial.clone())
                .unwrap_or_else(|| if is_reference(saga, field) { "default!" } else { "default" }.into());
            if fields.len() > 1 { format!("{}: {value}", field_name(&field.name)) } else { value }
        };
        let arguments = listed(fields.iter().map(argument).collect())
            .unwrap_or_else(|lines| format!("\n{}", super::indented(&lines)));
        return (format!("new {name}({arguments})"), false);
    }
    let is_anonymous = form != Form::Class;
    let head = if is_anonymous { "new".to_owned() } else { format!("new {name}") };
    let text = match listed(values.iter().map(|(name, value)| format!("{} = {value}", field_name(name))).collect()) {
        Ok(line) if line.is_empty() => head + if is_anonymous { " { }" } else { "()" },
        Ok(line) => format!("{head} {{ {line} }}"),
        Err(lines) => format!("{head}\n{}", block(&lines)),
    };
    (text, is_anonymous)
}
