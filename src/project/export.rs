//! A document in a format for another program.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use super::{Document, OutputKind, Package, Source, files, tables};
use crate::base::message::{Language, Message, message};
use crate::notation::check::{Finding, Severity, check, check_runs};
use crate::convert;
use crate::notation::Design;
use crate::machine::Event;
use crate::formats::{csharp, picture, saga_json, xml};
use crate::machine::scenario::Scenario;
use crate::machine::search::Options;
use crate::saga::Saga;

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
    /// The diagram on one page of its own size
    Pdf,
    /// The diagram across A4 pages
    PdfA4,
    Mermaid,
    /// For Graphviz
    Dot,
    /// One self-contained page with the diagram, its tables and the findings
    Html,
}

#[derive(Clone)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// What was left out or renamed.
    pub losses: Vec<Message>,
}

impl Export {
    /// As one file at `path`.
    pub fn package(self, format: Format, path: &Path) -> Package {
        Package::new(OutputKind::Export(format), vec![(path.to_owned(), self.bytes)], self.losses)
    }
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
}

impl Document {
    /// The file's name without its extension.
    pub fn stem(&self) -> Option<String> {
        self.path().map(files::stem)
    }

    /// `options` are for the searches behind a web page and a conversion. Fails with the reason why the format cannot hold this document,
    /// or because their watcher cancelled.
    pub fn export(&self, format: Format, options: Options<'_>) -> Result<Export, Message> {
        unless_cancelled(options, |options| self.converted(format, options))
    }

    fn converted(&self, format: Format, options: Options<'_>) -> Result<Export, Message> {
        let (text, losses) = match (format, self.source()) {
            (Format::Xml, Source::Workflow(source)) => for_engine(source),
            (Format::Xml, Source::Saga(source)) => {
                let (workflow, losses) = Language::English.during(|| convert::to_workflow(source.saga()))?;
                (xml::Source::empty().changed_to(workflow).export().text, [self.dropped.clone(), losses].concat())
            }
            (Format::Saga, _) => self.as_saga(options).map(|(saga, losses)| (saga_json::write(&saga), losses))?,
            (Format::Csharp, _) => {
                let (saga, losses) = self.as_saga(options)?;
                let csharp::Generated { files, remarks } = csharp::one_file(&saga);
                (files.into_iter().map(|(_, text)| text).collect(), [losses, remarks].concat())
            }
            _ => return self.picture(format, options),
        };
        Ok(Export { bytes: text.into_bytes(), losses })
    }

    /// C# for a folder is a solution, with a test for each of `stories`.
    pub fn export_to(
        &self,
        format: Format,
        path: &Path,
        stories: &[Scenario<Event>],
        options: Options<'_>,
    ) -> Result<Package, Message> {
        if !(format == Format::Csharp && files::is_folder(path)) {
            return Ok(self.export(format, options)?.package(format, path));
        }
        let (saga, mut losses) = unless_cancelled(options, |options| self.as_saga(options))?;
        let of_saga: Vec<_> = stories
            .iter()
            .map(|scenario| scenario.map(Event::of_saga))
            .filter(|scenario| !scenario.events.is_empty())
            .collect();
        losses.extend((of_saga.len() < stories.len()).then(|| message!("loss-scenarios")));
        let csharp::Generated { files, remarks } = csharp::whole_project(&saga, &of_saga);
        let files = files.into_iter().map(|(name, text)| (path.join(name), text.into_bytes())).collect();
        Ok(Package::new(OutputKind::Export(format), files, [losses, remarks].concat()))
    }

    fn picture(&self, format: Format, options: Options<'_>) -> Result<Export, Message> {
        let (diagram, title) = (self.stored_diagram(), self.stem().unwrap_or_else(|| message!("untitled").into()));
        let bytes = match format {
            Format::Png => picture::png(&diagram),
            Format::Pdf => picture::pdf(&diagram, &title),
            Format::PdfA4 => picture::pdf_on_a4(&diagram, &title),
            Format::Mermaid => Ok(picture::mermaid(&diagram).into()),
            Format::Dot => Ok(picture::dot(&diagram, &title).into()),
            Format::Html => {
                let report = check_runs(&self.design(), &self.source().diagnostics(), options);
                Ok(picture::html(&diagram, &title, Language::current().tag(), &tables::of(&self.design(), &report))
                    .into())
            }
            _ => Ok(picture::svg(&diagram, &title).into()),
        };
        let missing: String = picture::missing_letters(&diagram).into_iter().filter(|_| !format.is_text()).collect();
        let losses = Vec::from_iter((!missing.is_empty()).then(|| message!("loss-letters", letters = missing)));
        Ok(Export { bytes: bytes.map_err(|error| message!("refusal-picture", cause = error))?, losses })
    }

    fn as_saga(&self, options: Options<'_>) -> Result<(Arc<Saga>, Vec<Message>), Message> {
        match self.design() {
            Design::Saga(saga) => Ok((saga, self.dropped.clone())),
            // Names are made from words, and must not depend on who exports.
            Design::Workflow(workflow) => Language::English
                .during(|| convert::to_saga(&workflow, self.stem().as_deref().unwrap_or("workflow"), options))
                .map(|(saga, losses)| (Arc::new(saga), losses)),
        }
    }
}

/// What a search made of part of the runs is never handed out.
fn unless_cancelled<T>(
    options: Options<'_>,
    work: impl FnOnce(Options<'_>) -> Result<T, Message>,
) -> Result<T, Message> {
    let is_cancelled = Cell::new(false);
    let watcher = |states| {
        is_cancelled.set(is_cancelled.get() || !(options.watcher)(states));
        !is_cancelled.get()
    };
    let result = work(Options { watcher: &watcher, ..options });
    if watcher(0) { result } else { Err(message!("export-was-cancelled")) }
}

/// A dialect can allow what 2.8 does not, so it is the output that is checked.
fn for_engine(source: &xml::Source) -> (String, Vec<Message>) {
    let findings =
        |source: &xml::Source| check(&Design::Workflow(source.workflow().clone()), &source.diagnostics()).findings;
    let (xml::Export { text, mut losses }, known) = (source.export(), findings(source));
    let is_new = |new: &Finding| {
        new.severity == Severity::Error
            && !known.iter().any(|old| old.severity == Severity::Error && old.message == new.message)
    };
    let found = xml::Source::from_text(&text).map(|written| findings(&written)).unwrap_or_default();
    losses.extend(
        found.into_iter().filter(is_new).map(|finding| message!("loss-refused", finding = finding.message.title())),
    );
    (text, losses)
}
