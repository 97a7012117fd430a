//! How the findings are shown: by cause, with their lines, in a panel that folds when it has nothing to say.

use rustc_hash::FxHashMap;

use super::{Editor, Job, Runner, Tab};
use crate::base::key::Key;
use crate::formats::{Lines, Source};
use crate::notation::check::{self, CauseGroup, Finding};
use crate::project::files;

/// Where a finding stands in the text.
pub struct Line {
    pub number: usize,
    /// The name of the file, if that is not the document's own.
    pub file: Option<String>,
}

#[derive(Default)]
pub struct Listing {
    pub groups: Vec<CauseGroup>,
    /// By the element that a finding points at. Those of the last version stay until the new ones are known.
    lines: FxHashMap<Key, Line>,
    locating: Option<Job<FxHashMap<Key, Line>>>,
}

impl Listing {
    pub(super) fn update(&mut self, findings: &[Finding], source: &Source, runner: &Runner) {
        self.groups = check::group_by_cause(findings);
        self.locating = (!findings.is_empty()).then(|| {
            let (places, source): (Vec<_>, _) = (findings.iter().map(|it| [it.at, it.key]).collect(), source.clone());
            runner.spawn(move |_| locate(&places, &source))
        });
    }

    pub(super) fn poll(&mut self) {
        if let Some(located) = self.locating.as_ref().and_then(Job::poll) {
            (self.lines, self.locating) = (located.unwrap_or_default(), None);
        }
    }

    pub fn line_of(&self, finding: &Finding) -> Option<&Line> {
        self.lines.get(&finding.at)
    }
}

/// Each place is the element to point at, and the one around it.
fn locate(places: &[[Key; 2]], source: &Source) -> FxHashMap<Key, Line> {
    let (text, spans) = (source.text(), source.spans());
    let lines = Lines::of(&text);
    let line_of = |place: &[Key; 2]| match source.span_in_other_file(place[0]) {
        Some((file, span)) => {
            Some(Line { number: Lines::of(&file.text).place(span.start).line, file: Some(files::name(&file.path)) })
        }
        None => {
            let span = place.iter().chain([&Key::DOCUMENT]).find_map(|key| spans.get(key))?;
            Some(Line { number: lines.place(span.start).line, file: None })
        }
    };
    places.iter().filter_map(|place| Some((place[0], line_of(place)?))).collect()
}

impl Editor {
    /// Empty when [`Editor::findings`] is.
    pub fn causes(&self) -> &[CauseGroup] {
        if self.findings().is_empty() { &[] } else { &self.checker.listing.groups }
    }

    /// Whether the Problems tab has more to say than that all is well. `None` until the check has ended.
    fn has_problems_to_show(&self) -> Option<bool> {
        match self.findings() {
            [_, ..] => Some(true),
            [] if self.is_fresh_page() => Some(false),
            [] if self.checker.is_busy() => None,
            [] => Some(!self.checker.is_proved() || self.checker.has_rules_switched_off),
        }
    }

    /// The lower panel opens for the first problem, and folds after the last.
    pub(super) fn fold_or_unfold(&mut self) {
        // Before its first diagram, a new document cannot be told from any other.
        let has_problems = self.has_problems_to_show().filter(|_| !self.diagram.nodes.is_empty());
        let view = &mut self.view;
        let Some(has_problems) = has_problems.filter(|now| *now != view.has_problems) else { return };
        view.has_problems = has_problems;
        if has_problems && view.is_folded && !view.stays_folded {
            view.show_tab(Tab::Problems);
        } else if !has_problems && view.tab == Tab::Problems {
            view.is_folded = true;
        }
    }
}
