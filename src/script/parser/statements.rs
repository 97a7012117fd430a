//! Parsing statements.

use super::*;

const MODIFIERS: &[&str] = &["public", "private", "protected", "static", "abstract", "transient", "volatile", "native"];

impl Parser<'_> {
    /// `None` for a statement that does nothing when reached, such as an import.
    pub(super) fn statement(&mut self) -> Parsed<Option<Statement>> {
        self.nested(|parser| {
            let mut needs_version_2 = false;
            loop {
                if MODIFIERS.iter().any(|modifier| parser.eat(modifier)) {
                    needs_version_2 = true;
                } else if !parser.eat("final") {
                    break;
                } else if let Token::Word(name) = *parser.peek(1) {
                    parser.finals.push(name);
                }
            }
            let statement = parser.unmodified()?;
            Ok(if needs_version_2 { Some(Statement::Unsupported(Vec::from_iter(statement))) } else { statement })
        })
    }

    fn unmodified(&mut self) -> Parsed<Option<Statement>> {
        if self.eat(";") {
            return Ok(None);
        }
        if self.eat("import") || self.eat("package") {
            let mut path = Vec::new();
            while path.is_empty() || self.eat(".") {
                path.push(if self.eat("*") { "*" } else { self.name()? });
            }
            self.imports.push(path);
            self.semicolon()?;
            // At the end it takes the place of the script's value.
            return Ok((*self.peek(0) == Token::End).then(|| Statement::Block(Vec::new())));
        }
        if let Some(statement) = self.compound()? {
            return Ok(Some(statement));
        }
        let statement = self.simple()?;
        self.semicolon().map(|()| Some(statement))
    }

    /// BeanShell adds a `;` to the script, which a last comment swallows.
    fn semicolon(&mut self) -> Parsed<()> {
        match (self.peek(0), self.last_comment.clone()) {
            (Token::End, Some(span)) => Err(SyntaxError { span, cause: message!("script-last-comment") }),
            (Token::End, None) => Ok(()),
            _ => self.expect(";"),
        }
    }

    fn body(&mut self) -> Parsed<Box<Statement>> {
        let span = self.span();
        match self.statement()? {
            Some(Statement::Declare { .. }) => Err(SyntaxError { span, cause: message!("script-lone-declaration") }),
            statement => Ok(Box::new(statement.unwrap_or(Statement::Block(Vec::new())))),
        }
    }

    fn switch(&mut self) -> Parsed<Statement> {
        let value = self.parenthesised()?;
        self.expect("{")?;
        let mut cases: Vec<SwitchCase> = Vec::new();
        while !self.eat("}") {
            if self.is_at("case") || self.is_at("default") {
                let label = if self.eat("case") { Some(self.expression()?) } else { None };
                self.eat("default");
                self.expect(":")?;
                cases.push(SwitchCase { label, body: Vec::new() });
            } else if let Some(case) = cases.last_mut().filter(|_| *self.peek(0) != Token::End) {
                case.body.extend(self.statement()?);
            } else {
                return Err(self.expected(if cases.is_empty() { "case" } else { "}" }));
            }
        }
        Ok(Statement::Switch { value, cases })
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
        Ok(Some(if self.is_at("{") {
            Statement::Block(self.block()?)
        } else if self.eat("if") {
            let (test, is_empty, then) = (self.parenthesised()?, self.is_at(";"), self.body()?);
            let statement = Statement::If { test, then, otherwise: self.eat("else").then(|| self.body()).transpose()? };
            // BeanShell has no node for `;`, and so takes the wrong branch or fails.
            if is_empty { Statement::Unsupported(vec![statement]) } else { statement }
        } else if self.eat("while") {
            let test = Some(self.parenthesised()?);
            Statement::Loop { test, tests_first: true, update: Vec::new(), body: self.body()? }
        } else if self.eat("for") {
            self.for_loop()?
        } else if self.eat("try") {
            self.try_block()?
        } else if self.eat("switch") {
            self.switch()?
        } else if self.eat("synchronized") {
            self.parenthesised()?;
            Statement::Unsupported(self.block()?)
        } else if self.is_at_offset(1, ":") && self.eat_name().is_some() {
            self.at += 1;
            Statement::Block(Vec::new())
        } else if self.attempt(Self::definition_head).is_some() {
            Statement::Unsupported(if self.eat(";") { Vec::new() } else { self.block()? })
        } else {
            return Ok(None);
        }))
    }

    /// A method or class, up to its body.
    fn definition_head(&mut self) -> Option<()> {
        let is_class = ["class", "interface"].iter().any(|word| self.eat(word));
        let mut is_typed = false;
        if !is_class {
            self.class()?;
            is_typed = self.eat_name().is_some();
            self.eat("(").then_some(())?;
            while self.attempt(Self::class).is_some() || self.eat(",") {}
            self.eat(")").then_some(())?;
        }
        if is_class || self.eat("throws") {
            while self.attempt(Self::class).is_some() || self.eat(",") {}
        }
        (self.is_at("{") || (is_typed && self.is_at(";"))).then_some(())
    }

    /// A statement that ends in `;`.
    fn simple(&mut self) -> Parsed<Statement> {
        if self.eat("return") {
            let has_value = !self.is_at(";") && *self.peek(0) != Token::End;
            return Ok(Statement::Return(has_value.then(|| self.expression()).transpose()?));
        }
        if self.eat("throw") {
            return Ok(Statement::Throw(self.expression()?));
        }
        if self.eat("do") {
            let body = self.body()?;
            self.expect("while")?;
            let test = Some(self.parenthesised()?);
            return Ok(Statement::Loop { test, tests_first: false, update: Vec::new(), body });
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
            if PRIMITIVES.iter().any(|primitive| self.is_at(primitive)) {
                return Err(self.expected(message!("script-expected-name")));
            }
            let name = self.name()?.to_owned();
            if self.is_at("[") {
                let cause = message!("script-array-brackets", class = class.name, name = name);
                return Err(SyntaxError { span: self.span(), cause });
            }
            variables.push((name, self.eat("=").then(|| self.initial_value()).transpose()?));
            if !self.eat(",") {
                break;
            }
        }
        let declaration = Statement::Declare { class: class.name.clone(), variables };
        Ok(match class.name.as_str() {
            // Only BeanShell 2.0b4 has it.
            "var" => Statement::Unsupported(vec![declaration]),
            _ if class.is_missing => Statement::Expr(Expr::MissingClass(class.name)),
            _ => declaration,
        })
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
        let test = (!self.is_at(";")).then(|| self.expression()).transpose()?;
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
            let first = self.class().ok_or_else(|| self.expected(message!("script-expected-name")))?.name;
            let (class, name) = match self.eat_name() {
                Some(name) => (Some(first), name.to_owned()),
                None => (None, first),
            };
            self.expect(")")?;
            catches.push(Catch { class, name, body: self.block()? });
        }
        if catches.is_empty() && !self.is_at("finally") {
            return Err(self.expected(message!("script-catch-or-finally")));
        }
        // Wrapped in a block, since even an empty `finally` changes how the `try` ends.
        let finally = if self.eat("finally") { vec![Statement::Block(self.block()?)] } else { Vec::new() };
        Ok(Statement::Try { body, catches, finally })
    }
}
