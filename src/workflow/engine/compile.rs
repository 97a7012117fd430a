//! From the model to a [`Program`].

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Tally;
use super::program::*;
use crate::base::key::Key;
use crate::script::{Script, template};
use crate::workflow::builtin::{Builtin, lacks_code};
use crate::workflow::*;

impl Program {
    pub fn new(workflow: &Workflow) -> Program {
        let steps = workflow.steps.iter().map(|step| Target::Step(step.id)).zip((0..).map(Destination::Step));
        let splits = workflow.splits.iter().map(|split| Target::Split(split.id)).zip((0..).map(Destination::Split));
        let joins = workflow.joins.iter().map(|join| Target::Join(join.id)).zip((0..).map(Destination::Join));
        let mut destinations = FxHashMap::from_iter([(Target::Step(SAME_STEP), Destination::SameStep)]);
        for (target, destination) in steps.chain(splits).chain(joins) {
            // Of a repeated id, the first is used.
            destinations.entry(target).or_insert(destination);
        }
        let program = Program {
            step_by_id: workflow.steps.iter().enumerate().rev().map(|(index, step)| (step.id, index)).collect(),
            finishes_implicitly: !workflow.is_jira(),
            ..Program::default()
        };
        Compiler { workflow, destinations, program }.all()
    }
}

struct Compiler<'a> {
    workflow: &'a Workflow,
    destinations: FxHashMap<Target, Destination>,
    program: Program,
}

