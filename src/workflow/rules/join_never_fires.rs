use crate::base::message::message;
use crate::notation::check::{Check, Finding, Rule, Severity};
use crate::workflow::rules::RuleContext;
use crate::workflow::engine::{ActionIndex, Goal, JoinIndex, Note, OutcomeIndex, StepIndex};
use crate::workflow::explore::{Counterexample, Fault, Place};
use crate::workflow::join_rule::Quorum;
use crate::workflow::{Action, Edit, Outcome, Part, Target, Workflow};

pub static RULE: Rule = Rule {
    name: "join-never-fires",
    severity: Severity::Error,
    finds: "The case completes, without an action that ends it, while a branch has waited at a join since that last fired.",
    why: "The engine raises no error. When the last branch is gone the case just completes, and all that follows the join is skipped.",
    repair: "Let the action that leaves the branch end the case, or bring it to the join too. If every branch arrives, compare their old statuses with the join's condition.",
    check: Check::Workflow(check),
};

fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let lost = context.counterexamples().filter_map(|counterexample| match counterexample.fault {
        Fault::JoinNeverFires { join } => report(context, join, counterexample),
        _ => None,
    });
    lost.collect()
}

/// Nothing if a branch is missing only because a join inside it did not fire, which is reported itself.
fn report(context: &RuleContext<'_>, index: JoinIndex, counterexample: &Counterexample) -> Option<Finding> {
    let (RuleContext { workflow, program, .. }, wiring) = (context, context.wiring());
    let (join, (run, _)) = (&program.joins[index], super::replay(context, counterexample));
    let leads_here = |from: StepIndex| wiring.reach_in_round(from, index).contains(&Place::Join(index));
    let (mut acting, mut waiting, mut inner) = (None, Vec::new(), Vec::new());
    let mut exit: Option<(ActionIndex, StepIndex, OutcomeIndex)> = None;
    for note in super::notes(&run) {
        match (note, acting) {
            (Note::Acting { action, step }, _) => acting = step.map(|step| (*action, step)),
            (Note::Arrived { join, fired: true }, _) if *join == index => (exit, waiting) = (None, Vec::new()),
            (Note::Arrived { join, .. }, Some((_, step))) if *join == index => waiting.push(step),
            (Note::Arrived { join, fired: true }, _) => inner.retain(|other| other != join),
            (Note::Arrived { join, .. }, Some((_, step))) => inner.extend(leads_here(step).then_some(*join)),
            (Note::Chose(outcome), Some((action, step)))
                if matches!(program.outcomes[*outcome].goal, Goal::Step(to) if !leads_here(to)) && leads_here(step) =>
            {
                exit = Some((action, step, *outcome))
            }
            _ => {}
        }
    }
    if inner.iter().any(|other| {
        context.counterexamples().any(|it| it.fault == Fault::JoinNeverFires { join: *other })
            && !wiring.reach([Place::Join(index)], |_| true).contains(&Place::Join(*other))
    }) {
        return None;
    }
    let waiting = super::names(program, waiting);
    let Some((action, step, outcome)) = exit else {
        let finding =
            RULE.shown_by(counterexample, join.key, message!("join-never-fires", join = join.id, waiting = waiting));
        return Some(
            finding
                .with_trial_fix(message!("fix-wait-as-wired"), Edit::SetQuorum { join: join.key, quorum: Quorum::All }),
        );
    };
    let (action, step) = (&program.actions[action], &program.steps[step]);
    let finding = RULE.shown_by(
        counterexample,
        join.key,
        message!("join-bypassed", join = join.id, action = action.name, step = step.name, waiting = waiting),
    );
    let ending = workflow
        .part(action.key)
        .and_then(|part| ending_the_case(workflow, part))
        .filter(|_| action.otherwise == Some(outcome));
    Some(ending.into_iter().fold(finding, |finding, edit| finding.with_trial_fix(message!("fix-finish-instead"), edit)))
}

/// Lets an action that leads to an end step end the case itself. The step goes if nothing else needs it.
fn ending_the_case(workflow: &Workflow, part: Part<'_>) -> Option<Edit> {
    let Part::Action(_, action @ Action { otherwise: Some(outcome), .. }) = part else { return None };
    let Some(Target::Step(id)) = outcome.target().filter(|_| action.conditional.is_empty()) else { return None };
    let end = workflow.step(id).filter(|step| !step.has_actions() && step.pre_functions.is_empty())?;
    let finishing = Action {
        finish: true,
        otherwise: Some(Outcome { step: None, status: None, owner: None, ..outcome.clone() }),
        ..action.clone()
    };
    let is_needed =
        workflow.outcomes().any(|(_, other)| other.key != outcome.key && other.target() == outcome.target());
    Some(Edit::All(
        [Edit::SetAction(finishing)].into_iter().chain((!is_needed).then(|| Edit::Delete(vec![end.key]))).collect(),
    ))
}
