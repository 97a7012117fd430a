//! A workflow as a saga. Steps become states and actions events.
//!
//! A split sends a command for each branch. If the branches form a [`Region`] they share one state and the join is a
//! composite event. Otherwise each set of steps that can be current together is a state of its own.

mod automatic;
mod conditions;
mod losses;
mod markings;
mod regions;

use std::collections::{BTreeMap, BTreeSet};

use self::automatic::Statuses;
use self::conditions::{Conditions, pascal};
use self::losses::{losses, refuse_unsupported};
use self::regions::Region;
use crate::base::message::{Language, Message, message, one_line};
use crate::machine::search::Options;
use crate::saga::{self, Activity, ActivityKind, Completion, Field, Handler, MessageType, Purpose, Saga, Statement};
use crate::script::csharp::quote;
use crate::workflow::engine::*;
use crate::workflow::simulation::Simulator;
use crate::workflow::{Pair, Workflow};

/// A saga's names are made from descriptions, and must not depend on who exports.
const NAMING_LANGUAGE: Language = Language::English;

/// Tells apart the actions that share an event.
pub(super) const TAG: &str = "Action";

/// The saga and what it leaves out, or why there is none. If `options.on_progress` cancels, neither can be trusted.
pub fn to_saga(workflow: &Workflow, name: &str, options: Options<'_>) -> Result<(Saga, Vec<Message>), Message> {
    let simulator = Simulator::new(workflow);
    let mut converter = Converter::run(&simulator, name, options).map_err(Message::with_cut_arguments)?;
    converter.check_size()?;
    let undescribed = converter.copy_descriptions(workflow);
    let branches = converter.entered.iter().flat_map(|split| &converter.regions[split].branches);
    let in_markings = converter.markings.iter().flat_map(|it| &it.current);
    let entered: BTreeSet<&StepIndex> = in_markings.chain(branches.flat_map(|it| &it.steps)).collect();
    let unreached = simulator.program.steps.iter().enumerate().filter(|(step, _)| !entered.contains(step));
    let unreached: Vec<Message> = unreached.map(|(_, step)| message!("loss-step", name = step.name)).collect();
    Ok((converter.saga, [losses(workflow), converter.conditions.losses, unreached, undescribed].concat()))
}

/// The steps that are current, and the branches that wait at joins with the status that they brought.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Marking {
    pub current: Vec<StepIndex>,
    arrived: BTreeMap<StepIndex, Symbol>,
}

pub(super) struct Converter<'a> {
    simulator: &'a Simulator,
    options: Options<'a>,
    program: &'a Program,
    pub saga: Saga,
    pub step_names: Vec<String>,
    /// For each action its event, and its tag if it shares that.
    pub events: Vec<(String, Option<String>)>,
    pub conditions: Conditions,
    /// In order of discovery.
    markings: Vec<Marking>,
    pub names: BTreeMap<Marking, String>,
    pub regions: BTreeMap<SplitIndex, Region>,
    entered: Vec<SplitIndex>,
    /// The automatic actions that are being written, each with where it was taken.
    chain: Vec<(Marking, Statuses, ActionIndex)>,
    /// The markings that have no handlers, because an automatic action always leaves them.
    passed: Vec<Marking>,
    /// The markings in which a handler stops although an automatic action may go on.
    repeating: BTreeSet<Marking>,
    automatic_count: usize,
    handler_count: usize,
}

type Converted = Result<Vec<Activity>, Message>;

fn list(all: impl IntoIterator<Item = ActivityKind>) -> Vec<Activity> {
    all.into_iter().map(Activity::from).collect()
}

