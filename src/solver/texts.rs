//! Tests on one value that is no number, and finding a value that passes them.

use std::rc::Rc;

const PEOPLE: [&str; 8] = ["alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi"];
const THINGS: [&str; 2] = ["something", "other"];
/// No example is made that is longer.
const MAX_LENGTH: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Constant {
    Null,
    Truth(bool),
    Text(Rc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Test {
    Is(Constant),
    IsIgnoringCase(Rc<str>),
    StartsWith(Rc<str>),
    EndsWith(Rc<str>),
    Contains(Rc<str>),
    /// In UTF-16 units, as Java and C# count.
    LongerThan(usize),
}

impl Test {
    pub fn passes(&self, value: &Constant) -> bool {
        match (self, value) {
            (Test::Is(constant), _) => constant == value,
            (Test::IsIgnoringCase(other), Constant::Text(text)) => text.to_lowercase() == other.to_lowercase(),
            (Test::StartsWith(part), Constant::Text(text)) => text.starts_with(&**part),
            (Test::EndsWith(part), Constant::Text(text)) => text.ends_with(&**part),
            (Test::Contains(part), Constant::Text(text)) => text.contains(&**part),
            (Test::LongerThan(length), Constant::Text(text)) => text.encode_utf16().count() > *length,
            _ => false,
        }
    }
}

/// Texts that are likely to give each test its outcome, the most natural first. At least `count` of them differ,
/// unless the tests leave fewer.
pub fn candidates(tests: &[(&Test, bool)], is_person: bool, count: usize) -> impl Iterator<Item = String> + use<> {
    let (mut start, mut middle, mut end, mut length) = ("", Vec::new(), "", 0);
    let mut spellings = Vec::new();
    for (test, _) in tests.iter().filter(|(_, passes)| *passes) {
        match test {
            Test::Is(Constant::Text(text)) => spellings.push(text.to_string()),
            Test::IsIgnoringCase(text) => {
                let mixed =
                    text.chars().enumerate().map(|(at, it)| if at % 2 == 0 { it } else { it.to_ascii_uppercase() });
                spellings.extend([text.to_string(), text.to_uppercase(), text.to_lowercase(), mixed.collect()]);
            }
            Test::StartsWith(part) if part.len() > start.len() => start = part,
            Test::EndsWith(part) if part.len() > end.len() => end = part,
            Test::Contains(part) => middle.push(&**part),
            Test::LongerThan(bound) => length = length.max(bound.saturating_add(1).min(MAX_LENGTH)),
            _ => {}
        }
    }
    // One part can hold the others, as "abc" both starts with "ab" and ends with "bc".
    spellings.extend(middle.iter().chain([&start, &end]).filter(|it| !it.is_empty()).map(|it| it.to_string()));
    let (head, end) = (format!("{start}{}", middle.concat()), end.to_owned());
    let names: &[&str] = if is_person { &PEOPLE } else { &THINGS };
    let numbered = (1..=count).map(move |number| format!("{}{number}", if is_person { "user" } else { "text" }));
    let short = ('a'..='z').map(String::from).chain([String::new()]);
    let filled = names.iter().map(|name| name.to_string()).chain(numbered).chain(short).map(move |filler| {
        let missing = length.saturating_sub([&head, &filler, &end].iter().map(|it| it.encode_utf16().count()).sum());
        format!("{head}{filler}{}{end}", "x".repeat(missing))
    });
    filled.chain(spellings)
}
