//! Which data and which message fields can change a run, and the values worth trying for them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value as Json, json};

use crate::saga::engine::*;
use crate::saga::types::Sort;
use crate::script::csharp::{Expr, Value};

const MOST_MESSAGES: usize = 500;

pub struct Inputs {
    /// The fields that conditions read, directly or through assignments.
    pub fields: BTreeSet<FieldIndex>,
    pub message_fields: BTreeSet<String>,
    /// For each event, the messages to try.
    pub messages: Vec<Vec<Map<String, Json>>>,
    /// False if some event has more combinations than are tried.
    pub is_whole: bool,
    /// Numbers beyond this count as one, since no condition tells them apart.
    bound: f64,
}

/// An expression that matters, and whether its value is stored.
type Use<'a> = (&'a Expr, bool);

impl Inputs {
    pub fn of(program: &Program) -> Inputs {
        let (mut fields, mut message_fields) = (BTreeSet::new(), BTreeSet::new());
        let (ops, filters) =
            (program.ops(), program.cells.values().filter_map(|cell| cell.ignore.as_ref()?.1.as_deref()));
        let general: Vec<Use<'_>> =
            filters.chain(&program.completed_when).chain(&program.ignores_unhandled).map(|it| (it, false)).collect();
        let all = loop {
            let all = [general.clone(), uses(ops.iter().copied(), &fields, &message_fields)].concat();
            let known = fields.len() + message_fields.len();
            fields
                .extend(all.iter().flat_map(|(expr, _)| expr.reads("saga")).filter_map(|path| program.field(path[0])));
            message_fields
                .extend(all.iter().flat_map(|(expr, _)| expr.reads("message")).map(|path| path[0].to_owned()));
            if fields.len() + message_fields.len() == known {
                break all;
            }
        };
        let on_data = all.iter().filter(|(expr, is_stored)| *is_stored || !expr.reads("saga").is_empty());
        let initial = fields.iter().filter_map(|field| program.initial_values[*field].as_ref());
        let shared: Vec<&Json> = on_data.map(|(expr, _)| *expr).chain(initial).flat_map(constants).collect();
        let bound = shared.iter().filter_map(|it| it.as_f64()).fold(0.0, |most, it| it.abs().max(most)) + 2.0;

        let mut own: Vec<Vec<Use<'_>>> =
            program.events.iter().map(|it| uses(all_ops(&it.on_create), &fields, &message_fields)).collect();
        for ((_, event), cell) in &program.cells {
            own[*event].extend(uses(all_ops(&cell.list), &fields, &message_fields));
            own[*event].extend(cell.ignore.iter().filter_map(|(_, filter)| Some((filter.as_deref()?, false))));
        }
        let mut messages: Vec<_> =
            program.events.iter().zip(&own).map(|(event, uses)| messages(program, event, uses, &shared)).collect();
        let is_whole = messages.iter().all(|all| all.len() <= MOST_MESSAGES);
        messages.iter_mut().for_each(|all| all.truncate(MOST_MESSAGES));
        Inputs { fields, message_fields, messages, is_whole, bound }
    }

    /// As much of the data as can still matter.
    pub fn essence(&self, program: &Program, instance: &Instance) -> Vec<Value> {
        let is_status = |field: FieldIndex| program.saga.composites().any(|it| it.status == program.data[field].name);
        let of = |(field, value): (FieldIndex, &Value)| match value {
            _ if program.is_token(field) => Some(value.as_ref().map(|token| token.is_null().into())),
            _ if is_status(field) => Some(value.clone()),
            _ if !self.fields.contains(&field) => None,
            Some(Json::Number(number)) => Some(number.as_f64().map(|it| it.clamp(-self.bound, self.bound).into())),
            _ => Some(value.clone()),
        };
        instance.data.iter().enumerate().filter_map(of).collect()
    }
}

