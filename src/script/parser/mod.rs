//! A recursive-descent parser for BeanShell: Java, with optional types and an optional last `;`.

mod expressions;
mod statements;

use std::ops::Range;

use super::Script;
use super::lexer::{self, SyntaxError, Token};
use crate::message::tr;

/// Bounds recursion in the parser and in everything that walks its result.
const DEEPEST: usize = 150;

const KEYWORDS: &[&str] = &[
    "break",
    "case",
    "catch",
    "class",
    "continue",
    "default",
    "do",
    "else",
    "finally",
    "for",
    "if",
    "import",
    "instanceof",
    "interface",
    "new",
    "package",
    "return",
    "switch",
    "throw",
    "throws",
    "try",
    "while",
];

type Parsed<T> = Result<T, SyntaxError>;

impl Script {
    pub fn parse(source: &str) -> Parsed<Script> {
        let mut parser = Parser { source, tokens: lexer::tokens(source)?, at: 0, depth: 0 };
        let mut statements = Vec::new();
        while *parser.peek(0) != Token::End {
            statements.extend(parser.statement()?);
        }
        Ok(Script { statements })
    }
}

struct Parser<'a> {
    source: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &Token<'a> {
        self.tokens.get(self.at + ahead).map_or(&Token::End, |(token, _)| token)
    }

    fn sees_at(&self, ahead: usize, text: &str) -> bool {
        matches!(self.peek(ahead), Token::Symbol(seen) | Token::Word(seen) if *seen == text)
    }

    fn sees(&self, text: &str) -> bool {
        self.sees_at(0, text)
    }

    fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        self.at += usize::from(seen);
        seen
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(text)) }
    }

    fn expected(&self, what: &str) -> SyntaxError {
        let span = self.tokens[self.at].1.clone();
        let cause = match self.peek(0) {
            Token::End => tr!("script-ends-early", what = what),
            _ => tr!("script-unexpected", what = what, found = format!("{:.40}", &self.source[span.clone()])),
        };
        SyntaxError { span, cause }
    }

    fn eat_name(&mut self) -> Option<&'a str> {
        let Token::Word(word) = *self.peek(0) else { return None };
        let is_name = !KEYWORDS.contains(&word);
        self.at += usize::from(is_name);
        is_name.then_some(word)
    }

    fn name(&mut self) -> Parsed<&'a str> {
        self.eat_name().ok_or_else(|| self.expected(tr!("script-a-name")))
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= DEEPEST {
            return Ok(());
        }
        Err(SyntaxError { span: self.tokens[self.at].1.clone(), cause: tr!("script-too-deep", most = DEEPEST) })
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.descend()?;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    /// Tries `look`, and goes back if it finds nothing.
    fn attempt<T>(&mut self, look: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = look(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    /// A type such as `java.util.Map<String, int[]>`, giving its last name.
    fn class(&mut self) -> Option<String> {
        let mut name = self.eat_name()?;
        while self.eat(".") {
            name = self.eat_name()?;
        }
        self.attempt(Self::type_arguments);
        let mut class = name.to_owned();
        while self.sees("[") && self.sees_at(1, "]") {
            self.at += 2;
            class += "[]";
        }
        Some(class)
    }

    fn type_arguments(&mut self) -> Option<()> {
        self.eat("<").then_some(())?;
        let mut open = 1;
        while open > 0 {
            match self.peek(0) {
                Token::Symbol("<") if open < DEEPEST => open += 1,
                Token::Symbol(">") => open -= 1,
                Token::Word(_) | Token::Symbol("," | "." | "?" | "[" | "]") => {}
                _ => return None,
            }
            self.at += 1;
        }
        Some(())
    }

    /// Items between commas, up to and including `close`.
    fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !(self.sees(close) && (items.is_empty() || close == "}")) {
            items.push(item(self)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close)?;
        Ok(items)
    }
}