impl Compiler<'_> {
    fn all(mut self) -> Program {
        let workflow = self.workflow;
        let actions: FxHashMap<Key, ActionIndex> =
            workflow.actions().map(|(_, action)| (action.key, self.action(action))).collect();
        self.program.initial_actions = workflow.initial_actions.iter().map(|action| actions[&action.key]).collect();
        self.program.global_actions = workflow.global_actions.iter().map(|action| actions[&action.key]).collect();
        self.program.global_conditions = self.guard(workflow.global_conditions.as_ref());
        for register in &workflow.registers {
            let call = self.call(register);
            // The engine does not substitute the args of a register.
            if let Code::Script { template, .. } = &mut self.program.calls[call].code {
                *template = None;
            }
            self.program.registers.push((register.variable.as_deref().unwrap_or_default().into(), call));
        }

        let triggers =
            workflow.triggers.iter().filter_map(|trigger| Some((trigger.id, self.call(trigger.function.as_ref()?))));
        self.program.triggers = triggers.collect();

        let mut feeders = vec![Vec::new(); workflow.joins.len()];
        for step in &workflow.steps {
            let step = self.step(step, &actions);
            for join in &step.feeds {
                feeders[*join].push(self.program.steps.len());
            }
            self.program.steps.push(step);
        }
        for split in &workflow.splits {
            let branches = split.branches.iter().map(|branch| self.outcome(branch)).collect();
            self.program.splits.push(SplitCode { key: split.key, id: split.id, branches });
        }
        // If a script takes `jn` from the transient variables, a join must build its whole set.
        let functions_read_joins = workflow.calls().any(|(_, it)| it.script().is_some_and(|it| it.contains("\"jn\"")));
        for (join, feeders) in workflow.joins.iter().zip(feeders) {
            let conditions = self.guard(join.conditions.as_ref());
            let outcome = join.outcome.as_ref().map(|outcome| self.outcome(outcome));
            let countable = conditions.as_ref().filter(|_| !functions_read_joins);
            let tally = countable.and_then(|guard| Tally::of(&self.program, guard, &feeders));
            self.program.joins.push(JoinCode { key: join.key, id: join.id, conditions, tally, outcome, feeders });
        }
        let program = &mut self.program;
        let listed = program.steps.iter().flat_map(|step| &step.actions).chain(&program.global_actions);
        program.has_automatic_actions = listed.into_iter().any(|action| program.actions[*action].auto);
        self.program
    }

    fn step(&mut self, step: &Step, indexes: &FxHashMap<Key, ActionIndex>) -> StepCode {
        let actions: Vec<ActionIndex> = self.workflow.actions_of(step).map(|action| indexes[&action.key]).collect();
        let outcomes = actions.iter().flat_map(|action| self.program.actions[*action].outcomes());
        let destinations = outcomes.map(|outcome| self.program.outcomes[outcome].destination);
        let mut feeds: Vec<JoinIndex> = destinations
            .filter_map(|destination| if let Destination::Join(join) = destination { Some(join) } else { None })
            .collect();
        feeds.sort_unstable();
        feeds.dedup();
        let permissions = step.permissions.iter();
        StepCode {
            key: step.key,
            id: step.id,
            name: describe::step(step),
            pre_functions: self.calls(&step.pre_functions),
            post_functions: self.calls(&step.post_functions),
            permissions: permissions.map(|it| (it.name.clone(), self.guard(it.restriction.as_ref()))).collect(),
            actions,
            feeds,
        }
    }

    fn action(&mut self, action: &Action) -> ActionIndex {
        let code = ActionCode {
            key: action.key,
            id: action.id,
            name: describe::action(action),
            auto: action.auto,
            finish: action.finish,
            restriction: self.guard(action.restriction.as_ref()),
            validators: self.calls(&action.validators),
            pre_functions: self.calls(&action.pre_functions),
            conditional: action.conditional.iter().map(|outcome| self.outcome(outcome)).collect(),
            otherwise: action.otherwise.as_ref().map(|outcome| self.outcome(outcome)),
            post_functions: self.calls(&action.post_functions),
        };
        self.program.actions.push(code);
        self.program.actions.len() - 1
    }

    fn outcome(&mut self, outcome: &Outcome) -> OutcomeIndex {
        let dialect = self.workflow.dialect;
        let code = OutcomeCode {
            key: outcome.key,
            conditions: self.guard(outcome.conditions.as_ref()),
            destination: outcome.target().map_or(Destination::Nowhere, |target| {
                let (space, id) = target.identity();
                self.destinations.get(&target).copied().unwrap_or(Destination::Missing(space, id))
            }),
            old_status: self.text(dialect.old_status(outcome)),
            status: self.text(dialect.status(outcome)),
            due_date: outcome.due_date.as_deref().map(|text| self.text(text)),
            owner: self.text(outcome.owner.as_deref().unwrap_or_default()),
            validators: self.calls(&outcome.validators),
            pre_functions: self.calls(&outcome.pre_functions),
            post_functions: self.calls(&outcome.post_functions),
        };
        self.program.outcomes.push(code);
        self.program.outcomes.len() - 1
    }

    fn guard(&mut self, group: Option<&Group>) -> Option<Guard> {
        let group = group?;
        let members = group.members.iter().filter_map(|member| match member {
            Condition::Group(inner) => self.guard(Some(inner)),
            Condition::Test(call) => Some(Guard::Test { call: self.call(call), negate: call.negate }),
        });
        let members: Vec<Guard> = members.collect();
        // An empty group is true, of either type.
        let needs_all = members.is_empty() || self.workflow.dialect.combine(group) == Combine::And;
        Some(if needs_all { Guard::All(members) } else { Guard::Any(members) })
    }

    fn calls(&mut self, calls: &[Call]) -> Vec<CallIndex> {
        calls.iter().map(|call| self.call(call)).collect()
    }

    fn call(&mut self, written: &Call) -> CallIndex {
        let call = &*self.workflow.dialect.classic_call(written);
        let code = match (Builtin::of(call), call.script()) {
            (Some(kind), _) => {
                let step = call.arg("stepId").map(|id| self.text(id));
                let subject = call.arg(if kind == Builtin::InGroup { "group" } else { "status" });
                Code::Builtin { kind, step, subject: subject.map(|text| self.text(text)) }
            }
            (None, Some(source)) => {
                let elsewhere = source.replace("context.getCaller", "").replace("context.caller", "");
                self.program.reads_record_callers |= elsewhere.contains("getCaller") || elsewhere.contains(".caller");
                let template = template::has_holes(source).then(|| source.into());
                Code::Script { parsed: Rc::new(Script::parse(source)), template, source: source.into() }
            }
            (None, None) if lacks_code(call) => Code::Missing,
            (None, None) => Code::Opaque,
        };
        let (summary, signature) = (describe::call(call), describe::signature(written));
        self.program.calls.push(CallCode { summary, signature, code });
        self.program.calls.len() - 1
    }

    fn text(&self, text: &str) -> Text {
        let text = &self.workflow.dialect.classic_text(text);
        let template = template::has_holes(text).then(|| text.as_str().into());
        Text { literal: self.program.symbols.intern(text), template }
    }
}
