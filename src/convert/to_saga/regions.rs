//! Splits whose branches stay apart until one join waits for them all: one state for the region, and a composite event.

use super::*;
use crate::saga::engine::MAX_PARTS;
use crate::saga::{Composite, Ignore, State};

#[derive(Clone)]
pub struct Region {
    pub join: JoinIndex,
    pub next: StepIndex,
    pub branches: Vec<Branch>,
}

#[derive(Clone)]
pub struct Branch {
    /// The first is the one that the split enters.
    pub steps: Vec<StepIndex>,
    /// The actions that can take it to the join.
    pub arrivals: Vec<ActionIndex>,
}

impl Region {
    pub fn of(program: &Program, split: &SplitCode) -> Option<Region> {
        let (mut joins, mut branches, mut actions) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
        for entry in &split.branches {
            let Destination::Step(first) = program.outcomes[*entry].destination else { return None };
            let (mut branch, mut next) = (Branch { steps: vec![first], arrivals: Vec::new() }, 0);
            while let Some(&step) = branch.steps.get(next) {
                next += 1;
                if program.steps[step].actions.is_empty() {
                    return None;
                }
                for &index in &program.steps[step].actions {
                    let action = &program.actions[index];
                    if !actions.insert(index) || action.auto {
                        return None;
                    }
                    for outcome in action.outcomes().filter(|_| !action.finish).map(|it| &program.outcomes[it]) {
                        match outcome.destination {
                            Destination::Step(to) if !branch.steps.contains(&to) => branch.steps.push(to),
                            Destination::Step(_) | Destination::SameStep => {}
                            Destination::Join(join) => {
                                let counted = &program.joins[join].tally.as_ref()?.branches;
                                let status = &outcome.old_status.literal;
                                counted.iter().find(|(from, statuses)| *from == step && statuses.contains(status))?;
                                joins.insert(join);
                                if !branch.arrivals.contains(&index) {
                                    branch.arrivals.push(index);
                                }
                            }
                            _ => return None,
                        }
                    }
                }
            }
            branches.push(Some(branch).filter(|it| !it.arrivals.is_empty())?);
        }
        let join = joins.pop_first().filter(|_| joins.is_empty())?;
        let (tally, outcome) = (program.joins[join].tally.as_ref()?, program.joins[join].outcome?);
        let Destination::Step(next) = program.outcomes[outcome].destination else { return None };
        let waits_for_all = [tally.needed, tally.branches.len()] == [branches.len(); 2] && branches.len() <= MAX_PARTS;
        // A composite event has no message for the conditions of an automatic action to read.
        let is_undisturbed =
            program.global_actions.iter().all(|it| program.actions[*it].finish && !program.actions[*it].auto)
                && program.steps[next].actions.iter().all(|it| !program.actions[*it].auto);
        (waits_for_all && is_undisturbed).then_some(Region { join, next, branches })
    }

    /// Whether the composite event's bits alone tell where the branches are.
    pub fn is_plain(&self, program: &Program) -> bool {
        let is_plain = |action: &ActionCode| action.restriction.is_none() && action.conditional.is_empty();
        self.branches.iter().all(|branch| {
            let actions = &program.steps[branch.steps[0]].actions;
            branch.steps.len() == 1 && actions.len() == 1 && is_plain(&program.actions[actions[0]])
        })
    }
}

