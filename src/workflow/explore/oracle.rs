//! The search's oracle. The caller and the inputs are variables, and an answer is chosen only when the engine asks.

use std::rc::Rc;

use super::symbolic::Path;
use super::{Model, Parameter, State, Trace};
use crate::script::{Halt, Op, Operation, Value};
use crate::solver::{Presence, Sort};
use crate::workflow::engine::*;

pub struct SymbolicOracle<'a> {
    model: &'a Model,
    pub path: Path,
    /// The parameters of the event that have been read so far.
    pub given: Vec<(Parameter, Value)>,
    pub answers: Vec<(CallIndex, bool)>,
    /// The calls of this attempt, and whether each could be run in full.
    pub calls: Vec<(CallIndex, bool)>,
    /// The attempt leaves out an input that is meant to have a value.
    pub is_guess: bool,
    /// The inputs of forms, of which not every combination is tried.
    pub form_fields: Vec<Symbol>,
}

impl<'a> SymbolicOracle<'a> {
    pub fn new(model: &'a Model) -> SymbolicOracle<'a> {
        SymbolicOracle {
            model,
            path: Path::default(),
            given: Vec::new(),
            answers: Vec::new(),
            calls: Vec::new(),
            is_guess: false,
            form_fields: Vec::new(),
        }
    }

    /// `forgotten` is sorted.
    #[inline]
    pub fn begin_attempt(&mut self, state: &State, forgotten: &[Symbol]) {
        let arbitrary = state.case.data.iter().filter(|(name, _)| forgotten.binary_search(name).is_ok());
        let arbitrary =
            arbitrary.filter_map(|(_, value)| if let Value::Symbolic(var) = value { Some(*var) } else { None });
        self.path.begin(&state.store, arbitrary);
        self.given.clone_from(&state.given);
        self.answers.clear();
        self.calls.clear();
        self.is_guess = false;
    }

    /// An oracle that decides as this one has in the present attempt.
    pub fn repeating(&self) -> SymbolicOracle<'a> {
        let (path, given, answers) = (self.path.copy(), self.given.clone(), self.answers.clone());
        SymbolicOracle { path, given, answers, ..SymbolicOracle::new(self.model) }
    }

    #[inline]
    pub fn run(&mut self, state: &mut State, action: Option<ActionIndex>, trace: &mut Trace) -> Result<Progress, Stop> {
        let program = &self.model.program;
        let mut interpreter = Interpreter::new(program, &mut state.case, self, trace);
        match action {
            Some(action) => interpreter.act(program.actions[action].id),
            None => interpreter.run_automatic(state.chain.ok_or(Stop::Unavailable)?),
        }
    }

    pub fn assumes(&self) -> bool {
        self.is_guess || !self.answers.is_empty()
    }

    /// Whether a failure of this attempt may be due to the inputs that it chose, such as one that it left out.
    pub fn inputs_may_be_cause(&self) -> bool {
        self.path.has_type_mismatch || self.given.iter().any(|(_, value)| self.path.resolved(value) == Value::Null)
    }

    /// A text stays symbolic even when it is known, so that the path sees the operations on it.
    fn known(&self, parameter: Parameter) -> Option<Value> {
        let (_, value) = self.given.iter().find(|(known, _)| *known == parameter)?;
        Some(Some(self.path.resolved(value)).filter(|it| it.as_str().is_none()).unwrap_or_else(|| value.clone()))
    }

    fn give(&mut self, parameter: Parameter, make: impl FnOnce(&mut Path) -> Value) -> Value {
        self.known(parameter).unwrap_or_else(|| {
            let value = make(&mut self.path);
            self.given.push((parameter, value.clone()));
            value
        })
    }

