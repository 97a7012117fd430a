//! Short names for the parts of a workflow, in the user's own words wherever the file has some.

use super::builtin::{Builtin, Scope};
use super::comparison::{Comparison, OPERATORS, variable_read};
use super::join_rule::joined_step;
use super::{Action, Call, Combine, Condition, Dialect, Group, Part, Site, Step, Target};
use crate::base::message::{Message, message, one_line, word};
use crate::script::{Expr, Op, Script, Value};

pub fn step(step: &Step) -> Message {
    if step.name.trim().is_empty() { message!("step-numbered", id = step.id) } else { one_line(&step.name).into() }
}

pub fn action(action: &Action) -> Message {
    let Action { name, id, .. } = action;
    if name.trim().is_empty() { message!("action-numbered", id = id) } else { one_line(name).into() }
}

pub fn part(part: Part<'_>) -> Message {
    match part {
        Part::Step(it) => step(it),
        Part::Action(_, it) | Part::Outcome(Site::Action(_, it), _) => action(it),
        Part::Split(it) | Part::Outcome(Site::Split(it), _) => message!("split-numbered", id = it.id),
        Part::Join(it) | Part::Outcome(Site::Join(it), _) => message!("join-numbered", id = it.id),
    }
}

/// Such as "step 2".
pub fn numbered(kind: &str, id: i32) -> Message {
    word(kind) + format!(" {id}")
}

pub fn target(target: Target) -> Message {
    let (kind, id) = target.identity();
    numbered(kind, id)
}

pub fn group(group: &Group, dialect: Dialect) -> Message {
    let members = group.members.iter().map(|member| match member {
        Condition::Test(test) => {
            let needs_brackets = (test.negate || group.members.len() > 1) && has_and_or(test);
            let words = if needs_brackets { in_brackets(call(test)) } else { call(test) };
            if test.negate { message!("not-test", test = words) } else { words }
        }
        Condition::Group(inner) => in_brackets(self::group(inner, dialect)),
    });
    let text = Message::join(members, separator(dialect.combine(group)));
    if text.is_empty() { message!("always") } else { text }
}

/// Whether the call's own words have an "and" or an "or" in them.
fn has_and_or(call: &Call) -> bool {
    let source = call.script().filter(|source| Comparison::parse(source).is_none());
    let script = source.and_then(|source| Script::parse(source).ok());
    let expr = script.as_ref().and_then(Script::sole_expr).map(without_null_test);
    matches!(expr, Some(Expr::Chain(_, rest)) if matches!(rest[0].0, Op::And | Op::Or))
}

/// The `a.equals(b)` of `a != null && a.equals(b)`.
fn without_null_test(expr: &Expr) -> &Expr {
    if let [Expr::Chain(tested, rest), test] = expr.split_on(Op::And)[..]
        && rest[..] == [(Op::NotEqual, Expr::Constant(Value::Null))]
        && matches!(test.as_call(), Some((on, "equals", _)) if on == &**tested)
    {
        return test;
    }
    expr
}

pub fn separator(combine: Combine) -> Message {
    if combine == Combine::And { message!("between-all") } else { message!("between-any") }
}

pub fn in_brackets(text: Message) -> Message {
    Message::from("(") + text + ")"
}

/// Leaves out `negate`.
pub fn call(call: &Call) -> Message {
    let arg = |name| one_line(call.arg(name).unwrap_or_default());
    let place = match Scope::parse(call.arg("stepId")) {
        Scope::Step(id) => message!("of-step", id = id),
        Scope::AnyStep | Scope::OwnStep => Message::default(),
    };
    match (Builtin::of(call), call.script()) {
        (Some(Builtin::Status), _) => message!("status-is", status = arg("status"), place = place),
        (Some(Builtin::IsOwner), _) => message!("test-is-owner", place = place),
        (Some(Builtin::IsNotOwner), _) => message!("test-is-not-owner", place = place),
        (Some(Builtin::InGroup), _) => message!("test-in-group", group = arg("group")),
        (Some(Builtin::Caller), _) => message!("describe-set-caller"),
        (Some(Builtin::MostRecentOwner), _) => message!("describe-most-recent-owner", id = arg("stepId")),
        (None, Some(source)) => script(source),
        (None, None) if let Some(class) = call.class() => class.rsplit('.').next().unwrap_or(class).into(),
        (None, None) => name_without_class(call).into(),
    }
}

