//! Tracks the rounds of joins, and the records and data left from earlier rounds, which the engine does not keep.

use super::{Fault, Model, Place, Resource, State, Stepper, Trace, Var, sorted_set};
use crate::workflow::engine::*;

/// Case data that a join tests and its own branches set, such as a flag for each signer.
pub struct RoundDatum {
    pub name: Symbol,
    var: Var,
    join: JoinIndex,
    /// The calls of the branches that set it.
    setters: Vec<CallIndex>,
}

pub fn round_data(model: &Model) -> Vec<RoundDatum> {
    let (Model { program, data, wiring, .. }, footprints) = (model, model.footprints());
    let mut found = Vec::new();
    for (join, code) in program.joins.iter().enumerate() {
        let tests = code.conditions.iter().flat_map(Guard::calls);
        let tested = sorted_set(tests.flat_map(|call| &data.uses[call].reads).copied());
        for (var, name) in tested.into_iter().filter_map(|var| Some((var, data.kept_names[var]?))) {
            let inside = wiring.blocks[join].iter().filter_map(|place| footprints.at(*place));
            let calls = inside.filter(|it| it.writes.contains(&Resource::Data(var))).flat_map(|it| &it.calls);
            let setters: Vec<CallIndex> =
                calls.copied().filter(|call| data.uses[*call].writes.contains(&var)).collect();
            if !setters.is_empty() {
                found.push(RoundDatum { name, var, join, setters });
            }
        }
    }
    found
}

