use super::prelude::*;
use crate::formats::Source;
use crate::machine::search::Options;
use crate::notation::check::tests::*;
use crate::notation::check::{CauseGroup, Report, check_in_stages, check_runs, group_by_cause};
use crate::testing::{all_workflow_files, fixture_path};

const ARTICLE: &str = include_str!("../../../tests/fixtures/traces/split-join-article.xml");
const TWO_TESTS: &str = "<condition type=\"beanshell\"><arg name=\"script\">true</arg></condition></conditions>";
const EMPTY_JOIN: &str = r#"<joins><join id="9"><unconditional-result old-status="a" status="b" step="4"/></join>"#;
const BOXED_ARGUMENT: &str = r#"propertySet.setInt("n", transientVars.get("n")); "finished".equals"#;

const MUTATIONS: &[Mutation] = &[
    ("<?xml", "\n<?xml", "source-before-declaration"),
    ("www.opensymphony.com/osworkflow", "example.com", "source-foreign-doctype"),
    ("workflow_2_8", "workflow_2_5", "source-old-doctype"),
    ("</actions>", "</actions><meta name=\"a\"/>", "source-child-order"),
    ("</actions>", "</actions><post-functions/>", "source-empty-list"),
    ("</actions>", "</actions><actions/>", "source-repeated-element"),
    ("</actions>", "</actions><colour/>", "source-unknown-element"),
    ("<steps>", "<!------ steps ------><steps>", "source-comment"),
    ("<steps>", "<steps><?xml version=\"1.0\"?>", "source-misplaced"),
    ("<?xml", "<?XML", "source-misplaced"),
    ("version=\"1.0\" ", "", "source-no-version"),
    ("UTF-8", "utf-16", "source-mislabelled"),
    ("id=\"311\"", "id=\"311\"view=\"v\"", "source-crowded"),
    ("<steps>", "<steps dynamic=\"1\">", "source-unknown-attribute"),
    ("id=\"311\"", "id=\"311\" auto=\"yes\"", "source-bad-value"),
    ("<condition type=\"beanshell\"", "<condition", "source-missing-attribute"),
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
    ("<joins>", EMPTY_JOIN, "empty-join"),
    ("getStep(31)", "getStep(2)", "join-waits-for-unwired-step"),
    ("status=\"Ready5\"", "status=\"Ready5\" owner=\"${caller}\"", "unset-variable"),
    ("status=\"Ready5\"", "status=\"Ready5\" due-date=\"${n} days\"", "ignored-due-date"),
    (" split=\"100\"", " split=\"100\" due-date=\"1000\"", "ignored-due-date"),
    ("\"finished\".equals", BOXED_ARGUMENT, "script-boxed-argument"),
    ("<arg name=\"script\">", "<arg name=\"source\">", "missing-code"),
];

fn fault(name: &str) -> Source {
    open(fixture_path(&format!("faults/{name}.xml")))
}

#[test]
fn each_fault_gets_its_message() {
    assert_mutations_are_found(ARTICLE, MUTATIONS);
}

#[test]
fn planted_faults_are_found_and_sound_designs_left_alone() {
    assert_planted_faults_are_found("faults");
}

#[test]
fn every_fix_removes_its_finding_and_adds_no_error() {
    let files = all_workflow_files().into_iter().filter(|path| !path.to_string_lossy().contains("random"));
    let mutations = MUTATIONS.iter().map(|(from, to, _)| mutated(ARTICLE, from, to));
    assert_fixes_work("workflow", files.map(open).chain(mutations));
}

#[test]
fn findings_name_steps_and_actions_and_not_ids() {
    let titles =
        |source: &Source| findings(source).iter().map(|it| it.message.english()).collect::<Vec<_>>().join("\n");
    let misspelt = titles(&mutated(ARTICLE, "\"finished\".equals", "\"Finshed\".equals"));
    assert!(misspelt.contains("The join before “Join_Step” can fail to fire"), "{misspelt}");
    assert!(misspelt.contains("“Join before Join_Step” waits for the status “Finshed”"), "{misspelt}");
    let unwired = titles(&mutated(ARTICLE, " split=\"100\"", ""));
    assert!(unwired.lines().any(|it| it.starts_with("“Step2 › ") && it.ends_with("leads nowhere")), "{unwired}");
    let names_an_id = |title: &str| {
        let words: Vec<&str> = title.split(' ').collect();
        let is_kind = |word: &str| ["step", "steps", "action", "split", "join"].contains(&word.to_lowercase().as_str());
        words.windows(2).any(|pair| is_kind(pair[0]) && pair[1].starts_with(|first: char| first.is_ascii_digit()))
    };
    for path in crate::project::files::ending_in(&fixture_path("faults"), 1, &[".xml"]) {
        // What does not exist has no name.
        let titles = titles(&open(path.unwrap()));
        assert!(!titles.lines().any(|title| names_an_id(title) && !title.ends_with("does not exist")), "{titles}");
    }
}

