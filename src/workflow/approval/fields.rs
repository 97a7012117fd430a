//! The fields of a case: their meta, and the validators and the function that take them from an action's inputs.

use super::roles::ROLE_PREFIX;
use super::scripts::{self, HAND_OVER_TO, REQUESTER, SIGNER};
use super::{Approvals, Field, FieldKind, FieldUse, Usage};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::script::quote;
use crate::workflow::engine::ENGINE_VARIABLES;
use crate::workflow::{Action, Call, Pair};

const PREFIX: &str = "field.";
/// Before each line of a function that has several, and before its closing tag.
const LINE_BREAK: &str = "\n                ";
const LAST_BREAK: &str = "\n              ";

/// A validator: it refuses with `reason` if `test` holds.
pub struct Check {
    pub test: String,
    pub reason: Message,
}

/// Whether a workflow's meta declares a field or a role.
pub fn is_declaration(pair: &Pair) -> bool {
    pair.name.starts_with(PREFIX) || pair.name.starts_with(ROLE_PREFIX)
}

/// Adds the fields and roles of `other` that `meta` lacks.
pub fn merge_declarations(meta: &mut Vec<Pair>, other: &[Pair]) {
    let known = read(meta);
    for field in read(other).iter().filter(|field| known.iter().all(|it| it.name != field.name)) {
        declare(meta, &field.name, Some(field));
    }
    for role in other.iter().filter(|pair| pair.name.starts_with(ROLE_PREFIX)) {
        if Pair::find(meta, &role.name).is_none() {
            meta.push(Pair::new(&role.name, &role.value));
        }
    }
}

/// Whether it can stand in `${…}` and in a script as it is.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Whether the engine or one of the patterns uses this variable.
pub fn is_reserved(name: &str) -> bool {
    [REQUESTER, HAND_OVER_TO, SIGNER, "caller", "mostRecentOwner"].contains(&name)
        || ENGINE_VARIABLES.contains(&name)
        || scripts::is_internal(name)
}

impl FieldKind {
    fn code(self) -> &'static str {
        match self {
            FieldKind::Text => "text",
            FieldKind::Number => "number",
            FieldKind::Date => "date",
            FieldKind::YesNo => "yes-no",
            FieldKind::Choice => "choice",
            FieldKind::Person => "person",
        }
    }

    /// As the property set's methods name it. A `String` holds only 255 characters.
    pub(super) fn property_type(self) -> &'static str {
        match self {
            FieldKind::Text => "Text",
            FieldKind::Number => "Double",
            FieldKind::YesNo => "Boolean",
            FieldKind::Date | FieldKind::Choice | FieldKind::Person => "String",
        }
    }
}

pub fn read(meta: &[Pair]) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    for pair in meta {
        let name = declared_name(pair);
        let kind = FieldKind::ALL.into_iter().find(|kind| kind.code() == pair.value.trim());
        let Some((name, kind)) = name.filter(|name| is_name(name)).zip(kind) else { continue };
        let part = |part: &str| Pair::find(meta, &format!("{PREFIX}{name}.{part}")).map(|it| it.trim().to_owned());
        let choices = (1..).map_while(|number: usize| part(&format!("choice.{number}"))).collect();
        fields.retain(|field| field.name != name);
        fields.push(Field { name: name.into(), label: part("label").unwrap_or_else(|| name.into()), kind, choices });
    }
    fields
}

/// For the meta that declares each field: its key, and the field's name.
pub fn field_names(meta: &[Pair]) -> impl Iterator<Item = (Key, String)> {
    meta.iter().filter_map(|pair| Some((pair.key, declared_name(pair)?.to_owned())))
}

fn declared_name(pair: &Pair) -> Option<&str> {
    pair.name.strip_prefix(PREFIX)?.strip_suffix(".type")
}

/// Declares `field` in the place of the field called `old`, or after the others. `None` only removes.
pub fn declare(meta: &mut Vec<Pair>, old: &str, field: Option<&Field>) {
    let own = format!("{PREFIX}{old}.");
    let after_fields = meta.iter().rposition(|pair| pair.name.starts_with(PREFIX)).map(|last| last + 1);
    let at = meta.iter().position(|pair| pair.name.starts_with(&own)).or(after_fields).unwrap_or(meta.len());
    let removed: Vec<Pair> = meta.extract_if(.., |pair| pair.name.starts_with(&own)).collect();
    let Some(field) = field else { return };
    let mut parts = vec![("type".to_owned(), field.kind.code()), ("label".to_owned(), field.label.as_str())];
    parts.extend(field.choices.iter().zip(1..).map(|(choice, number)| (format!("choice.{number}"), choice.as_str())));
    let pairs = parts.into_iter().map(|(part, value)| {
        let pair = Pair::new(&format!("{PREFIX}{}.{part}", field.name), value);
        let known = removed.iter().find(|known| known.name.strip_prefix(&own) == Some(&part));
        Pair { key: known.map_or(pair.key, |known| known.key), ..pair }
    });
    meta.splice(at..at, pairs);
}

fn input(name: &str) -> String {
    format!("transientVars.get(\"{name}\")")
}

