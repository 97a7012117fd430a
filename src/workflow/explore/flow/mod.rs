//! Data flow through a workflow's scripts and `${…}`, and the values that each variable is compared with.

mod scripts;
mod terms;

use rustc_hash::{FxHashMap, FxHashSet};

use self::terms::{Term, booleans, complex, plain};
use crate::script::{Expr, Value, template};
use crate::workflow::builtin::{self, Builtin};
use crate::workflow::comparison::Store;
use crate::workflow::engine::{CallIndex, Code, ENGINE_VARIABLES, Program, Text, variable_write};

pub type Var = usize;

pub const CALLER: Var = 0;
/// The owner and the status of any record.
pub const OWNER: Var = 1;
pub const STATUS: Var = 2;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Engine(Var),
    Stored(Store, String),
    Local(usize, String),
}

/// The facts about a variable's values and uses.
#[derive(Clone, Debug, Default)]
pub struct VarFacts {
    pub constants: Vec<Value>,
    /// The Java classes that it is cast to or stored as. "parsed" is a number given as text.
    pub classes: Vec<&'static str>,
    pub moduli: Vec<i64>,
    /// Each `n` in `x = x + n`.
    pub increments: Vec<f64>,
    /// Where facts are merged, how many of the variables have increments.
    pub counters: usize,
    /// How often it is compared with another variable.
    pub relations: usize,
    /// It goes into a computation that we do not follow.
    pub is_complex: bool,
    /// How the property set is asked for it: `Int`, `String` and so on, `exists`, or `${}`.
    pub accessors: Vec<String>,
    /// Each value assigned to it: a constant, or `None` for anything else.
    pub assigned: Vec<Option<Value>>,
}

/// The reads and writes of one call, or of the attributes of one result.
#[derive(Clone, Debug, Default)]
pub struct Uses {
    pub reads: Vec<Var>,
    pub writes: Vec<Var>,
    /// The case data that it sets whenever it runs.
    pub overwrites: Vec<Var>,
    /// It reads or writes a variable whose name is computed.
    pub has_computed_name: bool,
    /// It may change case data in code that cannot be analysed.
    pub is_opaque: bool,
    pub is_condition: bool,
    /// It is a condition or a validator.
    pub decides: bool,
}

#[derive(Default)]
pub struct Flow {
    pub names: Vec<Name>,
    numbers: FxHashMap<Name, Var>,
    pub facts: Vec<VarFacts>,
    /// Pairs of variables that are compared with or assigned to each other.
    pub related: Vec<(Var, Var)>,
    /// The statuses that conditions tell apart, if they do nothing else with one.
    pub statuses: Option<Vec<String>>,
    /// Each call's, then each result's.
    pub uses: Vec<Uses>,
    /// The names that the workflow sets.
    pub set: FxHashSet<(Store, String)>,
    /// Case data that is set from a `${…}` of its own name, which must then be an input.
    pub self_set: FxHashSet<String>,
}

/// The transient variable that a built-in function sets, and the variable that it copies.
fn variable_set_by(kind: Builtin) -> Option<(&'static str, Var)> {
    match kind {
        Builtin::Caller => Some(("caller", CALLER)),
        Builtin::MostRecentOwner => Some(("mostRecentOwner", OWNER)),
        _ => None,
    }
}

impl Flow {
    pub fn of(program: &Program) -> Flow {
        let mut flow = Flow::default();
        for var in [CALLER, OWNER, STATUS] {
            flow.var(Name::Engine(var));
        }
        flow.find_set_names(program);
        let conditions: FxHashSet<CallIndex> = program.guards().flat_map(|guard| guard.calls()).collect();
        let deciding: FxHashSet<CallIndex> = program.validators().chain(conditions.iter().copied()).collect();
        for (index, call) in program.calls.iter().enumerate() {
            let is_condition = conditions.contains(&index);
            flow.uses.push(Uses { is_condition, decides: deciding.contains(&index), ..Uses::default() });
            let value = match (&call.code, call.script()) {
                (Code::Builtin { kind, step, subject }, _) => flow.builtin(program, *kind, [step, subject]),
                (_, Some(script)) => flow.script(script),
                _ => {
                    flow.using().is_opaque = !builtin::leaves_case_alone(&call.signature);
                    vec![Term::External]
                }
            };
            if is_condition {
                flow.compare(&value, &booleans());
            }
            if let Some((name, _)) = program.registers.iter().find(|(_, register)| *register == index) {
                let register = flow.stored(Store::Input, name);
                flow.assign(register, &value);
            }
        }
        // Setting data as another type than it has is an error, so such a setter reads it.
        for uses in &mut flow.uses {
            let has_types = |var: &&Var| {
                flow.facts[**var].accessors.iter().filter(|it| it.starts_with(char::is_uppercase)).count() > 1
            };
            uses.reads.extend(uses.writes.iter().filter(has_types));
        }
        let status = &flow.facts[STATUS];
        if !status.is_complex && flow.related.iter().all(|(a, b)| *a != STATUS && *b != STATUS) {
            flow.statuses = Some(status.constants.iter().filter_map(Value::as_str).map(str::to_owned).collect());
        }
        for outcome in &program.outcomes {
            flow.uses.push(Uses::default());
            for (var, text) in [(OWNER, &outcome.owner), (STATUS, &outcome.status), (STATUS, &outcome.old_status)] {
                let text = program.symbols.text(text.literal);
                let value = if var == STATUS { flow.status(&text) } else { flow.text(&text) };
                flow.assign(var, &value);
            }
        }
        flow
    }

