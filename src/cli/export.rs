use std::path::PathBuf;

use super::rewrite::warn_of_errors;
use super::search::Search;
use super::{Overwrite, Result, Status, print_bytes, tell, tell_losses};
use crate::base::message::{Language, Message, message, tr};
use crate::formats::Format;
use crate::project::{Document, Scenarios, files};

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

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    if let Err(error) = document.adopt_designer_layout(language) {
        tell(&tr!(language, "layout-file-unused-line", cause = error));
    }
    let refusal = |cause: Message| message!("not-convertible", path = arguments.file.display(), cause = cause);
    let losses = match &arguments.output {
        Some(path) => {
            let has_tests = arguments.to == Format::Csharp && files::is_folder(path);
            let scenarios = if has_tests { Scenarios::beside(&arguments.file)?.runs } else { Vec::new() };
            let package = arguments.search.run(&arguments.file, language, |options| {
                document.export_to(arguments.to, path, &scenarios, language, options)
            });
            let package = package.map_err(refusal)?;
            arguments.overwrite.write(&package, &[&arguments.file])?;
            package.losses
        }
        None => {
            let export = arguments
                .search
                .run(&arguments.file, language, |options| document.export(arguments.to, language, options));
            let export = export.map_err(refusal)?;
            print_bytes(&export.bytes)?;
            export.losses
        }
    };
    tell_losses(&losses, language);
    warn_of_errors(&document, &arguments.file, language);
    Ok(Status::Success)
}
