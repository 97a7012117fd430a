//! The tables that go under the diagram on an HTML page.

use super::summary;
use crate::base::message::{message, word};
use crate::notation::check::Report;
use crate::notation::Design;
use crate::formats::picture::Table;
use crate::saga::{self, Saga, Statement};
use crate::workflow::{Part, Site, Workflow, describe};

pub fn of(design: &Design, report: &Report) -> Vec<Table> {
    let findings = report.findings.iter().map(|it| {
        [
            word(it.severity.name()),
            it.rule.name.into(),
            message!("title-and-detail", title = it.message.title(), detail = it.detail()),
        ]
    });
    let mut tables = match design {
        Design::Workflow(workflow) => of_workflow(workflow),
        Design::Saga(saga) => of_saga(saga),
    };
    tables.push(table(message!("findings"), [message!("severity"), message!("rule"), message!("finding")], findings));
    tables.push(table(message!("page-check"), [message!("page-outcome")], std::iter::once([summary(report)])));
    let assumed = report.search.iter().flat_map(|search| &search.assumptions).map(|it| [it.title()]);
    tables.push(table(message!("page-assumptions"), [message!("page-assumed")], assumed));
    tables
}

fn table<const N: usize>(heading: &str, columns: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Table {
    Table { heading: heading.into(), columns: columns.map(str::to_owned).into(), rows: rows.map(Vec::from).collect() }
}

fn of_workflow(workflow: &Workflow) -> Vec<Table> {
    let (targets, group) = (workflow.targets(), |group: &Option<_>| {
        group.as_ref().map(|it| describe::group(it, workflow.dialect)).unwrap_or_default()
    });
    let steps = workflow.steps.iter().map(|step| {
        [
            step.id.to_string(),
            describe::step(step),
            workflow.actions_of(step).map(describe::action).collect::<Vec<_>>().join(", "),
        ]
    });
    let results = workflow.outcomes().map(|(site, outcome)| {
        let target = outcome.target().and_then(|target| targets.get(&target)).map(|part| describe::part(*part));
        let condition = match site {
            Site::Action(_, action) => group(&action.restriction),
            Site::Join(join) => group(&join.conditions),
            Site::Split(_) => String::new(),
        };
        let leads_to = if site.finishes() { message!("the-end").into() } else { target.unwrap_or_default() };
        let name = format!("{} ({})", describe::part(site.part()), Part::identity(site.part()).1);
        [
            name,
            condition,
            group(&outcome.conditions),
            leads_to,
            outcome.status.clone().unwrap_or_default(),
            outcome.owner.clone().unwrap_or_default(),
        ]
    });
    vec![
        table(message!("steps-heading"), [message!("id"), message!("step"), message!("actions")], steps),
        table(
            message!("actions-and-results"),
            [message!("action"), message!("available-if"), message!("chosen-if"), message!("leads-to"), message!("status"), message!("owner")],
            results,
        ),
    ]
}

fn of_saga(saga: &Saga) -> Vec<Table> {
    let states =
        saga.states.iter().map(|it| [it.name.clone(), it.parent.clone().unwrap_or_default(), it.description.clone()]);
    let behaviour = saga.behaviour.iter().map(|it: &Statement| {
        let activities =
            saga::activity::flattened(it.activities()).map(|activity| saga::describe::in_full(&activity.does));
        [
            saga::describe::statement(it),
            it.filter().cloned().unwrap_or_default(),
            activities.collect::<Vec<_>>().join("; "),
        ]
    });
    let messages = saga.messages.iter().map(|it| {
        [
            it.name.clone(),
            it.fields.iter().map(|field| format!("{} {}", field.kind, field.name)).collect::<Vec<_>>().join(", "),
            it.answered_by.join(", "),
        ]
    });
    vec![
        table(message!("states-heading"), [message!("state"), message!("part-of"), message!("description")], states),
        table(message!("behaviour"), [message!("statement"), message!("only-if"), message!("activities")], behaviour),
        table(message!("messages"), [message!("message"), message!("fields"), message!("answered-by")], messages),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::message::message;
    use crate::notation::check::SearchStats;

    #[test]
    fn a_page_lists_every_assumption_and_claims_no_proof() {
        let assumptions = (0..6).map(|number| message!("assumed-condition", code = number)).collect();
        let report =
            Report { findings: Vec::new(), search: Some(SearchStats { assumptions, ..SearchStats::new(5, None) }) };
        let tables = of(&Design::Saga(Saga::named("A").into()), &report);
        let [.., outcome, assumed] = &tables[..] else { panic!() };
        assert!(outcome.rows[0][0].starts_with("nothing found. ") && assumed.rows.len() == 6);
    }
}
