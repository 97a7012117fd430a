//! Findings for people and for programs.

use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{counted, element_json, printable};
use crate::base::message::Message;
use crate::notation::check::{Finding, Report, SearchStats, Severity};
use crate::machine::Event;
use crate::notation::difference::Identity;
use crate::formats::{Lines, Place};
use crate::project::{Document, FileError, Kind, Source, summary};
use crate::workflow::describe;

/// Characters of a line that are shown from the element on.
const EXCERPT: usize = 140;
/// Actions of a run that are told in words.
const LONGEST_RUN: usize = 12;

pub struct Checked {
    pub path: PathBuf,
    pub findings: Vec<Located>,
    search: Option<SearchStats>,
    summary: String,
}

pub struct Located {
    pub finding: Finding,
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
    pub fn new(path: PathBuf, document: &Document, report: Report) -> Checked {
        let mut checked = Checked { path, findings: Vec::new(), summary: summary(&report), search: report.search };
        if report.findings.is_empty() {
            return checked;
        }
        let (text, spans) = (document.source().text(), document.source().spans());
        let lines = Lines::of(&text);
        let identities = document.design().identities(report.findings.iter().map(|finding| finding.key));
        let actions = document.workflow().into_iter().flat_map(|workflow| workflow.actions());
        let action_names = actions.map(|(_, action)| (action.id, describe::action(action))).collect();
        for (finding, identity) in report.findings.into_iter().zip(identities) {
            let elsewhere =
                if let Source::Saga(source) = document.source() { source.elsewhere(finding.at) } else { None };
            let own = [finding.at, finding.key, crate::base::key::Key::DOCUMENT]
                .iter()
                .find_map(|key| spans.get(key))
                .map_or(0..0, Clone::clone);
            let (text, span) = elsewhere.clone().map_or((&text, own), |(file, span)| (&file.text, span));
            let (start, other_lines) = (span.start, elsewhere.as_ref().map(|_| Lines::of(text)));
            let lines = other_lines.as_ref().unwrap_or(&lines);
            let is_on_line = |letter: &char| !matches!(letter, '\n' | '\r');
            let before: Vec<char> = text[..start].chars().rev().take_while(is_on_line).take(EXCERPT).collect();
            let excerpt = [
                before.into_iter().rev().collect(),
                text[start..].chars().take_while(is_on_line).take(EXCERPT).collect(),
            ]
            .map(|part: String| printable(&part));
            checked.findings.push(Located {
                identity,
                place: lines.place(start),
                end: lines.place(head_end(text, span)),
                file: elsewhere.map(|(file, _)| file.path.clone()),
                excerpt,
                run: run_in_words(&finding.run, &action_names),
                finding,
            });
        }
        checked.findings.sort_by_key(|located| (std::cmp::Reverse(located.finding.severity), located.place));
        checked
    }

    /// All that the search assumed, a line for each, if it assumed anything.
    pub fn assumed(&self) -> Option<String> {
        let lines = assumptions(self.search.as_ref());
        (!lines.is_empty()).then(|| format!("The search assumed that:\n{}", lines.join("\n")))
    }

    /// Why the search did not see every run, if it did not.
    pub fn stopped(&self) -> Option<String> {
        self.search.as_ref().filter(|search| search.limit.is_some()).map(|search| search.message().title())
    }
}

fn assumptions(search: Option<&SearchStats>) -> Vec<String> {
    search.iter().flat_map(|search| &search.assumptions).map(Message::title).collect()
}

/// Where the start tag of an element ends, or the first line of anything else. An empty span stands for its line.
fn head_end(text: &str, span: Range<usize>) -> usize {
    let part = if span.is_empty() { &text[span.start..] } else { &text[span.clone()] };
    let mut reader = quick_xml::Reader::from_str(part);
    let is_tag = part.starts_with('<') && reader.read_event().is_ok();
    span.start + if is_tag { reader.buffer_position() as usize } else { part.find(['\n', '\r']).unwrap_or(part.len()) }
}

