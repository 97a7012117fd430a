//! Messages, their fields, and how their types are related.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Saga;
use super::limits::{MAX_ANCESTORS, MAX_FIELDS};
use super::model::is_default;
use crate::base::key::Key;
use crate::script::csharp::Value;

/// MassTransit's marker for a message that carries its own id.
pub const CORRELATED: &str = "CorrelatedBy<Guid>";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MessageType {
    #[serde(skip)]
    pub key: Key,
    /// Its C# type.
    pub name: String,
    /// Whether it is a command or an event.
    pub kind: Purpose,
    /// The kind of C# type. By default a record.
    #[serde(default, skip_serializing_if = "is_default")]
    pub form: Form,
    /// If it is not the saga's. It is part of the message's identity on the bus.
    #[serde(default, skip_serializing_if = "is_default")]
    pub namespace: Option<String>,
    /// The full name of a type that the application has already. None is then generated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub existing: Option<String>,
    /// Its fields and bases are not all known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unseen: bool,
    /// A base type and interfaces. Publishing it raises their events too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bases: Vec<String>,
    /// Its own properties, without those of its bases.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = MAX_FIELDS))]
    pub fields: Vec<Field>,
    /// For a command, the result events of which the other service answers with one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answered_by: Vec<String>,
    /// The answers were guessed from names, so they never lead to an error.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guessed: bool,
    /// C# members that are exported as they stand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub members: Vec<String>,
    /// C# attributes, in their brackets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attributes: String,
}

/// A command asks another service to do something, and an event says that something has happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// It asks another service to do something.
    Command,
    /// It says that something has happened.
    #[default]
    Event,
}

/// The kind of C# type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// With a parameter for each field.
    #[default]
    Record,
    /// A record with a property for each field, and no parameters.
    PropertyRecord,
    /// A class with a property for each field.
    Class,
    /// An interface with a property for each field.
    Interface,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// Its C# property.
    pub name: String,
    /// A C# type, such as Guid, decimal or string?.
    #[serde(rename = "type")]
    pub kind: String,
    /// An expression for the value that it starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial: Option<String>,
    /// An expression that gives its value each time, in place of a stored one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub computed: Option<String>,
    /// C# attributes, in their brackets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attributes: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Enum {
    /// Its C# type.
    pub name: String,
    /// Each is a name, or "Name = 3".
    pub members: Vec<String>,
}

/// What a field's type means to a filter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort<'a> {
    Truth,
    Whole,
    Real,
    Text,
    Id,
    Enum(&'a Enum),
    Other,
}

impl Field {
    pub fn new(name: &str, kind: &str) -> Field {
        Field { name: name.to_owned(), kind: kind.to_owned(), ..Field::default() }
    }

    pub fn is_optional(&self) -> bool {
        self.kind.ends_with('?')
    }
}

impl Enum {
    /// With their numbers.
    pub fn names(&self) -> impl Iterator<Item = (&str, i64)> {
        self.members.iter().scan(-1i64, |number, member| {
            let (name, given) = member.split_once('=').unwrap_or((member, ""));
            *number = given.trim().parse().unwrap_or(number.saturating_add(1));
            Some((name.trim(), *number))
        })
    }

    pub fn name_of(&self, number: i64) -> Value {
        self.names().find(|(_, known)| *known == number).map(|(name, _)| name.into())
    }
}

/// The `NAME` in `Fault<NAME>`.
pub fn faulted(message: &str) -> Option<&str> {
    /// Callers recurse into the name inside, so this bounds their depth.
    const MAX_LENGTH: usize = 1_000;
    message.strip_prefix("Fault<")?.strip_suffix('>').filter(|inner| inner.len() < MAX_LENGTH)
}

impl Saga {
    pub fn message(&self, name: &str) -> Option<&MessageType> {
        self.messages.iter().find(|message| message.name == name)
    }

