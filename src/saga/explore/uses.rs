//! Which data, message fields and activities can change a run.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::saga::engine::*;
use crate::script::csharp::{Expr, Op as Operator};

pub struct Uses {
    /// The fields that conditions read, directly or through assignments and the saga's own messages.
    pub fields: BTreeSet<FieldIndex>,
    pub message_fields: BTreeSet<String>,
    /// For each field, whether the library keeps a token, a request's id or a composite event's status in it.
    pub is_built_in: Vec<bool>,
    /// For each event, the parts of its correlation query that the search evaluates.
    pub queries: Vec<Vec<Expr>>,
    with_effect: FxHashSet<*const Op>,
    /// Filters of which none may hold, which is a finding even if they guard no effect.
    sole_filters: FxHashSet<*const Op>,
}

/// Which conditions count.
#[derive(Clone, Copy, PartialEq)]
pub enum Conditions {
    All,
    /// Not those that guard only effects which the saga never sees, such as a log entry or a message for others.
    WithEffect,
}

impl Uses {
    pub fn of(program: &Program, conditions: Conditions) -> Uses {
        let ops = program.ops();
        let mut is_built_in: Vec<bool> = (0..program.data.len()).map(|field| program.is_token(field)).collect();
        let mut own_events: BTreeSet<EventIndex> = BTreeSet::new();
        for op in &ops {
            match &op.kind {
                OpKind::Part { status, .. } => is_built_in[*status] = true,
                OpKind::Emit { raises, .. } => own_events.extend(raises),
                _ => {}
            }
        }
        let sole_filters = program.cells.values().filter(|cell| cell.has_only_filters()).flat_map(|cell| &cell.list);
        let mut uses = Uses {
            fields: BTreeSet::new(),
            message_fields: BTreeSet::new(),
            is_built_in,
            queries: program.events.iter().enumerate().map(|(at, it)| query(it, own_events.contains(&at))).collect(),
            with_effect: FxHashSet::default(),
            sole_filters: sole_filters.map(|op| std::ptr::from_ref(&**op)).collect(),
        };
        let queries = uses.queries.concat();
        for expr in filters_and_completion(program).chain(&program.ignores_unhandled).chain(&queries) {
            uses.read(program, expr);
        }
        loop {
            let known = uses.fields.len() + uses.message_fields.len() + uses.with_effect.len();
            for op in &ops {
                if uses.finds_effect(program, op, conditions) {
                    uses.with_effect.insert(*op);
                }
                for expr in uses.evaluated_by(op) {
                    uses.read(program, expr);
                }
            }
            for initial in uses.fields.clone().into_iter().filter_map(|field| program.initial_values[field].as_ref()) {
                uses.read(program, initial);
            }
            if uses.fields.len() + uses.message_fields.len() + uses.with_effect.len() == known {
                return uses;
            }
        }
    }

    fn read(&mut self, program: &Program, expr: &Expr) {
        self.fields.extend(fields_read(program, expr));
        self.message_fields.extend(expr.reads("message").into_iter().map(|path| path[0].to_owned()));
    }

    fn finds_effect(&self, program: &Program, op: &Op, conditions: Conditions) -> bool {
        let inner = || op.branches().into_iter().flatten();
        match &op.kind {
            OpKind::Assign(field, _) => self.fields.contains(field) || self.is_built_in[*field],
            OpKind::Emit { .. } => !caused_by(program, op).is_empty(),
            OpKind::If { .. } if conditions == Conditions::All => true,
            OpKind::If { .. } | OpKind::Code { .. } => inner().any(|it| self.has_effect(it)),
            OpKind::Log(_) | OpKind::NoOp => false,
            _ => true,
        }
    }

    /// Whether it can change the instance as the search sees it, or the messages in flight.
    pub fn has_effect(&self, op: &Op) -> bool {
        self.with_effect.contains(&std::ptr::from_ref(op))
    }

    pub fn must_run(&self, op: &Op) -> bool {
        self.has_effect(op) || self.sole_filters.contains(&std::ptr::from_ref(op))
    }

    /// Its own expressions whose values matter, without those of the activities inside it.
    pub fn evaluated_by<'a>(&self, op: &'a Op) -> Vec<&'a Expr> {
        match &op.kind {
            _ if !self.must_run(op) => Vec::new(),
            OpKind::If { condition, .. } => vec![condition],
            OpKind::Assign(_, value) => vec![value],
            OpKind::Emit { channel, values, raises, .. }
                if !raises.is_empty() || matches!(channel, Channel::Timer(_)) =>
            {
                values.iter().filter(|(name, _)| self.message_fields.contains(name)).map(|(_, value)| value).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The filters of the `Ignore` statements, and the condition of completion.
pub fn filters_and_completion(program: &Program) -> impl Iterator<Item = &Expr> {
    program.cells.values().filter_map(|cell| cell.ignore.as_ref()?.1.as_deref()).chain(&program.completed_when)
}

pub fn fields_read(program: &Program, expr: &Expr) -> Vec<FieldIndex> {
    expr.reads("saga").into_iter().filter_map(|path| program.field(path[0])).collect()
}

/// The events that can come because of this activity.
pub fn caused_by(program: &Program, op: &Op) -> Vec<EventIndex> {
    let OpKind::Emit { channel, message, raises, .. } = &op.kind else { return Vec::new() };
    match *channel {
        Channel::Respond => Vec::new(),
        Channel::Timer(timer) => vec![program.timers[timer].any],
        Channel::Request(request) | Channel::Timeout(request, _) => {
            let request = &program.requests[request];
            [&request.results[..], &[request.timeout]].concat()
        }
        Channel::Publish | Channel::Send => {
            raises.iter().chain(program.answers.get(message).into_iter().flatten()).copied().collect()
        }
    }
}

/// A message from outside is for this instance, unless the query rules that out from the instance alone.
fn query(event: &EventCode, is_own: bool) -> Vec<Expr> {
    let (mut pending, mut parts) = (Vec::from_iter(&event.query), Vec::new());
    while let Some(expr) = pending.pop() {
        match expr {
            Expr::Binary(Operator::And, sides) => pending.extend(sides.iter()),
            _ if is_own || expr.reads("message").is_empty() => parts.push(expr.clone()),
            _ => {}
        }
    }
    parts
}
