//! What a script can see of the engine: `context`, `transientVars`, `propertySet`, `jn` and records.

use super::*;
use crate::message::tr;
use crate::script::{Host, Object, Op, Operation, Script};

const CONTEXT: &str = "WorkflowContext";
const ENTRY: &str = "WorkflowEntry";
const TRANSIENTS: &str = "Map";
const PROPERTIES: &str = "PropertySet";
const CURRENT_STEPS: &str = "List";
const JOIN: &str = "JoinNodes";
/// Indexed by place in the join set. A place beyond it is the stand-in for a branch that has not arrived.
const JOINED_RECORD: &str = "Step";
const CREATED_RECORD: &str = "SimpleStep";

const LONGEST_PROPERTY: usize = 255;

/// Transient variables that the engine itself provides.
pub const PROVIDED: [&str; 9] =
    ["context", "entry", "store", "configuration", "descriptor", "actionId", "currentSteps", "createdStep", "jn"];

pub(super) fn text(program: &Program, symbol: Symbol) -> Value {
    if symbol == Symbol::NONE { Value::Null } else { program.symbols.value(symbol) }
}

/// The value of `${path}`.
pub(super) fn variable(turn: &mut Turn<'_>, path: &str) -> Value {
    let mut look_up = |name: &str| match known_transient(turn, name).unwrap_or_else(|| turn.oracle.hole(name)) {
        Value::Null => turn.case.datum(turn.program.symbols.intern(name)).cloned().unwrap_or(Value::Null),
        value => value,
    };
    // An application's own objects cannot be passed in, so a path into one is an input of that name.
    let Some((root, property)) = path.split_once('.').filter(|(root, _)| PROVIDED.contains(root)) else {
        return look_up(path);
    };
    let (Value::Object(object), Some((first, rest))) = (look_up(root), property.split_at_checked(1)) else {
        return look_up(path);
    };
    let mut host = ScriptHost { turn, access: Access::Read, is_whole: true };
    host.call(object, &format!("get{}{rest}", first.to_uppercase()), &[]).unwrap_or(Value::Unknown)
}

fn transient(turn: &mut Turn<'_>, name: &str) -> Value {
    known_transient(turn, name).unwrap_or_else(|| turn.oracle.input(name))
}

/// Nothing if it can only be an input.
fn known_transient(turn: &Turn<'_>, name: &str) -> Option<Value> {
    if let Some((_, value)) = turn.transients.iter().rfind(|(known, _)| **known == *name) {
        return Some(value.clone().unwrap_or(Value::Null));
    }
    Some(match name {
        "context" => Value::object(CONTEXT, 0),
        "entry" => Value::object(ENTRY, 0),
        "currentSteps" => Value::object(CURRENT_STEPS, 0),
        "actionId" => Value::Int(turn.action_id),
        "createdStep" => turn.created.map_or(Value::Null, |_| Value::object(CREATED_RECORD, 0)),
        "jn" => turn.join_set.as_ref().map_or(Value::Null, |_| Value::object(JOIN, 0)),
        _ if PROVIDED.contains(&name) => Value::Unknown,
        _ => return None,
    })
}

/// What a script may do with the transient variables.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    None,
    Read,
    Write,
}

pub(super) struct ScriptHost<'t, 'a> {
    pub turn: &'t mut Turn<'a>,
    pub access: Access,
    /// False once something had to be skipped.
    pub is_whole: bool,
}

impl Host for ScriptHost<'_, '_> {
    fn global(&mut self, name: &str) -> Option<Value> {
        match name {
            "transientVars" => Some(Value::object(TRANSIENTS, 0)),
            "propertySet" => Some(Value::object(PROPERTIES, 0)),
            "context" | "entry" | "jn" => Some(transient(self.turn, name)),
            _ => None,
        }
    }

    fn path(&mut self, path: &str) -> Value {
        let value = transient(self.turn, path);
        self.turn.note_read(|| path.to_owned(), &value);
        value
    }

    fn call(&mut self, on: Object, method: &str, args: &[Value]) -> Result<Value, Halt> {
        let name = args.first().and_then(Value::as_str);
        let value = match (on.class, method, name) {
            (CONTEXT, "getCaller", _) => {
                let caller = self.turn.caller_symbol();
                text(self.turn.program, caller)
            }
            (TRANSIENTS, ..) if self.access == Access::None => {
                return Err(Halt::misuse(tr!("halt-register")));
            }
            (ENTRY, "getId", _) => Value::Long(1),
            (ENTRY, "getState", _) => Value::Int((self.turn.case.phase == Phase::Activated).into()),
            (TRANSIENTS, "get", Some(name)) => self.path(name),
            (TRANSIENTS, "containsKey", Some(name)) => match self.path(name) {
                Value::Unknown => Value::Unknown,
                Value::Null => Value::Bool(match self.turn.transients.iter().rfind(|(known, _)| **known == *name) {
                    Some((_, value)) => value.is_some(),
                    None => self.turn.oracle.is_null_input(name),
                }),
                value @ Value::Symbolic(_) => self.symbolic(Operation::Binary(Op::NotEqual, &value, &Value::Null))?,
                _ => Value::Bool(true),
            },
            (CURRENT_STEPS, "size", _) => Value::whole(self.turn.open_at_start as i64),
            (TRANSIENTS, "put" | "remove", Some(_)) if self.access != Access::Write => {
                return Err(Halt::thrown("UnsupportedOperationException", tr!("halt-read-only")));
            }
            (TRANSIENTS, "put" | "remove", Some(name)) => {
                let old = if method == "remove" { self.path(name) } else { Value::Null };
                self.turn.transients.push((name.into(), args.get(1).cloned()));
                old
            }
            (PROPERTIES, _, Some(name)) => self.property(method, name, args.get(1))?,
            (JOIN, "getStep", _) => {
                args.first().and_then(Value::as_integer).map_or(Value::Unknown, |id| self.joined_record(id))
            }
            (JOINED_RECORD, ..) => {
                self.record_property(self.turn.join_set.as_ref().and_then(|set| set.get(on.index).copied()), method)
            }
            (CREATED_RECORD, ..) => self.record_property(self.turn.created, method),
            _ => Value::Unknown,
        };
        self.is_whole &= value != Value::Unknown;
        Ok(value)
    }

