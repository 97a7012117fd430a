use super::prelude::*;
use crate::script;
use crate::workflow::comparison::{Store, variable_read};

pub static RULE: Rule = Rule {
    name: "join-fires-early",
    severity: Severity::Warning,
    finds: "A join fires while a branch is still under way: on a record or on data from an earlier round, or on a record that a send-back closed.",
    why: "A join reads all of history, which has no notion of rounds and does not say how a record was closed. The case goes on without that branch's approval.",
    repair: "Have the join also wait while an earlier step of a branch is open, or reset its data at the split.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let mut early = context.best_first(|fault| match *fault {
        Fault::JoinFiresEarly { join, step } | Fault::JoinFiresOnOldData { join, step, .. } => Some((join, step)),
        _ => None,
    });
    // One change to the join fixes it for every branch.
    let mut reported = FxHashSet::default();
    early.retain(|((join, _), _)| reported.insert(*join));
    early.into_iter().map(|((join, step), counterexample)| report(context, join, step, counterexample)).collect()
}

fn report(context: &RuleContext<'_>, index: JoinIndex, step: StepIndex, counterexample: &Counterexample) -> Finding {
    let program = context.program;
    let (join, name) = (&program.joins[index], &program.steps[step].name);
    let subject = gateway(context.workflow, join.key);
    if let Fault::JoinFiresOnOldData { name: datum, .. } = counterexample.fault {
        let message =
            message!("join-fires-on-old-data", join = subject, step = name, datum = program.symbols.text(datum));
        let finding = RULE.shown_by(counterexample, join.key, message);
        return finding.with_trial_fix(message!("fix-reset-at-split"), reset_at_splits(context, index));
    }
    let (run, _) = context.replay(counterexample);
    let (mut acting, mut last_exit) = (None, None);
    for event in trace(&run) {
        match (event, acting) {
            (TraceEvent::Acting { action, step: from }, _) => acting = (*from == Some(step)).then_some(*action),
            (TraceEvent::Chose(outcome), Some(action)) => {
                last_exit = (program.outcomes[*outcome].destination != Destination::Join(index)).then_some(action)
            }
            _ => {}
        }
    }
    let message = match last_exit.map(|action| &program.actions[action].name) {
        Some(action) => message!("join-counts-send-back", join = subject, step = name, action = action),
        None => message!("join-fires-early", join = subject, step = name),
    };
    let finding = RULE.shown_by(counterexample, join.key, message);
    let (label, edit) = (message!("fix-wait-for-open-steps"), Edit::SetQuorum { join: join.key, quorum: Quorum::All });
    match &join.tally {
        // The join already counts all of its branches, so this fix is no guess.
        Some(tally) if tally.needed == join.feeders.len() && tally.blockers.is_empty() => finding.with_fix(label, edit),
        _ => finding.with_trial_fix(label, edit),
    }
}

/// Makes each split of the join's round remove the data that the join tests and the branches set.
fn reset_at_splits(context: &RuleContext<'_>, index: JoinIndex) -> Edit {
    let (RuleContext { workflow, program, .. }, wiring) = (context, context.wiring());
    let (mut names, conditions) = (BTreeSet::new(), program.joins[index].conditions.iter().flat_map(Guard::calls));
    for tested in conditions.filter_map(|it| program.calls[it].script()) {
        tested.each_expr(|expr| {
            if let Some((Store::CaseData, name)) = variable_read(expr) {
                names.insert(script::quote(name));
            }
        });
    }
    let steps = (0..program.steps.len()).filter(|step| wiring.blocks[index].contains(&Place::Step(*step)));
    let parts = steps.filter_map(|step| workflow.part(program.steps[step].key)).flat_map(Part::with_inner);
    let scripts: Vec<&str> = parts.flat_map(Part::functions).filter_map(Call::script).collect();
    names.retain(|name| scripts.iter().any(|script| script.contains(&format!("({name},"))));
    let reset = names.iter().map(|name| format!("propertySet.remove({name});")).collect::<Vec<_>>().join(" ");
    let splits = program.splits.iter().zip(&wiring.rounds_started).filter(|(_, joins)| joins.contains(&index));
    let edits = splits.filter_map(|(split, _)| {
        let key = program.outcomes[*split.branches.first()?].key;
        let Part::Outcome(_, first) = workflow.part(key)? else { return None };
        let mut first = first.clone();
        first.pre_functions.insert(0, Call::of_script(&reset));
        Some(Edit::SetOutcome(first))
    });
    Edit::All(edits.collect())
}
