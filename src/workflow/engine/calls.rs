//! Conditions, functions, validators, registers and `${…}`.

use super::objects::{self, Access, ScriptHost};
use super::*;
use crate::base::message::message;
use crate::script::{self, Operation, Script, Statement, template};
use crate::workflow::builtin::{Builtin, Scope, step_list};

/// The size of the cache of scripts parsed after `${…}` was substituted.
const MAX_PARSED: usize = 10_000;
/// Of a script that an error names, in characters.
const MAX_SUMMARY_LENGTH: usize = 80;
/// The exception by which a validator refuses.
const INVALID_INPUT: &str = "InvalidInputException";

/// Where a condition stands, which decides what `stepId="-1"` means.
#[derive(Clone, Copy)]
pub(super) enum Context {
    Restriction(Option<StepIndex>),
    Outcome(Option<StepIndex>),
    Join,
}

impl Interpreter<'_> {
    pub(super) fn build_transients(&mut self, action_id: i32) -> Result<(), Stop> {
        self.transients.clear();
        self.action_id = action_id;
        self.open_at_start = self.case.current.len();
        (self.created, self.join_set) = (None, None);
        for (name, call) in &self.program.registers {
            let value = self.run(*call, Access::None)?.0;
            self.transients.push((name.clone(), Some(value)));
        }
        Ok(())
    }

    pub(super) fn holds(&mut self, guard: Option<&Guard>, context: Context) -> Result<bool, Stop> {
        let (members, decisive) = match guard {
            None => return Ok(true),
            Some(Guard::Test { call, negate }) => return Ok(self.test(*call, *negate, context)? != *negate),
            Some(Guard::All(members)) => (members, false),
            Some(Guard::Any(members)) => (members, true),
        };
        for member in members {
            if self.holds(Some(member), context)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }

    fn test(&mut self, call: CallIndex, is_negated: bool, context: Context) -> Result<bool, Stop> {
        self.reads = self.observer.wants_reasons().then(Vec::new);
        self.is_in_condition = true;
        let known = self.evaluate(call, context);
        self.is_in_condition = false;
        let reads = self.reads.take();
        let known = if self.oracle.overrides(call) { None } else { known? };
        let unanswered = || Stop::Unanswered { call, question: self.program.calls[call].signature.clone() };
        let holds = known.or_else(|| self.oracle.answer(call)).ok_or_else(unanswered)?;
        if let Some(reads) = reads {
            self.observer.record(TraceEvent::Tested { call, holds, is_negated, answered: known.is_none(), reads });
        }
        Ok(holds)
    }

    /// `None` if only the application can tell.
    fn evaluate(&mut self, call: CallIndex, context: Context) -> Result<Option<bool>, Stop> {
        let program = self.program;
        let Code::Builtin { kind, ref step, ref subject } = program.calls[call].code else {
            let access = if matches!(context, Context::Restriction(_)) { Access::Write } else { Access::Read };
            return self.run(call, access).map(|(value, _)| truth_of(&self.resolved(value, Usage::Condition)));
        };
        let step_id = step.as_ref().map(|text| self.symbol(text, Usage::Arg)).transpose()?.flatten();
        let step_id = step_id.map(|id| program.symbols.text(id));
        // The outer `None` is any step, and the inner one no step at all.
        let wanted: Option<Option<StepIndex>> = match (Scope::parse(step_id.as_deref()), context) {
            (Scope::AnyStep, _) | (Scope::OwnStep, Context::Join | Context::Restriction(None)) => None,
            (Scope::OwnStep, Context::Restriction(step) | Context::Outcome(step)) => Some(step),
            (Scope::Step(id), _) => Some(program.step_by_id.get(&id).copied()),
        };
        let usage = if kind == Builtin::InGroup { Usage::Group } else { Usage::Arg };
        let subject = subject.as_ref().map(|text| self.symbol(text, usage)).transpose()?.flatten();
        let is_wanted = |record: &Record| wanted.is_none_or(|step| step == Some(record.step));
        let mut records: Vec<Record> = self.case.current.iter().copied().filter(is_wanted).collect();
        // A value that only the application knows is kept as it was written.
        let is_unknown = |symbol: Symbol| program.symbols.is_unknown(symbol);
        let hides = |record: &Record| is_unknown(if kind == Builtin::Status { record.status } else { record.owner });
        let has_unknown_arg = subject.is_some_and(is_unknown) || step_id.is_some_and(|id| template::has_holes(&id));
        if has_unknown_arg || (kind != Builtin::InGroup && records.iter().any(hides)) {
            return Ok(None);
        }
        Ok(Some(match kind {
            Builtin::Status => {
                let status = subject.ok_or_else(|| Stop::Failed(message!("status-condition-without-status")))?;
                for record in &records {
                    let name = || message!("status-of", step = program.steps[record.step].name);
                    self.record_read(name, &objects::text(program, record.status));
                }
                records.iter().any(|record| record.status == status)
            }
            Builtin::IsOwner | Builtin::IsNotOwner => {
                for record in &records {
                    let name = || message!("owner-of", step = program.steps[record.step].name);
                    self.record_read(name, &objects::text(program, record.owner));
                }
                // The step's own owner comes first, so that the search's runs name that one.
                records.sort_by_key(|record| !matches!(context, Context::Restriction(own) if own == Some(record.step)));
                let owns = records.iter().any(|record| record.owner != Symbol::NONE && self.is_caller(record.owner));
                owns == (kind == Builtin::IsOwner)
            }
            Builtin::InGroup => subject.is_some_and(|group| self.oracle.is_in_group(&program.symbols.text(group))),
            Builtin::Caller | Builtin::MostRecentOwner => return Ok(None),
        }))
    }

    #[inline]
    pub(super) fn validate(&mut self, validators: &[CallIndex]) -> Result<(), Stop> {
        for &call in validators {
            match self.run(call, Access::Read).map(|(value, _)| self.resolved(value, Usage::Validation)) {
                Ok(Value::Null) => {}
                Ok(Value::Unknown) => self.record_skipped(call),
                // Any value but null refuses, even `true`.
                Ok(reason) => return Err(Stop::Invalid { call, reason: reason.to_message() }),
                Err(Stop::Script { cause: Halt::Thrown { class, message }, .. }) if class == INVALID_INPUT => {
                    return Err(Stop::Invalid { call, reason: message });
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn perform(&mut self, functions: &[CallIndex]) -> Result<(), Stop> {
        functions.iter().try_for_each(|call| self.perform_one(*call))
    }

    fn perform_one(&mut self, call: CallIndex) -> Result<(), Stop> {
        let program = self.program;
        match &program.calls[call].code {
            Code::Builtin { kind: Builtin::Caller, .. } => {
                let caller = self.oracle.caller();
                self.transients.push(("caller".into(), Some(caller)));
            }
            Code::Builtin { kind: Builtin::MostRecentOwner, step, .. } => {
                let list = step.as_ref().map(|text| self.symbol(text, Usage::Arg)).transpose()?.flatten();
                let list = list.ok_or_else(|| Stop::Failed(message!("most-recent-owner-without-step")))?;
                let ids = step_list(&program.symbols.text(list));
                let is_listed = |it: &&Record| it.owner != Symbol::NONE && ids.contains(&program.steps[it.step].id);
                let owner =
                    self.case.history.iter().rfind(is_listed).map(|record| objects::text(program, record.owner));
                match if program.symbols.is_unknown(list) { Some(Value::Unknown) } else { owner } {
                    Some(owner) => self.transients.push(("mostRecentOwner".into(), Some(owner))),
                    None => self.oracle.leaves_unset("mostRecentOwner"),
                }
            }
            _ if self.run(call, Access::Write)?.1 => {}
            _ => {
                self.record_skipped(call);
                let [variables, data] = self.oracle.effects(call);
                self.transients.extend(variables.into_iter().map(|(name, value)| (name, Some(value))));
                for (name, value) in data {
                    self.store(&name, value);
                }
            }
        }
        Ok(())
    }

    /// A script's value, and whether all of it could be run.
    fn run(&mut self, call: CallIndex, access: Access) -> Result<(Value, bool), Stop> {
        self.run_code(call, access).inspect(|(_, ran_fully)| self.oracle.has_run(call, *ran_fully))
    }

    fn run_code(&mut self, call: CallIndex, access: Access) -> Result<(Value, bool), Stop> {
        let program = self.program;
        let (parsed, template) = match &program.calls[call].code {
            Code::Script { parsed, template, .. } => (parsed, template),
            Code::Missing => return Err(Stop::Broken(message!("stop-missing-code"))),
            Code::Builtin { .. } | Code::Opaque => return Ok((Value::Unknown, false)),
        };
        let failure =
            |cause| Stop::Script { call, summary: program.calls[call].short_summary(MAX_SUMMARY_LENGTH), cause };
        let source = template.as_ref().map(|text| self.substitute(text)).transpose().map_err(failure)?;
        let filled = match source.map(|source| self.resolved(source, Usage::Script)) {
            None => parsed.clone(),
            Some(Value::Unknown) => Rc::new(Ok(Script { statements: vec![Statement::Unsupported(Vec::new())] })),
            Some(Value::Text(source) | Value::Literal(source)) => self.parse(&source),
            // A script that is one `${…}` is the value itself, which the engine casts to a text.
            Some(other) => return Err(failure(Halt::misuse(message!("stop-script-not-text", value = other.shown())))),
        };
        let script = match (&*filled, &**parsed) {
            (Ok(script), _) => script,
            (Err(error), Err(_)) => return Err(Stop::Broken(message!("script-unparsable", error = error))),
            (Err(error), Ok(_)) => return Err(failure(Halt::misuse(message!("eval-filled-in", error = error)))),
        };
        let mut host = ScriptHost { interpreter: self, access, ran_fully: true };
        match script::run(script, &mut host) {
            Ok(value) => Ok((value, host.ran_fully)),
            Err(Halt::Undecidable) => {
                host.invalidate_writes(parsed.as_ref().as_ref().unwrap_or(script));
                Ok((Value::Unknown, false))
            }
            Err(halt) => Err(failure(halt)),
        }
    }

    fn parse(&self, source: &str) -> Parsed {
        let mut parsed = self.program.parsed.borrow_mut();
        if parsed.len() > MAX_PARSED {
            parsed.clear();
        }
        parsed.entry(source.into()).or_insert_with(|| Rc::new(Script::parse(source))).clone()
    }

    /// `None` for null. A value that only the application knows stays as written.
    #[inline]
    pub(super) fn symbol(&mut self, text: &Text, usage: Usage) -> Result<Option<Symbol>, Stop> {
        let Some(template) = &text.template else { return Ok(Some(text.literal)) };
        let value =
            self.substitute(template).and_then(|value| match value.as_str().and_then(template::symbolic_pieces) {
                Some(pieces) => self.oracle.symbolic(Operation::Template(&pieces)),
                None => Ok(value),
            });
        Ok(match self.resolved(value.map_err(|halt| Stop::Failed(halt.to_message()))?, usage) {
            Value::Symbolic(number) => Some(Symbol::symbolic(number)),
            Value::Null => None,
            Value::Unknown => Some(text.literal),
            value => Some(self.program.symbols.intern(&value.to_string())),
        })
    }

    fn resolved(&mut self, value: Value, usage: Usage) -> Value {
        if value.is_symbolic() { self.oracle.resolve(&value, usage) } else { value }
    }

    fn is_caller(&mut self, owner: Symbol) -> bool {
        let caller = self.caller_symbol();
        if caller.as_symbolic().is_none() && owner.as_symbolic().is_none() {
            return caller == owner;
        }
        let [caller, owner] = [caller, owner].map(|it| self.program.symbols.value(it));
        let is_equal = self.oracle.symbolic(Operation::Method(&caller, "equals", &[owner]));
        is_equal.is_ok_and(|it| self.resolved(it, Usage::Condition) == Value::Bool(true))
    }

    fn substitute(&mut self, text: &str) -> Result<Value, Halt> {
        template::substitute(text, |path| {
            let value = objects::variable(self, path);
            self.record_read(|| path.into(), &value);
            value
        })
    }

    pub(super) fn caller_symbol(&mut self) -> Symbol {
        let caller = self.oracle.caller();
        self.record_read(|| "caller".into(), &caller);
        match caller {
            Value::Symbolic(number) => Symbol::symbolic(number),
            _ => self.program.symbols.intern(caller.as_str().unwrap_or_default()),
        }
    }

    pub(super) fn store(&mut self, name: &str, value: Value) {
        if self.observer.wants_reasons() {
            self.observer.record(TraceEvent::Stored { name: name.to_owned(), value: value.clone() });
        }
        self.case.store(self.program.symbols.intern(name), value);
    }

    pub(super) fn record_read(&mut self, name: impl FnOnce() -> Message, value: &Value) {
        if let Some(reads) = &mut self.reads {
            let read = (name(), value.clone());
            if !reads.contains(&read) {
                reads.push(read);
            }
        }
    }

    fn record_skipped(&mut self, call: CallIndex) {
        if self.observer.wants_reasons() {
            self.observer.record(TraceEvent::Skipped(call));
        }
    }
}

/// The engine turns the value into text and looks at its first letter: 10 and "yellow" are true, 2 and "ok" false.
fn truth_of(value: &Value) -> Option<bool> {
    match value {
        Value::Unknown | Value::Object(_) | Value::Symbolic(_) => None,
        Value::Bool(truth) => Some(*truth),
        other => Some(other.to_string().starts_with(['t', 'T', 'y', 'Y', '1'])),
    }
}
