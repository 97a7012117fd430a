use std::path::{Path, PathBuf};

use super::search::Search;
use super::{Overwrite, Result, Status, print, tell};
use crate::base::message::{Language, tr};
use crate::formats::scenario_json;
use crate::machine::Coverage;
use crate::machine::scenario::replace_generated;
use crate::machine::search::CoveringRuns;
use crate::project::{Document, OutputKind, Package, Scenarios, files, run_all};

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

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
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