fn run_in_words(run: &[Event], action_names: &FxHashMap<i32, String>) -> Option<String> {
    let caller = |event: &Event| event.of_workflow().and_then(|event| event.caller);
    let has_one_caller = run.iter().all(|event| caller(event) == caller(&run[0]));
    let told = run.iter().skip(run.len().saturating_sub(LONGEST_RUN)).map(|event| {
        let (name, mut given, values) = match event {
            Event::Workflow(event) => {
                let caller = event.caller.iter().filter(|_| !has_one_caller).map(|caller| format!("by {caller}"));
                let groups = event.groups.iter().map(|group| format!("in {group}"));
                (
                    action_names.get(&event.action).cloned().unwrap_or_default(),
                    caller.chain(groups).collect(),
                    &event.inputs,
                )
            }
            Event::Saga(it) => {
                (it.event.clone(), Vec::from_iter(it.network.map(|_| "before the save".to_owned())), &it.message)
            }
        };
        given.extend(values.iter().map(|(name, value)| format!("{name} = {value}")));
        if given.is_empty() { name } else { format!("{name} ({})", given.join(", ")) }
    });
    let earlier = (run.len() > LONGEST_RUN).then(|| counted(run.len() - LONGEST_RUN, "earlier action"));
    (!run.is_empty()).then(|| format!("The run: {}", earlier.into_iter().chain(told).collect::<Vec<_>>().join(" → ")))
}

impl Located {
    fn sentence(&self) -> String {
        format!("{}. {}", self.finding.message.title(), self.finding.detail())
    }

    pub fn sentence_with_run(&self) -> String {
        self.run.iter().fold(self.sentence(), |sentence, run| format!("{sentence}\n{run}"))
    }
}

pub fn text(file: &Checked) -> String {
    let is_plain = AutoStream::choice(&std::io::stdout()) == ColorChoice::Never;
    let renderer = if is_plain { Renderer::plain() } else { Renderer::styled() };
    let path = printable(&file.path.to_string_lossy());
    let mut text = String::new();
    for Located { finding, place, excerpt: [before, rest], run, file: other, .. } in &file.findings {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let tag = before.len()
            ..before.len() + rest.find('>').filter(|_| rest.starts_with('<')).map_or(rest.len(), |end| end + 1);
        let snippet = Snippet::source(format!("{before}{rest}"))
            .path(printable(&other.as_ref().unwrap_or(&file.path).to_string_lossy()))
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(tag));
        let fixes = finding
            .fixes
            .iter()
            .filter(|fix| fix.is_safe() && Kind::of(&file.path) != Kind::CSharp)
            .map(|fix| format!("`stepweave fix` will {}", fix.label.title()));
        let help = [finding.detail()]
            .into_iter()
            .chain(run.clone())
            .chain(fixes)
            .map(|line| Level::HELP.message(printable(&line)));
        text += &renderer.render(&[level
            .primary_title(printable(&finding.message.title()))
            .id(finding.rule.name)
            .element(snippet)
            .elements(help)]);
        text += "\n\n";
    }
    format!("{text}{path}: {}\n", printable(&file.summary))
}

pub fn json(checked: &[Checked], unreadable: &[(PathBuf, FileError)]) -> Value {
    let finding = |located: &Located| {
        let mut json = json!({
            "rule": located.finding.rule.name,
            "severity": located.finding.severity.name(),
            "message": located.sentence(),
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
    let exploration = |search: Option<&SearchStats>| {
        json!({
            "complete": search.is_some_and(|it| it.limit.is_none()),
            "states": search.map_or(0, |it| it.states),
            "assumed": assumptions(search),
        })
    };
    let read = checked.iter().map(|file| {
        let findings: Vec<Value> = file.findings.iter().map(finding).collect();
        json!({"path": file.path.to_string_lossy(), "findings": findings, "exploration": exploration(file.search.as_ref())})
    });
    let unread = unreadable.iter().map(|(path, error)| {
        json!({"path": path.to_string_lossy(), "findings": [], "exploration": exploration(None), "error": error.to_string()})
    });
    json!({"files": read.chain(unread).collect::<Vec<_>>()})
}
