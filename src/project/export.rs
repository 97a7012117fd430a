//! A document in a format for another program.

use std::cell::{Cell, LazyCell};
use std::path::{Path, PathBuf};

use super::{Document, OutputKind, Package, files};
use crate::base::message::{Language, Message, id, message};
use crate::diagram::View;
use crate::formats::export::{self, SagaExport};
use crate::formats::picture::{self, Picture, PictureError, Review};
use crate::formats::{Export, Format, Loss};
use crate::kinds::{self, Kind};
use crate::machine::Event;
use crate::machine::scenario::Scenario;
use crate::machine::search::Options;
use crate::notation::check::check_runs;
use crate::notation::{Design, tables};

/// How a picture, a graph or the web page shows a document.
#[derive(Clone, Default)]
pub struct Presentation {
    pub language: Language,
    pub view: View,
    /// The version since which changes are marked. One of another kind marks nothing.
    pub earlier: Option<EarlierVersion>,
}

#[derive(Clone)]
pub struct EarlierVersion {
    /// Of its file.
    pub name: String,
    pub design: Design,
}

impl Document {
    /// The file's name without its extension.
    pub fn stem(&self) -> Option<String> {
        self.path().map(files::stem)
    }

    /// `options` are for the searches behind the findings and a conversion. Fails with the reason why the format
    /// cannot hold this document, or because the search was cancelled.
    pub fn export(&self, format: Format, presentation: &Presentation, options: Options<'_>) -> Result<Export, Message> {
        let mut export = unless_cancelled(options, |options| self.written(format, presentation, options))??;
        if format.holds_model() {
            export.losses = self.with_dropped(export.losses);
        }
        Ok(export)
    }

    /// C# for a folder is a solution, with a test for each of `scenarios`.
    pub fn export_to(
        &self,
        format: Format,
        path: &Path,
        scenarios: &[Scenario<Event>],
        presentation: &Presentation,
        options: Options<'_>,
    ) -> Result<Package, Message> {
        if !(format == Format::Csharp && files::is_folder(path)) {
            return Ok(Package::of_export(self.export(format, presentation, options)?, format, path));
        }
        let saga = unless_cancelled(options, |options| self.saga_export(options))??;
        let solution = saga.solution(scenarios, presentation.language);
        let files = solution.files.into_iter().map(|(name, text)| (path.join(name), text.into_bytes())).collect();
        Ok(Package::new(OutputKind::Export(format), files, self.with_dropped(solution.losses)))
    }

    fn written(&self, format: Format, presentation: &Presentation, options: Options<'_>) -> Result<Export, Message> {
        let (language, design) = (presentation.language, self.design());
        let title = self.stem().unwrap_or_else(|| language.label(id!("untitled")).into());
        let diagram = LazyCell::new(|| self.diagram(presentation.view, language));
        let comparison = LazyCell::new(|| {
            let earlier = presentation.earlier.as_ref()?;
            let diff = earlier.design.diff(&design)?;
            let marks = diff.marks(&earlier.design.diagram(presentation.view, language), &diagram);
            Some((tables::changes(&diff, &earlier.name), marks))
        });
        let picture = || Picture { diagram: &diagram, marks: comparison.as_ref().map(|(_, marks)| marks), language };
        let review = LazyCell::new(|| {
            let report = check_runs(&design, &self.source().diagnostics(), options);
            let changes = comparison.as_ref().map(|(changes, _)| changes.clone());
            let tables: Vec<_> = changes.into_iter().chain(tables::of(&design, &report, language)).collect();
            Review::new(&title, &design.size(), &tables, language)
        });
        let text = |text: String| Ok(Export::new(text, Vec::new()));
        // These have only our fonts to draw with.
        let with_fonts = |painted: Result<Vec<u8>, PictureError>| {
            let bytes = painted.map_err(|error| message!("refusal-picture", cause = error).with_cut_arguments())?;
            let mut missing = picture().missing_letters();
            if format.holds_tables() {
                missing.extend(review.missing_letters());
            }
            let loss = (!missing.is_empty()).then(|| message!("loss-letters", letters = String::from_iter(missing)));
            Ok(Export::new(bytes, Vec::from_iter(loss)))
        };
        match format {
            Format::Xml => export::xml(self.source()),
            Format::Saga => Ok(self.saga_export(options)?.spec()),
            Format::Csharp => Ok(self.saga_export(options)?.csharp()),
            Format::Svg => text(picture::svg(picture(), &title)),
            Format::Png => with_fonts(picture::png(picture())),
            Format::Pdf => with_fonts(picture::pdf(picture(), &review)),
            Format::PdfA4 => with_fonts(picture::pdf_on_a4(picture(), &review)),
            Format::Mermaid => {
                let (chart, limits) = picture::mermaid(picture());
                Ok(Export { bytes: chart.into(), losses: limits.into_iter().map(Loss::Caveat).collect() })
            }
            Format::Dot => text(picture::dot(picture(), &title)),
            Format::Html => text(picture::html(picture(), &review)),
        }
    }

    fn saga_export(&self, options: Options<'_>) -> Result<SagaExport, Message> {
        SagaExport::of(&self.design(), self.stem().as_deref(), options)
    }

    /// An export of code lacks all that saving it would drop.
    fn with_dropped(&self, losses: Vec<Loss>) -> Vec<Loss> {
        self.dropped_by_saving().iter().cloned().map(Loss::Dropped).chain(losses).collect()
    }
}

/// A path beside `file` for its export.
pub fn suggested_export_path(file: &Path, format: Format) -> PathBuf {
    let (stem, extension) = (files::stem(file), format.extension());
    let plain = file.with_file_name(format!("{stem}.{extension}"));
    let is_same_type = kinds::file_type_of(&plain) == kinds::file_type_of(file);
    let suffix = match (format, Kind::of_path(&plain)) {
        (Format::Xml, _) if is_same_type => ".engine".into(),
        (Format::Csharp, _) if is_same_type => ".v8".into(),
        // Under the same stem the two kinds would share one file of scenarios.
        (Format::Xml | Format::Saga, kind) if kind != Kind::of_path(file) => format!("-{}", kind.name),
        _ => return plain,
    };
    file.with_file_name(format!("{stem}{suffix}.{extension}"))
}

/// A result that rests on a cancelled search is never returned.
fn unless_cancelled<T>(options: Options<'_>, work: impl FnOnce(Options<'_>) -> T) -> Result<T, Message> {
    let is_cancelled = Cell::new(false);
    let may_continue = |states| {
        is_cancelled.set(is_cancelled.get() || !(options.on_progress)(states));
        !is_cancelled.get()
    };
    let result = work(Options { on_progress: &may_continue, ..options });
    if may_continue(0) { Ok(result) } else { Err(message!("export-was-cancelled")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggested_name_replaces_neither_xml_nor_code_and_shares_no_scenarios_between_kinds() {
        for (file, format, expected) in [
            ("a.xml", Format::Xml, "a.engine.xml"),
            ("a.cs", Format::Csharp, "a.v8.cs"),
            ("a.saga.json", Format::Xml, "a-workflow.xml"),
            ("a.xml", Format::Saga, "a-saga.saga.json"),
            ("a.cs", Format::Saga, "a.saga.json"),
            ("a.saga.json", Format::PdfA4, "a.pdf"),
        ] {
            assert_eq!(suggested_export_path(Path::new(file), format), Path::new(expected));
        }
    }
}
