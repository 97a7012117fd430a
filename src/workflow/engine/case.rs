//! One instance of a workflow.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{ActionIndex, StepIndex};
use crate::script::{Value, template};

/// A status, an owner or a name, which its [`super::Program`] turns back into text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

impl Symbol {
    /// The empty text, which is also no owner.
    pub const NONE: Symbol = Symbol(0);
    const SYMBOLIC: u32 = 1 << 31;

    /// For a `Value::Symbolic` that is a text and not empty.
    pub fn symbolic(number: u32) -> Symbol {
        Symbol(Symbol::SYMBOLIC | number)
    }

    pub fn as_symbolic(self) -> Option<Value> {
        (self.0 & Symbol::SYMBOLIC != 0).then_some(Value::Symbolic(self.0 & !Symbol::SYMBOLIC))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Created,
    Activated,
    Completed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Record {
    pub step: StepIndex,
    pub status: Symbol,
    pub owner: Symbol,
    /// The id of the action that closed it, or 0.
    pub action: i32,
    /// Who closed it. Kept only in workflows that can read it.
    pub caller: Symbol,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    pub phase: Phase,
    /// Oldest first.
    pub current: Vec<Record>,
    /// In order of closing.
    pub history: Vec<Record>,
    /// The property set, sorted by symbol.
    pub data: Vec<(Symbol, Value)>,
    /// Inside a chain of automatic actions: the engine's cached availability of the action just taken.
    pub cached: Option<(ActionIndex, bool)>,
}

impl Case {
    pub fn datum(&self, name: Symbol) -> Option<&Value> {
        self.data.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// The owner and the caller of each record.
    pub fn people(&mut self) -> impl Iterator<Item = &mut Symbol> {
        self.current.iter_mut().chain(&mut self.history).flat_map(|record| [&mut record.owner, &mut record.caller])
    }

    pub fn store(&mut self, name: Symbol, value: Value) {
        match self.data.binary_search_by_key(&name, |(key, _)| *key) {
            Ok(at) => self.data[at].1 = value,
            Err(at) => self.data.insert(at, (name, value)),
        }
    }
}

#[derive(Debug)]
pub struct Symbols(RefCell<SymbolTable>);

#[derive(Debug, Default)]
struct SymbolTable {
    texts: Vec<Rc<str>>,
    numbers: FxHashMap<Rc<str>, Symbol>,
    /// The total length of the texts, in bytes.
    length: usize,
}

impl Default for Symbols {
    fn default() -> Symbols {
        let symbols = Symbols(RefCell::default());
        symbols.intern("");
        symbols
    }
}

impl Symbols {
    pub fn intern(&self, text: &str) -> Symbol {
        let table = &mut *self.0.borrow_mut();
        if let Some(symbol) = table.numbers.get(text) {
            return *symbol;
        }
        let (symbol, text) = (Symbol(table.texts.len() as u32), Rc::<str>::from(text));
        table.length += text.len();
        table.texts.push(text.clone());
        table.numbers.insert(text, symbol);
        symbol
    }

    /// Roughly, in bytes.
    pub fn memory(&self) -> usize {
        let table = self.0.borrow();
        table.length + 80 * table.texts.len()
    }

    /// An owner or a caller, which in the search can be symbolic.
    pub fn value(&self, symbol: Symbol) -> Value {
        let text = || if self.is_unknown(symbol) { Value::Unknown } else { Value::Text(self.text(symbol)) };
        symbol.as_symbolic().unwrap_or_else(text)
    }

    /// Whether only the application knows the value. Such a value is kept as written, with its `${…}`.
    pub fn is_unknown(&self, symbol: Symbol) -> bool {
        symbol.as_symbolic().is_none() && template::has_holes(&self.text(symbol))
    }

    pub fn text(&self, symbol: Symbol) -> Rc<str> {
        self.0.borrow().texts[symbol.0 as usize].clone()
    }
}
