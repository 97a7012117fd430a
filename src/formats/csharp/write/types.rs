//! Messages, the instance, and the types that go with them.

use super::*;
use crate::saga::engine::is_known_exception;
use crate::saga::types::{Sort, faulted};
use crate::saga::*;
use crate::script::csharp::find_word;

/// How code refers to a message type.
pub fn type_name(saga: &Saga, message: &str) -> String {
    match faulted(message) {
        Some(inner) => format!("Fault<{}>", type_name(saga, inner)),
        None => saga.message(message).and_then(|it| it.existing.clone()).unwrap_or_else(|| message.to_owned()),
    }
}

pub fn is_reference(saga: &Saga, field: &Field) -> bool {
    const VALUE_TYPES: [&str; 7] = ["DateTime", "DateTimeOffset", "TimeSpan", "DateOnly", "TimeOnly", "char", "sbyte"];
    let is_value = VALUE_TYPES.contains(&field.kind.trim_start_matches("System.")) || field.kind.starts_with('(');
    !field.is_optional() && !is_value && matches!(saga.sort(field), Sort::Text | Sort::Other)
}

fn property(saga: &Saga, field: &Field, form: Form) -> String {
    let access = if form == Form::Interface { "" } else { "public " };
    let head = format!("{}{access}{} {}", line(&field.attributes), field.kind, field_name(&field.name));
    // Carried code may assign to a record's properties.
    let set = if form == Form::Class || saga.carried.imported { "set" } else { "init" };
    match (&field.computed, &field.initial) {
        (Some(value), _) => format!("{head} => {value};"),
        _ if form == Form::Interface => format!("{head} {{ get; }}"),
        (_, Some(value)) => format!("{head} {{ get; {set}; }} = {value};"),
        _ if is_reference(saga, field) => format!("{head} {{ get; {set}; }} = default!;"),
        _ => format!("{head} {{ get; {set}; }}"),
    }
}

/// With a line end, unless it is empty.
fn line(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}

fn body(properties: Vec<String>, members: &[String]) -> String {
    block(&paragraphs([properties.join("\n")].into_iter().chain(members.iter().cloned())))
}

pub fn messages(saga: &Saga) -> Declarations {
    let generated = saga.messages.iter().filter(|it| it.existing.is_none());
    let messages = generated.map(|it| {
        (it.namespace.clone().unwrap_or_else(|| saga.namespace.clone()), line(&it.attributes) + &message(saga, it))
    });
    let enumeration = |it: &Enum| {
        let members = it.members.iter().map(|member| match member.split_once('=') {
            Some((name, value)) => format!("{} ={value}", field_name(name.trim())),
            None => field_name(member.trim()),
        });
        let body = block(&members.collect::<Vec<_>>().join(",\n"));
        (saga.namespace.clone(), format!("public enum {}\n{body}", identifier(&it.name)))
    };
    messages.chain(saga.enums.iter().map(enumeration)).collect()
}

fn message(saga: &Saga, message: &MessageType) -> String {
    let (form, name) = (saga.form_of(&message.name), &message.name);
    let mut bases: Vec<&String> = message.bases.iter().collect();
    bases.sort_by_key(|base| saga.message(base).is_none_or(|it| it.form == Form::Interface));
    let is_inherited_from =
        |base: &&String| form == Form::Interface || saga.message(base).is_some_and(|it| it.form != Form::Interface);
    let inherited: Vec<Field> =
        bases.iter().copied().filter(is_inherited_from).flat_map(|base| saga.stored_fields(base)).collect();
    let base = |base: &String| {
        if !(form == Form::Record && saga.message(base).is_some() && saga.form_of(base) == Form::Record) {
            return type_name(saga, base);
        }
        let passed: Vec<_> = saga.parameters_of(base).iter().map(|it| field_name(&it.name)).collect();
        format!("{}({})", type_name(saga, base), passed.join(", "))
    };
    let bases: Vec<String> = bases.into_iter().map(base).collect();
    let bases = if bases.is_empty() { String::new() } else { format!(" : {}", bases.join(", ")) };
    let (stored, computed) = (saga.stored_fields(name), message.fields.iter().filter(|it| it.computed.is_some()));
    let own = stored.iter().filter(|field| form != Form::Record && inherited.iter().all(|it| it.name != field.name));
    let properties: Vec<String> = own.chain(computed).map(|field| property(saga, field, form)).collect();
    if form != Form::Record {
        let keyword = match form {
            Form::Class => "class",
            Form::Interface => "interface",
            _ => "record",
        };
        return format!("public {keyword} {name}{bases}\n{}", body(properties, &message.members));
    }
    let stored = saga.parameters_of(name);
    let parameter = |(place, field): (usize, &Field)| {
        // Only the last parameters can have defaults.
        let default = field.initial.as_ref().filter(|_| stored[place..].iter().all(|it| it.initial.is_some()));
        let default = default.map(|value| format!(" = {value}")).unwrap_or_default();
        format!("{} {} {}{default}", field.attributes, field.kind, field_name(&field.name)).trim().to_owned()
    };
    let parameters: Vec<String> = stored.iter().enumerate().map(parameter).collect();
    let head = format!("public record {name}({}){bases}", parameters.join(", "));
    let is_bare = properties.is_empty() && message.members.is_empty();
    if is_bare { head + ";" } else { format!("{head}\n{}", body(properties, &message.members)) }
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
    let attributes = |name: &String| instance.attributes.get(name).cloned();
    let fields =
        fields.map(|field| Field { attributes: attributes(&field.name).unwrap_or(field.attributes.clone()), ..field });
    let properties = fields.map(|field| property(saga, &field, Form::Class)).collect();
    let (attributes, body) = (attributes(&instance.name).unwrap_or_default(), body(properties, &instance.members));
    Some(format!("{}public class {} : {}\n{body}", line(&attributes), instance.name, bases.join(", ")))
}

