use super::prelude::*;
use crate::script::template;
use crate::workflow::builtin::Builtin;

pub static RULE: Rule = Rule {
    name: "unset-variable",
    severity: Severity::Warning,
    finds: "An owner that is ${caller} or ${mostRecentOwner}, where the function that sets that variable does not run earlier in the same action. For ${caller}, which applications often pass, it is one note.",
    why: "Neither is built in, and a variable lasts for one action. Unless the application passes it as an input, the step gets no owner.",
    repair: "Add the function Caller or MostRecentOwner to the action's pre-functions. ${context.caller} needs no function.",
};

const VARIABLES: [(&str, Builtin, &str); 2] =
    [("caller", Builtin::Caller, "Caller"), ("mostRecentOwner", Builtin::MostRecentOwner, "MostRecentOwner")];

pub fn check(RuleContext { workflow, program, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (name, builtin, function) in VARIABLES {
        let uses = |outcome: &OutcomeIndex| {
            let owner = program.outcomes[*outcome].owner.template.as_deref();
            owner.is_some_and(|owner| template::names(owner).any(|used| used == name))
        };
        let quoted = format!("\"{name}\"");
        let may_set = |call: &CallIndex| match &program.calls[*call].code {
            Code::Builtin { kind, .. } => *kind == builtin,
            Code::Script { source, .. } => source.contains(&quoted),
            Code::Opaque | Code::Missing => true,
        };
        let stores = |source: &str| source.contains(&format!("setString({quoted}"));
        let is_lasting = program.registers.iter().any(|(register, _)| **register == *name)
            || program.calls.iter().any(|call| matches!(&call.code, Code::Script { source, .. } if stores(source)));
        if is_lasting || !(0..program.outcomes.len()).any(|outcome| uses(&outcome)) {
            continue;
        }
        let unset =
            entries(program).into_iter().filter(|(outcome, before)| uses(outcome) && !before.iter().any(may_set));
        let unset: BTreeSet<OutcomeIndex> = unset.map(|(outcome, _)| outcome).collect();
        let results = unset.into_iter().filter_map(|outcome| match workflow.part(program.outcomes[outcome].key)? {
            Part::Outcome(site, outcome) => Some((site, outcome)),
            _ => None,
        });
        let results: Vec<(Site<'_>, &Outcome)> = results.collect();
        let report = |(site, outcome): &(Site<'_>, &Outcome)| {
            let holder = name_of(workflow, site.part().key());
            let message = message!("unset-variable", name = holder, variable = name, function = function);
            RULE.at(outcome.key, message).caused_by(message!("cause-no-owner"))
        };
        if builtin == Builtin::MostRecentOwner {
            findings.extend(results.iter().map(report));
        } else if let Some(first) = results.first() {
            let edits = results.iter().map(|(_, outcome)| {
                let owner = outcome.owner.as_ref().map(|owner| owner.replace("${caller}", "${context.caller}"));
                Edit::SetOutcome(Outcome { owner, ..(*outcome).clone() })
            });
            let finding = report(first).at_most(Severity::Note);
            findings.push(finding.with_fix(message!("fix-owner"), Edit::All(edits.collect())));
        }
    }
    findings
}

/// Each way to a result that enters a step, with the functions that may have run before it does.
fn entries(program: &Program) -> Vec<(OutcomeIndex, Vec<CallIndex>)> {
    let any_step: Vec<CallIndex> = program.steps.iter().flat_map(|step| &step.post_functions).copied().collect();
    let of_steps = program.steps.iter().flat_map(|step| step.actions.iter().map(|it| (it, &step.post_functions[..])));
    let global = program.global_actions.iter().map(|action| (action, &any_step[..]));
    let mut entries = Vec::new();
    let initial = program.initial_actions.iter().map(|action| (action, &[][..]));
    for (action, leaving) in initial.chain(global).chain(of_steps) {
        let action = &program.actions[*action];
        for chosen in action.outcomes().filter(|_| !action.finish) {
            let entering = match program.outcomes[chosen].destination {
                Destination::Split(split) => program.splits[split].branches.clone(),
                Destination::Join(join) => Vec::from_iter(program.joins[join].outcome),
                _ => vec![chosen],
            };
            let of_results = entering.iter().chain([&chosen]).flat_map(|it| &program.outcomes[*it].pre_functions);
            let before: Vec<CallIndex> =
                leaving.iter().chain(&action.pre_functions).chain(of_results).copied().collect();
            entries.extend(entering.into_iter().map(|outcome| (outcome, before.clone())));
        }
    }
    entries
}
