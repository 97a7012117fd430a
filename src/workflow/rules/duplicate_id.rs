use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "duplicate-id",
    severity: Severity::Error,
    finds: "Two steps, two splits, two joins or two actions with one id.",
    why: "The engine refuses most repeated action ids. Of two steps, splits or joins it silently uses the first, so the second is never reached.",
    repair: "Give one of them a free id, then wire to it whatever was meant for it.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let mut first_with: FxHashMap<(&str, i32), Part<'_>> = FxHashMap::default();
    let mut free_ids: FxHashMap<&str, i32> = FxHashMap::default();
    let mut findings = Vec::new();
    for part in workflow.parts().filter(|part| !matches!(part, Part::Outcome(..))) {
        let (key, (space, id)) = (part.key(), part.identity());
        let first = *first_with.entry((space, id)).or_insert(part);
        if first.key() != key {
            let free = *free_ids.entry(space).or_insert_with(|| workflow.unused_id(space));
            let (first, second) = (name_of(workflow, first.key()), name_of(workflow, key));
            let finding = RULE.at(key, message!("duplicate-id", kind = space, id = id, first = first, second = second));
            findings.push(finding.with_fix(message!("fix-renumber", id = free), Edit::Renumber { key, id: free }));
        }
    }
    findings
}
