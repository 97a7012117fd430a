//! Joins that cannot fire while any other record is left in their block, so that the order of arrivals does not matter.
//!
//! A join that counts branches can be one in every state. One that tests a counter, a flag per branch, or the number
//! of open steps is one in the states where that test is sure to fail until the last arrival.

use super::{Footprints, Model, Place, Resource, Var};
use crate::script::{self, Expr, Halt, Host, Object, Op, Script, Statement, Value};
use crate::workflow::comparison::{Store, variable_read};
use crate::workflow::engine::*;

pub enum Barrier {
    /// It counts all its branches, and any record in its block holds it up.
    Always,
    /// It waits until the arriving step is the only one open.
    LastOpenStep,
    /// It has a negated StatusCondition for each step of its block, and nothing else.
    NoneOpen,
    /// Each arrival adds `step` to the datum.
    Counter { test: Test, step: i32 },
    /// For each feeder, a test on a datum that only its arrival sets.
    Flags(Vec<(StepIndex, Test)>),
}

/// One of the conditions that must all hold, which reads just one datum.
pub struct Test {
    script: Script,
    name: Symbol,
    var: Var,
}

impl Barrier {
    pub fn of(model: &Model, join: JoinIndex) -> Option<Barrier> {
        let Model { program, wiring, .. } = model;
        let (code, block) = (&program.joins[join], &wiring.blocks[join]);
        let stays = |next: &Place| *next == Place::Join(join) || block.contains(next);
        let is_closed = block.iter().all(|place| wiring.next(*place).iter().all(stays))
            && code.feeders.iter().all(|step| block.contains(&Place::Step(*step)) && !finishes_at_join(program, *step));
        if !is_closed {
            return None;
        } else if let Some(tally) = &code.tally {
            return counts_all(model, join, tally).then_some(Barrier::Always);
        } else if tests_every_step(model, join) {
            return Some(Barrier::NoneOpen);
        }
        let conjuncts = conjuncts(program, code.conditions.as_ref()?);
        if matches!(conjuncts[..], [Some(only)] if is_last_open_step(only)) {
            return Some(Barrier::LastOpenStep);
        }
        // With a split inside, there may be more arrivals than there are records now.
        block.iter().all(|place| matches!(place, Place::Step(_))).then_some(())?;
        let mut flags = Vec::new();
        for test in conjuncts.into_iter().flatten().filter_map(|expr| Test::of(model, expr)) {
            let Some(setters) = arriving_setters(model, join, test.var) else { continue };
            let step_of = |(_, calls): &(StepIndex, Vec<CallIndex>)| match calls[..] {
                [call] => increment(program.calls[call].script()?, &program.symbols.text(test.name)),
                _ => None,
            };
            let mut feeders = setters.iter().filter(|(_, calls)| !calls.is_empty()).map(|(feeder, _)| *feeder);
            match (setters.first().and_then(step_of), feeders.next()) {
                (Some(step), _) if setters.iter().all(|it| step_of(it) == Some(step)) => {
                    return Some(Barrier::Counter { test, step });
                }
                (_, Some(feeder)) if feeders.all(|other| other == feeder) => flags.push((feeder, test)),
                _ => {}
            }
        }
        code.feeders.iter().all(|feeder| flags.iter().any(|(own, _)| own == feeder)).then_some(Barrier::Flags(flags))
    }

    /// Whether the join is sure to wait for every record that is in its block now.
    pub fn holds(&self, Model { program, wiring, .. }: &Model, join: JoinIndex, case: &Case) -> bool {
        let inside = || case.current.iter().filter(|record| wiring.blocks_of[record.step].contains(&join));
        match self {
            Barrier::Always | Barrier::NoneOpen => true,
            Barrier::LastOpenStep => inside().count() == case.current.len(),
            Barrier::Counter { test, step } => {
                let Value::Int(now) = *case.datum(test.name).unwrap_or(&Value::Int(0)) else { return false };
                (1..inside().count() as i32)
                    .all(|arrivals| test.fails_on(Some(&Value::Int(now.wrapping_add(arrivals.wrapping_mul(*step))))))
            }
            Barrier::Flags(flags) => {
                let mut bound_for: Vec<StepIndex> = Vec::new();
                for record in inside() {
                    let reach = wiring.reach_in_round(record.step, join);
                    bound_for
                        .extend(program.joins[join].feeders.iter().filter(|it| reach.contains(&Place::Step(**it))));
                }
                let is_unset = |feeder: &StepIndex| {
                    flags.iter().any(|(own, test)| own == feeder && test.fails_on(case.datum(test.name)))
                };
                bound_for.sort_unstable();
                bound_for.windows(2).all(|pair| pair[0] != pair[1]) && bound_for.iter().all(is_unset)
            }
        }
    }

