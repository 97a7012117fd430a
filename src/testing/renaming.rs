//! Scenarios follow what an edit renames, in both kinds of design.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{fixture_path, key_of, saga_from, workflow_from};
use crate::base::change::Change;
use crate::base::message::Language;
use crate::kinds::Kind;
use crate::machine::Event;
use crate::machine::scenario::Scenario;
use crate::notation::Design;
use crate::notation::renaming::changes;
use crate::project::{Document, Scenarios, files, run_all};
use crate::saga::{self, Saga};
use crate::workflow::{self, Workflow};

fn failures(design: &Design, runs: &[Scenario<Event>]) -> Vec<String> {
    let verdicts = run_all(design, runs, &mut Default::default());
    verdicts.into_iter().filter_map(|verdict| Some(verdict.failure?.english())).collect()
}

fn edited(design: &Design, change: impl Into<Change>) -> Design {
    design.edited(&change.into(), Language::English).unwrap()
}

fn renamed(runs: &[Scenario<Event>], old: &Design, new: &Design) -> Vec<Scenario<Event>> {
    let Some(renaming) = old.renaming(new) else { return runs.to_vec() };
    runs.iter().map(|run| renaming.applied_to(run)).collect()
}

/// Each design of the folder with its trace, and with all that the simulator observes as the expectations.
fn traces(folder: &str, extension: &str) -> Vec<(String, Design, Vec<Scenario<Event>>)> {
    let traced = |trace: std::path::PathBuf| {
        let path = trace.with_extension("").with_extension(extension);
        let design = Document::open(&path).unwrap().design();
        let (machine, stored) = (design.machine(), Scenarios::load(&trace, Kind::of_path(&path)).unwrap());
        let runs = stored.runs.iter().map(|run| machine.play(run, Language::English)).collect();
        (files::stem(&path), design, runs)
    };
    files::ending_in(&fixture_path(folder), 1, &[".trace.json"]).map(Result::unwrap).map(traced).collect()
}

fn runs_of(events: Value, file_name: &str) -> Vec<Scenario<Event>> {
    let text = json!({"runs": [{"events": events}]}).to_string();
    Scenarios::read(text.as_bytes(), Kind::of_path(file_name.as_ref())).unwrap().runs
}

fn events_of(runs: &[Scenario<Event>]) -> Value {
    serde_json::to_value(&runs[0].events).unwrap()
}

#[test]
fn traces_pass_after_every_step_and_action_is_renumbered_in_reverse() {
    let mut followed = 0;
    for (name, old, runs) in traces("traces", "xml") {
        let workflow = old.downcast::<Workflow>().unwrap();
        // Renumbering does not rewrite a script that asks for an action's id.
        let reads_ids = workflow.calls().any(|(_, call)| call.script().is_some_and(|it| it.contains("getActionId")));
        let steps = workflow.steps.iter().map(|step| (step.key, step.id));
        let actions = workflow.actions().map(|(_, action)| (action.key, action.id)).filter(|_| !reads_ids);
        let edits = steps.chain(actions).map(|(key, id)| workflow::Edit::Renumber { key, id: 90_000 - id });
        let new = edited(&old, workflow::Edit::All(edits.collect()));
        let updated = renamed(&runs, &old, &new);
        // Some runs ask for an action that was never there.
        assert_eq!(failures(&new, &updated), failures(&old, &runs), "{name}");
        assert!(failures(&new, &runs) != failures(&old, &runs) && renamed(&updated, &new, &old) == runs, "{name}");
        followed += 1;
    }
    assert!(followed > 20);
}

/// Every edit that renames one thing.
fn renames_of(saga: &Saga) -> Vec<saga::Edit> {
    let named = (saga.states.iter().map(|it| (it.key, &it.name)))
        .chain(saga.events.iter().map(|it| (it.key, &it.name)))
        .chain(saga.messages.iter().map(|it| (it.key, &it.name)))
        .chain(saga.composites().map(|it| (it.key, &it.name)))
        .chain(saga.schedules().map(|it| (it.key, &it.name)))
        .chain(saga.requests().map(|it| (it.key, &it.name)));
    let mut edits: Vec<_> = named.map(|(key, name)| saga::Edit::Rename { key, name: format!("{name}New") }).collect();
    for field in saga.data() {
        edits.push(saga::Edit::RenameField { to: format!("{}New", field.name), from: field.name });
    }
    for message in &saga.messages {
        // MassTransit finds the instance by this name, so another would change what the saga does.
        for field in message.fields.iter().filter(|field| field.name != "CorrelationId") {
            let (message, from) = (message.name.clone(), field.name.clone());
            edits.push(saga::Edit::RenameMessageField { message, to: format!("{from}New"), from });
        }
    }
    edits
}

#[test]
fn traces_pass_after_any_one_name_of_their_saga_is_changed() {
    let (mut changed, mut wrong) = (0, Vec::new());
    for (name, old, runs) in traces("sagas/traces", "cs") {
        for edit in renames_of(&old.downcast().unwrap()) {
            let new = edited(&old, edit.clone());
            let updated = renamed(&runs, &old, &new);
            if let Some(failure) = failures(&new, &updated).first() {
                wrong.push(format!("{name}, {edit:?}: {failure}"));
            }
            assert!(renamed(&updated, &new, &old) == runs, "{name}, {edit:?}");
            changed += usize::from(updated != runs);
        }
    }
    assert!(wrong.is_empty() && changed > 100, "{changed} {wrong:#?}");
}

