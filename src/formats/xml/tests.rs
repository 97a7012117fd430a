use proptest::prelude::*;

use super::*;
use crate::base::annotation;
use crate::base::geometry::Point;
use crate::notation::check::{Severity, check};
use crate::notation::difference::Difference;
use crate::project::Document;
use crate::testing::{all_workflow_files, fixture, key_of, seeded};
use crate::workflow::join_rule::Quorum;
use crate::workflow::*;

impl XmlSource {
    pub fn workflow(&self) -> &Arc<Workflow> {
        &self.workflow
    }

    fn with(&self, edit: Edit) -> XmlSource {
        self.edited(&edit, Language::English).unwrap()
    }
}

fn reopened(source: &XmlSource) -> XmlSource {
    XmlSource::from_bytes(&source.bytes()).unwrap()
}

/// The lines that only one of the two has: those of `before`, then those of `after`.
fn changed_lines(before: &XmlSource, after: &XmlSource) -> (Vec<String>, Vec<String>) {
    let [mut old, mut new] =
        [before, after].map(|source| source.text().split_inclusive('\n').map(str::to_owned).collect::<Vec<_>>());
    let common = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    while old.len().min(new.len()) > common && old.last() == new.last() {
        old.pop();
        new.pop();
    }
    (old.split_off(common), new.split_off(common))
}

fn action(source: &XmlSource, id: i32) -> Action {
    source.workflow().actions().find(|(_, action)| action.id == id).unwrap().1.clone()
}

#[test]
fn every_file_comes_back_byte_for_byte_and_a_rename_changes_one_line() {
    for path in all_workflow_files() {
        let bytes = std::fs::read(&path).unwrap();
        let source = XmlSource::from_bytes(&bytes).unwrap();
        assert!(source.bytes() == bytes, "{}", path.display());
        let (key, name) = (source.workflow().steps[0].key, "新 & \"名\" 😀".into());
        let reopened = reopened(&source.with(Edit::Rename { key, name }));
        assert_eq!(reopened.workflow().steps[0].name, "新 & \"名\" 😀");
        let (old, new) = changed_lines(&source, &reopened);
        assert_eq!((old.len(), new.len()), (1, 1), "{}", path.display());
    }
}

#[test]
fn new_elements_follow_the_files_style_and_the_dtds_order() {
    let source = fixture("spellings/quirky-gbk.xml");
    let home = Home::Step(key_of(source.workflow(), "step", 2));
    let added = source.with(Edit::AddAction { key: Key::fresh(), home, name: "重开".into(), outcome: Key::fresh() });
    let expected = "\t\t<step name='完成' id='2'>\r\n\t\t\t<actions>\r\n\t\t\t\t<action name='重开' id='21'>\r\n\t\t\t\t\t<results>\r\n\
        \t\t\t\t\t\t<unconditional-result old-status='Finished' />\r\n\t\t\t\t\t</results>\r\n\t\t\t\t</action>\r\n\t\t\t</actions>\r\n\t\t</step>\r\n";
    assert_eq!(changed_lines(&source, &added).1.concat(), expected);

    let restriction = Some(Group::of(Call::of_script("a && b")));
    let text = source.with(Edit::SetAction(Action { restriction, ..action(&source, 11) })).text();
    assert!(text.find("<restrict-to>") < text.find("<pre-functions>"));
    assert!(text.contains("<![CDATA[a && b]]>"));
}

#[test]
fn comments_survive_the_edits_around_them() {
    let source = fixture("spellings/quirky-gbk.xml");
    let call = action(&source, 11).pre_functions.remove(0);
    let script = call.script().unwrap().replace("1 < 2", "\"한\" != null");
    let rewritten = reopened(&source.with(Edit::SetCall(call.with("script", &script))));
    assert_eq!(action(&rewritten, 11).pre_functions[0].script(), Some(script.as_str()));
    assert!(changed_lines(&source, &rewritten).1.concat().ends_with("&& true);]]> <!-- why -->\r\n"));

    let emptied = source.with(Edit::SetAction(Action { pre_functions: Vec::new(), ..action(&source, 11) })).text();
    assert!(!emptied.contains("pre-functions") && emptied.contains("<!-- 不要删除 -->"));
}

