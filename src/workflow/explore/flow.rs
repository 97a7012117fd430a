//! How values flow through a workflow's scripts and `${…}`, and what they are compared with.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::script::{Expr, Op, Script, Statement, Value, template};
use crate::workflow::builtin::Builtin;
use crate::workflow::comparison::{Store, variable_read};
use crate::workflow::engine::{CallIndex, Code, PROVIDED, Program, Text};

pub type Var = usize;

pub const CALLER: Var = 0;
/// The owner and the status of any record.
pub const OWNER: Var = 1;
pub const STATUS: Var = 2;

const MOST_ALTERNATIVES: usize = 16;
const LARGEST_MODULUS: i64 = 32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Engine(Var),
    Stored(Store, String),
    Local(usize, String),
}

/// What is known of the values that a variable meets.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub constants: Vec<Value>,
    /// The Java classes that it is cast to or stored as. "parsed" is a number given as text.
    pub classes: Vec<&'static str>,
    pub moduli: Vec<i64>,
    /// What `x = x + n` adds.
    pub increments: Vec<f64>,
    /// How often it is compared with another variable.
    pub relations: usize,
    /// It goes into a computation that we do not follow.
    pub is_tangled: bool,
    /// It can hold what only the application knows.
    pub is_foreign: bool,
    /// It is computed from these.
    pub sources: Option<Vec<Var>>,
    /// What is assigned to it: a constant, or nothing for anything else.
    pub assigned: Vec<Option<Value>>,
}

/// What one call, or the attributes of one result, do with variables.
#[derive(Clone, Debug, Default)]
pub struct Uses {
    pub reads: Vec<Var>,
    pub writes: Vec<Var>,
    pub compared: Vec<Var>,
    /// Compared only after a computation that we do not follow.
    pub tangled: Vec<Var>,
    /// It reads or writes a variable whose name is computed.
    pub is_wild: bool,
    /// It may change case data out of our sight.
    pub is_opaque: bool,
}

#[derive(Default)]
pub struct Flow {
    pub names: Vec<Name>,
    numbers: FxHashMap<Name, Var>,
    pub hints: Vec<Hints>,
    /// Variables whose values meet.
    pub ties: Vec<(Var, Var)>,
    /// Each call's, then each result's.
    pub uses: Vec<Uses>,
    /// The names that the workflow sets.
    pub set: FxHashSet<(Store, String)>,
    /// Case data that is set from a `${…}` of its own name, which must then be an input.
    pub self_set: FxHashSet<String>,
}

/// One thing that an expression may be.
#[derive(Clone, Debug, PartialEq)]
enum Term {
    Fixed(Value),
    /// `scale * var + offset`.
    Linear {
        var: Var,
        scale: f64,
        offset: f64,
    },
    Remainder(Var),
    Tangled(Vec<Var>),
    Foreign,
}

fn plain(var: Var) -> Vec<Term> {
    vec![Term::Linear { var, scale: 1.0, offset: 0.0 }]
}

fn truths() -> Vec<Term> {
    vec![Term::Fixed(Value::Bool(true)), Term::Fixed(Value::Bool(false))]
}

fn vars(terms: &[Term]) -> Vec<Var> {
    let of_term = |term: &Term| match term {
        Term::Linear { var, .. } | Term::Remainder(var) => vec![*var],
        Term::Tangled(vars) => vars.clone(),
        Term::Fixed(_) | Term::Foreign => Vec::new(),
    };
    let mut vars: Vec<Var> = terms.iter().flat_map(of_term).collect();
    vars.sort_unstable();
    vars.dedup();
    vars
}

fn tangle(terms: &[Term]) -> Vec<Term> {
    vec![if terms.contains(&Term::Foreign) { Term::Foreign } else { Term::Tangled(vars(terms)) }]
}

