//! A workflow as a saga. Steps become states and actions events.
//!
//! A saga is in one state at a time, so steps that are current together become one state, named after them all.

use std::collections::{BTreeMap, BTreeSet};

use crate::message::{Message, message};
use crate::saga::{self, Activity, Code, Event, Handler, Saga, State};
use crate::workflow::engine::*;
use crate::workflow::{Part, Workflow, describe};

/// How many states parallel branches may add before the saga is no use to anybody.
const MOST_COMBINATIONS: usize = 500;

/// The saga and what it leaves out, or why there is none.
pub fn to_saga(workflow: &Workflow, name: &str) -> Result<(Saga, Vec<Message>), Message> {
    let program = Program::new(workflow);
    if program.initial_actions.is_empty() {
        return Err(message!("refusal-no-start"));
    }
    let step_names = distinct(program.steps.iter().map(|step| (step.name.clone(), step.id)), &[saga::INITIAL, "Final"]);
    let event_names = distinct(program.actions.iter().map(|action| (action.name.clone(), action.id)), &[]);
    let mut converter = Converter {
        program: &program,
        step_names,
        places: Vec::new(),
        names: BTreeMap::new(),
        losses: losses(workflow),
    };
    let mut saga = Saga {
        name: name.to_owned(),
        events: event_names.iter().map(|name| Event { name: name.clone() }).collect(),
        ..Saga::default()
    };

    let mut handle =
        |converter: &mut Converter<'_>, place: &Place, during: &str, action: ActionIndex, acting: Option<usize>| {
            let filter = program.actions[action]
                .restriction
                .as_ref()
                .map(|guard| converter.code(guard, &program.actions[action].name));
            let handler = Handler {
                during: vec![during.to_owned()],
                event: event_names[action].clone(),
                filter,
                activities: converter.activities(place, action, acting)?,
            };
            match saga
                .handlers
                .iter_mut()
                .find(|other| (&other.event, &other.activities) == (&handler.event, &handler.activities))
            {
                Some(same) => same.during.extend(handler.during),
                None => saga.handlers.push(handler),
            }
            Ok::<(), Message>(())
        };
    program
        .initial_actions
        .iter()
        .try_for_each(|action| handle(&mut converter, &Place::default(), saga::INITIAL, *action, None))?;
    let mut states = Vec::new();
    while let Some(place) = converter.places.get(states.len()).cloned() {
        let name = converter.names[&place].clone();
        let is_end =
            program.finishes_implicitly && place.current.iter().all(|step| program.steps[*step].actions.is_empty());
        let offers = if is_end { Vec::new() } else { converter.offers(&place) };
        let automatic = offers
            .iter()
            .find(|(action, _)| program.actions[*action].auto)
            .filter(|(action, _)| program.actions[*action].restriction.is_none());
        let on_enter =
            automatic.map_or(Ok(Vec::new()), |(action, acting)| converter.activities(&place, *action, *acting))?;
        offers
            .iter()
            .filter(|_| automatic.is_none())
            .try_for_each(|(action, acting)| handle(&mut converter, &place, &name, *action, *acting))?;
        saga.completed_in.extend(is_end.then(|| name.clone()));
        states.push(State { name, on_enter });
    }
    saga.states = states;
    saga.completed_in.push("Final".into());
    saga.events.retain(|event| saga.handlers.iter().any(|handler| handler.event == event.name));
    let unreached =
        (0..program.steps.len()).filter(|step| converter.places.iter().all(|place| !place.current.contains(step)));
    let unreached: Vec<Message> =
        unreached.map(|step| message!("loss-step", name = program.steps[step].name)).collect();
    Ok((saga, [converter.losses, unreached].concat()))
}

/// The steps that are current, and the branches that wait at joins with the status that they brought.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    current: Vec<StepIndex>,
    arrived: BTreeMap<StepIndex, Symbol>,
}

struct Converter<'a> {
    program: &'a Program,
    step_names: Vec<String>,
    /// In order of discovery.
    places: Vec<Place>,
    names: BTreeMap<Place, String>,
    losses: Vec<Message>,
}

