//! `fix` and `layout`, the two commands that write over their input.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::{Output, Overwrite, Status, counted, print_json, tell, tell_losses};
use crate::notation::check::{self, Severity};
use crate::diagram::{Diagram, Edge, Node, Positions};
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

pub fn fix(arguments: &FixArguments) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    let fixed = document.fix_safely();
    save(&mut document, &arguments.file, arguments.output.as_deref(), &arguments.overwrite)?;
    fixed.iter().for_each(|finding| tell(&format!("fixed: {}", finding.message.title())));
    if fixed.is_empty() {
        tell(&format!("{} has nothing that can be fixed without asking", arguments.file.display()));
    }
    Ok(Status::faults_if(warn_of_errors(&document, arguments.output.as_ref().unwrap_or(&arguments.file))))
}

pub fn layout(arguments: &LayoutArguments) -> Result<Status> {
    let mut document = Document::open(&arguments.file)?;
    if arguments.format == Output::Json {
        print_json(&geometry(&Diagram::of(&document.design()).placed(&Positions::default()).routed(None)))?;
    } else {
        document.change(&document.fresh_layout(), None).map_err(anyhow::Error::msg)?;
        save(&mut document, &arguments.file, arguments.output.as_deref(), &arguments.overwrite)?;
    }
    warn_of_errors(&document, &arguments.file);
    Ok(Status::Success)
}

fn save(document: &mut Document, input: &Path, output: Option<&Path>, overwrite: &Overwrite) -> Result<()> {
    match output.filter(|output| !files::is_same_file(output, input)) {
        Some(output) => {
            document.source().check_name(output)?;
            let package = document.package(output);
            overwrite.write(&package, &[])?;
            tell_losses(&package.losses);
        }
        None if output.is_some() || document.is_modified() => document.save_as(input)?,
        None => {}
    }
    Ok(())
}

/// Whether there are any.
pub fn warn_of_errors(document: &Document, path: &Path) -> bool {
    let errors = check::check(&document.design(), &document.source().diagnostics()).count(Severity::Error);
    if errors > 0 {
        tell(&format!("warning: {} has {}; `stepweave check` shows them", path.display(), counted(errors, "error")));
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
