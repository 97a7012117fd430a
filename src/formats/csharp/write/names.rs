//! Names that C# accepts, and that hide nothing.

use rustc_hash::FxHashSet;

use super::values::fit_values;
use crate::base::message::message;
use crate::formats::Loss;
use crate::saga::words::capitalised;
use crate::saga::{ActivityKind, Enum, Field, Saga, Statement};
use crate::script::csharp::syntax::{self, EXPRESSION_START, Syntax};
use crate::script::csharp::{is_identifier, is_in_word};

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue decimal default delegate do \
    double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock \
    long namespace new null object operator out override params private protected public readonly ref return sbyte sealed short \
    sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void \
    volatile while";

/// The base class's members, and the names that the generated constructor uses.
const INHERITED: &str = "Initial Final State States Event Events Name When During DuringAny Initially Ignore Finally Accept Probe \
    Accessor CompositeEvent InstanceState Schedule Request SubState SetCompleted SetCompletedWhenFinalized IsCompleted Correlations \
    OnUnhandledEvent WhenEnter WhenLeave BeforeEnter AfterLeave WhenEnterAny WhenLeaveAny BeforeEnterAny AfterLeaveAny GetState \
    GetEvent TryGetState NextEvents RaiseEvent InstanceType IsCompositeEvent ConnectEventObserver ConnectStateObserver New Equals \
    GetHashCode GetType ToString MemberwiseClone Finalize ReferenceEquals CompositeEventOptions context saga then otherwise caught binder";

const OBJECT_MEMBERS: &str =
    "Equals GetHashCode GetType ToString MemberwiseClone Deconstruct EqualityContract PrintMembers";

/// Types that generated code names, which one of the same name beside it would hide.
const LIBRARY_TYPES: &str = "State Event Fault Task Guid Uri TimeSpan DateTime NewId LogContext Exception Assert \
    SagaStateMachineInstance CorrelatedBy System MassTransit";

fn is_among(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|known| known == name)
}

/// `order paid` becomes `OrderPaid`. Chinese needs no change.
pub fn identifier(name: &str) -> String {
    if is_identifier(name) && !is_among(KEYWORDS, name) {
        return name.to_owned();
    }
    let joined: String = name.split(|letter| !is_in_word(letter)).map(capitalised).collect();
    if is_identifier(&joined) { joined } else { format!("N{joined}") }
}

fn qualified(name: &str) -> String {
    name.split('.').map(identifier).collect::<Vec<_>>().join(".")
}

/// A field keeps its name where it can, because that is its name on the wire.
pub fn field_name(name: &str) -> String {
    if is_among(KEYWORDS, name) { format!("@{name}") } else { identifier(name) }
}

/// Hands out the names of one scope. Those that are fine as they are have priority.
struct Scope {
    taken: FxHashSet<String>,
    wanted: FxHashSet<String>,
}

impl Scope {
    fn new<'a>(reserved: impl Iterator<Item = &'a str>, wanted: impl Iterator<Item = &'a String>) -> Scope {
        Scope { taken: reserved.map(str::to_owned).collect(), wanted: wanted.cloned().collect() }
    }

    fn name(&mut self, name: &str, suffix: &str) -> String {
        let stem = identifier(name);
        // The compiler warns of a type whose name is all small letters, which may become a keyword.
        let may_become_keyword = suffix == "Message" && stem.bytes().all(|byte| byte.is_ascii_lowercase());
        let stem = if may_become_keyword { capitalised(&stem) } else { stem };
        let numbered = (2..).map(|count| format!("{stem}{suffix}{count}"));
        let is_free = |it: &String| !self.taken.contains(it) && (it == name || !self.wanted.contains(it));
        let free =
            [stem.clone(), format!("{stem}{suffix}")].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.taken.insert(free.clone());
        free
    }
}

