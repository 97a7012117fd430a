//! The faults in the graph, each with a run that the simulator has confirmed.

use std::collections::{BTreeMap, BTreeSet};

use super::{Example, Exploration, Search, State};
use crate::machine::search::{self, Limit, SearchStats, StateId};
use crate::workflow::engine::*;
use crate::workflow::simulation::Event;

/// Of each kind of fault. More would only hide the first.
pub const MAX_COUNTEREXAMPLES: usize = 25;
/// Examples of one fault that are played before it counts as not shown.
pub const MAX_ATTEMPTS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// Automatic actions trigger each other forever. With the first of them.
    AutoLoop { action: ActionIndex },
    /// The engine or a script throws.
    ActionFails { action: ActionIndex },
    /// No caller and no inputs enable any action.
    Deadlock { step: StepIndex },
    /// A livelock, with the steps that the case cycles through.
    CannotFinish { steps: Vec<StepIndex> },
    /// Nothing can be done there, or in the loop that it is in, but to abandon the case.
    OnlyAbandon { step: StepIndex, action: ActionIndex, is_loop: bool },
    /// The engine's cache makes an automatic action run once more, with no step.
    AutoRepeats { action: ActionIndex },
    /// It is on offer in this step, but is judged for an older one.
    CommonActionRefused { action: ActionIndex, step: StepIndex },
    /// The case completes while the join is still waiting.
    JoinNeverFires { join: JoinIndex },
    /// A record of `step` that is no arrival in this round makes the join fire.
    JoinFiresEarly { join: JoinIndex, step: StepIndex },
    /// With a step that is still open, and a datum from an earlier round.
    JoinFiresOnOldData { join: JoinIndex, step: StepIndex, name: Symbol },
    /// A late branch fires the join again in the same round.
    JoinFiresTwice { join: JoinIndex },
    /// The step has two current records at once.
    StepOpensTwice { step: StepIndex },
    /// A loop adds a record of the step each time round.
    Unbounded { step: StepIndex },
}

pub type Counterexample = search::Counterexample<Fault, Event>;

impl Fault {
    pub fn is_livelock(&self) -> bool {
        matches!(self, Fault::CannotFinish { .. } | Fault::OnlyAbandon { is_loop: true, .. })
    }

    /// Whether it leaves the case in a state that the design does not expect, so that later faults are consequences.
    pub fn has_consequences(&self) -> bool {
        use Fault::*;
        matches!(self, JoinFiresEarly { .. } | JoinFiresOnOldData { .. } | JoinFiresTwice { .. } | AutoRepeats { .. })
    }
}

impl Search<'_> {
    pub fn conclude(&mut self) -> Exploration {
        let (mut counterexamples, mut is_undecided) = (Vec::new(), false);
        let mut undecided_state = self.unfinished;
        if self.limit != Some(Limit::Cancelled) {
            let in_loop = self.find_auto_loops(&mut counterexamples, &mut is_undecided);
            let mut faults = self.faults(&in_loop);
            is_undecided |= self.unfinished.is_some() && !faults.keys().any(Fault::is_livelock);
            self.find_unbounded(&mut counterexamples);
            let mut counts = rustc_hash::FxHashMap::default();
            faults.retain(|fault, _| {
                *counts.entry(std::mem::discriminant(fault)).and_modify(|count| *count += 1).or_insert(1)
                    <= MAX_COUNTEREXAMPLES
            });
            for (fault, examples) in faults {
                let counterexample =
                    (0..examples.len().min(MAX_ATTEMPTS)).find_map(|it| self.counterexample(&fault, &examples[it..]));
                is_undecided |= counterexample.is_none();
                undecided_state = undecided_state
                    .or(examples.first().filter(|_| counterexample.is_none()).map(|example| example.from));
                counterexamples.extend(counterexample);
            }
        }
        let observed = &self.space.observed;
        Exploration {
            stats: SearchStats {
                states: self.bfs.graph.len(),
                limit: self.reason_to_stop().or(is_undecided.then_some(Limit::Undecided)),
                growth: undecided_state.filter(|_| is_undecided).and_then(|state| self.undecided_step(state)),
                is_cut: observed.is_cut,
                assumptions: Vec::new(),
            },
            total_states: 0,
            counterexamples,
            is_entered: observed.entered.clone(),
            is_available: observed.available.clone(),
            is_chosen: observed.taking.iter().map(|examples| !examples.is_empty()).collect(),
            failing: observed.failing.iter().copied().chain(self.always_throwing().map(|(action, _)| action)).collect(),
            assumed: self.assumed().collect(),
        }
    }

    pub fn reason_to_stop(&self) -> Option<Limit> {
        self.limit.or((!self.space.observed.grown.is_empty()).then_some(Limit::Unbounded))
    }

    pub fn assumed(&self) -> impl Iterator<Item = CallIndex> {
        let is_assumed = &self.space.observed.is_assumed;
        (0..is_assumed.len()).filter(|call| is_assumed[*call])
    }

    /// The faults in the graph, whether or not a real run shows them.
    pub fn candidate_faults(&self) -> BTreeMap<Fault, Vec<Example>> {
        let loops = self.auto_loops(false);
        let mut faults = self.faults(&loops.values().flatten().copied().collect());
        // A real loop may have only some of the actions.
        for state in loops.into_values().flatten() {
            if let Some(action) = self.state(state).chain {
                faults.entry(Fault::AutoLoop { action }).or_default().push(Example::at(state));
            }
        }
        faults
    }

    /// For each state, whether a case that gets there has ended or shows a fault. `None` if cases need not end.
    pub fn goals(&mut self) -> Option<Vec<bool>> {
        let in_loop = match self.space.stepper.forgotten.is_empty() {
            true => self.find_auto_loops(&mut Vec::new(), &mut false),
            false => self.auto_loops(false).into_values().flatten().collect(),
        };
        Some(self.dead_ends(&in_loop).is_goal).filter(|is_goal| !is_goal.is_empty())
    }

    fn faults(&self, in_auto_loop: &BTreeSet<StateId>) -> BTreeMap<Fault, Vec<Example>> {
        let mut faults = self.space.observed.faults.clone();
        faults.extend(self.dead_ends(in_auto_loop).faults);
        for (action, example) in self.always_throwing() {
            faults.entry(Fault::ActionFails { action }).or_default().push(example);
        }
        faults
    }

    /// Actions with a script that has never run without an error.
    fn always_throwing(&self) -> impl Iterator<Item = (ActionIndex, Example)> {
        let (observed, is_whole) = (&self.space.observed, self.limit.is_none() && self.space.novelty.is_none());
        observed.throwing.iter().filter(move |(call, _)| is_whole && !observed.has_run[**call]).map(|(_, it)| *it)
    }

    pub fn program(&self) -> std::rc::Rc<Program> {
        self.space.stepper.model.program.clone()
    }

    pub fn current_steps(&self, state: StateId) -> Vec<StepIndex> {
        self.state(state).case.current.iter().map(|record| record.step).collect()
    }

    pub fn state(&self, id: StateId) -> State {
        self.space.stepper.packer.unpacked(self.bfs.graph.bytes(id))
    }
}
