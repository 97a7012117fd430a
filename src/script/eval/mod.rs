//! Runs a parsed script against a host, with bounded work.
//!
//! BeanShell 1.2b7 and 2.0b4 are both in use. Where they differ, a value is unknown or the run is undecidable.

mod calls;
mod expressions;
mod operand;
mod statements;
mod variables;

use self::operand::{Evaluated, Form, Operand, undefined};
use self::statements::Flow;
use self::variables::{Conversion, Variable};
use super::{Expr, Object, Op, Operation, Script, Statement, Value, classes, exceptions, library, template};
use crate::base::message::{Message, ToMessage, message};

/// Statements and expressions that one run may evaluate.
const MAX_WORK: u32 = 100_000;

/// Everything outside the script.
pub trait Host {
    fn global(&mut self, name: &str) -> Option<Value>;
    /// A value reached through an application's object, as in `entry.data.get("k")`.
    fn path(&mut self, path: &str) -> Value;
    /// `Value::Unknown` for a method that the host does not have.
    fn call(&mut self, on: Object, method: &str, args: &[Value]) -> Result<Value, Halt>;
    /// Called for each call that could not be evaluated.
    fn skipped(&mut self);
    /// Carries out an operation that has a symbolic operand.
    fn symbolic(&mut self, _operation: Operation<'_>) -> Result<Value, Halt> {
        Ok(Value::Unknown)
    }
}

/// Why a script has no value.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Thrown {
        class: String,
        message: Message,
    },
    /// Only the application can work out the value.
    Undecidable,
    /// The script reached a limit on work or on size.
    Endless(Message),
}

impl ToMessage for Halt {
    fn to_message(&self) -> Message {
        match self {
            Halt::Thrown { message, .. } | Halt::Endless(message) => message.clone(),
            Halt::Undecidable => message!("eval-undecidable"),
        }
    }
}

impl Halt {
    pub fn thrown(class: &str, message: impl Into<Message>) -> Halt {
        Halt::Thrown { class: class.to_owned(), message: message.into() }
    }

    /// An error of BeanShell itself, which a script cannot catch.
    pub fn misuse(message: impl Into<Message>) -> Halt {
        Halt::thrown(exceptions::UNCATCHABLE, message)
    }
}

/// The value of the last statement, or of a `return`.
pub fn run(script: &Script, host: &mut dyn Host) -> Result<Value, Halt> {
    let mut evaluator = Evaluator { host, variables: Vec::new(), depth: 0, work: 0, unknown_calls: 0 };
    match evaluator.sequence(&script.statements)? {
        Flow::Next(value) | Flow::Return(value) => Ok(value),
        Flow::Break | Flow::Continue => Ok(Value::Null),
    }
}

struct Evaluator<'s, 'h> {
    host: &'h mut dyn Host,
    /// Later variables hide earlier ones.
    variables: Vec<Variable<'s>>,
    /// How many blocks are open.
    depth: usize,
    work: u32,
    /// Calls so far that could not be evaluated, and so may have thrown.
    unknown_calls: u32,
}

impl Evaluator<'_, '_> {
    fn count_work(&mut self) -> Result<(), Halt> {
        self.work += 1;
        if self.work > MAX_WORK { Err(Halt::Endless(message!("eval-endless"))) } else { Ok(()) }
    }

    /// Every operation on values goes through here, since any value may be symbolic.
    fn apply(&mut self, operation: Operation<'_>) -> Result<Value, Halt> {
        if operation.is_symbolic() { self.host.symbolic(operation) } else { operation.apply() }
    }

    /// `None` if the value is unknown.
    fn truth_of(&mut self, value: &Value) -> Result<Option<bool>, Halt> {
        Ok(if let Value::Bool(truth) = self.apply(Operation::Truth(value))? { Some(truth) } else { None })
    }

    fn skip_call(&mut self) {
        self.unknown_calls += 1;
        self.host.skipped();
    }
}
