use std::path::PathBuf;

use anyhow::Result;

use super::search::Search;
use super::{Status, deliver, tell};
use crate::check::Extent;
use crate::document::{Document, Scenarios, run_all};
use crate::formats::scenario_json;
use crate::machine::Coverage;
use crate::message::counted;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Write here instead of to standard output; `stepweave test` looks for NAME.scenarios.json
    #[arg(short, long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let design = document.design();
    let (runs, states, limit) = arguments.search.run(&arguments.file, |options| design.covering_runs(options));
    let mut coverage = Coverage::default();
    let count = run_all(&design, &runs, &mut coverage).len();
    deliver(&scenario_json::write(&Scenarios::of(runs)), arguments.output.as_deref(), &arguments.file)?;
    tell(&format!(
        "{}, covering {}. {}.",
        counted(count, "run"),
        design.coverage_summary(&coverage),
        Extent { states, limit }.message().title()
    ));
    Ok(Status::Success)
}