    fn skipped(&mut self) {
        self.is_whole = false;
    }

    fn symbolic(&mut self, operation: Operation<'_>) -> Result<Value, Halt> {
        self.turn.oracle.symbolic(operation)
    }
}

impl ScriptHost<'_, '_> {
    fn property(&mut self, method: &str, name: &str, new: Option<&Value>) -> Result<Value, Halt> {
        let symbol = self.turn.program.symbols.intern(name);
        let old = self.turn.case.datum(symbol).cloned();
        let (verb, kind) = method.split_at_checked(3).unwrap_or_default();
        let missing = match kind {
            "String" | "Text" => Value::text(""),
            "Int" => Value::Int(0),
            "Long" => Value::Long(0),
            "Double" => Value::Double(0.0),
            "Boolean" => Value::Bool(false),
            _ => Value::Unknown,
        };
        let fits = |value: &Value| {
            [value, &missing].contains(&&Value::Unknown)
                || value.class_name() == missing.class_name()
                || (*value == Value::Null && missing.as_str().is_some())
        };
        let is_of_other_type = match &old {
            Some(old @ Value::Symbolic(_)) => self.symbolic(Operation::Cast(missing.class_name(), old)).is_err(),
            old => old.as_ref().is_some_and(|old| !fits(old)),
        };
        if let Some(old) = old.as_ref().filter(|_| is_of_other_type) {
            return Err(Halt::thrown(
                "PropertyException",
                tr!("halt-wrong-property", name = name, value = old.shown(), method = method),
            ));
        }
        let value = match (method, verb, new) {
            ("exists", ..) if old == Some(Value::Unknown) => Value::Unknown,
            ("exists", ..) => Value::Bool(old.is_some()),
            ("remove", ..) => {
                self.turn.case.data.retain(|(key, _)| *key != symbol);
                return Ok(Value::Null);
            }
            ("getType" | "getKeys", ..) => Value::Unknown,
            (_, "get", None) => old.unwrap_or(if missing.as_str().is_some() || missing == Value::Unknown {
                Value::Null
            } else {
                missing
            }),
            (_, "set", Some(new @ Value::Symbolic(_))) => {
                let stored = self.symbolic(Operation::Store(kind, new))?;
                self.turn.store(name, stored);
                return Ok(Value::Null);
            }
            (_, "set", Some(new)) => {
                let new = match (&missing, new.as_integer()) {
                    (Value::Long(_), Some(number)) => Value::Long(number),
                    (Value::Double(_), Some(number)) => Value::Double(number as f64),
                    _ => new.clone(),
                };
                if !fits(&new) {
                    return Err(Halt::misuse(tr!("halt-cannot-store", method = method, value = new.shown())));
                }
                if kind == "String" && new.as_str().is_some_and(|text| text.encode_utf16().count() > LONGEST_PROPERTY) {
                    return Err(Halt::thrown(
                        "IllegalPropertyException",
                        tr!("halt-long-property", name = name, most = LONGEST_PROPERTY),
                    ));
                }
                self.turn.store(name, if matches!(new, Value::Object(_)) { Value::Unknown } else { new });
                return Ok(Value::Null);
            }
            _ => Value::Unknown,
        };
        self.turn.note_read(|| name.to_owned(), &value);
        Ok(value)
    }

    fn joined_record(&mut self, id: i64) -> Value {
        let program = self.turn.program;
        let set = self.turn.join_set.as_deref().unwrap_or_default();
        let place = set.iter().position(|record| i64::from(program.steps[record.step].id) == id);
        let status = place.map_or(Value::Null, |place| text(program, set[place].status));
        let step = i32::try_from(id).ok().and_then(|id| program.step_by_id.get(&id));
        self.turn.note_read(
            || {
                step.map_or_else(
                    || format!("{} {id}", crate::message::word("step")),
                    |step| tr!("status-of", step = program.steps[*step].name),
                )
            },
            &status,
        );
        Value::object(JOINED_RECORD, place.unwrap_or(usize::MAX))
    }

    fn record_property(&self, record: Option<Record>, method: &str) -> Value {
        let program = self.turn.program;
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

    /// After a script stopped at a branch that cannot be decided, whatever it might have set is unknown.
    pub fn forget_what_it_may_set(&mut self, script: &Script) {
        script.each_expr(|expr| {
            let Some((on, method, [name, _])) = expr.as_call() else { return };
            match (on.as_name(), name.as_text()) {
                (Some("propertySet"), Some(name)) if method.starts_with("set") => self.turn.store(name, Value::Unknown),
                (Some("transientVars"), Some(name)) if method == "put" => {
                    self.turn.transients.push((name.into(), Some(Value::Unknown)))
                }
                _ => {}
            }
        });
    }
}
