use super::*;
use crate::formats::xml::Source;
use crate::testing::{all_workflow_files, design_of, fixture};
use crate::workflow::Edit;

fn findings(source: &Source) -> Vec<Finding> {
    check_runs(&design_of(source), &source.diagnostics(), Options::DEFAULT).findings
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
    ("<steps>", "<!------ steps ------><steps>", "flaw-comment"),
    ("<steps>", "<steps><?xml version=\"1.0\"?>", "flaw-misplaced"),
    ("<?xml", "<?XML", "flaw-misplaced"),
    ("version=\"1.0\" ", "", "flaw-no-version"),
    ("UTF-8", "utf-16", "flaw-mislabelled"),
    ("id=\"311\"", "id=\"311\"view=\"v\"", "flaw-crowded"),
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
    ("\"finished\".equals", "\"Finshed\".equals", "status-near-miss"),
    ("\"finished\".equals", "\"完成\".equals", "script-non-ascii"),
    (
        "<joins>",
        "<joins><join id=\"9\"><unconditional-result old-status=\"a\" status=\"b\" step=\"4\"/></join>",
        "empty-join",
    ),
    ("getStep(31)", "getStep(2)", "join-waits-for-stranger"),
    ("status=\"Ready5\"", "status=\"Ready5\" owner=\"${caller}\"", "unset-variable"),
    ("status=\"Ready5\"", "status=\"Ready5\" due-date=\"${n} days\"", "ignored-due-date"),
    (" split=\"100\"", " split=\"100\" due-date=\"1000\"", "ignored-due-date"),
    (
        "\"finished\".equals",
        "propertySet.setInt(\"n\", transientVars.get(\"n\")); \"finished\".equals",
        "script-boxed-argument",
    ),
    ("<arg name=\"script\">", "<arg name=\"source\">", "missing-code"),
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
                Change::REPAIR_SOURCE => source.repaired(),
                Change::Saga(_) => panic!("a saga's edit: {what}"),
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
    let catalogue = include_str!("../../assets/locales/en/findings.ftl")
        .lines()
        .filter_map(|line| line.split_once(" ="))
        .map(|(id, _)| id);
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

#[test]
fn planted_faults_are_found_and_sound_designs_left_alone() {
    let expected: serde_json::Value =
        serde_json::from_slice(&std::fs::read(crate::testing::fixture_path("faults/expected.json")).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let found = findings(&fixture(&format!("faults/{name}")));
        let is_found = |rule: &serde_json::Value| {
            found.iter().any(|finding| rule == finding.rule.name && finding.severity == finding.rule.severity)
        };
        let rules = |list: &str| expected[list].as_array().into_iter().flatten();
        assert!(rules("reports").all(is_found) && !rules("forbids").any(is_found), "{name}");
        assert!(expected["sound"] != true || found.iter().all(|finding| finding.severity < Severity::Error), "{name}");
    }
}

#[test]
fn a_fault_behind_an_application_class_is_a_warning_unless_either_answer_leads_to_it() {
    let text = fixture("faults/deadlock-status.xml").text();
    let opaque =
        r#"<conditions><condition type="class"><arg name="class.name">app.Rule</arg></condition></conditions>"#;
    let behind = text.replacen("<results>", &format!("<restrict-to>{opaque}</restrict-to><results>"), 1);
    let either_way = text.replacen(
        "<results>",
        &format!(r#"<results><result old-status="a" status="b" step="1">{opaque}</result>"#),
        1,
    );
    for (text, expected) in [(behind, (Severity::Warning, true)), (either_way, (Severity::Error, false))] {
        let found = findings(&Source::from_text(&text).unwrap())
            .into_iter()
            .find(|finding| finding.rule.name == "deadlock")
            .unwrap();
        assert_eq!((found.severity, found.depends_on_answers), expected);
    }
}

#[test]
fn a_stopped_search_calls_nothing_dead() {
    let source = fixture("faults/dead-result.xml");
    let report = check_runs(&design_of(&source), &[], Options { max_states: 1, ..Options::DEFAULT });
    assert_eq!(report.findings.iter().map(|finding| finding.rule.name).collect::<Vec<_>>(), ["not-proved"]);
    assert!(!report.is_proved());
}

#[test]
fn the_verdict_names_what_was_assumed() {
    let report = |name: &str| check_runs(&design_of(&fixture(name)), &[], Options::DEFAULT);
    let (proved, assuming) =
        (report("faults/sound-amount-thresholds.xml"), report("faults/sound-application-classes.xml"));
    assert_eq!((proved.is_proved(), assuming.is_proved()), (true, false));
    assert!(assuming.search.unwrap().message().title().contains("” can answer either way"));
}

#[test]
fn runs_go_on_beyond_a_fault_that_is_switched_off() {
    let source = fixture("faults/join-fires-early-in-loop.xml");
    let muted =
        source.edited(&Edit::Mute { key: Key::DOCUMENT, rule: "join-fires-early".into(), muted: true }).unwrap();
    let rules = |source: &Source| findings(source).iter().map(|finding| finding.rule.name).collect::<Vec<_>>();
    assert_eq!(rules(&source), ["join-fires-early"]);
    assert!(rules(&muted).contains(&"join-fires-twice"), "{:?}", rules(&muted));
}

#[test]
fn findings_are_delivered_before_a_long_search_ends() {
    let text =
        crate::testing::random::wide_split(8, "><results><unconditional-result old-status='No' status='Q' step='-1'/>");
    let stuck = text.replacen("<actions>", "<actions><action id='5' name='a'><results><unconditional-result old-status='F' status='Q' step='4'/></results></action>", 1);
    let circle = "<step id='4' name='c'><actions><action id='6' name='a'><results><unconditional-result old-status='F' status='Q' step='4'/></results></action></actions></step>";
    let source = Source::from_text(&stuck.replace("</steps>", &format!("{circle}</steps>"))).unwrap();
    let stages = std::cell::RefCell::new(Vec::new());
    let deliver =
        |report: Report| stages.borrow_mut().push(report.findings.iter().any(|it| it.rule.name == "cannot-finish"));
    check_in_stages(&design_of(&source), &[], Options { reduces: false, ..Options::DEFAULT }, &deliver);
    assert_eq!(stages.borrow()[..2], [false, true]);
}
