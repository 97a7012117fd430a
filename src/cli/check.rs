use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::report::{self, Checked};
use super::search::Search;
use super::{Status, pipelines, print, print_bytes, print_json, tell};
use crate::notation::check::{self, Severity};
use crate::project::Document;
use crate::project::folder::{Found, documents_in};

#[derive(clap::Args)]
pub struct Arguments {
    /// Workflows and sagas, or folders that stand for those in them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    search: Search,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let least = if arguments.deny_warnings { Severity::Warning } else { Severity::Error };
    let (mut checked, mut unreadable) = (Vec::new(), Vec::new());
    for found in arguments.paths.iter().flat_map(|path| documents(path)) {
        match found {
            Found::BrokenLink(path) => tell(&format!("warning: {} is a link that leads nowhere", path.display())),
            Found::Document(path, Ok(document)) => {
                let report = arguments.search.run(&path, |options| {
                    check::check_runs(&document.design(), &document.source().diagnostics(), options)
                });
                checked.push(Checked::new(path, &document, report));
            }
            Found::Document(path, Err(error)) => {
                tell(&format!("error: {error}"));
                unreadable.push((path, error));
            }
        }
    }
    if checked.is_empty() && unreadable.is_empty() {
        bail!("there is no workflow or saga in {}", arguments.paths[0].display());
    }
    match arguments.format {
        Format::Text => checked.iter().try_for_each(|file| print_bytes(report::text(file).as_bytes()))?,
        Format::Json => print_json(&report::json(&checked, &unreadable))?,
        Format::Sarif => print_json(&pipelines::sarif(&checked, &unreadable))?,
        Format::Github => print(pipelines::github(&checked, &unreadable))?,
    }
    let has_faults = checked.iter().flat_map(|file| &file.findings).any(|located| located.finding.severity >= least);
    Ok(if unreadable.is_empty() { Status::faults_if(has_faults) } else { Status::Trouble })
}

/// Named outright, XML or C# of another kind is an error.
fn documents(path: &Path) -> Box<dyn Iterator<Item = Found> + '_> {
    if path.is_dir() {
        Box::new(documents_in(path))
    } else {
        Box::new([Found::Document(path.to_owned(), Document::open(path).map(Box::new))].into_iter())
    }
}
