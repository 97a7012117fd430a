//! The evaluation of expressions: on the concrete data of a run, or symbolically in the search.

use super::{Op, Stop, TraceEvent};
use crate::script::csharp::{Expr, Value, evaluate, truth};

/// The value of a whole path such as `saga.Amount`.
pub type Lookup<'a> = dyn Fn(&[&str]) -> Value + 'a;

/// Says whether a condition that cannot be evaluated is true.
pub type Oracle<'a> = dyn FnMut(&Expr) -> Option<bool> + 'a;

pub trait Evaluator {
    fn holds(&mut self, condition: &Expr, lookup: &Lookup<'_>, trace: &mut Vec<TraceEvent>) -> Result<bool, Stop>;

    fn value(&mut self, expr: &Expr, lookup: &Lookup<'_>) -> Value {
        evaluate(expr, lookup)
    }

    /// Whether a correlation query clearly says that the message is for another instance.
    fn excludes(&mut self, query: &Expr, lookup: &Lookup<'_>) -> bool {
        evaluate(query, lookup) == Some(false.into())
    }

    fn skips(&mut self, _: &Op) -> bool {
        false
    }
}

/// Evaluates with the data as it is, and asks about the rest.
pub(super) struct Concrete<'a, 'o>(pub &'a mut Oracle<'o>);

impl Evaluator for Concrete<'_, '_> {
    fn holds(&mut self, condition: &Expr, lookup: &Lookup<'_>, trace: &mut Vec<TraceEvent>) -> Result<bool, Stop> {
        let mut ask = |question: &Expr| {
            let holds = (self.0)(question)?;
            trace.push(TraceEvent::Asked { question: question.clone(), holds });
            Some(holds)
        };
        truth(condition, lookup, &mut ask).map_err(Stop::Unanswered)
    }
}
