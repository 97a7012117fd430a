//! The sentence that ends a check, for every output alike.

use crate::base::message::{counted, message};
use crate::notation::check::{Report, Severity};

/// Such as "1 error, 0 warnings, 0 notes. Every run explored (45 states)."
pub fn summary(report: &Report) -> String {
    let count = |severity: Severity| counted(report.count(severity), severity.name());
    let tally = match (report.findings.is_empty(), report.is_proved()) {
        (true, true) => message!("summary-proved").into(),
        (true, false) => message!("summary-nothing-found").into(),
        (false, _) => message!(
            "summary-counts",
            errors = count(Severity::Error),
            warnings = count(Severity::Warning),
            notes = count(Severity::Note)
        ),
    };
    match &report.search {
        Some(search) => message!("summary-with-search", tally = tally, search = search.message().title()),
        None => tally,
    }
}
