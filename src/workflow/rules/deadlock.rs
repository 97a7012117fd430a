use super::prelude::*;
use crate::workflow::builtin::Builtin;

pub static RULE: Rule = Rule {
    name: "deadlock",
    severity: Severity::Error,
    finds: "An unfinished case in which nobody can ever act again. A warning in a workflow with no end step and no action that ends the case, where coming to rest is how cases end.",
    why: "The case stays open for ever, and only a change to the database frees it.",
    repair: "Compare the conditions of the step's actions with the status and owner that the step is given on the way in.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| match counterexample.fault {
        Fault::Deadlock { step } => report(context, counterexample, step),
        _ => None,
    })
}

pub fn report(context: &RuleContext<'_>, counterexample: &Counterexample, index: StepIndex) -> Option<Finding> {
    let RuleContext { workflow, program, .. } = context;
    let (step, (run, _)) = (&program.steps[index], context.replay(counterexample));
    let (by, record) = trace(&run).rev().find_map(|event| match event {
        TraceEvent::Entered { by, record } if record.step == index => Some((*by, *record)),
        _ => None,
    })?;
    let Some(Part::Outcome(_, entry)) = workflow.part(program.outcomes[by].key) else { return None };
    let restrictions = step.actions.iter().flat_map(|action| &program.actions[*action].restriction);
    let tests = restrictions.flat_map(Guard::calls).map(|call| &program.calls[call].code);
    let wanted_status = tests.clone().find_map(|code| match code {
        Code::Builtin { kind: Builtin::Status, subject: Some(status), .. } if status.literal != record.status => {
            Some(program.symbols.text(status.literal))
        }
        _ => None,
    });
    let lacks_owner = record.owner == Symbol::NONE
        && tests.into_iter().any(|code| matches!(code, Code::Builtin { kind: Builtin::IsOwner, .. }));

    let cause = match &wanted_status {
        _ if step.actions.is_empty() => "start",
        _ if lacks_owner => "owner",
        Some(_) => "status",
        None => "other",
    };
    let (status, wanted) = (program.symbols.text(record.status), wanted_status.as_deref().unwrap_or_default());
    let message = message!("deadlock", step = step.name, cause = cause, status = status, wanted = wanted);
    let severity = if program.can_end() { Severity::Error } else { Severity::Warning };
    let mut finding = RULE.shown_by(counterexample, step.key, message).at_most(severity);
    // An OSWf application can give its aliases another meaning.
    let actions = step.actions.iter().filter_map(|action| workflow.part(program.actions[*action].key));
    if actions.flat_map(Part::groups).flat_map(|group| group.tests()).any(|call| call.kind == "alias") {
        finding = finding.depending_on_answers();
    }
    match cause {
        "owner" => finding = finding.caused_by(message!("cause-no-owner")),
        "status" => finding = finding.caused_by(message!("cause-status", status = wanted)),
        _ => {}
    }
    if lacks_owner {
        let edit = Edit::SetOutcome(Outcome { owner: Some("${context.caller}".into()), ..entry.clone() });
        finding = finding.with_trial_fix(message!("fix-owner"), edit);
    }
    if let Some(status) = wanted_status {
        let edit = Edit::SetOutcome(Outcome { status: Some(status.to_string()), ..entry.clone() });
        finding = finding.with_trial_fix(message!("fix-arrive-as", status = status), edit);
    }
    Some(finding)
}
