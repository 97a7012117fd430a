//! The formats for other programs, and the writers of those that hold a model.

use std::sync::Arc;

use super::csharp::Generated;
use super::xml::{EngineXml, XmlSource};
use super::{Source, SourceText, csharp, saga_json};
use crate::base::message::{Language, Message, ToMessage, message};
use crate::convert;
use crate::machine::Event;
use crate::machine::scenario::Scenario;
use crate::machine::search::Options;
use crate::notation::Design;
use crate::notation::check::{Severity, check};
use crate::saga::Saga;
use crate::workflow::Workflow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// MyWF XML that OSWorkflow 2.8 loads
    Xml,
    /// A saga spec
    Saga,
    /// C# for MassTransit 8: one file, or a solution with tests if the output is a folder
    Csharp,
    /// The diagram, with real text
    Svg,
    Png,
    /// The diagram on one page of its own size, then its tables and the findings
    Pdf,
    /// The same with the diagram across A4 pages
    PdfA4,
    Mermaid,
    /// For Graphviz
    Dot,
    /// One self-contained page with the diagram, its tables and the findings
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Xml => "xml",
            Format::Saga => "saga.json",
            Format::Csharp => "cs",
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Pdf | Format::PdfA4 => "pdf",
            Format::Mermaid => "mmd",
            Format::Dot => "dot",
            Format::Html => "html",
        }
    }

    pub fn is_text(self) -> bool {
        !matches!(self, Format::Png | Format::Pdf | Format::PdfA4)
    }

    /// Whether the design's tables and findings come with the picture.
    pub fn holds_tables(self) -> bool {
        matches!(self, Format::Html | Format::Pdf | Format::PdfA4)
    }

    /// Whether it holds the model, and not just a picture of it.
    pub fn holds_model(self) -> bool {
        matches!(self, Format::Xml | Format::Saga | Format::Csharp)
    }
}

#[derive(Clone, Debug)]
pub struct Export {
    pub bytes: Vec<u8>,
    pub losses: Vec<Loss>,
}

/// A difference between a document and its export.
#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    Dropped(Message),
    Renamed(Message),
    /// All is there, but another program may not take it.
    Caveat(Message),
}

impl ToMessage for Loss {
    fn to_message(&self) -> Message {
        let (Loss::Dropped(message) | Loss::Renamed(message) | Loss::Caveat(message)) = self;
        message.clone().with_cut_arguments()
    }
}

impl Export {
    pub fn new(bytes: impl Into<Vec<u8>>, dropped: Vec<Message>) -> Export {
        Export { bytes: bytes.into(), losses: dropped.into_iter().map(Loss::Dropped).collect() }
    }
}

/// XML for the engine. Fails with the reason why the design cannot be a workflow.
pub fn xml(source: &Source) -> Result<Export, Message> {
    if let Some(source) = source.downcast::<XmlSource>() {
        return Ok(checked_xml(source));
    }
    let saga = source.design().downcast::<Saga>().ok_or_else(|| message!("no-conversion"))?;
    let (workflow, dropped) = convert::to_workflow(&saga)?;
    Ok(Export::new(XmlSource::empty().changed_to(workflow).export().text, dropped))
}

/// A dialect can allow what 2.8 does not, so errors that only the output has are listed as losses.
fn checked_xml(source: &XmlSource) -> Export {
    let errors = |source: &XmlSource| -> Vec<Message> {
        let findings = check(&source.design(), &source.diagnostics()).findings.into_iter();
        findings.filter(|finding| finding.severity == Severity::Error).map(|finding| finding.message).collect()
    };
    let (EngineXml { text, mut losses }, known) = (source.export(), errors(source));
    let found = XmlSource::from_text(&text).map(|written| errors(&written)).unwrap_or_default();
    let new = found.into_iter().filter(|error| !known.contains(error));
    losses.extend(new.map(|error| message!("loss-refused", finding = error)));
    Export::new(text, losses)
}

/// A design as a saga, which each of the saga's formats can write.
pub struct SagaExport {
    saga: Arc<Saga>,
    dropped: Vec<Message>,
}

impl SagaExport {
    /// A converted design gets its class name from `name`. Fails with the reason why it cannot be a saga.
    pub fn of(design: &Design, name: Option<&str>, options: Options<'_>) -> Result<SagaExport, Message> {
        if let Some(saga) = design.downcast() {
            return Ok(SagaExport { saga, dropped: Vec::new() });
        }
        let workflow = design.downcast::<Workflow>().ok_or_else(|| message!("no-conversion"))?;
        let (saga, dropped) = convert::to_saga(&workflow, name.unwrap_or("workflow"), options)?;
        Ok(SagaExport { saga: Arc::new(saga), dropped })
    }

    pub fn spec(self) -> Export {
        Export::new(saga_json::write(&self.saga), self.dropped)
    }

    pub fn csharp(self) -> Export {
        let Generated { files, losses } = self.with_dropped(csharp::one_file(&self.saga));
        Export { bytes: files.into_iter().flat_map(|(_, text)| text.into_bytes()).collect(), losses }
    }

    /// A C# solution, with a test for each of `scenarios` that is a saga's.
    pub fn solution(mut self, scenarios: &[Scenario<Event>], language: Language) -> Generated {
        let tests: Vec<_> = scenarios.iter().map(Scenario::downcast).filter(|it| !it.events.is_empty()).collect();
        if tests.len() < scenarios.len() {
            self.dropped.push(message!("loss-scenarios"));
        }
        self.with_dropped(csharp::whole_project(&self.saga, &tests, language))
    }

    fn with_dropped(&self, mut generated: Generated) -> Generated {
        generated.losses.splice(0..0, self.dropped.iter().cloned().map(Loss::Dropped));
        generated
    }
}
