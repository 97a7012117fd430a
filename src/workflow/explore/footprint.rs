//! The resources that each part of a workflow can read and write.

use super::flow::{OWNER, STATUS, Uses, Var};
use super::{Model, Place};
use crate::script::template;
use crate::workflow::builtin::{Builtin, Scope, step_list};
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
    /// It reads all current records, or data whose name is computed.
    pub reads_everything: bool,
    /// It looks at `currentSteps`.
    pub reads_open_steps: bool,
    pub calls: Vec<CallIndex>,
    /// The transient variables that it reads or sets.
    pub inputs: Vec<Var>,
    pub caller: CallerUse,
    /// The other uses of the caller by each action that tests for the owner of any step, while its own has an owner.
    /// If there are none, the other steps do not matter to it.
    pub any_owner: Vec<CallerUse>,
    /// The steps whose status, and whose owner, its conditions look at. `None` is any step.
    pub statuses: Vec<Option<StepIndex>>,
    pub owners: Vec<Option<StepIndex>>,
    /// For each MostRecentOwner, its steps.
    pub recent: Vec<Vec<StepIndex>>,
}

#[derive(Clone, Debug, Default)]
pub struct CallerUse {
    pub is_read: bool,
    pub is_tested: bool,
    pub reads_groups: bool,
    /// The data that the caller may be stored in, and the steps that the caller may become the owner of.
    pub stored_in: Vec<Resource>,
}

impl CallerUse {
    pub fn merge(&mut self, other: &CallerUse) {
        self.is_read |= other.is_read;
        self.is_tested |= other.is_tested;
        self.reads_groups |= other.reads_groups;
        merge_sorted(&mut self.stored_in, &other.stored_in);
    }
}

fn merge_sorted<T: Copy + Ord>(own: &mut Vec<T>, more: &[T]) {
    own.extend(more);
    own.sort_unstable();
    own.dedup();
}

impl Footprint {
    /// The footprint of one transition by one of `actions`, without evaluating and firing a join.
    pub fn of_actions(model: &Model, actions: &[ActionIndex], step: Option<StepIndex>) -> Footprint {
        let (program, mut all) = (&model.program, Footprint::default());
        for action in actions.iter().map(|action| &program.actions[*action]) {
            let mut own = Footprint { writes: step.map(Resource::Step).into_iter().collect(), ..Footprint::default() };
            let guards = program.global_conditions.iter().chain(&action.restriction).flat_map(Guard::calls);
            let leaving = step.iter().flat_map(|step| &program.steps[*step].post_functions);
            let functions = action.calls().chain(leaving.copied());
            let registers = program.registers.iter().map(|(_, call)| *call);
            own.add_calls(model, guards.chain(functions).chain(registers), step);
            for outcome in action.outcomes() {
                own.add_outcome(model, outcome, step);
            }
            own.caller.is_tested |= program.reads_record_callers;
            own.any_owner.truncate(1);
            own.any_owner.fill(own.caller.clone());
            // Nothing can read its writes after the case has ended.
            if action.finish {
                own.writes.retain(|written| Some(*written) == step.map(Resource::Step));
            }
            all.merge(&own);
        }
        all
    }

    /// A join's conditions and its result, without the records that it counts and closes.
    fn of_firing(model: &Model, join: JoinIndex) -> Footprint {
        let (code, mut footprint) = (&model.program.joins[join], Footprint::default());
        let tests = || code.conditions.iter().flat_map(Guard::calls);
        footprint.add_calls(model, tests(), None);
        if code.tally.is_some() {
            let is_inside = |step| model.wiring.blocks[join].contains(&Place::Step(step));
            footprint.reads.retain(|read| !matches!(read, Resource::Step(step) if is_inside(*step)));
        }
        if let Some(outcome) = code.outcome {
            footprint.add_outcome(model, outcome, None);
        }
        let reads = |var| tests().any(|call| model.data.uses[call].reads.contains(&var));
        footprint.statuses.extend(code.feeders.iter().filter(|_| reads(STATUS)).copied().map(Some));
        footprint.owners.extend(code.feeders.iter().filter(|_| reads(OWNER)).copied().map(Some));
        footprint
    }

