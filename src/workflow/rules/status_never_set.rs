use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::name_of;
use crate::base::key::Key;
use crate::base::message::message;
use crate::notation::check::{Check, Finding, Rule, Severity};
use crate::workflow::rules::RuleContext;
use crate::script::{self, Script, template};
use crate::workflow::builtin::{Builtin, Scope};
use crate::workflow::engine::{Goal, Program, StepIndex, Text};
use crate::workflow::join_rule::status_test;
use crate::workflow::{Call, Edit, Part, Site, Workflow};

pub static RULE: Rule = Rule {
    name: "status-never-set",
    severity: Severity::Warning,
    finds: "A StatusCondition or a join that waits for a status which nothing gives that step.",
    why: "Statuses are compared exactly, so Finished and finished differ. The condition is then never true.",
    repair: "Use one spelling in the condition and in the results that lead to the step.",
    check: Check::Workflow(check),
};

/// A status that a condition asks for.
struct Wait<'a> {
    holder: Key,
    call: &'a Call,
    status: String,
    /// Nothing for any step.
    steps: Option<Vec<StepIndex>>,
}

fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.statuses_never_set.get_or_init(|| find(context)).clone()
}

/// The elements that wait for such a status.
pub(super) fn holders(context: &RuleContext<'_>) -> FxHashSet<Key> {
    check(context).iter().map(|finding| finding.key).collect()
}

fn find(RuleContext { workflow, program, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let given = Given::of(program);
    let joins: FxHashMap<Key, usize> =
        program.joins.iter().enumerate().map(|(index, join)| (join.key, index)).collect();
    let mut findings = Vec::new();
    for (holder, call) in workflow.conditions() {
        findings.extend(
            status_condition(workflow, program, holder, call)
                .and_then(|wait| report(workflow, program, &wait, &given.entering)),
        );
        let Some((join, script)) =
            joins.get(&holder).and_then(|join| Some((*join, Script::parse(call.script()?).ok()?)))
        else {
            continue;
        };
        let mut tests = BTreeSet::new();
        script.each_expr(|expr| tests.extend(status_test(expr)));
        for (id, status) in tests {
            match program.step_by_id.get(&id).filter(|step| program.steps[**step].feeds.contains(&join)) {
                Some(step) => findings.extend(report(
                    workflow,
                    program,
                    &Wait { holder, call, status: status.into(), steps: Some(vec![*step]) },
                    &given.ever,
                )),
                None => findings.push(
                    RULE.at(holder, message!("join-waits-for-stranger", name = name_of(workflow, holder), id = id))
                        .pointing_at(call.key),
                ),
            }
        }
    }
    findings
}

fn status_condition<'a>(workflow: &Workflow, program: &Program, holder: Key, call: &'a Call) -> Option<Wait<'a>> {
    Builtin::of(&workflow.dialect.classic_call(call)).filter(|builtin| *builtin == Builtin::Status)?;
    let steps = match Scope::parse(call.arg("stepId")) {
        Scope::AnyStep => None,
        Scope::Step(id) => Some(program.step_by_id.get(&id).copied().into_iter().collect()),
        Scope::OwnStep => match workflow.part(holder) {
            Some(Part::Action(_, action) | Part::Outcome(Site::Action(_, action), _)) => {
                let offering = (0..program.steps.len()).filter(|step| {
                    program.steps[*step].actions.iter().any(|it| program.actions[*it].key == action.key)
                });
                Some(offering.collect::<Vec<_>>()).filter(|steps| !steps.is_empty())
            }
            _ => None,
        },
    };
    Some(Wait { holder, call, status: call.arg("status")?.to_owned(), steps })
}

fn report(workflow: &Workflow, program: &Program, wait: &Wait<'_>, given: &[BTreeSet<String>]) -> Option<Finding> {
    let possible: Vec<&String> = match &wait.steps {
        Some(steps) => steps.iter().flat_map(|step| &given[*step]).collect(),
        None => given.iter().flatten().collect(),
    };
    if template::has_holes(&wait.status)
        || possible.iter().any(|status| **status == wait.status || template::has_holes(status))
    {
        return None;
    }
    let name = name_of(workflow, wait.holder);
    let step = wait.steps.as_ref().map_or(message!("whichever-step").to_owned(), |steps| {
        steps.first().map_or(message!("that-step").to_owned(), |step| format!("“{}”", program.steps[*step].name))
    });
    let Some(near) = possible.into_iter().find(|status| is_near_miss(status, &wait.status)) else {
        // A negated test for a status that never occurs is merely true.
        return (!wait.call.negate).then(|| {
            RULE.at(wait.holder, message!("status-never-set", name = name, status = wait.status, step = step))
                .pointing_at(wait.call.key)
        });
    };
    let finding = RULE
        .at(wait.holder, message!("status-near-miss", name = name, status = wait.status, step = step, near = near))
        .pointing_at(wait.call.key);
    let respelt = match (wait.call.script(), wait.steps.as_deref()) {
        (Some(source), Some([step])) => respelt_script(source, program.steps[*step].id, &wait.status, near)
            .map(|source| wait.call.clone().with("script", &source)),
        _ => Some(wait.call.clone().with("status", near)),
    };
    Some(
        respelt.into_iter().fold(finding, |finding, call| {
            finding.with_fix(message!("fix-spelling", status = near), Edit::SetCall(call))
        }),
    )
}

/// Changes the literal only where it is compared with this step's status.
fn respelt_script(source: &str, step: i32, wrong: &str, right: &str) -> Option<String> {
    let count = |source: &str| {
        let mut count = 0;
        Script::parse(source).ok()?.each_expr(|expr| count += usize::from(status_test(expr) == Some((step, wrong))));
        Some(count)
    };
    let mut respelt = source.to_owned();
    for literal in [format!("\"{wrong}\""), script::quote(wrong)] {
        for at in respelt.rmatch_indices(&literal).map(|(at, _)| at).collect::<Vec<_>>() {
            let tried = format!("{}{}{}", &respelt[..at], script::quote(right), &respelt[at + literal.len()..]);
            if count(&tried).is_some_and(|left| Some(left) < count(&respelt)) {
                respelt = tried;
            }
        }
    }
    (count(&respelt) == Some(0)).then_some(respelt)
}

fn is_near_miss(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim().to_lowercase(), b.trim().to_lowercase());
    let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
    a == b
        || (a.len().min(b.len()) > 3 && a.is_ascii() && digits(&a) == digits(&b) && strsim::osa_distance(&a, &b) == 1)
}

/// For each step, the statuses that its records can have.
struct Given {
    /// While current.
    entering: Vec<BTreeSet<String>>,
    /// While current or in history.
    ever: Vec<BTreeSet<String>>,
}

impl Given {
    fn of(program: &Program) -> Given {
        let text = |text: &Text| program.symbols.text(text.literal).to_string();
        let mut entering = vec![BTreeSet::new(); program.steps.len()];
        let mut leaving = entering.clone();
        for outcome in &program.outcomes {
            if let Goal::Step(step) = outcome.goal {
                entering[step].insert(text(&outcome.status));
            }
        }
        for (index, step) in program.steps.iter().enumerate() {
            for outcome in step
                .actions
                .iter()
                .chain(&program.global_actions)
                .flat_map(|action| program.actions[*action].outcomes())
            {
                let closing = &program.outcomes[program.closing(outcome)];
                leaving[index].insert(text(&closing.old_status));
                entering[index].extend((closing.goal == Goal::SameStep).then(|| text(&closing.status)));
            }
        }
        Given { ever: entering.iter().zip(&leaving).map(|(entering, leaving)| entering | leaving).collect(), entering }
    }
}