/// The store, name and value in `propertySet.setInt("name", value)` or `transientVars.put("name", value)`.
fn variable_write(expr: &Expr) -> Option<(Store, &str, Option<&Expr>)> {
    let (on, method, [name, value @ ..]) = expr.as_call()? else { return None };
    let store = match on.as_name()? {
        "transientVars" if matches!(method, "put" | "remove") => Store::Input,
        "propertySet" if method.starts_with("set") || method == "remove" => Store::CaseData,
        _ => return None,
    };
    Some((store, name.as_text()?, value.first()))
}

impl Flow {
    pub fn of(program: &Program) -> Flow {
        let mut flow = Flow::default();
        [CALLER, OWNER, STATUS].into_iter().for_each(|var| _ = flow.var(Name::Engine(var)));
        flow.find_set_names(program);
        let conditions: FxHashSet<CallIndex> = program.guards().flat_map(|guard| guard.calls()).collect();
        for (index, call) in program.calls.iter().enumerate() {
            flow.uses.push(Uses::default());
            let value = match (&call.code, call.script()) {
                (Code::Builtin { kind, step, subject }, _) => {
                    flow.builtin(program, *kind, step.as_ref(), subject.as_ref())
                }
                (_, Some(script)) => flow.script(script),
                _ => {
                    flow.using().is_opaque = true;
                    vec![Term::Foreign]
                }
            };
            if conditions.contains(&index) {
                flow.compare(&value, &truths());
            }
            // A trigger function runs whenever the application likes.
            if program.triggers.iter().any(|(_, trigger)| *trigger == index) {
                flow.using().writes.clone().into_iter().for_each(|var| flow.hints[var].is_foreign = true);
            }
            if let Some((name, _)) = program.registers.iter().find(|(_, register)| *register == index) {
                let register = flow.stored(Store::Input, name);
                flow.assign(register, &value);
            }
        }
        for outcome in &program.outcomes {
            flow.uses.push(Uses::default());
            for (var, text) in [(OWNER, &outcome.owner), (STATUS, &outcome.status), (STATUS, &outcome.old_status)] {
                let value = flow.text(&program.symbols.text(text.literal));
                flow.assign(var, &value);
            }
        }
        flow
    }

    fn find_set_names(&mut self, program: &Program) {
        self.set.extend(program.registers.iter().map(|(name, _)| (Store::Input, name.to_string())));
        for call in &program.calls {
            match &call.code {
                Code::Builtin { kind: Builtin::Caller, .. } => _ = self.set.insert((Store::Input, "caller".into())),
                Code::Builtin { kind: Builtin::MostRecentOwner, .. } => {
                    _ = self.set.insert((Store::Input, "mostRecentOwner".into()))
                }
                Code::Script { template, .. } => call.script().into_iter().for_each(|script| {
                    script.each_expr(|expr| {
                        let Some((store, name, _)) = variable_write(expr) else { return };
                        self.set.insert((store, name.to_owned()));
                        self.self_set.extend(
                            template
                                .iter()
                                .flat_map(|text| template::names(text))
                                .find(|hole| *hole == name)
                                .map(str::to_owned),
                        );
                    });
                }),
                _ => {}
            }
        }
    }

