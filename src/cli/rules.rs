//! `explain`, and the manual's page of rules. Both come from the rules' own files.

use anyhow::{Context, Result};

use super::{Status, print};
use crate::notation::check::all_rules;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule's name, such as unknown-target; without one, the rules are listed
    rule: Option<String>,
}

pub(super) fn explain(arguments: &Arguments) -> Result<Status> {
    let Some(name) = &arguments.rule else {
        print(all_rules().map(|rule| format!("{:<25} {}\n", rule.name, rule.severity.name())).collect::<String>())?;
        return Ok(Status::Success);
    };
    let rule = all_rules()
        .find(|rule| rule.name == name)
        .with_context(|| format!("there is no rule “{name}”; `stepweave explain` lists them"))?;
    let [finds, why, repair] = rule.about();
    print(format!(
        "{} ({})\n\n{finds}\n\nWhy it matters: {why}\n\nHow to mend it: {mend}\n",
        rule.name,
        rule.severity.name()
    ))?;
    Ok(Status::Success)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GENERATED_FROM: &str = "<!-- From here on the page is made from the rules in src/check/. `UPDATE_DOCS=1 cargo test rules_page` rewrites it. -->\n";

    #[test]
    fn rules_page_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
        let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let (introduction, _) = page.split_once(GENERATED_FROM).unwrap();
        let sections = all_rules().map(|rule| {
            let [finds, why, repair] = rule.about().map(|text| text.replace('<', "\\<").replace("\\u", "\\\\u"));
            format!(
                "\n## {}\n\n*{}.* {finds}\n\n**Why it matters.** {why}\n\n**How to mend it.** {mend}\n",
                rule.name,
                rule.severity.name()
            )
        });
        let wanted = format!("{introduction}{GENERATED_FROM}{}", sections.collect::<String>());
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &wanted).unwrap();
        } else {
            assert_eq!(page, wanted);
        }
    }
}
