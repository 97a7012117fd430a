//! Running statements.

use super::*;
use crate::script::ast::{Catch, SwitchCase};

type Executed = Result<Flow, Halt>;

pub(super) enum Flow {
    Next(Value),
    Return(Value),
    Break,
    Continue,
}

impl Flow {
    const VOID: Flow = Flow::Next(Value::Null);

    /// An `if`, a loop or a `try` has no value of its own: only a `return` gets one out of it.
    fn without_value(self) -> Flow {
        if matches!(self, Flow::Next(_)) { Flow::VOID } else { self }
    }
}

impl<'s> Evaluator<'s, '_> {
    pub(super) fn sequence(&mut self, statements: &'s [Statement]) -> Executed {
        let mut flow = Flow::VOID;
        for statement in statements {
            flow = self.statement(statement)?;
            if !matches!(flow, Flow::Next(_)) {
                break;
            }
        }
        Ok(flow)
    }

    fn block(&mut self, statements: &'s [Statement]) -> Executed {
        self.in_block(|evaluator| evaluator.sequence(statements))
    }

    fn statement(&mut self, statement: &'s Statement) -> Executed {
        self.count_work()?;
        Ok(match statement {
            Statement::Expr(expr) => Flow::Next(self.expr_or_void(expr)?.printable()),
            Statement::Declare { class, variables } => {
                for (name, value) in variables {
                    let value = value.as_ref().map(|value| self.expr(value)).transpose()?;
                    self.declare(name, class, value)?;
                }
                Flow::VOID
            }
            Statement::Block(statements) => self.block(statements)?,
            Statement::If { test, then, otherwise } => match (self.condition(test)?, otherwise) {
                (Some(true), _) => self.statement(then)?.without_value(),
                (Some(false), Some(otherwise)) => self.statement(otherwise)?.without_value(),
                (Some(false), None) => Flow::VOID,
                (None, _) if then.only_logs() && otherwise.as_deref().is_none_or(Statement::only_logs) => Flow::VOID,
                (None, _) => return Err(Halt::Undecidable),
            },
            Statement::Loop { test, tests_first, update, body } => self.repeat(test, *tests_first, update, body)?,
            Statement::Switch { value, cases } => self.switch(value, cases)?,
            Statement::Try { body, catches, finally } => {
                let unknown_calls = self.unknown_calls;
                let flow = self.block(body);
                // Code that could not be run may have thrown, which matters if that skips or starts anything.
                let parts = || body.iter().chain(catches.iter().flat_map(|catch| &catch.body));
                if self.unknown_calls > unknown_calls && !catches.is_empty() && parts().any(Statement::has_effects) {
                    return Err(Halt::Undecidable);
                }
                self.after_try(flow, catches, finally)?
            }
            Statement::Return(None) => Flow::Return(Value::Null),
            Statement::Return(Some(value)) => Flow::Return(self.expr_or_void(value)?.printable()),
            Statement::Throw(thrown) => return Err(self.exception(thrown)?),
            Statement::Break => Flow::Break,
            Statement::Continue => Flow::Continue,
            Statement::Unsupported(_) => return Err(Halt::Undecidable),
        })
    }

    /// `tests` is whether the first round begins with the test.
    fn repeat(&mut self, test: &'s Option<Expr>, mut tests: bool, update: &'s [Expr], body: &'s Statement) -> Executed {
        loop {
            if let Some(test) = test.as_ref().filter(|_| tests)
                && !self.condition(test)?.ok_or(Halt::Undecidable)?
            {
                return Ok(Flow::VOID);
            }
            match self.statement(body)? {
                Flow::Break => return Ok(Flow::VOID),
                flow @ Flow::Return(_) => return Ok(flow),
                // BeanShell 2.0b4 then skips the test of a `do`, which Java does not.
                Flow::Continue if !tests => return Err(Halt::Undecidable),
                Flow::Next(_) | Flow::Continue => {}
            }
            for expr in update {
                self.expr(expr)?;
            }
            tests = true;
        }
    }

    /// BeanShell 1.2b7 switches only on a primitive, and 2.0b4 takes a `default` as soon as it comes to it.
    fn switch(&mut self, value: &'s Expr, cases: &'s [SwitchCase]) -> Executed {
        let Operand { value, form, .. } = self.expr(value)?;
        let Some((_, leading)) = cases.split_last() else { return Err(Halt::misuse(message!("eval-empty-switch"))) };
        if form != Form::Primitive
            || !matches!(value, Value::Int(_) | Value::Char(_) | Value::Symbolic(_))
            || leading.iter().any(|case| case.label.is_none())
        {
            return Err(Halt::Undecidable);
        }
        let mut has_matched = false;
        for case in cases {
            if let Some(label) = case.label.as_ref().filter(|_| !has_matched) {
                let label = self.expr(label)?.value;
                let is_equal = self.apply(Operation::Binary(Op::Equal, &value, &label))?;
                if !self.truth_of(&is_equal)?.ok_or(Halt::Undecidable)? {
                    continue;
                }
            }
            has_matched = true;
            match self.sequence(&case.body)? {
                Flow::Next(_) => {}
                Flow::Break => break,
                flow @ Flow::Return(_) => return Ok(flow),
                Flow::Continue => return Err(Halt::Undecidable),
            }
        }
        Ok(Flow::VOID)
    }

    /// Unlike Java, BeanShell skips `finally` if a `catch` throws, and forgets a `return` if it runs it.
    fn after_try(&mut self, mut flow: Executed, catches: &'s [Catch], finally: &'s [Statement]) -> Executed {
        match &flow {
            Ok(_) => {}
            Err(Halt::Thrown { class, .. }) if class != exceptions::UNCATCHABLE => {
                if let Some(catch) = handler(class, catches)? {
                    flow = Ok(self.in_block(|evaluator| {
                        evaluator.declare_caught(&catch.name);
                        evaluator.block(&catch.body)
                    })?);
                }
            }
            Err(_) => return flow,
        }
        if !finally.is_empty() {
            let last = self.sequence(finally)?;
            flow = flow.and(Ok(last));
        }
        flow.map(Flow::without_value)
    }

    fn exception(&mut self, thrown: &'s Expr) -> Result<Halt, Halt> {
        if let Expr::New { class, args } = thrown {
            let message = self.arguments(args)?.pop().map(Operand::printable);
            let message = message.filter(|message| !matches!(message, Value::Unknown | Value::Symbolic(_)));
            return Ok(Halt::thrown(class, message.map_or_else(|| class.clone(), |message| message.to_string())));
        }
        let thrown = self.expr(thrown)?;
        Ok(if thrown.value == library::INVALID_INPUT {
            Halt::thrown("InvalidInputException", message!("eval-invalid-input"))
        } else if thrown.form != Form::Object && thrown.value != Value::Unknown {
            Halt::misuse(message!("eval-not-exception"))
        } else {
            Halt::Undecidable
        })
    }
}

fn handler<'s>(thrown: &str, catches: &'s [Catch]) -> Result<Option<&'s Catch>, Halt> {
    for catch in catches {
        if exceptions::is_caught(thrown, catch.class.as_deref()).ok_or(Halt::Undecidable)? {
            return Ok(Some(catch));
        }
    }
    Ok(None)
}
