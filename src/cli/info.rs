use std::path::PathBuf;

use super::{Output, Result, Status, print, print_json};
use crate::base::message::Language;
use crate::project::Document;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Output,
}

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
    let design = Document::open(&arguments.file)?.design();
    match arguments.format {
        Output::Text => print(language.words(&design.outline()))?,
        Output::Json => print_json(&design.outline_json())?,
    }
    Ok(Status::Success)
}
