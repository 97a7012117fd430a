//! `fix` and `layout`, the two commands that write over their input.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Output, Overwrite, Result, Status, print_json, tell, tell_losses};
use crate::base::geometry::Rect;
use crate::base::message::{Language, counted, message, tr};
use crate::diagram::{Diagram, Edge, Node, View};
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
    /// The view whose geometry --format json prints. Only the detail's is ever saved
    #[arg(long, value_enum, default_value_t)]
    view: View,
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

pub fn layout(arguments: &LayoutArguments, language: Language) -> Result<Status> {
    let LayoutArguments { target: arguments, format, view } = arguments;
    if *view == View::Overview && *format != Output::Json {
        return Err(message!("layout-overview-not-stored").into());
    }
    let mut document = Document::open(&arguments.file)?;
    // Labels are measured in English, so that a file does not change with the locale of whoever lays it out.
    if *format == Output::Json {
        print_json(&geometry(&document.design().diagram(*view, Language::English).laid_out(None)))?;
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

/// Of what a picture shows.
fn geometry(diagram: &Diagram) -> serde_json::Value {
    let id = |index: usize| &diagram.nodes[index].id;
    let node = |node: &Node| {
        let mut json = labelled_box("id", &node.id, node.rect);
        if let Some(frame) = node.frame {
            json["frame"] = json!(id(frame));
        }
        json
    };
    let edge = |edge: &Edge| {
        let points: Vec<[i32; 2]> = edge.points.iter().map(|point| [point.x, point.y]).collect();
        let mut json = json!({"from": id(edge.from), "to": id(edge.to), "points": points});
        if let Some(label) = &edge.label {
            json["label"] = labelled_box("text", &label.name, label.rect);
        }
        json
    };
    let edges: Vec<_> = diagram.edges.iter().filter(|edge| !edge.is_on_demand).map(edge).collect();
    json!({"nodes": diagram.nodes.iter().map(node).collect::<Vec<_>>(), "edges": edges})
}

fn labelled_box(key: &str, value: &str, rect: Rect) -> serde_json::Value {
    json!({key: value, "x": rect.left, "y": rect.top, "width": rect.width(), "height": rect.height()})
}
