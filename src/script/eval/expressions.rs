//! Evaluating expressions.

use super::*;

impl<'s> Evaluator<'s, '_> {
    pub(super) fn expr(&mut self, expr: &'s Expr) -> Evaluated<'s> {
        self.expr_or_void(expr)?.defined()
    }

    pub(super) fn arguments(&mut self, args: &'s [Expr]) -> Result<Vec<Operand<'s>>, Halt> {
        args.iter().map(|arg| self.expr(arg)).collect()
    }

    pub(super) fn condition(&mut self, test: &'s Expr) -> Result<Option<bool>, Halt> {
        let value = self.expr(test)?.value;
        self.truth_of(&value)
    }

    /// For the few places where an undefined name is no error.
    pub(super) fn expr_or_void(&mut self, expr: &'s Expr) -> Evaluated<'s> {
        self.count_work()?;
        Ok(match expr {
            Expr::Constant(value) => match value.as_str().and_then(template::symbolic_pieces) {
                Some(pieces) => Operand::new(self.apply(Operation::Template(&pieces))?, Form::Text),
                None => Operand::primitive(value.clone()),
            },
            Expr::Hole(name) => match template::symbolic(name) {
                Some(value) => Operand::primitive(self.apply(Operation::Pasted(&value))?),
                None => Operand::unknown(),
            },
            Expr::Name(name) => self.variable(name),
            Expr::MissingClass(class) => return Err(classes::missing(class)),
            Expr::Field(on, field) => self.field(expr, on, field)?,
            Expr::Call { on: None, method, args } => self.command(method, args)?,
            Expr::Call { on: Some(on), method, args } => match expr.as_path().filter(|it| it.starts_with("entry.")) {
                Some(path) => Operand::new(self.host.path(&path), Form::Object),
                None => self.call(on, method, args)?,
            },
            Expr::New { class, args } => {
                let args = self.arguments(args)?;
                self.call_static(class, "new", args)?
            }
            Expr::Not(inner) => {
                let inner = self.expr(inner)?;
                Operand::new(self.apply(Operation::Not(&inner.value))?, inner.form)
            }
            Expr::Negate(inner) => {
                let inner = self.expr(inner)?;
                self.binary(Op::Multiply, Operand::primitive(Value::Int(-1)), inner)?
            }
            Expr::Cast(class, inner) => {
                let inner = self.expr(inner)?;
                self.convert(inner, class, Conversion::Cast)?
            }
            Expr::InstanceOf(inner, class) => {
                let inner = self.expr_or_void(inner)?;
                Operand::primitive(match inner.form {
                    _ if inner.value == Value::Unknown || inner.is_float => Value::Unknown,
                    Form::Primitive | Form::Undefined(_) => Value::Bool(false),
                    Form::Text | Form::Object => self.apply(Operation::InstanceOf(&inner.value, class))?,
                })
            }
            Expr::Chain(first, rest) => self.chain(first, rest)?,
            Expr::Choice(parts) => match self.condition(&parts[0])? {
                Some(truth) => self.expr_or_void(&parts[if truth { 1 } else { 2 }])?,
                None => unknown_unless_effects(&parts[1..])?,
            },
            Expr::Assign { target, op, value, yields_old } => self.assign(target, *op, value, *yields_old)?,
            Expr::Unsupported(parts) => {
                for part in parts.iter().filter(|part| !matches!(part, Expr::Hole(_))) {
                    self.expr(part)?;
                }
                self.unknown_calls += 1;
                Operand::unknown()
            }
        })
    }

    fn chain(&mut self, first: &'s Expr, rest: &'s [(Op, Expr)]) -> Evaluated<'s> {
        let mut left = self.expr_or_void(first)?;
        for (at, (op, right)) in rest.iter().enumerate() {
            if matches!(op, Op::And | Op::Or) {
                left = left.defined()?;
                match self.truth_of(&left.value)? {
                    None => return unknown_unless_effects(rest[at..].iter().map(|(_, operand)| operand)),
                    Some(truth) if truth == (*op == Op::Or) => return Ok(Operand::primitive(Value::Bool(truth))),
                    Some(truth) => left.value = Value::Bool(truth),
                }
            }
            let right = self.expr_or_void(right)?;
            left = self.binary(*op, left, right)?;
        }
        Ok(left)
    }

    fn binary(&mut self, op: Op, left: Operand<'s>, right: Operand<'s>) -> Evaluated<'s> {
        let forms = [left.form, right.form];
        if forms.iter().any(|form| matches!(form, Form::Undefined(_))) {
            return self.binary_with_void(op, left, right);
        }
        // Arithmetic on a boxed number gives a boxed number.
        let form = match (forms.contains(&Form::Text), forms.contains(&Form::Object)) {
            (true, _) if op == Op::Add => Form::Text,
            (false, true) => Form::Object,
            _ => Form::Primitive,
        };
        if left.is_float || right.is_float {
            return self.binary_with_float(op, [left, right], form);
        }
        let mut value = self.apply(Operation::Binary(op, &left.value, &right.value))?;
        if op == Op::Equal && forms == [Form::Object; 2] {
            value = self.identity(&value, &left.value)?;
        }
        Ok(Operand::new(value, form))
    }

    /// `==` on two boxed values asks whether they are one object, which equal ones may or may not be.
    fn identity(&mut self, is_equal: &Value, left: &Value) -> Result<Value, Halt> {
        if self.truth_of(is_equal)? == Some(false) {
            return Ok(Value::Bool(false));
        }
        let is_null = self.apply(Operation::Binary(Op::Equal, left, &Value::Null))?;
        let are_null = *is_equal != Value::Unknown && self.truth_of(&is_null)? == Some(true);
        Ok(if are_null { Value::Bool(true) } else { Value::Unknown })
    }

    /// An undefined name equals only another, and is joined to a text as "void".
    fn binary_with_void(&mut self, op: Op, left: Operand<'s>, right: Operand<'s>) -> Evaluated<'s> {
        let is_void = |operand: &Operand<'_>| matches!(operand.form, Form::Undefined(_));
        let may_be_text = |it: &Operand<'_>| it.form != Form::Primitive && it.value != Value::Null && !it.is_scalar();
        match op {
            Op::Equal | Op::NotEqual => {
                Ok(Operand::primitive(Value::Bool((is_void(&left) && is_void(&right)) == (op == Op::Equal))))
            }
            Op::Add if may_be_text(&left) || may_be_text(&right) => {
                if left.form != Form::Text && right.form != Form::Text {
                    return Ok(Operand::unknown());
                }
                let [left, right] = [left, right].map(|it| if is_void(&it) { Value::text("void") } else { it.value });
                Ok(Operand::new(self.apply(Operation::Binary(op, &left, &right))?, Form::Text))
            }
            _ => left.defined().and(right.defined()),
        }
    }

    fn binary_with_float(&mut self, op: Op, sides: [Operand<'s>; 2], form: Form<'s>) -> Evaluated<'s> {
        let is_float = sides.iter().all(|side| side.is_float || side.value.as_integer().is_some());
        let joins_text = form == Form::Text || sides.iter().any(|side| side.value.as_str().is_some());
        let rounded = |value: Value| match value.as_number().filter(|_| is_float) {
            Some(number) => Value::Double((number as f32).into()),
            None => value,
        };
        let is_identity = op == Op::Equal && sides.iter().all(|side| side.form == Form::Object);
        let [left, right] = sides.map(|side| if joins_text { side.printable() } else { rounded(side.value) });
        let value = self.apply(Operation::Binary(op, &left, &right))?;
        let value = if is_identity { self.identity(&value, &left)? } else { rounded(value) };
        Ok(Operand { is_float: is_float && !op.compares(), ..Operand::new(value, form) })
    }

    fn assign(&mut self, target: &'s Expr, op: Option<Op>, value: &'s Expr, yields_old: bool) -> Evaluated<'s> {
        let name = match target {
            Expr::Name(name) => name,
            // This makes a variable, or in BeanShell 2.0b4 an object.
            Expr::Field(..) if self.is_made_by_assigning(target) => return Err(Halt::Undecidable),
            Expr::Field(..) | Expr::Unsupported(_) | Expr::Hole(_) => {
                self.expr(target)?;
                self.expr(value)?;
                self.skip_call();
                return Ok(Operand::unknown());
            }
            _ => return Err(Halt::misuse(message!("eval-not-variable"))),
        };
        let Some(op) = op else {
            let new = self.expr(value)?;
            return self.store(name, new);
        };
        let (old, change) = (self.variable(name).defined()?, self.expr(value)?);
        // `+=` joins only to a text, and `++` is only for whole numbers.
        let is_refused = match &old.value {
            Value::Unknown | Value::Symbolic(_) => false,
            Value::Double(_) | Value::Text(_) | Value::Literal(_) if yields_old => true,
            Value::Char(_) => return Err(Halt::Undecidable),
            old => old.as_str().is_none() && change.form == Form::Text,
        };
        if is_refused {
            return Err(Halt::misuse(message!("eval-cannot-change", name = name, value = old.value.shown())));
        }
        let new = self.binary(op, old.clone(), change)?;
        let new = self.store(name, new)?;
        Ok(if yields_old { old } else { new })
    }

    fn is_made_by_assigning(&mut self, field: &'s Expr) -> bool {
        field.root().is_some_and(|root| {
            matches!(root, "this" | "super" | "global")
                || (!root.starts_with(char::is_uppercase) && matches!(self.variable(root).form, Form::Undefined(_)))
        })
    }
}

/// The value of operands that may or may not be evaluated.
fn unknown_unless_effects<'s>(operands: impl IntoIterator<Item = &'s Expr>) -> Evaluated<'s> {
    if operands.into_iter().any(Expr::has_effects) { Err(Halt::Undecidable) } else { Ok(Operand::unknown()) }
}