    fn find_set_names(&mut self, program: &Program) {
        self.set.extend(program.registers.iter().map(|(name, _)| (Store::Input, name.to_string())));
        for call in &program.calls {
            match &call.code {
                Code::Builtin { kind, .. } if let Some((name, _)) = variable_set_by(*kind) => {
                    self.set.insert((Store::Input, name.into()));
                }
                Code::Script { template, .. } if let Some(script) = call.script() => script.each_expr(|expr| {
                    let Some((store, name, value)) = variable_write(expr) else { return };
                    self.set.insert((store, name.to_owned()));
                    let reads_itself = template.iter().flat_map(|text| template::names(text)).any(|read| read == name);
                    // `${n} + 1` counts on from the data, and is no input.
                    if reads_itself && !matches!(value, Some(Expr::Chain(..))) {
                        self.self_set.insert(name.to_owned());
                    }
                }),
                _ => {}
            }
        }
    }

    fn var(&mut self, name: Name) -> Var {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.facts.push(VarFacts::default());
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
        self.using().has_computed_name |= template::has_holes(name);
        let var = self.stored(store, name);
        let value = self.read(var);
        if store == Store::Input && ENGINE_VARIABLES.contains(&name) { vec![Term::Complex(Vec::new())] } else { value }
    }

    fn accessed(&mut self, name: &str, accessor: &str) {
        let var = self.stored(Store::CaseData, name);
        let accessors = &mut self.facts[var].accessors;
        if accessors.iter().all(|known| known != accessor) {
            accessors.push(accessor.to_owned());
        }
    }

    /// A computed status matters only as one of those that conditions tell apart.
    fn status(&mut self, text: &str) -> Vec<Term> {
        let (Some(tested), Some(name)) = (&self.statuses, template::names(text).next()) else {
            return self.text(text);
        };
        let given: Vec<String> = tested.iter().filter(|status| template::may_give(text, status)).cloned().collect();
        let is_simple = |(_, end): &(&str, &str)| given.is_empty() || !template::has_holes(end);
        let Some((start, end)) = text.split_once(&format!("${{{name}}}")).filter(is_simple) else {
            return self.text(text);
        };
        let value: Vec<Term> = template::names(text).flat_map(|name| self.variable(name)).collect();
        for middle in given.iter().filter_map(|status| status.strip_prefix(start)?.strip_suffix(end)) {
            self.compare(&value, &[Term::Fixed(middle.parse().map_or_else(|_| Value::text(middle), Value::Long))]);
            self.hole(name);
        }
        vec![Term::Fixed(Value::text(text))]
    }

    /// A `${name}` whose text matters, so that a missing number differs from zero.
    fn hole(&mut self, name: &str) -> Vec<Term> {
        if self.set.contains(&(Store::CaseData, name.to_owned())) {
            self.accessed(name, "${}");
        }
        self.variable(name)
    }

    fn variable(&mut self, name: &str) -> Vec<Term> {
        match name {
            "context.caller" => self.read(CALLER),
            _ if self.set.contains(&(Store::CaseData, name.to_owned())) => {
                let mut value = self.read_stored(Store::CaseData, name);
                if self.self_set.contains(name) || self.set.contains(&(Store::Input, name.to_owned())) {
                    value.extend(self.read_stored(Store::Input, name));
                }
                value
            }
            _ => self.read_stored(Store::Input, name),
        }
    }

    fn text(&mut self, text: &str) -> Vec<Term> {
        match template::sole_name(text) {
            Some(name) => self.hole(name),
            None if template::has_holes(text) => {
                complex(&template::names(text).flat_map(|name| self.hole(name)).collect::<Vec<_>>())
            }
            None => vec![Term::Fixed(Value::text(text))],
        }
    }

    fn builtin(&mut self, program: &Program, kind: Builtin, args: [&Option<Text>; 2]) -> Vec<Term> {
        let [_, subject] = args.map(|arg| arg.as_ref().map(|it| self.text(&program.symbols.text(it.literal))));
        match kind {
            Builtin::Status => {
                let status = self.read(STATUS);
                self.compare(&status, &subject.unwrap_or_default());
            }
            Builtin::IsOwner | Builtin::IsNotOwner => self.using().reads.extend([CALLER, OWNER]),
            Builtin::InGroup => _ = self.read(CALLER),
            Builtin::Caller | Builtin::MostRecentOwner => {}
        }
        if let Some((name, source)) = variable_set_by(kind) {
            let (var, value) = (self.stored(Store::Input, name), self.read(source));
            self.assign(var, &value);
        }
        booleans()
    }
}
