//! The syntax tree of a BeanShell script.

use super::{Value, library};

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub statements: Vec<Statement>,
}

/// `Loop` is `while`, `do` and the counting `for`. `Unsupported` is valid, but beyond the evaluator; it holds the code
/// inside, so that its assignments can be found.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Expr(Expr),
    Declare { class: String, variables: Vec<(String, Option<Expr>)> },
    Block(Vec<Statement>),
    If { test: Expr, then: Box<Statement>, otherwise: Option<Box<Statement>> },
    Loop { test: Option<Expr>, tests_first: bool, update: Vec<Expr>, body: Box<Statement> },
    Switch { value: Expr, cases: Vec<SwitchCase> },
    Try { body: Vec<Statement>, catches: Vec<Catch>, finally: Vec<Statement> },
    Return(Option<Expr>),
    Throw(Expr),
    Break,
    Continue,
    Unsupported(Vec<Statement>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Catch {
    pub class: Option<String>,
    pub name: String,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SwitchCase {
    /// `None` for `default`.
    pub label: Option<Expr>,
    pub body: Vec<Statement>,
}

/// - `Hole` is `${name}`.
/// - `MissingClass` stands for anything that uses a class which BeanShell will not find.
/// - `Chain` has operators of one precedence, left to right. It is flat, so that a long one needs no deep recursion.
/// - `Assign` is `=`, `+=` and the like; `x++` is one that yields the old value.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(Value),
    Hole(String),
    Name(String),
    MissingClass(String),
    Field(Box<Expr>, String),
    Call { on: Option<Box<Expr>>, method: String, args: Vec<Expr> },
    New { class: String, args: Vec<Expr> },
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Cast(String, Box<Expr>),
    InstanceOf(Box<Expr>, String),
    Chain(Box<Expr>, Vec<(Op, Expr)>),
    Choice(Box<[Expr; 3]>),
    Assign { target: Box<Expr>, op: Option<Op>, value: Box<Expr>, yields_old: bool },
    Unsupported(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Shift,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Op {
    pub fn compares(self) -> bool {
        matches!(self, Op::Equal | Op::NotEqual | Op::Less | Op::LessOrEqual | Op::Greater | Op::GreaterOrEqual)
    }
}

impl Script {
    /// The expression, if the script is nothing else.
    pub fn sole_expr(&self) -> Option<&Expr> {
        match &self.statements[..] {
            [Statement::Expr(expr) | Statement::Return(Some(expr))] => Some(expr),
            _ => None,
        }
    }

    /// Visits every statement, outer ones first.
    pub fn each_statement<'a>(&'a self, mut visit: impl FnMut(&'a Statement)) {
        let mut pending: Vec<&Statement> = self.statements.iter().rev().collect();
        while let Some(statement) = pending.pop() {
            visit(statement);
            pending.extend(statement.inner().into_iter().rev());
        }
    }

    /// Visits every expression, outer ones first.
    pub fn each_expr<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        self.each_statement(|statement| {
            for expr in statement.exprs() {
                expr.walk(&mut visit);
            }
        });
    }
}

impl Statement {
    fn inner(&self) -> Vec<&Statement> {
        match self {
            Statement::Block(body) | Statement::Unsupported(body) => body.iter().collect(),
            Statement::If { then, otherwise, .. } => [&**then].into_iter().chain(otherwise.as_deref()).collect(),
            Statement::Loop { body, .. } => vec![body],
            Statement::Switch { cases, .. } => cases.iter().flat_map(|case| &case.body).collect(),
            Statement::Try { body, catches, finally } => {
                body.iter().chain(catches.iter().flat_map(|catch| &catch.body)).chain(finally).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Statement::Expr(expr)
            | Statement::Throw(expr)
            | Statement::Return(Some(expr))
            | Statement::If { test: expr, .. } => vec![expr],
            Statement::Declare { variables, .. } => variables.iter().filter_map(|(_, value)| value.as_ref()).collect(),
            Statement::Loop { test, update, .. } => test.iter().chain(update).collect(),
            Statement::Switch { value, cases } => {
                [value].into_iter().chain(cases.iter().filter_map(|case| case.label.as_ref())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether running it can set something that the workflow reads, or leave the code around it.
    pub(super) fn has_effects(&self) -> bool {
        matches!(self, Self::Return(_) | Self::Throw(_) | Self::Break | Self::Continue | Self::Unsupported(_))
            || self.exprs().into_iter().any(Expr::has_effects)
            || self.inner().into_iter().any(Statement::has_effects)
    }

    pub(super) fn only_logs(&self) -> bool {
        match self {
            Statement::Block(body) => body.iter().all(Statement::only_logs),
            Statement::Expr(Expr::Call { method, .. }) => library::only_logs(method) && !self.has_effects(),
            _ => false,
        }
    }
}

impl Expr {
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for operand in self.operands() {
            operand.walk(visit);
        }
    }

    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Constant(_) | Expr::Hole(_) | Expr::Name(_) | Expr::MissingClass(_) => Vec::new(),
            Expr::Field(inner, _)
            | Expr::Not(inner)
            | Expr::Negate(inner)
            | Expr::Cast(_, inner)
            | Expr::InstanceOf(inner, _) => vec![inner],
            Expr::Call { on, args, .. } => on.as_deref().into_iter().chain(args).collect(),
            Expr::New { args, .. } | Expr::Unsupported(args) => args.iter().collect(),
            Expr::Chain(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect(),
            Expr::Choice(parts) => parts.iter().collect(),
            Expr::Assign { target, value, .. } => vec![target, value],
        }
    }

    pub(super) fn has_effects(&self) -> bool {
        let is_setter = |method: &str| ["set", "put", "remove", "clear"].iter().any(|verb| method.starts_with(verb));
        matches!(self, Expr::Assign { .. })
            || self.as_call().is_some_and(|(_, method, _)| is_setter(method))
            || self.operands().into_iter().any(Expr::has_effects)
    }

    /// The `a` of `a.b.c`, if the expression is only names and dots.
    pub(super) fn root(&self) -> Option<&str> {
        match self {
            Expr::Field(on, _) => on.root(),
            other => other.as_name(),
        }
    }

    /// The operands of `a op b op c`, or the expression alone.
    pub fn split_on(&self, op: Op) -> Vec<&Expr> {
        match self {
            Expr::Chain(_, rest) if rest.iter().all(|(used, _)| *used == op) => self.operands(),
            _ => vec![self],
        }
    }

    /// Receiver, method and arguments.
    pub fn as_call(&self) -> Option<(&Expr, &str, &[Expr])> {
        match self {
            Expr::Call { on: Some(on), method, args } => Some((on, method, args)),
            _ => None,
        }
    }

    pub fn as_name(&self) -> Option<&str> {
        if let Expr::Name(name) = self { Some(name) } else { None }
    }

    pub fn as_constant(&self) -> Option<&Value> {
        if let Expr::Constant(value) = self { Some(value) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        self.as_constant()?.as_str()
    }

    /// `a.b.c`, if the expression is only names and dots.
    pub fn dotted(&self) -> Option<String> {
        match self {
            Expr::Name(name) => Some(name.clone()),
            Expr::Field(on, field) => Some(format!("{}.{field}", on.dotted()?)),
            _ => None,
        }
    }

    /// `a.b.k` for `a.b.get("k")`: a path into an application's object, which can be treated as a named input.
    pub fn as_path(&self) -> Option<String> {
        match self.as_call()? {
            (on @ Expr::Field(..), "get", [key]) => Some(format!("{}.{}", on.dotted()?, key.as_text()?)),
            _ => None,
        }
    }
}
