//! Transitions: choosing a result, entering steps, splits, joins and completion.

use super::calls::Context;
use super::*;
use crate::base::message::{message, word};

/// About where the real engine, which recurses for each automatic action, overflows its stack.
pub const MAX_CHAIN_LENGTH: usize = 1_400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// The call to the engine has returned.
    Done,
    /// This action's transition is over, and automatic actions may follow: see [`Interpreter::run_automatic`].
    After(ActionIndex),
}

/// One transition of one case. On an error the case is left half changed, as the engine leaves it.
pub struct Interpreter<'a> {
    pub(super) program: &'a Program,
    pub(super) case: &'a mut Case,
    pub(super) oracle: &'a mut dyn Oracle,
    pub(super) observer: &'a mut dyn Observer,
    /// The transient variables that differ from the inputs. Later ones hide earlier ones, and `None` is a removal.
    pub(super) transients: Vec<(Rc<str>, Option<Value>)>,
    pub(super) action_id: i32,
    /// The size of `currentSteps`, which the engine lists before the transition.
    pub(super) open_at_start: usize,
    pub(super) created: Option<Record>,
    /// The records that `jn` holds, from the arrival at a join to the end of the action.
    pub(super) join_set: Option<Vec<Record>>,
    pub(super) is_in_condition: bool,
    /// The values that the condition being evaluated has read, if the observer wants reasons.
    pub(super) reads: Option<Vec<(Message, Value)>>,
}