    pub fn merge(&mut self, other: &Footprint) {
        merge_sorted(&mut self.reads, &other.reads);
        merge_sorted(&mut self.writes, &other.writes);
        merge_sorted(&mut self.inputs, &other.inputs);
        self.reads_everything |= other.reads_everything;
        self.reads_open_steps |= other.reads_open_steps;
        self.caller.merge(&other.caller);
        self.calls.extend(&other.calls);
        self.any_owner.extend(other.any_owner.iter().cloned());
        self.statuses.extend(&other.statuses);
        self.owners.extend(&other.owners);
        self.recent.extend(other.recent.iter().cloned());
    }

    /// `self` must be the result of a merge, which sorts it.
    pub fn conflicts_with(&self, other: &Footprint) -> bool {
        let is_in = |list: &[Resource], resource: &Resource| list.binary_search(resource).is_ok();
        self.reads_everything
            || self.reads_open_steps
            || self.changes_reads_of(other)
            || other.writes.iter().any(|written| is_in(&self.writes, written) || is_in(&self.reads, written))
    }

    pub fn changes_reads_of(&self, other: &Footprint) -> bool {
        other.reads_everything
            || other.reads_open_steps
            || other.reads.iter().any(|read| self.writes.binary_search(read).is_ok())
    }

    fn add_outcome(&mut self, model: &Model, index: OutcomeIndex, step: Option<StepIndex>) {
        let Model { program, data, wiring, .. } = model;
        let (outcome, uses) = (&program.outcomes[index], &data.uses[program.calls.len() + index]);
        self.add_calls(model, outcome.conditions.iter().flat_map(Guard::calls).chain(outcome.calls()), step);
        let reads_caller = self.add_uses(model, uses);
        match (outcome.destination, step) {
            (Destination::Step(target), _) | (Destination::SameStep, Some(target)) => {
                self.writes.push(Resource::Step(target));
                if reads_caller {
                    self.caller.stored_in.push(Resource::Step(target));
                }
                self.add_calls(model, program.steps[target].pre_functions.iter().copied(), None);
                let is_outside = |join: &&JoinIndex| step.is_some_and(|step| !wiring.blocks_of[step].contains(join));
                self.writes
                    .extend(wiring.blocks_of[target].iter().filter(is_outside).map(|join| Resource::Round(*join)));
            }
            (Destination::Split(split), _) => {
                self.writes.extend(wiring.rounds_started[split].iter().map(|join| Resource::Round(*join)));
                let enters = |branch: &&OutcomeIndex| {
                    !matches!(program.outcomes[**branch].destination, Destination::Split(_) | Destination::Join(_))
                };
                for branch in program.splits[split].branches.iter().filter(enters) {
                    self.add_outcome(model, *branch, step);
                }
            }
            (Destination::Join(join), _) => self.reads.push(Resource::Round(join)),
            (Destination::SameStep | Destination::Missing(..) | Destination::Nowhere, _) => {}
        }
    }

    fn add_calls(&mut self, model: &Model, calls: impl Iterator<Item = CallIndex>, own_step: Option<StepIndex>) {
        for call in calls {
            self.add_call(model, call, own_step);
        }
    }

    fn add_call(&mut self, model: &Model, call: CallIndex, own_step: Option<StepIndex>) {
        let program = &model.program;
        self.calls.push(call);
        let reads_caller = self.add_uses(model, &model.data.uses[call]);
        let Code::Builtin { kind, step, subject } = &program.calls[call].code else {
            self.caller.is_tested |= reads_caller && model.data.uses[call].decides;
            return;
        };
        let is_computed = step.as_ref().is_some_and(|text| text.template.is_some());
        let text = step.as_ref().map(|text| program.symbols.text(text.literal));
        let scope = Scope::parse(text.as_deref());
        let looked_at = match scope {
            Scope::AnyStep => None,
            Scope::OwnStep => own_step,
            Scope::Step(id) => program.step_by_id.get(&id).copied(),
        };
        // A test of any step can be decided by the step's own record, whatever else is current.
        let always = |holds: &dyn Fn(&OutcomeCode) -> bool| {
            let entries =
                own_step.filter(|_| scope == Scope::AnyStep && !is_computed).map(|it| &model.wiring.entries[it]);
            entries.is_some_and(|entries| entries.iter().all(|entry| holds(&program.outcomes[*entry])))
        };
        match kind {
            Builtin::Status => {
                self.statuses.push(looked_at);
                let wanted = subject.as_ref().filter(|it| it.template.is_none()).map(|it| it.literal);
                if always(&|entry| Some(entry.status.literal) == wanted) {
                    return;
                }
            }
            Builtin::IsOwner | Builtin::IsNotOwner => {
                self.owners.push(looked_at);
                if always(&|entry| gives_owner(model, &entry.owner)) {
                    return self.any_owner.push(CallerUse::default());
                }
                self.caller.is_tested = true;
            }
            Builtin::MostRecentOwner if is_computed => {
                self.recent.extend((0..program.steps.len()).map(|step| vec![step]))
            }
            Builtin::MostRecentOwner => {
                let ids = step_list(&text.unwrap_or_default());
                let steps: Vec<StepIndex> = ids.iter().filter_map(|id| program.step_by_id.get(id).copied()).collect();
                self.reads.extend(steps.iter().map(|step| Resource::Step(*step)));
                return self.recent.push(steps);
            }
            Builtin::InGroup => return self.caller.reads_groups = true,
            Builtin::Caller => return,
        }
        self.reads.extend(looked_at.map(Resource::Step));
        self.reads_everything |= looked_at.is_none();
    }

