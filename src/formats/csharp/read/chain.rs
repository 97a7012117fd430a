//! `When(…).Then(…).TransitionTo(…)` and its like.

use std::collections::BTreeMap;

use super::*;
use crate::formats::csharp::HOOKS;
use crate::saga::*;

pub struct Chain<'a> {
    pub head: Head,
    pub at: Syntax<'a>,
    pub filter: Option<String>,
    pub activities: Vec<Activity>,
}

pub enum Head {
    When(String),
    Ignore(String),
    Hook(String, Moment),
    Branch,
}

impl<'a> Reader<'a> {
    pub(super) fn chain(&mut self, term: &Term<'a>) -> Option<Chain<'a>> {
        self.deeper(|reader| {
            let term = term.followed();
            let start = |head, filter| Chain { head, at: term.syntax, filter, activities: Vec::new() };
            if let Some(Bound::Binder) = term.bound() {
                return Some(start(Head::Branch, None));
            }
            let helper = term.call().and_then(|call| reader.entered(&call)).or_else(|| reader.unfolded(&term));
            if let Some((member, body)) = helper
                && let Some(chain) = reader.built_by(&body)
            {
                reader.absorbed.insert(member);
                return Some(chain);
            }
            let call = term.call()?;
            if let ("When" | "Ignore", [event, filter @ ..]) = (call.name(), &call.arguments[..]) {
                let property = reader.properties.iter().find(|it| Some(it.name) == event.followed().own_name());
                reader.received = property.and_then(|it| it.types.first().cloned());
                let head = match reader.used(event, "Event") {
                    Some(event) if call.name() == "When" => Head::When(event),
                    Some(event) => Head::Ignore(event),
                    None => reader.hook_head(&event.followed()).filter(|_| call.name() == "When")?,
                };
                return Some(start(head, filter.first().map(|filter| reader.value_of(filter, &[CONTEXT], "bool"))));
            }
            let mut chain = reader.chain(call.receiver.as_ref()?)?;
            let (activities, is_exact) = reader.activities(&call).unwrap_or_default();
            if is_exact {
                chain.activities.extend(activities);
            } else {
                let code = Code { code: reader.call_code(&call), effects: activities };
                chain.activities.push(reader.activity(call.method, ActivityKind::Code(code)));
            }
            Some(chain)
        })
    }

    fn hook_head(&mut self, event: &Term<'a>) -> Option<Head> {
        let (moment, _) = HOOKS.into_iter().find(|(_, call)| call.trim_start_matches("When") == event.syntax.name())?;
        Some(Head::Hook(self.used(&event.field("expression")?, "State")?, moment))
    }

    pub(super) fn branch(&mut self, function: &Term<'a>) -> Option<Vec<Activity>> {
        let body = self.applied(function, &[Bound::Binder])?;
        Some(self.built_by(&body)?.activities)
    }

    /// The chain that a body returns. Its other statements run while the machine is built, so they are set-up code.
    fn built_by(&mut self, body: &Term<'a>) -> Option<Chain<'a>> {
        let mut others = Vec::new();
        let value = body.returned_after(|other| {
            let is_binder = |it| matches!(other.at(it).followed().bound(), Some(Bound::Binder));
            others.push(other.clone());
            other.syntax.kind() == "expression_statement"
                && !other.syntax.descendants().any(is_binder)
                && !self.touches_machine(other.syntax)
        })?;
        let chain = self.chain(&value)?;
        for other in others {
            let code = self.code(&other, Style::Code);
            self.carry_statement(other.syntax, code, false);
        }
        Some(chain)
    }

    pub(super) fn activity(&mut self, at: Syntax<'a>, does: ActivityKind) -> Activity {
        Activity { key: self.key_at(at), does }
    }

    /// The activities of one call of a chain, and whether they are all that it does.
    fn activities(&mut self, call: &Call<'a>) -> Option<(Vec<Activity>, bool)> {
        let (does, is_exact) = match (call.name().trim_end_matches("Async"), &call.arguments[..]) {
            ("TransitionTo", [state]) => (ActivityKind::go_to(&self.used(state, "State")?), true),
            ("Finalize", []) => (ActivityKind::Finalize, true),
            ("Unschedule", [timer]) => (ActivityKind::Unschedule(self.used(timer, "Schedule")?), true),
            ("Then", [action]) => {
                let body = self.applied(action, &[CONTEXT])?;
                let (effects, is_exact) = self.effects(&body, false);
                if !(effects.is_empty() && is_exact) {
                    // Splitting a block in several activities would change what becomes of an exception in it.
                    let throws = activity::flattened(&effects).any(|it| matches!(it.does, ActivityKind::Throw { .. }));
                    let is_exact = is_exact && (!throws || activity::flattened(&effects).count() == 1);
                    return Some((effects, is_exact));
                }
                let comment = body.syntax.text().split_once("/*").and_then(|(_, rest)| rest.split_once("*/"));
                (ActivityKind::Nothing(comment.map_or("", |(comment, _)| comment.trim()).to_owned()), true)
            }
            ("Activity", [selector]) => {
                let kind = self.applied(selector, &[Bound::Local])?.returned()?.call()?.type_argument()?.followed();
                let class = self.project.resolve(kind.syntax);
                let execute = class.into_iter().flat_map(members).find(|it| it.name() == "Execute")?;
                let scope = super::Scope::default().with(parameters(execute).first()?.name(), CONTEXT);
                let needed = self.needed.len();
                let (effects, _) = self.effects(&scope.term(execute.field("body")?), false);
                // The activity's class is carried whole, so the machine needs none of its members.
                self.needed.truncate(needed);
                return Some((effects, false));
            }
            ("If" | "IfElse", [test, then, otherwise @ ..]) => {
                let (condition, then) = (self.value_of(test, &[CONTEXT], "bool"), self.branch(then)?);
                let otherwise = otherwise.first().map_or(Some(Vec::new()), |otherwise| self.branch(otherwise))?;
                let is_exact =
                    !condition.contains("await ") && (!call.name().ends_with("Async") || wraps_a_value(test));
                (ActivityKind::If { condition, then, otherwise }, is_exact)
            }
            ("Catch", [then]) => {
                let (exception, _) = self.exception(&call.type_argument()?);
                (ActivityKind::Catch { exception, then: self.branch(then)? }, true)
            }
            (name @ ("Schedule" | "Request"), [target, rest @ ..]) => {
                let target = self.used(target, name)?;
                let sent = rest.iter().find_map(|it| self.outgoing(it, None));
                let is_exact = rest.len() == 1 && sent.as_ref().is_some_and(|(_, is_exact)| *is_exact);
                let values = sent.map(|(it, _)| it.values).unwrap_or_default();
                let emit = if name == "Schedule" { ActivityKind::Schedule } else { ActivityKind::Request };
                (emit(Outgoing { values, ..Outgoing::to(&target) }), is_exact)
            }
            _ => self.emission(call)?,
        };
        Some((vec![self.activity(call.method, does)], is_exact))
    }

    /// A call that publishes, sends or responds, in a chain or in plain code.
    pub(super) fn emission(&mut self, call: &Call<'a>) -> Option<(ActivityKind, bool)> {
        let emit: fn(Outgoing) -> ActivityKind = match call.name().trim_end_matches("Async") {
            "Publish" => ActivityKind::Publish,
            "Send" => ActivityKind::Send,
            "Respond" => ActivityKind::Respond,
            _ => return None,
        };
        let (kind, is_send) =
            (call.method.type_arguments().last().map(|it| call.whole.at(*it)), call.name().starts_with("Send"));
        let found =
            call.arguments.iter().enumerate().find_map(|(place, it)| Some((place, self.outgoing(it, kind.clone())?)));
        let (place, (mut outgoing, is_exact)) =
            found.or_else(|| Some((0, (Outgoing::of(&self.message_type(&kind?)), false))))?;
        let address = call.arguments.first().filter(|_| is_send && place == 1);
        let is_computed = address.is_some_and(|it| it.followed().syntax.kind() == "lambda_expression");
        outgoing.to =
            address.map(|it| if is_computed { self.value_of(it, &[CONTEXT], "Uri") } else { self.expression(it) });
        let is_exact = is_exact && !is_computed && call.arguments.len() == 1 + usize::from(outgoing.to.is_some());
        Some((emit(outgoing), is_exact))
    }

    /// The message that some code makes, and whether its values say all about it.
    fn outgoing(&mut self, term: &Term<'a>, kind: Option<Term<'a>>) -> Option<(Outgoing, bool)> {
        let term = term.followed();
        let within = |reader: &mut Self, inner: &Term<'a>, kind| reader.deeper(|reader| reader.outgoing(inner, kind));
        let is_created = term.syntax.kind().ends_with("object_creation_expression");
        if matches!(term.syntax.kind(), "await_expression" | "cast_expression") {
            return within(self, &term.at(term.syntax.last()?), kind);
        } else if !is_created {
            let (member, body) = match term.call() {
                Some(call) if matches!(call.name(), "Init" | "FromResult") => {
                    let made = within(self, call.arguments.first()?, call.type_argument().or(kind));
                    return made.or_else(|| Some((Outgoing::of(&self.message_type(&call.type_argument()?)), false)));
                }
                Some(call) => self.entered(&call).map(|(method, body)| (Some(method), body))?,
                None => (None, self.applied(&term, &[CONTEXT])?),
            };
            self.absorbed.extend(member);
            let kind = member.and_then(|method| method.field("returns")).map(|it| body.at(it)).or(kind);
            let statements = body.statements();
            if let Some(value) = body.returned() {
                // A local is put in wherever it is used, which would make its calls twice, or never.
                let makes_calls = statements.iter().rev().skip(1).any(|it| it.find("invocation_expression").is_some());
                return within(self, &value, kind).map(|(outgoing, is_exact)| (outgoing, is_exact && !makes_calls));
            }
            let locals = statements.iter().filter(|it| it.kind() == "local_declaration_statement");
            let scope = locals.fold(body.scope.clone(), |scope, it| scope.declaring(*it));
            let (outgoing, _) = within(self, &scope.term(statements.last()?.first()?), kind)?;
            return Some((Outgoing::of(&outgoing.message), false));
        }
        let is_anonymous = term.syntax.kind().starts_with("anonymous");
        let name = self.message_type(&term.field("type").or(kind).filter(|it| it.syntax.name() != "Uri")?);
        let (named, arguments) = (self.initialized(&term), term.syntax.named_arguments());
        let positional = self.positional(&name);
        let fits = arguments.len() == positional.len() || (is_anonymous && arguments.len() < positional.len());
        let mut is_exact = named.is_some() && fits;
        let mut values = named.unwrap_or_default();
        for ((label, value), field) in arguments.into_iter().zip(&positional) {
            values.insert(label.unwrap_or(field).to_owned(), self.expression(&term.at(value)));
        }
        is_exact &= self.is_declared_as_modelled(&name);
        let saga = &mut self.out.saga;
        let fields: Vec<String> = saga.fields_of(&name).into_iter().map(|it| it.name.clone()).collect();
        let id_field = saga.id_field();
        let message = saga.messages.iter_mut().find(|it| it.name == name)?;
        if message.unseen {
            message.form = if is_anonymous { Form::Interface } else { Form::Class };
        }
        is_exact &= (message.form == Form::Interface) == is_anonymous
            && (message.unseen || values.keys().all(|it| fields.contains(it)));
        // Left out of the model, the id would be filled in.
        is_exact &= !values.values().any(|value| value.contains("await "))
            && [id_field, "CorrelationId".into()].iter().all(|id| values.contains_key(id) || !fields.contains(id));
        Some((Outgoing { message: name, to: None, values }, is_exact))
    }

    /// The values in the braces of `new T { … }` or `new { … }`. `None` if there is more to them.
    pub(super) fn initialized(&mut self, created: &Term<'a>) -> Option<BTreeMap<String, String>> {
        let mut values = BTreeMap::new();
        if created.syntax.kind().starts_with("anonymous") {
            for member in created.syntax.tokens().split(|token| ["new", "{", ",", "}"].contains(&token.text())) {
                if let Some((first, value)) = member.first().zip(member.last()) {
                    values.insert(first.bare().name().to_owned(), self.expression(&created.at(*value)));
                }
            }
        }
        for assignment in created.syntax.child("initializer_expression").map(Syntax::children).unwrap_or_default() {
            let value = assignment.field("right").filter(|it| it.kind() != "initializer_expression")?;
            values.insert(assignment.field("left")?.name().to_owned(), self.expression(&created.at(value)));
        }
        Some(values)
    }

    /// A function's result, as one expression of the type `kind`.
    pub(super) fn value_of(&mut self, function: &Term<'a>, given: &[Bound<'a>], kind: &str) -> String {
        let names = given.iter().map(|it| if let Bound::Named(name) | Bound::Context(name) = it { *name } else { "" });
        let names = names.collect::<Vec<_>>().join(", ");
        let called = |reader: &mut Self| format!("{}({names})", reader.code(function, Style::Code));
        let Some(body) = self.applied(function, given) else { return called(self) };
        match self.result(&body, &body.statements()) {
            Some(value) => value,
            None if function.followed().syntax.kind() != "lambda_expression" => called(self),
            None => format!("((Func<{kind}>)(() => {}))()", self.code(&body, Style::Code)),
        }
    }

    /// Statements that only declare, choose and return.
    fn result(&mut self, body: &Term<'a>, statements: &[Syntax<'a>]) -> Option<String> {
        let (first, rest) = statements.split_first()?;
        self.deeper(|reader| match first.kind() {
            "local_declaration_statement" => reader.result(&body.scope.declaring(*first).term(body.syntax), rest),
            "if_statement" => {
                let [then, otherwise] = body.at(*first).branches(rest).map(|branch| reader.result(body, &branch));
                let condition = reader.expression(&body.at(first.field("condition")?));
                Some(format!("({condition}) ? ({}) : ({})", then?, otherwise?))
            }
            _ => {
                let value = body.at(*first).returned()?.followed();
                let task = value.call().filter(|call| call.name() == "FromResult");
                let value = task.and_then(|call| call.arguments.first().cloned()).unwrap_or(value);
                let text = reader.expression(&value);
                Some(if is_parenthesized(&text) { text[1..text.len() - 1].to_owned() } else { text })
            }
        })
    }
}

/// Whether a function that gives a task makes it of a plain value, and does not hand on the task of some call.
pub(super) fn wraps_a_value(function: &Term<'_>) -> bool {
    let function = function.followed().syntax;
    function.has("async") || function.text().contains("FromResult")
}