#[test]
fn characters_outside_a_declared_label_become_references() {
    for (label, letter, expected) in
        [("ISO-8859-1", "é€", &b"\xe9&#8364;"[..]), ("US-ASCII", "é", b"&#233;"), ("GB2312", "镕", b"&#38229;")]
    {
        let source =
            XmlSource::from_bytes(format!("<?xml version='1.0' encoding='{label}'?><workflow/>").as_bytes()).unwrap();
        let bytes = source.with(Edit::AddStep { key: Key::fresh(), name: letter.into() }).bytes();
        assert!(bytes.windows(expected.len()).any(|window| window == expected), "{label}");
    }
}

#[test]
fn renumbering_follows_into_scripts_conditions_and_positions() {
    let source = fixture("traces/split-join-article.xml");
    let key = key_of(source.workflow(), "step", 31);
    let place = Edit::Annotate(annotation::Edit::Place(vec![(key, Point::new(5, -7))]));
    let text = source.with(Edit::All(vec![place, Edit::Renumber { key, id: 77 }])).text();
    assert!(text.contains("jn.getStep(77)") && text.contains("step=\"77\"") && !text.contains("getStep(31)"));
    assert!(text.ends_with("</workflow>\n<?stepweave version=\"1\"\nstep:77 5 -7\n?>\n"));
    let error = source.edited(&Edit::Renumber { key, id: 32 }, Language::English).unwrap_err();
    assert_eq!(error, EditError::IdTaken("step", 32));

    let quirky = fixture("spellings/quirky-gbk.xml");
    let key = key_of(quirky.workflow(), "step", 1);
    assert!(quirky.with(Edit::Renumber { key, id: 9 }).text().contains("'stepId'>9<"));
}

#[test]
fn a_join_follows_its_wires_until_the_user_writes_its_script() {
    let source = fixture("traces/split-join-article.xml");
    let cut = Edit::Delete(vec![key_of(source.workflow(), "step", 32)]);
    let script = |source: &XmlSource| source.workflow().conditions().next().unwrap().1.script().unwrap().to_owned();
    assert_eq!(script(&source.with(cut.clone())), "\"finished\".equals(jn.getStep(31).getStatus())");

    let call = source.workflow().conditions().next().unwrap().1.clone();
    let own = source.with(Edit::SetCall(call.with("script", "jn.getStep(32).getActionId() > 0")));
    assert_eq!(script(&own.with(cut)), script(&own));
}

#[test]
fn a_new_jira_transition_gets_the_standard_post_functions() {
    let (source, key) = (fixture("faults/sound-jira-life-cycle.xml"), Key::fresh());
    let home = Home::Step(source.workflow().steps[0].key);
    let edited = source.with(Edit::AddAction { key: Key::fresh(), home, name: "Escalate".into(), outcome: key });
    let names: Vec<String> =
        edited.workflow().part(key).unwrap().functions().map(|call| describe::call(call).english()).collect();
    let expected = ["UpdateIssueStatus", "CreateComment", "GenerateChangeHistory", "IssueReindex", "FireIssueEvent"];
    assert_eq!(names, expected.map(|name| format!("{name}Function")));
}

#[test]
fn an_export_has_no_diagnostic_and_the_same_meaning() {
    for name in ["spellings/quirky-gbk.xml", "spellings/oswf.xml", "spellings/listing.xml"] {
        let source = fixture(name);
        let exported = XmlSource::from_text(&source.export().text).unwrap();
        assert_eq!(exported.diagnostics().first().map(|diagnostic| diagnostic.message.english()), None, "{name}");
        assert_eq!(exported.workflow().dialect, Dialect::Classic);
        let is_description = |change: &Difference| matches!(change, Difference::Changed { field, .. } if field.english().contains("meta description"));
        let changes = source.design().diff(&exported.design()).unwrap().changes;
        assert!(changes.iter().all(is_description), "{name}: {changes:?}");
    }
    let losses: Vec<String> = fixture("spellings/oswf.xml").export().losses.iter().map(Message::english).collect();
    assert!(losses[0].contains("alias now") && losses[1].contains("version"), "{losses:?}");
}

#[test]
fn fixing_a_listing_makes_a_workflow_that_the_engine_loads() {
    let mut document = Document::untitled(fixture("spellings/listing.xml").into());
    document.fix_safely(Language::English);
    let fixed = XmlSource::from_bytes(&document.bytes()).unwrap();
    assert!(fixed.text().contains("true&amp;&amp;true;") && fixed.text().contains("<!-- ...... -->"));
    let findings = check(&fixed.design(), &fixed.diagnostics()).findings;
    assert!(findings.iter().all(|finding| finding.severity < Severity::Warning));
}

