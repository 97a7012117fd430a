use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "unreachable-step",
    severity: Severity::Warning,
    finds: "A step that no run enters. Steps that can be reached only from it are not listed again.",
    why: "It is either left over, or a wire to it is missing or can never be taken. An action that ends the case enters no step, whatever its result names.",
    repair: "Wire a result to it, or delete it.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let program = context.program;
    if program.initial_actions.is_empty() {
        return Vec::new();
    }
    let wiring = context.wiring();
    let starts = [&program.initial_actions[..], &program.global_actions].concat();
    let (wired, runs) = (wiring.reach(Place::after(program, &starts), |_| true), context.complete_search());
    let explained = runs.map(|runs| behind_other_faults(program, runs, wiring)).unwrap_or_default();
    let is_unreached = |step: &usize| {
        let place = Place::Step(*step);
        !wired.contains(&place) || (runs.is_some_and(|runs| !runs.is_entered[*step]) && !explained.contains(&place))
    };
    // A second step with an id is reported as `duplicate-id`.
    let is_first_with_id = |step: &usize| program.step_by_id[&program.steps[*step].id] == *step;
    let mut unreached: Vec<usize> = (0..program.steps.len()).filter(is_unreached).filter(is_first_with_id).collect();
    let all: FxHashSet<usize> = unreached.iter().copied().collect();
    let stays_among_them = |place| !matches!(place, Place::Step(step) if !all.contains(&step));
    let followers =
        wiring.reach(unreached.iter().flat_map(|step| wiring.next(Place::Step(*step))).copied(), stays_among_them);
    unreached.sort_by_key(|step| followers.contains(&Place::Step(*step)));

    let mut listed = FxHashSet::default();
    let mut findings = Vec::new();
    for index in unreached {
        let (start, step) = (Place::Step(index), &program.steps[index]);
        if listed.contains(&start) {
            continue;
        }
        let behind = wiring.reach([start], |place| stays_among_them(place) && !listed.contains(&place));
        let is_another = |place: &Place| matches!(place, Place::Step(step) if *step != index && all.contains(step));
        let count = behind.iter().filter(|place| is_another(place) && !listed.contains(*place)).count();
        listed.extend(behind);
        let (more, wired) = (["none", "one", "several"][count.min(2)], wired.contains(&start));
        let message = message!("unreachable-step", step = step.name, more = more, count = count, wired = wired);
        let (finding, delete) = (RULE.at(step.key, message), Edit::Delete(vec![step.key]));
        findings.push(if count == 0 { finding.with_trial_fix(message!("fix-delete"), delete) } else { finding });
    }
    findings
}

/// The places after one where cases get stuck or fail. That fault is why they are not reached.
fn behind_other_faults(program: &Program, runs: &Exploration, wiring: &Wiring) -> FxHashSet<Place> {
    let stuck = runs.counterexamples.iter().filter_map(|counterexample| match &counterexample.fault {
        Fault::Deadlock { step } | Fault::OnlyAbandon { step, .. } => Some(Place::Step(*step)),
        Fault::JoinNeverFires { join } => Some(Place::Join(*join)),
        _ => None,
    });
    wiring.reach(stuck.chain(Place::after(program, &Vec::from_iter(runs.failing.iter().copied()))), |_| true)
}
