//! A workflow as a saga. Steps become states and actions events.
//!
//! A split sends a command for each branch. If the branches form a [`Region`] they share one state and the join is a
//! composite event. Otherwise each set of steps that can be current together is a state of its own.

use std::collections::{BTreeMap, BTreeSet};

use super::MOST_COMBINATIONS;
use super::conditions::{Conditions, pascal};
use super::regions::Region;
use crate::key::Key;
use crate::machine::search::Options;
use crate::message::{Message, message};
use crate::saga::{
    self, Activity, Completion, Composite, Does, Field, Handler, Ignore, MessageType, Outgoing, Purpose, Saga, State,
    Statement,
};
use crate::script::csharp::quote;
use crate::workflow::engine::*;
use crate::workflow::explore::{Fault, explore};
use crate::workflow::simulation::Simulator;
use crate::workflow::{Part, Workflow, describe};

/// Automatic actions are written into the handler that sets them off, and can branch.
const LONGEST_CHAIN: usize = 40;
const MOST_AUTOMATIC: usize = 20_000;
const SEARCHED_STATES: usize = 50_000;
/// Tells apart the actions that share an event.
pub(super) const TAG: &str = "Action";

/// The saga and what it leaves out, or why there is none.
pub fn to_saga(workflow: &Workflow, name: &str) -> Result<(Saga, Vec<Message>), Message> {
    let simulator = Simulator::new(workflow);
    let converter = Converter::run(&simulator, name)?;
    let entered: BTreeSet<&StepIndex> = converter
        .places
        .iter()
        .flat_map(|it| &it.current)
        .chain(converter.entered.iter().flat_map(|split| &converter.regions[split].branches).flat_map(|it| &it.steps))
        .collect();
    let unreached = simulator.program.steps.iter().enumerate().filter(|(step, _)| !entered.contains(step));
    let unreached: Vec<Message> = unreached.map(|(_, step)| message!("loss-step", name = step.name)).collect();
    Ok((converter.saga, [losses(workflow), converter.conditions.losses, unreached].concat()))
}

/// The steps that are current, and the branches that wait at joins with the status that they brought.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub current: Vec<StepIndex>,
    arrived: BTreeMap<StepIndex, Symbol>,
}

pub(super) struct Converter<'a> {
    program: &'a Program,
    pub saga: Saga,
    pub step_names: Vec<String>,
    /// For each action its event, and its tag if it shares that.
    pub events: Vec<(String, Option<String>)>,
    pub conditions: Conditions,
    /// In order of discovery.
    places: Vec<Place>,
    pub names: BTreeMap<Place, String>,
    pub regions: BTreeMap<SplitIndex, Region>,
    entered: Vec<SplitIndex>,
    /// The places that the automatic actions being written have passed through.
    chain: Vec<Place>,
    automatic: usize,
}

type Converted = Result<Vec<Activity>, Message>;

fn list(all: impl IntoIterator<Item = Does>) -> Vec<Activity> {
    all.into_iter().map(Activity::from).collect()
}

