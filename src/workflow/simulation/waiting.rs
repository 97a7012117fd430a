//! Whom a join is waiting for.

use std::collections::BTreeMap;

use super::Simulator;
use crate::base::message::{Message, message};
use crate::machine::Run;
use crate::workflow::engine::{JoinIndex, Phase, Program, StepIndex, TraceEvent};

pub struct Waiting {
    pub join: JoinIndex,
    pub arrived: usize,
    pub needed: usize,
    missing: Vec<StepIndex>,
}

impl Waiting {
    /// For each join that has not fired since its last arrival, while the case runs.
    pub fn at_joins(run: &Run<Simulator>) -> Vec<Waiting> {
        let (program, case) = (&run.machine().program, &run.case().case);
        let mut arrivals: BTreeMap<JoinIndex, Vec<StepIndex>> =
            (0..program.joins.len()).map(|join| (join, Vec::new())).collect();
        let mut acting = None;
        for event in run.past().iter().flat_map(|entry| &entry.trace) {
            match *event {
                TraceEvent::Acting { step, .. } => acting = step,
                TraceEvent::Arrived { join, fired: true } => _ = arrivals.remove(&join),
                TraceEvent::Arrived { join, .. } => arrivals.entry(join).or_default().extend(acting),
                TraceEvent::Entered { record, .. } => {
                    for join in &program.steps[record.step].feeds {
                        arrivals.entry(*join).or_default().retain(|step| *step != record.step);
                    }
                }
                _ => {}
            }
        }
        let waiting = |(join, arrivals): (JoinIndex, Vec<StepIndex>)| {
            let code = &program.joins[join];
            // A branch that came with another status than the join wants is still waited for.
            let counts = |step: &StepIndex| {
                let status = case.history.iter().rfind(|record| record.step == *step).map(|record| record.status);
                let is_wanted = |(branch, statuses): &(_, Vec<_>)| {
                    branch == step && status.is_some_and(|it| statuses.contains(&it))
                };
                arrivals.contains(step) && code.tally.as_ref().is_none_or(|tally| tally.branches.iter().any(is_wanted))
            };
            let (steps, needed) = code.tally.as_ref().map_or((code.feeders.clone(), code.feeders.len()), |tally| {
                (tally.branches.iter().map(|(step, _)| *step).collect(), tally.needed)
            });
            let (arrived, missing): (Vec<StepIndex>, Vec<StepIndex>) = steps.into_iter().partition(counts);
            Waiting { join, arrived: arrived.len(), needed, missing }
        };
        arrivals.retain(|_, arrivals| case.phase == Phase::Activated || !arrivals.is_empty());
        arrivals.into_iter().map(waiting).collect()
    }

    pub fn message(&self, program: &Program) -> Message {
        let id = program.joins[self.join].id;
        let names = Message::join(self.missing.iter().map(|step| program.steps[*step].name.clone()), ", ");
        match self.needed.saturating_sub(self.arrived) {
            _ if self.missing.is_empty() => message!("every-branch-has-reached", id = id),
            more if more < self.missing.len() => message!("join-waits-for-some", id = id, more = more, names = names),
            _ => message!("join-waits-for-all", id = id, names = names),
        }
    }
}