    /// The type itself and all that it derives from, nearest first.
    pub fn lineage<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let (mut names, mut next) = (vec![name], 0);
        while let Some(&current) = names.get(next) {
            for base in self.message(current).into_iter().flat_map(|message| &message.bases) {
                if names.len() <= MAX_ANCESTORS + 1 && !names.contains(&base.as_str()) {
                    names.push(base);
                }
            }
            next += 1;
        }
        names
    }

    /// Those of its base classes, its own, and then any that only its interfaces have.
    pub fn fields_of(&self, name: &str) -> Vec<&Field> {
        let types = self.lineage(name).into_iter().filter_map(|name| self.message(name));
        let (interfaces, classes): (Vec<_>, Vec<_>) = types.partition(|message| message.form == Form::Interface);
        let mut fields: Vec<&Field> = Vec::new();
        for field in classes.into_iter().rev().chain(interfaces).flat_map(|message| &message.fields) {
            if fields.iter().all(|known| known.name != field.name) {
                fields.push(field);
            }
        }
        fields
    }

    /// The path to the id by which MassTransit correlates a message when it is told nothing.
    pub fn conventional_id(&self, message: &str) -> Option<String> {
        if let Some(inner) = faulted(message) {
            return Some(format!("Message.{}", self.conventional_id(inner)?));
        }
        let fields = self.fields_of(message);
        let is_there = |name: &&str| fields.iter().any(|field| field.name == *name && self.sort(field) == Sort::Id);
        let marked = self.lineage(message).contains(&CORRELATED).then_some("CorrelationId");
        marked.or(["CorrelationId", "EventId", "CommandId"].into_iter().find(is_there)).map(str::to_owned)
    }

    pub fn is_wholly_seen(&self, message: &str) -> bool {
        let is_seen = |name: &str| name == CORRELATED || self.message(name).is_some_and(|message| !message.unseen);
        self.lineage(faulted(message).unwrap_or(message)).into_iter().all(is_seen)
    }

    /// Whether the model lists every field of the message, which it cannot for code that it does not interpret.
    pub fn has_only_known_fields(&self, message: &str) -> bool {
        let is_known = |name| {
            name == CORRELATED
                || self.message(name).is_some_and(|it| it.existing.is_none() && !it.unseen && it.members.is_empty())
        };
        self.lineage(message).into_iter().all(is_known)
    }

    pub fn sort(&self, field: &Field) -> Sort<'_> {
        const WHOLE: [&str; 10] =
            ["int", "long", "short", "byte", "uint", "ulong", "ushort", "Int32", "Int64", "CompositeEventStatus"];
        match field.kind.trim_end_matches('?').trim_start_matches("System.") {
            "bool" | "Boolean" => Sort::Truth,
            kind if WHOLE.contains(&kind) => Sort::Whole,
            "decimal" | "double" | "float" | "Decimal" | "Double" => Sort::Real,
            "string" | "String" => Sort::Text,
            "Guid" => Sort::Id,
            other => self.enums.iter().find(|known| known.name == other).map_or(Sort::Other, Sort::Enum),
        }
    }

    /// What the field holds if nothing is put in it.
    pub fn blank(&self, field: &Field) -> Value {
        match self.sort(field) {
            _ if field.computed.is_some() => None,
            _ if field.is_optional() => Some(Json::Null),
            Sort::Truth => Some(false.into()),
            Sort::Whole => Some(0.into()),
            Sort::Real => Some(0.0.into()),
            Sort::Text => Some(Json::Null),
            Sort::Enum(members) => members.name_of(0),
            Sort::Id | Sort::Other => None,
        }
    }

    /// A value as this field would hold it.
    pub fn fitted(&self, field: &Field, value: Json) -> Value {
        match (self.sort(field), &value) {
            (Sort::Real, Json::Number(number)) => Some(number.as_f64()?.into()),
            (Sort::Enum(members), Json::Number(number)) => members.name_of(number.as_i64()?),
            _ => Some(value),
        }
    }
}
