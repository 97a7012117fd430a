use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "join-never-fires",
    severity: Severity::Error,
    finds: "The case completes, without an action that ends it, while a branch has waited at a join since that last fired.",
    why: "The engine raises no error. When the last branch is gone the case just completes, and all that follows the join is skipped.",
    repair: "Let the action that leaves the branch end the case, or bring it to the join too. If every branch arrives, compare their old statuses with the join's condition.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| match counterexample.fault {
        Fault::JoinNeverFires { join } => report(context, join, counterexample),
        _ => None,
    })
}

/// `None` if a branch is missing only because a join inside it did not fire, which is reported itself.
fn report(context: &RuleContext<'_>, index: JoinIndex, counterexample: &Counterexample) -> Option<Finding> {
    let (RuleContext { workflow, program, .. }, wiring) = (context, context.wiring());
    let (join, (run, _)) = (&program.joins[index], context.replay(counterexample));
    let leads_here = |from: StepIndex| wiring.reach_in_round(from, index).contains(&Place::Join(index));
    let (mut acting, mut waiting, mut inner) = (None, Vec::new(), Vec::new());
    let mut exit: Option<(ActionIndex, StepIndex, OutcomeIndex)> = None;
    for event in trace(&run) {
        match (event, acting) {
            (TraceEvent::Acting { action, step }, _) => acting = step.map(|step| (*action, step)),
            (TraceEvent::Arrived { join, fired: true }, _) if *join == index => (exit, waiting) = (None, Vec::new()),
            (TraceEvent::Arrived { join, .. }, Some((_, step))) if *join == index => waiting.push(step),
            (TraceEvent::Arrived { join, fired: true }, _) => inner.retain(|other| other != join),
            (TraceEvent::Arrived { join, .. }, Some((_, step))) if leads_here(step) => inner.push(*join),
            (TraceEvent::Chose(outcome), Some((action, step)))
                if matches!(program.outcomes[*outcome].destination, Destination::Step(to) if !leads_here(to))
                    && leads_here(step) =>
            {
                exit = Some((action, step, *outcome))
            }
            _ => {}
        }
    }
    let never_fires = |join| context.counterexamples().any(|it| it.fault == Fault::JoinNeverFires { join });
    let follows = |join| wiring.reach([Place::Join(index)], |_| true).contains(&Place::Join(join));
    if inner.into_iter().any(|join| never_fires(join) && !follows(join)) {
        return None;
    }
    let (subject, waiting) = (gateway(workflow, join.key), context.step_names(waiting));
    let Some((action, step, outcome)) = exit else {
        let finding =
            RULE.shown_by(counterexample, join.key, message!("join-never-fires", join = subject, waiting = waiting));
        let edit = Edit::SetQuorum { join: join.key, quorum: Quorum::All };
        return Some(finding.with_trial_fix(message!("fix-wait-as-wired"), edit));
    };
    let (action, step) = (&program.actions[action], &program.steps[step]);
    let message = message!("join-bypassed", join = subject, action = action.name, step = step.name, waiting = waiting);
    let finding = RULE.shown_by(counterexample, join.key, message);
    Some(match finish_instead(workflow, action.key) {
        Some(edit) if action.otherwise == Some(outcome) => finding.with_trial_fix(message!("fix-finish-instead"), edit),
        _ => finding,
    })
}

/// Lets an action that leads to an end step end the case itself. The step is deleted if nothing else needs it.
fn finish_instead(workflow: &Workflow, action: Key) -> Option<Edit> {
    let Part::Action(_, action @ Action { otherwise: Some(outcome), .. }) = workflow.part(action)? else { return None };
    let Some(Target::Step(id)) = outcome.target().filter(|_| action.conditional.is_empty()) else { return None };
    let end = workflow.step(id).filter(|step| !step.has_actions() && step.pre_functions.is_empty())?;
    let is_needed = workflow.outcomes().any(|(_, it)| it.key != outcome.key && it.target() == outcome.target());
    let otherwise = Some(Outcome { step: None, status: None, owner: None, ..outcome.clone() });
    let edit = Edit::SetAction(Action { finish: true, otherwise, ..action.clone() });
    Some(if is_needed { edit } else { Edit::All(vec![edit, Edit::Delete(vec![end.key])]) })
}
