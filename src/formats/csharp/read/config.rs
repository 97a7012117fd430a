//! The calls that declare and configure: events, timers, requests, composite events and the machine's own settings.

use super::*;
use crate::saga::types::faulted;
use crate::saga::*;
use crate::script::csharp::{Expr, is_identifier};

/// One thing that is done to a configurator.
enum Setting<'a> {
    Call(Call<'a>),
    Set(&'a str, Term<'a>),
    Other,
}

impl<'a> Reader<'a> {
    pub(super) fn configure(&mut self, call: &Call<'a>) -> Option<()> {
        match (call.name(), &call.arguments[..]) {
            ("Name", [name]) => self.out.saga.display_name = Some(as_text(name)?),
            ("InstanceState", [field, listed @ ..]) => {
                let listed: Option<Vec<_>> = listed.iter().map(|it| self.all_used(it, "State")).collect();
                let field = self.field_selected(field)?;
                self.store_state_in(&field, listed?.concat());
            }
            ("Event", [selector, config @ ..]) if config.len() < 2 => {
                let key = self.declared_by(selector, "Event")?.key;
                let correlation = config.first().map(|config| self.correlation(config)).unwrap_or_default();
                self.mark(key, call.whole.syntax);
                self.out.saga.events.iter_mut().find(|event| event.key == key)?.correlation = correlation;
            }
            ("CompositeEvent", [selector, status, rest @ ..]) => self.composite(call, selector, status, rest)?,
            ("Schedule", [selector, token, config @ ..]) => self.schedule(call, selector, token, config)?,
            ("Request", [selector, rest @ ..]) => self.request(call, selector, rest)?,
            ("SetCompletedWhenFinalized", []) => self.out.saga.completion = Completion::WhenFinalized,
            ("SetCompleted", [test]) => {
                let code = test.followed().syntax.text();
                let takes_context =
                    [".Saga", ".Instance", "GetState(c", "BehaviorContext"].iter().any(|it| code.contains(it));
                let when = self.value_of(test, &[if takes_context { CONTEXT } else { SAGA }], "bool");
                let is_plain = super::chain::wraps_a_value(test)
                    && !["await ", "context", "Func<"].iter().any(|sign| when.contains(sign));
                let code = (!is_plain).then(|| self.code(test, Style::Code));
                self.out.saga.completion =
                    if let Some(code) = code { Completion::Code { code, when } } else { Completion::When(when) };
            }
            ("OnUnhandledEvent", [callback]) => {
                let body = self.applied(callback, &[CONTEXT])?;
                self.mark(crate::base::key::Key::ANYWHERE, call.whole.syntax);
                let (ignored_if, is_exact) = self.ignoring(&body, &body.statements());
                let code = (!is_exact).then(|| self.code(callback, Style::Code));
                self.out.saga.unhandled = Unhandled { ignored_if: Some(ignored_if).filter(|it| it != "false"), code };
            }
            _ => return None,
        }
        Some(())
    }

