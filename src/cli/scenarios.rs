//! `scenarios`, which generates runs, and `test`, which plays them.

use std::path::{Path, PathBuf};

use quick_xml::escape::escape;

use super::search::Search;
use super::{Overwrite, Result, Status, print, printable, tell};
use crate::base::message::{Language, message, tr};
use crate::formats::scenario_json;
use crate::machine::Coverage;
use crate::machine::scenario::replace_generated;
use crate::machine::search::CoveringRuns;
use crate::project::{Document, OutputKind, Package, Scenarios, Verdict, files, run_all};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Write here, keeping the runs there that were written or changed by hand; `stepweave test` looks for NAME.scenarios.json
    #[arg(short, long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    search: Search,
}

pub fn generate(arguments: &Arguments, language: Language) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let design = document.design();
    let mut all = Scenarios::of(Vec::new());
    if let Some(path) = &arguments.output {
        // Before the search, which can take long.
        arguments.overwrite.allow(&package(path, &all)?, &[&arguments.file])?;
        if path.is_file() && scenario_json::has_runs(&files::read(path)?) {
            all = Scenarios::load(path, document.kind())?;
        }
    }
    let machine = design.machine();
    let CoveringRuns { scenarios: runs, stats } =
        arguments.search.run(&arguments.file, language, |options| machine.covering_runs(options, language));
    let mut coverage = Coverage::default();
    let count = run_all(&design, &runs, &mut coverage).len();
    let changed = all.runs.iter().filter(|run| run.is_generated() && !run.is_untouched()).count();
    replace_generated(&mut all.runs, runs);
    match &arguments.output {
        Some(path) => arguments.overwrite.write(&package(path, &all)?, &[&arguments.file])?,
        None => print(scenario_json::write(&all))?,
    }
    let coverage = machine.coverage_summary(&coverage);
    tell(&tr!(language, "generated-summary", count = count, coverage = coverage, search = stats.message()));
    if changed > 0 {
        tell(&tr!(language, "generated-runs-kept", count = changed));
    }
    Ok(Status::Success)
}

fn package(path: &Path, scenarios: &Scenarios) -> Result<Package> {
    Ok(Package::new(OutputKind::Scenarios, vec![(path.to_owned(), scenarios.bytes_for(path)?)], Vec::new()))
}

#[derive(clap::Args)]
pub struct TestArguments {
    file: PathBuf,
    /// By default NAME.scenarios.json beside FILE
    scenarios: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn test(arguments: &TestArguments, language: Language) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let (design, mut coverage) = (document.design(), Coverage::default());
    let beside = [Scenarios::path_beside(&arguments.file)];
    let paths = if arguments.scenarios.is_empty() { &beside[..] } else { &arguments.scenarios[..] };
    let mut suites = Vec::new();
    for path in paths {
        let runs = Scenarios::load_strictly(path, document.kind())?.runs;
        if runs.is_empty() {
            return Err(message!("no-runs-in-file", path = path.display()).into());
        }
        suites.push((path.display().to_string(), run_all(&design, &runs, &mut coverage)));
    }

    let verdicts: Vec<&Verdict> = suites.iter().flat_map(|(_, verdicts)| verdicts).collect();
    let line = |Verdict { title, failure }: &&Verdict| match failure {
        Some(cause) => tr!(language, "test-failed-line", title = title, cause = cause),
        None => tr!(language, "test-passed-line", title = title),
    };
    let (machine, failed) = (design.machine(), verdicts.iter().filter(|verdict| verdict.failure.is_some()).count());
    let mut lines: Vec<String> = verdicts.iter().map(line).collect();
    lines.push(String::new());
    lines.push(tr!(language, "test-totals", passed = verdicts.len() - failed, failed = failed));
    lines.push(tr!(language, "test-coverage", coverage = machine.coverage_summary(&coverage)));
    for part in machine.not_covered(&coverage) {
        lines.push(format!("  {}", tr!(language, "test-not-covered", part = part)));
    }
    print(lines.join("\n") + "\n")?;
    if let Some(path) = &arguments.junit {
        let report = vec![(path.clone(), junit(&suites, language).into())];
        let inputs: Vec<&Path> = paths.iter().chain([&arguments.file]).map(PathBuf::as_path).collect();
        arguments.overwrite.write(&Package::new(OutputKind::Junit, report, Vec::new()), &inputs)?;
    }
    Ok(Status::faults_if(failed > 0))
}

/// Within `junit-10.xsd`, the schema of Jenkins' xUnit plug-in.
fn junit(suites: &[(String, Vec<Verdict>)], language: Language) -> String {
    let attribute = |text: &str| escape(printable(text)).replace('\n', "&#10;").replace('\t', "&#9;");
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (name, verdicts) in suites {
        let (name, tests) = (attribute(name), verdicts.len());
        let failures = verdicts.iter().filter(|verdict| verdict.failure.is_some()).count();
        xml += &format!("  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n");
        for Verdict { title, failure } in verdicts {
            xml += &format!("    <testcase classname=\"{name}\" name=\"{}\">", attribute(&language.words(title)));
            if let Some(failure) = failure {
                xml += &format!("<failure message=\"{}\"/>", attribute(&language.words(failure)));
            }
            xml += "</testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
