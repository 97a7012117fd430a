//! Findings that have one cause, for a list that shows each cause once.

use rustc_hash::FxHashMap;

use super::Finding;
use crate::base::message::{Id, Message, message};

/// Findings that one repair mends, or that are the same mistake in several places.
#[derive(Clone, Debug, PartialEq)]
pub struct CauseGroup {
    /// Of a single finding, its own message.
    pub title: Message,
    /// Indices of the findings, in their order. Never empty.
    pub members: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum Cause<'a> {
    Named(&'a Message),
    /// The rule, and which of its messages.
    Mistake(&'static str, Option<Id>),
}

/// Each finding is in one group, and a group stands where its first finding does.
pub fn group_by_cause(findings: &[Finding]) -> Vec<CauseGroup> {
    let mut sharing: FxHashMap<&Message, usize> = FxHashMap::default();
    for cause in findings.iter().filter_map(|finding| finding.cause.as_ref()) {
        *sharing.entry(cause).or_default() += 1;
    }
    let (mut places, mut groups) = (FxHashMap::default(), Vec::<(Cause<'_>, Vec<usize>)>::new());
    for (index, finding) in findings.iter().enumerate() {
        let cause = || match (&finding.cause, &finding.message) {
            (Some(cause), _) if sharing[cause] > 1 => Cause::Named(cause),
            (_, Message::Entry(id, _)) => Cause::Mistake(finding.rule.name, Some(*id)),
            _ => Cause::Mistake(finding.rule.name, None),
        };
        let place = *places.entry(cause()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((cause(), Vec::new()));
        }
        groups[place].1.push(index);
    }
    let titled = groups.into_iter().map(|(cause, members)| {
        let first = findings[members[0]].message.clone();
        let title = match cause {
            Cause::Named(cause) => cause.clone(),
            Cause::Mistake(..) if members.len() == 1 => first,
            Cause::Mistake(..) => message!("cause-repeated", first = first, count = members.len() - 1),
        };
        CauseGroup { title, members }
    });
    titled.collect()
}
