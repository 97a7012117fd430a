use std::path::PathBuf;

use super::rewrite::warn_of_errors;
use super::search::Search;
use super::{Overwrite, Result, Status, print_bytes, tell, tell_losses};
use crate::base::message::{Language, Message, message, tr};
use crate::formats::Format;
use crate::machine::search::Options;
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

pub fn run(Arguments { file, to, output, overwrite, search }: &Arguments, language: Language) -> Result<Status> {
    let mut document = Document::open(file)?;
    if let Err(error) = document.adopt_designer_layout(language) {
        tell(&tr!(language, "layout-file-unused-line", cause = error));
    }
    let refusal = |cause: Message| message!("not-convertible", path = file.display(), cause = cause);
    let losses = match output {
        Some(path) => {
            let has_tests = *to == Format::Csharp && files::is_folder(path);
            let scenarios = if has_tests { Scenarios::beside(file)?.runs } else { Vec::new() };
            let export = |options: Options| document.export_to(*to, path, &scenarios, language, options);
            let package = search.run(file, language, export).map_err(refusal)?;
            overwrite.write(&package, &[file])?;
            package.losses
        }
        None => {
            let export = search.run(file, language, |it| document.export(*to, language, it)).map_err(refusal)?;
            print_bytes(&export.bytes)?;
            export.losses
        }
    };
    tell_losses(&losses, language);
    warn_of_errors(&document, file, language);
    Ok(Status::Success)
}
