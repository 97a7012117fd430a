use super::prelude::*;
use crate::script::{self, Script, template};
use crate::workflow::builtin::{Builtin, Scope};
use crate::workflow::join_rule::status_test;

pub static RULE: Rule = Rule {
    name: "status-never-set",
    severity: Severity::Warning,
    finds: "A StatusCondition or a join that waits for a status which nothing gives that step.",
    why: "Statuses are compared exactly, so Finished and finished differ. The condition is then never true.",
    repair: "Use one spelling in the condition and in the results that lead to the step.",
};

/// A status that a condition asks for.
struct StatusTest<'a> {
    holder: Key,
    call: &'a Call,
    status: String,
    /// `None` for any step.
    steps: Option<Vec<StepIndex>>,
}

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.statuses_never_set.get_or_init(|| find(context)).clone()
}

/// The elements that wait for such a status.
pub fn holders(context: &RuleContext<'_>) -> FxHashSet<Key> {
    check(context).iter().map(|finding| finding.key).collect()
}

fn find(context: &RuleContext<'_>) -> Vec<Finding> {
    let RuleContext { workflow, program, .. } = context;
    let statuses = StepStatuses::of(program);
    let joins: FxHashMap<Key, JoinIndex> =
        program.joins.iter().enumerate().map(|(index, join)| (join.key, index)).collect();
    let mut findings = Vec::new();
    for (holder, call) in workflow.conditions() {
        if let Some(test) = status_condition(workflow, program, holder, call) {
            findings.extend(report(context, &test, &statuses.entering));
        }
        let Some(join) = joins.get(&holder) else { continue };
        let Some(Ok(script)) = call.script().map(Script::parse) else { continue };
        let mut tests = BTreeSet::new();
        script.each_expr(|expr| tests.extend(status_test(expr)));
        for (id, status) in tests {
            if let Some(step) = program.step_by_id.get(&id).filter(|step| program.steps[**step].feeds.contains(join)) {
                let test = StatusTest { holder, call, status: status.into(), steps: Some(vec![*step]) };
                findings.extend(report(context, &test, &statuses.ever));
            } else {
                let step = match program.step_by_id.get(&id) {
                    Some(step) => context.quoted_step(*step),
                    None => describe::target(Target::Step(id)),
                };
                let message = message!("join-waits-for-unwired-step", name = gateway(workflow, holder), step = step);
                findings.push(RULE.at(holder, message).pointing_at(call.key));
            }
        }
    }
    findings
}

fn status_condition<'a>(workflow: &Workflow, program: &Program, holder: Key, call: &'a Call) -> Option<StatusTest<'a>> {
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
    Some(StatusTest { holder, call, status: call.arg("status")?.to_owned(), steps })
}

fn report(context: &RuleContext<'_>, test: &StatusTest<'_>, given: &[BTreeSet<String>]) -> Option<Finding> {
    let possible: Vec<&String> = match &test.steps {
        Some(steps) => steps.iter().flat_map(|step| &given[*step]).collect(),
        None => given.iter().flatten().collect(),
    };
    if template::has_holes(&test.status)
        || possible.iter().any(|status| **status == test.status || template::has_holes(status))
    {
        return None;
    }
    let (name, status) = (name_of(context.workflow, test.holder), &test.status);
    let step = match test.steps.as_deref() {
        None => message!("whichever-step"),
        Some([]) => message!("that-step"),
        Some([first, ..]) => context.quoted_step(*first),
    };
    let cause = || message!("cause-status", status = status);
    let at_test = |message| RULE.at(test.holder, message).pointing_at(test.call.key).caused_by(cause());
    let Some(near) = possible.into_iter().find(|possible| is_near_miss(possible, status)) else {
        // A negated test for a status that never occurs is merely true.
        let message = message!("status-never-set", name = name, status = status, step = step);
        return (!test.call.negate).then(|| at_test(message));
    };
    let finding = at_test(message!("status-near-miss", name = name, status = status, step = step, near = near));
    let respelt = match (test.call.script(), test.steps.as_deref()) {
        (Some(source), Some([step])) => respell_in_script(source, context.program.steps[*step].id, status, near)
            .map(|source| test.call.clone().with("script", &source)),
        _ => Some(test.call.clone().with("status", near)),
    };
    Some(finding.with_optional_fix(message!("fix-spelling", status = near), respelt.map(Edit::SetCall)))
}

/// Changes the literal only where it is compared with this step's status.
fn respell_in_script(source: &str, step: i32, wrong: &str, right: &str) -> Option<String> {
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
struct StepStatuses {
    /// While current.
    entering: Vec<BTreeSet<String>>,
    /// While current or in history.
    ever: Vec<BTreeSet<String>>,
}

impl StepStatuses {
    fn of(program: &Program) -> StepStatuses {
        let text = |text: &Text| program.symbols.text(text.literal).to_string();
        let mut entering = vec![BTreeSet::new(); program.steps.len()];
        let mut leaving = entering.clone();
        for outcome in &program.outcomes {
            if let Destination::Step(step) = outcome.destination {
                entering[step].insert(text(&outcome.status));
            }
        }
        for (index, step) in program.steps.iter().enumerate() {
            let actions = step.actions.iter().chain(&program.global_actions);
            for outcome in actions.flat_map(|action| program.actions[*action].outcomes()) {
                let closing = &program.outcomes[program.closing(outcome)];
                leaving[index].insert(text(&closing.old_status));
                if closing.destination == Destination::SameStep {
                    entering[index].insert(text(&closing.status));
                }
            }
        }
        let ever = entering.iter().zip(&leaving).map(|(entering, leaving)| entering | leaving).collect();
        StepStatuses { entering, ever }
    }
}
