use rustc_hash::FxHashMap;

use crate::base::message::message;
use crate::notation::check::{Check, Finding, Rule, Severity};
use crate::workflow::rules::RuleContext;
use crate::workflow::{Edit, Part, describe};

pub static RULE: Rule = Rule {
    name: "duplicate-id",
    severity: Severity::Error,
    finds: "Two steps, two splits, two joins or two actions with one id.",
    why: "The engine refuses most repeated action ids. Of two steps, splits or joins it silently uses the first, so the second is never reached.",
    repair: "Give one of them a free id, then wire to it whatever was meant for it.",
    check: Check::Workflow(check),
};

fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let mut first_with: FxHashMap<(&str, i32), Part<'_>> = FxHashMap::default();
    let mut free_ids: FxHashMap<&str, i32> = FxHashMap::default();
    let parts = workflow.parts().filter(|part| !matches!(part, Part::Outcome(..)));
    let report = |part| {
        let (space, id) = Part::identity(part);
        let first = *first_with.entry((space, id)).or_insert(part);
        (first.key() != part.key()).then(|| {
            let free = *free_ids.entry(space).or_insert_with(|| workflow.unused_id(space));
            RULE.at(
                part.key(),
                message!(
                    "duplicate-id",
                    kind = space,
                    id = id,
                    first = describe::part(first),
                    second = describe::part(part)
                ),
            )
            .with_fix(message!("fix-renumber", id = free), Edit::Renumber { key: part.key(), id: free })
        })
    };
    parts.filter_map(report).collect()
}
