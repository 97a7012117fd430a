//! A saga as C# for MassTransit 8: one file, or a solution with tests.

mod chain;
mod harness;
mod machine;
mod names;
mod registration;
mod solution;
mod source_file;
mod types;
mod values;

use std::sync::Arc;

use self::names::{field_name, identifier, in_context, rewritten, with_roots, with_valid_names};
use self::solution::{package, project_file, solution_file};
use self::source_file::source_file;
use self::types::{construction, initializers, is_reference, type_name};
use super::indentation::indented;
use crate::base::message::{Language, one_line};
use crate::formats::Loss;
use crate::machine::scenario::Scenario;
use crate::saga::Saga;
use crate::saga::engine::Program;
use crate::saga::simulation::Delivery;
use crate::script::csharp::find_word;

const LIBRARY_VERSION: &str = "8.5.8";

pub struct Generated {
    /// Paths inside the folder, and texts.
    pub files: Vec<(String, String)>,
    pub losses: Vec<Loss>,
}

/// Declarations, each with its namespace.
type Declarations = Vec<(String, String)>;

pub fn one_file(saga: &Saga) -> Generated {
    let (saga, losses) = with_valid_names(saga);
    let program = Program::new(&Arc::new(saga));
    let all = parts(&program).into_iter().flat_map(|(_, declarations)| declarations).collect();
    Generated { files: vec![(format!("{}.cs", program.saga.name), source_file(&program.saga, all, &[]))], losses }
}

/// A scenario that has no name gets one in `language`.
pub fn whole_project(original: &Arc<Saga>, scenarios: &[Scenario<Delivery>], language: Language) -> Generated {
    let (saga, losses) = with_valid_names(original);
    let program = Program::new(&Arc::new(saga));
    let (saga, name) = (&*program.saga, program.saga.name.as_str());
    let sources = parts(&program).into_iter().filter(|(_, declarations)| !declarations.is_empty());
    let file = |(file, declarations)| (format!("{name}/{file}.cs"), source_file(saga, declarations, &[]));
    let mut files: Vec<_> = sources.map(file).collect();
    let mut projects = vec![(name.to_owned(), package("MassTransit", LIBRARY_VERSION))];
    if !scenarios.is_empty() {
        let class = vec![(saga.namespace.clone(), harness::class(original, &program, scenarios, language))];
        let text = source_file(saga, class, &["MassTransit.Testing", "Xunit"]);
        files.push((format!("{name}.Tests/{name}Tests.cs"), text));
        let packages = [
            ("Microsoft.Extensions.DependencyInjection", "8.0.1"),
            ("Microsoft.NET.Test.Sdk", "17.12.0"),
            ("xunit", "2.9.2"),
            ("xunit.runner.visualstudio", "2.8.2"),
        ];
        let references = packages.map(|(id, version)| package(id, version)).concat()
            + &format!("    <ProjectReference Include=\"../{name}/{name}.csproj\" />\n");
        projects.push((format!("{name}.Tests"), references));
    }
    files.extend(projects.iter().map(|(name, references)| (format!("{name}/{name}.csproj"), project_file(references))));
    files.push((format!("{name}.sln"), solution_file(projects.iter().map(|(name, _)| name.as_str()))));
    Generated { files, losses }
}

/// By the file that a project keeps them in.
fn parts(program: &Program) -> [(String, Declarations); 5] {
    let saga = &*program.saga;
    let registration = format!("{}Registration", saga.name);
    let registering = (!types::is_carried(saga, &registration)).then(|| registration::registration(saga));
    let own = |texts: Vec<String>| texts.into_iter().map(|text| (saga.namespace.clone(), text)).collect();
    [
        ("Messages".into(), types::messages(saga)),
        (saga.instance_name(), own(types::instance(saga).into_iter().collect())),
        (saga.name.clone(), own(vec![machine::class(program)])),
        (registration, own(Vec::from_iter(registering))),
        ("Support".into(), types::support(saga)),
    ]
}

fn block(inside: &str) -> String {
    if inside.is_empty() { "{\n}".into() } else { format!("{{\n{}\n}}", indented(inside)) }
}

/// The texts that are not empty, with a blank line between them.
fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// `head => only` for one statement, and a block for more.
fn lambda(head: &str, statements: &[String]) -> String {
    const KEYWORDS: [&str; 6] = ["if", "var", "for", "foreach", "while", "return"];
    let is_expression = |code: &str| !KEYWORDS.iter().any(|word| find_word(code, word).next() == Some(0));
    let is_single = |code: &str| code.matches(';').count() == 1 && code.ends_with(';') && !code.contains('\n');
    match statements {
        [only] if is_expression(only) && is_single(only) => format!("{head} => {}", only.trim_end_matches(';')),
        _ => format!("{head} =>\n{}", block(&statements.join("\n"))),
    }
}

/// Users' text as a documentation comment, with a line end.
fn summary(text: &str) -> String {
    let line = one_line(&text.replace(char::is_control, " "));
    let escaped = quick_xml::escape::partial_escape(&line);
    if line.is_empty() { String::new() } else { format!("/// <summary>{escaped}</summary>\n") }
}
