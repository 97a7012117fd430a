//! The OSWorkflow 2.8 DTD, as a table.

use crate::workflow::Dialect;

pub const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
pub const DOCTYPE: &str = r#"<!DOCTYPE workflow PUBLIC "-//OpenSymphony Group//DTD OSWorkflow 2.8//EN" "http://www.opensymphony.com/osworkflow/workflow_2_8.dtd">"#;

pub struct Rule {
    /// In the order required.
    pub children: &'static [&'static str],
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
}

pub fn rule(kind: &str) -> Option<Rule> {
    const OF_RESULTS: &[&str] = &["status", "step", "split", "join", "owner", "due-date", "id", "display-name"];
    let (children, required, optional): (&[&str], &[&str], &[&str]) = match kind {
        "workflow" => (
            &[
                "meta",
                "registers",
                "trigger-functions",
                "global-conditions",
                "initial-actions",
                "global-actions",
                "common-actions",
                "steps",
                "splits",
                "joins",
            ],
            &[],
            &[],
        ),
        "meta" | "arg" => (&[], &["name"], &[]),
        "registers" => (&["register"], &[], &[]),
        "register" => (&["arg"], &["type", "variable-name"], &["id"]),
        "trigger-functions" => (&["trigger-function"], &[], &[]),
        "trigger-function" => (&["function"], &["id"], &[]),
        "global-conditions" | "restrict-to" => (&["conditions"], &[], &[]),
        "initial-actions" | "global-actions" | "common-actions" => (&["action"], &[], &[]),
        "steps" => (&["step"], &[], &[]),
        "step" => {
            (&["meta", "pre-functions", "external-permissions", "actions", "post-functions"], &["id", "name"], &[])
        }
        "external-permissions" => (&["permission"], &[], &[]),
        "permission" => (&["restrict-to"], &["name"], &["id"]),
        "actions" => (&["common-action", "action"], &[], &[]),
        "common-action" => (&[], &["id"], &[]),
        "action" => (
            &["meta", "restrict-to", "validators", "pre-functions", "results", "post-functions"],
            &["id", "name"],
            &["view", "auto", "finish"],
        ),
        "results" => (&["result", "unconditional-result"], &[], &[]),
        "result" => (&["conditions", "validators", "pre-functions", "post-functions"], &["old-status"], OF_RESULTS),
        "unconditional-result" => (&["validators", "pre-functions", "post-functions"], &["old-status"], OF_RESULTS),
        "conditions" => (&["conditions", "condition"], &[], &["type"]),
        "condition" => (&["arg"], &["type"], &["negate", "id", "name"]),
        "pre-functions" | "post-functions" => (&["function"], &[], &[]),
        "validators" => (&["validator"], &[], &[]),
        "function" | "validator" => (&["arg"], &["type"], &["id", "name"]),
        "splits" => (&["split"], &[], &[]),
        "split" => (&["unconditional-result"], &["id"], &[]),
        "joins" => (&["join"], &[], &[]),
        "join" => (&["conditions", "unconditional-result"], &["id"], &[]),
        _ => return None,
    };
    Some(Rule { children, required, optional })
}

impl Rule {
    pub fn allows_attribute(&self, name: &str) -> bool {
        self.required.contains(&name) || self.optional.contains(&name)
    }
}

/// A child's place in the required order, if it is allowed at all. Conditions and their groups mix freely.
pub fn rank(parent: &str, child: &str) -> Option<usize> {
    let place = rule(parent)?.children.iter().position(|allowed| *allowed == child)?;
    Some(if parent == "conditions" { 0 } else { place })
}

pub fn may_repeat(parent: &str, child: &str) -> bool {
    is_list(parent) || matches!((parent, child), (_, "meta" | "arg" | "result") | ("conditions" | "joins" | "split", _))
}

/// The engine refuses one of these with nothing in it. They are the elements with plural names, but for four.
pub fn is_list(kind: &str) -> bool {
    kind.ends_with('s')
        && !matches!(kind, "conditions" | "global-conditions" | "results" | "joins")
        && rule(kind).is_some()
}

pub fn holds_text(kind: &str) -> bool {
    matches!(kind, "meta" | "arg" | "common-action")
}

/// Classic names of elements and attributes, and OSWf's for them.
const OSWF_NAMES: [(&str, &str); 4] = [
    ("unconditional-result", "default-result"),
    ("old-status", "exit-status"),
    ("external-permissions", "step-conditions"),
    ("permission", "step-condition"),
];

pub fn classic_name(name: &str) -> &str {
    match OSWF_NAMES.iter().find(|(_, oswf)| *oswf == name) {
        Some((classic, _)) => classic,
        None if name == "conditional-result" => "result",
        None => name,
    }
}

pub fn name_in(dialect: Dialect, classic: &'static str) -> &'static str {
    OSWF_NAMES.iter().find(|(name, _)| dialect == Dialect::Oswf && *name == classic).map_or(classic, |(_, oswf)| oswf)
}
