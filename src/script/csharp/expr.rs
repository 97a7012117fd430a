//! A C# expression, as far as it is evaluated.

use std::fmt;

use serde_json::Value as Json;

use super::syntax::{self, SyntaxError};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(Json),
    Name(String),
    Member(Box<Expr>, String),
    Call(Box<Expr>, Vec<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    Choice(Box<[Expr; 3]>),
    Cast(String, Box<Expr>),
    /// Anything else, as written.
    Other(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    IfNull,
}

const SIGNS: [(Op, &str); 16] = [
    (Op::And, "&&"),
    (Op::Or, "||"),
    (Op::Equal, "=="),
    (Op::NotEqual, "!="),
    (Op::Less, "<"),
    (Op::LessOrEqual, "<="),
    (Op::Greater, ">"),
    (Op::GreaterOrEqual, ">="),
    (Op::Add, "+"),
    (Op::Subtract, "-"),
    (Op::Multiply, "*"),
    (Op::Divide, "/"),
    (Op::Remainder, "%"),
    (Op::BitAnd, "&"),
    (Op::BitOr, "|"),
    (Op::IfNull, "??"),
];

impl Op {
    pub fn of(sign: &str) -> Option<Op> {
        SIGNS.iter().find(|(_, known)| *known == sign).map(|(op, _)| *op)
    }

    pub fn sign(self) -> &'static str {
        SIGNS.iter().find(|(op, _)| *op == self).map_or("", |(_, sign)| sign)
    }

    pub fn on(self, left: Expr, right: Expr) -> Expr {
        Expr::Binary(self, Box::new([left, right]))
    }
}

impl Expr {
    pub fn parse(text: &str) -> Result<Expr, SyntaxError> {
        syntax::with_expression(text, Expr::of)
    }

    /// Text that does not parse becomes [`Expr::Other`].
    pub fn lenient(text: &str) -> Expr {
        Expr::parse(text).unwrap_or_else(|_| Expr::Other(text.to_owned()))
    }

    pub fn member(self, name: &str) -> Expr {
        Expr::Member(Box::new(self), name.to_owned())
    }

    pub fn negated(self) -> Expr {
        if let Expr::Not(inner) = self { *inner } else { Expr::Not(Box::new(self)) }
    }

    /// The names in `a.b.c`.
    pub fn path(&self) -> Option<Vec<&str>> {
        match self {
            Expr::Name(name) => Some(vec![name]),
            Expr::Member(of, name) => Some([of.path()?, vec![name]].concat()),
            _ => None,
        }
    }

    /// Calls `visit` with each constant and each whole path.
    pub fn each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        match self {
            Expr::Member(of, _) if self.path().is_none() => of.each_leaf(visit),
            Expr::Call(callee, arguments) => {
                if let Expr::Member(on, _) = &**callee {
                    on.each_leaf(visit);
                }
                for argument in arguments {
                    argument.each_leaf(visit);
                }
            }
            Expr::Not(inner) | Expr::Cast(_, inner) => inner.each_leaf(visit),
            Expr::Binary(_, sides) => sides.iter().for_each(|side| side.each_leaf(visit)),
            Expr::Choice(parts) => parts.iter().for_each(|part| part.each_leaf(visit)),
            _ => visit(self),
        }
    }

    /// The names after `root` in each path that starts with it.
    pub fn reads(&self, root: &str) -> Vec<Vec<&str>> {
        let mut paths = Vec::new();
        self.each_leaf(&mut |leaf| paths.extend(leaf.path().filter(|path| path.len() > 1 && path[0] == root)));
        paths.into_iter().map(|path| path[1..].to_vec()).collect()
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner = |expr: &Expr| match expr {
            Expr::Binary(..) | Expr::Choice(_) | Expr::Cast(..) => format!("({expr})"),
            _ => expr.to_string(),
        };
        match self {
            Expr::Constant(value) => write!(out, "{value}"),
            Expr::Name(text) | Expr::Other(text) => write!(out, "{text}"),
            Expr::Member(of, name) => write!(out, "{}.{name}", inner(of)),
            Expr::Call(callee, arguments) => {
                write!(out, "{callee}({})", arguments.iter().map(Expr::to_string).collect::<Vec<_>>().join(", "))
            }
            Expr::Not(of) => write!(out, "!{}", inner(of)),
            Expr::Binary(op, sides) => write!(out, "{} {} {}", inner(&sides[0]), op.sign(), inner(&sides[1])),
            Expr::Choice(parts) => write!(out, "{} ? {} : {}", inner(&parts[0]), inner(&parts[1]), inner(&parts[2])),
            Expr::Cast(to, of) => write!(out, "({to}){}", inner(of)),
        }
    }
}