#[test]
fn retyping_keeps_keys() {
    let source = fixture("traces/split-join-article.xml");
    let retyped = source.retyped(&source.text().replace("<steps>", "<steps><step id=\"9\" name=\"New\"/>")).unwrap();
    assert_eq!(key_of(&retyped.design().downcast().unwrap(), "action", 311), key_of(source.workflow(), "action", 311));
}

#[test]
fn bad_text_is_refused_with_its_place_and_cause() {
    let still_open = "line 3, column 1: found </workflow>, but <steps> from line 2 is still open";
    let cases = [
        ("<workflow>\n <steps>\n</workflow>", still_open),
        ("<workflow><meta name='a'>1 < 2</meta></workflow>", "line 1, column 28: this < starts no tag"),
        ("<workflow a=“b”/>", "straight quotes"),
        ("<project/>", "not a workflow"),
        ("<!DOCTYPE workflow [<!ENTITY e SYSTEM 'f'>]><workflow>&e;</workflow>", "never expanded"),
        ("<workflow/><?stepweave version=\"2\" ?>", "newer Stepweave"),
    ];
    for (text, expected) in cases {
        let error = XmlSource::from_text(text).unwrap_err().to_message().english();
        assert!(error.contains(expected), "{error}");
    }
    let error = XmlSource::from_bytes(b"<workflow>\n\xc7\xeb</workflow>").unwrap_err();
    assert!(error.to_message().english().starts_with("line 2, column 1: these bytes are not UTF-8"));
}

/// Turns some random numbers into an edit that makes sense for this workflow.
fn random_edit(workflow: &Workflow, kind: u8, [a, b]: [usize; 2], text: &str) -> Option<Edit> {
    fn pick<T>(items: impl Iterator<Item = T>, roll: usize) -> Option<T> {
        let mut items: Vec<T> = items.collect();
        (!items.is_empty()).then(|| items.swap_remove(roll % items.len()))
    }
    let (key, name, some) = (Key::fresh(), text.to_owned(), Some(text.to_owned()));
    let (part, node) = (pick(workflow.parts(), a).map(Part::key), pick(workflow.nodes(), b).map(Part::key));
    let (step, action) = (pick(workflow.steps.iter(), a), pick(workflow.actions(), a).map(|it| it.1));
    let outcome = pick(workflow.outcomes(), a).map(|it| it.1);
    let calls = || (0..b % 3).map(|_| Call::of_script(text)).collect::<Vec<_>>();
    let nested = || {
        let negated = Condition::Test(Call { negate: true, ..Call::of_script(text) });
        Group { members: vec![Condition::Group(Group::of(Call::of_class(text))), negated], ..Group::default() }
    };
    Some(match kind {
        0 => Edit::AddStep { key, name: name.into() },
        1 => Edit::AddSplit { key },
        2 => Edit::AddJoin { key },
        3 => {
            let home = [Home::Step(step?.key), Home::Initial, Home::Global, Home::Common][b % 4];
            Edit::AddAction { key, home, name: name.into(), outcome: Key::fresh() }
        }
        4 => Edit::AddOutcome { key, owner: part? },
        5 => Edit::Connect { outcome: outcome?.key, to: node },
        6 => Edit::Rename { key: part?, name: name.into() },
        7 => Edit::Renumber { key: part?, id: b as i32 },
        8 => Edit::Reorder { key: part?, later: b % 2 == 0 },
        9 => Edit::Delete(vec![part?]),
        10 => Edit::Annotate(annotation::Edit::Place(vec![(node?, Point::new(a as i32, -(b as i32)))])),
        11 => Edit::SetQuorum {
            join: pick(workflow.joins.iter(), a)?.key,
            quorum: [Quorum::All, Quorum::Any, Quorum::AtLeast(2)][b % 3],
        },
        12 => Edit::SetAction(Action {
            auto: b % 2 == 0,
            view: some,
            restriction: (b % 5 > 0).then(nested),
            pre_functions: calls(),
            validators: calls(),
            ..action?.clone()
        }),
        13 => Edit::SetOutcome(Outcome { owner: some, status: None, post_functions: calls(), ..outcome?.clone() }),
        14 => Edit::SetStep(Step {
            meta: vec![Pair::new(text, text)],
            permissions: vec![Permission { name, restriction: Some(nested()), ..Permission::default() }],
            ..(**step?).clone()
        }),
        15 => Edit::SetCall(pick(workflow.calls(), a)?.1.clone().with("script", text)),
        16 => Edit::UseCommonAction { step: step?.key, action: pick(workflow.common_actions.iter(), b)?.key },
        17 => Edit::SetSettings {
            meta: vec![Pair::new("about", text)],
            registers: calls(),
            triggers: vec![Trigger { key, id: 1, function: calls().pop() }],
            global_conditions: Some(nested()),
        },
        _ => Edit::Annotate(annotation::Edit::Mute { key: node?, rule: "duplicate-name".into(), muted: true }),
    })
}