    /// Inside the block, the data that the join tests no longer conflict. Outside, they conflict with every arrival.
    pub fn adapt(&self, Model { wiring, .. }: &Model, join: JoinIndex, footprints: &mut Footprints) {
        let data: Vec<Resource> = match self {
            Barrier::Always => return,
            Barrier::NoneOpen => {
                let is_inside =
                    |read: &Resource| matches!(read, Resource::Step(step) if wiring.blocks_of[*step].contains(&join));
                return footprints.firings[join].reads.retain(|read| !is_inside(read));
            }
            Barrier::LastOpenStep => return footprints.firings[join].reads_open_steps = false,
            Barrier::Counter { test, .. } => vec![Resource::Data(test.var)],
            Barrier::Flags(flags) => flags.iter().map(|(_, test)| Resource::Data(test.var)).collect(),
        };
        let (steps, firings) = (footprints.steps.iter_mut().enumerate(), footprints.firings.iter_mut().enumerate());
        let steps = steps.map(|(step, it)| (wiring.blocks_of[step].contains(&join), it));
        for (is_inside, footprint) in steps.chain(firings.map(|(own, it)| (own == join, it))) {
            if is_inside {
                footprint.reads.retain(|read| !data.contains(read));
                footprint.writes.retain(|written| !data.contains(written));
            } else if footprint.reads.iter().chain(&footprint.writes).any(|it| data.contains(it)) {
                footprint.writes.push(Resource::Round(join));
                footprint.writes.sort_unstable();
            }
        }
    }
}

/// It waits for all its branches, and a record anywhere in its block holds it up.
fn counts_all(Model { program, wiring, .. }: &Model, join: JoinIndex, tally: &Tally) -> bool {
    let holds_up = |step: StepIndex| {
        let wanted = tally.branches.iter().find(|(branch, _)| *branch == step).map(|(_, wanted)| wanted);
        let mut statuses = wiring.entries[step].iter().map(|entry| &program.outcomes[*entry].status);
        statuses.all(|Text { literal, template }| {
            template.is_none()
                && (wanted.is_some_and(|it| !it.contains(literal)) || tally.blockers.contains(&(step, *literal)))
        })
    };
    [tally.branches.len(), program.joins[join].feeders.len()] == [tally.needed; 2]
        && wiring.blocks[join].iter().all(|place| !matches!(place, Place::Step(step) if !holds_up(*step)))
}

fn tests_every_step(Model { program, wiring, .. }: &Model, join: JoinIndex) -> bool {
    let Some(Guard::All(members)) = &program.joins[join].conditions else { return false };
    let blocker = |member: &Guard| {
        if let Guard::Test { call, negate: true } = member { Tally::blocker(program, *call) } else { None }
    };
    let Some(blockers) = members.iter().map(blocker).collect::<Option<Vec<_>>>() else { return false };
    let is_tested = |step: StepIndex| {
        wiring.entries[step].iter().all(|it| blockers.contains(&(step, program.outcomes[*it].status.literal)))
    };
    wiring.blocks[join].iter().all(|place| !matches!(place, Place::Step(step) if !is_tested(*step)))
}

pub fn finishes_at_join(program: &Program, step: StepIndex) -> bool {
    let arrives = |action: &ActionIndex| !Place::after(program, &[*action]).is_empty();
    program.steps[step].actions.iter().any(|action| program.actions[*action].finish && arrives(action))
}

/// `None` stands for a condition that is not one expression.
fn conjuncts<'a>(program: &'a Program, guard: &'a Guard) -> Vec<Option<&'a Expr>> {
    let split = |conjunct: &Guard| match *conjunct {
        Guard::Test { call, negate: false }
            if let Some(expr) = program.calls[call].script().and_then(Script::sole_expr) =>
        {
            expr.split_on(Op::And).into_iter().map(Some).collect()
        }
        _ => vec![None],
    };
    guard.conjuncts().into_iter().flat_map(split).collect()
}

