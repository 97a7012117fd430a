//! Fields that are not assigned again, which matter only through what they leave open of the expressions that read them.
//!
//! Once one flag of `A && B && C` is false, the values of the others change nothing. So states that leave the same
//! parts open have the same runs, and each takes the values of the first of them that was found.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::bits::Bits;
use super::outlook::Outlook;
use super::snapshot::{Slot, Snapshot};
use super::uses::{Uses, fields_read};
use crate::saga::engine::*;
use crate::script::csharp::{Expr, Op as Operator, Value, evaluate};

#[derive(Default)]
pub struct Settled {
    expressions: Vec<Expr>,
    /// For each state, if it has at least two such fields.
    by_state: FxHashMap<StateIndex, Group>,
}

struct Group {
    fields: BTreeSet<FieldIndex>,
    /// The places of the expressions that can still read them.
    readers: Vec<usize>,
}

/// What is left of an expression when the settled values are put in. An address stands for the part that is there.
#[derive(PartialEq, Eq, Hash)]
enum Residual {
    Known(Json),
    Not(*const Expr, Box<Residual>),
    Binary(*const Expr, Box<[Residual; 2]>),
    /// With the settled fields that it reads and their values, or `None` for a symbolic one.
    Open(*const Expr, Vec<(FieldIndex, Option<Value>)>),
}

/// Each with the place of its slot.
type SlotValues = Vec<(usize, Value)>;

/// For each state and its residuals, the values of the settled fields. Symbolic ones that are still read are left out.
#[derive(Default)]
pub struct Representatives {
    values: FxHashMap<(StateIndex, Vec<Residual>), SlotValues>,
    pub memory: usize,
}

impl Settled {
    pub fn of(program: &Program, uses: &Uses, outlooks: &[Outlook]) -> Settled {
        let mut settled = Settled::default();
        let mut evaluated: Vec<Vec<usize>> = Vec::new();
        for outlook in outlooks {
            evaluated.push(outlook.handlers.evaluated.iter().map(|expr| settled.place_of(expr)).collect());
        }
        let reads: Vec<BTreeSet<FieldIndex>> =
            settled.expressions.iter().map(|expr| BTreeSet::from_iter(fields_read(program, expr))).collect();
        // A field that is only ever read alone has nothing to be merged with.
        let mut combined: BTreeSet<FieldIndex> = reads.iter().filter(|it| it.len() > 1).flatten().copied().collect();
        let built_in_names = ["CorrelationId", program.saga.state_field()];
        combined.retain(|field| !uses.is_built_in[*field] && !built_in_names.contains(&&*program.data[*field].name));

        for (state, outlook) in outlooks.iter().enumerate() {
            let mut fields: BTreeSet<FieldIndex> =
                combined.iter().copied().filter(|field| outlook.live.contains(*field)).collect();
            if fields.len() < 2 {
                continue;
            }
            let ahead = states_while_live(outlooks, state, &fields);
            fields.retain(|field| !ahead.iter().any(|it| outlooks[*it].handlers.assigned.contains(*field)));
            let mut readers: BTreeSet<usize> = ahead.iter().flat_map(|it| &evaluated[*it]).copied().collect();
            readers.retain(|place| !reads[*place].is_disjoint(&fields));
            if fields.len() > 1 {
                settled.by_state.insert(state, Group { fields, readers: Vec::from_iter(readers) });
            }
        }
        settled
    }

    fn place_of(&mut self, expr: &Expr) -> usize {
        self.expressions.iter().position(|known| known == expr).unwrap_or_else(|| {
            self.expressions.push(expr.clone());
            self.expressions.len() - 1
        })
    }

