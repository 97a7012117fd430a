//! The one place that registers the kinds of document. `app/kinds.rs` adds what only the window needs.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use crate::base::message::{Id, Language, id};
use crate::formats::saga_source::{self, SagaSource};
use crate::formats::scenario_json::ScenarioFormat;
use crate::formats::xml::{self, XmlSource};
use crate::formats::{FRAGMENT_MARK, FileType, Format, ReadError, Source, SourceText};
use crate::machine::Event;
use crate::machine::scenario::{Scenario, ScenarioFile};
use crate::notation::Design;
use crate::notation::check::{NOT_PROVED, Rule};
use crate::saga::{self, Saga};
use crate::workflow::templates::{self, Draft, Recipe};
use crate::workflow::{self, Workflow};

/// The first is assumed for a file or a text that no kind recognises.
pub static KINDS: [&Kind; 2] = [&WORKFLOW, &SAGA];

/// What is known of a kind of document before there is one. A document's own behaviour is its `Notation`.
pub struct Kind {
    /// For programs and file names, such as `workflow`.
    pub name: &'static str,
    /// Saving writes the first.
    pub file_types: &'static [&'static FileType],
    /// A new document, with its default names in this language.
    pub new: fn(Language) -> Source,
    pub templates: &'static [Template],
    pub samples: &'static [Sample],
    pub rules: fn() -> Vec<&'static Rule>,
    pub scenarios: ScenarioFormat,
    /// The format that the export dialog offers first.
    pub default_export: Format,
    /// Gathers what the inspector suggests from the other documents of a folder.
    pub catalog: Option<fn(&mut dyn Iterator<Item = Design>) -> Catalog>,
    /// What the events of a run are called, as a noun for `counted`.
    pub event_noun: &'static str,
    /// The label of the command that makes a new one.
    pub new_label: Id,
    /// Why it cannot be saved under the extension of another kind.
    pub wrong_extension: Id,
}

/// Only the kind's own inspector knows its type.
pub type Catalog = Arc<dyn Any + Send + Sync>;

/// A design to start from, with its scenarios.
pub struct Template {
    pub file: &'static str,
    /// Its detail says what the template holds.
    pub title: Id,
    /// Every name in it is in this language.
    pub make: fn(Language) -> (Source, ScenarioFile<Event>),
}

pub struct Sample {
    pub file: &'static str,
    /// Its detail says what the sample shows.
    pub title: Id,
    pub text: &'static str,
    pub scenarios: &'static str,
}

macro_rules! sample {
    ($stem:literal, $ending:literal, $title:expr) => {
        Sample {
            file: concat!($stem, $ending),
            title: $title,
            text: include_str!(concat!("../samples/", $stem, $ending)),
            scenarios: include_str!(concat!("../samples/", $stem, ".scenarios.json")),
        }
    };
}

pub static WORKFLOW: Kind = Kind {
    name: "workflow",
    file_types: &[&xml::FILE_TYPE],
    new: |language| XmlSource::new(language).into(),
    templates: &[
        Template { file: "leave.xml", title: id!("template-leave"), make: |it| built(templates::leave, it) },
        Template { file: "expenses.xml", title: id!("template-expenses"), make: |it| built(templates::expenses, it) },
        Template { file: "purchase.xml", title: id!("template-purchase"), make: |it| built(templates::purchase, it) },
        Template { file: "contract.xml", title: id!("template-contract"), make: |it| built(templates::contract, it) },
    ],
    samples: &[
        sample!("leave-request", ".xml", id!("sample-leave-request")),
        sample!("document-routing", ".xml", id!("sample-document-routing")),
        sample!("insurance-claim", ".xml", id!("sample-insurance-claim")),
        sample!("mortgage", ".xml", id!("sample-mortgage")),
    ],
    rules: workflow::rules::all,
    scenarios: ScenarioFormat::of::<workflow::simulation::Simulator>(),
    default_export: Format::Xml,
    catalog: Some(|designs| {
        let mut catalog = workflow::catalog::Catalog::default();
        for workflow in designs.filter_map(|design| design.downcast::<Workflow>()) {
            catalog.add(&workflow);
        }
        Arc::new(catalog)
    }),
    event_noun: "action",
    new_label: id!("new-workflow"),
    wrong_extension: id!("workflow-name-is-json"),
};

