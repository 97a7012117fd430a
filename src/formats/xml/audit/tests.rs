//! The verdicts are those of the validating parser of OpenJDK 17, set up as the engine's loader sets it up.

use crate::base::diagnostic::FixKind;
use crate::formats::SourceText;
use crate::formats::xml::{XmlSource, grammar};
use crate::notation::check::check;

const BODY: &str = r#"<workflow>
<initial-actions><action id="1" name="Start" auto="false"><results><unconditional-result old-status="F" status="Q" step="1"/></results></action></initial-actions>
<steps><step id="1" name="End"><meta name="m">text</meta></step></steps>
</workflow>"#;

fn text_with(changes: &[(&str, &str)]) -> String {
    changes.iter().fold([grammar::DECLARATION, grammar::DOCTYPE, BODY].join("\n"), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

fn diagnostics(source: &XmlSource) -> Vec<&'static str> {
    source.diagnostics().iter().map(|diagnostic| diagnostic.message.id()).collect()
}

#[track_caller]
fn expect_repaired(bytes: &[u8], diagnostic: &str) {
    let (source, text) = (XmlSource::from_bytes(bytes).unwrap(), String::from_utf8_lossy(bytes));
    assert_eq!(diagnostics(&source), [diagnostic], "{text}");
    let exported = XmlSource::from_bytes(source.export().text.as_bytes()).unwrap();
    assert_eq!(diagnostics(&exported), [""; 0], "{text}");
    if !matches!(source.diagnostics()[0].fix_kind, FixKind::Export) {
        assert_eq!(diagnostics(&XmlSource::from_bytes(&source.repaired().bytes()).unwrap()), [""; 0], "{text}");
    }
}

#[test]
fn what_the_parser_refuses_is_found_and_repaired() {
    let twice = grammar::DOCTYPE.repeat(2);
    for (old, new, diagnostic) in [
        ("\"?>", "\" standalone='yes'?>", "source-standalone"),
        ("\"?>", "\" standalone=\"true\"?>", "source-declaration"),
        ("\"1.0\"", "\"2.0\"", "source-declaration"),
        ("\"1.0\"", "1.0", "source-declaration"),
        ("\" encoding", "\"encoding", "source-declaration"),
        (" encoding", " standalone=\"no\" encoding", "source-declaration"),
        (" encoding", " charset", "source-declaration"),
        ("UTF-8", "GBK ", "source-declaration"),
        (" version=\"1.0\"", "", "source-no-version"),
        ("UTF-8", "x-gbk", "source-unknown-encoding"),
        ("UTF-8", "unicode", "source-unknown-encoding"),
        ("UTF-8", "iso88591", "source-unknown-encoding"),
        ("DOCTYPE", "doctype", "source-bad-doctype"),
        ("DOCTYPE ", "DOCTYPE", "source-bad-doctype"),
        ("PUBLIC", "SYSTEM", "source-bad-doctype"),
        ("EN\" ", "EN\"", "source-bad-doctype"),
        ("OpenSymphony Group", "工作流", "source-bad-doctype"),
        ("2_8.dtd", "2_8.dtd.bak", "source-foreign-doctype"),
        ("http://", "http://mirror//", "source-foreign-doctype"),
        (".dtd\"", ".dtd\" [<!ATTLIST step colour CDATA #REQUIRED>]", "source-own-declarations"),
        (grammar::DOCTYPE, &twice, "source-misplaced"),
        ("<steps>", "<steps><?xml?>", "source-misplaced"),
        ("<steps>", "<steps><? php ?>", "source-instruction"),
        ("<steps>", "<steps><![CDATA[ ]]>", "source-stray-text"),
        ("\"false\"", "\"False\"", "source-bad-value"),
    ] {
        expect_repaired(text_with(&[(old, new)]).as_bytes(), diagnostic);
    }
    expect_repaired(text_with(&[("\"1.0\"", "\"1.1\""), ("text", "\x7f")]).as_bytes(), "source-version-1-1");
    expect_repaired(text_with(&[("UTF-8", "US-ASCII"), ("text", "é")]).as_bytes(), "source-beyond-ascii");
    let wide: Vec<u8> = format!("\u{feff}{}", text_with(&[])).encode_utf16().flat_map(u16::to_le_bytes).collect();
    expect_repaired(&wide, "source-other-encoding");
}

#[test]
fn what_the_parser_accepts_has_no_diagnostic() {
    for changes in [
        &[("\"?>", "\" standalone=\"no\" ?>")][..],
        &[("\"?>", "\" standalone=\"yes\"?>"), ("\n", "")],
        &[("\"1.0\"", "'1.1'")],
        &[("UTF-8", "utf8")],
        &[("UTF-8", "ISO8859-1")],
        &[("PUBLIC \"-//OpenSymphony Group//DTD OSWorkflow 2.8//EN\"", "SYSTEM")],
        &[("http://www.opensymphony.com/osworkflow", "https://www.opensymphony.com:443")],
        &[(".dtd\"", ".dtd\" [ <!-- unused --> <!ENTITY a 'b'> ]")],
        &[("<steps>", "<steps>&#13;<?xml-stylesheet href='a'?><?mark?>")],
    ] {
        assert_eq!(diagnostics(&XmlSource::from_text(&text_with(changes)).unwrap()), [""; 0], "{changes:?}");
    }
}

#[test]
fn an_export_says_that_it_drops_the_files_own_declarations() {
    let text = text_with(&[(".dtd\"", ".dtd\" [<!ATTLIST action finish (true) 'true'>]")]);
    let losses = XmlSource::from_text(&text).unwrap().export().losses;
    assert_eq!(losses.iter().map(|loss| loss.id()).collect::<Vec<_>>(), ["loss-own-declarations"]);
}

#[test]
fn space_around_a_listed_value_is_trimmed_as_the_parser_trims_it() {
    let text = text_with(&[("\"false\"", "\" true \"")]);
    expect_repaired(text.as_bytes(), "source-padded");
    assert!(XmlSource::from_text(&text).unwrap().repaired().workflow().initial_actions[0].auto);
}

#[test]
fn the_engines_writer_escapes_no_part_of_a_steps_meta() {
    for change in [("text", "a]]&gt;"), ("\"m\"", "\"R&amp;D\"")] {
        let source = XmlSource::from_text(&text_with(&[change])).unwrap();
        let findings = check(&source.design(), &source.diagnostics()).findings;
        assert!(findings.iter().any(|finding| finding.message.id() == "unwritable"), "{change:?}");
    }
}