    fn var(&mut self, name: Name) -> Var {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.hints.push(Hints::default());
            self.names.len() - 1
        })
    }

    fn stored(&mut self, store: Store, name: &str) -> Var {
        self.var(Name::Stored(store, name.to_owned()))
    }

    fn using(&mut self) -> &mut Uses {
        let last = self.uses.len() - 1;
        &mut self.uses[last]
    }

    fn read(&mut self, var: Var) -> Vec<Term> {
        self.using().reads.push(var);
        plain(var)
    }

    fn read_stored(&mut self, store: Store, name: &str) -> Vec<Term> {
        self.using().is_wild |= template::has_holes(name);
        let var = self.stored(store, name);
        let value = self.read(var);
        if store == Store::Input && PROVIDED.contains(&name) { vec![Term::Tangled(Vec::new())] } else { value }
    }

    fn hole(&mut self, name: &str) -> Vec<Term> {
        match name {
            "context.caller" => self.read(CALLER),
            _ if self.set.contains(&(Store::CaseData, name.to_owned())) => {
                let is_also_transient =
                    self.self_set.contains(name) || self.set.contains(&(Store::Input, name.to_owned()));
                [
                    self.read_stored(Store::CaseData, name),
                    if is_also_transient { self.read_stored(Store::Input, name) } else { Vec::new() },
                ]
                .concat()
            }
            _ => self.read_stored(Store::Input, name),
        }
    }

    fn text(&mut self, text: &str) -> Vec<Term> {
        match template::sole_name(text) {
            Some(name) => self.hole(name),
            None if template::has_holes(text) => {
                tangle(&template::names(text).flat_map(|name| self.hole(name)).collect::<Vec<_>>())
            }
            None => vec![Term::Fixed(Value::text(text))],
        }
    }

    fn builtin(&mut self, program: &Program, kind: Builtin, step: Option<&Text>, subject: Option<&Text>) -> Vec<Term> {
        let [step, subject] = [step, subject]
            .map(|text| text.map(|text| self.text(&program.symbols.text(text.literal))).unwrap_or_default());
        self.using().tangled.extend(vars(&step));
        match kind {
            Builtin::Status => {
                let status = self.read(STATUS);
                self.compare(&status, &subject);
            }
            Builtin::IsOwner | Builtin::IsNotOwner => {
                let (caller, owner) = (self.read(CALLER), self.read(OWNER));
                self.compare(&caller, &owner);
                // Being the owner takes no more people than there are already.
                self.hints[CALLER].relations -= usize::from(kind == Builtin::IsOwner);
            }
            Builtin::InGroup => _ = self.read(CALLER),
            Builtin::Caller | Builtin::MostRecentOwner => {
                let (name, source) =
                    if kind == Builtin::Caller { ("caller", CALLER) } else { ("mostRecentOwner", OWNER) };
                let (var, value) = (self.stored(Store::Input, name), self.read(source));
                self.assign(var, &value);
            }
        }
        truths()
    }

    /// Gives what the script's value may be.
    fn script(&mut self, script: &Script) -> Vec<Term> {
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
            Statement::Return(Some(expr)) => value.extend(self.expr(expr)),
            Statement::Expr(expr) if script.statements.last().is_some_and(|last| std::ptr::eq(last, statement)) => {
                value.extend(self.expr(expr))
            }
            Statement::If { test, .. } | Statement::Loop { test: Some(test), .. } => {
                self.test(test);
                statement.exprs().into_iter().skip(1).for_each(|update| _ = self.expr(update));
            }
            _ => statement.exprs().into_iter().for_each(|expr| _ = self.expr(expr)),
        });
        value
    }

    fn test(&mut self, expr: &Expr) -> Vec<Term> {
        let value = self.expr(expr);
        self.compare(&value, &truths());
        truths()
    }

    fn expr(&mut self, expr: &Expr) -> Vec<Term> {
        match expr {
            Expr::Constant(value) => {
                value.as_str().map_or_else(|| vec![Term::Fixed(value.clone())], |text| self.text(text))
            }
            Expr::Hole(name) => self.hole(name),
            Expr::Name(name) => match self.numbers.get(&Name::Local(self.uses.len(), name.clone())) {
                Some(local) => plain(*local),
                None => {
                    // Handed on as a whole, either store can be read and written in any way.
                    self.using().is_wild |= matches!(name.as_str(), "propertySet" | "transientVars");
                    self.using().is_opaque |= self.using().is_wild;
                    vec![Term::Foreign]
                }
            },
            Expr::Field(on, field) => match (on.as_name(), field.as_str()) {
                (Some("Boolean"), _) => truths(),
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
                truths()
            }
            Expr::Chain(first, rest) => rest.iter().fold(self.expr(first), |left, (op, right)| {
                let right = self.expr(right);
                match op {
                    Op::And | Op::Or => self.compare(&[left, right].concat(), &truths()),
                    _ if op.compares() => self.compare(&left, &right),
                    _ => return self.arithmetic(&left, *op, &right),
                }
                truths()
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
                expr.operands().into_iter().for_each(|operand| _ = self.expr(operand));
                vec![Term::Foreign]
            }
        }
    }

    fn call(&mut self, whole: &Expr, on: &Expr, method: &str, args: &[Expr]) -> Vec<Term> {
        let tested = args.first().and_then(Expr::as_text).and_then(|name| match (on.as_name()?, method) {
            ("transientVars", "containsKey") => Some((Store::Input, name)),
            ("propertySet", "exists") => Some((Store::CaseData, name)),
            _ => None,
        });
        if let Some((store, name)) = tested {
            let value = self.read_stored(store, name);
            self.compare(&value, &[Term::Fixed(Value::Null)]);
            truths()
        } else if let Some((store, name)) = variable_read(whole) {
            self.read_stored(store, name)
        } else if let Some(path) = whole.as_path().filter(|path| path.starts_with("entry.")) {
            self.read_stored(Store::Input, &path)
        } else if let Some((store, name, value)) = variable_write(whole) {
            self.using().is_wild |= template::has_holes(name);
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
            (_, "getactionid" | "getstepid" | "getid" | "getstate") => vec![Term::Tangled(Vec::new())],
            ("Integer" | "Long" | "Double" | "Float" | "Boolean", _)
                if method.starts_with("parse") || method == "valueof" =>
            {
                self.typed(&args, "parsed");
                self.typed(&args, &class);
                args
            }
            ("String", "valueof") => args,
            ("Math", _) => tangle(&args),
            (_, "equals" | "equalsignorecase") => {
                self.compare(&receiver, &args);
                truths()
            }
            (_, "intvalue" | "longvalue" | "doublevalue" | "floatvalue" | "booleanvalue" | "tostring" | "trim") => {
                self.typed(&receiver, method.trim_end_matches("value"));
                receiver
            }
            (_, "isempty") => {
                self.compare(&receiver, &[Term::Fixed(Value::text(""))]);
                truths()
            }
            (
                _,
                "length" | "startswith" | "endswith" | "contains" | "indexof" | "substring" | "charat" | "tolowercase"
                | "touppercase" | "concat" | "compareto",
            ) => {
                // Not enough to cover every case, but often enough to get past a validator.
                let texts = args.iter().filter_map(|arg| {
                    if let Term::Fixed(value) = arg { value.as_str().map(Value::text) } else { None }
                });
                let examples: Vec<Value> = texts.chain([Value::text("an example of a longer text")]).collect();
                vars(&receiver).into_iter().for_each(|var| self.hints[var].constants.extend(examples.clone()));
                tangle(&[receiver, args].concat())
            }
            _ => vec![Term::Foreign],
        }
    }

    fn typed(&mut self, value: &[Term], class: &str) {
        let class = match class.to_lowercase().as_str() {
            "int" | "integer" | "short" => "Integer",
            "long" => "Long",
            "double" | "float" => "Double",
            "number" => "Number",
            "boolean" => "Boolean",
            "string" => "String",
            "parsed" => "parsed",
            _ => return,
        };
        for term in value {
            if let Term::Linear { var, .. } | Term::Remainder(var) = term {
                self.hints[*var].classes.push(class);
            }
        }
    }

    fn arithmetic(&mut self, left: &[Term], op: Op, right: &[Term]) -> Vec<Term> {
        let both = [left, right].concat();
        if !both.iter().any(|term| matches!(term, Term::Fixed(value) if value.as_str().is_some())) && op != Op::Add {
            self.typed(&both, "Number");
        }
        let number = |term: &Term| if let Term::Fixed(value) = term { value.as_number() } else { None };
        let mut combined = |a: &Term, b: &Term| {
            Some(match (a, number(a), op, b, number(b)) {
                (_, Some(a), Op::Add, _, Some(b)) => Term::Fixed(Value::Double(a + b)),
                (_, Some(a), Op::Subtract, _, Some(b)) => Term::Fixed(Value::Double(a - b)),
                (_, Some(a), Op::Multiply, _, Some(b)) => Term::Fixed(Value::Double(a * b)),
                (&Term::Linear { var, scale, offset }, _, Op::Add, _, Some(n))
                | (_, Some(n), Op::Add, &Term::Linear { var, scale, offset }, _) => {
                    Term::Linear { var, scale, offset: offset + n }
                }
                (&Term::Linear { var, scale, offset }, _, Op::Subtract, _, Some(n)) => {
                    Term::Linear { var, scale, offset: offset - n }
                }
                (_, Some(n), Op::Subtract, &Term::Linear { var, scale, offset }, _) => {
                    Term::Linear { var, scale: -scale, offset: n - offset }
                }
                (&Term::Linear { var, scale, offset }, _, Op::Multiply, _, Some(n))
                | (_, Some(n), Op::Multiply, &Term::Linear { var, scale, offset }, _)
                    if n != 0.0 =>
                {
                    Term::Linear { var, scale: scale * n, offset: offset * n }
                }
                (&Term::Linear { var, scale: 1.0, offset: 0.0 }, _, Op::Remainder, _, Some(n))
                    if (1..=LARGEST_MODULUS).contains(&(n as i64)) =>
                {
                    self.hints[var].moduli.push(n as i64);
                    Term::Remainder(var)
                }
                _ => return None,
            })
        };
        let results: Option<Vec<Term>> = left
            .iter()
            .flat_map(|a| right.iter().map(move |b| (a, b)))
            .take(MOST_ALTERNATIVES + 1)
            .map(|(a, b)| combined(a, b))
            .collect();
        results.filter(|results| results.len() <= MOST_ALTERNATIVES).unwrap_or_else(|| tangle(&both))
    }

    fn compare(&mut self, left: &[Term], right: &[Term]) {
        self.using().compared.extend([vars(left), vars(right)].concat());
        for pair in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            match pair {
                (Term::Foreign, _)
                | (_, Term::Foreign)
                | (Term::Fixed(_) | Term::Remainder(_), Term::Fixed(_))
                | (Term::Fixed(_), Term::Remainder(_)) => {}
                (&Term::Linear { var, scale, offset }, Term::Fixed(value))
                | (Term::Fixed(value), &Term::Linear { var, scale, offset }) => {
                    let solved = value
                        .as_number()
                        .filter(|_| (scale, offset) != (1.0, 0.0))
                        .map(|number| Value::Double((number - offset) / scale));
                    self.hints[var].constants.push(solved.unwrap_or_else(|| value.clone()));
                }
                (
                    &Term::Linear { var: a, scale: 1.0, offset: 0.0 },
                    &Term::Linear { var: b, scale: 1.0, offset: 0.0 },
                ) => {
                    self.ties.push((a, b));
                    self.hints[a].relations += 1;
                }
                (a, b) => {
                    let tangled = vars(&[a.clone(), b.clone()]);
                    tangled.iter().for_each(|var| self.hints[*var].is_tangled = true);
                    self.using().tangled.extend(tangled);
                }
            }
        }
    }

    fn assign(&mut self, target: Var, value: &[Term]) {
        self.using().writes.push(target);
        for term in value {
            let hints = &mut self.hints[target];
            hints.assigned.push(if let Term::Fixed(value) = term { Some(value.clone()) } else { None });
            match *term {
                Term::Fixed(_) => {}
                Term::Foreign => hints.is_foreign = true,
                Term::Linear { var, scale: 1.0, offset } => {
                    hints.increments.extend((offset != 0.0).then_some(offset));
                    self.ties.push((target, var));
                }
                _ => {
                    let sources = vars(std::slice::from_ref(term));
                    hints.sources.get_or_insert_default().extend(&sources);
                    sources.into_iter().for_each(|var| self.hints[var].is_tangled = true);
                }
            }
        }
    }
}
