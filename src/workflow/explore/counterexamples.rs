//! From a fault in the graph to a run that the simulator has played.

use std::collections::BTreeMap;

use super::{Counterexample, Example, Fault, Footprint, Resource, Search, Stepper, Witness};
use crate::machine::search::{MoveKind, StateId};
use crate::machine::{Machine, Run};
use crate::workflow::engine::*;
use crate::workflow::simulation::{Event, Offer, Simulator};

impl Search<'_> {
    /// The best of the examples, with a path to it, and whether users can force it.
    pub fn best_example(&self, examples: &[Example]) -> Option<(Example, Vec<StateId>, bool)> {
        let first = *examples.first()?;
        let path = self.bfs.graph.discovery_path(first.from);
        let is_sure =
            |ends: &[StateId]| self.bfs.graph.all_moves(ends[0]).any(|step| step == (ends[1], MoveKind::Must));
        if !first.assumes && path.windows(2).all(is_sure) {
            return Some((first, path, true));
        }
        let sure: Vec<StateId> =
            examples.iter().filter(|example| !example.assumes).map(|example| example.from).collect();
        let forced = self.bfs.graph.forced_path(&sure).and_then(|path| {
            Some((*examples.iter().find(|example| !example.assumes && Some(&example.from) == path.last())?, path, true))
        });
        forced.or(Some((first, path, false)))
    }

    pub fn counterexample(&mut self, fault: &Fault, examples: &[Example]) -> Option<Counterexample> {
        let (example, path, mut is_sure) = self.best_example(examples)?;
        let mut witness = Witness::default();
        self.retrace_path(&mut witness, &path)?;
        match *fault {
            Fault::Deadlock { step } | Fault::OnlyAbandon { step, .. } => {
                is_sure &= !self.application_may_unblock(&[step])
            }
            Fault::CannotFinish { ref steps } => is_sure &= !self.application_may_unblock(steps),
            Fault::AutoLoop { .. } => {}
            Fault::ActionFails { action } => {
                self.retrace(&mut witness, example.from, |stepper, tried, result| {
                    result.as_ref().is_err_and(|stop| !stop.is_refusal() && !matches!(stop, Stop::Broken(_)))
                        && stepper.trace.acting().map(|(acting, _)| acting).or(tried) == Some(action)
                })?;
            }
            _ => {
                let throws = |stepper: &Stepper<'_>, _, tried: &Result<(), Stop>| {
                    tried.is_err() && stepper.faults.contains(fault)
                };
                if example.from != example.to || self.retrace(&mut witness, example.from, throws).is_none() {
                    self.retrace_move(&mut witness, example, |it| it.faults.contains(fault))?;
                    // The chain may go on for ever or throw, and the run then shows that too.
                    self.finish_event(&mut witness, example.to);
                }
            }
        }
        self.confirmed(Counterexample { fault: fault.clone(), run: witness.events(self.space.stepper.model)?, is_sure })
    }

    /// The search forgets things that the simulator keeps, so nothing is reported that the simulator does not show.
    pub fn confirmed(&self, counterexample: Counterexample) -> Option<Counterexample> {
        let simulator = Simulator::of(self.program());
        let mut run = Run::new(simulator.clone());
        let (last, before) = counterexample.run.split_last()?;
        // A validator can stop a chain of automatic actions, and the transitions before it stay done.
        let mut send = |event| {
            let known = run.past().len();
            run.send(event)
                .or_else(|stop| if stop.is_refusal() && run.past().len() > known { Ok(()) } else { Err(stop) })
        };
        before.iter().try_for_each(&mut send).ok()?;
        let sent = send(last);
        let (case, mut trace) = (&run.case().case, run.past().iter().flat_map(|entry| &entry.trace));
        let holds = match &counterexample.fault {
            Fault::AutoLoop { .. } => matches!(sent, Err(Stop::Endless(_))),
            Fault::ActionFails { .. } => matches!(sent, Err(Stop::Script { .. } | Stop::Failed(_))),
            Fault::CommonActionRefused { .. } => matches!(sent, Err(Stop::JudgedElsewhere { .. })),
            Fault::AutoRepeats { action } if sent.is_ok() => trace.any(|it| *it == TraceEvent::Repeated(*action)),
            Fault::JoinNeverFires { .. } => sent.is_ok() && case.phase == Phase::Completed,
            Fault::Deadlock { step } => {
                let event = Event { answers: BTreeMap::new(), ..last.clone() };
                let is_open = |offer: &Offer| {
                    let event = Event { action: simulator.program.actions[offer.action].id, ..event.clone() };
                    offer.available == Ok(true) && simulator.step(run.case(), &event).stop.is_none()
                };
                sent.is_ok()
                    && case.current.iter().any(|record| record.step == *step)
                    && !simulator.offers(run.case(), &event).iter().any(is_open)
            }
            Fault::OnlyAbandon { .. } | Fault::CannotFinish { .. } => sent.is_ok() && case.phase == Phase::Activated,
            _ => !sent.is_err_and(|stop| stop.is_refusal() || matches!(stop, Stop::Unanswered { .. })),
        };
        holds.then_some(counterexample)
    }

    /// Whether these steps wait on case data that the application's own functions could change.
    fn application_may_unblock(&self, steps: &[StepIndex]) -> bool {
        let model = self.space.stepper.model;
        let reads =
            |step: &StepIndex| Footprint::of_actions(model, &model.program.steps[*step].actions, Some(*step)).reads;
        model.data.has_opaque_function && steps.iter().flat_map(reads).any(|read| matches!(read, Resource::Data(_)))
    }
}
