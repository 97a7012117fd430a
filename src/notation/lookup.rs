//! Finding the parts of a design by their text: names, ids, statuses and scripts.

use super::*;
use crate::base::message::one_line;

/// In letters: what is shown before a match that lies deep in a script, and what is shown in all.
const EXCERPT_LEAD_IN: usize = 18;
const EXCERPT_LENGTH: usize = 120;

pub struct SearchablePart<'a> {
    pub key: Key,
    pub name: Message,
    /// Its kind and id.
    pub place: Message,
    /// Its other text, such as scripts and statuses.
    pub texts: Vec<Cow<'a, str>>,
    /// If not, the name and the place are those of the part around it, and are not searched.
    pub has_own_name: bool,
}

pub struct Hit {
    pub key: Key,
    pub name: String,
    /// Its kind and id, and the text that matched unless that is its name.
    pub place: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
enum Rank {
    WholeWordsOfName,
    InName,
    InText,
}

/// The parts that have every word of `query`, in any case. Those whose name or id has them come first.
pub fn search(design: &Design, query: &str, language: Language) -> Vec<Hit> {
    let words: Vec<String> = query.split_whitespace().map(str::to_lowercase).collect();
    if words.is_empty() {
        return Vec::new();
    }
    let mut hits: Vec<_> = design.searchable_parts().iter().filter_map(|part| hit(part, &words, language)).collect();
    hits.sort_by_key(|(rank, _)| *rank);
    hits.into_iter().map(|(_, hit)| hit).collect()
}

fn hit(part: &SearchablePart<'_>, words: &[String], language: Language) -> Option<(Rank, Hit)> {
    let (key, name, place) = (part.key, language.words(&part.name), language.words(&part.place));
    let title = if part.has_own_name { format!("{name} {place}").to_lowercase() } else { String::new() };
    let text_with = |word: &String| part.texts.iter().find(|text| text.to_lowercase().contains(word));
    let rest = words.iter().filter(|word| !title.contains(*word));
    let found: Vec<_> = rest.map(|word| Some((text_with(word)?, word))).collect::<Option<_>>()?;
    let (rank, place) = match found.first() {
        Some((text, word)) => (Rank::InText, format!("{place} · {}", excerpt(text, word))),
        None if words.iter().all(|word| title.split(' ').any(|it| it == word)) => (Rank::WholeWordsOfName, place),
        None => (Rank::InName, place),
    };
    Some((rank, Hit { key, name, place }))
}

fn excerpt(text: &str, word: &str) -> String {
    let line = one_line(text);
    let before = line.to_lowercase().split(word).next().map_or(0, |before| before.chars().count());
    let skipped = before.saturating_sub(EXCERPT_LEAD_IN);
    let shown: String = line.chars().skip(skipped).take(EXCERPT_LENGTH).collect();
    if skipped == 0 { shown } else { format!("…{shown}") }
}
