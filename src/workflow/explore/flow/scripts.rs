//! Following values through a script.

use super::terms::{Term, booleans, complex, plain};
use super::{CALLER, Flow, Name, OWNER, STATUS};
use crate::script::{Expr, Op, Script, Statement, Value, template};
use crate::workflow::comparison::{Store, variable_read};
use crate::workflow::engine::variable_write;

impl Flow {
    /// Returns the script's possible values.
    pub(super) fn script(&mut self, script: &Script) -> Vec<Term> {
        let mut value = Vec::new();
        script.each_statement(|statement| match statement {
            Statement::Declare { class, variables } => {
                for (name, initial) in variables {
                    let var = self.var(Name::Local(self.uses.len(), name.clone()));
                    let initial = initial.as_ref().map(|initial| self.expr(initial)).unwrap_or_default();
                    self.typed(&initial, class);
                    self.assign(var, &initial);
                }
            }
            Statement::Switch { value, cases } => {
                let value = self.expr(value);
                for label in cases.iter().filter_map(|case| case.label.as_ref()) {
                    let label = self.expr(label);
                    self.compare(&value, &label);
                }
            }
            Statement::Return(Some(expr)) => value.extend(self.expr(expr)),
            Statement::Expr(expr) if script.statements.last().is_some_and(|last| std::ptr::eq(last, statement)) => {
                value.extend(self.expr(expr))
            }
            Statement::If { test, .. } | Statement::Loop { test: Some(test), .. } => {
                self.test(test);
                self.visit(statement.exprs().into_iter().skip(1));
            }
            _ => self.visit(statement.exprs()),
        });
        let mut may_return = false;
        for statement in &script.statements {
            if let Statement::Expr(expr) = statement
                && let Some((Store::CaseData, name, _)) = variable_write(expr).filter(|_| !may_return)
            {
                let var = self.stored(Store::CaseData, name);
                self.using().overwrites.push(var);
            }
            let alone = Script { statements: vec![statement.clone()] };
            alone.each_statement(|inner| may_return |= matches!(inner, Statement::Return(_)));
        }
        value
    }

