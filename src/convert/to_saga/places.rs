//! A state for each set of steps that can be current together.

use std::collections::BTreeSet;

use super::automatic::Statuses;
use super::{Converted, Converter, Place, list};
use crate::base::message::{Message, message};
use crate::convert::MAX_COMBINATIONS;
use crate::saga::{ActivityKind, State};
use crate::workflow::engine::*;

impl Converter<'_> {
    /// Gives the state's name if a case ends there.
    pub(super) fn handle_place(&mut self, place: &Place) -> Result<Option<String>, Message> {
        let (program, name) = (self.program, self.names[place].clone());
        if program.finishes_implicitly && place.current.iter().all(|step| program.steps[*step].actions.is_empty()) {
            return Ok(Some(name));
        }
        let is_sure = |action: &ActionCode| action.auto && action.restriction.is_none();
        if self.offers(place).iter().any(|(action, _)| is_sure(&program.actions[*action])) {
            self.passed.push(place.clone());
        } else {
            self.handle_actions(place)?;
        }
        Ok(None)
    }

    pub(super) fn handle_actions(&mut self, place: &Place) -> Result<(), Message> {
        let name = self.names[place].clone();
        self.offers(place).into_iter().try_for_each(|(action, acting)| {
            self.handle(&name, action, None, |it| it.activities(place, &Statuses::new(), action, acting))
        })
    }

    /// Each action once, with the place of its acting step in `current`.
    pub(super) fn offers(&self, place: &Place) -> Vec<(ActionIndex, Option<usize>)> {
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

    pub(super) fn activities(
        &mut self,
        place: &Place,
        statuses: &Statuses,
        action: ActionIndex,
        acting: Option<usize>,
    ) -> Converted {
        self.choice(action, &mut |it, outcome| it.follow(place, statuses, action, outcome, acting))
    }

    fn follow(
        &mut self,
        from: &Place,
        statuses: &Statuses,
        action: ActionIndex,
        outcome: &OutcomeCode,
        acting: Option<usize>,
    ) -> Converted {
        let (program, action) = (self.program, &self.program.actions[action]);
        let astray = || message!("refusal-no-target", name = action.name);
        let mut place = from.clone();
        let left = acting.map(|at| place.current.remove(at));
        let step_of = |goal| match goal {
            Goal::Step(step) => Ok(step),
            Goal::SameStep => left.ok_or_else(astray),
            _ => Err(astray()),
        };
        // The statuses once these results have each opened a step.
        let after = |opening: &[&OutcomeCode]| {
            let mut statuses = statuses.clone();
            statuses.retain(|step, _| Some(*step) != left);
            for outcome in opening {
                match step_of(outcome.goal) {
                    Ok(step) if outcome.status.template.is_none() => _ = statuses.insert(step, outcome.status.literal),
                    Ok(step) => _ = statuses.remove(&step),
                    Err(_) => {}
                }
            }
            statuses
        };
        match outcome.goal {
            _ if action.finish => Ok(list([ActivityKind::Finalize])),
            Goal::Split(split) if place == Place::default() && self.regions.contains_key(&split) => {
                Ok(self.enter_region(split))
            }
            Goal::Split(split) => {
                let branches: Vec<_> = program.splits[split].branches.iter().map(|it| &program.outcomes[*it]).collect();
                let steps = branches.iter().map(|branch| step_of(branch.goal)).collect::<Result<Vec<_>, _>>()?;
                place.current.extend(&steps);
                Ok([
                    list(steps.into_iter().map(|step| self.command(step)).collect::<Vec<_>>()),
                    self.go_to(place, &after(&branches), action)?,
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
                let (waiting, onward) =
                    (after(&[]), after(&Vec::from_iter(join.outcome.map(|it| &program.outcomes[it]))));
                let has_arrived = |(step, statuses): &&(StepIndex, Vec<Symbol>)| {
                    place.arrived.get(step).is_some_and(|status| statuses.contains(status))
                };
                match (&join.tally, &join.conditions) {
                    (Some(tally), _) if tally.branches.iter().filter(has_arrived).count() < tally.needed => {
                        self.go_to(place, &waiting, action)
                    }
                    (None, Some(guard)) => {
                        let condition = self.conditions.text(program, guard);
                        Ok(list([ActivityKind::If {
                            condition,
                            then: self.go_to(fired, &onward, action)?,
                            otherwise: self.go_to(place, &waiting, action)?,
                        }]))
                    }
                    _ => self.go_to(fired, &onward, action),
                }
            }
            goal => {
                place.current.push(step_of(goal)?);
                self.go_to(place, &after(&[outcome]), action)
            }
        }
    }

    /// The transition, and the automatic actions that follow it.
    pub(super) fn go_to(&mut self, mut place: Place, statuses: &Statuses, by: &ActionCode) -> Converted {
        if place.current.is_empty() {
            return Ok(list([ActivityKind::Finalize]));
        }
        place.current.sort_unstable();
        place.arrived.retain(|step, _| !place.current.contains(step));
        if !self.names.contains_key(&place) {
            if self.places.len() > self.program.steps.len() + MAX_COMBINATIONS {
                return Err(message!("refusal-parallel", name = by.name, most = MAX_COMBINATIONS));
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
        let mut statuses = statuses.clone();
        statuses.retain(|step, _| place.current.iter().filter(|current| *current == step).count() == 1);
        let onward = self.automatic_actions(&place, &statuses)?;
        Ok([list([ActivityKind::go_to(&self.names[&place])]), onward].concat())
    }
}
