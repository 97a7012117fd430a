//! The engine's objects as scripts see them: `context`, `transientVars`, `propertySet`, `jn` and records.

mod properties;
#[cfg(test)]
mod tests;

use super::*;
use crate::base::message::{message, word};
use crate::script::{Expr, Host, Object, Op, Operation, Script};
use crate::workflow::comparison::Store;

const CONTEXT: &str = "WorkflowContext";
const ENTRY: &str = "WorkflowEntry";
const TRANSIENTS: &str = "Map";
const PROPERTIES: &str = "PropertySet";
const CURRENT_STEPS: &str = "List";
const JOIN: &str = "JoinNodes";
/// Indexed by position in the join set. A position beyond it stands for a branch that has not arrived.
const JOINED_RECORD: &str = "Step";
const CREATED_RECORD: &str = "SimpleStep";

const OTHER_MAP_METHODS: &str = "clone compute computeIfAbsent computeIfPresent containsValue entrySet forEach \
    getOrDefault isEmpty keySet merge putIfAbsent remove replace replaceAll size values";

/// Transient variables that the engine itself provides.
pub const ENGINE_VARIABLES: [&str; 9] =
    ["context", "entry", "store", "configuration", "descriptor", "actionId", "currentSteps", "createdStep", "jn"];

pub(super) fn text(program: &Program, symbol: Symbol) -> Value {
    if symbol == Symbol::NONE { Value::Null } else { program.symbols.value(symbol) }
}

/// The value of `${path}`.
pub(super) fn variable(interpreter: &mut Interpreter<'_>, path: &str) -> Value {
    let mut look_up = |name: &str| {
        let value = known_transient(interpreter, name).unwrap_or_else(|| interpreter.oracle.hole(name));
        let datum = || interpreter.case.datum(interpreter.program.symbols.intern(name)).cloned();
        if value == Value::Null { datum().unwrap_or(value) } else { value }
    };
    // An application's own objects cannot be passed in, so a path into one is an input of that name.
    let Some((root, property)) = path.split_once('.').filter(|(root, _)| ENGINE_VARIABLES.contains(root)) else {
        return look_up(path);
    };
    let (Value::Object(object), Some((first, rest))) = (look_up(root), property.split_at_checked(1)) else {
        return look_up(path);
    };
    let mut host = ScriptHost { interpreter, access: Access::Read, ran_fully: true };
    host.call(object, &format!("get{}{rest}", first.to_uppercase()), &[]).unwrap_or(Value::Unknown)
}

fn transient(interpreter: &mut Interpreter<'_>, name: &str) -> Value {
    known_transient(interpreter, name).unwrap_or_else(|| interpreter.oracle.input(name))
}

/// `None` if it can only be an input.
fn known_transient(interpreter: &Interpreter<'_>, name: &str) -> Option<Value> {
    if let Some((_, value)) = interpreter.transients.iter().rfind(|(known, _)| **known == *name) {
        return Some(value.clone().unwrap_or(Value::Null));
    }
    Some(match name {
        "context" => Value::object(CONTEXT, 0),
        "entry" => Value::object(ENTRY, 0),
        "currentSteps" => Value::object(CURRENT_STEPS, 0),
        "actionId" => Value::Int(interpreter.action_id),
        "createdStep" => interpreter.created.map_or(Value::Null, |_| Value::object(CREATED_RECORD, 0)),
        "jn" => interpreter.join_set.as_ref().map_or(Value::Null, |_| Value::object(JOIN, 0)),
        _ if ENGINE_VARIABLES.contains(&name) => Value::Unknown,
        _ => return None,
    })
}

/// The store, name and value in `propertySet.setInt("name", value)` or `transientVars.put("name", value)`.
pub fn variable_write(expr: &Expr) -> Option<(Store, &str, Option<&Expr>)> {
    let (on, method, [name, value @ ..]) = expr.as_call()? else { return None };
    let store = match on.as_name()? {
        "transientVars" if matches!(method, "put" | "remove") => Store::Input,
        "propertySet" if method.starts_with("set") || method == "remove" => Store::CaseData,
        _ => return None,
    };
    Some((store, name.as_text()?, value.first()))
}