    /// Follows expressions whose values are not used.
    fn visit<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        for expr in exprs {
            self.expr(expr);
        }
    }

    fn test(&mut self, expr: &Expr) -> Vec<Term> {
        let value = self.expr(expr);
        self.compare(&value, &booleans());
        booleans()
    }

    fn expr(&mut self, expr: &Expr) -> Vec<Term> {
        match expr {
            Expr::Constant(value) if let Some(text) = value.as_str() => self.text(text),
            Expr::Constant(value) => vec![Term::Fixed(value.clone())],
            Expr::Hole(name) => self.hole(name),
            Expr::Name(name) => match self.numbers.get(&Name::Local(self.uses.len(), name.clone())) {
                Some(local) => plain(*local),
                None => {
                    // A store that is passed as a whole can be read and written in any way.
                    self.using().has_computed_name |= matches!(name.as_str(), "propertySet" | "transientVars");
                    self.using().is_opaque |= self.using().has_computed_name;
                    vec![Term::External]
                }
            },
            Expr::Field(on, field) => match (on.as_name(), field.as_str()) {
                (Some("Boolean"), _) => booleans(),
                _ => self.method(on, &format!("get{field}").to_lowercase(), Vec::new()),
            },
            Expr::Call { on: Some(on), method, args } => self.call(expr, on, method, args),
            Expr::New { class, args } if args.len() == 1 => {
                let arg = self.expr(&args[0]);
                self.method(&Expr::Name(class.clone()), "valueof", arg)
            }
            Expr::Not(inner) => self.test(inner),
            Expr::Negate(inner) => {
                let value = self.expr(inner);
                self.arithmetic(&value, Op::Multiply, &[Term::Fixed(Value::Int(-1))])
            }
            Expr::Cast(class, inner) => {
                let value = self.expr(inner);
                self.typed(&value, class);
                value
            }
            Expr::InstanceOf(inner, class) => {
                let value = self.expr(inner);
                self.typed(&value, class);
                self.compare(&value, &[Term::Fixed(Value::Null)]);
                booleans()
            }
            Expr::Chain(first, rest) => rest.iter().fold(self.expr(first), |left, (op, right)| {
                let right = self.expr(right);
                match op {
                    Op::And | Op::Or => self.compare(&[left, right].concat(), &booleans()),
                    Op::Equal | Op::NotEqual => self.compare(&left, &right),
                    _ if op.compares() => {
                        self.typed(&left, "Number");
                        self.typed(&right, "Number");
                        self.compare(&left, &right);
                    }
                    _ => return self.arithmetic(&left, *op, &right),
                }
                booleans()
            }),
            Expr::Choice(parts) => {
                self.test(&parts[0]);
                [self.expr(&parts[1]), self.expr(&parts[2])].concat()
            }
            Expr::Assign { target, op, value, .. } => {
                let (old, value) = (self.expr(target), self.expr(value));
                let value = op.map_or(value.clone(), |op| self.arithmetic(&old, op, &value));
                if let Some(name) = target.as_name() {
                    let local = self.var(Name::Local(self.uses.len(), name.to_owned()));
                    self.assign(local, &value);
                }
                value
            }
            _ => {
                self.visit(expr.operands());
                vec![Term::External]
            }
        }
    }

    fn call(&mut self, whole: &Expr, on: &Expr, method: &str, args: &[Expr]) -> Vec<Term> {
        if let (Some("propertySet"), Some(name)) = (on.as_name(), args.first().and_then(Expr::as_text)) {
            self.accessed(name, method.strip_prefix("get").or(method.strip_prefix("set")).unwrap_or(method));
        }
        let tested = args.first().and_then(Expr::as_text).and_then(|name| match (on.as_name()?, method) {
            ("transientVars", "containsKey") => Some((Store::Input, name)),
            ("propertySet", "exists") => Some((Store::CaseData, name)),
            _ => None,
        });
        if let Some((store, name)) = tested {
            let value = self.read_stored(store, name);
            self.compare(&value, &[Term::Fixed(Value::Null)]);
            booleans()
        } else if let Some((store, name)) = variable_read(whole) {
            self.read_stored(store, name)
        } else if let Some(path) = whole.as_path().filter(|path| path.starts_with("entry.")) {
            self.read_stored(Store::Input, &path)
        } else if let Some((store, name, value)) = variable_write(whole) {
            self.using().has_computed_name |= template::has_holes(name);
            let (var, value) =
                (self.stored(store, name), value.map_or(vec![Term::Fixed(Value::Null)], |value| self.expr(value)));
            self.typed(&value, method.trim_start_matches("set"));
            self.assign(var, &value);
            Vec::new()
        } else {
            let args = args.iter().flat_map(|arg| self.expr(arg)).collect();
            self.method(on, &method.to_lowercase(), args)
        }
    }

    /// `method` is in lower case.
    fn method(&mut self, on: &Expr, method: &str, args: Vec<Term>) -> Vec<Term> {
        let class = on.dotted().unwrap_or_default();
        let receiver = self.expr(on);
        match (class.trim_start_matches("java.lang."), method) {
            (_, "getcaller") => self.read(CALLER),
            (_, "getowner") => self.read(OWNER),
            (_, "getstatus") => self.read(STATUS),
            (_, "getactionid" | "getstepid" | "getid" | "getstate") => vec![Term::Complex(Vec::new())],
            ("Integer" | "Long" | "Double" | "Float" | "Boolean", _)
                if method.starts_with("parse") || method == "valueof" =>
            {
                self.typed(&args, "parsed");
                self.typed(&args, &class);
                args
            }
            ("String", "valueof") | ("Integer" | "Long" | "Double" | "Boolean", "tostring") => args,
            ("Math", _) => complex(&args),
            (_, "equals" | "equalsignorecase") => {
                self.compare(&if method == "equals" { receiver } else { complex(&receiver) }, &args);
                booleans()
            }
            (_, "intvalue" | "longvalue" | "doublevalue" | "floatvalue" | "booleanvalue" | "tostring" | "trim") => {
                self.typed(&receiver, method.trim_end_matches("value"));
                receiver
            }
            (_, "isempty") => {
                self.compare(&receiver, &[Term::Fixed(Value::text(""))]);
                booleans()
            }
            (_, "length" | "startswith" | "endswith" | "contains" | "indexof" | "substring" | "charat")
            | (_, "tolowercase" | "touppercase" | "concat" | "compareto") => complex(&[receiver, args].concat()),
            (_, "println" | "print" | "trace" | "debug" | "info" | "warn" | "error") => vec![Term::External],
            _ => {
                self.mark_complex(&[receiver, args].concat());
                vec![Term::External]
            }
        }
    }
}
