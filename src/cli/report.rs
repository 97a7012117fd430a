//! Findings for people and for programs.

use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{counted, element_json};
use crate::check::{Finding, Report, Severity};
use crate::document::{Document, FileError};
use crate::formats::{Lines, Place};

/// Characters of a line that are shown from the element on.
const EXCERPT: usize = 140;

pub struct Checked {
    path: PathBuf,
    pub findings: Vec<Located>,
}

pub struct Located {
    pub finding: Finding,
    identity: Option<(&'static str, i32)>,
    place: Place,
    /// The line before the element, and from it on.
    excerpt: [String; 2],
}

impl Checked {
    pub fn new(path: PathBuf, document: &Document, report: Report) -> Checked {
        let mut checked = Checked { path, findings: Vec::new() };
        if report.findings.is_empty() {
            return checked;
        }
        let (text, spans) = (document.source().text(), document.source().spans());
        let lines = Lines::of(&text);
        let identities: FxHashMap<_, _> =
            document.workflow().parts().map(|part| (part.key(), part.identity())).collect();
        for finding in report.findings {
            let start = spans.get(&finding.at).map_or(0, |span| span.start);
            let is_on_line = |letter: &char| !matches!(letter, '\n' | '\r');
            let before: Vec<char> = text[..start].chars().rev().take_while(is_on_line).take(EXCERPT).collect();
            let excerpt = [
                before.into_iter().rev().collect(),
                text[start..].chars().take_while(is_on_line).take(EXCERPT).collect(),
            ];
            checked.findings.push(Located {
                identity: identities.get(&finding.key).copied(),
                place: lines.place(start),
                excerpt,
                finding,
            });
        }
        checked.findings.sort_by_key(|located| (std::cmp::Reverse(located.finding.severity), located.place));
        checked
    }
}

impl Located {
    fn sentence(&self) -> String {
        let message = &self.finding.message;
        message.detail().map_or_else(|| message.title(), |detail| format!("{}. {detail}", message.title()))
    }
}

pub fn text(file: &Checked) -> String {
    let is_plain = AutoStream::choice(&std::io::stdout()) == ColorChoice::Never;
    let renderer = if is_plain { Renderer::plain() } else { Renderer::styled() };
    let path = file.path.display().to_string();
    let mut text = String::new();
    for Located { finding, place, excerpt: [before, rest], .. } in &file.findings {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let tag = before.len()..before.len() + rest.find('>').map_or(rest.len(), |end| end + 1);
        let snippet = Snippet::source(format!("{before}{rest}"))
            .path(&path)
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(tag));
        let fixes = finding
            .fixes
            .iter()
            .filter(|fix| fix.is_safe)
            .map(|fix| format!("`stepweave fix` will {}", fix.label.title()));
        let help = finding.message.detail().into_iter().chain(fixes).map(|line| Level::HELP.message(line));
        text += &renderer.render(&[level
            .primary_title(finding.message.title())
            .id(finding.rule.name)
            .element(snippet)
            .elements(help)]);
        text += "\n\n";
    }
    let count = |severity: Severity| {
        counted(file.findings.iter().filter(|located| located.finding.severity == severity).count(), severity.name())
    };
    let tally = if file.findings.is_empty() {
        "no problems".to_owned()
    } else {
        [Severity::Error, Severity::Warning, Severity::Note].map(count).join(", ")
    };
    format!("{text}{path}: {tally}.\n")
}

pub fn json(checked: &[Checked], unreadable: &[(PathBuf, FileError)]) -> Value {
    let finding = |located: &Located| {
        json!({
            "rule": located.finding.rule.name,
            "severity": located.finding.severity.name(),
            "message": located.sentence(),
            "line": located.place.line,
            "column": located.place.column,
            "element": element_json(located.identity),
        })
    };
    let read = checked.iter().map(|file| json!({"path": file.path.to_string_lossy(), "findings": file.findings.iter().map(finding).collect::<Vec<_>>()}));
    let unread = unreadable
        .iter()
        .map(|(path, error)| json!({"path": path.to_string_lossy(), "findings": [], "error": error.to_string()}));
    json!({"files": read.chain(unread).collect::<Vec<_>>()})
}
