use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "never-removed",
    severity: Severity::Warning,
    finds: "Finalize with no completion test.",
    why: "Finalize only moves to Final. Nothing is deleted, and every later message faults there.",
    repair: "Delete finalized instances, with SetCompletedWhenFinalized.",
    check: Check::Saga(check),
};

fn check(RuleContext { saga, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let mut finalizing = saga.activities().filter(|(_, activity)| activity.does.target() == Some(FINAL));
    let first = finalizing.next().filter(|_| saga.completion == Completion::Never && !saga.has_unread_setup());
    let edit = || Edit::SetSettings(Box::new(Saga { completion: Completion::WhenFinalized, ..(*saga).clone() }));
    first
        .map(|(statement, activity)| {
            RULE.at(statement.key(), message!("never-removed"))
                .pointing_at(activity.key)
                .with_fix(message!("fix-complete"), edit())
        })
        .into_iter()
        .collect()
}
