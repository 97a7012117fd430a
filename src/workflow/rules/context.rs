//! The input of the workflow rules, and the queries that several of them share.

use std::cell::OnceCell;

use super::prelude::*;
use crate::machine::Run;
use crate::machine::search::abridged_list;
use crate::workflow::simulation::Simulator;

pub struct RuleContext<'a> {
    pub workflow: &'a Workflow,
    pub program: &'a Program,
    pub diagnostics: &'a [SourceDiagnostic],
    /// The findings of `status-never-set`, which also explain dead actions and results.
    pub statuses_never_set: OnceCell<Vec<Finding>>,
    simulator: &'a Simulator,
    /// `None` if the runs were not searched.
    runs: Option<&'a Exploration>,
    wiring: OnceCell<Wiring>,
}

impl<'a> RuleContext<'a> {
    pub fn new(
        workflow: &'a Workflow,
        diagnostics: &'a [SourceDiagnostic],
        simulator: &'a Simulator,
        runs: Option<&'a Exploration>,
    ) -> Self {
        let (statuses_never_set, wiring) = Default::default();
        RuleContext { workflow, program: &simulator.program, diagnostics, statuses_never_set, simulator, runs, wiring }
    }

    pub fn wiring(&self) -> &Wiring {
        self.wiring.get_or_init(|| Wiring::of(self.program))
    }

    pub fn counterexamples(&self) -> impl Iterator<Item = &Counterexample> {
        self.runs.into_iter().flat_map(|runs| &runs.counterexamples)
    }

    pub fn report_each(&self, report: impl FnMut(&Counterexample) -> Option<Finding>) -> Vec<Finding> {
        self.counterexamples().filter_map(report).collect()
    }

    /// The counterexamples for whose fault `select` gives a value: the sure ones first, then the shorter.
    pub fn best_first<T>(&self, select: impl Fn(&Fault) -> Option<T>) -> Vec<(T, &Counterexample)> {
        let mut selected: Vec<_> = self.counterexamples().filter_map(|it| Some((select(&it.fault)?, it))).collect();
        selected.sort_by_key(|(_, it)| (!it.is_sure, it.run.len()));
        selected
    }

    /// Only a search that saw every run can show that something never happens.
    pub fn complete_search(&self) -> Option<&Exploration> {
        self.runs.filter(|runs| runs.stats.limit.is_none() && !runs.stats.is_cut)
    }

    /// The run in the simulator, and why its last event did not go through.
    pub fn replay(&self, counterexample: &Counterexample) -> (Run<Simulator>, Option<Stop>) {
        let (mut run, mut stop) = (Run::new(self.simulator.clone()), None);
        for event in &counterexample.run {
            stop = run.send(event).err();
        }
        (run, stop)
    }

    /// The first few, in quotes.
    pub fn step_names(&self, steps: impl IntoIterator<Item = StepIndex>) -> Message {
        abridged_list(steps.into_iter().map(|step| self.quoted_step(step)), MAX_LISTED_NAMES)
    }

    pub fn quoted_step(&self, step: StepIndex) -> Message {
        Message::from("“") + self.program.steps[step].name.clone() + "”"
    }
}

pub fn trace(run: &Run<Simulator>) -> impl DoubleEndedIterator<Item = &TraceEvent> {
    run.past().iter().flat_map(|entry| &entry.trace)
}
