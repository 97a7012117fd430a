//! Reaching a part to change it, copying only the path to it.

use super::*;
use crate::workflow::index::Place;

impl Workflow {
    pub(in crate::workflow) fn step_mut(&mut self, key: Key) -> Result<&mut Step> {
        let Some((Place::Step(at), Part::Step(_))) = self.locate(key) else { return Err(EditError::Gone) };
        Ok(Arc::make_mut(&mut self.steps[at]))
    }

    pub(in crate::workflow) fn split_mut(&mut self, key: Key) -> Result<&mut Split> {
        let Some((Place::Split(at), Part::Split(_))) = self.locate(key) else { return Err(EditError::Gone) };
        Ok(Arc::make_mut(&mut self.splits[at]))
    }

    pub(in crate::workflow) fn join_mut(&mut self, key: Key) -> Result<&mut Join> {
        let Some((Place::Join(at), Part::Join(_))) = self.locate(key) else { return Err(EditError::Gone) };
        Ok(Arc::make_mut(&mut self.joins[at]))
    }

    pub(in crate::workflow) fn home_mut(&mut self, home: Home) -> Result<&mut Vec<Arc<Action>>> {
        Ok(match home {
            Home::Initial => &mut self.initial_actions,
            Home::Global => &mut self.global_actions,
            Home::Common => &mut self.common_actions,
            Home::Step(key) => &mut self.step_mut(key)?.actions,
        })
    }

    pub(in crate::workflow) fn action_mut(&mut self, key: Key) -> Result<&mut Action> {
        let Some(Part::Action(home, _)) = self.part(key) else { return Err(EditError::Gone) };
        self.home_mut(home)?.iter_mut().find(|action| action.key == key).map(Arc::make_mut).ok_or(EditError::Gone)
    }

    pub(in crate::workflow) fn outcome_mut(&mut self, key: Key) -> Result<&mut Outcome> {
        let Some(Part::Outcome(site, _)) = self.part(key) else { return Err(EditError::Gone) };
        let owner = site.part().key();
        let found = match site {
            Site::Action(..) => self.action_mut(owner)?.outcomes_mut().find(|outcome| outcome.key == key),
            Site::Split(_) => self.split_mut(owner)?.branches.iter_mut().find(|outcome| outcome.key == key),
            Site::Join(_) => self.join_mut(owner)?.outcome.as_mut(),
        };
        found.ok_or(EditError::Gone)
    }

    pub(in crate::workflow) fn change_outcomes(
        &mut self,
        applies: impl Fn(&Outcome) -> bool,
        change: impl Fn(&mut Outcome),
    ) {
        let has_one = |action: &Arc<Action>| action.outcomes().any(&applies);
        let steps = self.steps.iter_mut().filter(|step| step.actions.iter().any(has_one));
        let lists = [&mut self.initial_actions, &mut self.global_actions, &mut self.common_actions];
        let actions = lists.into_iter().chain(steps.map(|step| &mut Arc::make_mut(step).actions)).flatten();
        let splits = self.splits.iter_mut().filter(|split| split.branches.iter().any(&applies));
        let joins = self.joins.iter_mut().filter(|join| join.outcome.iter().any(&applies));
        (actions.filter(|action| has_one(action)).flat_map(|action| Arc::make_mut(action).outcomes_mut()))
            .chain(splits.flat_map(|split| &mut Arc::make_mut(split).branches))
            .chain(joins.flat_map(|join| &mut Arc::make_mut(join).outcome))
            .filter(|outcome| applies(outcome))
            .for_each(change);
    }

    /// Replaces the call with the same key in the part `holder`.
    pub(in crate::workflow) fn replace_call(&mut self, holder: Key, call: Call) -> Result {
        let (groups, lists): (Vec<&mut Option<Group>>, Vec<&mut [Call]>) = match self.part(holder) {
            Some(Part::Step(_)) => {
                let step = self.step_mut(holder)?;
                let restrictions = step.permissions.iter_mut().map(|permission| &mut permission.restriction);
                (restrictions.collect(), vec![&mut step.pre_functions, &mut step.post_functions])
            }
            Some(Part::Action(..)) => {
                let Action { restriction, validators, pre_functions, post_functions, .. } = self.action_mut(holder)?;
                (vec![restriction], vec![validators, pre_functions, post_functions])
            }
            Some(Part::Outcome(..)) => {
                let Outcome { conditions, validators, pre_functions, post_functions, .. } = self.outcome_mut(holder)?;
                (vec![conditions], vec![validators, pre_functions, post_functions])
            }
            Some(Part::Join(_)) => (vec![&mut self.join_mut(holder)?.conditions], Vec::new()),
            Some(Part::Split(_)) | None => {
                let triggers = self.triggers.iter_mut().map(|trigger| trigger.function.as_mut_slice());
                (vec![&mut self.global_conditions], triggers.chain([&mut self.registers[..]]).collect())
            }
        };
        let mut calls = groups.into_iter().flatten().flat_map(Group::tests_mut).chain(lists.into_iter().flatten());
        calls.find(|old| old.key == call.key).map(|old| *old = call).ok_or(EditError::Gone)
    }
}
