//! What Jira expects of a workflow beyond the engine's own rules.

use super::{Call, Home, Outcome, Pair, Step, Workflow};

/// The meta that ties a step to one of Jira's statuses.
pub const STATUS_ID: &str = "jira.status.id";

const ISSUE_CREATED: &str = "1";
const GENERIC_EVENT: &str = "13";

pub fn has_status(step: &Step) -> bool {
    Pair::find(&step.meta, STATUS_ID).is_some()
}

/// Makes a new result like Jira's own. Jira ignores its statuses, so it takes those of the file.
pub fn apply_defaults(workflow: &Workflow, home: Home, outcome: &mut Outcome) {
    if workflow.is_jira() {
        outcome.post_functions = standard_post_functions(home);
        if let Some((_, usual)) = workflow.outcomes().filter(|(_, usual)| usual.status.is_some()).last() {
            (outcome.old_status, outcome.status) = (usual.old_status.clone(), usual.status.clone());
        }
    }
}

/// Without these a transition neither changes the issue's status nor shows in its history.
fn standard_post_functions(home: Home) -> Vec<Call> {
    const ON_CREATION: [&str; 2] = ["issue.IssueCreateFunction", "issue.IssueReindexFunction"];
    const ON_TRANSITION: [&str; 4] = [
        "issue.UpdateIssueStatusFunction",
        "misc.CreateCommentFunction",
        "issue.GenerateChangeHistoryFunction",
        "issue.IssueReindexFunction",
    ];
    let (classes, event) =
        if home == Home::Initial { (&ON_CREATION[..], ISSUE_CREATED) } else { (&ON_TRANSITION[..], GENERIC_EVENT) };
    let function = |class: &str| Call::of_class(&format!("com.atlassian.jira.workflow.function.{class}"));
    let fire_event = function("event.FireIssueEventFunction").with("eventTypeId", event);
    classes.iter().copied().map(function).chain([fire_event]).collect()
}