pub static SAGA: Kind = Kind {
    name: "saga",
    file_types: &[&saga_source::SPEC, &saga_source::CSHARP],
    new: |_| SagaSource::of(Saga::named("NewStateMachine")).into(),
    templates: &[],
    samples: &[
        sample!("order-mistaken", ".saga.json", id!("sample-order-mistaken")),
        sample!("order", ".saga.json", id!("sample-order")),
        sample!("trip", ".saga.json", id!("sample-trip")),
    ],
    rules: saga::rules::all,
    scenarios: ScenarioFormat::of::<saga::simulation::Simulator>(),
    default_export: Format::Csharp,
    catalog: None,
    event_noun: "message",
    new_label: id!("new-saga"),
    wrong_extension: id!("saga-name-needs-json"),
};

fn built(recipe: Recipe, language: Language) -> (Source, ScenarioFile<Event>) {
    let blank = XmlSource::new(language);
    let mut draft = Draft::new(&blank.design().downcast::<Workflow>().expect("XML holds a workflow"), language);
    let runs = recipe(&mut draft).into_iter().map(Scenario::erased).collect();
    (blank.changed_to(draft.workflow).into(), ScenarioFile::of(runs))
}

pub fn all_rules() -> impl Iterator<Item = &'static Rule> {
    [&NOT_PROVED].into_iter().chain(KINDS.iter().flat_map(|kind| (kind.rules)()))
}

pub fn templates() -> impl Iterator<Item = &'static Template> {
    KINDS.iter().flat_map(|kind| kind.templates)
}

pub fn samples() -> impl Iterator<Item = &'static Sample> {
    KINDS.iter().flat_map(|kind| kind.samples)
}

pub fn file_types() -> impl Iterator<Item = &'static FileType> {
    KINDS.iter().flat_map(|kind| kind.file_types).copied()
}

/// By the whole ending of the name, or else by its last extension.
pub fn file_type_of(path: &Path) -> &'static FileType {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let of_extension =
        || file_types().filter(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it.extension())));
    let found = of_extension().find(|it| name.ends_with(it.ending)).or_else(|| of_extension().next());
    found.unwrap_or(KINDS[0].saved_as())
}

impl Kind {
    pub fn of(file_type: &FileType) -> &'static Kind {
        KINDS.iter().find(|kind| kind.file_types.contains(&file_type)).expect("every file type is registered")
    }

    pub fn of_path(path: &Path) -> &'static Kind {
        Kind::of(file_type_of(path))
    }

    pub fn saved_as(&self) -> &'static FileType {
        self.file_types[0]
    }

    /// Such as `untitled.saga.json`.
    pub fn file_name(&self, stem: &str) -> String {
        format!("{stem}{}", self.saved_as().ending)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

impl std::fmt::Debug for Kind {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name)
    }
}

impl Source {
    /// Reads a text that has no file, as the type that it looks like.
    pub fn from_text(text: &str) -> Result<Source, ReadError> {
        let file_type = file_types().find(|it| (it.recognises)(text)).unwrap_or(KINDS[0].saved_as());
        (file_type.from_text)(text)
    }

    /// `None` unless the text is that of copied nodes. Every key in it is fresh.
    pub fn from_fragment_text(text: &str) -> Option<Source> {
        text.contains(FRAGMENT_MARK).then(|| Source::from_text(text).ok())?.filter(|source| source.is_fragment())
    }

    pub fn kind(&self) -> &'static Kind {
        Kind::of(self.file_type())
    }
}
