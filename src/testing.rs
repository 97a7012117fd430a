//! What the unit tests share.

pub mod random;
pub mod random_saga;
pub mod saga_shapes;

use std::path::{Path, PathBuf};

use crate::base::key::Key;
use crate::notation::Design;
use crate::formats::xml::Source;
use crate::project::{Document, files};
use crate::saga::Saga;
use crate::workflow::Workflow;

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn fixture(name: &str) -> Source {
    Source::from_bytes(&std::fs::read(fixture_path(name)).unwrap()).unwrap()
}

/// The samples and fixtures, and the files of any folder that `STEPWEAVE_CORPUS` names.
pub fn all_workflow_files() -> Vec<PathBuf> {
    let own = [fixture_path(""), Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")];
    let folders: Vec<PathBuf> =
        own.into_iter().chain(std::env::var_os("STEPWEAVE_CORPUS").map(PathBuf::from)).collect();
    folders.iter().flat_map(|folder| files::ending_in(folder, 2, &[".xml"])).map(Result::unwrap).collect()
}

/// The saga samples, and the fixtures that declare a state machine.
pub fn all_saga_files() -> Vec<PathBuf> {
    let folders = [fixture_path(""), Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")];
    let all = folders.iter().flat_map(|folder| files::ending_in(folder, usize::MAX, &[".cs", ".saga.json"]));
    let is_saga = |path: &PathBuf| {
        let text = String::from_utf8_lossy(&files::read(path).unwrap()).into_owned();
        text.starts_with('{') || text.contains("MassTransitStateMachine<")
    };
    all.map(Result::unwrap).filter(is_saga).collect()
}

pub fn saga_in(path: &Path) -> std::sync::Arc<Saga> {
    Document::open(path).unwrap().saga().unwrap().clone()
}

pub fn sample_saga(name: &str) -> std::sync::Arc<Saga> {
    saga_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("samples/{name}.saga.json")))
}

pub fn design_of(source: &Source) -> Design {
    Design::Workflow(source.workflow().clone())
}

pub fn key_of(workflow: &Workflow, space: &str, id: i32) -> Key {
    workflow.parts().find(|part| part.identity() == (space, id)).unwrap().key()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    }
}
