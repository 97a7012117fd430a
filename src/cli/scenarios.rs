use std::path::PathBuf;

use anyhow::Result;

use super::search::Search;
use super::{Status, deliver, tell};
use crate::check::Extent;
use crate::document::{Document, Scenarios, files, run_all};
use crate::formats::scenario_json;
use crate::machine::Coverage;
use crate::machine::scenario::replace_generated;
use crate::message::counted;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Write here, keeping the runs there that were not generated; `stepweave test` looks for NAME.scenarios.json
    #[arg(short, long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let design = document.design();
    let earlier = arguments.output.as_ref().filter(|path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0));
    let earlier = earlier.filter(|path| !files::is_same_file(path, &arguments.file));
    let mut all =
        earlier.map_or(Ok(Scenarios::of(Vec::new())), |path| Scenarios::load(path, document.source().kind()))?;
    let (runs, states, limit) = arguments.search.run(&arguments.file, |options| design.covering_runs(options));
    let mut coverage = Coverage::default();
    let count = run_all(&design, &runs, &mut coverage).len();
    replace_generated(&mut all.runs, runs);
    deliver(&scenario_json::write(&all), arguments.output.as_deref(), &arguments.file)?;
    tell(&format!(
        "{}, covering {}. {}.",
        counted(count, "run"),
        design.coverage_summary(&coverage),
        Extent { states, limit }.message().title()
    ));
    Ok(Status::Success)
}
