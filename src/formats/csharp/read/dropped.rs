//! The comments and `#if` directives that the saga does not keep, and that a spec or an export therefore lacks.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;

use super::*;
use crate::formats::{Lines, stamp};

impl<'a> Reader<'a> {
    pub(super) fn dropped_text(&self) -> Vec<Message> {
        let mut dropped = Vec::new();
        let code = code_in("", &serde_json::to_value(&self.out.saga).expect("a saga has only text keys"));
        let is_kept = |comment: &str| stamp::is_stamp(comment) || code.contains(&one_line(comment));
        for (index, ranges) in self.ranges_read() {
            let (file, Ok(root)) = (&self.project.files[index], self.project.root(index)) else { continue };
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            let (lines, is_read) = (Lines::of(&file.text), |at: usize| ranges.iter().any(|it| it.contains(&at)));
            for (at, directive) in self.project.parsed(index).code.conditions.iter().filter(|(at, _)| is_read(*at)) {
                dropped.push(message!("loss-if", file = name, line = lines.place(*at).line, directive = directive));
            }
            let summaries: Vec<_> =
                self.described().filter(|it| it.file == index).filter_map(|it| summary_range(root, it)).collect();
            let comments = root.comments_of_file().filter(|it| is_read(it.range().start) && !is_kept(it.text()));
            let starts = comments.flat_map(|comment| starts_outside(comment, &summaries));
            let numbers: Vec<usize> = starts.map(|at| lines.place(at).line).collect();
            if !numbers.is_empty() {
                dropped.push(message!("loss-comments", file = name, count = numbers.len(), lines = listed(&numbers)));
            }
        }
        dropped.into_iter().map(Message::with_cut_arguments).collect()
    }

    /// The declarations whose `<summary>` became a description.
    fn described(&self) -> impl Iterator<Item = Syntax<'a>> {
        let states = self.properties.iter().filter(|it| it.kind == "State" && it.is_declared).map(|it| it.member);
        self.machine.first().map(|part| part.syntax).into_iter().chain(states)
    }

    /// By file: all of the machine's own, and of the others the declarations that the saga was read from.
    fn ranges_read(&self) -> BTreeMap<usize, Vec<Range<usize>>> {
        let whole_file = 0..usize::MAX;
        let mut ranges = BTreeMap::from([(0, vec![whole_file])]);
        let parts = self.machine.iter().map(|part| &part.syntax);
        let types = self.modelled.iter().map(|(declaration, _)| declaration);
        for syntax in parts.chain(types).chain(&self.instance).chain(&self.needed).chain(&self.absorbed) {
            ranges.entry(syntax.file).or_default().push(syntax.range());
        }
        ranges
    }
}

/// From `<summary>` to the end of `</summary>`, in the documentation comment above `declaration`.
fn summary_range(root: Syntax<'_>, declaration: Syntax<'_>) -> Option<Range<usize>> {
    let offset = root.range().start;
    let before = root.text().get(..declaration.range().start.checked_sub(offset)?)?.trim_end();
    let lines = before.split_inclusive('\n').rev().take_while(|line| line.trim_start().starts_with("///"));
    let block = before.len() - lines.map(str::len).sum::<usize>();
    let start = block + before[block..].find("<summary>")?;
    let end = start + before[start..].find("</summary>")? + "</summary>".len();
    Some(offset + start..offset + end)
}

/// Where a comment starts or, as one node holds a whole block of `///`, each of its lines that holds more than `summaries`.
fn starts_outside(comment: Syntax<'_>, summaries: &[Range<usize>]) -> Vec<usize> {
    if comment.kind() != "documentation_comment" {
        return vec![comment.range().start];
    }
    let (mut starts, mut line_end) = (Vec::new(), comment.range().start);
    for line in comment.text().split_inclusive('\n') {
        line_end += line.len();
        let content = line.trim_start().trim_start_matches('/').trim_start();
        let start = line_end - content.len();
        let is_summary = |range: &Range<usize>| range.start <= start && start + content.trim_end().len() <= range.end;
        if !content.is_empty() && !summaries.iter().any(is_summary) {
            starts.push(start);
        }
    }
    starts
}

/// The code of a saga, with single spaces, to tell whether it still holds a comment.
fn code_in(key: &str, value: &Value) -> String {
    match value {
        Value::Object(fields) => fields.iter().map(|(key, inner)| code_in(key, inner)).collect(),
        Value::Array(items) => items.iter().map(|inner| code_in(key, inner)).collect(),
        Value::String(text) if key == "nothing" => format!("/* {} */\n", one_line(text)),
        Value::String(text) if key != "description" && text.contains('/') => format!("{}\n", one_line(text)),
        _ => String::new(),
    }
}

/// Such as "3, 7–9".
fn listed(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| b - a <= 1).map(|run| match (run[0], run[run.len() - 1]) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}–{last}"),
    });
    runs.collect::<Vec<_>>().join(", ")
}
