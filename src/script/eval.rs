//! Runs a parsed script against a host, with bounded work.

use super::ast::Catch;
use super::{Expr, Object, Op, Operation, Script, Statement, Value, library, template};
use crate::message::tr;

/// Statements and expressions that one run may evaluate.
const MOST_WORK: u32 = 100_000;

/// Everything outside the script.
pub trait Host {
    fn global(&mut self, name: &str) -> Option<Value>;
    /// A value reached through an application's object, as in `entry.data.get("k")`.
    fn path(&mut self, path: &str) -> Value;
    /// `Value::Unknown` for a method that the host does not have.
    fn call(&mut self, on: Object, method: &str, args: &[Value]) -> Result<Value, Halt>;
    /// Told of each call that could not be made.
    fn skipped(&mut self);
    /// Carries out an operation that has a symbolic operand.
    fn symbolic(&mut self, _operation: Operation<'_>) -> Result<Value, Halt> {
        Ok(Value::Unknown)
    }
}

/// Why a script has no value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Halt {
    #[error("{message}")]
    Thrown { class: String, message: String },
    #[error("{}", tr!("halt-undecidable"))]
    Undecidable,
    #[error("{0}")]
    Endless(&'static str),
}

impl Halt {
    pub fn thrown(class: &str, message: impl Into<String>) -> Halt {
        Halt::Thrown { class: class.to_owned(), message: message.into() }
    }

    /// BeanShell's own complaint, which a script cannot catch.
    pub fn misuse(message: impl Into<String>) -> Halt {
        Halt::thrown("EvalError", message)
    }
}

/// The value of the last statement, or of a `return`.
pub fn run(script: &Script, host: &mut dyn Host) -> Result<Value, Halt> {
    match (Evaluator { host, locals: Vec::new(), work: 0 }).block(&script.statements)? {
        Flow::Next(value) | Flow::Return(value) => Ok(value),
        Flow::Break | Flow::Continue => Ok(Value::Null),
    }
}

enum Flow {
    Next(Value),
    Return(Value),
    Break,
    Continue,
}

struct Local<'s> {
    name: &'s str,
    class: &'s str,
    value: Value,
}

struct Evaluator<'s, 'h> {
    host: &'h mut dyn Host,
    locals: Vec<Local<'s>>,
    work: u32,
}

