//! What the C# has that the saga does not, and that a spec or an export therefore lacks.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;

use super::Reader;
use crate::formats::{Lines, stamp};
use crate::message::{Message, message};

/// The flaws that stand for code which is not kept. `#if` is named here in its own way.
const DROPPING_FLAWS: [&str; 6] = [
    "code-other-machine",
    "code-lost-by-substate",
    "code-not-utf8",
    "code-catch",
    "code-not-carried",
    "code-attribute",
];

impl Reader<'_> {
    pub(super) fn dropped(&self) -> Vec<Message> {
        let flaws = self.out.flaws.iter().map(|flaw| &flaw.message);
        let mut dropped: Vec<Message> = flaws.filter(|it| DROPPING_FLAWS.contains(&it.id)).cloned().collect();
        let mut kept = Kept::default();
        kept.add("", &serde_json::to_value(&self.out.saga).expect("a saga has only text keys"));
        for (index, ranges) in self.ranges_read() {
            let (file, Ok(root)) = (&self.project.files[index], self.project.root(index)) else { continue };
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            let (lines, is_read) = (Lines::of(&file.text), |at: usize| ranges.iter().any(|it| it.contains(&at)));
            for (at, directive) in self.project.parsed(index).conditions.iter().filter(|(at, _)| is_read(*at)) {
                dropped.push(message!("loss-if", file = name, line = lines.place(*at).line, directive = directive));
            }
            let comments = root.comments_of_file().filter(|it| is_read(it.range().start) && !kept.has(it.text()));
            let numbers: Vec<usize> = comments.map(|it| lines.place(it.range().start).line).collect();
            if !numbers.is_empty() {
                dropped.push(message!("loss-comments", file = name, count = numbers.len(), lines = listed(&numbers)));
            }
        }
        dropped
    }

    /// By file: all of the machine's own, and of the others the declarations that the saga was read from.
    fn ranges_read(&self) -> BTreeMap<usize, Vec<Range<usize>>> {
        let mut ranges: BTreeMap<usize, Vec<Range<usize>>> = BTreeMap::new();
        ranges.entry(0).or_default().push(0..usize::MAX);
        let parts = self.machine.iter().map(|part| &part.syntax);
        let types = self.modelled.iter().map(|(declaration, _)| declaration);
        for syntax in parts.chain(types).chain(&self.instance).chain(&self.needed).chain(&self.absorbed) {
            if syntax.file > 0 {
                ranges.entry(syntax.file).or_default().push(syntax.range());
            }
        }
        ranges
    }
}

/// The texts of a saga in which a comment can live on, with single spaces.
#[derive(Default)]
struct Kept {
    code: String,
    descriptions: String,
}

impl Kept {
    fn add(&mut self, key: &str, value: &Value) {
        match value {
            Value::Object(fields) => fields.iter().for_each(|(key, inner)| self.add(key, inner)),
            Value::Array(items) => items.iter().for_each(|inner| self.add(key, inner)),
            Value::String(text) if key == "description" => self.descriptions += &format!("{}\n", single_spaced(text)),
            Value::String(text) if key == "nothing" => self.code += &format!("/* {} */\n", single_spaced(text)),
            Value::String(text) if text.contains('/') => self.code += &format!("{}\n", single_spaced(text)),
            _ => {}
        }
    }

    fn has(&self, comment: &str) -> bool {
        let is_description = comment.strip_prefix("///").is_some_and(|text| {
            let text = single_spaced(&text.replace("<summary>", "").replace("</summary>", ""));
            self.descriptions.contains(&*quick_xml::escape::unescape(&text).unwrap_or(text.as_str().into()))
        });
        is_description || stamp::is_stamp(comment) || self.code.contains(&single_spaced(comment))
    }
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Such as "3, 7–9".
fn listed(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| b - a <= 1).map(|run| match (run[0], run[run.len() - 1]) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}–{last}"),
    });
    runs.collect::<Vec<_>>().join(", ")
}
