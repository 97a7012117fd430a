//! The effects on the saga of the plain statements inside a `Then`.

use super::config::as_text;
use super::*;
use crate::formats::csharp::LOG_SUFFIX;
use crate::saga::describe::excerpt;
use crate::saga::*;
use crate::script::csharp::{Expr, find_word, is_identifier, quote};

/// A value that the simulator cannot know.
const UNKNOWN: &str = "Unknown()";
const AWAITING: [&str; 4] = ["ConfigureAwait", "GetResult", "GetAwaiter", "Wait"];

#[derive(Default)]
struct Reading {
    activities: Vec<Activity>,
    /// There is more to the code than the activities say.
    is_partial: bool,
    /// In a chain, a message sent from plain code stays code, which may set more on it.
    takes_emissions: bool,
}

impl<'a> Reader<'a> {
    /// The activities, and whether they are all that the body does.
    pub(super) fn effects(&mut self, body: &Term<'a>, takes_emissions: bool) -> (Vec<Activity>, bool) {
        let mut reading = Reading { takes_emissions, ..Reading::default() };
        self.read_statements(&body.scope, &body.statements(), &mut reading);
        (reading.activities, !reading.is_partial)
    }

    fn read_statements(&mut self, scope: &Scope<'a>, statements: &[Syntax<'a>], reading: &mut Reading) {
        let mut scope = scope.clone();
        for (place, statement) in statements.iter().enumerate() {
            let (term, known) = (scope.term(*statement), reading.activities.len());
            let returns = statement.find("return_statement").is_some();
            match statement.kind() {
                "local_declaration_statement" => {
                    reading.is_partial = true;
                    scope = scope.declaring(*statement);
                }
                "if_statement" => {
                    // The statements after an early return belong to the branches that do not take it.
                    let rest = if returns { &statements[place + 1..] } else { &[] };
                    self.read_choice(&term, rest, reading);
                }
                _ => reading.is_partial |= self.deeper(|it| it.read_statement(&term, reading)).is_none(),
            }
            if statement.kind() == "return_statement" || (returns && statement.kind() == "if_statement") {
                return;
            }
            // A local or a parameter keeps the value that a field had, and not the field.
            let assigned_field = |it: &Activity| match &it.does {
                ActivityKind::Assign { field, .. } => Some(format!("saga.{field}")),
                _ => None,
            };
            let assigned = Vec::from_iter(activity::flattened(&reading.activities[known..]).filter_map(assigned_field));
            for (name, value) in scope.values().into_iter().filter(|_| !assigned.is_empty()) {
                let is_used = statements[place + 1..].iter().any(|it| find_word(it.text(), name).next().is_some());
                let value = if is_used { self.expression(&value) } else { continue };
                if assigned.iter().any(|field| find_word(&value, field).next().is_some()) {
                    (scope, reading.is_partial) = (scope.with(name, Bound::Local), true);
                }
            }
        }
    }

    fn read_branch(&mut self, scope: &Scope<'a>, statements: &[Syntax<'a>], outer: &mut Reading) -> Vec<Activity> {
        let mut inner = Reading::default();
        outer.is_partial |=
            !self.descend(|reader| reader.read_statements(scope, statements, &mut inner)) || inner.is_partial;
        inner.activities
    }

    fn read_choice(&mut self, choice: &Term<'a>, rest: &[Syntax<'a>], reading: &mut Reading) {
        let [then, otherwise] = choice.branches(rest).map(|branch| self.read_branch(&choice.scope, &branch, reading));
        let condition = choice.field("condition").map(|it| self.expression(&it)).unwrap_or_default();
        let declares = choice.syntax.field("condition").into_iter().flat_map(Syntax::descendants).any(|it| {
            (it.kind().ends_with("_pattern") || it.kind() == "declaration_expression") && it.field("name").is_some()
        });
        reading.is_partial |= declares || condition.contains("await ") || (then.is_empty() && otherwise.is_empty());
        if then == otherwise {
            reading.activities.extend(then);
        } else {
            reading.activities.push(self.activity(choice.syntax, ActivityKind::If { condition, then, otherwise }));
        }
    }

    /// `None` if it is not understood in full.
    fn read_statement(&mut self, term: &Term<'a>, reading: &mut Reading) -> Option<()> {
        let syntax = term.syntax.bare();
        let does = match syntax.kind() {
            "block" => {
                self.read_statements(&term.scope, &syntax.children(), reading);
                return Some(());
            }
            "expression_statement" | "await_expression" | "return_statement" => {
                return syntax.first().map_or(Some(()), |inner| self.read_statement(&term.at(inner), reading));
            }
            "member_access_expression" if syntax.name() == "CompletedTask" => return Some(()),
            "assignment_expression" => {
                let field = self.saga_field(&term.at(syntax.field("left")?))?;
                let value = self.expression(&term.at(syntax.field("right")?));
                reading.is_partial |= value.contains("await ");
                let op = syntax.field("operator")?.text().strip_suffix('=').filter(|op| !op.is_empty());
                ActivityKind::Assign { field, op: op.map(str::to_owned), value }
            }
            "postfix_unary_expression" | "prefix_unary_expression" => {
                let op = ["+", "-"].into_iter().find(|op| syntax.has(&op.repeat(2)))?;
                let field = self.saga_field(&term.at(syntax.first()?))?;
                ActivityKind::Assign { field, op: Some(op.into()), value: "1".into() }
            }
            "throw_statement" | "throw_expression" => {
                let thrown = term.at(syntax.first()?).followed();
                let ((exception, bases), arguments) =
                    (self.exception(&thrown.field("type")?), thrown.syntax.arguments());
                reading.is_partial |= arguments.len() > 1 || thrown.syntax.child("initializer_expression").is_some();
                let text = arguments.first().map(|text| self.expression(&thrown.at(*text)));
                ActivityKind::Throw { exception, bases, text }
            }
            "invocation_expression" | "conditional_access_expression" => {
                return self.read_call(&term.at(syntax).call()?, reading);
            }
            kind if kind.ends_with("statement") => {
                self.read_construct(&term.at(syntax), reading);
                return None;
            }
            _ => return None,
        };
        reading.activities.push(self.activity(syntax, does));
        Some(())
    }

    /// `try`, `using`, `switch` and loops. Whether a section or a loop's body runs is put as a question.
    fn read_construct(&mut self, term: &Term<'a>, reading: &mut Reading) {
        let Some(body) = term.field("body").or_else(|| term.children().pop()) else { return };
        if matches!(term.syntax.kind(), "try_statement" | "using_statement" | "lock_statement") {
            let mut inner = self.read_branch(&term.scope, &body.statements(), reading);
            if term.syntax.child("catch_clause").is_some() {
                let is_kept = |it: &Activity| !matches!(it.does, ActivityKind::Throw { .. });
                activity::each_list(&mut inner, &mut |list| list.retain(is_kept));
            }
            return reading.activities.extend(inner);
        }
        for section in if body.syntax.kind() == "switch_body" { body.children() } else { vec![body.clone()] } {
            let is_case = section.syntax.kind() == "switch_section";
            let mut statements = if is_case { section.syntax.children() } else { section.statements() };
            statements.retain(|it| !is_case || it.kind().ends_with("statement") || it.kind() == "block");
            let then = self.read_branch(&term.scope, &statements, reading);
            let heading = if is_case { section.syntax } else { term.syntax }.text().lines().next().unwrap_or_default();
            let condition = format!("Runs({})", quote(&excerpt(heading)));
            if !then.is_empty() {
                let does = ActivityKind::If { condition, then, otherwise: Vec::new() };
                reading.activities.push(self.activity(section.syntax, does));
            }
        }
    }

    fn read_call(&mut self, call: &Call<'a>, reading: &mut Reading) -> Option<()> {
        let receiver = call.receiver.as_ref();
        let (does, is_exact) = match (call.name(), &call.arguments[..]) {
            (name, _) if AWAITING.contains(&name) => return self.read_statement(receiver?, reading),
            ("TransitionToState", [.., state]) => (ActivityKind::go_to(&self.used(state, "State")?), false),
            ("Log", [template, ..]) if receiver?.syntax.text() == "LogContext.Info" => {
                let template = as_text(template)?;
                let text = template.strip_suffix(LOG_SUFFIX).or((call.arguments.len() == 1).then_some(&*template))?;
                (ActivityKind::Log(text.replace("{{", "{").replace("}}", "}")), true)
            }
            _ if let Some((method, body)) = self.entered(call) => {
                self.absorbed.insert(method);
                self.read_statements(&body.scope, &body.statements(), reading);
                return Some(());
            }
            _ if receiver.is_some_and(|it| self.expression(it) == "saga") => {
                let own = self.instance.iter().flat_map(|part| members(*part));
                let code = own.filter(|it| it.name() == call.name()).flat_map(Syntax::descendants);
                let is_change = |kind: &str| kind.ends_with("fix_unary_expression") || kind == "assignment_expression";
                let changed = code.filter(|it| is_change(it.kind())).filter_map(|it| Some(it.first()?.name()));
                let fields = changed.filter(|name| self.out.saga.instance.data.iter().any(|it| it.name == *name));
                reading.activities.extend(fields.map(|field| ActivityKind::assign(field, UNKNOWN).into()));
                return None;
            }
            _ => self.emission(call).map(|(does, is_exact)| (does, is_exact && reading.takes_emissions))?,
        };
        reading.activities.push(self.activity(call.method, does));
        is_exact.then_some(())
    }

    /// The `X` in `context.Saga.X`, if that is data.
    fn saga_field(&mut self, target: &Term<'a>) -> Option<String> {
        let text = self.expression(target).replace("this.", "");
        let name = text.strip_prefix("saga.")?.trim_start_matches('@');
        (is_identifier(name) && matches!(Expr::lenient(&text), Expr::Member(..))).then_some(())?;
        let saga = &mut self.out.saga;
        let is_built_in = [saga.state_field(), "CorrelationId"].contains(&name);
        if saga.instance.existing && !is_built_in && saga.instance.data.iter().all(|it| it.name != name) {
            saga.instance.data.push(Field::new(name, "object"));
        }
        saga.instance.data.iter().any(|it| it.name == name && it.computed.is_none()).then(|| name.to_owned())
    }
}