    /// Returns whether it reads the caller.
    fn add_uses(&mut self, Model { data, .. }: &Model, uses: &Uses) -> bool {
        let kept = |vars: &[Var]| -> Vec<Resource> {
            vars.iter().filter(|var| data.kept_names[**var].is_some()).map(|var| Resource::Data(*var)).collect()
        };
        self.reads.extend(kept(&uses.reads));
        self.writes.extend(kept(&uses.writes));
        self.inputs.extend(uses.reads.iter().chain(&uses.writes).filter(|var| data.is_input(**var)));
        let open_steps = data.inputs.get("currentSteps").map(|input| input.var);
        self.reads_everything |= uses.has_computed_name;
        self.reads_open_steps |= open_steps.is_some_and(|var| uses.reads.contains(&var));
        let reads_caller = uses.reads.iter().any(|var| data.callers.contains(var));
        if reads_caller {
            self.caller.is_read = true;
            self.caller.stored_in.extend(kept(&uses.writes));
        }
        reads_caller
    }
}

fn gives_owner(model: &Model, owner: &Text) -> bool {
    let Some(template) = &owner.template else { return owner.literal != Symbol::NONE };
    template::sole_name(template).is_some_and(|name| {
        let is_input = |input: &super::data::Input| !input.is_data && !input.is_set;
        matches!(name, "context.caller" | "caller") || model.data.inputs.get(name).is_some_and(is_input)
    })
}

/// The footprints of a whole workflow.
#[derive(Clone)]
pub struct Footprints {
    pub steps: Vec<Footprint>,
    pub firings: Vec<Footprint>,
    /// Of the global actions, which may act for any step.
    pub global: Footprint,
    /// Of the automatic actions and joins that can follow an event's first transition.
    pub chains: Footprint,
}

impl Footprints {
    pub fn of(model: &Model) -> Footprints {
        let program = &model.program;
        let mut global = Footprint::of_actions(model, &program.global_actions, None);
        if !program.global_actions.is_empty() {
            let functions = program.steps.iter().flat_map(|step| step.post_functions.iter().chain(&step.pre_functions));
            let mut more = Footprint::default();
            more.add_calls(model, functions.copied(), None);
            global.merge(&more);
        }
        let firings: Vec<Footprint> = (0..program.joins.len()).map(|join| Footprint::of_firing(model, join)).collect();
        let mut chains = Footprint::default();
        for (index, step) in program.steps.iter().enumerate().filter(|_| program.has_automatic_actions) {
            for action in step.actions.iter().filter(|action| program.actions[**action].auto) {
                chains.merge(&Footprint::of_actions(model, &[*action], Some(index)));
                for join in &step.feeds {
                    chains.merge(&firings[*join]);
                }
            }
        }
        if program.global_actions.iter().any(|action| program.actions[*action].auto) {
            for footprint in [&global].into_iter().chain(&firings) {
                chains.merge(footprint);
            }
        }
        let of_step = |(index, step): (usize, &StepCode)| Footprint::of_actions(model, &step.actions, Some(index));
        Footprints { steps: program.steps.iter().enumerate().map(of_step).collect(), firings, global, chains }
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
