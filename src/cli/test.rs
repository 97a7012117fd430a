use std::fmt::Write;
use std::path::{Path, PathBuf};

use quick_xml::escape::escape;

use super::{Overwrite, Status, print, printable};
use crate::machine::Coverage;
use crate::project::{Document, OutputKind, Package, Scenarios, Verdict, run_all};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// By default NAME.scenarios.json beside FILE
    scenarios: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let (design, mut coverage) = (document.design(), Coverage::default());
    let paths = if arguments.scenarios.is_empty() {
        vec![Scenarios::path_beside(&arguments.file)]
    } else {
        arguments.scenarios.clone()
    };
    let mut suites = Vec::new();
    for path in &paths {
        let runs = Scenarios::load_strictly(path, document.source().kind())?.runs;
        ensure!(!runs.is_empty(), "{} has no runs", path.display());
        suites.push((path.display().to_string(), run_all(&design, &runs, &mut coverage)));
    }

    let mut text = String::new();
    let verdicts = || suites.iter().flat_map(|(_, verdicts)| verdicts);
    for Verdict { title, failure } in verdicts() {
        text += &failure
            .as_ref()
            .map_or_else(|| format!("ok      {title}\n"), |failure| format!("FAILED  {title}: {failure}\n"));
    }
    let failed = verdicts().filter(|verdict| verdict.failure.is_some()).count();
    writeln!(
        text,
        "\n{} passed, {failed} failed\nCovered {}.",
        verdicts().count() - failed,
        design.coverage_summary(&coverage)
    )?;
    design.not_covered(&coverage).iter().try_for_each(|part| writeln!(text, "  not covered in full: {part}"))?;
    print(&text)?;
    if let Some(path) = &arguments.junit {
        let package = Package::new(OutputKind::Junit, vec![(path.clone(), junit(&suites)?.into())], Vec::new());
        let inputs: Vec<&Path> = paths.iter().chain([&arguments.file]).map(PathBuf::as_path).collect();
        arguments.overwrite.write(&package, &inputs)?;
    }
    Ok(Status::faults_if(failed > 0))
}

/// Within `junit-10.xsd`, the schema of Jenkins' xUnit plug-in.
fn junit(suites: &[(String, Vec<Verdict>)]) -> Result<String> {
    let attribute = |text: &str| escape(printable(text)).replace('\n', "&#10;").replace('\t', "&#9;");
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (name, verdicts) in suites {
        let (name, failures) = (attribute(name), verdicts.iter().filter(|verdict| verdict.failure.is_some()).count());
        writeln!(
            xml,
            "  <testsuite name=\"{name}\" tests=\"{}\" failures=\"{failures}\" errors=\"0\">",
            verdicts.len()
        )?;
        for Verdict { title, failure } in verdicts {
            let failure = failure.as_ref().map(|failure| format!("<failure message=\"{}\"/>", attribute(failure)));
            writeln!(
                xml,
                "    <testcase classname=\"{name}\" name=\"{}\">{}</testcase>",
                attribute(title),
                failure.unwrap_or_default()
            )?;
        }
        xml += "  </testsuite>\n";
    }
    Ok(xml + "</testsuites>\n")
}
