use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "join-fires-twice",
    severity: Severity::Warning,
    finds: "A join fires more than once in a round, which starts at the nearest split that reaches all of its branches, or with a send-back from beyond the join to one of them.",
    why: "When a join fires it sweeps away only the steps that lead straight to it. A branch that is further back survives, arrives later, and starts what follows a second time.",
    repair: "Wait for all branches, or make each branch one step so that it is swept away.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::JoinFiresTwice { join: index } = counterexample.fault else { return None };
        let (join, (run, _)) = (&context.program.joins[index], context.replay(counterexample));
        let mut before_firing =
            trace(&run).rev().skip_while(|event| **event != TraceEvent::Arrived { join: index, fired: true });
        let late_step =
            before_firing.find_map(|event| if let TraceEvent::Acting { step, .. } = event { *step } else { None })?;
        let subject = gateway(context.workflow, join.key);
        let message = message!("join-fires-twice", join = subject, step = context.program.steps[late_step].name);
        let finding = RULE.shown_by(counterexample, join.key, message);
        let edit = Edit::SetQuorum { join: join.key, quorum: Quorum::All };
        Some(finding.with_trial_fix(message!("fix-wait-for-all"), edit))
    })
}
