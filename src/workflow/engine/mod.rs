//! OSWorkflow 2.8.0's behaviour, quirks included: the one step function that the simulator and the checker share.
//!
//! A [`Program`] is a workflow with its references resolved and its scripts parsed. An [`Interpreter`] moves a [`Case`]
//! one transition at a time. It asks an [`Oracle`] for callers, inputs and answers, and reports to an [`Observer`].

mod calls;
mod case;
mod compile;
mod interpreter;
mod objects;
mod program;
mod tally;

use std::rc::Rc;

pub use case::{Case, Phase, Record, Symbol};
pub use interpreter::{Interpreter, MAX_CHAIN_LENGTH, Progress};
pub use objects::{ENGINE_VARIABLES, variable_write};
pub use program::*;
pub use tally::Tally;

use crate::base::message::{Message, ToMessage, message};
use crate::script::{Halt, Operation, Value};

/// Everything about an action that is not in the workflow.
pub trait Oracle {
    fn caller(&mut self) -> Value;
    fn input(&mut self, name: &str) -> Value;
    /// Whether the input was given as null, as opposed to left out.
    fn is_null_input(&mut self, _name: &str) -> bool {
        false
    }
    /// Applies an operation to a `Value::Symbolic` that this oracle returned.
    fn symbolic(&mut self, _operation: Operation<'_>) -> Result<Value, Halt> {
        Ok(Value::Unknown)
    }
    /// Decides as much of a `Value::Symbolic` as the engine needs.
    fn resolve(&mut self, _value: &Value, _usage: Usage) -> Value {
        Value::Unknown
    }
    /// The function that sets this variable found no value for it.
    fn leaves_unset(&mut self, _name: &str) {}
    /// A script or a class has returned without an error. `ran_fully` is false if any of it was skipped.
    fn has_run(&mut self, _call: CallIndex, _ran_fully: bool) {}
    /// An input that is asked for as `${name}`.
    fn hole(&mut self, name: &str) -> Value {
        self.input(name)
    }
    fn is_in_group(&mut self, group: &str) -> bool;
    /// The truth of a condition that cannot be evaluated, before `negate`.
    fn answer(&mut self, call: CallIndex) -> Option<bool>;
    /// Whether to take [`Oracle::answer`] for a script even though it can be run.
    fn overrides(&mut self, call: CallIndex) -> bool;
    /// The writes of a function that cannot be run: transient variables, then case data.
    fn effects(&mut self, _call: CallIndex) -> [Vec<(Rc<str>, Value)>; 2] {
        Default::default()
    }
}

/// The engine's use of a value, which decides how far [`Oracle::resolve`] must make it concrete.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// Resolves to a boolean.
    Condition,
    /// A validator's result. Resolves to null or a text.
    Validation,
    /// Resolves to a text that is not empty, which may stay symbolic.
    Owner,
    Status,
    Group,
    /// The whole text of a script.
    Script,
    /// Any other arg of a built-in class.
    Arg,
}

pub trait Observer {
    /// Whether to spend time on [`TraceEvent::Tested`], [`TraceEvent::Skipped`] and [`TraceEvent::Stored`].
    fn wants_reasons(&self) -> bool;
    fn record(&mut self, event: TraceEvent);
}

impl Observer for Vec<TraceEvent> {
    fn wants_reasons(&self) -> bool {
        true
    }

    fn record(&mut self, event: TraceEvent) {
        self.push(event);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TraceEvent {
    /// A transition begins, from this step if it has an acting record.
    Acting { action: ActionIndex, step: Option<StepIndex> },
    /// A condition was evaluated, or `answered` by the oracle. `holds` is its value before negation.
    Tested { call: CallIndex, holds: bool, is_negated: bool, answered: bool, reads: Vec<(Message, Value)> },
    /// A conditional result whose conditions are false.
    Rejected(OutcomeIndex),
    /// The result that the transition takes.
    Chose(OutcomeIndex),
    /// The branches of this split are entered next.
    Split(SplitIndex),
    /// A branch has arrived, and the join's conditions have been evaluated.
    Arrived { join: JoinIndex, fired: bool },
    /// A record has become current, by this result.
    Entered { by: OutcomeIndex, record: Record },
    /// The record just entered is due in so many milliseconds.
    Due(i64),
    /// The trigger function with this id runs.
    Triggered(i32),
    /// The automatic action about to run is no longer available, but the engine's cache says that it is.
    Repeated(ActionIndex),
    /// A function or a validator could not be run in full.
    Skipped(CallIndex),
    /// Case data was set.
    Stored { name: String, value: Value },
    /// The case has ended: by an action's `finish`, or else because no current step has actions.
    Completed { by_finish: bool },
}

/// Why an action did not go through.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// No current step offers the action to this caller.
    Unavailable,
    /// A common action is offered in `step`, but the engine evaluated it for the older step `judged`, called `name`.
    JudgedElsewhere { step: StepIndex, judged: StepIndex, name: Message },
    /// A validator refused it.
    Invalid { call: CallIndex, reason: Message },
    /// A condition cannot be evaluated, and the oracle has no answer for its signature.
    Unanswered { call: CallIndex, question: String },
    /// A script threw.
    Script { call: CallIndex, summary: Message, cause: Halt },
    /// The design is invalid in a way that the checker finds without running it.
    Broken(Message),
    /// The engine itself threw.
    Failed(Message),
    /// Automatic actions trigger each other forever. The message lists the cycle.
    Endless(Message),
}

impl ToMessage for Stop {
    fn to_message(&self) -> Message {
        match self {
            Stop::Unavailable => message!("stop-unavailable"),
            Stop::JudgedElsewhere { name, .. } => message!("stop-judged-elsewhere", judged = name),
            Stop::Invalid { reason, .. } => message!("stop-invalid", cause = reason),
            Stop::Unanswered { question, .. } => message!("stop-unanswered", question = question),
            Stop::Script { summary, cause, .. } => {
                message!("stop-script", what = message!("script-named", summary = summary), cause = cause)
            }
            Stop::Broken(message) | Stop::Failed(message) => message.clone(),
            Stop::Endless(cycle) => message!("stop-endless-actions", circle = cycle),
        }
    }
}

impl Stop {
    /// Whether the engine declined the action. Any other stop is an error, or a question without an answer.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Stop::Unavailable | Stop::JudgedElsewhere { .. } | Stop::Invalid { .. })
    }
}
