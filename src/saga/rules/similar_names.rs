use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "similar-names",
    severity: Severity::Warning,
    finds: "Two spellings of one word, both present: Payed and Paid, Canceled and Cancelled. Not inflections.",
    why: "Messages that look like one step are different types, and never reach each other's handlers.",
    repair: "Use one spelling.",
};

pub fn check(RuleContext { saga, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let declared = saga.parts().filter_map(|part| match part {
        Part::State(State { key, name, .. })
        | Part::Event(Event { key, name, .. })
        | Part::Message(MessageType { key, name, .. }) => Some((*key, name)),
        _ => None,
    });
    // For each word, its spellings and the names that have them.
    let mut spellings: BTreeMap<String, BTreeMap<String, Vec<_>>> = BTreeMap::new();
    for named in declared {
        for word in words::split(named.1).into_iter().map(str::to_lowercase) {
            spellings.entry(words::spelling(&word)).or_default().entry(word).or_default().push(named);
        }
    }
    let mut findings = Vec::new();
    for (standard, found) in spellings.iter().filter(|(_, found)| found.len() > 1) {
        let rank = |word: &str, uses: usize| (standard == "paid" && word == standard, uses);
        let Some((kept, example)) = found.iter().max_by_key(|(word, names)| rank(word, names.len())) else { continue };
        for (word, names) in found.iter().filter(|(word, _)| *word != kept) {
            let respelt =
                |name: &str| name.replace(&words::capitalised(word), &words::capitalised(kept)).replace(word, kept);
            let edit = Edit::All(names.iter().map(|&(key, name)| Edit::Rename { key, name: respelt(name) }).collect());
            let finding = RULE.at(names[0].0, message!("similar-names", first = names[0].1, second = example[0].1));
            let edit = edit.applied_to(saga).is_ok().then_some(edit);
            findings.push(finding.with_optional_fix(message!("fix-respell", word = kept), edit));
        }
    }
    findings
}