/// `transientVars.get("currentSteps").size() == 1`.
fn is_last_open_step(expr: &Expr) -> bool {
    let Expr::Chain(size, rest) = expr else { return false };
    let is_open_steps = |list| variable_read(list) == Some((Store::Input, "currentSteps"));
    let is_size = matches!(size.as_call(), Some((list, "size", [])) if is_open_steps(list));
    is_size && matches!(rest[..], [(Op::Equal | Op::LessOrEqual, Expr::Constant(Value::Int(1)))])
}

/// The increment in `propertySet.setInt("name", propertySet.getInt("name") + 1)`.
fn increment(script: &Script, name: &str) -> Option<i32> {
    let (_, "setInt", [_, Expr::Chain(old, rest)]) = script.sole_expr()?.as_call()? else { return None };
    (variable_read(old) == Some((Store::CaseData, name))).then_some(())?;
    match rest[..] {
        [(Op::Add, Expr::Constant(Value::Int(step)))] => Some(step),
        [(Op::Subtract, Expr::Constant(Value::Int(step)))] => step.checked_neg(),
        _ => None,
    }
}

/// For each result that arrives, its step and the functions that set the datum just before.
/// `None` if anything else in the block uses the datum.
fn arriving_setters(model: &Model, join: JoinIndex, var: Var) -> Option<Vec<(StepIndex, Vec<CallIndex>)>> {
    let Model { program, data, wiring, .. } = model;
    let uses = |call: &CallIndex| data.uses[*call].reads.contains(&var) || data.uses[*call].writes.contains(&var);
    let mut setters = Vec::new();
    for step in (0..program.steps.len()).filter(|step| wiring.blocks_of[*step].contains(&join)) {
        let known = setters.len();
        for action in program.actions_of(step) {
            let arrives = |outcome: &OutcomeIndex| program.outcomes[*outcome].destination == Destination::Join(join);
            let shared = action.pre_functions.iter().filter(|_| action.outcomes().all(|outcome| arrives(&outcome)));
            for outcome in action.outcomes().filter(arrives) {
                let calls = shared.clone().chain(&program.outcomes[outcome].pre_functions).copied().filter(uses);
                setters.push((step, calls.collect::<Vec<_>>()));
            }
        }
        let is_setter = |call: &CallIndex| setters[known..].iter().any(|(_, calls)| calls.contains(call));
        model.footprints().steps[step].calls.iter().filter(|call| uses(call)).all(is_setter).then_some(())?;
    }
    Some(setters)
}

impl Test {
    fn of(Model { program, data, .. }: &Model, expr: &Expr) -> Option<Test> {
        let mut names = Vec::new();
        expr.walk(&mut |inner| names.extend(variable_read(inner)));
        names.dedup();
        let [(Store::CaseData, name)] = names[..] else { return None };
        let name = program.symbols.intern(name);
        let script = Script { statements: vec![Statement::Expr(expr.clone())] };
        Some(Test { script, name, var: data.kept.get(&name)?.var })
    }

    fn fails_on(&self, value: Option<&Value>) -> bool {
        !value.is_some_and(Value::is_symbolic) && script::run(&self.script, &mut Datum(value)) == Ok(Value::Bool(false))
    }
}

/// A property set with one value, and nothing else known.
struct Datum<'a>(Option<&'a Value>);

impl Host for Datum<'_> {
    fn global(&mut self, name: &str) -> Option<Value> {
        Some(if name == "propertySet" { Value::object("PropertySet", 0) } else { Value::Unknown })
    }

    fn path(&mut self, _path: &str) -> Value {
        Value::Unknown
    }

    fn call(&mut self, _on: Object, method: &str, _args: &[Value]) -> Result<Value, Halt> {
        let missing = match method {
            "getInt" => Value::Int(0),
            "getBoolean" => Value::Bool(false),
            "getString" => Value::Null,
            _ => return Ok(Value::Unknown),
        };
        Ok(self.0.cloned().unwrap_or(missing))
    }

    fn skipped(&mut self) {}
}
