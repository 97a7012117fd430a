//! The tests that hold for every rule, and the harness for each kind's own tests.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value as Json;

use super::*;
use crate::formats::Source;
use crate::kinds::{KINDS, all_rules};
use crate::project::{Document, files};
use crate::testing::fixture_path;

/// A piece of a sound design, its replacement, and the id of the message that the replacement must cause.
pub type Mutation = (&'static str, &'static str, &'static str);

pub fn findings(source: &Source) -> Vec<Finding> {
    check_runs(&source.design(), &source.diagnostics(), Options::DEFAULT).findings
}

pub fn rules_found(source: &Source) -> Vec<&'static str> {
    findings(source).iter().map(|finding| finding.rule.name).collect()
}

pub fn first_finding(source: &Source, rule: &str) -> Finding {
    findings(source).into_iter().find(|finding| finding.rule.name == rule).expect(rule)
}

pub fn open(path: impl AsRef<Path>) -> Source {
    Document::open(path.as_ref()).unwrap().source().clone()
}

pub fn mutated(text: &str, from: &str, to: &str) -> Source {
    assert!(text.contains(from), "{from}");
    Source::from_text(&text.replacen(from, to, 1)).unwrap()
}

/// The source with a rule switched off, as it reads after saving.
pub fn muted(source: &Source, key: Key, rule: &str) -> Source {
    Source::from_text(&source.changed(&switching_off(&source.design(), key, rule), Language::English).unwrap().text())
        .unwrap()
}

/// A whole document as a diff: its `-` lines have the rule's fault, and its `+` lines fix it.
pub fn example(rule: &Rule) -> String {
    let paths = KINDS.map(|kind| rules_folder(kind.name).join(format!("examples/{}.diff", rule.name)));
    let text = paths.iter().find_map(|path| std::fs::read_to_string(path).ok());
    text.unwrap_or_else(|| panic!("{} has no example", rule.name)).replace("\r\n", "\n")
}

fn rules_folder(kind: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/{kind}/rules"))
}

pub fn assert_mutations_are_found(text: &str, mutations: &[Mutation]) {
    for (from, to, expected) in mutations {
        let found: Vec<&str> = findings(&mutated(text, from, to)).iter().map(|finding| finding.message.id()).collect();
        assert!(found.contains(expected), "{to}: {found:?}");
    }
}

/// The folder's `expected.json` lists the rules that must and must not report each file.
pub fn assert_planted_faults_are_found(folder: &str) {
    let folder = fixture_path(folder);
    let expected: Json = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let found = findings(&open(folder.join(name)));
        let rules = |list: &str| expected[list].as_array().into_iter().flatten();
        for rule in rules("reports") {
            assert!(found.iter().any(|it| rule == it.rule.name && it.severity == it.rule.severity), "{name}: {rule}");
        }
        for rule in rules("forbids") {
            assert!(found.iter().all(|it| rule != it.rule.name), "{name}: {rule}");
        }
        assert!(expected["sound"] != true || found.iter().all(|it| it.severity < Severity::Error), "{name}");
    }
}

/// Each fix must remove its finding and add no error, and the sources must exercise every fix of the kind's rules.
pub fn assert_fixes_work(kind: &str, sources: impl Iterator<Item = Source>) {
    let (mut tried, mut failures) = (BTreeSet::new(), Vec::new());
    for source in sources {
        let before = findings(&source);
        let is_old =
            |new: &Finding| before.iter().any(|old| old.message.id() == new.message.id() && old.key == new.key);
        for (finding, fix) in before.iter().flat_map(|finding| finding.fixes.iter().map(move |fix| (finding, fix))) {
            for left in findings(&source.changed(&fix.change, Language::English).unwrap()) {
                let remains = left.message == finding.message && left.at == finding.at;
                if remains || (left.severity == Severity::Error && !is_old(&left)) {
                    failures.push([&finding.message, &fix.label, &left.message].map(|it| it.english()).join(" / "));
                }
            }
            tried.insert(fix.label.id());
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
    for path in files::ending_in(&rules_folder(kind), 1, &[".rs"]) {
        let code = std::fs::read_to_string(path.unwrap()).unwrap();
        for label in code.split('"').filter(|literal| literal.starts_with("fix-")) {
            assert!(tried.contains(label), "{label} was never tried");
        }
    }
}

#[test]
fn every_example_has_its_fault_and_its_fixed_version_has_none() {
    // The example of `not-proved` would take seconds to reach the default limit.
    let options = Options { max_states: 20_000, ..Options::DEFAULT };
    for rule in all_rules() {
        let diff = example(rule);
        let findings_without = |sign: char| {
            let lines =
                diff.lines().filter(|line| !line.starts_with(sign)).map(|line| line.get(1..).unwrap_or_default());
            let source = Source::from_text(&lines.collect::<Vec<_>>().join("\n")).unwrap();
            check_runs(&source.design(), &source.diagnostics(), options).findings
        };
        assert!(findings_without('+').iter().any(|found| found.rule.name == rule.name), "{}", rule.name);
        for left in findings_without('-') {
            let is_unrelated_note = left.severity == Severity::Note && left.rule.name != rule.name;
            assert!(is_unrelated_note, "{}: {}", rule.name, left.message.english());
        }
    }
}

#[test]
fn every_rule_is_explained_in_chinese() {
    for rule in all_rules() {
        let [english, chinese] = [Language::English, Language::Chinese].map(|language| rule.about(language));
        assert!(english.iter().zip(&chinese).all(|(english, chinese)| english != chinese), "{}", rule.name);
    }
}