impl<'a> Converter<'a> {
    pub fn run(simulator: &'a Simulator, name: &str, options: Options<'a>) -> Result<Converter<'a>, Message> {
        let program = &*simulator.program;
        refuse_unsupported(simulator, options)?;
        let step_names = unique_names(program.steps.iter().map(|it| (&it.name, it.id)), &[saga::INITIAL, saga::FINAL]);
        let events = unique_names(program.actions.iter().map(|it| (&it.name, it.id)), &[]);
        let regions = program.splits.iter().enumerate().filter_map(|(at, it)| Some((at, Region::of(program, it)?)));
        let mut it = Converter {
            simulator,
            options,
            program,
            saga: Saga::named(&format!("{}StateMachine", pascal(name))),
            events: events.into_iter().map(|name| (name, None)).collect(),
            step_names,
            conditions: Conditions::default(),
            markings: Vec::new(),
            names: BTreeMap::new(),
            regions: regions.collect(),
            entered: Vec::new(),
            chain: Vec::new(),
            passed: Vec::new(),
            repeating: BTreeSet::new(),
            automatic_count: 0,
            handler_count: 0,
        };
        // A composite event has one part for each branch, however many ways the branch has to arrive.
        for branch in it.regions.values().flat_map(|region| &region.branches).filter(|it| it.arrivals.len() > 1) {
            for action in &branch.arrivals {
                let (event, tag) = &mut it.events[*action];
                tag.get_or_insert_with(|| std::mem::replace(event, format!("{} done", it.step_names[branch.steps[0]])));
            }
        }
        for &action in &program.initial_actions {
            let start = |it: &mut Self| it.activities(&Marking::default(), &Statuses::new(), (action, None));
            it.handle(saga::INITIAL, action, None, start)?;
        }
        let (mut markings, mut regions, mut ends) = (0, 0, vec![saga::FINAL.to_owned()]);
        loop {
            if let Some(marking) = it.markings.get(markings).cloned() {
                markings += 1;
                ends.extend(it.handle_marking(&marking)?);
            } else if regions < it.entered.len() {
                it.handle_region(it.entered[regions])?;
                regions += 1;
            } else if let Some(at) = it.passed.iter().position(|marking| it.repeating.contains(marking)) {
                let marking = it.passed.remove(at);
                it.handle_actions(&marking)?;
            } else {
                break;
            }
        }
        for split in it.entered.clone() {
            it.declare_join(split);
        }
        it.saga.completion = Completion::InStates(ends);
        Ok(it)
    }

    fn handle(
        &mut self,
        state: &str,
        action: ActionIndex,
        step_test: Option<String>,
        activities: impl FnOnce(&mut Self) -> Converted,
    ) -> Result<(), Message> {
        self.handler_count += 1;
        if self.handler_count.is_multiple_of(1_000) {
            self.check_size()?;
        }
        let (program, (event, tag)) = (self.program, self.events[action].clone());
        self.conditions.read = tag.iter().map(|_| Field::new(TAG, "string")).collect();
        let global = program.global_conditions.as_ref().filter(|_| state != saga::INITIAL);
        let guards = global.into_iter().chain(&program.actions[action].restriction);
        let tag_test = tag.map(|tag| format!("message.{TAG} == {}", quote(&tag)));
        let mut tests: Vec<String> = step_test.into_iter().chain(tag_test).collect();
        tests.extend(guards.map(|it| self.conditions.text(program, it)));
        let filter = Some(tests.join(" && ")).filter(|it| !it.is_empty());
        let mut handler = Handler { filter, activities: activities(self)?, ..Handler::new(state, &event, []) };
        if handler.activities.is_empty() {
            handler.activities = list([ActivityKind::Nothing(String::new())]);
        }
        let read = std::mem::take(&mut self.conditions.read);
        let message = self.message(&event, Purpose::Event);
        for field in read {
            if message.fields.iter().all(|it| it.name != field.name) {
                message.fields.push(field);
            }
        }
        if self.saga.events.iter().all(|it| it.name != event) {
            self.saga.events.push(saga::Event { name: event.clone(), message: Some(event), ..saga::Event::default() });
        }
        let same = self.saga.behaviour.iter_mut().find(|it| {
            let has_event = matches!(it, Statement::When(other) if other.event == handler.event);
            has_event && it.filter() == handler.filter.as_ref() && it.activities() == handler.activities
        });
        match same.and_then(Statement::binding_mut) {
            Some((_, during, _)) => during.push(state.to_owned()),
            None => self.saga.behaviour.push(Statement::When(handler)),
        }
        Ok(())
    }

    /// Returns those that are lost, because their step has no state of its own.
    fn copy_descriptions(&mut self, workflow: &Workflow) -> Vec<Message> {
        self.saga.description = Pair::find(&workflow.meta, "description").unwrap_or_default().into();
        let described = workflow.steps.iter().zip(&self.step_names).filter(|(step, _)| !step.description().is_empty());
        let mut losses = Vec::new();
        for (step, name) in described {
            match self.saga.states.iter_mut().find(|state| state.name == *name) {
                Some(state) => state.description = step.description().to_owned(),
                None => losses.push(message!("loss-description", name = step.name)),
            }
        }
        losses
    }

    fn check_size(&self) -> Result<(), Message> {
        const MAX_HANDLERS: usize = 50_000;
        let too_many = (self.handler_count > MAX_HANDLERS)
            .then(|| message!("saga-too-large", most = MAX_HANDLERS, what = "transitions"));
        let cause = too_many.or_else(|| self.saga.excess().map(|(_, cause)| cause));
        cause.map_or(Ok(()), |cause| Err(message!("refusal-size", cause = cause)))
    }

    fn message(&mut self, name: &str, kind: Purpose) -> &mut MessageType {
        let messages = &mut self.saga.messages;
        if let Some(known) = messages.iter().position(|it| it.name == name) {
            return &mut messages[known];
        }
        let fields = vec![Field::new("CorrelationId", "Guid")];
        messages.push_mut(MessageType { name: name.to_owned(), kind, fields, ..MessageType::default() })
    }

    /// The action's results in their order, each with the functions on its way.
    fn choice(&mut self, at: ActionIndex, follow: &mut dyn FnMut(&mut Self, &OutcomeCode) -> Converted) -> Converted {
        let (program, action) = (self.program, &self.program.actions[at]);
        let comment = |call: CallIndex| ActivityKind::Nothing(format!("To port: {}", program.calls[call].signature));
        let to_port = |calls: &[&[CallIndex]]| list(calls.concat().into_iter().map(comment));
        let mut taken = |it: &mut Self, outcome: &OutcomeCode| -> Converted {
            let comments = to_port(&[&outcome.validators, &outcome.pre_functions, &outcome.post_functions]);
            Ok([comments, follow(it, outcome)?].concat())
        };
        let otherwise = action.otherwise.ok_or_else(|| message!("refusal-no-target", name = action.name))?;
        let mut activities = taken(self, &program.outcomes[otherwise])?;
        for outcome in action.conditional.iter().rev().map(|it| &program.outcomes[*it]) {
            let condition =
                outcome.conditions.as_ref().map_or("true".into(), |guard| self.conditions.text(program, guard));
            activities = list([ActivityKind::If { condition, then: taken(self, outcome)?, otherwise: activities }]);
        }
        Ok([to_port(&[&action.validators, &action.pre_functions, &action.post_functions]), activities].concat())
    }

    fn command(&mut self, step: StepIndex) -> ActivityKind {
        let name = format!("Begin {}", self.step_names[step]);
        ActivityKind::Publish(saga::Outgoing::of(&self.message(&name, Purpose::Command).name))
    }
}

/// A saga knows its parts by name alone, so a repeated name gets its id.
fn unique_names<'n>(named: impl Iterator<Item = (&'n Message, i32)>, reserved: &[&str]) -> Vec<String> {
    let named: Vec<(String, i32)> =
        named.map(|(name, id)| (one_line(&NAMING_LANGUAGE.words(name).replace(['.', '*'], " ")), id)).collect();
    let mut counts: BTreeMap<&str, usize> = reserved.iter().chain(&[""]).map(|name| (*name, 1)).collect();
    for (name, _) in &named {
        *counts.entry(name).or_default() += 1;
    }
    let unique = |(name, id): &(String, i32)| if counts[&**name] > 1 { format!("{name} {id}") } else { name.clone() };
    named.iter().map(unique).collect()
}
