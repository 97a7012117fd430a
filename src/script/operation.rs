//! One step of evaluation on values, as data, so that a host can take over when an operand is symbolic.

use super::{Halt, Op, Value, library, operators};

#[derive(Clone, Copy, Debug)]
pub enum Operation<'a> {
    /// As the test of an `if`. Gives a `Value::Bool`, or `Value::Unknown`.
    Truth(&'a Value),
    Not(&'a Value),
    Binary(Op, &'a Value, &'a Value),
    /// A cast to a class, or an assignment to a variable of it.
    Cast(&'a str, &'a Value),
    InstanceOf(&'a Value, &'a str),
    Method(&'a Value, &'a str, &'a [Value]),
    /// Class, method and arguments. A constructor is the method `new`.
    Static(&'a str, &'a str, &'a [Value]),
    /// Passed to `propertySet.setInt` or the like, named by the type after `set`. Gives the value as stored.
    Store(&'a str, &'a Value),
    /// The text of the value, put into a script by `${…}` and read as code.
    Pasted(&'a Value),
    /// The texts of the values one after another, with nothing for null, as `${…}` joins them.
    Template(&'a [Value]),
}

impl Operation<'_> {
    pub fn is_symbolic(&self) -> bool {
        use Operation::*;
        match *self {
            Truth(it) | Not(it) | Cast(_, it) | InstanceOf(it, _) | Store(_, it) | Pasted(it) => it.is_symbolic(),
            Binary(_, left, right) => left.is_symbolic() || right.is_symbolic(),
            Method(on, _, args) => on.is_symbolic() || args.iter().any(Value::is_symbolic),
            Static(_, _, args) | Template(args) => args.iter().any(Value::is_symbolic),
        }
    }

    /// For operands that are not symbolic. The last three operations are made only for symbolic ones.
    pub fn apply(self) -> Result<Value, Halt> {
        match self {
            Operation::Truth(value) => Ok(operators::truth(value)?.map_or(Value::Unknown, Value::Bool)),
            Operation::Not(value) => Ok(operators::truth(value)?.map_or(Value::Unknown, |truth| Value::Bool(!truth))),
            Operation::Binary(op, left, right) => operators::apply(op, left, right),
            Operation::Cast(class, value) => library::cast(class, value.clone()),
            Operation::InstanceOf(value, class) => Ok(library::instance_of(value, class)),
            Operation::Method(on, method, args) => library::call_method(on, method, args),
            Operation::Static(class, method, args) => library::call_static(class, method, args),
            Operation::Store(..) | Operation::Pasted(_) | Operation::Template(_) => Ok(Value::Unknown),
        }
    }
}
