//! Findings for people and for programs.

use std::cell::LazyCell;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use serde_json::{Value, json};

use super::{element_json, printable};
use crate::base::key::Key;
use crate::base::message::{Language, tr, word};
use crate::formats::{Lines, Place};
use crate::machine::search::SearchStats;
use crate::notation::check::{Finding, Report, Severity, summary};
use crate::notation::difference::Identity;
use crate::project::Document;

/// Characters of a line that are shown from the element on.
const EXCERPT_LENGTH: usize = 140;

/// A file that could not be read, and why.
pub type Unreadable = (PathBuf, String);

pub struct Checked {
    pub path: PathBuf,
    pub findings: Vec<Located>,
    search: Option<SearchStats>,
    summary: String,
    /// `stepweave fix` can write it.
    is_writable: bool,
    language: Language,
}

pub struct Located {
    pub finding: Finding,
    /// The title and the detail.
    sentence: String,
    pub identity: Option<Identity>,
    /// If it is in another file of a C# project.
    pub file: Option<PathBuf>,
    pub place: Place,
    /// Just after the start tag, or else the first line, of what it points at.
    pub end: Place,
    /// The finding's run, by the names of its actions.
    run: Option<String>,
    /// The line before the element, and from it on.
    excerpt: [String; 2],
}

impl Checked {
    pub fn new(path: PathBuf, document: &Document, report: Report, language: Language) -> Checked {
        let (summary, is_writable) = (language.words(&summary(&report)), !document.source().file_type().is_read_only());
        let mut checked = Checked { path, findings: Vec::new(), summary, search: report.search, is_writable, language };
        if report.findings.is_empty() {
            return checked;
        }
        let (text, spans) = (document.source().text(), document.source().spans());
        let lines = Lines::of(&text);
        let (design, machine) = (document.design(), LazyCell::new(|| document.design().machine()));
        for finding in report.findings {
            let elsewhere = document.source().span_in_other_file(finding.at);
            let own = [finding.at, finding.key, Key::DOCUMENT].iter().find_map(|key| spans.get(key)).cloned();
            let (text, span) =
                elsewhere.clone().map_or((&text, own.unwrap_or(0..0)), |(file, span)| (&file.text, span));
            let (start, other_lines) = (span.start, elsewhere.as_ref().map(|_| Lines::of(text)));
            let lines = other_lines.as_ref().unwrap_or(&lines);
            let is_on_line = |letter: &char| !matches!(letter, '\n' | '\r');
            let before: Vec<char> = text[..start].chars().rev().take_while(is_on_line).take(EXCERPT_LENGTH).collect();
            let rest = text[start..].chars().take_while(is_on_line).take(EXCERPT_LENGTH).collect();
            let excerpt = [before.into_iter().rev().collect(), rest].map(|part: String| printable(&part));
            let run = if finding.run.is_empty() { None } else { machine.run_in_words(&finding.run) };
            checked.findings.push(Located {
                identity: design.identity(finding.key),
                sentence: tr!(language, "title-and-detail", title = finding.message, detail = finding.detail(language)),
                place: lines.place(start),
                end: lines.place(head_end(text, span)),
                file: elsewhere.map(|(file, _)| file.path.clone()),
                excerpt,
                run: run.map(|run| language.words(&run)),
                finding,
            });
        }
        checked.findings.sort_by_key(|located| (std::cmp::Reverse(located.finding.severity), located.place));
        checked
    }

    /// All that the search assumed, a line for each, if it assumed anything.
    pub fn assumed(&self) -> Option<String> {
        let lines = self.assumptions();
        (!lines.is_empty()).then(|| format!("{}\n{}", tr!(self.language, "report-assumptions"), lines.join("\n")))
    }

    /// Why the search did not see every run, if it did not.
    pub fn stopped(&self) -> Option<String> {
        self.search.as_ref().filter(|search| search.limit.is_some()).map(|it| self.language.words(&it.message()))
    }

    fn assumptions(&self) -> Vec<String> {
        self.search.iter().flat_map(|search| &search.assumptions).map(|it| self.language.words(it)).collect()
    }
}

/// Where the start tag of an element ends, or the first line of anything else. An empty span stands for its line.
fn head_end(text: &str, span: Range<usize>) -> usize {
    let part = if span.is_empty() { &text[span.start..] } else { &text[span.clone()] };
    let mut reader = quick_xml::Reader::from_str(part);
    let is_tag = part.starts_with('<') && reader.read_event().is_ok();
    span.start + if is_tag { reader.buffer_position() as usize } else { part.find(['\n', '\r']).unwrap_or(part.len()) }
}

impl Located {
    pub fn sentence_with_run(&self) -> String {
        self.run.iter().fold(self.sentence.clone(), |sentence, run| format!("{sentence}\n{run}"))
    }
}

pub fn text(file: &Checked) -> String {
    let is_plain = AutoStream::choice(&std::io::stdout()) == ColorChoice::Never;
    let renderer = if is_plain { Renderer::plain() } else { Renderer::styled() };
    let path = printable(&file.path.to_string_lossy());
    let (language, mut text) = (file.language, String::new());
    for Located { finding, place, excerpt: [before, rest], run, file: other, .. } in &file.findings {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let level = level.with_name(language.words(&word(finding.severity.name())));
        let tag_length = rest.find('>').filter(|_| rest.starts_with('<')).map_or(rest.len(), |end| end + 1);
        let snippet = Snippet::source(format!("{before}{rest}"))
            .path(printable(&other.as_ref().unwrap_or(&file.path).to_string_lossy()))
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(before.len()..before.len() + tag_length));
        let fixes = finding.fixes.iter().filter(|fix| fix.is_safe() && file.is_writable);
        let fixes = fixes.map(|fix| tr!(language, "report-safe-fix", label = fix.label));
        let lines = [finding.detail(language)].into_iter().chain(run.clone()).chain(fixes);
        let help = lines.map(|line| Level::HELP.with_name(tr!(language, "report-help")).message(printable(&line)));
        let title = level.primary_title(printable(&language.words(&finding.message))).id(finding.rule.name);
        text += &renderer.render(&[title.element(snippet).elements(help)]);
        text += "\n\n";
    }
    format!("{text}{path}: {}\n", printable(&file.summary))
}

pub fn json(checked: &[Checked], unreadable: &[Unreadable]) -> Value {
    let finding = |located: &Located| {
        let mut json = json!({
            "rule": located.finding.rule.name,
            "severity": located.finding.severity.name(),
            "message": located.sentence,
            "line": located.place.line,
            "column": located.place.column,
            "element": element_json(located.identity.as_ref()),
        });
        if let Some(file) = &located.file {
            json["file"] = file.to_string_lossy().into();
        }
        if !located.finding.run.is_empty() {
            json["scenario"] = json!({"runs": [{"events": located.finding.run}]});
        }
        json
    };
    let exploration = |file: Option<&Checked>| {
        let search = file.and_then(|file| file.search.as_ref());
        json!({
            "complete": search.is_some_and(|it| it.limit.is_none()),
            "states": search.map_or(0, |it| it.states),
            "assumed": file.map(Checked::assumptions).unwrap_or_default(),
        })
    };
    let read = checked.iter().map(|file| {
        let findings: Vec<Value> = file.findings.iter().map(finding).collect();
        json!({"path": file.path.to_string_lossy(), "findings": findings, "exploration": exploration(Some(file))})
    });
    let unread = unreadable.iter().map(|(path, error)| {
        json!({"path": path.to_string_lossy(), "findings": [], "exploration": exploration(None), "error": error})
    });
    json!({"files": read.chain(unread).collect::<Vec<_>>()})
}