impl<'a> Interpreter<'a> {
    pub fn new(
        program: &'a Program,
        case: &'a mut Case,
        oracle: &'a mut dyn Oracle,
        observer: &'a mut dyn Observer,
    ) -> Interpreter<'a> {
        Interpreter {
            program,
            case,
            oracle,
            observer,
            transients: Vec::new(),
            action_id: 0,
            open_at_start: 0,
            created: None,
            join_set: None,
            is_in_condition: false,
            reads: None,
        }
    }

    /// `initialize` for a new case and `doAction` for a running one, up to the end of the first transition.
    pub fn act(&mut self, id: i32) -> Result<Progress, Stop> {
        let program = self.program;
        match self.case.phase {
            Phase::Completed => Ok(Progress::Done),
            Phase::Created => {
                let mut initial = program.initial_actions.iter().copied();
                let action = initial.find(|action| program.actions[*action].id == id).ok_or(Stop::Unavailable)?;
                self.build_transients(id)?;
                if !self.allows(action, None)? {
                    return Err(Stop::Unavailable);
                }
                self.transition(action, None)
            }
            Phase::Activated => {
                self.build_transients(id)?;
                let (action, record) = self.find_available(id)?;
                self.take(action, record, true)
            }
        }
    }

    /// Runs the next automatic action, or ends the call if there is none.
    pub fn run_automatic(&mut self, last: ActionIndex) -> Result<Progress, Stop> {
        let cached = self.case.cached.take();
        let Some(action) = self.first_automatic_action(cached)? else { return Ok(self.finish_call(last)) };
        let program = self.program;
        self.build_transients(program.actions[action].id)?;
        let record = self.case.current.iter().position(|record| program.steps[record.step].actions.contains(&action));
        // The engine clears its cache and looks for the acting record, after it has accepted the action.
        let is_available = match record.filter(|_| cached == Some((action, true)) && self.case.current.len() > 1) {
            Some(record) => self.allows(action, Some(self.case.current[record].step))?,
            None => true,
        };
        if is_available {
            return self.take(action, record, true);
        }
        self.observer.record(TraceEvent::Repeated(action));
        self.take(action, record, false).map_err(|stop| match stop {
            Stop::Failed(_) => Stop::Failed(message!("stop-repeated", action = program.actions[action].name)),
            other => other,
        })
    }

    /// `record` is the oldest whose step has the action, and `is_available` the result of its conditions there.
    #[inline]
    fn take(&mut self, action: ActionIndex, record: Option<usize>, is_available: bool) -> Result<Progress, Stop> {
        let program = self.program;
        let (code, is_alone) = (&program.actions[action], self.case.current.len() == 1);
        let progress = self.transition(action, if is_alone { Some(0) } else { record.filter(|_| is_available) })?;
        let is_guarded = code.restriction.is_some() || program.global_conditions.is_some();
        if code.auto && is_guarded && !is_alone && record.is_some() && progress != Progress::Done {
            let is_listed = self.automatic_actions().any(|(listed, _)| listed == action);
            self.case.cached = is_listed.then_some((action, is_available));
        }
        Ok(progress)
    }

    /// Runs a trigger function. No transition or automatic action follows.
    pub fn trigger(&mut self, id: i32) -> Result<Progress, Stop> {
        let known = self.program.triggers.iter().find(|(trigger, _)| *trigger == id);
        let &(_, call) = known.filter(|_| self.case.phase == Phase::Activated).ok_or(Stop::Unavailable)?;
        self.build_transients(0)?;
        self.observer.record(TraceEvent::Triggered(id));
        self.perform(&[call]).map(|()| Progress::Done)
    }

    /// Whether a permission of a current step is granted.
    pub fn grants(&mut self, restriction: Option<&Guard>, step: StepIndex) -> Result<bool, Stop> {
        self.build_transients(0)?;
        self.holds(restriction, Context::Restriction(Some(step)))
    }

    /// Whether an action is on offer, for a record of `step` or, without one, as an initial or global action.
    pub fn offers(&mut self, action: ActionIndex, step: Option<StepIndex>) -> Result<bool, Stop> {
        self.build_transients(0)?;
        self.allows(action, step)
    }

    fn allows(&mut self, action: ActionIndex, step: Option<StepIndex>) -> Result<bool, Stop> {
        let program = self.program;
        let global = program.global_conditions.as_ref().filter(|_| self.case.phase != Phase::Created);
        let restriction = program.actions[action].restriction.as_ref();
        if global.is_none() && restriction.is_none() {
            return Ok(true);
        }
        let (context, kept) = (Context::Restriction(step), self.transients.len());
        let allowed = self.holds(global, context)? && self.holds(restriction, context)?;
        // A restriction's writes to the transient variables are discarded.
        self.transients.truncate(kept);
        Ok(allowed)
    }

    /// The available action with this id, and the index of its record unless it is global.
    /// The engine judges an action once, so a common action is judged for the oldest step that has it.
    fn find_available(&mut self, id: i32) -> Result<(ActionIndex, Option<usize>), Stop> {
        let program = self.program;
        for &action in &program.global_actions {
            if program.actions[action].id == id && self.allows(action, None)? {
                return Ok((action, None));
            }
        }
        let mut refused: Option<(ActionIndex, StepIndex)> = None;
        for record in 0..self.case.current.len() {
            let step = self.case.current[record].step;
            for &action in program.steps[step].actions.iter().filter(|action| program.actions[**action].id == id) {
                match refused.filter(|(judged, _)| *judged == action) {
                    None if self.allows(action, Some(step))? => return Ok((action, Some(record))),
                    None => refused = Some((action, step)),
                    Some((_, judged)) if judged != step && self.allows(action, Some(step)) == Ok(true) => {
                        return Err(Stop::JudgedElsewhere { step, judged, name: program.steps[judged].name.clone() });
                    }
                    Some(_) => {}
                }
            }
        }
        Err(Stop::Unavailable)
    }

    fn automatic_actions(&self) -> impl Iterator<Item = (ActionIndex, Option<StepIndex>)> {
        let program = self.program;
        let of_step = |step: StepIndex| program.steps[step].actions.iter().map(move |action| (*action, Some(step)));
        let of_steps = self.case.current.iter().flat_map(move |record| of_step(record.step));
        let global = program.global_actions.iter().map(|action| (*action, None));
        global.chain(of_steps).filter(|(action, _)| program.actions[*action].auto)
    }

    /// The engine lists them all first, and an error in any one condition empties the list.
    fn first_automatic_action(&mut self, cached: Option<(ActionIndex, bool)>) -> Result<Option<ActionIndex>, Stop> {
        let (mut first, listed) = (None, self.automatic_actions().collect::<Vec<_>>());
        for (position, &(action, step)) in listed.iter().enumerate() {
            if listed[..position].iter().any(|(earlier, _)| *earlier == action) {
                continue;
            }
            let known = cached.filter(|(judged, _)| *judged == action).map(|(_, is_available)| Ok(is_available));
            match known.unwrap_or_else(|| self.offers(action, step)) {
                Ok(offered) => first = first.or(offered.then_some(action)),
                Err(stop @ Stop::Unanswered { .. }) if first.is_none() => return Err(stop),
                Err(Stop::Unanswered { .. }) => {}
                Err(_) => return Ok(None),
            }
        }
        Ok(first)
    }

    fn finish_call(&mut self, last: ActionIndex) -> Progress {
        let program = self.program;
        let is_idle = self.case.current.iter().all(|record| program.is_end_step(record.step));
        if is_idle && program.finishes_implicitly && !program.initial_actions.contains(&last) {
            self.complete(last, false);
        }
        Progress::Done
    }

    fn transition(&mut self, index: ActionIndex, acting: Option<usize>) -> Result<Progress, Stop> {
        let program = self.program;
        let action = &program.actions[index];
        let step = acting.map(|record| self.case.current[record].step);
        self.observer.record(TraceEvent::Acting { action: index, step });
        self.validate(&action.validators)?;
        self.perform(step.map_or(&[], |step| &program.steps[step].post_functions))?;
        self.perform(&action.pre_functions)?;

        let chosen = self.choose(action, step)?;
        let outcome = &program.outcomes[chosen];
        self.observer.record(TraceEvent::Chose(chosen));
        self.validate(&outcome.validators)?;
        self.perform(&outcome.pre_functions)?;
        match outcome.destination {
            Destination::Split(split) => self.split(split, action, acting)?,
            Destination::Join(join) => self.join(join, action.finish, outcome.old_status.literal, acting)?,
            Destination::Step(_) | Destination::SameStep | Destination::Missing("step", _) | Destination::Nowhere
                if action.finish => {}
            _ => self.enter(chosen, acting)?,
        }
        self.perform(&outcome.post_functions)?;
        self.perform(&action.post_functions)?;

        self.case.phase = Phase::Activated;
        Ok(if action.finish {
            self.complete(index, true);
            Progress::Done
        } else if program.has_automatic_actions && self.automatic_actions().next().is_some() {
            Progress::After(index)
        } else {
            self.finish_call(index)
        })
    }

    fn choose(&mut self, action: &ActionCode, step: Option<StepIndex>) -> Result<OutcomeIndex, Stop> {
        for &outcome in &action.conditional {
            if self.holds(self.program.outcomes[outcome].conditions.as_ref(), Context::Outcome(step))? {
                return Ok(outcome);
            }
            self.observer.record(TraceEvent::Rejected(outcome));
        }
        action.otherwise.ok_or_else(|| Stop::Broken(message!("stop-no-unconditional-result", name = action.name)))
    }

    fn enter(&mut self, by: OutcomeIndex, closing: Option<usize>) -> Result<(), Stop> {
        let program = self.program;
        let outcome = &program.outcomes[by];
        let broken = |message| Err(Stop::Broken(message));
        let step = match (outcome.destination, closing) {
            (Destination::Step(step), _) => step,
            (Destination::SameStep, Some(record)) => self.case.current[record].step,
            (Destination::SameStep, None) => return Err(Stop::Failed(message!("stop-no-step-to-stay-in"))),
            (Destination::Missing(space, id), _) => {
                return broken(message!("stop-unknown-target", space = word(space), id = id));
            }
            (Destination::Nowhere, _) => return broken(message!("stop-no-target")),
            (Destination::Split(_) | Destination::Join(_), _) => return broken(message!("stop-gateway-chain")),
        };
        let owner = self.symbol(&outcome.owner, Usage::Owner)?.unwrap_or(Symbol::NONE);
        let (old_status, status) = (self.status(&outcome.old_status)?, self.status(&outcome.status)?);
        if let Some(record) = closing {
            self.close(record, old_status);
        }
        let record = Record { step, status, owner, ..Record::default() };
        self.case.current.push(record);
        self.created = Some(record);
        self.observer.record(TraceEvent::Entered { by, record });
        if let Some(due_date) = outcome.due_date.as_ref().filter(|_| self.observer.wants_reasons()) {
            let delay = self.symbol(due_date, Usage::Arg)?.and_then(|text| program.symbols.text(text).parse().ok());
            if let Some(delay @ 1..) = delay {
                self.observer.record(TraceEvent::Due(delay));
            }
        }
        self.perform(&program.steps[step].pre_functions)
    }

    fn status(&mut self, text: &Text) -> Result<Symbol, Stop> {
        let missing =
            |program: &Program| message!("stop-status-without-value", status = program.symbols.text(text.literal));
        self.symbol(text, Usage::Status)?.ok_or_else(|| Stop::Failed(missing(self.program)))
    }

    fn close(&mut self, record: usize, status: Symbol) {
        let caller = if self.program.reads_record_callers { self.caller_symbol() } else { Symbol::NONE };
        let open = self.case.current.remove(record);
        self.case.history.push(Record { status, action: self.action_id, caller, ..open });
    }

    fn split(&mut self, split: SplitIndex, action: &ActionCode, mut closing: Option<usize>) -> Result<(), Stop> {
        let program = self.program;
        let branches = &program.splits[split].branches;
        if branches.is_empty() {
            return Err(Stop::Broken(message!("split-has-no-branches")));
        }
        self.observer.record(TraceEvent::Split(split));
        let outcomes = || branches.iter().map(|branch| &program.outcomes[*branch]);
        outcomes().try_for_each(|outcome| self.validate(&outcome.validators))?;
        outcomes().try_for_each(|outcome| self.perform(&outcome.pre_functions))?;
        if !action.finish {
            branches.iter().try_for_each(|branch| self.enter(*branch, closing.take()))?;
        }
        outcomes().try_for_each(|outcome| self.perform(&outcome.post_functions))
    }

    fn join(&mut self, index: JoinIndex, finish: bool, status: Symbol, acting: Option<usize>) -> Result<(), Stop> {
        let program = self.program;
        let join = &program.joins[index];
        let acting = acting.ok_or_else(|| Stop::Failed(message!("stop-no-arriving-step")))?;
        self.close(acting, status);
        let fired = self.join_is_met(index)?;
        self.observer.record(TraceEvent::Arrived { join: index, fired });
        if !fired {
            return Ok(());
        }
        let by = join.outcome.ok_or_else(|| Stop::Broken(message!("join-has-no-result")))?;
        let outcome = &program.outcomes[by];
        self.validate(&outcome.validators)?;
        self.perform(&outcome.pre_functions)?;
        // The other feeders' records move to history unclosed: they keep their status, and no function runs.
        let feeds = |record: &mut Record| program.steps[record.step].feeds.contains(&index);
        self.case.history.extend(self.case.current.extract_if(.., feeds));
        if !finish {
            self.enter(by, None)?;
        }
        self.perform(&outcome.post_functions)
    }

    /// The record that has just arrived is the last in history.
    fn join_is_met(&mut self, index: JoinIndex) -> Result<bool, Stop> {
        let program = self.program;
        let join = &program.joins[index];
        let Some((arrived, earlier)) = self.case.history.split_last() else { return Ok(false) };
        let others = self.case.current.iter().chain(earlier.iter().rev());
        // A global action can bring a record whose step does not feed the join.
        let is_countable = |_: &&Tally| !self.observer.wants_reasons() && join.feeders.contains(&arrived.step);
        if let Some(tally) = join.tally.as_ref().filter(is_countable) {
            let has_arrived = |(step, statuses): &&(StepIndex, Vec<Symbol>)| {
                let newest = [arrived].into_iter().chain(others.clone()).find(|record| record.step == *step);
                newest.is_some_and(|record| statuses.contains(&record.status))
            };
            let Some(may_lack) = tally.branches.len().checked_sub(tally.needed) else { return Ok(false) };
            return Ok(tally.branches.iter().filter(|branch| !has_arrived(branch)).nth(may_lack).is_none()
                && !self.case.current.iter().any(|record| tally.blockers.contains(&(record.step, record.status))));
        }
        let feeding = others.filter(|record| program.steps[record.step].feeds.contains(&index));
        self.join_set = Some([arrived].into_iter().chain(feeding).copied().collect());
        self.holds(join.conditions.as_ref(), Context::Join)
    }

    /// Uses the unconditional result's old-status, as written, whichever result was chosen.
    fn complete(&mut self, index: ActionIndex, by_finish: bool) {
        let action = &self.program.actions[index];
        let status = action.otherwise.map_or(Symbol::NONE, |outcome| self.program.outcomes[outcome].old_status.literal);
        let closed = self.case.current.drain(..).map(|record| Record { status, action: action.id, ..record });
        self.case.history.extend(closed);
        self.case.phase = Phase::Completed;
        self.observer.record(TraceEvent::Completed { by_finish });
    }
}
