use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::Edit;
use crate::workflow::engine::Note;
use crate::workflow::explore::{Fault, Sighting};
use crate::workflow::join_rule::Quorum;

pub static RULE: Rule = Rule {
    name: "join-fires-twice",
    severity: Severity::Warning,
    finds: "A join fires more than once in a round, which starts at the nearest split that reaches all of its branches, or with a send-back from beyond the join to one of them.",
    why: "When a join fires it sweeps away only the steps that lead straight to it. A branch that is further back survives, arrives later, and starts what follows a second time.",
    mend: "Wait for all branches, or make each branch one step so that it is swept away.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::JoinFiresTwice { join: index } = sighting.fault else { return None };
        let (join, (run, _)) = (&subject.program.joins[index], super::replay(subject, sighting));
        let mut before_firing =
            super::notes(&run).rev().skip_while(|note| **note != Note::Arrived { join: index, fired: true });
        let latecomer =
            before_firing.find_map(|note| if let Note::Acting { step, .. } = note { *step } else { None })?;
        let finding = RULE.shown_by(
            sighting,
            join.key,
            message!("join-fires-twice", join = join.id, step = subject.program.steps[latecomer].name),
        );
        Some(
            finding
                .with_trial_fix(message!("fix-wait-for-all"), Edit::SetQuorum { join: join.key, quorum: Quorum::All }),
        )
    };
    subject.sightings().filter_map(report).collect()
}