fn uses<'a>(
    ops: impl Iterator<Item = &'a Op>,
    fields: &BTreeSet<FieldIndex>,
    message_fields: &BTreeSet<String>,
) -> Vec<Use<'a>> {
    let of = |op: &'a Op| match &op.kind {
        OpKind::If { condition, .. } => vec![(&**condition, false)],
        OpKind::Assign(field, value) if fields.contains(field) => vec![(&**value, true)],
        OpKind::Emit { way, values, raises, .. } if !raises.is_empty() || matches!(way, Way::Timer(_)) => {
            values.iter().filter(|(name, _)| message_fields.contains(name)).map(|(_, value)| (value, true)).collect()
        }
        _ => Vec::new(),
    };
    ops.flat_map(of).collect()
}

fn constants(expr: &Expr) -> Vec<&Json> {
    let mut found = Vec::new();
    expr.each_leaf(&mut |leaf| found.extend(if let Expr::Constant(value) = leaf { Some(value) } else { None }));
    found
}

fn messages(program: &Program, event: &EventCode, uses: &[Use<'_>], shared: &[&Json]) -> Vec<Map<String, Json>> {
    let field = |name: &str| event.fields.iter().find(|field| field.name == name);
    let sort = |name: &str| field(name).map_or(Sort::Other, |field| program.saga.sort(field));
    let mut compared: BTreeMap<Vec<&str>, Vec<&Json>> = BTreeMap::new();
    for (expr, is_stored) in uses {
        for mut path in expr.reads("message") {
            path.truncate(if sort(path[0]) == Sort::Other { path.len() } else { 1 });
            let with_data = if *is_stored || !expr.reads("saga").is_empty() { shared } else { &[] };
            compared.entry(path).or_default().extend(constants(expr).into_iter().chain(with_data.iter().copied()));
        }
    }
    let mut all = vec![Map::new()];
    for (path, constants) in compared {
        let mut values = candidates(sort(path[0]), &constants);
        let may_be_null = field(path[0]).is_some_and(|it| it.is_optional()) || constants.contains(&&Json::Null);
        values.extend((may_be_null && !values.is_empty() && !values.contains(&Json::Null)).then_some(Json::Null));
        if !values.is_empty() {
            let combined =
                values.iter().flat_map(|value| all.iter().map(|message| with(message.clone(), &path, value)));
            all = combined.take(MOST_MESSAGES + 1).collect();
        }
    }
    all
}

fn with(mut message: Map<String, Json>, path: &[&str], value: &Json) -> Map<String, Json> {
    let inner = || message.get(path[0]).and_then(Json::as_object).cloned().unwrap_or_default();
    let value = if path.len() == 1 { value.clone() } else { with(inner(), &path[1..], value).into() };
    message.insert(path[0].to_owned(), value);
    message
}

/// Each constant, and something on either side of it. None if only the application can tell the values apart.
fn candidates(sort: Sort<'_>, constants: &[&Json]) -> Vec<Json> {
    let numbers = || constants.iter().filter_map(|it| it.as_f64());
    let texts = || constants.iter().filter(|it| it.is_string()).map(|it| (*it).clone());
    let around = |step: f64| [1.0, 0.0].into_iter().chain(numbers().flat_map(move |it| [it, it + step, it - step]));
    let all: Vec<Json> = match sort {
        Sort::Truth => vec![true.into(), false.into()],
        Sort::Enum(members) => members.names().map(|(name, _)| name.into()).collect(),
        Sort::Real => around(0.5).map(Json::from).collect(),
        Sort::Text if texts().count() == 0 => vec!["one".into(), "another".into(), Json::Null],
        Sort::Text => texts().chain(["other".into()]).collect(),
        Sort::Whole => around(1.0).map(|it| Json::from(it as i64)).collect(),
        Sort::Other if numbers().count() > 0 => candidates(Sort::Whole, constants),
        Sort::Other if texts().count() > 0 => candidates(Sort::Text, constants),
        Sort::Other if constants.contains(&&Json::Null) => vec![json!({})],
        Sort::Other | Sort::Id => Vec::new(),
    };
    let mut seen = rustc_hash::FxHashSet::default();
    all.into_iter().filter(|value| seen.insert(value.clone())).collect()
}
