//! `fix` and `layout`, the two commands that write over their input.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Output, Overwrite, Result, Status, print_json, tell, tell_losses};
use crate::base::message::{Language, counted, tr};
use crate::diagram::{Diagram, Edge, Node, Positions};
use crate::notation::check::{self, Severity};
use crate::project::{Document, files};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Write here instead of in place
    #[arg(short, long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(clap::Args)]
pub struct LayoutArguments {
    #[command(flatten)]
    target: Arguments,
    /// With json, print the geometry and save nothing
    #[arg(long, value_enum, default_value_t)]
    format: Output,
}

pub fn fix(arguments: &Arguments, language: Language) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    let fixed = document.fix_safely(language);
    save(&mut document, arguments, language)?;
    for finding in &fixed {
        tell(&tr!(language, "fixed-line", what = finding.message));
    }
    if fixed.is_empty() {
        tell(&tr!(language, "no-safe-fixes", path = arguments.file.display()));
    }
    Ok(Status::faults_if(warn_of_errors(&document, arguments.output.as_ref().unwrap_or(&arguments.file), language)))
}

pub fn layout(LayoutArguments { target: arguments, format }: &LayoutArguments, language: Language) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    // Labels are measured in English, so that a file does not change with the locale of whoever lays it out.
    if *format == Output::Json {
        let diagram = document.design().diagram(Language::English).placed(&Positions::default()).routed(None);
        print_json(&geometry(&diagram))?;
    } else {
        document.change(&document.fresh_layout(Language::English), None, language)?;
        save(&mut document, arguments, language)?;
    }
    warn_of_errors(&document, &arguments.file, language);
    Ok(Status::Success)
}

fn save(document: &mut Document, Arguments { file, output, overwrite }: &Arguments, language: Language) -> Result<()> {
    match output.as_deref().filter(|output| !files::is_same_file(output, file)) {
        Some(output) => {
            document.check_name(output)?;
            let package = document.package(output);
            overwrite.write(&package, &[])?;
            tell_losses(&package.losses, language);
        }
        None if output.is_some() || document.is_modified() => document.save_as(file)?,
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
