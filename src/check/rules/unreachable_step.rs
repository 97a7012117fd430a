use crate::check::{Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::engine::Goal;

pub static RULE: Rule = Rule {
    name: "unreachable-step",
    severity: Severity::Warning,
    finds: "A step that no wire from the start leads to.",
    why: "It is either left over, or a wire to it is missing.",
    mend: "Wire a result to it, or delete it.",
    check,
};

fn check(Subject { program, .. }: &Subject<'_>) -> Vec<Finding> {
    let mut is_reached = vec![program.initial_actions.is_empty(); program.steps.len()];
    let outcomes =
        |actions: &[usize]| actions.iter().flat_map(|action| program.actions[*action].outcomes()).collect::<Vec<_>>();
    let mut pending = [outcomes(&program.initial_actions), outcomes(&program.global_actions)].concat();
    let mut is_seen = vec![false; program.outcomes.len()];
    while let Some(outcome) = pending.pop() {
        match program.outcomes[outcome].goal {
            _ if std::mem::replace(&mut is_seen[outcome], true) => {}
            Goal::Step(step) => {
                is_reached[step] = true;
                pending.extend(outcomes(&program.steps[step].actions));
            }
            Goal::Split(split) => pending.extend(&program.splits[split].branches),
            Goal::Join(join) => pending.extend(program.joins[join].outcome),
            _ => {}
        }
    }
    let unreached = program.steps.iter().zip(is_reached).filter(|(_, is_reached)| !is_reached);
    unreached.map(|(step, _)| RULE.at(step.key, message!("unreachable-step", step = step.name))).collect()
}
