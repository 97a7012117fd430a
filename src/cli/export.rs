use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::rewrite::warn_of_errors;
use super::{Status, deliver, tell};
use crate::document::{Document, Format};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Format,
    /// Write here instead of to standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let document = Document::open(&arguments.file)?;
    let export = document
        .export(arguments.to)
        .map_err(|refusal| anyhow!("{} cannot be converted: {}", arguments.file.display(), refusal.title()))?;
    deliver(&export.text, arguments.output.as_deref(), &arguments.file)?;
    export.losses.iter().for_each(|loss| tell(&format!("not carried over: {}", loss.title())));
    warn_of_errors(&document);
    Ok(Status::Success)
}
