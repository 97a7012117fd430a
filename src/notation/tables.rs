//! The tables that go to a reviewer with the diagram.

use super::check::{Finding, Report, summary};
use super::difference::{Difference, Value};
use super::*;
use crate::base::message::{message, word};

/// The design's own tables, then those of its check.
pub fn of(design: &Design, report: &Report, language: Language) -> Vec<Table> {
    let row = |finding: &Finding| {
        let text = message!("title-and-detail", title = finding.message, detail = finding.detail(language));
        [word(finding.severity.name()), finding.rule.name.into(), text]
    };
    let columns = [message!("severity"), message!("rule"), message!("finding")];
    let assumptions = report.search.iter().flat_map(|search| &search.assumptions).map(|it| [it.clone()]);
    let mut tables = design.tables();
    tables.extend([
        Table::new(message!("findings"), columns, report.findings.iter().map(row)),
        Table::new(message!("page-check"), [message!("page-outcome")], std::iter::once([summary(report)])),
        Table::new(message!("page-assumptions"), [message!("page-assumed")], assumptions),
    ]);
    tables
}

/// `earlier` names the old version.
pub fn changes(diff: &Diff, earlier: &str) -> Table {
    let value = |value: &Option<Value>| value.as_ref().map_or_else(|| "—".into(), Value::for_people);
    let row = |change: &Difference| {
        let [field, old, new] = match change {
            Difference::Changed { field, old, new, .. } => [field.clone(), value(old), value(new)],
            Difference::Added(_) | Difference::Removed(_) => Default::default(),
        };
        [change.mark().words(), change.subject().title(), field, old, new]
    };
    let heading = message!("page-changes-since", name = earlier);
    if diff.changes.is_empty() {
        return Table::new(heading, [message!("page-outcome")], std::iter::once([message!("diff-no-changes")]));
    }
    let columns = [
        message!("page-change"),
        message!("page-part"),
        message!("page-setting"),
        message!("page-before"),
        message!("page-after"),
    ];
    Table { note: diff.folded_note(), ..Table::new(heading, columns, diff.rows().into_iter().map(row)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::search::SearchStats;
    use crate::saga::Saga;

    #[test]
    fn a_page_lists_every_assumption_and_claims_no_proof() {
        let assumptions = (0..6).map(|number| message!("assumed-condition", code = number)).collect();
        let report =
            Report { findings: Vec::new(), search: Some(SearchStats { assumptions, ..SearchStats::new(5, None) }) };
        let tables = of(&Arc::new(Saga::named("A")).into(), &report, Language::English);
        let [.., outcome, assumed] = &tables[..] else { panic!() };
        assert!(outcome.rows[0][0].english().starts_with("nothing found. ") && assumed.rows.len() == 6);
    }
}