fn is_blank(name: &str) -> String {
    format!("{0} == null || \"\".equals({0})", input(name))
}

/// A form sends an empty text for a box that was left empty.
fn is_given(name: &str) -> String {
    format!("{0} != null && !\"\".equals({0})", input(name))
}

impl Field {
    /// BeanShell 1.2b7 does not unbox an argument.
    fn store(&self, usage: Usage) -> String {
        let unboxing = match self.kind {
            FieldKind::Number => ".doubleValue()",
            FieldKind::YesNo => ".booleanValue()",
            _ => "",
        };
        let (name, input) = (&self.name, input(&self.name));
        let store = format!("propertySet.set{}(\"{name}\", {input}{unboxing});", self.kind.property_type());
        match (usage, self.kind) {
            (Usage::Required, _) => store,
            (Usage::Optional, FieldKind::Text) => format!("if ({input} != null) {store}"),
            (Usage::Optional, _) => format!("if ({}) {store}", is_given(name)),
        }
    }

    pub(super) fn checks(&self, usage: Usage) -> Vec<Check> {
        let (input, mut checks) = (input(&self.name), Vec::new());
        if usage == Usage::Required {
            let test = is_blank(&self.name);
            checks.push(Check { test, reason: message!("approval-check-required", field = self.label) });
        }
        if self.kind == FieldKind::Choice && !self.choices.is_empty() {
            let others: String = self.choices.iter().map(|it| format!(" && !{}.equals({input})", quote(it))).collect();
            let reason = message!("approval-check-choice", field = self.label);
            checks.push(Check { test: is_given(&self.name) + &others, reason });
        }
        checks
    }
}

/// For an input that names who gets the task.
pub fn person_checks(name: &str, never_requester: bool) -> Vec<Check> {
    let mut checks = vec![Check { test: is_blank(name), reason: message!("approval-check-person") }];
    if never_requester {
        let test = format!("{}.equals(propertySet.getString(\"{REQUESTER}\"))", input(name));
        checks.push(Check { test, reason: message!("approval-check-not-requester") });
    }
    checks
}

impl Check {
    pub fn script(&self, reason: &str) -> String {
        format!("if ({}) return {};", self.test, quote(reason))
    }

    /// Whatever its reason says.
    pub fn is_written_as(&self, call: &Call) -> bool {
        let rest = call.script().and_then(|script| script.trim().strip_prefix("if (")?.strip_prefix(&self.test));
        rest.is_some_and(|rest| rest.starts_with(") return \""))
    }
}

impl Approvals {
    /// A field whose name is free, and is made from the label where that is in Latin letters.
    pub fn new_field(&self, label: &str, kind: FieldKind) -> Field {
        let mut stem = String::new();
        for word in label.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
            let first = if stem.is_empty() { word[..1].to_lowercase() } else { word[..1].to_uppercase() };
            stem += &(first + &word[1..].to_lowercase());
        }
        let is_readable = is_name(&stem) && label.chars().all(|letter| letter.is_ascii() || !letter.is_alphabetic());
        let (stem, mut number) = if is_readable { (stem, 1) } else { ("field".to_owned(), 0) };
        let mut name = stem.clone();
        while number == 0 || is_reserved(&name) || self.field(&name).is_some() {
            number += 1;
            name = format!("{}{number}", stem.replace("OfStep", "Step").replace("ToStep", "Step"));
        }
        Field { name, label: label.trim().to_owned(), kind, choices: Vec::new() }
    }

    /// The fields that the function stores, if it does nothing else.
    pub(super) fn stored_fields(&self, call: &Call) -> Option<Vec<FieldUse>> {
        let lines = call.script()?.lines().map(str::trim).filter(|line| !line.is_empty());
        let read = |line: &str| {
            let field = self.field(scripts::literals(line).next()?)?;
            let usage = [Usage::Required, Usage::Optional].into_iter().find(|usage| field.store(*usage) == line)?;
            Some(FieldUse { name: field.name.clone(), usage })
        };
        lines.map(read).collect::<Option<Vec<_>>>().filter(|fields| !fields.is_empty())
    }

    pub(super) fn fields_of(&self, action: &Action) -> Vec<FieldUse> {
        action.pre_functions.iter().filter_map(|call| self.stored_fields(call)).flatten().collect()
    }

    /// `None` if there is nothing to store.
    pub(super) fn store_script(&self, uses: &[FieldUse]) -> Option<String> {
        let lines: Vec<String> = uses.iter().filter_map(|it| Some(self.field(&it.name)?.store(it.usage))).collect();
        match &lines[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => Some(format!("{LINE_BREAK}{}{LAST_BREAK}", lines.join(LINE_BREAK))),
        }
    }

    /// Whether it is one of the validators that we write.
    pub(super) fn is_check(&self, call: &Call) -> bool {
        let checks = match call.script().and_then(|script| scripts::literals(script).next()) {
            Some(name @ (HAND_OVER_TO | SIGNER)) => person_checks(name, true),
            Some(name) => self.field(name).map(|field| field.checks(Usage::Required)).unwrap_or_default(),
            None => Vec::new(),
        };
        checks.iter().any(|check| check.is_written_as(call))
    }
}