/// For a call that the class does not declare. Unknown if every object has the method.
fn no_such_method(class: &str, method: &str, args: &[Value]) -> Result<Value, Halt> {
    match (method, args) {
        ("toString" | "hashCode" | "getClass", []) | ("equals", [_]) => Ok(Value::Unknown),
        _ => Err(Halt::misuse(message!("eval-no-such-call", class = class, method = method, count = args.len()))),
    }
}

/// A script's access to the transient variables.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    None,
    Read,
    Write,
}

pub(super) struct ScriptHost<'t, 'a> {
    pub interpreter: &'t mut Interpreter<'a>,
    pub access: Access,
    /// False once something had to be skipped.
    pub ran_fully: bool,
}

impl Host for ScriptHost<'_, '_> {
    fn global(&mut self, name: &str) -> Option<Value> {
        match name {
            "transientVars" => Some(Value::object(TRANSIENTS, 0)),
            "propertySet" => Some(Value::object(PROPERTIES, 0)),
            "jn" if !self.interpreter.is_in_condition => None,
            "context" | "entry" | "jn" => Some(transient(self.interpreter, name)),
            _ => None,
        }
    }

    fn path(&mut self, path: &str) -> Value {
        let value = transient(self.interpreter, path);
        self.interpreter.record_read(|| path.into(), &value);
        value
    }

    fn call(&mut self, on: Object, method: &str, args: &[Value]) -> Result<Value, Halt> {
        let value = match (on.class, method, args) {
            (TRANSIENTS, ..) => return self.call_transients(method, args),
            (PROPERTIES, ..) => self.call_property_set(method, args)?,
            (CONTEXT, "getCaller", []) => {
                let caller = self.interpreter.caller_symbol();
                text(self.interpreter.program, caller)
            }
            (CONTEXT, "setRollbackOnly", []) => Value::Unknown,
            (ENTRY, "getId", []) => Value::Long(1),
            (ENTRY, "getState", []) => Value::Int((self.interpreter.case.phase == Phase::Activated).into()),
            (CURRENT_STEPS, "size", []) => Value::whole(self.interpreter.open_at_start as i64),
            (CURRENT_STEPS, "isEmpty", []) => Value::Bool(self.interpreter.open_at_start == 0),
            (JOIN, "getStep", [Value::Int(id)]) => self.joined_record((*id).into()),
            (JOIN, "getStep", [Value::Unknown | Value::Symbolic(_)]) => Value::Unknown,
            (JOINED_RECORD, _, []) => self
                .record_property(self.interpreter.join_set.as_ref().and_then(|set| set.get(on.index).copied()), method),
            (CREATED_RECORD, _, []) => self.record_property(self.interpreter.created, method),
            (CONTEXT | JOIN, ..) => no_such_method(on.class, method, args)?,
            _ => Value::Unknown,
        };
        self.ran_fully &= value != Value::Unknown;
        Ok(value)
    }

    fn skipped(&mut self) {
        self.ran_fully = false;
    }

    fn symbolic(&mut self, operation: Operation<'_>) -> Result<Value, Halt> {
        self.interpreter.oracle.symbolic(operation)
    }
}

