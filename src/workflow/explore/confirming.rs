//! From a fault in the graph to a run that the simulator has played.

use std::collections::BTreeMap;

use super::Searched;
use super::faults::{Counterexample, Fault};
use super::footprint::{Footprint, Resource};
use super::seen::Example;
use super::witness::Draft;
use crate::machine::search::{Link, StateId};
use crate::machine::{Machine, Run};
use crate::workflow::engine::*;
use crate::workflow::simulation::{Event, Offer, Simulator};

impl Searched<'_> {
    /// The best of the examples, with a way to it, and whether users can force it.
    pub fn approach(&self, examples: &[Example]) -> Option<(Example, Vec<StateId>, bool)> {
        let first = *examples.first()?;
        let way = self.search.graph.first_way(first.from);
        let is_sure = |ends: &[StateId]| self.search.graph.all_moves(ends[0]).any(|step| step == (ends[1], Link::Sure));
        if !first.assumes && way.windows(2).all(is_sure) {
            return Some((first, way, true));
        }
        let sure: Vec<StateId> =
            examples.iter().filter(|example| !example.assumes).map(|example| example.from).collect();
        let forced = self.search.graph.sure_way(&sure).and_then(|way| {
            Some((*examples.iter().find(|example| !example.assumes && Some(&example.from) == way.last())?, way, true))
        });
        forced.or(Some((first, way, false)))
    }

    pub fn counterexample(&mut self, fault: &Fault, examples: &[Example]) -> Option<Counterexample> {
        let (example, way, mut is_sure) = self.approach(examples)?;
        let mut draft = Draft::default();
        self.retrace_way(&mut draft, &way)?;
        match *fault {
            Fault::Deadlock { step } | Fault::OnlyAbandon { step, .. } => {
                is_sure &= !self.application_may_free(&[step])
            }
            Fault::CannotFinish { ref steps } => is_sure &= !self.application_may_free(steps),
            Fault::AutoLoop { .. } => {}
            Fault::ActionFails { action } => {
                self.retrace(&mut draft, example.from, |mover, tried, result| {
                    result.as_ref().is_err_and(|stop| !stop.is_refusal() && !matches!(stop, Stop::Broken(_)))
                        && mover.notes.acting().map(|(acting, _)| acting).or(tried) == Some(action)
                })?;
            }
            _ if example.from == example.to
                && self
                    .retrace(&mut draft, example.from, |mover, _, tried| tried.is_err() && mover.faults.contains(fault))
                    .is_some() => {}
            _ => {
                self.retrace_move(&mut draft, example.from, example.to, |mover| mover.faults.contains(fault))?;
                // The chain may go on for ever or throw, and the run then shows that too.
                self.finish_event(&mut draft, example.to);
            }
        }
        self.confirmed(Counterexample {
            fault: fault.clone(),
            run: draft.events(self.explorer.mover.setting)?,
            is_sure,
        })
    }

    /// The search forgets things that the simulator keeps, so nothing is reported that the simulator does not show.
    pub fn confirmed(&self, counterexample: Counterexample) -> Option<Counterexample> {
        let simulator = Simulator { program: self.program() };
        let mut run = Run::new(simulator.clone());
        let (last, before) = counterexample.run.split_last()?;
        // A validator can stop a chain of automatic actions, and what went before it stays done.
        let mut send = |event| {
            let known = run.past().len();
            run.send(event)
                .or_else(|stop| if stop.is_refusal() && run.past().len() > known { Ok(()) } else { Err(stop) })
        };
        before.iter().try_for_each(&mut send).ok()?;
        let sent = send(last);
        let (case, mut notes) = (&run.case().case, run.past().iter().flat_map(|entry| &entry.notes));
        let holds = match (&counterexample.fault, sent) {
            (Fault::AutoLoop { .. }, sent) => matches!(sent, Err(Stop::Endless(_))),
            (Fault::ActionFails { .. }, sent) => matches!(sent, Err(Stop::Script { .. } | Stop::Failed(_))),
            (Fault::CommonActionRefused { .. }, sent) => matches!(sent, Err(Stop::JudgedElsewhere { .. })),
            (Fault::AutoRepeats { action }, Ok(())) => notes.any(|note| *note == TraceEvent::Repeated(*action)),
            (Fault::JoinNeverFires { .. }, sent) => sent.is_ok() && case.phase == Phase::Completed,
            (Fault::Deadlock { step }, sent) => {
                let event = Event { answers: BTreeMap::new(), ..last.clone() };
                let is_open = |offer: &Offer| {
                    offer.available == Ok(true)
                        && simulator
                            .step(
                                run.case(),
                                &Event { action: simulator.program.actions[offer.action].id, ..event.clone() },
                            )
                            .stop
                            .is_none()
                };
                sent.is_ok()
                    && case.current.iter().any(|record| record.step == *step)
                    && !simulator.offers(run.case(), &event).iter().any(is_open)
            }
            (Fault::OnlyAbandon { .. } | Fault::CannotFinish { .. }, sent) => {
                sent.is_ok() && case.phase == Phase::Activated
            }
            (_, sent) => {
                matches!(sent, Ok(()) | Err(Stop::Failed(_) | Stop::Script { .. } | Stop::Broken(_) | Stop::Endless(_)))
            }
        };
        holds.then_some(counterexample)
    }

    /// Whether these steps wait on case data that the application's own functions could change.
    fn application_may_free(&self, steps: &[StepIndex]) -> bool {
        let setting = self.explorer.mover.setting;
        let reads =
            |step: &StepIndex| Footprint::of_actions(setting, &setting.program.steps[*step].actions, Some(*step)).reads;
        setting.data.has_opaque_function && steps.iter().flat_map(reads).any(|read| matches!(read, Resource::Data(_)))
    }
}