    /// Gives the snapshot's settled fields the values that stand for all with the same runs.
    pub fn merge(&self, program: &Program, state: StateIndex, snapshot: &mut Snapshot, known: &mut Representatives) {
        let Some(group) = self.by_state.get(&state) else { return };
        let own = || snapshot.fields.iter().enumerate().filter(|(_, field)| group.fields.contains(field));
        let slots = own().map(|(at, &field)| (&*program.data[field].name, (field, &snapshot.slots[at]))).collect();
        let values = Values { program, slots };
        let residuals: Vec<Residual> = group.readers.iter().map(|it| values.residual(&self.expressions[*it])).collect();
        let chosen = known.values.entry((state, residuals));
        let chosen = chosen.or_insert_with_key(|(_, residuals)| {
            let (mut still_read, mut chosen) = (Bits::default(), Vec::new());
            known.memory += residuals.iter().map(|it| it.visit(&mut still_read)).sum::<usize>();
            for (at, field) in own() {
                match &snapshot.slots[at] {
                    Slot::Value(value) => chosen.push((at, value.clone())),
                    Slot::Symbolic(_) if still_read.contains(*field) => {}
                    Slot::Symbolic(_) => chosen.push((at, None)),
                }
            }
            /// A place in the table, which may be half empty.
            const ENTRY: usize = 128;
            known.memory += ENTRY + chosen.capacity() * size_of::<(usize, Value)>();
            chosen
        });
        for (at, value) in chosen {
            snapshot.slots[*at] = Slot::Value(value.clone());
        }
    }
}

/// The states that can follow `start`, up to those in which none of the fields is live, as before a second attempt.
fn states_while_live(outlooks: &[Outlook], start: StateIndex, fields: &BTreeSet<FieldIndex>) -> BTreeSet<StateIndex> {
    let (mut reached, mut pending) = (BTreeSet::from([start]), vec![start]);
    while let Some(state) = pending.pop() {
        for &next in &outlooks[state].handlers.targets {
            if fields.iter().any(|field| outlooks[next].live.contains(*field)) && reached.insert(next) {
                pending.push(next);
            }
        }
    }
    reached
}

/// The settled fields of one state, by name.
struct Values<'a> {
    program: &'a Program,
    slots: FxHashMap<&'a str, (FieldIndex, &'a Slot)>,
}

impl Values<'_> {
    fn lookup(&self, path: &[&str]) -> Value {
        match *path {
            ["saga", name] => value_of(self.slots.get(name)?.1)?,
            ["saga" | "message" | "context", ..] => None,
            [.., kind, member] if self.program.saga.enums.iter().any(|it| it.name == kind) => Some(member.into()),
            _ => None,
        }
    }

    fn residual(&self, expr: &Expr) -> Residual {
        use Residual::*;
        match expr {
            Expr::Not(inner) => match self.residual(inner) {
                Known(Json::Bool(holds)) => Known((!holds).into()),
                inner => Not(expr, Box::new(inner)),
            },
            Expr::Binary(op, sides) => {
                let (is_logical, deciding) = (matches!(op, Operator::And | Operator::Or), *op == Operator::Or);
                match [&sides[0], &sides[1]].map(|side| self.residual(side)) {
                    [Known(Json::Bool(holds)), _] | [_, Known(Json::Bool(holds))]
                        if is_logical && holds == deciding =>
                    {
                        Known(holds.into())
                    }
                    [Known(left), Known(right)] => {
                        let folded = op.on(Expr::Constant(left.clone()), Expr::Constant(right.clone()));
                        let unfolded = || Binary(expr, Box::new([Known(left), Known(right)]));
                        evaluate(&folded, &|_| None).map_or_else(unfolded, Known)
                    }
                    [Known(Json::Bool(_)), other] | [other, Known(Json::Bool(_))] if is_logical => other,
                    sides => Binary(expr, Box::new(sides)),
                }
            }
            _ => evaluate(expr, &|path| self.lookup(path)).map(Known).unwrap_or_else(|| {
                let read = expr.reads("saga").into_iter().filter_map(|path| self.slots.get(path[0]));
                Open(expr, read.map(|(field, slot)| (*field, value_of(slot))).collect())
            }),
        }
    }
}

/// `None` if it is symbolic.
fn value_of(slot: &Slot) -> Option<Value> {
    match slot {
        Slot::Value(value) => Some(value.clone()),
        Slot::Symbolic(_) => None,
    }
}

impl Residual {
    /// Adds the settled fields that it still reads, and gives its size in bytes.
    fn visit(&self, read: &mut Bits) -> usize {
        let inner = match self {
            Residual::Known(_) => 0,
            Residual::Not(_, inner) => inner.visit(read),
            Residual::Binary(_, sides) => sides.iter().map(|side| side.visit(read)).sum(),
            Residual::Open(_, fields) => {
                read.extend(fields.iter().map(|(field, _)| *field));
                fields.capacity() * size_of::<(FieldIndex, Option<Value>)>()
            }
        };
        size_of::<Residual>() + inner
    }
}
