use super::prelude::*;
use crate::script::{Value, template};

pub static RULE: Rule = Rule {
    name: "ignored-due-date",
    severity: Severity::Warning,
    finds: "A due date that is neither a positive number of milliseconds nor one ${…}, or that stands on a result which enters no step.",
    why: "The engine says nothing and gives the step no due date.",
    repair: "Write the delay in milliseconds, on the result that enters the step.",
};

/// How people write a unit, and its milliseconds.
const UNITS: [(&[&str], i64); 5] = [
    (&["w", "week", "weeks", "周", "星期"], 604_800_000),
    (&["d", "day", "days", "天", "日"], 86_400_000),
    (&["h", "hour", "hours", "小时"], 3_600_000),
    (&["min", "minute", "minutes", "分钟"], 60_000),
    (&["", "ms"], 1),
];

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let report = |(site, outcome): (Site<'_>, &Outcome)| {
        let written = outcome.due_date.as_deref().filter(|it| !matches!(it.trim(), "" | "0" | "-1"))?;
        let enters = !site.finishes() && !matches!(outcome.target(), Some(Target::Split(_) | Target::Join(_)));
        let filled = template::substitute(written, |_| Value::Int(1)).ok()?.to_string();
        if enters && filled.parse().is_ok_and(|delay: i64| delay > 0) {
            return None;
        }
        let name = name_of(workflow, outcome.key);
        let finding = RULE.at(outcome.key, message!("ignored-due-date", name = name, value = written, enters = enters));
        let set = |due_date| Edit::SetOutcome(Outcome { due_date, ..outcome.clone() });
        Some(match milliseconds(written).filter(|_| enters) {
            Some(delay) => finding.with_fix(message!("fix-milliseconds", delay = delay), set(Some(delay.to_string()))),
            None => finding.with_fix(message!("fix-remove"), set(None)),
        })
    };
    workflow.outcomes().filter_map(report).collect()
}

fn milliseconds(written: &str) -> Option<i64> {
    let unit = written.trim().trim_start_matches(|letter: char| letter.is_ascii_digit());
    let count: i64 = written.trim().strip_suffix(unit)?.parse().ok()?;
    let (_, length) = UNITS.iter().find(|(names, _)| names.contains(&unit.trim().to_lowercase().as_str()))?;
    count.checked_mul(*length).filter(|delay| *delay > 0)
}
