//! Rewrites the values that the simulator accepts as they are typed, and the compiler does not.

use super::chain::{SAGA_ID, statement};
use super::*;
use crate::saga::activity::each_list;
use crate::saga::*;
use crate::script::csharp::Expr;
use crate::script::csharp::syntax::Syntax;

pub fn fit_values(saga: &mut Saga) {
    let known = saga.clone();
    saga.each_activity(|activity| {
        let sent = known.sent_by(&activity.does).map(|message| known.fields_of(message)).unwrap_or_default();
        if let ActivityKind::Assign { field, value, .. } = &mut activity.does {
            for target in known.instance.data.iter().filter(|it| it.name == *field) {
                fit(&known, value, target);
            }
        } else if let ActivityKind::Send(Outgoing { to: Some(address), .. }) = &mut activity.does {
            make_uri(address);
        }
        for (name, value) in activity.does.outgoing_mut().into_iter().flat_map(|it| &mut it.values) {
            for target in sent.iter().filter(|it| it.name == *name) {
                fit(&known, value, target);
            }
        }
    });
    for field in saga.messages.iter_mut().flat_map(|it| &mut it.fields).chain(&mut saga.instance.data) {
        let target = field.clone();
        if let Some(value) = &mut field.initial {
            fit(&known, value, &target);
        }
    }
    saga.each_code(|code| *code = with_suffixes(&known, code, None));
    let triggers = known.triggers();
    let has_message = |event: &str| triggers.iter().any(|it| it.name == event && it.message.is_some());
    for part in &mut saga.behaviour {
        match part {
            Statement::Request(Request { address: Some(address), .. }) => make_uri(address),
            Statement::When(handler) if has_message(&handler.event) => {}
            Statement::When(Handler { activities, .. }) | Statement::Hook(Hook { activities, .. }) => {
                each_list(activities, &mut |list| list.iter_mut().for_each(|it| respond_in_code(&known, &mut it.does)));
            }
            _ => {}
        }
    }
}

fn make_uri(address: &mut String) {
    if address.trim_start().trim_start_matches(['$', '@']).starts_with('"') {
        *address = format!("new Uri({address})");
    }
}

/// A chain without a message has no `Respond`.
fn respond_in_code(saga: &Saga, does: &mut ActivityKind) {
    if matches!(does, ActivityKind::Respond(_)) {
        let call = statement(saga, does, SAGA_ID);
        let code = format!("ThenAsync(async context => {})", call.trim_end_matches(';'));
        *does = ActivityKind::Code(Code { code, effects: Vec::new() });
    }
}

fn fit(saga: &Saga, value: &mut String, target: &Field) {
    *value = with_suffixes(saga, value, Some(target));
    if let Some(["saga" | "message", name]) = Expr::lenient(value).path().as_deref()
        && let mut sources = fields_named(saga, name, value.starts_with("saga")).peekable()
        && sources.peek().is_some()
        && sources.all(|it| it.kind == format!("{}?", target.kind))
        && value.ends_with(name)
    {
        *value = format!("{value}{}", if is_reference(saga, target) { "!" } else { ".GetValueOrDefault()" });
    }
}

fn fields_named<'a>(saga: &'a Saga, name: &'a str, of_instance: bool) -> impl Iterator<Item = &'a Field> {
    let of_messages = saga.messages.iter().flat_map(|it| &it.fields).filter(move |_| !of_instance);
    saga.instance.data.iter().filter(move |_| of_instance).chain(of_messages).filter(move |it| it.name == name)
}

/// `9.5` is a `double`, which neither mixes with a `decimal` nor fits in a `float`.
fn with_suffixes(saga: &Saga, code: &str, target: Option<&Field>) -> String {
    if !code.as_bytes().windows(2).any(|pair| pair[0] == b'.' && pair[1].is_ascii_digit()) {
        return code.to_owned();
    }
    rewritten(code, |literal| {
        (literal.kind() == "real_literal" && literal.text().ends_with(|last: char| last.is_ascii_digit()))
            .then_some(())?;
        let mut inner = literal;
        for outer in literal.ancestors() {
            match outer.kind() {
                "binary_expression" if outer.children().into_iter().any(|side| is_decimal(saga, side)) => {
                    return Some(format!("{}m", literal.text()));
                }
                "conditional_expression" if outer.first() != Some(inner) => inner = outer,
                _ if is_arithmetic(outer) => inner = outer,
                _ => break,
            }
        }
        match target.filter(|_| inner.text() == code.trim())?.kind.trim_end_matches('?') {
            "decimal" => Some(format!("{}m", literal.text())),
            "float" => Some(format!("{}f", literal.text())),
            _ => None,
        }
    })
}

fn is_arithmetic(syntax: Syntax<'_>) -> bool {
    matches!(syntax.kind(), "parenthesized_expression" | "prefix_unary_expression")
        || (syntax.kind() == "binary_expression" && ["+", "-", "*", "/", "%", "??"].iter().any(|op| syntax.has(op)))
}

fn is_decimal(saga: &Saga, value: Syntax<'_>) -> bool {
    match value.field("expression").map(Syntax::text) {
        Some(root @ ("saga" | "message")) => {
            let kinds: Vec<_> =
                fields_named(saga, value.name(), root == "saga").map(|it| it.kind.trim_end_matches('?')).collect();
            !kinds.is_empty() && kinds.iter().all(|kind| *kind == "decimal")
        }
        _ if value.kind() == "real_literal" => value.text().ends_with(['m', 'M']),
        _ => is_arithmetic(value) && value.children().into_iter().any(|it| is_decimal(saga, it)),
    }
}
