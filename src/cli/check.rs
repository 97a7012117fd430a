use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::report::{self, Checked};
use super::search::Search;
use super::{Result, Status, pipelines, print, print_bytes, print_json, tell};
use crate::base::message::{Language, message, tr};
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

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
    let threshold = if arguments.deny_warnings { Severity::Warning } else { Severity::Error };
    let (mut checked, mut unreadable) = (Vec::new(), Vec::new());
    for found in arguments.paths.iter().flat_map(|path| documents(path)) {
        match found {
            Found::BrokenLink(path) => tell(&tr!(language, "broken-link-line", path = path.display())),
            Found::Document(path, Ok(document)) => {
                let report = arguments.search.run(&path, language, |options| {
                    check::check_runs(&document.design(), &document.source().diagnostics(), options)
                });
                checked.push(Checked::new(path, &document, report, language));
            }
            Found::Document(path, Err(error)) => {
                tell(&tr!(language, "error-line", cause = error));
                unreadable.push((path, language.words(&error)));
            }
        }
    }
    if checked.is_empty() && unreadable.is_empty() {
        return Err(message!("no-documents-in-folder", path = arguments.paths[0].display()).into());
    }
    match arguments.format {
        Format::Text => checked.iter().try_for_each(|file| print_bytes(report::text(file).as_bytes()))?,
        Format::Json => print_json(&report::json(&checked, &unreadable))?,
        Format::Sarif => print_json(&pipelines::sarif(&checked, &unreadable, language))?,
        Format::Github => print(pipelines::github(&checked, &unreadable))?,
    }
    let has_faults = checked.iter().flat_map(|file| &file.findings).any(|it| it.finding.severity >= threshold);
    Ok(if unreadable.is_empty() { Status::faults_if(has_faults) } else { Status::Failure })
}

/// Named outright, XML or C# of another kind is an error.
fn documents(path: &Path) -> Box<dyn Iterator<Item = Found> + '_> {
    if path.is_dir() {
        Box::new(documents_in(path))
    } else {
        Box::new([Found::Document(path.to_owned(), Document::open(path).map(Box::new))].into_iter())
    }
}