/// The whole model as text, with the keys that a new reading cannot share taken out.
fn without_keys(workflow: &Workflow) -> String {
    let annotations = &workflow.annotations;
    let notes = workflow.parts().map(|part| {
        (annotations.positions.get(&part.key()), annotations.muted.iter().filter(|(key, _)| *key == part.key()).count())
    });
    let text =
        format!("{:?} {:?}", Workflow { annotations: Arc::default(), ..workflow.clone() }, notes.collect::<Vec<_>>());
    text.split("Key(").map(|piece| piece.trim_start_matches(char::is_numeric)).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_edits_save_as_the_same_model_and_undo_to_the_same_bytes(
        file in any::<prop::sample::Index>(),
        rolls in prop::collection::vec((0..19u8, [0..500usize, 0..500usize], "[a 名😀한é&<>\"'\\]\n\r\t?-]{0,6}(\\]\\]>)?"), 1..14),
    ) {
        let bytes = std::fs::read(file.get(&all_workflow_files())).unwrap();
        let mut document = Document::untitled(XmlSource::from_bytes(&bytes).unwrap().into());
        for (kind, numbers, text) in rolls {
            let Some(edit) = random_edit(&document.as_workflow(), kind, numbers, &text) else { continue };
            let Ok(wanted) = edit.applied_to(&document.as_workflow(), Language::English) else { continue };
            document.change(&edit.into(), None, Language::English).unwrap();
            prop_assert_eq!(without_keys(&document.as_workflow()), without_keys(&wanted));
        }
        let reopened = XmlSource::from_bytes(&document.bytes()).unwrap();
        prop_assert_eq!(without_keys(reopened.workflow()), without_keys(&document.as_workflow()));
        while document.can_undo() {
            document.undo();
        }
        prop_assert!(document.source().bytes() == bytes);
    }
}

#[test]
fn a_part_that_is_moved_takes_its_comment_along() {
    let row = |id| format!("\n  <!-- {id} -->\n  <action id='{id}' name='a'/>");
    let text = |a, b| format!("<workflow><initial-actions>{}{}\n</initial-actions></workflow>", row(a), row(b));
    let source = XmlSource::from_text(&text(1, 2)).unwrap();
    let moved = source.with(Edit::Reorder { key: action(&source, 1).key, later: true });
    assert_eq!(moved.text(), text(2, 1));
}

#[test]
fn a_listing_is_read_whole_or_refused_and_opens_again_when_emptied() {
    let scattered = XmlSource::from_text("<step id='1' name='a'/>\n<split id='2'/>\n<step id='3' name='b'/>");
    assert_eq!(scattered.err().unwrap().place.line, 3);
    let source = XmlSource::from_text("<step id='1' name='a'> <foo/></step>").unwrap();
    assert!(!source.export().text.contains("foo"));
    let emptied = source.with(Edit::Delete(vec![source.workflow().steps[0].key]));
    assert!(reopened(&emptied).workflow().steps.is_empty());
}

#[test]
fn what_is_pasted_from_another_dialect_keeps_its_meaning() {
    let tests = "<condition type='beanshell'><arg name='script'>persistentVars != null</arg></condition>".repeat(2);
    let text = format!(
        "<step id='1' name='a'><actions><action id='11' name='b'><restrict-to><conditions>{tests}</conditions>\
         </restrict-to><results><unconditional-result step='1'/></results></action></actions></step>"
    );
    let fragment = Workflow { dialect: Dialect::Oswf, ..(**XmlSource::from_text(&text).unwrap().workflow()).clone() };
    let pasted = XmlSource::empty().with(Edit::InsertFragment(Box::new(fragment))).text();
    for wanted in ["type=\"AND\"", "propertySet != null", "status=\"Pending\"", "old-status=\"Finished\""] {
        assert!(pasted.contains(wanted), "{wanted}\n{pasted}");
    }
}
