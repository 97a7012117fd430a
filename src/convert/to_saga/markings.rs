//! A state for each set of steps that can be current together.

use super::*;
use crate::convert::MAX_COMBINATIONS;
use crate::saga::State;

/// An action, and the position of its acting step in `Marking::current`.
type Offer = (ActionIndex, Option<usize>);

impl Converter<'_> {
    /// Returns the state's name if a case ends there.
    pub(super) fn handle_marking(&mut self, marking: &Marking) -> Result<Option<String>, Message> {
        let (program, name) = (self.program, self.names[marking].clone());
        if program.finishes_implicitly && marking.current.iter().all(|step| program.steps[*step].actions.is_empty()) {
            return Ok(Some(name));
        }
        let is_sure = |action: &ActionCode| action.auto && action.restriction.is_none();
        if self.offers(marking).iter().any(|(action, _)| is_sure(&program.actions[*action])) {
            self.passed.push(marking.clone());
        } else {
            self.handle_actions(marking)?;
        }
        Ok(None)
    }

    pub(super) fn handle_actions(&mut self, marking: &Marking) -> Result<(), Message> {
        let name = self.names[marking].clone();
        self.offers(marking).into_iter().try_for_each(|offer| {
            self.handle(&name, offer.0, None, |it| it.activities(marking, &Statuses::new(), offer))
        })
    }

    /// Each action once.
    pub(super) fn offers(&self, marking: &Marking) -> Vec<Offer> {
        let only_step = (marking.current.len() == 1).then_some(0);
        let global = self.program.global_actions.iter().map(|action| (*action, only_step));
        let current = marking.current.iter().map(|step| &self.program.steps[*step]).enumerate();
        let own = current.flat_map(|(at, step)| step.actions.iter().map(move |action| (*action, Some(at))));
        let mut seen = BTreeSet::new();
        global.chain(own).filter(|(action, _)| seen.insert(*action)).collect()
    }

    pub(super) fn activities(&mut self, marking: &Marking, statuses: &Statuses, offer: Offer) -> Converted {
        self.choice(offer.0, &mut |it, outcome| it.follow(marking, statuses, offer, outcome))
    }

    fn follow(&mut self, from: &Marking, statuses: &Statuses, offer: Offer, outcome: &OutcomeCode) -> Converted {
        let (program, action, acting) = (self.program, &self.program.actions[offer.0], offer.1);
        let no_target = || message!("refusal-no-target", name = action.name);
        let mut marking = from.clone();
        let left = acting.map(|at| marking.current.remove(at));
        let step_of = |destination| match destination {
            Destination::Step(step) => Ok(step),
            Destination::SameStep => left.ok_or_else(no_target),
            _ => Err(no_target()),
        };
        // The statuses once these results have each opened a step.
        let after = |opening: &[&OutcomeCode]| {
            let mut statuses = statuses.clone();
            statuses.retain(|step, _| Some(*step) != left);
            for outcome in opening {
                match step_of(outcome.destination) {
                    Ok(step) if outcome.status.template.is_none() => _ = statuses.insert(step, outcome.status.literal),
                    Ok(step) => _ = statuses.remove(&step),
                    Err(_) => {}
                }
            }
            statuses
        };
        match outcome.destination {
            _ if action.finish => Ok(list([ActivityKind::Finalize])),
            Destination::Split(split) if marking == Marking::default() && self.regions.contains_key(&split) => {
                Ok(self.enter_region(split))
            }
            Destination::Split(split) => {
                let branches: Vec<_> = program.splits[split].branches.iter().map(|it| &program.outcomes[*it]).collect();
                let steps = branches.iter().map(|branch| step_of(branch.destination)).collect::<Result<Vec<_>, _>>()?;
                marking.current.extend(&steps);
                let commands = list(steps.into_iter().map(|step| self.command(step)));
                Ok([commands, self.go_to(marking, &after(&branches), action)?].concat())
            }
            Destination::Join(index) => {
                let join = &program.joins[index];
                marking.arrived.insert(left.ok_or_else(no_target)?, outcome.old_status.literal);
                let mut fired = marking.clone();
                fired.current.retain(|step| !join.feeders.contains(step));
                fired.arrived.retain(|step, _| !join.feeders.contains(step));
                let result = join.outcome.map(|it| &program.outcomes[it]);
                fired.current.push(step_of(result.ok_or_else(no_target)?.destination)?);
                let (waiting, onward) = (after(&[]), after(result.as_slice()));
                let has_arrived = |(step, statuses): &&(StepIndex, Vec<Symbol>)| {
                    marking.arrived.get(step).is_some_and(|status| statuses.contains(status))
                };
                match (&join.tally, &join.conditions) {
                    (Some(tally), _) if tally.branches.iter().filter(has_arrived).count() < tally.needed => {
                        self.go_to(marking, &waiting, action)
                    }
                    (None, Some(guard)) => {
                        let condition = self.conditions.text(program, guard);
                        let then = self.go_to(fired, &onward, action)?;
                        let otherwise = self.go_to(marking, &waiting, action)?;
                        Ok(list([ActivityKind::If { condition, then, otherwise }]))
                    }
                    _ => self.go_to(fired, &onward, action),
                }
            }
            destination => {
                marking.current.push(step_of(destination)?);
                self.go_to(marking, &after(&[outcome]), action)
            }
        }
    }

    /// The transition, and the automatic actions that follow it.
    pub(super) fn go_to(&mut self, mut marking: Marking, statuses: &Statuses, by: &ActionCode) -> Converted {
        if marking.current.is_empty() {
            return Ok(list([ActivityKind::Finalize]));
        }
        marking.current.sort_unstable();
        marking.arrived.retain(|step, _| !marking.current.contains(step));
        if !self.names.contains_key(&marking) {
            if self.markings.len() > self.program.steps.len() + MAX_COMBINATIONS {
                return Err(message!("refusal-parallel", name = by.name, most = MAX_COMBINATIONS));
            }
            let current: Vec<&str> = marking.current.iter().map(|step| self.step_names[*step].as_str()).collect();
            let arrived = marking.arrived.iter().map(|(step, status)| {
                format!(" ({} {})", self.step_names[*step], self.program.symbols.text(*status).replace('.', " "))
            });
            let name = current.join(" + ") + &arrived.collect::<String>();
            self.saga.states.push(State { name: name.clone(), ..State::default() });
            self.names.insert(marking.clone(), name);
            self.markings.push(marking.clone());
        }
        let mut statuses = statuses.clone();
        statuses.retain(|step, _| marking.current.iter().filter(|current| *current == step).count() == 1);
        let onward = self.automatic_actions(&marking, &statuses)?;
        Ok([list([ActivityKind::go_to(&self.names[&marking])]), onward].concat())
    }
}