/// The same saga under names that compile, and the renamings.
pub fn with_valid_names(original: &Saga) -> (Saga, Vec<Loss>) {
    let (mut saga, mut renamings) = (original.clone(), Vec::new());
    let mut rename = |saga: &mut Saga, change: fn(&mut Saga, &str, &str), from: &str, to: String| {
        if from != to {
            renamings.push(Loss::Renamed(message!("renamed", from = from, to = to)));
            change(saga, from, &to);
        }
    };
    saga.namespace = if original.namespace.trim().is_empty() { "Sagas".into() } else { qualified(&original.namespace) };
    for it in &mut saga.messages {
        it.namespace = it.namespace.as_deref().filter(|name| !name.is_empty()).map(qualified);
    }

    rename_invalid_types(&mut saga);
    let enums: Vec<String> = saga.enums.iter().map(|it| it.name.clone()).collect();
    // Only generic types have these names, so they do no harm, and an imported message must keep its name on the bus.
    let confusing = ["Schedule", "Request"].into_iter().filter(|_| !original.carried.imported);
    let reserved = LIBRARY_TYPES.split_whitespace().chain(confusing).chain(enums.iter().map(String::as_str));
    let mut types = Scope::new(reserved, original.messages.iter().map(|it| &it.name));
    let class =
        if original.name.starts_with(char::is_lowercase) { capitalised(&original.name) } else { original.name.clone() };
    rename(&mut saga, |saga, _, to| to.clone_into(&mut saga.name), &original.name, types.name(&class, "StateMachine"));
    let instance = saga.instance_name();
    types.taken.extend(same_named_fields(&instance, &saga.data()));
    saga.instance.name = if saga.instance.existing { instance } else { types.name(&instance, "Instance") };
    saga.instance.state_field = field_name(saga.state_field());
    for it in original.messages.iter().filter(|it| it.existing.is_none()) {
        types.taken.extend(same_named_fields(&it.name, original.fields_of(&it.name)));
        rename(&mut saga, Saga::rename_message, &it.name, types.name(&it.name, "Message"));
    }

    let declared = original.behaviour.iter().filter_map(|statement| match statement {
        Statement::Composite(it) => Some((&it.name, "Event")),
        Statement::Schedule(it) => Some((&it.name, "Schedule")),
        Statement::Request(it) => Some((&it.name, "Request")),
        _ => None,
    });
    let events: Vec<_> = original.events.iter().map(|it| (&it.name, "Event")).chain(declared).collect();
    let class = saga.name.clone();
    let used_types = ["Task", "Guid", "Uri", "TimeSpan", "DateTime", "NewId", "LogContext", &class];
    let reserved = INHERITED.split_whitespace().chain(enums.iter().map(String::as_str)).chain(used_types);
    let mut members =
        Scope::new(reserved, original.states.iter().map(|it| &it.name).chain(events.iter().map(|(name, _)| *name)));
    for it in &original.states {
        rename(&mut saga, Saga::rename_state, &it.name, members.name(&it.name, "State"));
    }
    for (name, suffix) in events {
        rename(&mut saga, Saga::rename_event, name, members.name(name, suffix));
    }
    renamings.extend(rename_clashing_fields(&mut saga));
    fit_values(&mut saga);
    (saga, renamings)
}

/// A type cannot have the name of one of its members.
fn same_named_fields<'a>(kind: &str, fields: impl IntoIterator<Item = &'a Field>) -> impl Iterator<Item = String> {
    let kind = identifier(kind);
    fields.into_iter().map(|field| field_name(&field.name)).filter(move |name| name.eq_ignore_ascii_case(&kind))
}

/// Renames the fields that would come out as another of their type, or as a member that every type has.
fn rename_clashing_fields(saga: &mut Saga) -> Vec<Loss> {
    let clashes = |fields: &[Field]| {
        let mut scope = Scope::new(OBJECT_MEMBERS.split_whitespace(), fields.iter().map(|it| &it.name));
        let names = fields.iter().map(|it| &it.name).filter(|name| !is_among(KEYWORDS, name));
        let named = names.map(|name| (name.clone(), scope.name(name, "Value")));
        named.filter(|(from, to)| *to != field_name(from)).collect::<Vec<_>>()
    };
    let mut renamed = if saga.instance.existing { Vec::new() } else { clashes(&saga.instance.data) };
    for (from, to) in &renamed {
        saga.rename_field(from, to);
    }
    for message in saga.messages.clone().iter().filter(|it| it.existing.is_none()) {
        for (from, to) in clashes(&message.fields) {
            saga.rename_message_field(&message.name, &from, &to);
            renamed.push((from, to));
        }
    }
    renamed.into_iter().map(|(from, to)| Loss::Renamed(message!("renamed", from = from, to = to))).collect()
}

/// Enums and exceptions.
fn rename_invalid_types(saga: &mut Saga) {
    for Enum { name, .. } in saga.enums.clone() {
        saga.rename_enum(&name, &identifier(&name));
    }
    saga.each_activity(|activity| {
        if let ActivityKind::Throw { exception, .. } | ActivityKind::Catch { exception, .. } = &mut activity.does {
            *exception = qualified(exception);
        }
    });
}

/// An expression of the model, for a lambda that has only `context`.
pub fn in_context(expression: &str) -> String {
    with_roots(expression, &[("saga", "context.Saga"), ("message", "context.Message")])
}

pub fn with_roots(expression: &str, roots: &[(&str, &str)]) -> String {
    let root = |it: Syntax<'_>| {
        let (_, root) = roots.iter().find(|(root, _)| it.kind() == "identifier" && *root == it.text())?;
        let is_member = it.parent().is_some_and(|outer| outer.field("name") == Some(it));
        let mut parameters = it.ancestors().filter_map(|outer| outer.field("parameters")).flat_map(Syntax::descendants);
        (!is_member && parameters.all(|own| own.name() != it.name())).then(|| (*root).to_owned())
    };
    rewritten(expression, root).trim().to_owned()
}

/// An expression with other text for some of its nodes, of which none is inside another.
pub fn rewritten(expression: &str, other: impl Fn(Syntax<'_>) -> Option<String>) -> String {
    let found = syntax::with_expression(expression, |whole| {
        whole.descendants().filter_map(|it| Some((it.range(), other(it)?))).collect::<Vec<_>>()
    });
    let mut text = expression.to_owned();
    for (range, other) in found.unwrap_or_default().into_iter().rev() {
        text.replace_range(range.start - EXPRESSION_START..range.end - EXPRESSION_START, &other);
    }
    text
}