impl<'a> Converter<'a> {
    pub fn run(simulator: &'a Simulator, name: &str) -> Result<Converter<'a>, Message> {
        let program = &*simulator.program;
        refuse_quirks(simulator)?;
        let step_names = distinct(program.steps.iter().map(|it| (&*it.name, it.id)), &[saga::INITIAL, saga::FINAL]);
        let mut it = Converter {
            program,
            saga: Saga::named(&format!("{}StateMachine", pascal(name))),
            events: distinct(program.actions.iter().map(|it| (&*it.name, it.id)), &[])
                .into_iter()
                .map(|name| (name, None))
                .collect(),
            step_names,
            conditions: Conditions::default(),
            places: Vec::new(),
            names: BTreeMap::new(),
            regions: program
                .splits
                .iter()
                .enumerate()
                .filter_map(|(index, split)| Some((index, Region::of(program, split)?)))
                .collect(),
            entered: Vec::new(),
            chain: Vec::new(),
            automatic: 0,
        };
        // A composite event has one part for each branch, however many ways the branch has to arrive.
        for branch in it.regions.values().flat_map(|region| &region.branches).filter(|branch| branch.arrivals.len() > 1)
        {
            for action in &branch.arrivals {
                let (event, tag) = &mut it.events[*action];
                tag.get_or_insert_with(|| std::mem::replace(event, format!("{} done", it.step_names[branch.steps[0]])));
            }
        }
        program.initial_actions.iter().try_for_each(|action| {
            it.handle(saga::INITIAL, *action, None, |it| it.activities(&Place::default(), *action, None))
        })?;
        let (mut places, mut regions, mut ends) = (0, 0, vec![saga::FINAL.to_owned()]);
        while places < it.places.len() || regions < it.entered.len() {
            if let Some(place) = it.places.get(places).cloned() {
                places += 1;
                ends.extend(it.handle_place(&place)?);
            } else {
                it.handle_region(it.entered[regions])?;
                regions += 1;
            }
        }
        it.entered.clone().into_iter().for_each(|split| it.declare_join(split));
        it.saga.completion = Completion::InStates(ends);
        Ok(it)
    }

    fn handle(
        &mut self,
        state: &str,
        action: ActionIndex,
        place: Option<String>,
        activities: impl FnOnce(&mut Self) -> Converted,
    ) -> Result<(), Message> {
        let (program, (event, tag)) = (self.program, self.events[action].clone());
        self.conditions.read = tag.iter().map(|_| Field::new(TAG, "string")).collect();
        let global = program.global_conditions.as_ref().filter(|_| state != saga::INITIAL);
        let guards: Vec<String> = global
            .into_iter()
            .chain(&program.actions[action].restriction)
            .map(|it| self.conditions.text(program, it))
            .collect();
        let tests: Vec<String> =
            place.into_iter().chain(tag.map(|tag| format!("message.{TAG} == {}", quote(&tag)))).chain(guards).collect();
        let mut handler = Handler {
            filter: Some(tests.join(" && ")).filter(|it| !it.is_empty()),
            activities: activities(self)?,
            ..Handler::new(state, &event, [])
        };
        if handler.activities.is_empty() {
            handler.activities = list([Does::Nothing(String::new())]);
        }
        let read = std::mem::take(&mut self.conditions.read);
        let message = self.message(&event, Purpose::Event);
        read.into_iter().for_each(|field| {
            message.fields.extend(message.fields.iter().all(|it| it.name != field.name).then_some(field))
        });
        if self.saga.events.iter().all(|it| it.name != event) {
            self.saga.events.push(saga::Event { name: event.clone(), message: Some(event), ..saga::Event::default() });
        }
        let mut handlers = self
            .saga
            .behaviour
            .iter_mut()
            .filter_map(|it| if let Statement::When(other) = it { Some(other) } else { None });
        match handlers.find(|other| {
            (&other.event, &other.filter, &other.activities) == (&handler.event, &handler.filter, &handler.activities)
        }) {
            Some(same) => same.during.push(state.to_owned()),
            None => self.saga.behaviour.push(Statement::When(handler)),
        }
        Ok(())
    }

    fn message(&mut self, name: &str, kind: Purpose) -> &mut MessageType {
        let messages = &mut self.saga.messages;
        match messages.iter().position(|it| it.name == name) {
            Some(known) => &mut messages[known],
            None => messages.push_mut(MessageType {
                name: name.to_owned(),
                kind,
                fields: vec![Field::new("CorrelationId", "Guid")],
                ..MessageType::default()
            }),
        }
    }

    /// Gives the state's name if a case ends there.
    fn handle_place(&mut self, place: &Place) -> Result<Option<String>, Message> {
        let (program, name) = (self.program, self.names[place].clone());
        if program.finishes_implicitly && place.current.iter().all(|step| program.steps[*step].actions.is_empty()) {
            return Ok(Some(name));
        }
        let offers = self.offers(place);
        if !offers
            .iter()
            .any(|(action, _)| program.actions[*action].auto && program.actions[*action].restriction.is_none())
        {
            offers.into_iter().try_for_each(|(action, acting)| {
                self.handle(&name, action, None, |it| it.activities(place, action, acting))
            })?;
        }
        Ok(None)
    }

    /// Each action once, with the place of its acting step in `current`.
    fn offers(&self, place: &Place) -> Vec<(ActionIndex, Option<usize>)> {
        let global =
            self.program.global_actions.iter().map(|action| (*action, (place.current.len() == 1).then_some(0)));
        let own = place
            .current
            .iter()
            .enumerate()
            .flat_map(|(at, step)| self.program.steps[*step].actions.iter().map(move |action| (*action, Some(at))));
        let mut seen = BTreeSet::new();
        global.chain(own).filter(|(action, _)| seen.insert(*action)).collect()
    }

    fn activities(&mut self, place: &Place, action: ActionIndex, acting: Option<usize>) -> Converted {
        self.choice(action, &mut |it, outcome| it.follow(place, action, outcome, acting))
    }

    /// The action's results in their order, each with the functions on its way.
    fn choice(
        &mut self,
        index: ActionIndex,
        follow: &mut dyn FnMut(&mut Self, &OutcomeCode) -> Converted,
    ) -> Converted {
        let (program, action) = (self.program, &self.program.actions[index]);
        let to_port = |calls: &[&[CallIndex]]| {
            list(
                calls
                    .concat()
                    .into_iter()
                    .map(|call| Does::Nothing(format!("To port: {}", program.calls[call].signature))),
            )
        };
        let mut taken = |it: &mut Self, outcome: &OutcomeCode| -> Converted {
            Ok([to_port(&[&outcome.validators, &outcome.pre_functions, &outcome.post_functions]), follow(it, outcome)?]
                .concat())
        };
        let mut activities = taken(
            self,
            &program.outcomes[action.otherwise.ok_or_else(|| message!("refusal-no-target", name = action.name))?],
        )?;
        for outcome in action.conditional.iter().rev().map(|it| &program.outcomes[*it]) {
            let condition =
                outcome.conditions.as_ref().map_or("true".into(), |guard| self.conditions.text(program, guard));
            activities = list([Does::If { condition, then: taken(self, outcome)?, otherwise: activities }]);
        }
        Ok([to_port(&[&action.validators, &action.pre_functions, &action.post_functions]), activities].concat())
    }

    fn follow(&mut self, from: &Place, action: ActionIndex, outcome: &OutcomeCode, acting: Option<usize>) -> Converted {
        let (program, action) = (self.program, &self.program.actions[action]);
        let astray = || message!("refusal-no-target", name = action.name);
        let mut place = from.clone();
        let left = acting.map(|at| place.current.remove(at));
        let step_of = |goal| match goal {
            Goal::Step(step) => Ok(step),
            Goal::SameStep => left.ok_or_else(astray),
            _ => Err(astray()),
        };
        match outcome.goal {
            _ if action.finish => Ok(list([Does::Finalize])),
            Goal::Split(split) if place == Place::default() && self.regions.contains_key(&split) => {
                Ok(self.enter_region(split))
            }
            Goal::Split(split) => {
                let steps = program.splits[split]
                    .branches
                    .iter()
                    .map(|branch| step_of(program.outcomes[*branch].goal))
                    .collect::<Result<Vec<_>, _>>()?;
                place.current.extend(&steps);
                Ok([
                    list(steps.into_iter().map(|step| self.command(step)).collect::<Vec<_>>()),
                    self.go_to(place, action)?,
                ]
                .concat())
            }
            Goal::Join(index) => {
                let join = &program.joins[index];
                place.arrived.insert(left.ok_or_else(astray)?, outcome.old_status.literal);
                let mut fired = place.clone();
                fired.current.retain(|step| !join.feeders.contains(step));
                fired.arrived.retain(|step, _| !join.feeders.contains(step));
                fired
                    .current
                    .push(step_of(join.outcome.map_or(Goal::Nowhere, |outcome| program.outcomes[outcome].goal))?);
                let has_arrived = |(step, statuses): &&(StepIndex, Vec<Symbol>)| {
                    place.arrived.get(step).is_some_and(|status| statuses.contains(status))
                };
                match (&join.tally, &join.conditions) {
                    (Some(tally), _) if tally.branches.iter().filter(has_arrived).count() < tally.needed => {
                        self.go_to(place, action)
                    }
                    (None, Some(guard)) => {
                        let condition = self.conditions.text(program, guard);
                        Ok(list([Does::If {
                            condition,
                            then: self.go_to(fired, action)?,
                            otherwise: self.go_to(place, action)?,
                        }]))
                    }
                    _ => self.go_to(fired, action),
                }
            }
            goal => {
                place.current.push(step_of(goal)?);
                self.go_to(place, action)
            }
        }
    }

    /// The transition, and the automatic actions that follow it.
    fn go_to(&mut self, mut place: Place, by: &ActionCode) -> Converted {
        if place.current.is_empty() {
            return Ok(list([Does::Finalize]));
        }
        place.current.sort_unstable();
        place.arrived.retain(|step, _| !place.current.contains(step));
        if !self.names.contains_key(&place) {
            if self.places.len() > self.program.steps.len() + MOST_COMBINATIONS {
                return Err(message!("refusal-parallel", name = by.name, most = MOST_COMBINATIONS));
            }
            let current: Vec<&str> = place.current.iter().map(|step| self.step_names[*step].as_str()).collect();
            let arrived = place.arrived.iter().map(|(step, status)| {
                format!(" ({} {})", self.step_names[*step], self.program.symbols.text(*status).replace('.', " "))
            });
            let name = current.join(" + ") + &arrived.collect::<String>();
            self.saga.states.push(State { name: name.clone(), ..State::default() });
            self.names.insert(place.clone(), name);
            self.places.push(place.clone());
        }
        let (program, mut onward) = (self.program, Vec::new());
        let mut automatic = self.offers(&place);
        automatic.retain(|(action, _)| program.actions[*action].auto);
        automatic.truncate(
            automatic
                .iter()
                .position(|(action, _)| program.actions[*action].restriction.is_none())
                .map_or(usize::MAX, |sure| sure + 1),
        );
        for (action, acting) in automatic.into_iter().rev() {
            self.automatic += 1;
            if self.chain.contains(&place) || self.chain.len() > LONGEST_CHAIN || self.automatic > MOST_AUTOMATIC {
                return Err(message!("refusal-automatic", name = program.actions[action].name));
            }
            self.chain.push(place.clone());
            let then = self.activities(&place, action, acting)?;
            self.chain.pop();
            let guards: Vec<String> = program
                .global_conditions
                .iter()
                .chain(&program.actions[action].restriction)
                .map(|it| self.conditions.text(program, it))
                .collect();
            onward = if guards.is_empty() {
                then
            } else {
                list([Does::If { condition: guards.join(" && "), then, otherwise: onward }])
            };
        }
        Ok([list([Does::go_to(&self.names[&place])]), onward].concat())
    }

    fn command(&mut self, step: StepIndex) -> Does {
        let name = format!("Begin {}", self.step_names[step]);
        Does::Publish(Outgoing::of(&self.message(&name, Purpose::Command).name))
    }

    /// The names of the region's state, composite event and status.
    pub fn region_names(&self, split: SplitIndex) -> [String; 3] {
        let (id, join) = (self.program.splits[split].id, self.program.joins[self.regions[&split].join].id);
        let number = if self.regions.values().filter(|it| it.join == self.regions[&split].join).count() > 1 {
            format!("{join} of {id}")
        } else {
            join.to_string()
        };
        [format!("In split {id}"), format!("Join {number}"), pascal(&format!("Join {number} status"))]
    }

    /// The field that holds a branch's current step, or null once it has arrived.
    pub fn branch_field(&self, first: StepIndex) -> String {
        format!("{}Branch{}", pascal(&self.step_names[first]), self.program.steps[first].id.unsigned_abs())
    }

    fn enter_region(&mut self, split: SplitIndex) -> Vec<Activity> {
        let (region, [state, _, status]) = (self.regions[&split].clone(), self.region_names(split));
        if !self.entered.contains(&split) {
            self.entered.push(split);
            self.saga.states.push(State { name: state.clone(), ..State::default() });
        }
        let firsts = || region.branches.iter().map(|branch| branch.steps[0]);
        let places = firsts()
            .filter(|_| !region.is_plain(self.program))
            .map(|step| Does::assign(&self.branch_field(step), quote(&self.step_names[step])));
        let setting: Vec<Does> =
            [Does::assign(&status, "0")].into_iter().chain(places).chain([Does::go_to(&state)]).collect();
        list(setting.into_iter().chain(firsts().map(|step| self.command(step))))
    }

    fn handle_region(&mut self, split: SplitIndex) -> Result<(), Message> {
        let (program, region, [state, ..]) = (self.program, self.regions[&split].clone(), self.region_names(split));
        let is_plain = region.is_plain(program);
        for (branch, &step) in
            region.branches.iter().flat_map(|branch| branch.steps.iter().map(move |step| (branch, step)))
        {
            let field = self.branch_field(branch.steps[0]);
            if !is_plain && self.saga.instance.data.iter().all(|it| it.name != field) {
                self.saga.instance.data.push(Field::new(&field, "string?"));
            }
            for &action in &program.steps[step].actions {
                let mut follow = |it: &mut Self, outcome: &OutcomeCode| {
                    Ok(list(match outcome.goal {
                        _ if program.actions[action].finish => vec![Does::Finalize],
                        Goal::Join(_) => Vec::from_iter((!is_plain).then(|| Does::assign(&field, "null"))),
                        Goal::Step(next) => vec![Does::assign(&field, quote(&it.step_names[next])), it.command(next)],
                        _ => vec![it.command(step)],
                    }))
                };
                let place = (!is_plain).then(|| format!("saga.{field} == {}", quote(&self.step_names[step])));
                self.handle(&state, action, place, |it| it.choice(action, &mut follow))?;
                let (event, command) = (self.events[action].0.clone(), format!("Begin {}", self.step_names[step]));
                let answers = &mut self.message(&command, Purpose::Command).answered_by;
                answers.extend(Some(event).filter(|event| !answers.contains(event)));
            }
        }
        for &action in &program.global_actions {
            self.handle(&state, action, None, |it| it.choice(action, &mut |_, _| Ok(list([Does::Finalize]))))?;
        }
        self.go_to(
            Place { current: vec![region.next], ..Place::default() },
            &program.actions[region.branches[0].arrivals[0]],
        )
        .map(drop)
    }

    /// After every handler, so that a branch has arrived by the time that the composite event is raised.
    fn declare_join(&mut self, split: SplitIndex) {
        let (region, [state, name, status]) = (&self.regions[&split], self.region_names(split));
        let parts = region.branches.iter().map(|branch| self.events[branch.arrivals[0]].0.clone()).collect();
        let arrived: Vec<String> = region
            .branches
            .iter()
            .map(|branch| format!("saga.{} == null", self.branch_field(branch.steps[0])))
            .collect();
        let onward = Does::go_to(&self.names[&Place { current: vec![region.next], ..Place::default() }]);
        let does = if region.is_plain(self.program) {
            onward
        } else {
            Does::If { condition: arrived.join(" && "), then: list([onward]), otherwise: Vec::new() }
        };
        self.saga.behaviour.extend([
            Statement::Composite(Composite { name: name.clone(), parts, status, ..Composite::default() }),
            Statement::When(Handler::new(&state, &name, [does])),
            Statement::Ignore(Ignore {
                key: Key::fresh(),
                event: name,
                during: vec![saga::ANY.into()],
                ..Ignore::default()
            }),
        ]);
    }
}

/// The engine's joins read old records and its steps can pile up. A saga does neither.
fn refuse_quirks(simulator: &Simulator) -> Result<(), Message> {
    let program = &simulator.program;
    if program.initial_actions.is_empty() {
        return Err(message!("refusal-no-start"));
    }
    let sightings = (!program.splits.is_empty())
        .then(|| explore(simulator, Options { most_states: SEARCHED_STATES, ..Options::DEFAULT }).sightings);
    let refusal = sightings.into_iter().flatten().find_map(|sighting| match sighting.fault {
        Fault::JoinFiresEarly { join, .. } | Fault::JoinFiresTwice { join } => {
            Some(message!("refusal-join", id = program.joins[join].id))
        }
        Fault::Unbounded { step } | Fault::StepOpensTwice { step } => {
            Some(message!("refusal-twice", name = program.steps[step].name))
        }
        _ => None,
    });
    refusal.map_or(Ok(()), Err)
}

/// A saga knows its parts by name alone, so a repeated name gets its id.
fn distinct<'n>(named: impl Iterator<Item = (&'n str, i32)>, reserved: &[&str]) -> Vec<String> {
    let named: Vec<(String, i32)> =
        named.map(|(name, id)| (describe::one_line(&name.replace(['.', '*'], " ")), id)).collect();
    let mut counts: BTreeMap<&str, usize> = reserved.iter().chain(&[""]).map(|name| (*name, 1)).collect();
    named.iter().for_each(|(name, _)| *counts.entry(name).or_default() += 1);
    named
        .iter()
        .map(|(name, id)| if counts[name.as_str()] > 1 { format!("{name} {id}") } else { name.clone() })
        .collect()
}

fn losses(workflow: &Workflow) -> Vec<Message> {
    let mut losses = vec![message!("loss-statuses")];
    let has_permissions = workflow.steps.iter().any(|step| !step.permissions.is_empty());
    let has_settings = !workflow.registers.is_empty() || !workflow.triggers.is_empty();
    losses.extend((has_permissions || has_settings).then(|| message!("loss-settings")));
    for part in workflow.parts().filter(|part| part.functions().next().is_some()) {
        let is_of_action = matches!(part, Part::Action(..)) || part.identity().0 == "action";
        losses.push(message!(
            if is_of_action { "loss-functions" } else { "loss-own-functions" },
            name = describe::part(part)
        ));
    }
    losses.dedup();
    losses
}
