//! Nodes on the clipboard. They travel as a small document of their own kind, so they paste into any window.

use rustc_hash::FxHashSet;

use super::{Document, Source};
use crate::base::key::Key;
use crate::base::message::message;
use crate::base::change::Change;
use crate::notation::Design;
use crate::diagram::Diagram;
use crate::formats::saga_source::SagaSource;
use crate::formats::xml;
use crate::saga::{self, ANY, FINAL, INITIAL, Saga, Statement};
use crate::workflow;

/// Tells some copied nodes from a whole document, which opens in a tab of its own.
const MARK: &str = "Copied from Stepweave";

pub struct Clipping {
    design: Design,
    /// Placed as it was where it was copied.
    pub diagram: Diagram,
}

impl Document {
    /// These nodes and notes of `shown`, as text.
    pub fn clip(&self, shown: &Diagram, keys: &FxHashSet<Key>) -> String {
        let placed = self.source.changed(&self.placing(shown, [])).unwrap_or_else(|_| self.source.clone());
        match placed.design() {
            Design::Workflow(workflow) => {
                format!("{}<!-- {MARK} -->\n", xml::Source::empty().changed_to(workflow.cutting(keys)).text())
            }
            Design::Saga(saga) => SagaSource::of(saga_cutting(&saga, keys)).text().to_owned(),
        }
    }
}

impl Clipping {
    /// Nothing if the text is not that of copied nodes. Every key in it is fresh.
    pub fn read(text: &str) -> Option<Clipping> {
        let source = Source::from_text(text.contains(MARK).then_some(text)?).ok()?;
        let design = source.design();
        let is_marked = match &design {
            Design::Workflow(_) => text.trim_end().ends_with(&format!("<!-- {MARK} -->")),
            Design::Saga(saga) => saga.description == MARK,
        };
        is_marked.then(|| Clipping { design, diagram: Document::untitled(source).stored_diagram() })
    }

    /// The nodes that pasting adds.
    pub fn nodes(&self) -> impl Iterator<Item = &crate::diagram::Node> {
        self.diagram.nodes.iter().filter(|node| !node.key.is_fixed())
    }

    /// The change that adds all but their places. Fails with the reason, in words.
    pub fn pasting_into(&self, document: &Document) -> Result<Change, &'static str> {
        match (&self.design, document.design()) {
            (Design::Workflow(scion), Design::Workflow(_)) => {
                Ok(workflow::Edit::Graft(Box::new((**scion).clone())).into())
            }
            (Design::Saga(scion), Design::Saga(saga)) => Ok(saga_grafting(&saga, (**scion).clone()).into()),
            _ => Err(message!("paste-other-kind")),
        }
    }
}

/// The states, their handlers, and every declaration that those name.
fn saga_cutting(saga: &Saga, keys: &FxHashSet<Key>) -> Saga {
    let states = saga.states.iter().map(|it| it.key).chain(saga.notes.iter().map(|note| note.key));
    let others = saga::Edit::Delete(states.filter(|key| !keys.contains(key)).collect());
    let mut rest = others.applied_to(saga).unwrap_or_else(|_| saga.clone());
    let is_kept = |name: &String| rest.states.iter().any(|state| state.name == *name);
    let (mut behaviour, mut declarations) = (Vec::new(), Vec::new());
    for mut statement in std::mem::take(&mut rest.behaviour) {
        statement.binding_mut().into_iter().for_each(|(_, during, _)| during.retain(is_kept));
        match &statement {
            Statement::Hook(hook) if is_kept(&hook.state) => behaviour.push(statement),
            _ if statement.binding().is_some_and(|(_, during, _)| !during.is_empty()) => behaviour.push(statement),
            _ => declarations.extend(declared_name(&statement).is_some().then_some(statement)),
        }
    }
    rest.positions.retain(|name, _| is_kept(name));
    let Saga { states, positions, notes, bends, mut events, mut messages, mut enums, mut instance, .. } = rest;
    let mut cutting =
        Saga { description: MARK.into(), states, behaviour, positions, notes, bends, ..Saga::named(&saga.name) };
    loop {
        let text = serde_json::to_string(&cutting).unwrap_or_default();
        let words: FxHashSet<&str> = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let is_named = |name: &str| words.contains(name) || text.contains(&format!("\"{name}\""));
        let before = cutting.clone();
        cutting.events.extend(events.extract_if(.., |it| is_named(&it.name)));
        cutting.messages.extend(messages.extract_if(.., |it| is_named(&it.name)));
        cutting.enums.extend(enums.extract_if(.., |it| is_named(&it.name)));
        cutting.instance.data.extend(instance.data.extract_if(.., |it| is_named(&it.name)));
        cutting.behaviour.extend(declarations.extract_if(.., |it| declared_name(it).is_some_and(is_named)));
        if cutting == before {
            return cutting;
        }
    }
}

fn declared_name(statement: &Statement) -> Option<&str> {
    match statement {
        Statement::Composite(saga::Composite { name, .. })
        | Statement::Schedule(saga::Schedule { name, .. })
        | Statement::Request(saga::Request { name, .. }) => Some(name),
        _ => None,
    }
}

/// States get free names. A declaration that the saga has already is shared.
fn saga_grafting(saga: &Saga, mut scion: Saga) -> saga::Edit {
    use saga::Edit::*;
    let names = |saga: &Saga| saga.all_states().into_iter().map(|(_, name)| name).collect::<Vec<_>>();
    let taken = names(saga);
    for name in scion.states.iter().map(|it| it.name.clone()).filter(|name| taken.contains(name)).collect::<Vec<_>>() {
        let (own, stem) = (names(&scion), name.trim_end_matches(|letter: char| letter.is_ascii_digit()));
        let free = (2..).map(|count| format!("{stem}{count}")).find(|it| !taken.contains(it) && !own.contains(it));
        if ![INITIAL, FINAL, ANY].contains(&name.as_str()) {
            scion.rename_state(&name, &free.unwrap_or_default());
        }
    }
    let mut settings = saga.clone();
    settings.enums.extend(scion.enums.into_iter().filter(|it| saga.enums.iter().all(|own| own.name != it.name)));
    let data = saga.data();
    settings
        .instance
        .data
        .extend(scion.instance.data.into_iter().filter(|it| data.iter().all(|own| own.name != it.name)));
    let mut edits = vec![SetSettings(Box::new(settings)), SetNotes([saga.notes.clone(), scion.notes].concat())];
    edits.extend(scion.states.iter().map(|it| AddState { key: it.key, name: it.name.clone() }));
    edits.extend(scion.states.into_iter().map(SetState));
    for message in scion.messages.into_iter().filter(|it| saga.message(&it.name).is_none()) {
        edits.extend([
            AddMessage { key: message.key, name: message.name.clone(), kind: message.kind },
            SetMessage(message),
        ]);
    }
    let triggers = saga.triggers();
    let is_new = |name: &str| triggers.iter().all(|it| it.name.split('.').next() != Some(name));
    edits.extend(scion.events.into_iter().filter(|it| is_new(&it.name)).map(Declare));
    edits.extend(scion.behaviour.into_iter().filter(|it| declared_name(it).is_none_or(is_new)).map(Add));
    All(edits)
}
