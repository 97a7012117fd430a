//! What each part of a workflow can read and change.

use super::Setting;
use super::flow::{CALLER, Name, OWNER, STATUS, Uses, Var};
use super::wiring::Place;
use crate::workflow::builtin::{Builtin, Scope, step_list};
use crate::workflow::comparison::Store;
use crate::workflow::engine::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Resource {
    /// The records of a step, current and past.
    Step(StepIndex),
    Data(Var),
    /// Which round a join is in.
    Round(JoinIndex),
    /// Which of several records is the older.
    Age,
}

#[derive(Clone, Debug, Default)]
pub struct Footprint {
    pub reads: Vec<Resource>,
    pub writes: Vec<Resource>,
    /// It looks at whatever is current, or at data whose name is computed.
    pub reads_everything: bool,
    /// It looks at the caller or the inputs, or sets a transient variable.
    pub uses_event: bool,
    /// The steps whose status, and whose owner, its conditions look at. Nothing is any step.
    pub statuses: Vec<Option<StepIndex>>,
    pub owners: Vec<Option<StepIndex>>,
    /// For each MostRecentOwner, its steps.
    pub recent: Vec<Vec<StepIndex>>,
}

impl Footprint {
    /// All that one transition by one of `actions` does, short of evaluating and firing a join.
    pub fn of_actions(setting: &Setting, actions: &[ActionIndex], step: Option<StepIndex>) -> Footprint {
        let (program, mut all) = (&setting.program, Footprint::default());
        for action in actions.iter().map(|action| &program.actions[*action]) {
            let mut own = Footprint { writes: step.map(Resource::Step).into_iter().collect(), ..Footprint::default() };
            let guards = program.global_conditions.iter().chain(&action.restriction).flat_map(Guard::calls);
            let leaving = step.iter().flat_map(|step| &program.steps[*step].post_functions);
            let functions = [&action.validators, &action.pre_functions, &action.post_functions]
                .into_iter()
                .flatten()
                .chain(leaving)
                .copied();
            guards
                .chain(functions)
                .chain(program.registers.iter().map(|(_, call)| *call))
                .for_each(|call| own.add_call(setting, call, step));
            action.outcomes().for_each(|outcome| own.add_outcome(setting, outcome, step));
            // Nothing comes after the end of the case to see what it changed.
            if action.finish {
                own.reads
                    .append(&mut own.writes.extract_if(.., |written| matches!(written, Resource::Data(_))).collect());
                own.writes.retain(|written| Some(*written) == step.map(Resource::Step));
            }
            all.merge(&own);
        }
        all
    }

    /// A join's conditions and its result, short of the records that it reads and sweeps.
    pub fn of_firing(setting: &Setting, join: JoinIndex) -> Footprint {
        let (code, mut footprint) = (&setting.program.joins[join], Footprint::default());
        code.conditions.iter().flat_map(Guard::calls).for_each(|call| footprint.add_call(setting, call, None));
        code.outcome.into_iter().for_each(|outcome| footprint.add_outcome(setting, outcome, None));
        footprint
    }

    pub fn merge(&mut self, other: &Footprint) {
        for (own, more) in [(&mut self.reads, &other.reads), (&mut self.writes, &other.writes)] {
            own.extend(more);
            own.sort_unstable();
            own.dedup();
        }
        self.reads_everything |= other.reads_everything;
        self.uses_event |= other.uses_event;
        self.statuses.extend(&other.statuses);
        self.owners.extend(&other.owners);
        self.recent.extend(other.recent.iter().cloned());
    }

    /// `self` must be the result of a merge, which sorts it.
    pub fn conflicts_with(&self, other: &Footprint) -> bool {
        let is_in = |list: &[Resource], resource: &Resource| list.binary_search(resource).is_ok();
        self.reads_everything
            || other.reads_everything
            || other.reads.iter().any(|read| is_in(&self.writes, read))
            || other.writes.iter().any(|written| is_in(&self.writes, written) || is_in(&self.reads, written))
    }

    fn add_outcome(&mut self, setting: &Setting, index: OutcomeIndex, step: Option<StepIndex>) {
        let program = &setting.program;
        let outcome = &program.outcomes[index];
        let functions =
            [&outcome.validators, &outcome.pre_functions, &outcome.post_functions].into_iter().flatten().copied();
        outcome
            .conditions
            .iter()
            .flat_map(Guard::calls)
            .chain(functions)
            .for_each(|call| self.add_call(setting, call, step));
        self.add_uses(setting, &setting.domains.uses[program.calls.len() + index]);
        match outcome.goal {
            Goal::Step(target) => self.add_entry(setting, target),
            Goal::SameStep => step.into_iter().for_each(|step| self.add_entry(setting, step)),
            Goal::Split(split) => {
                self.writes.extend(setting.wiring.rounds_started[split].iter().map(|join| Resource::Round(*join)));
                let enters =
                    |branch: &&OutcomeIndex| !matches!(program.outcomes[**branch].goal, Goal::Split(_) | Goal::Join(_));
                program.splits[split]
                    .branches
                    .iter()
                    .filter(enters)
                    .for_each(|branch| self.add_outcome(setting, *branch, step));
            }
            Goal::Join(join) => self.reads.push(Resource::Round(join)),
            Goal::Missing(..) | Goal::Nowhere => {}
        }
    }

