//! `explain`, and the manual's page of rules. Both come from the rules' own files.

use super::{Result, Status, print};
use crate::base::message::{Language, message, tr, word};
use crate::kinds::all_rules;
use crate::notation::check::Rule;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule's name, such as unknown-target; without one, the rules are listed
    rule: Option<String>,
}

pub(super) fn explain(arguments: &Arguments, language: Language) -> Result<Status> {
    let severity = |rule: &Rule| language.words(&word(rule.severity.name()));
    let Some(name) = &arguments.rule else {
        let list: String = all_rules().map(|rule| format!("{:<25} {}\n", rule.name, severity(rule))).collect();
        return print(list).map(|()| Status::Success);
    };
    let rule = all_rules().find(|rule| rule.name == name).ok_or_else(|| message!("no-such-rule", name = name))?;
    let [finds, why, repair] = rule.about(language);
    let (why, repair) = (tr!(language, "explain-why", why = why), tr!(language, "explain-repair", repair = repair));
    print(format!("{name} ({})\n\n{finds}\n\n{why}\n\n{repair}\n", severity(rule)))?;
    Ok(Status::Success)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::check::tests::example;

    const MARKER: &str = "<!-- The rest is made from the rules and their examples. `UPDATE_DOCS=1 cargo test rules_page` rewrites it. -->\n";

    #[test]
    fn rules_page_is_current() {
        let page = include_str!("../../docs/rules.md").replace("\r\n", "\n");
        let mut wanted = format!("{}{MARKER}", page.split_once(MARKER).unwrap().0);
        for rule in all_rules() {
            let about = rule.about(Language::English);
            let [finds, why, repair] = about.map(|text| text.replace('<', "\\<").replace("\\u", "\\\\u"));
            let (name, severity, example) = (rule.name, rule.severity.name(), example(rule));
            wanted += &format!("\n## {name}\n\n*{severity}.* {finds}\n\n**Why it matters.** {why}\n\n");
            wanted += &format!("**How to mend it.** {repair}\n\n```diff\n{example}```\n");
        }
        crate::testing::assert_generated("docs/rules.md", &wanted);
    }
}
