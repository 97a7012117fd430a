//! Finding things in a workflow.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::*;
use crate::base::key::Key;

/// An element that a user can select.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Step(&'a Step),
    Action(Home, &'a Action),
    Outcome(Site<'a>, &'a Outcome),
    Split(&'a Split),
    Join(&'a Join),
}

/// What a result belongs to.
#[derive(Clone, Copy, Debug)]
pub enum Site<'a> {
    Action(Home, &'a Action),
    Split(&'a Split),
    Join(&'a Join),
}

impl<'a> Site<'a> {
    pub fn part(self) -> Part<'a> {
        match self {
            Site::Action(home, action) => Part::Action(home, action),
            Site::Split(split) => Part::Split(split),
            Site::Join(join) => Part::Join(join),
        }
    }

    fn outcomes(self) -> impl Iterator<Item = &'a Outcome> {
        let (list, last) = match self {
            Site::Action(_, action) => (&action.conditional[..], action.otherwise.as_ref()),
            Site::Split(split) => (&split.branches[..], None),
            Site::Join(join) => (&[][..], join.outcome.as_ref()),
        };
        list.iter().chain(last)
    }

    pub fn finishes(self) -> bool {
        matches!(self, Site::Action(_, action) if action.finish)
    }
}

impl<'a> Part<'a> {
    pub fn key(self) -> Key {
        match self {
            Part::Step(step) => step.key,
            Part::Action(_, action) => action.key,
            Part::Outcome(_, outcome) => outcome.key,
            Part::Split(split) => split.key,
            Part::Join(join) => join.key,
        }
    }

    /// The id space and the id. A result goes by what it belongs to.
    pub fn identity(self) -> (&'static str, i32) {
        match self {
            Part::Step(step) => ("step", step.id),
            Part::Action(_, action) => ("action", action.id),
            Part::Outcome(site, _) => site.part().identity(),
            Part::Split(split) => ("split", split.id),
            Part::Join(join) => ("join", join.id),
        }
    }

    /// The part, then its actions and results.
    pub fn with_inner(self) -> impl Iterator<Item = Part<'a>> {
        let (actions, site): (&[Arc<Action>], _) = match self {
            Part::Step(step) => (&step.actions, None),
            Part::Action(home, action) => (&[], Some(Site::Action(home, action))),
            Part::Split(split) => (&[], Some(Site::Split(split))),
            Part::Join(join) => (&[], Some(Site::Join(join))),
            Part::Outcome(..) => (&[], None),
        };
        let sites = actions.iter().map(move |action| Site::Action(Home::Step(self.key()), action));
        let results = |site: Site<'a>| site.outcomes().map(move |outcome| Part::Outcome(site, outcome));
        let of_actions = sites.flat_map(move |site| [site.part()].into_iter().chain(results(site)));
        [self].into_iter().chain(of_actions).chain(site.into_iter().flat_map(results))
    }

    pub fn groups(self) -> Vec<&'a Group> {
        match self {
            Part::Step(step) => step.permissions.iter().flat_map(|it| &it.restriction).collect(),
            Part::Action(_, action) => action.restriction.iter().collect(),
            Part::Outcome(_, outcome) => outcome.conditions.iter().collect(),
            Part::Split(_) => Vec::new(),
            Part::Join(join) => join.conditions.iter().collect(),
        }
    }

    /// Whether a script among its conditions contains `text`.
    pub(super) fn tests_mention(self, text: &str) -> bool {
        self.groups().into_iter().flat_map(Group::tests).filter_map(Call::script).any(|script| script.contains(text))
    }

    /// Its own functions and validators, not those of the parts inside it.
    pub fn functions(self) -> impl Iterator<Item = &'a Call> {
        let lists: [&[Call]; 3] = match self {
            Part::Step(step) => [&[], &step.pre_functions, &step.post_functions],
            Part::Action(_, action) => [&action.validators, &action.pre_functions, &action.post_functions],
            Part::Outcome(_, outcome) => [&outcome.validators, &outcome.pre_functions, &outcome.post_functions],
            Part::Split(_) | Part::Join(_) => [&[]; 3],
        };
        lists.into_iter().flatten()
    }
}

