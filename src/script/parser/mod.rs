//! A recursive-descent parser for BeanShell: Java, with optional types and an optional last `;`.

mod expressions;
mod statements;

use std::ops::Range;

use super::ast::{Catch, Expr, Op, Script, Statement, SwitchCase};
use super::classes::{self, PRIMITIVES};
use super::lexer::{self, Scan, SyntaxError, Token};
use crate::base::message::{Message, message};

/// Bounds recursion in the parser and in everything that walks its result.
const MAX_DEPTH: usize = 150;

fn is_keyword(word: &str) -> bool {
    matches!(word, "if" | "else" | "switch" | "case" | "default" | "do" | "for" | "while" | "break" | "continue")
        || matches!(word, "return" | "try" | "catch" | "finally" | "throw" | "throws")
        || matches!(word, "package" | "import" | "class" | "interface" | "new" | "instanceof")
}

type Parsed<T> = Result<T, SyntaxError>;

impl Script {
    pub fn parse(source: &str) -> Parsed<Script> {
        let Scan { tokens, line_comments } = lexer::scan(source)?;
        let last_comment = line_comments.last().filter(|comment| comment.end == source.len()).cloned();
        let mut parser = Parser { source, tokens, last_comment, ..Parser::default() };
        let mut statements = Vec::new();
        while *parser.peek(0) != Token::End {
            let statement = parser.statement();
            if let Some(span) = parser.generics.take() {
                let cause = message!("script-generics", text = format!("{:.40}", &source[span.clone()]));
                return Err(SyntaxError { span, cause });
            }
            statements.extend(statement?);
        }
        Ok(Script { statements })
    }
}

#[derive(Default)]
struct Parser<'a> {
    source: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    at: usize,
    depth: usize,
    /// A `//` comment that runs to the very end.
    last_comment: Option<Range<usize>>,
    /// The first type arguments, which are read only to say that BeanShell has none.
    generics: Option<Range<usize>>,
    imports: Vec<Vec<&'a str>>,
    finals: Vec<&'a str>,
}

struct Type {
    /// Its last name, as in `Map` or `int[]`.
    name: String,
    is_missing: bool,
}

impl Type {
    /// The expression that `build` makes of it or, if the class is missing, one that fails as BeanShell does.
    fn into_expr(self, build: impl FnOnce(String) -> Expr) -> Expr {
        if self.is_missing { Expr::MissingClass(self.name) } else { build(self.name) }
    }
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &Token<'a> {
        self.tokens.get(self.at + ahead).map_or(&Token::End, |(token, _)| token)
    }

    /// The bytes of the next token.
    fn span(&self) -> Range<usize> {
        self.tokens[self.at].1.clone()
    }

    fn is_at_offset(&self, ahead: usize, text: &str) -> bool {
        matches!(self.peek(ahead), Token::Symbol(seen) | Token::Word(seen) if *seen == text)
    }

    fn is_at(&self, text: &str) -> bool {
        self.is_at_offset(0, text)
    }

    fn eat(&mut self, text: &str) -> bool {
        let seen = self.is_at(text);
        self.at += usize::from(seen);
        seen
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(text)) }
    }

    fn expected(&self, what: impl Into<Message>) -> SyntaxError {
        let (what, span) = (what.into(), self.span());
        let cause = match self.peek(0) {
            Token::End => message!("script-ends-early", what = what),
            _ => message!("script-unexpected", what = what, found = format!("{:.40}", &self.source[span.clone()])),
        };
        SyntaxError { span, cause }
    }

    fn eat_name(&mut self) -> Option<&'a str> {
        let Token::Word(word) = *self.peek(0) else { return None };
        let is_name = !is_keyword(word);
        self.at += usize::from(is_name);
        is_name.then_some(word)
    }

    fn name(&mut self) -> Parsed<&'a str> {
        self.eat_name().ok_or_else(|| self.expected(message!("script-expected-name")))
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= MAX_DEPTH {
            return Ok(());
        }
        Err(SyntaxError { span: self.span(), cause: message!("script-too-deep", most = MAX_DEPTH) })
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.descend()?;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    /// Backtracks if `parse` gives `None`.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = (self.at, self.generics.clone());
        let found = parse(self);
        if found.is_none() {
            (self.at, self.generics) = start;
        }
        found
    }

    /// A type such as `java.util.Map` or `int[]`.
    fn class(&mut self) -> Option<Type> {
        let mut name = self.eat_name()?;
        let is_missing = !self.is_at(".") && classes::is_missing(name, &self.imports);
        while self.eat(".") {
            name = self.eat_name()?;
        }
        self.attempt(Self::type_arguments);
        let mut name = name.to_owned();
        while self.is_at("[") && self.is_at_offset(1, "]") {
            self.at += 2;
            name += "[]";
        }
        Some(Type { name, is_missing })
    }

    fn type_arguments(&mut self) -> Option<()> {
        let start = self.tokens[self.at].1.start;
        self.eat("<").then_some(())?;
        let mut open = 1;
        while open > 0 {
            match self.peek(0) {
                Token::Symbol("<") if open < MAX_DEPTH => open += 1,
                Token::Symbol(">") => open -= 1,
                Token::Symbol("?") if matches!(self.tokens[self.at - 1].0, Token::Symbol("<" | ",")) => {}
                Token::Word(_) | Token::Symbol("," | "." | "[" | "]") => {}
                _ => return None,
            }
            self.at += 1;
        }
        self.generics.get_or_insert(start..self.tokens[self.at - 1].1.end);
        Some(())
    }

    /// Items between commas, up to and including `close`.
    fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !(self.is_at(close) && (items.is_empty() || close == "}")) {
            items.push(item(self)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close)?;
        Ok(items)
    }
}