impl<'s> Evaluator<'s, '_> {
    fn spend(&mut self) -> Result<(), Halt> {
        self.work += 1;
        if self.work > MOST_WORK { Err(Halt::Endless(tr!("halt-endless"))) } else { Ok(()) }
    }

    /// Every operation on values goes through here, since any value may be symbolic.
    fn apply(&mut self, operation: Operation<'_>) -> Result<Value, Halt> {
        if operation.is_symbolic() { self.host.symbolic(operation) } else { operation.apply() }
    }

    fn block(&mut self, statements: &'s [Statement]) -> Result<Flow, Halt> {
        let mut flow = Flow::Next(Value::Null);
        for statement in statements {
            flow = self.statement(statement)?;
            if !matches!(flow, Flow::Next(_)) {
                break;
            }
        }
        Ok(flow)
    }

    fn statement(&mut self, statement: &'s Statement) -> Result<Flow, Halt> {
        self.spend()?;
        let nothing = Flow::Next(Value::Null);
        Ok(match statement {
            Statement::Expr(expr) => Flow::Next(self.expr(expr)?),
            Statement::Declare { class, variables } => {
                for (name, value) in variables {
                    let value = match value {
                        Some(value) => {
                            let value = self.expr(value)?;
                            self.apply(Operation::Cast(class, &value))?
                        }
                        None => library::zero_of(class),
                    };
                    self.locals.retain(|local| local.name != name);
                    self.locals.push(Local { name, class, value });
                }
                nothing
            }
            Statement::Block(statements) => self.block(statements)?,
            // In BeanShell an `if` has no value of its own: only a `return` gets out of it.
            Statement::If { test, then, otherwise } => {
                let branch = if self.truth(test)? { Some(then) } else { otherwise.as_ref() };
                branch
                    .map(|branch| self.statement(branch))
                    .transpose()?
                    .filter(|flow| !matches!(flow, Flow::Next(_)))
                    .unwrap_or(nothing)
            }
            Statement::Loop { test, tests_first, update, body } => {
                let mut tests = *tests_first;
                while !tests || test.as_ref().map_or(Ok(true), |test| self.truth(test))? {
                    tests = true;
                    match self.statement(body)? {
                        Flow::Break => break,
                        flow @ Flow::Return(_) => return Ok(flow),
                        Flow::Next(_) | Flow::Continue => {
                            update.iter().try_for_each(|expr| self.expr(expr).map(drop))?
                        }
                    }
                }
                nothing
            }
            Statement::Try { body, catches, finally } => self.try_block(body, catches, finally)?,
            Statement::Return(value) => Flow::Return(value.as_ref().map_or(Ok(Value::Null), |value| self.expr(value))?),
            Statement::Throw(Expr::New { class, args }) => {
                let message = args.last().map(|message| self.expr(message)).transpose()?;
                return Err(Halt::thrown(class, message.map_or_else(|| class.clone(), |message| message.to_string())));
            }
            Statement::Break => Flow::Break,
            Statement::Continue => Flow::Continue,
            Statement::Throw(thrown) if self.expr(thrown)? == library::INVALID_INPUT => {
                return Err(Halt::thrown("InvalidInputException", tr!("halt-invalid-input")));
            }
            Statement::Throw(_) | Statement::Unsupported(_) => return Err(Halt::Undecidable),
        })
    }

    fn try_block(
        &mut self,
        body: &'s [Statement],
        catches: &'s [Catch],
        finally: &'s [Statement],
    ) -> Result<Flow, Halt> {
        let mut flow = self.block(body);
        if let Err(Halt::Thrown { class: thrown, .. }) = &flow
            && thrown != "EvalError"
            && let Some(catch) = catches.iter().find(|catch| {
                catch.class.as_deref().is_none_or(|class| {
                    class == thrown || matches!(class, "Exception" | "RuntimeException" | "Throwable")
                })
            })
        {
            flow = self.block(&catch.body);
        }
        match self.block(finally)? {
            Flow::Next(_) => {
                flow.map(|flow| if matches!(flow, Flow::Next(_)) { Flow::Next(Value::Null) } else { flow })
            }
            leaves => Ok(leaves),
        }
    }

    fn truth(&mut self, test: &'s Expr) -> Result<bool, Halt> {
        self.decide(test)?.ok_or(Halt::Undecidable)
    }

    fn decide(&mut self, test: &'s Expr) -> Result<Option<bool>, Halt> {
        let value = self.expr(test)?;
        Ok(if let Value::Bool(truth) = self.apply(Operation::Truth(&value))? { Some(truth) } else { None })
    }

    fn expr(&mut self, expr: &'s Expr) -> Result<Value, Halt> {
        self.spend()?;
        Ok(match expr {
            Expr::Constant(value) => match value.as_str().and_then(template::symbolic_pieces) {
                Some(pieces) => self.apply(Operation::Template(&pieces))?,
                None => value.clone(),
            },
            Expr::Name(name) => match self.locals.iter().find(|local| local.name == name) {
                Some(local) => local.value.clone(),
                None => self.host.global(name).unwrap_or(Value::Unknown),
            },
            Expr::Field(on, field) => match self.expr(on)? {
                Value::Object(object) => self.host.call(object, &getter(field), &[])?,
                _ => on.dotted().and_then(|class| library::constant(&class, field)).unwrap_or(Value::Unknown),
            },
            Expr::Call { on, method, args } => match expr.as_path().filter(|path| path.starts_with("entry.")) {
                Some(path) => self.host.path(&path),
                None => self.call(on.as_deref(), method, args)?,
            },
            Expr::New { class, args } => {
                let args = self.all(args)?;
                self.apply(Operation::Static(class, "new", &args))?
            }
            Expr::Not(operand) | Expr::Negate(operand) | Expr::Cast(_, operand) | Expr::InstanceOf(operand, _) => {
                let value = self.expr(operand)?;
                self.apply(match expr {
                    Expr::Negate(_) => Operation::Binary(Op::Multiply, &Value::Int(-1), &value),
                    Expr::Cast(class, _) => Operation::Cast(class, &value),
                    Expr::InstanceOf(_, class) => Operation::InstanceOf(&value, class),
                    _ => Operation::Not(&value),
                })?
            }
            Expr::Chain(first, rest) => {
                if let Some(name) = self.undefined_operand(expr).filter(|_| rest[0].0.compares()) {
                    return Err(Halt::misuse(tr!("halt-undefined", name = name)));
                }
                let mut left = self.expr(first)?;
                for (op, right) in rest {
                    if matches!(op, Op::And | Op::Or) && left.is_symbolic() {
                        left = self.apply(Operation::Truth(&left))?;
                    }
                    if matches!(
                        (op, &left),
                        (Op::And, Value::Bool(false))
                            | (Op::Or, Value::Bool(true))
                            | (Op::And | Op::Or, Value::Unknown)
                    ) {
                        break;
                    }
                    let right = self.expr(right)?;
                    left = self.apply(Operation::Binary(*op, &left, &right))?;
                }
                left
            }
            Expr::Choice(parts) => match self.decide(&parts[0])? {
                Some(truth) => self.expr(&parts[if truth { 1 } else { 2 }])?,
                None => Value::Unknown,
            },
            Expr::Assign { target, op, value, yields_old } => self.assign(target, *op, value, *yields_old)?,
            Expr::Hole(name) => match template::symbolic(name) {
                Some(value) => self.apply(Operation::Pasted(&value))?,
                None => Value::Unknown,
            },
            Expr::Unsupported(_) => Value::Unknown,
        })
    }

    /// A bare name that is no variable, and is not being tested for that with `void`.
    fn undefined_operand(&mut self, chain: &'s Expr) -> Option<&'s str> {
        let Expr::Chain(first, rest) = chain else { return None };
        let names = [first.as_name(), rest[0].1.as_name()];
        let mut tested = names.into_iter().flatten().filter(|_| !names.contains(&Some("void")));
        tested.find(|name| {
            name.starts_with(|first: char| !first.is_uppercase())
                && self.locals.iter().all(|local| local.name != *name)
                && self.host.global(name).is_none()
        })
    }

    fn all(&mut self, args: &'s [Expr]) -> Result<Vec<Value>, Halt> {
        args.iter().map(|arg| self.expr(arg)).collect()
    }

    fn call(&mut self, on: Option<&'s Expr>, method: &str, args: &'s [Expr]) -> Result<Value, Halt> {
        let receiver = on.map_or(Ok(Value::Unknown), |on| self.expr(on))?;
        let args = self.all(args)?;
        let value = match receiver {
            _ if library::only_logs(method) => return Ok(Value::Null),
            _ if library::asks_for_log_level(method) => return Ok(Value::Bool(false)),
            Value::Object(object) => return self.host.call(object, method, &args),
            Value::Unknown => {
                self.apply(Operation::Static(&on.and_then(Expr::dotted).unwrap_or_default(), method, &args))?
            }
            _ => self.apply(Operation::Method(&receiver, method, &args))?,
        };
        if value == Value::Unknown {
            self.host.skipped();
        }
        Ok(value)
    }

    fn assign(&mut self, target: &'s Expr, op: Option<Op>, value: &'s Expr, yields_old: bool) -> Result<Value, Halt> {
        let old = self.expr(target)?;
        let mut new = self.expr(value)?;
        if let Some(op) = op {
            new = self.apply(Operation::Binary(op, &old, &new))?;
        }
        let Some(name) = target.as_name() else {
            self.host.skipped();
            return Ok(Value::Unknown);
        };
        match self.locals.iter().position(|local| local.name == name) {
            Some(at) => {
                new = self.apply(Operation::Cast(self.locals[at].class, &new))?;
                self.locals[at].value = new.clone();
            }
            None => self.locals.push(Local { name, class: "Object", value: new.clone() }),
        }
        Ok(if yields_old { old } else { new })
    }
}

/// BeanShell reads `step.status` as `step.getStatus()`.
fn getter(field: &str) -> String {
    let mut letters = field.chars();
    "get".chars().chain(letters.next().map(|first| first.to_ascii_uppercase())).chain(letters).collect()
}