    fn add_entry(&mut self, setting: &Setting, step: StepIndex) {
        self.writes.push(Resource::Step(step));
        setting.program.steps[step].pre_functions.iter().for_each(|call| self.add_call(setting, *call, None));
    }

    fn add_call(&mut self, setting: &Setting, call: CallIndex, own_step: Option<StepIndex>) {
        let program = &setting.program;
        self.add_uses(setting, &setting.domains.uses[call]);
        let Code::Builtin { kind, step, .. } = &program.calls[call].code else { return };
        let is_computed = step.as_ref().is_some_and(|text| text.template.is_some());
        let text = step.as_ref().map(|text| program.symbols.text(text.literal));
        let looked_at = match Scope::parse(text.as_deref()) {
            Scope::AnyStep => None,
            Scope::OwnStep => own_step,
            Scope::Step(id) => program.step_by_id.get(&id).copied(),
        };
        match kind {
            Builtin::Status => self.statuses.push(looked_at),
            Builtin::IsOwner | Builtin::IsNotOwner => self.owners.push(looked_at),
            Builtin::MostRecentOwner if is_computed => {
                self.recent.extend((0..program.steps.len()).map(|step| vec![step]))
            }
            Builtin::MostRecentOwner => {
                let steps: Vec<StepIndex> = step_list(&text.unwrap_or_default())
                    .iter()
                    .filter_map(|id| program.step_by_id.get(id).copied())
                    .collect();
                self.reads.extend(steps.iter().map(|step| Resource::Step(*step)));
                return self.recent.push(steps);
            }
            Builtin::InGroup | Builtin::Caller => return,
        }
        self.reads.extend(looked_at.map(Resource::Step));
        self.reads_everything |= looked_at.is_none();
    }

    fn add_uses(&mut self, setting: &Setting, uses: &Uses) {
        let is_data = |var: &&Var| {
            matches!(setting.domains.names[**var], Name::Stored(Store::CaseData, _))
                && setting.domains.kept.values().any(|kept| kept.var == **var)
        };
        self.reads.extend(uses.reads.iter().filter(is_data).map(|var| Resource::Data(*var)));
        self.writes.extend(uses.writes.iter().filter(is_data).map(|var| Resource::Data(*var)));
        let is_of_event =
            |var: &Var| *var == CALLER || matches!(setting.domains.names[*var], Name::Stored(Store::Input, _));
        self.uses_event |= uses.reads.iter().chain(&uses.writes).any(is_of_event) || uses.is_opaque;
        self.reads_everything |= uses.is_wild;
    }
}

/// The footprints of a whole workflow.
pub struct Footprints {
    pub steps: Vec<Footprint>,
    pub firings: Vec<Footprint>,
    /// Of the global actions, which may act for any step.
    pub global: Footprint,
}

impl Footprints {
    pub fn of(setting: &Setting) -> Footprints {
        let program = &setting.program;
        let mut global = Footprint::of_actions(setting, &program.global_actions, None);
        if !program.global_actions.is_empty() {
            let for_any_step =
                program.steps.iter().flat_map(|step| step.post_functions.iter().chain(&step.pre_functions));
            let mut more = Footprint::default();
            for_any_step.for_each(|call| more.add_call(setting, *call, None));
            global.merge(&more);
        }
        let mut firings: Vec<Footprint> =
            (0..program.joins.len()).map(|join| Footprint::of_firing(setting, join)).collect();
        for (join, firing) in program.joins.iter().zip(&mut firings) {
            let reads = |var| {
                join.conditions
                    .iter()
                    .flat_map(Guard::calls)
                    .any(|call| setting.domains.uses[call].reads.contains(&var))
            };
            firing.statuses.extend(join.feeders.iter().filter(|_| reads(STATUS)).copied().map(Some));
            firing.owners.extend(join.feeders.iter().filter(|_| reads(OWNER)).copied().map(Some));
        }
        Footprints {
            steps: program
                .steps
                .iter()
                .enumerate()
                .map(|(index, step)| Footprint::of_actions(setting, &step.actions, Some(index)))
                .collect(),
            firings,
            global,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Footprint> {
        self.steps.iter().chain(&self.firings).chain([&self.global])
    }

    pub fn at(&self, place: Place) -> Option<&Footprint> {
        match place {
            Place::Step(step) => Some(&self.steps[step]),
            Place::Join(join) => Some(&self.firings[join]),
            Place::Split(_) => None,
        }
    }
}
