//! The tables for whoever owns the process: who does what, by when, and with which fields.

use rustc_hash::FxHashMap;

use super::Wording;
use super::wiring::{condition, destination};
use super::wording::takers;
use crate::base::message::{Message, message, one_line};
use crate::base::table::Table;
use crate::workflow::approval::{
    ActionKind, Approvals, Countersign, Route, Task, TaskAction, TaskKind, Usage, When, Who,
};
use crate::workflow::{Part, Step, Target};

/// With more roles than this, a column for each would not fit on a page.
const MAX_ROLE_COLUMNS: usize = 10;

pub fn tables(wording: &Wording<'_>) -> [Table; 5] {
    let approvals = wording.approvals;
    [steps(wording), countersigns(wording), who_can_do_what(wording), roles(approvals), fields(approvals)]
}

fn steps(wording: &Wording<'_>) -> Table {
    let approvals = wording.approvals;
    let tasks = wording.workflow.steps.iter().zip(&approvals.tasks).filter(|(_, task)| task.kind != TaskKind::Decision);
    let mut tasks: Vec<_> = tasks.collect();
    tasks.sort_by_key(|(_, task)| task.kind == TaskKind::End);
    let dues = due_dates(wording);
    let due = |step: &Step| Message::join(dues.get(&step.id).into_iter().flatten().cloned(), "\n");
    let rows = tasks.into_iter().map(|(step, task)| {
        let fields = task.fields.iter().map(|used| {
            let label = approvals.field(&used.name).map_or(&used.name, |field| &field.label);
            if used.usage == Usage::Required { message!("page-field-required", field = label) } else { label.into() }
        });
        let then = match task.countersign {
            Some(block) => approvals.name(block),
            None if task.kind == TaskKind::End && !wording.workflow.is_jira() => message!("target-end"),
            None => routes(wording, &task.routes),
        };
        let (fields, description) = (Message::join(fields, "\n"), one_line(step.description()).into());
        [task.name.clone(), doer(approvals, task), due(step), fields, then, description]
    });
    let columns = [
        message!("step"),
        message!("page-who-does-it"),
        message!("page-due"),
        message!("fields"),
        message!("page-then"),
        message!("description"),
    ];
    let note = if dues.is_empty() { Message::default() } else { message!("page-due-note") };
    Table { note, ..Table::new(message!("steps-heading"), columns, rows) }
}

/// By the id of the step, each due date that a result gives it.
fn due_dates(wording: &Wording<'_>) -> FxHashMap<i32, Vec<Message>> {
    let mut dues = FxHashMap::<i32, Vec<Message>>::default();
    for (_, outcome) in wording.workflow.outcomes().filter(|(site, _)| !site.finishes()) {
        if let (Some(Target::Step(id @ 0..)), Some(text)) = (outcome.target(), &outcome.due_date)
            && !text.trim().is_empty()
        {
            let (known, due) = (dues.entry(id).or_default(), Wording::fixed_due(outcome).unwrap_or(text.into()));
            if !known.contains(&due) {
                known.push(due);
            }
        }
    }
    dues
}

fn doer(approvals: &Approvals, task: &Task) -> Message {
    match task.kind {
        TaskKind::End => Message::default(),
        TaskKind::Automatic | TaskKind::Decision => message!("page-automatic"),
        TaskKind::Human => {
            let is_open = !task.restricted && task.who != Who::Anyone && task.approve().is_some_and(is_open_to_all);
            let limits = [
                is_open.then(|| message!("page-not-restricted")),
                task.never_requester.then(|| message!("page-never-requester")),
            ];
            Message::join([approvals.who_words(&task.who)].into_iter().chain(limits.into_iter().flatten()), "\n")
        }
    }
}

fn is_open_to_all(action: &TaskAction) -> bool {
    action.by.is_empty() && !action.has_other_conditions
}

fn routes(wording: &Wording<'_>, routes: &[Route]) -> Message {
    let line = |route: &Route| {
        let Some(Part::Outcome(site, outcome)) = wording.workflow.part(route.key) else { return Message::default() };
        let target = destination(wording, site, outcome);
        let condition = match route.when {
            When::Otherwise if routes.len() == 1 => return target,
            When::Otherwise => message!("card-otherwise"),
            When::Rule(_) | When::Other => condition(wording, outcome),
        };
        message!("page-goes-to", condition = condition, target = target)
    };
    Message::join(routes.iter().map(line), "\n")
}

fn countersigns(wording: &Wording<'_>) -> Table {
    let approvals = wording.approvals;
    let row = |block: &Countersign| {
        let signers = Message::join(block.signers.iter().map(|signer| approvals.name(*signer)), "\n");
        let (objection, then) = (approvals.objection_words(block), routes(wording, &block.routes));
        [block.name.clone(), signers, block.signing.words(), objection, then]
    };
    let columns = [
        message!("page-countersign"),
        message!("page-signers"),
        message!("rule"),
        message!("page-on-objection"),
        message!("page-then"),
    ];
    Table::new(message!("page-countersigns"), columns, approvals.countersigns.iter().map(row))
}

