use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use super::rewrite::warn_of_errors;
use super::{Status, print_bytes, tell};
use crate::document::{Document, Format, Scenarios, files};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Format,
    /// Write here instead of to standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
    /// Replace C# files even if they were edited since they were exported
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    document
        .adopt_designer_layout()
        .unwrap_or_else(|error| tell(&format!("warning: the layout file was not used: {error}")));
    let refusal =
        |why: crate::message::Message| anyhow!("{} cannot be converted: {}", arguments.file.display(), why.title());
    let losses = match &arguments.output {
        Some(path) => {
            let has_tests = arguments.to == Format::Csharp && files::is_folder(path);
            let stories = if has_tests { Scenarios::beside(&arguments.file)?.runs } else { Vec::new() };
            let package = document.export_to(arguments.to, path, &stories).map_err(refusal)?;
            let replaces_input = package.files.iter().any(|(path, _)| files::is_same_file(path, &arguments.file));
            ensure!(!replaces_input, "{} is the input; write to another file", arguments.file.display());
            if let Some(edited) = package.edited_files().first().filter(|_| !arguments.force) {
                bail!(
                    "{} has been edited, or was not written by Stepweave. Nothing was written; --force replaces it",
                    edited.display()
                );
            }
            package.write()?;
            package.losses
        }
        None => {
            let export = document.export(arguments.to).map_err(refusal)?;
            print_bytes(&export.bytes)?;
            export.losses
        }
    };
    losses.iter().for_each(|loss| {
        tell(&format!("{}: {}", if loss.id == "renamed" { "renamed" } else { "not carried over" }, loss.title()))
    });
    warn_of_errors(&document);
    Ok(Status::Success)
}