#[test]
fn findings_are_grouped_by_their_cause() {
    let groups = |source: &Source| {
        let found = findings(source);
        let rules = |group: &CauseGroup| group.members.iter().map(|it| found[*it].rule.name).collect::<Vec<_>>();
        group_by_cause(&found).iter().map(|group| (group.title.english(), rules(group))).collect::<Vec<_>>()
    };
    let misspelt = groups(&mutated(ARTICLE, "\"finished\".equals", "\"Finshed\".equals"));
    assert_eq!(misspelt[0].0, "Conditions wait for the status “Finshed”, which their step does not get");
    assert_eq!(misspelt[0].1, ["join-never-fires", "status-never-set"]);
    let (title, rules) = &misspelt[1];
    assert!(title.ends_with(", and 2 more like it") && *rules == ["ignored-attribute"; 3], "{misspelt:?}");

    let alone = fault("duplicate-name");
    assert_eq!(groups(&alone), [(findings(&alone)[0].message.english(), vec!["duplicate-name"])]);
}

#[test]
fn a_rule_can_be_switched_off_for_an_element_or_a_file() {
    let (source, rule) = (Source::from_text(ARTICLE).unwrap(), "ignored-attribute");
    let count = |source: &Source| rules_found(source).iter().filter(|found| **found == rule).count();
    let left = [first_finding(&source, rule).key, Key::DOCUMENT].map(|key| count(&muted(&source, key, rule)));
    assert_eq!((count(&source), left), (3, [2, 0]));
}

#[test]
fn a_fault_behind_an_application_class_is_a_warning_unless_either_answer_leads_to_it() {
    let text = fault("deadlock-status").text();
    let opaque =
        r#"<conditions><condition type="class"><arg name="class.name">app.Rule</arg></condition></conditions>"#;
    let behind = format!("<restrict-to>{opaque}</restrict-to><results>");
    let either_way = format!(r#"<results><result old-status="a" status="b" step="1">{opaque}</result>"#);
    for (results, expected) in [(behind, (Severity::Warning, true)), (either_way, (Severity::Error, false))] {
        let found = first_finding(&mutated(&text, "<results>", &results), "deadlock");
        assert_eq!((found.severity, found.depends_on_answers), expected);
    }
}

#[test]
fn a_stopped_search_calls_nothing_dead() {
    let report = check_runs(&fault("dead-result").design(), &[], Options { max_states: 1, ..Options::DEFAULT });
    assert_eq!(report.findings.iter().map(|finding| finding.rule.name).collect::<Vec<_>>(), ["not-proved"]);
    assert!(!report.is_proved());
}

#[test]
fn the_verdict_names_what_was_assumed() {
    let [proved, assuming] = ["sound-amount-thresholds", "sound-application-classes"]
        .map(|name| check_runs(&fault(name).design(), &[], Options::DEFAULT));
    assert_eq!((proved.is_proved(), assuming.is_proved()), (true, false));
    assert!(assuming.search.unwrap().message().english().contains("” can answer either way"));
}

#[test]
fn runs_go_on_beyond_a_fault_that_is_switched_off() {
    let source = fault("join-fires-early-in-loop");
    assert_eq!(rules_found(&source), ["join-fires-early"]);
    let found = rules_found(&muted(&source, Key::DOCUMENT, "join-fires-early"));
    assert!(found.contains(&"join-fires-twice"), "{found:?}");
}

#[test]
fn findings_are_delivered_before_a_long_search_ends() {
    let text =
        crate::testing::random::wide_split(8, "><results><unconditional-result old-status='No' status='Q' step='-1'/>");
    let stuck = text.replacen("<actions>", "<actions><action id='5' name='a'><results><unconditional-result old-status='F' status='Q' step='4'/></results></action>", 1);
    let cycle = "<step id='4' name='c'><actions><action id='6' name='a'><results><unconditional-result old-status='F' status='Q' step='4'/></results></action></actions></step>";
    let source = Source::from_text(&stuck.replace("</steps>", &format!("{cycle}</steps>"))).unwrap();
    let stages = std::cell::RefCell::new(Vec::new());
    let deliver =
        |report: Report| stages.borrow_mut().push(report.findings.iter().any(|it| it.rule.name == "cannot-finish"));
    check_in_stages(&source.design(), &[], Options { reduces: false, ..Options::DEFAULT }, &deliver);
    assert_eq!(stages.borrow()[..2], [false, true]);
}