fn approval(restriction: &str) -> Arc<Workflow> {
    workflow_from(&format!(
        r#"<workflow><trigger-functions><trigger-function id="5"><function type="class"><arg name="class.name">Remind</arg>
        </function></trigger-function></trigger-functions><initial-actions><action id="1" name="Start"><results>
        <unconditional-result old-status="Finished" status="Open" step="1"/></results></action></initial-actions>
        <steps><step id="1" name="A"><actions><action id="11" name="Pass">
        <restrict-to><conditions>{restriction}</conditions></restrict-to>
        <results><unconditional-result old-status="Finished" status="Passed" step="2"/></results>
        </action></actions></step><step id="2" name="B"/></steps></workflow>"#
    ))
}

fn after_edit(old: &Arc<Workflow>, edit: workflow::Edit, events: Value) -> Value {
    let old = Design::from(old.clone());
    events_of(&renamed(&runs_of(events, "a.xml"), &old, &edited(&old, edit)))
}

#[test]
fn answers_follow_the_step_ids_in_their_questions_and_triggers_their_own() {
    let old =
        approval(r#"<condition type="beanshell"><arg name="script">Rota.covers(jn.getStep(1))</arg></condition>"#);
    let edit = workflow::Edit::Renumber { key: key_of(&old, "step", 1), id: 7 };
    let answered = |question: &str| json!([{"action": 11, "answers": {question: true, "Other": false}}]);
    assert_eq!(after_edit(&old, edit, answered("Rota.covers(jn.getStep(1))")), answered("Rota.covers(jn.getStep(7))"));

    let triggers = vec![workflow::Trigger { id: 6, ..old.triggers[0].clone() }];
    let edit = workflow::Edit::SetSettings { meta: vec![], registers: vec![], triggers, global_conditions: None };
    assert_eq!(after_edit(&old, edit, json!([{"trigger": 5}]))[0]["trigger"], 6);
}

#[test]
fn a_status_is_renamed_only_if_the_old_one_is_gone_and_the_new_one_is_new() {
    let old = approval(r#"<condition type="class"><arg name="class.name">IsDue</arg></condition>"#);
    for (from, to, expected) in [("Passed", "Agreed", "Agreed"), ("Passed", "Open", "Passed"), ("Open", "${x}", "Open")]
    {
        let (_, outcome) = old.outcomes().find(|(_, it)| it.status.as_deref() == Some(from)).unwrap();
        let edit = workflow::Edit::SetOutcome(workflow::Outcome { status: Some(to.into()), ..outcome.clone() });
        let expecting = |status: &str| json!([{"action": 1, "after": {"current": [{"status": status}]}}]);
        assert_eq!(after_edit(&old, edit, expecting(from)), expecting(expected), "{from} to {to}");
    }

    let closing = |count: usize| {
        let outcomes = old.outcomes().take(count).map(|(_, it)| it.clone());
        let closed = outcomes.map(|it| workflow::Outcome { old_status: Some("Closed".into()), ..it });
        workflow::Edit::All(closed.map(workflow::Edit::SetOutcome).collect())
    };
    let expecting = |status: &str| json!([{"action": 11, "after": {"history": [{"status": status}]}}]);
    assert_eq!(after_edit(&old, closing(1), expecting("Finished")), expecting("Finished"));
    assert_eq!(after_edit(&old, closing(2), expecting("Finished")), expecting("Closed"));
}

#[test]
fn an_id_that_two_actions_had_stays_when_one_gives_it_up() {
    assert_eq!(changes(vec![(11, 11), (11, 99), (12, 13), (13, 12)]), BTreeMap::from([(12, 13), (13, 12)]));
}

#[test]
fn a_sagas_answers_follow_the_fields_in_their_questions() {
    let message = |name| json!({"name": name, "kind": "event", "fields": [{"name": "Sum", "type": "int"}]});
    let handler = |event, filter| json!({"when": {"event": event, "during": ["Initial"], "filter": filter}});
    let spec = json!({"version": 2, "name": "Risk", "instance": {"data": [{"name": "Level", "type": "int"}]},
        "messages": [message("Ask"), message("Retry")],
        "events": [{"name": "Ask", "message": "Ask"}, {"name": "Retry", "message": "Retry"}],
        "behaviour": [handler("Ask", "IsLow(message.Sum) && Risk(saga.Level) <= 3"), handler("Retry", "IsLow(message.Sum)")]});
    let old = Design::from(saga_from(&spec.to_string()));
    let edit = saga::Edit::All(vec![
        saga::Edit::RenameMessageField { message: "Ask".into(), from: "Sum".into(), to: "Total".into() },
        saga::Edit::RenameField { from: "Level".into(), to: "Grade".into() },
    ]);
    let new = edited(&old, edit);
    let events = json!([
        {"event": "Ask", "message": {"Sum": 1}, "answers": {"IsLow(message.Sum)": true, "Risk(saga.Level) > 3": false}},
        {"event": "Retry", "message": {"Sum": 2}},
    ]);
    // `Retry` still asks the old question, and relies on the answer that was given first.
    let answers = json!({"IsLow(message.Sum)": true, "IsLow(message.Total)": true, "Risk(saga.Grade) > 3": false});
    assert_eq!(
        events_of(&renamed(&runs_of(events, "a.saga.json"), &old, &new)),
        json!([{"event": "Ask", "message": {"Total": 1}, "answers": answers}, {"event": "Retry", "message": {"Sum": 2}}])
    );
}
