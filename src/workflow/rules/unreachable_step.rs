use rustc_hash::FxHashSet;

use crate::base::message::message;
use crate::notation::check::{Check, Finding, Rule, Severity};
use crate::workflow::rules::RuleContext;
use crate::workflow::Edit;
use crate::workflow::explore::{Exploration, Fault, Place, Wiring};

pub static RULE: Rule = Rule {
    name: "unreachable-step",
    severity: Severity::Warning,
    finds: "A step that no run enters. Steps that can be reached only from it are not listed again.",
    why: "It is either left over, or a wire to it is missing or can never be taken. An action that ends the case enters no step, whatever its result names.",
    repair: "Wire a result to it, or delete it.",
    check: Check::Workflow(check),
};

fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let program = context.program;
    if program.initial_actions.is_empty() {
        return Vec::new();
    }
    let wiring = context.wiring();
    let wired = wiring
        .reach(Place::after(program, &[&program.initial_actions[..], &program.global_actions].concat()), |_| true);
    let excused = context.all_runs().map(|runs| behind_other_faults(context, runs, wiring)).unwrap_or_default();
    let is_unreached = |step: &usize| {
        let place = Place::Step(*step);
        !wired.contains(&place)
            || (context.all_runs().is_some_and(|runs| !runs.is_entered[*step]) && !excused.contains(&place))
    };
    // A second step with an id is reported as that.
    let mut unreached: Vec<usize> = (0..program.steps.len())
        .filter(is_unreached)
        .filter(|step| program.step_by_id[&program.steps[*step].id] == *step)
        .collect();
    let all: FxHashSet<usize> = unreached.iter().copied().collect();
    let stays_among_them = |place| !matches!(place, Place::Step(step) if !all.contains(&step));
    let followers =
        wiring.reach(unreached.iter().flat_map(|step| wiring.next(Place::Step(*step))).copied(), stays_among_them);
    unreached.sort_by_key(|step| followers.contains(&Place::Step(*step)));

    let mut listed = FxHashSet::default();
    let report = |index: usize| {
        (!listed.contains(&Place::Step(index))).then_some(())?;
        let behind = wiring.reach([Place::Step(index)], |place| stays_among_them(place) && !listed.contains(&place));
        let more = behind
            .iter()
            .filter(|place| {
                matches!(place, Place::Step(step) if *step != index && all.contains(step)) && !listed.contains(*place)
            })
            .count();
        listed.extend(behind);
        let step = &program.steps[index];
        let finding = RULE.at(
            step.key,
            message!(
                "unreachable-step",
                step = step.name,
                more = ["none", "one", "several"][more.min(2)],
                count = more,
                wired = wired.contains(&Place::Step(index))
            ),
        );
        Some(if more == 0 {
            finding.with_trial_fix(message!("fix-delete"), Edit::Delete(vec![step.key]))
        } else {
            finding
        })
    };
    unreached.into_iter().filter_map(report).collect()
}

/// What lies behind a place where cases get stuck or fail is not reached because of that.
fn behind_other_faults(
    RuleContext { program, .. }: &RuleContext<'_>,
    runs: &Exploration,
    wiring: &Wiring,
) -> FxHashSet<Place> {
    let stuck = runs.counterexamples.iter().flat_map(|counterexample| match &counterexample.fault {
        Fault::Deadlock { step } | Fault::OnlyAbandon { step, .. } => vec![Place::Step(*step)],
        Fault::JoinNeverFires { join } => vec![Place::Join(*join)],
        _ => Vec::new(),
    });
    wiring.reach(stuck.chain(Place::after(program, &Vec::from_iter(runs.failing.iter().copied()))), |_| true)
}