    /// The condition under which a callback does not throw, and whether it does nothing else.
    fn ignoring(&mut self, body: &Term<'a>, statements: &[Syntax<'a>]) -> (String, bool) {
        let Some((first, rest)) = statements.split_first() else { return ("true".into(), true) };
        let value = if first.kind().ends_with("statement") { first.first().unwrap_or(*first) } else { *first };
        let value = value.first().filter(|_| value.kind() == "await_expression").unwrap_or(value);
        let holder = if first.kind() == "if_statement" { *first } else { value };
        let is_choice = first.kind() == "if_statement" || value.kind() == "conditional_expression";
        if is_choice && let Some(condition) = first.field("condition").or(value.field("condition")) {
            let read = |branch: Vec<_>| self.deeper(|it| Some(it.ignoring(body, &branch))).unwrap_or_default();
            let [(then, a), (otherwise, b)] = body.at(holder).branches(rest).map(read);
            let condition = self.expression(&body.at(condition));
            let joined = match (then.as_str(), otherwise.as_str()) {
                _ if then == otherwise => then,
                ("true", "false") => condition,
                _ => format!("({condition}) ? ({then}) : ({otherwise})"),
            };
            return (joined, a && b);
        }
        match body.at(value).call().map(|call| call.name()) {
            Some("Ignore") => ("true".into(), true),
            Some("Throw") => ("false".into(), true),
            _ if first.kind().starts_with("throw") => ("false".into(), false),
            _ if first.kind() == "return_statement" => ("true".into(), false),
            _ => (self.deeper(|reader| Some(reader.ignoring(body, rest).0)).unwrap_or_default(), false),
        }
    }

    /// The `X` in `x => x.X`.
    fn field_selected(&mut self, selector: &Term<'a>) -> Option<String> {
        let body = self.applied(selector, &[SAGA])?.returned()?;
        self.expression(&body).strip_prefix("saga.").map(|name| name.trim_start_matches('@').to_owned())
    }

    fn composite(&mut self, call: &Call<'a>, selector: &Term<'a>, status: &Term<'a>, rest: &[Term<'a>]) -> Option<()> {
        let (options, parts): (Vec<_>, Vec<_>) =
            rest.iter().partition(|it| it.followed().syntax.text().contains("CompositeEventOptions"));
        let has = |option: &str| options.iter().any(|it| it.followed().syntax.text().contains(option));
        let parts = parts.into_iter().map(|part| self.all_used(part, "Event")).collect::<Option<Vec<_>>>()?.concat();
        let (status, event) = (self.field_selected(status)?, self.declared_by(selector, "Event")?);
        self.out.saga.events.retain(|it| it.key != event.key);
        let composite = Composite {
            key: self.mark(event.key, call.whole.syntax),
            name: event.name.to_owned(),
            parts,
            status,
            raise_once: has("RaiseOnce"),
            include_initial: has("IncludeInitial"),
            include_final: has("IncludeFinal"),
        };
        self.out.saga.behaviour.push(Statement::Composite(composite));
        Some(())
    }

    fn schedule(&mut self, call: &Call<'a>, selector: &Term<'a>, token: &Term<'a>, rest: &[Term<'a>]) -> Option<()> {
        let (token, property) = (self.field_selected(token)?, self.declared_by(selector, "Schedule")?);
        let (key, message) = (self.mark(property.key, call.whole.syntax), self.message_type(property.types.get(1)?));
        let mut schedule = Schedule { key, name: property.name.to_owned(), message, token, ..Schedule::default() };
        for (setting, whole) in rest.first().map(|config| self.settings(config)).unwrap_or_default() {
            match setting {
                Setting::Set("Delay", delay) => schedule.delay = Some(self.expression(&delay)),
                Setting::Set("Received", config) => schedule.correlation = self.correlation(&config),
                _ => schedule.settings.push(self.setting_code(&setting, &whole)),
            }
        }
        self.out.saga.behaviour.push(Statement::Schedule(schedule));
        Some(())
    }

    fn request(&mut self, call: &Call<'a>, selector: &Term<'a>, rest: &[Term<'a>]) -> Option<()> {
        let id_field = rest.first().and_then(|it| self.field_selected(it)).filter(|name| is_identifier(name));
        let config = rest.get(usize::from(id_field.is_some()));
        let object = config.filter(|config| self.applied(config, &[CONFIGURATOR]).is_none());
        let property = self.declared_by(selector, "Request")?;
        let types: Vec<String> = property.types.iter().skip(1).map(|it| self.message_type(it)).collect();
        let (key, (message, responses)) = (self.mark(property.key, call.whole.syntax), types.split_first()?);
        let (name, message, responses) = (property.name.to_owned(), message.clone(), responses.to_vec());
        let mut request = Request { key, name, message, responses, id_field, ..Request::default() };
        if let Some(settings) = object.map(|object| self.expression(object)) {
            request.address = Some(format!("{settings}.ServiceAddress"));
            request.timeout = Some(format!("{settings}.Timeout"));
        }
        let lambda = config.filter(|_| object.is_none());
        for (setting, whole) in lambda.map(|config| self.settings(config)).unwrap_or_default() {
            match setting {
                Setting::Set("Timeout", timeout) => request.timeout = Some(self.expression(&timeout)),
                Setting::Set("ServiceAddress", address) => request.address = Some(self.expression(&address)),
                Setting::Set("ClearRequestIdOnFaulted", value) if let Some(flag) = as_bool(&value) => {
                    request.clear_id_on_faulted = flag
                }
                _ => request.settings.push(self.setting_code(&setting, &whole)),
            }
        }
        self.out.saga.behaviour.push(Statement::Request(request));
        Some(())
    }

    fn correlation(&mut self, config: &Term<'a>) -> Correlation {
        let mut it = Correlation::default();
        for (setting, whole) in self.settings(config) {
            let call = if let Setting::Call(call) = &setting { Some((call.name(), &call.arguments[..])) } else { None };
            match (call, &setting) {
                (Some(("CorrelateById", [id])), _) => {
                    (it.by_id, it.by_query) = (Some(self.value_of(id, &[CONTEXT], "Guid")), None)
                }
                (Some(("CorrelateBy", [query])), _) => {
                    (it.by_id, it.by_query) = (None, Some(self.value_of(query, &[SAGA, CONTEXT], "bool")))
                }
                (Some(("CorrelateBy" | "CorrelateById", [field, value])), _) => {
                    let (field, value) =
                        (self.value_of(field, &[SAGA], "object"), self.value_of(value, &[CONTEXT], "object"));
                    let is_tight = matches!(Expr::lenient(&value), Expr::Name(_) | Expr::Member(..) | Expr::Call(..))
                        || is_parenthesized(&value);
                    let value = if is_tight { value } else { format!("({value})") };
                    (it.by_id, it.by_query) = (None, Some(format!("{field} == {value}")));
                }
                (Some(("SelectId", [id])), _) => it.select_id = Some(self.value_of(id, &[CONTEXT], "Guid")),
                (Some(("OnMissingInstance", [policy])), _) => it.on_missing = self.missing(policy),
                (Some(("SetSagaFactory", [factory])), _) => {
                    let effects = self.factory_effects(factory);
                    it.settings.push(Code { code: self.setting_code(&setting, &whole), effects });
                }
                (_, Setting::Set("InsertOnInitial", value)) if let Some(flag) = as_bool(value) => {
                    it.insert_on_initial = flag
                }
                (_, Setting::Set("ReadOnly", value)) if let Some(flag) = as_bool(value) => it.read_only = flag,
                _ => it.settings.push(Code { code: self.setting_code(&setting, &whole), effects: Vec::new() }),
            }
        }
        it
    }

    fn factory_effects(&mut self, factory: &Term<'a>) -> Vec<Activity> {
        let made = self.applied(factory, &[CONTEXT]).and_then(|body| body.returned()).map(|made| made.followed());
        let values = made.and_then(|made| self.initialized(&made)).unwrap_or_default();
        let of_data =
            values.into_iter().filter(|(name, _)| self.out.saga.instance.data.iter().any(|it| it.name == *name));
        of_data.map(|(name, value)| ActivityKind::assign(&name, value).into()).collect()
    }

    fn missing(&mut self, policy: &Term<'a>) -> Missing {
        let call = self.applied(policy, &[Bound::Local]).and_then(|body| body.returned()?.followed().call());
        let (effects, is_exact) = match call.as_ref().map(|call| (call.name(), &call.arguments[..])) {
            Some(("Discard", [])) => return Missing::Discard,
            Some(("Fault", [])) => return Missing::Fault,
            Some(("Redeliver", [config])) if let Some(redeliver) = self.redelivery(config) => return redeliver,
            Some(("Execute" | "ExecuteAsync", [action])) => {
                self.applied(action, &[CONTEXT]).map(|body| self.effects(&body, true)).unwrap_or_default()
            }
            _ => Default::default(),
        };
        let is_plain =
            |does: &_| matches!(does, ActivityKind::Publish(_) | ActivityKind::Respond(_) | ActivityKind::Log(_));
        if is_exact && effects.iter().all(|it| is_plain(&it.does)) {
            return Missing::Execute(effects);
        }
        Missing::Code(Code { code: self.code(policy, Style::Code), effects })
    }

    fn redelivery(&mut self, config: &Term<'a>) -> Option<Missing> {
        let [(Setting::Call(interval), _), (Setting::Call(limit), _)] = &self.settings(config)[..] else { return None };
        let number = |place: usize| interval.arguments.get(place)?.syntax.text().parse::<u32>().ok();
        let (attempts, milliseconds) = (number(0)?, number(1)?);
        let then_faults = limit.whole.syntax.text().ends_with(".Fault())");
        let is_ours = interval.name() == "Interval" && milliseconds % 1000 == 0 && then_faults;
        is_ours.then_some(Missing::Redeliver { attempts, seconds: milliseconds / 1000 })
    }

    /// The settings that a configuration lambda makes, each with the code that does it.
    fn settings(&mut self, config: &Term<'a>) -> Vec<(Setting<'a>, Term<'a>)> {
        self.applied(config, &[CONFIGURATOR])
            .map_or(vec![(Setting::Other, config.clone())], |body| self.settings_in(&body))
    }

    fn settings_in(&mut self, body: &Term<'a>) -> Vec<(Setting<'a>, Term<'a>)> {
        let (mut settings, mut scope) = (Vec::new(), body.scope.clone());
        for statement in body.statements() {
            if statement.kind() == "local_declaration_statement" {
                scope = scope.declaring(statement);
            } else {
                let is_wrapper = matches!(statement.kind(), "expression_statement" | "return_statement");
                let term = scope.term(statement.first().filter(|_| is_wrapper).unwrap_or(statement));
                let found = self.deeper(|reader| reader.settings_of(&term));
                settings.extend(found.unwrap_or_else(|| vec![(Setting::Other, term)]));
            }
        }
        settings
    }

    fn settings_of(&mut self, term: &Term<'a>) -> Option<Vec<(Setting<'a>, Term<'a>)>> {
        let term = term.followed();
        if let Some(Bound::Named("e")) = term.bound() {
            return Some(Vec::new());
        } else if let Some(target) = term.field("left").filter(|_| term.syntax.has("=")) {
            self.settings_of(&target.field("expression")?)?;
            return Some(vec![(Setting::Set(target.syntax.name(), term.field("right")?), term)]);
        }
        let call = term.call()?;
        if let Some((method, body)) = self.entered(&call) {
            self.absorbed.insert(method);
            return Some(self.settings_in(&body));
        }
        let mut earlier = self.deeper(|reader| reader.settings_of(call.receiver.as_ref()?))?;
        earlier.push((Setting::Call(call), term));
        Some(earlier)
    }

    fn setting_code(&mut self, setting: &Setting<'a>, whole: &Term<'a>) -> String {
        match setting {
            Setting::Call(call) => format!("e.{};", self.call_code(call)),
            _ if whole.syntax.kind().ends_with("statement") => self.code(whole, Style::Code),
            _ if whole.scope.has_configurator() => format!("{};", self.code(whole, Style::Code)),
            _ => format!("{}(e);", self.code(whole, Style::Code)),
        }
    }

    /// `UseCorrelationId`, wherever the project calls it, does for an event what `CorrelateById` would.
    pub(super) fn apply_topology(&mut self) {
        let root = Term { syntax: self.machine[0].syntax, scope: Default::default() };
        let calls = self.project.search(|text| text.contains("UseCorrelationId")).filter_map(|it| root.at(it).call());
        for call in calls.filter(|call| call.name() == "UseCorrelationId").collect::<Vec<_>>() {
            let outer =
                || call.whole.syntax.ancestors().filter_map(|it| root.at(it).call()).find_map(|it| it.type_argument());
            let kind = call.type_argument().or_else(|| call.receiver.as_ref()?.call()?.type_argument()).or_else(outer);
            let (Some(kind), Some(selector)) = (kind, call.arguments.first()) else { continue };
            let (name, id) = (kind.syntax.name(), self.value_of(selector, &[Bound::Named("message")], "Guid"));
            let saga = &mut self.out.saga;
            let path_in = |message: &str| match faulted(message) {
                Some(inner) => saga.lineage(inner).contains(&name).then(|| id.replace("message.", "message.Message.")),
                None => saga.lineage(message).contains(&name).then(|| id.clone()),
            };
            let triggers = saga.triggers().into_iter().filter(|it| it.correlation().is_some());
            let paths: Vec<_> = triggers.map(|it| path_in(it.message.as_deref().unwrap_or_default())).collect();
            for (correlation, path) in saga.correlations_mut().zip(paths) {
                if correlation.by_id.is_none() && correlation.by_query.is_none() {
                    correlation.by_id = path;
                }
            }
        }
    }
}

fn as_bool(term: &Term<'_>) -> Option<bool> {
    term.followed().syntax.text().parse().ok()
}

pub fn as_text(term: &Term<'_>) -> Option<String> {
    if let Expr::Constant(value) = Expr::of(term.followed().syntax) { value.as_str().map(str::to_owned) } else { None }
}