fn who_can_do_what(wording: &Wording<'_>) -> Table {
    let approvals = wording.approvals;
    let places = actions_by_place(approvals);
    let is_automatic = |key| matches!(wording.workflow.part(key), Some(Part::Action(_, action)) if action.auto);
    let actions: Vec<(Message, &TaskAction)> = places
        .into_iter()
        .flat_map(|(place, actions)| actions.into_iter().map(move |action| (place.clone(), action)))
        .filter(|(_, action)| !is_automatic(action.key) || !action.by.is_empty())
        .collect();

    let mut roles: Vec<&Who> = Vec::new();
    for who in actions.iter().flat_map(|(_, action)| takers(action)) {
        if roles.len() <= MAX_ROLE_COLUMNS && !roles.contains(&who) {
            roles.push(who);
        }
    }
    roles.sort_by_key(|who| (approvals.role_index(who).unwrap_or(usize::MAX), **who == Who::Anyone));
    let is_grid = roles.len() <= MAX_ROLE_COLUMNS;

    let mut columns = vec![message!("step"), message!("action")];
    if is_grid {
        columns.extend(roles.iter().map(|who| approvals.who_words(who)));
    } else {
        columns.push(message!("page-who-can"));
    }
    columns.push(message!("page-limits"));
    let row = |(place, action): (Message, &TaskAction)| {
        let mut row = vec![place, action_name(approvals, action)];
        if is_grid {
            row.extend(roles.iter().map(|who| Message::from(if takers(action).contains(who) { "✓" } else { "" })));
        } else {
            row.push(Message::join(takers(action).iter().map(|who| approvals.who_words(who)), "\n"));
        }
        let limits = [
            action.never_requester.then(|| message!("page-never-requester")),
            action.has_other_conditions.then(|| message!("page-other-conditions")),
        ];
        row.push(Message::join(limits.into_iter().flatten(), "\n"));
        row
    };
    let passes_on = actions.iter().any(|(_, action)| action.kind.person_input().is_some());
    let note = if passes_on { message!("page-passed-on-note") } else { Message::default() };
    let rows = actions.into_iter().map(row).collect();
    Table { heading: message!("page-who-can-do-what"), note, columns, rows }
}

/// A recall stands in the steps that follow, but is listed once, under the step whose switch it is.
fn actions_by_place(approvals: &Approvals) -> Vec<(Message, Vec<&TaskAction>)> {
    let recalled = |action: &TaskAction| match action.kind {
        ActionKind::Recall { to } => approvals.task(to?).filter(|task| task.kind == TaskKind::Human).map(|it| it.key),
        _ => None,
    };
    let mut recalls = FxHashMap::<_, Vec<&TaskAction>>::default();
    for action in approvals.tasks.iter().flat_map(|task| &task.actions) {
        let Some(step) = recalled(action) else { continue };
        let known = recalls.entry(step).or_default();
        let limits = |it: &TaskAction| (it.never_requester, it.has_other_conditions);
        if !known.iter().any(|it| it.name == action.name && it.by == action.by && limits(it) == limits(action)) {
            known.push(action);
        }
    }
    let mut places: Vec<(Message, Vec<&TaskAction>)> = vec![(message!("card-start"), approvals.start.iter().collect())];
    for task in &approvals.tasks {
        let own = task.actions.iter().filter(|action| recalled(action).is_none());
        places.push((task.name.clone(), own.chain(recalls.remove(&task.key).unwrap_or_default()).collect()));
    }
    places.push((message!("card-any-step"), approvals.anywhere.iter().collect()));
    places
}

/// A send-back says where to.
fn action_name(approvals: &Approvals, action: &TaskAction) -> Message {
    let ActionKind::SendBack { to: Some(to), .. } = action.kind else { return action.name.clone() };
    let step = approvals.name(to);
    let is_named = action.name.texts().concat().contains(&step.texts().concat());
    if is_named { action.name.clone() } else { action.name.clone() + " → " + step }
}

fn roles(approvals: &Approvals) -> Table {
    let rows = approvals.roles.iter().filter_map(|role| {
        let tasks = approvals.tasks.iter().filter(|task| task.kind == TaskKind::Human && task.who == role.who);
        let steps = Message::join(tasks.map(|task| task.name.clone()), ", ");
        let mut actions = approvals.tasks.iter().flat_map(|task| &task.actions).chain(&approvals.anywhere);
        let meaning = match &role.who {
            // The requester is a role of every workflow, whether or not it asks who that is.
            Who::Requester
                if steps.is_empty() && !actions.any(|it| it.never_requester || it.by.contains(&role.who)) =>
            {
                return None;
            }
            Who::Requester => message!("page-role-requester"),
            Who::Person(name) => message!("page-role-person", name = name),
            Who::Group(name) => message!("page-role-group", name = name),
            Who::Field(name) => message!("page-role-field", name = approvals.field(name).map_or(name, |it| &it.label)),
            Who::Supplied(name) => message!("page-role-supplied", name = name),
            Who::DidStep(step) => message!("approval-whoever-did", step = approvals.name(*step)),
            Who::Other(owner) if !owner.is_empty() => message!("page-role-expression", expression = owner),
            Who::Anyone | Who::Sender | Who::Other(_) => Message::default(),
        };
        Some([approvals.who_words(&role.who), meaning, steps])
    });
    let columns = [message!("page-role"), message!("page-role-is"), message!("steps-heading")];
    Table::new(message!("page-roles"), columns, rows)
}

fn fields(approvals: &Approvals) -> Table {
    let rows = approvals.fields.iter().map(|field| {
        let tasks = approvals.tasks.iter().filter(|task| task.usage(&field.name).is_some());
        let steps = Message::join(tasks.map(|task| task.name.clone()), ", ");
        let [label, name] = [&field.label, &field.name].map(Message::from);
        [label, field.kind.label(), Message::join(&field.choices, ", "), steps, name]
    });
    let columns = [
        message!("field"),
        message!("type"),
        message!("page-choices"),
        message!("page-filled-in-at"),
        message!("page-variable"),
    ];
    Table::new(message!("fields"), columns, rows)
}