impl Converter<'_> {
    /// The names of the region's state, composite event and status.
    pub fn region_names(&self, split: SplitIndex) -> [String; 3] {
        let (id, join) = (self.program.splits[split].id, self.program.joins[self.regions[&split].join].id);
        let is_shared = self.regions.values().filter(|it| it.join == self.regions[&split].join).count() > 1;
        let number = if is_shared { format!("{join} of {id}") } else { join.to_string() };
        [format!("In split {id}"), format!("Join {number}"), pascal(&format!("Join {number} status"))]
    }

    /// The field that holds a branch's current step, or null once it has arrived.
    pub fn branch_field(&self, first: StepIndex) -> String {
        format!("{}Branch{}", pascal(&self.step_names[first]), self.program.steps[first].id.unsigned_abs())
    }

    pub(super) fn enter_region(&mut self, split: SplitIndex) -> Vec<Activity> {
        let (region, [state, _, status]) = (self.regions[&split].clone(), self.region_names(split));
        if !self.entered.contains(&split) {
            self.entered.push(split);
            self.saga.states.push(State { name: state.clone(), ..State::default() });
        }
        let firsts = || region.branches.iter().map(|branch| branch.steps[0]);
        let mut activities = vec![ActivityKind::assign(&status, "0")];
        for step in firsts().filter(|_| !region.is_plain(self.program)) {
            activities.push(ActivityKind::assign(&self.branch_field(step), quote(&self.step_names[step])));
        }
        activities.push(ActivityKind::go_to(&state));
        list(activities.into_iter().chain(firsts().map(|step| self.command(step))))
    }

    pub(super) fn handle_region(&mut self, split: SplitIndex) -> Result<(), Message> {
        let (program, region, [state, ..]) = (self.program, self.regions[&split].clone(), self.region_names(split));
        let is_plain = region.is_plain(program);
        for (branch, &step) in region.branches.iter().flat_map(|it| it.steps.iter().map(move |step| (it, step))) {
            let field = self.branch_field(branch.steps[0]);
            if !is_plain && self.saga.instance.data.iter().all(|it| it.name != field) {
                self.saga.instance.data.push(Field::new(&field, "string?"));
            }
            for &action in &program.steps[step].actions {
                let mut follow = |it: &mut Self, outcome: &OutcomeCode| {
                    Ok(list(match outcome.destination {
                        _ if program.actions[action].finish => vec![ActivityKind::Finalize],
                        Destination::Join(_) if is_plain => Vec::new(),
                        Destination::Join(_) => vec![ActivityKind::assign(&field, "null")],
                        Destination::Step(next) => {
                            vec![ActivityKind::assign(&field, quote(&it.step_names[next])), it.command(next)]
                        }
                        _ => vec![it.command(step)],
                    }))
                };
                let step_test = (!is_plain).then(|| format!("saga.{field} == {}", quote(&self.step_names[step])));
                self.handle(&state, action, step_test, |it| it.choice(action, &mut follow))?;
                let (event, command) = (self.events[action].0.clone(), format!("Begin {}", self.step_names[step]));
                let answers = &mut self.message(&command, Purpose::Command).answered_by;
                if !answers.contains(&event) {
                    answers.push(event);
                }
            }
        }
        for &action in &program.global_actions {
            self.handle(&state, action, None, |it| it.choice(action, &mut |_, _| Ok(list([ActivityKind::Finalize]))))?;
        }
        let next = Marking { current: vec![region.next], ..Marking::default() };
        self.go_to(next, &Default::default(), &program.actions[region.branches[0].arrivals[0]]).map(drop)
    }

    /// After every handler, so that a branch has arrived by the time that the composite event is raised.
    pub(super) fn declare_join(&mut self, split: SplitIndex) {
        let (region, [state, name, status]) = (&self.regions[&split], self.region_names(split));
        let parts = region.branches.iter().map(|branch| self.events[branch.arrivals[0]].0.clone()).collect();
        let fields = region.branches.iter().map(|branch| self.branch_field(branch.steps[0]));
        let arrived: Vec<String> = fields.map(|field| format!("saga.{field} == null")).collect();
        let mut does = ActivityKind::go_to(&self.names[&Marking { current: vec![region.next], ..Marking::default() }]);
        if !region.is_plain(self.program) {
            does = ActivityKind::If { condition: arrived.join(" && "), then: list([does]), otherwise: Vec::new() };
        }
        self.saga.behaviour.extend([
            Statement::Composite(Composite { name: name.clone(), parts, status, ..Composite::default() }),
            Statement::When(Handler::new(&state, &name, [does])),
            Statement::Ignore(Ignore { event: name, during: vec![saga::ANY.into()], ..Ignore::default() }),
        ]);
    }
}
