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
use crate::notation::check::{check_runs, summary};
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
            Review::new(&title, &(design.size() + " · " + summary(&report)), &tables, language)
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
    use crate::formats::Source;
    use crate::testing::{all_saga_files, fixture_path, sample_path};

    fn purchase() -> String {
        std::fs::read_to_string(sample_path("purchase.xml")).unwrap()
    }

    /// With hardly any search, since the findings are not looked at.
    fn exported(document: &Document, format: Format, presentation: &Presentation) -> String {
        let export = document.export(format, presentation, Options { max_states: 1, ..Options::DEFAULT }).unwrap();
        String::from_utf8_lossy(&export.bytes).into_owned()
    }

    fn overview() -> Presentation {
        Presentation { view: View::Overview, ..Presentation::default() }
    }

    fn from_text(text: &str) -> Document {
        Document::untitled(Source::from_text(text).unwrap())
    }

    #[track_caller]
    fn assert_holds(text: &str, parts: &[&str]) {
        let missing: Vec<_> = parts.iter().filter(|part| !text.contains(**part)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }

    #[test]
    fn the_page_has_roles_due_dates_who_can_do_what_and_functions() {
        let page = exported(&from_text(&purchase()), Format::Html, &overview());
        assert_holds(
            &page,
            &[
                "<td>Manager review</td><td>Managers\nnever the requester</td><td>2 days</td>",
                "it does nothing when one passes",
                "<td>Amount over 5,000 → Countersign\notherwise → Place the order</td>",
                "<td>Budget\nContract\nCompatibility</td><td>All must approve</td>",
                "<td>Legal</td><td>Anyone in the group Legal</td><td>Contract</td>",
                "<th scope=\"col\">Action</th><th scope=\"col\">Requester</th><th scope=\"col\">Managers</th>",
                "<td>Request</td><td>Submit</td><td>✓</td><td></td>",
                "<td>Manager review</td><td>Approve</td><td></td><td>✓</td><td></td>",
                "<td>Category</td><td>choice</td><td>Hardware, Software, Services</td>",
                "caller is in Director and not (caller = requester)",
                "propertySet.setString(&quot;requester&quot;, context.getCaller());",
            ],
        );
    }

    #[test]
    fn the_page_has_computed_due_dates_and_the_arguments_of_calls() {
        let text = r#"<workflow><steps><step id="1" name="A"><actions><action id="11" name="Go"><restrict-to><conditions>
            <condition type="beanshell" negate="true"><arg name="script">a &amp;&amp; b</arg></condition>
            <condition type="class"><arg name="class.name">com.acme.May</arg><arg name="right">sign</arg></condition>
            </conditions></restrict-to><results><unconditional-result old-status="x" status="y" step="2" due-date="${deadline}"/></results>
            <post-functions><function type="class"><arg name="class.name">com.acme.Mail</arg><arg name="to">boss</arg></function></post-functions>
            </action></actions></step><step id="2" name="B"><meta name="form">short</meta></step></steps></workflow>"#;
        let page = exported(&from_text(text), Format::Html, &Presentation::default());
        let calls = ["<td>not (a &amp;&amp; b) or May(right=sign)</td>", "<td>com.acme.Mail\n    to = boss</td>"];
        assert_holds(&page, &calls);
        assert_holds(&page, &["<td>${deadline}</td>", "<td>meta form</td><td>short</td>", "only under its conditions"]);
    }

    #[test]
    fn a_sagas_page_has_its_timers_and_composites() {
        let page = |path: &Path| exported(&Document::open(path).unwrap(), Format::Html, &overview());
        assert_holds(&page(&fixture_path("sagas/traces/Timer.cs")), &["<h2>Timers and requests</h2>", "TimeSpan."]);
        let is_composite = |path: &PathBuf| std::fs::read_to_string(path).unwrap().contains("CompositeEvent(");
        assert_holds(&page(&all_saga_files().into_iter().find(is_composite).unwrap()), &["Raised after all of"]);
    }

    #[test]
    fn the_overview_as_a_graph_has_the_countersign_as_a_frame() {
        let document = from_text(&purchase());
        let chart = exported(&document, Format::Mermaid, &overview());
        assert_holds(
            &chart,
            &["flowchart TD", "    subgraph n", "(\"Budget<br>Finance, 3 days<br>Object\")", "Amount over 5,000"],
        );
        assert_holds(
            &exported(&document, Format::Dot, &overview()),
            &["subgraph cluster", "lhead=cluster", "ltail=cluster"],
        );
        assert!(!exported(&document, Format::Mermaid, &Presentation::default()).contains("subgraph"));
    }

    #[test]
    fn a_sagas_overview_as_a_graph_says_what_each_event_sends() {
        let graph = exported(&Document::open(&sample_path("trip.saga.json")).unwrap(), Format::Dot, &overview());
        let on_loop = r"FlightBooked (sends CancelFlight)\nHotelBooked (sends CancelHotel)";
        assert_holds(
            &graph,
            &["TripRequested (sends BookFlight, BookHotel, BookCar)", "On entering (sends CancelFlight, ", on_loop],
        );
    }

    #[test]
    fn a_comparison_is_marked_in_both_views_and_listed_on_the_page() {
        let ends = |steps: &str| purchase().replace("</steps>", &format!("{steps}</steps>"));
        let old = from_text(&ends(r#"<step id="90" name="Shelved"/>"#));
        let new = from_text(&ends(r#"<step id="91" name="Archived"/>"#).replace("432000000", "86400000"));
        for view in [View::Overview, View::Detail] {
            let earlier = Some(EarlierVersion { name: "old.xml".into(), design: old.design() });
            let presentation = Presentation { view, earlier, ..Presentation::default() };
            for format in [Format::Svg, Format::Dot, Format::Html] {
                assert_holds(&exported(&new, format, &presentation), &["+ Added", "− Removed", "~ Changed", "Shelved"]);
            }
            let listed = ["<h2>Changes since old.xml</h2>", "<td>5 days</td><td>1 day</td>"];
            assert_holds(&exported(&new, Format::Html, &presentation), &listed);
            let marks_card = exported(&new, Format::Dot, &presentation).contains(r"Director, 1 day\n~ Changed");
            assert_eq!(marks_card, view == View::Overview);
        }
        assert!(!exported(&new, Format::Svg, &overview()).contains("~ Changed"));
    }

    #[test]
    fn a_pdf_has_a_bookmark_for_each_table_and_tells_of_letters_that_only_they_have() {
        let document = from_text(&purchase().replace(">Hardware<", ">한<"));
        for format in [Format::Pdf, Format::PdfA4] {
            let options = Options { max_states: 1, ..Options::DEFAULT };
            let Export { bytes, losses } = document.export(format, &overview(), options).unwrap();
            assert_holds(
                &String::from_utf8_lossy(&bytes),
                &["(Who can do what)", "(Roles)", "(Functions and validators)"],
            );
            assert_eq!(losses, [Loss::Dropped(message!("loss-letters", letters = "한"))]);
        }
    }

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