impl Stepper<'_> {
    pub(super) fn watch_joins(&mut self, before: &State, action: Option<ActionIndex>) {
        let Model { program, wiring, .. } = self.model;
        let mut acting = None;
        for index in 0..self.trace.0.len() {
            match self.trace.0[index] {
                TraceEvent::Acting { step, .. } => acting = step,
                TraceEvent::Chose(outcome) => {
                    // A record that is closed by any other result is no arrival, whatever its status.
                    if let Some(step) = acting.filter(|step| !program.steps[*step].feeds.is_empty()) {
                        let arrives = matches!(program.outcomes[outcome].destination, Destination::Join(_));
                        self.next.set_stale(step, !arrives);
                    }
                }
                TraceEvent::Split(split) => {
                    for &join in &wiring.rounds_started[split] {
                        self.next.round(join).has_fired = false;
                        for step in &program.joins[join].feeders {
                            self.next.set_stale(*step, true);
                        }
                        let round_data = self.model.round_data();
                        for (name, is_old) in &mut self.next.round_data {
                            *is_old |= round_data.iter().any(|datum| datum.join == join && datum.name == *name);
                        }
                    }
                }
                TraceEvent::Arrived { join, fired: false } => {
                    let round = self.next.round(join);
                    round.is_waiting |= !round.has_fired;
                }
                TraceEvent::Arrived { join, fired: true } => {
                    let round = self.next.round(join);
                    if round.has_fired {
                        self.faults.push(Fault::JoinFiresTwice { join });
                    }
                    (round.has_fired, round.is_waiting) = (wiring.has_rounds[join], false);
                    let early = self.overtaken_branch(before, action, join);
                    self.faults.extend(early.map(|step| Fault::JoinFiresEarly { join, step }));
                    self.faults.extend(self.fires_on_old_data(before, action, join));
                }
                TraceEvent::Entered { record, .. } => {
                    let is_twice =
                        self.next.case.current.iter().filter(|other| other.step == record.step).nth(1).is_some();
                    if is_twice && !program.is_end_step(record.step) {
                        self.faults.push(Fault::StepOpensTwice { step: record.step });
                    }
                    for round in self.next.rounds.iter_mut().filter(|it| it.has_fired && self.model.may_pass_again) {
                        let is_inside = |step: StepIndex| wiring.blocks_of[step].contains(&round.join);
                        let is_beyond = |step: StepIndex| !is_inside(step) && wiring.is_beyond(round.join, step);
                        round.has_fired = !(is_inside(record.step) && acting.is_some_and(is_beyond));
                    }
                }
                TraceEvent::Completed { by_finish: true } => self.next.rounds.clear(),
                TraceEvent::Completed { by_finish: false } => {
                    let waiting = self.next.rounds.iter().filter(|round| round.is_waiting);
                    self.faults.extend(waiting.map(|round| Fault::JoinNeverFires { join: round.join }));
                }
                _ => {}
            }
        }
        if !self.oracle.calls.is_empty() {
            self.mark_round_data(before);
        }
    }

    fn mark_round_data(&mut self, before: &State) {
        for datum in self.model.round_data() {
            let has_changed = before.case.datum(datum.name) != self.next.case.datum(datum.name);
            for (call, _) in &self.oracle.calls {
                let uses = &self.model.data.uses[*call];
                if uses.overwrites.contains(&datum.var) || (has_changed && uses.writes.contains(&datum.var)) {
                    let round_data = &mut self.next.round_data;
                    let builds_on_old = uses.reads.contains(&datum.var) && round_data.contains(&(datum.name, true));
                    round_data.retain(|(name, _)| *name != datum.name);
                    if datum.setters.contains(call) {
                        round_data.push((datum.name, builds_on_old));
                        round_data.sort_unstable();
                    }
                }
            }
        }
    }

    /// A feeder whose stale record made the join fire while its branch had yet to arrive.
    fn overtaken_branch(&self, before: &State, action: Option<ActionIndex>, join: JoinIndex) -> Option<StepIndex> {
        let Model { program, wiring, .. } = self.model;
        let feeders = &program.joins[join].feeders;
        let under_way = |step: &StepIndex| {
            let mut others = before.case.current.iter().filter(|record| !feeders.contains(&record.step));
            others.any(|record| wiring.reach_in_round(record.step, join).contains(&Place::Step(*step)))
        };
        let overtaken: Vec<StepIndex> =
            before.stale.iter().copied().filter(|step| feeders.contains(step)).filter(under_way).collect();
        let first = *overtaken.first()?;
        let mut without = before.clone();
        without.case.history.retain(|record| !overtaken.contains(&record.step));
        (!self.fires_in(without, action, join)).then_some(first)
    }

    fn fires_on_old_data(&self, before: &State, action: Option<ActionIndex>, join: JoinIndex) -> Option<Fault> {
        let is_old = |datum: &&RoundDatum| datum.join == join && before.round_data.contains(&(datum.name, true));
        let old: Vec<&RoundDatum> = self.model.round_data().iter().filter(is_old).collect();
        let (first, (_, arriving)) = (old.first()?, self.trace.acting()?);
        let mut others = before.case.current.iter().map(|record| record.step).filter(|step| Some(*step) != arriving);
        let step = others.find(|step| self.model.wiring.blocks_of[*step].contains(&join))?;
        let counts_on = |datum: &&RoundDatum| {
            let mut uses = self.oracle.calls.iter().filter(|(call, _)| datum.setters.contains(call));
            uses.any(|(call, _)| self.model.data.uses[*call].reads.contains(&datum.var))
        };
        let fires_without = |names: &dyn Fn(Symbol) -> bool| {
            let mut without = before.clone();
            without.case.data.retain(|(name, _)| !names(*name));
            self.fires_in(without, action, join)
        };
        let counter = old.iter().copied().find(counts_on);
        if counter.is_none() && fires_without(&|name| old.iter().any(|datum| datum.name == name)) {
            return None;
        }
        let needed = || old.iter().copied().find(|datum| !fires_without(&|name| name == datum.name));
        Some(Fault::JoinFiresOnOldData { join, step, name: counter.or_else(needed).unwrap_or(first).name })
    }

    /// Whether the last attempt would have fired the join in this state too.
    fn fires_in(&self, mut state: State, action: Option<ActionIndex>, join: JoinIndex) -> bool {
        let mut trace = Trace::default();
        _ = self.oracle.repeating().run(&mut state, action, &mut trace);
        trace.0.contains(&TraceEvent::Arrived { join, fired: true })
    }
}
