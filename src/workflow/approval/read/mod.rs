//! Recognises fields, roles, switches and countersigns by what the model does.

mod actions;
pub mod countersign;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::guard::{Caller, Guards};
use super::order::Order;
use super::scripts::{self, DUE_META, Name, ROLE_META};
use super::*;
use crate::base::key::Key;
use crate::script::template;
use crate::workflow::*;

pub fn read(workflow: &Workflow) -> Approvals {
    let (fields, order) = (fields::read(&workflow.meta), Arc::new(Order::of(workflow)));
    let mut approvals = Approvals { fields, order, ..Approvals::default() };
    approvals.countersigns = countersign::find(workflow, &approvals.order);
    approvals.index_countersigns();
    let blocks = approvals.countersigns.iter().map(|block| countersign::with_exits(workflow, &approvals, block));
    approvals.countersigns = blocks.collect();

    let arrivals = arrivals(workflow, &approvals.order);
    let arrivals_at = |step: &Step| arrivals.get(&step.key).map_or(&[][..], Vec::as_slice);
    approvals.tasks = workflow.steps.iter().map(|step| task(workflow, &approvals, step, arrivals_at(step))).collect();
    let mut places = FxHashMap::default();
    for (place, task) in approvals.tasks.iter().enumerate() {
        places.insert(task.key, place);
        places.extend(task.actions.iter().map(|action| (action.key, place)));
    }
    approvals.task_places = Arc::new(places);
    let recalled = approvals.all_actions().filter_map(|action| match action.kind {
        ActionKind::Recall { to } if action.is_foreign => to,
        _ => None,
    });
    for step in recalled.collect::<Vec<Key>>() {
        if let Some(task) = approvals.task_mut(step) {
            task.recall = true;
        }
    }

    let guards = Guards { workflow, approvals: &approvals, step: None };
    let without_step = |action: &Action, kind| task_action(&guards, action, kind, &Who::Other(String::new()));
    let start = workflow.initial_actions.iter().map(|action| without_step(action, ActionKind::Other)).collect();
    let anywhere = workflow.global_actions.iter().map(|it| without_step(it, actions::global_kind(it))).collect();
    (approvals.start, approvals.anywhere) = (start, anywhere);
    approvals.roles = approvals.read_roles(&workflow.meta);
    approvals
}

/// A result that brings a case to a step from another.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    outcome: &'a Outcome,
    is_initial: bool,
    closes_loop: bool,
}

/// The step whose actions the site is among.
pub(super) fn step_of(site: Site<'_>) -> Option<Key> {
    if let Site::Action(Home::Step(step), _) = site { Some(step) } else { None }
}

/// By step. Send-backs and recalls are left out, and so are loops if there is another way in.
fn arrivals<'a>(workflow: &'a Workflow, order: &Order) -> FxHashMap<Key, Vec<Arrival<'a>>> {
    let mut found: FxHashMap<Key, Vec<Arrival<'a>>> = FxHashMap::default();
    for (site, outcome) in workflow.outcomes().filter(|(site, outcome)| !site.finishes() && !outcome.turns_back()) {
        let Some(target @ Target::Step(_)) = outcome.target() else { continue };
        let Some(step) = order.key(target).filter(|step| step_of(site) != Some(*step)) else { continue };
        let closes_loop = step_of(site).is_some_and(|from| order.leads_back(from, target));
        let is_initial = matches!(site, Site::Action(Home::Initial, _));
        found.entry(step).or_default().push(Arrival { outcome, is_initial, closes_loop });
    }
    for ways in found.values_mut().filter(|ways| ways.iter().any(|way| !way.closes_loop)) {
        ways.retain(|way| !way.closes_loop);
    }
    found
}

