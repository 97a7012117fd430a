//! The search's oracle. It decides a caller, an input or an answer only when the engine asks, and on later tries decides otherwise.

use std::rc::Rc;

use super::Setting;
use super::flow::{CALLER, Var};
use super::state::Subject;
use crate::script::Value;
use crate::workflow::engine::{CallIndex, Oracle};

pub struct Chooser<'a> {
    setting: &'a Setting,
    /// Each choice of this try, and how many there were to choose from.
    trail: Vec<(usize, usize)>,
    made: usize,
    pub decided: Vec<(Subject, usize)>,
    pub answers: Vec<(CallIndex, bool)>,
    /// The try rests on something that only the application knows, though no answer says what.
    pub is_guess: bool,
    /// A call was skipped that may have set variables.
    has_skipped: bool,
}

impl<'a> Chooser<'a> {
    pub fn new(setting: &'a Setting) -> Chooser<'a> {
        Chooser {
            setting,
            trail: Vec::new(),
            made: 0,
            decided: Vec::new(),
            answers: Vec::new(),
            is_guess: false,
            has_skipped: false,
        }
    }

    pub fn reset(&mut self) {
        self.trail.clear();
    }

    pub fn begin_try(&mut self, decided: &[(Subject, usize)]) {
        (self.made, self.is_guess, self.has_skipped) = (0, false, false);
        decided.clone_into(&mut self.decided);
        self.answers.clear();
    }

    /// Moves on to the next combination, if there is one.
    pub fn advance(&mut self) -> bool {
        while self.trail.pop_if(|(chosen, count)| *chosen + 1 == *count).is_some() {}
        self.trail.last_mut().map(|(chosen, _)| *chosen += 1).is_some()
    }

    /// A chooser that decides as this one has in the present try.
    pub fn repeating(&self) -> Chooser<'a> {
        Chooser { decided: self.decided.clone(), answers: self.answers.clone(), ..Chooser::new(self.setting) }
    }

    pub fn assumes(&self) -> bool {
        self.is_guess || !self.answers.is_empty()
    }

    fn choose(&mut self, count: usize) -> usize {
        if self.made == self.trail.len() {
            self.trail.push((0, count));
        }
        self.made += 1;
        self.trail[self.made - 1].0
    }

    fn decision(&self, subject: Subject) -> Option<usize> {
        self.decided.iter().find(|(decided, _)| *decided == subject).map(|(_, choice)| *choice)
    }

    fn decide(&mut self, subject: Subject, count: usize) -> usize {
        self.decision(subject).unwrap_or_else(|| {
            let choice = self.choose(count);
            self.decided.push((subject, choice));
            choice
        })
    }

    fn value(&mut self, var: Var) -> Value {
        let values = &self.setting.domains.values[var];
        if values.is_empty() { Value::Null } else { values[self.decide(Subject::Value(var), values.len())].clone() }
    }
}

impl Oracle for Chooser<'_> {
    fn caller(&mut self) -> Value {
        self.value(CALLER)
    }

    fn input(&mut self, name: &str) -> Value {
        let input = self.setting.domains.inputs.get(name).copied();
        self.is_guess |= self.has_skipped && input.is_some_and(|input| input.is_set && !input.is_data);
        input.map_or(Value::Null, |input| self.value(input.var))
    }

    fn hole(&mut self, name: &str) -> Value {
        let Some(input) = self.setting.domains.inputs.get(name).copied() else { return Value::Null };
        if input.is_data && self.decision(Subject::Value(input.var)).is_none() {
            return Value::Null;
        }
        let value = self.input(name);
        // A `${name}` that the workflow never sets is meant to have a value.
        self.is_guess |= value == Value::Null && !input.is_set && !input.is_data;
        value
    }

    fn is_in_group(&mut self, group: &str) -> bool {
        self.decide(Subject::Group(self.setting.program.symbols.intern(group)), 2) == 1
    }

    fn answer(&mut self, call: CallIndex) -> Option<bool> {
        let calls = &self.setting.program.calls;
        let given = self
            .answers
            .iter()
            .find(|(asked, _)| calls[*asked].signature == calls[call].signature)
            .map(|(_, answer)| *answer);
        Some(given.unwrap_or_else(|| {
            let answer = self.choose(2) == 0;
            self.answers.push((call, answer));
            answer
        }))
    }

    fn overrules(&mut self, call: CallIndex) -> bool {
        self.setting.domains.is_doubted[call] || self.setting.domains.uses[call].is_opaque
    }

    fn effects(&mut self, call: CallIndex) -> [Vec<(Rc<str>, Value)>; 2] {
        self.has_skipped |= self.setting.domains.uses[call].is_opaque;
        Default::default()
    }
}
