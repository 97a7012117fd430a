//! What the unit tests share.

pub mod random;
pub mod random_saga;
mod renaming;
pub mod saga_shapes;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::key::Key;
use crate::formats::Source;
use crate::formats::xml::XmlSource;
use crate::project::{Document, files};
use crate::saga::Saga;
use crate::workflow::Workflow;

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn sample_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)
}

pub fn fixture(name: &str) -> XmlSource {
    XmlSource::from_bytes(&std::fs::read(fixture_path(name)).unwrap()).unwrap()
}

/// The samples and fixtures, and the files of any folder that `STEPWEAVE_CORPUS` names.
pub fn all_workflow_files() -> Vec<PathBuf> {
    let own = [fixture_path(""), sample_path("")];
    let folders: Vec<PathBuf> =
        own.into_iter().chain(std::env::var_os("STEPWEAVE_CORPUS").map(PathBuf::from)).collect();
    folders.iter().flat_map(|folder| files::ending_in(folder, 2, &[".xml"])).map(Result::unwrap).collect()
}

/// The saga samples, and the fixtures that declare a state machine.
pub fn all_saga_files() -> Vec<PathBuf> {
    let folders = [fixture_path(""), sample_path("")];
    let all = folders.iter().flat_map(|folder| files::ending_in(folder, usize::MAX, &[".cs", ".saga.json"]));
    let is_saga = |path: &PathBuf| {
        let text = String::from_utf8_lossy(&files::read(path).unwrap()).into_owned();
        text.starts_with('{') || text.contains("MassTransitStateMachine<")
    };
    all.map(Result::unwrap).filter(is_saga).collect()
}

/// Shorthands for tests, which know the kind that they opened.
impl Document {
    pub fn as_workflow(&self) -> Arc<Workflow> {
        self.design().downcast().expect("a workflow")
    }

    pub fn as_saga(&self) -> Arc<Saga> {
        self.design().downcast().expect("a saga")
    }
}

pub fn workflow_from(text: &str) -> Arc<Workflow> {
    XmlSource::from_text(text).unwrap().workflow().clone()
}

/// `text` is a spec or C#.
pub fn saga_from(text: &str) -> Arc<Saga> {
    Source::from_text(text).unwrap().design().downcast().expect("a saga")
}

pub fn saga_in(path: &Path) -> Arc<Saga> {
    Document::open(path).unwrap().as_saga()
}

pub fn sample_saga(name: &str) -> Arc<Saga> {
    saga_in(&sample_path(&format!("{name}.saga.json")))
}

pub fn key_of(workflow: &Workflow, space: &str, id: i32) -> Key {
    workflow.parts().find(|part| part.identity() == (space, id)).unwrap().key()
}

/// Asserts that a file of the repository holds `text`. With `UPDATE_DOCS=1` it rewrites the file instead.
#[track_caller]
pub fn assert_generated(path_in_repo: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path_in_repo);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(stored == text, "{path_in_repo} is out of date: run the tests with UPDATE_DOCS=1");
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
