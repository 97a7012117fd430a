//! Parsing expressions, by precedence climbing.

use super::*;
use crate::script::Value;

const COMPARISON: u8 = 7;

/// An operator and its precedence.
fn operator(symbol: &str) -> Option<(Op, u8)> {
    Some(match symbol {
        "||" => (Op::Or, 1),
        "&&" => (Op::And, 2),
        "|" => (Op::BitOr, 3),
        "^" => (Op::BitXor, 4),
        "&" => (Op::BitAnd, 5),
        "==" => (Op::Equal, 6),
        "!=" => (Op::NotEqual, 6),
        "<" => (Op::Less, COMPARISON),
        "<=" => (Op::LessOrEqual, COMPARISON),
        ">" => (Op::Greater, COMPARISON),
        ">=" => (Op::GreaterOrEqual, COMPARISON),
        "<<" => (Op::Shift, 8),
        "+" => (Op::Add, 9),
        "-" => (Op::Subtract, 9),
        "*" => (Op::Multiply, 10),
        "/" => (Op::Divide, 10),
        "%" => (Op::Remainder, 10),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let first = parser.binary(1)?;
            if parser.eat("?") {
                let then = parser.expression()?;
                parser.expect(":")?;
                return Ok(Expr::Choice(Box::new([first, then, parser.expression()?])));
            }
            let Token::Symbol(symbol) = parser.peek(0) else { return Ok(first) };
            let Some(op) = symbol.strip_suffix('=').map(operator) else { return Ok(first) };
            parser.at += 1;
            let value = Box::new(parser.expression()?);
            // It throws, unless the name has since been given to another variable.
            let is_final = first.as_name().is_some_and(|name| parser.finals.contains(&name));
            let value = if is_final { Box::new(Expr::Unsupported(vec![*value])) } else { value };
            Ok(Expr::Assign { target: Box::new(first), op: op.map(|(op, _)| op), value, yields_old: false })
        })
    }

    pub(super) fn parenthesised(&mut self) -> Parsed<Expr> {
        self.expect("(")?;
        let inner = self.expression()?;
        self.expect(")")?;
        Ok(inner)
    }

    pub(super) fn initial_value(&mut self) -> Parsed<Expr> {
        if self.eat("{") {
            return self.nested(|parser| parser.list("}", Self::initial_value)).map(Expr::Unsupported);
        }
        self.expression()
    }

    /// The next operator, its precedence, and how many tokens spell it.
    fn next_operator(&self) -> Option<(Op, u8, usize)> {
        let is_arrow =
            |ahead: &usize| self.is_at_offset(*ahead, ">") || (*ahead > 0 && self.is_at_offset(*ahead, ">="));
        let arrows = (0..3).take_while(is_arrow).count();
        let Token::Symbol(symbol) = self.peek(0) else { return None };
        let (op, precedence) = operator(if arrows > 1 { "<<" } else { symbol })?;
        Some((op, precedence, arrows.max(1)))
    }

    fn binary(&mut self, min_precedence: u8) -> Parsed<Expr> {
        let mut left = self.unary()?;
        loop {
            if min_precedence <= COMPARISON && self.eat("instanceof") {
                self.descend()?;
                let class = self.class().ok_or_else(|| self.expected(message!("script-expected-class")))?;
                left = class.into_expr(|class| Expr::InstanceOf(Box::new(left), class));
                continue;
            }
            let level = match self.next_operator() {
                Some((_, level, _)) if level >= min_precedence => level,
                _ => return Ok(left),
            };
            let mut rest = Vec::new();
            while let Some((op, _, length)) = self.next_operator().filter(|(_, precedence, _)| *precedence == level) {
                self.at += length;
                rest.push((op, self.nested(|parser| parser.binary(level + 1))?));
            }
            left = Expr::Chain(Box::new(left), rest);
        }
    }

    fn unary(&mut self) -> Parsed<Expr> {
        if let Some(class) = self.attempt(Self::cast) {
            let operand = self.nested(Self::unary)?;
            return Ok(class.into_expr(|class| Expr::Cast(class, Box::new(operand))));
        }
        let Token::Symbol(symbol @ ("!" | "-" | "+" | "~" | "++" | "--")) = *self.peek(0) else {
            return self.postfix();
        };
        self.at += 1;
        let operand = self.nested(Self::unary)?;
        Ok(match (symbol, operand) {
            ("!", operand) => Expr::Not(Box::new(operand)),
            ("-", Expr::Constant(Value::Int(number))) => Expr::Constant(Value::Int(number.wrapping_neg())),
            ("-", Expr::Constant(Value::Long(number))) => Expr::Constant(Value::Long(number.wrapping_neg())),
            ("-", Expr::Constant(Value::Double(number))) => Expr::Constant(Value::Double(-number)),
            ("-", operand) => Expr::Negate(Box::new(operand)),
            ("+", operand) => operand,
            ("~", operand) => Expr::Unsupported(vec![operand]),
            (_, operand) => increment(operand, symbol, false),
        })
    }

    fn cast(&mut self) -> Option<Type> {
        self.eat("(").then_some(())?;
        let class = self.class()?;
        self.eat(")").then_some(())?;
        let operand_follows = match self.peek(0) {
            Token::Symbol("-" | "+") => PRIMITIVES.contains(&class.name.as_str()),
            Token::Symbol(symbol) => matches!(*symbol, "(" | "!" | "~"),
            Token::Word(word) => *word != "instanceof",
            Token::Constant(_) | Token::Hole(_) => true,
            Token::End => false,
        };
        operand_follows.then_some(class)
    }

    fn postfix(&mut self) -> Parsed<Expr> {
        let depth = self.depth;
        let mut expr = self.primary()?;
        while let Token::Symbol(symbol @ ("." | "[" | "{" | "++" | "--")) = *self.peek(0) {
            self.descend()?;
            self.at += 1;
            expr = match symbol {
                "." if self.eat("class") => Expr::Unsupported(Vec::new()),
                "." => match (self.name()?.to_owned(), self.eat("(")) {
                    (method, true) => {
                        Expr::Call { on: Some(Box::new(expr)), method, args: self.list(")", Self::expression)? }
                    }
                    (field, false) => Expr::Field(Box::new(expr), field),
                },
                "[" | "{" => {
                    let mut parts = self.list(if symbol == "[" { "]" } else { "}" }, Self::expression)?;
                    parts.push(expr);
                    Expr::Unsupported(parts)
                }
                _ => increment(expr, symbol, true),
            };
        }
        self.depth = depth;
        Ok(expr)
    }

    fn primary(&mut self) -> Parsed<Expr> {
        if self.is_at("(") {
            return self.parenthesised();
        }
        if self.eat("new") {
            return self.construction();
        }
        if let Some(name) = self.eat_name() {
            if self.eat("(") {
                return Ok(Expr::Call { on: None, method: name.to_owned(), args: self.list(")", Self::expression)? });
            }
            let is_class = name.starts_with(char::is_uppercase) && self.is_at(".");
            let is_missing = is_class && classes::is_missing(name, &self.imports);
            return Ok(Type { name: name.to_owned(), is_missing }.into_expr(Expr::Name));
        }
        let expr = match self.peek(0) {
            Token::Constant(value @ Value::Double(_)) if self.source[self.span()].ends_with(['f', 'F']) => {
                Expr::Cast("float".into(), Box::new(Expr::Constant(value.clone())))
            }
            Token::Constant(value) => Expr::Constant(value.clone()),
            Token::Hole(name) => Expr::Hole((*name).to_owned()),
            _ => return Err(self.expected(message!("script-expected-value"))),
        };
        self.at += 1;
        // A hole is replaced as text, so `${n}L` and `${a}${b}` are one value.
        let mut adjacent = Vec::new();
        while self.tokens[self.at - 1].1.end == self.tokens[self.at].1.start {
            match self.peek(0) {
                Token::Hole(name) => adjacent.push(Expr::Hole((*name).to_owned())),
                Token::Word(_) | Token::Constant(_) if matches!(expr, Expr::Hole(_)) => {
                    adjacent.push(Expr::Unsupported(Vec::new()))
                }
                _ => break,
            }
            self.at += 1;
        }
        Ok(if adjacent.is_empty() { expr } else { Expr::Unsupported([vec![expr], adjacent].concat()) })
    }

    fn construction(&mut self) -> Parsed<Expr> {
        let class = self.class().ok_or_else(|| self.expected(message!("script-expected-class")))?;
        if self.is_at("{") {
            return self.initial_value();
        }
        if self.is_at("[") {
            return Ok(Expr::Unsupported(Vec::new()));
        }
        self.expect("(")?;
        let args = self.list(")", Self::expression)?;
        if self.is_at("{") {
            self.block()?;
            return Ok(Expr::Unsupported(args));
        }
        Ok(class.into_expr(|class| Expr::New { class, args }))
    }
}

fn increment(target: Expr, symbol: &str, yields_old: bool) -> Expr {
    let op = if symbol == "++" { Op::Add } else { Op::Subtract };
    Expr::Assign { target: Box::new(target), op: Some(op), value: Box::new(Expr::Constant(Value::Int(1))), yields_old }
}
