//! Declarations in their namespaces, under the `using` directives that they need.

use std::collections::BTreeMap;

use super::{Declarations, block, types};
use crate::formats::stamp::stamp;
use crate::saga::{ActivityKind, Carried, Saga};

/// Each namespace, with the pieces of code that call for it, separated by `|`.
const USINGS: [(&str, &str); 10] = [
    ("System", ""),
    ("System.Collections.Generic", "List<|Dictionary<|IEnumerable<|Collection<|Set<|KeyNotFound"),
    ("System.IO", "<IOException>|new IOException(|: IOException"),
    ("System.Net.Http", "HttpRequestException"),
    ("System.Text.Json", "JsonSerializer.Serialize(values)"),
    ("System.Linq", ".Any(|.All(|.Count(|.Sum(|.Select(|.Where(|.First|.Last|.ToList(|.ToArray(|.Contains("),
    ("System.Threading.Tasks", "Task|async "),
    ("MassTransit", ""),
    ("MassTransit.Contracts", "RequestTimeoutExpired<"),
    ("Microsoft.Extensions.DependencyInjection", "ServiceCollection"),
];

pub fn source_file(saga: &Saga, declarations: Declarations, more_usings: &[&str]) -> String {
    let mut by_namespace: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (namespace, text) in declarations {
        by_namespace.entry(namespace).or_insert_with_key(|it| Vec::from_iter(aliases(saga, it))).push(text);
    }
    let declare = |(namespace, texts): (&String, &Vec<String>)| match by_namespace.len() {
        1 => format!("namespace {namespace};\n\n{}\n", texts.join("\n\n")),
        _ => format!("namespace {namespace}\n{}\n", block(&texts.join("\n\n"))),
    };
    let body = by_namespace.iter().map(declare).collect::<Vec<_>>().join("\n");
    let is_needed = |markers: &str| markers.split('|').any(|marker| body.contains(marker));
    let needed = USINGS.into_iter().filter(|(_, markers)| is_needed(markers)).map(|(name, _)| name);
    let home = by_namespace.keys().any(|it| *it != saga.namespace).then_some(saga.namespace.as_str());
    let mut usings: Vec<&str> = needed.chain(other_namespaces(saga)).chain(home).collect();
    usings.extend(more_usings.iter().copied().chain(saga.carried.usings.iter().map(String::as_str)));
    usings.sort_by_key(|name| (name.contains(' '), !name.starts_with("System"), *name));
    usings.dedup();
    let usings: String = usings.iter().map(|name| format!("using {name};\n")).collect();
    let text = format!("{}\n\n{usings}\n{body}", nullable_directive(saga));
    format!("// {}\n{text}", stamp(&text))
}

/// The namespaces besides the saga's own in which the export declares something.
fn other_namespaces(saga: &Saga) -> impl Iterator<Item = &str> {
    let of_messages = saga.messages.iter().filter(|it| it.existing.is_none()).filter_map(|it| it.namespace.as_deref());
    of_messages.chain(saga.carried.types.iter().filter_map(|code| Some(types::own_namespace(code)?.0)))
}

/// A namespace such as `Shop.State` hides a type of that name, and a type of the same name makes it ambiguous. An alias brings it back.
fn aliases(saga: &Saga, namespace: &str) -> Option<String> {
    let homes_of = |name: &str| {
        let existing = saga.messages.iter().filter_map(|it| it.existing.as_ref()?.rsplit_once('.'));
        existing.filter(|(_, own)| *own == name).map(|(home, _)| home).collect::<Vec<_>>()
    };
    let is_hidden = |name: &str| match &homes_of(name)[..] {
        [] => other_namespaces(saga).chain([&*saga.namespace]).any(|it| it.split('.').any(|part| part == name)),
        homes => !homes.contains(&namespace),
    };
    let messages = saga.messages.iter().filter(|it| it.existing.is_none());
    let declared = messages.map(|it| (it.namespace.as_deref().unwrap_or(&saga.namespace), it.name.as_str()));
    let own = [&saga.instance.name, &saga.name].map(|name| (&*saga.namespace, name.as_str()));
    let all = declared.chain(own).chain([("MassTransit", "State"), ("MassTransit", "Event")]);
    let hidden = all.filter(|(home, name)| *home != namespace && is_hidden(name));
    let lines: Vec<_> = hidden.map(|(home, name)| format!("using {name} = global::{home}.{name};")).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// Code from an import may never have been checked for nulls.
fn nullable_directive(saga: &Saga) -> &'static str {
    let has_members = !saga.instance.members.is_empty() || saga.messages.iter().any(|it| !it.members.is_empty());
    let has_code =
        saga.setups().next().is_some() || saga.activities().any(|(_, it)| matches!(it.does, ActivityKind::Code(_)));
    if has_members || has_code || saga.carried != Carried::default() {
        "#nullable enable annotations\n#nullable disable warnings"
    } else {
        "#nullable enable"
    }
}
