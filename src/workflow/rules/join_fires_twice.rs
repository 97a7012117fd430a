use crate::base::message::message;
use crate::notation::check::{Check, Finding, Rule, Severity};
use crate::workflow::rules::RuleContext;
use crate::workflow::Edit;
use crate::workflow::engine::Note;
use crate::workflow::explore::{Counterexample, Fault};
use crate::workflow::join_rule::Quorum;

pub static RULE: Rule = Rule {
    name: "join-fires-twice",
    severity: Severity::Warning,
    finds: "A join fires more than once in a round, which starts at the nearest split that reaches all of its branches, or with a send-back from beyond the join to one of them.",
    why: "When a join fires it sweeps away only the steps that lead straight to it. A branch that is further back survives, arrives later, and starts what follows a second time.",
    repair: "Wait for all branches, or make each branch one step so that it is swept away.",
    check: Check::Workflow(check),
};

fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let report = |counterexample: &Counterexample| {
        let Fault::JoinFiresTwice { join: index } = counterexample.fault else { return None };
        let (join, (run, _)) = (&context.program.joins[index], super::replay(context, counterexample));
        let mut before_firing =
            super::notes(&run).rev().skip_while(|note| **note != Note::Arrived { join: index, fired: true });
        let latecomer =
            before_firing.find_map(|note| if let Note::Acting { step, .. } = note { *step } else { None })?;
        let finding = RULE.shown_by(
            counterexample,
            join.key,
            message!("join-fires-twice", join = join.id, step = context.program.steps[latecomer].name),
        );
        Some(
            finding
                .with_trial_fix(message!("fix-wait-for-all"), Edit::SetQuorum { join: join.key, quorum: Quorum::All }),
        )
    };
    context.counterexamples().filter_map(report).collect()
}
