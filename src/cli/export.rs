use std::path::{Path, PathBuf};

use super::rewrite::warn_of_errors;
use super::search::Search;
use super::{Overwrite, Result, Status, print_bytes, tell, tell_losses};
use crate::base::message::{Language, Message, message, tr};
use crate::diagram::View;
use crate::formats::Format;
use crate::machine::search::Options;
use crate::project::{Document, EarlierVersion, Presentation, Scenarios, files};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Format,
    /// What a picture, a graph or the web page shows: who does what, or every action and result
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// Mark what has changed since this version. The web page and a PDF also list the changes
    #[arg(long, value_name = "OLD")]
    compare_with: Option<PathBuf>,
    /// Write here instead of to standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    search: Search,
}

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
    let Arguments { file, to, view, compare_with, output, overwrite, search } = arguments;
    if compare_with.is_some() && to.holds_model() {
        return Err(message!("compare-needs-picture").into());
    }
    let mut document = Document::open(file)?;
    if let Err(error) = document.adopt_designer_layout(language) {
        tell(&tr!(language, "layout-file-unused-line", cause = error));
    }
    let earlier = compare_with.as_deref().map(|old| earlier_version(old, &document, file)).transpose()?;
    let presentation = Presentation { language, view: *view, earlier };
    let refusal = |cause: Message| message!("not-convertible", path = file.display(), cause = cause);
    let losses = match output {
        Some(path) => {
            let has_tests = *to == Format::Csharp && files::is_folder(path);
            let scenarios = if has_tests { Scenarios::beside(file)?.runs } else { Vec::new() };
            let export = |options: Options| document.export_to(*to, path, &scenarios, &presentation, options);
            let package = search.run(file, language, export).map_err(refusal)?;
            let inputs: Vec<&Path> = [file].into_iter().chain(compare_with).map(PathBuf::as_path).collect();
            overwrite.write(&package, &inputs)?;
            package.losses
        }
        None => {
            let export = search.run(file, language, |it| document.export(*to, &presentation, it)).map_err(refusal)?;
            print_bytes(&export.bytes)?;
            export.losses
        }
    };
    tell_losses(&losses, language);
    warn_of_errors(&document, file, language);
    Ok(Status::Success)
}

fn earlier_version(old: &Path, document: &Document, new: &Path) -> Result<EarlierVersion> {
    let earlier = Document::open(old)?;
    if earlier.kind() != document.kind() {
        return Err(message!("diff-kinds-differ", old = old.display(), new = new.display()).into());
    }
    Ok(EarlierVersion { name: files::name(old), design: earlier.design() })
}
