//! Fields that are not assigned again. They matter only through the residuals of the expressions that read them.
//!
//! Once one flag of `A && B && C` is false, the values of the others change nothing. So states that leave the same
//! parts open have the same runs, and each takes the values of the first of them that was found.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::liveness::Liveness;
use super::*;
use crate::script::csharp::{Expr, Op as Operator, Value, evaluate};

#[derive(Default)]
pub struct FixedFields {
    expressions: Vec<Expr>,
    /// For each state, if it has at least two such fields.
    by_state: FxHashMap<StateIndex, Group>,
}

struct Group {
    fields: BTreeSet<FieldIndex>,
    /// The indexes of the expressions that can still read them.
    readers: Vec<usize>,
}

/// An expression after the fixed values are substituted. A subexpression is identified by its address.
#[derive(PartialEq, Eq, Hash)]
enum Residual {
    Known(Json),
    Not(*const Expr, Box<Residual>),
    Binary(*const Expr, Box<[Residual; 2]>),
    /// With the fixed fields that it reads and their values, or `None` for a symbolic one.
    Open(*const Expr, Vec<(FieldIndex, Option<Value>)>),
}

/// Each with the index of its slot.
type SlotValues = Vec<(usize, Value)>;

/// For each state and its residuals, the values of the fixed fields, less symbolic ones that are still read.
#[derive(Default)]
pub struct Representatives {
    values: FxHashMap<(StateIndex, Vec<Residual>), SlotValues>,
    pub memory: usize,
}

impl FixedFields {
    pub fn of(program: &Program, uses: &Uses, liveness: &[Liveness]) -> FixedFields {
        let mut fixed = FixedFields::default();
        let mut indexes = |all: &[Expr]| all.iter().map(|it| index_in(&mut fixed.expressions, it.clone())).collect();
        let evaluated: Vec<Vec<usize>> = liveness.iter().map(|own| indexes(&own.handlers.evaluated)).collect();
        let reads = Vec::from_iter(fixed.expressions.iter().map(|it| BTreeSet::from_iter(fields_read(program, it))));
        // A field that is only ever read alone has nothing to be merged with.
        let mut combined: BTreeSet<FieldIndex> = reads.iter().filter(|it| it.len() > 1).flatten().copied().collect();
        let built_in_names = ["CorrelationId", program.saga.state_field()];
        combined.retain(|field| !uses.is_built_in[*field] && !built_in_names.contains(&&*program.data[*field].name));

        for (state, own) in liveness.iter().enumerate() {
            let mut fields = BTreeSet::from_iter(combined.iter().copied().filter(|field| own.live.contains(*field)));
            if fields.len() < 2 {
                continue;
            }
            let ahead = states_while_live(liveness, state, &fields);
            fields.retain(|field| !ahead.iter().any(|it| liveness[*it].handlers.assigned.contains(*field)));
            let mut readers: BTreeSet<usize> = ahead.iter().flat_map(|it| &evaluated[*it]).copied().collect();
            readers.retain(|index| !reads[*index].is_disjoint(&fields));
            if fields.len() > 1 {
                fixed.by_state.insert(state, Group { fields, readers: Vec::from_iter(readers) });
            }
        }
        fixed
    }

    /// Replaces the snapshot's fixed values by the representatives of all that have the same runs.
    pub fn merge(&self, program: &Program, state: StateIndex, snapshot: &mut Snapshot, known: &mut Representatives) {
        let Some(group) = self.by_state.get(&state) else { return };
        let own = || snapshot.fields.iter().enumerate().filter(|(_, field)| group.fields.contains(field));
        let slots = own().map(|(at, &field)| (&*program.data[field].name, (field, &snapshot.slots[at]))).collect();
        let values = Values { program, slots };
        let residuals: Vec<Residual> = group.readers.iter().map(|it| values.residual(&self.expressions[*it])).collect();
        let chosen = known.values.entry((state, residuals));
        let chosen = chosen.or_insert_with_key(|(_, residuals)| {
            let (mut still_read, mut chosen) = (FixedBitSet::default(), Vec::new());
            known.memory += residuals.iter().map(|it| it.visit(&mut still_read)).sum::<usize>();
            for (at, field) in own() {
                match &snapshot.slots[at] {
                    Slot::Value(value) => chosen.push((at, value.clone())),
                    Slot::Symbolic(_) if still_read.contains(*field) => {}
                    Slot::Symbolic(_) => chosen.push((at, None)),
                }
            }
            /// Bytes for an entry of the hash table, which may be half empty.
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
fn states_while_live(liveness: &[Liveness], start: StateIndex, fields: &BTreeSet<FieldIndex>) -> BTreeSet<StateIndex> {
    let (mut reached, mut pending) = (BTreeSet::from([start]), vec![start]);
    while let Some(state) = pending.pop() {
        for &next in &liveness[state].handlers.targets {
            if fields.iter().any(|field| liveness[next].live.contains(*field)) && reached.insert(next) {
                pending.push(next);
            }
        }
    }
    reached
}

/// The fixed fields of one state, by name.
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
                    [Known(known), _] | [_, Known(known)] if is_logical && known == deciding => Known(known),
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
    if let Slot::Value(value) = slot { Some(value.clone()) } else { None }
}

impl Residual {
    /// Adds the fixed fields that it still reads, and returns its size in bytes.
    fn visit(&self, read: &mut FixedBitSet) -> usize {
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
