//! A state for each set of steps that can be current together.

use std::collections::BTreeSet;

use super::{Converted, Converter, Place, list};
use crate::convert::MOST_COMBINATIONS;
use crate::message::{Message, message};
use crate::saga::{Does, State};
use crate::workflow::engine::*;

/// Automatic actions are written into the handler that sets them off, and can branch.
const LONGEST_CHAIN: usize = 40;
const MOST_AUTOMATIC: usize = 20_000;

impl Converter<'_> {
    /// Gives the state's name if a case ends there.
    pub(super) fn handle_place(&mut self, place: &Place) -> Result<Option<String>, Message> {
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

    pub(super) fn activities(&mut self, place: &Place, action: ActionIndex, acting: Option<usize>) -> Converted {
        self.choice(action, &mut |it, outcome| it.follow(place, action, outcome, acting))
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
    pub(super) fn go_to(&mut self, mut place: Place, by: &ActionCode) -> Converted {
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
}