/// Carried types, and the exceptions that nothing else declares.
pub fn support(saga: &Saga) -> Declarations {
    let named = saga.activities().filter_map(|(_, it)| match &it.does {
        ActivityKind::Throw { exception, bases, .. } => Some((exception, bases.first())),
        ActivityKind::Catch { exception, .. } => Some((exception, None)),
        _ => None,
    });
    let is_declared = |name: &str| is_known_exception(name) || is_carried(saga, name) || name.contains('.');
    let mut thrown: Vec<_> = named.filter(|(name, _)| !saga.carried.imported && !is_declared(name)).collect();
    thrown.sort_by_key(|(name, base)| (*name, base.is_none()));
    thrown.dedup_by_key(|(name, _)| *name);
    let declared = thrown.into_iter().map(|(name, base)| {
        format!("public class {name}(string? message = null) : {}(message);", base.map_or("Exception", |it| it))
    });
    let carried = saga.carried.types.iter().map(|code| match own_namespace(code) {
        Some((namespace, rest)) => (namespace.to_owned(), rest.to_owned()),
        None => (saga.namespace.clone(), code.clone()),
    });
    carried.chain(declared.map(|code| (saga.namespace.clone(), code))).collect()
}

/// The namespace that a carried type names, and its declaration.
pub fn own_namespace(code: &str) -> Option<(&str, &str)> {
    code.strip_prefix("namespace ")?.split_once(";\n")
}

pub fn is_carried(saga: &Saga, class: &str) -> bool {
    let mut all = saga.carried.types.iter().chain(&saga.carried.members);
    all.any(|code| find_word(code, &format!("class {class}")).next().is_some())
}

/// `Name = value` for each.
pub fn initializers<'a>(values: impl IntoIterator<Item = &'a (String, String)>) -> Vec<String> {
    values.into_iter().map(|(name, value)| format!("{} = {value}", field_name(name))).collect()
}

/// `new T(…)` or `new T { … }`, or else the `new { … }` from which MassTransit fills an interface.
pub fn construction(saga: &Saga, message: &str, values: &[(String, String)]) -> (String, bool) {
    let (form, name) = (saga.form_of(message), type_name(saga, message));
    let listed = |items: Vec<String>| match items.join(", ") {
        line if line.len() <= 60 && !line.contains('\n') => Ok(line),
        _ => Err(items.join(",\n")),
    };
    if form == Form::Record && saga.message(message).is_some() {
        let fields = saga.parameters_of(message);
        let argument = |field: &Field| {
            let given = values.iter().find(|(name, _)| *name == field.name).map(|(_, value)| value.clone());
            let default = if is_reference(saga, field) { "default!" } else { "default" };
            let value = given.or(field.initial.clone()).unwrap_or_else(|| default.into());
            if fields.len() > 1 { format!("{}: {value}", field_name(&field.name)) } else { value }
        };
        let arguments = listed(fields.iter().map(argument).collect())
            .unwrap_or_else(|lines| format!("\n{}", super::indented(&lines)));
        let others = values.iter().filter(|(name, _)| fields.iter().all(|field| field.name != *name));
        let others = initializers(others);
        let others = if others.is_empty() { String::new() } else { format!(" {{ {} }}", others.join(", ")) };
        return (format!("new {name}({arguments}){others}"), false);
    }
    let is_anonymous = matches!(form, Form::Interface | Form::Record);
    let head = if is_anonymous { "new".to_owned() } else { format!("new {name}") };
    let text = match listed(initializers(values)) {
        Ok(line) if line.is_empty() => head + if is_anonymous { " { }" } else { "()" },
        Ok(line) => format!("{head} {{ {line} }}"),
        Err(lines) => format!("{head}\n{}", block(&lines)),
    };
    (text, is_anonymous)
}