/// For a call that has neither a class nor a script, such as an alias.
pub fn name_without_class(call: &Call) -> String {
    one_line(call.name.as_deref().or(call.args.first().map(|arg| arg.value.as_str())).unwrap_or(&call.kind))
}

/// Names a call in scenarios. Two calls with one signature are one question, wherever they stand.
pub fn signature(call: &Call) -> String {
    if let Some(script) = call.arg("script") {
        return one_line(script);
    }
    let others =
        call.args.iter().filter(|arg| !matches!(arg.name.as_str(), "class.name" | "classname" | "full.module.key"));
    let mut args: Vec<String> = others.map(|arg| format!("{}={}", arg.name, one_line(&arg.value))).collect();
    args.sort();
    let name = call.class().or(call.name.as_deref()).unwrap_or(&call.kind);
    if args.is_empty() { name.to_owned() } else { format!("{name}({})", args.join(", ")) }
}

fn script(source: &str) -> Message {
    if let Some(Comparison { name, op, value, .. }) = Comparison::parse(source) {
        return Message::join([name.into(), symbol(op).unwrap_or_default(), value.into()], " ");
    }
    let parsed = Script::parse(source).ok();
    parsed
        .as_ref()
        .and_then(Script::sole_expr)
        .map(without_null_test)
        .and_then(plain)
        .unwrap_or_else(|| one_line(source).into())
}

/// The expression without casts, unboxing and `equals`. `None` if it is not that simple.
fn plain(expr: &Expr) -> Option<Message> {
    let binds_tighter = |inner: Op, around: Op| inner.compares() && matches!(around, Op::And | Op::Or);
    let operand = |inner: &Expr, around: Op| match inner {
        Expr::Chain(_, rest) if !binds_tighter(rest[0].0, around) => plain(inner).map(in_brackets),
        _ => plain(inner),
    };
    if let Some(name) = variable_read(expr).map(|(_, name)| name.to_owned()).or_else(|| expr.as_path()) {
        return Some(name.into());
    }
    Some(match (expr, expr.as_call()) {
        (Expr::Constant(value), _) => value.to_string().into(),
        (Expr::Hole(name), _) => name.into(),
        (Expr::Cast(_, inner), _) => plain(inner)?,
        (Expr::Not(inner), _) => message!("not-test", test = operand(inner, Op::Equal)?),
        (Expr::Chain(first, rest), _) => rest.iter().try_fold(operand(first, rest[0].0)?, |text, (op, next)| {
            Some(text + " " + symbol(*op)? + " " + operand(next, *op)?)
        })?,
        (_, Some((inner, "intValue" | "longValue" | "doubleValue" | "booleanValue", []))) => plain(inner)?,
        (_, Some((constant @ Expr::Constant(_), "equals", [other]) | (other, "equals", [constant]))) => {
            plain(other)? + " = " + plain(constant)?
        }
        (_, Some((record, "getStatus", []))) => message!("step-in-a-test", id = joined_step(record)?),
        (_, Some((on, "getCaller", []))) if on.as_name() == Some("context") => "caller".into(),
        _ => return None,
    })
}

pub fn symbol(op: Op) -> Option<Message> {
    Some(match op {
        Op::And => message!("operator-and"),
        Op::Or => message!("operator-or"),
        Op::Equal => "=".into(),
        Op::NotEqual => "≠".into(),
        Op::Add => "+".into(),
        Op::Subtract => "-".into(),
        Op::Multiply => "*".into(),
        Op::Divide => "/".into(),
        Op::Remainder => "%".into(),
        _ => OPERATORS.iter().find(|(known, _)| *known == op)?.1.into(),
    })
}
