//! `fix` and `layout`, the two commands that write over their input.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Output, Overwrite, Result, Status, print_json, tell, tell_losses};
use crate::base::message::{Language, counted, tr};
use crate::diagram::{Diagram, Edge, Node, Positions};
use crate::notation::check::{self, Severity};
use crate::project::{Document, files};

#[derive(clap::Args)]
pub struct FixArguments {
    file: PathBuf,
    /// Write here instead of in place
    #[arg(short, long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(clap::Args)]
pub struct LayoutArguments {
    file: PathBuf,
    /// Write here instead of in place
    #[arg(short, long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// With json, print the geometry and save nothing
    #[arg(long, value_enum, default_value_t)]
    format: Output,
}

pub fn fix(arguments: &FixArguments, language: Language) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    let fixed = document.fix_safely(language);
    save(&mut document, &arguments.file, arguments.output.as_deref(), &arguments.overwrite, language)?;
    for finding in &fixed {
        tell(&tr!(language, "fixed-line", what = finding.message));
    }
    if fixed.is_empty() {
        tell(&tr!(language, "no-safe-fixes", path = arguments.file.display()));
    }
    Ok(Status::faults_if(warn_of_errors(&document, arguments.output.as_ref().unwrap_or(&arguments.file), language)))
}

pub fn layout(arguments: &LayoutArguments, language: Language) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    // Labels are measured in English, so that a file does not change with the locale of whoever lays it out.
    if arguments.format == Output::Json {
        print_json(&geometry(
            &document.design().diagram(Language::English).placed(&Positions::default()).routed(None),
        ))?;
    } else {
        document.change(&document.fresh_layout(Language::English), None, language)?;
        save(&mut document, &arguments.file, arguments.output.as_deref(), &arguments.overwrite, language)?;
    }
    warn_of_errors(&document, &arguments.file, language);
    Ok(Status::Success)
}

fn save(
    document: &mut Document,
    input: &Path,
    output: Option<&Path>,
    overwrite: &Overwrite,
    language: Language,
) -> Result<()> {
    match output.filter(|output| !files::is_same_file(output, input)) {
        Some(output) => {
            document.check_name(output)?;
            let package = document.package(output);
            overwrite.write(&package, &[])?;
            tell_losses(&package.losses, language);
        }
        None if output.is_some() || document.is_modified() => document.save_as(input)?,
        None => {}
    }
    Ok(())
}

/// Whether there are any.
pub fn warn_of_errors(document: &Document, path: &Path, language: Language) -> bool {
    let errors = check::check(&document.design(), &document.source().diagnostics()).count(Severity::Error);
    if errors > 0 {
        tell(&tr!(language, "has-errors-line", path = path.display(), errors = counted(errors, "error")));
    }
    errors > 0
}

fn geometry(diagram: &Diagram) -> serde_json::Value {
    let node = |node: &Node| json!({"id": node.id, "x": node.rect.left, "y": node.rect.top, "width": node.rect.width(), "height": node.rect.height()});
    let edge = |edge: &Edge| {
        let points: Vec<[i32; 2]> = edge.points.iter().map(|point| [point.x, point.y]).collect();
        json!({"from": diagram.nodes[edge.from].id, "to": diagram.nodes[edge.to].id, "points": points})
    };
    json!({"nodes": diagram.nodes.iter().map(node).collect::<Vec<_>>(), "edges": diagram.edges.iter().map(edge).collect::<Vec<_>>()})
}