fn task(workflow: &Workflow, approvals: &Approvals, step: &Step, arrivals: &[Arrival<'_>]) -> Task {
    let block = approvals.countersign(step.key);
    let kind = match block {
        Some(block) if block.key == step.key => TaskKind::Decision,
        _ if !step.has_actions() => TaskKind::End,
        _ if step.is_automatic(workflow) => TaskKind::Automatic,
        _ => TaskKind::Human,
    };
    let owner = arrivals.iter().find_map(|way| approvals.owner_of(workflow, way.outcome, way.is_initial));
    let kinds = actions::kinds(workflow, approvals, step, owner.as_ref());
    let main = kinds.iter().find(|it| it.kind == ActionKind::Approve).map(|it| it.action);

    let guards = Guards { workflow, approvals, step: Some(step.id) };
    let telling = main.or_else(|| kinds.iter().find(|it| !it.kind.is_helper()).map(|it| it.action));
    let callers = telling.map(|action| guards.read(action.restriction.as_ref()).guard.callers).unwrap_or_default();
    let (who, has_owner) = match Pair::find(&step.meta, ROLE_META).and_then(|code| approvals.who_of_code(code.trim())) {
        Some(who) => (who.clone(), who.is_one_person()),
        None => who_does(&callers, owner.as_ref()),
    };
    let holder = if has_owner { Some(&who) } else { owner.as_ref() }.cloned().unwrap_or(Who::Other(String::new()));
    let read_action = |it: &actions::Recognised<'_>| TaskAction {
        is_foreign: it.is_foreign,
        is_shared: step.actions.iter().all(|own| own.key != it.action.key),
        ..task_action(&guards, it.action, it.kind, &holder)
    };
    let actions: Vec<TaskAction> = kinds.iter().map(read_action).collect();

    let due = arrivals.iter().find_map(|way| way.outcome.due_date.as_deref().filter(|it| !it.trim().is_empty()));
    let due = due.or(Pair::find(&step.meta, DUE_META));
    let status = arrivals.iter().map(|way| workflow.dialect.status(way.outcome)).find(|status| !status.is_empty());
    let tells = |action: &TaskAction| telling.is_some_and(|it| it.key == action.key);
    let has_own_recall = main.is_some_and(|main| {
        let mut functions = main.pre_functions.iter().chain(main.otherwise.iter().flat_map(|it| &it.pre_functions));
        functions.any(|call| scripts::written_name(call) == Some(Name::Sender(step.id)))
    });
    let countersign = block.map(|block| block.key).filter(|key| *key != step.key);
    let is_parked = step.meta.iter().any(|pair| [ROLE_META, DUE_META].contains(&pair.name.as_str()));
    Task {
        key: step.key,
        name: describe::step(step),
        kind,
        restricted: actions.iter().find(|it| tells(it)).map_or(is_parked, |it| it.by.contains(&who)),
        who,
        never_requester: actions.iter().any(|it| it.never_requester && (tells(it) || !it.is_foreign)),
        due: due
            .and_then(|text| text.trim().parse().ok())
            .filter(|it| *it > 0)
            .map(|milliseconds| Due { milliseconds }),
        has_computed_due: due.is_some_and(template::has_holes),
        fields: main.map(|main| approvals.fields_of(main)).unwrap_or_default(),
        recall: has_own_recall,
        actions,
        routes: main.filter(|_| countersign.is_none()).map(|it| approvals.routes_of(workflow, it)).unwrap_or_default(),
        countersign,
        has_owner,
        status: status.unwrap_or(QUEUED).to_owned(),
        has_own_recall,
        is_parked,
    }
}

/// The role that keeps the task unless it has passed to one person, in a step where it can.
fn standing_role(callers: &[Caller]) -> Option<&Who> {
    callers.iter().find_map(|caller| match caller {
        Caller::Role(who, unless) if !unless.is_empty() => Some(who),
        _ => None,
    })
}

/// Who does a step, going by who can approve it and who it is given to, and whether they are its owner.
fn who_does(callers: &[Caller], owner: Option<&Who>) -> (Who, bool) {
    let first_role = callers.iter().find_map(|it| if let Caller::Role(who, _) = it { Some(who) } else { None });
    match (standing_role(callers), first_role, owner) {
        (Some(who), ..) => (who.clone(), false),
        _ if callers.contains(&Caller::Owner) => (owner.cloned().unwrap_or(Who::Other(String::new())), true),
        (_, Some(group @ Who::Group(_)), _) => (group.clone(), false),
        (.., Some(owner)) => (owner.clone(), true),
        (_, role, None) => (role.cloned().unwrap_or_default(), false),
    }
}

fn task_action(guards: &Guards<'_>, action: &Action, kind: ActionKind, owner: &Who) -> TaskAction {
    let restriction = guards.read(action.restriction.as_ref());
    let (callers, mut by) = (&restriction.guard.callers, Vec::new());
    for caller in callers {
        let who = match caller {
            Caller::Owner => standing_role(callers).unwrap_or(owner),
            Caller::Role(who, _) => who,
        };
        if !by.contains(who) {
            by.push(who.clone());
        }
    }
    if by.contains(&Who::Anyone) {
        by.clear();
    }
    if let ActionKind::Recall { to: Some(step) } = kind
        && !by.is_empty()
    {
        by = vec![Who::DidStep(step)];
    }
    TaskAction {
        key: action.key,
        name: describe::action(action),
        kind,
        by,
        never_requester: restriction.guard.never_requester,
        has_other_conditions: !restriction.rest.is_empty() && !kind.is_helper(),
        is_foreign: true,
        is_automatic: action.auto,
        is_shared: false,
    }
}

impl Approvals {
    /// The action's results, without those that switches generate.
    pub fn routes_of(&self, workflow: &Workflow, action: &Action) -> Vec<Route> {
        let own = action.outcomes().filter(|outcome| scripts::generated_test(outcome).is_none());
        own.map(|outcome| self.route(workflow, outcome, action.finish)).collect()
    }

    fn route(&self, workflow: &Workflow, outcome: &Outcome, finishes: bool) -> Route {
        let when = match &outcome.conditions {
            Some(group) => self.rule_of(group, workflow.dialect).map_or(When::Other, When::Rule),
            None => When::Otherwise,
        };
        let to = outcome.target().filter(|_| !finishes).and_then(|target| self.node(target));
        Route { key: outcome.key, when, to, finishes }
    }
}