    fn status(&mut self, value: &Value) -> Value {
        let (symbols, Some(tested)) = (&self.model.program.symbols, &self.model.data.statuses) else {
            return Value::Unknown;
        };
        let texts: Vec<Rc<str>> =
            tested.iter().filter(|it| !symbols.is_unknown(**it)).map(|it| symbols.text(*it)).collect();
        let status = self.path.one_of(value, &texts);
        if status == Value::Null { Value::text("") } else { status }
    }
}

impl Oracle for SymbolicOracle<'_> {
    fn caller(&mut self) -> Value {
        self.give(Parameter::Caller, |path| path.fresh(Sort::Text, Presence::Filled))
    }

    fn input(&mut self, name: &str) -> Value {
        let name = self.model.program.symbols.intern(name);
        let is_form_field = self.form_fields.contains(&name);
        self.give(Parameter::Input(name), |path| {
            let value = path.fresh(Sort::Any, Presence::MayBeNull);
            if is_form_field {
                path.form_fields.extend(path.var(&value));
            }
            value
        })
    }

    fn hole(&mut self, name: &str) -> Value {
        let (data, symbol) = (&self.model.data, self.model.program.symbols.intern(name));
        let (input, is_external) = (data.inputs.get(name), data.external.contains(&symbol));
        let is_data = input.map_or_else(|| data.kept.contains_key(&symbol), |input| input.is_data);
        let is_given = || self.known(Parameter::Input(symbol)).is_some();
        if (is_data || (is_external && input.is_none())) && !is_given() {
            return Value::Null;
        }
        let value = self.input(name);
        let value = self.path.resolved(&value);
        // A `${name}` that the workflow never sets is meant to have a value.
        self.is_guess |= value == Value::Null && !is_data && input.is_some_and(|input| !input.is_set);
        value
    }

    fn leaves_unset(&mut self, name: &str) {
        self.give(Parameter::Input(self.model.program.symbols.intern(name)), |_| Value::Null);
    }

    fn symbolic(&mut self, operation: Operation<'_>) -> Result<Value, Halt> {
        self.path.operate(operation)
    }

    fn resolve(&mut self, value: &Value, usage: Usage) -> Value {
        if usage == Usage::Group {
            self.path.fix_if_free(value);
        }
        let value = self.path.resolved(value);
        match usage {
            _ if !value.is_symbolic() => value,
            Usage::Condition => self.path.as_condition(&value),
            Usage::Validation => {
                let is_null = self.path.operate(Operation::Binary(Op::Equal, &value, &Value::Null));
                if is_null.is_ok_and(|it| self.path.truth(&it) == Some(true)) { Value::Null } else { Value::text("") }
            }
            Usage::Owner => self.path.owner(&value),
            Usage::Status => self.status(&value),
            Usage::Script => match self.path.example(&value) {
                // The input is the script. These two stand for all that a caller could write.
                Value::Text(_) | Value::Unknown => match self.path.one_of(&value, &["true".into()]) {
                    Value::Null => self.path.fix(&value, "false"),
                    other => other,
                },
                other => other,
            },
            Usage::Group | Usage::Arg => Value::Unknown,
        }
    }

    fn is_in_group(&mut self, group: &str) -> bool {
        let parameter = Parameter::Group(self.model.program.symbols.intern(group));
        self.give(parameter, |path| Value::Bool(path.choose(2) == 1)) == Value::Bool(true)
    }

    fn answer(&mut self, call: CallIndex) -> Option<bool> {
        let calls = &self.model.program.calls;
        let given = self.answers.iter().find(|(asked, _)| calls[*asked].signature == calls[call].signature);
        if let Some((_, answer)) = given {
            return Some(*answer);
        }
        let answer = self.path.choose(2) == 0;
        self.answers.push((call, answer));
        Some(answer)
    }

    fn overrides(&mut self, call: CallIndex) -> bool {
        self.model.data.uses[call].has_computed_name || self.model.data.uses[call].is_opaque
    }

    fn has_run(&mut self, call: CallIndex, ran_fully: bool) {
        self.calls.push((call, ran_fully));
    }
}