impl Workflow {
    /// Every `action` element: initial, global, common, then the steps' own.
    pub fn actions(&self) -> impl Iterator<Item = (Home, &Action)> {
        let shared = [
            (Home::Initial, &self.initial_actions),
            (Home::Global, &self.global_actions),
            (Home::Common, &self.common_actions),
        ];
        let lists = shared.into_iter().chain(self.steps.iter().map(|step| (Home::Step(step.key), &step.actions)));
        lists.flat_map(|(home, actions)| actions.iter().map(move |action| (home, &**action)))
    }

    pub fn outcomes(&self) -> impl Iterator<Item = (Site<'_>, &Outcome)> {
        let actions = self.actions().map(|(home, action)| Site::Action(home, action));
        let gateways = self.splits.iter().map(|it| Site::Split(it)).chain(self.joins.iter().map(|it| Site::Join(it)));
        actions.chain(gateways).flat_map(|site| site.outcomes().map(move |outcome| (site, outcome)))
    }

    pub fn nodes(&self) -> impl Iterator<Item = Part<'_>> {
        let gateways = self.splits.iter().map(|it| Part::Split(it)).chain(self.joins.iter().map(|it| Part::Join(it)));
        self.steps.iter().map(|it| Part::Step(it)).chain(gateways)
    }

    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let actions = self.actions().map(|(home, action)| Part::Action(home, action));
        self.nodes().chain(actions).chain(self.outcomes().map(|(site, outcome)| Part::Outcome(site, outcome)))
    }

    /// Every group of conditions that is not inside another, with the key of the part that holds it.
    pub fn groups(&self) -> impl Iterator<Item = (Key, &Group)> {
        let global = self.global_conditions.iter().map(|group| (Key::DOCUMENT, group));
        global.chain(self.parts().flat_map(|part| part.groups().into_iter().map(move |group| (part.key(), group))))
    }

    pub fn conditions(&self) -> impl Iterator<Item = (Key, &Call)> {
        self.groups().flat_map(|(holder, group)| group.tests().into_iter().map(move |call| (holder, call)))
    }

    /// Every condition, function, validator and register, with the key of the part that holds it.
    pub fn calls(&self) -> impl Iterator<Item = (Key, &Call)> {
        let own = self.registers.iter().chain(self.triggers.iter().filter_map(|trigger| trigger.function.as_ref()));
        let of_parts = self.parts().flat_map(|part| part.functions().map(move |call| (part.key(), call)));
        own.map(|call| (Key::DOCUMENT, call)).chain(of_parts).chain(self.conditions())
    }

    /// The first with the id, as in the engine.
    pub fn step(&self, id: i32) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id).map(Arc::as_ref)
    }

    /// The last with the id, as in the engine.
    pub fn common_action(&self, used: &CommonUse) -> Option<&Action> {
        self.common_actions.iter().rfind(|action| Some(action.id) == used.id).map(Arc::as_ref)
    }

    /// A step's own actions, then its common ones: the order in which the engine tries them.
    pub fn actions_of<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = &'a Action> {
        let common = step.common_actions.iter().filter_map(|used| self.common_action(used));
        step.actions.iter().map(Arc::as_ref).chain(common)
    }

    /// The node that each id leads to: the first, where an id is repeated.
    pub fn targets(&self) -> FxHashMap<Target, Part<'_>> {
        let mut targets = FxHashMap::default();
        for (target, node) in self.nodes().filter_map(|node| Some((Target::of(node)?, node))) {
            targets.entry(target).or_insert(node);
        }
        targets
    }

    /// The three usual statuses, then those in use.
    pub fn statuses(&self) -> Vec<&str> {
        let usual = [UNDERWAY, QUEUED, FINISHED];
        let used = self.outcomes().flat_map(|(_, it)| [it.status.as_deref(), it.old_status.as_deref()]).flatten();
        let others: BTreeSet<&str> = used.filter(|status| !status.is_empty() && !usual.contains(status)).collect();
        usual.into_iter().chain(others).collect()
    }
}

impl Target {
    pub fn of(node: Part<'_>) -> Option<Target> {
        match node {
            Part::Step(step) => Some(Target::Step(step.id)),
            Part::Split(split) => Some(Target::Split(split.id)),
            Part::Join(join) => Some(Target::Join(join.id)),
            Part::Action(..) | Part::Outcome(..) => None,
        }
    }

    pub fn identity(self) -> (&'static str, i32) {
        match self {
            Target::Step(id) => ("step", id),
            Target::Split(id) => ("split", id),
            Target::Join(id) => ("join", id),
        }
    }
}
