use super::*;
use crate::formats::xml::Source;
use crate::testing::{all_workflow_files, fixture};
use crate::workflow::Edit;

fn findings(source: &Source) -> Vec<Finding> {
    check_runs(source.workflow(), &source.flaws(), Options::DEFAULT).findings
}

/// The article's example, with one piece of its text replaced.
fn article_with(from: &str, to: &str) -> Source {
    let text = fixture("traces/split-join-article.xml").text();
    assert!(text.contains(from), "{from}");
    Source::from_text(&text.replacen(from, to, 1)).unwrap()
}

const TWO_TESTS: &str = "<condition type=\"beanshell\"><arg name=\"script\">true</arg></condition></conditions>";

/// A replacement, and the message that it must bring about.
const FAULTS: &[(&str, &str, &str)] = &[
    ("<?xml", "\n<?xml", "flaw-before-declaration"),
    ("www.opensymphony.com/osworkflow", "example.com", "flaw-foreign-doctype"),
    ("workflow_2_8", "workflow_2_5", "flaw-old-doctype"),
    ("</actions>", "</actions><meta name=\"a\"/>", "flaw-child-order"),
    ("</actions>", "</actions><post-functions/>", "flaw-empty-list"),
    ("</actions>", "</actions><actions/>", "flaw-repeated-element"),
    ("</actions>", "</actions><colour/>", "flaw-unknown-element"),
    ("<steps>", "<steps dynamic=\"1\">", "flaw-unknown-attribute"),
    ("id=\"311\"", "id=\"311\" auto=\"yes\"", "flaw-bad-value"),
    ("<condition type=\"beanshell\"", "<condition", "flaw-missing-attribute"),
    ("</conditions>", TWO_TESTS, "untyped-group"),
    ("status=\"Ready5\"", "status=\"R&amp;D\"", "unwritable"),
    ("status=\"Ready5\"", "", "no-status"),
    ("old-status=\"finished\"", "", "no-old-status"),
    ("name=\"Step2\"", "name=\"\"", "no-name"),
    ("id=\"311\"", "id=\"21\"", "duplicate-id"),
    (" split=\"100\"", "", "no-target"),
    ("step=\"32\"", "step=\"-1\"", "nowhere-to-stay"),
    ("<actions>", "<actions><common-action id=\"5\"/>", "unknown-common-action"),
    ("step=\"4\"", "split=\"100\"", "gateway-chain"),
    ("\"finished\".equals", "\"Finshed\".equals", "status-near-miss"),
    ("\"finished\".equals", "\"完成\".equals", "script-non-ascii"),
    (
        "<joins>",
        "<joins><join id=\"9\"><unconditional-result old-status=\"a\" status=\"b\" step=\"4\"/></join>",
        "empty-join",
    ),
    ("getStep(31)", "getStep(2)", "join-waits-for-stranger"),
];

#[test]
fn each_fault_gets_its_message() {
    for (from, to, expected) in FAULTS {
        let found: Vec<&str> = findings(&article_with(from, to)).iter().map(|finding| finding.message.id).collect();
        assert!(found.contains(expected), "{to}: {found:?}");
    }
}

#[test]
fn every_fix_removes_its_finding_and_adds_no_error() {
    let files = all_workflow_files().into_iter().filter(|path| !path.to_string_lossy().contains("random"));
    let files = files.map(|path| Source::from_bytes(&std::fs::read(path).unwrap()).unwrap());
    let mut fixed = std::collections::BTreeSet::new();
    for source in files.chain(FAULTS.iter().map(|(from, to, _)| article_with(from, to))) {
        let before = findings(&source);
        for (finding, fix) in before.iter().flat_map(|finding| finding.fixes.iter().map(move |fix| (finding, fix))) {
            let what = format!("{} / {:?} / {}", finding.message.title(), finding.message.detail(), fix.label.title());
            let after = findings(&match &fix.change {
                Change::Edit(edit) => source.edited(edit).unwrap(),
                Change::MendSource => source.mended(),
            });
            let is_like = |a: &Finding, b: &Finding| a.message.id == b.message.id && a.key == b.key;
            assert!(
                !after.iter().any(|left| left.message == finding.message && left.at == finding.at),
                "not removed: {what}"
            );
            let added = after
                .iter()
                .find(|left| left.severity == Severity::Error && !before.iter().any(|old| is_like(old, left)));
            assert_eq!(added.map(|added| added.message.title()), None, "{what}");
            fixed.insert(fix.label.id);
        }
    }
    let catalogue =
        include_str!("../../assets/locales/en.ftl").lines().filter_map(|line| line.split_once(" =")).map(|(id, _)| id);
    let untried: Vec<&str> = catalogue.filter(|id| id.starts_with("fix-") && !fixed.contains(id)).collect();
    assert_eq!(untried, [""; 0]);
}

#[test]
fn a_rule_can_be_switched_off_for_an_element_or_a_file() {
    let source = fixture("traces/split-join-article.xml");
    let count = |source: &Source| {
        findings(&Source::from_text(&source.text()).unwrap())
            .iter()
            .filter(|finding| finding.rule.name == "ignored-attribute")
            .count()
    };
    let muted = |key| source.edited(&Edit::Mute { key, rule: "ignored-attribute".into(), muted: true }).unwrap();
    let finding = findings(&source).into_iter().find(|finding| finding.rule.name == "ignored-attribute").unwrap();
    assert_eq!(
        [count(&source), count(&muted(mute_key(source.workflow(), finding.key))), count(&muted(Key::DOCUMENT))],
        [3, 2, 0]
    );
}
