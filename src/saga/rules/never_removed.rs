use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "never-removed",
    severity: Severity::Warning,
    finds: "Finalize with no completion test.",
    why: "Finalize only moves to Final. Nothing is deleted, and every later message faults there.",
    repair: "Delete finalized instances, with SetCompletedWhenFinalized.",
};

pub fn check(RuleContext { saga, .. }: &RuleContext<'_>) -> Vec<Finding> {
    if saga.completion != Completion::Never || saga.has_unread_setup() {
        return Vec::new();
    }
    let finalizing = saga.activities().find(|(_, activity)| activity.does.target() == Some(FINAL));
    let Some((statement, activity)) = finalizing else { return Vec::new() };
    let edit = Edit::SetSettings(Box::new(Saga { completion: Completion::WhenFinalized, ..(*saga).clone() }));
    let finding = RULE.at(statement.key(), message!("never-removed")).pointing_at(activity.key);
    vec![finding.with_fix(message!("fix-complete"), edit)]
}
