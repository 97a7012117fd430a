use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::rewrite::warn_of_errors;
use super::search::Search;
use super::{Overwrite, Status, print_bytes, tell, tell_losses};
use crate::project::{Document, Format, Scenarios, files};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Format,
    /// Write here instead of to standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    search: Search,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    document
        .adopt_designer_layout()
        .unwrap_or_else(|error| tell(&format!("warning: the layout file was not used: {error}")));
    let refusal = |why: crate::base::message::Message| {
        anyhow!("{} cannot be converted: {}", arguments.file.display(), why.title())
    };
    let losses = match &arguments.output {
        Some(path) => {
            let has_tests = arguments.to == Format::Csharp && files::is_folder(path);
            let stories = if has_tests { Scenarios::beside(&arguments.file)?.runs } else { Vec::new() };
            let package = arguments
                .search
                .run(&arguments.file, |options| document.export_to(arguments.to, path, &stories, options));
            let package = package.map_err(refusal)?;
            arguments.overwrite.write(&package, &[&arguments.file])?;
            package.losses
        }
        None => {
            let export = arguments.search.run(&arguments.file, |options| document.export(arguments.to, options));
            let export = export.map_err(refusal)?;
            print_bytes(&export.bytes)?;
            export.losses
        }
    };
    tell_losses(&losses);
    warn_of_errors(&document, &arguments.file);
    Ok(Status::Success)
}
