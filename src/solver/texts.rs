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
    /// It contains the part, first at a position beyond this one.
    FoundAfter(Rc<str>, usize),
    /// It sorts after this text, by UTF-16 units. Dates such as 2027-03-01 are compared so.
    After(Rc<str>),
    /// The text passes the test once the blanks around it are cut off.
    Trimmed(Rc<Test>),
}

impl Test {
    pub fn passes(&self, value: &Constant) -> bool {
        let Constant::Text(text) = value else { return matches!(self, Test::Is(constant) if constant == value) };
        let length = |text: &str| text.encode_utf16().count();
        match self {
            Test::Is(constant) => constant == value,
            Test::IsIgnoringCase(other) => text.to_lowercase() == other.to_lowercase(),
            Test::StartsWith(part) => text.starts_with(&**part),
            Test::EndsWith(part) => text.ends_with(&**part),
            Test::Contains(part) => text.contains(&**part),
            Test::LongerThan(bound) => length(text) > *bound,
            Test::FoundAfter(part, position) => text.find(&**part).is_some_and(|at| length(&text[..at]) > *position),
            Test::After(bound) => text.encode_utf16().gt(bound.encode_utf16()),
            Test::Trimmed(test) => test.passes(&Constant::Text(text.trim_matches(|it| it <= ' ').into())),
        }
    }
}

/// Texts that are likely to give each test its outcome, the most natural first. At least `count` of them differ,
/// unless the tests leave fewer.
pub fn candidates(tests: &[(&Test, bool)], is_person: bool, count: usize) -> impl Iterator<Item = String> + use<> {
    let (mut start, mut middle, mut end, mut length) = ("", Vec::new(), "", 0);
    let mut spellings = Vec::new();
    let (mut position, is_trimmed) = (0, tests.iter().any(|(test, _)| matches!(test, Test::Trimmed(_))));
    for (test, _) in tests.iter().filter(|(_, passes)| *passes) {
        match if let Test::Trimmed(inner) = test { &**inner } else { *test } {
            Test::FoundAfter(part, after) => {
                middle.push(&**part);
                position = position.max(after.saturating_add(1).min(MAX_LENGTH));
            }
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
    let (start, middle, end) = (start.to_owned(), middle.concat(), end.to_owned());
    let (dates, in_order) = ordered(tests, [&start, &middle, &end], count);
    let names: &[&str] = if is_person { &PEOPLE } else { &THINGS };
    let numbered = (1..=count).map(move |number| format!("{}{number}", if is_person { "user" } else { "text" }));
    let short = ('a'..='z').map(String::from).chain([String::new()]);
    let units = |parts: &[&str]| parts.iter().map(|part| part.encode_utf16().count()).sum::<usize>();
    let filled = names.iter().map(|name| name.to_string()).chain(numbered).chain(short).flat_map(move |filler| {
        let before = "x".repeat(position.saturating_sub(units(&[&start])));
        let after = "x".repeat(length.saturating_sub(units(&[&start, &before, &middle, &filler, &end])));
        [format!("{start}{filler}{before}{middle}{after}{end}"), format!("{start}{before}{middle}{filler}{after}{end}")]
    });
    let mut padded = Vec::new();
    if is_trimmed {
        let (blank, plain) = (" ".repeat(length.max(1)), filled.clone().chain(spellings.clone()));
        padded.extend(plain.flat_map(|text| [format!("{blank}{text}"), format!("{text}{blank}")]));
        padded.push(blank);
    }
    dates.into_iter().chain(filled).chain(spellings).chain(in_order).chain(padded)
}

/// For tests of order: the dates at and beside their bounds, and `count` texts that sort as early as they may.
fn ordered(tests: &[(&Test, bool)], [start, middle, end]: [&str; 3], count: usize) -> (Vec<String>, Vec<String>) {
    let (mut dates, mut texts) = (Vec::new(), Vec::new());
    for (test, is_after) in tests {
        let Test::After(bound) = (if let Test::Trimmed(inner) = test { &**inner } else { *test }) else { continue };
        dates.extend(dates_around(bound).into_iter().flatten());
        texts.push(bound.to_string());
        let least = if *is_after { &**bound } else { start };
        for filler in ["x", "\0"] {
            texts.extend((0..=count).map(|length| format!("{least}{}{middle}{end}", filler.repeat(length))));
        }
    }
    (dates, texts)
}

/// The date, a later one and an earlier one. It counts in months of 28 days, so that each is a real date.
fn dates_around(date: &str) -> Option<[String; 3]> {
    let parts: Vec<u32> = date.split('-').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [year @ 1000..=9998, month @ 1..=12, day @ 1..=31] = parts[..] else { return None };
    let written = |days: u32| format!("{}-{:02}-{:02}", days / 28 / 12, days / 28 % 12 + 1, days % 28 + 1);
    let before_month = (year * 12 + month - 1) * 28 - 1;
    Some([date.to_owned(), written(before_month + day.min(28) + 1), written(before_month + day.min(29) - 1)])
}