impl Converter<'_> {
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

    fn activities(
        &mut self,
        place: &Place,
        index: ActionIndex,
        acting: Option<usize>,
    ) -> Result<Vec<Activity>, Message> {
        let program = self.program;
        let action = &program.actions[index];
        let mut activities = self.follow(place, action, action.otherwise, acting)?;
        for &outcome in action.conditional.iter().rev() {
            let then = self.follow(place, action, Some(outcome), acting)?;
            let condition = self
                .code(program.outcomes[outcome].conditions.as_ref().unwrap_or(&Guard::All(Vec::new())), &action.name);
            activities = vec![Activity::If { condition, then, otherwise: activities }];
        }
        Ok([
            self.opaque(&action.validators),
            self.opaque(&action.pre_functions),
            activities,
            self.opaque(&action.post_functions),
        ]
        .concat())
    }

    fn follow(
        &mut self,
        from: &Place,
        action: &ActionCode,
        outcome: Option<OutcomeIndex>,
        acting: Option<usize>,
    ) -> Result<Vec<Activity>, Message> {
        let program = self.program;
        let astray = || message!("refusal-no-target", name = action.name);
        let outcome = &program.outcomes[outcome.ok_or_else(astray)?];
        let mut place = from.clone();
        let left = acting.map(|at| place.current.remove(at));
        let step_of = |goal| match goal {
            Goal::Step(step) => Ok(step),
            Goal::SameStep => left.ok_or_else(astray),
            _ => Err(astray()),
        };
        let movement = match outcome.goal {
            _ if action.finish => vec![Activity::Finalize],
            Goal::Split(split) => {
                for branch in &program.splits[split].branches {
                    place.current.push(step_of(program.outcomes[*branch].goal)?);
                }
                self.go_to(place, action)?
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
                        self.go_to(place, action)?
                    }
                    (None, Some(guard)) => {
                        let condition = self.code(guard, &format!("Join {}", join.id));
                        vec![Activity::If {
                            condition,
                            then: self.go_to(fired, action)?,
                            otherwise: self.go_to(place, action)?,
                        }]
                    }
                    _ => self.go_to(fired, action)?,
                }
            }
            goal => {
                place.current.push(step_of(goal)?);
                self.go_to(place, action)?
            }
        };
        Ok([
            self.opaque(&outcome.validators),
            self.opaque(&outcome.pre_functions),
            movement,
            self.opaque(&outcome.post_functions),
        ]
        .concat())
    }

    fn go_to(&mut self, mut place: Place, by: &ActionCode) -> Result<Vec<Activity>, Message> {
        if place.current.is_empty() {
            return Ok(vec![Activity::Finalize]);
        }
        place.current.sort_unstable();
        if !self.names.contains_key(&place) {
            if self.places.len() > self.program.steps.len() + MOST_COMBINATIONS {
                return Err(message!("refusal-parallel", name = by.name, most = MOST_COMBINATIONS));
            }
            let current: Vec<&str> = place.current.iter().map(|step| self.step_names[*step].as_str()).collect();
            let arrived = place
                .arrived
                .iter()
                .map(|(step, status)| format!(" ({} {})", self.step_names[*step], self.program.symbols.text(*status)));
            self.names.insert(place.clone(), current.join(" + ") + &arrived.collect::<String>());
            self.places.push(place.clone());
        }
        Ok(vec![Activity::Transition { to: self.names[&place].clone() }])
    }

    fn opaque(&self, calls: &[CallIndex]) -> Vec<Activity> {
        calls
            .iter()
            .map(|call| Activity::Opaque { code: osworkflow(self.program.calls[*call].signature.clone()) })
            .collect()
    }

    fn code(&mut self, guard: &Guard, holder: &str) -> Code {
        fn text(program: &Program, guard: &Guard) -> String {
            let joined = |members: &[Guard], between| match members {
                [] => "true".to_owned(),
                [only] => text(program, only),
                _ => members
                    .iter()
                    .map(|member| format!("({})", text(program, member)))
                    .collect::<Vec<_>>()
                    .join(between),
            };
            match guard {
                Guard::All(members) => joined(members, " && "),
                Guard::Any(members) => joined(members, " || "),
                Guard::Test { call, negate: true } => format!("!({})", program.calls[*call].signature),
                Guard::Test { call, .. } => program.calls[*call].signature.clone(),
            }
        }
        let loss = message!("loss-condition", name = holder);
        self.losses.extend((!self.losses.contains(&loss)).then_some(loss));
        osworkflow(text(self.program, guard))
    }
}

fn osworkflow(text: String) -> Code {
    Code { language: "osworkflow".into(), text }
}

/// A saga knows its parts by name alone, so a repeated name gets its id.
fn distinct(named: impl Iterator<Item = (String, i32)> + Clone, reserved: &[&str]) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = reserved.iter().map(|name| ((*name).to_owned(), 1)).collect();
    named.clone().for_each(|(name, _)| *counts.entry(name).or_default() += 1);
    named.map(|(name, id)| if counts[&name] > 1 { format!("{name} {id}") } else { name }).collect()
}

fn losses(workflow: &Workflow) -> Vec<Message> {
    let mut losses = vec![message!("loss-statuses")];
    let has_permissions = workflow.steps.iter().any(|step| !step.permissions.is_empty());
    let has_settings =
        !workflow.registers.is_empty() || !workflow.triggers.is_empty() || workflow.global_conditions.is_some();
    losses.extend((has_permissions || has_settings).then(|| message!("loss-settings")));
    for part in workflow.parts() {
        let kind = match part {
            Part::Action(_, action) if action.auto && action.restriction.is_some() => Some("loss-auto"),
            _ => None,
        };
        let functions = part
            .functions()
            .next()
            .map(|_| if part.identity().0 == "action" { "loss-functions" } else { "loss-own-functions" });
        losses.extend(kind.into_iter().chain(functions).map(|id| message!(id, name = describe::part(part))));
    }
    losses.dedup();
    losses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::fixture;

    #[test]
    fn parallel_steps_become_one_state_that_either_event_moves_on() {
        let (saga, _) = to_saga(fixture("traces/split-join-article.xml").workflow(), "article").unwrap();
        let both = saga.states.iter().find(|state| state.name.contains(" + ")).unwrap();
        assert_eq!(saga.handlers.iter().filter(|handler| handler.during.contains(&both.name)).count(), 2);
        assert_eq!(saga.handlers[0].during, [saga::INITIAL]);
        assert_eq!(serde_json::from_str::<Saga>(&serde_json::to_string(&saga).unwrap()).unwrap(), saga);
    }

    #[test]
    fn a_workflow_that_piles_up_steps_is_refused() {
        assert_eq!(to_saga(fixture("faults/unbounded.xml").workflow(), "calls").unwrap_err().id, "refusal-parallel");
    }
}