impl ScriptHost<'_, '_> {
    fn call_transients(&mut self, method: &str, args: &[Value]) -> Result<Value, Halt> {
        if self.access == Access::None {
            return Err(Halt::misuse(message!("eval-register")));
        }
        let value = match (method, args, args.first().and_then(Value::as_str)) {
            ("get", [_], Some(name)) => self.path(name),
            ("containsKey", [_], Some(name)) => self.has_transient(name)?,
            ("put", [_, _], _) | ("remove", [_], _) if self.access != Access::Write => {
                return Err(Halt::thrown("UnsupportedOperationException", message!("eval-read-only")));
            }
            ("put", [_, new], Some(name)) => {
                // The old value is hardly ever used, so an input is not asked for.
                let old = known_transient(self.interpreter, name).unwrap_or(Value::Unknown);
                self.interpreter.transients.push((name.into(), Some(new.clone())));
                return Ok(old);
            }
            ("remove", [_], Some(name)) => {
                let old = self.path(name);
                self.interpreter.transients.push((name.into(), None));
                old
            }
            // They change variables that cannot be named.
            ("clear" | "putAll", ..) => return Err(Halt::Undecidable),
            ("get" | "containsKey", [_], _) | ("put", [_, _], _) => Value::Unknown,
            _ if OTHER_MAP_METHODS.split(' ').any(|other| other == method) => Value::Unknown,
            _ => no_such_method(TRANSIENTS, method, args)?,
        };
        self.ran_fully &= value != Value::Unknown;
        Ok(value)
    }

    fn has_transient(&mut self, name: &str) -> Result<Value, Halt> {
        let value = self.path(name);
        if let Some((_, value)) = self.interpreter.transients.iter().rfind(|(known, _)| **known == *name) {
            // A variable that a skipped script may have set may also be absent.
            return Ok(if *value == Some(Value::Unknown) { Value::Unknown } else { Value::Bool(value.is_some()) });
        }
        Ok(match value {
            Value::Unknown => Value::Unknown,
            Value::Null => Value::Bool(self.interpreter.oracle.is_null_input(name)),
            Value::Symbolic(_) => self.symbolic(Operation::Binary(Op::NotEqual, &value, &Value::Null))?,
            _ => Value::Bool(true),
        })
    }

    fn joined_record(&mut self, id: i64) -> Value {
        let program = self.interpreter.program;
        let set = self.interpreter.join_set.as_deref().unwrap_or_default();
        let position = set.iter().position(|record| i64::from(program.steps[record.step].id) == id);
        let status = position.map_or(Value::Null, |position| text(program, set[position].status));
        let step = i32::try_from(id).ok().and_then(|id| program.step_by_id.get(&id));
        let name = || match step {
            Some(step) => message!("status-of", step = program.steps[*step].name),
            None => word("step") + format!(" {id}"),
        };
        self.interpreter.record_read(name, &status);
        Value::object(JOINED_RECORD, position.unwrap_or(usize::MAX))
    }

    fn record_property(&self, record: Option<Record>, method: &str) -> Value {
        let program = self.interpreter.program;
        match (method, record) {
            ("getStatus" | "getOwner" | "getCaller" | "getStartDate" | "getDueDate" | "getFinishDate", None) => {
                Value::Null
            }
            ("getFinishDate", Some(Record { action: 0, .. })) => Value::Null,
            ("getStartDate" | "getFinishDate", Some(_)) => Value::object("Date", 0),
            ("getStepId" | "getActionId", None) => Value::Int(-1),
            ("getStatus", Some(record)) => Value::Text(program.symbols.text(record.status)),
            ("getOwner", Some(record)) => program.symbols.value(record.owner),
            ("getCaller", Some(record)) => text(program, record.caller),
            ("getStepId", Some(record)) => Value::Int(program.steps[record.step].id),
            ("getActionId", Some(record)) => Value::Int(record.action),
            _ => Value::Unknown,
        }
    }

    /// Makes every variable that the script can set unknown, after it stopped at a branch that cannot be decided.
    pub fn invalidate_writes(&mut self, script: &Script) {
        script.each_expr(|expr| match variable_write(expr) {
            Some((Store::CaseData, name, _)) => self.interpreter.store(name, Value::Unknown),
            Some((Store::Input, name, _)) => self.interpreter.transients.push((name.into(), Some(Value::Unknown))),
            None => {}
        });
    }
}
