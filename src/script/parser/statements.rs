use super::{Parsed, Parser};
use crate::message::tr;
use crate::script::ast::{Catch, Statement};
use crate::script::lexer::Token;

const MODIFIERS: &[&str] =
    &["final", "public", "private", "protected", "static", "abstract", "transient", "volatile", "native"];

impl Parser<'_> {
    /// Nothing for a statement that does nothing when reached, such as an import.
    pub(super) fn statement(&mut self) -> Parsed<Option<Statement>> {
        self.nested(|parser| {
            while MODIFIERS.iter().any(|modifier| parser.eat(modifier)) {}
            if parser.eat(";") {
                return Ok(None);
            }
            if parser.eat("import") || parser.eat("package") {
                while parser.eat_name().is_some() || parser.eat(".") || parser.eat("*") {}
                return parser.semicolon().map(|()| None);
            }
            match parser.compound()? {
                Some(statement) => Ok(Some(statement)),
                None => {
                    let statement = parser.simple()?;
                    parser.semicolon().map(|()| Some(statement))
                }
            }
        })
    }

    fn semicolon(&mut self) -> Parsed<()> {
        if *self.peek(0) == Token::End { Ok(()) } else { self.expect(";") }
    }

    fn body(&mut self) -> Parsed<Box<Statement>> {
        Ok(Box::new(self.statement()?.unwrap_or(Statement::Block(Vec::new()))))
    }

    pub(super) fn block(&mut self) -> Parsed<Vec<Statement>> {
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if *self.peek(0) == Token::End {
                return Err(self.expected("}"));
            }
            statements.extend(self.statement()?);
        }
        Ok(statements)
    }

    /// A statement that ends in a block or in another statement.
    fn compound(&mut self) -> Parsed<Option<Statement>> {
        Ok(Some(if self.sees("{") {
            Statement::Block(self.block()?)
        } else if self.eat("if") {
            let (test, then) = (self.parenthesised()?, self.body()?);
            Statement::If { test, then, otherwise: self.eat("else").then(|| self.body()).transpose()? }
        } else if self.eat("while") {
            Statement::Loop {
                test: Some(self.parenthesised()?),
                tests_first: true,
                update: Vec::new(),
                body: self.body()?,
            }
        } else if self.eat("for") {
            self.for_loop()?
        } else if self.eat("try") {
            self.try_block()?
        } else if self.eat("switch") || self.eat("synchronized") {
            self.parenthesised()?;
            Statement::Unsupported(self.block()?)
        } else if self.eat("case") {
            self.expression()?;
            self.expect(":")?;
            Statement::Block(Vec::new())
        } else if matches!(self.peek(0), Token::Word(_)) && self.sees_at(1, ":") {
            self.at += 2;
            Statement::Block(Vec::new())
        } else if self.attempt(Self::definition_head).is_some() {
            Statement::Unsupported(if self.eat(";") { Vec::new() } else { self.block()? })
        } else {
            return Ok(None);
        }))
    }

    /// A method or class, up to its body.
    fn definition_head(&mut self) -> Option<()> {
        let is_class = ["class", "interface", "enum"].iter().any(|word| self.eat(word));
        let mut is_typed = false;
        if !is_class {
            self.class()?;
            is_typed = self.eat_name().is_some();
            self.eat("(").then_some(())?;
            while self.attempt(Self::class).is_some() || self.eat(",") || self.eat("...") {}
            self.eat(")").then_some(())?;
        }
        if is_class || self.eat("throws") {
            while self.attempt(Self::class).is_some() || self.eat(",") {}
        }
        (self.sees("{") || (is_typed && self.sees(";"))).then_some(())
    }

    /// A statement that ends in `;`.
    fn simple(&mut self) -> Parsed<Statement> {
        if self.eat("return") {
            let has_value = !self.sees(";") && *self.peek(0) != Token::End;
            return Ok(Statement::Return(has_value.then(|| self.expression()).transpose()?));
        }
        if self.eat("throw") {
            return Ok(Statement::Throw(self.expression()?));
        }
        if self.eat("do") {
            let body = self.body()?;
            self.expect("while")?;
            return Ok(Statement::Loop {
                test: Some(self.parenthesised()?),
                tests_first: false,
                update: Vec::new(),
                body,
            });
        }
        for (word, statement) in [("break", Statement::Break), ("continue", Statement::Continue)] {
            if self.eat(word) {
                return Ok(self.eat_name().map_or(statement, |_| Statement::Unsupported(Vec::new())));
            }
        }
        let declared = self.attempt(|parser| {
            parser.class().filter(|_| matches!(parser.peek(0), Token::Word(word) if *word != "instanceof"))
        });
        let Some(class) = declared else { return Ok(Statement::Expr(self.expression()?)) };
        let mut variables = Vec::new();
        loop {
            let name = self.name()?.to_owned();
            while self.eat("[") {
                self.expect("]")?;
            }
            variables.push((name, self.eat("=").then(|| self.initial_value()).transpose()?));
            if !self.eat(",") {
                return Ok(Statement::Declare { class, variables });
            }
        }
    }

    fn for_loop(&mut self) -> Parsed<Statement> {
        self.expect("(")?;
        self.eat("final");
        let iterates = self.attempt(|parser| {
            parser.class()?;
            parser.eat_name();
            parser.eat(":").then_some(())
        });
        if iterates.is_some() {
            let items = Statement::Expr(self.expression()?);
            self.expect(")")?;
            return Ok(Statement::Unsupported(vec![items, *self.body()?]));
        }
        let mut statements = self.list(";", Self::simple)?;
        let test = (!self.sees(";")).then(|| self.expression()).transpose()?;
        self.expect(";")?;
        let update = self.list(")", Self::expression)?;
        statements.push(Statement::Loop { test, tests_first: true, update, body: self.body()? });
        Ok(Statement::Block(statements))
    }

    fn try_block(&mut self) -> Parsed<Statement> {
        let body = self.block()?;
        let mut catches = Vec::new();
        while self.eat("catch") {
            self.expect("(")?;
            self.eat("final");
            let first = self.class().ok_or_else(|| self.expected(tr!("script-a-name")))?;
            let class = self.eat_name().map(|_| first);
            self.expect(")")?;
            catches.push(Catch { class, body: self.block()? });
        }
        if catches.is_empty() && !self.sees("finally") {
            return Err(self.expected(tr!("script-catch-or-finally")));
        }
        let finally = if self.eat("finally") { self.block()? } else { Vec::new() };
        Ok(Statement::Try { body, catches, finally })
    }
}
