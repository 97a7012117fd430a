//! OSWorkflow 2.8.0's behaviour, quirks included: the one step function that the simulator and the checker share.
//!
//! A [`Program`] is a workflow with its references resolved and its scripts parsed. A [`Interpreter`] moves a [`Case`]
//! one transition at a time, asking an [`Oracle`] for what the file cannot say and telling an [`Observer`] why.

mod calls;
mod case;
mod compile;
mod objects;
mod program;
mod tally;
mod interpreter;

use std::rc::Rc;

pub use case::{Case, Phase, Record, Symbol};
pub use objects::PROVIDED;
pub use program::*;
pub use tally::Tally;
pub use interpreter::{Interpreter, LONGEST_CHAIN, Progress};

use crate::base::message::message;
use crate::script::{Halt, Operation, Value};

/// Everything about an action that is not in the workflow.
pub trait Oracle {
    fn caller(&mut self) -> Value;
    fn input(&mut self, name: &str) -> Value;
    /// Whether the input was given as null, as opposed to left out.
    fn is_null_input(&mut self, _name: &str) -> bool {
        false
    }
    /// Carries out an operation on a `Value::Symbolic` that this oracle gave.
    fn symbolic(&mut self, _operation: Operation<'_>) -> Result<Value, Halt> {
        Ok(Value::Unknown)
    }
    /// Decides as much of a `Value::Symbolic` as the engine needs.
    fn resolve(&mut self, _value: &Value, _usage: Usage) -> Value {
        Value::Unknown
    }
    /// A function that sets this variable has found nothing to set it to.
    fn leaves_unset(&mut self, _name: &str) {}
    /// A script or a class has been called without an error. `is_whole` is false if any of it had to be skipped.
    fn has_run(&mut self, _call: CallIndex, _is_whole: bool) {}
    /// An input that is asked for as `${name}`.
    fn hole(&mut self, name: &str) -> Value {
        self.input(name)
    }
    fn is_in_group(&mut self, group: &str) -> bool;
    /// The truth of a condition that cannot be evaluated, before `negate`.
    fn answer(&mut self, call: CallIndex) -> Option<bool>;
    /// Whether to take [`Oracle::answer`] for a script even though it can be run.
    fn overrules(&mut self, call: CallIndex) -> bool;
    /// What a function that cannot be run would set: transient variables, then case data.
    fn effects(&mut self, _call: CallIndex) -> [Vec<(Rc<str>, Value)>; 2] {
        Default::default()
    }
}

/// What the engine wants a value for.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// Gives a boolean.
    Condition,
    /// A validator's value. Gives null or a text.
    Complaint,
    /// Gives a text that is not empty, which may stay symbolic.
    Owner,
    Status,
    Group,
    /// The whole text of a script.
    Script,
    /// Any other arg of a built-in class.
    Arg,
}

pub trait Observer {
    /// Whether to spend time on [`Note::Tested`], [`Note::Skipped`] and [`Note::Stored`].
    fn wants_reasons(&self) -> bool;
    fn note(&mut self, note: Note);
}

impl Observer for Vec<Note> {
    fn wants_reasons(&self) -> bool {
        true
    }

    fn note(&mut self, note: Note) {
        self.push(note);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A transition begins, from this step if it has an acting record.
    Acting {
        action: ActionIndex,
        step: Option<StepIndex>,
    },
    Tested {
        call: CallIndex,
        /// Before `is_negated` turns it round.
        holds: bool,
        is_negated: bool,
        answered: bool,
        reads: Vec<(String, Value)>,
    },
    /// A conditional result whose conditions are false.
    Passed(OutcomeIndex),
    Chose(OutcomeIndex),
    Split(SplitIndex),
    Arrived {
        join: JoinIndex,
        fired: bool,
    },
    Entered {
        by: OutcomeIndex,
        record: Record,
    },
    /// The record just entered is due in so many milliseconds.
    Due(i64),
    Triggered(i32),
    /// The automatic action about to run is no longer available, but the engine remembers that it was.
    Repeated(ActionIndex),
    Skipped(CallIndex),
    Stored {
        name: String,
        value: Value,
    },
    Completed {
        by_finish: bool,
    },
}

/// Why an action did not go through.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    #[error("{}", message!("stop-unavailable"))]
    Unavailable,
    /// A common action is on offer in `step`, but the engine has judged it for the older step `judged`.
    #[error("{}", message!("stop-judged-elsewhere", judged = .name))]
    JudgedElsewhere { step: StepIndex, judged: StepIndex, name: String },
    #[error("{}", message!("stop-invalid", complaint = .complaint))]
    Invalid { call: CallIndex, complaint: String },
    #[error("{}", message!("stop-unanswered", question = .question))]
    Unanswered { call: CallIndex, question: String },
    #[error("{}", message!("stop-script", what = .what, cause = .cause))]
    Script { call: CallIndex, what: String, cause: Halt },
    /// The design is broken in a way that the checker finds without running it.
    #[error("{0}")]
    Broken(String),
    #[error("{0}")]
    Failed(String),
    #[error("{}", message!("stop-endless-actions", circle = .0))]
    Endless(String),
}

impl Stop {
    /// A refusal is the engine saying no. Anything else is the engine failing, or us not knowing.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Stop::Unavailable | Stop::JudgedElsewhere { .. } | Stop::Invalid { .. })
    }
}
